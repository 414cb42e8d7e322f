//! The level file as it may be given, and the checks that make it a level.

use super::naming::{Needs, NeedsFile, RoomNames, RoomRef};
use super::{Cells, Mesh, Tiling, Zone, ZoneStyle, read_mask};
use super::{Door, DoorKind, Extra, Item, ItemKind, Level, Look, Map, Marker, Maze, Origin, Plan, Room, Stage, Stuck};
use crate::error::Locate;
use crate::grid::{Cell, Grid};
use crate::id::RoomId;
use crate::json::{self, Entries, IfFits, List, Node, Raw, Short, Within};
use crate::text::{FileText, Name};
use crate::{FileKind, Result};
use schemars::{JsonSchema, json_schema};
use serde::Deserialize;
use serde_json::value::RawValue;

const MOST_ROOMS: usize = 250_000;
const MOST_DOORS: usize = 750_000;
pub(crate) const MOST_CELLS: usize = 1_000_000;
const MOST_ITEMS: usize = 100_000;
pub(crate) const LONGEST_PATH: usize = 10_000;
/// Far enough for the longest chain, and near enough that drawing can work in 32-bit integers.
const FARTHEST_CELL: u32 = 1_000_000;

/// Longer than a grammar's names, since a generator may add to one, as in "amber 2".
pub(crate) type LevelName = Short<250>;

/// Reads a level from its file. It is checked, never regenerated, and has no steps.
pub fn load(file: impl FileText) -> Result<Level> {
    load_text(&file.text().within("level")?)
}

fn load_text(text: &str) -> Result<Level> {
    json::read("level", text, FileKind::Level.megabytes(), Level::read)
}

impl Level {
    /// Makes a level of rooms and doors of your own. They pass through [`load`], and so meet the same checks.
    pub fn from_plan(plan: Plan) -> Result<Self> {
        Self::checked(plan.into())
    }

    /// Makes a level of a labyrinth of your own, likewise.
    pub fn from_maze(maze: Maze) -> Result<Self> {
        Self::checked(maze.into())
    }

    fn checked(stage: Stage) -> Result<Self> {
        load_text(&Self::new(Origin::default(), stage, None).to_json())
    }

    /// The rooms and doors of a graph, or of a level as if it had no geometry.
    pub(crate) fn read_graph(file: Node) -> Result<Plan> {
        let mut fields = file.object()?;
        if fields.get("format").is_some() {
            fields = FileKind::Level.body(file)?;
        }
        ensure!(
            fields.get("walls").is_none() || fields.get("rooms").is_some(),
            Invalid,
            "is a labyrinth, which has no rooms"
        );
        fields.read::<PlanFile>()?.into_plan(Form::Graph, None, &mut Extra::default())
    }

    pub(crate) fn read(file: Node) -> Result<Self> {
        let mut fields = FileKind::Level.body(file)?;
        let mut origin = Origin::default();
        if let Some(id) = fields.take("id") {
            origin.id = id.read::<Option<LevelName>>().at("id")?.map(Name::from);
        }
        if let Some(recipe) = fields.take("recipe").filter(|recipe| !recipe.is_null()) {
            origin.read_recipe(recipe).at("recipe")?;
        }
        if let Some(generator) =
            fields.get("editedFrom").and_then(|name| name.read::<LevelName>().ok()).filter(|_| origin.recipe.is_none())
        {
            origin.generator = generator.to_ascii_lowercase().into();
            fields.take("editedFrom");
        }
        let is_maze =
            fields.get("walls").is_some() && (fields.get("columns").is_some() || fields.get("rooms").is_none());
        let stage = if is_maze {
            fields.read::<MazeFile>()?.into_maze(&mut origin.extra)?.into()
        } else {
            let regions = fields.take("regions").filter(|regions| !regions.is_null());
            let regions = regions.map(read_coarse_map).transpose().at("regions")?;
            let plan = fields.read::<PlanFile>()?.into_plan(Form::Level, regions.as_ref(), &mut origin.extra)?;
            Stage { regions, ..plan.into() }
        };
        let level = Self::new(origin, stage, None);
        level.check_geometry()?;
        Ok(level)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        json::deserialize_with(deserializer, load_text)
    }
}

fn read_coarse_map(file: Node) -> Result<Level> {
    let is_nested = file.object()?.get("regions").is_some();
    ensure!(!is_nested, Limit at "regions", "a coarse map cannot have regions of its own");
    let level = Level::read(file)?;
    if let Map::Plan(plan) = level.map()
        && let Some(radius) = plan.radius
    {
        let fits = plan.grid == Grid::Hex && plan.cells().all(|cell| cell.reach() < FARTHEST_CELL / 4 / radius);
        ensure!(fits, Invalid at "radius", "is for a hex map whose cells, magnified, lie within ±{FARTHEST_CELL}");
    }
    Ok(level)
}

impl Origin {
    /// A loaded level's recipe is never run, so it may be one that this Clew does not know.
    fn read_recipe(&mut self, recipe: Node) -> Result<()> {
        let fields = recipe.object()?;
        if let Some(generator) = fields.get("generator") {
            self.generator = generator.read::<LevelName>().at("generator")?.to_ascii_lowercase().into();
        }
        if let Some(seed) = fields.get("seed") {
            self.seed = seed.read().at("seed")?;
        }
        self.recipe = Some(RawValue::from_string(recipe.json().into()).expect("it was parsed as JSON").into());
        Ok(())
    }
}

/// A labyrinth.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct MazeFile {
    grid: Option<Grid>,
    #[serde(default)]
    cells: IfFits<Cells>,
    /// Rows of text, where `.` or a space is no cell.
    #[serde(default)]
    mask: IfFits<Vec<String>>,
    columns: Within<1, { Maze::LONGEST_SIDE }>,
    rows: Within<1, { Maze::LONGEST_SIDE }>,
    /// The index of the cell where play begins.
    start: u32,
    /// The index of the cell to reach.
    goal: u32,
    /// For each cell, row by row. On squares: north 1, east 2, south 4, west 8.
    walls: Walls,
    #[serde(rename = "$rest", default)]
    #[schemars(skip)]
    rest: Extra,
}

impl MazeFile {
    fn into_maze(self, extra: &mut Extra) -> Result<Maze> {
        let (Within(columns), Within(rows), Walls(walls)) = (self.columns, self.rows, self.walls);
        *extra = self.rest;
        let cells = self.cells.or_keep("cells", extra).unwrap_or_default();
        let tiling = Tiling::new(cells, columns, rows);
        ensure!(self.grid.is_none_or(|grid| grid == tiling.grid()), Invalid at "grid", "a labyrinth's must be {}", tiling.grid().word());
        let mut mask = self.mask.or_keep("mask", extra);
        // With a wall for every spot, a field of that name is the user's own.
        if let Some(own) = mask.take_if(|_| walls.len() == (columns * rows) as usize) {
            extra.insert("mask", Raw::of(&own));
        }
        let fits = mask.as_ref().is_none_or(|mask| cells != Cells::Polar && mask.len() == rows as usize);
        ensure!(fits, Invalid at "mask", "must have {rows} rows, and is not for rings");
        let mask = mask
            .map(|mask| Mesh::check_size((columns * rows) as usize).map(|()| read_mask(&mask, columns as usize)))
            .transpose()?;
        Maze::of_walls(Mesh::new(tiling, mask.as_deref())?, [self.start, self.goal], walls)
    }
}

struct Walls(Vec<u8>);

impl<'de> Deserialize<'de> for Walls {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_bytes(Self(Vec::new()))
    }
}

impl serde::de::Visitor<'_> for Walls {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of numbers from 0 to 15, or to 63 for hexes and rings")
    }

    fn visit_byte_buf<E: serde::de::Error>(self, walls: Vec<u8>) -> std::result::Result<Self, E> {
        Ok(Self(walls))
    }
}

inline_schema!([] Walls, |generator| json_schema!({ "type": "array", "items": generator.subschema_for::<Within<0, 63>>() }));

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Level,
    /// It has no geometry, and may leave more unsaid.
    Graph,
}

impl Form {
    /// A field that a level must have, and that in a graph has a default.
    fn or<T>(self, given: Option<T>, name: &'static str, in_a_graph: T) -> Result<T> {
        given.or((self == Self::Graph).then_some(in_a_graph)).ok_or_else(|| serde::de::Error::missing_field(name))
    }

    fn geometry<const MOST: usize>(self, given: Option<List<Cell, MOST>>, name: &'static str) -> Result<Vec<Cell>> {
        let List(cells) = self.or(given.filter(|_| self == Self::Level), name, List::default())?;
        check_cells(&cells).at(name)?;
        Ok(cells)
    }
}

/// Rooms and doors, each named by its index.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("required" = ["grid", "start", "goal", "rooms", "doors"]))]
pub(crate) struct PlanFile {
    grid: Option<Grid>,
    /// The room where play begins, on its first cell.
    start: Option<RoomRef>,
    /// The room to reach.
    goal: Option<RoomRef>,
    /// In a coarse map, the radius of the hexagon that each of its cells became.
    #[serde(default)]
    radius: IfFits<Within<1, 200>>,
    #[serde(default)]
    zones: Entries<ZoneFile, 64>,
    rooms: List<RoomFile, MOST_ROOMS>,
    doors: Option<List<DoorFile, MOST_DOORS>>,
    #[serde(rename = "$rest", default)]
    #[schemars(skip)]
    rest: Extra,
}

impl PlanFile {
    fn into_plan(self, form: Form, regions: Option<&Level>, extra: &mut Extra) -> Result<Plan> {
        let mut plan =
            Plan::new(form.or(self.grid, "grid", Grid::Square)?, RoomId(0), RoomId(0), Vec::new(), Vec::new());
        ensure!(!self.rooms.0.is_empty(), Invalid at "rooms", "must not be empty");
        for (index, room) in self.rooms.0.into_iter().enumerate() {
            plan.rooms.push(room.into_room(form, regions).at_entry("rooms", index)?);
        }
        let rooms = RoomNames::new(&plan.rooms);
        plan.start = rooms.find(&form.or(self.start, "start", RoomRef::Index(0))?).at("start")?.0;
        plan.goal = rooms.find(&form.or(self.goal, "goal", RoomRef::Index(plan.rooms.len() as u32 - 1))?).at("goal")?.0;
        for (index, door) in form.or(self.doors, "doors", List::default())?.0.into_iter().enumerate() {
            plan.doors.push(door.into_door(form, &rooms).at_entry("doors", index)?);
        }
        for (name, ZoneFile { color, style, rest }) in self.zones.0 {
            plan.zones.0.push((name, Zone { color: color.0, style, extra: rest }));
        }
        *extra = self.rest;
        plan.radius = self.radius.or_keep("radius", extra).map(|radius| radius.0);
        Ok(plan)
    }
}

/// A zone's palette and style.
#[derive(Deserialize, JsonSchema)]
struct ZoneFile {
    color: ColorName,
    #[serde(default)]
    style: ZoneStyle,
    #[serde(rename = "$rest", default)]
    #[schemars(skip)]
    rest: Extra,
}

/// `#rrggbb`.
#[derive(Deserialize)]
#[serde(try_from = "Short")]
pub(crate) struct ColorName(pub Name);

impl TryFrom<Short> for ColorName {
    type Error = &'static str;

    fn try_from(color: Short) -> std::result::Result<Self, Self::Error> {
        match color.strip_prefix('#') {
            Some(digits) if digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => {
                Ok(Self(color.0))
            }
            _ => Err("must be a colour such as \"#3a7bd5\""),
        }
    }
}

inline_schema!([] ColorName, |_| json_schema!({ "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" }));

/// A connected set of cells.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("required" = ["cells"]))]
struct RoomFile {
    kind: Option<LevelName>,
    #[serde(default)]
    name: IfFits<Name>,
    #[serde(default)]
    note: IfFits<Name>,
    zone: Option<LevelName>,
    /// In a nested level, the room of the coarse map that it lies in.
    #[serde(default)]
    region: IfFits<u32>,
    #[serde(default)]
    depth: IfFits<u32>,
    /// An object of your own.
    #[schemars(with = "Option<Extra>")]
    properties: Option<Raw>,
    cells: Option<List<Cell, MOST_CELLS>>,
    #[serde(default)]
    markers: IfFits<Vec<Marker>>,
    #[serde(default)]
    items: List<ItemFile, MOST_ITEMS>,
    #[serde(rename = "$rest", default)]
    #[schemars(skip)]
    rest: Extra,
}

impl RoomFile {
    fn into_room(self, form: Form, regions: Option<&Level>) -> Result<Room> {
        let mut extra = self.rest;
        let cells = form.geometry(self.cells, "cells")?;
        let region = match regions {
            Some(_) => self.region.insist().at("region")?,
            None => self.region.or_keep("region", &mut extra),
        };
        if let (Some(region), Some(coarse_map)) = (region, regions.and_then(Level::plan)) {
            check_index(region, coarse_map.rooms.len()).at("region")?;
        }
        let mut items = Vec::with_capacity(self.items.0.len());
        for (index, item) in self.items.0.into_iter().enumerate() {
            items.push(item.into_item().at_entry("items", index)?);
        }
        let markers: Vec<super::Marker> = self.markers.or_keep("markers", &mut extra).unwrap_or_default();
        check_cells(&markers.iter().map(|marker| marker.cell).collect::<Vec<_>>()).at("markers")?;
        Ok(Room {
            kind: self.kind.map(Name::from),
            name: self.name.or_keep("name", &mut extra),
            note: self.note.or_keep("note", &mut extra),
            zone: self.zone.map(Name::from),
            region: region.map(RoomId),
            depth: self.depth.or_keep("depth", &mut extra),
            properties: self.properties,
            cells,
            markers,
            items,
            extra,
        })
    }
}

/// Something that lies in a room.
#[derive(Deserialize, JsonSchema)]
pub(super) struct ItemFile {
    kind: ItemKind,
    id: Option<LevelName>,
    /// A key must have one.
    name: Option<LevelName>,
    /// For a small key, how many it stands for.
    #[serde(default)]
    count: IfFits<Within<0, 1000>>,
    relic: Option<LevelName>,
    stuck: Option<Stuck>,
    #[serde(default)]
    maze: bool,
    cell: Option<Cell>,
    #[serde(default)]
    note: IfFits<Name>,
    /// An object of your own.
    #[schemars(with = "Option<Extra>")]
    properties: Option<Raw>,
    #[serde(rename = "$rest", default)]
    #[schemars(skip)]
    rest: Extra,
}

impl Item {
    pub(crate) fn list_from(json: &Raw) -> Result<Vec<Self>> {
        let List(items): List<ItemFile, MOST_ITEMS> = json.read()?;
        items.into_iter().enumerate().map(|(index, item)| item.into_item().at(index)).collect()
    }
}

impl ItemFile {
    pub(super) fn into_item(self) -> Result<Item> {
        ensure!(self.kind != ItemKind::Key || self.name.is_some(), Missing, "a key needs a \"name\"");
        let mut extra = self.rest;
        let count = match self.kind {
            ItemKind::SmallKey => self.count.insist().at("count")?,
            _ => self.count.or_keep("count", &mut extra),
        };
        Ok(Item {
            kind: self.kind,
            id: self.id.map(Name::from),
            name: self.name.map(Name::from),
            count: count.map(|count| count.0),
            relic: self.relic.map(Name::from),
            stuck: self.stuck,
            maze: self.maze,
            cell: self.cell,
            note: self.note.or_keep("note", &mut extra),
            properties: self.properties,
            extra,
        })
    }
}

/// A way between two rooms.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("required" = ["from", "to", "kind", "path"]))]
struct DoorFile {
    from: RoomRef,
    to: RoomRef,
    kind: Option<DoorKind>,
    /// Lists of keys. Only a player who holds all of one list may pass.
    #[serde(default)]
    needs: NeedsFile,
    look: Option<LevelName>,
    /// Changes pictures and fog, but not who may pass.
    #[serde(default)]
    secret: IfFits<bool>,
    /// Whether `path` is just its two ends, which need not touch.
    #[serde(default)]
    stairs: IfFits<bool>,
    #[serde(default)]
    name: IfFits<Name>,
    #[serde(default)]
    note: IfFits<Name>,
    /// An object of your own.
    #[schemars(with = "Option<Extra>")]
    properties: Option<Raw>,
    /// Neighbouring cells, from one of `from` to one of `to`.
    path: Option<List<Cell, LONGEST_PATH>>,
    #[serde(rename = "$rest", default)]
    #[schemars(skip)]
    rest: Extra,
}

impl DoorFile {
    fn into_door(self, form: Form, rooms: &RoomNames) -> Result<Door> {
        let [from, to] = [rooms.find(&self.from).at("from")?, rooms.find(&self.to).at("to")?];
        let kind = form.or(self.kind, "kind", DoorKind::unless_said(!self.needs.0.is_empty()))?;
        let is_keyless_lock = kind == DoorKind::Locked && self.needs.0.is_empty();
        ensure!(!is_keyless_lock, Missing, "a locked door needs \"needs\", such as [[\"amber\"]]");
        let Needs(needs) = Needs::new(self.needs).at("needs")?;
        let path = form.geometry(self.path, "path")?;
        ensure!(form == Form::Graph || path.len() >= 2, Geometry at "path", "must have a cell in each of the door's rooms");
        ensure!(form == Form::Level || from != to, Geometry, "joins room {from} to itself");
        let mut extra = self.rest;
        // Along a corridor, a field of that name is the user's own.
        let stairs = match self.stairs.or_keep("stairs", &mut extra) {
            Some(true) if path.len() > 2 => {
                extra.insert("stairs", Raw::of(&true));
                false
            }
            stairs => stairs == Some(true),
        };
        Ok(Door {
            secret: self.secret.or_keep("secret", &mut extra).unwrap_or(false),
            name: self.name.or_keep("name", &mut extra),
            note: self.note.or_keep("note", &mut extra),
            kind,
            stairs,
            needs,
            look: self.look.map(|look| Look::tidy(look.0)),
            properties: self.properties,
            extra,
            ..Door::open(from, to, path)
        })
    }
}

pub(super) fn check_index(index: u32, count: usize) -> Result<()> {
    ensure!((index as usize) < count, Invalid, "must be a whole number from 0 to {}, not {index}", count - 1);
    Ok(())
}

pub(crate) fn check_cells(cells: &[Cell]) -> Result<()> {
    for (index, cell) in cells.iter().enumerate() {
        ensure!(cell.reach() <= FARTHEST_CELL, Limit at index, "lies beyond the limit of ±{FARTHEST_CELL}");
    }
    Ok(())
}
