//! The ship's outline. Only the half with y ≥ 0 is laid out; the other half is its mirror.
//!
//! It is a row of columns from stern to bow. Each column has walls of its own, so neighbours meet at T-junctions.

use crate::grid::Cell;
use crate::rng::Rng;

/// A rectangle of cells, both corners included. One that starts at y = 0 lies across the axis.
#[derive(Clone, Copy)]
pub struct Block {
    pub low: Cell,
    pub high: Cell,
    /// `None` for space.
    pub kind: Option<&'static str>,
}

impl Block {
    fn on_axis(&self) -> bool {
        self.low.1 == 0
    }

    /// Its cells, and then those of its mirror image unless it lies across the axis.
    pub fn halves(&self) -> impl Iterator<Item = Vec<Cell>> {
        let flips: &[i32] = if self.on_axis() { &[1] } else { &[1, -1] };
        flips.iter().map(|&flip| self.cells(flip))
    }

    /// From the middle outward along each side.
    fn cells(&self, flip: i32) -> Vec<Cell> {
        let outward = |low: i32, high: i32| {
            (0..=high - low).map(move |step| (low + high).div_euclid(2) + (step + 1) / 2 * (step % 2 * 2 - 1))
        };
        let top = if self.on_axis() { -self.high.1 } else { self.low.1 };
        outward(top, self.high.1)
            .flat_map(|y| outward(self.low.0, self.high.0).map(move |x| Cell(x, y * flip)))
            .collect()
    }
}

/// Two blocks that share a wall, and where a door in it would be.
#[derive(Clone, Copy)]
pub struct SharedWall {
    pub blocks: [u32; 2],
    pub door: [Cell; 2],
}

impl SharedWall {
    pub fn mirrored_door(&self) -> [Cell; 2] {
        self.door.map(|Cell(x, y)| Cell(x, -y))
    }
}

pub struct Hull {
    /// The space astern, each column from the axis out to the space above it, and the space ahead.
    pub blocks: Vec<Block>,
    /// Where each of those starts in `blocks`, and where the last ends.
    pub columns: Vec<usize>,
}

const AMIDSHIPS: [&str; 6] = ["cargo", "quarters", "lab", "medbay", "armoury", "garden"];

impl Hull {
    pub fn new(rooms: u32, spread: u32, rng: &mut Rng) -> Self {
        let open = |x: [i32; 2], y| Block { low: Cell(x[0], y), high: Cell(x[1], i32::MAX), kind: None };
        let mut hull = Self { blocks: vec![open([-5, -1], 0)], columns: vec![0, 1] };
        // The beam, in hundredths of the spread, at even shares of the rooms from stern to bow.
        let beams = [
            rng.between(70, 100),
            rng.between(85, 120),
            rng.between(30, 70),
            rng.between(75, 120),
            rng.between(45, 100),
            60,
        ];
        let mut left = rooms;
        let mut x = 0;
        // How far from the axis the last column reaches without a gap.
        let mut solid_to = 0;
        while left > 0 {
            let along = ((rooms - left) * 500 / rooms) as i32;
            let (before, after) = (beams[along as usize / 100], beams[along as usize / 100 + 1]);
            let beam = (before + (after - before) * (along % 100) / 100) as u32;
            // The rooms left must also make a bow, which takes the square of its rows.
            let rows =
                ((beam * spread.min(rooms.isqrt()) + 25 + rng.below(50)) / 100).min(spread).min(left.isqrt() - 1);
            let span = [x, x + rng.between(2, 5)];
            let gap = if rows >= 2 && rng.percent(45) { Some(rng.between(1, rows as i32 - 1) as u32) } else { None };
            let mut y = 0;
            let mut whole = true;
            for row in 0..=rows {
                let top = y + if row == 0 { rng.between(1, 2) } else { rng.between(1, 3).max(rng.between(1, 2)) };
                // The room beyond a gap has to touch the column before, or it would be cut off.
                let kind = match (row, x, left) {
                    _ if Some(row) == gap && top < solid_to => None,
                    (0, 0, _) => Some("airlock"),
                    (0, _, 1) => Some("bridge"),
                    (0, ..) => Some(if rng.percent(20) { "reactor" } else { "gangway" }),
                    (_, 0, _) => Some("engine"),
                    _ => Some(*rng.pick(&AMIDSHIPS)),
                };
                hull.blocks.push(Block { low: Cell(span[0], y), high: Cell(span[1], top), kind });
                left -= u32::from(kind.is_some()) * (1 + u32::from(row > 0));
                y = top + 1;
                whole &= kind.is_some();
            }
            hull.blocks.push(open(span, y));
            hull.columns.push(hull.blocks.len());
            x = span[1] + 1;
            solid_to = if whole { y - 1 } else { 0 };
        }
        hull.blocks.push(open([x, x + 3], 0));
        hull.columns.push(hull.blocks.len());
        let edge = hull.blocks.iter().map(|block| block.low.1).max().unwrap_or(0) + 1;
        for block in &mut hull.blocks {
            block.high.1 = block.high.1.min(edge);
        }
        hull
    }

    pub fn shared_walls(&self, rng: &mut Rng) -> Vec<SharedWall> {
        let mut walls = Vec::new();
        // Away from the corners, where the wall is long enough.
        let mut along =
            |low: i32, high: i32| if high - low >= 2 { rng.between(low + 1, high - 1) } else { rng.between(low, high) };
        for bounds in self.columns.windows(3) {
            let (mut a, mut b) = (bounds[0], bounds[1]);
            while a < bounds[1] && b < bounds[2] {
                let (west, east) = (self.blocks[a], self.blocks[b]);
                let (low, high) = (west.low.1.max(east.low.1), west.high.1.min(east.high.1));
                let y = if low == 0 { 0 } else { along(low, high) };
                walls.push(SharedWall {
                    blocks: [a as u32, b as u32],
                    door: [Cell(west.high.0, y), Cell(east.low.0, y)],
                });
                a += usize::from(west.high.1 == high);
                b += usize::from(east.high.1 == high);
            }
            for inner in bounds[1]..bounds[2] - 1 {
                let Block { low, high, .. } = self.blocks[inner];
                let x = along(low.0, high.0);
                walls.push(SharedWall {
                    blocks: [inner as u32, inner as u32 + 1],
                    door: [Cell(x, high.1), Cell(x, high.1 + 1)],
                });
            }
        }
        walls
    }
}
