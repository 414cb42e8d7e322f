//! Rooms, doors and items: every level but a labyrinth.

use super::Extra;
use crate::grid::{Cell, Grid};
use crate::json::{Name, Table};
use serde::Serialize;

/// A level made of rooms and doors, each named by its index.
#[derive(Clone, Debug, Serialize)]
pub struct Plan {
    /// The tiling.
    pub grid: Grid,
    /// The room where play begins, on its first cell.
    pub start: u32,
    /// The room to reach.
    pub goal: u32,
    /// In a coarse map, the radius of the hexagon that each of its cells became.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<u32>,
    /// How each zone is drawn.
    #[serde(skip_serializing_if = "Table::is_empty")]
    pub zones: Table<Zone>,
    /// The rooms.
    pub rooms: Vec<Room>,
    /// The doors.
    pub doors: Vec<Door>,
}

impl Plan {
    pub(crate) fn new(grid: Grid, start: u32, goal: u32, rooms: Vec<Room>, doors: Vec<Door>) -> Self {
        Self { grid, start, goal, radius: None, zones: Table::default(), rooms, doors }
    }

    /// Every item, with its room.
    pub fn items(&self) -> impl Iterator<Item = (u32, &Item)> {
        self.rooms.iter().zip(0..).flat_map(|(room, index)| room.items.iter().map(move |item| (index, item)))
    }

    /// Each room's cells, followed by the near half of each of its corridors.
    pub(crate) fn territories(&self) -> Vec<Vec<Cell>> {
        let mut territories: Vec<_> = self.rooms.iter().map(|room| room.cells.clone()).collect();
        for door in &self.doors {
            let (near, far) = door.corridor().split_at(door.corridor().len() / 2);
            territories[door.from as usize].extend(near);
            territories[door.to as usize].extend(far);
        }
        territories
    }

    /// Every cell of every room and corridor; a door's ends come twice.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rooms.iter().flat_map(|room| &room.cells).chain(self.doors.iter().flat_map(|door| &door.path)).copied()
    }
}

/// A zone's palette and style.
#[derive(Clone, Debug, Serialize)]
pub struct Zone {
    /// `#rrggbb`, which tints the floor.
    pub color: Name,
    /// How walls and floors are drawn.
    pub style: ZoneStyle,
}

words! {
    /// How a zone's walls and floors are drawn.
    pub enum ZoneStyle {
        /// Straight walls and flagstones.
        Built = "built",
        /// Rounded walls and pebbles.
        Cave = "cave",
        /// Clearings among trees.
        Wood = "wood",
    }
}

/// A connected set of cells.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Room {
    /// What the room is for, such as `start`, `hall` or `boss`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Name>,
    /// In a dungeon, the name of its outline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<Name>,
    /// In a dungeon, its zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zone: Option<Name>,
    /// In a dungeon, how hard it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<i32>,
    /// In a nested dungeon, the room of the coarse map that it lies in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<u32>,
    /// In a ship, how many working doors lie between it and open space.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// In a chain, the name of its piece.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<Name>,
    /// In a chain, the bag that its piece came from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bag: Option<Name>,
    /// In a chain, the centre of its bottom-left cell as east and north, at 1,000 units a cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub world: Option<[i32; 2]>,
    /// Its floor.
    pub cells: Vec<Cell>,
    /// What lies in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Item>,
    /// Fields of a loaded file that Clew has no use for.
    #[serde(flatten)]
    pub extra: Extra,
}

impl Room {
    /// Whether the room is of this kind.
    pub fn is(&self, kind: &str) -> bool {
        self.kind.as_deref() == Some(kind)
    }

    /// Whether it has a floor: it is neither of a ship's kinds of space.
    pub fn is_interior(&self) -> bool {
        !self.is("space") && !self.is("enclosed")
    }

    /// Gives each item a cell, from the first outward. The player and the goal's mark take the very first.
    pub(crate) fn arrange_items(&mut self) {
        let skipped = usize::from(self.is("start") || self.is("finish"));
        for (item, &cell) in self.items.iter_mut().zip(self.cells.iter().cycle().skip(skipped)) {
            item.cell = Some(cell);
        }
    }
}

words! {
    /// Who may pass a door.
    pub enum DoorKind {
        /// Both ways.
        Open = "open",
        /// From `from` to `to` only.
        OneWay = "one-way",
        /// First from `from` only; both ways ever after.
        Shortcut = "shortcut",
        /// Both ways while holding every key of any one list in `needs`.
        Locked = "locked",
        /// From either side for one small key; open ever after.
        SmallLock = "small-lock",
        /// Never.
        Blocked = "blocked",
    }
}

impl DoorKind {
    /// Whether it matters which end is `from`.
    pub fn is_directed(self) -> bool {
        matches!(self, Self::OneWay | Self::Shortcut)
    }
}

/// A way between two rooms.
#[derive(Clone, Debug, Serialize)]
pub struct Door {
    /// The room where `path` begins.
    pub from: u32,
    /// The room where `path` ends.
    pub to: u32,
    /// Who may pass.
    pub kind: DoorKind,
    /// For a locked door, the lists of keys that open it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<Vec<Name>>,
    /// Changes only its picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<Name>,
    /// Neighbouring cells, from one of `from` to one of `to`.
    pub path: Vec<Cell>,
    /// Fields of a loaded file that Clew has no use for.
    #[serde(flatten)]
    pub extra: Extra,
}

impl Door {
    pub(crate) fn open(from: u32, to: u32, path: Vec<Cell>) -> Self {
        Self { from, to, kind: DoorKind::Open, needs: Vec::new(), look: None, path, extra: Extra::default() }
    }

    /// The room at the other end.
    pub fn beyond(&self, room: u32) -> u32 {
        self.from ^ self.to ^ room
    }

    /// The cells between its two rooms.
    pub fn corridor(&self) -> &[Cell] {
        &self.path[1..self.path.len() - 1]
    }

    /// The two cells that the door itself stands between: the threshold of `to`.
    pub fn gate(&self) -> [Cell; 2] {
        [self.path[self.path.len() - 2], self.path[self.path.len() - 1]]
    }

    /// What a lock needs, in words: "the book, or the mitt and the flute".
    pub(crate) fn needs_in_words(&self) -> String {
        let list = |keys: &Vec<Name>| keys.iter().map(|key| format!("the {key} key")).collect::<Vec<_>>().join(" and ");
        self.needs.iter().map(list).collect::<Vec<_>>().join(", or ")
    }
}

words! {
    /// What an item does.
    pub enum ItemKind {
        /// Opens the locks that name it, and is kept.
        Key = "key",
        /// Opens any one small lock, and is spent.
        SmallKey = "small-key",
        /// Frees stuck treasure.
        Tool = "tool",
        /// What a run is for.
        Treasure = "treasure",
        /// Never bars the way.
        Enemy = "enemy",
    }
}

words! {
    /// Why a treasure does not come free.
    pub enum Stuck {
        /// Needs the cutter.
        Rooted = "rooted",
        /// Needs the shovel.
        Buried = "buried",
        /// Needs the crowbar.
        Sealed = "sealed",
    }
}

impl Stuck {
    /// The name of the tool that frees it.
    pub fn tool(self) -> &'static str {
        ["cutter", "shovel", "crowbar"][self as usize]
    }
}

/// Something that lies in a room.
#[derive(Clone, Debug, Serialize)]
pub struct Item {
    /// What it does.
    pub kind: ItemKind,
    /// Unique in a generated level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Name>,
    /// For a key, what locks call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// For a key that is one of several powers, the relic that grants them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relic: Option<Name>,
    /// For a treasure, what holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stuck: Option<Stuck>,
    /// For a treasure, whether a small labyrinth guards it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub maze: bool,
    /// Where it lies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
    /// Fields of a loaded file that Clew has no use for.
    #[serde(flatten)]
    pub extra: Extra,
}

impl Item {
    pub(crate) fn new(kind: ItemKind, name: Option<Name>) -> Self {
        Self { kind, id: None, name, relic: None, stuck: None, maze: false, cell: None, extra: Extra::default() }
    }

    pub(crate) fn numbered(self, number: u32) -> Self {
        Self { id: Some([self.kind.word(), itoa::Buffer::new().format(number)].join("-").into()), ..self }
    }

    /// Its name, or else its kind.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(self.kind.word())
    }
}
