//! The recursive backtracker, with a stack of its own: long winding passages.

use super::{Carver, Opening, PICK, SLICE, opening};
use crate::level::Maze;
use crate::rng::{Die, Rng};

pub(super) struct Backtracker {
    /// The headings that may still enter each cell, as wall bits: none once it is visited, and none that would wrap
    /// round from another row. With an empty row above and below, that spares every test for the edge.
    fresh: Vec<u8>,
    /// The index and the depth of only those cells that still had another way on. It ends at `top`.
    stack: Vec<[u32; 2]>,
    top: usize,
    here: [u32; 2],
    die: Die,
    dead_ends: Vec<DeadEnd>,
}

/// Depths are distances from the corner.
#[derive(Clone, Copy)]
struct DeadEnd {
    cell: u32,
    depth: u32,
    /// The depth that carving then backed up to.
    fork: u32,
}

impl Backtracker {
    pub fn new(maze: &Maze) -> Self {
        let columns = maze.columns as usize;
        let rows = maze.rows as usize;
        let mut fresh = vec![0; columns * (rows + 2)];
        for row in fresh.chunks_mut(columns).skip(1).take(rows) {
            row.fill(15);
            row[0] &= !2;
            row[columns - 1] &= !8;
        }
        fresh[columns] = 0;
        // About a tenth of the cells end up as dead ends.
        let mut dead_ends = Vec::with_capacity(columns * rows / 9);
        dead_ends.push(DeadEnd { cell: 0, depth: 0, fork: 0 });
        Self {
            fresh,
            stack: vec![[0; 2]; SLICE.min(columns * rows) / 2],
            top: 0,
            here: [0, 0],
            die: Die::default(),
            dead_ends,
        }
    }
}

impl Carver for Backtracker {
    fn carve(&mut self, maze: &mut Maze, rng: &mut Rng, log: &mut [Opening]) -> usize {
        let count = log.len().min(SLICE / 32);
        self.stack.resize(self.stack.len().max(self.top + count), [0; 2]);
        // The loop works on locals, which stay in registers.
        let fresh = &mut self.fresh[..];
        let stack = &mut self.stack[..];
        let [mut cell, mut depth] = self.here;
        let Self { mut top, mut die, .. } = *self;
        let width = maze.columns as usize;
        let strides = maze.strides();
        let walls = &mut maze.walls[..];
        // The wall just come through falls together with the next one, so that a step writes to one cell.
        let mut behind = 0;
        for wall in &mut log[..count] {
            let mut sides = sides_at(fresh, cell as usize + width, width);
            // The dead end is the only branch that cannot be predicted.
            if sides == 0 {
                let [end, reached] = [cell, depth];
                walls[end as usize] ^= behind;
                behind = 0;
                while sides == 0 {
                    top -= 1;
                    [cell, depth] = stack[top];
                    sides = sides_at(fresh, cell as usize + width, width);
                }
                self.dead_ends.push(DeadEnd { cell: end, depth: reached, fork: depth });
            }
            let side = PICK[sides as usize & 15][die.roll(rng)] as usize & 3;
            stack[top] = [cell, depth];
            top += usize::from(sides & (sides - 1) != 0);
            *wall = opening(cell, side);
            walls[cell as usize] ^= behind | 1 << side;
            behind = 1 << (side ^ 2);
            cell = cell.wrapping_add(strides[side]);
            depth += 1;
            fresh[cell as usize + width] = 0;
        }
        walls[cell as usize] ^= behind;
        self.here = [cell, depth];
        self.top = top;
        self.die = die;
        if count == log.len() {
            self.dead_ends.push(DeadEnd { cell, depth, fork: 0 });
        }
        count
    }

    /// The same two sweeps, but over the dead ends alone, which are a tenth of the cells: a farthest cell is always
    /// one of them, and the way between two turns at the shallowest fork that carving backed up to in between.
    fn ends(&self, _: &Maze) -> [u32; 3] {
        let ends = &self.dead_ends[..];
        let mut first = 0;
        for (index, end) in ends.iter().enumerate() {
            if end.depth > ends[first].depth {
                first = index;
            }
        }
        let start = ends[first];
        let mut farthest = [start.cell, start.cell, 0];
        let mut consider = |other: &DeadEnd, turn: u32| {
            let length = start.depth + other.depth - 2 * turn;
            if length > farthest[2] {
                farthest = [start.cell, other.cell, length];
            }
        };
        let mut turn = u32::MAX;
        for pair in ends[first..].windows(2) {
            turn = turn.min(pair[0].fork);
            consider(&pair[1], turn);
        }
        let mut turn = u32::MAX;
        for earlier in ends[..first].iter().rev() {
            turn = turn.min(earlier.fork);
            consider(earlier, turn);
        }
        farthest
    }
}

/// The sides of a place in `fresh` that have a fresh cell beyond them.
#[inline(always)]
fn sides_at(fresh: &[u8], at: usize, width: usize) -> u32 {
    u32::from((fresh[at - width] & 1 | fresh[at + 1] & 2) | (fresh[at + width] & 4 | fresh[at - 1] & 8))
}
