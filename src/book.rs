//! A puzzle book: labyrinths of mixed shapes in ink, ever harder, with their answers at the back.

use crate::error::Locate;
use crate::export::{Print, drawing, escape, printable_page};
use crate::recipe::check_range;
use crate::text::counted;
use crate::{Algorithm, Cells, Ends, ExportOptions, Figure, Level, Mask, MazeRecipe, Result, Stats, Style};

const MOST_PUZZLES: u32 = 200;
/// How many labyrinths are made for each that is chosen.
const CANDIDATES: u32 = 6;
/// They come round in this order.
const SHAPES: [(Cells, Option<Figure>); 10] = [
    (Cells::Square, None),
    (Cells::Polar, None),
    (Cells::Hex, None),
    (Cells::Square, Some(Figure::Heart)),
    (Cells::Triangle, None),
    (Cells::Square, Some(Figure::Diamond)),
    (Cells::Hex, Some(Figure::Circle)),
    (Cells::Square, Some(Figure::Star)),
    (Cells::Triangle, Some(Figure::Circle)),
    (Cells::Hex, Some(Figure::Ring)),
];
const ALGORITHMS: [Algorithm; 4] =
    [Algorithm::Backtracker, Algorithm::HuntAndKill, Algorithm::Wilson, Algorithm::Kruskal];

const HOW: &str = "Find the way from arrow to arrow. The difficulty counts its moves, and ten for each fork.";

const STYLE: &str = "\
@page{@bottom-center{content:counter(page);font:9pt Georgia,serif}}\
.clew-book p{margin:0 0 1em;text-align:center}\
.clew-book{max-width:190mm;margin:0 auto;color:#000;background:#fff;font:11pt/1.3 Georgia,serif;overflow-wrap:anywhere}\
.clew-book section{display:flex;flex-direction:column;aspect-ratio:19/27;break-after:page;break-inside:avoid}\
.clew-book section:last-child{break-after:auto}\
.clew-book h1,.clew-book h2{margin:.3em 0;font-size:1.3em;text-align:center}\
.clew-book .figures{flex:1;display:grid;grid:repeat(var(--rows),1fr)/repeat(var(--columns),1fr);gap:4mm}\
.clew-book figure{position:relative;margin:0}\
.clew-book svg{position:absolute;width:100%;height:calc(100% - 2em)}\
.clew-book figcaption{height:2em;text-align:center}\
@media print{.clew-book{max-width:none}.clew-book section{aspect-ratio:auto;height:98vh}}";

words! {
    /// How hard a book's labyrinths are. They rise in any case.
    pub enum Challenge {
        /// For young children.
        Easy = "easy",
        /// From easy to hard.
        Mixed = "mixed",
        /// All near the largest that fits.
        Hard = "hard",
    }
}

/// What a book may be told.
#[derive(Clone, Debug, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "camelCase")]
pub struct BookOptions {
    /// How many labyrinths, from 1 to 200.
    pub count: u32,
    /// How many share a sheet: 1, 2, 4 or 6. The fewer, the larger the hardest is.
    pub per_sheet: u32,
    /// How hard they are.
    pub challenge: Challenge,
    /// The same seed gives the same book.
    pub seed: String,
    /// It heads the first sheet.
    pub title: String,
}

impl Default for BookOptions {
    fn default() -> Self {
        Self {
            count: 20,
            per_sheet: 1,
            challenge: Challenge::Mixed,
            seed: "clew".into(),
            title: "A book of labyrinths".into(),
        }
    }
}

/// Of about so many squares each way.
fn recipe((cells, figure): (Cells, Option<Figure>), side: u32) -> MazeRecipe {
    // A figure leaves out much of its box, and is no shape at all when it is tiny.
    let side = if figure.is_some() { (side * 6 / 5).max(13) } else { side };
    let [columns, rows] = match cells {
        Cells::Square => [side, side],
        Cells::Hex => [side, side * 8 / 7],
        Cells::Triangle => [(side * 4 / 3) | 1, side * 10 / 13],
        Cells::Polar => [side, side / 2 + 1],
    };
    MazeRecipe { cells, mask: figure.map(Mask::Named), columns, rows, ends: Ends::TopBottom, ..MazeRecipe::default() }
}

/// Sizes rise evenly, and each is the one of several whose difficulty is nearest to what its size should have.
fn puzzles(options: &BookOptions) -> Result<Vec<(Level, Stats)>> {
    let largest = match options.per_sheet {
        1 => 36,
        2 => 24,
        _ => 18,
    };
    let [smallest, largest] = match options.challenge {
        Challenge::Easy => [5, 11],
        Challenge::Mixed => [7, largest],
        Challenge::Hard => [largest * 2 / 3, largest],
    };
    let mut chosen = Vec::new();
    for number in 0..options.count {
        let side = smallest + (largest - smallest) * (2 * number + 1) / (2 * options.count);
        let wanted = side * side * 3 / 4 + 6 * side;
        let mut candidates = Vec::new();
        for candidate in 0..CANDIDATES {
            let seed = format!("{}/{number}/{candidate}", options.seed.trim());
            let algorithm = ALGORITHMS[candidate as usize % ALGORITHMS.len()];
            let level = crate::generate(MazeRecipe {
                seed,
                algorithm,
                ..recipe(SHAPES[number as usize % SHAPES.len()], side)
            })?;
            let stats = level.stats();
            candidates.push((level, stats));
        }
        chosen.extend(candidates.into_iter().min_by_key(|(_, stats)| stats.difficulty.abs_diff(wanted)));
    }
    chosen.sort_by_cached_key(|(_, stats)| stats.difficulty as i32);
    Ok(chosen)
}

/// It stays under its number, however much space there is.
fn top_aligned(print: &Print) -> String {
    drawing(print, "").replacen("<svg ", r#"<svg preserveAspectRatio="xMidYMin" "#, 1)
}

/// `heading` goes on the first sheet.
fn sheets(figures: &[String], per_sheet: u32, heading: &str) -> String {
    let columns = if per_sheet > 2 { 2 } else { 1 };
    let mut html = String::new();
    for (index, sheet) in figures.chunks(per_sheet as usize).enumerate() {
        let heading = if index == 0 { heading } else { "" };
        let rows = per_sheet / columns;
        html += &format!(
            "<section>{heading}<div class=\"figures\" style=\"--rows:{rows};--columns:{columns}\">{}</div></section>\n",
            sheet.concat()
        );
    }
    html
}

/// One HTML file, to print from a browser.
///
/// ```
/// let html = clew::book(&clew::BookOptions { count: 3, ..Default::default() })?;
/// assert_eq!(html.matches("<figure>").count(), 6);
/// # Ok::<(), clew::Error>(())
/// ```
pub fn book(options: &BookOptions) -> Result<String> {
    let check = || {
        check_range(options.count, [1, MOST_PUZZLES]).at("count")?;
        ensure!([1, 2, 4, 6].contains(&options.per_sheet), Invalid at "perSheet", "must be 1, 2, 4 or 6, not {}", options.per_sheet);
        for (name, text) in [("seed", &options.seed), ("title", &options.title)] {
            ensure!(text.chars().count() <= 200, Limit at name, "has over 200 characters");
        }
        Ok(())
    };
    check().within("options")?;
    let [mut questions, mut answers] = [Vec::new(), Vec::new()];
    for (number, (level, stats)) in (1..).zip(puzzles(options)?) {
        let figure = |solution: bool, caption: String| {
            let bare = ExportOptions {
                style: Some(Style::Ink),
                title: Some(String::new()),
                legend: Some(false),
                solution: Some(solution),
                ..ExportOptions::default()
            };
            Print::new(&level, &bare).map(|print| {
                format!("<figure><figcaption><b>{number}</b>{caption}</figcaption>{}</figure>", top_aligned(&print))
            })
        };
        questions.push(figure(false, format!(" · difficulty {}", stats.difficulty))?);
        answers.push(figure(
            true,
            format!(
                " · {}, {}",
                counted(stats.route.unwrap_or(0) as usize, "move"),
                counted(stats.forks as usize, "fork")
            ),
        )?);
    }
    let title = options.title.trim();
    let body = sheets(&questions, options.per_sheet, &format!("<h1>{}</h1><p>{HOW}</p>", escape(title)))
        + &sheets(&answers, if options.per_sheet == 1 { 4 } else { 6 }, "<h2>Answers</h2>");
    Ok(printable_page(title, STYLE, "clew-book", &body))
}
