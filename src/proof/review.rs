//! A proof in a designer's words: what is wrong with a level, or may be, and why.

use super::flood::{Flood, SmallLocks};
use super::landmarks::Landmarks;
use super::loss::{self, LossSearch};
use super::meter::{Budgeted, Meter};
use super::position::{Exploration, Holding, Next, Position, Shunned};
use super::witness::Witness;
use super::{Proof, Verdict, sweeps};
use crate::Name;
use crate::access::{Access, Flag, Hand, Latch, Progress};
use crate::id::{ById, DoorId, Id, RoomId};
use crate::level::{DoorKind, Plan};
use crate::text::{capitalised, fold, key_in_words, listed};
use schemars::JsonSchema;
use serde::Serialize;

/// What a review may work, beyond the proof, at an effort of 1.
pub const REVIEW_WORK: u64 = 30_000_000;
/// How many findings of one kind are worth reading.
const MOST_ALIKE: usize = 100;

words! {
    /// What a finding says, from the gravest down.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum FindingCode {
        /// An attribute or a field is not one of Clew's, but looks meant to be.
        IgnoredAttribute = "ignored-attribute",
        /// DOT may not say what was meant, as when two rooms are named nearly alike.
        LikelySlip = "likely-slip",
        /// A lock names a key that lies nowhere.
        MissingKey = "missing-key",
        /// A key lies only where no play can get it.
        KeyLockedAway = "key-locked-away",
        /// This door loses the game.
        Trap = "trap",
        /// No play enters these rooms.
        Unreachable = "unreachable",
        /// A play that can still win has lost these rooms for good.
        Missable = "missable",
        /// The goal can be reached without this key.
        SkippableKey = "skippable-key",
        /// No lock names this key.
        UnusedKey = "unused-key",
    }
}

/// One thing that a review found.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Finding {
    /// What kind of thing it is.
    pub code: FindingCode,
    /// The same in a sentence or two, with rooms by name.
    pub message: String,
    /// The rooms that it is about.
    pub rooms: Vec<RoomId>,
    /// The doors that it is about.
    pub doors: Vec<DoorId>,
    /// The key that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Name>,
    /// Where its first door, or else its first room, stands in the text that was reviewed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

impl Finding {
    pub(crate) fn new(code: FindingCode, message: String) -> Self {
        Self { code, message, rooms: Vec::new(), doors: Vec::new(), key: None, line: None }
    }
}

struct Reviewer<'a> {
    plan: &'a Plan,
    access: &'a Access,
    proof: &'a Proof,
    meter: &'a Meter,
    is_entered: ById<RoomId, bool>,
    findings: Vec<Finding>,
    counts: [usize; FindingCode::ALL.len()],
}

/// All that it says is so. Over its budget, it may leave out some of what can be skipped or missed.
pub async fn review(plan: &Plan, proof: &Proof, effort: u32, meter: &Meter) -> Vec<Finding> {
    let access = &Access::new(plan);
    let mut is_entered = ById::filled(true, access.room_count);
    for &room in &proof.unreachable {
        is_entered[RoomId(room)] = false;
    }
    let mut reviewer =
        Reviewer { plan, access, proof, meter, is_entered, findings: Vec::new(), counts: Default::default() };
    reviewer.trap();
    reviewer.unreachable();
    meter.allow(REVIEW_WORK / 2 * u64::from(effort));
    for key in access.keys.names.ids() {
        _ = reviewer.key(key).await;
    }
    meter.allow(REVIEW_WORK / 2 * u64::from(effort));
    if proof.verdict != Verdict::Unwinnable && !access.has_twins_that_open() {
        _ = reviewer.missable().await;
    }
    reviewer.findings.sort_by_cached_key(|finding| finding.code as i32);
    reviewer.findings
}

impl Reviewer<'_> {
    fn add(&mut self, code: FindingCode, message: String, rooms: Vec<RoomId>, doors: Vec<DoorId>, key: Option<Flag>) {
        if self.has_space_for(code) {
            self.counts[code as usize] += 1;
            let key = key.map(|key| self.access.keys.names[key].clone());
            self.findings.push(Finding { code, message: capitalised(&message), rooms, doors, key, line: None });
        }
    }

    fn has_space_for(&self, code: FindingCode) -> bool {
        self.counts[code as usize] < MOST_ALIKE
    }

    fn rooms(&self, rooms: &[RoomId]) -> String {
        listed(rooms.iter().map(|&room| self.plan.room_in_words(room)))
    }

    fn door(&self, id: DoorId) -> String {
        let door = &self.plan.doors[id];
        let [from, to] = door.ends().map(|room| self.plan.room_in_words(room));
        match door.kind {
            DoorKind::OneWay => format!("the one-way door from {from} to {to}"),
            DoorKind::Shortcut => format!("the shortcut from {from} to {to}"),
            DoorKind::SmallLock => format!("the small lock between {from} and {to}"),
            DoorKind::Open | DoorKind::Locked | DoorKind::Blocked => format!("the door between {from} and {to}"),
        }
    }

    fn key_name(&self, key: Flag) -> String {
        format!("the {}", key_in_words(&self.access.keys.names[key]))
    }

    async fn key(&mut self, key: Flag) -> Budgeted<()> {
        let Self { access, .. } = *self;
        let rooms = access.holders.get(key).to_vec();
        let mut doors: Vec<DoorId> = access.lists_with.get(key).iter().map(|&list| access.lists[list].0).collect();
        doors.dedup();
        let name = self.key_name(key);
        let (code, message) = if rooms.is_empty() {
            (FindingCode::MissingKey, self.missing(key, doors[0]))
        } else if doors.is_empty() {
            (FindingCode::UnusedKey, format!("no lock needs {name}, in {}.", self.rooms(&rooms)))
        } else if rooms.iter().all(|&room| !self.is_entered[room]) {
            let is_behind_own_lock =
                self.meter.spend(2 * access.doors.len()).await.is_ok() && self.would_free_itself(key);
            let place = if is_behind_own_lock { "behind a door that needs it" } else { "where no play can go" };
            (FindingCode::KeyLockedAway, format!("{name} lies in {}, {place}.", self.rooms(&rooms)))
        } else if self.has_space_for(FindingCode::SkippableKey) && self.can_win_without(key).await? {
            (FindingCode::SkippableKey, format!("{name} can be skipped: the goal can be reached without it."))
        } else {
            return Ok(());
        };
        self.add(code, message, rooms, doors, Some(key));
        Ok(())
    }

    fn missing(&self, key: Flag, door: DoorId) -> String {
        let names = &self.access.keys.names;
        let wanted = fold(&names[key]);
        let others = names.with_ids().filter(|&(other, _)| {
            self.has_space_for(FindingCode::MissingKey) && !self.access.holders.get(other).is_empty()
        });
        let nearest = others
            .take(1000)
            .map(|(_, name)| (strsim::osa_distance(&wanted, &fold(name)), name))
            .min_by_key(|near| near.0);
        let door = capitalised(&self.door(door));
        match nearest.filter(|&(distance, _)| distance <= wanted.chars().count().div_ceil(4)) {
            Some((_, near)) => format!("no key is called {}; is it {near}? {door} needs it.", names[key]),
            None => format!("no key is called {}. {door} needs it.", names[key]),
        }
    }

    fn would_free_itself(&self, key: Flag) -> bool {
        let mut play = Progress::new(self.access);
        let reaches_it = |play: &Progress| {
            let flood = Flood::hopeful(self.access, play);
            self.access.holders.get(key).iter().any(|&room| flood.reached(room))
        };
        !reaches_it(&play) && play.keyring.raise(self.access, key) && reaches_it(&play)
    }

    /// A player may pick it up on the way, but never uses it.
    async fn can_win_without(&self, key: Flag) -> Budgeted<bool> {
        let Self { access, meter, .. } = *self;
        if self.proof.route.is_none() || access.has_twins_that_open() {
            return Ok(false);
        }
        meter.spend(0).await?;
        let mut shunned = Shunned::nothing(access);
        shunned.flags.insert(key.index());
        // With every small lock open from the first, most keys are seen at once to be needed.
        let all_open =
            Holding::of(access, access.is_small_lock.with_ids().filter(|(_, is_lock)| **is_lock).map(|(flag, _)| flag));
        let mut visit = |position: &Position| if position.has_in_range(access.goal) { Next::Stop } else { Next::GoOn };
        for holding in [all_open, Holding::of(access, [])] {
            if !Exploration::new(access.start, holding, &shunned, meter, &mut visit).await?.has_stopped {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn unreachable(&mut self) {
        let rooms: Vec<RoomId> = self.proof.unreachable.iter().map(|&room| RoomId(room)).collect();
        if rooms.is_empty() {
            return;
        }
        let is_border = |ends: [RoomId; 2]| self.is_entered[ends[0]] != self.is_entered[ends[1]];
        let doors: Vec<DoorId> =
            self.plan.each_door().filter(|(_, door)| is_border(door.ends())).map(|(id, _)| id).collect();
        let goal = if self.is_entered[self.access.goal] { "" } else { ", so the goal is out of reach" };
        let why = match doors.first() {
            None => "No door leads there.".into(),
            Some(&id) => {
                let door = &self.plan.doors[id];
                let why = match self.access.doors[id].latch {
                    Latch::Blocked => "is blocked".into(),
                    Latch::OneWay | Latch::Shortcut(_) if self.is_entered[door.to] => "leads the other way".into(),
                    Latch::SmallLock(_) if door.needs.is_empty() => "never has a small key left for it".into(),
                    Latch::None | Latch::OneWay | Latch::Shortcut(_) | Latch::SmallLock(_) => {
                        format!("needs {}{}", door.needs_in_words(), self.stranded_key(id).unwrap_or_default())
                    }
                };
                format!("{} {why}.", capitalised(&self.door(id)))
            }
        };
        self.add(
            FindingCode::Unreachable,
            format!("no play enters {}{goal}. {why}", self.rooms(&rooms)),
            rooms,
            doors,
            None,
        );
    }

    /// Why a key that can be found cannot be brought to a door, if that is because no way leads back from it.
    fn stranded_key(&self, id: DoorId) -> Option<String> {
        let Self { access, plan, .. } = *self;
        let exits = plan.exits();
        let mut leads_there = ById::filled(false, access.room_count);
        let mut stack = plan.doors[id].ends().to_vec();
        while let Some(room) = stack.pop() {
            if self.is_entered[room] && !std::mem::replace(&mut leads_there[room], true) {
                for door in exits.get(room).iter().map(|&door| &plan.doors[door]) {
                    let leads_away = door.kind == DoorKind::OneWay && door.from == room;
                    if door.kind != DoorKind::Blocked && !leads_away {
                        stack.push(door.beyond(room));
                    }
                }
            }
        }
        let &key = access.doors[id].needs.iter().flatten().find(|&&key| {
            let holders = access.holders.get(key);
            holders.iter().any(|&room| self.is_entered[room]) && !holders.iter().any(|&room| leads_there[room])
        })?;
        let (name, rooms) = (capitalised(&self.key_name(key)), self.rooms(access.holders.get(key)));
        Some(format!(". {name} lies in {rooms}, past a one-way door, and no way leads back"))
    }

    fn trap(&mut self) {
        let Self { access, .. } = *self;
        let Some((&last, _)) = self.proof.trap.as_ref().and_then(|trap| trap.split_last()) else { return };
        let mut play = Progress::new(access);
        for &door in self.proof.trap.iter().flatten() {
            play.go(access, DoorId(door));
        }
        let door = DoorId(last);
        let mut hope = Flood::hopeful(access, &play);
        let is_short_of_small_keys = hope.reached(access.goal);
        // The keys that doors at the edge of hope ask for, and that lie beyond it.
        let edge = access.doors.iter().filter(|rule| hope.reached(rule.ends[0]) != hope.reached(rule.ends[1]));
        let lacking: Vec<Flag> =
            edge.flat_map(|rule| &rule.needs).flatten().copied().filter(|&key| !hope.has(key)).take(50).collect();
        let mut would_save = |&key: &Flag| {
            let mut richer = play.clone();
            richer.keyring.raise(access, key);
            hope.spread_from(&richer, SmallLocks::Open);
            hope.reached(access.goal) && access.holders.get(key).iter().any(|&room| self.is_entered[room])
        };
        let key = lacking.into_iter().find(|key| !is_short_of_small_keys && would_save(key));
        let why = match (key, access.doors[door].latch) {
            (Some(key), _) => format!(
                "a player can pass it without {}, and cannot go back to {} for it",
                self.key_name(key),
                self.rooms(access.holders.get(key))
            ),
            (None, Latch::SmallLock(_)) => "a small key spent there leaves too few for the way to the goal".into(),
            (None, _) if is_short_of_small_keys => {
                "a player can pass it with too few small keys, and cannot go back for more".into()
            }
            (None, _) => "no way leads from there to the goal".into(),
        };
        let rooms =
            [play.now.room].into_iter().chain(key.iter().flat_map(|&key| access.holders.get(key)).copied()).collect();
        self.add(FindingCode::Trap, format!("{} loses the game: {why}.", self.door(door)), rooms, vec![door], key);
    }

    async fn missable(&mut self) -> Budgeted<()> {
        let Self { access, meter, .. } = *self;
        let play = Progress::new(access);
        let hope = Flood::hopeful(access, &play);
        // Where the quick test holds, every play can go on to every room.
        if sweeps::suspects(access, &hope, super::budget(access)).is_ok_and(|suspects| suspects.is_empty()) {
            return Ok(());
        }
        let landmarks = Landmarks::new(access, &hope, meter).await?;
        let drops = loss::drops(access, &landmarks, meter).await?;
        let mut is_settled: ById<RoomId, bool> = self.is_entered.iter().map(|is_entered| !is_entered).collect();
        // Whoever can still come to a room has been to its landmarks, or will pass them.
        for room in landmarks.before_room(access.goal) {
            is_settled[room] = true;
        }
        for &room in hope.order.iter().rev() {
            if is_settled[room] {
                continue;
            }
            match LossSearch::new(access, room, meter).run(&drops).await? {
                Some(lost) => self.missed(lost, room, &mut is_settled).await?,
                None => landmarks.before_room(room).for_each(|earlier| is_settled[earlier] = true),
            }
        }
        Ok(())
    }

    /// Reports a room with the others that the same play loses, at the door where it does.
    async fn missed(&mut self, mut lost: Witness, room: RoomId, is_settled: &mut ById<RoomId, bool>) -> Budgeted<()> {
        let Self { access, meter, .. } = *self;
        let play = Progress::new(access);
        let mut seeker = loss::Seeker::new(access, room, meter);
        // Whoever could win at the end of a play could all along it, so it is only cut short.
        loop {
            let mut shorter = lost.clone();
            if shorter.leaps.pop().is_none() {
                break;
            }
            match shorter.end(access, &play, meter).await? {
                Some(end) if !seeker.can_reach(end.room, end.holding.clone()).await? => lost = shorter,
                _ => break,
            }
        }
        let mut is_open = fixedbitset::FixedBitSet::with_capacity(access.room_count);
        let mut walk = play.clone();
        for door in lost.doors(access, &play, None) {
            is_open.insert(walk.now.room.index());
            walk.go(access, door);
        }
        let mut visit = |position: &Position| {
            is_open.union_with(position.range());
            Next::GoOn
        };
        Exploration::new(walk.now.room, Holding::of_play(access, &walk), &Shunned::nothing(access), meter, &mut visit)
            .await?;
        let rooms: Vec<RoomId> =
            access.rooms().filter(|&room| !is_settled[room] && !is_open.contains(room.index())).collect();
        rooms.iter().for_each(|&room| is_settled[room] = true);
        let Some(door) = lost.leaps.last().map(|leap| leap.door) else { return Ok(()) };
        let how = if access.doors[door].latch == Latch::OneWay { "taking" } else { "spending a key on" };
        let message = format!("{} can be lost for good, by {how} {}.", self.rooms(&rooms), self.door(door));
        self.add(FindingCode::Missable, message, rooms, vec![door], None);
        Ok(())
    }
}
