//! Whether any play can lose a room for good, decided from positions.
//!
//! Take a lost play, and the last one-way door that it cannot undo. If there is none, it can get back to the start and
//! so take all that is free: some position is lost too. Otherwise it can get back to that door's foot, where it may lack
//! flags that a position has. So for each position there, find a few flags that are enough to be saved. A lost play lacks
//! one of them, and the search goes on among the plays that shun it, until none of those comes to the door.

use super::landmarks::Landmarks;
use super::meter::{Budgeted, Meter};
use super::position::{Exploration, Holding, Next, Position, Shunned};
use super::witness::Witness;
use crate::access::{Access, Flag, Hand, Latch, Pass};
use crate::id::{Id, RoomId};
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// Small locks that are open, ascending.
type Locks = Vec<Flag>;

/// Finds out who can still get to one room, and remembers those who could.
pub struct Seeker<'a> {
    target: RoomId,
    meter: &'a Meter,
    nothing: Shunned,
    succeeded: FxHashMap<Locks, Vec<(RoomId, FixedBitSet)>>,
}

impl<'a> Seeker<'a> {
    pub fn new(access: &Access, target: RoomId, meter: &'a Meter) -> Self {
        Self { target, meter, nothing: Shunned::nothing(access), succeeded: FxHashMap::default() }
    }

    fn is_known(&self, position: &Position) -> bool {
        let does_as_well = |(room, flags): &(RoomId, FixedBitSet)| {
            position.has_in_range(*room) && flags.is_subset(&position.holding.flags)
        };
        position.has_in_range(self.target)
            || self
                .succeeded
                .get(&position.holding.locks)
                .is_some_and(|known| known.iter().rev().take(64).any(does_as_well))
    }

    pub async fn can_reach(&mut self, room: RoomId, holding: Holding<'_>) -> Budgeted<bool> {
        self.is_saved(room, holding, &FixedBitSet::new()).await
    }

    /// Whether a player can reach the target, or else one of `earlier` without spending a small key.
    async fn is_saved(&mut self, room: RoomId, holding: Holding<'_>, earlier: &FixedBitSet) -> Budgeted<bool> {
        let locks = holding.locks.len();
        let is_back =
            |position: &Position| position.holding.locks.len() == locks && !position.range().is_disjoint(earlier);
        let mut visit =
            |position: &Position| if self.is_known(position) || is_back(position) { Next::Stop } else { Next::GoOn };
        let tried = Exploration::new(room, holding, &self.nothing, self.meter, &mut visit).await?;
        let last = tried.positions.len() - 1;
        if tried.has_stopped && self.is_known(&tried.positions[last]) {
            for Position { room, holding, .. } in tried.way_back(last).skip(1) {
                self.succeeded.entry(holding.locks.clone()).or_default().push((*room, holding.flags.clone()));
            }
        }
        Ok(tried.has_stopped)
    }
}

/// A one-way door that some play may be unable to undo.
pub struct Drop {
    foot: RoomId,
    /// The rooms that every play has entered before it. From any of them, that play can be made again.
    earlier: FixedBitSet,
    /// The flags that every play has by then.
    held: Vec<Flag>,
}

pub async fn drops(access: &Access, landmarks: &Landmarks<'_>, meter: &Meter) -> Budgeted<Vec<Drop>> {
    let thrifty = Shunned::nothing(access).with_small_locks(access, |_| false);
    let mut drops = Vec::new();
    for (door, rule) in access.doors.with_ids() {
        match rule.latch {
            Latch::OneWay => {}
            Latch::None | Latch::Shortcut(_) | Latch::SmallLock(_) | Latch::Blocked => continue,
        }
        let Some((earlier, held)) = landmarks.before_door(door) else { continue };
        let foot = rule.ends[1];
        let mut visit =
            |position: &Position| if position.range().is_disjoint(&earlier) { Next::GoOn } else { Next::Stop };
        if !Exploration::new(foot, Holding::of(access, held.clone()), &thrifty, meter, &mut visit).await?.has_stopped {
            drops.push(Drop { foot, earlier, held });
        }
    }
    Ok(drops)
}

pub struct LossSearch<'a> {
    access: &'a Access,
    meter: &'a Meter,
    /// Plays end on entering the target or the goal.
    ends: Shunned,
    pub seeker: Seeker<'a>,
    /// If the target is not the goal, only a play that can still win counts.
    winner: Option<Seeker<'a>>,
}

impl<'a> LossSearch<'a> {
    pub fn new(access: &'a Access, target: RoomId, meter: &'a Meter) -> Self {
        Self {
            access,
            meter,
            ends: Shunned::nothing(access).with_room(target).with_room(access.goal),
            seeker: Seeker::new(access, target, meter),
            winner: (target != access.goal).then(|| Seeker::new(access, access.goal, meter)),
        }
    }

    /// A play that has lost the target, if there is one.
    pub async fn run(&mut self, drops: &[Drop]) -> Budgeted<Option<Witness>> {
        let Self { access, .. } = *self;
        if self.ends.rooms.contains(access.start.index()) {
            return Ok(None);
        }
        let target = self.seeker.target;
        let way_to_target = |position: &Position| {
            let doors = access.exits.get(target).iter().map(|&door| (door, access.doors[door].beyond(target)));
            let near = doors.filter(|&(_, near)| position.has_in_range(near));
            near.map(|(door, near)| access.pass_alone(door, near, &position.holding)).min_by_key(|pass| pass.cost())
        };
        let mut visit = |position: &Position| match way_to_target(position) {
            // With no drop, whoever is beside the target can always come back there.
            Some(Pass::Free | Pass::Opens(_)) if drops.is_empty() => Next::TurnBack,
            // It is lost, and is the first to be looked at.
            None | Some(Pass::Refused) if position.is_stuck() && target == access.goal => Next::Stop,
            _ => Next::GoOn,
        };
        let all = Exploration::new(access.start, Holding::of(access, []), &self.ends, self.meter, &mut visit).await?;
        for index in all.best() {
            let Position { room, holding, .. } = &all.positions[index];
            if !self.seeker.can_reach(*room, holding.clone()).await? && self.counts(&all.positions[index]).await? {
                return Ok(Some(Witness { leaps: all.leaps_to(index), shunned: self.ends.clone() }));
            }
        }
        for drop in drops {
            if let Some(lost) = self.after_drop(drop, &all).await? {
                return Ok(Some(lost));
            }
        }
        Ok(None)
    }

    async fn counts(&mut self, position: &Position<'_>) -> Budgeted<bool> {
        match &mut self.winner {
            Some(winner) => winner.can_reach(position.room, position.holding.clone()).await,
            None => Ok(true),
        }
    }

    async fn after_drop(&mut self, drop: &Drop, all: &Exploration<'a>) -> Budgeted<Option<Witness>> {
        let Self { access, .. } = *self;
        let mut enough: FxHashMap<Locks, Vec<Vec<Flag>>> = FxHashMap::default();
        // Each list of flags to shun, shortest first, with the locks at which it is of interest.
        let mut waiting: BTreeMap<(usize, Vec<Flag>), BTreeSet<Locks>> = BTreeMap::new();
        waiting.insert((0, Vec::new()), all.positions.iter().map(|position| position.holding.locks.clone()).collect());
        while let Some(((_, avoided), wanted)) = waiting.pop_first() {
            let mut shunned =
                self.ends.clone().with_small_locks(access, |lock| wanted.iter().any(|locks| locks.contains(&lock)));
            for &flag in &avoided {
                shunned = shunned.with_flag(access, flag);
            }
            let own;
            let plays = if avoided.is_empty() {
                all
            } else {
                own =
                    Exploration::new(access.start, Holding::of(access, []), &shunned, self.meter, &mut |_| Next::GoOn)
                        .await?;
                &own
            };
            for index in plays.best() {
                let position = &plays.positions[index];
                let holding = &position.holding;
                let has_all = |flags: &Vec<Flag>| flags.iter().all(|&flag| holding.has(flag));
                if !(position.has_in_range(drop.foot) && has_all(&drop.held) && wanted.contains(&holding.locks)) {
                    continue;
                }
                let known = enough.entry(holding.locks.clone()).or_default();
                if !known.iter().any(has_all) {
                    match self.fewest_to_be_saved(drop, holding).await? {
                        Some(flags) => known.push(flags),
                        None if self.counts(position).await? => {
                            return Ok(Some(Witness { leaps: plays.leaps_to(index), shunned }));
                        }
                        None => continue,
                    }
                }
                self.meter.spend(known.len()).await?;
                for &flag in
                    known.iter().filter(|flags| has_all(flags)).min_by_key(|flags| flags.len()).into_iter().flatten()
                {
                    let mut more = avoided.clone();
                    more.insert(more.partition_point(|&other| other < flag), flag);
                    self.meter.spend(50 + more.len()).await?;
                    waiting.entry((more.len(), more)).or_default().insert(holding.locks.clone());
                }
            }
        }
        Ok(None)
    }

    /// Some of the flags held, beyond those that every play has, that save a player at a drop's foot and of which none
    /// can be spared. `None` if not even all of them do.
    async fn fewest_to_be_saved(&mut self, drop: &Drop, holding: &Holding<'a>) -> Budgeted<Option<Vec<Flag>>> {
        let Self { access, .. } = *self;
        let with = |flags: &[Flag]| Holding::of(access, drop.held.iter().chain(&holding.locks).chain(flags).copied());
        let least = with(&[]);
        let mut flags: Vec<Flag> = holding.each().filter(|&flag| !least.has(flag)).collect();
        if self.seeker.is_saved(drop.foot, least, &drop.earlier).await? {
            return Ok(Some(Vec::new()));
        }
        if !self.seeker.is_saved(drop.foot, holding.clone(), &drop.earlier).await? {
            return Ok(None);
        }
        // Most are not needed, so they are left out in runs, which halve.
        let mut run = flags.len();
        while run > 1 {
            run = run.div_ceil(2);
            let mut first = 0;
            while first < flags.len() {
                let fewer = [&flags[..first], &flags[flags.len().min(first + run)..]].concat();
                if !fewer.is_empty() && self.seeker.is_saved(drop.foot, with(&fewer), &drop.earlier).await? {
                    flags = fewer;
                } else {
                    first += run;
                }
            }
        }
        Ok(Some(flags))
    }
}
