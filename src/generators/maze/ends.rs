//! Where a labyrinth begins and ends.

use crate::level::{Maze, Opening, parts_of};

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

/// The cell farthest from the first, the one farthest from that, and how far.
pub(super) fn by_two_sweeps(maze: &Maze) -> [u32; 3] {
    let start = maze.sweep(0).farthest();
    let sweep = maze.sweep(start);
    [start, sweep.farthest(), sweep.distances[sweep.farthest() as usize]]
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

/// Opens an entrance and an exit, far apart. Returns the cell that the search began from, and the length of the solution.
pub(super) fn open(maze: &mut Maze, ends: Ends) -> [u32; 2] {
    let rim = maze.mesh.rim();
    let [entrances, exits] = match ends {
        Ends::TopBottom => [0, 2].map(|way| facing(maze, &rim, way)),
        Ends::LeftRight => [3, 1].map(|way| facing(maze, &rim, way)),
        Ends::Longest | Ends::Farthest | Ends::Rim => [rim.clone(), rim],
    };
    let farthest = |from: Opening, walls: &[Opening]| {
        let distances = maze.distances(parts_of(from).0);
        walls
            .iter()
            .map(|&wall| (distances[parts_of(wall).0 as usize], wall != from, wall))
            .max()
            .expect("every labyrinth has a rim")
    };
    let (.., entrance) = farthest(exits[0], &entrances);
    let (length, _, exit) = farthest(entrance, &exits);
    [maze.start, maze.goal] = [entrance, exit].map(|wall| parts_of(wall).0);
    maze.openings = vec![entrance.min(exit), entrance.max(exit)];
    maze.openings.dedup();
    [parts_of(exits[0]).0, length]
}
