//! A labyrinth, at one byte a cell.

use crate::Result;
use crate::graph::Sweep;
use crate::grid::Cell;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const NORTH: u8 = 1;
const EAST: u8 = 2;
const SOUTH: u8 = 4;
const WEST: u8 = 8;
/// The walls of a cell that has not been carved.
pub(crate) const SOLID: u8 = NORTH | EAST | SOUTH | WEST;

/// A grid of cells with four wall bits each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Maze {
    /// Its width.
    pub columns: u32,
    /// Its height.
    pub rows: u32,
    /// The index of the cell where play begins.
    pub start: u32,
    /// The index of the cell to reach.
    pub goal: u32,
    /// Row by row: north 1, east 2, south 4, west 8.
    pub walls: Vec<u8>,
}

impl Maze {
    pub(crate) const LONGEST_SIDE: u32 = 4096;

    pub(crate) fn solid(columns: u32, rows: u32) -> Self {
        Self { columns, rows, start: 0, goal: 0, walls: vec![SOLID; (columns * rows) as usize] }
    }

    /// Checks that the outer wall is whole, and that each inner wall is the same from both sides.
    pub(crate) fn check(&self) -> Result<()> {
        let width = self.columns as usize;
        for (y, row) in self.walls.chunks(width).enumerate() {
            for (x, &walls) in row.iter().enumerate() {
                let cell = y * width + x;
                let east = row.get(x + 1).copied().unwrap_or(SOLID);
                let south = self.walls.get(cell + width).copied().unwrap_or(SOLID);
                let agrees = (walls & EAST == 0) == (east & WEST == 0) && (walls & SOUTH == 0) == (south & NORTH == 0);
                let is_shut_in = (y > 0 || walls & NORTH != 0) && (x > 0 || walls & WEST != 0);
                ensure!(agrees && is_shut_in, Geometry at "walls", "cell {cell} opens to the outside, or on one side of a wall only");
            }
        }
        Ok(())
    }

    /// The column and row of a cell index.
    pub fn cell(&self, index: u32) -> Cell {
        Cell((index % self.columns) as i32, (index / self.columns) as i32)
    }

    /// The index of a column and row, if they lie inside.
    pub fn index(&self, Cell(x, y): Cell) -> Option<u32> {
        ((x as u32) < self.columns && (y as u32) < self.rows).then(|| y as u32 * self.columns + x as u32)
    }

    /// What to add to an index, wrapping, for a step through each side.
    pub(crate) fn strides(&self) -> [u32; 4] {
        [self.columns.wrapping_neg(), 1, self.columns, u32::MAX]
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, cell: u32, side: usize) -> bool {
        self.walls.as_slice()[cell as usize] & 1 << side == 0
    }

    /// The cells one step from this one.
    pub fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> + use<> {
        let (mut open, strides) = (!self.walls[cell as usize] & 15, self.strides());
        std::iter::from_fn(move || {
            let stride = strides.get(open.trailing_zeros() as usize)?;
            open &= open - 1;
            Some(cell.wrapping_add(*stride))
        })
    }

    #[inline(never)]
    pub(crate) fn sweep(&self, source: u32) -> Sweep {
        let (walls, strides) = (&self.walls[..], self.strides());
        Sweep::new(walls.len(), source, |cell, distance, sweep| {
            let mut open = !u32::from(walls[cell as usize]) & 15;
            while open != 0 {
                sweep.reach(cell.wrapping_add(strides[open.trailing_zeros() as usize & 3]), distance);
                open &= open - 1;
            }
        })
    }

    pub(crate) fn distances(&self, source: u32) -> Vec<u32> {
        self.sweep(source).distances
    }

    /// The neighbour that is a step nearer to the source of `distances`.
    pub(crate) fn nearer(&self, distances: &[u32], cell: u32) -> Option<u32> {
        let strides = self.strides();
        for (side, &stride) in strides.iter().enumerate() {
            if self.is_open(cell, side) && distances[cell.wrapping_add(stride) as usize] < distances[cell as usize] {
                return Some(cell.wrapping_add(stride));
            }
        }
        None
    }
}
