//! Which rooms a growing dungeon's doors join. It knows no geometry, and every change can be rolled back.

use crate::id::{ById, DoorId, RoomId};

#[derive(Clone, Default)]
pub struct Graph {
    exits: ById<RoomId, Vec<DoorId>>,
    /// `None` once a door is removed, which leaves the others their ids.
    ends: ById<DoorId, Option<[RoomId; 2]>>,
    /// The ends that doors had before each change since the last commit.
    journal: Vec<(DoorId, Option<[RoomId; 2]>)>,
}

#[derive(Clone, Copy)]
pub struct Savepoint {
    changes: usize,
    rooms: usize,
    doors: usize,
}

impl Graph {
    pub fn room_count(&self) -> usize {
        self.exits.len()
    }

    /// With those that were removed.
    pub fn door_count(&self) -> usize {
        self.ends.len()
    }

    pub fn exits(&self, room: RoomId) -> &[DoorId] {
        &self.exits[room]
    }

    pub fn ends_unless_removed(&self, door: DoorId) -> Option<[RoomId; 2]> {
        self.ends[door]
    }

    pub fn ends(&self, door: DoorId) -> [RoomId; 2] {
        self.ends[door].expect("nothing refers to a removed door")
    }

    pub fn beyond(&self, door: DoorId, room: RoomId) -> RoomId {
        let [from, to] = self.ends(door);
        if room == from { to } else { from }
    }

    pub fn are_joined(&self, a: RoomId, b: RoomId) -> bool {
        self.exits[a].iter().any(|&door| self.beyond(door, a) == b)
    }

    pub fn add_room(&mut self) -> RoomId {
        self.exits.add(Vec::new())
    }

    /// Adds a door that has no ends yet.
    pub fn add_door(&mut self) -> DoorId {
        self.ends.add(None)
    }

    pub fn set_ends(&mut self, door: DoorId, ends: Option<[RoomId; 2]>) {
        self.journal.push((door, self.ends[door]));
        self.rejoin(door, ends);
    }

    /// A room that keeps the door keeps it in its place, since the order of exits decides matches.
    fn rejoin(&mut self, door: DoorId, ends: Option<[RoomId; 2]>) {
        let old = std::mem::replace(&mut self.ends[door], ends);
        let old = old.as_slice().as_flattened();
        let new = ends.as_slice().as_flattened();
        for &room in old.iter().filter(|room| !new.contains(room)) {
            self.exits[room].retain(|&other| other != door);
        }
        for &room in new.iter().filter(|room| !old.contains(room)) {
            self.exits[room].push(door);
        }
    }

    pub fn savepoint(&self) -> Savepoint {
        Savepoint { changes: self.journal.len(), rooms: self.exits.len(), doors: self.ends.len() }
    }

    pub fn roll_back(&mut self, to: Savepoint) {
        for (door, ends) in self.journal.split_off(to.changes).into_iter().rev() {
            self.rejoin(door, ends);
        }
        self.exits.truncate(to.rooms);
        self.ends.truncate(to.doors);
    }

    pub fn commit(&mut self) {
        self.journal.clear();
    }
}
