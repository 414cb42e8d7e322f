//! SVG of plain paths and text, which any reader can draw.

use crate::buffer::Buffer;
use crate::draw::{Color, Paint, Point, Poster, Scene, Segment, Theme};
use crate::level::Level;

/// XML readers refuse an attribute of many megabytes.
const MOST_SEGMENTS: usize = 100_000;

pub fn export(level: &Level, solution: bool) -> String {
    let Poster { scene, size: Point(width, height), title } = Poster::new(level, solution);
    // 40 pixels a cell, within what readers will render.
    let units = (width.max(height) / 4000).max(if width > 2000 { 3 } else { 1 });
    let [across, down] = [width, height].map(|side| (side / units).max(1));
    let paper = Theme::PRINT.paper.hex();
    let head = format!(
        r#" width="{across}" height="{down}"><title>{}</title><rect width="{width}" height="{height}" fill="{paper}"/"#,
        escape(&title)
    );
    document(&scene, Point(width, height), &head)
}

/// `head` continues the root's opening tag, and is left for this to close.
pub fn document(scene: &Scene, Point(width, height): Point, head: &str) -> String {
    let mut svg = Buffer::default();
    svg.add(&format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"{head}>"#));
    svg.add(
        "\n<g stroke-linecap=\"round\" stroke-linejoin=\"round\" font-family=\"sans-serif\" font-weight=\"bold\">\n",
    );
    for layer in &scene.layers {
        let paint = match layer.paint {
            Paint::Fill(color) => paint("fill", color),
            Paint::Line(color, width) => format!(r#"fill="none" stroke-width="{width}" {}"#, paint("stroke", color)),
            Paint::Dashed(color, width) => format!(
                r#"fill="none" stroke-width="{width}" stroke-dasharray="{}" {}"#,
                2 * width,
                paint("stroke", color)
            ),
        };
        let mut rest = &layer.path.segments[..];
        while !rest.is_empty() {
            let end = (MOST_SEGMENTS..rest.len())
                .find(|&index| matches!(rest[index], Segment::Start(_)))
                .unwrap_or(rest.len());
            svg.add("<path ").add(&paint).add(" d=\"");
            trace(&rest[..end], scene.origin, &mut svg);
            svg.add("\"/>\n");
            rest = &rest[end..];
        }
    }
    for text in &scene.texts {
        let Point(x, y) = text.at - scene.origin;
        let anchor = if text.centred { "middle" } else { "start" };
        svg.add(&format!(
            r#"<text x="{x}" y="{y}" font-size="{}" text-anchor="{anchor}" {}>{}</text>"#,
            text.size,
            paint("fill", text.color),
            escape(&text.text)
        ));
        svg.add("\n");
    }
    svg.add("</g></svg>\n");
    svg.finish()
}

/// Relative steps are shorter than absolute ones.
fn trace(segments: &[Segment], origin: Point, svg: &mut Buffer) {
    fn write(svg: &mut Buffer, command: u8, Point(x, y): Point) -> &mut Buffer {
        svg.number(command, x).number(b' ', y)
    }
    let mut pen = origin;
    for &segment in segments {
        let (Segment::Start(end) | Segment::Line(end) | Segment::Curve(_, end) | Segment::Circle(end, _)) = segment;
        match segment {
            Segment::Start(_) => write(svg, b'M', end - origin),
            Segment::Line(_) => write(svg, b'l', end - pen),
            Segment::Curve(control, _) => write(write(svg, b'q', control - pen), b' ', end - pen),
            Segment::Circle(_, radius) => {
                write(svg, b'M', end - origin - Point(radius, 0));
                for across in [2 * radius, -2 * radius] {
                    write(write(svg, b'a', Point(radius, radius)).add(" 0 1 1"), b' ', Point(across, 0));
                }
                &mut *svg
            }
        };
        pen = end;
    }
}

fn paint(attribute: &str, color: Color) -> String {
    match color.opacity() {
        100 => format!(r#"{attribute}="{}""#, color.hex()),
        percent => format!(r#"{attribute}="{}" {attribute}-opacity="0.{percent:02}""#, color.hex()),
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    crate::text::escape(text, &[('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;")], &mut escaped);
    escaped
}
