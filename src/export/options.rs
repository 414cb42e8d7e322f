//! What an export may be told.

use super::{Format, Tileset};
use crate::Result;
use crate::error::Locate;

words! {
    /// How a Tiled map holds its walls.
    pub enum Walls {
        /// As lines between cells.
        Lines = "lines",
        /// As tiles that collide, one thick. Only for levels on squares.
        Tiles = "tiles",
    }
}

words! {
    /// How a picture is drawn.
    pub enum Style {
        /// As on the screen.
        Colour = "colour",
        /// In black and white alone, for a photocopier.
        Ink = "ink",
    }
}

words! {
    /// Who may see a picture.
    pub enum Audience {
        /// It shows everything.
        Master = "master",
        /// It has no numbers, notes, items, locks, goal or solution, and no trace of a secret door or room.
        Players = "players",
        /// The same, but secret rooms are there, behind unmarked walls. It is for a tabletop that hides them itself.
        Table = "table",
    }
}

/// What an export may be told. A format refuses an option that it does not take.
#[derive(Clone, Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ExportOptions {
    /// For `tiled` and `tmx`: `lines`, the default, or `tiles`. `godot` has only `tiles`.
    pub walls: Option<Walls>,
    /// For `godot`, and walls as tiles: how many tiles a cell becomes each way, from 1, the default, to 32.
    pub scale: Option<u32>,
    /// For `tiled`, `tmx` and `godot` on squares: the side of a tile in pixels, from 8 to 128; 32, if absent.
    pub tile_size: Option<u32>,
    /// For pictures: `colour`, the default, or `ink`.
    pub style: Option<Style>,
    /// For pictures and `uvtt`: `master`, the default, `players` or `table`.
    pub audience: Option<Audience>,
    /// For pictures and `key`. If it is absent the seed is used, and if it is empty there is none.
    pub title: Option<String>,
    /// Whether a picture explains its symbols, as it does by default.
    pub legend: Option<bool>,
    /// Whether a picture numbers its rooms. By default only `html` does.
    pub numbers: Option<bool>,
    /// Whether a picture shows the cells. By default built rooms do.
    pub grid: Option<bool>,
    /// Whether a picture shows the winning route.
    pub solution: Option<bool>,
    /// Whether a labyrinth in colour shows how far each cell lies from the start.
    pub distances: Option<bool>,
    /// For pictures: what a cell stands for, such as `5 ft`, to be shown on a bar.
    pub scale_bar: Option<String>,
    /// For pictures: how many pixels wide a cell is, from 1 to 400.
    pub cell_size: Option<u32>,
    /// For `uvtt`: its picture, as a PNG in base64.
    pub image: Option<String>,
}

const PICTURE: &[&str] =
    &["style", "audience", "title", "legend", "numbers", "grid", "solution", "distances", "scaleBar", "cellSize"];

impl Format {
    /// The names of the options that it takes.
    fn options(self) -> &'static [&'static str] {
        match self {
            Self::Tiled | Self::Tmx | Self::Godot => &["walls", "scale", "tileSize"],
            Self::Svg | Self::SvgSolution | Self::Html => PICTURE,
            Self::Uvtt => &["audience", "image"],
            Self::Key => &["title"],
            Self::Json | Self::Dot => &[],
        }
    }
}

/// From JSON, as forgiving as our other files.
impl std::str::FromStr for ExportOptions {
    type Err = crate::Error;

    fn from_str(json: &str) -> Result<Self> {
        // A tabletop's picture is among them.
        crate::json::read("options", json, 256, |root| root.read())
    }
}

impl ExportOptions {
    pub(super) fn check(&self, format: Format) -> Result<()> {
        self.check_for(format.word(), format.options())
    }

    pub(super) fn check_for(&self, export: &str, taken: &[&str]) -> Result<()> {
        self.check_each(export, taken).within("options")
    }

    fn check_each(&self, export: &str, taken: &[&str]) -> Result<()> {
        let Self {
            walls,
            scale,
            tile_size,
            style,
            audience,
            title,
            legend,
            numbers,
            grid,
            solution,
            distances,
            scale_bar,
            cell_size,
            image,
        } = self;
        let given = [
            ("walls", walls.is_some()),
            ("scale", scale.is_some()),
            ("tileSize", tile_size.is_some()),
            ("style", style.is_some()),
            ("audience", audience.is_some()),
            ("title", title.is_some()),
            ("legend", legend.is_some()),
            ("numbers", numbers.is_some()),
            ("grid", grid.is_some()),
            ("solution", solution.is_some()),
            ("distances", distances.is_some()),
            ("scaleBar", scale_bar.is_some()),
            ("cellSize", cell_size.is_some()),
            ("image", image.is_some()),
        ];
        for (name, is_given) in given {
            ensure!(
                !is_given || taken.contains(&name), Unknown at name,
                "is not an option of {export}, which takes {}",
                if taken.is_empty() { "none".into() } else { taken.join(", ") }
            );
        }
        for (name, text, most) in [("title", title, 1100), ("scaleBar", scale_bar, 100)] {
            ensure!(text.as_ref().is_none_or(|text| text.chars().count() <= most), Limit at name, "has over {most} characters");
        }
        self.cell_size.map_or(Ok(()), |size| crate::recipe::check_range(size, [1, 400]).at("cellSize"))
    }

    pub(super) fn sheet(&self) -> Result<Tileset> {
        Tileset::new(self.tile_size.unwrap_or(Tileset::USUAL_SIZE)).within("options")
    }

    pub(super) fn is_for_master(&self) -> bool {
        self.audience.is_none_or(|audience| audience == Audience::Master)
    }
}
