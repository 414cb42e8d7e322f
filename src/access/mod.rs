//! Who may pass a door. The game and the prover both ask here, and nowhere else.

mod keys;
mod progress;

pub(crate) use keys::KeyNames;
pub(crate) use progress::{Keyring, Progress, Standing};

use crate::graph::Lists;
use crate::id::{ById, DoorId, Id, RoomId, ids};
use crate::level::{DoorKind, ItemKind, Plan, Thresholds};

ids! {
    /// Something that happens at most once and is never undone: a key is held, a room's small keys are taken, or a
    /// shortcut or small lock is opened. Keys come first.
    pub(crate) struct Flag;

    /// One of the lists of keys that would do for some door.
    pub(crate) struct ListId;
}

/// What passing a door would come to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    /// It opens for good.
    Opens(Flag),
    Free,
    /// It opens for good, for one small key.
    Spends(Flag),
    Refused,
}

impl Pass {
    /// The lower, the better for the player.
    pub fn cost(self) -> u8 {
        match self {
            Self::Opens(_) => 0,
            Self::Free => 1,
            Self::Spends(_) => 2,
            Self::Refused => 3,
        }
    }
}

/// What a door's kind asks, on top of any keys that the door needs. Whoever reasons about doors matches on this, with
/// no catch-all, so that a new latch does not compile until each of them has handled it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Latch {
    None,
    OneWay,
    Shortcut(Flag),
    SmallLock(Flag),
    Blocked,
}

pub(crate) struct DoorRule {
    pub ends: [RoomId; 2],
    pub latch: Latch,
    /// Any one list will do. With none, no key is needed.
    pub needs: Vec<Vec<Flag>>,
    /// Whether another door stands on the same edge.
    has_twin: bool,
}

/// What a player has, as far as doors care.
pub(crate) trait Hand {
    fn has(&self, flag: Flag) -> bool;

    fn has_small_key(&self) -> bool;

    /// Whether it holds all of one of this door's lists.
    fn has_keys_for(&self, door: DoorId) -> bool;
}

impl DoorRule {
    pub fn beyond(&self, room: RoomId) -> RoomId {
        if room == self.ends[0] { self.ends[1] } else { self.ends[0] }
    }
}

/// A plan reduced to what decides where a player can go.
pub(crate) struct Access {
    pub start: RoomId,
    pub goal: RoomId,
    pub room_count: usize,
    pub doors: ById<DoorId, DoorRule>,
    pub exits: Lists<RoomId, DoorId>,
    /// The flags that entering each room raises: its keys, and last its small keys.
    pub loot: Lists<RoomId, Flag>,
    /// The rooms that raise each flag.
    pub holders: Lists<Flag, RoomId>,
    pub is_small_lock: ById<Flag, bool>,
    pub keys: KeyNames,
    /// How many small keys each flag gives.
    pub small_keys: ById<Flag, u32>,
    /// The lists that name each key.
    pub lists_with: Lists<Flag, ListId>,
    /// The door of each list, and its length.
    pub lists: ById<ListId, (DoorId, u32)>,
    /// For a door that has twins, the place in `twins` of them all.
    twins_of: rustc_hash::FxHashMap<DoorId, usize>,
    twins: Vec<Vec<DoorId>>,
}

impl Access {
    pub fn new(plan: &Plan) -> Self {
        let keys = KeyNames::new(plan);
        let mut small_keys = ById::filled(0, keys.names.len());
        let mut loot = Vec::new();
        for (id, room) in plan.each_room() {
            let own_keys = room.items.iter().filter(|item| item.kind == ItemKind::Key);
            loot.extend(own_keys.filter_map(|key| keys.flag(key.title())).map(|flag| (id, flag)));
            let count: u32 = room.items.iter().map(|item| item.small_keys()).sum();
            if count > 0 {
                loot.push((id, small_keys.add(count)));
            }
        }

        let mut doors: ById<DoorId, DoorRule> = ById::default();
        let mut lists = ById::default();
        let mut mentions = Vec::new();
        for (id, door) in plan.each_door() {
            let latch = match door.kind {
                DoorKind::Open | DoorKind::Locked => Latch::None,
                DoorKind::OneWay => Latch::OneWay,
                DoorKind::Shortcut => Latch::Shortcut(small_keys.add(0)),
                DoorKind::SmallLock => Latch::SmallLock(small_keys.add(0)),
                DoorKind::Blocked => Latch::Blocked,
            };
            let flags = |names: &Vec<crate::Name>| names.iter().filter_map(|name| keys.flag(name)).collect();
            let needs: Vec<Vec<Flag>> = door.needs.iter().map(flags).collect();
            for keys in &needs {
                let list = lists.add((id, keys.len() as u32));
                mentions.extend(keys.iter().map(|&key| (key, list)));
            }
            doors.push(DoorRule { ends: door.ends(), latch, needs, has_twin: false });
        }

        let mut is_small_lock = ById::filled(false, small_keys.len());
        for rule in doors.iter() {
            if let Latch::SmallLock(flag) = rule.latch {
                is_small_lock[flag] = true;
            }
        }
        let holders: Vec<_> = loot.iter().map(|&(room, flag)| (flag, room)).collect();
        let mut access = Self {
            start: plan.start_room(),
            goal: plan.goal_room(),
            room_count: plan.rooms.len(),
            doors,
            exits: plan.exits(),
            loot: Lists::new(plan.rooms.len(), &loot),
            holders: Lists::new(small_keys.len(), &holders),
            is_small_lock,
            keys,
            lists_with: Lists::new(small_keys.len(), &mentions),
            small_keys,
            lists,
            twins_of: Default::default(),
            twins: Vec::new(),
        };
        if access.has_parallel_doors() {
            access.find_twins(plan);
        }
        access
    }

    /// Whether two doors join the same rooms. Few levels have that, and it is quicker to ask than who shares an edge.
    fn has_parallel_doors(&self) -> bool {
        let mut reached_from = ById::filled(None, self.room_count);
        for room in self.rooms() {
            for &door in self.exits.get(room) {
                if reached_from[self.doors[door].beyond(room)].replace(room) == Some(room) {
                    return true;
                }
            }
        }
        false
    }

    fn find_twins(&mut self, plan: &Plan) {
        for twins in Thresholds::new(plan).shared() {
            for &door in twins {
                self.doors[door].has_twin = true;
                self.twins_of.insert(door, self.twins.len());
            }
            self.twins.push(twins.to_vec());
        }
    }

    pub fn rooms(&self) -> impl Iterator<Item = RoomId> + use<> {
        RoomId::all(self.room_count)
    }

    pub fn flag_count(&self) -> usize {
        self.small_keys.len()
    }

    /// What a door would do for a player in this room, were it alone on its edge.
    pub fn pass_alone(&self, door: DoorId, room: RoomId, hand: &impl Hand) -> Pass {
        let rule = &self.doors[door];
        if !rule.needs.is_empty() && !hand.has_keys_for(door) {
            return Pass::Refused;
        }
        let forward = room == rule.ends[0];
        match rule.latch {
            Latch::None => Pass::Free,
            Latch::OneWay if forward => Pass::Free,
            Latch::Shortcut(flag) | Latch::SmallLock(flag) if hand.has(flag) => Pass::Free,
            Latch::Shortcut(flag) if forward => Pass::Opens(flag),
            Latch::SmallLock(flag) if hand.has_small_key() => Pass::Spends(flag),
            Latch::OneWay | Latch::Shortcut(_) | Latch::SmallLock(_) | Latch::Blocked => Pass::Refused,
        }
    }

    /// Of the doors on one edge, the one that a step across it takes: the first of the cheapest.
    pub fn choose(&self, doors: &[DoorId], room: RoomId, hand: &impl Hand) -> DoorId {
        doors.iter().copied().min_by_key(|&door| self.pass_alone(door, room, hand).cost()).expect("it has a door")
    }

    /// The doors on a door's edge, if there are several.
    pub fn twins(&self, door: DoorId) -> &[DoorId] {
        if self.doors[door].has_twin { &self.twins[self.twins_of[&door]] } else { &[] }
    }

    /// Whether a step can open a door without the player's having chosen to, or leave it shut though they had.
    pub fn has_twins_that_open(&self) -> bool {
        self.twins.iter().flatten().any(|&door| match self.doors[door].latch {
            Latch::Shortcut(_) | Latch::SmallLock(_) => true,
            Latch::None | Latch::OneWay | Latch::Blocked => false,
        })
    }

    /// What a door does for a player in this room. One whose twin would be taken in its place refuses.
    pub fn pass(&self, door: DoorId, room: RoomId, hand: &impl Hand) -> Pass {
        let twins = self.twins(door);
        if twins.is_empty() || self.choose(twins, room, hand) == door {
            self.pass_alone(door, room, hand)
        } else {
            Pass::Refused
        }
    }
}
