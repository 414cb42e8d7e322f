//! Where a graph's rooms and corridors lie. The rules know only this trait, and every change can be rolled back.

mod fit;
mod push;

pub use fit::FitLayout;
pub use push::{Ground, PushLayout};

use super::grammar::file::LayoutName;
use super::grammar::shape::Shape;
use super::graph::{self, Graph};
use crate::grid::{Cell, Grid};
use crate::id::{DoorId, RoomId};
use crate::rng::Rng;

/// How hard a rule is tried.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    Usual,
    /// Before giving up on a rule that need not fire.
    Patient,
    /// All that can be tried without force.
    Thorough,
    /// For a rule that is required or chosen, or when rooms are missing and no rule fits with the usual effort.
    Utmost,
}

impl Effort {
    pub fn attempts(self) -> u32 {
        match self {
            Self::Usual => 3,
            Self::Patient => 12,
            Self::Thorough => 60,
            Self::Utmost => 120,
        }
    }

    /// With which of these all of some rules are tried in turn, when one of them has to fire.
    pub fn until_one_fires(layout: LayoutName) -> &'static [Self] {
        match layout {
            LayoutName::Push => &[Self::Utmost],
            // Force stretches corridors, so any rule that needs none comes first.
            LayoutName::Fit => &[Self::Thorough, Self::Utmost],
        }
    }
}

#[derive(Clone, Copy)]
pub struct Savepoint {
    changes: usize,
    graph: graph::Savepoint,
}

/// A room that is to be given a place and a shape.
pub struct Newcomer<'a> {
    pub id: RoomId,
    pub shapes: &'a [Shape],
    /// The places in `shapes` of those that it may have.
    pub allowed: &'a [usize],
    /// The one that it has, once it is laid.
    pub shape: usize,
}

impl<'a> Newcomer<'a> {
    fn draw_shape(&mut self, rng: &mut Rng) -> &'a Shape {
        self.shape = *rng.pick(self.allowed);
        &self.shapes[self.shape]
    }

    /// Draws a smaller shape than it has, if there is one.
    fn shrink(&mut self, rng: &mut Rng) -> &'a Shape {
        let size = self.shapes[self.shape].size();
        let mut smaller = self.allowed.iter().filter(|&&other| self.shapes[other].size() < size);
        if let Some(&other) = smaller.nth(rng.index(smaller.clone().count())) {
            self.shape = other;
        }
        &self.shapes[self.shape]
    }
}

/// After a move that fails, the layout must be rolled back.
pub trait Layout: Send {
    fn graph(&self) -> &Graph;

    fn grid(&self) -> Grid;

    /// In the order of its shape's cells.
    fn cells(&self, room: RoomId) -> Vec<Cell>;

    fn path(&self, door: DoorId) -> Vec<Cell>;

    fn centre(&self, room: RoomId) -> Cell;

    fn size(&self, room: RoomId) -> usize;

    fn corridor_length(&self, door: DoorId) -> usize;

    /// The rooms that face this one across a short gap.
    fn nearby(&self, room: RoomId) -> Vec<RoomId>;

    /// How open the ground is around a room, from 0 to 60.
    fn space(&self, room: RoomId) -> usize;

    /// A count of what has been looked at so far, which bounds the time that a grammar can take.
    fn work(&mut self) -> &mut u64;

    /// For one attempt at a rule, counted from 0.
    fn set_effort(&mut self, effort: Effort, attempt: u32);

    /// Adds a room that has no cells yet.
    fn add_room(&mut self) -> RoomId;

    fn remove_door(&mut self, door: DoorId);

    /// Turns a door, if need be, so that it leads from this room.
    fn orient(&mut self, door: DoorId, from: RoomId);

    /// Lays the very first room.
    fn found(&mut self, room: &mut Newcomer, rng: &mut Rng) -> Option<()>;

    /// Lays a room beside another, and returns the door between them.
    fn sprout(&mut self, parent: RoomId, room: &mut Newcomer, rng: &mut Rng) -> Option<DoorId>;

    /// Shares the doors of the first room with the second, and returns the door between them.
    fn split(&mut self, halves: &mut [Newcomer; 2], rng: &mut Rng) -> Option<DoorId>;

    /// Lays a chain of rooms, perhaps none, between two, perhaps in a door's place. Returns its doors in order.
    fn ear(
        &mut self,
        ends: [RoomId; 2],
        rooms: &mut [Newcomer],
        replaces: Option<DoorId>,
        rng: &mut Rng,
    ) -> Option<Vec<DoorId>>;

    fn savepoint(&self) -> Savepoint;

    fn roll_back(&mut self, to: Savepoint);

    fn commit(&mut self);

    fn pack(&self) -> Box<dyn Packed>;
}

/// A layout that is put by, without what can be worked out again.
pub trait Packed: Send {
    fn unpack(&self) -> Box<dyn Layout>;
}
