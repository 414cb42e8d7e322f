//! A map whose walls are tiles.

use super::model::{Object, Orientation, TiledMap, Tileset, gid};
use super::objects::{self, Placing};
use crate::Result;
use crate::export::ExportOptions;
use crate::export::solid::Solid;
use crate::export::tileset::Sprite;
use crate::grid::Cell;
use crate::id::DoorId;
use crate::level::{Item, Level, Room, TileMap};
use rustc_hash::FxHashMap;

pub fn map(level: &Level, options: &ExportOptions) -> Result<TiledMap> {
    let solid = Solid::new(level, options)?;
    let size = Cell(solid.map.width as i32, solid.map.height as i32);
    let mut map = TiledMap::new(Orientation::Orthogonal, size, solid.drawn(), Tileset::of_sheet(solid.tileset));
    let occupied = |visit: &mut dyn FnMut(Cell)| solid.for_each_tile(visit);
    map.add_tiles("floor", &occupied, &|tile| gid(solid.floor(tile)));
    map.add_tiles("walls", &occupied, &|tile| gid(solid.wall(tile)));
    if level.plan().is_some() {
        let mut gates = FxHashMap::default();
        for door in &solid.map.doors {
            gates.extend(door.tiles.iter().map(|&tile| (tile, solid.door(door))));
        }
        let gate = |tile| if solid.map.at(tile) == TileMap::DOOR { gid(Some(gates[&tile])) } else { 0 };
        map.add_tiles("gates", &occupied, &gate);
    }
    objects::add_layers(&mut map, level, &solid);
    Ok(map)
}

impl Placing for Solid<'_> {
    fn middle(&self, cell: Cell) -> Cell {
        self.middle(self.map.middle_of(cell))
    }

    fn door(&self, door: DoorId) -> Object {
        let place = self.map.doors.partition_point(|other| other.door < door);
        let [low, high] = Cell::bounds(self.map.doors[place].tiles.iter().copied());
        Object::rectangle(self.pixel(low), self.pixel(high - low + Cell(1, 1)))
    }

    fn item(&self, item: &Item, cell: Cell) -> Object {
        Object::sprite(Sprite::item(item), self.pixel(self.map.middle_of(cell)), self.tileset.tile_size() as i32)
    }

    fn outline(&self, room: &Room) -> Vec<Cell> {
        self.outline(room)
    }
}
