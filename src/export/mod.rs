//! A level in other programs' formats.

mod dot;
pub(crate) mod svg;
mod tiled;

pub use tiled::tileset;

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
        /// A Tiled map, which needs its [`tileset`] beside it.
        Tiled = "tiled",
        /// A Graphviz graph of rooms and doors.
        Dot = "dot",
    }
}

impl Level {
    /// The level as text.
    pub fn export(&self, format: Format) -> Result<String> {
        match format {
            Format::Json => FileKind::Level.write(self).within("level"),
            Format::Svg | Format::SvgSolution => Ok(svg::export(self, format == Format::SvgSolution)),
            Format::Tiled => tiled::export(self),
            Format::Dot => Ok(dot::export(self)),
        }
    }
}
