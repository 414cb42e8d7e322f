//! The boundary with JavaScript: the only place that names wasm-bindgen, web-sys or js-sys.
//!
//! All input arrives as JSON text. All but plain lists leave as text too, since a second serializer for each type would
//! add to the download.

mod api;
mod canvas;
mod gamepad;
mod screen;

use wasm_bindgen::prelude::*;

/// Smaller and quicker than the standard one.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

impl From<crate::Error> for JsValue {
    fn from(error: crate::Error) -> Self {
        js_sys::Error::new(&error.to_string()).into()
    }
}

fn list(texts: &[&str]) -> JsValue {
    serde_wasm_bindgen::to_value(texts).unwrap_or_default()
}

/// The browser has Unicode's tables already.
pub(crate) fn fold_unicode(name: &str) -> String {
    js_sys::JsString::from(name).to_upper_case().to_lower_case().normalize("NFC").into()
}
