//! Rooms and doors: every level but a labyrinth.

use super::{Door, Item};
use crate::graph::Lists;
use crate::grid::{Cell, Grid};
use crate::id::{ById, DoorId, Id, RoomId, with_ids};
use crate::json::{Raw, Table};
use crate::text::Name;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The fields that are not shared by all levels: a generator's own, and those of a file that Clew does not know.
pub type Extra = Table<Raw>;

/// A level made of rooms and doors, each named by its index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Plan {
    /// The tiling.
    pub grid: Grid,
    /// The index of the room where play begins, on its first cell.
    pub start: u32,
    /// The index of the room to reach.
    pub goal: u32,
    /// In a coarse map, the radius of the hexagon that each of its cells became.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<u32>,
    /// How each zone is drawn.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub zones: Table<Zone>,
    /// The rooms.
    pub rooms: Vec<Room>,
    /// The doors.
    pub doors: Vec<Door>,
}

impl Plan {
    /// A plan with no zones. [`Level::from_plan`](crate::Level::from_plan) checks it and makes it a level.
    pub fn new(grid: Grid, start: RoomId, goal: RoomId, rooms: Vec<Room>, doors: Vec<Door>) -> Self {
        Self { grid, start: start.0, goal: goal.0, radius: None, zones: Table::default(), rooms, doors }
    }

    /// The room where play begins.
    pub fn start_room(&self) -> RoomId {
        RoomId(self.start)
    }

    /// The room to reach.
    pub fn goal_room(&self) -> RoomId {
        RoomId(self.goal)
    }

    /// Every room, after its id.
    pub fn each_room(&self) -> impl Iterator<Item = (RoomId, &Room)> + Clone {
        with_ids(&self.rooms)
    }

    /// Every door, after its id.
    pub fn each_door(&self) -> impl Iterator<Item = (DoorId, &Door)> + Clone {
        with_ids(&self.doors)
    }

    /// Every item, after its room.
    pub fn items(&self) -> impl Iterator<Item = (RoomId, &Item)> {
        self.each_room().flat_map(|(id, room)| room.items.iter().map(move |item| (id, item)))
    }

    /// How a room's zone is drawn, if the plan says.
    pub fn zone_of(&self, room: &Room) -> Option<&Zone> {
        self.zones.get(room.zone.as_ref()?)
    }

    /// Its name in quotes, or else "room 3".
    pub(crate) fn room_in_words(&self, room: RoomId) -> String {
        self.rooms[room]
            .name
            .as_ref()
            .map_or_else(|| format!("room {room}"), |name| format!("“{}”", crate::text::brief(name)))
    }

    /// The doors of each room.
    pub(crate) fn exits(&self) -> Lists<RoomId, DoorId> {
        self.exits_among(DoorId::all(self.doors.len()))
    }

    /// The same, for only these doors and in their order.
    pub(crate) fn exits_among(&self, doors: impl IntoIterator<Item = DoorId>) -> Lists<RoomId, DoorId> {
        let pairs: Vec<_> = doors.into_iter().flat_map(|id| self.doors[id].ends().map(|room| (room, id))).collect();
        Lists::new(self.rooms.len(), &pairs)
    }

    /// Each room's cells, followed by the near half of each of its corridors.
    pub(crate) fn territories(&self) -> ById<RoomId, Vec<Cell>> {
        let mut territories: ById<RoomId, _> = self.rooms.iter().map(|room| room.cells.clone()).collect();
        for door in &self.doors {
            let (near, far) = door.corridor().split_at(door.corridor().len() / 2);
            territories[door.from].extend(near);
            territories[door.to].extend(far);
        }
        territories
    }

    /// Every cell of every room and path; a path's ends come twice.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rooms.iter().flat_map(|room| &room.cells).chain(self.doors.iter().flat_map(|door| &door.path)).copied()
    }
}

/// A zone's palette and style.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Zone {
    /// `#rrggbb`, which tints the floor.
    pub color: Name,
    /// How walls and floors are drawn.
    #[serde(default)]
    pub style: ZoneStyle,
    /// Its other fields.
    #[serde(flatten)]
    #[schemars(skip)]
    pub extra: Extra,
}

words! {
    /// How a zone's walls and floors are drawn.
    #[derive(Default)]
    pub enum ZoneStyle {
        /// Straight walls and flagstones.
        #[default]
        Built = "built",
        /// Rounded walls and pebbles.
        Cave = "cave",
        /// Clearings among trees.
        Wood = "wood",
    }
}

/// A connected set of cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Room {
    /// What the room is for, such as `hall`. It is only a name, and never decides play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Name>,
    /// What people call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// Anything said about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<Name>,
    /// One of the level's zones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<Name>,
    /// In a nested level, the room of the coarse map that it lies in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<RoomId>,
    /// How many doors lie between the start and it, where a generator counts them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// An object of the user's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Extra>")]
    pub properties: Option<Raw>,
    /// Its other fields, such as a dungeon's `shape` and `difficulty`.
    #[serde(flatten)]
    #[schemars(skip)]
    pub extra: Extra,
    /// Its floor.
    pub cells: Vec<Cell>,
    /// The cells that its set piece names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub markers: Vec<Marker>,
    /// What lies in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Item>,
}

/// A named cell of a room, for a game to put something of its own on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    /// In a set piece, its letter.
    pub name: Name,
    /// Where it is.
    pub cell: Cell,
}

impl Room {
    /// An empty room on these cells.
    pub fn new(cells: Vec<Cell>) -> Self {
        Self { cells, ..Self::default() }
    }

    /// Whether the room is of this kind, in any letter case.
    pub fn is(&self, kind: &str) -> bool {
        self.kind.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(kind))
    }

    /// Where one of its items lies: on its own cell, or else on one that it is dealt.
    pub fn cell_of_item(&self, index: usize) -> Cell {
        self.items[index].cell.unwrap_or(self.cells[index % self.cells.len()])
    }

    /// Gives each item a cell, from the first outward. In the start and the goal, their mark takes the very first.
    pub(crate) fn arrange_items(&mut self, has_mark: bool) {
        for (index, item) in self.items.iter_mut().enumerate() {
            item.cell = Some(self.cells[(index + usize::from(has_mark)) % self.cells.len()]);
        }
    }
}
