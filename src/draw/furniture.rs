//! What stands in a dungeon's rooms on squares. A room's name or kind chooses it, and it never decides play.

use super::Picture;
use super::color::{Color, Theme};
use super::geometry::{CELL, Point, Rect};
use super::outline::Side;
use super::scene::{Depth, Scene};
use super::symbols::UPRIGHT;
use crate::grid::Grid;
use crate::id::RoomId;
use crate::level::Room;

/// A filled shape, the lines on it, and its colour. One that stands by a wall has that on its left.
type Piece = (&'static str, &'static str, Color);

const STONE: Color = Color::STEEL;
const LINEN: Color = Color::rgb(0xe9e2f4);
const FIRE: Color = Color::rgb(0xf08a2c);
const BED: Piece = ("M -38 -26 46 -26 46 26 -38 26 Z", "M -31 -17 -16 -17 -16 17 -31 17 Z M -6 -26 -6 26", LINEN);
const BARRELS: Piece = ("O -17 -20 19 O -14 21 19", "O -17 -20 10 O -14 21 10", Color::WOOD);
const CRATE: Piece = ("M -36 -27 18 -27 18 27 -36 27 Z", "M -36 -27 18 27 M 18 -27 -36 27", Color::WOOD);
const SHELF: Piece = (
    "M -39 -42 -14 -42 -14 42 -39 42 Z",
    "M -39 -24 -20 -24 M -39 -12 -20 -12 M -39 4 -20 4 M -39 14 -20 14 M -39 28 -20 28",
    Color::WOOD,
);
const RACK: Piece = (
    "M -38 -40 -24 -40 -24 40 -38 40 Z",
    "M -31 -26 16 -26 M -31 0 22 0 M -31 26 16 26 M 12 -6 22 0 12 6",
    Color::WOOD,
);
const DESK: Piece = ("M -38 -38 2 -38 2 38 -38 38 Z O 22 0 13", "M -28 -12 -10 -12 -10 12 -28 12 Z", Color::WOOD);
const HEARTH: Piece = ("M -40 -44 4 -32 4 32 -40 44 Z", "M -30 -20 -8 -10 -20 0 -8 10 -30 20", FIRE);
const ANVIL: Piece = ("M -20 -30 8 -30 8 12 -6 38 -20 12 Z", "", STONE);
const TROUGH: Piece = ("M -38 -40 -2 -40 -2 40 -38 40 Z", "M -30 -32 -10 -32 -10 32 -30 32 Z", Color::WOOD);
const TOMB: Piece = ("M -36 -12 -18 -24 40 -14 40 14 -18 24 -36 12 Z", "M -24 0 20 0 M -10 -11 -10 11", STONE);
const STATUE: Piece = ("O -8 0 29", "M 14 0 -26 13 -1 -21 -1 21 -26 -13 Z", STONE);
const BRAZIER: Piece = ("O -8 0 22", "O -8 0 5 M -8 -12 -8 -29 M 2 6 17 15 M -18 6 -33 15", FIRE);
const URN: Piece = ("O -14 0 18", "O -14 0 8", Color::rgb(0xc9774e));
const BENCH: Piece = ("M -36 -42 -12 -42 -12 42 -36 42 Z", "", Color::WOOD);
const RUBBLE: Piece =
    ("M -32 -8 -20 -26 -4 -18 -6 0 -24 6 Z M 2 12 14 6 20 18 8 26 Z M -28 20 -18 16 -14 28 -24 32 Z", "", STONE);
const ALTAR: Piece = ("M -62 -26 62 -26 62 26 -62 26 Z", "O -38 0 7 O 38 0 7 M 0 -14 0 14 M -10 -4 10 -4", STONE);
const THRONE: Piece = ("M -34 -36 34 -36 34 34 -34 34 Z", "M -22 34 -22 -20 22 -20 22 34", Color::GOLD);
const PILLAR: Piece = ("O 0 0 20", "", STONE);
const COLUMN: Piece = ("M -46 -46 46 -46 46 46 -46 46 Z", "O 0 0 35 O 0 0 24", STONE);

#[derive(Clone, Copy)]
enum Feature {
    Bare,
    Pillars,
    Tables,
    Pews,
    Rug,
    Pool,
    Spiral,
}

use Feature::*;

/// Words in a room's name or kind, what stands along its walls, and what is in the middle. The first to fit is used.
const SETTINGS: [(&str, &[Piece], Feature); 19] = [
    ("stable kennel mews shed", &[TROUGH, TROUGH, BARRELS], Bare),
    ("smithy forge workshop", &[HEARTH, ANVIL, RACK, BARRELS], Bare),
    ("library scriptorium office study school counting map alchemist astronomer", &[SHELF, DESK, SHELF], Rug),
    ("bath cistern pool laundry well", &[URN], Pool),
    ("armoury guardroom watch post drill fletcher saddle", &[RACK, RACK, BENCH], Bare),
    ("kitchen bakehouse mess", &[HEARTH, BARRELS, DESK, SHELF], Bare),
    ("store pantry larder treasury strongroom hideaway", &[CRATE, BARRELS, SHELF], Bare),
    ("barracks infirmary quarters", &[BED], Bare),
    ("bed guest nursery page solar bower physician", &[BED, HEARTH, DESK, SHELF], Rug),
    ("wardrobe music sewing vestry antechamber", &[BENCH, SHELF, URN], Rug),
    ("chapel", &[], Pews),
    ("crypt tomb", &[TOMB], Bare),
    ("cells gaol", &[RUBBLE, BENCH], Bare),
    ("tower turret stair", &[], Spiral),
    ("throne boss arena sanctum shrine", &[BRAZIER], Bare),
    ("courtyard yard", &[BARRELS, TROUGH, CRATE], Bare),
    ("gallery passage", &[STATUE, BENCH], Bare),
    ("hub entrance gatehouse", &[STATUE], Bare),
    ("banquet mead feast shields great", &[], Tables),
];

/// For a room that no word fits.
const ANY_ROOM: [(&[Piece], Feature); 6] =
    [(&[], Pillars), (&[URN], Bare), (&[RUBBLE, URN], Bare), (&[STATUE], Bare), (&[], Pool), (&[BRAZIER], Pillars)];

fn put(theme: &Theme, (body, lines, color): Piece, at: Point, axis: Point, floor: Color, scene: &mut Scene) {
    let fill = if theme.is_ink() { floor } else { floor.mix(color, 42) };
    scene.fill(Depth::Furniture, fill).icon(body, at, axis);
    let path = scene.line(Depth::Trim, theme.ink.mix(theme.floor, 36), 4);
    path.icon(body, at, axis);
    path.icon(lines, at, axis);
}

/// Fills a hole of one cell.
pub fn column(theme: &Theme, at: Point, floor: Color, scene: &mut Scene) {
    put(theme, COLUMN, at, UPRIGHT, floor, scene);
}

pub struct Fitter<'a> {
    pub picture: &'a Picture<'a>,
    pub id: RoomId,
    pub room: &'a Room,
    /// The centres of the cells where doors meet it.
    pub mouths: &'a [Point],
    pub floor: Color,
    pub lag: Point,
    pub scene: &'a mut Scene,
}

impl Fitter<'_> {
    fn put(&mut self, piece: Piece, at: Point, axis: Point) {
        put(self.picture.theme, piece, at + self.lag, axis, self.floor, self.scene);
    }

    fn setting(&self) -> (&'static [Piece], Feature) {
        let said = [&self.room.name, &self.room.kind]
            .map(|text| text.as_deref().unwrap_or_default())
            .join(" ")
            .to_ascii_lowercase();
        let fits = |words: &str| words.split(' ').any(|word| said.split([' ', '-']).any(|own| own.starts_with(word)));
        let known = SETTINGS.iter().find(|(words, ..)| fits(words)).map(|&(_, pieces, feature)| (pieces, feature));
        let by_chance = || ANY_ROOM[self.picture.point(self.room.cells[0]).noise(13) as usize % ANY_ROOM.len()];
        known.unwrap_or_else(by_chance)
    }

    /// Whether every cell that a box touches is the room's.
    fn holds(&self, Rect { low, high }: Rect) -> bool {
        let [low, high] = [low, high].map(|corner| corner.cell(Grid::Square));
        let is_own = |cell| self.picture.level.room_at(cell) == Some(self.id);
        (low.1..=high.1).all(|y| (low.0..=high.0).all(|x| is_own(crate::Cell(x, y))))
    }

    pub fn furnish(&mut self, walls: impl Iterator<Item = Side>) {
        if !(9..=400).contains(&self.room.cells.len()) {
            return;
        }
        let (pieces, feature) = self.setting();
        let extent = self.picture.extent(self.id);
        // Pieces stand on every other cell, counted from the middle, and so are alike on both sides of it.
        let mut taken: Vec<Point> = self.room.markers.iter().map(|marker| self.picture.point(marker.cell)).collect();
        for [centre, out] in walls.filter(|_| !pieces.is_empty()) {
            let Point(x, y) = centre - extent.centre();
            let is_due = (if out.0 == 0 { x } else { y }).abs() / CELL % 2
                == i32::from(pieces.len() == 1 && self.room.cells.len() > 30);
            let is_spared = pieces.len() > 1 && centre.noise(14) % 4 == 0;
            if is_due
                && !is_spared
                && !self.mouths.contains(&centre)
                && taken.iter().all(|&other| other.distance(centre) > CELL)
            {
                self.put(pieces[taken.len() % pieces.len()], centre, out.percent(-100));
                taken.push(centre);
            }
        }
        self.add_markers(extent.centre());
        self.add_feature(feature, extent);
    }

    /// The presets mark altars and thrones.
    fn add_markers(&mut self, middle: Point) {
        for marker in &self.room.markers {
            let piece = match &*marker.name {
                "a" if self.room.is("chapel") => ALTAR,
                "t" if self.room.is("throne") => THRONE,
                _ => continue,
            };
            let at = self.picture.point(marker.cell);
            let Point(x, y) = middle - at;
            let facing = if x.abs() > y.abs() { Point(x.signum(), 0) } else { Point(0, if y < 0 { -1 } else { 1 }) };
            self.put(piece, at, facing.turned().percent(-100 * CELL));
        }
    }

    fn add_box(&mut self, area: Rect, color: Color) -> bool {
        let Rect { low, high } = area;
        if !self.holds(area) || low.0 >= high.0 || low.1 >= high.1 {
            return false;
        }
        let theme = self.picture.theme;
        let fill = if theme.is_ink() { self.floor } else { self.floor.mix(color, 42) };
        self.scene.fill(Depth::Furniture, fill).rect(low + self.lag, high + self.lag);
        let lag = self.lag;
        self.trim().rect(low + lag, high + lag);
        true
    }

    fn trim(&mut self) -> &mut super::Path {
        let theme = self.picture.theme;
        self.scene.line(Depth::Trim, theme.ink.mix(theme.floor, 36), 4)
    }

    fn add_feature(&mut self, feature: Feature, extent: Rect) {
        let [middle, size] = [extent.centre(), extent.size()];
        let lag = self.lag;
        // A box by its place and its half size, along and across the room.
        let placed = |along: i32, across: i32, half: Point| {
            let [centre, half] =
                [Point(along, across), half].map(|at| if size.0 >= size.1 { at } else { Point(at.1, at.0) });
            Rect { low: middle + centre - half, high: middle + centre + half }
        };
        let [length, width] = [size.0.max(size.1), size.0.min(size.1)];
        match feature {
            Bare => {}
            _ if width < 4 * CELL && !matches!(feature, Spiral) => {}
            Pillars => {
                for corner in [Point(-1, -1), Point(1, -1), Point(1, 1), Point(-1, 1)] {
                    let at = middle + Point(corner.0 * (size.0 - CELL) / 2, corner.1 * (size.1 - CELL) / 2);
                    if self.holds(Rect::around([at]).grown(20)) {
                        self.put(PILLAR, at, UPRIGHT);
                    }
                }
            }
            Tables => {
                for across in [-CELL, CELL] {
                    for along in [-length / 4, length / 4] {
                        for (aside, half) in [(0, 22), (-38, 7), (38, 7)] {
                            self.add_box(placed(along, across + aside, Point(length / 4 - 110, half)), Color::WOOD);
                        }
                    }
                }
            }
            Pews => {
                let altar = self.room.markers.first().map_or(middle, |marker| self.picture.point(marker.cell)) - middle;
                let away = if altar.0 + altar.1 > 0 { -1 } else { 1 };
                for row in 1..length / 2 / 70 + 1 {
                    for across in [-140, 140] {
                        self.add_box(placed(away * row * 70, across, Point(12, 70)), Color::WOOD);
                    }
                }
            }
            Rug => {
                let rug = extent.grown(-90);
                if self.add_box(rug, Color::rgb(0xd98a80)) {
                    let Rect { low, high } = rug.grown(-14);
                    self.trim().rect(low + lag, high + lag);
                }
            }
            Pool => {
                let pool = extent.grown(-70);
                if self.add_box(pool, Color::rgb(0x2f9be8)) {
                    let Rect { low, high } = pool.grown(-46);
                    for ripple in [low, Point(high.0, low.1), high, Point(low.0, high.1)] {
                        self.trim().icon("M -24 0 Q -12 -14 0 0 Q 12 14 24 0", ripple + lag, UPRIGHT);
                    }
                }
            }
            Spiral => {
                let radius = width / 2 - 30;
                if radius < 120 || !self.holds(Rect::around([middle]).grown(radius * 7 / 10)) {
                    return;
                }
                let path = self.trim();
                path.circle(middle + lag, radius);
                path.circle(middle + lag, radius / 2);
                for mut spoke in [Point(100, 0), Point(92, 38), Point(71, 71), Point(38, 92)] {
                    for _ in 0..4 {
                        path.through(&[radius / 2, radius].map(|far| middle + lag + spoke.percent(far)));
                        spoke = spoke.turned();
                    }
                }
            }
        }
    }
}
