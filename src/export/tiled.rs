//! A Tiled map: a tile layer for the floor, and object layers for walls, doors, items, the two ends and rooms.

use crate::grid::{Cell, Grid};
use crate::level::{Door, Level, Plan, Tile, Wall};
use crate::{Name, Raw, Result, Table, json};
use rustc_hash::FxHashSet;
use serde::Serialize;

/// A larger labyrinth's walls would make a file that no reader opens.
const MOST_MAZE_CELLS: usize = 2048 * 2048;
/// A level that fills under a twelfth of a box larger than this is written as an infinite map, in chunks.
const MOST_TILES: i64 = 250_000;
const CHUNK: i32 = 16;
/// The tileset's tiles, in its order.
const TILES: [Tile; 5] = [Tile::Floor, Tile::Corridor, Tile::Start, Tile::Goal, Tile::Space];

/// The file name and the PNG of the tileset that a Tiled export refers to. It belongs beside the map.
/// Its tiles are room, corridor, start, goal and space.
pub fn tileset(grid: Grid) -> (&'static str, &'static [u8]) {
    match grid {
        Grid::Square => ("clew-tiles-square.png", include_bytes!("../../assets/clew-tiles-square.png")),
        Grid::Hex => ("clew-tiles-hex.png", include_bytes!("../../assets/clew-tiles-hex.png")),
    }
}

#[derive(Serialize)]
struct TiledMap {
    r#type: &'static str,
    version: &'static str,
    #[serde(flatten)]
    orientation: Orientation,
    renderorder: &'static str,
    infinite: bool,
    width: i32,
    height: i32,
    tilewidth: i32,
    tileheight: i32,
    tilesets: [Tileset; 1],
    layers: Vec<Layer>,
    nextlayerid: usize,
    nextobjectid: u32,
}

#[derive(Serialize)]
#[serde(tag = "orientation", rename_all = "lowercase")]
enum Orientation {
    Orthogonal,
    Hexagonal { staggeraxis: &'static str, staggerindex: &'static str, hexsidelength: i32 },
}

#[derive(Serialize)]
struct Tileset {
    firstgid: u32,
    name: &'static str,
    image: &'static str,
    imagewidth: i32,
    imageheight: i32,
    tilewidth: i32,
    tileheight: i32,
    tilecount: usize,
    columns: usize,
    margin: u32,
    spacing: u32,
}

#[derive(Serialize)]
struct Layer {
    id: usize,
    name: &'static str,
    r#type: &'static str,
    visible: bool,
    opacity: u32,
    x: i32,
    y: i32,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Content {
    Tiles {
        width: i32,
        height: i32,
        data: Vec<u8>,
    },
    Chunks {
        startx: i32,
        starty: i32,
        width: i32,
        height: i32,
        chunks: Vec<Chunk>,
    },
    /// A labyrinth has millions, so they are kept small.
    Walls {
        objects: Vec<WallObject>,
    },
    Objects {
        objects: Vec<Object>,
    },
}

#[derive(Serialize)]
struct Chunk {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
    data: Vec<u8>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Pixel {
    x: i32,
    y: i32,
}

#[derive(Serialize)]
struct WallObject {
    id: u32,
    x: i32,
    y: i32,
    polyline: [Pixel; 2],
}

#[derive(Serialize)]
struct Object {
    id: u32,
    x: i32,
    y: i32,
    #[serde(flatten)]
    shape: Shape,
    name: Name,
    r#type: Name,
    visible: bool,
    properties: Vec<Property>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Shape {
    Point(bool),
    Polyline([Pixel; 2]),
}

#[derive(Serialize)]
struct Property {
    name: Name,
    r#type: &'static str,
    value: Raw,
}

#[derive(Default)]
struct Properties(Vec<Property>);

impl Properties {
    fn add(&mut self, name: &str, r#type: &'static str, value: Raw) {
        self.0.push(Property { name: name.into(), r#type, value });
    }

    fn number(&mut self, name: &str, number: u32) {
        self.add(name, "int", Raw::from(number as i32));
    }

    fn text(&mut self, name: &str, text: Option<&str>) {
        if let Some(text) = text {
            self.add(name, "string", Name::from(text).into());
        }
    }

    /// Adds the user's own. One that has the name of one of ours goes under `properties.` and that name.
    fn with_own(mut self, own: &Option<Raw>) -> Vec<Property> {
        let Some(own) = own else { return self.0 };
        let entries = own.read().unwrap_or_else(|_| Table(vec![("properties".into(), own.clone())]));
        for (name, value) in entries.0 {
            let is_taken = self.0.iter().any(|property| property.name == name);
            let name = if is_taken { format!("properties.{name}").into() } else { name };
            if value.parse::<bool>().is_some() {
                self.add(&name, "bool", value);
            } else if value.parse::<i32>().is_some() {
                self.add(&name, "int", value);
            } else if value.parse::<f64>().is_some() {
                self.add(&name, "float", value);
            } else {
                self.text(&name, Some(&value.parse::<String>().unwrap_or_else(|| value.get().into())));
            }
        }
        self.0
    }
}

/// A cell's column and row where odd rows of hexes are shifted right.
fn staggered(grid: Grid, Cell(q, r): Cell) -> Cell {
    Cell(if grid == Grid::Hex { q + (r >> 1) } else { q }, r)
}

struct Exporter<'a> {
    level: &'a Level,
    /// The column and row that become tile [0, 0].
    corner: Cell,
    tile_size: Cell,
    /// Pixels for each unit of the world, across and down.
    scale: [f64; 2],
    layers: Vec<Layer>,
    objects: u32,
}

pub fn export(level: &Level) -> Result<String> {
    let is_too_large = level.maze().is_some_and(|maze| maze.walls.len() > MOST_MAZE_CELLS);
    ensure!(!is_too_large, Limit at "format", "tiled takes labyrinths of up to {MOST_MAZE_CELLS} cells");
    let grid = level.grid();
    let mut bounds = [staggered(grid, level.start_cell()); 2];
    let mut floor = 0;
    level.terrain().for_each_cell(&mut |cell| {
        bounds = Cell::bounds([bounds[0], bounds[1], staggered(grid, cell)]);
        floor += 1;
    });
    let [low, high] = bounds;
    let (orientation, corner, tile_size, row_pitch) = match grid {
        Grid::Square => (Orientation::Orthogonal, low, Cell(32, 32), 32.0),
        Grid::Hex => {
            let orientation = Orientation::Hexagonal { staggeraxis: "y", staggerindex: "odd", hexsidelength: 32 };
            // An even first row keeps the same rows shifted.
            (orientation, Cell(low.0, low.1 & !1), Cell(56, 64), 48.0)
        }
    };
    let size @ Cell(width, height) = high - corner + Cell(1, 1);
    let infinite = i64::from(width) * i64::from(height) > MOST_TILES.max(12 * floor);

    let scale = [tile_size.0.into(), row_pitch / grid.position(Cell(0, 1))[1]];
    let mut exporter = Exporter { level, corner, tile_size, scale, layers: Vec::new(), objects: 0 };
    exporter.add_layers(size, infinite);
    let Cell(tilewidth, tileheight) = tile_size;
    let tileset = Tileset {
        firstgid: 1,
        name: "clew",
        image: tileset(grid).0,
        imagewidth: TILES.len() as i32 * tilewidth,
        imageheight: tileheight,
        tilewidth,
        tileheight,
        tilecount: TILES.len(),
        columns: TILES.len(),
        margin: 0,
        spacing: 0,
    };
    let map = TiledMap {
        r#type: "map",
        version: "1.8",
        orientation,
        renderorder: "right-down",
        infinite,
        width,
        height,
        tilewidth,
        tileheight,
        tilesets: [tileset],
        nextlayerid: exporter.layers.len() + 1,
        nextobjectid: exporter.objects + 1,
        layers: exporter.layers,
    };
    Ok(json::write(&map) + "\n")
}

impl Exporter<'_> {
    fn add_layers(&mut self, size: Cell, infinite: bool) {
        let Cell(width, height) = size;
        let floor = if infinite {
            Content::Chunks { startx: 0, starty: 0, width, height, chunks: self.chunks() }
        } else {
            Content::Tiles { width, height, data: self.tiles(Cell(0, 0), size) }
        };
        self.add_layer("floor", floor);
        let mut walls = Vec::new();
        let level = self.level;
        level.terrain().for_each_wall(&mut |Wall { from, to }| {
            let (Pixel { x, y }, polyline) = self.line([from, to]);
            walls.push(WallObject { id: self.next_id(), x, y, polyline });
        });
        self.add_layer("walls", Content::Walls { objects: walls });
        if let Some(plan) = level.plan() {
            self.add_doors(plan);
            self.add_items(plan);
        }
        let ends = [(level.start_cell(), "start"), (level.goal_cell(), "goal")];
        let objects = ends.map(|(cell, name)| self.point(cell, name, name, Vec::new())).into();
        self.add_layer("ends", Content::Objects { objects });
        if let Some(plan) = level.plan() {
            self.add_rooms(plan);
        }
    }

    fn add_layer(&mut self, name: &'static str, content: Content) {
        let r#type = if self.layers.is_empty() { "tilelayer" } else { "objectgroup" };
        self.layers.push(Layer {
            id: self.layers.len() + 1,
            name,
            r#type,
            visible: true,
            opacity: 1,
            x: 0,
            y: 0,
            content,
        });
    }

    fn next_id(&mut self) -> u32 {
        self.objects += 1;
        self.objects
    }

    fn tiles(&self, first: Cell, Cell(width, height): Cell) -> Vec<u8> {
        let mut data = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            let row = self.corner + first + Cell(0, y);
            let shift = staggered(self.level.grid(), Cell(0, row.1)).0;
            for x in 0..width {
                let tile = self.level.tile(row + Cell(x - shift, 0));
                data.push(TILES.iter().position(|&own| Some(own) == tile).map_or(0, |index| index as u8 + 1));
            }
        }
        data
    }

    fn chunks(&self) -> Vec<Chunk> {
        let mut written = FxHashSet::default();
        let mut chunks = Vec::new();
        self.level.terrain().for_each_cell(&mut |cell| {
            let tile = staggered(self.level.grid(), cell) - self.corner;
            let first @ Cell(x, y) = Cell(tile.0 / CHUNK, tile.1 / CHUNK) * CHUNK;
            if written.insert(first) {
                chunks.push(Chunk { x, y, width: CHUNK, height: CHUNK, data: self.tiles(first, Cell(CHUNK, CHUNK)) });
            }
        });
        chunks
    }

    /// Where a position in the world is on the map.
    fn pixel(&self, [x, y]: [f64; 2]) -> Pixel {
        let top = self.level.grid().position(self.corner)[1];
        Pixel {
            x: ((x - f64::from(self.corner.0)) * self.scale[0]).round_ties_even() as i32 + self.tile_size.0 / 2,
            y: ((y - top) * self.scale[1]).round_ties_even() as i32 + self.tile_size.1 / 2,
        }
    }

    /// The first end of a line, and both ends relative to that.
    fn line(&self, ends: [[f64; 2]; 2]) -> (Pixel, [Pixel; 2]) {
        let [from, to] = ends.map(|end| self.pixel(end));
        (from, [Pixel::default(), Pixel { x: to.x - from.x, y: to.y - from.y }])
    }

    fn point(&mut self, cell: Cell, name: &str, kind: &str, properties: Vec<Property>) -> Object {
        let Pixel { x, y } = self.pixel(self.level.grid().position(cell));
        let id = self.next_id();
        Object {
            id,
            x,
            y,
            shape: Shape::Point(true),
            name: name.into(),
            r#type: kind.into(),
            visible: true,
            properties,
        }
    }

    fn door(&mut self, door: &Door) -> Object {
        let mut properties = Properties::default();
        properties.number("from", door.from.0);
        properties.number("to", door.to.0);
        if !door.needs.is_empty() {
            properties.text("needs", Some(&json::write(&door.needs)));
        }
        properties.text("look", door.look.as_deref());
        let grid = self.level.grid();
        let [before, after] = door.gate();
        let (Pixel { x, y }, line) = self.line(grid.side_ends(before, grid.side(before, after).unwrap_or(0)));
        let point = self.point(before, "", door.kind.word(), properties.with_own(&door.properties));
        Object { x, y, shape: Shape::Polyline(line), ..point }
    }

    fn add_doors(&mut self, plan: &Plan) {
        let objects = plan.doors.iter().map(|door| self.door(door)).collect();
        self.add_layer("doors", Content::Objects { objects });
    }

    fn add_items(&mut self, plan: &Plan) {
        let mut objects = Vec::new();
        for (id, room) in plan.each_room() {
            for (index, item) in room.items.iter().enumerate() {
                let mut properties = Properties::default();
                properties.number("room", id.0);
                properties.text("key", Some(item.key()));
                properties.text("stuck", item.stuck.map(|stuck| stuck.word()));
                if item.maze {
                    properties.add("maze", "bool", Raw::of(&true));
                }
                if let Some(count) = item.count {
                    properties.number("count", count);
                }
                let properties = properties.with_own(&item.properties);
                objects.push(self.point(room.cell_of_item(index), item.title(), item.kind.word(), properties));
            }
        }
        self.add_layer("items", Content::Objects { objects });
    }

    fn add_rooms(&mut self, plan: &Plan) {
        let mut objects = Vec::new();
        for (id, room) in plan.each_room() {
            let mut properties = Properties::default();
            properties.number("room", id.0);
            properties.text("note", room.note.as_deref());
            let [name, kind] = [&room.name, &room.kind].map(|text| text.as_deref().unwrap_or_default());
            objects.push(self.point(room.cells[0], name, kind, properties.with_own(&room.properties)));
        }
        self.add_layer("rooms", Content::Objects { objects });
    }
}
