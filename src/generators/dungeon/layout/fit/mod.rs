//! The layout `fit`, for squares. Each room is placed whole, with a cell of rock all round its box, and is joined to
//! the next by a straight corridor between the middles of their walls. It works on rectangles, never on cells.

mod block;
mod corridor;
mod ear;
mod index;
mod shove;
mod sprout;
mod wedge;

use super::{Effort, Graph, Layout, Newcomer, Packed, Savepoint};
use crate::generators::dungeon::grammar::shape::Form;
use crate::grid::{Cell, Grid, SQUARE_STEPS};
use crate::id::{ById, DoorId, RoomId};
use crate::rng::Rng;
use block::Block;
use corridor::Corridor;
use index::{Index, Part};
use std::sync::Arc;

/// The widest gap across which two rooms are near.
const NEAR: i32 = 4;
/// How far `space` looks through each side.
const HORIZON: i32 = 15;

/// Where one room lies.
#[derive(Clone)]
struct Floor {
    form: Arc<Form>,
    centre: Cell,
}

impl Floor {
    fn block(&self) -> Block {
        let [low, high] = self.form.bounds;
        Block { low: low + self.centre, high: high + self.centre }
    }

    /// The cells where a door may leave by one side, each with its cost, the best first.
    fn doorways(&self, side: usize) -> impl Iterator<Item = (Cell, i32)> + Clone {
        self.form.doorways[side].iter().map(|doorway| (doorway.cell + self.centre, doorway.cost))
    }
}

/// What something was before a change.
enum Changed {
    Room(RoomId, Option<Floor>),
    Door(DoorId, Option<Corridor>),
}

/// How far from the ideal a rule may be laid. Another match often has free ground, so even the utmost effort comes to
/// the later ones only after many attempts.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Licence {
    /// Short corridors, and doors in the middle of walls.
    Neat,
    /// A new room's door may be anywhere but in a corner.
    OffCentre,
    /// A new room may push others for its ground, and corridors may be long.
    Forceful,
}

impl Licence {
    fn at(effort: Effort, attempt: u32) -> Self {
        match (effort, attempt) {
            (Effort::Utmost, 60..) => Self::Forceful,
            (Effort::Thorough | Effort::Utmost, 20..) => Self::OffCentre,
            _ => Self::Neat,
        }
    }

    /// The most rooms and legs that one push may move.
    fn strength(self) -> usize {
        if self == Self::Forceful { 600 } else { 24 }
    }

    /// The most cells that a corridor may be given, or be stretched to.
    fn longest_corridor(self) -> i32 {
        if self == Self::Forceful { 60 } else { 12 }
    }
}

pub struct FitLayout {
    graph: Graph,
    floors: ById<RoomId, Option<Floor>>,
    /// Each from its door's first end.
    corridors: ById<DoorId, Option<Corridor>>,
    index: Index,
    journal: Vec<Changed>,
    licence: Licence,
    work: u64,
}

/// A layout without its index.
struct PackedFit {
    graph: Graph,
    floors: ById<RoomId, Option<Floor>>,
    corridors: ById<DoorId, Option<Corridor>>,
    work: u64,
}

impl FitLayout {
    pub fn new() -> Self {
        Self {
            graph: Graph::default(),
            floors: ById::default(),
            corridors: ById::default(),
            index: Index::new(),
            journal: Vec::new(),
            licence: Licence::Neat,
            work: 0,
        }
    }

    fn floor(&self, room: RoomId) -> &Floor {
        self.floors[room].as_ref().expect("a room is asked about only once it is laid")
    }

    fn corridor(&self, door: DoorId) -> Corridor {
        self.corridors[door].expect("nothing refers to a removed door")
    }

    fn replace_floor(&mut self, room: RoomId, floor: Option<Floor>) -> Option<Floor> {
        if let Some(old) = &self.floors[room] {
            self.index.remove(Part::Room(room), old.block());
        }
        if let Some(new) = &floor {
            self.index.insert(Part::Room(room), new.block());
        }
        std::mem::replace(&mut self.floors[room], floor)
    }

    fn replace_corridor(&mut self, door: DoorId, corridor: Option<Corridor>) -> Option<Corridor> {
        if let Some(old) = &self.corridors[door] {
            for leg in 0..old.legs {
                self.index.remove(Part::Leg(door, leg as u8), old.block(leg));
            }
        }
        if let Some(new) = &corridor {
            for leg in 0..new.legs {
                self.index.insert(Part::Leg(door, leg as u8), new.block(leg));
            }
        }
        std::mem::replace(&mut self.corridors[door], corridor)
    }

    fn set_floor(&mut self, room: RoomId, floor: Floor) {
        let old = self.replace_floor(room, Some(floor));
        self.journal.push(Changed::Room(room, old));
    }

    fn set_corridor(&mut self, door: DoorId, corridor: Option<Corridor>) {
        let old = self.replace_corridor(door, corridor);
        self.journal.push(Changed::Door(door, old));
    }

    fn set_door(&mut self, door: DoorId, ends: [RoomId; 2], corridor: Corridor) {
        self.graph.set_ends(door, Some(ends));
        self.set_corridor(door, Some(corridor));
    }

    fn add_door(&mut self, ends: [RoomId; 2], corridor: Corridor) -> DoorId {
        self.corridors.push(None);
        let door = self.graph.add_door();
        self.set_door(door, ends, corridor);
        door
    }

    /// Adds a door between two rooms, if there is a way.
    fn join(&mut self, ends: [RoomId; 2]) -> Option<DoorId> {
        let corridor = self.corridor_between(ends)?;
        Some(self.add_door(ends, corridor))
    }

    /// Makes a move, and rolls it back if it fails.
    fn attempt<T>(&mut self, act: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.savepoint();
        let result = act(self);
        if result.is_none() {
            self.roll_back(before);
        }
        result
    }
}

impl Layout for FitLayout {
    fn graph(&self) -> &Graph {
        &self.graph
    }

    fn grid(&self) -> Grid {
        Grid::Square
    }

    fn cells(&self, room: RoomId) -> Vec<Cell> {
        let Floor { form, centre } = self.floor(room);
        form.cells.iter().map(|&cell| cell + *centre).collect()
    }

    fn path(&self, door: DoorId) -> Vec<Cell> {
        self.corridor(door).path()
    }

    fn centre(&self, room: RoomId) -> Cell {
        self.floor(room).centre
    }

    fn size(&self, room: RoomId) -> usize {
        self.floor(room).form.cells.len()
    }

    fn corridor_length(&self, door: DoorId) -> usize {
        self.corridor(door).length() as usize
    }

    /// Those that have no door to it yet, and could have a straight one.
    fn nearby(&self, room: RoomId) -> Vec<RoomId> {
        let own = self.floor(room).block();
        let mut found = Vec::new();
        self.index.visit(own.grown(NEAR + 1), |part, block| {
            if let Part::Room(other) = part
                && own.side_facing(block).is_some()
                && !found.contains(&other)
                && !self.graph.are_joined(room, other)
            {
                found.push(other);
            }
        });
        found.retain(|&other| self.straight_between([room, other], NEAR).is_some());
        found.sort_by_cached_key(|room| room.0 as i32);
        found
    }

    /// Free cells along a strip through each side, three wide.
    fn space(&self, room: RoomId) -> usize {
        let floor = self.floor(room);
        let own = floor.block();
        let mut space = 0;
        for (side, step) in SQUARE_STEPS.into_iter().enumerate() {
            let first = floor.centre + step * (own.front(side) - block::toward(side, floor.centre) + 1);
            let mut free = HORIZON;
            self.index.visit(Block::between(first, first + step * HORIZON).widened(side), |_, block| {
                free = free.min(own.gap(side, block).max(0));
            });
            space += free as usize;
        }
        space
    }

    fn work(&mut self) -> &mut u64 {
        &mut self.work
    }

    fn set_effort(&mut self, effort: Effort, attempt: u32) {
        self.licence = Licence::at(effort, attempt);
    }

    fn add_room(&mut self) -> RoomId {
        self.floors.push(None);
        self.graph.add_room()
    }

    fn remove_door(&mut self, door: DoorId) {
        self.graph.set_ends(door, None);
        self.set_corridor(door, None);
    }

    fn orient(&mut self, door: DoorId, from: RoomId) {
        let [first, second] = self.graph.ends(door);
        if first != from {
            self.set_door(door, [second, first], self.corridor(door).reversed());
        }
    }

    fn found(&mut self, room: &mut Newcomer, rng: &mut Rng) -> Option<()> {
        let shape = room.draw_shape(rng);
        self.set_floor(room.id, Floor { form: rng.pick(&shape.forms).clone(), centre: Cell(0, 0) });
        Some(())
    }

    fn sprout(&mut self, parent: RoomId, room: &mut Newcomer, rng: &mut Rng) -> Option<DoorId> {
        self.lay_beside(parent, room, rng)
    }

    fn split(&mut self, [room, half]: &mut [Newcomer; 2], rng: &mut Rng) -> Option<DoorId> {
        self.lay_half(room.id, half, rng)
    }

    fn ear(
        &mut self,
        ends: [RoomId; 2],
        rooms: &mut [Newcomer],
        replaces: Option<DoorId>,
        rng: &mut Rng,
    ) -> Option<Vec<DoorId>> {
        if let Some(door) = replaces {
            if let Some(doors) = self.attempt(|layout| layout.wedge_all(door, ends[0], rooms, rng)) {
                return Some(doors);
            }
            self.remove_door(door);
        }
        self.lay_chain(ends, rooms, rng)
    }

    fn savepoint(&self) -> Savepoint {
        Savepoint { changes: self.journal.len(), graph: self.graph.savepoint() }
    }

    fn roll_back(&mut self, to: Savepoint) {
        while self.journal.len() > to.changes
            && let Some(change) = self.journal.pop()
        {
            match change {
                Changed::Room(room, floor) => _ = self.replace_floor(room, floor),
                Changed::Door(door, corridor) => _ = self.replace_corridor(door, corridor),
            }
        }
        self.graph.roll_back(to.graph);
        self.floors.truncate(self.graph.room_count());
        self.corridors.truncate(self.graph.door_count());
    }

    fn commit(&mut self) {
        self.graph.commit();
        self.journal.clear();
    }

    fn pack(&self) -> Box<dyn Packed> {
        let Self { graph, floors, corridors, work, .. } = self;
        Box::new(PackedFit { graph: graph.clone(), floors: floors.clone(), corridors: corridors.clone(), work: *work })
    }
}

impl Packed for PackedFit {
    fn unpack(&self) -> Box<dyn Layout> {
        let mut layout = FitLayout {
            graph: self.graph.clone(),
            floors: ById::filled(None, self.floors.len()),
            corridors: ById::filled(None, self.corridors.len()),
            work: self.work,
            ..FitLayout::new()
        };
        for (room, floor) in self.floors.with_ids() {
            layout.replace_floor(room, floor.clone());
        }
        for (door, &corridor) in self.corridors.with_ids() {
            layout.replace_corridor(door, corridor);
        }
        Box::new(layout)
    }
}
