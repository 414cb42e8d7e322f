//! Kruskal's algorithm: walls fall in random order wherever they part two areas.

use super::site::{Carver, SLICE, Site};
use crate::graph::Areas;
use crate::level::{Mesh, Opening, opening, parts_of};

pub(super) struct Kruskal {
    untried: Vec<Opening>,
    areas: Areas,
}

impl Kruskal {
    pub fn new(mesh: &Mesh) -> Self {
        let inner = mesh.all_inner_sides();
        let mut untried = Vec::with_capacity(inner.len() * mesh.sides() / 2);
        for side in (0..mesh.sides()).rev() {
            let is_from_later = |&cell: &u32| inner[cell as usize] >> side & 1 == 1 && mesh.beyond(cell, side) < cell;
            untried.extend((0..mesh.len()).filter(is_from_later).map(|cell| opening(cell, side)));
        }
        Self { untried, areas: Areas::new(inner.len()) }
    }
}

impl Carver for Kruskal {
    fn carve(&mut self, site: &mut Site) -> bool {
        // Drawing a whole slice before joining lets the processor overlap the cache misses.
        let left = self.untried.len().saturating_sub(SLICE / 4);
        for last in (left..self.untried.len()).rev() {
            self.untried.swap(last, site.rng.below(last as u32 + 1) as usize);
        }
        for wall in self.untried.drain(left..) {
            let [a, b] = site.mesh.ends_of(wall);
            if self.areas.join(a, b) {
                site.change(a, parts_of(wall).1);
            }
        }
        site.left() > 0
    }
}
