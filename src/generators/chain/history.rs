//! A chain's steps. The first path is there from the outset; a step lays each of the others, and a last names the goal.

use super::piece_of;
use super::pieces::{Bag, Pieces};
use crate::Raw;
use crate::id::RoomId;
use crate::level::{Gauge, History, Map, Marks, Plan, Stage, Step};
use crate::text::counted;
use std::sync::Arc;

own_fields! {
    struct ChainStep {
        /// In a chain, what is left in each bag.
        #[schemars(with = "Vec<Gauge>")]
        bags: Raw,
    }
}

pub(super) struct ChainHistory {
    pub plan: Arc<Plan>,
    pub pieces: Arc<Pieces>,
    /// The bag of each room.
    pub draws: Vec<Bag>,
}

impl ChainHistory {
    pub fn finished(&self) -> Stage {
        let marks = Marks { gauges: self.bags(self.steps()), ..Marks::default() };
        Stage { marks, ..Map::Plan(self.plan.clone()).into() }
    }

    /// How often each bag has been drawn from after so many steps.
    fn drawn(&self, steps: u32) -> [u32; Bag::ALL.len()] {
        let mut drawn = [0; Bag::ALL.len()];
        for &bag in self.draws.iter().take(steps as usize + 1) {
            drawn[bag as usize] += 1;
        }
        drawn
    }

    fn bags(&self, steps: u32) -> Vec<Gauge> {
        let mut gauges = Vec::new();
        for (&bag, drawn) in Bag::ALL.iter().zip(self.drawn(steps)) {
            let size = self.pieces.in_bag(bag).len() as u32;
            let left = if drawn == 0 { size } else { drawn.next_multiple_of(size) - drawn };
            gauges.push(Gauge { name: bag.word(), left, size });
        }
        gauges
    }
}

impl History for ChainHistory {
    fn steps(&self) -> u32 {
        self.draws.len() as u32
    }

    fn step(&mut self, number: u32) -> Step {
        let bags = self.bags(number);
        let extra = ChainStep { bags: Raw::of(&bags) }.into();
        let Some(&bag) = self.draws.get(number as usize) else {
            return Step { extra, ..Step::new("done", self.summary(), vec![], vec![]) };
        };
        let Gauge { name, left, size } = bags[bag as usize];
        let piece = piece_of(&self.plan.rooms[RoomId(number)]).unwrap_or_default();
        let refill = if self.drawn(number)[bag as usize] > size && left + 1 == size { "refilled " } else { "" };
        let caption = format!(
            "\"{piece}\" comes out of the {refill}{name} bag, which has {left} left, and goes at the last exit."
        );
        Step { extra, ..Step::new(name, caption, vec![number - 1], vec![number]) }
    }

    fn at(&mut self, steps: u32) -> Stage {
        let rooms = self.plan.rooms[..=steps as usize].to_vec();
        let doors = self.plan.doors[..steps as usize].to_vec();
        let plan = Plan::new(self.plan.grid, RoomId(0), RoomId(steps), rooms, doors);
        Stage { marks: Marks { ends_hidden: true, gauges: self.bags(steps), ..Marks::default() }, ..plan.into() }
    }

    fn summary(&self) -> String {
        let games = self.draws.len() / 3 - 1;
        format!("{} and {} lead to the boss.", counted(games, "mini-game room"), counted(2 * games + 2, "pathway"))
    }
}
