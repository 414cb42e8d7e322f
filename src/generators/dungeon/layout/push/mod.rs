//! The layout `push`: rigid rooms and elastic corridors, cell by cell on a board. A new room pushes them aside as it
//! grows.

mod board;
mod grow;
mod route;
mod shove;
mod split;

pub use board::Ground;
use board::{Board, Owner, Spot};

use super::{Effort, Graph, Layout, Newcomer, Packed, Savepoint};
use crate::grid::{Cell, Grid};
use crate::id::{ById, DoorId, RoomId};
use crate::rng::Rng;

/// Where one room lies.
#[derive(Clone, Default)]
struct Floor {
    /// The most central comes first.
    spots: Vec<Spot>,
    /// A gateway on a region's border neither moves nor splits.
    pinned: bool,
}

/// Whose spots were changed. The old ones start at the given place in `PushLayout::old_spots`.
#[derive(Clone, Copy)]
enum Changed {
    Room(RoomId, usize),
    Door(DoorId, usize),
}

#[derive(Clone, Copy)]
struct Limits {
    /// The most cells that one push may move.
    strength: usize,
    /// The most cells that a new corridor may have.
    route: u32,
    /// How much may stand where a room is to grow; a cell of another room counts 6.
    obstruction: u32,
}

impl Limits {
    const USUAL: Self = Self { strength: 96, route: 6, obstruction: 14 };
    const UTMOST: Self = Self { strength: 2000, route: 14, obstruction: u32::MAX - 1 };
}

pub struct PushLayout {
    graph: Graph,
    floors: ById<RoomId, Floor>,
    /// From a cell of a door's first end to a cell of its second; empty once it is removed.
    paths: ById<DoorId, Vec<Spot>>,
    limits: Limits,
    /// Whether a new room looks for open ground.
    is_roomy: bool,
    work: u64,
    board: Board,
    journal: Vec<Changed>,
    old_spots: Vec<Spot>,
    /// Kept for their allocations.
    shoves: [shove::Shove; 2],
}

/// A layout without its board, which is most of its memory.
struct PackedPush {
    is_roomy: bool,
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

impl PushLayout {
    pub fn new(grid: Grid, ground: Ground, is_roomy: bool) -> Self {
        Self {
            graph: Graph::default(),
            floors: ById::default(),
            paths: ById::default(),
            limits: Limits::USUAL,
            is_roomy,
            work: 0,
            board: Board::new(grid, ground),
            journal: Vec::new(),
            old_spots: Vec::new(),
            shoves: Default::default(),
        }
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        self.board.spot(cell)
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

    fn repaint(&mut self, changes: &[Changed], present: bool) {
        for &change in changes {
            match change {
                Changed::Room(room, _) => self.paint_room(room, present),
                Changed::Door(door, _) => self.paint_door(door, present),
            }
        }
    }
}

impl Layout for PushLayout {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn grid(&self) -> Grid {
        self.board.grid
    }

    fn cells(&self, room: RoomId) -> Vec<Cell> {
        self.floors[room].spots.iter().map(|&spot| self.board.cell(spot)).collect()
    }

    fn path(&self, door: DoorId) -> Vec<Cell> {
        self.paths[door].iter().map(|&spot| self.board.cell(spot)).collect()
    }

    fn centre(&self, room: RoomId) -> Cell {
        self.board.cell(self.floors[room].spots[0])
    }

    fn size(&self, room: RoomId) -> usize {
        self.floors[room].spots.len()
    }

    fn corridor_length(&self, door: DoorId) -> usize {
        corridor(&self.paths[door]).len()
    }

    /// Across at most two free cells.
    fn nearby(&self, room: RoomId) -> Vec<RoomId> {
        let own = Owner::of_room(room);
        let mut found = Vec::with_capacity(12);
        for &spot in &self.floors[room].spots {
            // Looking is done without branches, since what lies there cannot be predicted.
            let mut seen = [Owner::FREE; board::MOST_SIDES + 1];
            let mut count = 0;
            for stride in self.board.around(0) {
                let [first, second, third] =
                    [1, 2, 3].map(|far| self.board.owner(spot.wrapping_add(stride.wrapping_mul(far))));
                let beyond = if second == Owner::FREE { third } else { second };
                seen[count] = if first == Owner::FREE { beyond } else { first };
                count += usize::from(seen[count].room().is_some() & (seen[count] != own));
            }
            for other in seen[..count].iter().filter_map(|owner| owner.room()) {
                if !found.contains(&other) {
                    found.push(other);
                }
            }
        }
        found
    }

    /// Free cells along a ray through each side, up to ten on each.
    fn space(&self, room: RoomId) -> usize {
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

    fn add_room(&mut self) -> RoomId {
        self.floors.push(Floor::default());
        self.graph.add_room()
    }

    fn remove_door(&mut self, door: DoorId) {
        self.lift_door(door);
        self.graph.set_ends(door, None);
        self.paths[door].clear();
    }

    fn orient(&mut self, door: DoorId, from: RoomId) {
        let [first, second] = self.graph.ends(door);
        if first != from {
            let back: Vec<Spot> = self.paths[door].iter().rev().copied().collect();
            self.set_door(door, [second, first], &back);
        }
    }

    fn savepoint(&self) -> Savepoint {
        Savepoint { changes: self.journal.len(), graph: self.graph.savepoint() }
    }

    fn roll_back(&mut self, to: Savepoint) {
        let mut journal = std::mem::take(&mut self.journal);
        let changes = &journal[to.changes..];
        self.repaint(changes, false);
        for &change in changes.iter().rev() {
            let (spots, start) = match change {
                Changed::Room(room, start) => (&mut self.floors[room].spots, start),
                Changed::Door(door, start) => (&mut self.paths[door], start),
            };
            self.old_spots[start..].clone_into(spots);
            self.old_spots.truncate(start);
        }
        self.repaint(changes, true);
        journal.truncate(to.changes);
        self.journal = journal;
        self.graph.roll_back(to.graph);
        self.floors.truncate(self.graph.room_count());
        self.paths.truncate(self.graph.door_count());
    }

    fn commit(&mut self) {
        self.graph.commit();
        self.journal.clear();
        self.old_spots.clear();
    }

    fn work(&mut self) -> &mut u64 {
        &mut self.work
    }

    fn set_effort(&mut self, effort: Effort, _: u32) {
        self.limits = if effort == Effort::Utmost { Limits::UTMOST } else { Limits::USUAL };
    }

    fn found(&mut self, room: &mut Newcomer, rng: &mut Rng) -> Option<()> {
        self.set_room(room.id, &[self.spot(Cell(0, 0))]);
        self.shape(room, rng)
    }

    fn sprout(&mut self, parent: RoomId, room: &mut Newcomer, rng: &mut Rng) -> Option<DoorId> {
        let door = self.seed_beside(parent, room.id, self.is_roomy, rng)?;
        self.shape(room, rng)?;
        Some(door)
    }

    fn split(&mut self, [room, half]: &mut [Newcomer; 2], rng: &mut Rng) -> Option<DoorId> {
        let door = self.seed_halves(room.id, half.id, rng)?;
        self.shape(room, rng)?;
        self.shape(half, rng)?;
        Some(door)
    }

    fn ear(
        &mut self,
        ends: [RoomId; 2],
        rooms: &mut [Newcomer],
        replaces: Option<DoorId>,
        rng: &mut Rng,
    ) -> Option<Vec<DoorId>> {
        let mut door = match replaces {
            Some(old) => old,
            None => {
                let path = self.route(ends, !rooms.is_empty(), rng)?;
                self.add_door(ends, &path)
            }
        };
        self.orient(door, ends[0]);
        let mut doors = vec![door];
        for (index, room) in rooms.iter().enumerate() {
            door = self.subdivide(door, room.id, rooms.len() - 1 - index, replaces.is_some())?;
            doors.push(door);
        }
        for room in rooms {
            self.shape(room, rng)?;
        }
        Some(doors)
    }

    fn pack(&self) -> Box<dyn Packed> {
        Box::new(PackedPush {
            is_roomy: self.is_roomy,
            grid: self.board.grid,
            ground: self.board.ground.clone(),
            graph: self.graph.clone(),
            floors: self.floors.clone(),
            paths: self.paths.clone(),
            work: self.work,
        })
    }
}

impl Packed for PackedPush {
    fn unpack(&self) -> Box<dyn Layout> {
        let mut layout = PushLayout {
            graph: self.graph.clone(),
            floors: self.floors.clone(),
            paths: self.paths.clone(),
            work: self.work,
            ..PushLayout::new(self.grid, self.ground.clone(), self.is_roomy)
        };
        for room in self.floors.ids() {
            layout.paint_room(room, true);
        }
        for door in self.paths.ids() {
            layout.paint_door(door, true);
        }
        Box::new(layout)
    }
}
