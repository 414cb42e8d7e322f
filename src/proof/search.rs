//! The exact answer, from every state that a play can be in.

use super::sets::{Set, Sets};
use crate::graph::{Lists, NONE};
use crate::rules::{Passage, Progress, Rules};
use rustc_hash::FxHashMap;

/// Up to this many states, only the limits that protect memory apply.
const PROMISED_STATES: usize = 100_000;
const MOST_STATES: usize = 300_000;
const MOST_WORK: u64 = 4_000_000;
/// These keep the search within about 200 MB.
const MOST_MOVES: usize = 6_000_000;
const MOST_SET_NODES: usize = 3_000_000;
const MOST_PROMISED_WORK: u64 = 60_000_000;

#[derive(Clone, Copy)]
struct State {
    room: u32,
    flags: Set,
    small_keys: u32,
    /// The state that it was first reached from, and by which door.
    from: [u32; 2],
}

pub struct Search<'a> {
    rules: &'a Rules,
    sets: Sets,
    states: Vec<State>,
    numbers: FxHashMap<(u32, u32), u32>,
    /// Each move as the state after and the state before.
    moves: Vec<[u32; 2]>,
    pub entered: Vec<bool>,
    rooms_entered: usize,
    work: u64,
}

impl<'a> Search<'a> {
    pub fn new(rules: &'a Rules, play: &Progress) -> Self {
        let mut sets = Sets::new(rules.flags());
        let flags = play.raised.iter().fold(0, |set, &flag| sets.with(set, flag));
        let (states, numbers, moves) = Default::default();
        let mut search =
            Self { rules, sets, states, numbers, moves, entered: vec![false; rules.rooms], rooms_entered: 0, work: 0 };
        search.number(State { room: play.now.room, flags, small_keys: play.now.small_keys, from: [NONE; 2] });
        search
    }

    fn number(&mut self, state: State) -> u32 {
        *self.numbers.entry((state.room, state.flags)).or_insert_with(|| {
            self.rooms_entered += usize::from(!std::mem::replace(&mut self.entered[state.room as usize], true));
            self.states.push(state);
            self.states.len() as u32 - 1
        })
    }

    /// Numbers the states one move on; `None` once the budget is spent.
    fn expand(&mut self, index: usize) -> Option<()> {
        let (rules, here) = (self.rules, self.states[index]);
        for &door in rules.exits.get(here.room) {
            let gate = &rules.gates[door as usize];
            let mut next = State { room: gate.beyond(here.room), from: [index as u32, door], ..here };
            self.work += 1 + gate.needs.len() as u64;
            match gate.pass(here.room, here.small_keys > 0, |flag| self.sets.has(here.flags, flag)) {
                Passage::Refused => continue,
                Passage::Free => {}
                Passage::Opens(flag) => next.flags = self.sets.with(here.flags, flag),
                Passage::Spends(flag) => {
                    (next.flags, next.small_keys) = (self.sets.with(here.flags, flag), here.small_keys - 1)
                }
            }
            for &flag in rules.loot.get(next.room) {
                self.work += 1;
                if !self.sets.has(next.flags, flag) {
                    (next.flags, next.small_keys) =
                        (self.sets.with(next.flags, flag), next.small_keys + rules.small_keys[flag as usize]);
                    self.work += 4;
                }
            }
            let after = [self.number(next), index as u32];
            if self.moves.last() != Some(&after) {
                self.moves.push(after);
            }
            let allowed = if self.states.len() <= PROMISED_STATES { MOST_PROMISED_WORK } else { MOST_WORK };
            let fits = self.states.len() <= MOST_STATES
                && self.moves.len() <= MOST_MOVES
                && self.sets.nodes() <= MOST_SET_NODES;
            (fits && self.work <= allowed).then_some(())?;
        }
        Some(())
    }

    /// Finds every state that comes before winning, or with `first_win` only as many as a shortest win needs.
    pub fn explore(&mut self, first_win: bool) -> Option<()> {
        let mut next = 0;
        while let Some(state) = self.states.get(next) {
            match state.room == self.rules.goal {
                true if first_win => break,
                true => {}
                false => self.expand(next)?,
            }
            next += 1;
        }
        Some(())
    }

    /// Plays on past the goal, until nothing is left or `possible` rooms have been entered.
    pub fn play_on(&mut self, possible: usize) -> Option<()> {
        let explored = self.states.len();
        let mut next = 0;
        while next < self.states.len() && self.rooms_entered < possible {
            if next >= explored || self.states[next].room == self.rules.goal {
                self.expand(next)?;
            }
            next += 1;
        }
        Some(())
    }

    fn wins(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.states).filter(|(_, state)| state.room == self.rules.goal).map(|(index, _)| index)
    }

    pub fn shortest_win(&self) -> Option<Vec<u32>> {
        self.wins().next().map(|state| self.way_to(state))
    }

    /// A shortest play that can no longer win. Its last door is the one where the game is lost.
    pub fn shortest_loss(&self) -> Option<Vec<u32>> {
        let before = Lists::new(self.states.len(), &self.moves);
        let (mut hopeful, mut stack) = (vec![false; self.states.len()], self.wins().collect::<Vec<_>>());
        while let Some(state) = stack.pop() {
            if !std::mem::replace(&mut hopeful[state as usize], true) {
                stack.extend(before.get(state).iter().filter(|&&earlier| !hopeful[earlier as usize]));
            }
        }
        hopeful.iter().position(|hopeful| !hopeful).map(|state| self.way_to(state as u32))
    }

    fn way_to(&self, mut state: u32) -> Vec<u32> {
        let mut doors = Vec::new();
        while state != 0 {
            let [earlier, door] = self.states[state as usize].from;
            doors.push(door);
            state = earlier;
        }
        doors.reverse();
        doors
    }
}
