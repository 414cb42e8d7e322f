//! From the direction asked for to the side of the cell that is taken.

use super::Game;
use crate::grid::{Cell, Direction, Grid};
use crate::level::{Cells, Edge};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;
use std::f64::consts::FRAC_PI_4;

/// How far from the way asked for a passage on rings may lead, in eighths of a turn.
const WIDEST_TURN: f64 = 1.2;

/// When each door, or the floor beside one, was last tried, so that an arrow with two ways to go can take turns.
#[derive(Default)]
pub(super) struct Turns {
    last: FxHashMap<(Cell, usize), u64>,
    count: u64,
}

impl Turns {
    pub fn note(&mut self, cell: Cell, side: usize) {
        self.count += 1;
        self.last.insert((cell, side), self.count);
    }

    /// 0 if never.
    fn last(&self, cell: Cell, side: usize) -> u64 {
        self.last.get(&(cell, side)).copied().unwrap_or(0)
    }
}

/// So many eighths of a turn clockwise.
fn turned(direction: Direction, eighths: isize) -> Direction {
    Direction::ALL[(direction as isize + eighths).rem_euclid(8) as usize]
}

impl Game {
    fn open_side(&self, direction: Direction) -> Option<usize> {
        self.level.side_toward(self.cell, direction).filter(|&side| !self.is_wall(side))
    }

    /// Four arrows have to serve six sides, so where two sides are equally near, the choice is made such that
    /// every passage can still be taken.
    pub(super) fn nearest_side(&mut self, asked: Direction) -> Option<usize> {
        if let Some(side) = self.open_side(asked) {
            return Some(side);
        }
        // On squares only a diagonal may turn aside, and elsewhere only an arrow.
        let is_arrow = (asked as usize).is_multiple_of(2);
        let may_turn = match self.level.cells() {
            Cells::Square | Cells::Triangle => !is_arrow,
            Cells::Hex | Cells::Polar => is_arrow,
        };
        let side = if may_turn { self.side_beside(asked) } else { None };
        if side.is_none() && self.level.cells() == Cells::Polar { self.side_by_bearing(asked) } else { side }
    }

    /// How far from the way asked for a side leads, in eighths of a turn.
    fn eighths_off(&self, side: usize, asked: Direction) -> f64 {
        let [x, y] = self.level.position(self.cell);
        let [to_x, to_y] = self.level.position(self.level.terrain().beyond(self.cell, side));
        let bearing = (to_x - x).atan2(y - to_y) / FRAC_PI_4;
        ((bearing - f64::from(asked as u8) + 12.0) % 8.0 - 4.0).abs()
    }

    /// On rings, the open side that leads most nearly the way asked for, whatever its name.
    fn side_by_bearing(&self, asked: Direction) -> Option<usize> {
        let eighths_off = |side| self.eighths_off(side, asked);
        let open = (0..self.level.terrain().sides()).filter(|&side| !self.is_wall(side));
        open.filter(|&side| eighths_off(side) < WIDEST_TURN).min_by(|&a, &b| eighths_off(a).total_cmp(&eighths_off(b)))
    }

    /// An open side that is named an eighth of a turn from the way asked for.
    fn side_beside(&mut self, asked: Direction) -> Option<usize> {
        let (left, right) = match [-1, 1].map(|way| self.open_side(turned(asked, way))) {
            [Some(left), Some(right)] => (left, right),
            [left, right] => return left.or(right),
        };
        // Across open floor, up and down zigzag, and so keep to a straight line. On rings the nearer is first.
        let zigs = match self.level.cells() {
            Cells::Polar => self.eighths_off(right, asked) < self.eighths_off(left, asked),
            _ => (self.cell.1 & 1 == 0) == ((asked as usize) < 4),
        };
        let doors = [left, right].map(|side| self.is_door(side));

        let order = self.reluctance(left, asked, -1, doors).cmp(&self.reluctance(right, asked, 1, doors));
        let side = match order {
            Ordering::Less => left,
            Ordering::Equal if !zigs => left,
            Ordering::Equal | Ordering::Greater => right,
        };
        if doors.contains(&true) {
            self.turns.note(self.cell, side);
        }
        Some(side)
    }

    /// Each passage of a labyrinth counts as one, since there is no way round it.
    fn is_door(&self, side: usize) -> bool {
        self.level.maze().is_some() || self.level.terrain().edge(self.cell, side) != Edge::Floor
    }

    /// Of two sides, the lower is taken: one that no other arrow reaches, then the one tried longer ago, then a door.
    /// `way` is -1 for the side to the left of the direction asked for, and 1 for the right.
    fn reluctance(&self, side: usize, asked: Direction, way: isize, doors: [bool; 2]) -> (bool, u64, bool) {
        let grid = self.level.grid();
        let has_own_arrow =
            grid == Grid::Hex && [2, 3].iter().all(|far| self.open_side(turned(asked, way * far)).is_none());
        let sides = grid.steps().len();
        // In the bend of a corridor, the way that the player came by counts as tried, so that they go on.
        let came = if doors == [true, true] && self.level.cells() != Cells::Polar {
            self.turns.last(self.cell + grid.steps()[side], (side + sides / 2) % sides)
        } else {
            0
        };
        let tried = if doors.contains(&true) { self.turns.last(self.cell, side) } else { 0 };
        (has_own_arrow, tried.max(came), !self.is_door(side))
    }
}
