//! A level seen from too far for shapes: a small bitmap of the window, to be stretched over it.

use super::color::Color;
use super::geometry::{CELL, Point};
use super::{Picture, hedges};
use crate::grid::{Cell, Grid};
use crate::level::{Maze, Plan};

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
        let (hedge, width) = (hedges::hedge_color(self.theme).0.to_be_bytes(), 2 * size.0 as usize);
        let mut pixels = vec![hedge; width * 2 * size.1 as usize];
        for (rows, y) in pixels.chunks_exact_mut(2 * width).zip((low.1..).step_by(stride as usize)) {
            let (upper, lower) = rows.split_at_mut(width);
            let mut index = y as u32 * maze.columns + low.0 as u32;
            for (upper, lower) in upper.chunks_exact_mut(2).zip(lower.chunks_exact_mut(2)) {
                let (ground, walls) = (self.ground(maze, index), maze.walls[index as usize] as usize);
                let floor = floors[ground as usize];
                let colors = [floor, if ground == 0 { floor } else { hedge }];
                (upper[0], upper[1], lower[0], lower[1]) =
                    (colors[1], colors[walls & 1], colors[walls >> 3 & 1], floor);
                index += stride as u32;
            }
        }
        Raster { corner: Point::of(Grid::Square, low) - Point(75, 75), unit: stride * CELL / 2, width, pixels }
    }

    pub(super) fn raster_plan(&self, plan: &Plan, [rooms, doors]: &[Vec<u32>; 2]) -> Raster {
        let size = self.window.size();
        let unit = ((i64::from(size.0) * i64::from(size.1) / PIXELS).isqrt() as i32).max(self.pixel).max(1);
        let low = Point(self.window.low.0.div_euclid(unit) * unit, self.window.low.1.div_euclid(unit) * unit);
        let (width, height) = (size.0 / unit + 2, size.1 / unit + 2);
        let (mut pixels, scale) = (vec![[0; 4]; (width * height) as usize], 1.0 / unit as f32);
        let mut blot = |at: Point, half: i32, color: Color| {
            let (centre, color) = (at - low, color.0.to_be_bytes());
            let pixel = |units: i32| (units as f32 * scale + 0.5) as i32;
            let (left, top) = (pixel(centre.0 - half), pixel(centre.1 - half));
            let (right, bottom) =
                (pixel(centre.0 + half).max(left + 1).min(width), pixel(centre.1 + half).max(top + 1).min(height));
            for y in top.max(0)..bottom {
                for x in left.max(0)..right {
                    pixels[(y * width + x) as usize] = color;
                }
            }
        };
        // When a room is about a pixel, its box stands for it: visiting its cells would cost a cache miss each.
        if rooms.len() > FEW_ROOMS {
            // Past so many, they overlap on the screen, and a share of them looks the same.
            let (color, stride) = (self.theme.ink, if self.foggy { 1 } else { rooms.len() / 35_000 + 1 });
            for &room in rooms.iter().step_by(stride).filter(|&&room| self.sees(room)) {
                let extent = self.survey.rooms[room as usize];
                let centre = Point((extent.low.0 + extent.high.0) / 2, (extent.low.1 + extent.high.1) / 2);
                blot(centre, (extent.size().0 + extent.size().1) / 5 + 35, color);
            }
        } else {
            for door in doors
                .iter()
                .map(|&door| &plan.doors[door as usize])
                .filter(|door| self.sees(door.from.0) || self.sees(door.to.0))
            {
                door.corridor().iter().for_each(|&cell| blot(Point::of(plan.grid, cell), 30, self.theme.ink));
            }
            let seen = || {
                rooms
                    .iter()
                    .filter(|&&room| self.sees(room))
                    .map(|&room| &plan.rooms[room as usize])
                    .filter(|room| room.is_interior())
            };
            for (room, shade) in seen().map(|room| (room, Point::of(plan.grid, room.cells[0]).noise(0) % 4)) {
                let color = self.floor_color(plan, room).mix(self.theme.ink, 50 + 12 * shade);
                room.cells.iter().for_each(|&cell| blot(Point::of(plan.grid, cell), CELL / 2, color));
            }
        }
        Raster { corner: low, unit, width: width as usize, pixels }
    }
}
