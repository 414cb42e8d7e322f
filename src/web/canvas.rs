//! Painting scenes on a canvas.

use crate::draw::{Color, Paint, Point, Raster, Scene};
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::{CanvasRenderingContext2d as Context, ImageData, Path2d};

/// A scene whose paths the browser has parsed, ready to be painted many times.
pub struct Prepared {
    scene: Scene,
    paths: Vec<Path2d>,
}

impl Prepared {
    pub fn new(mut scene: Scene) -> Result<Self, JsValue> {
        let paths = scene.layers.iter_mut().map(|layer| Path2d::new_with_path_string(&std::mem::take(&mut layer.path.data)));
        Ok(Self { paths: paths.collect::<Result<_, _>>()?, scene })
    }

    pub fn origin(&self) -> Point {
        self.scene.origin
    }

    /// Paints with the scene's origin at a device pixel, and so many device pixels a unit.
    pub fn paint(&self, context: &Context, [x, y]: [f64; 2], scale: f64) -> Result<(), JsValue> {
        context.set_transform(scale, 0.0, 0.0, scale, x, y)?;
        context.set_line_cap("round");
        context.set_line_join("round");
        for (layer, path) in self.scene.layers.iter().zip(&self.paths) {
            match layer.paint {
                Paint::Fill(color) => {
                    context.set_fill_style_str(&css(color));
                    context.fill_with_path_2d(path);
                }
                Paint::Line(color, width) | Paint::Dashed(color, width) => {
                    let dashes = if matches!(layer.paint, Paint::Dashed(..)) { js_sys::Array::of1(&(2 * width).into()) } else { js_sys::Array::new() };
                    context.set_line_dash(&dashes)?;
                    context.set_stroke_style_str(&css(color));
                    context.set_line_width(width.into());
                    context.stroke_with_path(path);
                }
            }
        }
        let mut font = None;
        for text in self.scene.texts.iter().filter(|text| f64::from(text.size) * scale >= 4.0) {
            if font.replace((text.size, text.centred)) != Some((text.size, text.centred)) {
                context.set_font(&format!("bold {}px sans-serif", text.size));
                context.set_text_align(if text.centred { "center" } else { "left" });
            }
            context.set_fill_style_str(&css(text.color));
            context.fill_text(&text.text, text.at.0.into(), text.at.1.into())?;
        }
        Ok(())
    }
}

fn css(color: Color) -> String {
    format!("#{:08x}", color.0)
}

/// Covers the whole canvas with a colour.
pub fn wash(context: &Context, color: Color) -> Result<(), JsValue> {
    let canvas = context.canvas().unwrap_throw();
    context.reset_transform()?;
    context.set_fill_style_str(&css(color));
    context.fill_rect(0.0, 0.0, canvas.width().into(), canvas.height().into());
    Ok(())
}

/// Copies a bitmap to a spare canvas, from which it can be drawn at any size.
pub fn upload(spare: &Context, raster: &Raster) -> Result<(), JsValue> {
    let image = ImageData::new_with_u8_clamped_array(Clamped(raster.pixels.as_flattened()), raster.width as u32)?;
    let canvas = spare.canvas().unwrap_throw();
    if (canvas.width(), canvas.height()) != (image.width(), image.height()) {
        canvas.set_width(image.width());
        canvas.set_height(image.height());
    }
    spare.put_image_data(&image, 0.0, 0.0)
}
