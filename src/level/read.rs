//! Reading and checking a level file.

use super::{
    Atlas, Door, DoorKind, Item, ItemKind, Level, Map, Marks, Maze, Origin, Plan, Room, Stage, Stuck, Zone, ZoneStyle,
};
use crate::Result;
use crate::grid::{Cell, Grid};
use crate::json::{self, Fields, Name, Node, Word};

const MOST_ROOMS: usize = 250_000;
const MOST_DOORS: usize = 750_000;
const MOST_CELLS: usize = 1_000_000;
const LONGEST_PATH: usize = 10_000;
/// Far enough for the longest chain, and near enough that drawing can work in 32-bit integers.
const FARTHEST_CELL: u32 = 1_000_000;

/// Reads a level from its JSON. It is checked, never regenerated, and has no steps.
pub fn load(text: &str) -> Result<Level> {
    json::read("level", text, Level::MEGABYTES, Level::read)
}

impl Level {
    pub(crate) const MEGABYTES: usize = 256;

    /// The level must not be used unless the node is sound afterwards.
    pub(crate) fn read(node: Node) -> Self {
        level(node, true)
    }
}

fn level(node: Node, may_nest: bool) -> Level {
    let mut fields = node.fields();
    fields.header("clew-level");
    let mut origin = Origin { id: fields.name("id"), ..Origin::default() };
    if let Some(recipe) = fields.take("recipe") {
        let mut given = recipe.fields();
        origin.generator = given.name("generator").unwrap_or_default().to_ascii_lowercase().into();
        origin.seed = given.take("seed").map(Node::text_or_number).unwrap_or_default();
        origin.recipe = Some(recipe.keep());
    }
    let regions = fields.take("regions").map(|node| {
        check!(may_nest, node => "a coarse map cannot have regions of its own");
        level(node, false)
    });
    let map = match fields.take("walls") {
        Some(walls) => Map::Maze(maze(&mut fields, walls)),
        None => Map::Plan(plan(&mut fields, regions.as_ref().and_then(Level::plan))),
    };
    origin.extra = fields.rest();
    let level = Level::new(origin, Stage { map, regions, marks: Marks::default() }, None);
    if let Some(plan) = level.plan().filter(|_| node.is_sound()) {
        node.accept(Atlas::new(plan).and_then(|atlas| level.0.atlas.get_or_init(|| atlas).check(plan)));
    }
    level
}

fn maze(fields: &mut Fields, node: Node) -> Maze {
    fields.take("grid").map(|grid| grid.choice(&["square"]));
    let [columns, rows] = ["columns", "rows"].map(|name| fields.need(name).count(1, Maze::LONGEST_SIDE));
    let cells = columns * rows;
    let [start, goal] = ["start", "goal"].map(|name| fields.need(name).count(0, cells - 1));
    let (mut walls, mut all_bits) = (Vec::new(), 0);
    let are_numbers = node.numbers(&mut |bits| {
        all_bits |= bits;
        walls.push(bits as u8);
    });
    check!(are_numbers && all_bits & !15 == 0, node => "must be a list of numbers from 0 to 15");
    check!(walls.len() == cells as usize, node => "has {} cells, but {columns} × {rows} is {cells}", walls.len());
    let (width, all) = (columns as usize, &walls[..]);
    for row in (0..walls.len()).step_by(width).filter(|_| node.is_sound()) {
        for cell in row..row + width {
            let east = if cell + 1 < row + width { all[cell + 1] } else { 15 };
            let south = if cell + width < all.len() { all[cell + width] } else { 15 };
            let edges = u8::from(row == 0) | u8::from(cell == row) << 3;
            let matched = all[cell] & (6 | edges) == east >> 2 & 2 | south << 2 & 4 | edges;
            check!(matched, node => "cell {cell} opens to the outside, or on one side of a wall only");
        }
    }
    Maze { columns, rows, start, goal, walls }
}

fn plan(fields: &mut Fields, regions: Option<&Plan>) -> Plan {
    let mut plan = Plan::new(Grid::read(fields.need("grid")), 0, 0, Vec::new(), Vec::new());
    let last_region = regions.map_or(MOST_ROOMS, |regions| regions.rooms.len().saturating_sub(1)) as u32;
    let listed = fields.need("rooms");
    for node in listed.list(MOST_ROOMS) {
        plan.rooms.push(room(node, last_region));
    }
    check!(!plan.rooms.is_empty(), listed => "must not be empty");
    let last = plan.rooms.len().saturating_sub(1) as u32;
    (plan.start, plan.goal) = (fields.need("start").count(0, last), fields.need("goal").count(0, last));
    for node in fields.need("doors").list(MOST_DOORS) {
        plan.doors.push(door(node, last));
    }
    if let Some(node) = fields.take("radius") {
        let radius = node.count(1, 200);
        let fits = plan.cells().all(|Cell(q, r)| q.unsigned_abs().max(r.unsigned_abs()) < FARTHEST_CELL / 4 / radius);
        check!(fits && plan.grid == Grid::Hex, node => "is for a hex map whose cells, magnified, lie within ±{FARTHEST_CELL}");
        plan.radius = Some(radius);
    }
    for (name, node) in fields.table("zones", 64) {
        let mut fields = node.fields();
        plan.zones.0.push((name, Zone::read(&mut fields)));
        fields.finish();
    }
    plan
}

impl Zone {
    pub(crate) fn read(fields: &mut Fields) -> Self {
        let node = fields.need("color");
        let color = node.name();
        let is_color = matches!(color.as_bytes(), [b'#', digits @ ..] if digits.len() == 6 && digits.iter().all(u8::is_ascii_hexdigit));
        check!(is_color, node => "must be a colour such as \"#3a7bd5\"");
        Self { color, style: fields.take("style").map_or(ZoneStyle::Built, ZoneStyle::read) }
    }
}

impl Cell {
    pub(crate) fn read_all(node: Node) -> Vec<Self> {
        let near = |node: &Node| {
            let cell = pair(*node);
            check!(cell.0.unsigned_abs().max(cell.1.unsigned_abs()) <= FARTHEST_CELL, node => "lies beyond the limit of ±{FARTHEST_CELL}");
            cell
        };
        node.list(MOST_CELLS).iter().map(near).collect()
    }
}

fn pair(node: Node) -> Cell {
    let (mut cell, mut count) = (Cell(0, 0), 0);
    if !node.numbers(&mut |number| (cell, count) = (Cell(cell.1, number), count + 1)) || count != 2 {
        node.expected("two whole numbers, such as [3, -1]");
    }
    cell
}

fn room(node: Node, last_region: u32) -> Room {
    let mut fields = node.fields();
    Room {
        kind: fields.name("kind"),
        shape: fields.name("shape"),
        zone: fields.name("zone"),
        difficulty: fields.take("difficulty").map(|node| node.int(i32::MIN, i32::MAX)),
        region: fields.count("region", 0, last_region),
        depth: fields.count("depth", 0, MOST_ROOMS as u32),
        piece: fields.name("piece"),
        bag: fields.name("bag"),
        world: fields.take("world").map(|node| pair(node).into()),
        cells: Cell::read_all(fields.need("cells")),
        items: fields.list("items", 100_000).iter().map(item).collect(),
        extra: fields.rest(),
    }
}

fn item(node: &Node) -> Item {
    let mut fields = node.fields();
    let mut item = Item::read(&mut fields);
    (item.id, item.name, item.relic) = (fields.name("id"), fields.name("name"), fields.name("relic"));
    check!(item.kind != ItemKind::Key || item.name.is_some(), node => "a key needs a \"name\"");
    (item.cell, item.extra) = (fields.take("cell").map(pair), fields.rest());
    item
}

impl Item {
    /// The fields that a level file and a rule spell alike.
    pub(crate) fn read(fields: &mut Fields) -> Self {
        let mut item = Self::new(ItemKind::read(fields.need("kind")), None);
        (item.stuck, item.maze) = (fields.take("stuck").map(Stuck::read), fields.flag("maze", false));
        item
    }
}

fn door(node: Node, last_room: u32) -> Door {
    let mut fields = node.fields();
    let (from, to) = (fields.need("from").count(0, last_room), fields.need("to").count(0, last_room));
    let (kind, needs) = (DoorKind::read(fields.need("kind")), Door::read_needs(&mut fields, 1000));
    check!(kind != DoorKind::Locked || !needs.is_empty(), node => "a locked door needs \"needs\", such as [[\"amber\"]]");
    let listed = fields.need("path");
    let path = Cell::read_all(listed);
    check!((2..=LONGEST_PATH).contains(&path.len()), listed => "must have a cell in each of the door's rooms, and at most {LONGEST_PATH} in all");
    Door { from, to, kind, needs, path, look: fields.name("look"), extra: fields.rest() }
}

impl Door {
    pub(crate) fn read_needs(fields: &mut Fields, most: usize) -> Vec<Vec<Name>> {
        let keys = |list: &Node| {
            let keys: Vec<Name> = list.list(most).iter().map(|key| key.name()).collect();
            check!(!keys.is_empty(), list => "must name at least one key");
            keys
        };
        fields.list("needs", most).iter().map(keys).collect()
    }
}
