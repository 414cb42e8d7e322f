//! What `<clew-level>` wraps: a viewer, the canvas that it paints and the input that drives it.

use super::game::RawGame;
use super::level::RawLevel;
use super::{canvas, to_js, word};
use crate::draw::{Color, Point, Rect, Scene, Theme};
use crate::view::{Camera, LEGEND_ROW, Placement, Steering, Viewer};
use crate::{Cell, Game, Raw, Result};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d as Context;

type Painted<T> = std::result::Result<T, JsValue>;

#[wasm_bindgen]
pub struct RawScreen {
    viewer: Viewer,
    /// The JSON of what is shown, and its step, kept for saving after every move.
    saved_level: Option<(u32, Raw)>,
}

#[wasm_bindgen]
impl RawScreen {
    pub fn showing(level: &RawLevel) -> RawScreen {
        Self { viewer: Viewer::new(level.0.clone()), saved_level: None }
    }

    /// `grown` is what the recipe of the game's level gives, or else that level.
    pub fn resuming(game: RawGame, grown: &RawLevel) -> RawScreen {
        let grown = Some(grown.0.clone()).filter(|level| level.steps() > 0);
        Self { viewer: Viewer::resuming(game.0, grown), saved_level: None }
    }

    pub fn restore(&mut self, save: &str) -> Option<u32> {
        self.viewer.restore(crate::resume(save).ok()?)
    }

    #[wasm_bindgen(unchecked_return_type = "T.Settings")]
    pub fn settings(&self) -> JsValue {
        to_js(&self.viewer.settings)
    }

    /// Nothing if that is left to the kind of level.
    pub fn fog(&self) -> Option<bool> {
        self.viewer.fog
    }

    /// The finished level, or as it stands at the step shown.
    pub fn level(&self, finished: bool) -> RawLevel {
        RawLevel(if finished { &self.viewer.level } else { &self.viewer.shown }.clone())
    }

    pub fn show(&mut self, mode: &str, step: u32, solution: bool, fog: Option<bool>, fits_step: bool) -> Result<()> {
        let viewer = &mut self.viewer;
        viewer.stale |= std::mem::replace(&mut viewer.fog, fog) != fog;
        if std::mem::replace(&mut viewer.fits_step, fits_step) != fits_step {
            viewer.reframe();
        }
        viewer.show(word("mode", mode)?, step);
        viewer.show_thread(solution);
        Ok(())
    }

    #[wasm_bindgen(js_name = colourByDistance)]
    pub fn colour_by_distance(&mut self, is_wanted: bool) {
        self.viewer.colour_by_distance(is_wanted);
    }

    #[wasm_bindgen(js_name = colourOn)]
    pub fn colour_on(&mut self) -> bool {
        self.viewer.colour_on()
    }

    /// Paper, ink, floor and accent, each as `0xrrggbb`.
    pub fn style(&mut self, colors: Vec<u32>, calm: bool) {
        let [paper, ink, floor, accent] = [0, 1, 2, 3].map(|index| Color::rgb(colors[index]));
        self.viewer.theme = Theme { paper, ink, floor, accent };
        self.viewer.calm = calm;
        self.viewer.stale = true;
    }

    pub fn configure(&mut self, settings: &str) -> Result<()> {
        let viewer = &mut self.viewer;
        viewer.settings = viewer.settings.with_json(settings)?;
        viewer.games.own().map_or(Ok(()), |game| game.configure(viewer.settings.clone()))
    }

    pub fn resize(&mut self, width: f64, height: f64) {
        self.viewer.camera.size = [width.max(1.0), height.max(1.0)];
        self.viewer.reframe();
        self.viewer.camera.arrive();
    }

    pub fn adjust(&mut self, x: f64, y: f64, factor: f64, dx: f64, dy: f64) {
        self.viewer.camera.adjust([x, y], factor, [dx, dy]);
        self.viewer.steering = Steering::ByHand;
    }

    pub fn fit(&mut self, fitted: bool) {
        self.viewer.fit(fitted);
    }

    #[wasm_bindgen(js_name = isFitted)]
    pub fn is_fitted(&self) -> bool {
        self.viewer.steering == Steering::Fitted
    }

    /// Where on the canvas a cell is, in CSS pixels.
    pub fn locate(&self, x: i32, y: i32) -> Vec<f64> {
        let cell = Cell(x.clamp(-2_000_000, 2_000_000), y.clamp(-2_000_000, 2_000_000));
        self.viewer.camera.place_of(self.viewer.shown.point(cell)).into()
    }

    /// Whether two arrows held together should make one move.
    pub fn diagonals(&self) -> bool {
        self.viewer.playing().is_some_and(|game| game.puzzle().unwrap_or(game).level().terrain().sides() > 4)
    }

    #[wasm_bindgen(unchecked_return_type = "T.Outcome")]
    pub fn go(&mut self, direction: &str) -> Result<JsValue> {
        let direction = word("direction", direction)?;
        Ok(to_js(&self.viewer.by_hand(|game| game.go(direction))))
    }

    pub fn undo(&mut self) {
        self.viewer.undo();
    }

    pub fn restart(&mut self) {
        self.viewer.restart();
    }

    #[wasm_bindgen(js_name = openPuzzle)]
    pub fn open_puzzle(&mut self) -> bool {
        self.viewer.by_hand(Game::open_puzzle)
    }

    #[wasm_bindgen(js_name = leavePuzzle)]
    pub fn leave_puzzle(&mut self) {
        self.viewer.by_hand(Game::leave_puzzle);
    }

    /// Shows the next move, and says it.
    pub fn hint(&mut self) -> String {
        self.viewer.hint()
    }

    /// Walks the proof's play, and says which that is.
    #[wasm_bindgen(js_name = walkProof)]
    pub fn walk_proof(&mut self) -> String {
        self.viewer.walk_proof()
    }

    #[wasm_bindgen(js_name = endDemo)]
    pub fn end_demo(&mut self) {
        self.viewer.end_demo();
    }

    #[wasm_bindgen(unchecked_return_type = "T.Status")]
    pub fn status(&mut self) -> JsValue {
        to_js(&self.viewer.status())
    }

    #[wasm_bindgen(js_name = keyStyle, unchecked_return_type = "T.KeyStyle")]
    pub fn key_style(&self, key: &str) -> JsValue {
        to_js(&self.viewer.key_style(key))
    }

    #[wasm_bindgen(js_name = proveOn)]
    pub fn prove_on(&mut self) -> Option<u32> {
        self.viewer.prove_on()
    }

    #[wasm_bindgen(js_name = giveUp)]
    pub fn give_up(&mut self) {
        self.viewer.give_up();
    }

    #[wasm_bindgen(js_name = tryHarder)]
    pub fn try_harder(&mut self) {
        self.viewer.try_harder();
    }

    #[wasm_bindgen(unchecked_return_type = "T.Judgement")]
    pub fn judge(&mut self) -> JsValue {
        to_js(&self.viewer.judge())
    }

    /// Paints its symbols in a column of squares, so many pixels a side.
    #[wasm_bindgen(unchecked_return_type = "T.Legend")]
    pub fn legend(&self, context: &Context, side: u32) -> Painted<JsValue> {
        let (legend, scene) = self.viewer.legend();
        canvas::resize(context, side, side * legend.labels.len().max(1) as u32);
        canvas::paint(context, &scene, [0.0; 2], f64::from(side) / f64::from(LEGEND_ROW))?;
        Ok(to_js(&legend))
    }

    pub fn summary(&self) -> String {
        self.viewer.level.summary().into()
    }

    pub fn tap(&mut self, x: f64, y: f64) -> String {
        self.viewer.tap([x, y]).into()
    }

    #[wasm_bindgen(js_name = canLead)]
    pub fn can_lead(&self, x: f64, y: f64) -> bool {
        self.viewer.can_lead([x, y])
    }

    pub fn lead(&mut self, x: f64, y: f64) {
        self.viewer.lead([x, y]);
    }

    #[wasm_bindgen(js_name = letGo)]
    pub fn let_go(&mut self) {
        self.viewer.let_go();
    }

    pub fn tick(&mut self, milliseconds: f64) {
        if let Some(game) = self.viewer.games.shown_mut() {
            game.tick(milliseconds);
        }
    }

    #[wasm_bindgen(js_name = walkOn)]
    pub fn walk_on(&mut self, milliseconds: f64) -> Option<String> {
        self.viewer.walk_on(milliseconds).map(|outcome| outcome.message)
    }

    pub fn light(&mut self, key: Option<String>) {
        self.viewer.lit = key;
    }

    #[wasm_bindgen(js_name = partAt, unchecked_return_type = "T.Part")]
    pub fn part_at(&self, x: f64, y: f64) -> JsValue {
        to_js(&self.viewer.part_at([x, y]))
    }

    /// Shows a drag between two places on the canvas, given as four numbers, or none.
    pub fn drag(&mut self, places: Vec<f64>) {
        let point = |x, y| self.viewer.camera.point_at([x, y]);
        self.viewer.drag = if let [a, b, x, y] = places[..] { Some([point(a, b), point(x, y)]) } else { None };
    }

    /// If the other's was moved by hand.
    #[wasm_bindgen(js_name = takeCameraOf)]
    pub fn take_camera_of(&mut self, other: &RawScreen) {
        if other.viewer.steering == Steering::ByHand {
            self.viewer.steering = Steering::ByHand;
            self.viewer.camera.aim(other.viewer.camera.now);
        }
    }

    pub fn ring(&mut self, rooms: Vec<u32>, doors: Vec<u32>) {
        self.viewer.picked_doors = doors;
        self.viewer.stale |= rooms != self.viewer.picked;
        self.viewer.picked = rooms;
    }

    #[wasm_bindgen(js_name = numberRooms)]
    pub fn number_rooms(&mut self, numbered: bool) {
        self.viewer.stale |= numbered != self.viewer.numbered;
        self.viewer.numbered = numbered;
    }

    #[wasm_bindgen(js_name = keyAt)]
    pub fn key_at(&self, x: f64, y: f64) -> Option<String> {
        self.viewer.key_at([x, y])
    }

    pub fn save(&mut self) -> Result<Option<String>> {
        let step = self.viewer.step;
        let Some(game) = self.viewer.game_to_save() else { return Ok(None) };
        self.saved_level.take_if(|(saved, _)| *saved != step);
        let (_, level) = self.saved_level.get_or_insert_with(|| (step, Raw::of(game.level())));
        game.save_with(level).map(Some)
    }

    /// Lets time pass and paints a frame.
    ///
    /// The level is painted on `kept`, which most frames leave alone, and what moves over it on `context`. `spare` is
    /// for bitmaps. Returns where `kept` belongs.
    #[wasm_bindgen(unchecked_return_type = "T.Placement")]
    pub fn frame(
        &mut self,
        context: &Context,
        kept: &Context,
        spare: &Context,
        ratio: f64,
        milliseconds: f64,
    ) -> Painted<JsValue> {
        let moving = self.viewer.animate(milliseconds);
        if let Some((scene, raster)) = self.viewer.backdrop() {
            let Rect { low, high } = self.viewer.drawn.window;
            let scale = self.viewer.drawn.scale * ratio;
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
        let stretch = camera.now.scale / drawn.scale;
        // On whole device pixels it stays sharp.
        let [x, y] = place(camera, drawn.window.low).map(|pixels| pixels.floor() / ratio);
        Ok(to_js(&Placement { x, y, scale: stretch / ratio, moving: moving || stretch != 1.0 }))
    }
}
