//! Where a labyrinth begins and ends.

use crate::level::{Maze, Opening, Wave, parts_of};

words! {
    /// Where a labyrinth's start and goal lie.
    pub enum Ends {
        /// At the ends of the longest path before braiding, which may then cut it short.
        Longest = "longest",
        /// By the same two sweeps, after braiding.
        Farthest = "farthest",
        /// The two cells of the rim that are farthest apart, with openings in the outer wall.
        Rim = "rim",
        /// In the top and the bottom, with openings.
        TopBottom = "top-bottom",
        /// In the left and the right, with openings.
        LeftRight = "left-right",
    }
}

/// What a search for the ends gives.
#[derive(Default)]
pub(super) struct Found {
    /// The cell that it began from.
    pub first: u32,
    pub start: u32,
    pub goal: u32,
    /// How far the start is from the first cell, and the goal from the start.
    pub lengths: [u32; 2],
    pub openings: Vec<Opening>,
}

pub(super) async fn find(maze: Maze, ends: Ends) -> Found {
    if !matches!(ends, Ends::Longest | Ends::Farthest) {
        return in_the_rim(&maze, ends).await;
    }
    let Wave { farthest: start, distance, .. } = Wave::new(&maze, 0, &mut []).await;
    let second = Wave::new(&maze, start, &mut []).await;
    Found { start, goal: second.farthest, lengths: [distance, second.distance], ..Found::default() }
}

/// Those walls of the rim that lie farthest toward the north, east, south or west, and face most nearly that way.
fn facing(maze: &Maze, rim: &[Opening], way: usize) -> Vec<Opening> {
    let tiling = &maze.mesh.tiling;
    let merit = |wall: Opening| {
        let (cell, side) = parts_of(wall);
        let spot = maze.mesh.spot(cell);
        let turn =
            tiling.direction(spot, side).map_or(4, |direction| (direction as i32 - 2 * way as i32).rem_euclid(8));
        (tiling.reach(spot, way), -turn.min(8 - turn))
    };
    let best = rim.iter().map(|&wall| merit(wall)).max();
    rim.iter().copied().filter(|&wall| Some(merit(wall)) == best).collect()
}

/// An entrance and an exit, far apart.
async fn in_the_rim(maze: &Maze, ends: Ends) -> Found {
    let rim = maze.mesh.rim();
    let [entrances, exits] = match ends {
        Ends::TopBottom => [0, 2].map(|way| facing(maze, &rim, way)),
        Ends::LeftRight => [3, 1].map(|way| facing(maze, &rim, way)),
        Ends::Longest | Ends::Farthest | Ends::Rim => [rim.clone(), rim],
    };
    let (distance, entrance) = farthest(maze, exits[0], &entrances).await;
    let (length, exit) = farthest(maze, entrance, &exits).await;
    let [first, start, goal] = [exits[0], entrance, exit].map(|wall| parts_of(wall).0);
    let mut openings = vec![entrance.min(exit), entrance.max(exit)];
    openings.dedup();
    Found { first, start, goal, lengths: [distance, length], openings }
}

/// Of some walls, the one with the longest walk to it, and that walk's length.
async fn farthest(maze: &Maze, from: Opening, walls: &[Opening]) -> (u32, Opening) {
    let distances = maze.measure(parts_of(from).0).await;
    let merits = walls.iter().map(|&wall| (distances[parts_of(wall).0 as usize], wall != from, wall));
    let (distance, _, wall) = merits.max().expect("every labyrinth has a rim");
    (distance, wall)
}
