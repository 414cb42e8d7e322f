//! What a generator remembers of how it built a level.

use super::{Level, Map, Maze};
use crate::grid::Cell;
use crate::text::Name;
use serde::Serialize;

/// One step of building. In a labyrinth the lists hold cells; elsewhere they hold rooms.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Step {
    /// The rule or stage at work.
    pub rule: Name,
    /// What it did, in a sentence.
    pub caption: String,
    /// What it worked on.
    pub matched: Vec<u32>,
    /// What it made.
    pub added: Vec<u32>,
    /// What it pushed aside.
    pub moved: Vec<u32>,
    /// In a chain, what is left in each bag.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bags: Vec<BagCount>,
}

impl Step {
    pub(crate) fn new(rule: &str, caption: String, matched: Vec<u32>, added: Vec<u32>) -> Self {
        Self { rule: rule.into(), caption, matched, added, ..Self::default() }
    }
}

/// How full one of a chain's bags is.
#[derive(Clone, Debug, Serialize)]
pub struct BagCount {
    /// The bag.
    pub name: &'static str,
    /// Pieces still in it.
    pub left: u32,
    /// Pieces when it is full.
    pub size: u32,
}

/// How one rule of a dungeon's grammar fared.
#[derive(Clone, Debug, Serialize)]
pub struct RuleReport {
    /// The rule.
    pub rule: Name,
    /// How many steps it made.
    pub fired: u32,
    /// If none, why not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
}

/// A rule that could make a step, and the rooms that it would match.
#[derive(Clone, Debug, Serialize)]
pub struct Offer {
    /// The rule.
    pub rule: Name,
    /// Some of the places where it fits, each as a choice's `rooms`.
    pub sites: Vec<Vec<u32>>,
}

/// The generator's scaffolding at one step, which is drawn over the level.
#[derive(Default)]
pub(crate) struct Marks {
    /// For each cell of a labyrinth: 0, `TRAIL`, or `WAVE` plus how far a sweep had come, out of `WAVES`.
    pub tints: Vec<u8>,
    /// Lines between neighbouring cells.
    pub links: Vec<[Cell; 2]>,
    /// Whether rooms show their `depth`.
    pub depths: bool,
    /// Whether the start and the goal are still to be chosen.
    pub endless: bool,
}

impl Marks {
    pub const TRAIL: u8 = 1;
    pub const WAVE: u8 = 2;
    pub const WAVES: u8 = 12;
}

/// A level as it stood at some step.
pub(crate) struct Stage {
    pub map: Map,
    pub regions: Option<Level>,
    pub marks: Marks,
}

impl From<Map> for Stage {
    fn from(map: Map) -> Self {
        Self { map, regions: None, marks: Marks::default() }
    }
}

impl From<Maze> for Stage {
    fn from(maze: Maze) -> Self {
        Map::Maze(maze).into()
    }
}

impl From<super::Plan> for Stage {
    fn from(plan: super::Plan) -> Self {
        Map::Plan(plan).into()
    }
}

/// Each method is given the finished level, so that a history need not keep a copy.
pub(crate) trait History: Send {
    fn steps(&self) -> u32;

    /// Steps count from 1.
    fn step(&mut self, level: &Level, number: u32) -> Step;

    /// The level after fewer than all of its steps.
    fn at(&mut self, level: &Level, steps: u32) -> Stage;

    /// A sentence about the finished level.
    fn summary(&self, level: &Level) -> String;

    /// How many moves a labyrinth's solution has, if that is known without a search.
    fn solution(&self, _: &Maze) -> Option<u32> {
        None
    }

    fn report(&self) -> Vec<RuleReport> {
        Vec::new()
    }

    /// What could be chosen in place of a step.
    fn offers(&mut self, _number: u32) -> Vec<Offer> {
        Vec::new()
    }
}
