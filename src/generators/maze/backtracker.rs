//! The recursive backtracker, with a stack of its own: long winding passages.

use super::site::{Carver, PICK, SLICE, Site, pick};
use crate::level::{Maze, Mesh, opening};

pub(super) struct Backtracker {
    /// The headings that may still enter each cell, as wall bits: none once it is visited. In a plain rectangle, none wraps
    /// round from another row either, and there is an empty row above and below. That spares every test for the edge.
    fresh: Vec<u8>,
    /// The index and the depth of only those cells that still had another way on. It ends at `top`.
    stack: Vec<[u32; 2]>,
    top: usize,
    here: [u32; 2],
    dead_ends: Vec<DeadEnd>,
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
        Self { fresh, stack: vec![[0; 2]; SLICE.min(cells) / 2], top: 0, here: [0, 0], dead_ends }
    }

    /// It is compiled once for plain rectangles and once for the rest, so that neither asks at each step which it is.
    fn dig<const IS_PLAIN: bool>(&mut self, site: &mut Site, count: usize) {
        self.stack.resize(self.stack.len().max(self.top + count), [0; 2]);
        let logged = site.log.len();
        site.log.resize(logged + count, 0);
        // The loop works on locals, which stay in registers.
        let Site { mesh, rng, .. } = site;
        let mesh = &**mesh;
        let fresh = &mut self.fresh[..];
        let stack = &mut self.stack[..];
        let [mut cell, mut depth] = self.here;
        let mut top = self.top;
        let mut die = site.die;
        let margin = if IS_PLAIN { mesh.tiling.columns as usize } else { 0 };
        let strides = mesh.strides();
        let walls = &mut site.maze.walls[..];
        let fresh_sides = |fresh: &[u8], cell: u32| match IS_PLAIN {
            true => sides_at(fresh, cell as usize + margin, margin),
            false => mesh
                .links(cell)
                .iter()
                .zip(0..)
                .fold(0, |sides, (link, side)| sides | u32::from(fresh[*link as usize >> 3]) & 1 << side),
        };
        // The wall just come through falls together with the next one, so that a step writes to one cell.
        let mut behind = 0;
        for wall in &mut site.log[logged..] {
            let mut sides = fresh_sides(fresh, cell);
            // The dead end is the only branch that cannot be predicted.
            if sides == 0 {
                let [end, reached] = [cell, depth];
                walls[end as usize] ^= behind;
                behind = 0;
                while sides == 0 {
                    top -= 1;
                    [cell, depth] = stack[top];
                    sides = fresh_sides(fresh, cell);
                }
                self.dead_ends.push(DeadEnd { cell: end, depth: reached, fork: depth });
            }
            let side = if IS_PLAIN {
                PICK[sides as usize & 15][die.roll(rng) & 15] as usize & 3
            } else {
                pick(sides as u8, &mut die, rng)
            };
            stack[top] = [cell, depth];
            top += usize::from(sides & (sides - 1) != 0);
            *wall = opening(cell, side);
            walls[cell as usize] ^= behind | 1 << side;
            let (next, back) =
                if IS_PLAIN { (cell.wrapping_add(strides[side]), side ^ 2) } else { mesh.across(cell, side) };
            behind = 1 << back;
            cell = next;
            depth += 1;
            fresh[cell as usize + margin] = 0;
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
    fn ends(&self, _: &Maze) -> [u32; 3] {
        let ends = &self.dead_ends[..];
        let mut first = 0;
        for (index, end) in ends.iter().enumerate() {
            if end.depth > ends[first].depth {
                first = index;
            }
        }
        let start = ends[first];
        let mut farthest = [start.cell, start.cell, 0];
        let mut consider = |other: &DeadEnd, turn: u32| {
            let length = start.depth + other.depth - 2 * turn;
            if length > farthest[2] {
                farthest = [start.cell, other.cell, length];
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
        farthest
    }
}

/// The sides of a place in `fresh` that have a fresh cell beyond them.
#[inline(always)]
fn sides_at(fresh: &[u8], at: usize, width: usize) -> u32 {
    u32::from((fresh[at - width] & 1 | fresh[at + 1] & 2) | (fresh[at + width] & 4 | fresh[at - 1] & 8))
}
