//! Shapes ready to paint.

use super::color::Color;
use super::geometry::Point;

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Fill(Color),
    /// With a width, and round ends and corners.
    Line(Color, i32),
    /// With dashes and gaps twice as long as it is wide.
    Dashed(Color, i32),
}

/// From back to front. Within a depth, layers keep the order in which they were first used.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Depth {
    Sky,
    Halo,
    Hatching,
    Water,
    Stream,
    Ripples,
    Wall,
    Rim,
    Corridor,
    Floor,
    Grid,
    Furniture,
    Trim,
    Hedge,
    Leaves,
    Tint,
    Thread,
    Door,
    Glow,
    Badge,
    Outline,
    Front,
}

impl Depth {
    /// What an SVG calls the group that holds it.
    pub fn class(self) -> &'static str {
        match self {
            Self::Sky => "backdrop",
            Self::Halo | Self::Hatching => "surroundings",
            Self::Water | Self::Stream | Self::Ripples => "water",
            Self::Wall | Self::Hedge | Self::Leaves => "walls",
            Self::Rim | Self::Corridor | Self::Floor => "floors",
            Self::Grid => "grid",
            Self::Furniture | Self::Trim => "furniture",
            Self::Tint | Self::Thread => "solution",
            Self::Door | Self::Glow | Self::Badge | Self::Outline | Self::Front => "symbols",
        }
    }
}

pub struct Layer {
    pub depth: Depth,
    pub paint: Paint,
    pub path: Path,
}

pub struct Label {
    /// The middle of its baseline, or its start.
    pub at: Point,
    pub centred: bool,
    pub size: i32,
    pub color: Color,
    pub text: String,
}

impl Label {
    /// It is no wider than this in any common bold sans-serif.
    pub fn width(&self) -> i32 {
        text_width(&self.text, self.size)
    }
}

/// No font is known here, so this allows for the widest in common use.
pub fn text_width(text: &str, size: i32) -> i32 {
    let percent = |sign: char| match sign {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' | ':' | '·' => 40,
        'f' | 'r' | 't' | '-' | '(' | ')' => 50,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 111,
        'a'..='z' | '0'..='9' => 72,
        ' '..='~' => 86,
        '\u{a0}'..='\u{52f}' => 111,
        _ => 135,
    };
    (text.chars().map(percent).sum::<i64>() * i64::from(size) / 100).min(1 << 29) as i32
}

/// It is painted relative to `origin`, which keeps numbers short, and exact in a canvas's floats.
pub struct Scene {
    pub origin: Point,
    pub layers: Vec<Layer>,
    pub texts: Vec<Label>,
}

impl Scene {
    pub fn new(origin: Point) -> Self {
        Self { origin, layers: Vec::new(), texts: Vec::new() }
    }

    /// All that shares a depth and a paint is one path, and so one call to the canvas.
    pub fn path(&mut self, depth: Depth, paint: Paint) -> &mut Path {
        let end =
            self.layers.iter().position(|layer| layer.depth > depth || layer.depth == depth && layer.paint == paint);
        let index = end.unwrap_or(self.layers.len());
        if self.layers.get(index).is_none_or(|layer| layer.depth != depth) {
            self.layers.insert(index, Layer { depth, paint, path: Path::default() });
        }
        &mut self.layers[index].path
    }

    pub fn fill(&mut self, depth: Depth, color: Color) -> &mut Path {
        self.path(depth, Paint::Fill(color))
    }

    pub fn line(&mut self, depth: Depth, color: Color, width: i32) -> &mut Path {
        self.path(depth, Paint::Line(color, width.max(1)))
    }

    /// Turns every colour to black or white.
    pub fn ink(&mut self) {
        for layer in &mut self.layers {
            let (Paint::Fill(color) | Paint::Line(color, _) | Paint::Dashed(color, _)) = &mut layer.paint;
            *color = color.inked();
        }
        for label in &mut self.texts {
            label.color = label.color.inked();
        }
    }

    /// Text whose capitals are centred on a point, or start there.
    pub fn text(&mut self, at: Point, centred: bool, size: i32, color: Color, text: &str) {
        self.texts.push(Label { at: at + Point(0, size * 36 / 100), centred, size, color, text: text.into() });
    }
}

#[derive(Clone, Copy)]
pub enum Segment {
    Start(Point),
    Line(Point),
    /// With its control point first.
    Curve(Point, Point),
    /// With its radius.
    Circle(Point, i32),
}

#[derive(Default)]
pub struct Path {
    pub segments: Vec<Segment>,
    first: Point,
}

impl Path {
    pub fn start(&mut self, at: Point) -> &mut Self {
        self.segments.push(Segment::Start(at));
        self.first = at;
        self
    }

    pub fn to(&mut self, end: Point) -> &mut Self {
        self.segments.push(Segment::Line(end));
        self
    }

    pub fn curve(&mut self, control: Point, end: Point) -> &mut Self {
        self.segments.push(Segment::Curve(control, end));
        self
    }

    /// With round ends and corners, a line back to the start looks the same as a closed path.
    pub fn close(&mut self) {
        self.to(self.first);
    }

    pub fn through(&mut self, points: &[Point]) -> &mut Self {
        for (index, &point) in points.iter().enumerate() {
            if index == 0 {
                self.start(point)
            } else {
                self.to(point)
            };
        }
        self
    }

    /// A line with its corners rounded off.
    pub fn flowing(&mut self, points: &[Point]) {
        let Some((&first, &last)) = points.first().zip(points.last()) else { return };
        self.start(first);
        for three in points.windows(3) {
            self.to(three[1].toward(three[0], 50)).curve(three[1], three[1].toward(three[2], 50));
        }
        self.to(last);
    }

    pub fn polygon(&mut self, points: &[Point], rounded: bool) {
        let (true, Some(&last)) = (rounded, points.last()) else { return self.through(points).close() };
        self.start(last.toward(points[0], 50));
        for (&corner, &next) in points.iter().zip(points.iter().cycle().skip(1)) {
            self.curve(corner, corner.toward(next, 50));
        }
        self.close();
    }

    pub fn rect(&mut self, low: Point, high: Point) {
        self.through(&[low, Point(high.0, low.1), high, Point(low.0, high.1)]).close();
    }

    /// A strip from one point to another that lies north, east, south or west of it, reaching so far to each side.
    pub fn strip(&mut self, from: Point, to: Point, reach: i32) {
        let Point(x, y) = to - from;
        let aside = if x.abs() > y.abs() { Point(0, x.signum() * reach) } else { Point(-y.signum() * reach, 0) };
        self.through(&[from - aside, to - aside, to + aside, from + aside]).close();
    }

    /// A disc as wide as the line.
    pub fn dot(&mut self, centre: Point) {
        self.start(centre).to(centre + Point(1, 0));
    }

    pub fn circle(&mut self, centre: Point, radius: i32) {
        self.segments.push(Segment::Circle(centre, radius));
    }

    /// Draws an icon with its x axis along `axis`, whose length is the size of 100 of the icon's units.
    /// An icon is `M`, `L`, `Q` and `Z` as in SVG, and `O x y radius`, all parted by spaces.
    pub fn icon(&mut self, icon: &str, at: Point, axis: Point) {
        let mut words = icon.split(' ');
        let mut command = "M";
        let place = |x: i32, y: i32| at + axis.percent(x) + axis.turned().percent(y);
        while let Some(word) = words.next() {
            let Ok(x) = word.parse() else {
                command = word;
                if word == "Z" {
                    self.close();
                }
                continue;
            };
            let mut number = || words.next().and_then(|word| word.parse().ok()).unwrap_or(0);
            let point = place(x, number());
            match command {
                "M" => {
                    self.start(point);
                    command = "L";
                }
                "L" => _ = self.to(point),
                "Q" => _ = self.curve(point, place(number(), number())),
                _ => self.circle(point, axis.percent(number()).length_squared().isqrt() as i32),
            }
        }
    }
}
