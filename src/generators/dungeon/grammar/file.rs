//! The grammar file, as it is written. The other modules here check it and compile it.

use super::shape::LONGEST_SIDE;
use crate::FileKind;
use crate::grid::{Cell, Grid};
use crate::json::{Entries, List, OneOrMore, Short, Within};
use crate::level::{ColorName, DoorKind, Extra, ItemKind, Stuck, ZoneStyle};
use schemars::{JsonSchema, json_schema};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};

pub const MOST_RULES: usize = 100;
/// In one rule, with those that it matches.
pub const MOST_ROOMS: usize = 16;
pub const MOST_DOORS: usize = 24;
pub const MOST_VARIABLES: usize = 8;
/// A room's, with its difficulty; and as many globals.
pub const MOST_VALUES: usize = 8;

/// In one list of names, notes or properties to draw from.
pub const MOST_CARDS: usize = 64;

pub type Note = Short<2000>;
pub type Notes = OneOrMore<Note, MOST_CARDS>;
pub type Names<const MOST: usize> = OneOrMore<Short, MOST>;

words! {
    /// The algorithms that can find space for rooms. Levels depend on every detail of one, so a better one has to
    /// come under a new name.
    pub enum LayoutName {
        /// Rooms may touch, and corridors wind as they are pushed aside. The default on hexes.
        Push = "push",
        /// Rooms stand apart, with straight corridors between the middles of their walls. The default on squares.
        Fit = "fit",
    }
}

/// The rules that grow a dungeon.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Grammar", transform = FileKind::Grammar)]
pub struct GrammarFile {
    /// `hex`, if absent.
    pub grid: Option<Grid>,
    pub layout: Option<LayoutName>,
    #[serde(default)]
    pub shapes: Entries<ShapeFile, 64>,
    pub kinds: Entries<KindFile, 60>,
    #[serde(default)]
    pub zones: Entries<ZoneFile, 32>,
    /// Lists of names for new keys.
    #[serde(default)]
    #[schemars(with = "Entries<List<Short, 64>, 15>")]
    pub pools: Entries<Names<64>, 15>,
    /// The names of numbers that each room has besides `difficulty`.
    #[serde(default)]
    pub values: List<Short, { MOST_VALUES - 1 }>,
    /// The names of numbers that the dungeon has.
    #[serde(default)]
    pub globals: List<Short, MOST_VALUES>,
    /// The first rooms: one named `start`, and a `goal`.
    pub start: ChangeFile,
    pub rules: Entries<RuleFile, MOST_RULES>,
    #[serde(default)]
    #[schemars(with = "List<PhaseFile, 32>")]
    pub phases: OneOrMore<PhaseFile, 32>,
    pub regions: Option<RegionsFile>,
}

/// Any connected cells, or a figure.
#[derive(JsonSchema)]
#[schemars(untagged, rename = "Shape")]
pub enum ShapeFile {
    Cells(Vec<Cell>),
    Figure(FigureFile),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
pub struct FigureFile {
    /// On hexes, its radius.
    pub hexagon: Option<Within<1, 6>>,
    /// On squares, its width and its height.
    pub rectangle: Option<[Within<1, { LONGEST_SIDE as u32 }>; 2]>,
    /// On squares, a set piece, north first. `.` or a space is no floor, `D` is where doors may meet it, and a
    /// lower-case letter is a marker.
    pub rows: Option<List<String, 100>>,
    /// Whether it may be turned and mirrored.
    pub turn: Option<bool>,
}

/// serde's own `untagged` would lose the path of a fault.
impl<'de> Deserialize<'de> for ShapeFile {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ShapeVisitor)
    }
}

struct ShapeVisitor;

impl<'de> serde::de::Visitor<'de> for ShapeVisitor {
    type Value = ShapeFile;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of cells, or an object such as { \"hexagon\": 1 } or { \"rectangle\": [3, 5] }")
    }

    fn visit_seq<A: serde::de::SeqAccess<'de>>(self, cells: A) -> Result<ShapeFile, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(cells)).map(ShapeFile::Cells)
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(self, fields: A) -> Result<ShapeFile, A::Error> {
        let fields = Extra::deserialize(MapAccessDeserializer::new(fields))?;
        crate::Raw::of(&fields).read().map(ShapeFile::Figure).map_err(serde::de::Error::custom)
    }
}

/// A kind of room.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "RoomKind")]
pub struct KindFile {
    pub shapes: Names<64>,
    /// Whether only a pattern that names this kind, or `any`, matches it.
    #[serde(default)]
    pub sealed: bool,
    /// Names for its rooms, dealt without repeats, each with its note or notes to draw from.
    #[serde(default)]
    pub names: Entries<OneOrMore<Note, MOST_CARDS, 0>, MOST_CARDS>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ZoneRules")]
pub struct ZoneFile {
    pub color: ColorName,
    #[serde(default)]
    pub style: ZoneStyle,
    /// By kind, shapes that replace the usual ones here.
    #[serde(default)]
    pub shapes: Entries<Names<64>, 60>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Rule")]
pub struct RuleFile {
    /// What a step says. A `$key` in it is filled in.
    pub caption: Option<Short>,
    pub weight: Option<Within<0, 1000>>,
    pub enabled: Option<bool>,
    #[serde(rename = "match")]
    pub pattern: PatternFile,
    pub make: ChangeFile,
}

/// What a rule looks for.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Pattern")]
pub struct PatternFile {
    pub rooms: Entries<RoomTestFile, 6>,
    #[serde(default)]
    pub doors: Entries<DoorTestFile, 8>,
    /// Expressions that must not be 0.
    #[serde(default, rename = "where")]
    pub conditions: OneOrMore<Formula, 16>,
    /// Of up to 20 matches, the one where this is highest is used.
    pub prefer: Option<Formula>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "RoomPattern")]
pub struct RoomTestFile {
    #[serde(default)]
    pub kind: Names<64>,
    #[serde(default)]
    pub zone: Names<32>,
    /// A `$name` for a key that lies there.
    pub holds: Option<Short>,
    /// An earlier room that it faces, with no door between them.
    pub near: Option<Short>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "DoorPattern")]
pub struct DoorTestFile {
    pub from: Short,
    pub to: Short,
    #[serde(default)]
    pub kind: OneOrMore<DoorKind, 6>,
    #[serde(default)]
    pub marks: Names<32>,
    #[serde(default)]
    pub without: Names<32>,
    pub look: Option<Short>,
    /// A `$name` for a lock's only key.
    pub key: Option<Short>,
    /// The least length of its corridor.
    pub corridor: Option<Within<0, 1000>>,
}

/// What a rule makes.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Change")]
pub struct ChangeFile {
    /// For each `$name`, the pool that its new key's name comes from.
    #[serde(default)]
    pub keys: Entries<Short, MOST_VARIABLES>,
    #[serde(default)]
    pub rooms: Entries<RoomChangeFile, MOST_ROOMS>,
    #[serde(default)]
    pub doors: Entries<DoorChangeFile, MOST_DOORS>,
    /// Matched doors to take away.
    #[serde(default)]
    pub remove: Names<MOST_DOORS>,
    #[serde(default, rename = "move")]
    pub transfers: List<TransferFile, 8>,
    pub goal: Option<Short>,
    /// Globals.
    #[serde(default)]
    pub set: Entries<Formula, MOST_VALUES>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "RoomChange")]
pub struct RoomChangeFile {
    #[serde(default)]
    pub kind: Names<64>,
    /// `$new` is the next in a shuffled order.
    #[serde(default)]
    pub zone: Names<32>,
    #[serde(default)]
    pub set: Entries<Formula, MOST_VALUES>,
    #[serde(default)]
    pub items: List<ItemMakerFile, 8>,
    /// For a new room, the matched room that it is half of.
    pub split: Option<Short>,
    /// For a new room, the room whose zone and values it starts with.
    pub like: Option<Short>,
    /// A new dead end is made only where this holds and a room is to spare.
    #[serde(rename = "if")]
    pub only_if: Option<Formula>,
    #[serde(default)]
    pub name: Names<MOST_CARDS>,
    #[serde(default)]
    pub note: Notes,
    /// An object of your own.
    pub properties: Option<Extra>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ItemMaker")]
pub struct ItemMakerFile {
    pub kind: ItemKind,
    /// One is drawn for each item.
    #[serde(default)]
    pub name: Names<32>,
    pub relic: Option<Short>,
    pub stuck: Option<Stuck>,
    #[serde(default)]
    pub maze: bool,
    pub count: Option<Formula>,
    #[serde(default)]
    pub note: Notes,
    /// An object of your own.
    pub properties: Option<Extra>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "DoorChange")]
pub struct DoorChangeFile {
    pub from: Option<Short>,
    pub to: Option<Short>,
    /// The matched door that it starts as a copy of.
    pub like: Option<Short>,
    #[serde(default)]
    pub kind: OneOrMore<DoorKind, 64>,
    #[serde(default)]
    pub needs: List<List<Short, 8>, 8>,
    pub look: Option<Short>,
    pub marks: Option<OneOrMore<Short, 32, 0>>,
    /// Changes its picture and the fog, but not who may pass.
    pub secret: Option<bool>,
    #[serde(default)]
    pub name: Names<MOST_CARDS>,
    #[serde(default)]
    pub note: Notes,
    /// An object of your own.
    pub properties: Option<Extra>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Transfer")]
pub struct TransferFile {
    pub kind: ItemKind,
    pub from: Short,
    pub to: Short,
    /// All of them, if absent.
    pub count: Option<Formula>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Phase")]
pub struct PhaseFile {
    pub name: Short,
    /// Drawn by weight.
    #[serde(default)]
    pub rules: List<Short, MOST_RULES>,
    /// Tried in order before any draw.
    #[serde(default)]
    pub first: List<Short, MOST_RULES>,
    /// At the start of each round, one rule of each entry must fire.
    #[serde(default)]
    pub require: List<Names<MOST_RULES>, 32>,
    /// How many rounds it has.
    pub repeat: Option<Formula>,
    /// A round ends at this many rooms.
    pub until: Option<Formula>,
    /// Or after this many draws.
    pub times: Option<Formula>,
}

/// How a coarse map's rooms become dungeons of their own.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Regions")]
pub struct RegionsFile {
    /// About how many rooms each has.
    pub rooms: Option<Within<50, 500>>,
    /// How many hexes of ground each of those rooms gets.
    pub ground: Option<Within<4, 100>>,
    #[serde(default)]
    #[schemars(with = "List<PhaseFile, 32>")]
    pub phases: OneOrMore<PhaseFile, 32>,
    /// Read only to be refused in plain words.
    #[schemars(skip)]
    pub regions: Option<crate::Raw>,
}

/// The text of an expression, which may be a plain number.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Formula(pub String);

inline_schema!([] Formula, |_| json_schema!({ "type": ["string", "integer"], "maxLength": super::expr::LONGEST }));
