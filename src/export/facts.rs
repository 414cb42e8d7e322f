//! What a game engine is told of each room, door and item, besides its name and its place.

use crate::grid::{Cell, Grid};
use crate::id::{DoorId, RoomId};
use crate::level::{Door, Item, Room};
use crate::{Name, Raw};

pub enum Value {
    Flag(bool),
    Number(i32),
    Text(Name),
    Json(Raw),
}

pub struct Facts<'a> {
    pub list: Vec<(Name, Value)>,
    /// The user's `properties`.
    pub own: &'a Option<Raw>,
}

impl<'a> Facts<'a> {
    fn new(own: &'a Option<Raw>) -> Self {
        Self { list: Vec::new(), own }
    }

    pub fn add(&mut self, name: &str, value: Value) {
        self.list.push((name.into(), value));
    }

    fn number(&mut self, name: &str, number: Option<u32>) {
        if let Some(number) = number {
            self.add(name, Value::Number(number as i32));
        }
    }

    pub fn text(&mut self, name: &str, text: Option<&str>) {
        if let Some(text) = text {
            self.add(name, Value::Text(text.into()));
        }
    }

    fn flag(&mut self, name: &str, is_set: bool) {
        if is_set {
            self.add(name, Value::Flag(true));
        }
    }

    pub fn of_room(id: RoomId, room: &'a Room) -> Self {
        let mut facts = Self::new(&room.properties);
        facts.number("room", Some(id.0));
        facts.text("kind", room.kind.as_deref());
        facts.text("zone", room.zone.as_deref());
        facts.text("note", room.note.as_deref());
        facts
    }

    pub fn of_door(id: DoorId, door: &'a Door, grid: Grid) -> Self {
        let mut facts = Self::new(&door.properties);
        facts.number("door", Some(id.0));
        facts.text("kind", Some(door.kind.word()));
        facts.number("from", Some(door.from.0));
        facts.number("to", Some(door.to.0));
        facts.text("toward", (!door.stairs).then(|| grid.directions()[door.gate_side(grid)].word()));
        if !door.needs.is_empty() {
            facts.add("needs", Value::Json(Raw::of(&door.needs)));
        }
        facts.text("look", door.look.as_deref());
        facts.flag("secret", door.secret);
        facts.text("note", door.note.as_deref());
        facts
    }

    /// One end of some stairs, with the pixel where the other is.
    pub fn of_landing(id: DoorId, door: &'a Door, grid: Grid, end: usize, Cell(x, y): Cell) -> Self {
        let mut facts = Self::of_door(id, door, grid);
        facts.text("end", Some(["from", "to"][end]));
        facts.add("other_x", Value::Number(x));
        facts.add("other_y", Value::Number(y));
        facts
    }

    pub fn of_item(room: RoomId, item: &'a Item) -> Self {
        let mut facts = Self::new(&item.properties);
        facts.number("room", Some(room.0));
        facts.text("kind", Some(item.kind.word()));
        facts.text("key", Some(item.key()));
        facts.text("stuck", item.stuck.map(|stuck| stuck.word()));
        facts.flag("maze", item.maze);
        facts.number("count", item.count);
        facts.text("note", item.note.as_deref());
        facts
    }
}
