//! Changing a level's doors, items and rooms.

use super::dig::Ground;
use super::file::{ItemFile, LevelName, check_index};
use super::naming::{Needs, RoomNames, RoomRef};
use super::{Door, DoorKind, Item, ItemKind, Level, Origin, Plan, Stage};
use crate::Result;
use crate::error::Locate;
use crate::id::RoomId;
use crate::json::{self, List, Node, Object, Raw};
use crate::text::{FileText, Name, brief, fold};
use schemars::JsonSchema;
use serde::Deserialize;

const MOST_EDITS: usize = 10_000;

words! {
    enum Op {
        SetDoor = "set-door",
        AddDoor = "add-door",
        RemoveDoor = "remove-door",
        AddItem = "add-item",
        MoveItem = "move-item",
        RemoveItem = "remove-item",
        SetRoom = "set-room",
    }
}

/// One change to a level. A room is given by its index or its name, and empty text removes a name or a note.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Edit {
    op: Op,
    /// For `set-door` and `remove-door`.
    door: Option<u32>,
    /// For `add-door`.
    from: Option<RoomRef>,
    /// For `add-door` and `move-item`.
    to: Option<RoomRef>,
    /// For `set-room` and `add-item`; and where an `item` is.
    room: Option<RoomRef>,
    /// Its place among the items of `room`, or its `id` or name. For `add-item`, the item as in a level file.
    #[schemars(extend("type" = ["integer", "string", "object"]))]
    item: Option<Raw>,
    /// Of the door, the room or the new item.
    kind: Option<LevelName>,
    /// Lists of keys, or text such as `hookshot | rope & lamp`.
    #[schemars(extend("type" = ["string", "array"]))]
    needs: Option<Raw>,
    /// For `set-door`: whether its `from` and its `to` change places.
    #[serde(default)]
    reverse: bool,
    secret: Option<bool>,
    /// For `add-door`: whether to make stairs even where a corridor would fit.
    #[serde(default)]
    stairs: bool,
    name: Option<LevelName>,
    note: Option<Name>,
    /// For a new small key, how many it stands for.
    count: Option<u32>,
    /// For `set-room`: makes it the start.
    #[serde(default)]
    start: bool,
    /// For `set-room`: makes it the goal.
    #[serde(default)]
    goal: bool,
}

impl Op {
    fn fields(self) -> &'static [&'static str] {
        match self {
            Self::SetDoor => &["door", "kind", "needs", "reverse", "secret", "name", "note"],
            Self::AddDoor => &["from", "to", "kind", "needs", "stairs", "secret", "name", "note"],
            Self::RemoveDoor => &["door"],
            Self::AddItem => &["room", "item", "kind", "name", "note", "count"],
            Self::MoveItem => &["room", "item", "to"],
            Self::RemoveItem => &["room", "item"],
            Self::SetRoom => &["room", "kind", "name", "note", "start", "goal"],
        }
    }
}

fn required<'a, T>(field: &'a Option<T>, name: &'static str) -> Result<&'a T> {
    field.as_ref().ok_or_else(|| serde::de::Error::missing_field(name))
}

fn set_text(field: &mut Option<Name>, given: Option<&str>) {
    if let Some(text) = given {
        *field = (!text.trim().is_empty()).then(|| text.into());
    }
}

impl Edit {
    fn read(node: Node) -> Result<Self> {
        let mut fields: Object = node.object()?;
        let op: Op = fields.require("op")?.read().at("op")?;
        for name in op.fields() {
            fields.take(name);
        }
        if let Some(other) = fields.first_left() {
            return Err(
                refusal!(Unknown, "unknown field; those of {} are {}", op.word(), op.fields().join(", ")).at(other)
            );
        }
        node.read()
    }

    fn room(&self, plan: &Plan, field: &Option<RoomRef>, name: &'static str) -> Result<RoomId> {
        RoomNames::new(&plan.rooms).find(required(field, name)?).at(name)
    }

    fn door(&self, plan: &Plan) -> Result<usize> {
        let &door = required(&self.door, "door")?;
        ensure!(!plan.doors.is_empty(), Invalid at "door", "the level has no doors");
        check_index(door, plan.doors.len()).at("door").map(|()| door as usize)
    }

    fn take_item(&self, plan: &mut Plan) -> Result<Item> {
        let given = required(&self.item, "item")?;
        let room = self.room.as_ref().map(|_| self.room(plan, &self.room, "room")).transpose()?;
        let place = match given.parse::<String>() {
            Some(name) => {
                let is_named = |item: &Item| {
                    [item.id.as_deref(), Some(item.title())]
                        .into_iter()
                        .flatten()
                        .any(|own| fold(own) == fold(name.trim()))
                };
                let rooms = plan.each_room().filter(|&(id, _)| room.is_none_or(|room| room == id));
                let mut found = rooms.filter_map(|(id, room)| Some((id, room.items.iter().position(is_named)?)));
                match [found.next(), found.next()] {
                    [Some(place), None] => Ok(place),
                    [None, _] => Err(refusal!(Unknown, "no item there is called \"{}\"", brief(&name))),
                    _ => Err(refusal!(Invalid, "several rooms hold \"{}\"; say which, as \"room\"", brief(&name))),
                }
            }
            None => {
                let room = *required(&room, "room")?;
                let count = plan.rooms[room].items.len();
                given.read().and_then(|index: u32| {
                    ensure!(
                        (index as usize) < count,
                        Invalid,
                        "room {room} has {}",
                        crate::text::counted(count, "item")
                    );
                    Ok((room, index as usize))
                })
            }
        };
        let (room, index) = place.at("item")?;
        Ok(plan.rooms[room].items.remove(index))
    }

    fn new_item(&self) -> Result<Item> {
        let fields = || {
            Raw::of(
                &serde_json::json!({ "kind": self.kind.as_deref(), "name": self.name.as_deref(), "note": self.note, "count": self.count }),
            )
        };
        if let Some(item) = &self.item {
            return item.read().and_then(ItemFile::into_item).at("item");
        }
        let item = fields().read().and_then(ItemFile::into_item)?;
        ensure!(item.name.as_deref() != Some(""), Invalid at "name", "must not be blank");
        let is_counted = self.count.is_none_or(|count| count > 0 && item.kind == ItemKind::SmallKey);
        ensure!(is_counted, Invalid at "count", "is for a small key, and from 1 to 1000");
        Ok(item)
    }

    /// A field of a shape of the user's own is kept beside ours. One that is now given takes its place.
    fn clear_the_way(&self, extra: &mut crate::json::Table<Raw>) {
        let given = [("name", self.name.is_some()), ("note", self.note.is_some()), ("secret", self.secret.is_some())];
        extra
            .0
            .retain(|(field, _)| !given.iter().any(|&(name, is_given)| is_given && field.eq_ignore_ascii_case(name)));
    }

    fn change(&self, door: &mut Door) -> Result<()> {
        let needs = self
            .needs
            .as_ref()
            .map(|json| json.parse::<String>().map_or_else(|| Needs::from_json(json), |text| Needs::parse(&text)));
        let kind = self.kind.as_ref().map(|kind| kind.parse::<DoorKind>()).transpose().at("kind")?;
        match needs.transpose().at("needs")? {
            Some(Needs(needs)) => door.needs = needs,
            // A lock that is made another kind of door is a lock no more.
            None if door.kind == DoorKind::Locked && kind.is_some_and(|kind| kind != DoorKind::Locked) => {
                door.needs.clear()
            }
            None => {}
        }
        let is_plain = self.needs.is_some() && matches!(door.kind, DoorKind::Open | DoorKind::Locked);
        let kind = kind.unwrap_or(if is_plain { DoorKind::unless_said(!door.needs.is_empty()) } else { door.kind });
        ensure!(
            kind != DoorKind::Locked || !door.needs.is_empty(),
            Missing,
            "a locked door needs \"needs\", such as \"amber\""
        );
        if std::mem::replace(&mut door.kind, kind) != kind {
            door.look = None;
        }
        if self.reverse {
            [door.to, door.from] = door.ends();
            door.path.reverse();
        }
        self.clear_the_way(&mut door.extra);
        door.secret = self.secret.unwrap_or(door.secret);
        set_text(&mut door.name, self.name.as_deref());
        set_text(&mut door.note, self.note.as_deref());
        Ok(())
    }

    /// `ground` is made for the first door that is added.
    fn apply(&self, plan: &mut Plan, ground: &mut Option<Ground>) -> Result<()> {
        match self.op {
            Op::AddDoor => {
                let ends @ [from, to] = [self.room(plan, &self.from, "from")?, self.room(plan, &self.to, "to")?];
                ensure!(from != to, Geometry, "joins room {from} to itself");
                let ground = ground.get_or_insert_with(|| Ground::new(plan));
                let mut door = match if self.stairs { None } else { ground.dig(plan, from, to) } {
                    Some(path) => Door::open(from, to, path),
                    None => Door { stairs: true, ..Door::open(from, to, ground.stair_ends(plan, ends)) },
                };
                self.change(&mut door)?;
                ground.add(&door);
                plan.doors.push(door);
            }
            Op::SetDoor => {
                let door = self.door(plan)?;
                self.change(&mut plan.doors[door])?;
            }
            Op::RemoveDoor => {
                let door = plan.doors.remove(self.door(plan)?);
                if let Some(ground) = ground {
                    ground.remove(&door);
                }
            }
            Op::AddItem => put(self.new_item()?, self.room(plan, &self.room, "room")?, plan),
            Op::MoveItem => put(Item { cell: None, ..self.take_item(plan)? }, self.room(plan, &self.to, "to")?, plan),
            Op::RemoveItem => _ = self.take_item(plan)?,
            Op::SetRoom => {
                let id = self.room(plan, &self.room, "room")?;
                if let Some(name) = self.name.as_deref().map(str::trim) {
                    let is_taken =
                        plan.each_room().any(|(other, room)| other != id && room.name.as_deref() == Some(name));
                    let is_kept = plan.rooms[id].name.as_deref() == Some(name);
                    ensure!(is_kept || !is_taken, Invalid at "name", "another room is called \"{}\"", brief(name));
                }
                let room = &mut plan.rooms[id];
                self.clear_the_way(&mut room.extra);
                set_text(&mut room.kind, self.kind.as_deref());
                set_text(&mut room.name, self.name.as_deref());
                set_text(&mut room.note, self.note.as_deref());
                plan.start = if self.start { id.0 } else { plan.start };
                plan.goal = if self.goal { id.0 } else { plan.goal };
            }
        }
        Ok(())
    }
}

/// On its own cell or else a free one, leaving the first to the start's or the goal's mark.
fn put(mut item: Item, room: RoomId, plan: &mut Plan) {
    let room = &mut plan.rooms[room];
    let taken: rustc_hash::FxHashSet<_> = (0..room.items.len()).map(|index| room.cell_of_item(index)).collect();
    let free = room.cells.iter().skip(1).find(|cell| !taken.contains(cell));
    item.cell = item.cell.or(Some(*free.unwrap_or(&room.cells[0])));
    room.items.push(item);
}

impl Level {
    /// A new level with some changes, given as a JSON list, each made on the result of the last. It has no recipe and no steps.
    ///
    /// ```
    /// let level = clew::generate(r#"{ "generator": "dungeon" }"#)?;
    /// let edited = level.edit(r#"[{ "op": "set-room", "room": 0, "name": "Porch" }]"#)?;
    /// assert_eq!((edited.rooms()[0].name.as_deref(), edited.recipe()), (Some("Porch"), None));
    /// # Ok::<(), clew::Error>(())
    /// ```
    pub fn edit(&self, edits: impl FileText) -> Result<Self> {
        let Some(mut plan) = self.plan().cloned() else {
            return Err(refusal!(Invalid, "a labyrinth has no rooms or doors to edit").within("level"));
        };
        json::read("edits", &edits.text().within("edits")?, 4, |root| {
            root.read::<List<serde::de::IgnoredAny, MOST_EDITS>>()?;
            let mut ground = None;
            for (index, node) in root.list()?.into_iter().enumerate() {
                Edit::read(node).and_then(|edit| edit.apply(&mut plan, &mut ground)).at(index)?;
            }
            let Origin { generator, extra, .. } = self.origin().clone();
            // With its key as its id, its pickups keep their labyrinths.
            let origin = Origin { generator, id: Some(self.key().into()), extra, ..Origin::default() };
            let level = Self::new(origin, Stage { regions: self.regions().cloned(), ..plan.into() }, None);
            level.check_geometry().map_err(|error| refusal!(Geometry, "{}", error.reason()))?;
            Ok(level)
        })
    }
}
