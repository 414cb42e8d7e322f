//! The ship's outline. Only the half with y ≥ 0 is laid out; the other half is its mirror.
//!
//! It is a row of columns from stern to bow. Each column has walls of its own, so neighbours meet at T-junctions.

use crate::grid::Cell;
use crate::rng::Rng;

/// A rectangle of cells, both corners included. One that starts at y = 0 lies across the axis.
#[derive(Clone, Copy)]
pub struct Slot {
    pub low: Cell,
    pub high: Cell,
    /// `None` for space.
    pub kind: Option<&'static str>,
}

impl Slot {
    pub fn on_axis(&self) -> bool {
        self.low.1 == 0
    }

    /// Its cells, from the middle outward along each side.
    pub fn cells(&self, mirrored: bool) -> Vec<Cell> {
        let outward = |low: i32, high: i32| {
            (0..=high - low).map(move |step| (low + high).div_euclid(2) + (step + 1) / 2 * (step % 2 * 2 - 1))
        };
        let (top, flip) = (if self.on_axis() { -self.high.1 } else { self.low.1 }, if mirrored { -1 } else { 1 });
        outward(top, self.high.1)
            .flat_map(|y| outward(self.low.0, self.high.0).map(move |x| Cell(x, y * flip)))
            .collect()
    }
}

/// Two slots that share a wall, and where a door in it would be.
#[derive(Clone, Copy)]
pub struct Wall {
    pub slots: [u32; 2],
    pub door: [Cell; 2],
}

pub struct Hull {
    /// The space astern, each column from the axis out to the space above it, and the space ahead.
    pub slots: Vec<Slot>,
    /// Where each of those starts in `slots`, and where the last ends.
    pub columns: Vec<usize>,
}

const AMIDSHIPS: [&str; 6] = ["cargo", "quarters", "lab", "medbay", "armoury", "garden"];

impl Hull {
    pub fn new(rooms: u32, spread: u32, rng: &mut Rng) -> Self {
        let open = |x: [i32; 2], y| Slot { low: Cell(x[0], y), high: Cell(x[1], i32::MAX), kind: None };
        let mut hull = Self { slots: vec![open([-5, -1], 0)], columns: vec![0, 1] };
        // The beam, in hundredths of the spread, at even shares of the rooms from stern to bow.
        let beams = [
            rng.between(70, 100),
            rng.between(85, 120),
            rng.between(30, 70),
            rng.between(75, 120),
            rng.between(45, 100),
            60,
        ];
        let (mut left, mut x, mut solid_to) = (rooms, 0, 0);
        while left > 0 {
            let along = ((rooms - left) * 500 / rooms) as i32;
            let (before, after) = (beams[along as usize / 100], beams[along as usize / 100 + 1]);
            let beam = (before + (after - before) * (along % 100) / 100) as u32;
            // The rooms left must also make a bow, which takes the square of its rows.
            let rows =
                ((beam * spread.min(rooms.isqrt()) + 25 + rng.below(50)) / 100).min(spread).min(left.isqrt() - 1);
            let span = [x, x + rng.between(2, 5)];
            let gap = if rows >= 2 && rng.percent(45) { rng.between(1, rows as i32 - 1) as u32 } else { u32::MAX };
            let (mut y, mut whole) = (0, true);
            for row in 0..=rows {
                let top = y + if row == 0 { rng.between(1, 2) } else { rng.between(1, 3).max(rng.between(1, 2)) };
                // The room beyond a gap has to touch the column before, or it would be cut off.
                let kind = match (row, x, left) {
                    _ if row == gap && top < solid_to => None,
                    (0, 0, _) => Some("airlock"),
                    (0, _, 1) => Some("bridge"),
                    (0, ..) => Some(if rng.percent(20) { "reactor" } else { "gangway" }),
                    (_, 0, _) => Some("engine"),
                    _ => Some(*rng.pick(&AMIDSHIPS)),
                };
                hull.slots.push(Slot { low: Cell(span[0], y), high: Cell(span[1], top), kind });
                left -= u32::from(kind.is_some()) * (1 + u32::from(row > 0));
                (y, whole) = (top + 1, whole && kind.is_some());
            }
            hull.slots.push(open(span, y));
            hull.columns.push(hull.slots.len());
            (x, solid_to) = (span[1] + 1, if whole { y - 1 } else { 0 });
        }
        hull.slots.push(open([x, x + 3], 0));
        hull.columns.push(hull.slots.len());
        let edge = hull.slots.iter().map(|slot| slot.low.1).max().unwrap_or(0) + 1;
        hull.slots.iter_mut().for_each(|slot| slot.high.1 = slot.high.1.min(edge));
        hull
    }

    pub fn walls(&self, rng: &mut Rng) -> Vec<Wall> {
        let mut walls = Vec::new();
        // Away from the corners, where the wall is long enough.
        let mut along =
            |low: i32, high: i32| if high - low >= 2 { rng.between(low + 1, high - 1) } else { rng.between(low, high) };
        for bounds in self.columns.windows(3) {
            let (mut a, mut b) = (bounds[0], bounds[1]);
            while a < bounds[1] && b < bounds[2] {
                let (west, east) = (self.slots[a], self.slots[b]);
                let (low, high) = (west.low.1.max(east.low.1), west.high.1.min(east.high.1));
                let y = if low == 0 { 0 } else { along(low, high) };
                walls.push(Wall { slots: [a as u32, b as u32], door: [Cell(west.high.0, y), Cell(east.low.0, y)] });
                (a, b) = (a + usize::from(west.high.1 == high), b + usize::from(east.high.1 == high));
            }
            for inner in bounds[1]..bounds[2] - 1 {
                let Slot { low, high, .. } = self.slots[inner];
                let x = along(low.0, high.0);
                walls.push(Wall {
                    slots: [inner as u32, inner as u32 + 1],
                    door: [Cell(x, high.1), Cell(x, high.1 + 1)],
                });
            }
        }
        walls
    }
}
