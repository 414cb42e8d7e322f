//! Finding a place for a new door.

use super::{Door, Plan};
use crate::grid::{Cell, Grid};
use crate::id::{ById, RoomId};
use rustc_hash::{FxHashMap, FxHashSet};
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
    let taken: FxHashSet<Cell> = taken.iter().copied().collect();
    let unfitness = |&&cell: &&Cell| {
        let has_beside = |test: &dyn Fn(Cell) -> bool| grid.steps().iter().any(|&step| test(cell + step));
        let is_taken = taken.contains(&cell);
        (is_taken, !has_beside(is_empty), !is_taken && has_beside(&|cell| taken.contains(&cell)), off_centre(cell))
    };
    *cells.iter().min_by_key(unfitness).expect("a room has cells")
}

/// What lies where, kept up to date through a list of edits so that each new door costs only its own search.
pub(super) struct Ground {
    /// `None` for a corridor.
    owners: FxHashMap<Cell, Option<RoomId>>,
    /// For each room, the ways out that its doors take, each as the room's cell and the one beyond.
    mouths: ById<RoomId, Vec<[Cell; 2]>>,
}

/// Stairs are taken to leave by any side of their cell, which is marked by giving that twice.
fn mouths_of(door: &Door) -> [[Cell; 2]; 2] {
    let [before, last] = door.gate();
    if door.stairs { [[before; 2], [last; 2]] } else { [[door.path[0], door.path[1]], [last, before]] }
}

impl Ground {
    pub fn new(plan: &Plan) -> Self {
        let mut ground = Self { owners: FxHashMap::default(), mouths: ById::default() };
        for (id, room) in plan.each_room() {
            ground.owners.extend(room.cells.iter().map(|&cell| (cell, Some(id))));
            ground.mouths.push(Vec::new());
        }
        for door in &plan.doors {
            ground.add(door);
        }
        ground
    }

    pub fn add(&mut self, door: &Door) {
        self.owners.extend(door.corridor().iter().map(|&cell| (cell, None)));
        for (room, mouth) in door.ends().into_iter().zip(mouths_of(door)) {
            self.mouths[room].push(mouth);
        }
    }

    pub fn remove(&mut self, door: &Door) {
        for cell in door.corridor() {
            self.owners.remove(cell);
        }
        for (room, mouth) in door.ends().into_iter().zip(mouths_of(door)) {
            let mouths = &mut self.mouths[room];
            // Turning a door round does not change its mouths.
            let place = mouths.iter().position(|&own| own == mouth).expect("it was added");
            mouths.swap_remove(place);
        }
    }

    /// The path of a short, straight corridor between two rooms, through a wall of each that has no door.
    pub fn dig(&self, plan: &Plan, from: RoomId, to: RoomId) -> Option<Vec<Cell>> {
        let steps = plan.grid.steps();
        let [near, far] = [from, to].map(|room| off_centre(plan.grid, &plan.rooms[room].cells));
        let taken: FxHashSet<[Cell; 2]> = self.mouths[from].iter().chain(&self.mouths[to]).copied().collect();
        let is_wall = |cell: Cell, beyond: Cell| !taken.contains(&[cell, beyond]) && !taken.contains(&[cell; 2]);
        let is_in = |room: RoomId, cell: Cell| self.owners.get(&cell) == Some(&Some(room));
        // Each entry is a cost, a cell, the side by which it was entered, and the cell before.
        let mut queue = BinaryHeap::new();
        for &cell in &plan.rooms[from].cells {
            for (side, &step) in steps.iter().enumerate() {
                if !is_in(from, cell + step) && is_wall(cell, cell + step) {
                    queue.push(Reverse((near(cell), <[i32; 2]>::from(cell + step), side, <[i32; 2]>::from(cell))));
                }
            }
        }
        let mut before: FxHashMap<Cell, Cell> = FxHashMap::default();
        while let Some(Reverse((cost, [x, y], entered, [from_x, from_y]))) = queue.pop() {
            let [cell, last] = [Cell(x, y), Cell(from_x, from_y)];
            match self.owners.get(&cell) {
                Some(&room) if room == Some(to) && is_wall(cell, last) => {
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
                let arrival = if is_in(to, cell + step) { far(cell + step) } else { 0 };
                let cost = cost + STEP + arrival + if side == entered { 0 } else { TURN };
                queue.push(Reverse((cost, (cell + step).into(), side, cell.into())));
            }
        }
        None
    }

    /// The two ends of new stairs.
    pub fn stair_ends(&self, plan: &Plan, rooms: [RoomId; 2]) -> Vec<Cell> {
        let end = |room: RoomId| {
            let taken: Vec<Cell> = self.mouths[room].iter().map(|&[cell, _]| cell).collect();
            landing_cell(plan.grid, &plan.rooms[room].cells, &|cell| !self.owners.contains_key(&cell), &taken)
        };
        rooms.map(end).into()
    }
}
