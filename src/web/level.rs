//! What `Level` and `generateAsync` wrap.

use super::game::RawGame;
use super::{canvas, parse, to_js, word};
use crate::draw::Color;
use crate::export::Print;
use crate::{Cell, ExportOptions, Format, Job, Level, Result, Tileset};
use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d as Context;

/// The longest side of a printed figure: 300 to the inch across a sheet.
const FIGURE_PIXELS: i64 = 2400;
const PREVIEW_PIXELS: i64 = 900;

words! {
    enum Walk {
        Route = "route",
        Trap = "trap",
    }
}

/// Anything but a whole number becomes one that is out of range, and so is refused by name.
fn step_number(step: f64) -> u32 {
    if f64::from(step as u32) == step { step as u32 } else { u32::MAX }
}

fn paint(context: &Context, print: &Print, [width, height]: [u32; 2]) -> Result<()> {
    canvas::resize(context, width, height);
    let scale = f64::from(width) / f64::from(print.poster.size.0);
    let painted =
        canvas::wash(context, Color::WHITE).and_then(|()| canvas::paint(context, &print.poster.scene, [0.0; 2], scale));
    painted.map_err(|_| no_canvas())
}

fn no_canvas() -> crate::Error {
    refusal!(Limit, "This browser could not make so large a picture. Use SVG.")
}

pub(super) fn cell(x: f64, y: f64) -> Result<Cell> {
    ensure!(x.fract() == 0.0 && y.fract() == 0.0, Invalid at "cell", "must be two whole numbers, such as [3, -1]");
    Ok(Cell(x as i32, y as i32))
}

#[wasm_bindgen]
pub struct RawJob(Job);

#[wasm_bindgen]
impl RawJob {
    pub fn begin(recipe: &str) -> Result<RawJob> {
        Job::new(recipe).map(Self)
    }

    pub fn advance(&mut self) -> Result<Option<u32>> {
        self.0.advance()
    }

    pub fn finish(self) -> Result<RawLevel> {
        self.0.finish().map(RawLevel)
    }
}

#[wasm_bindgen]
pub struct RawLevel(pub(super) Level);

impl RawLevel {
    fn paint_png(&self, context: &Context, options: &ExportOptions) -> Result<()> {
        let print = Print::new(&self.0, options)?;
        paint(context, &print, print.png_size()?)
    }

    fn png(&self, context: &Context, options: &ExportOptions) -> Result<Vec<u8>> {
        self.paint_png(context, options)?;
        let address = context.canvas().and_then(|canvas| canvas.to_data_url().ok()).unwrap_or_default();
        let bytes = address.strip_prefix("data:image/png;base64,").and_then(|text| BASE64_STANDARD.decode(text).ok());
        bytes.ok_or_else(no_canvas)
    }
}

#[wasm_bindgen]
impl RawLevel {
    pub fn generate(recipe: &str) -> Result<RawLevel> {
        crate::generate(recipe).map(Self)
    }

    pub fn load(file: &str) -> Result<RawLevel> {
        crate::load(file).map(Self)
    }

    /// A generous guess at the bytes that it holds, with its history and all that may be worked out about it later.
    pub fn weight(&self) -> f64 {
        let level = &self.0;
        let rooms = level.rooms().iter().map(|room| 3000 + 50 * room.cells.len() + 200 * room.items.len());
        let paths = level.doors().iter().map(|door| 200 + 50 * door.path.len());
        let labyrinth = level.maze().map_or(0, |maze| maze.walls.len() * if maze.mesh.is_plain() { 10 } else { 25 });
        let recipe = 10 * level.recipe().map_or(0, str::len);
        rooms.chain(paths).chain([labyrinth, recipe, 100_000]).map(|bytes| bytes as f64).sum()
    }

    /// Its file has at least so many characters.
    #[wasm_bindgen(js_name = leastLength)]
    pub fn least_length(&self) -> usize {
        let in_rooms: usize = self.0.rooms().iter().map(|room| 12 + 6 * room.cells.len()).sum();
        in_rooms + 40 * self.0.doors().len() + self.0.maze().map_or(0, |maze| 2 * maze.walls.len())
    }

    pub fn steps(&self) -> u32 {
        self.0.steps()
    }

    #[wasm_bindgen(unchecked_return_type = "T.Recipe | null")]
    pub fn recipe(&self) -> JsValue {
        self.0.recipe().map_or(JsValue::NULL, parse)
    }

    #[wasm_bindgen(unchecked_return_type = "T.Grid")]
    pub fn grid(&self) -> String {
        self.0.grid().word().into()
    }

    pub fn key(&self) -> String {
        self.0.key()
    }

    pub fn summary(&self) -> String {
        self.0.summary().into()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    pub fn walls(&self) -> Result<js_sys::Uint8Array> {
        let maze =
            self.0.maze().ok_or_else(|| refusal!(Invalid, "only a labyrinth has wall bits; this level has rooms"));
        let maze = maze.map_err(|error| error.at("walls"))?;
        ensure!(maze.mesh.is_plain(), Invalid at "walls", "is for a whole rectangle of squares; use graph() for any other");
        Ok(js_sys::Uint8Array::new_from_slice(&maze.wall_bits()))
    }

    #[wasm_bindgen(unchecked_return_type = "T.MazeGraph")]
    pub fn graph(&self) -> Result<JsValue> {
        Ok(to_js(&self.0.graph()?))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Stats")]
    pub fn stats(&self) -> JsValue {
        to_js(&self.0.stats())
    }

    #[wasm_bindgen(unchecked_return_type = "T.Cells")]
    pub fn cells(&self) -> String {
        self.0.cells().word().into()
    }

    #[wasm_bindgen(js_name = roomAt)]
    pub fn room_at(&self, x: f64, y: f64) -> Result<Option<u32>> {
        Ok(self.0.room_at(cell(x, y)?).map(|room| room.0))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Step")]
    pub fn step(&self, number: f64) -> Result<JsValue> {
        Ok(to_js(&self.0.step(step_number(number))?))
    }

    pub fn at(&self, steps: f64) -> Result<RawLevel> {
        self.0.at(step_number(steps)).map(Self)
    }

    #[wasm_bindgen(js_name = toJSON, unchecked_return_type = "T.LevelJSON")]
    pub fn to_json(&self) -> JsValue {
        parse(&self.0.to_json())
    }

    pub fn edit(&self, edits: &str) -> Result<RawLevel> {
        self.0.edit(edits).map(Self)
    }

    #[wasm_bindgen(unchecked_return_type = "T.RoomPlace[]")]
    pub fn places(&self) -> JsValue {
        to_js(&self.0.places())
    }

    #[wasm_bindgen(js_name = recipeSinceEdits, unchecked_return_type = "T.Recipe | null")]
    pub fn recipe_since_edits(&self) -> JsValue {
        to_js(&self.0.recipe_since_edits())
    }

    #[wasm_bindgen(unchecked_return_type = "T.Direction[] | null")]
    pub fn moves(&self, walk: &str) -> Result<JsValue> {
        let doors = match word("walk", walk)? {
            Walk::Route => self.0.prove().route,
            Walk::Trap => self.0.prove().trap,
        };
        Ok(to_js(&doors.map(|doors| self.0.moves_of(&doors))))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Area[]")]
    pub fn flow(&self) -> JsValue {
        to_js(&self.0.flow())
    }

    #[wasm_bindgen(unchecked_return_type = "T.RuleReport[]")]
    pub fn report(&self) -> JsValue {
        to_js(&self.0.report())
    }

    #[wasm_bindgen(unchecked_return_type = "T.Offer[]")]
    pub fn offers(&self, step: f64) -> Result<JsValue> {
        Ok(to_js(&self.0.offers(step_number(step))?))
    }

    pub fn export(&self, format: &str, given: &str) -> Result<String> {
        self.0.export_with(word::<Format>("format", format)?, &given.parse()?)
    }

    /// Paints the picture that the SVG export holds, sizing the canvas to suit.
    pub fn paint(&self, context: &Context, given: &str) -> Result<()> {
        self.paint_png(context, &given.parse()?)
    }

    /// The same for a figure on a printed page, which is never refused for its size.
    #[wasm_bindgen(js_name = paintFigure)]
    pub fn paint_figure(&self, context: &Context, solution: bool, distances: bool, legend: bool) -> Result<()> {
        let [solution, distances, legend] = [solution, distances && self.0.maze().is_some(), legend].map(Some);
        let print = Print::new(
            &self.0,
            &ExportOptions { title: Some(String::new()), solution, distances, legend, ..ExportOptions::default() },
        )?;
        paint(context, &print, print.size_within(FIGURE_PIXELS))
    }

    /// The same, small. It says whether the level was small enough to be worth it.
    #[wasm_bindgen(js_name = paintPreview)]
    pub fn paint_preview(&self, context: &Context, given: &str) -> Result<bool> {
        if self.0.rooms().len() > 300 || self.0.maze().is_some_and(|maze| maze.walls.len() > 20_000) {
            return Ok(false);
        }
        let print = Print::new(&self.0, &given.parse()?)?;
        paint(context, &print, print.size_within(PREVIEW_PIXELS)).map(|()| true)
    }

    #[wasm_bindgen(js_name = hasRooms)]
    pub fn has_rooms(&self) -> bool {
        self.0.plan().is_some()
    }

    pub fn tabletop(&self, context: &Context, given: &str) -> Result<String> {
        self.0.tabletop_with(&given.parse()?, &|options| self.png(context, options))
    }

    #[wasm_bindgen(unchecked_return_type = "[string, Uint8Array][]")]
    pub fn pack(&self, context: &Context, given: &str) -> Result<js_sys::Array> {
        let files = self.0.pack_with(&given.parse()?, &|options| self.png(context, options))?;
        Ok(files
            .iter()
            .map(|&(name, ref bytes)| js_sys::Array::of2(&name.into(), &js_sys::Uint8Array::new_from_slice(bytes)))
            .collect())
    }

    #[wasm_bindgen(js_name = roomNumbers, unchecked_return_type = "(number | null)[]")]
    pub fn room_numbers(&self) -> JsValue {
        to_js(&self.0.room_numbers())
    }

    pub fn tileset(&self, given: &str) -> Result<String> {
        let sheet = given.parse::<ExportOptions>()?.tileset()?;
        Ok(sheet.map_or_else(|| crate::tileset(self.0.grid()).0.into(), Tileset::file_name))
    }

    #[wasm_bindgen(unchecked_return_type = "[T.TilePlaces, Uint8Array, Int32Array]")]
    pub fn tiles(&self, given: &str) -> Result<js_sys::Array> {
        let map = self.0.tiles(crate::json::read("options", given, 1, |root| root.read())?)?;
        let tiles = js_sys::Uint8Array::new_from_slice(&map.tiles);
        Ok(js_sys::Array::of3(&to_js(&map), &tiles, &js_sys::Int32Array::new_from_slice(&map.rooms)))
    }

    pub fn play(&self) -> RawGame {
        RawGame(self.0.play())
    }

    pub fn resume(&self, save: &str) -> Result<RawGame> {
        self.0.resume(save).map(RawGame)
    }

    /// The game that gave this snapshot.
    pub fn restore(&self, snapshot: &str) -> Result<RawGame> {
        self.0.restore(snapshot).map(RawGame)
    }
}
