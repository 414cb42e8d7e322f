//! From the direction asked for to the side of the cell that is taken.

use super::{Edge, Game};
use crate::grid::{Direction, Grid};

impl Game {
    /// Four arrows have to serve six sides, so where two sides are equally near, the choice is made such that
    /// every passage can still be taken.
    pub(super) fn nearest_side(&self, direction: Direction) -> Option<usize> {
        let grid = self.level.grid();
        let side = |direction: usize| grid.directions().iter().position(|&own| own as usize == direction % 8);
        let open = |direction: usize| side(direction).filter(|&side| self.edge(self.cell, side) != Edge::Wall);
        let asked = direction as usize;
        // Only what has no side of its own may turn aside, and on hexes east and west, which serve as arrows.
        let is_arrow = asked.is_multiple_of(2);
        if open(asked).is_some() || is_arrow == (grid == Grid::Square) {
            return open(asked);
        }
        // Each is a neighbouring direction, the arrow on its far side, and the direction beyond that.
        let [left, right] = [[7, 6, 5], [1, 2, 3]].map(|turns| turns.map(|turn| open(asked + turn)));
        let (Some(a), Some(b)) = (left[0], right[0]) else { return left[0].or(right[0]) };
        let rank = |side: usize, [_, arrow, beyond]: [Option<usize>; 3]| {
            let has_own_arrow = grid == Grid::Hex && arrow.is_none() && beyond.is_none();
            let is_door = self.edge(self.cell, side) != Edge::Floor;
            let tries = self.tries.get(&(self.cell + self.cell + grid.steps()[side])).copied();
            (has_own_arrow, tries.unwrap_or(u32::from(!is_door)), is_door)
        };
        // Across open floor, up and down zigzag, and so keep to a straight line.
        let zig = (self.cell.1 & 1 == 0) == (asked < 4);
        Some(match rank(a, left).cmp(&rank(b, right)) {
            std::cmp::Ordering::Equal if zig => b,
            std::cmp::Ordering::Greater => b,
            _ => a,
        })
    }
}
