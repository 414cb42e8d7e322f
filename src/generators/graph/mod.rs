//! A designer's own graph, laid out.
//!
//! Rooms stand on the *slots* of a coarse square grid, and two with a door between them have slots that touch. On hexes
//! the same grid is read as axial, which makes a honeycomb of it.

mod board;
mod building;
mod draft;
mod embedding;
mod keeping;
mod layout;
mod network;
mod planar;
mod skin;

pub use keeping::RoomPlace;

use super::{Builder, Generate};
use crate::grid::{Cell, Grid};
use crate::level::{History, Level, Map, Origin, Plan, Stage, Step, Traits};
use crate::recipe::{Accepts, LARGEST_FIELD, recipe};
use crate::rng::Rng;
use crate::text::counted;
use crate::{Design, FileKind, Result, slices};
use network::Network;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The graph of a recipe that gives none.
const EXAMPLE: &str = include_str!("../../../presets/example.dot");
const MOST_ROOMS: usize = 500;
const MOST_DOORS: usize = 2000;

/// Those of each room.
type Slots = Vec<Vec<Cell>>;

recipe! {
    /// A graph of your own.
    pub struct GraphRecipe (seed resets places) {
        /// Your rooms and doors, in DOT or JSON
        graph: Option<Design> = None, Accepts::file(FileKind::Level);
        /// The tiling
        grid: Grid = Grid::Square, Accepts::one_of::<Grid>();
        /// Where rooms were, to keep them there: a list of each one's name and slots
        places: Vec<RoomPlace> = Vec::new(), Accepts::Json { format: None };
    }
}

impl Generate for GraphRecipe {
    const NAME: &str = "graph";
    const TITLE: &str = "Graph";
    const TRAITS: Traits = Traits { whole_steps: true, steps_change_play: false, ..Traits::PLAIN };
    const SKIN: &dyn crate::draw::Skin = &skin::Named;

    fn complete(&mut self) -> Result<()> {
        if self.graph.is_none() {
            self.graph = Some(Design::read_graph(EXAMPLE, LARGEST_FIELD)?);
        }
        Ok(())
    }

    fn start(&self, seed: u32) -> Result<Box<dyn Builder>> {
        let graph = self
            .graph
            .as_ref()
            .and_then(Design::plan)
            .ok_or_else(|| refusal!(Invalid, "is a labyrinth, which has no rooms").within("graph"))?;
        for (count, most, things) in
            [(graph.rooms.len(), MOST_ROOMS, "rooms"), (graph.doors.len(), MOST_DOORS, "doors")]
        {
            if count > most {
                return Err(refusal!(
                    Limit,
                    "has {count} {things}, and at most {most} can be laid out. It can still be proved"
                )
                .within("graph"));
            }
        }
        let percent = Arc::new(AtomicUsize::new(0));
        let work = lay_out(
            Plan { grid: self.grid, radius: None, ..graph.clone() },
            self.places.clone(),
            seed,
            percent.clone(),
        );
        Ok(Box::new(GraphBuilder { work: Box::pin(work), percent, done: None }))
    }

    fn room_fields(schemas: &mut SchemaGenerator) -> Option<Schema> {
        Some(building::GraphRoom::json_schema(schemas))
    }
}

async fn lay_out(graph: Plan, places: Vec<RoomPlace>, seed: u32, percent: Arc<AtomicUsize>) -> GraphHistory {
    let mut rng = Rng::new(seed, 0);
    let links = embedding::flat_links(graph.rooms.len(), network::links(&graph), &mut rng).await;
    let network = Network::new(&graph, links);
    let (stages, kept) = match keeping::lay_out(&network, keeping::earlier_slots(&graph, &network, &places), &mut rng)
        .await
    {
        Some((slots, kept)) => (vec![slots; 2], kept),
        None => (layout::lay_out(&network, &mut rng, &|done| percent.store(done, Ordering::Relaxed)).await, Vec::new()),
    };
    slices::pause().await;
    let finished =
        building::Builder { graph: &graph, network: &network, seed, kept: &kept }.build(&stages[stages.len() - 1]);
    GraphHistory { graph, network, seed, kept, stages, finished: finished.into() }
}

impl Level {
    /// The `places` that would keep its rooms where they are, if a graph was laid out as it.
    pub fn places(&self) -> Vec<RoomPlace> {
        let place =
            |room: &crate::Room| Some(RoomPlace { name: room.name.clone(), slots: room.extra.get("slots")?.parse()? });
        self.rooms().iter().map(place).collect::<Option<_>>().unwrap_or_default()
    }

    /// For a graph's level that has been edited, a recipe for its graph as that now is.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub(crate) fn recipe_since_edits(&self) -> Option<serde_json::Value> {
        let is_ours = self.recipe().is_none() && *self.origin().generator == *GraphRecipe::NAME;
        is_ours.then(
            || serde_json::json!({ "generator": GraphRecipe::NAME, "graph": self.graph_text(), "grid": self.grid() }),
        )
    }
}

struct GraphBuilder {
    work: Pin<Box<dyn Future<Output = GraphHistory> + Send>>,
    percent: Arc<AtomicUsize>,
    done: Option<GraphHistory>,
}

impl Builder for GraphBuilder {
    fn advance(&mut self) -> Result<Option<u32>> {
        self.done = slices::advance(self.work.as_mut());
        let Some(history) = &self.done else { return Ok(Some(self.percent.load(Ordering::Relaxed) as u32)) };
        let fits = history.finished.doors.iter().all(|door| door.path.len() <= crate::level::LONGEST_PATH)
            && history.finished.rooms.iter().all(|room| room.cells.len() <= crate::level::MOST_CELLS);
        if !fits {
            return Err(refusal!(Limit, "would have a room or a corridor too large for a level's file").within("graph"));
        }
        if history.finished.doors.iter().any(|door| door.stairs) {
            let level = Level::new(Origin::default(), Map::Plan(history.finished.clone()).into(), None);
            level.check_geometry().map_err(|error| refusal!(Limit, "{}", error.reason()).within("graph"))?;
        }
        Ok(None)
    }

    fn finish(self: Box<Self>) -> (Stage, Box<dyn History>) {
        let history = self.done.expect("a job advances to the end");
        (Map::Plan(history.finished.clone()).into(), Box::new(history))
    }
}

/// Step 0 is the draft, and each step pulls it tighter.
struct GraphHistory {
    graph: Plan,
    network: Network,
    seed: u32,
    kept: Vec<Cell>,
    stages: Vec<Slots>,
    finished: Arc<Plan>,
}

impl History for GraphHistory {
    fn steps(&self) -> u32 {
        self.stages.len() as u32 - 1
    }

    fn step(&mut self, number: u32) -> Step {
        let [before, after] = [number - 1, number].map(|step| &self.stages[step as usize]);
        let moved = (0..after.len() as u32).filter(|&room| before[room as usize] != after[room as usize]).collect();
        let [was, is] = [before, after].map(|slots| slots.iter().map(Vec::len).sum::<usize>());
        let caption = match number {
            _ if number == self.steps() => self.summary(),
            1 => format!(
                "The draft hung the rooms as a tree, with its loops beneath. They pull together, from {was} slots to {is}."
            ),
            _ => format!("Rooms jostle, ever more gently, and keep every door. They stand on {is} slots."),
        };
        Step {
            moved,
            ..Step::new(if number == self.steps() { "settle" } else { "pull" }, caption, Vec::new(), Vec::new())
        }
    }

    fn at(&mut self, steps: u32) -> Stage {
        let Self { graph, network, seed, kept, .. } = &*self;
        building::Builder { graph, network, seed: *seed, kept }.build(&self.stages[steps as usize]).into()
    }

    fn summary(&self) -> String {
        let Plan { rooms, doors, .. } = &*self.finished;
        let stairs = match doors.iter().filter(|door| door.stairs).count() {
            0 => String::new(),
            count => format!(", {count} of them stairs"),
        };
        format!("{} and {}{stairs}.", counted(rooms.len(), "room"), counted(doors.len(), "door"))
    }
}
