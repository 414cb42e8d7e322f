//! How files and edits name rooms and keys.

use super::Room;
use super::file::{LevelName, check_index};
use crate::Result;
use crate::id::{RoomId, with_ids};
use crate::json::{List, Raw};
use crate::text::{Name, brief, fold};
use rustc_hash::FxHashMap;
use schemars::json_schema;
use serde::de::{Deserialize, Deserializer};
use std::cell::OnceCell;

/// A room's index, or its name.
#[derive(Clone, Debug)]
pub enum RoomRef {
    /// Its place in the level.
    Index(u32),
    /// Its `name`.
    Name(Name),
}

impl<'de> Deserialize<'de> for RoomRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        crate::json::deserialize_with(deserializer, |json| match json.parse() {
            Ok(index) => Ok(Self::Index(index)),
            Err(_) if json.starts_with('"') => {
                Raw::from_json(json.into()).read().map(|name: LevelName| Self::Name(name.0))
            }
            Err(_) => Raw::from_json(json.into()).read().map(Self::Index),
        })
    }
}

inline_schema!([] RoomRef, |_| json_schema!({ "type": ["integer", "string"], "minimum": 0 }));

pub(super) struct RoomNames<'a> {
    rooms: &'a [Room],
    by_fold: OnceCell<FxHashMap<String, Vec<RoomId>>>,
}

impl<'a> RoomNames<'a> {
    pub fn new(rooms: &'a [Room]) -> Self {
        Self { rooms, by_fold: OnceCell::new() }
    }

    /// A name is matched exactly if it can be, and else in any letter case. Digits that are no room's name are an index.
    pub fn find(&self, room: &RoomRef) -> Result<RoomId> {
        let name = match room {
            &RoomRef::Index(index) => return check_index(index, self.rooms.len()).map(|()| RoomId(index)),
            RoomRef::Name(name) => name,
        };
        let by_fold = self.by_fold.get_or_init(|| {
            let mut by_fold: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (id, room) in with_ids(self.rooms) {
                if let Some(name) = &room.name {
                    by_fold.entry(fold(name.trim())).or_default().push(id);
                }
            }
            by_fold
        });
        let alike = by_fold.get(&fold(name)).map_or(&[][..], Vec::as_slice);
        let exact: Vec<RoomId> =
            alike.iter().copied().filter(|&id| self.rooms[id].name.as_ref() == Some(name)).take(2).collect();
        match (if exact.is_empty() { alike } else { &exact }, name.parse()) {
            (&[room], _) => Ok(room),
            ([], Ok(index)) => self.find(&RoomRef::Index(index)),
            ([], Err(_)) => Err(refusal!(Unknown, "no room is called \"{}\"", brief(name))),
            _ => Err(refusal!(Invalid, "several rooms are called \"{}\"; use an index", brief(name))),
        }
    }
}

/// Lists of keys, of which any one will do.
#[derive(Clone, Debug, Default)]
pub struct Needs(pub Vec<Vec<Name>>);

pub(super) type NeedsFile = List<List<LevelName, 1000>, 1000>;

impl Needs {
    /// From text such as `hookshot | rope & lamp`.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        ensure!(
            !text.contains(['(', ')', ',']),
            Syntax,
            "takes no brackets or commas; write out each way, as in \"rope & lamp | rope & torch\""
        );
        let lists: Vec<Vec<&str>> = text.split('|').map(|list| list.split('&').map(str::trim).collect()).collect();
        let is_whole = lists.iter().flatten().all(|name| !name.is_empty());
        ensure!(is_whole, Syntax, "lacks a name beside a | or an &; write it as in \"hookshot | rope & lamp\"");
        Self::from_json(&Raw::of(&lists))
    }

    pub(crate) fn from_json(json: &Raw) -> Result<Self> {
        Self::new(json.read()?)
    }

    pub(super) fn new(List(lists): NeedsFile) -> Result<Self> {
        let mut needs = Vec::new();
        for (index, List(keys)) in lists.into_iter().enumerate() {
            ensure!(!keys.is_empty(), Invalid at index, "must name at least one key");
            needs.push(keys.into_iter().map(Name::from).collect());
        }
        Ok(Self(needs))
    }

    /// The text that `parse` reads, unless a name has a sign that it would act on.
    pub(crate) fn text(lists: &[Vec<Name>]) -> Option<String> {
        let is_plain =
            lists.iter().flatten().all(|name| !name.is_empty() && !name.contains(['|', '&', '[', '(', ')', ',']));
        is_plain.then(|| lists.iter().map(|keys| keys.join(" & ")).collect::<Vec<_>>().join(" | "))
    }
}
