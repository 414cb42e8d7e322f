//! The labyrinth: carve a spanning tree, find its longest path, then open some dead ends.

mod backtracker;
mod history;
mod kruskal;
mod prim;
mod wilson;

use super::{Builder, Generate};
use crate::Result;
use crate::level::{History, Map, Maze, Stage};
use crate::recipe::{Accepts, recipe};
use crate::rng::Rng;
use history::Carving;
use std::sync::Arc;

words! {
    /// How a labyrinth's passages are carved.
    pub enum Algorithm {
        /// Long winding passages.
        Backtracker = "backtracker",
        /// Walls fall in random order.
        Kruskal = "kruskal",
        /// One area grows outward.
        Prim = "prim",
        /// Every labyrinth is equally likely.
        Wilson = "wilson",
    }
}

recipe! {
    /// A labyrinth.
    pub struct MazeRecipe {
        /// Width in cells
        columns: u32 = 5, Accepts::between(1, Maze::LONGEST_SIDE);
        /// Height in cells
        rows: u32 = 5, Accepts::between(1, Maze::LONGEST_SIDE);
        /// How the passages are carved
        algorithm: Algorithm = Algorithm::Backtracker, Accepts::one_of::<Algorithm>();
        /// Percentage of dead ends opened into loops
        braid: u32 = 0, Accepts::between(0, 100);
    }
}

impl Generate for MazeRecipe {
    const NAME: &str = "maze";
    const TITLE: &str = "Labyrinth";

    fn start(&self, seed: u32) -> Result<Box<dyn Builder>> {
        let maze = Maze::solid(self.columns, self.rows);
        let carver: Box<dyn Carver> = match self.algorithm {
            Algorithm::Backtracker => Box::new(backtracker::Backtracker::new(&maze)),
            Algorithm::Kruskal => Box::new(kruskal::Kruskal::new(&maze)),
            Algorithm::Prim => Box::new(prim::Prim::new(&maze)),
            Algorithm::Wilson => Box::new(wilson::Wilson::new(&maze)),
        };
        Ok(Box::new(MazeBuilder {
            algorithm: self.algorithm,
            braid: self.braid,
            log: vec![0; maze.walls.len() - 1],
            maze,
            rng: Rng::new(seed, 0),
            carver: Some(carver),
            carved: 0,
            braided: 0,
            longest: 0,
        }))
    }
}

/// How many cells a slice of work visits.
const SLICE: usize = 1 << 16;

/// A wall taken down: a cell's index times four, plus the side.
type Opening = u32;

fn opening(cell: u32, side: usize) -> Opening {
    cell << 2 | side as u32
}

/// The cells on either side of an opening.
fn ends_of(opening: Opening, strides: &[u32; 4]) -> [u32; 2] {
    [opening >> 2, (opening >> 2).wrapping_add(strides[opening as usize & 3])]
}

/// Takes a wall down, or puts it back, on both of its sides.
fn toggle(walls: &mut [u8], strides: &[u32; 4], wall: Opening) {
    let [from, to] = ends_of(wall, strides);
    walls[from as usize] ^= 1 << (wall & 3);
    walls[to as usize] ^= 1 << (wall & 3 ^ 2);
}

/// The sides of a cell that have a neighbour beyond them, as wall bits.
fn inner_sides(maze: &Maze, cell: u32) -> u8 {
    let (x, y) = (cell % maze.columns, cell / maze.columns);
    u8::from(y > 0) | u8::from(x + 1 < maze.columns) << 1 | u8::from(y + 1 < maze.rows) << 2 | u8::from(x > 0) << 3
}

/// For a set of sides and a roll of the die, one of those sides.
const PICK: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut entry = 16;
    while entry < 256 {
        let mut sides = entry as u32 / 16;
        let roll = entry as u32 % 16;
        let mut skip = roll % sides.count_ones();
        while skip > 0 {
            sides &= sides - 1;
            skip -= 1;
        }
        table[entry / 16][entry % 16] = sides.trailing_zeros() as u8;
        entry += 1;
    }
    table
};

trait Carver: Send {
    /// Takes some walls down. `log` has a place for each wall still to fall; this returns how many it has filled.
    fn carve(&mut self, maze: &mut Maze, rng: &mut Rng, log: &mut [Opening]) -> usize;

    /// The finished tree's longest path: the cell farthest from the corner, the one farthest from that, and how far.
    fn ends(&self, maze: &Maze) -> [u32; 3] {
        let start = maze.sweep(0).farthest();
        let sweep = maze.sweep(start);
        [start, sweep.farthest(), sweep.distances[sweep.farthest() as usize]]
    }
}

struct MazeBuilder {
    algorithm: Algorithm,
    braid: u32,
    maze: Maze,
    rng: Rng,
    /// The walls in the order that they fall. It starts with a place for each wall of the tree.
    log: Vec<Opening>,
    /// Dropped once the tree is whole, to free its memory.
    carver: Option<Box<dyn Carver>>,
    carved: usize,
    /// The first cell that braiding has not looked at.
    braided: u32,
    /// The length of the tree's longest path.
    longest: u32,
}

impl Builder for MazeBuilder {
    fn advance(&mut self) -> Result<Option<u32>> {
        let Some(carver) = &mut self.carver else {
            let has_more = self.braid > 0 && self.braid_some();
            return Ok(has_more.then_some(97));
        };
        if self.carved < self.log.len() {
            self.carved += carver.carve(&mut self.maze, &mut self.rng, &mut self.log[self.carved..]);
            return Ok(Some((self.carved * 70 / self.maze.walls.len()) as u32));
        }
        [self.maze.start, self.maze.goal, self.longest] = carver.ends(&self.maze);
        self.carver = None;
        Ok(Some(94))
    }

    fn finish(self: Box<Self>) -> (Stage, Box<dyn History>) {
        let is_tree = self.log.len() < self.maze.walls.len();
        let shortest = is_tree.then_some(self.longest);
        let maze = Arc::new(self.maze);
        let stage = Stage { shortest, ..Map::Maze(maze.clone()).into() };
        (stage, Box::new(Carving { maze, algorithm: self.algorithm, log: self.log, shortest, sweep: None }))
    }
}

impl MazeBuilder {
    /// Returns whether any cells are left.
    fn braid_some(&mut self) -> bool {
        let cells = self.maze.walls.len() as u32;
        let end = cells.min(self.braided + SLICE as u32);
        let strides = self.maze.strides();
        for cell in self.braided..end {
            let walls = self.maze.walls[cell as usize];
            if walls.count_ones() == 3 && self.rng.percent(self.braid) {
                let sides = walls & inner_sides(&self.maze, cell);
                if sides != 0 {
                    let wall = opening(cell, PICK[sides as usize][self.rng.index(12)].into());
                    toggle(&mut self.maze.walls, &strides, wall);
                    self.log.push(wall);
                }
            }
        }
        self.braided = end;
        end < cells
    }
}
