//! A grower that can be wound to any step. Growing is deterministic, so a few checkpoints are all the history kept.
//! They are made on the first way back, since most levels are never wound.

use super::choices::Offer;
use super::grower::{Fired, Grower, Growth};
use super::layout::Packed;
use crate::Result;
use crate::id::{Id, RoomId};
use crate::level::{Plan, Step};
use crate::text::counted;

const CHECKPOINT_EVERY: u32 = 256;
/// How many steps a slice of work makes.
const SLICE: u32 = 24;

pub struct Replay {
    pub grower: Grower,
    checkpoints: Vec<(Growth, Box<dyn Packed>)>,
}

impl Replay {
    pub fn new(grower: Grower) -> Self {
        Self { checkpoints: vec![grower.pack()], grower }
    }

    /// Makes a few steps. Returns whether there may be more.
    pub fn advance(&mut self) -> Result<bool> {
        for _ in 0..SLICE {
            if self.grower.step()?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn check_full(&self) -> Result<()> {
        let Growth { grammar, world, tally, .. } = &self.grower.growth;
        let rooms = self.grower.rooms();
        if rooms < world.target { Err(tally.shortfall(grammar, rooms, world.target)) } else { Ok(()) }
    }

    fn wind_to(&mut self, steps: u32) {
        let checkpoint = &self.checkpoints[self.checkpoints.partition_point(|(growth, _)| growth.steps <= steps) - 1];
        if !(checkpoint.0.steps..=steps).contains(&self.grower.growth.steps) {
            self.grower = Grower::unpack(checkpoint);
        }
        while self.grower.growth.steps < steps && matches!(self.grower.step(), Ok(Some(_))) {
            if self
                .checkpoints
                .last()
                .is_some_and(|(last, _)| self.grower.growth.steps >= last.steps + CHECKPOINT_EVERY)
            {
                self.checkpoints.push(self.grower.pack());
            }
        }
    }

    pub fn at(&mut self, steps: u32) -> Plan {
        self.wind_to(steps);
        self.grower.plan()
    }

    pub fn step(&mut self, number: u32) -> Step {
        self.wind_to(number - 1);
        let old_rooms = self.grower.rooms();
        let centres: Vec<_> = RoomId::all(old_rooms as usize).map(|room| self.grower.layout.centre(room)).collect();
        let Ok(Some(Fired { rule: index, bound })) = self.grower.step() else { return Step::default() };
        let has_moved = |&room: &u32| self.grower.layout.centre(RoomId(room)) != centres[room as usize];
        let moved: Vec<u32> = (0..old_rooms).filter(has_moved).collect();

        let rules = &self.grower.growth.grammar.rules;
        let rule = &rules.things[index];
        let mut caption = rule.fill_in(&rule.caption, &bound.keys);
        if !moved.is_empty() {
            let verb = if moved.len() == 1 { "slides" } else { "slide" };
            caption += &format!(" {} {verb} aside.", counted(moved.len(), "room"));
        }
        let matched = bound.first_rooms(rule.pattern.rooms.len()).iter().map(|room| room.0).collect();
        let added = (old_rooms..self.grower.rooms()).collect();
        Step { moved, ..Step::new(&rules.names[index], caption, matched, added) }
    }

    pub fn offers(&mut self, number: u32) -> Vec<Offer> {
        self.wind_to(number - 1);
        self.grower.fork().offers()
    }
}
