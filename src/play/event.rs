//! What comes of a move, for programs and in words.

use crate::grid::{Cell, Direction};
use crate::id::{DoorId, RoomId};
use crate::level::{Door, Item, ItemKind, Level, Look};
use crate::text::counted;
use schemars::JsonSchema;
use serde::Serialize;

/// A room of very many items is not read out to its end.
const MOST_SENTENCES: usize = 20;

/// What came of a move.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Outcome {
    /// Whether the player moved.
    pub moved: bool,
    /// What was found or why a door refused, in words; often nothing.
    pub message: String,
    /// All that happened, in order.
    pub events: Vec<Event>,
}

words! {
    /// Why a move was refused.
    #[non_exhaustive]
    pub enum Obstacle {
        /// There is no way there.
        Wall = "wall",
        /// The door needs keys that the player lacks.
        Locked = "locked",
        /// It needs a small key.
        SmallLock = "small-lock",
        /// It leads the other way only.
        OneWay = "one-way",
        /// It is a shortcut that has not been opened from its other side.
        Barred = "barred",
        /// Nobody passes it.
        Blocked = "blocked",
    }
}

/// An item, and where in the level it lay.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(inline)]
pub struct Find {
    /// Its room.
    pub room: RoomId,
    /// Its place among that room's `items`.
    pub index: usize,
    /// The item.
    pub item: Item,
}

/// One thing that happened in a move.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[schemars(rename = "GameEvent")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Event {
    /// The player took a step.
    Moved { from: Cell, to: Cell, direction: Direction },
    /// The player could not.
    Refused { reason: Obstacle, door: Option<DoorId> },
    /// The player passed a lock or a shortcut for the first time.
    Opened { door: DoorId, spent_small_key: bool },
    /// The player came through a door into a room.
    Entered {
        room: RoomId,
        door: DoorId,
        #[serde(rename = "firstTime")]
        is_first_time: bool,
    },
    /// The player walked into a secret door for the first time.
    FoundSecret { door: DoorId },
    /// The player took a key, a tool or a treasure.
    Found(Find),
    /// A treasure here needs a tool.
    Stuck(Find),
    /// A treasure here lies in a labyrinth.
    Guarded(Find),
    /// The player reached the goal.
    Won,
    /// Treasure reached a way out in time. `count` is all of it so far.
    BroughtOut { count: u32 },
    /// The player took a step in a treasure's labyrinth.
    PuzzleMoved { from: Cell, to: Cell, direction: Direction },
    /// The player solved it.
    PuzzleSolved,
}

impl Outcome {
    pub(super) fn new(moved: bool, events: Vec<Event>, level: &Level) -> Self {
        let mut sentences = events.iter().filter_map(|event| event.in_words(level));
        let mut told: Vec<String> = sentences.by_ref().take(MOST_SENTENCES).collect();
        let untold = sentences.count();
        if untold > 0 {
            told.push(format!("And {untold} more."));
        }
        Self { moved, message: told.join(" "), events }
    }
}

impl Event {
    fn in_words(&self, level: &Level) -> Option<String> {
        Some(match self {
            Self::Refused { reason, door } => {
                let door = &level.doors()[(*door)?];
                with_note(refusal(*reason, door), &door.note)
            }
            Self::Opened { spent_small_key: true, .. } => "A small key is spent.".into(),
            Self::Opened { door, .. } if level.doors()[*door].kind == crate::DoorKind::Shortcut => {
                "It stays open both ways now.".into()
            }
            Self::Entered { room, is_first_time: true, .. } => {
                let room = &level.rooms()[*room];
                with_note(format!("{}.", room.name.as_ref()?), &room.note)
            }
            Self::FoundSecret { .. } => "A secret door!".into(),
            Self::Found(Find { item, .. }) => with_note(finding(item), &item.note),
            Self::Stuck(Find { item, .. }) => {
                let stuck = item.stuck?;
                format!("The {} is {}: it needs the {}.", item.title(), stuck.word(), stuck.tool())
            }
            Self::Guarded(Find { item, .. }) => format!("A labyrinth guards the {}.", item.title()),
            Self::Won => "You have reached the goal.".into(),
            Self::BroughtOut { count } => format!("{} brought out.", counted(*count as usize, "treasure")),
            Self::Moved { .. } | Self::Opened { .. } | Self::Entered { .. } => return None,
            Self::PuzzleMoved { .. } | Self::PuzzleSolved => return None,
        })
    }
}

fn with_note(sentence: String, note: &Option<crate::Name>) -> String {
    match note {
        Some(note) => format!("{sentence} {note}"),
        None => sentence,
    }
}

fn refusal(reason: Obstacle, door: &Door) -> String {
    match (reason, door.known_look()) {
        (Obstacle::Locked, _) => format!("Locked: needs {}.", door.needs_in_words()),
        (Obstacle::SmallLock, _) => "Locked: needs a small key.".into(),
        (Obstacle::OneWay, _) => "It opens only from the other side.".into(),
        (Obstacle::Barred, Some(Look::FelledTree)) => "The tree can be felled only from the other bank.".into(),
        (Obstacle::Barred, _) => "It is barred from the other side.".into(),
        (Obstacle::Blocked, Some(Look::River)) => "The river cannot be crossed.".into(),
        (Obstacle::Blocked, Some(Look::Broken)) => "This door is broken for good.".into(),
        (Obstacle::Blocked | Obstacle::Wall, _) => "This way is blocked.".into(),
    }
}

fn finding(item: &Item) -> String {
    let title = item.title();
    match (item.kind, &item.relic, item.stuck) {
        (ItemKind::Key, Some(relic), _) => format!("The {relic} grants {title}."),
        (ItemKind::Key, None, _) => format!("Found the {}.", crate::text::key_in_words(title)),
        (ItemKind::SmallKey, ..) if item.small_keys() == 1 => "Found a small key.".into(),
        (ItemKind::SmallKey, ..) => format!("Found {}.", counted(item.small_keys() as usize, "small key")),
        (_, _, Some(stuck)) => format!("The {} frees the {title}.", stuck.tool()),
        (_, _, None) => format!("Found the {title}."),
    }
}

/// Where a move's events go. Replaying a save wants none, and so makes none.
pub(super) struct News(Option<Vec<Event>>);

impl News {
    pub const UNWANTED: Self = Self(None);

    pub fn wanted() -> Self {
        Self(Some(Vec::new()))
    }

    pub fn is_wanted(&self) -> bool {
        self.0.is_some()
    }

    pub fn add(&mut self, event: impl FnOnce() -> Event) {
        if let Some(events) = &mut self.0 {
            events.push(event());
        }
    }

    pub fn into_outcome(self, moved: bool, level: &Level) -> Outcome {
        Outcome::new(moved, self.0.unwrap_or_default(), level)
    }
}

impl Find {
    pub(super) fn new(level: &Level, room: RoomId, index: usize) -> Self {
        Self { room, index, item: level.rooms()[room].items[index].clone() }
    }
}
