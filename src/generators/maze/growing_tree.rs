//! The growing tree: carve on from the newest active cell half of the time, as the backtracker does, and otherwise from
//! any, as Prim's algorithm does.

use super::site::{Carver, Fresh, SLICE, Site};
use crate::level::Mesh;

pub(super) struct GrowingTree {
    inner: Vec<u8>,
    fresh: Fresh,
    active: Vec<u32>,
}

impl GrowingTree {
    pub fn new(mesh: &Mesh) -> Self {
        let mut tree = Self { inner: mesh.all_inner_sides(), fresh: Fresh::new(mesh), active: Vec::new() };
        tree.visit(mesh, mesh.middle());
        tree
    }

    fn visit(&mut self, mesh: &Mesh, cell: u32) {
        self.fresh.visit(mesh, cell, self.inner[cell as usize]);
        self.active.push(cell);
    }
}

impl Carver for GrowingTree {
    fn carve(&mut self, site: &mut Site) -> bool {
        for _ in 0..site.left().min(SLICE / 4) {
            let takes_newest = site.die.roll(&mut site.rng) < 6;
            let cell = loop {
                let place = if takes_newest { self.active.len() - 1 } else { site.rng.index(self.active.len()) };
                if self.fresh.sides(self.active[place]) != 0 {
                    break self.active[place];
                }
                self.active.swap_remove(place);
            };
            let side = site.pick(self.fresh.sides(cell));
            let next = site.change(cell, side);
            self.visit(&site.mesh, next);
        }
        site.left() > 0
    }
}
