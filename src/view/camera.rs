//! Which part of the picture the canvas shows. It eases toward where it is aimed.

use crate::draw::{CELL, Point, Rect};

#[derive(Clone, Copy, PartialEq)]
pub struct Shot {
    pub centre: [f64; 2],
    /// CSS pixels a unit.
    pub scale: f64,
}

pub struct Camera {
    pub now: Shot,
    aim: Shot,
    /// Of the canvas, in CSS pixels.
    pub size: [f64; 2],
    /// What can be looked at.
    pub bounds: Rect,
}

/// The most pixels a cell, when fitted and when zoomed by hand.
const LARGEST_FITTED: f64 = 110.0;
const LARGEST_ZOOMED: f64 = 240.0;

fn floats(Point(x, y): Point) -> [f64; 2] {
    [x.into(), y.into()]
}

impl Camera {
    pub fn new() -> Self {
        let shot = Shot { centre: [0.0; 2], scale: 0.4 };
        Self { now: shot, aim: shot, size: [400.0, 300.0], bounds: Rect::around([Point(0, 0)]).grown(CELL) }
    }

    pub fn fitting(&self, rect: Rect) -> Shot {
        let [width, height] = floats(rect.size());
        Shot {
            centre: floats(rect.centre()),
            scale: ((self.size[0] / width).min(self.size[1] / height) * 0.96).min(LARGEST_FITTED / 100.0),
        }
    }

    pub fn aim(&mut self, shot: Shot) {
        self.aim = shot;
    }

    /// Moves just enough to keep a point in the middle part of the view, and shows no needless margin.
    pub fn keep_in_view(&mut self, point: Point) {
        let [low, high] = [self.bounds.low, self.bounds.high].map(floats);
        for (axis, at) in floats(point).into_iter().enumerate() {
            let half = self.size[axis] / 2.0 / self.aim.scale;
            let centre = self.aim.centre[axis].min(at + half * 0.25).max(at - half * 0.25);
            let middle = (low[axis] + high[axis]) / 2.0;
            self.aim.centre[axis] =
                centre.min((high[axis] - half * 0.8).max(middle)).max((low[axis] + half * 0.8).min(middle));
            if high[axis] - low[axis] <= 2.0 * half + 1.0 {
                self.aim.centre[axis] = middle;
            }
        }
    }

    pub fn arrive(&mut self) {
        self.now = self.aim;
    }

    /// Returns whether it is still on its way.
    pub fn ease(&mut self, milliseconds: f64) -> bool {
        let share = milliseconds / (milliseconds + 70.0);
        let Self { now, aim, .. } = self;
        now.scale += (aim.scale - now.scale) * share;
        now.centre = [0, 1].map(|axis| now.centre[axis] + (aim.centre[axis] - now.centre[axis]) * share);
        let pixels_off = ((aim.centre[0] - now.centre[0]).abs() + (aim.centre[1] - now.centre[1]).abs()) * now.scale;
        if pixels_off < 0.5 && (aim.scale / now.scale - 1.0).abs() < 0.002 {
            self.arrive();
        }
        self.now != self.aim
    }

    /// Zooms by `factor` about a place on the canvas, then drags the picture by so many pixels.
    pub fn adjust(&mut self, about: [f64; 2], factor: f64, drag: [f64; 2]) {
        let Shot { centre, scale } = self.now;
        let zoomed = (scale * factor).min(LARGEST_ZOOMED / 100.0).max(scale.min(self.fitting(self.bounds).scale * 0.7));
        let [low, high] = [self.bounds.low, self.bounds.high].map(floats);
        let moved = |axis: usize| {
            let offset = about[axis] - self.size[axis] / 2.0;
            (centre[axis] + offset / scale - (offset + drag[axis]) / zoomed).min(high[axis]).max(low[axis])
        };
        self.aim = Shot { centre: [moved(0), moved(1)], scale: zoomed };
        self.arrive();
    }

    pub fn point_at(&self, place: [f64; 2]) -> Point {
        let [x, y] = [0, 1]
            .map(|axis| (self.now.centre[axis] + (place[axis] - self.size[axis] / 2.0) / self.now.scale) as i32)
            .map(|units| units.clamp(-400_000_000, 400_000_000));
        Point(x, y)
    }

    pub fn place_of(&self, point: Point) -> [f64; 2] {
        [0, 1].map(|axis| (floats(point)[axis] - self.now.centre[axis]) * self.now.scale + self.size[axis] / 2.0)
    }

    pub fn window(&self) -> Rect {
        Rect { low: self.point_at([0.0; 2]), high: self.point_at(self.size) }
    }

    /// How many units a pixel covers.
    pub fn pixel(&self) -> i32 {
        ((1.0 / self.now.scale + 0.5) as i32).clamp(1, 1_000_000)
    }
}
