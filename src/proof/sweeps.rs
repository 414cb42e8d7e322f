//! A sufficient test for safety that costs a few floods.
//!
//! A room's reach is what a flood from it finds, empty-handed. The test asks that
//! (a) each one-way door's `from` is in the reach of its `to`, and that
//! (b) each small lock has a small key of its own in the reach of either end, and that
//! (c) one more lies in the start's reach, or else each small lock by which the hopeful flood came to a room has its
//!     key in the reach of the end that the flood came from.
//!
//! Then the hopeful flood from the start is exact. Continue any play until nothing new can happen: the rooms still
//! in range contain their own reaches. By (a) every door passed can be undone, so they include the start, and by
//! (b) every small lock opened has been paid for. Were any room of the flood out of range, the first of them would lie
//! behind a small lock, and by (c) a small key would be in hand to open it.

use super::flood::{Flood, Via};
use super::{Budgeted, OverBudget};
use crate::access::{Access, Flag, Latch};
use crate::id::{ById, DoorId, RoomId, ids};

/// How many doors that fail the test are worth knowing.
const MOST_SUSPECTS: usize = 24;

/// The doors within `hope` that fail the test: none if it holds.
pub fn suspects(access: &Access, hope: &Flood, budget: u64) -> Budgeted<Vec<DoorId>> {
    let mut flood = Flood::new(access);
    let mut suspects = Vec::new();
    let mut small_locks = Vec::new();
    for (door, rule) in access.doors.with_ids().filter(|(_, rule)| hope.reached(rule.ends[0])) {
        let [from, to] = rule.ends;
        match rule.latch {
            // Whoever has passed one of these can pass it back.
            Latch::None | Latch::Shortcut(_) | Latch::Blocked => {}
            Latch::SmallLock(_) => small_locks.push(door),
            Latch::OneWay => {
                if suspects.len() < MOST_SUSPECTS && !flood.reach(to, &mut |room| room == from) {
                    suspects.push(door);
                }
                check_budget(&flood, budget)?;
            }
        }
    }
    if !small_locks.is_empty() && !has_enough_keys(access, hope, &small_locks, &mut flood, budget)? {
        suspects.extend(small_locks.iter().take(MOST_SUSPECTS));
    }
    Ok(suspects)
}

fn has_enough_keys(access: &Access, hope: &Flood, locks: &[DoorId], flood: &mut Flood, budget: u64) -> Budgeted<bool> {
    let keys: u64 = access.small_keys.iter().map(|&count| u64::from(count)).sum();
    let with_spare = locks.iter().map(|&door| access.doors[door].ends).chain([[access.start; 2]]);
    if keys > locks.len() as u64 && Matching::new(access, with_spare.collect()).satisfy_all(flood, budget)? {
        return Ok(true);
    }
    let near_ends = |&door: &DoorId| {
        let rule = &access.doors[door];
        let entered = rule.ends.into_iter().find(|&end| hope.via[end] == Via::Door(door));
        entered.map_or(rule.ends, |far| [rule.beyond(far); 2])
    };
    Matching::new(access, locks.iter().map(near_ends).collect()).satisfy_all(flood, budget)
}

fn check_budget(flood: &Flood, budget: u64) -> Budgeted<()> {
    if flood.work <= budget { Ok(()) } else { Err(OverBudget) }
}

ids! {
    /// A claim to a small key: each small lock has one, and so may the start.
    struct Claim;
}

/// A claim that could move to another key, and the flag of the key that it would give up.
#[derive(Clone, Copy)]
struct Mover {
    claim: Claim,
    gives_up: Option<Flag>,
}

/// Gives each claim a small key in the reach of one of its two rooms, along augmenting paths.
struct Matching<'a> {
    access: &'a Access,
    rooms: ById<Claim, [RoomId; 2]>,
    /// The claims that hold the small keys of each flag.
    owners: ById<Flag, Vec<Claim>>,
    /// For each flag, the claim that was being satisfied when it was last come to, and who asked for it then.
    asked: ById<Flag, Option<(Claim, Mover)>>,
}

impl<'a> Matching<'a> {
    fn new(access: &'a Access, rooms: ById<Claim, [RoomId; 2]>) -> Self {
        let flags = access.flag_count();
        Self { access, rooms, owners: ById::filled(Vec::new(), flags), asked: ById::filled(None, flags) }
    }

    fn satisfy_all(&mut self, flood: &mut Flood, budget: u64) -> Budgeted<bool> {
        for claim in self.rooms.ids() {
            if !self.satisfy(claim, flood, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn satisfy(&mut self, claim: Claim, flood: &mut Flood, budget: u64) -> Budgeted<bool> {
        let mut queue = vec![Mover { claim, gives_up: None }];
        let mut next = 0;
        while let Some(&mover) = queue.get(next) {
            let mut spare = None;
            for room in self.rooms[mover.claim].into_iter().rev() {
                let mut has_spare = |room| {
                    spare = self.ask(room, claim, mover, &mut queue);
                    spare.is_some()
                };
                if flood.reach(room, &mut has_spare) {
                    self.shift(spare);
                    return Ok(true);
                }
            }
            check_budget(flood, budget)?;
            next += 1;
        }
        Ok(false)
    }

    /// The flag of a room's small keys if one is to spare. Otherwise their owners join the queue.
    fn ask(&mut self, room: RoomId, claim: Claim, mover: Mover, queue: &mut Vec<Mover>) -> Option<Flag> {
        let &flag = self.access.loot.get(room).last()?;
        let count = self.access.small_keys[flag] as usize;
        if count == 0 || self.asked[flag].is_some_and(|(earlier, _)| earlier == claim) {
            return None;
        }
        self.asked[flag] = Some((claim, mover));
        if self.owners[flag].len() < count {
            return Some(flag);
        }
        queue.extend(self.owners[flag].iter().map(|&claim| Mover { claim, gives_up: Some(flag) }));
        None
    }

    /// Gives a spare key to whoever asked for it, their old key to whoever asked for that, and so on.
    fn shift(&mut self, mut spare: Option<Flag>) {
        while let Some(flag) = spare
            && let Some((_, mover)) = self.asked[flag]
        {
            self.owners[flag].push(mover.claim);
            if let Some(old) = mover.gives_up {
                self.owners[old].retain(|&owner| owner != mover.claim);
            }
            spare = mover.gives_up;
        }
    }
}
