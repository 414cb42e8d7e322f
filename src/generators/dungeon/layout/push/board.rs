//! The occupancy grid. Paths cannot cross without sharing a cell, so whatever fits on it is planar.

use crate::grid::{Cell, Grid};
use crate::id::{DoorId, RoomId};
use std::sync::Arc;

/// A cell, as its index on the board.
pub type Spot = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Owner(u32);

impl Owner {
    pub const FREE: Self = Self(0);
    pub const WALL: Self = Self(1);

    pub fn of_room(RoomId(room): RoomId) -> Self {
        Self(2 * room + 2)
    }

    pub fn of_door(DoorId(door): DoorId) -> Self {
        Self(2 * door + 3)
    }

    pub fn room(self) -> Option<RoomId> {
        ((self.0 >= 2) & (self.0 & 1 == 0)).then(|| RoomId(self.0 / 2 - 1))
    }

    pub fn door(self) -> Option<DoorId> {
        (self.0 >= 2 && self.0 & 1 == 1).then(|| DoorId(self.0 / 2 - 1))
    }
}

/// Where a dungeon may grow. Everything else is an immovable wall.
#[derive(Clone)]
pub enum Ground {
    /// So many cells each way from the origin.
    Open(i32),
    Within(Arc<[Cell]>),
}

/// The wall around the ground, thick enough that looking past a neighbour never leaves the board.
const MARGIN: i32 = 2;

pub const MOST_SIDES: usize = 6;

pub struct Board {
    pub grid: Grid,
    pub ground: Ground,
    corner: Cell,
    width: u32,
    /// What to add to a spot, wrapping, for each of the grid's steps. Where those are fewer, they come round again,
    /// which does no harm to a search among neighbours and lets its loop unroll.
    strides: [u32; MOST_SIDES],
    owners: Box<[Owner]>,
    /// Scratch for floods: a spot is marked while its stamp equals `epoch`.
    stamps: Box<[u16]>,
    epoch: u16,
}

impl Board {
    pub fn new(grid: Grid, ground: Ground) -> Self {
        let [low, high] = match &ground {
            &Ground::Open(reach) => [Cell(-reach, -reach), Cell(reach, reach)],
            Ground::Within(cells) => Cell::bounds(cells.iter().copied()),
        };
        let Cell(width, height) = high - low + Cell(1, 1) * (2 * MARGIN + 1);
        let area = (width * height) as usize;
        let mut board = Self {
            grid,
            ground: ground.clone(),
            corner: low - Cell(MARGIN, MARGIN),
            width: width as u32,
            strides: std::array::from_fn(|side| {
                let Cell(q, r) = grid.steps()[side % grid.steps().len()];
                (r * width + q) as u32
            }),
            owners: vec![Owner::WALL; area].into(),
            stamps: vec![0; area].into(),
            epoch: 0,
        };
        match ground {
            Ground::Open(reach) => {
                for r in -reach..=reach {
                    let row = board.spot(Cell(-reach, r)) as usize..=board.spot(Cell(reach, r)) as usize;
                    board.owners[row].fill(Owner::FREE);
                }
            }
            Ground::Within(cells) => {
                for &cell in cells.iter() {
                    board.paint(&[board.spot(cell)], Owner::FREE);
                }
            }
        }
        board
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        self.stride(cell - self.corner)
    }

    pub fn stride(&self, Cell(q, r): Cell) -> u32 {
        (r * self.width as i32 + q) as u32
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        self.corner + Cell((spot % self.width) as i32, (spot / self.width) as i32)
    }

    pub fn owner(&self, spot: Spot) -> Owner {
        self.owners.get(spot as usize).copied().unwrap_or(Owner::WALL)
    }

    pub fn is_free(&self, spot: Spot) -> bool {
        self.owner(spot) == Owner::FREE
    }

    pub fn paint(&mut self, spots: &[Spot], owner: Owner) {
        for &spot in spots {
            self.owners[spot as usize] = owner;
        }
    }

    pub fn strides(&self) -> &[u32] {
        &self.strides[..self.grid.steps().len()]
    }

    /// A spot's neighbours, of which some may come twice.
    pub fn around(&self, spot: Spot) -> [Spot; MOST_SIDES] {
        self.strides.map(|stride| spot.wrapping_add(stride))
    }

    /// How many cells are free in a line from a spot, up to `most`.
    pub fn free_run(&self, mut spot: Spot, stride: u32, most: u32) -> u32 {
        let mut run = 0;
        while run < most && self.is_free(spot.wrapping_add(stride)) {
            spot = spot.wrapping_add(stride);
            run += 1;
        }
        run
    }

    /// A neighbour of `spot` that `owner` holds.
    pub fn beside(&self, spot: Spot, owner: Owner) -> Option<Spot> {
        self.strides.iter().map(|&stride| spot.wrapping_add(stride)).find(|&next| self.owner(next) == owner)
    }

    /// The same question, answered without a branch, since what lies there cannot be predicted.
    pub fn touches(&self, spot: Spot, owner: Owner) -> bool {
        self.around(spot).into_iter().fold(false, |touches, next| touches | (self.owner(next) == owner))
    }

    pub fn adjacent(&self, a: Spot, b: Spot) -> bool {
        let gap = a.abs_diff(b);
        (gap == 1) | (gap == self.width) | (gap == self.width - 1) & (self.grid == Grid::Hex)
    }

    pub fn clear_marks(&mut self) {
        if self.epoch == u16::MAX {
            self.stamps.fill(0);
            self.epoch = 0;
        }
        self.epoch += 1;
    }

    pub fn mark(&mut self, spot: Spot) {
        self.stamps[spot as usize] = self.epoch;
    }

    pub fn is_marked(&self, spot: Spot) -> bool {
        self.stamps[spot as usize] == self.epoch
    }
}
