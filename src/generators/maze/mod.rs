//! The labyrinth: carve a spanning tree, find its longest path, then open some dead ends.

mod backtracker;
mod history;
mod kruskal;
mod prim;
mod wilson;

use super::{Builder, Generator};
use crate::Result;
use crate::level::{History, Map, Maze, Stage};
use crate::recipe::{Field, Recipe};
use crate::rng::Rng;
use history::Carving;

words! {
    enum Algorithm {
        Backtracker = "backtracker",
        Kruskal = "kruskal",
        Prim = "prim",
        Wilson = "wilson",
    }
}

const COLUMNS: Field = Field::number("columns", 1, Maze::LONGEST_SIDE, "Width in cells");
const ROWS: Field = Field::number("rows", 1, Maze::LONGEST_SIDE, "Height in cells");
const ALGORITHM: Field = Field::choice("algorithm", Algorithm::WORDS, "How the passages are carved");
const BRAID: Field = Field::number("braid", 0, 100, "Percentage of dead ends opened into loops");

pub(super) const GENERATOR: Generator =
    Generator { name: "maze", title: "Labyrinth", fields: &[Field::SEED, COLUMNS, ROWS, ALGORITHM, BRAID], start };

/// How many cells a slice of work visits.
const SLICE: usize = 1 << 16;

/// A wall taken down: a cell's index times four, plus the side.
type Opening = u32;

#[inline(always)]
fn opening(cell: u32, side: usize) -> Opening {
    cell << 2 | side as u32
}

/// The cells on either side of an opening.
#[inline(always)]
fn ends_of(opening: Opening, strides: &[u32; 4]) -> [u32; 2] {
    [opening >> 2, (opening >> 2).wrapping_add(strides[opening as usize & 3])]
}

/// Takes a wall down, or puts it back, on both of its sides.
#[inline(always)]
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
        let (mut sides, roll) = (entry as u32 / 16, entry as u32 % 16);
        let mut skip = roll % sides.count_ones();
        while skip > 0 {
            (sides, skip) = (sides & (sides - 1), skip - 1);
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

struct Labyrinth {
    maze: Maze,
    rng: Rng,
    /// Dropped once the tree is whole, to free its memory.
    carver: Option<Box<dyn Carver>>,
    carved: usize,
    braid: u32,
    /// The first cell that braiding has not looked at.
    braided: u32,
    history: Carving,
}

fn start(recipe: &mut Recipe) -> Result<Box<dyn Builder>> {
    let maze = Maze::solid(recipe.number(&COLUMNS, 5), recipe.number(&ROWS, 5));
    let algorithm = Algorithm::ALL[recipe.choice(&ALGORITHM)];
    let braid = recipe.number(&BRAID, 0);
    let carver: Box<dyn Carver> = match algorithm {
        Algorithm::Backtracker => Box::new(backtracker::Backtracker::new(&maze)),
        Algorithm::Kruskal => Box::new(kruskal::Kruskal::new(&maze)),
        Algorithm::Prim => Box::new(prim::Prim::new(&maze)),
        Algorithm::Wilson => Box::new(wilson::Wilson::new(&maze)),
    };
    let history = Carving { algorithm, log: vec![0; maze.walls.len() - 1], longest: 0, sweep: None };
    let rng = Rng::new(recipe.seed, 0);
    Ok(Box::new(Labyrinth { maze, rng, carver: Some(carver), carved: 0, braid, braided: 0, history }))
}

impl Builder for Labyrinth {
    fn advance(&mut self) -> Result<Option<u32>> {
        let (cells, log) = (self.maze.walls.len(), &mut self.history.log[self.carved..]);
        if let Some(carver) = self.carver.as_mut().filter(|_| !log.is_empty()) {
            let count = carver.carve(&mut self.maze, &mut self.rng, log);
            self.carved += count;
            return Ok(Some((self.carved * 70 / cells) as u32));
        }
        if let Some(carver) = self.carver.take() {
            [self.maze.start, self.maze.goal, self.history.longest] = carver.ends(&self.maze);
            return Ok(Some(94));
        }
        Ok((self.braid > 0 && self.braid_some()).then_some(97))
    }

    fn finish(self: Box<Self>) -> (Stage, Box<dyn History>) {
        (Map::Maze(self.maze).into(), Box::new(self.history))
    }
}

impl Labyrinth {
    /// Whether any cells are left.
    fn braid_some(&mut self) -> bool {
        let cells = self.maze.walls.len() as u32;
        let end = cells.min(self.braided + SLICE as u32);
        for cell in std::mem::replace(&mut self.braided, end)..end {
            let walls = self.maze.walls[cell as usize];
            if walls.count_ones() == 3 && self.rng.percent(self.braid) {
                let sides = walls & inner_sides(&self.maze, cell);
                if sides != 0 {
                    let wall = opening(cell, PICK[sides as usize][self.rng.index(12)].into());
                    let strides = self.maze.strides();
                    toggle(&mut self.maze.walls, &strides, wall);
                    self.history.log.push(wall);
                }
            }
        }
        end < cells
    }
}
