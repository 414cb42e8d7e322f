//! The hex dungeon: a grammar's rules rewrite a graph that is laid out at all times.

mod binding;
mod choices;
mod grammar;
mod grower;
mod layout;
mod matcher;
mod nested;
mod region;
mod replay;
mod rewrite;
mod tally;
mod world;

use super::{Builder, Generator, counted};
use crate::Result;
use crate::level::{DoorKind, History, ItemKind, Level, Map, Offer, RuleReport, Stage, Step};
use crate::recipe::{Field, Recipe};
use crate::rng::Rng;
use choices::Choice;
use grammar::Grammar;
use grower::Grower;
use layout::{Ground, Layout};
use replay::Replay;
use std::sync::{Arc, OnceLock};
use tally::Tally;
use world::{Ledger, World};

macro_rules! presets {
    ($($name:literal),*) => {
        const NAMES: &[&str] = &[$($name),*];
        /// The name and the file of each built-in grammar, in the very form that a recipe's `rules` takes.
        pub const PRESETS: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../../presets/", $name, ".json")))),*];
    };
}

presets!("delve", "classic", "loops", "relics", "small-keys", "forest", "nested");

const ROOMS_HELP: &str = "Exactly this many rooms: 12 to 2,000, or 100 to 100,000 with a nested grammar";
const FLAT_ROOMS: Field = Field::number("rooms", 12, 2000, ROOMS_HELP);
const NESTED_ROOMS: Field = Field::number("rooms", 100, 100_000, ROOMS_HELP);
const PRESET: Field = Field::choice("preset", NAMES, "A built-in grammar");
const RULES: Field = Field::json("rules", "A grammar of your own, in the preset's place");
const CHOICES: Field = Field::json("choices", "Steps picked by hand: [{ step, rule, rooms }]");

pub(super) const GENERATOR: Generator = Generator {
    name: "dungeon",
    title: "Dungeon",
    fields: &[Field::SEED, PRESET, Field::number("rooms", 12, 100_000, ROOMS_HELP), RULES, CHOICES],
    start,
};

fn preset(index: usize) -> Result<Arc<Grammar>> {
    static COMPILED: [OnceLock<Result<Arc<Grammar>>>; NAMES.len()] = [const { OnceLock::new() }; NAMES.len()];
    COMPILED[index]
        .get_or_init(|| crate::cursor::read("preset", PRESETS[index].1, 1, Grammar::read).map(Arc::new))
        .clone()
}

fn start(recipe: &mut Recipe) -> Result<Box<dyn Builder>> {
    let built_in = recipe.choice(&PRESET);
    let own = recipe.document(&RULES, Grammar::read);
    if own.is_some() {
        recipe.forget(&PRESET);
    }
    let grammar = own.map_or_else(|| preset(built_in), |grammar| Ok(Arc::new(grammar)))?;
    let rooms =
        if grammar.regions.is_some() { recipe.number(&NESTED_ROOMS, 400) } else { recipe.number(&FLAT_ROOMS, 50) };
    let choices = recipe.document(&CHOICES, |node| choices::read(node, &grammar)).unwrap_or_default();

    let (terms, coarse) = (&grammar.terms, grammar.regions.is_some());
    let target = grammar.regions.as_ref().map_or(rooms, |regions| (rooms / regions.rooms).max(nested::FEWEST_REGIONS));
    let largest =
        if coarse { 1 } else { (0..terms.shapes.names.len()).map(|shape| terms.size(shape)).max().unwrap_or(1) };
    // Several times the area that even the largest rooms would need.
    let ground = Ground::Open(40 + (target * (largest as u32 + 8)).isqrt() as i32 * 3 / 2);
    let mut rng = Rng::new(recipe.seed, 0);
    let world = World::new(target, Ledger::new(terms, &mut rng), coarse);
    let mut grower = Grower::new(grammar, world, Layout::new(ground), rng, choices.clone());
    grower.found()?;
    let flat = Flat { tally: grower.growth.tally.clone(), replay: Replay::new(grower), steps: 0, choices };
    Ok(if coarse { Box::new(nested::Nesting::new(flat, rooms, recipe.seed)) } else { Box::new(flat) })
}

/// A dungeon on open ground, or the coarse map of a nested one.
struct Flat {
    replay: Replay,
    choices: Vec<Choice>,
    steps: u32,
    tally: Tally,
}

impl Flat {
    /// Returns whether there is more to do.
    fn grow(&mut self) -> Result<bool> {
        if self.replay.advance()? {
            return Ok(true);
        }
        let growth = &self.replay.grower.growth;
        (self.steps, self.tally) = (growth.steps, growth.tally.clone());
        self.replay.check_full().map(|()| false)
    }
}

impl Builder for Flat {
    fn advance(&mut self) -> Result<Option<u32>> {
        if self.grow()? {
            return Ok(Some(100 * self.replay.grower.rooms() / self.replay.grower.growth.world.target));
        }
        choices::check_reached(&self.choices, self.steps).map(|()| None)
    }

    fn finish(self: Box<Self>) -> (Stage, Box<dyn History>) {
        (Map::Plan(self.replay.grower.plan()).into(), self)
    }
}

impl History for Flat {
    fn steps(&self) -> u32 {
        self.steps
    }

    fn step(&mut self, _: &Level, number: u32) -> Step {
        self.replay.step(number)
    }

    fn at(&mut self, _: &Level, steps: u32) -> Stage {
        Map::Plan(self.replay.at(steps)).into()
    }

    fn summary(&self, level: &Level) -> String {
        let Some(plan) = level.plan() else { return String::new() };
        let keys = plan.items().filter(|(_, item)| matches!(item.kind, ItemKind::Key | ItemKind::SmallKey)).count();
        let loops = (plan.doors.iter().filter(|door| door.kind != DoorKind::Blocked).count() + 1)
            .saturating_sub(plan.rooms.len());
        format!("{}, {} and {}.", counted(plan.rooms.len(), "room"), counted(keys, "key"), counted(loops, "loop"))
    }

    fn report(&self) -> Vec<RuleReport> {
        self.tally.report(&self.replay.grower.growth.grammar)
    }

    fn offers(&mut self, number: u32) -> Vec<Offer> {
        self.replay.offers(number)
    }
}
