//! What is worked out once about a level, so that each frame draws only what it shows.

use super::color::{Color, Theme};
use super::geometry::{CELL, Point, Rect};
use super::outline::{self, Wall};
use crate::grid::{Cell, Grid};
use crate::level::{Level, Map, Plan};
use crate::rules::number_keys;
use crate::text::Name;
use rustc_hash::FxHashMap;
use serde::Serialize;

/// Each generator has a character of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Hedges,
    Dungeon,
    Ship,
    Chain,
}

impl Look {
    pub fn of(level: &Level) -> Self {
        match (level.map(), &*level.origin().generator) {
            (Map::Maze(_), _) => Self::Hedges,
            (Map::Plan(plan), "ship") if plan.grid == Grid::Square => Self::Ship,
            (_, "chain") => Self::Chain,
            _ => Self::Dungeon,
        }
    }

    pub fn background(self, theme: &Theme) -> Color {
        match self {
            _ if *theme == Theme::PRINT => theme.paper,
            Self::Ship => theme.paper.mix(theme.pick(Color::rgb(0xc9dbf2), Color::rgb(0x050818)), 85),
            Self::Chain => theme.paper.mix(theme.pick(Color::rgb(0x8fc7c0), Color::rgb(0x3f8588)), 75),
            _ => theme.paper,
        }
    }
}

/// A key and its locks share a colour and a letter, so that nothing depends on colour alone.
#[derive(Clone, Serialize)]
pub struct KeyStyle {
    pub label: String,
    pub color: Color,
    pub lettering: Color,
}

impl KeyStyle {
    pub fn new(label: String, color: Color) -> Self {
        Self { label, color, lettering: color.lettering() }
    }
}

/// By initial, so that the built-in gems have their own colours.
const KEY_COLORS: [u32; 20] = [
    0xf5a623, 0x7fd8c9, 0xff8a75, 0xcfe8ff, 0x17864f, 0x66707a, 0x9c2542, 0x7a4a3a, 0xf3ead0, 0x7ac74f, 0xb08cff,
    0x2a52be, 0x0b7d75, 0xe3d24a, 0x33303a, 0xf7cfe3, 0xc9a7f0, 0xd11f3a, 0x2671d9, 0xffd23f,
];

/// The border of one region of a nested dungeon.
pub struct Region {
    pub extent: Rect,
    pub loops: Vec<Vec<Point>>,
}

impl Region {
    fn new(hexes: &[Cell], radius: i32) -> Self {
        let place = |cell: Cell| Point::of(Grid::Hex, cell.hex_magnified(radius));
        let corner = |&[centre, out]: &Wall| {
            let step = out.cell(Grid::Hex);
            let to_corner = place(step + step.hex_turned());
            place(centre.cell(Grid::Hex)) + Point(to_corner.0 / 3, to_corner.1 / 3)
        };
        let loops: Vec<Vec<Point>> =
            outline::of_cells(Grid::Hex, hexes).iter().map(|walls| walls.iter().map(corner).collect()).collect();
        Self {
            extent: loops.iter().fold(Rect::EMPTY, |all, corners| all.with(Rect::around(corners.iter().copied()))),
            loops,
        }
    }
}

pub struct Survey {
    pub look: Look,
    /// With a margin for walls and decoration.
    pub bounds: Rect,
    pub rooms: Vec<Rect>,
    pub doors: Vec<Rect>,
    pub regions: Vec<Region>,
    numbers: FxHashMap<Name, u32>,
    keys: Vec<KeyStyle>,
}

impl Survey {
    /// Keys are lettered as in `finished`, so that they keep their letters from step to step.
    pub fn new(level: &Level, finished: &Level) -> Self {
        let (look, bounds) = (Look::of(level), Rect::EMPTY);
        let mut survey = Self {
            look,
            bounds,
            rooms: Vec::new(),
            doors: Vec::new(),
            regions: Vec::new(),
            numbers: FxHashMap::default(),
            keys: Vec::new(),
        };
        match level.map() {
            Map::Maze(maze) => {
                survey.bounds =
                    Rect::of(Grid::Square, &[Cell(0, 0), Cell(maze.columns as i32 - 1, maze.rows as i32 - 1)])
                        .grown(CELL)
            }
            Map::Plan(plan) => {
                survey.rooms = plan.rooms.iter().map(|room| Rect::of(plan.grid, &room.cells)).collect();
                survey.doors = plan.doors.iter().map(|door| Rect::of(plan.grid, &door.path)).collect();
                if let Some(map @ Plan { radius: Some(radius), .. }) = level.regions().and_then(Level::plan) {
                    survey.regions = map.territories().iter().map(|hexes| Region::new(hexes, *radius as i32)).collect();
                }
                let mut bounds = Rect::EMPTY;
                survey.rooms.iter().chain(&survey.doors).for_each(|&rect| bounds = bounds.with(rect));
                survey.regions.iter().for_each(|region| bounds = bounds.with(region.extent));
                survey.bounds = bounds.grown(if look == Look::Ship { 2 * CELL } else { CELL * 3 / 2 });
                survey.letter_keys(finished.plan().unwrap_or(plan));
            }
        }
        survey
    }

    fn letter_keys(&mut self, plan: &Plan) {
        let (names, mut uses) = (number_keys(plan), FxHashMap::<Name, u32>::default());
        for name in &names.0 {
            let initial = name.chars().next().unwrap_or('?').to_ascii_uppercase();
            let used = uses.entry(initial.to_string().into()).or_default();
            let color = Color::rgb(KEY_COLORS[(initial as usize + 15 + 7 * *used as usize) % KEY_COLORS.len()]);
            *used += 1;
            self.keys.push(KeyStyle::new(if *used == 1 { initial.into() } else { format!("{initial}{used}") }, color));
        }
        self.numbers = names.1;
    }

    pub fn key(&self, name: &str) -> KeyStyle {
        let known = self.numbers.get(name).map(|&number| self.keys[number as usize].clone());
        known.unwrap_or_else(|| KeyStyle::new("?".into(), Color::STEEL))
    }

    /// The indices of the boxes that reach into a window.
    pub fn within(boxes: &[Rect], window: Rect) -> Vec<u32> {
        let window = window.grown(CELL * 3 / 2);
        let (mut found, mut count) = (vec![0; boxes.len()].into_boxed_slice(), 0);
        for (index, rect) in boxes.iter().enumerate() {
            found[count] = index as u32;
            count += usize::from(rect.meets(&window));
        }
        found[..count].to_vec()
    }

    pub fn centre(&self, plan: &Plan, room: u32) -> Point {
        Point::of(plan.grid, plan.rooms[room as usize].cells[0])
    }
}
