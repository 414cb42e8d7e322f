//! What `<clew-level>` wraps: a viewer, the canvas that it paints and the input that drives it.

use super::api::{RawGame, RawLevel, act, named, quoted};
use super::{canvas, gamepad, list};
use crate::draw::{Color, Point, Poster, Rect, Scene, Theme};
use crate::view::{Camera, Input, Mode, Source, Viewer};
use crate::{Cell, Direction, Grid, Result, json};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d as Context;

type Painted<T> = std::result::Result<T, JsValue>;

/// The longest side of a canvas that every browser can make.
const LARGEST_PNG: i32 = 4096;

/// Outlives each level, so that a button held through a reroll is not pressed again.
#[wasm_bindgen]
#[derive(Default)]
pub struct RawInput(Input);

#[wasm_bindgen]
impl RawInput {
    #[wasm_bindgen(constructor)]
    pub fn new() -> RawInput {
        Self::default()
    }

    /// The move that held keys make now, if any.
    pub fn keys(&mut self, x: i32, y: i32, now: f64, diagonals: bool) -> Option<String> {
        self.0.hold(Source::Keys, [x, y], now, diagonals).map(|direction| direction.word().into())
    }

    pub fn waiting(&self) -> bool {
        self.0.is_waiting()
    }

    /// The move and the command that gamepads give now, either perhaps empty; nothing at all if there is no pad.
    pub fn pad(&mut self, now: f64, diagonals: bool) -> JsValue {
        let reading = gamepad::read();
        let (buttons, stick) = reading.unwrap_or_default();
        let (direction, command) = self.0.pad(buttons, stick, now, diagonals);
        reading.map_or(JsValue::UNDEFINED, |_| list(&[direction.map_or("", Direction::word), command.unwrap_or("")]))
    }
}

#[wasm_bindgen]
pub struct RawScreen {
    viewer: Viewer,
    /// The JSON of what is shown, and its step, kept for saving after every move.
    saved_level: Option<(u32, String)>,
}

#[wasm_bindgen]
impl RawScreen {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &RawLevel) -> RawScreen {
        Self { viewer: Viewer::new(level.0.clone()), saved_level: None }
    }

    pub fn resuming(game: RawGame) -> RawScreen {
        Self { viewer: Viewer::resuming(game.0), saved_level: None }
    }

    /// The finished level, or as it stands at the step shown.
    pub fn level(&self, finished: bool) -> RawLevel {
        RawLevel(if finished { &self.viewer.level } else { &self.viewer.shown }.clone())
    }

    pub fn show(&mut self, mode: &str, step: u32, solution: bool) -> Result<()> {
        self.viewer.show(named("mode", mode)?, step);
        self.viewer.show_thread(solution);
        Ok(())
    }

    /// Paper, ink, floor and accent, each as `0xrrggbb`.
    pub fn style(&mut self, colors: Vec<u32>, calm: bool) {
        let [paper, ink, floor, accent] = [0, 1, 2, 3].map(|index| Color::rgb(colors[index]));
        (self.viewer.theme, self.viewer.calm, self.viewer.stale) = (Theme { paper, ink, floor, accent }, calm, true);
    }

    pub fn configure(&mut self, settings: &str, fog: Option<bool>, fits_step: bool) -> Result<()> {
        let viewer = &mut self.viewer;
        (viewer.settings, viewer.fog, viewer.stale) = (viewer.settings.with_json(settings)?, fog, true);
        viewer.game.iter_mut().for_each(|game| game.configure(viewer.settings.clone()));
        if std::mem::replace(&mut viewer.fits_step, fits_step) != fits_step {
            viewer.reframe();
        }
        Ok(())
    }

    pub fn resize(&mut self, width: f64, height: f64) {
        self.viewer.camera.size = [width.max(1.0), height.max(1.0)];
        self.viewer.reframe();
        self.viewer.camera.arrive();
    }

    pub fn adjust(&mut self, x: f64, y: f64, factor: f64, dx: f64, dy: f64) {
        self.viewer.camera.adjust([x, y], factor, [dx, dy]);
        self.viewer.roaming = true;
    }

    pub fn fit(&mut self) {
        self.viewer.fit();
    }

    /// Where on the canvas a cell is, in CSS pixels.
    pub fn locate(&self, x: i32, y: i32) -> Vec<f64> {
        let cell = Cell(x.clamp(-2_000_000, 2_000_000), y.clamp(-2_000_000, 2_000_000));
        self.viewer.camera.place_of(Point::of(self.viewer.shown.grid(), cell)).into()
    }

    /// Whether two arrows held together should make one move.
    pub fn diagonals(&self) -> bool {
        let in_puzzle = self.viewer.game.as_ref().is_some_and(|game| game.puzzle().is_some());
        self.viewer.mode == Mode::Play && self.viewer.shown.grid() == Grid::Hex && !in_puzzle
    }

    /// As [`RawGame::act`], with the picture following.
    pub fn act(&mut self, action: &str, text: &str) -> Result<String> {
        self.viewer.walk.ahead.clear();
        self.viewer.play(|game| Some(act(game, action, text))).unwrap_or_else(|| Ok("false".into()))
    }

    /// Answers as JSON. Some topics also show what they answer.
    pub fn ask(&mut self, topic: &str, text: &str) -> String {
        let viewer = &mut self.viewer;
        match topic {
            "status" => json::write(&viewer.status()),
            "keyStyle" => json::write(&viewer.key_style(text)),
            "judge" => json::write(&viewer.judge()),
            "legend" => json::write(&viewer.legend()),
            "hint" => quoted(&viewer.hint()),
            "walkProof" => quoted(viewer.walk_proof()),
            _ => quoted(viewer.level.summary()),
        }
    }

    pub fn tap(&mut self, x: f64, y: f64) {
        self.viewer.tap([x, y]);
    }

    pub fn tick(&mut self, milliseconds: f64) {
        self.viewer.game.iter_mut().for_each(|game| game.tick(milliseconds as u32));
    }

    #[wasm_bindgen(js_name = walkOn)]
    pub fn walk_on(&mut self, milliseconds: f64) -> Option<String> {
        self.viewer.walk_on(milliseconds).map(|outcome| outcome.message)
    }

    pub fn light(&mut self, key: Option<String>, rooms: Vec<u32>) {
        self.viewer.stale |= rooms != self.viewer.picked;
        (self.viewer.lit, self.viewer.picked) = (key, rooms);
    }

    #[wasm_bindgen(js_name = keyAt)]
    pub fn key_at(&self, x: f64, y: f64) -> Option<String> {
        self.viewer.key_at([x, y])
    }

    pub fn save(&mut self) -> Option<String> {
        let (game, step) = (self.viewer.game.as_ref()?, self.viewer.step);
        self.saved_level.take_if(|(saved, _)| *saved != step);
        Some(game.save_with(&self.saved_level.get_or_insert_with(|| (step, game.level().to_json())).1))
    }

    /// Lets time pass and paints a frame.
    ///
    /// The level is painted on `kept`, which most frames leave alone, and what moves over it on `context`. `spare` is
    /// for bitmaps. Returns where `kept` belongs and its scale, in CSS terms, and 1 if another frame should follow.
    pub fn frame(
        &mut self,
        context: &Context,
        kept: &Context,
        spare: &Context,
        ratio: f64,
        milliseconds: f64,
    ) -> Painted<Vec<f64>> {
        let moving = self.viewer.animate(milliseconds);
        if let Some((scene, raster)) = self.viewer.backdrop() {
            let (Rect { low, high }, scale) = (self.viewer.drawn.window, self.viewer.drawn.scale * ratio);
            let place = |point: Point| [f64::from((point - low).0) * scale, f64::from((point - low).1) * scale];
            // Rounded up generously, so that its size does not flutter.
            canvas::resize(kept, (place(high)[0] as u32 | 15) + 1, (place(high)[1] as u32 | 15) + 1);
            canvas::wash(kept, self.viewer.background())?;
            if let Some(raster) = &raster {
                canvas::upload(spare, raster)?;
                canvas::copy(kept, spare, place(raster.corner), f64::from(raster.unit) * scale)?;
            }
            canvas::paint(kept, &scene, place(scene.origin), scale)?;
        }
        let place = |camera: &Camera, point| camera.place_of(point).map(|pixels| pixels * ratio);
        let paint = |scene: Scene, camera: &Camera| {
            canvas::paint(context, &scene, place(camera, scene.origin), camera.now.scale * ratio)
        };
        let Viewer { camera, drawn, .. } = &self.viewer;
        canvas::clear(context)?;
        paint(self.viewer.overlay(), camera)?;
        if let Some((scene, camera)) = self.viewer.puzzle() {
            canvas::wash(context, self.viewer.theme.paper.faded(88))?;
            paint(scene, &camera)?;
        }
        let ([x, y], stretch) = (place(camera, drawn.window.low), camera.now.scale / drawn.scale);
        // On whole device pixels it stays sharp.
        Ok(vec![x.floor() / ratio, y.floor() / ratio, stretch / ratio, f64::from(moving || stretch != 1.0)])
    }

    /// Paints the picture that the SVG export holds, sizing the canvas to suit.
    pub fn poster(&self, context: &Context, solution: bool) -> Painted<()> {
        let Poster { scene, size: Point(width, height), .. } = Poster::new(&self.viewer.shown, solution);
        let scale = (f64::from(LARGEST_PNG) / f64::from(width.max(height))).min(if width > 2000 { 0.6 } else { 1.5 });
        if scale < 0.03 {
            return Err(refusal!(
                Invalid,
                "This level is too large for a PNG: at {LARGEST_PNG} pixels a side its cells would blur. Use SVG."
            )
            .into());
        }
        canvas::resize(context, (f64::from(width) * scale) as u32, (f64::from(height) * scale) as u32);
        canvas::wash(context, Theme::PRINT.paper)?;
        canvas::paint(context, &scene, [0.0; 2], scale)
    }
}
