//! The layout `push`: where a graph's rooms and corridors lie. Rooms are rigid and corridors elastic, and every change
//! can be rolled back.

mod board;
mod grow;
mod push;
mod route;
mod split;

use board::{Board, Owner};
pub use board::{Ground, Spot};

use super::graph::{self, Graph};
use crate::grid::{Cell, Grid};
use crate::id::{ById, DoorId, RoomId};

/// Where one room lies.
#[derive(Clone, Default)]
struct Floor {
    /// The most central comes first.
    spots: Vec<Spot>,
    /// A gateway on a region's border neither moves nor splits.
    pinned: bool,
}

/// Whose spots were changed. The old ones start at the given place in `Layout::old_spots`.
#[derive(Clone, Copy)]
enum Changed {
    Room(RoomId, usize),
    Door(DoorId, usize),
}

#[derive(Clone, Copy)]
pub struct Savepoint {
    changes: usize,
    graph: graph::Savepoint,
}

/// How hard a rule is tried.
#[derive(Clone, Copy)]
pub struct Effort {
    pub attempts: u32,
    /// The most cells that one push may move.
    strength: usize,
    /// The most cells that a new corridor may have.
    route: u32,
    /// How much may stand where a room is to grow; a cell of another room counts 6.
    obstruction: u32,
}

impl Effort {
    pub const USUAL: Self = Self { attempts: 3, strength: 96, route: 6, obstruction: 14 };
    /// Before giving up on a rule that need not fire.
    pub const PATIENT: Self = Self { attempts: 12, ..Self::USUAL };
    /// For a rule that is required or chosen, or when rooms are missing and no rule fits with the usual effort.
    pub const UTMOST: Self = Self { attempts: 120, strength: 2000, route: 14, obstruction: u32::MAX - 1 };
}

pub struct Layout {
    graph: Graph,
    floors: ById<RoomId, Floor>,
    /// From a cell of a door's first end to a cell of its second; empty once it is removed.
    paths: ById<DoorId, Vec<Spot>>,
    pub effort: Effort,
    /// Cells looked at so far, which bounds the time that a grammar can take.
    pub work: u64,
    board: Board,
    journal: Vec<Changed>,
    old_spots: Vec<Spot>,
    /// Kept for their allocations.
    shoves: [push::Shove; 2],
}

/// A layout without its board, which is most of its memory.
pub struct Packed {
    grid: Grid,
    ground: Ground,
    graph: Graph,
    floors: ById<RoomId, Floor>,
    paths: ById<DoorId, Vec<Spot>>,
    work: u64,
}

fn corridor(path: &[Spot]) -> &[Spot] {
    if let [_, between @ .., _] = path { between } else { &[] }
}

impl Layout {
    pub fn new(grid: Grid, ground: Ground) -> Self {
        Self {
            graph: Graph::default(),
            floors: ById::default(),
            paths: ById::default(),
            effort: Effort::USUAL,
            work: 0,
            board: Board::new(grid, ground),
            journal: Vec::new(),
            old_spots: Vec::new(),
            shoves: Default::default(),
        }
    }

    pub fn pack(&self) -> Packed {
        Packed {
            grid: self.board.grid,
            ground: self.board.ground.clone(),
            graph: self.graph.clone(),
            floors: self.floors.clone(),
            paths: self.paths.clone(),
            work: self.work,
        }
    }

    pub fn unpack(packed: &Packed) -> Self {
        let mut layout = Self {
            graph: packed.graph.clone(),
            floors: packed.floors.clone(),
            paths: packed.paths.clone(),
            work: packed.work,
            ..Self::new(packed.grid, packed.ground.clone())
        };
        for room in packed.floors.ids() {
            layout.paint_room(room, true);
        }
        for door in packed.paths.ids() {
            layout.paint_door(door, true);
        }
        layout
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn grid(&self) -> Grid {
        self.board.grid
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        self.board.spot(cell)
    }

    pub fn cells(&self, room: RoomId) -> Vec<Cell> {
        self.floors[room].spots.iter().map(|&spot| self.board.cell(spot)).collect()
    }

    pub fn path(&self, door: DoorId) -> Vec<Cell> {
        self.paths[door].iter().map(|&spot| self.board.cell(spot)).collect()
    }

    pub fn centre(&self, room: RoomId) -> Cell {
        self.board.cell(self.floors[room].spots[0])
    }

    pub fn size(&self, room: RoomId) -> usize {
        self.floors[room].spots.len()
    }

    pub fn corridor_length(&self, door: DoorId) -> usize {
        corridor(&self.paths[door]).len()
    }

    /// The rooms that face this one across at most two free cells.
    pub fn nearby(&self, room: RoomId) -> Vec<RoomId> {
        let mut found = Vec::new();
        for &spot in &self.floors[room].spots {
            for &stride in self.board.strides() {
                let far = self.board.free_run(spot, stride, 2) + 1;
                if let Some(other) = self.board.owner(spot.wrapping_add(stride.wrapping_mul(far))).room()
                    && other != room
                    && !found.contains(&other)
                {
                    found.push(other);
                }
            }
        }
        found
    }

    /// How open the ground is around a room: free cells along a ray through each side, up to ten on each.
    pub fn space(&self, room: RoomId) -> usize {
        let mut space = 0;
        for &stride in self.board.strides() {
            let mut edge = self.floors[room].spots[0];
            while self.board.owner(edge.wrapping_add(stride)) == Owner::of_room(room) {
                edge = edge.wrapping_add(stride);
            }
            space += self.board.free_run(edge, stride, 10);
        }
        space as usize
    }

    /// Adds a room that has no cells yet.
    pub fn add_room(&mut self) -> RoomId {
        self.floors.push(Floor::default());
        self.graph.add_room()
    }

    pub fn pin(&mut self, room: RoomId) {
        self.floors[room].pinned = true;
    }

    pub fn add_door(&mut self, ends: [RoomId; 2], path: &[Spot]) -> DoorId {
        self.paths.push(Vec::new());
        let door = self.graph.add_door();
        self.set_door(door, ends, path);
        door
    }

    pub fn set_room(&mut self, room: RoomId, spots: &[Spot]) {
        self.lift_room(room);
        spots.clone_into(&mut self.floors[room].spots);
        self.paint_room(room, true);
    }

    fn set_door(&mut self, door: DoorId, ends: [RoomId; 2], path: &[Spot]) {
        self.lift_door(door);
        self.graph.set_ends(door, Some(ends));
        path.clone_into(&mut self.paths[door]);
        self.paint_door(door, true);
    }

    pub fn remove_door(&mut self, door: DoorId) {
        self.lift_door(door);
        self.graph.set_ends(door, None);
        self.paths[door].clear();
    }

    /// Turns a door, if need be, so that it leads from this room.
    pub fn orient(&mut self, door: DoorId, from: RoomId) {
        let [first, second] = self.graph.ends(door);
        if first != from {
            let back: Vec<Spot> = self.paths[door].iter().rev().copied().collect();
            self.set_door(door, [second, first], &back);
        }
    }

    /// Takes a room off the board, remembering where it was.
    fn lift_room(&mut self, room: RoomId) {
        self.journal.push(Changed::Room(room, self.old_spots.len()));
        self.old_spots.extend_from_slice(&self.floors[room].spots);
        self.paint_room(room, false);
    }

    fn lift_door(&mut self, door: DoorId) {
        self.journal.push(Changed::Door(door, self.old_spots.len()));
        self.old_spots.extend_from_slice(&self.paths[door]);
        self.paint_door(door, false);
    }

    fn paint_room(&mut self, room: RoomId, present: bool) {
        self.board.paint(&self.floors[room].spots, if present { Owner::of_room(room) } else { Owner::FREE });
    }

    fn paint_door(&mut self, door: DoorId, present: bool) {
        self.board.paint(corridor(&self.paths[door]), if present { Owner::of_door(door) } else { Owner::FREE });
    }

    pub fn savepoint(&self) -> Savepoint {
        Savepoint { changes: self.journal.len(), graph: self.graph.savepoint() }
    }

    pub fn roll_back(&mut self, to: Savepoint) {
        let changes = self.journal.split_off(to.changes);
        self.repaint(&changes, false);
        for &change in changes.iter().rev() {
            let (spots, start) = match change {
                Changed::Room(room, start) => (&mut self.floors[room].spots, start),
                Changed::Door(door, start) => (&mut self.paths[door], start),
            };
            self.old_spots[start..].clone_into(spots);
            self.old_spots.truncate(start);
        }
        self.repaint(&changes, true);
        self.graph.roll_back(to.graph);
        self.floors.truncate(self.graph.room_count());
        self.paths.truncate(self.graph.door_count());
    }

    fn repaint(&mut self, changes: &[Changed], present: bool) {
        for &change in changes {
            match change {
                Changed::Room(room, _) => self.paint_room(room, present),
                Changed::Door(door, _) => self.paint_door(door, present),
            }
        }
    }

    pub fn commit(&mut self) {
        self.graph.commit();
        self.journal.clear();
        self.old_spots.clear();
    }
}
