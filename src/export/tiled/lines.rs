//! A map with a tile for each cell, and walls and doors as lines between them.

use super::model::{Object, Orientation, TiledMap, Tileset};
use super::objects::{self, Placing};
use crate::Result;
use crate::export::Tileset as Sheet;
use crate::export::solid::{outer_walls, turns};
use crate::grid::{Cell, Grid};
use crate::id::DoorId;
use crate::level::{Cells, Item, Level, Room, Tile, Wall};

/// A larger labyrinth's walls would make a file that no reader opens.
const MOST_MAZE_CELLS: usize = 2048 * 2048;
/// The first tiles of every tileset, in its order.
const TILES: [Tile; 5] = [Tile::Floor, Tile::Corridor, Tile::Start, Tile::Goal, Tile::Space];

/// A cell's column and row where odd rows of hexes are shifted right.
fn staggered(grid: Grid, Cell(q, r): Cell) -> Cell {
    Cell(if grid == Grid::Hex { q + (r >> 1) } else { q }, r)
}

struct Frame<'a> {
    level: &'a Level,
    /// The column and row that become tile [0, 0].
    corner: Cell,
    tile_size: Cell,
    /// Pixels for each unit of the world, across and down.
    scale: [f64; 2],
}

pub fn map(level: &Level, sheet: Option<Sheet>) -> Result<TiledMap> {
    let is_too_large = level.maze().is_some_and(|maze| maze.walls.len() > MOST_MAZE_CELLS);
    ensure!(!is_too_large, Limit at "format", "a Tiled map takes labyrinths of up to {MOST_MAZE_CELLS} cells");
    let grid = level.grid();
    let mut bounds = [staggered(grid, level.start_cell()); 2];
    let mut drawn = 0;
    level.terrain().for_each_cell(&mut |cell| {
        bounds = Cell::bounds([bounds[0], bounds[1], staggered(grid, cell)]);
        drawn += 1;
    });
    // Triangles and rings fit no tiles, so they are only their walls, over a map of their size.
    let loose = level.maze().filter(|maze| matches!(maze.cells(), Cells::Triangle | Cells::Polar));
    if let Some(maze) = loose {
        bounds = maze.mesh.tiling.bounds().map(|[x, y]| Cell(x.round() as i32, y.round() as i32));
    }
    let [low, high] = bounds;
    let side = sheet.map_or(Sheet::USUAL_SIZE, Sheet::tile_size) as i32;
    let (orientation, corner, tile_size, row_pitch) = match grid {
        Grid::Square => (Orientation::Orthogonal, low, Cell(side, side), side),
        Grid::Hex => {
            let orientation = Orientation::Hexagonal { staggeraxis: "y", staggerindex: "odd", hexsidelength: 32 };
            // An even first row keeps the same rows shifted.
            (orientation, Cell(low.0, low.1 & !1), Cell(56, 64), 48)
        }
    };
    let tileset = match sheet {
        Some(sheet) => Tileset::of_sheet(sheet),
        None => Tileset::plain(super::tileset(grid).0.into(), tile_size, Cell(TILES.len() as i32, 1)),
    };
    let scale = [tile_size.0.into(), f64::from(row_pitch) / grid.position(Cell(0, 1))[1]];
    let frame = Frame { level, corner, tile_size, scale };

    let mut map = TiledMap::new(orientation, high - corner + Cell(1, 1), drawn, tileset);
    let occupied = |visit: &mut dyn FnMut(Cell)| {
        level.terrain().for_each_cell(&mut |cell| visit(staggered(grid, cell) - corner));
    };
    if loose.is_none() {
        map.add_tiles("floor", &occupied, &|tile| frame.gid(tile));
    }
    let mut walls = Vec::new();
    level.terrain().for_each_wall(&mut |Wall { from, to }| walls.push([frame.pixel(from), frame.pixel(to)]));
    map.add_wall_lines(walls);
    objects::add_layers(&mut map, level, &frame);
    Ok(map)
}

impl Frame<'_> {
    fn gid(&self, tile: Cell) -> u8 {
        let place = tile + self.corner;
        let tile = self.level.tile(place - Cell(staggered(self.level.grid(), Cell(0, place.1)).0, 0));
        TILES.iter().position(|&own| Some(own) == tile).map_or(0, |index| index as u8 + 1)
    }

    /// Where a position in the world is on the map.
    fn pixel(&self, [x, y]: [f64; 2]) -> Cell {
        let top = self.level.grid().position(self.corner)[1];
        let [across, down] = <[i32; 2]>::from(self.tile_size).map(|side| f64::from(side) / 2.0);
        Cell(
            ((x - f64::from(self.corner.0)) * self.scale[0] + across).round_ties_even() as i32,
            ((y - top) * self.scale[1] + down).round_ties_even() as i32,
        )
    }
}

impl Placing for Frame<'_> {
    fn middle(&self, cell: Cell) -> Cell {
        self.pixel(self.level.position(cell))
    }

    fn door(&self, door: DoorId) -> Object {
        let grid = self.level.grid();
        let door = &self.level.doors()[door];
        Object::line(grid.side_ends(door.gate()[0], door.gate_side(grid)).map(|end| self.pixel(end)))
    }

    fn item(&self, _: &Item, cell: Cell) -> Object {
        Object::point(self.middle(cell))
    }

    fn outline(&self, room: &Room) -> Vec<Cell> {
        let grid = self.level.grid();
        turns(&outer_walls(grid, room)).map(|[_, (cell, side)]| self.pixel(grid.side_ends(cell, side)[0])).collect()
    }
}
