//! The rules of doors and keys. The game and the prover both pass doors through here, and nowhere else.

use crate::graph::{Lists, NONE};
use crate::level::{DoorKind, ItemKind, Plan};
use crate::text::Name;
use rustc_hash::FxHashMap;

/// Something that happens at most once and is never undone: a key is held, a room's small keys are taken, or a
/// shortcut or small lock is opened. Keys come first, in the order of `Rules::keys`.
pub(crate) type Flag = u32;

/// From cheapest to dearest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Passage {
    Free,
    /// Passing opens it for good.
    Opens(Flag),
    /// The same, for one small key.
    Spends(Flag),
    Refused,
}

pub(crate) struct Gate {
    pub ends: [u32; 2],
    pub kind: DoorKind,
    pub flag: Flag,
    /// Any one list opens it.
    pub needs: Vec<Vec<Flag>>,
}

impl Gate {
    pub fn beyond(&self, room: u32) -> u32 {
        self.ends[0] ^ self.ends[1] ^ room
    }

    #[inline(always)]
    pub fn pass(&self, room: u32, has_small_key: bool, has: impl Fn(Flag) -> bool) -> Passage {
        let forward = room == self.ends[0];
        match self.kind {
            DoorKind::Open => Passage::Free,
            DoorKind::OneWay if forward => Passage::Free,
            DoorKind::Locked if self.needs.iter().any(|keys| keys.iter().all(|&key| has(key))) => Passage::Free,
            DoorKind::Shortcut | DoorKind::SmallLock if has(self.flag) => Passage::Free,
            DoorKind::Shortcut if forward => Passage::Opens(self.flag),
            DoorKind::SmallLock if has_small_key => Passage::Spends(self.flag),
            _ => Passage::Refused,
        }
    }
}

/// A plan reduced to what decides where a player can go.
pub(crate) struct Rules {
    pub start: u32,
    pub goal: u32,
    pub rooms: usize,
    pub gates: Vec<Gate>,
    pub exits: Lists,
    /// The flags that entering each room raises.
    pub loot: Lists,
    pub keys: Vec<Name>,
    /// How many small keys each flag gives.
    pub small_keys: Vec<u32>,
}

/// Each key's name, and its number by any name that is used for it. Keys that lie somewhere come first.
///
/// A lock that names a key which lies nowhere means one that differs only in letter case, if there is one.
pub(crate) fn number_keys(plan: &Plan) -> (Vec<Name>, FxHashMap<Name, u32>) {
    let (mut keys, mut numbers) = (Vec::<Name>::new(), FxHashMap::default());
    let mut by_lower_case = FxHashMap::<Name, u32>::default();
    let mut number = |name: &Name, is_held: bool| {
        if !numbers.contains_key(name) {
            let new = keys.len() as u32;
            let alike = *by_lower_case.entry(name.to_ascii_lowercase().into()).or_insert(new);
            if is_held || alike == new {
                keys.push(name.clone());
            }
            numbers.insert(name.clone(), if is_held { new } else { alike });
        }
    };
    for (_, item) in plan.items().filter(|(_, item)| item.kind == ItemKind::Key) {
        item.name.iter().for_each(|name| number(name, true));
    }
    for door in &plan.doors {
        door.needs.iter().flatten().for_each(|name| number(name, false));
    }
    (keys, numbers)
}

impl Rules {
    pub fn new(plan: &Plan) -> Self {
        let (keys, numbers) = number_keys(plan);
        let (mut small_keys, mut loot) = (vec![0; keys.len()], Vec::new());
        let mut new_flag = |gives: usize| {
            small_keys.push(gives as u32);
            small_keys.len() as Flag - 1
        };
        for (room, index) in plan.rooms.iter().zip(0..) {
            let of_kind = |kind| room.items.iter().filter(move |item| item.kind == kind);
            loot.extend(of_kind(ItemKind::Key).flat_map(|key| &key.name).map(|name| [index, numbers[name]]));
            loot.extend(
                Some(of_kind(ItemKind::SmallKey).count())
                    .filter(|&count| count > 0)
                    .map(|count| [index, new_flag(count)]),
            );
        }
        let gates = plan.doors.iter().map(|door| Gate {
            ends: [door.from.0, door.to.0],
            kind: door.kind,
            flag: if matches!(door.kind, DoorKind::Shortcut | DoorKind::SmallLock) { new_flag(0) } else { NONE },
            needs: door.needs.iter().map(|names| names.iter().map(|name| numbers[name]).collect()).collect(),
        });
        let (gates, rooms) = (gates.collect(), plan.rooms.len());
        Self {
            start: plan.start,
            goal: plan.goal,
            rooms,
            gates,
            exits: plan.exits(),
            loot: Lists::new(rooms, &loot),
            keys,
            small_keys,
        }
    }

    pub fn flags(&self) -> usize {
        self.small_keys.len()
    }
}

/// Where a play stands, apart from its flags.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    /// The room last entered.
    pub room: u32,
    pub small_keys: u32,
    pub won: bool,
    raised: usize,
}

/// One play, room by room.
#[derive(Clone)]
pub(crate) struct Progress {
    pub now: Standing,
    flags: Vec<bool>,
    /// The flags in the order that they were raised.
    pub raised: Vec<Flag>,
}

impl Progress {
    pub fn new(rules: &Rules) -> Self {
        let now = Standing { room: rules.start, small_keys: 0, won: false, raised: 0 };
        let mut progress = Self { now, flags: vec![false; rules.flags()], raised: Vec::new() };
        progress.enter(rules, rules.start);
        progress
    }

    pub fn has(&self, flag: Flag) -> bool {
        self.flags.get(flag as usize).is_some_and(|&raised| raised)
    }

    pub fn passage(&self, gate: &Gate, room: u32) -> Passage {
        gate.pass(room, self.now.small_keys > 0, |flag| self.has(flag))
    }

    /// Goes through a door of the present room that lets this play pass.
    pub fn go(&mut self, rules: &Rules, door: u32) {
        let gate = &rules.gates[door as usize];
        let passage = self.passage(gate, self.now.room);
        if let Passage::Opens(flag) | Passage::Spends(flag) = passage {
            self.raise(rules, flag);
            self.now.small_keys -= u32::from(passage == Passage::Spends(flag));
        }
        self.enter(rules, gate.beyond(self.now.room));
    }

    fn enter(&mut self, rules: &Rules, room: u32) {
        (self.now.room, self.now.won) = (room, self.now.won || room == rules.goal);
        rules.loot.get(room).iter().for_each(|&flag| self.raise(rules, flag));
    }

    fn raise(&mut self, rules: &Rules, flag: Flag) {
        if !std::mem::replace(&mut self.flags[flag as usize], true) {
            self.raised.push(flag);
            self.now.raised += 1;
            self.now.small_keys += rules.small_keys[flag as usize];
        }
    }

    /// Goes back to an earlier standing of this same play.
    pub fn rewind(&mut self, to: Standing) {
        self.raised.drain(to.raised..).for_each(|flag| self.flags[flag as usize] = false);
        self.now = to;
    }
}
