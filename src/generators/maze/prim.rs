//! Prim's algorithm: one area grows by a random cell of its frontier.

use super::site::{Carver, SLICE, Site};
use crate::level::{Mesh, sides_in};

pub(super) struct Prim {
    /// For each cell: its inner sides; and the sides on which the area touches it, with `INSIDE`.
    cells: Box<[[u8; 2]]>,
    frontier: Vec<u32>,
}

const INSIDE: u8 = 64;

impl Prim {
    pub fn new(mesh: &Mesh) -> Self {
        let mut prim =
            Self { cells: mesh.all_inner_sides().into_iter().map(|inner| [inner, 0]).collect(), frontier: Vec::new() };
        prim.take_in(mesh, mesh.middle());
        prim
    }

    #[inline(always)]
    fn take_in(&mut self, mesh: &Mesh, cell: u32) {
        let [inner, touching] = self.cells[cell as usize];
        self.cells[cell as usize][1] |= INSIDE;
        for side in sides_in(inner & !touching) {
            let (neighbour, back) = mesh.across(cell, side);
            let touching = &mut self.cells[neighbour as usize][1];
            if *touching == 0 {
                self.frontier.push(neighbour);
            }
            *touching |= 1 << back;
        }
    }
}

impl Carver for Prim {
    fn carve(&mut self, site: &mut Site) -> bool {
        for _ in 0..site.left().min(SLICE / 4) {
            let cell = self.frontier.swap_remove(site.rng.index(self.frontier.len()));
            let side = site.pick(self.cells[cell as usize][1]);
            let (inside, back) = site.mesh.across(cell, side);
            site.change(inside, back);
            self.take_in(&site.mesh, cell);
        }
        site.left() > 0
    }
}
