//! From a level to shapes, once. The canvas and the SVG only paint them.

mod color;
mod furniture;
mod geometry;
mod hedges;
mod legend;
mod outline;
mod overlay;
mod placing;
mod poster;
mod raster;
mod river;
mod rooms;
mod scene;
mod scenery;
mod skin;
mod survey;
mod symbols;
mod thread;

pub use color::{Color, Theme};
pub use geometry::{CELL, Point, Rect};
pub use legend::Sample;
pub use outline::Side;
pub use overlay::Part;
pub use poster::{Poster, PosterOptions};
pub use raster::Raster;
pub use scene::{Depth, Layer, Paint, Path, Scene, Segment};
pub use skin::{Skin, Stone};
pub use survey::{KeyStyle, Survey};
pub use symbols::{LEAF, Stamper, Symbol, UPRIGHT};
pub use thread::Thread;

use crate::grid::{Cell, Grid};
use crate::id::{DoorId, RoomId};
use crate::level::{Level, Map, Maze, Place, Plan};
use crate::play::Game;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// With hatching, paving and leaves.
    Rich,
    /// With every symbol.
    Fair,
    /// Walls, floors, keys and locks.
    Plain,
}

/// The most cells in the window for each detail in turn, which keeps a frame within a few milliseconds.
/// Beyond the last, a bitmap is drawn.
const MAZE_CELLS: [usize; 3] = [450, 450, 10_000];
const ROOM_CELLS: [usize; 3] = [950, 1800, 3200];

/// What a picture for paper has that a screen's has not.
#[derive(Clone, Copy, Default)]
pub struct Finish<'a> {
    /// `None` leaves it to the detail and to each zone's style.
    pub grid: Option<bool>,
    /// For each room.
    pub numbers: Option<&'a [Option<u32>]>,
    pub is_paper: bool,
    /// Whether secret doors go unmarked.
    pub hides_secrets: bool,
}

/// What to draw, and how much of it.
pub struct Picture<'a> {
    level: &'a Level,
    survey: &'a Survey,
    pub theme: &'a Theme,
    pub window: Rect,
    /// How many units one pixel covers.
    pixel: i32,
    symbol_size: i32,
    pub detail: Detail,
    pub game: Option<&'a Game>,
    pub foggy: bool,
    pub finish: Finish<'a>,
    /// The plan one step ago, and how far its rooms have slid since, in percent.
    pub slide: Option<(&'a Plan, i32)>,
}

impl<'a> Picture<'a> {
    pub fn new(level: &'a Level, survey: &'a Survey, theme: &'a Theme, window: Rect, pixel: i32) -> Self {
        let symbol_size = (pixel * 24).clamp(100, if level.grid() == Grid::Hex { 170 } else { 240 });
        Self {
            level,
            survey,
            theme,
            window,
            pixel,
            symbol_size,
            detail: Detail::Rich,
            game: None,
            foggy: false,
            finish: Finish::default(),
            slide: None,
        }
    }

    pub fn point(&self, cell: Cell) -> Point {
        self.level.point(cell)
    }

    /// The box around the centres of a room's cells.
    pub fn extent(&self, room: RoomId) -> Rect {
        self.survey.rooms[room]
    }

    /// The size of a symbol that has space.
    pub fn symbol_size(&self) -> i32 {
        self.symbol_size
    }

    pub fn is_foggy(&self) -> bool {
        self.foggy && self.game.is_some()
    }

    fn sees(&self, place: Place) -> bool {
        !self.foggy || self.game.is_none_or(|game| game.has_seen(place))
    }

    fn skin(&self) -> &'static dyn Skin {
        self.survey.skin
    }

    fn stamper<'s>(&'s self, scene: &'s mut Scene, size: i32) -> Stamper<'s> {
        Stamper { scene, theme: self.theme, survey: self.survey, size }
    }

    /// Draws the window as shapes or, if it holds too much for a frame, as a bitmap with a few shapes over it.
    pub fn draw(&mut self, scene: &mut Scene) -> Option<Raster> {
        self.draw_for(Medium::Screen, scene)
    }

    fn draw_for(&mut self, medium: Medium, scene: &mut Scene) -> Option<Raster> {
        match self.level.map() {
            Map::Maze(maze) => self.draw_labyrinth_for(medium, maze, scene),
            Map::Plan(plan) => self.draw_rooms_for(medium, plan, scene),
        }
    }

    fn draw_labyrinth_for(&mut self, medium: Medium, maze: &Maze, scene: &mut Scene) -> Option<Raster> {
        let rows = maze.mesh.tiling.rows_within([self.window.low, self.window.high].map(Point::in_world));
        let cells = rows.iter().map(|(_, [first, last])| (last - first + 1).max(0) as usize).sum();
        let Some(detail) = medium.detail(cells, MAZE_CELLS) else {
            self.draw_maze_ends(maze, scene);
            return Some(if maze.mesh.is_plain() { self.raster_maze(maze) } else { self.raster_shaped(maze) });
        };
        self.detail = detail;
        if maze.cells() == crate::Cells::Square {
            self.draw_squares(maze, scene);
        } else {
            self.draw_cells(maze, &rows, scene);
        }
        self.draw_maze_ends(maze, scene);
        None
    }

    fn draw_rooms_for(&mut self, medium: Medium, plan: &'a Plan, scene: &mut Scene) -> Option<Raster> {
        let rooms = Survey::within(&self.survey.rooms, self.window);
        let is_vast = medium == Medium::Screen && rooms.len() > raster::FEW_ROOMS;
        let doors = if is_vast { Vec::new() } else { Survey::within(&self.survey.doors, self.window) };
        let floors = rooms.iter().map(|&room| &plan.rooms[room]).filter(|room| self.level.has_floor(room));
        let cost = if is_vast { rooms.len() } else { floors.map(|room| self.skin().cost(plan.grid, room)).sum() };
        let shown = Shown { rooms, doors };
        if let Some(map) = self.level.regions().and_then(Level::plan) {
            scenery::regions(self, map, scene);
        }
        let Some(detail) = medium.detail(cost, ROOM_CELLS) else {
            self.draw_ends_from_afar(plan, scene);
            return Some(self.raster_plan(plan, &shown));
        };
        self.detail = detail;
        self.draw_plan(plan, &shown, scene);
        None
    }
}

/// The rooms and doors that reach into the window.
struct Shown {
    rooms: Vec<RoomId>,
    doors: Vec<DoorId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Screen,
    /// It is drawn once, so it may take as long as twenty frames, and is never a bitmap.
    Poster,
}

impl Medium {
    /// `None` if there are too many cells for shapes.
    fn detail(self, cells: usize, [rich, fair, plain]: [usize; 3]) -> Option<Detail> {
        match cells.div_ceil(if self == Self::Poster { 20 } else { 1 }) {
            cost if cost <= rich => Some(Detail::Rich),
            cost if cost <= fair => Some(Detail::Fair),
            cost if cost <= plain || self == Self::Poster => Some(Detail::Plain),
            _ => None,
        }
    }
}
