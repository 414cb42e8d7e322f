//! Ways to go: a hint toward the goal, and the walk to a cell that was tapped.

use super::{Edge, Game};
use crate::grid::{Cell, Direction};
use crate::level::Place;
use crate::proof;
use crate::rules::Passage;

#[derive(Default)]
pub(super) struct Guide {
    /// The rest of the walk last hinted at, backwards, and the number of moves made by its first cell. Keeping to
    /// one plan stops hints from wavering between two.
    walk: Vec<Cell>,
    moves: u32,
    /// Each cell's distance from a labyrinth's goal.
    distances: Vec<u32>,
}

impl Guide {
    pub fn forget(&mut self) {
        self.walk.clear();
    }
}

impl Game {
    /// How many moves a labyrinth's solution has.
    pub fn shortest(&mut self) -> Option<u32> {
        let start = self.level.maze()?.start;
        self.level
            .known_solution()
            .or_else(|| Some(self.distances()?[start as usize]))
            .filter(|&moves| moves != crate::graph::NONE)
    }

    fn distances(&mut self) -> Option<&[u32]> {
        let maze = self.level.maze()?;
        if self.guide.distances.is_empty() {
            self.guide.distances = maze.distances(maze.goal);
        }
        Some(&self.guide.distances)
    }

    /// The next move of a winning walk; `None` if the game is won, or can no longer be.
    pub fn hint(&mut self) -> Option<Direction> {
        if let Some(puzzle) = &mut self.run.puzzle {
            return puzzle.hint();
        }
        (!self.won()).then_some(())?;
        let (level, here) = (self.level.clone(), self.cell);
        let next = if let Some(maze) = level.maze() {
            let (here, distances) = (maze.index(here)?, self.distances()?);
            maze.cell(maze.nearer(distances, here)?)
        } else {
            let guide = &mut self.guide;
            if self.moves == guide.moves + 1 {
                guide.walk.pop();
            }
            if self.moves.abs_diff(guide.moves) > 1 || guide.walk.last() != Some(&here) {
                let (rules, progress) = self.keys.as_ref()?;
                guide.walk = level.trace(here, progress.now.room, &proof::way_on(rules, progress)?);
                guide.walk.reverse();
            }
            guide.moves = self.moves;
            *guide.walk.iter().rev().nth(1)?
        };
        level.grid().moves(&[here, next]).pop()
    }

    /// The moves to a cell. It keeps to doors that are free if it can; else it leads up to the one that refuses.
    /// With `fog`, it crosses only what has been seen, and one step beyond.
    pub fn way_to(&self, target: Cell, fog: bool) -> Vec<Direction> {
        if let Some(puzzle) = &self.run.puzzle {
            return puzzle.way_to(target, false);
        }
        let (level, steps) = (&self.level, self.level.grid().steps());
        let on_map = level.place(target).is_some() || level.maze().is_some_and(|maze| maze.index(target).is_some());
        let within = |dearest: Passage| {
            level.find_way(self.cell, target, &|cell, side| {
                (!fog || self.sight.has_cell(level, cell))
                    && match (self.edge(cell, side), level.plan()) {
                        (Edge::Door(index), Some(plan)) => {
                            let (door, next) = (&plan.doors[index as usize], cell + steps[side]);
                            let side = if door.gate() == [cell, next] { door.from.0 } else { door.to.0 };
                            let is_retreat =
                                level.place(self.cell) == Some(Place::Corridor(index)) && self.room() != Some(side);
                            !door.gate().contains(&cell)
                                || !door.gate().contains(&next)
                                || is_retreat
                                || self.passage(index, side) <= dearest
                        }
                        (edge, _) => edge != Edge::Wall,
                    }
            })
        };
        let costs = [Passage::Opens(u32::MAX), Passage::Spends(u32::MAX), Passage::Refused];
        let way =
            costs.into_iter().take(if level.plan().is_some() { 3 } else { 1 }).filter(|_| on_map).find_map(within);
        level.grid().moves(&[&[self.cell][..], &way.unwrap_or_default()].concat())
    }
}
