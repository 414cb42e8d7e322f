//! A labyrinth, at one byte a cell.

use crate::graph::{self, NONE};
use crate::grid::Cell;
use serde::Serialize;

/// A grid of cells with four wall bits each.
#[derive(Clone, Debug, Serialize)]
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
        Self { columns, rows, start: 0, goal: 0, walls: vec![15; (columns * rows) as usize] }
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

    pub(crate) fn is_open(&self, cell: u32, side: usize) -> bool {
        self.walls[cell as usize] & 1 << side == 0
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

    pub(crate) fn distances(&self, source: u32) -> Vec<u32> {
        graph::distances(self.walls.len(), source, |cell| self.neighbours(cell))
    }

    /// A shortest way from a cell to the source of `distances`, both ends included; empty if there is none.
    pub(crate) fn descend(&self, distances: &[u32], from: u32) -> Vec<u32> {
        let nearer = |&cell: &u32| self.neighbours(cell).find(|&next| distances[next as usize] < distances[cell as usize]);
        std::iter::successors(Some(from).filter(|&from| distances[from as usize] != NONE), nearer).collect()
    }
}
