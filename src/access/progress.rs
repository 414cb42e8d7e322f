//! One play, room by room.

use super::{Access, Flag, Hand, ListId, Pass};
use crate::id::{ById, DoorId, RoomId};

/// Raised flags. It counts the keys that each list still lacks, so that even a huge lock is judged at a glance.
#[derive(Clone)]
pub(crate) struct Keyring {
    /// In the order that they were raised.
    pub raised: Vec<Flag>,
    is_raised: ById<Flag, bool>,
    lacking: ById<ListId, u32>,
    whole_lists: ById<DoorId, u32>,
}

impl Keyring {
    pub fn new(access: &Access) -> Self {
        Self {
            raised: Vec::new(),
            is_raised: ById::filled(false, access.flag_count()),
            lacking: access.lists.iter().map(|&(_, length)| length).collect(),
            whole_lists: ById::filled(0, access.doors.len()),
        }
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.is_raised[flag]
    }

    pub fn has_keys_for(&self, door: DoorId) -> bool {
        self.whole_lists[door] > 0
    }

    /// Returns whether it is new.
    pub fn raise(&mut self, access: &Access, flag: Flag) -> bool {
        if self.is_raised[flag] {
            return false;
        }
        self.is_raised[flag] = true;
        self.raised.push(flag);
        for &list in access.lists_with.get(flag) {
            self.lacking[list] -= 1;
            self.whole_lists[access.lists[list].0] += u32::from(self.lacking[list] == 0);
        }
        true
    }

    /// Lowers all but the first so many.
    pub fn truncate(&mut self, access: &Access, count: usize) {
        for flag in self.raised.drain(count..) {
            self.is_raised[flag] = false;
            for &list in access.lists_with.get(flag) {
                self.whole_lists[access.lists[list].0] -= u32::from(self.lacking[list] == 0);
                self.lacking[list] += 1;
            }
        }
    }
}

/// All that it takes to bring a play back to where it was.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Standing {
    /// The room last entered.
    pub room: RoomId,
    pub small_keys: u32,
    pub won: bool,
    raised: usize,
    looted: usize,
}

#[derive(Clone)]
pub(crate) struct Progress {
    pub now: Standing,
    pub keyring: Keyring,
    /// The rooms whose keys have been taken, in order.
    looted: Vec<RoomId>,
    is_looted: ById<RoomId, bool>,
}

impl Hand for Progress {
    fn has(&self, flag: Flag) -> bool {
        self.keyring.has(flag)
    }

    fn has_small_key(&self) -> bool {
        self.now.small_keys > 0
    }

    fn has_keys_for(&self, door: DoorId) -> bool {
        self.keyring.has_keys_for(door)
    }
}

impl Progress {
    pub fn new(access: &Access) -> Self {
        let mut progress = Self {
            now: Standing { room: access.start, small_keys: 0, won: false, raised: 0, looted: 0 },
            keyring: Keyring::new(access),
            looted: Vec::new(),
            is_looted: ById::filled(false, access.room_count),
        };
        progress.enter(access, access.start);
        progress
    }

    pub fn has_looted(&self, room: RoomId) -> bool {
        self.is_looted[room]
    }

    /// Goes through a door of the present room that lets this play pass, and returns how it did.
    pub fn go(&mut self, access: &Access, door: DoorId) -> Pass {
        let pass = access.pass_alone(door, self.now.room, self);
        match pass {
            Pass::Opens(flag) => self.raise(access, flag),
            Pass::Spends(flag) => {
                self.raise(access, flag);
                self.now.small_keys -= 1;
            }
            Pass::Free | Pass::Refused => {}
        }
        self.enter(access, access.doors[door].beyond(self.now.room));
        pass
    }

    fn enter(&mut self, access: &Access, room: RoomId) {
        self.now.room = room;
        self.now.won |= room == access.goal;
        let loot = access.loot.get(room);
        if !loot.is_empty() && !self.is_looted[room] {
            self.is_looted[room] = true;
            self.looted.push(room);
            self.now.looted += 1;
            for &flag in loot {
                self.raise(access, flag);
            }
        }
    }

    fn raise(&mut self, access: &Access, flag: Flag) {
        if self.keyring.raise(access, flag) {
            self.now.raised += 1;
            self.now.small_keys = self.now.small_keys.saturating_add(access.small_keys[flag]);
        }
    }

    /// Goes back to an earlier standing of this same play.
    pub fn rewind(&mut self, access: &Access, to: Standing) {
        self.keyring.truncate(access, to.raised);
        for room in self.looted.drain(to.looted..) {
            self.is_looted[room] = false;
        }
        self.now = to;
    }
}
