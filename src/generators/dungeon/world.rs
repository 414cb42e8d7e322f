//! What a growing dungeon's rooms and doors mean. The graph says how they join, and the layout where they lie.

use super::describe::Description;
use super::grammar::file::MOST_VALUES;
use super::grammar::terms::{DOT, Terms};
use super::layout::{Layout, Newcomer};
use super::ledger::Ledger;
use crate::id::{ById, DoorId, RoomId};
use crate::level::{Door, DoorKind, Item, Marker, Plan, Room};
use crate::{Cell, Name};

pub const START: RoomId = RoomId(0);

own_fields! {
    struct DungeonRoom {
        /// In a dungeon, the name of its shape.
        shape: Name,
        /// In a dungeon, the value that its rules gave it.
        difficulty: i32,
    }
}

/// The part of a room that a new one can start from. The numbers are places among the grammar's terms.
#[derive(Clone, Copy, Default)]
pub struct Nature {
    pub kind: usize,
    pub zone: usize,
    pub shape: usize,
    /// The first is its difficulty.
    pub values: [i32; MOST_VALUES],
}

#[derive(Clone, Default)]
pub struct GrowingRoom {
    pub nature: Nature,
    pub items: Vec<Item>,
    pub description: Description,
    /// How often a rule found no space here. Crowded rooms are offered to rules less and less.
    pub crowding: u32,
}

#[derive(Clone)]
pub struct GrowingDoor {
    pub kind: DoorKind,
    pub needs: Vec<Vec<Name>>,
    pub look: Option<Name>,
    pub marks: u32,
    pub secret: bool,
    pub description: Description,
}

impl GrowingDoor {
    pub const OPEN: Self = Self {
        kind: DoorKind::Open,
        needs: Vec::new(),
        look: None,
        marks: 0,
        secret: false,
        description: Description::NONE,
    };

    /// The key of a lock that needs just one.
    pub fn only_key(&self) -> Option<&Name> {
        match &self.needs[..] {
            [keys] if keys.len() == 1 => keys.first(),
            _ => None,
        }
    }
}

/// Which part of a dungeon is being grown.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Whole,
    /// The map of a nested dungeon, whose rooms are one cell each.
    CoarseMap,
    /// One room of that map. Its first room is its hub, which may be the dungeon's start or goal.
    Region {
        hub_is_end: bool,
    },
}

#[derive(Clone)]
pub struct World {
    pub part: Part,
    pub rooms: ById<RoomId, GrowingRoom>,
    pub doors: ById<DoorId, GrowingDoor>,
    pub goal: RoomId,
    pub ledger: Ledger,
    /// How many rooms it is to have.
    pub target: u32,
    /// The round of the phase under way, from 1; or 0 between phases.
    pub round: i32,
    /// How many rounds that phase has.
    pub rounds: i32,
}

impl World {
    pub fn new(part: Part, target: u32, ledger: Ledger) -> Self {
        Self { part, rooms: ById::default(), doors: ById::default(), goal: START, ledger, target, round: 0, rounds: 0 }
    }

    pub fn newcomer<'a>(&self, terms: &'a Terms, id: RoomId, nature: &Nature) -> Newcomer<'a> {
        let allowed = if self.part == Part::CoarseMap { &[DOT] } else { terms.shapes_of(nature.kind, nature.zone) };
        Newcomer { id, shapes: &terms.shapes.things, allowed, shape: nature.shape }
    }

    /// Whether a room is the dungeon's start or its goal.
    pub fn is_end(&self, room: RoomId) -> bool {
        match self.part {
            Part::Whole | Part::CoarseMap => room == START || room == self.goal,
            Part::Region { hub_is_end } => room == START && hub_is_end,
        }
    }

    pub fn plan(&self, layout: &dyn Layout, terms: &Terms) -> Plan {
        let rooms = self.rooms.with_ids().map(|(id, room)| room.finished(layout.cells(id), self.is_end(id), terms));
        let mut plan =
            Plan::new(layout.grid(), START, self.goal, rooms.collect(), Vec::with_capacity(self.doors.len()));
        for (id, door) in self.doors.with_ids() {
            if let Some([from, to]) = layout.graph().ends_unless_removed(id) {
                let GrowingDoor { kind, needs, look, secret, description, .. } = door.clone();
                let Description { name, note, properties } = description;
                plan.doors.push(Door {
                    kind,
                    needs,
                    look,
                    secret,
                    name,
                    note,
                    properties,
                    ..Door::open(from, to, layout.path(id))
                });
            }
        }
        for (name, rules) in terms.zones.names.iter().zip(&terms.zones.things) {
            if let Some(zone) = &rules.zone {
                plan.zones.0.push((name.clone(), zone.clone()));
            }
        }
        plan
    }
}

impl GrowingRoom {
    /// The room of a level that it makes on these cells.
    pub fn finished(&self, cells: Vec<Cell>, is_end: bool, terms: &Terms) -> Room {
        let Nature { kind, zone, shape, values } = self.nature;
        let Description { name, note, properties } = self.description.clone();
        let marker = |(name, place): &(Name, usize)| Marker { name: name.clone(), cell: cells[*place] };
        let mut room = Room {
            markers: terms.shapes.things[shape].markers.iter().map(marker).collect(),
            kind: Some(terms.kinds.names[kind].clone()),
            name,
            note,
            zone: Some(terms.zones.names[zone].clone()),
            properties,
            extra: DungeonRoom { shape: terms.shapes.names[shape].clone(), difficulty: values[0] }.into(),
            items: self.items.clone(),
            ..Room::new(cells)
        };
        room.arrange_items(is_end);
        room
    }
}
