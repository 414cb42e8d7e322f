//! What a player has seen. Walls and shut doors block sight, and what has been seen stays seen.

use super::Game;
use crate::grid::Cell;
use crate::id::{DoorId, RoomId};
use crate::level::{Level, Place};
use rustc_hash::FxHashSet;

pub(super) struct Sight {
    /// For each room, or each cell of a labyrinth: 0 until it is seen.
    seen: Vec<u8>,
    /// The secret doors that the player has walked into.
    pub found: FxHashSet<DoorId>,
    pub count: usize,
    /// Cells that showed something new and were then undone, which a save's moves would not visit.
    pub strays: Vec<Cell>,
}

impl Sight {
    pub fn new(level: &Level) -> Self {
        Self { seen: vec![0; level.terrain().sight_count()], found: FxHashSet::default(), count: 0, strays: Vec::new() }
    }

    /// Returns whether anything was new.
    pub fn look(&mut self, level: &Level, from: Cell) -> bool {
        let new = level.terrain().look(from, &mut self.seen);
        self.count += new;
        // A save holds the cells that were seen and then undone, which may be those of a secret passage.
        let is_found = match level.plan().filter(|_| new == 0).and_then(|_| level.place(from)) {
            Some(Place::Corridor(door)) => self.find(level, door),
            _ => false,
        };
        new > 0 || is_found
    }

    /// Returns whether it is a secret door that was not known.
    pub fn find(&mut self, level: &Level, door: DoorId) -> bool {
        let is_new = level.doors()[door].secret && self.found.insert(door);
        self.count += usize::from(is_new);
        is_new
    }
}

impl Game {
    /// Whether the player has seen a place. A room is seen whole on entering it, with its corridors, but a secret
    /// door only by walking into it.
    pub fn has_seen(&self, place: Place) -> bool {
        match place {
            Place::Room(RoomId(index)) | Place::Labyrinth(index) => self.sight.seen[index as usize] != 0,
            Place::Corridor(door) if self.level.doors()[door].secret => self.sight.found.contains(&door),
            Place::Corridor(door) => {
                self.level.doors()[door].ends().iter().any(|&room| self.sight.seen[room.0 as usize] != 0)
            }
        }
    }

    /// Whether these doors, which share an edge, all look like wall to the player.
    pub(super) fn are_hidden(&self, doors: &[DoorId]) -> bool {
        doors.iter().all(|&door| self.level.doors()[door].secret && !self.sight.found.contains(&door))
    }

    /// Whether the player has seen a cell.
    pub fn has_seen_cell(&self, cell: Cell) -> bool {
        self.level.place(cell).is_some_and(|place| self.has_seen(place))
    }
}
