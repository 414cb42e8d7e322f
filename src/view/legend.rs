//! The legend on screen: the level's symbols and keys, and what is drawn over them.

use super::{Mode, Viewer};
use crate::draw::{Picture, Point, Rect, Sample, Scene};
use schemars::JsonSchema;
use serde::Serialize;

/// The side of each symbol's square. They stand in one column.
pub const LEGEND_ROW: i32 = 124;
const MOST_SYMBOLS: usize = 100;

#[derive(Serialize, JsonSchema)]
pub struct Legend {
    /// One for each symbol.
    pub labels: Vec<String>,
}

impl Viewer {
    pub fn legend(&self) -> (Legend, Scene) {
        let picture = Picture::new(&self.level, &self.survey, &self.theme, Rect::EMPTY, 1);
        let mut entries = Vec::new();
        if self.mode == Mode::Steps {
            entries.push(("What this step worked on".into(), Sample::Ring(picture.matched_ring())));
            entries.push(("What it added".into(), Sample::Ring(picture.added_ring())));
            if !self.shown.marks().links.is_empty() {
                entries.push(("A possible door, or a way found".into(), Sample::Link));
            }
        }
        let shown = self.coloured.as_ref().unwrap_or(&self.shown);
        entries.extend(
            shown
                .marks()
                .meanings
                .iter()
                .map(|&(tint, words)| (words.into(), Sample::Floor(picture.ground_color(tint)))),
        );
        if !self.unreachable_rooms().is_empty() {
            entries.push(("Out of reach".into(), Sample::Ring(picture.unreachable_ring())));
        }
        entries.extend(picture.legend());
        entries.truncate(MOST_SYMBOLS);

        let mut scene = Scene::new(Point(-LEGEND_ROW / 2, -LEGEND_ROW / 2));
        for ((_, sample), row) in entries.iter().zip(0..) {
            picture.draw_sample(sample, Point(0, row * LEGEND_ROW), 118, &mut scene);
        }
        let labels = entries.into_iter().map(|(label, _)| label).collect();
        (Legend { labels }, scene)
    }
}
