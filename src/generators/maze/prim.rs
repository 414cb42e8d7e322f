//! Prim's algorithm: one area grows by a random cell of its frontier.

use super::{Carver, Opening, PICK, SLICE, inner_sides, opening, toggle};
use crate::level::Maze;
use crate::rng::{Die, Rng};

pub(super) struct Prim {
    /// For each cell, the sides on which the area touches it, and `INSIDE`.
    touching: Box<[u8]>,
    frontier: Vec<u32>,
    die: Die,
}

const INSIDE: u8 = 16;

impl Prim {
    pub fn new(maze: &Maze) -> Self {
        let mut prim = Self { touching: vec![0; maze.walls.len()].into(), frontier: Vec::new(), die: Die::default() };
        prim.take_in(maze, maze.rows / 2 * maze.columns + maze.columns / 2);
        prim
    }

    fn take_in(&mut self, maze: &Maze, cell: u32) {
        self.touching[cell as usize] |= INSIDE;
        let mut sides = inner_sides(maze, cell);
        let strides = maze.strides();
        while sides != 0 {
            let side = sides.trailing_zeros() as usize & 3;
            sides &= sides - 1;
            let neighbour = cell.wrapping_add(strides[side]);
            if self.touching[neighbour as usize] == 0 {
                self.frontier.push(neighbour);
            }
            self.touching[neighbour as usize] |= 1 << (side ^ 2);
        }
    }
}

impl Carver for Prim {
    fn carve(&mut self, maze: &mut Maze, rng: &mut Rng, log: &mut [Opening]) -> usize {
        let count = log.len().min(SLICE / 4);
        let strides = maze.strides();
        for wall in &mut log[..count] {
            let cell = self.frontier.swap_remove(rng.index(self.frontier.len()));
            let side = PICK[self.touching[cell as usize] as usize][self.die.roll(rng)] as usize;
            *wall = opening(cell.wrapping_add(strides[side]), side ^ 2);
            toggle(&mut maze.walls, &strides, *wall);
            self.take_in(maze, cell);
        }
        count
    }
}
