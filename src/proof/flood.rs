//! A flood through the rooms that gathers keys as it goes and passes every lock that they open.

use crate::access::{Access, Flag, Hand, Keyring, Pass, Progress};
use crate::id::{ById, DoorId, RoomId};

/// How a search came to a room.
#[derive(Clone, Copy, PartialEq)]
pub enum Via {
    Unreached,
    /// It began there.
    Source,
    Door(DoorId),
}

#[derive(Clone, Copy, PartialEq)]
pub enum SmallLocks {
    Shut,
    /// As if small keys never ran out.
    Open,
}

pub struct Flood<'a> {
    access: &'a Access,
    /// The rooms reached, in order.
    pub order: Vec<RoomId>,
    pub via: ById<RoomId, Via>,
    /// For each flag that it found, the place in `order` of the room that gave it.
    pub found_at: ById<Flag, Option<u32>>,
    keyring: Keyring,
    small_locks: SmallLocks,
    pub work: u64,
}

impl Hand for Flood<'_> {
    fn has(&self, flag: Flag) -> bool {
        self.keyring.has(flag)
    }

    fn has_small_key(&self) -> bool {
        self.small_locks == SmallLocks::Open
    }

    fn has_keys_for(&self, door: DoorId) -> bool {
        self.keyring.has_keys_for(door)
    }
}

impl<'a> Flood<'a> {
    pub fn new(access: &'a Access) -> Self {
        Self {
            access,
            order: Vec::new(),
            via: ById::filled(Via::Unreached, access.room_count),
            found_at: ById::filled(None, access.flag_count()),
            keyring: Keyring::new(access),
            small_locks: SmallLocks::Shut,
            work: 0,
        }
    }

    /// Everywhere that a play could still go, and perhaps more, since it never runs out of small keys.
    pub fn hopeful(access: &'a Access, play: &Progress) -> Self {
        let mut flood = Self::new(access);
        flood.spread_from(play, SmallLocks::Open);
        flood
    }

    pub fn reached(&self, room: RoomId) -> bool {
        self.via[room] != Via::Unreached
    }

    /// Floods from where a play stands, with what it holds.
    pub fn spread_from(&mut self, play: &Progress, small_locks: SmallLocks) {
        self.reset(small_locks);
        for &flag in &play.keyring.raised {
            self.keyring.raise(self.access, flag);
        }
        self.run(play.now.room, &mut |_| false);
    }

    /// Floods a room's reach, empty-handed, until `stop` accepts a room. Returns whether it did.
    pub fn reach(&mut self, room: RoomId, stop: &mut dyn FnMut(RoomId) -> bool) -> bool {
        self.reset(SmallLocks::Shut);
        self.run(room, stop)
    }

    fn reset(&mut self, small_locks: SmallLocks) {
        for room in self.order.drain(..) {
            self.via[room] = Via::Unreached;
        }
        for &flag in &self.keyring.raised {
            self.found_at[flag] = None;
        }
        self.keyring.truncate(self.access, 0);
        self.small_locks = small_locks;
    }

    fn run(&mut self, source: RoomId, stop: &mut dyn FnMut(RoomId) -> bool) -> bool {
        let access = self.access;
        self.order.push(source);
        self.via[source] = Via::Source;
        let mut next = 0;
        while let Some(&room) = self.order.get(next) {
            if stop(room) {
                return true;
            }
            let known = self.keyring.raised.len();
            for &flag in access.loot.get(room) {
                if self.keyring.raise(access, flag) {
                    self.found_at[flag] = Some(next as u32);
                }
            }
            self.work += access.loot.get(room).len() as u64 / 4;
            // A new key may open locks that the flood has already come up against.
            for index in known..self.keyring.raised.len() {
                for &list in access.lists_with.get(self.keyring.raised[index]) {
                    self.try_door(access.lists[list].0);
                }
            }
            for &door in access.exits.get(room) {
                self.try_door(door);
            }
            next += 1;
        }
        false
    }

    fn try_door(&mut self, door: DoorId) {
        self.work += 1;
        let [from, to] = self.access.doors[door].ends;
        let [inside, outside] = if self.reached(from) { [from, to] } else { [to, from] };
        if self.reached(inside) && !self.reached(outside) && self.access.pass_alone(door, inside, self) != Pass::Refused
        {
            self.via[outside] = Via::Door(door);
            self.order.push(outside);
        }
    }
}
