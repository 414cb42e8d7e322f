//! Kruskal's algorithm: walls fall in random order wherever they part two areas.

use super::{Carver, Opening, SLICE, ends_of, opening, toggle};
use crate::graph::Areas;
use crate::level::Maze;
use crate::rng::Rng;

pub(super) struct Kruskal {
    untried: Vec<Opening>,
    areas: Areas,
}

impl Kruskal {
    pub fn new(maze: &Maze) -> Self {
        let mut untried = Vec::with_capacity(maze.walls.len() * 2);
        for row in 0..maze.rows {
            let first = row * maze.columns;
            untried.extend((first + 1..first + maze.columns).map(|cell| opening(cell, 3)));
        }
        untried.extend((maze.columns..maze.walls.len() as u32).map(|cell| opening(cell, 0)));
        Self { untried, areas: Areas::new(maze.walls.len()) }
    }
}

impl Carver for Kruskal {
    fn carve(&mut self, maze: &mut Maze, rng: &mut Rng, log: &mut [Opening]) -> usize {
        // Drawing a whole slice before joining lets the processor overlap the cache misses.
        let left = self.untried.len().saturating_sub(SLICE / 4);
        for last in (left..self.untried.len()).rev() {
            self.untried.swap(last, rng.below(last as u32 + 1) as usize);
        }
        let strides = maze.strides();
        let mut count = 0;
        for &wall in &self.untried[left..] {
            let [a, b] = ends_of(wall, &strides);
            if self.areas.join(a, b) {
                toggle(&mut maze.walls, &strides, wall);
                log[count] = wall;
                count += 1;
            }
        }
        self.untried.truncate(left);
        count
    }
}
