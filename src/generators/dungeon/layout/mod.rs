//! Where rooms and corridors lie. Rooms are rigid and corridors elastic, and every change can be rolled back.

mod board;
mod grow;
mod push;
mod route;
mod split;

use board::{Board, Owner};
pub use board::{Ground, Spot};

use crate::graph::NONE;
use crate::grid::Cell;

#[derive(Clone, Default)]
pub struct Body {
    /// The most central comes first.
    pub cells: Vec<Spot>,
    pub doors: Vec<u32>,
    /// A gateway on a region's border neither moves nor splits.
    pub pinned: bool,
}

#[derive(Clone)]
pub struct Link {
    pub ends: [u32; 2],
    /// From a cell of the first end to a cell of the second; empty once the door is removed.
    pub path: Vec<Spot>,
}

impl Link {
    pub fn corridor(&self) -> &[Spot] {
        self.path.get(1..self.path.len().wrapping_sub(1)).unwrap_or_default()
    }

    pub fn beyond(&self, room: u32) -> u32 {
        self.ends[0] ^ self.ends[1] ^ room
    }
}

/// What a room or a door was before a change. Its cells start at the given place in `Layout::old_cells`.
enum Was {
    Room(u32, usize),
    Door(u32, [u32; 2], usize),
}

#[derive(Clone, Copy)]
pub struct Savepoint {
    changes: usize,
    rooms: usize,
    doors: usize,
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
    pub rooms: Vec<Body>,
    pub doors: Vec<Link>,
    pub effort: Effort,
    /// Cells looked at so far, which bounds the time that a grammar can take.
    pub work: u64,
    board: Board,
    journal: Vec<Was>,
    old_cells: Vec<Spot>,
    plans: [push::Shove; 2],
}

/// A layout without its board, which is most of its memory.
pub struct Packed(Ground, Vec<Body>, Vec<Link>, u64);

impl Layout {
    pub fn new(ground: Ground) -> Self {
        let (journal, old_cells, plans) = Default::default();
        Self {
            rooms: Vec::new(),
            doors: Vec::new(),
            effort: Effort::USUAL,
            work: 0,
            board: Board::new(ground),
            journal,
            old_cells,
            plans,
        }
    }

    pub fn pack(&self) -> Packed {
        Packed(self.board.ground(), self.rooms.clone(), self.doors.clone(), self.work)
    }

    pub fn unpack(Packed(ground, rooms, doors, work): &Packed) -> Self {
        let mut layout = Self { rooms: rooms.clone(), doors: doors.clone(), work: *work, ..Self::new(ground.clone()) };
        (0..rooms.len() as u32).for_each(|room| layout.paint_room(room, true));
        (0..doors.len() as u32).for_each(|door| layout.paint_door(door, true));
        layout
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        self.board.spot(cell)
    }

    pub fn cells(&self, spots: &[Spot]) -> Vec<Cell> {
        spots.iter().map(|&spot| self.board.cell(spot)).collect()
    }

    pub fn centre(&self, room: u32) -> Cell {
        self.board.cell(self.rooms[room as usize].cells[0])
    }

    pub fn door_between(&self, a: u32, b: u32) -> Option<u32> {
        self.rooms[a as usize].doors.iter().copied().find(|&door| self.doors[door as usize].beyond(a) == b)
    }

    /// The rooms that face this one across at most two free cells.
    pub fn nearby(&self, room: u32) -> Vec<u32> {
        let mut found = Vec::new();
        for &cell in &self.rooms[room as usize].cells {
            for &stride in &self.board.strides {
                let far = self.board.free_run(cell, stride, 2) + 1;
                if let Some(other) = self.board.owner(cell.wrapping_add(stride.wrapping_mul(far))).room()
                    && other != room
                    && !found.contains(&other)
                {
                    found.push(other);
                }
            }
        }
        found
    }

    /// How open the ground is around a room: free cells along six rays, at most 60.
    pub fn space(&self, room: u32) -> usize {
        let mut space = 0;
        for &stride in &self.board.strides {
            let mut edge = self.rooms[room as usize].cells[0];
            while self.board.owner(edge.wrapping_add(stride)) == Owner::of_room(room) {
                edge = edge.wrapping_add(stride);
            }
            space += self.board.free_run(edge, stride, 10);
        }
        space as usize
    }

    /// Adds a room that has no cells yet.
    pub fn add_room(&mut self) -> u32 {
        self.rooms.push(Body::default());
        self.rooms.len() as u32 - 1
    }

    pub fn add_door(&mut self, ends: [u32; 2], path: &[Spot]) -> u32 {
        self.doors.push(Link { ends: [NONE; 2], path: Vec::new() });
        let door = self.doors.len() as u32 - 1;
        self.set_door(door, ends, path);
        door
    }

    pub fn set_room(&mut self, room: u32, cells: &[Spot]) {
        self.lift_room(room);
        cells.clone_into(&mut self.rooms[room as usize].cells);
        self.paint_room(room, true);
    }

    pub fn set_door(&mut self, door: u32, ends: [u32; 2], path: &[Spot]) {
        self.lift_door(door);
        self.set_ends(door, ends);
        path.clone_into(&mut self.doors[door as usize].path);
        self.paint_door(door, true);
    }

    pub fn remove_door(&mut self, door: u32) {
        self.set_door(door, [NONE; 2], &[]);
    }

    /// Turns a door, if need be, so that it leads from this room.
    pub fn orient(&mut self, door: u32, from: u32) {
        let Link { ends: [a, b], path } = &self.doors[door as usize];
        if *a != from {
            let back: Vec<Spot> = path.iter().rev().copied().collect();
            self.set_door(door, [*b, *a], &back);
        }
    }

    /// Takes a room off the board, remembering where it was.
    fn lift_room(&mut self, room: u32) {
        self.journal.push(Was::Room(room, self.old_cells.len()));
        self.old_cells.extend_from_slice(&self.rooms[room as usize].cells);
        self.paint_room(room, false);
    }

    fn lift_door(&mut self, door: u32) {
        let link = &self.doors[door as usize];
        self.journal.push(Was::Door(door, link.ends, self.old_cells.len()));
        self.old_cells.extend_from_slice(&link.path);
        self.paint_door(door, false);
    }

    fn paint_room(&mut self, room: u32, present: bool) {
        self.board.paint(&self.rooms[room as usize].cells, if present { Owner::of_room(room) } else { Owner::FREE });
    }

    fn paint_door(&mut self, door: u32, present: bool) {
        self.board
            .paint(self.doors[door as usize].corridor(), if present { Owner::of_door(door) } else { Owner::FREE });
    }

    fn set_ends(&mut self, door: u32, ends: [u32; 2]) {
        let old = std::mem::replace(&mut self.doors[door as usize].ends, ends);
        for room in old.into_iter().filter(|room| *room != NONE && !ends.contains(room)) {
            self.rooms[room as usize].doors.retain(|&other| other != door);
        }
        for room in ends.into_iter().filter(|room| *room != NONE && !old.contains(room)) {
            self.rooms[room as usize].doors.push(door);
        }
    }

    pub fn savepoint(&self) -> Savepoint {
        Savepoint { changes: self.journal.len(), rooms: self.rooms.len(), doors: self.doors.len() }
    }

    pub fn roll_back(&mut self, to: Savepoint) {
        let changes = self.journal.split_off(to.changes);
        self.repaint(&changes, false);
        for change in changes.iter().rev() {
            let (cells, start) = match *change {
                Was::Room(room, start) => (&mut self.rooms[room as usize].cells, start),
                Was::Door(door, ends, start) => {
                    self.set_ends(door, ends);
                    (&mut self.doors[door as usize].path, start)
                }
            };
            self.old_cells[start..].clone_into(cells);
            self.old_cells.truncate(start);
        }
        self.repaint(&changes, true);
        self.rooms.truncate(to.rooms);
        self.doors.truncate(to.doors);
    }

    fn repaint(&mut self, changes: &[Was], present: bool) {
        for change in changes {
            match *change {
                Was::Room(room, _) => self.paint_room(room, present),
                Was::Door(door, ..) => self.paint_door(door, present),
            }
        }
    }

    pub fn commit(&mut self) {
        self.journal.clear();
        self.old_cells.clear();
    }
}
