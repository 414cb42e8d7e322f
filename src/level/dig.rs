//! Finding a place for a new door.

use super::{Edge, Level, Place};
use crate::grid::{Cell, Grid};
use crate::id::RoomId;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Rooms farther apart than a corridor of this cost get stairs.
const DEAREST: i32 = 400;
const STEP: i32 = 10;
const TURN: i32 = 6;

/// How far a cell lies from the middle of some, in some unit.
fn off_centre(grid: Grid, cells: &[Cell]) -> impl Fn(Cell) -> i32 + use<> {
    let [low, high] = Cell::bounds(cells.iter().copied());
    move |cell| grid.distance(cell * 2, low + high)
}

/// The cell of a room that best suits the end of some stairs: by a wall with nothing behind it, and apart from `taken`.
pub(crate) fn landing_cell(grid: Grid, cells: &[Cell], is_empty: &dyn Fn(Cell) -> bool, taken: &[Cell]) -> Cell {
    let off_centre = off_centre(grid, cells);
    let unfitness = |&&cell: &&Cell| {
        let space = taken.iter().map(|&other| grid.distance(cell, other)).fold(2, i32::min);
        (space == 0, !grid.steps().iter().any(|&step| is_empty(cell + step)), -space, off_centre(cell))
    };
    *cells.iter().min_by_key(unfitness).expect("a room has cells")
}

impl Level {
    /// The path of a short, straight corridor between two rooms, through a wall of each that has no door.
    pub(super) fn dig(&self, from: RoomId, to: RoomId) -> Option<Vec<Cell>> {
        let grid = self.grid();
        let steps = grid.steps();
        let [near, far] = [from, to].map(|room| off_centre(grid, &self.rooms()[room].cells));
        // Each entry is a cost, a cell, the side by which it was entered, and the cell before.
        let mut queue = BinaryHeap::new();
        for &cell in &self.rooms()[from].cells {
            for side in (0..steps.len()).filter(|&side| self.terrain().edge(cell, side) == Edge::Wall) {
                queue.push(Reverse((near(cell), <[i32; 2]>::from(cell + steps[side]), side, <[i32; 2]>::from(cell))));
            }
        }
        let mut before: FxHashMap<Cell, Cell> = FxHashMap::default();
        while let Some(Reverse((cost, [x, y], entered, [from_x, from_y]))) = queue.pop() {
            let [cell, last] = [Cell(x, y), Cell(from_x, from_y)];
            match self.place(cell) {
                Some(Place::Room(room))
                    if room == to
                        && self.terrain().edge(cell, (entered + steps.len() / 2) % steps.len()) == Edge::Wall =>
                {
                    let mut path: Vec<Cell> =
                        std::iter::successors(Some(last), |cell| before.get(cell).copied()).collect();
                    path.reverse();
                    path.push(cell);
                    return Some(path);
                }
                None if cost < DEAREST && !before.contains_key(&cell) => _ = before.insert(cell, last),
                _ => continue,
            }
            for (side, &step) in steps.iter().enumerate() {
                let arrival = if self.room_at(cell + step) == Some(to) { far(cell + step) } else { 0 };
                let cost = cost + STEP + arrival + if side == entered { 0 } else { TURN };
                queue.push(Reverse((cost, (cell + step).into(), side, cell.into())));
            }
        }
        None
    }

    /// The two ends of new stairs.
    pub(super) fn stair_ends(&self, rooms: [RoomId; 2]) -> Vec<Cell> {
        let taken: Vec<Cell> = self.doors().iter().flat_map(|door| [door.path[0], door.gate()[1]]).collect();
        let end = |room: RoomId| {
            let own: Vec<Cell> = taken.iter().copied().filter(|&cell| self.room_at(cell) == Some(room)).collect();
            landing_cell(self.grid(), &self.rooms()[room].cells, &|cell| self.place(cell).is_none(), &own)
        };
        rooms.map(end).into()
    }
}
