//! The recursive backtracker, with a stack of its own: long winding passages.

use super::{Carver, Opening, PICK, SLICE};
use crate::level::Maze;
use crate::rng::{Die, Rng};

pub(super) struct Backtracker {
    /// 1 for a cell not yet visited. A margin of zeros spares every test for the edge.
    fresh: Vec<u8>,
    /// Only the cells that still had another way on, each as its place in `fresh` and its index.
    stack: Vec<[u32; 2]>,
    here: [u32; 2],
    die: Die,
}

impl Backtracker {
    pub fn new(maze: &Maze) -> Self {
        let (columns, rows) = (maze.columns as usize, maze.rows as usize);
        let mut fresh = vec![0; (columns + 1) * (rows + 2)];
        for row in fresh.chunks_mut(columns + 1).skip(1).take(rows) {
            row[..columns].fill(1);
        }
        fresh[columns + 1] = 0;
        Self { fresh, stack: Vec::new(), here: [maze.columns + 1, 0], die: Die::default() }
    }
}

impl Carver for Backtracker {
    fn carve(&mut self, maze: &Maze, rng: &mut Rng, log: &mut Vec<Opening>) {
        let (done, mut top) = (log.len(), self.stack.len());
        let count = SLICE.min(maze.walls.len() - 1 - done);
        log.resize(done + count, Opening::default());
        self.stack.resize(top + count, [0; 2]);
        let (fresh, stack) = (&mut self.fresh[..], &mut self.stack[..]);
        let (width, strides) = (maze.columns + 1, maze.strides());
        let padded_strides = [width.wrapping_neg(), 1, width, u32::MAX];
        let ([mut place, mut cell], mut die) = (self.here, self.die);
        for opening in &mut log[done..] {
            // The dead end is the only branch that cannot be predicted.
            let sides = loop {
                let (at, width) = (place as usize, width as usize);
                let sides = fresh[at - width] | fresh[at + 1] << 1 | fresh[at + width] << 2 | fresh[at - 1] << 3;
                if sides != 0 {
                    break sides as usize & 15;
                }
                top -= 1;
                [place, cell] = stack[top];
            };
            let side = PICK[sides][die.roll(rng) & 15] as usize & 3;
            stack[top] = [place, cell];
            top += usize::from(sides & (sides.wrapping_sub(1)) != 0);
            *opening = Opening::new(cell, side);
            (place, cell) = (place.wrapping_add(padded_strides[side]), cell.wrapping_add(strides[side]));
            fresh[place as usize] = 0;
        }
        self.stack.truncate(top);
        (self.here, self.die) = ([place, cell], die);
    }
}
