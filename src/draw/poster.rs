//! A whole level with its title and legend, as SVG and PNG exports show it.

use super::geometry::{CELL, Point, Rect};
use super::scene::Scene;
use super::{Medium, Picture, Survey, Theme, Thread};
use crate::level::Level;

pub struct Poster {
    pub scene: Scene,
    pub size: Point,
    pub title: String,
}

impl Poster {
    pub fn new(level: &Level, solution: bool) -> Self {
        let survey = Survey::new(level, level);
        let theme = Theme::PRINT;
        let map = survey.bounds;
        // Lettering keeps its size on the printed page.
        let unit = (map.size().0.max(map.size().1 * 2 / 3).min(map.size().0 * 4) / 42).clamp(24, 2_000_000);
        let width = map.size().0.max(24 * unit);
        let left = map.centre().0 - width / 2;
        let mut picture = Picture::new(level, &survey, &theme, map, (map.size().0 / 1400).clamp(1, 6));
        let mut scene = Scene::new(Point(left, map.low.1 - 2 * unit));
        picture.draw_for(Medium::Poster, &mut scene);
        if solution && let Some(route) = level.prove().route {
            Thread::new(level.grid(), level.cells_of(&route)).draw(map, usize::MAX, theme.accent, CELL / 7, &mut scene);
        }

        let generator = &level.origin().generator;
        let seed = crate::text::brief(&level.origin().seed);
        let title = if generator.is_empty() { "Clew level".into() } else { format!("Clew {generator} · seed {seed}") };
        scene.text(scene.origin + Point(unit, unit * 5 / 4), false, unit * 9 / 10, theme.ink, &title);
        let legend = picture.legend();
        let columns = (width / (12 * unit)).clamp(1, 4);
        for ((label, symbol), index) in legend.iter().zip(0..) {
            let at = Point(
                left + unit * 3 / 2 + index % columns * ((width - unit) / columns),
                map.high.1 + unit + index / columns * unit * 3 / 2,
            );
            picture.draw_symbol(symbol, at, unit, &mut scene);
            scene.text(at + Point(unit, 0), false, unit * 56 / 100, theme.ink, label);
        }
        let bottom = map.high.1 + unit + (legend.len() as i32 + columns - 1) / columns * unit * 3 / 2;
        Self { size: Rect { low: scene.origin, high: Point(left + width, bottom) }.size(), scene, title }
    }
}
