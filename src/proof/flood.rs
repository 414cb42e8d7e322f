//! A flood through the rooms that gathers keys as it goes and passes every lock that they open.

use crate::graph::{Lists, NONE};
use crate::rules::{Flag, Passage, Progress, Rules};

pub struct Flood<'a> {
    rules: &'a Rules,
    /// The doors whose locks name each key.
    locks: Lists,
    /// The rooms reached, in order.
    pub order: Vec<u32>,
    /// The door by which each of those was reached.
    pub via: Vec<u32>,
    /// For each flag, the place in `order` of the room that gave it.
    pub found_at: Vec<u32>,
    found: Vec<Flag>,
    pub work: u64,
}

/// The `via` of the room that a flood starts in.
pub const SOURCE: u32 = NONE - 1;

#[derive(Clone, Copy, PartialEq)]
pub enum SmallLocks {
    Shut,
    Open,
}

impl<'a> Flood<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let named = rules
            .gates
            .iter()
            .zip(0..)
            .flat_map(|(gate, door)| gate.needs.iter().flatten().map(move |&key| [key, door]));
        let locks = Lists::new(rules.flags(), &named.collect::<Vec<_>>());
        let (via, found_at) = (vec![NONE; rules.rooms], vec![NONE; rules.flags()]);
        Self { rules, locks, order: Vec::new(), via, found_at, found: Vec::new(), work: 0 }
    }

    pub fn reached(&self, room: u32) -> bool {
        self.via[room as usize] != NONE
    }

    /// Everywhere that a play could still go, and perhaps more: it is as if small keys never ran out.
    pub fn hope(&mut self, play: &Progress, small_locks: SmallLocks) {
        self.run(play.now.room, Some(play), small_locks, &mut |_| false);
    }

    /// Floods a room's reach, empty-handed, until `stop` accepts a room. Returns whether it did.
    pub fn reach(&mut self, room: u32, stop: &mut dyn FnMut(u32) -> bool) -> bool {
        self.run(room, None, SmallLocks::Shut, stop)
    }

    fn run(
        &mut self,
        source: u32,
        play: Option<&Progress>,
        small_locks: SmallLocks,
        stop: &mut dyn FnMut(u32) -> bool,
    ) -> bool {
        let Self { rules, locks, order, via, found_at, found, work } = self;
        order.drain(..).for_each(|room| via[room as usize] = NONE);
        found.drain(..).for_each(|flag| found_at[flag as usize] = NONE);
        order.push(source);
        via[source as usize] = SOURCE;
        let mut next = 0;
        while let Some(&room) = order.get(next) {
            if stop(room) {
                return true;
            }
            let known = found.len();
            for &flag in rules.loot.get(room) {
                if found_at[flag as usize] == NONE {
                    found_at[flag as usize] = next as u32;
                    found.push(flag);
                }
            }
            // A new key may open locks that the flood has already come up against.
            for doors in found[known..].iter().map(|&key| locks.get(key)).chain([rules.exits.get(room)]) {
                for &door in doors {
                    let gate = &rules.gates[door as usize];
                    let [inside, outside] =
                        if via[gate.ends[0] as usize] == NONE { [gate.ends[1], gate.ends[0]] } else { gate.ends };
                    let has = |flag: Flag| found_at[flag as usize] != NONE || play.is_some_and(|play| play.has(flag));
                    *work += 1 + gate.needs.len() as u64;
                    if via[inside as usize] != NONE
                        && via[outside as usize] == NONE
                        && gate.pass(inside, small_locks == SmallLocks::Open, has) != Passage::Refused
                    {
                        via[outside as usize] = door;
                        order.push(outside);
                    }
                }
            }
            next += 1;
        }
        false
    }
}
