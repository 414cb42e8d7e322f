//! Square and hex cells, in integers only.

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

/// `[x, y]` on a square grid, where north is y − 1, or axial `[q, r]` on a pointy-top hex grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Cell(pub i32, pub i32);

pub(crate) type CellMap = FxHashMap<Cell, u32>;

words! {
    /// The tiling that a level lies on.
    pub enum Grid {
        /// Four neighbours.
        Square = "square",
        /// Six neighbours.
        Hex = "hex",
    }
}

words! {
    /// A way to step. Squares have the four cardinal ones; hexes have all but north and south.
    #[allow(missing_docs)]
    pub enum Direction {
        North = "north",
        NorthEast = "northeast",
        East = "east",
        SouthEast = "southeast",
        South = "south",
        SouthWest = "southwest",
        West = "west",
        NorthWest = "northwest",
    }
}

/// Clockwise from north, the order of a labyrinth's wall bits.
pub(crate) const SQUARE_STEPS: [Cell; 4] = [Cell(0, -1), Cell(1, 0), Cell(0, 1), Cell(-1, 0)];
/// Clockwise from east.
pub(crate) const HEX_STEPS: [Cell; 6] = [Cell(1, 0), Cell(0, 1), Cell(-1, 1), Cell(-1, 0), Cell(0, -1), Cell(1, -1)];

/// The height of a row of hexes: half the root of three.
const HEX_ROW: f64 = 0.866_025_403_784_438_6;

impl Grid {
    /// The offsets of a cell's neighbours, clockwise.
    pub fn steps(self) -> &'static [Cell] {
        match self {
            Self::Square => &SQUARE_STEPS,
            Self::Hex => &HEX_STEPS,
        }
    }

    /// The direction of each of [`steps`](Self::steps).
    pub fn directions(self) -> &'static [Direction] {
        use Direction::*;
        match self {
            Self::Square => &[North, East, South, West],
            Self::Hex => &[East, SouthEast, SouthWest, West, NorthWest, NorthEast],
        }
    }

    /// Which of [`steps`](Self::steps) leads from one cell to the other, if they are neighbours.
    pub fn side(self, from: Cell, to: Cell) -> Option<usize> {
        self.steps().iter().position(|&step| from + step == to)
    }

    /// Which of [`steps`](Self::steps) goes this way, if one does.
    pub fn side_toward(self, direction: Direction) -> Option<usize> {
        self.directions().iter().position(|&own| own == direction)
    }

    /// The direction of each step of a walk.
    pub fn moves(self, cells: &[Cell]) -> Vec<Direction> {
        cells.windows(2).filter_map(|pair| self.side(pair[0], pair[1])).map(|side| self.directions()[side]).collect()
    }

    /// How many steps part two cells.
    pub fn distance(self, from: Cell, to: Cell) -> i32 {
        let gap = to - from;
        match self {
            Self::Square => gap.0.abs() + gap.1.abs(),
            Self::Hex => gap.hex_length(),
        }
    }

    /// A cell's centre in the world. Neighbours lie 1 apart, x runs east and y south.
    pub fn position(self, Cell(x, y): Cell) -> [f64; 2] {
        let [x, y] = [f64::from(x), f64::from(y)];
        match self {
            Self::Square => [x, y],
            Self::Hex => [x + y / 2.0, y * HEX_ROW],
        }
    }

    /// The two ends in the world of one side of a cell, clockwise.
    pub fn side_ends(self, cell: Cell, side: usize) -> [[f64; 2]; 2] {
        let steps = self.steps();
        let [x, y] = self.position(cell);
        // A corner is the middle of the cells that meet there.
        let meeting = match self {
            Self::Square => 2.0,
            Self::Hex => 3.0,
        };
        [side + steps.len() - 1, side + 1].map(|beside| {
            let [east, south] = self.position(steps[side] + steps[beside % steps.len()]);
            [x + east / meeting, y + south / meeting]
        })
    }

    /// A cell turned clockwise about the origin by one side.
    pub(crate) fn turned(self, cell: Cell) -> Cell {
        match self {
            Self::Square => Cell(-cell.1, cell.0),
            Self::Hex => Cell(-cell.1, cell.0 + cell.1),
        }
    }

    /// How far a cell lies in the direction of a step, in some unit.
    pub(crate) fn along(self, Cell(q, r): Cell, cell: Cell) -> i32 {
        match self {
            Self::Square => cell.0 * q + cell.1 * r,
            Self::Hex => cell.0 * (2 * q + r) + cell.1 * (2 * r + q),
        }
    }

    /// The cells that can be reached from the first without leaving `cells`, nearest first.
    pub(crate) fn connected(self, cells: &[Cell]) -> Vec<Cell> {
        let mut waiting: CellMap = cells.iter().filter(|&cell| *cell != cells[0]).map(|&cell| (cell, 0)).collect();
        let mut found: Vec<Cell> = cells.first().copied().into_iter().collect();
        let mut next = 0;
        while let Some(&cell) = found.get(next) {
            found.extend(self.steps().iter().map(|&step| cell + step).filter(|cell| waiting.remove(cell).is_some()));
            next += 1;
        }
        found
    }
}

impl Cell {
    /// The larger of its coordinates, whatever their signs.
    pub(crate) fn reach(self) -> u32 {
        self.0.unsigned_abs().max(self.1.unsigned_abs())
    }

    pub(crate) fn hex_length(self) -> i32 {
        (self.0.abs() + self.1.abs() + (self.0 + self.1).abs()) / 2
    }

    /// The centre of this hex when every hex becomes a hexagon of `radius`. Those tile the plane, slightly turned.
    pub(crate) fn hex_magnified(self, radius: i32) -> Self {
        Self(2 * radius + 1, -radius) * self.0 + Self(radius, radius + 1) * self.1
    }

    /// The least and the greatest of each coordinate.
    pub(crate) fn bounds(cells: impl IntoIterator<Item = Self>) -> [Self; 2] {
        cells.into_iter().fold([Self(i32::MAX, i32::MAX), Self(i32::MIN, i32::MIN)], |[low, high], Self(x, y)| {
            [Self(low.0.min(x), low.1.min(y)), Self(high.0.max(x), high.1.max(y))]
        })
    }
}

/// The hexes within `radius` steps of the origin.
pub(crate) fn hexagon(radius: i32) -> Vec<Cell> {
    let mut cells = Vec::new();
    for r in -radius..radius + 1 {
        cells.extend(((-radius).max(-radius - r)..radius.min(radius - r) + 1).map(|q| Cell(q, r)));
    }
    cells
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<i32> for Cell {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(Cell(x, y): Cell) -> Self {
        [x, y]
    }
}
