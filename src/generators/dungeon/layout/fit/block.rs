//! Rectangles of cells. A side is a place among the square grid's steps.

use crate::grid::{Cell, Grid, SQUARE_STEPS};

/// Its north-west and its south-east cell.
#[derive(Clone, Copy, PartialEq)]
pub struct Block {
    pub low: Cell,
    pub high: Cell,
}

pub fn opposite(side: usize) -> usize {
    side ^ 2
}

/// How far a cell lies toward a side.
pub fn toward(side: usize, cell: Cell) -> i32 {
    Grid::Square.along(SQUARE_STEPS[side], cell)
}

/// Which line a cell lies on, of those that run toward a side.
pub fn lane(side: usize, Cell(x, y): Cell) -> i32 {
    if side.is_multiple_of(2) { x } else { y }
}

impl Block {
    pub fn between(a: Cell, b: Cell) -> Self {
        Self { low: Cell(a.0.min(b.0), a.1.min(b.1)), high: Cell(a.0.max(b.0), a.1.max(b.1)) }
    }

    pub fn meets(self, other: Self) -> bool {
        (self.low.0 <= other.high.0)
            & (other.low.0 <= self.high.0)
            & (self.low.1 <= other.high.1)
            & (other.low.1 <= self.high.1)
    }

    pub fn grown(self, by: i32) -> Self {
        Self { low: self.low - Cell(by, by), high: self.high + Cell(by, by) }
    }

    pub fn extended(mut self, side: usize, by: i32) -> Self {
        let corner = if side == 0 || side == 3 { &mut self.low } else { &mut self.high };
        *corner = *corner + SQUARE_STEPS[side] * by;
        self
    }

    /// With one more cell to the left and the right of someone who faces a side.
    pub fn widened(self, side: usize) -> Self {
        self.extended((side + 1) % 4, 1).extended((side + 3) % 4, 1)
    }

    /// How far it reaches toward a side.
    pub fn front(self, side: usize) -> i32 {
        toward(side, self.low).max(toward(side, self.high))
    }

    /// How many lines of cells part it from a block on that side. It is negative unless the other is wholly beyond.
    pub fn gap(self, side: usize, other: Self) -> i32 {
        -other.front(opposite(side)) - self.front(side) - 1
    }

    /// The lines of cells that part two blocks, across and down together.
    pub fn distance(self, other: Self) -> i32 {
        (0..4).map(|side| self.gap(side, other).max(0)).sum()
    }

    /// The side on which another block lies straight ahead, with a gap.
    pub fn side_facing(self, other: Self) -> Option<usize> {
        let across = (self.low.0 <= other.high.0) & (other.low.0 <= self.high.0);
        let down = (self.low.1 <= other.high.1) & (other.low.1 <= self.high.1);
        let side = match (across, down) {
            (true, false) if other.low.1 < self.low.1 => 0,
            (true, false) => 2,
            (false, true) if other.low.0 > self.low.0 => 1,
            (false, true) => 3,
            _ => return None,
        };
        (self.gap(side, other) > 0).then_some(side)
    }
}
