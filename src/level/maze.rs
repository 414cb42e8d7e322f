//! A labyrinth, at one byte a cell.

use super::{Edge, Place, Terrain, Wall, wall_runs};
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
const SOLID: u8 = NORTH | EAST | SOUTH | WEST;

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

    pub(crate) fn is_open(&self, cell: u32, side: usize) -> bool {
        self.walls[cell as usize] & 1 << side == 0
    }

    /// The cells one step from this one.
    pub fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> + use<> {
        let mut open = !self.walls[cell as usize] & SOLID;
        let strides = self.strides();
        std::iter::from_fn(move || {
            let stride = strides.get(open.trailing_zeros() as usize)?;
            open &= open - 1;
            Some(cell.wrapping_add(*stride))
        })
    }

    #[inline(never)]
    pub(crate) fn sweep(&self, source: u32) -> Sweep {
        let walls = &self.walls[..];
        let strides = self.strides();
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

impl Terrain for Maze {
    fn place(&self, cell: Cell) -> Option<Place> {
        self.index(cell).map(Place::Labyrinth)
    }

    fn edge(&self, cell: Cell, side: usize) -> Edge<'_> {
        if self.index(cell).is_some_and(|index| self.is_open(index, side)) { Edge::Floor } else { Edge::Wall }
    }

    fn beyond(&self, cell: Cell, side: usize) -> Cell {
        cell + crate::grid::SQUARE_STEPS[side]
    }

    fn ends(&self) -> [Place; 2] {
        [self.start, self.goal].map(Place::Labyrinth)
    }

    fn end_cells(&self) -> [Cell; 2] {
        [self.start, self.goal].map(|index| self.cell(index))
    }

    fn for_each_cell(&self, visit: &mut dyn FnMut(Cell)) {
        for y in 0..self.rows as i32 {
            for x in 0..self.columns as i32 {
                visit(Cell(x, y));
            }
        }
    }

    fn for_each_wall(&self, visit: &mut dyn FnMut(Wall)) {
        let whole = [Cell(0, 0), Cell(self.columns as i32 - 1, self.rows as i32 - 1)];
        let walls = |cell| self.index(cell).map_or(0, |index| self.walls[index as usize]);
        let corner = |Cell(x, y): Cell| [f64::from(x) - 0.5, f64::from(y) - 0.5];
        wall_runs(whole, walls, |from, to| visit(Wall { from: corner(from), to: corner(to) }));
    }

    fn sight_count(&self) -> usize {
        self.walls.len()
    }

    /// Sight runs in straight lines. A cell's byte has a bit for each axis that it was seen along, so that no line is
    /// followed twice.
    fn look(&self, from: Cell, seen: &mut [u8]) -> usize {
        let Some(here) = self.index(from) else { return 0 };
        let known_axes = seen[here as usize];
        let mut new = 0;
        for (side, stride) in self.strides().into_iter().enumerate() {
            let axis = 1 << (side % 2);
            if known_axes & axis != 0 {
                continue;
            }
            let mut cell = here;
            loop {
                new += usize::from(seen[cell as usize] == 0);
                seen[cell as usize] |= axis;
                if !self.is_open(cell, side) {
                    break;
                }
                cell = cell.wrapping_add(stride);
            }
        }
        new
    }

    fn cells_of(&self, walk: &[u32]) -> Vec<Cell> {
        walk.iter().map(|&index| self.cell(index)).collect()
    }
}
