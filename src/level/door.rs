//! A way between two rooms. Who may pass it is decided in `access`.

use super::Extra;
use crate::grid::{Cell, Grid};
use crate::id::RoomId;
use crate::json::Raw;
use crate::text::Name;
use crate::words;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

words! {
    /// Who may pass a door. A door of any kind may also have `needs`.
    pub enum DoorKind {
        /// Both ways.
        Open = "open",
        /// From `from` to `to` only.
        OneWay = "one-way",
        /// First from `from` only; both ways ever after.
        Shortcut = "shortcut",
        /// Both ways, and it must have `needs`.
        Locked = "locked",
        /// From either side for one small key; open ever after.
        SmallLock = "small-lock",
        /// Never.
        Blocked = "blocked",
    }
}

impl DoorKind {
    /// The kind of a door that names none.
    pub(crate) fn unless_said(has_needs: bool) -> Self {
        if has_needs { Self::Locked } else { Self::Open }
    }

    /// Whether it matters which end is `from`.
    pub fn is_directed(self) -> bool {
        matches!(self, Self::OneWay | Self::Shortcut)
    }
}

words! {
    /// The looks that Clew can draw a door with.
    #[allow(missing_docs)]
    pub enum Look {
        Barricade = "barricade",
        Broken = "broken",
        Hatch = "hatch",
        River = "river",
        FelledTree = "felled-tree",
    }
}

impl Look {
    /// A look as it was typed, spelled Clew's way if it is one of Clew's.
    pub(crate) fn tidy(typed: Name) -> Name {
        words::position(&typed, Self::WORDS).map_or(typed, |index| Self::WORDS[index].into())
    }
}

/// A way between two rooms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Door {
    /// The room where `path` begins.
    pub from: RoomId,
    /// The room where `path` ends.
    pub to: RoomId,
    /// Who may pass.
    pub kind: DoorKind,
    /// Lists of keys. If there are any, only a player who holds all of one list may pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<Vec<Name>>,
    /// Changes only its picture: `barricade`, `broken`, `hatch`, `river`, `felled-tree`, or one of the user's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<Name>,
    /// Whether it is hidden. That changes pictures and fog, but not who may pass.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
    /// Whether it is stairs, whose `path` is just its two ends. Those need not touch.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stairs: bool,
    /// What people call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// Anything said about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<Name>,
    /// An object of the user's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Extra>")]
    pub properties: Option<Raw>,
    /// Neighbouring cells, from one of `from` to one of `to`.
    pub path: Vec<Cell>,
    /// Its other fields.
    #[serde(flatten)]
    #[schemars(skip)]
    pub extra: Extra,
}

impl Door {
    /// An open door along a path.
    pub fn open(from: RoomId, to: RoomId, path: Vec<Cell>) -> Self {
        Self {
            from,
            to,
            kind: DoorKind::Open,
            needs: Vec::new(),
            look: None,
            secret: false,
            stairs: false,
            name: None,
            note: None,
            properties: None,
            path,
            extra: Extra::default(),
        }
    }

    /// Its `from` and its `to`.
    pub fn ends(&self) -> [RoomId; 2] {
        [self.from, self.to]
    }

    /// The room at the other end.
    pub fn beyond(&self, room: RoomId) -> RoomId {
        if room == self.from { self.to } else { self.from }
    }

    /// The cells between its two rooms.
    pub fn corridor(&self) -> &[Cell] {
        &self.path[1..self.path.len() - 1]
    }

    /// The two cells that the door itself stands between: the last step of its path.
    pub fn gate(&self) -> [Cell; 2] {
        [self.path[self.path.len() - 2], self.path[self.path.len() - 1]]
    }

    /// Which of the grid's steps its gate is.
    pub(crate) fn gate_side(&self, grid: Grid) -> usize {
        let [before, after] = self.gate();
        grid.side(before, after).unwrap_or(0)
    }

    /// Its look, if that is one of Clew's.
    pub fn known_look(&self) -> Option<Look> {
        words::position(self.look.as_ref()?, Look::WORDS).map(|index| Look::ALL[index])
    }

    /// Whether its way meets a river, and so has no walls.
    pub(crate) fn crosses_river(&self) -> bool {
        let is_river = matches!(
            (self.kind, self.known_look()),
            (DoorKind::Blocked, Some(Look::River)) | (DoorKind::Shortcut, Some(Look::FelledTree))
        );
        is_river && !self.stairs
    }

    /// What it needs, in words: "the book key, or the mitt key and the flute key".
    pub(crate) fn needs_in_words(&self) -> String {
        self.needs_named_by(&|key| format!("the {}", crate::text::key_in_words(key)))
    }

    pub(crate) fn needs_named_by(&self, name: &dyn Fn(&str) -> String) -> String {
        const MOST_NAMED: usize = 8;
        let mut lists = Vec::new();
        for keys in self.needs.iter().take(MOST_NAMED) {
            let mut named: Vec<_> = keys.iter().take(MOST_NAMED).map(|key| name(key)).collect();
            if keys.len() > MOST_NAMED {
                named.push(format!("{} more", keys.len() - MOST_NAMED));
            }
            lists.push(named.join(" and "));
        }
        if self.needs.len() > MOST_NAMED {
            lists.push("others".into());
        }
        lists.join(", or ")
    }
}
