//! What lies in rooms.

use super::Extra;
use crate::grid::Cell;
use crate::json::Raw;
use crate::text::Name;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
        match self {
            Self::Rooted => "cutter",
            Self::Buried => "shovel",
            Self::Sealed => "crowbar",
        }
    }
}

/// Something that lies in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Item {
    /// What it does.
    pub kind: ItemKind,
    /// Unique in a generated level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Name>,
    /// For a key, what locks call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// For a small key, how many it stands for; one, if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// For a key that is one of several powers, the relic that grants them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relic: Option<Name>,
    /// For a treasure, what holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stuck: Option<Stuck>,
    /// For a treasure, whether a small labyrinth guards it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub maze: bool,
    /// Where it lies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<Cell>,
    /// Anything said about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<Name>,
    /// An object of the user's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Extra>")]
    pub properties: Option<Raw>,
    /// Its other fields.
    #[serde(flatten)]
    #[schemars(skip)]
    pub extra: Extra,
}

impl Item {
    /// An item with no name.
    pub fn new(kind: ItemKind) -> Self {
        Self {
            kind,
            id: None,
            name: None,
            count: None,
            relic: None,
            stuck: None,
            maze: false,
            cell: None,
            note: None,
            properties: None,
            extra: Extra::default(),
        }
    }

    /// An item with a name, as a key must have.
    pub fn named(kind: ItemKind, name: &str) -> Self {
        Self { name: Some(name.into()), ..Self::new(kind) }
    }

    /// The same item with an id such as "key-3".
    pub(crate) fn numbered(self, number: u32) -> Self {
        Self { id: Some([self.kind.word(), itoa::Buffer::new().format(number)].join("-").into()), ..self }
    }

    /// Its name, or else its kind.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(self.kind.word())
    }

    /// How many small keys it gives.
    pub fn small_keys(&self) -> u32 {
        if self.kind == ItemKind::SmallKey { self.count.unwrap_or(1) } else { 0 }
    }

    pub(crate) fn is_boss(&self) -> bool {
        self.kind == ItemKind::Enemy && self.title().eq_ignore_ascii_case("boss")
    }
}
