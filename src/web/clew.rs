//! What `clew.js` asks that needs no level.

use super::{parse, to_js};
use crate::{FileKind, IntoRecipe, Pickup, Raw, Result, Table};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// A panic ends in a trap, which says nothing, so its words are kept for `clew.js` to fetch.
#[wasm_bindgen(start)]
fn keep_panics() {
    std::panic::set_hook(Box::new(|panic| LAST_PANIC.set(Some(panic.to_string()))));
}

#[wasm_bindgen]
pub struct RawClew;

#[wasm_bindgen]
impl RawClew {
    #[wasm_bindgen(js_name = takePanic)]
    pub fn take_panic() -> Option<String> {
        LAST_PANIC.take()
    }

    /// The encoding of a file that begins with these bytes, for a `TextDecoder`. The browser has the decoders already.
    pub fn encoding(head: &[u8]) -> String {
        encoding_rs::Encoding::for_bom(head).map_or(encoding_rs::UTF_8, |(encoding, _)| encoding).name().into()
    }

    #[wasm_bindgen(js_name = seedNumber)]
    pub fn seed_number(text: &str) -> u32 {
        crate::seed_number(text)
    }

    #[wasm_bindgen(js_name = pickupSeed)]
    pub fn pickup_seed(pickup: &str) -> Result<String> {
        Pickup::from_json(pickup)?.seed()
    }

    #[wasm_bindgen(js_name = fileKind, unchecked_return_type = "T.FileKind")]
    pub fn file_kind(file: &str) -> Result<String> {
        Ok(if Self::is_graph(file) { "graph" } else { FileKind::of(file)?.map_or("recipe", FileKind::word) }.into())
    }

    #[wasm_bindgen(js_name = isGraph)]
    pub fn is_graph(file: &str) -> bool {
        crate::Design::is_graph(file)
    }

    pub fn book(options: &str) -> Result<String> {
        crate::book(&crate::json::read("options", options, 1, |root| root.read())?)
    }

    #[wasm_bindgen(js_name = maskOfPicture, unchecked_return_type = "string[]")]
    pub fn mask_of_picture(pixels: &[u8], columns: u32, cells: &str) -> Result<JsValue> {
        Ok(to_js(&crate::Mask::of_picture(pixels, columns, super::word("cells", cells)?)?))
    }

    /// With its defaults filled in, without building it.
    #[wasm_bindgen(js_name = completeRecipe, unchecked_return_type = "T.Recipe")]
    pub fn complete_recipe(recipe: &str) -> Result<JsValue> {
        Ok(to_js(&recipe.into_recipe()?))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Generator[]")]
    pub fn generators() -> JsValue {
        to_js(crate::GENERATORS)
    }

    /// Unlike `generators`, it works out no defaults, which an embed would have to wait for.
    #[wasm_bindgen(js_name = fieldNames, unchecked_return_type = "string[]")]
    pub fn field_names() -> JsValue {
        let fields = crate::GENERATORS.iter().flat_map(|generator| generator.fields);
        to_js(&fields.map(|field| field.name).collect::<Vec<_>>())
    }

    #[wasm_bindgen(unchecked_return_type = "Record<T.Preset, T.Grammar>")]
    pub fn presets() -> JsValue {
        to_js(&Table(crate::PRESETS.iter().map(|&(name, file)| (name.into(), Raw::from_json(file.into()))).collect()))
    }

    #[wasm_bindgen(unchecked_return_type = "T.Pieces")]
    pub fn pieces() -> JsValue {
        parse(crate::PIECES)
    }
}
