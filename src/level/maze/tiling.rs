//! The four kinds of cell: which lie beside which, and where each is in the world.
//!
//! A *spot* is a cell's column and row. Odd rows of hexes are shifted east, and the first triangle points north. On rings
//! it is the place clockwise from north, and the ring. Only drawing uses floats.

use crate::grid::{Cell, Direction, Grid, HEX_STEPS, SQUARE_STEPS};
use std::f64::consts::TAU;

words! {
    /// The shape of a labyrinth's cells.
    #[derive(Default)]
    pub enum Cells {
        /// With walls north, east, south and west.
        #[default]
        Square = "square",
        /// With walls clockwise from the east.
        Hex = "hex",
        /// With a square's walls, of which each lacks the north or the south.
        Triangle = "triangle",
        /// Rings around one cell. Their walls are outward (two, where the next ring has twice the cells), clockwise,
        /// inward and anticlockwise. All six of the middle one's are outward.
        Polar = "polar",
    }
}

const OUTWARD: usize = 0;
const SECOND_OUTWARD: usize = 1;
const CLOCKWISE: usize = 2;
const INWARD: usize = 3;
const ANTICLOCKWISE: usize = 4;

/// Half a triangle's side, and its height, such that it has about the space of a square.
const HALF_SIDE: f64 = 0.75;
const HEIGHT: f64 = 1.3;
/// Of the middle cell. Each ring is 1 wide.
const HUB: f64 = 0.7;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tiling {
    pub cells: Cells,
    pub columns: u32,
    pub rows: u32,
    /// On rings, how many cells each has, and one more ring.
    ring_sizes: Vec<i32>,
}

impl Tiling {
    pub fn new(cells: Cells, columns: u32, rows: u32) -> Self {
        let mut ring_sizes = if cells == Cells::Polar { vec![1, 6] } else { Vec::new() };
        while (1..=rows as usize).contains(&ring_sizes.len()) {
            let [ring, last] = [ring_sizes.len() as i32, ring_sizes[ring_sizes.len() - 1]];
            // They are halved once they would be one and a half wide. 44 ÷ 7 is about 2π.
            ring_sizes.push(if 2 * 44 * ring >= 3 * 7 * last { 2 * last } else { last });
        }
        Self { cells, columns, rows, ring_sizes }
    }

    /// The grid whose coordinates and moves it borrows.
    pub fn grid(&self) -> Grid {
        if self.cells == Cells::Hex { Grid::Hex } else { Grid::Square }
    }

    pub fn sides(&self) -> usize {
        if matches!(self.cells, Cells::Hex | Cells::Polar) { 6 } else { 4 }
    }

    pub fn row_length(&self, row: i32) -> i32 {
        self.ring_sizes.get(row as usize).copied().unwrap_or(self.columns as i32)
    }

    pub fn has(&self, Cell(x, y): Cell) -> bool {
        (y as u32) < self.rows && (0..self.row_length(y)).contains(&x)
    }

    /// Hexes are axial to everything else.
    pub fn cell(&self, spot @ Cell(x, y): Cell) -> Cell {
        if self.cells == Cells::Hex { Cell(x - (y >> 1), y) } else { spot }
    }

    pub fn spot(&self, cell @ Cell(x, y): Cell) -> Cell {
        if self.cells == Cells::Hex { Cell(x.saturating_add(y >> 1), y) } else { cell }
    }

    fn splits_after(&self, ring: i32) -> bool {
        self.row_length(ring + 1) > self.row_length(ring)
    }

    /// The spot through a side, which may lie outside, and the side that leads back; `None` if it has no such side.
    #[inline(always)]
    pub fn step(&self, spot @ Cell(x, y): Cell, side: usize) -> Option<(Cell, usize)> {
        match self.cells {
            Cells::Hex => Some((self.spot(self.cell(spot) + HEX_STEPS[side]), (side + 3) % 6)),
            Cells::Triangle if side == if points_north(spot) { 0 } else { 2 } => None,
            Cells::Square | Cells::Triangle => Some((spot + SQUARE_STEPS[side], side ^ 2)),
            Cells::Polar => match side {
                _ if y == 0 => Some((Cell(side as i32, 1), INWARD)),
                OUTWARD | SECOND_OUTWARD if self.splits_after(y) => Some((Cell(2 * x + side as i32, y + 1), INWARD)),
                OUTWARD => Some((Cell(x, y + 1), INWARD)),
                CLOCKWISE => Some((Cell(if x + 1 == self.row_length(y) { 0 } else { x + 1 }, y), ANTICLOCKWISE)),
                ANTICLOCKWISE => Some((Cell(if x == 0 { self.row_length(y) } else { x } - 1, y), CLOCKWISE)),
                INWARD if y == 1 => Some((Cell(0, 0), x as usize)),
                INWARD if self.splits_after(y - 1) => Some((Cell(x / 2, y - 1), x as usize % 2)),
                INWARD => Some((Cell(x, y - 1), OUTWARD)),
                _ => None,
            },
        }
    }

    /// The move that goes through a side. On rings it is the nearest to the way that the side leads.
    pub fn direction(&self, spot @ Cell(x, y): Cell, side: usize) -> Option<Direction> {
        if self.cells != Cells::Polar {
            return self.grid().directions().get(side).copied();
        }
        self.step(spot, side)?;
        // Saves hold these, so angles are whole numbers: clockwise from north, in eighths of the cell's width.
        let eighth = self.row_length(y);
        let outward = 8 * x + 4;
        // Two outward sides are taken to lie so far apart that no diagonal has open arrows on both sides of it.
        let fork = (eighth - 4).max(4);
        let angle = match side {
            _ if y == 0 => return Some(Direction::ALL[[1, 2, 3, 5, 6, 7][side]]),
            OUTWARD if self.splits_after(y) => outward - fork,
            OUTWARD => outward,
            SECOND_OUTWARD => outward + fork,
            CLOCKWISE => outward + 2 * eighth + 4,
            INWARD if y > 1 && self.splits_after(y - 1) => outward + 4 * eighth + (2 * (x % 2) - 1) * eighth / 4,
            INWARD => outward + 4 * eighth,
            _ => outward - 2 * eighth - 4,
        };
        Some(Direction::ALL[((2 * angle + 17 * eighth) / (2 * eighth)) as usize % 8])
    }

    /// How far a spot lies toward the north, east, south or west, in some unit.
    pub fn reach(&self, Cell(x, y): Cell, way: usize) -> i32 {
        if self.cells == Cells::Polar {
            let whole = 8 * self.row_length(y);
            let turn = (8 * x + 4 - way as i32 * whole / 4).rem_euclid(whole);
            return -turn.min(whole - turn);
        }
        [-y, x, y, -x][way]
    }

    pub fn centre(&self, spot @ Cell(x, y): Cell) -> [f64; 2] {
        match self.cells {
            Cells::Square | Cells::Hex => self.grid().position(self.cell(spot)),
            Cells::Triangle => {
                [f64::from(x) * HALF_SIDE, (f64::from(y) + if points_north(spot) { 1.0 } else { -1.0 } / 6.0) * HEIGHT]
            }
            Cells::Polar if y == 0 => [0.0; 2],
            Cells::Polar => on_circle(f64::from(y) - 0.5 + HUB, (f64::from(x) + 0.5) / f64::from(self.row_length(y))),
        }
    }

    /// Visits the points along a side, clockwise about its cell. A side that the cell lacks has none.
    pub fn trace(&self, spot @ Cell(x, y): Cell, side: usize, visit: &mut dyn FnMut([f64; 2])) {
        match self.cells {
            _ if self.step(spot, side).is_none() => {}
            Cells::Square | Cells::Hex => self.grid().side_ends(self.cell(spot), side).into_iter().for_each(visit),
            Cells::Triangle => {
                let apex = if points_north(spot) { 0.0 } else { 1.0 };
                let corners = [[apex, -0.5], [1.0 - apex, 0.5], [apex - 1.0, 0.5], [-apex, -0.5]];
                for [across, down] in [corners[(side + 3) % 4], corners[side]] {
                    visit([(f64::from(x) + across) * HALF_SIDE, (f64::from(y) + down) * HEIGHT]);
                }
            }
            Cells::Polar => {
                let [inner, outer] = [f64::from(y) - 1.0 + HUB, f64::from(y) + HUB];
                let turn = |share: f64| (f64::from(x) + share) / f64::from(self.row_length(y));
                let parts = f64::from(self.row_length(y + 1) / self.row_length(y));
                let [(near, from), (far, to)] = match side {
                    _ if y == 0 || side <= SECOND_OUTWARD => {
                        [0.0, 1.0].map(|end| (outer, turn((side as f64 + end) / parts)))
                    }
                    CLOCKWISE => [(outer, turn(1.0)), (inner, turn(1.0))],
                    INWARD => [(inner, turn(1.0)), (inner, turn(0.0))],
                    _ => [(inner, turn(0.0)), (outer, turn(0.0))],
                };
                let pieces = ((to - from).abs() * 96.0).ceil().max(1.0);
                for piece in 0..=pieces as u32 {
                    let share = f64::from(piece) / pieces;
                    visit(on_circle(near + (far - near) * share, from + (to - from) * share));
                }
            }
        }
    }

    /// The spot that a point of the world lies in, which may be outside.
    pub fn spot_at(&self, at @ [x, y]: [f64; 2]) -> Cell {
        if self.cells == Cells::Polar {
            let ring = ((x * x + y * y).sqrt() - HUB + 1.0).min(f64::from(self.rows)) as i32;
            return Cell((turn_of(at) * f64::from(self.row_length(ring))) as i32 % self.row_length(ring), ring);
        }
        let [across, down] = self.pitch();
        let near = Cell((x / across).round() as i32, (y / down).round() as i32);
        let remoteness = |&spot: &Cell| {
            let [east, south] = self.centre(spot);
            (((east - x).powi(2) + (south - y).powi(2)) * 1e4) as u64
        };
        let others = [Cell(0, 0), Cell(-1, 0), Cell(1, 0), Cell(0, -1), Cell(-1, -1), Cell(0, 1), Cell(-1, 1)];
        let count = match self.cells {
            Cells::Hex => 7,
            Cells::Triangle => 3,
            Cells::Square | Cells::Polar => 1,
        };
        others[..count].iter().map(|&step| near + step).min_by_key(remoteness).unwrap_or(near)
    }

    /// From one column to the next, and one row.
    fn pitch(&self) -> [f64; 2] {
        if self.cells == Cells::Triangle { [HALF_SIDE, HEIGHT] } else { [1.0, self.grid().position(Cell(0, 1))[1]] }
    }

    /// The least and the greatest corner of a box around it all.
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        let [columns, rows] = [self.columns, self.rows].map(f64::from);
        let [_, down] = self.pitch();
        match self.cells {
            Cells::Square => [[-0.5; 2], [columns - 0.5, rows - 0.5]],
            Cells::Hex => [[-0.5, -0.58], [columns, (rows - 1.0) * down + 0.58]],
            Cells::Triangle => [[-HALF_SIDE, -down / 2.0], [columns * HALF_SIDE, (rows - 0.5) * down]],
            Cells::Polar => [[1.0 - HUB - rows; 2], [rows - 1.0 + HUB; 2]],
        }
    }

    /// Each row that reaches into a box, with a first and a last column. On rings those may run past north, and wrap.
    pub fn rows_within(&self, [low, high]: [[f64; 2]; 2]) -> Vec<(i32, [i32; 2])> {
        let last_row = self.rows as i32 - 1;
        if self.cells != Cells::Polar {
            let pitch = self.pitch();
            let span = |axis: usize, last: i32| {
                [((low[axis] / pitch[axis]) as i32 - 2).max(0), ((high[axis] / pitch[axis]) as i32 + 2).min(last)]
            };
            let [first, last] = span(1, last_row);
            return (first..=last).map(|row| (row, span(0, self.columns as i32 - 1))).collect();
        }
        let corners = [low, high, [low[0], high[1]], [high[0], low[1]]];
        let length = |[x, y]: [f64; 2]| (x * x + y * y).sqrt();
        let nearest = length([0, 1].map(|axis| 0f64.max(low[axis]).min(high[axis])));
        let middle = turn_of([0, 1].map(|axis| low[axis] + high[axis]));
        let spread =
            corners.map(|corner| ((turn_of(corner) - middle + 1.5) % 1.0 - 0.5).abs()).into_iter().fold(0.0, f64::max);
        let rings =
            (nearest as i32 - 1).max(0)..=last_row.min(corners.map(length).into_iter().fold(0.0, f64::max) as i32 + 1);
        let places = |size: i32| match nearest < 3.0 {
            true => [0, size - 1],
            false => [middle - spread, middle + spread].map(|turn| (turn * f64::from(size)).floor() as i32),
        };
        rings.map(|ring| (ring, places(self.row_length(ring)))).collect()
    }
}

fn points_north(Cell(x, y): Cell) -> bool {
    (x ^ y) & 1 == 0
}

/// `turn` is the share of the way round, clockwise from north.
fn on_circle(radius: f64, turn: f64) -> [f64; 2] {
    [radius * (turn * TAU).sin(), -radius * (turn * TAU).cos()]
}

fn turn_of([x, y]: [f64; 2]) -> f64 {
    (x.atan2(-y) / TAU + 1.0) % 1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_rings_each_side_has_its_own_move_and_an_arrow_to_spare_for_each_diagonal() {
        let tiling = Tiling::new(Cells::Polar, 1, 600);
        for spot in (0..600).flat_map(|y| (0..tiling.row_length(y)).map(move |x| Cell(x, y))) {
            let mut is_taken = [false; 8];
            for direction in (0..6).filter_map(|side| tiling.direction(spot, side)) {
                assert!(!std::mem::replace(&mut is_taken[direction as usize], true), "{spot:?}");
            }
            assert!([0, 2, 4, 6].iter().all(|arrow| (0..3).any(|turn| !is_taken[(arrow + turn) % 8])), "{spot:?}");
        }
    }
}
