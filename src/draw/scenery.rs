//! Decoration: what lies around and on the floors, and changes nothing.

use super::color::{Color, Theme};
use super::geometry::{CELL, Point, Rect};
use super::outline::Wall;
use super::scene::{Depth, Scene};
use super::symbols::Stamper;
use super::{Detail, Picture};
use crate::grid::{Cell, Grid};
use crate::level::{Door, Plan, Room, ZoneStyle};

/// Six ways for a stroke of hatching to lie.
const SLANTS: [Point; 6] = [Point(100, 0), Point(87, 50), Point(50, 87), Point(0, 100), Point(-50, 87), Point(-87, 50)];

pub fn halo(theme: &Theme) -> Color {
    theme.paper.mix(theme.ink, theme.pick(11, 7))
}

/// Hatched rock around built rooms, rubble around caves, and trees around clearings.
pub fn surround(picture: &Picture, style: ZoneStyle, corners: &[Point], walls: &[Wall], scene: &mut Scene) {
    let theme = picture.theme;
    let ground = if style == ZoneStyle::Wood { theme.paper.mix(Color::LEAF, 30) } else { halo(theme) };
    scene.line(Depth::Halo, ground, 92).polygon(corners, false);
    let pencil = theme.paper.mix(theme.ink, theme.pick(62, 40));
    for &[centre, out] in walls.iter().filter(|_| picture.detail == Detail::Rich) {
        let spot = (centre + out.percent(68)).jittered(1, 6);
        let noise = (centre + out.percent(50)).noise(2);
        match style {
            ZoneStyle::Built => {
                let (slant, path) = (SLANTS[noise as usize % 6], scene.line(Depth::Hatching, pencil, 4));
                for row in -1..=1 {
                    let middle = spot + slant.turned().percent(13 * row);
                    path.through(&[middle - slant.percent(20), middle + slant.percent(20)]);
                }
            }
            ZoneStyle::Cave => {
                let [a, b, c] = [0, 2, 4]
                    .map(|turn| SLANTS[noise as usize % 2 + turn].percent(8 + (noise >> (4 + turn)) as i32 % 8));
                scene
                    .line(Depth::Hatching, pencil, 4)
                    .polygon(&[spot + a, spot + b, spot + c, spot - a, spot - b], false);
                let speck = (spot + out.turned().percent(24)).jittered(3, 9);
                scene.line(Depth::Hatching, pencil, 7).dot(speck);
            }
            ZoneStyle::Wood => {
                let (crown, size) = (spot + out.percent(8), noise % 3);
                scene.line(Depth::Halo, theme.paper.mix(Color::rgb(0x1f4d2c), 85), 78 - 10 * size as i32).dot(crown);
                scene
                    .line(Depth::Hatching, theme.paper.mix(Color::LEAF, 80 - 12 * size), 69 - 10 * size as i32)
                    .dot(crown);
            }
        }
    }
}

/// The joints between flagstones, or pebbles and grass.
pub fn paving(grid: Grid, style: ZoneStyle, cells: &[Cell], lag: Point, floor: Color, scene: &mut Scene) {
    let path = scene.line(Depth::Detail, floor.lettering().faded(if style == ZoneStyle::Built { 14 } else { 26 }), 3);
    let (steps, half) = (grid.steps(), if grid == Grid::Hex { 22 } else { 36 });
    for &cell in cells.iter().take(if cells.len() <= 200 { 200 } else { 0 }) {
        let centre = Point::of(grid, cell);
        let spot = centre.jittered(4, 18) + lag;
        match style {
            ZoneStyle::Built => {
                for step in steps[..steps.len() / 2]
                    .iter()
                    .filter(|&&step| cells.contains(&(cell + step)))
                    .map(|&step| Point::of(grid, step))
                {
                    let middle = centre + lag + step.percent(50);
                    path.through(&[middle - step.turned().percent(half), middle + step.turned().percent(half)]);
                }
            }
            ZoneStyle::Cave => _ = path.through(&[spot, spot.jittered(5, 6), spot.jittered(6, 6)]),
            ZoneStyle::Wood => {
                _ = path.through(&[spot + Point(-8, -9), spot, spot + Point(1, -12), spot, spot + Point(9, -8)])
            }
        }
    }
}

/// Joins each crossing to the nearest ones, so that the water runs on between the rooms.
pub fn rivers(picture: &Picture, plan: &Plan, doors: &[(u32, &Door)], scene: &mut Scene) {
    let is_wet = |door: &&Door| matches!(door.look.as_deref(), Some("river" | "felled-tree"));
    let crossing = |door: &Door| {
        let [a, b] =
            [(door.path.len() - 1) / 2, door.path.len() / 2].map(|index| Point::of(plan.grid, door.path[index]));
        [a.toward(b, 50), Point::of(plan.grid, door.gate()[1] - door.gate()[0]).turned()]
    };
    let crossings: Vec<_> = doors.iter().map(|(_, door)| *door).filter(is_wet).take(400).map(crossing).collect();
    for &[at, flow] in &crossings {
        for flow in [flow, flow.percent(-100)] {
            let ahead = at + flow.percent(80);
            let distance = |other: &Point| (*other - ahead).length_squared();
            let onward =
                crossings.iter().map(|other| other[0]).filter(|other| distance(other) < (*other - at).length_squared());
            let end = onward.min_by_key(distance).filter(|other| distance(other) < 420 * 420).unwrap_or(ahead);
            for (color, width) in [(Color::WATER.mix(picture.theme.ink, 35), 74), (Color::WATER, 62)] {
                scene.line(Depth::Water, color, width).start(at).curve(ahead, end);
            }
        }
    }
}

/// The huge hexes of a nested dungeon, as a tinted ground under each region.
pub fn regions(picture: &Picture, map: &Plan, scene: &mut Scene) {
    for (index, region) in picture.survey.regions.iter().enumerate() {
        if picture.sees(index as u32) && picture.window.meets(&region.extent) {
            // It is see-through, since from afar it lies over the rooms' bitmap.
            let tint = picture.floor_color(map, &map.rooms[index]).faded(45);
            for corners in &region.loops {
                scene.fill(Depth::Sky, tint).polygon(corners, false);
                if picture.pixel < 60 {
                    scene
                        .line(Depth::Halo, picture.theme.paper.mix(picture.theme.ink, 30), picture.width(30) * 2 / 3)
                        .polygon(corners, false);
                }
            }
        }
    }
}

/// The grid of world units behind a chain.
pub fn graph_paper(picture: &Picture, scene: &mut Scene) {
    let Rect { low, high } = picture.window;
    if picture.detail == Detail::Rich && (high - low).0.max((high - low).1) < 400 * CELL {
        let path = scene.line(Depth::Sky, picture.theme.ink.faded(9), 3);
        let lines =
            |low: i32, high: i32| (low.div_euclid(CELL)..=high.div_euclid(CELL)).map(|line| line * CELL + CELL / 2);
        lines(low.0, high.0).for_each(|x| _ = path.through(&[Point(x, low.1), Point(x, high.1)]));
        lines(low.1, high.1).for_each(|y| _ = path.through(&[Point(low.0, y), Point(high.0, y)]));
    }
}

/// Marks a chain's rooms, and names their pieces beside them.
pub fn piece_label(picture: &Picture, room: &Room, extent: Rect, stamper: &mut Stamper) {
    const STAR: &str = "M 0 -36 10 -12 36 -11 16 6 22 32 0 18 -22 32 -16 6 -36 -11 -10 -12 Z";
    let floor = room.cells.iter().map(|&cell| Point::of(Grid::Square, cell));
    let middle = floor.min_by_key(|&point| (point - extent.centre()).length_squared()).unwrap_or_default();
    match room.kind.as_deref() {
        Some("boss") => stamper.boss(middle, Color::WHITE),
        Some("game") => stamper.scene.fill(Depth::Badge, Color::GOLD).icon(STAR, middle, Point(stamper.size, 0)),
        _ => return,
    }
    if let Some(piece) =
        room.extra.get("piece").and_then(|piece| piece.parse::<String>()).filter(|_| picture.detail == Detail::Rich)
    {
        stamper.scene.text(
            Point(extent.high.0 + 90, extent.centre().1),
            false,
            stamper.size / 2,
            picture.theme.ink,
            &piece,
        );
    }
}
