//! What `clew.js` wraps.

use super::object;
use crate::{Direction, Format, Game, Grid, Job, Level, Pickup, Result, json};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = seedNumber)]
pub fn seed_number(text: &str) -> u32 {
    crate::seed_number(text)
}

#[wasm_bindgen(js_name = pickupSeed)]
pub fn pickup_seed(pickup: &str) -> Result<String> {
    Pickup::from_json(pickup)?.seed()
}

#[wasm_bindgen(js_name = fileKind)]
pub fn file_kind(text: &str) -> Result<String> {
    Ok(crate::FileKind::of(text)?.map_or("recipe", crate::FileKind::word).into())
}

#[wasm_bindgen]
pub fn presets() -> String {
    let entries: Vec<_> = crate::PRESETS.iter().map(|(name, file)| format!("\"{name}\":{file}")).collect();
    format!("{{{}}}", entries.join(","))
}

#[wasm_bindgen]
pub fn pieces() -> String {
    crate::PIECES.into()
}

#[wasm_bindgen]
pub fn generators() -> String {
    json::write(&crate::GENERATORS)
}

#[wasm_bindgen]
pub fn tileset(grid: &str) -> Result<Vec<u8>> {
    Ok(crate::tileset(named::<Grid>("grid", grid)?).1.into())
}

pub(super) fn named<T: std::str::FromStr<Err = crate::Error>>(what: &str, word: &str) -> Result<T> {
    word.parse().map_err(|error| error!("{what}: {error}"))
}

/// Anything but a whole number becomes one that is out of range, and so is refused by name.
fn whole(step: f64) -> u32 {
    if f64::from(step as u32) == step { step as u32 } else { u32::MAX }
}

#[wasm_bindgen]
pub struct RawJob(Job);

#[wasm_bindgen]
impl RawJob {
    #[wasm_bindgen(constructor)]
    pub fn new(recipe: &str) -> Result<RawJob> {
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

#[wasm_bindgen]
impl RawLevel {
    pub fn generate(recipe: &str) -> Result<RawLevel> {
        crate::generate(recipe).map(Self)
    }

    pub fn load(text: &str) -> Result<RawLevel> {
        crate::load(text).map(Self)
    }

    pub fn recipe(&self) -> Option<String> {
        self.0.recipe().map(Into::into)
    }

    pub fn grid(&self) -> String {
        self.0.grid().word().into()
    }

    pub fn key(&self) -> String {
        self.0.key()
    }

    pub fn steps(&self) -> u32 {
        self.0.steps()
    }

    pub fn step(&self, number: f64) -> Result<String> {
        self.0.step(whole(number)).map(|step| json::write(&step))
    }

    pub fn at(&self, steps: f64) -> Result<RawLevel> {
        self.0.at(whole(steps)).map(Self)
    }

    pub fn prove(&self) -> String {
        json::write(&self.0.prove())
    }

    #[wasm_bindgen(js_name = movesOf)]
    pub fn moves_of_proof(&self, trap: bool) -> String {
        let proof = self.0.prove();
        json::write(&if trap { proof.trap } else { proof.route }.map(|walk| self.0.moves_of(&walk)))
    }

    pub fn flow(&self) -> String {
        json::write(&self.0.flow())
    }

    pub fn report(&self) -> String {
        json::write(&self.0.report())
    }

    pub fn offers(&self, step: f64) -> Result<String> {
        self.0.offers(whole(step)).map(|offers| json::write(&offers))
    }

    pub fn summary(&self) -> String {
        self.0.summary()
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    pub fn export(&self, format: &str) -> Result<String> {
        self.0.export(named::<Format>("format", format)?)
    }

    pub fn play(&self) -> RawGame {
        RawGame(self.0.play())
    }

    pub fn resume(&self, save: &str) -> Result<RawGame> {
        self.0.resume(save).map(RawGame)
    }
}

#[wasm_bindgen]
pub struct RawGame(pub(super) Game);

#[wasm_bindgen]
impl RawGame {
    pub fn resume(save: &str) -> Result<RawGame> {
        crate::resume(save).map(Self)
    }

    pub fn level(&self) -> RawLevel {
        RawLevel(self.0.level().clone())
    }

    pub fn go(&mut self, direction: &str) -> Result<JsValue> {
        Ok(object(&self.0.go(named("direction", direction)?)))
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    pub fn hint(&mut self) -> Option<String> {
        self.0.hint().map(|direction| direction.word().into())
    }

    pub fn moves(&self) -> String {
        json::write(&self.0.moves().collect::<Vec<Direction>>())
    }

    pub fn state(&self) -> String {
        json::write(&self.0.state())
    }

    pub fn describe(&self) -> String {
        self.0.describe()
    }

    pub fn save(&self) -> String {
        self.0.save()
    }

    pub fn tick(&mut self, milliseconds: f64) {
        self.0.tick(milliseconds as u32);
    }

    pub fn configure(&mut self, settings: &str) -> Result<()> {
        self.0.settings().with_json(settings).map(|settings| self.0.configure(settings))
    }

    #[wasm_bindgen(js_name = openPuzzle)]
    pub fn open_puzzle(&mut self) -> bool {
        self.0.open_puzzle()
    }

    #[wasm_bindgen(js_name = leavePuzzle)]
    pub fn leave_puzzle(&mut self) -> bool {
        self.0.leave_puzzle()
    }
}
