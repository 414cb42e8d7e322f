//! What a DOT file says of rooms and doors. Attributes that are not ours are passed over.

use super::slips::{ON_DOORS, ON_ROOMS, names_keys, plain_name};
use super::syntax::{self, Attributes, End, Statement, Word};
use crate::grid::Grid;
use crate::id::{Id, RoomId};
use crate::json::{self, Raw, line_at};
use crate::level::{Door, DoorKind, Item, ItemKind, LevelName, Look, Needs, Plan, Room};
use crate::text::{Name, brief};
use crate::{Error, Result, words};
use rustc_hash::FxHashMap;

const MOST_ROOMS: usize = 100_000;
const MOST_DOORS: usize = 300_000;
const MOST_KEYS: usize = 1000;
/// In megabytes.
const MOST_COPIED: usize = 16;

/// Where in the text each room and door is first named, or last given attributes.
#[derive(Default)]
pub struct Offsets {
    pub rooms: Vec<usize>,
    pub doors: Vec<usize>,
    /// Each room by what the text calls it.
    pub ids: FxHashMap<String, RoomId>,
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    is_strict: bool,
    copied: usize,
    rooms: Vec<Room>,
    doors: Vec<Door>,
    offsets: Offsets,
    /// The start and the goal.
    ends: [Option<RoomId>; 2],
    /// By their ends and their `key`, the doors that an edge the other way would be one with.
    unpaired: FxHashMap<([RoomId; 2], String), Vec<usize>>,
}

/// What a node or an edge has unless it says otherwise.
#[derive(Clone, Default)]
struct Defaults {
    room: Attributes,
    door: Attributes,
}

fn is_ours(attribute: &Word) -> bool {
    let name = plain_name(&attribute.text);
    ON_ROOMS.iter().chain(&ON_DOORS).any(|own| *own == name)
}

fn yes_or_no(text: &str) -> Result<bool> {
    words::choose(text, &["true", "false", "yes", "no", "1", "0"]).map(|index| index % 2 == 0)
}

fn short(text: &str) -> Result<Option<Name>> {
    let name: LevelName = Raw::of(text).read()?;
    Ok(Some(name.0).filter(|name| !name.is_empty()))
}

/// A room's or a door's own name, which may be of any length, as in a level file.
fn title(text: &str) -> Option<Name> {
    Some(text.trim()).filter(|text| !text.is_empty()).map(Name::from)
}

fn json_in(text: &str) -> Result<Raw> {
    let checked =
        |root: json::Node| if root.is_object() { root.object().and_then(|_| root.read()) } else { root.read() };
    json::read("JSON", text, 16, checked).map_err(|error| refusal!(Syntax, "{}", error.reason()))
}

pub fn read(text: &str) -> Result<(Plan, Offsets)> {
    let graph = syntax::parse(text)?;
    let mut reader = Reader { text, is_strict: graph.is_strict, ..Reader::default() };
    reader.group(&graph.statements, &Defaults::default())?;
    ensure!(!reader.rooms.is_empty(), Missing, "has no rooms; add a door, as in digraph {{ a -> b }}");
    let [start, goal] = reader.ends;
    let last = RoomId::at(reader.rooms.len() - 1);
    Ok((
        Plan::new(Grid::Square, start.unwrap_or(RoomId(0)), goal.unwrap_or(last), reader.rooms, reader.doors),
        reader.offsets,
    ))
}

impl Reader<'_> {
    fn fault(&self, at: usize, error: Error) -> Error {
        error.on_line(line_at(self.text, at))
    }

    /// Returns the rooms that it names.
    fn group(&mut self, statements: &[Statement], outer: &Defaults) -> Result<Vec<RoomId>> {
        let mut defaults = std::borrow::Cow::Borrowed(outer);
        let mut named = Vec::new();
        let add = |known: &mut Attributes, more: &Attributes| {
            for attribute in more.iter().filter(|(name, _)| is_ours(name)) {
                known.retain(|(name, _)| plain_name(&name.text) != plain_name(&attribute.0.text));
                known.push(attribute.clone());
            }
        };
        for statement in statements {
            self.refuse_loose_keys(statement.attributes())?;
            match statement {
                Statement::NodeDefaults(more) => add(&mut defaults.to_mut().room, more),
                Statement::EdgeDefaults(more) => add(&mut defaults.to_mut().door, more),
                Statement::Chain(ends, attributes) => named.extend(self.chain(ends, attributes, &defaults)?),
                Statement::Other => {}
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        named.retain(|&room| seen.insert(room));
        Ok(named)
    }

    fn refuse_loose_keys(&self, attributes: &[(Word, Word)]) -> Result<()> {
        let mut follows_keys = false;
        for (name, value) in attributes {
            let has_no_value = name.at == value.at;
            if follows_keys && has_no_value && !is_ours(name) {
                let error =
                    refusal!(Syntax, "{} stands alone; several keys go in one pair of quotes", brief(&name.text));
                return Err(self.fault(name.at, error));
            }
            follows_keys = names_keys(&name.text);
        }
        Ok(())
    }

    fn chain(&mut self, ends: &[End], attributes: &Attributes, defaults: &Defaults) -> Result<Vec<RoomId>> {
        let mut groups = Vec::new();
        let mut at = 0;
        for end in ends {
            let rooms = match end {
                End::Node(word) => {
                    at = word.at;
                    vec![self.room(word, &defaults.room)?]
                }
                End::Group(statements) => self.group(statements, defaults)?,
            };
            groups.push((rooms, at));
        }
        if let [(rooms, at)] = &groups[..] {
            for &room in rooms.iter().filter(|_| !attributes.is_empty()) {
                self.offsets.rooms[room.index()] = self.offsets.rooms[room.index()].max(*at);
                self.copy(attributes).map_err(|error| self.fault(*at, error))?;
                self.describe_room(room, attributes)?;
            }
        } else {
            let (door, key) = self.door([&defaults.door, attributes], at)?;
            for pair in groups.windows(2) {
                for &from in &pair[0].0 {
                    for &to in &pair[1].0 {
                        let at = pair[1].1.max(self.offsets.rooms[to.index()].min(at));
                        self.copy(&defaults.door)
                            .and_then(|()| self.copy(attributes))
                            .and_then(|()| self.add_door(Door { from, to, ..door.clone() }, &key, at))
                            .map_err(|error| self.fault(at, error))?;
                    }
                }
            }
        }
        Ok(groups.into_iter().flat_map(|group| group.0).collect())
    }

    fn room(&mut self, word: &Word, defaults: &Attributes) -> Result<RoomId> {
        if let Some(&room) = self.offsets.ids.get(word.text.trim()) {
            return Ok(room);
        }
        if self.rooms.len() == MOST_ROOMS {
            return Err(self.fault(word.at, refusal!(Limit, "has more than the limit of {MOST_ROOMS} rooms")));
        }
        let id = RoomId::at(self.rooms.len());
        // A room that is called by its index has no name.
        let name = title(&word.text).filter(|name| **name != id.to_string());
        self.rooms.push(Room { name, ..Room::default() });
        self.offsets.rooms.push(word.at);
        self.offsets.ids.insert(word.text.trim().into(), id);
        self.copy(defaults).map_err(|error| self.fault(word.at, error))?;
        self.describe_room(id, defaults).map(|()| id)
    }

    /// Counts attributes that one more room or door takes from a statement that it shares.
    fn copy(&mut self, attributes: &Attributes) -> Result<()> {
        self.copied +=
            attributes.iter().filter(|(name, _)| is_ours(name)).map(|(_, value)| value.text.len()).sum::<usize>();
        ensure!(
            self.copied <= MOST_COPIED << 20,
            Limit,
            "its attributes, written out for each room and door, pass the limit of {MOST_COPIED} MB"
        );
        Ok(())
    }

    fn describe_room(&mut self, room: RoomId, attributes: &Attributes) -> Result<()> {
        for (name, value) in attributes {
            let given = self.set_room(room, &plain_name(&name.text), &value.text);
            given.map_err(|error| self.fault(value.at, error.at(name.text.as_str())))?;
        }
        Ok(())
    }

    fn set_room(&mut self, id: RoomId, attribute: &str, value: &str) -> Result<()> {
        let room = &mut self.rooms[id];
        match attribute {
            "start" | "goal" => {
                let end = &mut self.ends[usize::from(attribute == "goal")];
                let is_so = yes_or_no(value)?;
                ensure!(
                    !is_so || end.is_none_or(|other| other == id),
                    Invalid,
                    "another room is the {attribute} already"
                );
                *end = if is_so { Some(id) } else { end.filter(|&other| other != id) };
            }
            "keys" | "key" => {
                room.items.retain(|item| item.kind != ItemKind::Key);
                ensure!(
                    value.split(',').nth(MOST_KEYS).is_none(),
                    Limit,
                    "has more than the limit of {MOST_KEYS} keys"
                );
                for name in value.split(',') {
                    room.items.extend(short(name)?.map(|name| Item::named(ItemKind::Key, &name)));
                }
            }
            "smallkeys" | "smallkey" => {
                let json::Within::<0, 1000>(count) = Raw::of(value).read()?;
                room.items.retain(|item| item.kind != ItemKind::SmallKey);
                // Each is an item of its own, which can be moved by itself, while they are few.
                let (items, count) = if count <= 9 { (count, None) } else { (1, Some(count)) };
                room.items.extend((0..items).map(|_| Item { count, ..Item::new(ItemKind::SmallKey) }));
            }
            "items" => room.items.extend(Item::list_from(&json_in(value)?)?),
            "kind" => room.kind = short(value)?,
            "zone" => room.zone = short(value)?,
            "name" => room.name = title(value),
            "note" => room.note = Some(value.into()),
            "properties" => room.properties = Some(json_in(value)?),
            _ => {}
        }
        Ok(())
    }

    /// What the edges of one statement share, and their `key`, which in DOT tells alike edges apart.
    fn door(&self, attributes: [&Attributes; 2], at: usize) -> Result<(Door, String)> {
        let mut door = Door::open(RoomId(0), RoomId(0), Vec::new());
        let mut kind = None;
        let mut key = String::new();
        for (name, value) in attributes.into_iter().flatten() {
            let text = value.text.as_str();
            let mut set = || -> Result<()> {
                match plain_name(&name.text).as_str() {
                    "kind" => kind = Some(text.replace('_', "-").parse()?),
                    "needs" if text.trim_start().starts_with('[') => door.needs = Needs::from_json(&json_in(text)?)?.0,
                    "needs" => door.needs = Needs::parse(text)?.0,
                    "secret" => door.secret = yes_or_no(text)?,
                    "stairs" => door.stairs = yes_or_no(text)?,
                    "look" => door.look = short(text)?.map(Look::tidy),
                    "name" => door.name = title(text),
                    "note" => door.note = Some(text.into()),
                    "properties" => door.properties = Some(json_in(text)?),
                    "key" => key = text.into(),
                    _ => {}
                }
                Ok(())
            };
            set().map_err(|error| self.fault(value.at, error.at(name.text.as_str())))?;
        }
        door.kind = kind.unwrap_or(DoorKind::unless_said(!door.needs.is_empty()));
        if door.kind == DoorKind::Locked && door.needs.is_empty() {
            return Err(self.fault(at, refusal!(Missing, "a locked door says what it needs, as in needs=\"amber\"")));
        }
        Ok((door, key))
    }

    fn add_door(&mut self, door: Door, key: &str, at: usize) -> Result<()> {
        let name = self.rooms[door.from].name.as_deref().unwrap_or("a room");
        ensure!(door.from != door.to, Geometry, "joins {} to itself", brief(name));
        if self.is_strict
            && let Some(&earlier) = self.unpaired.get(&(door.ends(), key.into())).and_then(|doors| doors.last())
        {
            // Graphviz would merge the two, and dropping either's lock would prove the wrong level.
            let is_plain = |door: &Door| *door == Door::open(door.from, door.to, Vec::new());
            let earlier = &mut self.doors[earlier];
            if is_plain(earlier) {
                *earlier = door;
            } else {
                let is_repeated = is_plain(&door) || Door { from: earlier.from, to: earlier.to, ..door } == *earlier;
                ensure!(
                    is_repeated,
                    Invalid,
                    "gives a door of this strict graph again, differently; give all its attributes at once"
                );
            }
            return Ok(());
        }
        // Two that each go one way only are not one door.
        if !door.kind.is_directed()
            && let Some(others) = self.unpaired.get_mut(&([door.to, door.from], key.into()))
        {
            let back = Door { from: door.to, to: door.from, ..door.clone() };
            if let Some(place) = others.iter().take(16).position(|&other| self.doors[other] == back) {
                others.swap_remove(place);
                return Ok(());
            }
        }
        ensure!(self.doors.len() < MOST_DOORS, Limit, "has more than the limit of {MOST_DOORS} doors");
        self.unpaired.entry((door.ends(), key.into())).or_default().push(self.doors.len());
        self.doors.push(door);
        self.offsets.doors.push(at);
        Ok(())
    }
}
