//! A Tiled map: tile layers, and object layers for doors, items, the two ends, rooms and markers.

mod lines;
mod model;
mod objects;
mod tiles;
mod xml;

pub use xml::xml;

use super::{ExportOptions, Tileset, Walls};
use crate::error::Locate;
use crate::grid::Grid;
use crate::level::Level;
use crate::{Result, json};
use model::TiledMap;

/// No reader opens more, and a JavaScript string holds little more.
const MEGABYTES: usize = 400;

/// The file name and the PNG of the five plain floors that a Tiled export refers to when it is given no options:
/// room, corridor, start, goal and space. It belongs beside the map.
pub fn tileset(grid: Grid) -> (&'static str, &'static [u8]) {
    match grid {
        Grid::Square => ("clew-tiles-square.png", include_bytes!("../../../assets/clew-tiles-square.png")),
        Grid::Hex => ("clew-tiles-hex.png", include_bytes!("../../../assets/clew-tiles-hex.png")),
    }
}

impl ExportOptions {
    /// The picture that a Tiled map with these options needs beside it; `None` if that is the plain [`tileset`].
    pub fn tileset(&self) -> Result<Option<Tileset>> {
        let sheet = self.sheet()?;
        Ok((self.walls == Some(Walls::Tiles) || sheet.tile_size() != Tileset::USUAL_SIZE).then_some(sheet))
    }
}

pub fn map(level: &Level, options: &ExportOptions) -> Result<TiledMap> {
    if options.walls == Some(Walls::Tiles) {
        return tiles::map(level, options);
    }
    check_for_lines(level, options).within("options")?;
    lines::map(level, options.tileset()?)
}

fn check_for_lines(level: &Level, options: &ExportOptions) -> Result<()> {
    ensure!(options.scale.is_none_or(|scale| scale == 1), Invalid at "scale", "needs \"walls\" to be \"tiles\"");
    let fits = level.grid() == Grid::Square || options.tile_size.is_none();
    ensure!(fits, Invalid at "tileSize", "is for levels on squares; a hex is always 56 × 64 pixels");
    Ok(())
}

fn too_large() -> crate::Error {
    refusal!(Limit, "would pass the limit of {MEGABYTES} MB on a Tiled map. Use a smaller level").at("level")
}

pub fn json(map: &TiledMap) -> Result<String> {
    Ok(json::write_within(map, MEGABYTES << 20).ok_or_else(too_large)? + "\n")
}
