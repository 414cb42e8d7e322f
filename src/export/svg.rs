//! SVG of plain paths and text, which any reader can draw.

use super::Print;
use crate::buffer::Buffer;
use crate::draw::{Color, Layer, Paint, Point, Segment};

/// librsvg refuses much longer paths, and XML readers an attribute of many megabytes.
const MOST_SEGMENTS: usize = 10_000;
/// It applies only to a file that is opened by itself, and fits that on one sheet.
const PRINT_STYLE: &str = "<style>@media print{svg:root{width:100%;height:100%}}</style>";

pub fn export(print: &Print) -> String {
    drawing(print, PRINT_STYLE)
}

/// Its coordinates are the picture's own, whatever lies around the map.
pub fn drawing(print: &Print, head: &str) -> String {
    let scene = &print.poster.scene;
    let [Point(left, top), Point(width, height)] = [scene.origin, print.poster.size];
    let [across, down] = print.size(if width > 2000 { 33 } else { 100 });
    let mut svg = Buffer::default();
    svg.add(&format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" width="{across}" height="{down}"><title>{}</title>{head}"#,
        escape(&print.title)
    ));
    svg.add(&format!(
        r##"<rect class="paper" x="{left}" y="{top}" width="{width}" height="{height}" fill="#ffffff"/>"##
    ));
    svg.add(
        "\n<g stroke-linecap=\"round\" stroke-linejoin=\"round\" font-family=\"sans-serif\" font-weight=\"bold\">\n",
    );
    for group in scene.layers.chunk_by(|a, b| a.depth.class() == b.depth.class()) {
        svg.add("<g class=\"").add(group[0].depth.class()).add("\">\n");
        group.iter().for_each(|layer| paths(layer, &mut svg));
        svg.add("</g>\n");
    }
    svg.add("<g class=\"lettering\">\n");
    for text in &scene.texts {
        let Point(x, y) = text.at;
        let anchor = if text.centred { "middle" } else { "start" };
        svg.add(&format!(
            r#"<text x="{x}" y="{y}" font-size="{}" text-anchor="{anchor}" {}>{}</text>"#,
            text.size,
            paint("fill", text.color),
            escape(&text.text)
        ));
        svg.add("\n");
    }
    svg.add("</g></g></svg>\n");
    svg.finish()
}

fn paths(layer: &Layer, svg: &mut Buffer) {
    let attributes = match layer.paint {
        Paint::Fill(color) => paint("fill", color),
        Paint::Line(color, width) => format!(r#"fill="none" stroke-width="{width}" {}"#, paint("stroke", color)),
        Paint::Dashed(color, width) => {
            format!(r#"fill="none" stroke-width="{width}" stroke-dasharray="{}" {}"#, 2 * width, paint("stroke", color))
        }
    };
    let is_fill = matches!(layer.paint, Paint::Fill(_));
    let mut rest = &layer.path.segments[..];
    let mut pen = Point(0, 0);
    while !rest.is_empty() {
        // A line can be cut anywhere, but a filled shape must stay whole, and with its holes.
        let end =
            (MOST_SEGMENTS..rest.len()).find(|&index| !is_fill || begins_shape(&rest[index..])).unwrap_or(rest.len());
        svg.add("<path ").add(&attributes).add(" d=\"");
        pen = trace(pen, &rest[..end], svg);
        svg.add("\"/>\n");
        rest = &rest[end..];
    }
}

/// Whether these begin with an outline that goes clockwise, as no hole does.
fn begins_shape(segments: &[Segment]) -> bool {
    let Segment::Start(first) = segments[0] else { return matches!(segments[0], Segment::Circle(..)) };
    let mut area = 0;
    let mut last = Point(0, 0);
    for segment in &segments[1..] {
        let (Segment::Line(end) | Segment::Curve(_, end)) = *segment else { break };
        let next = end - first;
        area += i64::from(last.0) * i64::from(next.1) - i64::from(last.1) * i64::from(next.0);
        last = next;
    }
    area > 0
}

/// Relative steps are shorter than absolute ones. It goes on from where an earlier path ended, and says where it does.
fn trace(mut pen: Point, segments: &[Segment], svg: &mut Buffer) -> Point {
    fn write(svg: &mut Buffer, command: u8, Point(x, y): Point) -> &mut Buffer {
        svg.number(command, x).number(b' ', y)
    }
    if matches!(segments[0], Segment::Line(_) | Segment::Curve(..)) {
        write(svg, b'M', pen);
    }
    for &segment in segments {
        let (Segment::Start(end) | Segment::Line(end) | Segment::Curve(_, end) | Segment::Circle(end, _)) = segment;
        match segment {
            Segment::Start(_) => write(svg, b'M', end),
            Segment::Line(_) => write(svg, b'l', end - pen),
            Segment::Curve(control, _) => write(write(svg, b'q', control - pen), b' ', end - pen),
            Segment::Circle(_, radius) => {
                write(svg, b'M', end - Point(radius, 0));
                for across in [2 * radius, -2 * radius] {
                    write(write(svg, b'a', Point(radius, radius)).add(" 0 1 1"), b' ', Point(across, 0));
                }
                &mut *svg
            }
        };
        pen = end;
    }
    pen
}

fn paint(attribute: &str, color: Color) -> String {
    match color.opacity() {
        100 => format!(r#"{attribute}="{}""#, color.hex()),
        percent => format!(r#"{attribute}="{}" {attribute}-opacity="0.{percent:02}""#, color.hex()),
    }
}

pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    crate::text::escape(text, &[('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;")], &mut escaped);
    escaped
}
