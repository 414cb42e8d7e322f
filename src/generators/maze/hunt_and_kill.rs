//! Hunt and kill: walk into new cells until there is none, then hunt row by row for the first new cell beside the labyrinth.

use super::site::{Carver, Fresh, SLICE, Site};
use crate::level::{Mesh, sides_in};

pub(super) struct HuntAndKill {
    inner: Vec<u8>,
    fresh: Fresh,
    /// A bit for each new cell beside the labyrinth, so that a hunt need not look at every cell.
    prey: Vec<u64>,
    /// No word of those before this one has a bit.
    first_word: usize,
    walker: u32,
}

impl HuntAndKill {
    pub fn new(mesh: &Mesh) -> Self {
        let prey = vec![0; mesh.len().div_ceil(64) as usize];
        let mut hunter =
            Self { inner: mesh.all_inner_sides(), fresh: Fresh::new(mesh), prey, first_word: 0, walker: 0 };
        hunter.visit(mesh, mesh.middle());
        hunter
    }

    fn visit(&mut self, mesh: &Mesh, cell: u32) {
        self.walker = cell;
        self.fresh.visit(mesh, cell, self.inner[cell as usize]);
        self.prey[cell as usize / 64] &= !(1 << (cell % 64));
        for other in sides_in(self.fresh.sides(cell)).map(|side| mesh.beyond(cell, side) as usize) {
            self.prey[other / 64] |= 1 << (other % 64);
            self.first_word = self.first_word.min(other / 64);
        }
    }
}

impl Carver for HuntAndKill {
    fn carve(&mut self, site: &mut Site) -> bool {
        for _ in 0..site.left().min(SLICE / 4) {
            let (from, side) = match self.fresh.sides(self.walker) {
                0 => {
                    while self.prey[self.first_word] == 0 {
                        self.first_word += 1;
                    }
                    let found = 64 * self.first_word as u32 + self.prey[self.first_word].trailing_zeros();
                    let side = site.pick(self.inner[found as usize] & !self.fresh.sides(found));
                    site.mesh.across(found, side)
                }
                sides => (self.walker, site.pick(sides)),
            };
            let next = site.change(from, side);
            self.visit(&site.mesh, next);
        }
        site.left() > 0
    }
}
