//! What `prove` and `review` wrap, at once or in slices.

use super::level::RawLevel;
use super::to_js;
use crate::{Design, Finding, Inquiry, Proof, Result};
use wasm_bindgen::prelude::*;

enum Work {
    Proving(Inquiry<Proof>),
    Reviewing(Inquiry<(Proof, Vec<Finding>)>),
}

#[wasm_bindgen]
pub struct RawInquiry(Work);

fn begin(design: &Design, is_review: bool, options: &str) -> Result<RawInquiry> {
    let options = crate::json::read("options", options, 1, |root| root.read())?;
    Ok(RawInquiry(if is_review {
        Work::Reviewing(design.reviewing(options)?)
    } else {
        Work::Proving(design.proving(options)?)
    }))
}

#[wasm_bindgen]
impl RawInquiry {
    #[wasm_bindgen(js_name = ofFile)]
    pub fn of_file(file: &str, is_review: bool, options: &str) -> Result<RawInquiry> {
        begin(&Design::read(file)?, is_review, options)
    }

    #[wasm_bindgen(js_name = ofLevel)]
    pub fn of_level(level: &RawLevel, is_review: bool, options: &str) -> Result<RawInquiry> {
        begin(&(&level.0).into(), is_review, options)
    }

    pub fn advance(&mut self) -> Option<u32> {
        match &mut self.0 {
            Work::Proving(inquiry) => inquiry.advance(),
            Work::Reviewing(inquiry) => inquiry.advance(),
        }
    }

    /// The proof, or the findings.
    pub fn finish(self) -> JsValue {
        match self.0 {
            Work::Proving(inquiry) => to_js(&inquiry.finish()),
            Work::Reviewing(inquiry) => to_js(&inquiry.finish().1),
        }
    }
}
