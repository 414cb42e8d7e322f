//! What every carver works on.

use crate::level::{Maze, Mesh, Opening, opening};
use crate::rng::{Die, Rng};
use std::sync::Arc;

/// How many cells a slice of work visits.
pub const SLICE: usize = 1 << 16;
/// Up to so many cells, each move of a random walk is a step to watch. A larger labyrinth would have millions.
const MOST_WATCHED: u32 = 2500;

/// A roll that would not be fair.
const AGAIN: u8 = 255;
/// For a set of sides and a roll of the die, one of those sides.
pub const PICK: [[u8; 16]; 64] = {
    let mut table = [[0; 16]; 64];
    let mut entry = 16;
    while entry < 64 * 16 {
        let mut sides = entry as u32 / 16;
        let roll = entry as u32 % 16;
        let is_fair = roll < 12 - 12 % sides.count_ones();
        let mut skip = roll % sides.count_ones();
        while skip > 0 {
            sides &= sides - 1;
            skip -= 1;
        }
        table[entry / 16][entry % 16] = if is_fair { sides.trailing_zeros() as u8 } else { AGAIN };
        entry += 1;
    }
    table
};

#[inline(always)]
pub fn pick(sides: u8, die: &mut Die, rng: &mut Rng) -> usize {
    loop {
        let side = PICK[usize::from(sides & 63)][die.roll(rng) & 15];
        if side != AGAIN {
            return side.into();
        }
    }
}

/// A move of a walk that changed no wall.
#[derive(Clone, Copy)]
pub struct Stroll {
    /// How many walls had changed by then.
    pub after: u32,
    pub wall: Opening,
}

pub struct Site {
    pub mesh: Arc<Mesh>,
    pub maze: Maze,
    pub rng: Rng,
    pub die: Die,
    /// The walls in the order that they changed.
    pub log: Vec<Opening>,
    /// `None` if they are not kept.
    pub strolls: Option<Vec<Stroll>>,
}

pub trait Carver: Send {
    /// Changes some walls, and returns whether there is more to do.
    fn carve(&mut self, site: &mut Site) -> bool;

    /// The ends of the finished tree's longest path, if it knows them without a sweep.
    fn ends(&self) -> Option<super::ends::Found> {
        None
    }
}

impl Site {
    pub fn new(mesh: Arc<Mesh>, seed: u32) -> Self {
        let log = Vec::with_capacity(mesh.len() as usize);
        let strolls = (mesh.len() <= MOST_WATCHED).then(Vec::new);
        Self { maze: Maze::solid(mesh.clone()), mesh, rng: Rng::new(seed, 0), die: Die::default(), log, strolls }
    }

    /// How many walls of a tree are still to fall.
    pub fn left(&self) -> usize {
        self.mesh.len() as usize - 1 - self.log.len()
    }

    #[inline(always)]
    pub fn pick(&mut self, sides: u8) -> usize {
        pick(sides, &mut self.die, &mut self.rng)
    }

    /// Takes a wall down, or puts it up, and returns the cell beyond.
    #[inline(always)]
    pub fn change(&mut self, cell: u32, side: usize) -> u32 {
        self.mesh.toggle(&mut self.maze.walls, opening(cell, side));
        self.log.push(opening(cell, side));
        self.mesh.beyond(cell, side)
    }

    /// Walks through a side, wall or not, and returns the cell beyond.
    #[inline(always)]
    pub fn stroll(&mut self, cell: u32, side: usize) -> u32 {
        if let Some(strolls) = &mut self.strolls {
            strolls.push(Stroll { after: self.log.len() as u32, wall: opening(cell, side) });
        }
        self.mesh.beyond(cell, side)
    }
}

/// For each cell, the sides that have a cell beyond them which has not been visited.
pub struct Fresh(Vec<u8>);

impl Fresh {
    pub fn new(mesh: &Mesh) -> Self {
        Self(mesh.all_inner_sides())
    }

    #[inline(always)]
    pub fn sides(&self, cell: u32) -> u8 {
        self.0[cell as usize]
    }

    #[inline(always)]
    pub fn visit(&mut self, mesh: &Mesh, cell: u32, inner: u8) {
        for side in crate::level::sides_in(inner) {
            let (other, back) = mesh.across(cell, side);
            self.0[other as usize] &= !(1 << back);
        }
    }
}
