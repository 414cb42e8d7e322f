//! Decoration: what lies around and on the floors, and changes nothing.

use super::color::{Color, Theme};
use super::geometry::Point;
use super::outline::Side;
use super::scene::{Depth, Scene};
use super::{Detail, Picture};
use crate::grid::{Cell, Grid};
use crate::id::DoorId;
use crate::level::{Door, Look, Place, Plan, ZoneStyle};

/// Paving a room takes the square of its cells.
const LARGEST_PAVED: usize = 200;
/// Six ways for a stroke of hatching to lie.
const SLANTS: [Point; 6] = [Point(100, 0), Point(87, 50), Point(50, 87), Point(0, 100), Point(-50, 87), Point(-87, 50)];

pub fn halo(theme: &Theme) -> Color {
    theme.paper.mix(theme.ink, theme.pick(11, 7))
}

/// Hatched rock around built rooms, rubble around caves, and trees around clearings.
pub fn surround(picture: &Picture, style: ZoneStyle, corners: &[Point], walls: &[Side], scene: &mut Scene) {
    let theme = picture.theme;
    let ground = if style == ZoneStyle::Wood { theme.paper.mix(Color::LEAF, 30) } else { halo(theme) };
    scene.line(Depth::Halo, ground, 92).polygon(corners, false);
    let pencil = theme.paper.mix(theme.ink, theme.pick(62, 40));
    if picture.detail != Detail::Rich {
        return;
    }
    for &[centre, out] in walls {
        let spot = (centre + out.percent(68)).jittered(1, 6);
        let noise = (centre + out.percent(50)).noise(2);
        match style {
            ZoneStyle::Built => {
                let slant = SLANTS[noise as usize % 6];
                let path = scene.line(Depth::Hatching, pencil, 4);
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
                let crown = spot + out.percent(8);
                let size = noise % 3;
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
    if cells.len() > LARGEST_PAVED {
        return;
    }
    let steps = grid.steps();
    let half = if grid == Grid::Hex { 22 } else { 36 };
    for &cell in cells {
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
pub fn rivers(picture: &Picture, plan: &Plan, doors: &[DoorId], scene: &mut Scene) {
    let is_wet = |door: &&Door| matches!(door.known_look(), Some(Look::River | Look::FelledTree));
    let crossing = |door: &Door| {
        let [a, b] =
            [(door.path.len() - 1) / 2, door.path.len() / 2].map(|index| Point::of(plan.grid, door.path[index]));
        [a.toward(b, 50), Point::of(plan.grid, door.gate()[1] - door.gate()[0]).turned()]
    };
    let crossings: Vec<_> =
        doors.iter().map(|&door| &plan.doors[door]).filter(is_wet).take(400).map(crossing).collect();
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
    for (id, region) in picture.survey.regions.with_ids() {
        let is_seen = region.hub.map_or(!picture.is_foggy(), |hub| picture.sees(Place::Room(hub)));
        if is_seen && picture.window.meets(&region.extent) {
            // It is see-through, since from afar it lies over the rooms' bitmap.
            let tint = picture.skin().floor_color(picture.theme, map, &map.rooms[id]).faded(45);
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
