//! SVG of plain paths and text, which any reader can draw.

use crate::draw::{Color, Paint, Point, Poster, Scene, Theme};
use crate::level::Level;

/// XML readers refuse an attribute of many megabytes.
const LONGEST_PATH: usize = 1 << 20;

pub fn export(level: &Level, solution: bool) -> String {
    let Poster { scene, size: Point(width, height), title } = Poster::new(level, solution);
    // 40 pixels a cell, within what readers will render.
    let units = (width.max(height) / 4000).max(if width > 2000 { 3 } else { 1 });
    let (across, down, paper) = ((width / units).max(1), (height / units).max(1), Theme::PRINT.paper.hex());
    let head = format!(r#" width="{across}" height="{down}"><title>{}</title><rect width="{width}" height="{height}" fill="{paper}"/"#, escape(&title));
    document(&scene, Point(width, height), &head)
}

/// `head` continues the root's opening tag, and is left for this to close.
pub fn document(scene: &Scene, Point(width, height): Point, head: &str) -> String {
    let mut svg = String::with_capacity(scene.layers.iter().map(|layer| layer.path.data.len() + 200).sum());
    svg += &format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"{head}>"#);
    svg += "\n<g stroke-linecap=\"round\" stroke-linejoin=\"round\" font-family=\"sans-serif\" font-weight=\"bold\">\n";
    for layer in &scene.layers {
        let paint = match layer.paint {
            Paint::Fill(color) => paint("fill", color),
            Paint::Line(color, width) => format!(r#"fill="none" stroke-width="{width}" {}"#, paint("stroke", color)),
            Paint::Dashed(color, width) => format!(r#"fill="none" stroke-width="{width}" stroke-dasharray="{}" {}"#, 2 * width, paint("stroke", color)),
        };
        let mut rest = layer.path.data.as_str();
        while !rest.is_empty() {
            let end = rest.get(LONGEST_PATH..).and_then(|tail| tail.find('M')).map_or(rest.len(), |end| end + LONGEST_PATH);
            svg.extend(["<path ", &paint, " d=\"", &rest[..end], "\"/>\n"]);
            rest = &rest[end..];
        }
    }
    for text in &scene.texts {
        let (Point(x, y), anchor) = (text.at, if text.centred { "middle" } else { "start" });
        svg += &format!(r#"<text x="{x}" y="{y}" font-size="{}" text-anchor="{anchor}" {}>{}</text>"#, text.size, paint("fill", text.color), escape(&text.text));
        svg += "\n";
    }
    svg + "</g></svg>\n"
}

fn paint(attribute: &str, color: Color) -> String {
    match color.opacity() {
        100 => format!(r#"{attribute}="{}""#, color.hex()),
        percent => format!(r#"{attribute}="{}" {attribute}-opacity="0.{percent:02}""#, color.hex()),
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    crate::json::escape(text, &[(b'&', "&amp;"), (b'<', "&lt;"), (b'>', "&gt;")], &mut escaped);
    escaped
}
