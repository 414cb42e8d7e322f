//! The same map as TMX.

use super::model::{Content, Layer, Object, Orientation, Pixel, Property, TiledMap, Tileset};
use super::{MEGABYTES, too_large};
use crate::Result;
use crate::buffer::Buffer;

/// A reader would turn bare line breaks and tabs in an attribute into spaces.
const ESCAPES: [(char, &str); 7] =
    [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\n', "&#10;"), ('\r', "&#13;"), ('\t', "&#9;")];

#[derive(Default)]
struct Xml(Buffer);

pub fn xml(map: &TiledMap) -> Result<String> {
    let mut xml = Xml::default();
    xml.raw("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map").text("version", map.version);
    xml.text("tiledversion", map.tiledversion);
    match map.orientation {
        Orientation::Orthogonal => xml.text("orientation", "orthogonal"),
        Orientation::Hexagonal { staggeraxis, staggerindex, hexsidelength } => xml
            .text("orientation", "hexagonal")
            .text("staggeraxis", staggeraxis)
            .text("staggerindex", staggerindex)
            .number("hexsidelength", hexsidelength),
    };
    xml.text("renderorder", map.renderorder).size(map.width, map.height);
    xml.number("tilewidth", map.tilewidth).number("tileheight", map.tileheight).number("infinite", map.infinite.into());
    xml.number("nextlayerid", map.nextlayerid).number("nextobjectid", map.nextobjectid).raw(">\n");
    xml.tileset(&map.tilesets[0]);
    for layer in &map.layers {
        xml.layer(layer);
    }
    xml.raw("</map>\n");
    let text = xml.0.finish();
    if text.len() > MEGABYTES << 20 { Err(too_large()) } else { Ok(text) }
}

impl Xml {
    fn raw(&mut self, markup: &str) -> &mut Self {
        self.0.add(markup);
        self
    }

    fn text(&mut self, name: &str, text: &str) -> &mut Self {
        let mut escaped = String::new();
        crate::text::escape(text, &ESCAPES, &mut escaped);
        self.raw(" ").raw(name).raw("=\"").raw(&escaped).raw("\"")
    }

    fn number(&mut self, name: &str, number: i32) -> &mut Self {
        self.0.add(" ").add(name).add("=").number(b'"', number).add("\"");
        self
    }

    fn size(&mut self, width: i32, height: i32) -> &mut Self {
        self.number("width", width).number("height", height)
    }

    fn tileset(&mut self, tileset: &Tileset) {
        self.raw("<tileset").number("firstgid", tileset.firstgid).text("name", tileset.name);
        self.number("tilewidth", tileset.tilewidth).number("tileheight", tileset.tileheight);
        self.number("tilecount", tileset.tilecount).number("columns", tileset.columns).raw(">\n<image");
        self.text("source", &tileset.image).size(tileset.imagewidth, tileset.imageheight).raw("/>\n");
        for tile in &tileset.tiles {
            self.raw("<tile").number("id", tile.id.into()).text("type", tile.r#type).raw(">");
            self.properties(&tile.properties);
            if let Some(shapes) = &tile.objectgroup {
                self.layer(shapes);
            }
            self.raw("</tile>\n");
        }
        self.raw("</tileset>\n");
    }

    fn layer(&mut self, layer: &Layer) {
        let is_tiles = matches!(layer.content, Content::Tiles { .. } | Content::Chunks { .. });
        self.raw(if is_tiles { "<layer" } else { "<objectgroup" }).number("id", layer.id).text("name", layer.name);
        match &layer.content {
            Content::Tiles { width, height, data } => {
                self.size(*width, *height).raw(">\n<data encoding=\"csv\">").csv(data, *width);
            }
            Content::Chunks { width, height, chunks, .. } => {
                self.size(*width, *height).raw(">\n<data encoding=\"csv\">\n");
                for chunk in chunks {
                    self.raw("<chunk").number("x", chunk.x).number("y", chunk.y).size(chunk.width, chunk.height);
                    self.raw(">").csv(&chunk.data, chunk.width).raw("</chunk>\n");
                }
            }
            Content::Objects { draworder, objects } => {
                self.text("draworder", draworder).raw(">\n");
                objects.iter().for_each(|object| self.object(object));
            }
            Content::Walls { draworder, objects } => {
                self.text("draworder", draworder).raw(">\n");
                objects.objects().for_each(|object| self.object(&object));
            }
        }
        self.raw(if is_tiles { "</data>\n</layer>\n" } else { "</objectgroup>\n" });
    }

    fn csv(&mut self, data: &[u8], width: i32) -> &mut Self {
        for (y, row) in data.chunks(width as usize).enumerate() {
            self.0.add(if y == 0 { "" } else { "," }).number(b'\n', row[0].into());
            for &gid in &row[1..] {
                self.0.number(b',', gid.into());
            }
        }
        self.raw("\n")
    }

    fn object(&mut self, object: &Object) {
        self.raw("<object").number("id", object.id);
        for (name, text) in [("name", &object.name), ("type", &object.r#type)] {
            if !text.is_empty() {
                self.text(name, text);
            }
        }
        if let Some(gid) = object.gid {
            self.number("gid", gid.into());
        }
        self.number("x", object.x).number("y", object.y);
        if object.width > 0 {
            self.size(object.width, object.height);
        }
        self.raw(">").properties(&object.properties);
        if object.point {
            self.raw("<point/>");
        } else if let Some(points) = &object.polyline {
            self.raw("<polyline").points(points);
        } else if let Some(points) = &object.polygon {
            self.raw("<polygon").points(points);
        }
        self.raw("</object>\n");
    }

    fn points(&mut self, points: &[Pixel]) {
        self.raw(" points=");
        for (index, &Pixel { x, y }) in points.iter().enumerate() {
            self.0.number(if index == 0 { b'"' } else { b' ' }, x).number(b',', y);
        }
        self.raw("\"/>");
    }

    fn properties(&mut self, properties: &[Property]) {
        if properties.is_empty() {
            return;
        }
        self.raw("<properties>");
        for Property { name, r#type, value } in properties {
            let text = value.parse::<String>().unwrap_or_else(|| value.get().into());
            self.raw("<property").text("name", name).text("type", r#type).text("value", &text).raw("/>");
        }
        self.raw("</properties>");
    }
}
