//! A level with solid walls, in the tileset's sprites. Tiled and Godot both draw on this.

use super::ExportOptions;
use super::tileset::{Sprite, Tileset};
use crate::Result;
use crate::grid::{Cell, Grid, SQUARE_STEPS};
use crate::id::RoomId;
use crate::level::{DoorTiles, Level, Room, TileMap, TileOptions, wall_loops};

/// More would make a file that no engine opens.
const MOST_DRAWN: usize = 5_000_000;

pub struct Solid<'a> {
    pub level: &'a Level,
    pub map: TileMap,
    pub tileset: Tileset,
    stairs: rustc_hash::FxHashSet<Cell>,
}

/// The walls around a room, without those of its holes, each as a cell and a side.
pub fn outer_walls(grid: Grid, room: &Room) -> Vec<(Cell, usize)> {
    let top = room.cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    let is_outermost = |&(cell, side): &(Cell, usize)| (cell + grid.steps()[side]).1 < top;
    let loops = wall_loops(grid, &room.cells, |cell, side| (cell, side));
    loops.into_iter().find(|walls| walls.iter().any(is_outermost)).unwrap_or_default()
}

/// Each wall at which an outline turns, after the wall before it.
pub fn turns(walls: &[(Cell, usize)]) -> impl Iterator<Item = [(Cell, usize); 2]> {
    let before = walls.iter().cycle().skip(walls.len() - 1);
    before.zip(walls).filter(|(before, wall)| before.1 != wall.1).map(|(&before, &wall)| [before, wall])
}

impl<'a> Solid<'a> {
    pub fn new(level: &'a Level, options: &ExportOptions) -> Result<Self> {
        let tileset = options.sheet()?;
        let map = level.tiles(TileOptions { scale: options.scale })?;
        let stairs = map.stairs.iter().flat_map(|stairs| [stairs.from, stairs.to]).collect();
        let solid = Self { level, map, tileset, stairs };
        let drawn = solid.drawn();
        ensure!(
            drawn <= MOST_DRAWN, Limit at "level",
            "would have {drawn} tiles of floor and wall, over the limit of {MOST_DRAWN}. Use {}", crate::level::way_to_shrink(solid.map.scale)
        );
        Ok(solid)
    }

    pub fn drawn(&self) -> usize {
        self.map.tiles.iter().filter(|&&tile| tile != TileMap::NOTHING).count()
    }

    /// Visits each tile that is not nothing, row by row.
    pub fn for_each_tile(&self, visit: &mut dyn FnMut(Cell)) {
        for (row, y) in self.map.tiles.chunks(self.map.width as usize).zip(0..) {
            for (_, x) in row.iter().zip(0..).filter(|&(&tile, _)| tile != TileMap::NOTHING) {
                visit(Cell(x, y));
            }
        }
    }

    pub fn floor(&self, tile: Cell) -> Option<Sprite> {
        if !matches!(self.map.at(tile), TileMap::FLOOR | TileMap::DOOR) {
            return None;
        }
        let room =
            u32::try_from(self.map.rooms[self.map.index(tile)]).ok().map(|room| &self.level.rooms()[RoomId(room)]);
        let noise = (tile.0 as u32 ^ (tile.1 as u32).wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b1);
        Some(match room {
            Some(room) if !self.level.has_floor(room) => Sprite::SPACE,
            _ if tile == self.map.start => Sprite::STAIRS,
            _ if tile == self.map.goal => Sprite::STAR,
            _ if self.stairs.contains(&tile) => Sprite::STAIRS,
            None if self.level.plan().is_some() => Sprite::CORRIDOR,
            _ if (noise ^ noise >> 15).wrapping_mul(0x2c1b_3c6d) >> 28 == 0 => Sprite::CRACKED,
            _ => Sprite::ROOM,
        })
    }

    pub fn wall(&self, tile: Cell) -> Option<Sprite> {
        let is_wall = |tile| self.map.at(tile) == TileMap::WALL;
        is_wall(tile).then(|| Sprite::wall(SQUARE_STEPS.map(|step| is_wall(tile + step))))
    }

    pub fn door(&self, tiles: &DoorTiles) -> Sprite {
        Sprite::door(&self.level.doors()[tiles.door])
    }

    /// The north-west corner of a tile, in pixels.
    pub fn pixel(&self, tile: Cell) -> Cell {
        tile * self.tileset.tile_size() as i32
    }

    pub fn middle(&self, tile: Cell) -> Cell {
        self.pixel(tile) + Cell(1, 1) * (self.tileset.tile_size() as i32 / 2)
    }

    /// The corners of a room's floor, clockwise, in pixels.
    pub fn outline(&self, room: &Room) -> Vec<Cell> {
        let scale = self.map.scale as i32;
        let edge = |(cell, side): (Cell, usize)| {
            let Cell(x, y) = self.map.first_of(cell);
            [Cell(0, y), Cell(x + scale, 0), Cell(0, y + scale), Cell(x, 0)][side]
        };
        turns(&outer_walls(Grid::Square, room)).map(|[before, wall]| self.pixel(edge(before) + edge(wall))).collect()
    }
}
