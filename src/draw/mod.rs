//! From a level to shapes, once. The canvas and the SVG only paint them.

mod color;
mod geometry;
mod hedges;
mod legend;
mod outline;
mod overlay;
mod poster;
mod raster;
mod rooms;
mod scene;
mod scenery;
mod ship;
mod survey;
mod symbols;
mod thread;

pub use color::{Color, Theme};
pub use geometry::{CELL, Point, Rect};
pub use hedges::wall_runs;
pub use poster::Poster;
pub use raster::Raster;
pub use scene::{Paint, Scene, Segment};
pub use survey::{KeyStyle, Look, Survey};
pub use thread::Thread;

use crate::level::{Level, Map, Plan};
use crate::play::{Game, Sight};

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// With hatching, paving and leaves.
    Rich,
    /// With every symbol.
    Fair,
    /// Walls, floors, keys and locks.
    Plain,
}

/// The most cells in the window for each detail in turn, which keeps a frame within a few milliseconds.
/// Beyond the last, a bitmap is drawn.
const MAZE_CELLS: [usize; 3] = [300, 300, 10_000];
const ROOM_CELLS: [usize; 3] = [950, 1800, 3200];

/// What to draw, and how much of it.
pub struct Picture<'a> {
    level: &'a Level,
    survey: &'a Survey,
    theme: &'a Theme,
    window: Rect,
    /// How many units one pixel covers.
    pixel: i32,
    symbol_size: i32,
    detail: Detail,
    pub game: Option<&'a Game>,
    pub foggy: bool,
    /// The plan one step ago, and how far its rooms have slid since, in percent.
    pub slide: Option<(&'a Plan, i32)>,
}

impl<'a> Picture<'a> {
    pub fn new(level: &'a Level, survey: &'a Survey, theme: &'a Theme, window: Rect, pixel: i32) -> Self {
        let symbol_size = (pixel * 24).clamp(100, 170);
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
            slide: None,
        }
    }

    fn fog(&self) -> Option<&'a Sight> {
        self.game.filter(|_| self.foggy).map(Game::sight)
    }

    /// Draws the window as shapes or, if it holds too much for a frame, as a bitmap with a few shapes over it.
    pub fn draw(&mut self, scene: &mut Scene) -> Option<Raster> {
        self.draw_within(1, scene)
    }

    /// Draws shapes however many there are.
    fn draw_whole(&mut self, scene: &mut Scene) {
        self.draw_within(20, scene);
    }

    fn draw_within(&mut self, frames: usize, scene: &mut Scene) -> Option<Raster> {
        let detail_for = |cells: usize, limits: [usize; 3]| {
            let detail = [Detail::Rich, Detail::Fair, Detail::Plain]
                .into_iter()
                .zip(limits)
                .find(|&(_, limit)| cells <= limit * frames);
            detail.map(|(detail, _)| detail).or((frames > 1).then_some(Detail::Plain))
        };
        match self.level.map() {
            Map::Maze(maze) => {
                let [low, high] = hedges::span(maze, self.window);
                let Some(detail) =
                    detail_for(((high - low).0 + 1) as usize * ((high - low).1 + 1) as usize, MAZE_CELLS)
                else {
                    self.draw_maze_ends(maze, scene);
                    return Some(self.raster_maze(maze));
                };
                self.detail = detail;
                self.draw_maze(maze, scene);
            }
            Map::Plan(plan) => {
                let rooms = Survey::within(&self.survey.rooms, self.window);
                let floors = rooms.iter().map(|&room| &plan.rooms[room as usize]).filter(|room| room.is_interior());
                // A ship's rectangles cost far less than their cells suggest.
                let weigh = |cells: usize| if self.survey.look == Look::Ship { 7 } else { cells };
                let cells = if rooms.len() > ROOM_CELLS[2] * frames {
                    rooms.len()
                } else {
                    floors.map(|room| weigh(room.cells.len())).sum()
                };
                let doors = if rooms.len() > raster::FEW_ROOMS && frames == 1 {
                    Vec::new()
                } else {
                    Survey::within(&self.survey.doors, self.window)
                };
                self.level.regions().and_then(Level::plan).inspect(|map| scenery::regions(self, map, scene));
                let Some(detail) = detail_for(cells, ROOM_CELLS) else {
                    return Some(self.raster_plan(plan, &[rooms, doors]));
                };
                self.detail = detail;
                self.draw_plan(plan, &[rooms, doors], scene);
            }
        }
        None
    }
}
