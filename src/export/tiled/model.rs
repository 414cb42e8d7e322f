//! A map as Tiled's JSON has it, with every field that Tiled itself writes.

use crate::export::Tileset as Sheet;
use crate::export::tileset::Sprite;
use crate::grid::Cell;
use crate::{Name, Raw};
use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};

/// A level that fills under a twelfth of a box larger than this is written as an infinite map, in chunks.
const MOST_TILES: i64 = 250_000;
const CHUNK: i32 = 16;

#[derive(Serialize)]
pub struct TiledMap {
    r#type: &'static str,
    pub version: &'static str,
    /// The release whose files it is like. pytiled-parser needs it.
    pub tiledversion: &'static str,
    #[serde(flatten)]
    pub orientation: Orientation,
    pub renderorder: &'static str,
    compressionlevel: i32,
    pub infinite: bool,
    pub width: i32,
    pub height: i32,
    pub tilewidth: i32,
    pub tileheight: i32,
    pub tilesets: [Tileset; 1],
    pub layers: Vec<Layer>,
    pub nextlayerid: i32,
    pub nextobjectid: i32,
}

#[derive(Serialize)]
#[serde(tag = "orientation", rename_all = "lowercase")]
pub enum Orientation {
    Orthogonal,
    Hexagonal { staggeraxis: &'static str, staggerindex: &'static str, hexsidelength: i32 },
}

#[derive(Serialize)]
pub struct Tileset {
    pub firstgid: i32,
    pub name: &'static str,
    pub image: String,
    pub imagewidth: i32,
    pub imageheight: i32,
    pub tilewidth: i32,
    pub tileheight: i32,
    pub tilecount: i32,
    pub columns: i32,
    margin: u32,
    spacing: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<TileDetails>,
}

#[derive(Serialize)]
pub struct TileDetails {
    pub id: u8,
    pub r#type: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    /// Its shape for collisions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objectgroup: Option<Layer>,
}

#[derive(Serialize)]
pub struct Layer {
    pub id: i32,
    pub name: &'static str,
    r#type: &'static str,
    visible: bool,
    opacity: u32,
    x: i32,
    y: i32,
    #[serde(flatten)]
    pub content: Content,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Content {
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
    Objects {
        draworder: &'static str,
        objects: Vec<Object>,
    },
    /// A labyrinth has millions, so each is kept as its two ends until it is written.
    Walls {
        draworder: &'static str,
        objects: WallLines,
    },
}

#[derive(Serialize)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub data: Vec<u8>,
}

pub struct WallLines {
    first_id: i32,
    lines: Vec<[Cell; 2]>,
}

impl WallLines {
    pub fn objects(&self) -> impl Iterator<Item = Object> {
        self.lines.iter().zip(self.first_id..).map(|(&ends, id)| Object { id, ..Object::line(ends) })
    }
}

impl Serialize for WallLines {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.objects())
    }
}

#[derive(Clone, Copy, Serialize)]
pub struct Pixel {
    pub x: i32,
    pub y: i32,
}

/// At most one of `gid`, `point`, `polyline` and `polygon` is given. With none, it is a rectangle.
#[derive(Default, Serialize)]
pub struct Object {
    pub id: i32,
    pub name: String,
    pub r#type: String,
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub rotation: i32,
    pub visible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gid: Option<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub point: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polyline: Option<[Pixel; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polygon: Option<Vec<Pixel>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
}

#[derive(Serialize)]
pub struct Property {
    pub name: Name,
    pub r#type: &'static str,
    pub value: Raw,
}

fn relative(corner: Cell, origin: Cell) -> Pixel {
    Pixel { x: corner.0 - origin.0, y: corner.1 - origin.1 }
}

/// Tiled counts tiles from 1, and 0 is none.
pub fn gid(sprite: Option<Sprite>) -> u8 {
    sprite.map_or(0, |sprite| sprite.0 + 1)
}

impl Object {
    pub fn rectangle(Cell(x, y): Cell, Cell(width, height): Cell) -> Self {
        Self { x, y, width, height, visible: true, ..Self::default() }
    }

    pub fn point(at: Cell) -> Self {
        Self { point: true, ..Self::rectangle(at, Cell(0, 0)) }
    }

    pub fn line(ends: [Cell; 2]) -> Self {
        Self { polyline: Some(ends.map(|end| relative(end, ends[0]))), ..Self::rectangle(ends[0], Cell(0, 0)) }
    }

    /// Four corners make a rectangle.
    pub fn area(corners: &[Cell]) -> Self {
        if corners.len() == 4 {
            let [low, high] = Cell::bounds(corners.iter().copied());
            return Self::rectangle(low, high - low);
        }
        let polygon = corners.iter().map(|&corner| relative(corner, corners[0])).collect();
        Self { polygon: Some(polygon), ..Self::rectangle(corners[0], Cell(0, 0)) }
    }

    /// Tiled places it by its south-west corner.
    pub fn sprite(sprite: Sprite, north_west: Cell, size: i32) -> Self {
        Self { gid: Some(gid(Some(sprite))), ..Self::rectangle(north_west + Cell(0, size), Cell(size, size)) }
    }
}

impl Layer {
    fn new(id: i32, name: &'static str, content: Content) -> Self {
        let r#type = match content {
            Content::Tiles { .. } | Content::Chunks { .. } => "tilelayer",
            Content::Objects { .. } | Content::Walls { .. } => "objectgroup",
        };
        Self { id, name, r#type, visible: true, opacity: 1, x: 0, y: 0, content }
    }
}

impl Tileset {
    pub fn plain(image: String, Cell(tilewidth, tileheight): Cell, Cell(columns, rows): Cell) -> Self {
        Self {
            firstgid: 1,
            name: "clew",
            image,
            imagewidth: columns * tilewidth,
            imageheight: rows * tileheight,
            tilewidth,
            tileheight,
            tilecount: columns * rows,
            columns,
            margin: 0,
            spacing: 0,
            tiles: Vec::new(),
        }
    }

    /// Each wall has a shape to collide with, and the property `collides` for readers that know no shapes.
    pub fn of_sheet(sheet: Sheet) -> Self {
        let size = Cell(1, 1) * sheet.tile_size() as i32;
        let mut tileset = Self::plain(sheet.file_name(), size, Cell(1, 1) * Sheet::ACROSS as i32);
        for sprite in Sprite::all() {
            let r#type = sprite.class().unwrap_or_default();
            let mut details = TileDetails { id: sprite.0, r#type, properties: Vec::new(), objectgroup: None };
            if sprite.is_wall() {
                let objects = vec![Object { id: 1, ..Object::rectangle(Cell(0, 0), size) }];
                details.objectgroup = Some(Layer::new(1, "", Content::Objects { draworder: "index", objects }));
                details.properties.push(Property { name: "collides".into(), r#type: "bool", value: Raw::of(&true) });
            }
            tileset.tiles.push(details);
        }
        tileset
    }
}

/// Visits the tiles that a layer may have something on.
pub type Occupied<'a> = &'a dyn Fn(&mut dyn FnMut(Cell));

impl TiledMap {
    /// A map of so many tiles each way, of which `drawn` have something on them.
    pub fn new(orientation: Orientation, Cell(width, height): Cell, drawn: usize, tileset: Tileset) -> Self {
        Self {
            r#type: "map",
            version: "1.8",
            tiledversion: "1.8.2",
            orientation,
            renderorder: "right-down",
            compressionlevel: -1,
            infinite: i64::from(width) * i64::from(height) > MOST_TILES.max(12 * drawn as i64),
            width,
            height,
            tilewidth: tileset.tilewidth,
            tileheight: tileset.tileheight,
            tilesets: [tileset],
            layers: Vec::new(),
            nextlayerid: 1,
            nextobjectid: 1,
        }
    }

    fn add(&mut self, name: &'static str, content: Content) {
        self.layers.push(Layer::new(self.nextlayerid, name, content));
        self.nextlayerid += 1;
    }

    pub fn add_tiles(&mut self, name: &'static str, occupied: Occupied, gid_at: &dyn Fn(Cell) -> u8) {
        let data = |first: Cell, Cell(width, height): Cell| {
            let mut data = Vec::with_capacity(width as usize * height as usize);
            for y in 0..height {
                data.extend((0..width).map(|x| gid_at(first + Cell(x, y))));
            }
            data
        };
        let Self { width, height, .. } = *self;
        if !self.infinite {
            return self.add(name, Content::Tiles { width, height, data: data(Cell(0, 0), Cell(width, height)) });
        }
        let mut written = FxHashSet::default();
        let mut chunks = Vec::new();
        occupied(&mut |tile| {
            let first @ Cell(x, y) = Cell(tile.0 / CHUNK, tile.1 / CHUNK) * CHUNK;
            if written.insert(first) {
                chunks.push(Chunk { x, y, width: CHUNK, height: CHUNK, data: data(first, Cell(CHUNK, CHUNK)) });
            }
        });
        // Phaser makes a layer of this size, and writes whole chunks into it.
        let [width, height] = [width, height].map(|side| (side + CHUNK - 1) / CHUNK * CHUNK);
        self.add(name, Content::Chunks { startx: 0, starty: 0, width, height, chunks });
    }

    pub fn add_objects(&mut self, name: &'static str, mut objects: Vec<Object>) {
        for object in &mut objects {
            object.id = self.nextobjectid;
            self.nextobjectid += 1;
        }
        self.add(name, Content::Objects { draworder: "topdown", objects });
    }

    pub fn add_wall_lines(&mut self, lines: Vec<[Cell; 2]>) {
        let objects = WallLines { first_id: self.nextobjectid, lines };
        self.nextobjectid += objects.lines.len() as i32;
        self.add("walls", Content::Walls { draworder: "topdown", objects });
    }
}
