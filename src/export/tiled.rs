//! A Tiled map: a tile layer for the floor, and object layers for walls, doors, items, start and goal.

use crate::buffer::Buffer;
use crate::draw::wall_runs;
use crate::grid::{Cell, CellMap, Grid};
use crate::level::{Level, Map, Maze, Place, Plan};
use crate::play::Edge;
use crate::{Result, json};

/// A larger labyrinth's walls would make a file that no reader opens.
const MOST_MAZE_CELLS: usize = 2048 * 2048;
/// A plan that fills under a twelfth of a box larger than this is written as an infinite map, in chunks.
const MOST_TILES: i64 = 250_000;
const CHUNK: i32 = 16;
/// The corners of a hex tile, clockwise from the top of its east side.
const HEX_CORNERS: [[i32; 2]; 6] = [[28, -16], [28, 16], [0, 32], [-28, 16], [-28, -16], [0, -32]];
const SQUARE_CORNERS: [[i32; 2]; 4] = [[-16, -16], [16, -16], [16, 16], [-16, 16]];

/// The file name and the PNG of the tileset that a Tiled export refers to. It belongs beside the map.
/// Its tiles are room, corridor, start, goal and space.
pub fn tileset(grid: Grid) -> (&'static str, &'static [u8]) {
    match grid {
        Grid::Square => ("clew-tiles-square.png", include_bytes!("../../assets/clew-tiles-square.png")),
        Grid::Hex => ("clew-tiles-hex.png", include_bytes!("../../assets/clew-tiles-hex.png")),
    }
}

struct Writer {
    grid: Grid,
    /// The column and row that become tile [0, 0].
    corner: Cell,
    text: Buffer,
    objects: i32,
    layers: i32,
}

/// A cell's column and row where odd rows are shifted right.
fn staggered(grid: Grid, Cell(q, r): Cell) -> Cell {
    Cell(if grid == Grid::Hex { q + (r >> 1) } else { q }, r)
}

pub fn export(level: &Level) -> Result<String> {
    let grid = level.grid();
    let [low, high] = match level.map() {
        Map::Maze(maze) => {
            ensure!(
                maze.walls.len() <= MOST_MAZE_CELLS,
                Invalid,
                "format: tiled takes labyrinths of up to {MOST_MAZE_CELLS} cells"
            );
            [Cell(0, 0), maze.cell(maze.walls.len() as u32 - 1)]
        }
        Map::Plan(plan) => Cell::bounds(plan.cells().map(|cell| staggered(grid, cell))),
    };
    // An even first row keeps the same rows shifted.
    let corner = Cell(low.0, if grid == Grid::Hex { low.1 & !1 } else { low.1 });
    let size @ Cell(width, height) = high - corner + Cell(1, 1);
    let floor = level.plan().map(|plan| plan.cells().count() as i64);
    let infinite = floor.is_some_and(|floor| i64::from(width) * i64::from(height) > MOST_TILES.max(12 * floor));
    let (shape, across, down) = match grid {
        Grid::Square => (r#""orthogonal""#, 32, 32),
        Grid::Hex => (r#""hexagonal","staggeraxis":"y","staggerindex":"odd","hexsidelength":32"#, 56, 64),
    };
    let (image, image_width) = (tileset(grid).0, 5 * across);
    let head = format!(
        r#"{{"type":"map","version":"1.8","orientation":{shape},"renderorder":"right-down","infinite":{infinite},
"width":{width},"height":{height},"tilewidth":{across},"tileheight":{down},
"tilesets":[{{"firstgid":1,"name":"clew","image":"{image}","imagewidth":{image_width},"imageheight":{down},"tilewidth":{across},"tileheight":{down},"tilecount":5,"columns":5,"margin":0,"spacing":0}}],
"layers":["#
    );
    let mut writer = Writer { grid, corner, text: Buffer::default(), objects: 0, layers: 0 };
    writer.text.add(&head);
    writer.floor(level, size, infinite);
    match level.map() {
        Map::Maze(maze) => writer.maze(maze),
        Map::Plan(plan) => writer.plan(level, plan),
    }
    writer
        .text
        .add("],\n\"nextlayerid\"")
        .number(b':', writer.layers + 1)
        .add(",\"nextobjectid\"")
        .number(b':', writer.objects + 1)
        .add("}\n");
    Ok(writer.text.finish())
}

fn tile(level: &Level, cell: Cell) -> i32 {
    let (index, ends) = match (level.map(), level.place(cell)) {
        (Map::Maze(maze), _) => (maze.index(cell).unwrap_or(0), [maze.start, maze.goal]),
        (Map::Plan(plan), Some(Place::Room(room))) if !plan.rooms[room as usize].is_interior() => return 5,
        (Map::Plan(plan), Some(Place::Room(room))) => (room, [plan.start, plan.goal]),
        (_, place) => return if place.is_some() { 2 } else { 0 },
    };
    if index == ends[0] {
        3
    } else if index == ends[1] {
        4
    } else {
        1
    }
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"{{"name":"{name}","type":"{kind}","value":{value}}}"#)
}

fn text_property(name: &str, value: &str) -> String {
    property(name, "string", &json::write(&value))
}

impl Writer {
    fn comma(&mut self) {
        if !self.text.ends_with(b'[') {
            self.text.add(",\n");
        }
    }

    fn open_layer(&mut self, name: &str, kind: &str) {
        self.comma();
        self.layers += 1;
        self.text.add(&format!(
            r#"{{"id":{},"name":"{name}","type":"{kind}","visible":true,"opacity":1,"x":0,"y":0,"#,
            self.layers
        ));
    }

    fn floor(&mut self, level: &Level, size: Cell, infinite: bool) {
        self.open_layer("floor", "tilelayer");
        let Some(plan) = level.plan().filter(|_| infinite) else { return self.tiles(level, Cell(0, 0), size) };
        self.text.add(&format!(r#""startx":0,"starty":0,"width":{},"height":{},"chunks":["#, size.0, size.1));
        let mut written = CellMap::default();
        for cell in plan.cells() {
            let Cell(x, y) = staggered(self.grid, cell) - self.corner;
            let chunk = Cell(x / CHUNK, y / CHUNK) * CHUNK;
            if written.insert(chunk, 0).is_none() {
                self.comma();
                self.text.add(&format!(r#"{{"x":{},"y":{},"#, chunk.0, chunk.1));
                self.tiles(level, chunk, Cell(CHUNK, CHUNK));
            }
        }
        self.text.add("]}");
    }

    fn tiles(&mut self, level: &Level, first: Cell, Cell(width, height): Cell) {
        self.text.add(&format!(r#""width":{width},"height":{height},"data":"#));
        for y in 0..height {
            let row = self.corner + first + Cell(0, y);
            let shift = staggered(self.grid, Cell(0, row.1)).0;
            for x in 0..width {
                self.text.number(if x + y == 0 { b'[' } else { b',' }, tile(level, row + Cell(x - shift, 0)));
            }
        }
        self.text.add("]}");
    }

    fn centre(&self, cell: Cell) -> [i32; 2] {
        let [x, y] = <[i32; 2]>::from(staggered(self.grid, cell) - self.corner);
        if self.grid == Grid::Hex { [56 * x + 28 * (y & 1) + 28, 48 * y + 32] } else { [32 * x + 16, 32 * y + 16] }
    }

    /// The two ends of one side of a cell.
    fn side(&self, cell: Cell, side: usize) -> [[i32; 2]; 2] {
        let (corners, [x, y]) =
            (if self.grid == Grid::Hex { &HEX_CORNERS[..] } else { &SQUARE_CORNERS }, self.centre(cell));
        [side, (side + 1) % corners.len()].map(|corner| [x + corners[corner][0], y + corners[corner][1]])
    }

    fn objects(&mut self, name: &str, write: &mut dyn FnMut(&mut Self)) {
        self.open_layer(name, "objectgroup");
        self.text.add(r#""objects":["#);
        write(self);
        self.text.add("]}");
    }

    /// A point, or a line between two, with any further fields.
    fn object(&mut self, [[x, y], end]: [[i32; 2]; 2], more: &str) {
        self.comma();
        self.objects += 1;
        let text = self
            .text
            .add("{\"id\"")
            .number(b':', self.objects)
            .add(",\"x\"")
            .number(b':', x)
            .add(",\"y\"")
            .number(b':', y);
        if end == [x, y] {
            text.add(",\"point\":true");
        } else {
            text.add(r#","polyline":[{"x":0,"y":0},{"x""#)
                .number(b':', end[0] - x)
                .add(",\"y\"")
                .number(b':', end[1] - y)
                .add("}]");
        }
        text.add(more).add("}");
    }

    fn described(&mut self, shape: [[i32; 2]; 2], name: &str, kind: &str, properties: &[String]) {
        self.object(
            shape,
            &format!(
                r#","name":{},"type":"{kind}","visible":true,"properties":[{}]"#,
                json::write(&name),
                properties.join(",")
            ),
        );
    }

    fn ends(&mut self, cells: [Cell; 2]) {
        self.objects("ends", &mut |writer| {
            for (cell, name) in cells.into_iter().zip(["start", "goal"]) {
                writer.described([writer.centre(cell); 2], name, name, &[]);
            }
        });
    }

    fn maze(&mut self, maze: &Maze) {
        let (span, walls) = ([Cell(0, 0), maze.cell(maze.walls.len() as u32 - 1)], |cell| {
            maze.index(cell).map_or(0, |index| maze.walls[index as usize])
        });
        self.objects("walls", &mut |writer| {
            wall_runs(span, walls, |from, to| writer.object([from, to].map(|Cell(x, y)| [32 * x, 32 * y]), ""))
        });
        self.ends([maze.start, maze.goal].map(|cell| maze.cell(cell)));
    }

    fn plan(&mut self, level: &Level, plan: &Plan) {
        let steps = plan.grid.steps();
        self.objects("walls", &mut |writer| {
            for &cell in
                plan.rooms.iter().flat_map(|room| &room.cells).chain(plan.doors.iter().flat_map(|door| door.corridor()))
            {
                // A wall between two floors is written from one of them only.
                let is_mine = |side: &usize| *side < steps.len() / 2 || level.place(cell + steps[*side]).is_none();
                for side in
                    (0..steps.len()).filter(is_mine).filter(|&side| level.edge(cell, side, &|_| 0) == Edge::Wall)
                {
                    writer.object(writer.side(cell, side), "");
                }
            }
        });
        self.objects("doors", &mut |writer| {
            for door in &plan.doors {
                let [before, after] = door.gate();
                let mut properties = vec![
                    property("from", "int", &door.from.0.to_string()),
                    property("to", "int", &door.to.0.to_string()),
                ];
                properties.extend((!door.needs.is_empty()).then(|| text_property("needs", &json::write(&door.needs))));
                properties.extend(door.look.as_ref().map(|look| text_property("look", look)));
                writer.described(
                    writer.side(before, plan.grid.side(before, after).unwrap_or(0)),
                    "",
                    door.kind.word(),
                    &properties,
                );
            }
        });
        self.objects("items", &mut |writer| {
            for (room, item) in plan.items() {
                let mut properties = vec![property("room", "int", &room.to_string()), text_property("key", item.key())];
                properties.extend(item.stuck.map(|stuck| text_property("stuck", stuck.word())));
                properties.extend(item.maze.then(|| property("maze", "bool", "true")));
                let cell = item.cell.unwrap_or(plan.rooms[room].cells[0]);
                writer.described([writer.centre(cell); 2], item.title(), item.kind.word(), &properties);
            }
        });
        self.ends([plan.start, plan.goal].map(|room| plan.rooms[room as usize].cells[0]));
    }
}
