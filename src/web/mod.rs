//! The boundary with JavaScript: the only place that names wasm-bindgen, web-sys or js-sys.
//!
//! Each method of the API has one binding. Files and recipes arrive as JSON text, and structs leave as JSON that the
//! browser parses, under the TypeScript types that are generated from them.

mod canvas;
mod clew;
mod game;
mod gamepad;
mod input;
mod inquiry;
mod level;
mod screen;

use crate::error::Locate;
use crate::{Error, Result};
use wasm_bindgen::prelude::*;

/// Smaller and quicker than the standard one.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type * as T from "../../www/types.js";"#;

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let details = serde_json::json!({ "code": error.code(), "path": error.path(), "line": error.line() });
        js_sys::Object::assign(&js_sys::Error::new(&error.to_string()), &to_js(&details).into()).into()
    }
}

fn parse(json: &str) -> JsValue {
    js_sys::JSON::parse(json).expect("it was written as JSON")
}

fn to_js(value: &(impl serde::Serialize + ?Sized)) -> JsValue {
    parse(&crate::json::write(value))
}

/// Reads an argument that is one of some words.
fn word<T: std::str::FromStr<Err = Error>>(argument: &str, given: &str) -> Result<T> {
    given.parse().at(argument)
}

/// The browser has Unicode's tables already.
pub(crate) fn fold_unicode(name: &str) -> String {
    js_sys::JsString::from(name).to_upper_case().to_lower_case().normalize("NFC").into()
}
