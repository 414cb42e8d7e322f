//! Ways to go: a hint toward the goal, and the walk to a cell that was tapped.

use super::Game;
use crate::access::{Flag, Pass};
use crate::grid::{Cell, Direction};
use crate::level::{Edge, Map, Place, Plan, find_way};
use crate::{proof, slices};
use std::sync::Arc;

/// A tap on a far cell of a huge level gives up after looking at this many.
const LONGEST_SEARCH: usize = 250_000;

#[derive(Default)]
pub(super) struct Guide {
    /// The rest of the walk last hinted at, backwards. Keeping to one plan stops hints from wavering between two.
    walk: Vec<Cell>,
    /// How many moves had been made by its first cell.
    moves: u32,
    /// The moves of a labyrinth's solution, once they have been counted.
    shortest: Option<Option<u32>>,
}

impl Guide {
    pub fn forget(&mut self) {
        self.walk.clear();
    }
}

impl Game {
    /// How many moves a labyrinth's solution has.
    pub fn shortest(&mut self) -> Option<u32> {
        let maze = self.level.maze()?;
        self.level.known_shortest().or_else(|| *self.guide.shortest.get_or_insert_with(|| maze.shortest()))
    }

    /// The next move of a winning walk; `None` if the game is won, or can no longer be.
    pub fn hint(&mut self) -> Option<Direction> {
        if let Some(puzzle) = &mut self.run.puzzle {
            return puzzle.hint();
        }
        if self.won() {
            return None;
        }
        let next = match self.level.map().clone() {
            Map::Maze(maze) => maze.cell(slices::finish(maze.wave_from_goal()).nearer(&maze, maze.index(self.cell)?)?),
            Map::Plan(plan) => self.next_in_rooms(&plan)?,
        };
        self.level.moves_along(&[self.cell, next]).pop()
    }

    fn next_in_rooms(&mut self, plan: &Arc<Plan>) -> Option<Cell> {
        let guide = &mut self.guide;
        if self.moves == guide.moves + 1 {
            guide.walk.pop();
        }
        if self.moves.abs_diff(guide.moves) > 1 || guide.walk.last() != Some(&self.cell) {
            let doors = proof::way_on(&self.access, &self.progress)?;
            guide.walk = self.level.atlas(plan).trace(self.cell, self.progress.now.room, doors.into_iter());
            guide.walk.reverse();
        }
        guide.moves = self.moves;
        guide.walk.iter().rev().nth(1).copied()
    }

    /// The moves to a cell. It keeps to doors that are free if it can; else it leads up to the one that refuses.
    /// With `fog`, it crosses only what has been seen, and one step beyond.
    pub fn way_to(&self, target: Cell, fog: bool) -> Vec<Direction> {
        if let Some(puzzle) = &self.run.puzzle {
            return puzzle.way_to(target, fog);
        }
        let terrain = self.level.terrain();
        let target = self.level.plan().and_then(|_| self.beyond_stairs_at(target)).unwrap_or(target);
        if self.level.place(target).is_none() {
            return Vec::new();
        }
        let tolerances = [Pass::Free, Pass::Spends(Flag::default()), Pass::Refused];
        for dearest in &tolerances[..if self.level.doors().is_empty() { 1 } else { 3 }] {
            // A tap just beyond a wall tries that wall, but no walk is led through a door that has not been found.
            let is_known = |cell: Cell, side: usize| match self.level.terrain().edge(cell, side) {
                Edge::Doors(doors) if self.are_hidden(doors) => {
                    cell == self.cell && terrain.beyond(cell, side) == target
                }
                _ => self.has_seen_cell(cell),
            };
            let is_open = |cell, side| (!fog || is_known(cell, side)) && self.cost(cell, side) <= dearest.cost();
            let step = |cell, side| is_open(cell, side).then(|| terrain.beyond(cell, side));
            if let Some(way) = find_way(terrain.sides(), [self.cell, target], LONGEST_SEARCH, &step) {
                return self.level.moves_along(&[&[self.cell][..], &way].concat());
            }
        }
        Vec::new()
    }

    /// Where stairs come out, if this cell is where they are drawn, or the player's own and beside them.
    fn beyond_stairs_at(&self, target: Cell) -> Option<Cell> {
        self.level.grid().steps().iter().enumerate().find_map(|(side, &step)| {
            let near = if target == self.cell {
                target
            } else {
                self.level.place(target).is_none().then_some(target - step)?
            };
            Some(self.level.terrain().beyond(near, side)).filter(|&far| far != near + step)
        })
    }

    /// What a step from any cell would cost this player, as [`Pass::cost`] rates it. A wall is dearer than any door.
    fn cost(&self, cell: Cell, side: usize) -> u8 {
        let doors = match self.level.terrain().edge(cell, side) {
            Edge::Wall => return u8::MAX,
            Edge::Floor => return 0,
            Edge::Doors(doors) => doors,
        };
        let next = cell + self.level.grid().steps()[side];
        let door = &self.level.doors()[doors[0]];
        let room = match door.gate() {
            _ if door.stairs => self.level.room_at(cell).unwrap_or(door.from),
            gate if gate == [cell, next] => door.from,
            gate if gate == [next, cell] => door.to,
            _ => return 0,
        };
        let is_retreat = self.level.place(self.cell) == Some(Place::Corridor(doors[0])) && self.room() != Some(room);
        if is_retreat { 0 } else { self.door_among(doors, room).1.cost() }
    }
}
