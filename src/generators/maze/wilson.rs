//! Wilson's algorithm: random walks with their loops erased, which makes every labyrinth equally likely.

use super::site::{Carver, SLICE, Site};
use crate::level::Mesh;

pub(super) struct Wilson {
    /// For each cell: its inner sides, or 0 once it is in the labyrinth; and the side that a walk last left it by.
    /// Keeping only the last is what erases the loops.
    cells: Box<[[u8; 2]]>,
    walk_start: u32,
    walker: u32,
}

impl Wilson {
    pub fn new(mesh: &Mesh) -> Self {
        let mut cells: Box<[_]> = mesh.all_inner_sides().into_iter().map(|inner| [inner, 0]).collect();
        cells[mesh.middle() as usize][0] = 0;
        Self { cells, walk_start: 0, walker: 0 }
    }
}

impl Carver for Wilson {
    fn carve(&mut self, site: &mut Site) -> bool {
        let mut walker = self.walker;
        for _ in 0..SLICE * 2 {
            let Some([inner, left_by]) = self.cells.get_mut(walker as usize) else { break };
            if *inner != 0 {
                let side = site.pick(*inner);
                *left_by = side as u8;
                walker = site.stroll(walker, side);
                continue;
            }
            let mut at = self.walk_start;
            while std::mem::take(&mut self.cells[at as usize][0]) != 0 {
                at = site.change(at, self.cells[at as usize][1].into());
            }
            self.walk_start += 1;
            walker = self.walk_start;
        }
        self.walker = walker;
        site.left() > 0
    }
}
