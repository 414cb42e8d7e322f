//! The files that hold a PNG: a virtual tabletop's, and a game master's pack. The page and the command each paint their own.

use super::{Audience, ExportOptions, Format};
use crate::Result;
use crate::level::Level;
use base64::prelude::{BASE64_STANDARD, Engine};

/// Makes the PNG of some options.
type Painter<'a> = &'a dyn Fn(&ExportOptions) -> Result<Vec<u8>>;

impl Level {
    /// The `uvtt` export with its picture, which takes `style`, `grid` and `cell_size`.
    #[cfg(all(feature = "png", not(target_arch = "wasm32")))]
    pub fn tabletop(&self, options: &ExportOptions) -> Result<String> {
        self.tabletop_with(options, &|options| self.png(options))
    }

    /// All that a game master needs, as the name and the bytes of each file. It takes the options of pictures but `audience`.
    #[cfg(all(feature = "png", not(target_arch = "wasm32")))]
    pub fn pack(&self, options: &ExportOptions) -> Result<Vec<(&'static str, Vec<u8>)>> {
        self.pack_with(options, &|options| self.png(options))
    }

    pub(crate) fn tabletop_with(&self, options: &ExportOptions, paint: Painter) -> Result<String> {
        options.check_for("uvtt", &["audience", "style", "grid", "cellSize"])?;
        super::uvtt::check(self)?;
        let image = BASE64_STANDARD.encode(paint(&options.for_tabletop())?);
        self.export_with(
            Format::Uvtt,
            &ExportOptions { audience: options.audience, image: Some(image), ..ExportOptions::default() },
        )
    }

    pub(crate) fn pack_with(&self, options: &ExportOptions, paint: Painter) -> Result<Vec<(&'static str, Vec<u8>)>> {
        options.check_for(
            "pack",
            &["style", "title", "legend", "grid", "solution", "distances", "scaleBar", "cellSize"],
        )?;
        let players = ExportOptions { audience: Some(Audience::Players), ..options.clone() };
        let mut files = vec![("master.html", self.export_with(Format::Html, options)?.into())];
        if self.plan().is_some() {
            let title = ExportOptions { title: options.title.clone(), ..ExportOptions::default() };
            files.push(("key.md", self.export_with(Format::Key, &title)?.into()));
        }
        files.push(("players.svg", self.export_with(Format::Svg, &players)?.into()));
        files.push(("players.png", paint(&players)?));
        if self.cells() == crate::Cells::Square {
            let ExportOptions { style, grid, cell_size, .. } = *options;
            files.push((
                "table.dd2vtt",
                self.tabletop_with(&ExportOptions { style, grid, cell_size, ..ExportOptions::default() }, paint)?
                    .into(),
            ));
        }
        Ok(files)
    }
}
