//! Points on the picture, kept apart from cells. Neighbouring cells lie 100 units apart.

use crate::grid::{Cell, Grid};
use crate::level::Level;
use std::ops::{Add, Sub};

pub const CELL: i32 = 100;
/// The height of a row of hexes.
const ROW: i32 = 87;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub i32, pub i32);

impl Point {
    pub fn of(grid: Grid, Cell(x, y): Cell) -> Self {
        match grid {
            Grid::Square => Self(CELL * x, CELL * y),
            Grid::Hex => Self(CELL * x + CELL / 2 * y, ROW * y),
        }
    }

    /// The cell whose centre is nearest.
    pub fn cell(self, grid: Grid) -> Cell {
        let row = (self.1 + CELL / 2).div_euclid(if grid == Grid::Hex { ROW } else { CELL });
        let near = Cell((self.0 - Self::of(grid, Cell(0, row)).0 + CELL / 2).div_euclid(CELL), row);
        let around = grid.steps().iter().map(|&step| near + step);
        around.chain([near]).min_by_key(|&cell| (Self::of(grid, cell) - self).length_squared()).unwrap_or(near)
    }

    pub fn percent(self, percent: i32) -> Self {
        let scale = |value: i32| (i64::from(value) * i64::from(percent) / 100) as i32;
        Self(scale(self.0), scale(self.1))
    }

    pub fn toward(self, other: Self, percent: i32) -> Self {
        self + (other - self).percent(percent)
    }

    /// A quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn length_squared(self) -> i64 {
        i64::from(self.0).pow(2) + i64::from(self.1).pow(2)
    }

    pub fn distance(self, other: Self) -> i32 {
        (self - other).length_squared().isqrt() as i32
    }

    /// Bits that look random but depend on the place alone, so that decoration never shifts a layout.
    pub fn noise(self, salt: u32) -> u32 {
        let mixed = (self.0 as u32).wrapping_mul(0x9e37_79b1) ^ (self.1 as u32 ^ salt << 20).wrapping_mul(0x85eb_ca6b);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
        mixed ^ mixed >> 13
    }

    /// Moved by up to `reach` each way.
    pub fn jittered(self, salt: u32, reach: u32) -> Self {
        let noise = self.noise(salt);
        let span = 2 * reach + 1;
        self + Self((noise % span) as i32 - reach as i32, (noise / span % span) as i32 - reach as i32)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub low: Point,
    pub high: Point,
}

impl Rect {
    pub const EMPTY: Self = Self { low: Point(1 << 30, 1 << 30), high: Point(-1 << 30, -1 << 30) };

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, point| rect.with(Self { low: point, high: point }))
    }

    pub fn of(grid: Grid, cells: &[Cell]) -> Self {
        Self::around(cells.iter().map(|&cell| Point::of(grid, cell)))
    }

    pub fn with(self, Self { low, high }: Self) -> Self {
        Self {
            low: Point(self.low.0.min(low.0), self.low.1.min(low.1)),
            high: Point(self.high.0.max(high.0), self.high.1.max(high.1)),
        }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { low: self.low - Point(margin, margin), high: self.high + Point(margin, margin) }
    }

    pub fn meets(&self, other: &Self) -> bool {
        (self.low.0 <= other.high.0)
            & (other.low.0 <= self.high.0)
            & (self.low.1 <= other.high.1)
            & (other.low.1 <= self.high.1)
    }

    pub fn size(self) -> Point {
        self.high - self.low
    }

    pub fn centre(self) -> Point {
        self.low.toward(self.high, 50)
    }
}

impl Point {
    pub fn of_world([x, y]: [f64; 2]) -> Self {
        Self((x * f64::from(CELL)).round() as i32, (y * f64::from(CELL)).round() as i32)
    }

    pub fn in_world(self) -> [f64; 2] {
        [self.0, self.1].map(|units| f64::from(units) / f64::from(CELL))
    }
}

impl Level {
    /// A cell's centre on the picture.
    pub(crate) fn point(&self, cell: Cell) -> Point {
        if self.maze().is_some() { Point::of_world(self.position(cell)) } else { Point::of(self.grid(), cell) }
    }

    pub(crate) fn cell_at(&self, point: Point) -> Cell {
        match self.maze() {
            Some(maze) => maze.mesh.tiling.cell(maze.mesh.tiling.spot_at(point.in_world())),
            None => point.cell(self.grid()),
        }
    }
}
