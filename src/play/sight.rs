//! What a player has seen. Walls and shut doors block sight, and what has been seen stays seen.

use super::Game;
use crate::grid::Cell;
use crate::id::RoomId;
use crate::level::{Level, Place};

pub(super) struct Sight {
    /// For each room, or each cell of a labyrinth: 0 until it is seen.
    seen: Vec<u8>,
    pub count: usize,
    /// Cells that showed something new and were then undone, which a save's moves would not visit.
    pub strays: Vec<Cell>,
}

impl Sight {
    pub fn new(level: &Level) -> Self {
        Self { seen: vec![0; level.terrain().sight_count()], count: 0, strays: Vec::new() }
    }

    /// Returns whether anything was new.
    pub fn look(&mut self, level: &Level, from: Cell) -> bool {
        let new = level.terrain().look(from, &mut self.seen);
        self.count += new;
        new > 0
    }
}

impl Game {
    /// Whether the player has seen a place. A room is seen whole on entering it, with its corridors.
    pub fn has_seen(&self, place: Place) -> bool {
        match place {
            Place::Room(RoomId(index)) | Place::Labyrinth(index) => self.sight.seen[index as usize] != 0,
            Place::Corridor(door) => {
                self.level.doors()[door].ends().iter().any(|&room| self.sight.seen[room.0 as usize] != 0)
            }
        }
    }

    /// Whether the player has seen a cell.
    pub fn has_seen_cell(&self, cell: Cell) -> bool {
        self.level.place(cell).is_some_and(|place| self.has_seen(place))
    }
}
