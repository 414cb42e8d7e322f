//! What a player has seen. Walls and shut doors block sight, and what has been seen stays seen.

use crate::grid::Cell;
use crate::level::{Level, Place};

pub(crate) struct Sight {
    /// For each cell of a labyrinth, or each room. A room is seen whole, with its corridors, on entering.
    seen: Vec<bool>,
    pub count: usize,
    /// Cells that showed something new and were then undone, which a save's moves would not visit.
    pub strays: Vec<Cell>,
}

impl Sight {
    pub fn new(level: &Level) -> Self {
        let count = level.maze().map(|maze| maze.walls.len()).or(level.plan().map(|plan| plan.rooms.len()));
        Self { seen: vec![false; count.unwrap_or(0)], count: 0, strays: Vec::new() }
    }

    pub fn has(&self, index: u32) -> bool {
        self.seen[index as usize]
    }

    pub fn has_cell(&self, level: &Level, cell: Cell) -> bool {
        match (level.plan(), level.place(cell)) {
            (_, Some(Place::Room(room))) => self.has(room),
            (Some(plan), Some(Place::Corridor(door))) => {
                self.has(plan.doors[door as usize].from.0) || self.has(plan.doors[door as usize].to.0)
            }
            _ => level.maze().and_then(|maze| maze.index(cell)).is_some_and(|index| self.has(index)),
        }
    }

    /// Returns whether anything was new.
    pub fn look(&mut self, level: &Level, from: Cell) -> bool {
        let before = self.count;
        let mut see = |index: u32| self.count += usize::from(!std::mem::replace(&mut self.seen[index as usize], true));
        if let Some(Place::Room(room)) = level.place(from) {
            see(room);
        }
        if let Some((maze, here)) = level.maze().and_then(|maze| Some((maze, maze.index(from)?))) {
            for (side, stride) in maze.strides().into_iter().enumerate() {
                let ahead = |&cell: &u32| maze.is_open(cell, side).then(|| cell.wrapping_add(stride));
                std::iter::successors(Some(here), ahead).for_each(&mut see);
            }
        }
        self.count > before
    }
}
