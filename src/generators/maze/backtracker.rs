//! The recursive backtracker, with a stack of its own: long winding passages.

use super::ends::Found;
use super::site::{Carver, PICK, SLICE, Site, pick};
use crate::level::{Mesh, opening};
use std::cell::Cell;

pub(super) struct Backtracker {
    /// The headings that may still enter each cell, as wall bits: none once it is visited. In a plain rectangle, none wraps
    /// round from another row either, and there is an empty row above and below. That spares every test for the edge.
    fresh: Vec<u8>,
    /// The index and the depth of only those cells that still had another way on. It ends at `top`.
    stack: Vec<[u32; 2]>,
    top: usize,
    here: [u32; 2],
    dead_ends: Vec<DeadEnd>,
    /// In a plain rectangle, the stride that each entry of `PICK` leads to. One look-up is all that the next step waits for.
    strides: [u32; 256],
}

/// Depths are distances from the corner.
#[derive(Clone, Copy)]
struct DeadEnd {
    cell: u32,
    depth: u32,
    /// The depth that carving then backed up to.
    fork: u32,
}

impl Backtracker {
    pub fn new(mesh: &Mesh) -> Self {
        let cells = mesh.len() as usize;
        let margin = if mesh.is_plain() { mesh.tiling.columns as usize } else { 0 };
        let mut fresh = vec![0; cells + 2 * margin + 1];
        fresh[margin + 1..margin + cells].fill(mesh.solid());
        for row in fresh[margin..margin + cells].chunks_mut(margin.max(1)).take_while(|_| mesh.is_plain()) {
            row[0] &= !2;
            row[margin - 1] &= !8;
        }
        // About a tenth of the cells end up as dead ends.
        let mut dead_ends = Vec::with_capacity(cells / 9);
        dead_ends.push(DeadEnd { cell: 0, depth: 0, fork: 0 });
        let sides = mesh.strides();
        let strides = std::array::from_fn(|entry| sides[usize::from(PICK[entry / 16][entry % 16] & 3)]);
        Self { strides, fresh, stack: vec![[0; 2]; SLICE.min(cells) / 2], top: 0, here: [0, 0], dead_ends }
    }

    /// It is compiled once for plain rectangles and once for the rest, so that neither asks at each step which it is.
    fn dig<const IS_PLAIN: bool>(&mut self, site: &mut Site, count: usize) {
        self.stack.resize(self.stack.len().max(self.top + count), [0; 2]);
        let logged = site.log.len();
        site.log.resize(logged + count, 0);
        // The loop works on locals, which stay in registers.
        let Site { mesh, rng, .. } = site;
        let mesh = &**mesh;
        let fresh = Cell::from_mut(&mut self.fresh[..]).as_slice_of_cells();
        let stack = &mut self.stack[..];
        let [mut cell, mut depth] = self.here;
        let mut top = self.top;
        let mut die = site.die;
        let margin = if IS_PLAIN { mesh.tiling.columns as usize } else { 0 };
        let strides = &self.strides;
        let walls = &mut site.maze.walls[..];
        // Views of one length, so that one test of an index serves them all.
        let [north, east, south, west, here] =
            [0, margin + 1, 2 * margin, margin.saturating_sub(1), margin].map(|from| &fresh[from..][..walls.len()]);
        let fresh_sides = |cell: u32| match IS_PLAIN {
            true => {
                let [north, east, south, west] = [north, east, south, west].map(|view| view[cell as usize].get());
                u32::from((north & 1 | east & 2) | (south & 4 | west & 8))
            }
            false => {
                let beyond = mesh.around(cell);
                (0..6).fold(0, |sides, side| sides | u32::from(here[beyond[side] as usize].get()) & 1 << side)
            }
        };
        // The wall just come through falls together with the next one, so that a step writes to one cell.
        let mut behind = 0;
        for wall in &mut site.log[logged..] {
            let mut sides = fresh_sides(cell);
            // The dead end is the only branch that cannot be predicted.
            if sides == 0 {
                let [end, reached] = [cell, depth];
                walls[end as usize] ^= behind;
                behind = 0;
                while sides == 0 {
                    top -= 1;
                    [cell, depth] = stack[top];
                    sides = fresh_sides(cell);
                }
                self.dead_ends.push(DeadEnd { cell: end, depth: reached, fork: depth });
            }
            let (side, (next, back)) = if IS_PLAIN {
                let entry = (sides as usize & 15) << 4 | die.roll(rng) & 15;
                let side = usize::from(PICK.as_flattened()[entry] & 3);
                (side, (cell.wrapping_add(strides[entry]), side ^ 2))
            } else {
                let side = pick(sides as u8, &mut die, rng);
                (side, mesh.linked(cell, side))
            };
            stack[top] = [cell, depth];
            top += usize::from(sides & (sides - 1) != 0);
            *wall = opening(cell, side);
            walls[cell as usize] ^= behind | 1 << side;
            behind = 1 << back;
            cell = next;
            depth += 1;
            here[cell as usize].set(0);
        }
        walls[cell as usize] ^= behind;
        self.here = [cell, depth];
        self.top = top;
        site.die = die;
    }
}

impl Carver for Backtracker {
    fn carve(&mut self, site: &mut Site) -> bool {
        let count = site.left().min(SLICE / 32);
        if site.mesh.is_plain() {
            self.dig::<true>(site, count);
        } else {
            self.dig::<false>(site, count);
        }
        if site.left() == 0 {
            self.dead_ends.push(DeadEnd { cell: self.here[0], depth: self.here[1], fork: 0 });
        }
        site.left() > 0
    }

    /// The same two sweeps, but over the dead ends alone, which are a tenth of the cells: a farthest cell is always
    /// one of them, and the way between two turns at the shallowest fork that carving backed up to in between.
    fn ends(&self) -> Option<Found> {
        let ends = &self.dead_ends[..];
        let mut first = 0;
        for (index, end) in ends.iter().enumerate() {
            if end.depth > ends[first].depth {
                first = index;
            }
        }
        let start = ends[first];
        let [mut goal, mut longest] = [start.cell, 0];
        let mut consider = |other: &DeadEnd, turn: u32| {
            let length = start.depth + other.depth - 2 * turn;
            if length > longest {
                [goal, longest] = [other.cell, length];
            }
        };
        let mut turn = u32::MAX;
        for pair in ends[first..].windows(2) {
            turn = turn.min(pair[0].fork);
            consider(&pair[1], turn);
        }
        let mut turn = u32::MAX;
        for earlier in ends[..first].iter().rev() {
            turn = turn.min(earlier.fork);
            consider(earlier, turn);
        }
        Some(Found { start: start.cell, goal, lengths: [start.depth, longest], ..Found::default() })
    }
}
