//! A level on squares as tiles, with walls one tile thick.

use super::{Cells, Level, Map, Maze, Plan, runs};
use crate::error::Locate;
use crate::grid::{Cell, Grid, SQUARE_STEPS};
use crate::id::{DoorId, RoomId};
use crate::recipe::check_range;
use crate::{Name, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const LARGEST_SCALE: u32 = 32;
/// Enough for the largest labyrinth.
const MOST_TILES: u64 = 70_000_000;

/// How [`Level::tiles`] is to lay its tiles.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TileOptions {
    /// How many tiles a cell becomes each way, from 1, the default, to 32.
    pub scale: Option<u32>,
}

/// A level as tiles. The line of tiles between two cells is wall, door or floor.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "TilePlaces")]
pub struct TileMap {
    /// In tiles.
    pub width: u32,
    /// In tiles.
    pub height: u32,
    /// How many tiles a cell has become each way.
    pub scale: u32,
    /// The cell whose first tile is `[1, 1]`.
    pub corner: Cell,
    /// Row by row: [`NOTHING`](Self::NOTHING), [`FLOOR`](Self::FLOOR), [`WALL`](Self::WALL) or [`DOOR`](Self::DOOR).
    #[serde(skip)]
    pub tiles: Vec<u8>,
    /// The room of each floor tile; -1 for corridors, labyrinths and all else.
    #[serde(skip)]
    pub rooms: Vec<i32>,
    /// The tile where play begins.
    pub start: Cell,
    /// The tile where the goal is marked.
    pub goal: Cell,
    /// Those that are not stairs, in the level's order.
    pub doors: Vec<DoorTiles>,
    /// Those that are.
    pub stairs: Vec<StairTiles>,
    /// In the order of their rooms.
    pub items: Vec<ItemTile>,
}

/// Where a door stands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct DoorTiles {
    /// Its index in the level.
    pub door: DoorId,
    /// A line as long as the scale, from the north or the west.
    pub tiles: Vec<Cell>,
}

/// Where stairs stand. Both ends are floor.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct StairTiles {
    /// Their index among the level's doors.
    pub door: DoorId,
    /// The tile in the room that they lead from.
    pub from: Cell,
    /// The tile in the other.
    pub to: Cell,
}

/// Where an item lies.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct ItemTile {
    /// Its `id`, if it has one.
    pub id: Option<Name>,
    /// Its room.
    pub room: RoomId,
    /// Its place among that room's items.
    pub index: u32,
    /// The middle tile of its cell.
    pub tile: Cell,
}

impl Level {
    /// The level as tiles. A level on hexes is refused.
    ///
    /// ```
    /// let level = clew::generate(r#"{ "generator": "maze", "columns": 3, "rows": 2 }"#)?;
    /// let map = level.tiles(Default::default())?;
    /// assert_eq!((map.width, map.height, map.at(map.start)), (7, 5, clew::TileMap::FLOOR));
    /// # Ok::<(), clew::Error>(())
    /// ```
    pub fn tiles(&self, options: TileOptions) -> Result<TileMap> {
        ensure!(
            self.grid() == Grid::Square, Invalid at "level",
            "hexes cannot be square tiles. Use square cells or a preset on squares, such as temple or castle, or export \
             this one as tiled or tmx with walls as lines"
        );
        ensure!(self.cells() == Cells::Square, Invalid at "level", "triangles and rings cannot be square tiles. Export it as tiled or tmx with walls as lines, or use its graph");
        let scale = options.scale.unwrap_or(1);
        check_range(scale, [1, LARGEST_SCALE]).at("scale").within("options")?;
        let mut map;
        match self.map() {
            Map::Maze(maze) => {
                let bounds = [Cell(0, 0), Cell(maze.columns as i32 - 1, maze.rows as i32 - 1)];
                if maze.mesh.is_plain() {
                    map = TileMap::empty(bounds, scale, TileMap::WALL)?;
                    map.carve(maze);
                } else {
                    map = TileMap::empty(bounds, scale, TileMap::NOTHING)?;
                    map.lay_masked(maze);
                }
                [map.start, map.goal] = [maze.start, maze.goal].map(|index| map.middle_of(maze.cell(index)));
            }
            Map::Plan(plan) => {
                map = TileMap::empty(Cell::bounds(plan.cells()), scale, TileMap::NOTHING)?;
                map.build(plan);
                let ends = [plan.start_room(), plan.goal_room()];
                [map.start, map.goal] = ends.map(|room| map.middle_of(plan.rooms[room].cells[0]));
            }
        }
        Ok(map)
    }
}

pub(crate) fn way_to_shrink(scale: u32) -> &'static str {
    if scale > 1 { "a smaller scale or level" } else { "a smaller level" }
}

impl TileMap {
    /// Beyond the walls.
    pub const NOTHING: u8 = 0;
    /// Of a room, a corridor or a labyrinth.
    pub const FLOOR: u8 = 1;
    /// Every floor and door tile is closed in by these, even at its corners.
    pub const WALL: u8 = 2;
    /// Of any kind, open or not.
    pub const DOOR: u8 = 3;

    fn empty([low, high]: [Cell; 2], scale: u32, tile: u8) -> Result<Self> {
        let [width, height] = <[i32; 2]>::from(high - low).map(|span| (span as u32 + 1) * (scale + 1) + 1);
        let area = u64::from(width) * u64::from(height);
        ensure!(
            area <= MOST_TILES, Limit at "level",
            "would be {width} × {height} tiles, over the limit of {MOST_TILES}. Use {}, or tiled or tmx with \
             walls as lines",
            way_to_shrink(scale)
        );
        Ok(Self {
            width,
            height,
            scale,
            corner: low,
            tiles: vec![tile; area as usize],
            rooms: vec![-1; area as usize],
            start: Cell(0, 0),
            goal: Cell(0, 0),
            doors: Vec::new(),
            stairs: Vec::new(),
            items: Vec::new(),
        })
    }

    /// What a tile is; nothing, if it is off the map.
    pub fn at(&self, tile @ Cell(x, y): Cell) -> u8 {
        if (x as u32) < self.width && (y as u32) < self.height { self.tiles[self.index(tile)] } else { Self::NOTHING }
    }

    /// The north-west tile of a cell.
    pub fn first_of(&self, cell: Cell) -> Cell {
        (cell - self.corner) * (self.scale as i32 + 1) + Cell(1, 1)
    }

    /// The middle tile of a cell.
    pub fn middle_of(&self, cell: Cell) -> Cell {
        self.first_of(cell) + Cell(1, 1) * (self.scale as i32 / 2)
    }

    pub(crate) fn index(&self, Cell(x, y): Cell) -> usize {
        y as usize * self.width as usize + x as usize
    }

    /// The first tile and the size of the line between a cell and a neighbour.
    fn line_between(&self, a: Cell, b: Cell) -> [Cell; 2] {
        let scale = self.scale as i32;
        let later = self.first_of(Cell(a.0.max(b.0), a.1.max(b.1)));
        if a.1 == b.1 { [later - Cell(1, 0), Cell(1, scale)] } else { [later - Cell(0, 1), Cell(scale, 1)] }
    }

    fn fill(&mut self, [first, Cell(across, down)]: [Cell; 2], tile: u8, room: i32) {
        for y in 0..down {
            let row = self.index(first + Cell(0, y));
            let row = row..row + across as usize;
            for (own, owner) in self.tiles[row.clone()].iter_mut().zip(&mut self.rooms[row]) {
                *own = tile;
                *owner = room;
            }
        }
    }

    /// Lays floor, and walls wherever there is still nothing around it.
    fn floor(&mut self, block @ [first, Cell(across, down)]: [Cell; 2], room: i32) {
        for y in -1..=down {
            let row = self.index(first + Cell(-1, y));
            for tile in &mut self.tiles[row..row + across as usize + 2] {
                *tile = if *tile == Self::NOTHING { Self::WALL } else { *tile };
            }
        }
        self.fill(block, Self::FLOOR, room);
    }

    fn carve(&mut self, maze: &Maze) {
        let scale = self.scale as usize;
        let width = self.width as usize;
        let bands = self.tiles[width..].chunks_exact_mut(width * (scale + 1));
        for (band, cells) in bands.zip(maze.walls.chunks_exact(maze.columns as usize)) {
            let (rows, line) = band.split_at_mut(width * scale);
            let tile = |is_wall: bool| if is_wall { Self::WALL } else { Self::FLOOR };
            for (x, &walls) in cells.iter().enumerate() {
                let first = 1 + x * (scale + 1);
                for along in first..first + scale {
                    rows[along] = Self::FLOOR;
                    line[along] = tile(walls & 4 != 0);
                }
                rows[first + scale] = tile(walls & 2 != 0);
            }
            for row in 1..scale {
                rows.copy_within(..width, row * width);
            }
        }
    }

    fn lay_masked(&mut self, maze: &Maze) {
        for cell in 0..maze.mesh.len() {
            self.floor([self.first_of(maze.cell(cell)), Cell(1, 1) * self.scale as i32], -1);
        }
        for [a, b] in maze.passages() {
            self.fill(self.line_between(maze.cell(a), maze.cell(b)), Self::FLOOR, -1);
        }
    }

    fn build(&mut self, plan: &Plan) {
        for (id, room) in plan.each_room() {
            self.lay_room(&room.cells, id.0 as i32);
            for (index, item) in room.items.iter().enumerate() {
                let tile = self.middle_of(room.cell_of_item(index));
                self.items.push(ItemTile { id: item.id.clone(), room: id, index: index as u32, tile });
            }
        }
        let square = Cell(1, 1) * self.scale as i32;
        for (id, door) in plan.each_door() {
            if door.stairs {
                let [from, to] = door.gate().map(|cell| self.middle_of(cell));
                self.stairs.push(StairTiles { door: id, from, to });
                continue;
            }
            for (&before, &cell) in door.path.iter().zip(door.corridor()) {
                self.floor([self.first_of(cell), square], -1);
                self.fill(self.line_between(before, cell), Self::FLOOR, -1);
            }
            let [before, after] = door.gate();
            let gate @ [first, _] = self.line_between(before, after);
            self.fill(gate, Self::DOOR, -1);
            let along = SQUARE_STEPS[if before.1 == after.1 { 2 } else { 1 }];
            self.doors.push(DoorTiles { door: id, tiles: (0..square.0).map(|step| first + along * step).collect() });
        }
    }

    /// Lays a room a stretch of a row at a time, since its cells come in no order.
    fn lay_room(&mut self, cells: &[Cell], room: i32) {
        let pitch = self.scale as i32 + 1;
        let [low, high] = Cell::bounds(cells.iter().copied());
        let size = high - low + Cell(1, 1);
        if i64::from(size.0) * i64::from(size.1) == cells.len() as i64 {
            return self.floor([self.first_of(low), size * pitch - Cell(1, 1)], room);
        }
        for &cell in cells {
            let first = self.index(self.first_of(cell));
            self.rooms[first] = room;
        }
        let has = |map: &Self, cell: Cell| {
            (low.0..=high.0).contains(&cell.0) && cell.1 <= high.1 && map.rooms[map.index(map.first_of(cell))] == room
        };
        let mut seams = Vec::new();
        for &cell in cells {
            if has(self, cell - Cell(1, 0)) {
                continue;
            }
            let length = (1..).take_while(|&east| has(self, cell + Cell(east, 0))).count() as i32 + 1;
            self.floor([self.first_of(cell), Cell(length * pitch - 1, pitch - 1)], room);
            // A hole of one cell is a pillar, and is solid.
            let hole = cell + Cell(length, 0);
            if hole.1 > low.1 && SQUARE_STEPS.iter().all(|&step| has(self, hole + step)) {
                let first = self.first_of(hole);
                if self.at(first) != Self::FLOOR {
                    self.fill([first, Cell(pitch - 1, pitch - 1)], Self::WALL, -1);
                }
            }
            let goes_on = |east| u8::from(has(self, cell + Cell(east, 1)));
            runs(0, length - 1, goes_on, |from, to, _| seams.push([from, to]));
            for [from, to] in seams.drain(..) {
                let first = self.first_of(cell + Cell(from, 1)) - Cell(0, 1);
                self.fill([first, Cell((to - from) * pitch - 1, 1)], Self::FLOOR, room);
            }
        }
    }
}
