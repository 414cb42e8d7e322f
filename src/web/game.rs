//! What `Game` wraps.

use super::level::RawLevel;
use super::{to_js, word};
use crate::{Direction, Game, Result};
use wasm_bindgen::prelude::*;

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

    /// It may be all that holds its level.
    pub fn weight(&self) -> f64 {
        self.level().weight()
    }

    /// All that it takes to make it again on its level; nothing while a treasure's labyrinth is open.
    pub fn snapshot(&self) -> Option<String> {
        if self.0.puzzle().is_some() { None } else { self.0.snapshot().ok() }
    }

    #[wasm_bindgen(unchecked_return_type = "T.GameState")]
    pub fn state(&self) -> JsValue {
        to_js(&self.0.state())
    }

    #[wasm_bindgen(unchecked_return_type = "T.Direction[]")]
    pub fn moves(&self) -> JsValue {
        to_js(&self.0.moves().collect::<Vec<Direction>>())
    }

    #[wasm_bindgen(unchecked_return_type = "T.Outcome")]
    pub fn go(&mut self, direction: &str) -> Result<JsValue> {
        Ok(to_js(&self.0.go(word("direction", direction)?)))
    }

    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    #[wasm_bindgen(unchecked_return_type = "T.Direction | undefined")]
    pub fn hint(&mut self) -> Option<String> {
        self.0.hint().map(|direction| direction.word().into())
    }

    pub fn describe(&self) -> String {
        self.0.describe()
    }

    pub fn save(&self) -> Result<String> {
        self.0.save()
    }

    pub fn tick(&mut self, milliseconds: f64) {
        self.0.tick(milliseconds);
    }

    pub fn configure(&mut self, settings: &str) -> Result<()> {
        self.0.configure(self.0.settings().with_json(settings)?)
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
