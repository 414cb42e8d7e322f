//! A level in figures, and a labyrinth as a plain graph.

use super::{DoorKind, Level, Map, Maze, Plan};
use crate::Result;
use crate::graph::Areas;
use crate::id::{DoorId, Id};
use schemars::JsonSchema;
use serde::Serialize;

/// A larger labyrinth's graph would take gigabytes.
const MOST_GRAPH_CELLS: usize = 2048 * 2048;
/// A fork costs a solver about as much as so many moves.
const MOVES_IN_A_FORK: u32 = 10;

/// A level's figures. In a labyrinth they count cells and passages, and elsewhere rooms and the doors that are not blocked.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Stats {
    /// How many cells, or rooms.
    pub places: u32,
    /// How many passages, or doors.
    pub passages: u32,
    /// How many of those the proof's route takes; `null` if it has none.
    pub route: Option<u32>,
    /// How many places on that route, before the goal, have more than one way on.
    pub forks: u32,
    /// How many places have one passage.
    pub dead_ends: u32,
    /// How many passages could be shut with no place cut off.
    pub loops: u32,
    /// The route, and ten for each fork.
    pub difficulty: u32,
}

/// A labyrinth of any shape. Cells are numbered as in a proof's `route`.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct MazeGraph {
    /// Where each cell is in the world. Neighbours lie about 1 apart, x runs east and y south.
    pub centres: Vec<[f64; 2]>,
    /// Each pair of cells with no wall between them, the lower first.
    pub passages: Vec<[u32; 2]>,
    /// The cell where play begins.
    pub start: u32,
    /// The cell to reach.
    pub goal: u32,
}

impl Maze {
    pub(crate) fn passages(&self) -> impl Iterator<Item = [u32; 2]> {
        (0..self.mesh.len())
            .flat_map(|cell| self.neighbours(cell).filter(move |&other| other > cell).map(move |other| [cell, other]))
    }
}

/// `route` has the places on it.
fn stats(places: usize, passages: impl Iterator<Item = [u32; 2]>, route: Option<Vec<u32>>) -> Stats {
    let mut ways = vec![0u8; places];
    let mut areas = Areas::new(places);
    let mut stats =
        Stats { places: places as u32, passages: 0, route: None, forks: 0, dead_ends: 0, loops: 0, difficulty: 0 };
    for [a, b] in passages {
        stats.passages += 1;
        stats.loops += u32::from(!areas.join(a, b));
        [a, b].into_iter().for_each(|place| ways[place as usize] = ways[place as usize].saturating_add(1));
    }
    stats.dead_ends = ways.iter().filter(|&&count| count == 1).count() as u32;
    if let Some([before @ .., _]) = route.as_deref() {
        for (index, &place) in before.iter().enumerate() {
            // A place that is come back to counts once.
            stats.forks += u32::from(std::mem::take(&mut ways[place as usize]) > 1 + u8::from(index > 0));
        }
        stats.route = Some(before.len() as u32);
        stats.difficulty = before.len() as u32 + MOVES_IN_A_FORK * stats.forks;
    }
    stats
}

fn rooms_along(plan: &Plan, doors: Vec<u32>) -> Vec<u32> {
    let mut rooms = vec![plan.start];
    for door in doors {
        rooms.push(plan.doors[DoorId(door)].beyond(Id::at(rooms[rooms.len() - 1] as usize)).0);
    }
    rooms
}

impl Level {
    /// Its figures.
    pub fn stats(&self) -> Stats {
        let route = self.prove().route;
        match self.map() {
            Map::Maze(maze) => stats(maze.walls.len(), maze.passages(), route),
            Map::Plan(plan) => {
                let doors = plan.doors.iter().filter(|door| door.kind != DoorKind::Blocked);
                stats(
                    plan.rooms.len(),
                    doors.map(|door| [door.from.0, door.to.0]),
                    route.map(|doors| rooms_along(plan, doors)),
                )
            }
        }
    }

    /// A labyrinth's cells and passages, whatever their shape.
    pub fn graph(&self) -> Result<MazeGraph> {
        let maze = self
            .maze()
            .ok_or_else(|| refusal!(Invalid, "is for labyrinths; this level has rooms and doors").at("graph"))?;
        ensure!(maze.walls.len() <= MOST_GRAPH_CELLS, Limit at "graph", "is for up to {MOST_GRAPH_CELLS} cells; use its walls");
        let centre =
            |cell| maze.mesh.tiling.centre(maze.mesh.spot(cell)).map(|along| (along * 1e3).round() / 1e3 + 0.0);
        Ok(MazeGraph {
            centres: (0..maze.mesh.len()).map(centre).collect(),
            passages: maze.passages().collect(),
            start: maze.start,
            goal: maze.goal,
        })
    }
}
