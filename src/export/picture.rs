//! A level's picture as its options ask for it, and that as a PNG.

use super::{Audience, ExportOptions, Format, Style};
use crate::draw::{CELL, Finish, Point, Poster, PosterOptions, Theme};
use crate::level::Level;
use crate::{Result, slices};

/// The longest side of a picture whose cells are given no size. Every browser can make a canvas of it.
const LONGEST_SIDE: i64 = 4096;
/// The same where they are given one, which a phone may refuse.
const LONGEST_ASKED_FOR: i64 = 16_384;
const MOST_PIXELS: i64 = 128 << 20;

pub(crate) struct Print {
    pub poster: Poster,
    pub title: String,
    cell_size: Option<u32>,
}

impl Level {
    /// The copy of it that an audience may see.
    pub(super) fn seen_by(&self, audience: Option<Audience>) -> Self {
        match audience {
            None | Some(Audience::Master) => self.clone(),
            Some(others) => self.without_spoilers(others == Audience::Table),
        }
    }

    /// The seed would give players the whole level, so only the master's title has it.
    pub(super) fn title(&self, options: &ExportOptions) -> String {
        let origin = self.origin();
        let recipe: Option<serde_json::Value> = self.recipe().and_then(|recipe| serde_json::from_str(recipe).ok());
        let preset = recipe
            .as_ref()
            .and_then(|recipe| recipe["preset"].as_str())
            .filter(|preset| ["temple", "castle", "forest"].contains(preset));
        match (&options.title, preset.unwrap_or(&origin.generator)) {
            (Some(title), _) => title.trim().into(),
            (None, "") => "Clew level".into(),
            (None, kind) if options.is_for_master() && !origin.seed.is_empty() => {
                format!("Clew {kind} · seed {}", origin.seed.chars().take(1000).collect::<String>())
            }
            (None, kind) => format!("Clew {kind}"),
        }
    }

    /// Its picture, with the options of `svg`. It is at most 4,096 pixels a side, unless `cell_size` asks for more.
    #[cfg(all(feature = "png", not(target_arch = "wasm32")))]
    pub fn png(&self, options: &ExportOptions) -> Result<Vec<u8>> {
        use resvg::{tiny_skia, usvg};
        let print = Print::new(self, options)?;
        let [width, height] = print.png_size()?;
        let mut settings = usvg::Options::default();
        let fonts = settings.fontdb_mut();
        fonts.load_font_data(dejavu::sans::bold().into());
        // Looking through a machine's fonts takes a while, and only other scripts need them.
        if print.poster.scene.texts.iter().flat_map(|label| label.text.chars()).any(|sign| sign > '\u{52f}') {
            fonts.load_system_fonts();
        }
        fonts.set_sans_serif_family("DejaVu Sans");
        let tree = usvg::Tree::from_str(&super::svg::export(&print), &settings).expect("our SVG is well formed");
        let mut pixels = tiny_skia::Pixmap::new(width, height).expect("its size was checked");
        let scale =
            tiny_skia::Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
        resvg::render(&tree, scale, &mut pixels.as_mut());
        Ok(pixels.encode_png().expect("it is written to memory"))
    }
}

impl Print {
    pub fn new(level: &Level, options: &ExportOptions) -> Result<Self> {
        options.check(Format::Svg)?;
        let title = level.title(options);
        let is_on = |option: Option<bool>| option == Some(true) && options.is_for_master();
        let numbers = is_on(options.numbers).then(|| level.room_numbers());
        let poster = PosterOptions {
            theme: if options.style == Some(Style::Ink) { Theme::INK } else { Theme::PRINT },
            title: &title,
            legend: options.legend != Some(false),
            solution: is_on(options.solution),
            scale_bar: options.scale_bar.as_deref().unwrap_or_default().trim(),
            finish: Finish {
                is_paper: true,
                grid: options.grid,
                numbers: numbers.as_deref(),
                hides_secrets: !options.is_for_master(),
            },
        };
        let seen = level.seen_by(options.audience);
        let is_coloured = is_on(options.distances) && !poster.theme.is_ink();
        let poster =
            Poster::new(&if is_coloured { slices::finish(seen.coloured_by_distance()) } else { seen }, &poster);
        Ok(Self { poster, title, cell_size: options.cell_size })
    }

    /// In pixels, at the size of cell that was asked for, or else at `usual` within what every reader will draw.
    pub fn size(&self, usual: u32) -> [u32; 2] {
        let Point(width, height) = self.poster.size;
        let longest = i64::from(width.max(height));
        let fitting = (LONGEST_SIDE * i64::from(CELL) / longest).min(usual.into());
        match self.cell_size.map_or(fitting, i64::from) {
            0 => self.size_within(LONGEST_SIDE),
            cell => self.scaled(cell, CELL.into()),
        }
    }

    /// With its longer side this long.
    pub fn size_within(&self, pixels: i64) -> [u32; 2] {
        self.scaled(pixels, self.poster.size.0.max(self.poster.size.1).into())
    }

    fn scaled(&self, times: i64, over: i64) -> [u32; 2] {
        let Point(width, height) = self.poster.size;
        [width, height].map(|side| (i64::from(side) * times / over).max(1) as u32)
    }

    /// A cell of a map on squares has a whole number of them, as a virtual tabletop needs.
    #[cfg_attr(not(any(feature = "png", feature = "web")), allow(dead_code))]
    pub fn png_size(&self) -> Result<[u32; 2]> {
        let [width, height] = self.size(if self.poster.size.0 > 20 * CELL { 70 } else { 150 });
        let is_sharp =
            self.cell_size.is_some() || i64::from(width) * i64::from(CELL) >= 3 * i64::from(self.poster.size.0);
        ensure!(
            is_sharp,
            Limit,
            "This level is too large for a PNG: at {LONGEST_SIDE} pixels a side its cells would blur. Use SVG."
        );
        let fits =
            i64::from(width.max(height)) <= LONGEST_ASKED_FOR && i64::from(width) * i64::from(height) <= MOST_PIXELS;
        ensure!(
            fits, Limit at "options.cellSize",
            "would make a PNG of {width} × {height}, over the limit of {LONGEST_ASKED_FOR} a side and {MOST_PIXELS} in all"
        );
        Ok([width, height])
    }
}
