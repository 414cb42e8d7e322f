//! The boundary with JavaScript: the only place that names wasm-bindgen, web-sys or js-sys.
//!
//! All input arrives as JSON text. Results leave as text too, since a second serializer for each type would add to the
//! download, except for a move's outcome, which is small and frequent.

mod api;
mod canvas;
mod gamepad;
mod screen;

use crate::Outcome;
use wasm_bindgen::prelude::*;

/// Smaller and quicker than the standard one.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

impl From<crate::Error> for JsValue {
    fn from(error: crate::Error) -> Self {
        js_sys::Error::new(&error.to_string()).into()
    }
}

fn object(outcome: &Outcome) -> JsValue {
    serde_wasm_bindgen::to_value(outcome).unwrap_or_default()
}
