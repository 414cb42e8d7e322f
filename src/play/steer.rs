//! From the direction asked for to the side of the cell that is taken.

use super::Game;
use crate::grid::{Direction, Grid};
use crate::level::Edge;
use std::cmp::Ordering;

/// So many eighths of a turn clockwise.
fn turned(direction: Direction, eighths: isize) -> Direction {
    Direction::ALL[(direction as isize + eighths).rem_euclid(8) as usize]
}

impl Game {
    fn open_side(&self, direction: Direction) -> Option<usize> {
        self.level.grid().side_toward(direction).filter(|&side| !self.is_wall(side))
    }

    /// Four arrows have to serve six sides, so where two sides are equally near, the choice is made such that
    /// every passage can still be taken.
    pub(super) fn nearest_side(&self, asked: Direction) -> Option<usize> {
        if let Some(side) = self.open_side(asked) {
            return Some(side);
        }
        // On squares only a diagonal may turn aside, and on hexes only an arrow.
        let is_arrow = (asked as usize).is_multiple_of(2);
        if is_arrow == (self.level.grid() == Grid::Square) {
            return None;
        }
        let (left, right) = match [-1, 1].map(|way| self.open_side(turned(asked, way))) {
            [Some(left), Some(right)] => (left, right),
            [left, right] => return left.or(right),
        };
        // Across open floor, up and down zigzag, and so keep to a straight line.
        let zigs = (self.cell.1 & 1 == 0) == ((asked as usize) < 4);
        Some(match self.reluctance(left, asked, -1).cmp(&self.reluctance(right, asked, 1)) {
            Ordering::Less => left,
            Ordering::Equal if !zigs => left,
            Ordering::Equal | Ordering::Greater => right,
        })
    }

    /// Of two sides, the lower is taken: one that no other arrow reaches, and then the less tried. `way` is -1 for
    /// the side to the left of the direction asked for, and 1 for the right.
    fn reluctance(&self, side: usize, asked: Direction, way: isize) -> (bool, u32, bool) {
        let grid = self.level.grid();
        let has_own_arrow =
            grid == Grid::Hex && [2, 3].iter().all(|far| self.open_side(turned(asked, way * far)).is_none());
        let is_door = self.level.terrain().edge(self.cell, side) != Edge::Floor;
        let tries = self.tries.get(&(self.cell + self.cell + grid.steps()[side])).copied();
        (has_own_arrow, tries.unwrap_or(u32::from(!is_door)), is_door)
    }
}
