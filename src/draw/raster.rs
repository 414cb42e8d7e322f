//! A level seen from too far for shapes: a small bitmap of the window, to be stretched over it.

use super::color::Color;
use super::geometry::{CELL, Point};
use super::{Depth, Picture, Scene, Shown, Symbol, UPRIGHT, hedges};
use crate::grid::{Cell, Grid};
use crate::level::{Maze, Place, Plan};

/// About the most pixels that one frame makes.
const PIXELS: i64 = 400_000;
/// Up to this many rooms are drawn cell by cell.
pub const FEW_ROOMS: usize = 7000;

pub struct Raster {
    pub corner: Point,
    /// The side of a pixel.
    pub unit: i32,
    pub width: usize,
    /// Red, green, blue and alpha, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture<'_> {
    /// Two pixels a side for each cell, or for every so many cells.
    pub(super) fn raster_maze(&self, maze: &Maze) -> Raster {
        let [low, high] = hedges::span(maze, self.window);
        let cells = i64::from((high - low).0 + 1) * i64::from((high - low).1 + 1);
        let stride = (4 * cells / PIXELS).isqrt() as i32 + 1;
        let low = Cell(low.0 / stride, low.1 / stride) * stride;
        let size = Cell((high - low).0 / stride + 1, (high - low).1 / stride + 1);
        let floors: Vec<_> = (0..=255).map(|ground| self.ground_color(ground).0.to_be_bytes()).collect();
        let hedge = self.skin().hedge_color(self.theme).0.to_be_bytes();
        let width = 2 * size.0 as usize;
        let mut pixels = vec![hedge; width * 2 * size.1 as usize];
        for (rows, y) in pixels.chunks_exact_mut(2 * width).zip((low.1..).step_by(stride as usize)) {
            let (upper, lower) = rows.split_at_mut(width);
            let mut index = y as u32 * maze.columns + low.0 as u32;
            for (upper, lower) in upper.chunks_exact_mut(2).zip(lower.chunks_exact_mut(2)) {
                let ground = self.ground(maze, index);
                let walls = maze.walls[index as usize] as usize;
                let floor = floors[ground as usize];
                let colors = [floor, if ground == 0 { floor } else { hedge }];
                // A corner, the north wall, the west wall and the floor.
                upper.copy_from_slice(&[colors[1], colors[walls & 1]]);
                lower.copy_from_slice(&[colors[walls >> 3 & 1], floor]);
                index += stride as u32;
            }
        }
        Raster { corner: Point::of(Grid::Square, low) - Point(75, 75), unit: stride * CELL / 2, width, pixels }
    }

    fn blank(&self, pixels: i64) -> Raster {
        let size = self.window.size();
        let unit = ((i64::from(size.0) * i64::from(size.1) / pixels).isqrt() as i32).max(self.pixel).max(1);
        let corner = Point(self.window.low.0.div_euclid(unit) * unit, self.window.low.1.div_euclid(unit) * unit);
        let [width, height] = [size.0, size.1].map(|side| (side / unit + 2) as usize);
        Raster { corner, unit, width, pixels: vec![[0; 4]; width * height] }
    }

    /// A pixel is hedge where a wall parts its cell from that of the pixel before it, or above.
    pub(super) fn raster_shaped(&self, maze: &Maze) -> Raster {
        let mut raster = self.blank(PIXELS / 2);
        let floors: Vec<_> = (0..=255).map(|ground| self.ground_color(ground)).collect();
        let hedge = self.skin().hedge_color(self.theme);
        let mut above = vec![None; raster.width];
        for (row, y) in raster.pixels.chunks_exact_mut(raster.width).zip(0..) {
            let mut before = None;
            for ((pixel, above), x) in row.iter_mut().zip(&mut above).zip(0..) {
                let here = maze.mesh.index(
                    maze.mesh.tiling.spot_at((raster.corner + Point(x * raster.unit, y * raster.unit)).in_world()),
                );
                let others = [std::mem::replace(&mut before, here), std::mem::replace(above, here)];
                let Some(cell) = here else { continue };
                let ground = self.ground(maze, cell);
                let is_parted =
                    |other: Option<u32>| other != here && maze.neighbours(cell).all(|next| Some(next) != other);
                let share = match raster.unit {
                    _ if ground == 0 => 0,
                    ..CELL => {
                        if others.into_iter().any(is_parted) {
                            90
                        } else {
                            0
                        }
                    }
                    _ => 12 * maze.walls[cell as usize].count_ones(),
                };
                *pixel = floors[usize::from(ground)].mix(hedge, share).0.to_be_bytes();
            }
        }
        raster
    }

    /// The only symbols over a bitmap of rooms, each on a disc so that it can be found.
    pub(super) fn draw_ends_from_afar(&self, plan: &Plan, scene: &mut Scene) {
        let has_goal = !self.level.marks().ends_hidden;
        let ends = [(plan.start_room(), Symbol::Start, true), (plan.goal_room(), Symbol::Goal, has_goal)];
        let size = self.pixel * 26;
        for (room, symbol, is_chosen) in ends {
            if is_chosen && self.sees(Place::Room(room)) {
                let at = self.point(plan.rooms[room].cells[0]);
                scene.fill(Depth::Door, self.theme.floor).circle(at, size * 6 / 10);
                self.stamper(scene, size).stamp(symbol, at, UPRIGHT);
            }
        }
    }

    pub(super) fn raster_plan(&self, plan: &Plan, Shown { rooms, doors }: &Shown) -> Raster {
        let mut raster = self.blank(PIXELS);
        // When a room is about a pixel, its box stands for it: visiting its cells would cost a cache miss each.
        if rooms.len() > FEW_ROOMS {
            // Past so many, they overlap on the screen, and a share of them looks the same.
            let stride = if self.foggy { 1 } else { rooms.len() / 35_000 + 1 };
            for &room in rooms.iter().step_by(stride).filter(|&&room| self.sees(Place::Room(room))) {
                let extent = self.extent(room);
                let centre = Point((extent.low.0 + extent.high.0) / 2, (extent.low.1 + extent.high.1) / 2);
                raster.blot(centre, (extent.size().0 + extent.size().1) / 5 + 35, self.theme.ink);
            }
            return raster;
        }
        for &door in doors.iter().filter(|&&door| self.sees(Place::Corridor(door))) {
            for &cell in plan.doors[door].corridor() {
                raster.blot(Point::of(plan.grid, cell), 30, self.theme.ink);
            }
        }
        for &id in rooms.iter().filter(|&&room| self.shows_floor(plan, room)) {
            let room = &plan.rooms[id];
            let shade = Point::of(plan.grid, room.cells[0]).noise(0) % 4;
            let color = self.skin().floor_color(self.theme, plan, room).mix(self.theme.ink, 50 + 12 * shade);
            for &cell in &room.cells {
                raster.blot(Point::of(plan.grid, cell), CELL / 2, color);
            }
        }
        raster
    }
}

impl Raster {
    /// Paints a square of at least one pixel, reaching so far from its centre.
    fn blot(&mut self, centre: Point, reach: i32, color: Color) {
        let Point(x, y) = centre - self.corner;
        let scale = 1.0 / self.unit as f32;
        let span = |middle: i32| {
            let [first, end] = [middle - reach, middle + reach].map(|units| (units as f32 * scale + 0.5) as i32);
            first.max(0) as usize..end.max(first + 1).max(0) as usize
        };
        let columns = span(x);
        for row in span(y) {
            for column in columns.start..columns.end.min(self.width) {
                if let Some(pixel) = self.pixels.get_mut(row * self.width + column) {
                    *pixel = color.0.to_be_bytes();
                }
            }
        }
    }
}
