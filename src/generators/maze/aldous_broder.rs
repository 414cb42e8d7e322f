//! The Aldous–Broder algorithm: one random walk, which carves whenever it comes to a new cell. Every labyrinth is equally
//! likely, but the last few cells take it a long time to find.

use super::site::{Carver, SLICE, Site};
use crate::level::Mesh;

pub(super) struct AldousBroder {
    inner: Vec<u8>,
    walker: u32,
}

impl AldousBroder {
    pub const MOST_CELLS: u32 = 100_000;

    pub fn new(mesh: &Mesh) -> Self {
        Self { inner: mesh.all_inner_sides(), walker: mesh.middle() }
    }
}

impl Carver for AldousBroder {
    fn carve(&mut self, site: &mut Site) -> bool {
        let solid = site.mesh.solid();
        for _ in 0..SLICE * 2 {
            if site.left() == 0 {
                return false;
            }
            let side = site.pick(self.inner[self.walker as usize]);
            let is_new = site.maze.walls[site.mesh.beyond(self.walker, side) as usize] == solid;
            self.walker = if is_new { site.change(self.walker, side) } else { site.stroll(self.walker, side) };
        }
        true
    }
}
