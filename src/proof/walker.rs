//! A player who always heads for the nearest thing worth having. On a safe level that always wins.

use super::flood::{Flood, Via};
use super::meter::SLICE;
use super::{Budgeted, OverBudget};
use crate::access::{Access, Flag, Hand, Latch, Pass, Progress, Standing};
use crate::id::{ById, DoorId, RoomId};
use crate::slices;

/// From most worth walking to, to least.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Worth {
    /// The target, or something that the way to it needs.
    Wanted,
    SmallKey,
    OtherKey,
    OtherSmallLock,
}

/// A room to walk to, and perhaps a door to pass from there.
#[derive(Clone, Copy)]
struct Errand {
    worth: Worth,
    room: RoomId,
    door: Option<DoorId>,
}

/// A point in a walk to come back to.
#[derive(Clone, Copy)]
pub struct Mark {
    standing: Standing,
    route: usize,
}

pub struct Walker<'a> {
    access: &'a Access,
    pub play: Progress,
    /// The doors passed.
    pub route: Vec<DoorId>,
    /// The rooms that some play of this walker could have entered.
    pub entered: ById<RoomId, bool>,
    /// Doors not to pass.
    pub shunned: &'a [DoorId],
    /// The keys and small locks that the way to the target needs.
    wanted: ById<Flag, bool>,
    via: ById<RoomId, Via>,
    budget: u64,
}

impl<'a> Walker<'a> {
    pub fn new(access: &'a Access, play: Progress, budget: u64) -> Self {
        Self {
            access,
            play,
            route: Vec::new(),
            entered: ById::filled(false, access.room_count),
            shunned: &[],
            wanted: ById::default(),
            via: ById::filled(Via::Unreached, access.room_count),
            budget,
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { standing: self.play.now, route: self.route.len() }
    }

    pub fn rewind(&mut self, to: Mark) {
        self.play.rewind(self.access, to.standing);
        self.route.truncate(to.route);
    }

    pub fn go(&mut self, door: DoorId) {
        self.play.go(self.access, door);
        self.route.push(door);
    }

    /// Walks to a room, and says whether it got there or was stuck for good. `hope` is a flood from where the play
    /// stands, or stood.
    pub(super) async fn walk_to(&mut self, target: RoomId, hope: &Flood<'_>) -> Budgeted<bool> {
        self.want_all(false)?;
        if hope.reached(target) {
            self.want_way_to(target, hope);
        }
        let mut paused_at = self.budget;
        while self.play.now.room != target {
            if !self.run_errand(Some(target))? {
                return Ok(false);
            }
            if paused_at - self.budget > SLICE {
                paused_at = self.budget;
                slices::pause().await;
            }
        }
        Ok(true)
    }

    /// Takes and opens all that it can.
    pub(super) fn gather_all(&mut self) -> Budgeted<()> {
        self.want_all(true)?;
        while self.run_errand(None)? {}
        Ok(())
    }

    fn spend(&mut self, work: usize) -> Budgeted<()> {
        self.budget = self.budget.checked_sub(work as u64).ok_or(OverBudget)?;
        Ok(())
    }

    fn want_all(&mut self, wanted: bool) -> Budgeted<()> {
        self.wanted = ById::filled(wanted, self.access.flag_count());
        self.spend(self.access.room_count / 16)
    }

    /// Follows the flood's tree back from the target, and from each key that a lock on the way needs.
    fn want_way_to(&mut self, target: RoomId, hope: &Flood) {
        let mut traced = ById::filled(false, self.access.room_count);
        let mut rooms = vec![target];
        while let Some(room) = rooms.pop() {
            let Via::Door(door) = hope.via[room] else { continue };
            if std::mem::replace(&mut traced[room], true) {
                continue;
            }
            let rule = &self.access.doors[door];
            rooms.push(rule.beyond(room));
            match rule.latch {
                Latch::SmallLock(flag) => self.wanted[flag] = true,
                Latch::None | Latch::OneWay | Latch::Shortcut(_) | Latch::Blocked => {}
            }
            let is_missing = |key: &&Flag| !self.play.has(**key);
            let last_found = |keys: &&Vec<Flag>| {
                keys.iter().filter(is_missing).map(|&key| hope.found_at[key].unwrap_or(u32::MAX)).max()
            };
            let Some(soonest) = rule.needs.iter().min_by_key(last_found) else { continue };
            for &key in soonest.iter().filter(is_missing) {
                self.wanted[key] = true;
                rooms.extend(hope.found_at[key].map(|place| hope.order[place as usize]));
            }
        }
    }

    /// Walks to the target or the nearest thing wanted, or else to anything that changes the play. Returns whether
    /// there was any such thing.
    fn run_errand(&mut self, target: Option<RoomId>) -> Budgeted<bool> {
        let mut order = vec![self.play.now.room];
        let errand = self.find_errand(target, &mut order)?;
        let mut way = Vec::new();
        if let Some(Errand { mut room, door, .. }) = errand {
            way.extend(door);
            while let Via::Door(door) = self.via[room] {
                way.push(door);
                room = self.access.doors[door].beyond(room);
            }
        }
        for room in order {
            self.via[room] = Via::Unreached;
        }
        for door in way.into_iter().rev() {
            self.go(door);
        }
        Ok(errand.is_some())
    }

    /// Spreads through the doors that cost nothing, adding each room to `order`.
    fn find_errand(&mut self, target: Option<RoomId>, order: &mut Vec<RoomId>) -> Budgeted<Option<Errand>> {
        let access = self.access;
        self.via[order[0]] = Via::Source;
        let mut best: Option<Errand> = None;
        // Once a wanted lock has been met with no key in hand, the nearest small key will do.
        let mut enough = Worth::Wanted;
        let mut next = 0;
        while let Some(&room) = order.get(next)
            && best.is_none_or(|best| best.worth > enough)
        {
            let mut consider = |worth, door| {
                if best.is_none_or(|best| worth < best.worth) {
                    best = Some(Errand { worth, room, door });
                }
            };
            self.entered[room] = true;
            if Some(room) == target {
                consider(Worth::Wanted, None);
            }
            if !self.play.has_looted(room) {
                self.spend(access.loot.get(room).len() / 4)?;
                for &flag in access.loot.get(room).iter().filter(|&&flag| !self.play.has(flag)) {
                    consider(self.worth_of_loot(flag), None);
                }
            }
            for &door in access.exits.get(room) {
                if self.shunned.contains(&door) {
                    continue;
                }
                self.spend(1 + access.twins(door).len())?;
                let beyond = access.doors[door].beyond(room);
                match access.pass(door, room, &self.play) {
                    Pass::Spends(flag) if self.wanted[flag] => consider(Worth::Wanted, Some(door)),
                    Pass::Spends(_) => consider(Worth::OtherSmallLock, Some(door)),
                    Pass::Free | Pass::Opens(_) if self.via[beyond] == Via::Unreached => {
                        self.via[beyond] = Via::Door(door);
                        order.push(beyond);
                    }
                    Pass::Refused if matches!(access.doors[door].latch, Latch::SmallLock(flag) if self.wanted[flag]) => {
                        enough = Worth::SmallKey;
                    }
                    Pass::Free | Pass::Opens(_) | Pass::Refused => {}
                }
            }
            next += 1;
        }
        Ok(best)
    }

    fn worth_of_loot(&self, flag: Flag) -> Worth {
        if self.wanted[flag] {
            Worth::Wanted
        } else if self.access.small_keys[flag] > 0 {
            Worth::SmallKey
        } else {
            Worth::OtherKey
        }
    }
}
