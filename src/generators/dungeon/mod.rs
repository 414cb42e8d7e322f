//! The dungeon: a grammar's rules rewrite a graph that is laid out at all times.

mod binding;
mod choices;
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
use crate::{FileKind, Result};
use choices::Order;
use grower::Grower;
use history::DungeonHistory;
use layout::Ground;
use ledger::Ledger;
use nested::Nested;
use replay::Replay;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use std::sync::Arc;
use world::{Part, World};

const FLAT_ROOMS: [u32; 2] = [12, 2000];
const NESTED_ROOMS: [u32; 2] = [100, 100_000];
const FEWEST_REGIONS: u32 = 7;

recipe! {
    /// A lock-and-key dungeon.
    pub struct DungeonRecipe (seed resets choices) {
        /// A built-in grammar
        preset: Option<Preset> = None, Accepts::one_of::<Preset>(), resets rules, choices;
        /// Exactly this many rooms: 12 to 2,000, or 100 to 100,000 with a nested grammar
        rooms: Option<u32> = None, Accepts::between(FLAT_ROOMS[0], NESTED_ROOMS[1]), resets choices;
        /// A grammar of your own, in the preset's place
        rules: Option<Arc<Grammar>> = None, Accepts::file(FileKind::Grammar), resets preset, choices;
        /// Steps picked by hand, each with its step, its rule and perhaps its rooms
        choices: Vec<Choice> = Vec::new(), Accepts::Json { format: None };
    }
}

impl DungeonRecipe {
    fn grammar(&self) -> Arc<Grammar> {
        self.rules.clone().unwrap_or_else(|| self.preset.unwrap_or(Preset::Delve).grammar())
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
        check_range(rooms, if grammar.regions.is_some() { NESTED_ROOMS } else { FLAT_ROOMS }).at("rooms")?;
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
        let (part, target, largest) = match &grammar.regions {
            Some(regions) => (Part::CoarseMap, FEWEST_REGIONS.max(rooms / regions.rooms), 1),
            None => {
                (Part::Whole, rooms, (0..terms.shapes.names.len()).map(|shape| terms.size(shape)).fold(1, usize::max))
            }
        };
        // Several times the area that even the largest rooms would need.
        let ground = Ground::Open(40 + (target * (largest as u32 + 8)).isqrt() as i32 * 3 / 2);
        let mut rng = Rng::new(seed, 0);
        let world = World::new(part, target, Ledger::new(terms, &mut rng));
        let mut grower = Grower::new(grammar, world, ground, rng, orders.clone());
        grower.found()?;
        Ok(Box::new(DungeonBuilder { outer: Replay::new(grower), nested: None, orders, rooms, seed }))
    }

    fn room_fields(schemas: &mut SchemaGenerator) -> Option<Schema> {
        Some(world::DungeonRoom::json_schema(schemas))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, Raw, Verdict};

    #[test]
    fn the_same_rules_grow_on_squares() {
        for name in ["circuits", "counters", "movers"] {
            let text = std::fs::read_to_string(format!("tests/fixtures/files/{name}.json")).unwrap();
            let mut file: serde_json::Value = serde_json::from_str(&text).unwrap();
            for (index, shape) in file["shapes"].as_object_mut().unwrap().values_mut().enumerate() {
                *shape = (0..2 * (index + 1)).map(|cell| serde_json::json!([cell / 2, cell % 2])).collect();
            }
            let compile = |root: crate::json::Node| {
                Grammar::on_grid(Grid::Square, &FileKind::Grammar.body(root)?.read()?, Raw::of(&file))
            };
            let rules = Arc::new(crate::json::read("rules", &file.to_string(), 1, compile).unwrap());
            for seed in 0..10 {
                let recipe = DungeonRecipe { seed: seed.to_string(), rules: Some(rules.clone()), ..Default::default() };
                let level = crate::load(crate::generate(recipe).unwrap().to_json()).unwrap();
                assert_eq!((level.grid(), level.rooms().len()), (Grid::Square, 50), "{name} {seed}");
                assert_eq!(level.prove().verdict, Verdict::Safe, "{name} {seed}");
            }
        }
    }
}
