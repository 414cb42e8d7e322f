//! The tileset for levels with solid walls. It is pixel art of 16 × 16, painted at whatever size is asked for.

mod art;

use crate::Result;
use crate::error::Locate;
use crate::grid::{Cell, Grid};
use crate::level::{Door, DoorKind, Item, ItemKind};
use crate::recipe::check_range;

/// A place in the tileset, row by row from 0.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sprite(pub u8);

const FIRST_WALL: u8 = 8;
const FIRST_DOOR: u8 = 24;
const FIRST_THING: u8 = 56;
/// Each has four sprites, for walking north, east, south and west through it. The kinds of door come first.
const DOORS: [&str; 7] = ["open", "one-way", "shortcut", "locked", "small-lock", "blocked", "secret"];
/// The kinds of item come first.
const THINGS: [&str; 8] = ["key", "small-key", "tool", "treasure", "enemy", "boss", "player", "marker"];
const FLOORS: [&str; 8] = ["room", "corridor", "start", "goal", "space", "cracked", "stairs", "star"];

impl Sprite {
    pub const ROOM: Self = Self(0);
    pub const CORRIDOR: Self = Self(1);
    pub const SPACE: Self = Self(4);
    pub const CRACKED: Self = Self(5);
    pub const STAIRS: Self = Self(6);
    pub const STAR: Self = Self(7);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Tileset::ACROSS * Tileset::ACROSS).map(|place| Self(place as u8)).filter(|sprite| sprite.class().is_some())
    }

    /// By whether the wall goes on to the north, east, south and west.
    pub fn wall(joins: [bool; 4]) -> Self {
        Self(FIRST_WALL + (0..4).map(|side| u8::from(joins[side]) << side).sum::<u8>())
    }

    pub fn door(door: &Door) -> Self {
        let look = match door.kind {
            _ if door.secret => DOORS.len() as u8 - 1,
            DoorKind::Open if !door.needs.is_empty() => DoorKind::Locked as u8,
            kind => kind as u8,
        };
        Self(FIRST_DOOR + 4 * look + door.gate_side(Grid::Square) as u8)
    }

    pub fn item(item: &Item) -> Self {
        Self(FIRST_THING + if item.is_boss() { ItemKind::ALL.len() as u8 } else { item.kind as u8 })
    }

    pub fn is_wall(self) -> bool {
        (FIRST_WALL..FIRST_DOOR).contains(&self.0)
    }

    /// What it shows; `None` for a blank.
    pub fn class(self) -> Option<&'static str> {
        match self.0 {
            ..FIRST_WALL => FLOORS.get(usize::from(self.0)).copied(),
            FIRST_WALL..FIRST_DOOR => Some("wall"),
            FIRST_DOOR..FIRST_THING => DOORS.get(usize::from(self.0 - FIRST_DOOR) / 4).copied(),
            FIRST_THING.. => THINGS.get(usize::from(self.0 - FIRST_THING)).copied(),
        }
    }

    /// Its column and row.
    pub fn place(self) -> Cell {
        Cell(i32::from(self.0) % Tileset::ACROSS as i32, i32::from(self.0) / Tileset::ACROSS as i32)
    }
}

/// The picture of floors, walls, doors and items that exports with solid walls refer to: 8 × 8 tiles, with no margin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tileset {
    tile_size: u32,
}

impl Tileset {
    /// The side of a tile where none is asked for.
    pub const USUAL_SIZE: u32 = 32;
    /// How many tiles it has each way.
    pub const ACROSS: u32 = 8;

    /// The tileset for tiles of 8 to 128 pixels. Multiples of 16 are the sharpest.
    pub fn new(tile_size: u32) -> Result<Self> {
        check_range(tile_size, [8, 128]).at("tileSize")?;
        Ok(Self { tile_size })
    }

    /// The side of a tile, in pixels.
    pub fn tile_size(self) -> u32 {
        self.tile_size
    }

    /// The side of the picture, in pixels.
    pub fn side(self) -> u32 {
        Self::ACROSS * self.tile_size
    }

    /// The name that a Tiled map calls it by.
    pub fn file_name(self) -> String {
        format!("clew-tileset-{}.png", self.tile_size)
    }

    /// Red, green, blue and alpha, row by row.
    pub fn pixels(self) -> Vec<u8> {
        let size = self.tile_size as usize;
        let side = self.side() as usize;
        let mut pixels = vec![[0; 4]; side * side];
        for sprite in Sprite::all() {
            let canvas = art::paint(sprite);
            let Cell(left, top) = sprite.place() * size as i32;
            for y in 0..size {
                for x in 0..size {
                    let [across, down] = [x, y].map(|along| (2 * along + 1) * art::SIDE / (2 * size));
                    pixels[(top as usize + y) * side + left as usize + x] = canvas[down][across].to_be_bytes();
                }
            }
        }
        pixels.into_flattened()
    }

    /// Its file.
    #[cfg(all(feature = "png", not(target_arch = "wasm32")))]
    pub fn png(self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.side(), self.side());
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.pixels()));
        written.expect("it is written to memory, at its own size");
        file
    }
}
