//! A grower that can be wound to any step. Growing is deterministic, so a few checkpoints are all the history kept.

use super::grower::{Grower, Growth};
use super::layout::Packed;
use crate::Result;
use crate::generators::counted;
use crate::level::{Offer, Plan, Step};

const CHECKPOINT_EVERY: u32 = 256;
/// How many steps a slice of work makes.
const SLICE: u32 = 24;

pub struct Replay {
    pub grower: Grower,
    checkpoints: Vec<(Growth, Packed)>,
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
            if self.grower.growth.steps == self.checkpoints.len() as u32 * CHECKPOINT_EVERY {
                self.checkpoints.push(self.grower.pack());
            }
        }
        Ok(true)
    }

    pub fn check_full(&self) -> Result<()> {
        let (Growth { grammar, world, tally, .. }, rooms) = (&self.grower.growth, self.grower.rooms());
        if rooms < world.target { Err(tally.shortfall(grammar, rooms, world.target)) } else { Ok(()) }
    }

    fn wind_to(&mut self, steps: u32) {
        let checkpoint = &self.checkpoints[((steps / CHECKPOINT_EVERY) as usize).min(self.checkpoints.len() - 1)];
        if !(checkpoint.0.steps..=steps).contains(&self.grower.growth.steps) {
            self.grower = Grower::unpack(checkpoint);
        }
        while self.grower.growth.steps < steps && matches!(self.grower.step(), Ok(Some(_))) {}
    }

    pub fn at(&mut self, steps: u32) -> Plan {
        self.wind_to(steps);
        self.grower.plan()
    }

    pub fn step(&mut self, number: u32) -> Step {
        self.wind_to(number - 1);
        let before: Vec<_> = (0..self.grower.rooms()).map(|room| self.grower.layout.centre(room)).collect();
        let Ok(Some((index, bound))) = self.grower.step() else { return Step::default() };
        let (grower, rules) = (&self.grower, &self.grower.growth.grammar.rules);
        let rule = &rules.things[index];
        // Each variable is replaced where no letter follows, so that "$key" leaves "$key2" alone.
        let mut pieces = rule.caption.split('$');
        let mut caption = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_at(piece.bytes().take_while(u8::is_ascii_alphanumeric).count());
            match rule.variables.iter().position(|variable| variable[1..].eq_ignore_ascii_case(name)) {
                Some(variable) => caption = caption + bound.keys[variable].as_deref().unwrap_or_default() + rest,
                None => caption = caption + "$" + piece,
            }
        }
        let old = 0..before.len() as u32;
        let moved: Vec<u32> = old.clone().filter(|&room| grower.layout.centre(room) != before[room as usize]).collect();
        if !moved.is_empty() {
            caption += &format!(
                " {} aside.",
                counted(moved.len(), "room") + if moved.len() == 1 { " slides" } else { " slide" }
            );
        }
        let matched = bound.rooms[..rule.pattern.rooms.len()].to_vec();
        Step { moved, ..Step::new(&rules.names[index], caption, matched, (old.end..grower.rooms()).collect()) }
    }

    pub fn offers(&mut self, number: u32) -> Vec<Offer> {
        self.wind_to(number - 1);
        Grower::unpack(&self.grower.pack()).offers()
    }
}
