//! The exact answer, from every state that a play can be in.

use super::meter::Meter;
use super::sets::{Set, Sets};
use super::{Budgeted, Evidence, OverBudget};
use crate::access::{Access, Flag, Hand, Pass, Progress};
use crate::graph::Lists;
use crate::id::{ById, DoorId, Id, RoomId, ids};
use rustc_hash::FxHashMap;
use std::cell::Cell;

/// Up to this many states, only the limits that protect memory apply.
const PROMISED_STATES: usize = 100_000;
const MOST_STATES: usize = 300_000;
const MOST_WORK: u64 = 4_000_000;
/// These keep the search within about 200 MB.
const MOST_MOVES: usize = 6_000_000;
const MOST_SET_NODES: usize = 3_000_000;
const MOST_PROMISED_WORK: u64 = 60_000_000;

ids! {
    /// In the order found, so a lower one is never farther from the first.
    struct StateId;
}

#[derive(Clone, Copy)]
struct State {
    room: RoomId,
    flags: Set,
    small_keys: u32,
    /// The state that it was first reached from, and by which door.
    from: Option<(StateId, DoorId)>,
}

/// A state, as doors see it.
struct StateHand<'a> {
    search: &'a Search<'a>,
    state: State,
}

impl Hand for StateHand<'_> {
    fn has(&self, flag: Flag) -> bool {
        self.search.sets.has(self.state.flags, flag)
    }

    fn has_small_key(&self) -> bool {
        self.state.small_keys > 0
    }

    fn has_keys_for(&self, door: DoorId) -> bool {
        let has = |&key: &Flag| {
            self.search.charge(1);
            self.has(key)
        };
        self.search.access.doors[door].needs.iter().any(|keys| keys.iter().all(has))
    }
}

pub struct Search<'a> {
    access: &'a Access,
    sets: Sets,
    states: ById<StateId, State>,
    ids: FxHashMap<(RoomId, Set), StateId>,
    /// Each move as the state after and the state before.
    moves: Vec<(StateId, StateId)>,
    pub entered: ById<RoomId, bool>,
    rooms_entered: usize,
    work: Cell<u64>,
    meter: &'a Meter,
}

impl<'a> Search<'a> {
    pub fn new(access: &'a Access, play: &Progress, meter: &'a Meter) -> Self {
        let mut sets = Sets::new(access.flag_count());
        let flags = play.keyring.raised.iter().fold(0, |set, &flag| sets.with(set, flag));
        let mut search = Self {
            access,
            sets,
            states: ById::default(),
            ids: FxHashMap::default(),
            moves: Vec::new(),
            entered: ById::filled(false, access.room_count),
            rooms_entered: 0,
            work: Cell::new(0),
            meter,
        };
        search.id_of(State { room: play.now.room, flags, small_keys: play.now.small_keys, from: None });
        search
    }

    /// The shortest win and the shortest loss. It then plays on past the goal to fill in `entered`, until nothing is
    /// left or `possible` rooms have been entered.
    pub(super) async fn decide(&mut self, possible: usize) -> Budgeted<Evidence> {
        let mut next = 0;
        while next < self.states.len() {
            if !self.is_won(StateId::at(next)) {
                self.expand(StateId::at(next)).await?;
            }
            next += 1;
        }
        let win = self.states.ids().find(|&state| self.is_won(state));
        let evidence = Evidence { route: win.map(|state| self.way_to(state)), trap: self.shortest_loss() };

        let explored = self.states.len();
        let mut next = 0;
        while next < self.states.len() && self.rooms_entered < possible {
            if next >= explored || self.is_won(StateId::at(next)) {
                self.expand(StateId::at(next)).await?;
            }
            next += 1;
        }
        Ok(evidence)
    }

    /// Searches only as far as a shortest win.
    pub(super) async fn first_win(&mut self) -> Budgeted<Option<Vec<DoorId>>> {
        let mut next = 0;
        while next < self.states.len() {
            let state = StateId::at(next);
            if self.is_won(state) {
                return Ok(Some(self.way_to(state)));
            }
            self.expand(state).await?;
            next += 1;
        }
        Ok(None)
    }

    fn is_won(&self, state: StateId) -> bool {
        self.states[state].room == self.access.goal
    }

    fn charge(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    fn id_of(&mut self, state: State) -> StateId {
        *self.ids.entry((state.room, state.flags)).or_insert_with(|| {
            self.rooms_entered += usize::from(!self.entered[state.room]);
            self.entered[state.room] = true;
            self.states.add(state)
        })
    }

    /// Finds the states one move on.
    async fn expand(&mut self, id: StateId) -> Budgeted<()> {
        let before = self.work.get();
        let here = self.states[id];
        for &door in self.access.exits.get(here.room) {
            if let Some(next) = self.after(here, door) {
                let found = (self.id_of(State { from: Some((id, door)), ..next }), id);
                if self.moves.last() != Some(&found) {
                    self.moves.push(found);
                }
            }
            self.check_budget()?;
        }
        // Each of its steps goes through a hash table, and so costs more than a flood's.
        self.meter.note(4 * (self.work.get() - before)).await;
        Ok(())
    }

    fn after(&mut self, here: State, door: DoorId) -> Option<State> {
        let access = self.access;
        self.charge(1 + access.twins(door).len());
        let mut next = State { room: access.doors[door].beyond(here.room), ..here };
        match access.pass(door, here.room, &StateHand { search: self, state: here }) {
            Pass::Refused => return None,
            Pass::Free => {}
            Pass::Opens(flag) => next.flags = self.sets.with(here.flags, flag),
            Pass::Spends(flag) => {
                next.flags = self.sets.with(here.flags, flag);
                next.small_keys -= 1;
            }
        }
        for &flag in access.loot.get(next.room) {
            self.charge(1);
            if !self.sets.has(next.flags, flag) {
                self.charge(4);
                next.flags = self.sets.with(next.flags, flag);
                next.small_keys = next.small_keys.saturating_add(access.small_keys[flag]);
            }
        }
        Some(next)
    }

    fn check_budget(&self) -> Budgeted<()> {
        let most_work = if self.states.len() <= PROMISED_STATES { MOST_PROMISED_WORK } else { MOST_WORK };
        let fits =
            self.states.len() <= MOST_STATES && self.moves.len() <= MOST_MOVES && self.sets.nodes() <= MOST_SET_NODES;
        if fits && self.work.get() <= most_work { Ok(()) } else { Err(OverBudget) }
    }

    /// A shortest play that can no longer win. Its last door is the one where the game is lost.
    fn shortest_loss(&self) -> Option<Vec<DoorId>> {
        let before = Lists::new(self.states.len(), &self.moves);
        let mut can_win = ById::filled(false, self.states.len());
        let mut stack: Vec<StateId> = self.states.ids().filter(|&state| self.is_won(state)).collect();
        while let Some(state) = stack.pop() {
            if !can_win[state] {
                can_win[state] = true;
                stack.extend(before.get(state).iter().filter(|&&earlier| !can_win[earlier]));
            }
        }
        self.states.ids().find(|&state| !can_win[state]).map(|state| self.way_to(state))
    }

    fn way_to(&self, mut state: StateId) -> Vec<DoorId> {
        let mut doors = Vec::new();
        while let Some((earlier, door)) = self.states[state].from {
            doors.push(door);
            state = earlier;
        }
        doors.reverse();
        doors
    }
}
