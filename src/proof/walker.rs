//! A player who always heads for the nearest thing worth having. On a safe level that always wins.

use super::flood::{Flood, SOURCE};
use crate::graph::NONE;
use crate::level::DoorKind;
use crate::rules::{Passage, Progress, Rules};

pub struct Walker<'a> {
    rules: &'a Rules,
    pub play: Progress,
    /// The doors passed.
    pub route: Vec<u32>,
    /// The rooms that some play of this walker could have entered.
    pub entered: Vec<bool>,
    /// Doors not to pass.
    pub shunned: &'a [u32],
    /// The keys and small locks that the way to the target needs.
    wanted: Vec<bool>,
    via: Vec<u32>,
    budget: u64,
}

impl<'a> Walker<'a> {
    pub fn new(rules: &'a Rules, play: Progress, budget: u64) -> Self {
        let (entered, via) = (vec![false; rules.rooms], vec![NONE; rules.rooms]);
        Self { rules, play, route: Vec::new(), entered, shunned: &[], wanted: Vec::new(), via, budget }
    }

    /// Walks to a room, and says whether it got there or was stuck for good; `None` if its budget ran out.
    /// `hope` is a flood from where the play stands, or stood.
    pub fn reach(&mut self, target: u32, hope: &Flood) -> Option<bool> {
        self.choose_wants(target, hope);
        while self.play.now.room != target {
            if !self.take_nearest(target)? {
                return Some(false);
            }
        }
        Some(true)
    }

    pub fn go(&mut self, door: u32) {
        self.play.go(self.rules, door);
        self.route.push(door);
    }

    /// Follows the flood's tree back from the target, and from each key that a lock on the way needs.
    fn choose_wants(&mut self, target: u32, hope: &Flood) {
        self.wanted = vec![target == NONE; self.rules.flags()];
        let mut traced = vec![false; self.rules.rooms];
        let mut rooms: Vec<u32> = Some(target).filter(|&room| room != NONE && hope.reached(room)).into_iter().collect();
        self.budget = self.budget.saturating_sub(self.rules.rooms as u64 / 16);
        while let Some(room) = rooms.pop() {
            if std::mem::replace(&mut traced[room as usize], true) || hope.via[room as usize] == SOURCE {
                continue;
            }
            let gate = &self.rules.gates[hope.via[room as usize] as usize];
            rooms.push(gate.beyond(room));
            if gate.kind == DoorKind::SmallLock {
                self.wanted[gate.flag as usize] = true;
            }
            let missing = |key: &&u32| !self.play.has(**key);
            let soonest = gate
                .needs
                .iter()
                .min_by_key(|keys| keys.iter().filter(missing).map(|&key| hope.found_at[key as usize]).max());
            for &key in soonest.into_iter().flatten().filter(missing) {
                self.wanted[key as usize] = true;
                rooms.extend(hope.order.get(hope.found_at[key as usize] as usize));
            }
        }
    }

    /// Walks to the target or the nearest thing wanted, or else to anything that changes the play.
    fn take_nearest(&mut self, target: u32) -> Option<bool> {
        let (rules, play) = (self.rules, &self.play);
        let mut order = vec![play.now.room];
        self.via[play.now.room as usize] = SOURCE;
        // The lowest rank wins. It comes with the room to walk to, and perhaps a door to pass from there.
        let (mut best, mut next) = ((4, NONE, NONE), 0);
        while let Some(&room) = order.get(next).filter(|_| best.0 > 0) {
            let mut consider = |rank: u8, door: u32| best = if rank < best.0 { (rank, room, door) } else { best };
            self.entered[room as usize] = true;
            if room == target {
                consider(0, NONE);
            }
            for &flag in rules.loot.get(room).iter().filter(|&&flag| !play.has(flag)) {
                consider(
                    if self.wanted[flag as usize] { 0 } else { 2 - u8::from(rules.small_keys[flag as usize] > 0) },
                    NONE,
                );
            }
            for &door in rules.exits.get(room).iter().filter(|door| !self.shunned.contains(door)) {
                let (gate, beyond) = (&rules.gates[door as usize], rules.gates[door as usize].beyond(room));
                self.budget = self.budget.saturating_sub(1 + gate.needs.len() as u64);
                match play.passage(gate, room) {
                    Passage::Spends(flag) => consider(if self.wanted[flag as usize] { 0 } else { 3 }, door),
                    Passage::Free | Passage::Opens(_) if self.via[beyond as usize] == NONE => {
                        self.via[beyond as usize] = door;
                        order.push(beyond);
                    }
                    _ => {}
                }
            }
            next += 1;
        }
        let (_, mut room, last_door) = best;
        let mut way: Vec<u32> = Some(last_door).filter(|&door| door != NONE).into_iter().collect();
        while let Some(&door) = self.via.get(room as usize).filter(|&&door| door != SOURCE) {
            way.push(door);
            room = rules.gates[door as usize].beyond(room);
        }
        order.into_iter().for_each(|room| self.via[room as usize] = NONE);
        way.into_iter().rev().for_each(|door| self.go(door));
        (self.budget > 0).then_some(room != NONE)
    }
}
