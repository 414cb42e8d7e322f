//! Plays in a few leaps.
//!
//! Keys and shortcuts never hurt, and a door that has let a player through lets them back, unless it is one-way. So a
//! play that takes all that is free is told by its *leaps* alone: the one-way doors that it takes, and the small locks
//! that it opens. Between two leaps it is in one *position*.

use super::meter::{Budgeted, Meter, OverBudget};
use crate::access::{Access, Flag, Hand, Latch, Pass, Progress};
use crate::id::{DoorId, Id, RoomId};
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

/// What one exploration may hold.
const MOST_BYTES: usize = 200 << 20;
/// What making a position costs, apart from its doors.
const OVERHEAD: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub struct Leap {
    pub door: DoorId,
    pub from: RoomId,
}

/// What a player has.
#[derive(Clone)]
pub struct Holding<'a> {
    access: &'a Access,
    pub flags: FixedBitSet,
    /// The small locks among those, ascending.
    pub locks: Vec<Flag>,
    /// It is below zero for one who has the locks of a real play, and not all of its finds.
    small_keys: i64,
}

impl Hand for Holding<'_> {
    fn has(&self, flag: Flag) -> bool {
        self.flags.contains(flag.index())
    }

    fn has_small_key(&self) -> bool {
        self.small_keys > 0
    }

    fn has_keys_for(&self, door: DoorId) -> bool {
        self.access.doors[door].needs.iter().any(|keys| keys.iter().all(|&key| self.has(key)))
    }
}

impl<'a> Holding<'a> {
    pub fn of(access: &'a Access, flags: impl IntoIterator<Item = Flag>) -> Self {
        let mut holding =
            Self { access, flags: FixedBitSet::with_capacity(access.flag_count()), locks: Vec::new(), small_keys: 0 };
        for flag in flags {
            holding.raise(flag);
        }
        holding
    }

    pub fn of_play(access: &'a Access, play: &Progress) -> Self {
        Self::of(access, play.keyring.raised.iter().copied())
    }

    pub fn each(&self) -> impl DoubleEndedIterator<Item = Flag> {
        self.flags.ones().map(Flag::at)
    }

    /// Returns whether it is new.
    fn raise(&mut self, flag: Flag) -> bool {
        if self.flags.put(flag.index()) {
            return false;
        }
        self.small_keys += i64::from(self.access.small_keys[flag]);
        if self.access.is_small_lock[flag] {
            self.small_keys -= 1;
            self.locks.insert(self.locks.partition_point(|&lock| lock < flag), flag);
        }
        true
    }

    /// The room that a leap leads to, and what is held there; `None` if it cannot be made.
    pub fn after(&self, Leap { door, from }: Leap) -> Option<(RoomId, Self)> {
        let mut holding = self.clone();
        match self.access.pass_alone(door, from, self) {
            Pass::Refused => return None,
            Pass::Free => {}
            Pass::Opens(flag) | Pass::Spends(flag) => _ = holding.raise(flag),
        }
        Some((self.access.doors[door].beyond(from), holding))
    }
}

/// What a play keeps away from.
#[derive(Clone)]
pub struct Shunned {
    pub rooms: FixedBitSet,
    pub flags: FixedBitSet,
}

impl Shunned {
    pub fn nothing(access: &Access) -> Self {
        Self {
            rooms: FixedBitSet::with_capacity(access.room_count),
            flags: FixedBitSet::with_capacity(access.flag_count()),
        }
    }

    pub fn with_room(mut self, room: RoomId) -> Self {
        self.rooms.insert(room.index());
        self
    }

    /// Entering a room takes its keys, so the rooms that give this flag are shunned too.
    pub fn with_flag(mut self, access: &Access, flag: Flag) -> Self {
        self.flags.insert(flag.index());
        self.rooms.extend(access.holders.get(flag).iter().map(|room| room.index()));
        self
    }

    pub fn with_small_locks(mut self, access: &Access, is_allowed: impl Fn(Flag) -> bool) -> Self {
        let locks = access.is_small_lock.with_ids().filter(|&(flag, &is_lock)| is_lock && !is_allowed(flag));
        self.flags.extend(locks.map(|(flag, _)| flag.index()));
        self
    }
}

#[derive(Clone)]
pub struct Position<'a> {
    pub holding: Holding<'a>,
    /// Where the last leap led.
    pub room: RoomId,
    /// The rooms that the player can go to and come back from with no leap.
    range: FixedBitSet,
    leaps: Vec<Leap>,
    /// Its place among those explored, if it came from one, and the leap from there.
    from: Option<(usize, Leap)>,
    work: usize,
}

impl<'a> Position<'a> {
    /// Takes all that is free, from a room. A flag that is shunned is not taken even where its room is entered.
    pub fn new(room: RoomId, holding: Holding<'a>, shunned: &Shunned) -> Self {
        Self::within(room, holding, shunned, usize::MAX)
    }

    /// It is not to be believed if its work is more than `most_work`.
    fn within(room: RoomId, mut holding: Holding<'a>, shunned: &Shunned, most_work: usize) -> Self {
        let access = holding.access;
        let mut range = FixedBitSet::with_capacity(access.room_count);
        let mut work = OVERHEAD + (access.room_count + access.flag_count()) / 64;
        let mut rooms = Vec::with_capacity(access.room_count.min(256));
        let mut untried: Vec<Leap> = Vec::with_capacity(32);
        let mut waiting = Vec::new();
        let mut has_news = false;
        range.insert(room.index());
        rooms.push(room);
        while work <= most_work {
            if let Some(room) = rooms.pop() {
                for &flag in access.loot.get(room).iter().filter(|flag| !shunned.flags.contains(flag.index())) {
                    has_news |= holding.raise(flag);
                }
                work += access.loot.get(room).len();
                untried.extend(access.exits.get(room).iter().map(|&door| Leap { door, from: room }));
            } else if std::mem::take(&mut has_news) {
                untried.append(&mut waiting);
            } else {
                break;
            }
            for leap in untried.drain(..) {
                let rule = &access.doors[leap.door];
                let beyond = rule.beyond(leap.from).index();
                work += 1 + rule.needs.iter().map(Vec::len).sum::<usize>();
                if shunned.rooms.contains(beyond) {
                    continue;
                }
                match access.pass_alone(leap.door, leap.from, &holding) {
                    Pass::Opens(flag) if shunned.flags.contains(flag.index()) => continue,
                    Pass::Opens(flag) => has_news |= holding.raise(flag),
                    Pass::Free if rule.latch != Latch::OneWay => {}
                    Pass::Free | Pass::Spends(_) | Pass::Refused => {
                        waiting.push(leap);
                        continue;
                    }
                }
                if !range.put(beyond) {
                    rooms.push(RoomId::at(beyond));
                }
            }
        }
        waiting.retain(|&Leap { door, from }| match access.pass_alone(door, from, &holding) {
            Pass::Free => !range.contains(access.doors[door].beyond(from).index()),
            Pass::Spends(flag) => !shunned.flags.contains(flag.index()),
            Pass::Opens(_) | Pass::Refused => false,
        });
        // The last is tried first. One-way doors cost nothing, and lead to positions that cover many others.
        waiting.sort_by_cached_key(|leap| i32::from(access.doors[leap.door].latch == Latch::OneWay));
        Self { holding, room, range, leaps: waiting, from: None, work }
    }

    pub fn has_in_range(&self, room: RoomId) -> bool {
        self.range.contains(room.index())
    }

    pub fn is_stuck(&self) -> bool {
        self.leaps.is_empty()
    }

    pub fn range(&self) -> &FixedBitSet {
        &self.range
    }

    pub fn work(&self) -> usize {
        self.work
    }

    /// Whether it can do all that a player with the same locks open can, in that room.
    fn covers(&self, room: RoomId, holding: &Holding) -> bool {
        self.has_in_range(room) && holding.flags.is_subset(&self.holding.flags)
    }
}

/// What an exploration does on finding a position.
#[derive(PartialEq)]
pub enum Next {
    GoOn,
    /// It goes on, but not from here.
    TurnBack,
    Stop,
}

/// Positions that between them cover every play from some beginning.
#[derive(Default)]
pub struct Exploration<'a> {
    pub positions: Vec<Position<'a>>,
    /// For each set of open locks, the positions that no other covers.
    best: FxHashMap<Vec<Flag>, Vec<usize>>,
    /// Whether it was stopped, at its last position.
    pub has_stopped: bool,
}

impl<'a> Exploration<'a> {
    pub async fn new(
        room: RoomId,
        holding: Holding<'a>,
        shunned: &Shunned,
        meter: &Meter,
        visit: &mut dyn FnMut(&Position<'a>) -> Next,
    ) -> Budgeted<Self> {
        let access = holding.access;
        let most = MOST_BYTES / (400 + (access.room_count + access.flag_count()) / 8);
        let mut all = Self::default();
        let mut untried: Vec<(usize, Leap)> = Vec::new();
        let mut next = Some(Position::within(room, holding, shunned, meter.left()));
        while let Some(position) = next.take() {
            if position.work > meter.left() {
                meter.note(position.work as u64).await;
                return Err(OverBudget);
            }
            let mut work = position.work;
            let index = all.positions.len();
            match visit(&position) {
                Next::GoOn => untried.extend(position.leaps.iter().map(|&leap| (index, leap))),
                Next::TurnBack => {}
                Next::Stop => {
                    all.has_stopped = true;
                    untried.clear();
                }
            }
            let rivals = all.best.entry(position.holding.locks.clone()).or_default();
            rivals.retain(|&rival| !position.covers(all.positions[rival].room, &all.positions[rival].holding));
            rivals.push(index);
            all.positions.push(position);

            while next.is_none()
                && let Some((index, leap)) = untried.pop()
            {
                let Some((room, holding)) = all.positions[index].holding.after(leap) else { continue };
                let rivals = all.best.get(&holding.locks).map_or(&[][..], Vec::as_slice);
                work += OVERHEAD / 2 + rivals.len();
                if !rivals.iter().any(|&rival| all.positions[rival].covers(room, &holding)) {
                    next = Some(Position {
                        from: Some((index, leap)),
                        ..Position::within(room, holding, shunned, meter.left())
                    });
                }
            }
            meter.spend(work).await?;
            if all.positions.len() + untried.len() / 16 > most {
                return Err(OverBudget);
            }
        }
        Ok(all)
    }

    /// The places of those that no other covers, the last found first.
    pub fn best(&self) -> Vec<usize> {
        let mut best: Vec<usize> = self.best.values().flatten().copied().collect();
        best.sort_by_cached_key(|&index| -(index as i32));
        best
    }

    /// The positions on the way to one, from it backwards.
    pub fn way_back(&self, index: usize) -> impl Iterator<Item = &Position<'a>> {
        std::iter::successors(Some(&self.positions[index]), |position| Some(&self.positions[position.from?.0]))
    }

    pub fn leaps_to(&self, index: usize) -> Vec<Leap> {
        let mut leaps: Vec<Leap> = self.way_back(index).filter_map(|position| Some(position.from?.1)).collect();
        leaps.reverse();
        leaps
    }
}
