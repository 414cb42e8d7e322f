//! The algorithms that go a row at a time: the binary tree, the sidewinder and Eller's. They need whole rows, in which each
//! cell touches the rows above and below.

use super::site::{Carver, SLICE, Site};
use crate::graph::Areas;
use crate::level::Mesh;

/// The side that leads east, and as wall bits those that lead up and down.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    pub east: usize,
    pub up: u8,
    pub down: u8,
}

impl Ways {
    pub fn of(mesh: &Mesh) -> Self {
        if mesh.is_plain() { Self { east: 1, up: 1, down: 4 } } else { Self { east: 0, up: 16 | 32, down: 2 | 4 } }
    }
}

/// Carves the row that begins at a cell. It is given each cell's inner sides, and may keep a number for each column.
type RowCarver = fn(&mut Site, Ways, u32, &[u8], &mut [u32]);

pub(super) struct ByRows {
    carve_row: RowCarver,
    inner: Vec<u8>,
    kept: Vec<u32>,
    next: u32,
}

impl ByRows {
    pub fn new(mesh: &Mesh, carve_row: RowCarver) -> Self {
        Self { carve_row, inner: mesh.all_inner_sides(), kept: (0..mesh.tiling.columns).collect(), next: 0 }
    }
}

impl Carver for ByRows {
    fn carve(&mut self, site: &mut Site) -> bool {
        let columns = self.kept.len();
        for row in self.inner[self.next as usize..].chunks(columns).take(SLICE / columns) {
            (self.carve_row)(site, Ways::of(&site.mesh), self.next, row, &mut self.kept);
            self.next += columns as u32;
        }
        self.next < site.mesh.len()
    }
}

fn is_heads(site: &mut Site) -> bool {
    site.die.roll(&mut site.rng) < 6
}

/// Each cell opens east or up.
pub(super) fn binary_tree(site: &mut Site, ways: Ways, first: u32, inner: &[u8], _: &mut [u32]) {
    for (&inner, cell) in inner.iter().zip(first..) {
        let sides = inner & (ways.up | 1 << ways.east);
        if sides != 0 {
            let side = site.pick(sides);
            site.change(cell, side);
        }
    }
}

/// A run goes on east, or ends and opens up from any one of its cells.
pub(super) fn sidewinder(site: &mut Site, ways: Ways, first: u32, inner: &[u8], _: &mut [u32]) {
    let mut run_start = 0;
    for column in 0..inner.len() {
        if column + 1 < inner.len() && (first == 0 || is_heads(site)) {
            site.change(first + column as u32, ways.east);
        } else if first > 0 {
            let chosen = run_start + site.rng.index(column + 1 - run_start);
            let side = site.pick(inner[chosen] & ways.up);
            site.change(first + chosen as u32, side);
            run_start = column + 1;
        }
    }
}

/// Neighbours of different sets may join, and then each set opens down at least once. In the last row all must join.
/// `sets` has, for each column, the first column of its set.
pub(super) fn eller(site: &mut Site, ways: Ways, first: u32, inner: &[u8], sets: &mut [u32]) {
    let columns = inner.len() as u32;
    let is_last = first + columns == site.mesh.len();
    let mut areas = Areas::new(inner.len());
    for (&set, column) in sets.iter().zip(0..) {
        areas.join(set, column);
    }
    for column in 1..columns {
        if (is_last || is_heads(site)) && areas.join(column - 1, column) {
            site.change(first + column - 1, ways.east);
        }
    }
    if is_last {
        return;
    }
    // Each set draws one cell that must open, every one as likely.
    let mut drawn = vec![(0, 0); inner.len()];
    for column in 0..columns {
        let (count, chosen) = &mut drawn[areas.root(column) as usize];
        *count += 1;
        *chosen = if site.rng.index(*count) == 0 { column } else { *chosen };
    }
    let mut first_below = vec![None; inner.len()];
    sets.iter_mut().zip(0..).for_each(|(set, column)| *set = column);
    // The one side down that every cell of a row has leads to the same column.
    let side = inner.iter().fold(ways.down, |sides, inner| sides & inner).trailing_zeros() as usize;
    for column in 0..columns {
        let set = areas.root(column) as usize;
        if drawn[set].1 == column || site.die.roll(&mut site.rng) < 4 {
            site.change(first + column, side);
            sets[column as usize] = *first_below[set].get_or_insert(column);
        }
    }
}
