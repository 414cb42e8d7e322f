//! What makes a ship look like one: stars, plating, fairings, engines and fittings.

use super::color::{Color, Theme};
use super::geometry::{CELL, Point, Rect};
use super::scene::{Depth, Scene};
use super::symbols::UPRIGHT;
use super::{Detail, Picture};
use crate::level::{Plan, Room};

/// Each kind of room, with its tint and what stands in it.
const DECKS: [(&str, u32, &str); 10] = [
    ("airlock", 0xf2bc3c, "M -40 -50 -10 0 -40 50 M 0 -50 30 0 0 50"),
    ("bridge", 0x4aa3e0, "M 10 -70 Q 80 0 10 70 L -5 50 Q 45 0 -5 -50 Z O -20 0 18"),
    ("reactor", 0x5fd0c5, "O 0 0 70 O 0 0 24 M 0 -24 0 -70 M 21 12 61 35 M -21 12 -61 35"),
    ("engine", 0xf08a2c, "M -60 -40 40 -40 Q 75 0 40 40 L -60 40 Z M -30 -40 -30 40 M 0 -40 0 40 M 30 -40 30 40"),
    ("cargo", 0xc9a066, "M -62 -10 -8 -10 -8 44 -62 44 Z M -62 -10 -8 44 M 4 -44 58 -44 58 10 4 10 Z M 4 10 58 -44"),
    (
        "quarters",
        0x9b8cd9,
        "M -60 -44 60 -44 60 -8 -60 -8 Z M -32 -44 -32 -8 M -60 8 60 8 60 44 -60 44 Z M -32 8 -32 44",
    ),
    ("lab", 0x6cc0e8, "M -12 -46 -12 -12 -40 44 40 44 12 -12 12 -46 M -22 -46 22 -46 M -26 16 26 16"),
    ("medbay", 0xe86c7a, "M -14 -44 14 -44 14 -14 44 -14 44 14 14 14 14 44 -14 44 -14 14 -44 14 -44 -14 -14 -14 Z"),
    ("armoury", 0x8b95a3, "M 0 -46 38 -32 Q 40 24 0 48 Q -40 24 -38 -32 Z M 0 -46 0 48"),
    ("garden", 0x6cc070, "M 0 46 0 -6 Q -4 -44 -44 -40 Q -42 -2 0 0 M 0 16 Q 6 -22 44 -20 Q 42 18 0 18"),
];

fn deck(kind: &str) -> Option<&'static (&'static str, u32, &'static str)> {
    DECKS.iter().find(|deck| deck.0 == kind)
}

pub fn deck_color(kind: &str, theme: &Theme) -> Color {
    let bare = theme.pick(Color::rgb(0xf4f7fb), Color::rgb(0x27324a));
    deck(kind).map_or(bare, |deck| bare.mix(Color::rgb(deck.1), theme.pick(20, 17)))
}

pub fn wall_color(theme: &Theme) -> Color {
    theme.pick(Color::rgb(0x273246), Color::rgb(0x9fb2cf))
}

pub fn draw_fittings(picture: &Picture, room: &Room, extent: Rect, scene: &mut Scene) {
    let kind = room.kind.as_deref().unwrap_or_default();
    if let Some(&(_, tint, icon)) = deck(kind).filter(|_| room.items.is_empty()) {
        let color = deck_color(kind, picture.theme).mix(Color::rgb(tint).mix(wall_color(picture.theme), 35), 60);
        scene.line(Depth::Detail, color, 7).icon(icon, extent.centre(), UPRIGHT);
    }
}

/// The hull shows even under fog: it is what one sees from outside.
pub fn draw_hull(picture: &Picture, plan: &Plan, visible: &[u32], scene: &mut Scene) {
    let (theme, boxes) = (picture.theme, &picture.survey.rooms);
    stars(picture, scene);
    let interior = || {
        plan.rooms
            .iter()
            .zip(boxes)
            .filter(|(room, _)| room.is_interior())
            .map(|(room, extent)| (room, extent.grown(CELL / 2)))
    };
    let (plate, edge) = (
        theme.pick(Color::rgb(0x8d9bb1), Color::rgb(0x414e68)),
        theme.pick(Color::rgb(0x273246), Color::rgb(0x6f809e)),
    );
    let seam = plate.mix(Color::BLACK, 22);
    // The beam of each column, from stern to bow.
    let mut columns: Vec<Rect> = Vec::new();
    for (room, extent) in interior() {
        match columns.last_mut().filter(|column| column.low.0 == extent.low.0) {
            Some(column) => *column = column.with(extent),
            None => columns.push(extent),
        }
        if room.is("engine") {
            let (at, size) = (Point(extent.low.0, extent.centre().1), Point(extent.size().1.min(320) / 2, 0));
            scene.fill(Depth::Sky, Color::WATER.faded(26)).icon(
                "M -90 -78 Q -230 -60 -330 0 Q -230 60 -90 78 Z",
                at,
                size,
            );
            scene.fill(Depth::Sky, Color::WHITE.faded(45)).icon(
                "M -90 -44 Q -160 -32 -215 0 Q -160 32 -90 44 Z",
                at,
                size,
            );
            plating(scene, edge, seam, &|path| path.icon("M 0 -48 -40 -48 -92 -70 -92 70 -40 48 0 48 Z", at, size));
        }
    }
    for (index, column) in
        columns.iter().enumerate().filter(|(_, column)| column.grown(20 * CELL).meets(&picture.window))
    {
        for flip in [-1, 1] {
            let (top, at) = (column.high.1, |x: i32, y: i32| Point(x, y * flip));
            if let Some(next) = columns.get(index + 1).filter(|next| next.high.1 < top) {
                let run = ((top - next.high.1) * 3 / 2).min(next.size().0);
                let points =
                    [at(column.high.0, top), at(column.high.0 + run, next.high.1), at(column.high.0, next.high.1)];
                plating(scene, edge, plate, &|path| path.polygon(&points, false));
            }
            let before = index.checked_sub(1).map_or(0, |before| columns[before].high.1);
            if top > before && columns.get(index + 1).is_some_and(|next| next.high.1 <= top) && top > 4 * CELL {
                let fin = [
                    at(column.low.0 + 40, top),
                    at(column.low.0 - 130, top + 150),
                    at(column.low.0 + 20, top + 150),
                    at(column.high.0, top),
                ];
                plating(scene, edge, theme.accent.mix(plate, 25), &|path| path.polygon(&fin, false));
            }
        }
        if index + 1 == columns.len() && interior().any(|(room, _)| room.is("bridge")) {
            let (at, size) = (Point(column.high.0, 0), Point(column.high.1, 0));
            let size = Point(size.0.min(250), 0);
            plating(scene, edge, plate, &|path| path.icon("M 0 -100 Q 110 -80 170 0 Q 110 80 0 100 Z", at, size));
            scene.fill(Depth::Corridor, Color::WATER).icon(
                "M 34 -58 Q 90 -42 118 0 Q 90 42 34 58 Q 56 0 34 -58 Z",
                at,
                size,
            );
        }
    }
    for (room, extent) in visible.iter().map(|&room| (&plan.rooms[room as usize], boxes[room as usize].grown(CELL / 2)))
    {
        if room.is_interior() {
            scene.line(Depth::Halo, edge, 100).rect(extent.low, extent.high);
            scene.line(Depth::Water, plate, 76).rect(extent.low, extent.high);
            scene.fill(Depth::Water, plate).rect(extent.low, extent.high);
        }
    }
    // Under fog, plates of one size hide where the rooms are.
    if picture.fog().is_some() && picture.detail != Detail::Plain {
        for cell in visible
            .iter()
            .map(|&room| &plan.rooms[room as usize])
            .filter(|room| room.is_interior())
            .flat_map(|room| &room.cells)
        {
            let corner = Point(cell.0 * CELL - 50, cell.1 * CELL - 50);
            let path = scene.line(Depth::Water, seam, 5);
            if cell.1.rem_euclid(2) == 0 {
                path.through(&[corner, corner + Point(CELL, 0)]);
            }
            if (cell.0 + cell.1.div_euclid(2) * 2).rem_euclid(4) == 0 {
                path.through(&[corner, corner + Point(0, CELL)]);
            }
        }
    }
}

/// A part outside the hull, with the hull's own dark edge.
fn plating(scene: &mut Scene, edge: Color, color: Color, shape: &dyn Fn(&mut super::scene::Path)) {
    shape(scene.line(Depth::Halo, edge, 64));
    shape(scene.line(Depth::Hatching, color, 40));
    shape(scene.fill(Depth::Hatching, color));
}

fn stars(picture: &Picture, scene: &mut Scene) {
    let Rect { low, high } = picture.window;
    // Fewer as the view widens, and the same ones.
    let pitch = 256 * ((high - low).0.max((high - low).1) as u32 / 12_000 + 1).next_power_of_two() as i32;
    let color = picture.theme.pick(Color::rgb(0x5d7299), Color::WHITE).faded(60);
    for y in low.1.div_euclid(pitch)..=high.1.div_euclid(pitch) {
        for x in low.0.div_euclid(pitch)..=high.0.div_euclid(pitch) {
            let star = Point(x * pitch, y * pitch).jittered(6, 128);
            scene.line(Depth::Sky, color, [4, 4, 7, 12][star.noise(7) as usize % 4] * pitch / 256).dot(star);
        }
    }
}
