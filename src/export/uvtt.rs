//! Universal VTT 0.3: walls and doors in squares, over a picture. Each lies on the edges of cells, as the picture's do.

use super::{Audience, ExportOptions, Print};
use crate::draw::{CELL, Picture, Point};
use crate::error::Locate;
use crate::grid::{Cell, Grid};
use crate::level::{Door, DoorKind, Edge, Level, Place, wall_runs};
use crate::{Result, json};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::json;

const USUAL_PIXELS: u32 = 70;
/// In cells. A picture of more could not be sharp.
const LONGEST_SIDE: i32 = 1300;

#[derive(Clone, Copy, Serialize)]
struct Position {
    x: f64,
    y: f64,
}

#[derive(Serialize)]
struct Portal {
    position: Position,
    bounds: [Position; 2],
    rotation: f64,
    closed: bool,
    freestanding: bool,
}

impl ExportOptions {
    /// The options that draw the `image` of a `uvtt` export with these. It shows players nothing that is the master's.
    pub fn for_tabletop(&self) -> Self {
        Self {
            style: self.style,
            grid: self.grid,
            cell_size: self.cell_size,
            audience: Some(self.audience.filter(|&audience| audience == Audience::Players).unwrap_or(Audience::Table)),
            title: Some(String::new()),
            legend: Some(false),
            ..Self::default()
        }
    }
}

/// The width and the height in a PNG's header.
fn size_of(image: &str) -> Option<[u32; 2]> {
    let head = BASE64_STANDARD.decode(image.get(..32)?).ok()?;
    let number = |at: usize| Some(u32::from_be_bytes(head.get(at..at + 4)?.try_into().ok()?));
    head.starts_with(b"\x89PNG").then_some([number(16)?, number(20)?])
}

fn pixels_per_grid(image: &str, [columns, rows]: [u32; 2]) -> Result<u32> {
    if image.is_empty() {
        return Ok(USUAL_PIXELS);
    }
    let [width, height] = size_of(image).ok_or_else(|| refusal!(Invalid, "must be a PNG in base64, with no prefix"))?;
    let pixels = width / columns;
    ensure!(
        [width, height] == [columns * pixels, rows * pixels],
        Invalid,
        "is {width} × {height} pixels, which is not a whole number for each of the map's {columns} × {rows} squares"
    );
    Ok(pixels)
}

pub fn check(level: &Level) -> Result<()> {
    ensure!(
        level.cells() == crate::Cells::Square, Invalid at "level",
        "Universal VTT has only squares. Use square cells or a preset on squares, such as castle, or this one's picture alone"
    );
    Ok(())
}

pub fn export(level: &Level, options: &ExportOptions) -> Result<String> {
    check(level)?;
    let bare = options.for_tabletop();
    let shown = level.seen_by(bare.audience);
    let mut bounds = [shown.start_cell(); 2];
    shown.terrain().for_each_cell(&mut |cell| bounds = Cell::bounds([bounds[0], bounds[1], cell]));
    let Cell(across, down) = bounds[1] - bounds[0];
    ensure!(across.max(down) < LONGEST_SIDE, Limit at "level", "is over {LONGEST_SIDE} squares long, which no picture could show");

    let poster = Print::new(level, &bare)?.poster;
    let squares = [poster.size.0, poster.size.1].map(|side| (side / CELL) as u32);
    let image = options.image.as_deref().unwrap_or_default().trim();
    let pixels = pixels_per_grid(image, squares).at("image").within("options")?;
    let Point(left, top) = poster.scene.origin;
    let place = |[x, y]: [f64; 2]| Position { x: x - f64::from(left) / 100.0, y: y - f64::from(top) / 100.0 };

    let mut walls = Vec::new();
    let corner = |Cell(x, y): Cell| place([f64::from(x) - 0.5, f64::from(y) - 0.5]);
    wall_runs(bounds, |cell| wall_bits(&shown, cell), |from, to| walls.push([corner(from), corner(to)]));
    let mut portals = Vec::new();
    for door in shown.doors() {
        for [before, after] in leaves(&shown, door) {
            let ends = Grid::Square.side_ends(before, Grid::Square.side(before, after).unwrap_or(0));
            let position = place([0, 1].map(|axis| (ends[0][axis] + ends[1][axis]) / 2.0));
            let rotation = if before.0 == after.0 { 0.0 } else { std::f64::consts::FRAC_PI_2 };
            portals.push(Portal { position, bounds: ends.map(place), rotation, closed: true, freestanding: false });
        }
    }

    #[derive(Serialize)]
    struct File<'a> {
        format: f64,
        resolution: serde_json::Value,
        line_of_sight: Vec<[Position; 2]>,
        objects_line_of_sight: [(); 0],
        portals: Vec<Portal>,
        environment: serde_json::Value,
        lights: [(); 0],
        image: &'a str,
    }
    let [x, y] = squares;
    let file = File {
        format: 0.3,
        resolution: json!({ "map_origin": { "x": 0, "y": 0 }, "map_size": { "x": x, "y": y }, "pixels_per_grid": pixels }),
        line_of_sight: walls,
        objects_line_of_sight: [],
        portals,
        environment: json!({ "baked_lighting": false, "ambient_light": "ffffffff" }),
        lights: [],
        image,
    };
    Ok(json::write(&file) + "\n")
}

/// A bit for each side of a cell that has a wall on the picture. A way that is blocked is a wall too.
fn wall_bits(level: &Level, cell: Cell) -> u8 {
    match level.place(cell) {
        None => return 0,
        Some(Place::Labyrinth(index)) => return level.maze().map_or(0, |maze| maze.drawn_walls(index)),
        Some(Place::Room(room)) if !level.has_floor(&level.rooms()[room]) => return 0,
        Some(Place::Corridor(door)) if level.doors()[door].crosses_river() => return 0,
        Some(_) => {}
    }
    let is_wall = |side: usize| match level.terrain().edge(cell, side) {
        Edge::Wall => true,
        Edge::Floor => false,
        Edge::Doors(doors) => doors.iter().map(|&door| &level.doors()[door]).all(|door| {
            door.crosses_river()
                || door.stairs
                || door.kind == DoorKind::Blocked
                    && door.gate().contains(&cell)
                    && door.gate().contains(&(cell + Grid::Square.steps()[side]))
        }),
    };
    (0..4).map(|side| u8::from(is_wall(side)) << side).sum()
}

/// The steps of a door's path that the picture shows shut. An archway has none, since readers take an open portal
/// for a window, and a secret passage has one at each end.
fn leaves(level: &Level, door: &Door) -> Vec<[Cell; 2]> {
    let is_archway =
        level.plan().is_some_and(|plan| Picture::is_gap(plan, door)) || level.skin().open_door_label(door).is_none();
    match door.secret {
        _ if door.stairs => Vec::new(),
        true if door.path.len() > 2 => vec![[door.path[0], door.path[1]], door.gate()],
        false if is_archway || door.kind != DoorKind::Open => Vec::new(),
        _ => vec![door.gate()],
    }
}
