//! One frame of the viewer, as scenes to paint.

use super::camera::Camera;
use super::judge::fatal_door;
use super::walk::active;
use super::{Mode, SLIDE, Viewer};
use crate::draw::{Color, Paint, Part, Picture, Point, Raster, Rect, Scene, Survey};
use crate::id::RoomId;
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

/// Where the backdrop belongs on the page after a frame, in CSS terms.
#[derive(Serialize, schemars::JsonSchema)]
pub struct Placement {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
    /// Whether another frame should follow.
    pub moving: bool,
}

impl Viewer {
    fn picture(&self, window: Rect) -> Picture<'_> {
        let mut picture = Picture::new(
            self.coloured.as_ref().unwrap_or(&self.shown),
            &self.survey,
            &self.theme,
            window,
            self.camera.pixel(),
        );
        picture.game = self.playing();
        picture.foggy = self.is_foggy();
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
        self.survey.skin.background(&self.theme)
    }

    /// The level without what moves over it, unless the last one will do. While zooming, that may be stretched a little.
    pub fn backdrop(&mut self) -> Option<(Scene, Option<Raster>)> {
        let view = self.camera.window();
        let scale = self.camera.now.scale;
        let zooming = std::mem::replace(&mut self.drawn.last_scale, scale) != scale;
        let sharp = scale == self.drawn.scale || zooming && (0.7..1.4).contains(&(scale / self.drawn.scale));
        if !std::mem::take(&mut self.stale) && self.drawn.window.with(view) == self.drawn.window && sharp {
            return None;
        }
        let window = view.grown(view.size().0.min(view.size().1) / 8 + 1);
        let mut picture = self.picture(window);
        let mut scene = Scene::new(window.centre());
        let raster = picture.draw(&mut scene);
        if let Some(thread) = &self.thread {
            thread.draw(window, THREAD_POINTS, Paint::Line(self.theme.accent.faded(80), picture.width(11)), &mut scene);
        }
        if let Some(step) = &self.made
            && self.mode == Mode::Steps
            && self.picked.is_empty()
        {
            picture.draw_step(step, &mut scene);
        }
        picture.mark_all(&self.picked, Paint::Dashed(Color::BLUE, picture.width(14)), &mut scene);
        if !self.is_foggy() {
            picture.mark_all(self.unreachable_rooms(), picture.unreachable_ring(), &mut scene);
        }
        picture.number_rooms(&self.rooms_to_number(&picture), &mut scene);
        self.drawn.window = window;
        self.drawn.scale = scale;
        Some((scene, raster))
    }

    /// None until the level has been proved.
    pub(super) fn unreachable_rooms(&self) -> &[u32] {
        self.proof.as_ref().filter(|_| self.shown.plan().is_some()).map_or(&[], |proof| &proof.unreachable)
    }

    /// Those that words on the page call by number.
    fn rooms_to_number(&self, picture: &Picture) -> Vec<RoomId> {
        let legible = if self.numbered { picture.legible_rooms() } else { Vec::new() };
        if !legible.is_empty() {
            return legible;
        }
        let mut rooms: Vec<RoomId> = self.picked.iter().map(|&room| RoomId(room)).collect();
        if let Some(door) = self.proof.as_ref().and_then(fatal_door) {
            rooms.extend(self.shown.doors()[door].ends());
        }
        rooms.retain(|room| self.shown.rooms().get(room.0 as usize).is_some_and(|room| room.name.is_none()));
        rooms
    }

    pub fn overlay(&self) -> Scene {
        let window = self.camera.window();
        let picture = self.picture(window);
        let mut scene = Scene::new(window.centre());
        if let Some(key) = &self.lit {
            picture.light_key(key, &mut scene);
        }
        if let Some(door) = self.proof.as_ref().and_then(fatal_door) {
            picture.mark_trap(door, &mut scene);
        }
        picture.ring_doors(&self.picked_doors, &mut scene);
        if let Some(drag) = self.drag {
            picture.draw_drag(drag, &mut scene);
        }
        if picture.game.is_some_and(|game| game.puzzle().is_none()) {
            self.draw_walker(&picture, &mut scene);
        }
        scene
    }

    fn draw_walker(&self, picture: &Picture, scene: &mut Scene) {
        if let Some(game) = self.games.shown() {
            picture.draw_player(self.walk.token.at(active(game)), scene);
        }
        if let Some([from, to]) = self.walk.hint {
            picture.draw_hint(from, to, scene);
        }
    }

    pub(super) fn puzzle_camera(&self, puzzle: &Game) -> Camera {
        let mut camera = Camera::new();
        camera.size = self.camera.size;
        camera.now = camera.fitting(Survey::new(puzzle.level(), puzzle.level()).bounds.grown(40));
        camera
    }

    /// A treasure's labyrinth, which covers the map while it is open.
    pub fn puzzle(&self) -> Option<(Scene, Camera)> {
        let puzzle = self.playing()?.puzzle()?;
        let survey = Survey::new(puzzle.level(), puzzle.level());
        let camera = self.puzzle_camera(puzzle);
        let mut picture = Picture::new(puzzle.level(), &survey, &self.theme, survey.bounds, camera.pixel());
        let mut scene = Scene::new(Point(0, 0));
        picture.game = Some(puzzle);
        picture.draw(&mut scene);
        self.draw_walker(&picture, &mut scene);
        Some((scene, camera))
    }

    /// What is at a place on the canvas.
    pub fn part_at(&self, place: [f64; 2]) -> Part {
        self.picture(self.camera.window()).part_at(self.camera.point_at(place))
    }

    /// The key, or the key of the lock, at a place on the canvas.
    pub fn key_at(&self, place: [f64; 2]) -> Option<String> {
        self.picture(self.camera.window()).key_at(self.camera.point_at(place)).map(Into::into)
    }
}
