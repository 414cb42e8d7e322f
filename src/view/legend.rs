//! The legend on screen: the level's symbols, what is drawn over them, and its keys.

use super::{Mode, Viewer};
use crate::Name;
use crate::draw::{Picture, Point, Rect, Scene, Symbol};
use schemars::JsonSchema;
use serde::Serialize;

/// The side of each symbol's square. They stand in one column.
pub const LEGEND_ROW: i32 = 124;
const MOST_SYMBOLS: usize = 60;
const MOST_KEYS: usize = 40;

#[derive(Serialize, JsonSchema)]
pub struct Legend {
    /// One for each symbol.
    pub labels: Vec<String>,
    keys: Vec<Name>,
}

impl Viewer {
    pub fn legend(&self) -> (Legend, Scene) {
        let picture = Picture::new(&self.level, &self.survey, &self.theme, Rect::EMPTY, 1);
        let mut entries = Vec::new();
        if self.mode == Mode::Steps {
            entries.push(("What this step worked on", Symbol::Ring(picture.matched_ring())));
            entries.push(("What it added", Symbol::Ring(picture.added_ring())));
            if !self.shown.marks().links.is_empty() {
                entries.push(("A possible door, or a way found", Symbol::Link));
            }
        }
        if !self.unreachable_rooms().is_empty() {
            entries.push(("Out of reach", Symbol::Ring(picture.unreachable_ring())));
        }
        entries.extend(picture.legend());
        entries.truncate(MOST_SYMBOLS);

        let mut scene = Scene::new(Point(-LEGEND_ROW / 2, -LEGEND_ROW / 2));
        for ((label, symbol), row) in entries.iter().zip(0..) {
            let size = if *label == "Boss" { 72 } else { 110 };
            picture.draw_symbol(symbol, Point(0, row * LEGEND_ROW), size, &mut scene);
        }
        let labels = entries.iter().map(|&(label, _)| label.into()).collect();
        (Legend { labels, keys: self.survey.keys.names.iter().take(MOST_KEYS).cloned().collect() }, scene)
    }
}
