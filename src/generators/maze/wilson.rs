//! Wilson's algorithm: random walks with their loops erased, which makes every labyrinth equally likely.

use super::{Carver, Opening, PICK, SLICE, ends_of, inner_sides, opening, toggle};
use crate::level::Maze;
use crate::rng::{Die, Rng};

pub(super) struct Wilson {
    /// For each cell: its inner sides in the low four bits, the side that the walk last left by in the next two,
    /// and `INSIDE`. Keeping only the last side is what erases the loops.
    cells: Box<[u8]>,
    walk_start: u32,
    walker: u32,
    die: Die,
}

const INSIDE: u8 = 64;

impl Wilson {
    pub fn new(maze: &Maze) -> Self {
        let mut cells: Vec<u8> = (0..maze.walls.len() as u32).map(|cell| inner_sides(maze, cell)).collect();
        cells[(maze.rows / 2 * maze.columns + maze.columns / 2) as usize] |= INSIDE;
        Self { cells: cells.into(), walk_start: 0, walker: 0, die: Die::default() }
    }
}

impl Carver for Wilson {
    fn carve(&mut self, maze: &mut Maze, rng: &mut Rng, log: &mut [Opening]) -> usize {
        let strides = maze.strides();
        let mut count = 0;
        for _ in 0..SLICE * 2 {
            let Some(cell) = self.cells.get_mut(self.walker as usize) else { break };
            if *cell < INSIDE {
                let side = PICK[*cell as usize & 15][self.die.roll(rng)];
                *cell = *cell & 15 | side << 4;
                self.walker = self.walker.wrapping_add(strides[side as usize & 3]);
                continue;
            }
            let mut at = self.walk_start;
            while self.cells[at as usize] < INSIDE {
                let wall = opening(at, self.cells[at as usize] as usize >> 4);
                self.cells[at as usize] |= INSIDE;
                toggle(&mut maze.walls, &strides, wall);
                log[count] = wall;
                count += 1;
                at = ends_of(wall, &strides)[1];
            }
            self.walk_start += 1;
            self.walker = self.walk_start;
        }
        count
    }
}
