//! A finished level, its file format and the history of how it was built.

mod atlas;
mod door;
mod file;
mod history;
mod item;
mod maze;
mod pickup;
mod plan;

pub(crate) use atlas::{Atlas, Place};
pub use door::{Door, DoorKind, Look};
pub use file::load;
pub use history::{BagCount, Offer, RuleReport, Step};
pub(crate) use history::{History, Marks, Stage};
pub use item::{Item, ItemKind, Stuck};
pub use maze::Maze;
pub use pickup::{Pickup, Scope};
pub use plan::{Extra, Plan, Room, Zone, ZoneStyle};

use crate::Result;
use crate::grid::Grid;
use crate::json::{self, Raw};
use crate::text::Name;
use serde::{Serialize, Serializer};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// The two forms that a level takes.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Map {
    /// Cells and walls.
    Maze(Maze),
    /// Rooms and doors.
    Plan(Plan),
}

/// Where a level came from.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub recipe: Option<Raw>,
    pub generator: Name,
    pub seed: String,
    pub id: Option<Name>,
    pub extra: Extra,
}

/// A level. It never changes, and cloning it shares it.
#[derive(Clone)]
pub struct Level(Arc<Shared>);

struct Shared {
    origin: Origin,
    stage: Stage,
    history: Option<Mutex<Box<dyn History>>>,
    atlas: OnceLock<Atlas>,
    summary: OnceLock<String>,
}

impl Level {
    pub(crate) fn new(origin: Origin, stage: Stage, history: Option<Box<dyn History>>) -> Self {
        Self(Arc::new(Shared {
            origin,
            stage,
            history: history.map(Mutex::new),
            atlas: OnceLock::new(),
            summary: OnceLock::new(),
        }))
    }

    /// Its cells, or its rooms and doors.
    pub fn map(&self) -> &Map {
        &self.0.stage.map
    }

    /// Its rooms and doors, unless it is a labyrinth.
    pub fn plan(&self) -> Option<&Plan> {
        if let Map::Plan(plan) = self.map() { Some(plan) } else { None }
    }

    /// Its cells and walls, if it is a labyrinth.
    pub fn maze(&self) -> Option<&Maze> {
        if let Map::Maze(maze) = self.map() { Some(maze) } else { None }
    }

    /// The tiling that it lies on.
    pub fn grid(&self) -> Grid {
        self.plan().map_or(Grid::Square, |plan| plan.grid)
    }

    /// The coarse map of a nested dungeon.
    pub fn regions(&self) -> Option<&Level> {
        self.0.stage.regions.as_ref()
    }

    /// Its complete recipe, as JSON.
    pub fn recipe(&self) -> Option<&str> {
        self.0.origin.recipe.as_ref().map(Raw::get)
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.0.origin
    }

    pub(crate) fn marks(&self) -> &Marks {
        &self.0.stage.marks
    }

    /// Its rooms and doors, with the index of their cells.
    pub(crate) fn charted(&self) -> Option<(&Plan, &Atlas)> {
        let plan = self.plan()?;
        Some((plan, self.0.atlas.get_or_init(|| Atlas::new(plan).expect("generators never overlap cells"))))
    }

    fn check_geometry(&self) -> Result<()> {
        match self.map() {
            Map::Maze(maze) => maze.check(),
            Map::Plan(plan) => {
                let atlas = Atlas::new(plan)?;
                self.0.atlas.get_or_init(|| atlas).check(plan)
            }
        }
    }

    fn history<T>(&self, ask: impl FnOnce(&mut dyn History) -> T) -> Option<T> {
        Some(ask(self.0.history.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner).as_mut()))
    }

    /// How many steps built it; none if it was loaded.
    pub fn steps(&self) -> u32 {
        self.history(|history| history.steps()).unwrap_or(0)
    }

    fn check_step(&self, step: u32, first: u32) -> Result<()> {
        let last = self.steps();
        ensure!(first <= last, Invalid, "step: this level was loaded, so it has no steps");
        ensure!((first..=last).contains(&step), Invalid, "step: must be a whole number from {first} to {last}");
        Ok(())
    }

    /// One of its steps, counted from 1.
    pub fn step(&self, number: u32) -> Result<Step> {
        self.check_step(number, 1)?;
        Ok(self.history(|history| history.step(self, number)).unwrap_or_default())
    }

    /// The level as it stood after this many steps.
    pub fn at(&self, steps: u32) -> Result<Level> {
        self.check_step(steps, 0)?;
        let stage = if steps < self.steps() { self.history(|history| history.at(self, steps)) } else { None };
        Ok(stage.map_or_else(|| self.clone(), |stage| Self::new(self.origin().clone(), stage, None)))
    }

    /// A sentence on what its generator made.
    pub fn summary(&self) -> &str {
        self.0.summary.get_or_init(|| self.history(|history| history.summary(self)).unwrap_or_default())
    }

    pub(crate) fn known_solution(&self) -> Option<u32> {
        self.history(|history| history.solution(self.maze()?))?
    }

    /// For a generated dungeon, how often each rule fired, and why one did not.
    pub fn report(&self) -> Vec<RuleReport> {
        self.history(|history| history.report()).unwrap_or_default()
    }

    /// For a generated dungeon, the rules that a recipe's `choices` could name for this step.
    pub fn offers(&self, step: u32) -> Result<Vec<Offer>> {
        self.check_step(step, 1)?;
        Ok(self.history(|history| history.offers(step)).unwrap_or_default())
    }

    /// The level file.
    pub fn to_json(&self) -> String {
        json::write(self)
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct File<'a> {
            format: &'a str,
            version: u32,
            #[serde(skip_serializing_if = "Option::is_none")]
            id: &'a Option<Name>,
            #[serde(skip_serializing_if = "Option::is_none")]
            recipe: &'a Option<Raw>,
            #[serde(skip_serializing_if = "Option::is_none")]
            grid: Option<Grid>,
            #[serde(flatten)]
            map: &'a Map,
            #[serde(skip_serializing_if = "Option::is_none")]
            regions: Option<&'a Level>,
            #[serde(flatten)]
            extra: &'a Extra,
        }
        let Origin { id, recipe, extra, .. } = self.origin();
        let grid = self.maze().map(|_| Grid::Square);
        File { format: "clew-level", version: 1, id, recipe, grid, map: self.map(), regions: self.regions(), extra }
            .serialize(serializer)
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Level").field("recipe", &self.recipe()).finish_non_exhaustive()
    }
}
