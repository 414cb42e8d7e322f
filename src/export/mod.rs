//! A level in other programs' formats.

mod dot;
mod facts;
mod godot;
mod key;
mod options;
#[cfg(any(feature = "png", feature = "web"))]
mod pack;
mod picture;
mod solid;
mod svg;
mod tiled;
mod tileset;
mod uvtt;

pub(crate) use key::printable_page;
pub use options::{Audience, ExportOptions, Style, Walls};
pub(crate) use picture::Print;
pub(crate) use svg::{drawing, escape};
pub use tiled::tileset;
pub use tileset::Tileset;

use crate::error::Locate;
use crate::level::Level;
use crate::{FileKind, Result};

words! {
    /// What a level can be written as.
    pub enum Format {
        /// The level file, which [`load`](crate::load) reads back.
        Json = "json",
        /// A map with a legend, fit to print.
        Svg = "svg",
        /// The same, with the winning route drawn in.
        SvgSolution = "svg-solution",
        /// A Tiled map in JSON, which needs its tileset beside it.
        Tiled = "tiled",
        /// A Graphviz graph of rooms and doors.
        Dot = "dot",
        /// A Tiled map in XML, likewise.
        Tmx = "tmx",
        /// A Godot 4 scene that needs no other file.
        Godot = "godot",
        /// Universal VTT, for a virtual tabletop.
        Uvtt = "uvtt",
        /// The key to a numbered map's rooms, in Markdown.
        Key = "key",
        /// The numbered map and its key, as a page to print.
        Html = "html",
    }
}

impl Level {
    /// The level as text.
    pub fn export(&self, format: Format) -> Result<String> {
        self.export_with(format, &ExportOptions::default())
    }

    /// The same, with options.
    pub fn export_with(&self, format: Format, options: &ExportOptions) -> Result<String> {
        options.check(format)?;
        match format {
            Format::Json => FileKind::Level.write(self).within("level"),
            Format::Svg => Ok(svg::export(&Print::new(self, options)?)),
            Format::SvgSolution => {
                self.export_with(Format::Svg, &ExportOptions { solution: Some(true), ..options.clone() })
            }
            Format::Uvtt => uvtt::export(self, options),
            Format::Key => key::markdown(self, options),
            Format::Html => key::html(self, options),
            Format::Tiled => tiled::json(&tiled::map(self, options)?),
            Format::Tmx => tiled::xml(&tiled::map(self, options)?),
            Format::Godot => godot::export(self, options),
            Format::Dot => Ok(dot::export(self)),
        }
    }
}
