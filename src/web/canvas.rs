//! Painting scenes on a canvas.

use crate::draw::{Color, Paint, Point, Raster, Scene, Segment};
use wasm_bindgen::{Clamped, prelude::*};
use web_sys::{CanvasRenderingContext2d as Context, ImageData};

/// Paints with the scene's origin at a device pixel, and so many device pixels a unit.
pub fn paint(context: &Context, scene: &Scene, [x, y]: [f64; 2], scale: f64) -> Result<(), JsValue> {
    context.set_transform(scale, 0.0, 0.0, scale, x, y)?;
    let across = |at: Point| f64::from(at.0 - scene.origin.0);
    let down = |at: Point| f64::from(at.1 - scene.origin.1);
    context.set_line_cap("round");
    context.set_line_join("round");
    for layer in &scene.layers {
        context.begin_path();
        for segment in &layer.path.segments {
            match *segment {
                Segment::Start(at) => context.move_to(across(at), down(at)),
                Segment::Line(end) => context.line_to(across(end), down(end)),
                Segment::Curve(control, end) => {
                    context.quadratic_curve_to(across(control), down(control), across(end), down(end))
                }
                Segment::Circle(centre, radius) => {
                    context.move_to(across(centre) + f64::from(radius), down(centre));
                    context.arc(across(centre), down(centre), radius.into(), 0.0, std::f64::consts::TAU)?;
                }
            }
        }
        match layer.paint {
            Paint::Fill(color) => {
                context.set_fill_style_str(&css(color));
                context.fill();
            }
            Paint::Line(color, width) | Paint::Dashed(color, width) => {
                let dashes = if matches!(layer.paint, Paint::Dashed(..)) {
                    js_sys::Array::of1(&(2 * width).into())
                } else {
                    js_sys::Array::new()
                };
                context.set_line_dash(&dashes)?;
                context.set_stroke_style_str(&css(color));
                context.set_line_width(width.into());
                context.stroke();
            }
        }
    }
    let mut font = None;
    let mut color = None;
    for text in scene.texts.iter().filter(|text| f64::from(text.size) * scale >= 5.0) {
        if font.replace((text.size, text.centred)) != Some((text.size, text.centred)) {
            context.set_font(&format!("bold {}px sans-serif", text.size));
            context.set_text_align(if text.centred { "center" } else { "left" });
        }
        if color.replace(text.color) != Some(text.color) {
            context.set_fill_style_str(&css(text.color));
        }
        context.fill_text(&text.text, across(text.at), down(text.at))?;
    }
    Ok(())
}

fn css(color: Color) -> String {
    format!("#{:08x}", color.0)
}

pub fn clear(context: &Context) -> Result<(), JsValue> {
    context.reset_transform().map(|()| context.clear_rect(0.0, 0.0, 1e5, 1e5))
}

/// Covers the whole canvas with a colour.
pub fn wash(context: &Context, color: Color) -> Result<(), JsValue> {
    context.set_fill_style_str(&css(color));
    context.reset_transform().map(|()| context.fill_rect(0.0, 0.0, 1e5, 1e5))
}

pub fn resize(context: &Context, width: u32, height: u32) {
    let canvas = context.canvas().unwrap_throw();
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
}

/// Copies a bitmap to a spare canvas, from which it can be drawn at any size.
pub fn upload(spare: &Context, raster: &Raster) -> Result<(), JsValue> {
    resize(spare, raster.width as u32, (raster.pixels.len() / raster.width) as u32);
    spare.put_image_data(
        &ImageData::new_with_u8_clamped_array(Clamped(raster.pixels.as_flattened()), raster.width as u32)?,
        0.0,
        0.0,
    )
}

/// Draws all of another canvas with its corner at a device pixel, scaled.
pub fn copy(context: &Context, source: &Context, [x, y]: [f64; 2], scale: f64) -> Result<(), JsValue> {
    context.set_transform(scale, 0.0, 0.0, scale, x, y)?;
    context.draw_image_with_html_canvas_element(&source.canvas().unwrap_throw(), 0.0, 0.0)
}
