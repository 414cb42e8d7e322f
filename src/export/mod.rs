//! A level in other programs' formats.

mod dot;
mod facts;
mod godot;
mod solid;
pub(crate) mod svg;
mod tiled;
mod tileset;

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
    }
}

words! {
    /// How a Tiled map holds its walls.
    pub enum Walls {
        /// As lines between cells.
        Lines = "lines",
        /// As tiles that collide, one thick. Only for levels on squares.
        Tiles = "tiles",
    }
}

/// What an export may be told. A format refuses an option that it does not take.
#[derive(Clone, Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ExportOptions {
    /// For `tiled` and `tmx`; `lines`, if absent. `godot` has only `tiles`.
    pub walls: Option<Walls>,
    /// For `godot`, and walls as tiles: how many tiles a cell becomes each way, from 1, the default, to 32.
    pub scale: Option<u32>,
    /// For `tiled`, `tmx` and `godot` on squares: the side of a tile in pixels, from 8 to 128; 32, if absent.
    pub tile_size: Option<u32>,
}

impl Format {
    /// The names of the options that it takes.
    fn options(self) -> &'static [&'static str] {
        match self {
            Self::Tiled | Self::Tmx | Self::Godot => &["walls", "scale", "tileSize"],
            Self::Json | Self::Svg | Self::SvgSolution | Self::Dot => &[],
        }
    }
}

impl ExportOptions {
    fn check(&self, format: Format) -> Result<()> {
        let Self { walls, scale, tile_size } = self;
        let taken = format.options();
        for (name, is_given) in
            [("walls", walls.is_some()), ("scale", scale.is_some()), ("tileSize", tile_size.is_some())]
        {
            ensure!(
                !is_given || taken.contains(&name), Unknown at name,
                "is not an option of {}, which takes {}", format.word(),
                if taken.is_empty() { "none".into() } else { taken.join(", ") }
            );
        }
        Ok(())
    }

    fn sheet(&self) -> Result<Tileset> {
        Tileset::new(self.tile_size.unwrap_or(Tileset::USUAL_SIZE)).within("options")
    }
}

impl Level {
    /// The level as text.
    pub fn export(&self, format: Format) -> Result<String> {
        self.export_with(format, &ExportOptions::default())
    }

    /// The same, with options.
    pub fn export_with(&self, format: Format, options: &ExportOptions) -> Result<String> {
        options.check(format).within("options")?;
        match format {
            Format::Json => FileKind::Level.write(self).within("level"),
            Format::Svg | Format::SvgSolution => Ok(svg::export(self, format == Format::SvgSolution)),
            Format::Tiled => tiled::json(&tiled::map(self, options)?),
            Format::Tmx => tiled::xml(&tiled::map(self, options)?),
            Format::Godot => godot::export(self, options),
            Format::Dot => Ok(dot::export(self)),
        }
    }
}
