//! A dungeon's steps, and what else it can tell of its growth.

use super::choices::Offer;
use super::nested::Nested;
use super::replay::Replay;
use super::tally::{RuleReport, Tally};
use crate::Result;
use crate::level::{DoorKind, History, ItemKind, Level, Map, Plan, Stage, Step};
use crate::text::counted;
use std::sync::Arc;

pub struct DungeonHistory {
    plan: Arc<Plan>,
    /// The whole of a flat dungeon, or the coarse map of a nested one.
    outer: Replay,
    outer_steps: u32,
    nested: Option<Nested>,
    tally: Tally,
}

impl DungeonHistory {
    pub fn new(outer: Replay, mut nested: Option<Nested>) -> Self {
        let growth = &outer.grower.growth;
        let mut tally = growth.tally.clone();
        let plan = match &mut nested {
            Some(nested) => {
                tally.add(&nested.tally);
                nested.take_plan()
            }
            None => outer.grower.plan(),
        };
        Self { plan: Arc::new(plan), outer_steps: growth.steps, outer, nested, tally }
    }

    pub fn finished(&self) -> Stage {
        let regions = self.nested.as_ref().map(|nested| nested.coarse_map.clone());
        Stage { regions, ..Map::Plan(self.plan.clone()).into() }
    }

    fn offers(&mut self, number: u32) -> Vec<Offer> {
        match &mut self.nested {
            Some(nested) if number > self.outer_steps => nested.offers(number),
            _ => self.outer.offers(number),
        }
    }
}

impl History for DungeonHistory {
    fn steps(&self) -> u32 {
        self.nested.as_ref().map_or(self.outer_steps, Nested::steps)
    }

    fn step(&mut self, number: u32) -> Step {
        match &mut self.nested {
            Some(nested) if number > self.outer_steps => nested.step(number),
            _ => self.outer.step(number),
        }
    }

    fn at(&mut self, steps: u32) -> Stage {
        match &mut self.nested {
            Some(nested) if steps > self.outer_steps => {
                Stage { regions: Some(nested.coarse_map.clone()), ..nested.at(steps, &self.plan).into() }
            }
            _ => self.outer.at(steps).into(),
        }
    }

    fn summary(&self) -> String {
        let plan = &self.plan;
        let keys = plan.items().filter(|(_, item)| matches!(item.kind, ItemKind::Key | ItemKind::SmallKey)).count();
        let ways = plan.doors.iter().filter(|door| door.kind != DoorKind::Blocked).count();
        let loops = (ways + 1).saturating_sub(plan.rooms.len());
        let contents =
            format!("{}, {} and {}.", counted(plan.rooms.len(), "room"), counted(keys, "key"), counted(loops, "loop"));
        match &self.nested {
            Some(nested) => format!("{} with {contents}", counted(nested.coarse_map.rooms().len(), "region")),
            None => contents,
        }
    }
}

impl Level {
    /// For a generated dungeon, how often each rule fired, and why one did not.
    pub fn report(&self) -> Vec<RuleReport> {
        let report = |history: &mut DungeonHistory| history.tally.report(&history.outer.grower.growth.grammar);
        self.own_history(report).unwrap_or_default()
    }

    /// For a generated dungeon, the rules that a recipe's `choices` could name for this step.
    pub fn offers(&self, step: u32) -> Result<Vec<Offer>> {
        self.check_step(step, 1)?;
        Ok(self.own_history(|history: &mut DungeonHistory| history.offers(step)).unwrap_or_default())
    }
}
