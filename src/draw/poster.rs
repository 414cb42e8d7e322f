//! A whole level with its title, legend and scale, as pictures show it.

use super::geometry::{CELL, Point, Rect};
use super::scene::{Depth, Scene, Segment, text_width};
use super::{Finish, Medium, Picture, Sample, Survey, Theme, Thread};
use crate::level::{Cells, Level};

/// A legend's longer labels take several lines. In units of its lettering.
const WIDEST_LABEL: i32 = 17;

pub struct PosterOptions<'a> {
    pub theme: Theme,
    /// None, if empty.
    pub title: &'a str,
    pub legend: bool,
    pub solution: bool,
    /// What a cell stands for; none, if empty.
    pub scale_bar: &'a str,
    pub finish: Finish<'a>,
}

pub struct Poster {
    /// Its origin is the top left corner.
    pub scene: Scene,
    pub size: Point,
}

impl Poster {
    /// With no title, legend or scale, a map on squares is a whole number of cells each way.
    pub fn new(level: &Level, options: &PosterOptions) -> Self {
        let survey = Survey::new(level, level);
        let size = survey.bounds.size();
        // Lettering and symbols keep their size on the printed page.
        let unit = (size.0.max(size.1 * 2 / 3).min(size.0 * 4) / 42).clamp(24, 2_000_000);
        let pixel = if level.plan().is_some() { unit / 22 } else { size.0 / 1400 };
        let mut picture = Picture::new(
            level,
            &survey,
            &options.theme,
            survey.bounds,
            pixel.clamp(1, if level.plan().is_some() { 10 } else { 6 }),
        );
        picture.finish = options.finish;
        let mut scene = Scene::new(Point(0, 0));
        picture.draw_for(Medium::Poster, &mut scene);
        let mut legend = if options.legend { picture.legend() } else { Vec::new() };
        if options.solution
            && let Some(route) = level.prove().route
        {
            Thread::new(level, &level.cells_of(&route)).draw(
                survey.bounds,
                usize::MAX,
                picture.thread_paint(if options.theme.is_ink() { CELL / 14 } else { CELL / 7 }),
                &mut scene,
            );
            legend.extend(options.legend.then(|| ("Solution".into(), Sample::Thread)));
        }

        let map = map_bounds(level.cells(), survey.bounds, &scene);
        let mut sheet = Sheet { picture: &picture, scene, bounds: map, unit };
        if !(options.title.is_empty() && options.scale_bar.is_empty() && legend.is_empty()) {
            let margin = Point((24 * unit - map.size().0).max(0) / 2, 0);
            sheet.bounds = Rect { low: map.low - margin, high: map.high + margin };
            sheet.add_title(options.title);
            sheet.add_scale_bar(options.scale_bar);
            sheet.add_legend(&legend);
        }
        let Sheet { mut scene, bounds, .. } = sheet;
        if options.theme.is_ink() {
            scene.ink();
        }
        scene.origin = bounds.low;
        Self { scene, size: bounds.size() }
    }
}

/// With any captions that stand beside it, and rivers that run on.
fn map_bounds(cells: Cells, mut map: Rect, scene: &Scene) -> Rect {
    for caption in scene.texts.iter().filter(|text| !text.centred) {
        map.high.0 = map.high.0.max(caption.at.0 + caption.width() + CELL / 2);
    }
    for segment in
        scene.layers.iter().filter(|layer| layer.depth == Depth::Water).flat_map(|layer| &layer.path.segments)
    {
        if let Segment::Start(at) | Segment::Line(at) = *segment {
            map = Rect::around([map.low, map.high, at - Point(CELL, CELL), at + Point(CELL, CELL)]);
        }
    }
    if cells == Cells::Square {
        let edge_before = |units: i32| (units + CELL / 2).div_euclid(CELL) * CELL - CELL / 2;
        map.low = Point(edge_before(map.low.0), edge_before(map.low.1));
        map.high = Point(-edge_before(-map.high.0), -edge_before(-map.high.1));
    }
    map
}

/// Breaks text into lines of at most a width, between words where it can.
fn wrapped(text: &str, size: i32, widest: i32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_whitespace() {
        for (index, sign) in word.chars().enumerate() {
            let last = lines.len() - 1;
            let next = if index == 0 { format!(" {word}") } else { sign.into() };
            if !lines[last].is_empty() && text_width(&lines[last], size) + text_width(&next, size) > widest {
                lines.push(String::new());
            } else if !lines[last].is_empty() && index == 0 {
                lines[last].push(' ');
            }
            let last = lines.len() - 1;
            lines[last].push(sign);
        }
    }
    lines
}

/// A map, which grows as things are added above and below it.
struct Sheet<'a> {
    picture: &'a Picture<'a>,
    scene: Scene,
    bounds: Rect,
    /// The height of a line of lettering.
    unit: i32,
}

impl Sheet<'_> {
    fn write(&mut self, at: Point, size: i32, text: &str) {
        self.scene.text(at, false, size, self.picture.theme.ink, text);
    }

    /// The width that words may take.
    fn measure(&self) -> i32 {
        self.bounds.size().0 - 2 * self.unit
    }

    fn add_title(&mut self, title: &str) {
        if title.trim().is_empty() {
            return;
        }
        let size = if title.len() > 150 { self.unit * 6 / 10 } else { self.unit };
        let lines = wrapped(title, size, self.measure());
        let pitch = size * 13 / 10;
        self.bounds.low.1 -= self.unit + pitch * lines.len() as i32;
        for (line, index) in lines.iter().zip(0..) {
            self.write(self.bounds.low + Point(self.unit, self.unit * 13 / 10 + pitch * index), size, line);
        }
    }

    fn add_scale_bar(&mut self, length: &str) {
        if length.trim().is_empty() {
            return;
        }
        let Self { unit, .. } = *self;
        let cells = (self.measure() / 3 / CELL).clamp(1, 5);
        let left = Point(self.bounds.low.0 + unit, self.bounds.high.1 + unit / 2);
        let ink = self.picture.theme.ink;
        for cell in 0..cells {
            let [low, high] = [left + Point(cell * CELL, -unit / 6), left + Point((cell + 1) * CELL, unit / 6)];
            self.scene.line(Depth::Outline, ink, unit / 20).rect(low, high);
            if cell % 2 == 0 {
                self.scene.fill(Depth::Badge, ink).rect(low, high);
            }
        }
        let cell = if self.picture.level.cells() == Cells::Polar { "ring" } else { self.picture.level.cells().word() };
        let size = unit * 56 / 100;
        let lines = wrapped(&format!("1 {cell} = {length}"), size, self.measure() - cells * CELL - unit / 2);
        for (line, index) in lines.iter().zip(0..) {
            self.write(left + Point(cells * CELL + unit / 2, index * unit * 3 / 4), size, line);
        }
        self.bounds.high.1 += unit / 2 + lines.len() as i32 * unit * 3 / 4;
    }

    /// In columns, each read from top to bottom.
    fn add_legend(&mut self, entries: &[(String, Sample)]) {
        let Self { unit, .. } = *self;
        let size = unit * 56 / 100;
        let widest =
            entries.iter().map(|(label, _)| text_width(label, size)).fold(0, i32::max).min(WIDEST_LABEL * size);
        let columns = (self.measure() / (widest + 2 * unit)).max(1);
        let pitch = self.measure() / columns;
        let top = self.bounds.high.1 + unit * 3 / 4;
        for (column, index) in entries.chunks(entries.len().div_ceil(columns as usize).max(1)).zip(0..) {
            let mut at = Point(self.bounds.low.0 + unit * 3 / 2 + index * pitch, top);
            for (label, sample) in column {
                self.picture.draw_sample(sample, at, unit * 11 / 10, &mut self.scene);
                for line in wrapped(label, size, pitch - unit * 3 / 2).into_iter().take(6) {
                    self.write(at + Point(unit * 9 / 10, 0), size, &line);
                    at.1 += unit * 7 / 10;
                }
                at.1 += unit * 6 / 10;
            }
            self.bounds.high.1 = self.bounds.high.1.max(at.1);
        }
    }
}
