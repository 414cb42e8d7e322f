//! What a generator remembers of how it built a level.

use super::{Extra, Level, Map, Maze, Plan};
use crate::Result;
use crate::grid::Cell;
use crate::id::RoomId;
use crate::text::Name;
use schemars::JsonSchema;
use serde::Serialize;
use std::any::Any;
use std::sync::{Arc, PoisonError};

/// One step of building. In a labyrinth the lists hold cells; elsewhere they hold rooms.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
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
    /// Its generator's own fields, such as a chain's `bags`.
    #[serde(flatten)]
    #[schemars(skip)]
    pub extra: Extra,
}

impl Step {
    pub(crate) fn new(rule: &str, caption: impl Into<String>, matched: Vec<u32>, added: Vec<u32>) -> Self {
        Self { rule: rule.into(), caption: caption.into(), matched, added, ..Self::default() }
    }
}

/// How much is left of something that a generator draws from.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub(crate) struct Gauge {
    pub name: &'static str,
    pub left: u32,
    /// How much there is when it is full.
    pub size: u32,
}

/// Where one of a generator's named stages of work begins.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub(crate) struct Milestone {
    pub name: &'static str,
    pub step: u32,
}

/// The generator's scaffolding at one step, which is shown over the level.
#[derive(Default)]
pub(crate) struct Marks {
    /// For each cell of a labyrinth: 0, or one of the constants below.
    pub tints: Vec<u8>,
    /// What the tints mean.
    pub meanings: Vec<(u8, &'static str)>,
    /// Lines between neighbouring cells.
    pub links: Vec<[Cell; 2]>,
    /// Rooms with no floor, to be shown all the same.
    pub outlined: Vec<RoomId>,
    /// A few characters for each room, or none at all.
    pub labels: Vec<String>,
    pub gauges: Vec<Gauge>,
    /// Whether the goal, and a labyrinth's start, are still to be chosen.
    pub ends_hidden: bool,
}

impl Marks {
    pub const TRAIL: u8 = 1;
    pub const FRONTIER: u8 = 2;
    /// And the next so many, for sets that are to be told apart.
    pub const SET: u8 = 3;
    pub const SETS: u8 = 12;
    /// And the next so many, from near to far.
    pub const WAVE: u8 = Self::SET + Self::SETS;
    pub const WAVES: u8 = 32;

    /// Tints each cell up to a distance, out of the farthest that there is.
    pub fn of_distances(distances: &[u32], reach: u32, farthest: u32) -> Self {
        // In fixed point, since a division for each of millions of cells would be felt.
        let scale = (u64::from(Self::WAVES - 1) << 32).div_ceil(farthest.max(1).into());
        let band = |distance: u32| ((u64::from(distance) * scale) >> 32) as u8;
        let tints =
            distances.iter().map(|&distance| if distance <= reach { Self::WAVE + band(distance) } else { 0 }).collect();
        Self { tints, meanings: vec![(Self::WAVE, "Near"), (Self::WAVE + Self::WAVES - 1, "Far")], ..Self::default() }
    }

    pub fn label(&self, room: RoomId) -> Option<&str> {
        self.labels.get(room.0 as usize).map(String::as_str).filter(|label| !label.is_empty())
    }
}

/// A level as it stood at some step.
pub(crate) struct Stage {
    pub map: Map,
    pub regions: Option<Level>,
    pub marks: Marks,
    /// How many moves a labyrinth's solution has, if that is known without a search.
    pub shortest: Option<u32>,
}

impl From<Map> for Stage {
    fn from(map: Map) -> Self {
        Self { map, regions: None, marks: Marks::default(), shortest: None }
    }
}

impl From<Maze> for Stage {
    fn from(maze: Maze) -> Self {
        Map::Maze(Arc::new(maze)).into()
    }
}

impl From<Plan> for Stage {
    fn from(plan: Plan) -> Self {
        Map::Plan(Arc::new(plan)).into()
    }
}

/// A history shares the finished map with its level, and works earlier ones out when it is asked.
pub(crate) trait History: Any + Send {
    fn steps(&self) -> u32;

    /// Steps count from 1.
    fn step(&mut self, number: u32) -> Step;

    /// The level after fewer than all of its steps.
    fn at(&mut self, steps: u32) -> Stage;

    /// A sentence about the finished level.
    fn summary(&self) -> String;

    /// In order, if its work falls into stages worth numbering.
    fn milestones(&self) -> Vec<Milestone> {
        Vec::new()
    }
}

impl Level {
    fn history<T>(&self, ask: impl FnOnce(&mut dyn History) -> T) -> Option<T> {
        let mut history = self.0.history.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner);
        Some(ask(history.as_mut()))
    }

    /// Asks its history, if that is one generator's own.
    pub(crate) fn own_history<H: History, T>(&self, ask: impl FnOnce(&mut H) -> T) -> Option<T> {
        self.history(|history| (history as &mut dyn Any).downcast_mut().map(ask))?
    }

    /// How many steps built it; none if it was loaded.
    pub fn steps(&self) -> u32 {
        self.history(|history| history.steps()).unwrap_or(0)
    }

    pub(crate) fn milestones(&self) -> Vec<Milestone> {
        self.history(|history| history.milestones()).unwrap_or_default()
    }

    pub(crate) fn check_step(&self, step: u32, first: u32) -> Result<()> {
        let last = self.steps();
        ensure!(first <= last, Invalid at "step", "this level was loaded, so it has no steps");
        ensure!((first..=last).contains(&step), Invalid at "step", "must be a whole number from {first} to {last}");
        Ok(())
    }

    /// One of its steps, counted from 1.
    pub fn step(&self, number: u32) -> Result<Step> {
        self.check_step(number, 1)?;
        Ok(self.history(|history| history.step(number)).unwrap_or_default())
    }

    /// The level as it stood after this many steps.
    pub fn at(&self, steps: u32) -> Result<Level> {
        self.check_step(steps, 0)?;
        if steps < self.steps()
            && let Some(stage) = self.history(|history| history.at(steps))
        {
            return Ok(Self::new(self.origin().clone(), stage, None));
        }
        Ok(self.clone())
    }

    /// A labyrinth with each cell tinted by how far it lies from the start. Any other level is as it was.
    pub(crate) async fn coloured_by_distance(self) -> Self {
        let Some(maze) = self.maze() else { return self };
        let mut distances = vec![crate::graph::UNREACHED; maze.walls.len()];
        let farthest = super::Wave::new(maze, maze.start, &mut distances).await.distance;
        let marks =
            Marks { ends_hidden: self.marks().ends_hidden, ..Marks::of_distances(&distances, farthest, farthest) };
        Self::new(self.origin().clone(), Stage { marks, ..self.map().clone().into() }, None)
    }

    /// A sentence on what its generator made.
    pub fn summary(&self) -> &str {
        self.0.summary.get_or_init(|| self.history(|history| history.summary()).unwrap_or_default())
    }
}
