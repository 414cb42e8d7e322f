//! One frame of the viewer, as scenes to paint.

use super::camera::Camera;
use super::walk::active;
use super::{Mode, SLIDE, Viewer};
use crate::draw::{Color, Paint, Picture, Point, Raster, Rect, Scene, Survey};
use crate::export::svg;
use crate::play::Game;
use serde::Serialize;

/// What the last backdrop showed: a window somewhat larger than the view, so that panning seldom draws it again.
pub struct Drawn {
    pub window: Rect,
    pub scale: f64,
    /// The camera's scale one frame ago.
    last_scale: f64,
}

impl Drawn {
    pub const NOTHING: Self = Self { window: Rect::EMPTY, scale: 1.0, last_scale: 1.0 };
}

/// How many points of a thread one frame draws.
const THREAD_POINTS: usize = 5000;

#[derive(Serialize)]
pub struct LegendEntry {
    label: String,
    svg: String,
}

impl Viewer {
    fn picture(&self, window: Rect) -> Picture<'_> {
        let mut picture = Picture::new(&self.shown, &self.survey, &self.theme, window, self.camera.pixel());
        (picture.game, picture.foggy) = (self.game.as_ref().filter(|_| self.mode == Mode::Play), self.is_foggy());
        picture.slide = self.slide.as_ref().and_then(|(before, left)| {
            let share = left / SLIDE;
            Some((before.plan()?, (100.0 - 100.0 * share * share) as i32))
        });
        picture
    }

    /// Lets time pass. Returns whether anything is still moving.
    pub fn animate(&mut self, milliseconds: f64) -> bool {
        if self.calm {
            self.camera.arrive();
        }
        if let Some((_, left)) = &mut self.slide {
            *left -= milliseconds;
            self.stale = true;
        }
        self.slide.take_if(|(_, left)| *left <= 0.0);
        self.camera.ease(milliseconds)
            | self.walk.token.advance(milliseconds)
            | self.slide.is_some()
            | !self.walk.ahead.is_empty()
    }

    pub fn background(&self) -> Color {
        self.survey.look.background(&self.theme)
    }

    /// The level without what moves over it, unless the last one will do. While zooming, that may be stretched a little.
    pub fn backdrop(&mut self) -> Option<(Scene, Option<Raster>)> {
        let (view, scale) = (self.camera.window(), self.camera.now.scale);
        let zooming = std::mem::replace(&mut self.drawn.last_scale, scale) != scale;
        let sharp = scale == self.drawn.scale || zooming && (0.7..1.4).contains(&(scale / self.drawn.scale));
        if !std::mem::take(&mut self.stale) && self.drawn.window.with(view) == self.drawn.window && sharp {
            return None;
        }
        let window = view.grown(view.size().0.min(view.size().1) / 8 + 1);
        let (mut picture, mut scene) = (self.picture(window), Scene::new(window.centre()));
        let raster = picture.draw(&mut scene);
        if let Some(thread) = &self.thread {
            thread.draw(window, THREAD_POINTS, self.theme.accent.faded(80), picture.width(11), &mut scene);
        }
        if let Some(step) = self.made.as_ref().filter(|_| self.mode == Mode::Steps && self.picked.is_empty()) {
            picture.draw_step(step, &mut scene);
        }
        picture.mark_all(&self.picked, Paint::Dashed(Color::BLUE, picture.width(14)), &mut scene);
        (self.drawn.window, self.drawn.scale) = (window, scale);
        Some((scene, raster))
    }

    pub fn overlay(&self) -> Scene {
        let window = self.camera.window();
        let (picture, mut scene) = (self.picture(window), Scene::new(window.centre()));
        self.lit.as_ref().inspect(|key| picture.light_key(key, &mut scene));
        if let Some(&door) = self.proof.as_ref().and_then(|proof| proof.trap.as_ref()?.last()) {
            picture.mark_trap(door, &mut scene);
        }
        if picture.game.is_some_and(|game| game.puzzle().is_none()) {
            self.draw_walker(&picture, &mut scene);
        }
        scene
    }

    fn draw_walker(&self, picture: &Picture, scene: &mut Scene) {
        self.game.as_ref().inspect(|game| picture.draw_player(self.walk.token.at(active(game)), scene));
        self.walk.hint.inspect(|&[from, to]| picture.draw_hint(from, to, scene));
    }

    pub(super) fn puzzle_camera(&self, puzzle: &Game) -> Camera {
        let mut camera = Camera::new();
        camera.size = self.camera.size;
        camera.now = camera.fitting(Survey::new(puzzle.level(), puzzle.level()).bounds.grown(40));
        camera
    }

    /// A treasure's labyrinth, which covers the map while it is open.
    pub fn puzzle(&self) -> Option<(Scene, Camera)> {
        let puzzle = self.game.as_ref().filter(|_| self.mode == Mode::Play)?.puzzle()?;
        let (survey, camera) = (Survey::new(puzzle.level(), puzzle.level()), self.puzzle_camera(puzzle));
        let (mut picture, mut scene) = (
            Picture::new(puzzle.level(), &survey, &self.theme, survey.bounds, camera.pixel()),
            Scene::new(Point(0, 0)),
        );
        picture.game = Some(puzzle);
        picture.draw(&mut scene);
        self.draw_walker(&picture, &mut scene);
        Some((scene, camera))
    }

    /// The key, or the key of the lock, at a place on the canvas.
    pub fn key_at(&self, place: [f64; 2]) -> Option<String> {
        self.picture(self.camera.window()).key_at(self.camera.point_at(place)).map(Into::into)
    }

    pub fn legend(&self) -> Vec<LegendEntry> {
        let picture = Picture::new(&self.level, &self.survey, &self.theme, Rect::EMPTY, 1);
        let entry = |(label, symbol): (&str, _)| {
            let mut scene = Scene::new(Point(-62, -62));
            picture.draw_symbol(&symbol, Point(0, 0), if label == "Boss" { 72 } else { 110 }, &mut scene);
            LegendEntry { label: label.into(), svg: svg::document(&scene, Point(124, 124), "") }
        };
        picture.legend().into_iter().map(entry).collect()
    }
}
