//! The clew itself: a walk drawn as a thread, however long.

use super::geometry::{Point, Rect};
use super::scene::{Depth, Paint, Scene};
use crate::grid::{Cell, Grid};

/// How many cells share a box, by which whole stretches outside the window are passed over.
const STRETCH: usize = 256;

pub struct Thread {
    grid: Grid,
    cells: Vec<Cell>,
    boxes: Vec<Rect>,
}

impl Thread {
    pub fn new(grid: Grid, cells: Vec<Cell>) -> Self {
        Self { grid, boxes: cells.chunks(STRETCH).map(|cells| Rect::of(grid, cells).grown(100)).collect(), cells }
    }

    /// Draws what the window shows, skipping points evenly if there would be more than `most`.
    pub fn draw(&self, window: Rect, most: usize, paint: Paint, scene: &mut Scene) {
        let shown: Vec<usize> = (0..self.boxes.len()).filter(|&stretch| self.boxes[stretch].meets(&window)).collect();
        let stride = (shown.len() * STRETCH).div_ceil(most).max(1);
        let path = scene.path(Depth::Thread, paint);
        for joined in shown.chunk_by(|a, b| a + 1 == *b) {
            let cells =
                &self.cells[joined[0] * STRETCH..self.cells.len().min((joined[joined.len() - 1] + 1) * STRETCH + 1)];
            // Stairs break it.
            for cells in cells.chunk_by(|&a, &b| self.grid.distance(a, b) <= 1) {
                let points: Vec<Point> =
                    cells.iter().step_by(stride).chain(cells.last()).map(|&cell| Point::of(self.grid, cell)).collect();
                if self.cells.len() > 20_000 {
                    path.through(&points);
                } else {
                    path.flowing(&points);
                }
            }
        }
    }
}
