//! What the element's keys and gamepads go through.

use super::gamepad::{Gamepads, Reading};
use super::to_js;
use crate::view::{Input, Source};
use wasm_bindgen::prelude::*;

/// Outlives each level, so that a button held through a reroll is not pressed again.
#[wasm_bindgen]
pub struct RawInput(Input, Gamepads);

#[wasm_bindgen]
impl RawInput {
    pub fn idle() -> RawInput {
        Self(Input::default(), Gamepads::default())
    }

    /// The move that held keys make now, if any.
    #[wasm_bindgen(unchecked_return_type = "T.Direction | undefined")]
    pub fn keys(&mut self, x: i32, y: i32, now: f64, diagonals: bool) -> Option<String> {
        self.0.hold(Source::Keys, [x, y], now, diagonals).map(|direction| direction.word().into())
    }

    pub fn waiting(&self) -> bool {
        self.0.is_waiting()
    }

    /// Nothing if there is no pad.
    #[wasm_bindgen(unchecked_return_type = "T.PadReading | undefined")]
    pub fn pad(&mut self, now: f64, diagonals: bool) -> JsValue {
        let pads = self.1.read();
        // A pad that has gone must still let go of what it held.
        let Reading { buttons, stick } = pads.unwrap_or_default();
        let reading = self.0.pad(buttons, stick, now, diagonals);
        if pads.is_some() { to_js(&reading) } else { JsValue::UNDEFINED }
    }
}
