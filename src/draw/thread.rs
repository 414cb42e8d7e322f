//! The clew itself: a walk drawn as a thread, however long.

use super::geometry::{Point, Rect};
use super::scene::{Depth, Paint, Scene};
use crate::grid::Cell;
use crate::level::Level;

/// How many cells share a box, by which whole stretches outside the window are passed over.
const STRETCH: usize = 256;

/// No two neighbours lie farther apart, so a longer step is stairs.
const LONGEST_STEP: i64 = 180;

pub struct Thread {
    points: Vec<Point>,
    boxes: Vec<Rect>,
}

impl Thread {
    pub fn new(level: &Level, cells: &[Cell]) -> Self {
        let points: Vec<Point> = cells.iter().map(|&cell| level.point(cell)).collect();
        Self {
            boxes: points.chunks(STRETCH).map(|points| Rect::around(points.iter().copied()).grown(200)).collect(),
            points,
        }
    }

    /// Draws what the window shows, skipping points evenly if there would be more than `most`.
    pub fn draw(&self, window: Rect, most: usize, paint: Paint, scene: &mut Scene) {
        let shown: Vec<usize> = (0..self.boxes.len()).filter(|&stretch| self.boxes[stretch].meets(&window)).collect();
        let stride = (shown.len() * STRETCH).div_ceil(most).max(1);
        let path = scene.path(Depth::Thread, paint);
        for joined in shown.chunk_by(|a, b| a + 1 == *b) {
            let points =
                &self.points[joined[0] * STRETCH..self.points.len().min((joined[joined.len() - 1] + 1) * STRETCH + 1)];
            for flight in points.chunk_by(|&a, &b| (b - a).length_squared() < LONGEST_STEP.pow(2)) {
                let points: Vec<Point> = flight.iter().step_by(stride).chain(flight.last()).copied().collect();
                if self.points.len() > 20_000 {
                    path.through(&points);
                } else {
                    path.flowing(&points);
                }
            }
        }
    }
}
