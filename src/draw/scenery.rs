//! Decoration: what lies around and on the floors, and changes nothing.

use super::color::{Color, Theme};
use super::geometry::Point;
use super::outline::Side;
use super::scene::{Depth, Paint, Path, Scene};
use super::{Detail, Picture};
use crate::grid::{Cell, Grid};
use crate::level::{Place, Plan, ZoneStyle};
use rustc_hash::FxHashSet;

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
    let pencil = pencil(theme);
    if picture.detail != Detail::Rich {
        return;
    }
    for (&[centre, out], &[_, next]) in walls.iter().zip(walls.iter().cycle().skip(1)) {
        let spot = (centre + out.percent(68)).jittered(1, 6);
        let noise = (centre + out.percent(50)).noise(2);
        match style {
            ZoneStyle::Built if picture.level.grid() == Grid::Hex => {
                hatch(theme, spot, scene.line(Depth::Hatching, pencil, 4));
            }
            ZoneStyle::Built => {
                let is_at_corner = next == out.turned();
                for &along in &[-25, 25, 75][..2 + usize::from(is_at_corner)] {
                    hatch(
                        theme,
                        centre + out.percent(75) + out.turned().percent(along),
                        scene.line(Depth::Hatching, pencil, 4),
                    );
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

/// The rock along a corridor.
pub fn beside_corridor(picture: &Picture, style: ZoneStyle, points: &[Point], scene: &mut Scene) {
    let theme = picture.theme;
    if picture.level.grid() == Grid::Hex {
        scene.line(Depth::Halo, halo(theme), 96).through(points);
        return;
    }
    let inner = &points[1..points.len() - 1];
    for &centre in inner {
        scene.fill(Depth::Halo, halo(theme)).strip(centre - Point(89, 0), centre + Point(89, 0), 89);
    }
    if picture.detail == Detail::Rich && style == ZoneStyle::Built && inner.len() > 1 {
        let path = scene.line(Depth::Hatching, pencil(theme), 4);
        for &centre in inner {
            for mut spot in [Point(75, -25), Point(75, 25)] {
                for _ in 0..4 {
                    hatch(theme, centre + spot, path);
                    spot = spot.turned();
                }
            }
        }
    }
}

fn pencil(theme: &Theme) -> Color {
    theme.paper.mix(theme.ink, theme.pick(58, 40))
}

/// Clusters of strokes on a lattice, so that those of two walls never cross.
fn hatch(theme: &Theme, spot: Point, path: &mut Path) {
    let noise = spot.noise(2);
    let slant = SLANTS[noise as usize % 6];
    let rows = if theme.is_ink() { [-18, -6, 6, 18].as_slice() } else { &[-14, 0, 14] };
    for &row in rows {
        let middle = spot + slant.turned().percent(row);
        let half = slant.percent(if row.abs() > 10 { 17 } else { 24 });
        path.through(&[middle - half, middle + half]);
    }
}

/// A line of the grid.
pub fn joint(theme: &Theme, floor: Color) -> Paint {
    if theme.is_ink() { Paint::Dashed(Color::BLACK, 2) } else { Paint::Line(floor.lettering().faded(15), 3) }
}

/// The joints between flagstones, or pebbles and grass.
pub fn paving(picture: &Picture, style: ZoneStyle, cells: &[Cell], lag: Point, floor: Color, scene: &mut Scene) {
    let paint = match style {
        ZoneStyle::Built => joint(picture.theme, floor),
        _ if picture.theme.is_ink() => Paint::Line(Color::BLACK, 2),
        ZoneStyle::Cave | ZoneStyle::Wood => Paint::Line(floor.lettering().faded(26), 3),
    };
    let path = scene.path(Depth::Grid, paint);
    let grid = picture.level.grid();
    let steps = grid.steps();
    let half = if grid == Grid::Hex { 22 } else { 42 };
    let all: FxHashSet<Cell> =
        if style == ZoneStyle::Built { cells.iter().copied().collect() } else { Default::default() };
    for &cell in cells {
        let centre = Point::of(grid, cell);
        let spot = centre.jittered(4, 18) + lag;
        match style {
            ZoneStyle::Built => {
                for &step in steps[..steps.len() / 2].iter().filter(|&&step| all.contains(&(cell + step))) {
                    let step = Point::of(grid, step);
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
                    let width = picture.width(30) * 2 / 3;
                    // In ink a solid line would pass for a wall.
                    let paint = match picture.theme {
                        theme if theme.is_ink() => Paint::Dashed(Color::BLACK, (width / 3).max(1)),
                        theme => Paint::Line(theme.paper.mix(theme.ink, 30), width.max(1)),
                    };
                    scene.path(Depth::Halo, paint).polygon(corners, false);
                }
            }
        }
    }
}
