//! A finished level, its file format and the history of how it was built.

mod atlas;
mod dig;
mod door;
mod edit;
mod file;
mod history;
mod item;
mod maze;
mod naming;
mod outline;
mod pickup;
mod plan;
mod runs;
mod stairs;
mod stats;
mod table;
mod terrain;
mod thresholds;
mod tiles;

pub(crate) use atlas::Atlas;
pub(crate) use dig::landing_cell;
pub use door::{Door, DoorKind, Look};
pub(crate) use edit::Edit;
pub use file::load;
pub(crate) use file::{ColorName, LONGEST_PATH, LevelName, MOST_CELLS, MazeFile, PlanFile, check_cells};
pub use history::Step;
pub(crate) use history::{Gauge, History, Marks, Milestone, Stage};
pub use item::{Item, ItemKind, Stuck};
pub use maze::{Cells, Maze};
pub(crate) use maze::{MazeFields, Mesh, Opening, Tiling, Wave, opening, parts_of, read_mask, sides_in};
pub(crate) use naming::Needs;
pub(crate) use outline::wall_loops;
pub use pickup::{Pickup, Scope};
pub use plan::{Extra, Marker, Plan, Room, Zone, ZoneStyle};
pub(crate) use runs::{runs, wall_runs};
pub(crate) use stairs::Landing;
pub use stats::{MazeGraph, Stats};
pub use terrain::{Edge, Place, Tile, Wall};
pub(crate) use terrain::{Terrain, find_way};
pub(crate) use thresholds::Thresholds;
pub(crate) use tiles::way_to_shrink;
pub use tiles::{DoorTiles, ItemTile, StairTiles, TileMap, TileOptions};

use crate::access::KeyNames;
use crate::grid::Grid;
use crate::json;
use crate::text::Name;
use crate::{FileKind, Generator, Result};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::sync::{Arc, Mutex, OnceLock};

/// The two forms that a level takes.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Map {
    /// Cells and walls.
    Maze(Arc<Maze>),
    /// Rooms and doors.
    Plan(Arc<Plan>),
}

/// Where a level came from.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub recipe: Option<Arc<RawValue>>,
    pub generator: Name,
    pub seed: String,
    pub id: Option<Name>,
    pub extra: Extra,
}

/// What a generator says of how its levels are played.
#[derive(Clone, Copy)]
pub(crate) struct Traits {
    /// Whether play begins with fog.
    pub fog: bool,
    /// Whether the level is whole after every step, so that each can be walked and proved.
    pub whole_steps: bool,
    /// Whether a step can be to blame for a level that is not safe.
    pub steps_change_play: bool,
    /// Whether treasure can be brought out at the goal, as it always can at the start.
    pub goal_is_way_out: bool,
    /// The kinds of room that have no floor.
    pub floorless: &'static [&'static str],
}

impl Traits {
    pub const PLAIN: Self =
        Self { fog: false, whole_steps: false, steps_change_play: true, goal_is_way_out: true, floorless: &[] };
}

/// A level. It never changes, and cloning it shares it.
#[derive(Clone)]
pub struct Level(Arc<Shared>);

struct Shared {
    origin: Origin,
    generator: Option<&'static Generator>,
    stage: Stage,
    history: Option<Mutex<Box<dyn History>>>,
    atlas: OnceLock<Atlas>,
    summary: OnceLock<String>,
}

impl Level {
    pub(crate) fn new(origin: Origin, stage: Stage, history: Option<Box<dyn History>>) -> Self {
        Self(Arc::new(Shared {
            generator: Generator::named(&origin.generator),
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

    /// Its rooms; a labyrinth has none.
    pub fn rooms(&self) -> &[Room] {
        self.plan().map_or(&[], |plan| &plan.rooms)
    }

    /// Its doors; a labyrinth has none.
    pub fn doors(&self) -> &[Door] {
        self.plan().map_or(&[], |plan| &plan.doors)
    }

    /// The tiling that it lies on. Triangles and rings borrow the coordinates and the moves of squares.
    pub fn grid(&self) -> Grid {
        match self.map() {
            Map::Maze(maze) => maze.mesh.tiling.grid(),
            Map::Plan(plan) => plan.grid,
        }
    }

    /// The shape of its cells.
    pub fn cells(&self) -> Cells {
        match self.map() {
            Map::Maze(maze) => maze.cells(),
            Map::Plan(plan) => {
                if plan.grid == Grid::Hex {
                    Cells::Hex
                } else {
                    Cells::Square
                }
            }
        }
    }

    /// The coarse map of a nested dungeon.
    pub fn regions(&self) -> Option<&Level> {
        self.0.stage.regions.as_ref()
    }

    /// Its complete recipe, as JSON.
    pub fn recipe(&self) -> Option<&str> {
        self.0.origin.recipe.as_deref().map(RawValue::get)
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.0.origin
    }

    pub(crate) fn marks(&self) -> &Marks {
        &self.0.stage.marks
    }

    pub(crate) fn atlas(&self, plan: &Arc<Plan>) -> &Atlas {
        self.0.atlas.get_or_init(|| Atlas::new(plan).expect("generators never overlap cells"))
    }

    pub(crate) fn terrain(&self) -> &dyn Terrain {
        match self.map() {
            Map::Maze(maze) => &**maze,
            Map::Plan(plan) => self.atlas(plan),
        }
    }

    pub(crate) fn check_geometry(&self) -> Result<()> {
        match self.map() {
            Map::Maze(maze) => maze.check(),
            Map::Plan(plan) => {
                let atlas = Atlas::new(plan)?;
                self.0.atlas.get_or_init(|| atlas).check()
            }
        }
    }

    pub(crate) fn known_shortest(&self) -> Option<u32> {
        self.0.stage.shortest
    }

    pub(crate) fn traits(&self) -> Traits {
        self.0.generator.map_or(Traits::PLAIN, |generator| generator.traits)
    }

    /// The generator that its recipe names, if this Clew has it.
    pub fn generator(&self) -> Option<&'static Generator> {
        self.0.generator
    }

    /// The oldest version of the file that no Clew misreads.
    fn file_version(&self) -> u32 {
        let has_needs_elsewhere =
            |door: &Door| !door.needs.is_empty() && !matches!(door.kind, DoorKind::Locked | DoorKind::Blocked);
        let has_count = |item: &Item| item.kind == ItemKind::SmallKey && item.small_keys() != 1;
        let is_new = self.plan().is_some_and(|plan| {
            let mut needed = plan.doors.iter().flat_map(|door| &door.needs).flatten();
            plan.doors.iter().any(|door| door.stairs || has_needs_elsewhere(door))
                || plan.items().any(|(_, item)| has_count(item))
                || needed.any(|name| !name.is_ascii()) && KeyNames::new(plan).folds_beyond_ascii()
        });
        let is_shaped = self.maze().is_some_and(|maze| !maze.mesh.is_plain() || !maze.openings.is_empty());
        let own = if is_new || is_shaped { 2 } else { 1 };
        self.regions().map_or(own, |regions| regions.file_version().max(own))
    }

    /// The level file, however large. [`export`](Self::export) refuses one that is too large to load.
    pub fn to_json(&self) -> String {
        json::write(self)
    }
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct File<'a> {
            format: FileKind,
            version: u32,
            #[serde(skip_serializing_if = "Option::is_none")]
            id: &'a Option<Name>,
            #[serde(skip_serializing_if = "Option::is_none")]
            recipe: &'a Option<Arc<RawValue>>,
            #[serde(rename = "editedFrom", skip_serializing_if = "Option::is_none")]
            edited_from: Option<&'a Name>,
            #[serde(skip_serializing_if = "Option::is_none")]
            grid: Option<Grid>,
            #[serde(flatten)]
            map: &'a Map,
            #[serde(skip_serializing_if = "Option::is_none")]
            regions: Option<&'a Level>,
            #[serde(flatten)]
            extra: &'a Extra,
        }
        let Origin { id, recipe, generator, extra, .. } = self.origin();
        let grid = self.maze().map(|_| self.grid());
        File {
            format: FileKind::Level,
            version: self.file_version(),
            id,
            recipe,
            edited_from: (recipe.is_none() && !generator.is_empty()).then_some(generator),
            grid,
            map: self.map(),
            regions: self.regions(),
            extra,
        }
        .serialize(serializer)
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Level").field("recipe", &self.recipe()).finish_non_exhaustive()
    }
}
