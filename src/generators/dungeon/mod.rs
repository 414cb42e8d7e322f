//! The dungeon: a grammar's rules rewrite a graph that is laid out at all times.

mod binding;
mod choices;
mod describe;
mod grammar;
mod graph;
mod grower;
mod history;
mod layout;
mod ledger;
mod matcher;
mod nested;
mod presets;
mod region;
mod replay;
mod rewrite;
mod tally;
mod world;

pub use choices::{Choice, Offer};
pub use grammar::Grammar;
pub use presets::{PRESETS, Preset};
pub use tally::RuleReport;

use super::{Builder, Generate};
use crate::error::Locate;
use crate::level::{History, Stage, Traits};
use crate::recipe::{Accepts, check_range, recipe};
use crate::rng::Rng;
use crate::{FileKind, Grid, Result};
use choices::Order;
use grammar::file::LayoutName;
use grammar::shape::Shape;
use grower::Grower;
use history::DungeonHistory;
use layout::{FitLayout, Ground, Layout, PushLayout};
use ledger::Ledger;
use nested::Nested;
use replay::Replay;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use std::sync::Arc;
use world::{Part, World};

const MOST_FLAT_ROOMS: u32 = 2000;
const NESTED_ROOMS: [u32; 2] = [100, 100_000];
const FEWEST_REGIONS: u32 = 7;

recipe! {
    /// A lock-and-key dungeon.
    pub struct DungeonRecipe (seed resets choices) {
        /// A built-in grammar
        preset: Option<Preset> = None, Accepts::one_of::<Preset>(), resets rules, choices;
        /// Exactly this many rooms: up to 2,000, or 100 to 100,000 with a nested grammar
        rooms: Option<u32> = None, Accepts::between(1, NESTED_ROOMS[1]), resets choices;
        /// A grammar of your own, in the preset's place
        rules: Option<Arc<Grammar>> = None, Accepts::file(FileKind::Grammar), resets preset, choices;
        /// Steps picked by hand, each with its step, its rule and perhaps its rooms
        choices: Vec<Choice> = Vec::new(), Accepts::Json { format: None };
    }
}

impl DungeonRecipe {
    fn grammar(&self) -> Arc<Grammar> {
        self.rules.clone().unwrap_or_else(|| self.preset().grammar())
    }

    fn preset(&self) -> Preset {
        self.preset.unwrap_or(Preset::Delve)
    }

    fn room_range(&self, grammar: &Grammar) -> [u32; 2] {
        if grammar.regions.is_some() {
            NESTED_ROOMS
        } else if self.rules.is_some() {
            [grammar.start.change.growth, MOST_FLAT_ROOMS]
        } else {
            [if grammar.grid == Grid::Square { 5 } else { 12 }, MOST_FLAT_ROOMS]
        }
    }

    fn rooms(&self, grammar: &Grammar) -> u32 {
        self.rooms.unwrap_or(if grammar.regions.is_some() { 400 } else { 50 })
    }
}

impl Generate for DungeonRecipe {
    const NAME: &str = "dungeon";
    const TITLE: &str = "Dungeon";
    const TRAITS: Traits = Traits { whole_steps: true, ..Traits::PLAIN };

    fn complete(&mut self) -> Result<()> {
        let grammar = self.grammar();
        let rooms = self.rooms(&grammar);
        check_range(rooms, self.room_range(&grammar)).at("rooms")?;
        choices::compile(&self.choices, &grammar).at("choices")?;
        self.preset = if self.rules.is_some() { None } else { self.preset.or(Some(Preset::Delve)) };
        self.rooms = Some(rooms);
        Ok(())
    }

    fn start(&self, seed: u32) -> Result<Box<dyn Builder>> {
        let grammar = self.grammar();
        let rooms = self.rooms(&grammar);
        let orders = choices::compile(&self.choices, &grammar)?;
        let terms = &grammar.terms;
        let (part, target) = match &grammar.regions {
            Some(regions) => (Part::CoarseMap, FEWEST_REGIONS.max(rooms / regions.rooms)),
            None => (Part::Whole, rooms),
        };
        let layout = new_layout(&grammar, part, target);
        let mut rng = Rng::new(seed, 0);
        let world = World::new(part, target, Ledger::new(terms, &mut rng));
        let mut grower = Grower::new(grammar, world, layout, rng, orders.clone());
        grower.found()?;
        Ok(Box::new(DungeonBuilder { outer: Replay::new(grower), nested: None, orders, rooms, seed }))
    }

    fn room_fields(schemas: &mut SchemaGenerator) -> Option<Schema> {
        Some(world::DungeonRoom::json_schema(schemas))
    }
}

fn new_layout(grammar: &Grammar, part: Part, rooms: u32) -> Box<dyn Layout> {
    match grammar.layout {
        LayoutName::Fit => Box::new(FitLayout::new()),
        LayoutName::Push => {
            let is_coarse = part == Part::CoarseMap;
            let largest =
                if is_coarse { 1 } else { grammar.terms.shapes.things.iter().map(Shape::size).fold(1, usize::max) };
            // Several times the area that even the largest rooms would need.
            let ground = Ground::Open(40 + (rooms * (largest as u32 + 8)).isqrt() as i32 * 3 / 2);
            Box::new(PushLayout::new(grammar.grid, ground, !is_coarse))
        }
    }
}

struct DungeonBuilder {
    /// The whole of a flat dungeon, or the coarse map of a nested one.
    outer: Replay,
    /// Once the coarse map is finished.
    nested: Option<Nested>,
    orders: Vec<Order>,
    rooms: u32,
    seed: u32,
}

impl Builder for DungeonBuilder {
    fn advance(&mut self) -> Result<Option<u32>> {
        if let Some(nested) = &mut self.nested {
            let has_more = nested.advance()?;
            return Ok(has_more.then(|| 100 * nested.rooms_so_far() / self.rooms));
        }
        if self.outer.advance()? {
            return Ok(Some(100 * self.outer.grower.rooms() / self.rooms));
        }
        self.outer.check_full()?;
        let grower = &self.outer.grower;
        if grower.growth.world.part == Part::CoarseMap {
            self.nested = Some(Nested::new(grower, self.rooms, self.seed, self.orders.clone())?);
            return Ok(Some(100 * grower.rooms() / self.rooms));
        }
        choices::check_reached(&self.orders, grower.growth.steps)?;
        Ok(None)
    }

    fn finish(self: Box<Self>) -> (Stage, Box<dyn History>) {
        let history = DungeonHistory::new(self.outer, self.nested);
        (history.finished(), Box::new(history))
    }
}
