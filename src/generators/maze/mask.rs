//! Which cells a labyrinth has.

use crate::grid::Cell;
use crate::json::{List, Node};
use crate::level::{Cells, Maze, Mesh, Tiling, read_mask};
use crate::recipe::{Field, FieldValue};
use crate::{Result, words};
use serde::Serialize;

words! {
    /// The masks that have a name.
    #[allow(missing_docs)]
    pub enum Figure {
        Circle = "circle",
        Heart = "heart",
        Star = "star",
        Diamond = "diamond",
        Ring = "ring",
    }
}

/// Which cells a labyrinth has.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Mask {
    /// Fitted to the recipe's columns and rows.
    Named(Figure),
    /// North first. A `.` or a space is no cell, and all else is one.
    Rows(Vec<String>),
}

/// The east half of a star with five stout points, from its top. It spans −1 to 1 each way.
const STAR: [[f64; 2]; 6] = [[0.0, -1.06], [0.35, -0.4], [1.06, -0.25], [0.56, 0.3], [0.65, 1.06], [0.0, 0.72]];

impl Figure {
    /// Of a point within −1 to 1 each way. It takes only arithmetic, which is the same on every machine.
    fn holds(self, [x, y]: [f64; 2]) -> bool {
        let x = x.abs();
        let within = |[east, south]: [f64; 2], radius: f64| {
            (x - east) * (x - east) + (y - south) * (y - south) <= radius * radius
        };
        match self {
            Self::Circle => within([0.0; 2], 1.0),
            Self::Ring => within([0.0; 2], 1.0) && !within([0.0; 2], 0.4),
            Self::Diamond => x + y.abs() <= 1.04,
            Self::Heart => within([0.47, -0.47], 0.54) || y > -0.47 && x <= 0.87 && x + 0.76 * y <= 0.8,
            Self::Star => {
                let is_crossed = |side: &&[[f64; 2]]| {
                    let [[from_x, from_y], [to_x, to_y]] = [side[0], side[1]];
                    (from_y > y) != (to_y > y) && x < from_x + (to_x - from_x) * (y - from_y) / (to_y - from_y)
                };
                STAR.windows(2).filter(is_crossed).count() % 2 == 1
            }
        }
    }
}

impl Mask {
    /// Its columns and rows, if it has its own.
    pub(super) fn size(&self) -> Option<[u32; 2]> {
        let Self::Rows(rows) = self else { return None };
        Some([rows.iter().map(|row| row.trim_end().chars().count()).fold(1, usize::max) as u32, rows.len() as u32])
    }

    pub(super) fn mesh(&self, tiling: Tiling) -> Result<Mesh> {
        Mesh::check_size((tiling.columns * tiling.rows) as usize)?;
        match self {
            Self::Rows(rows) => Mesh::new(tiling.clone(), Some(&read_mask(rows, tiling.columns as usize))),
            Self::Named(figure) => {
                let [low, high] = tiling.bounds();
                let holds = |spot: Cell| {
                    figure.holds(
                        [0, 1]
                            .map(|axis| 2.0 * (tiling.centre(spot)[axis] - low[axis]) / (high[axis] - low[axis]) - 1.0),
                    )
                };
                // The tip of a notch can be one spot with cells all round it, which would be a sealed hole.
                let is_cell = |spot: Cell| {
                    let is_inside = |side| tiling.step(spot, side).is_some_and(|(beyond, _)| holds(beyond));
                    holds(spot) || *figure == Figure::Heart && (0..tiling.sides()).all(is_inside)
                };
                let columns = tiling.columns as i32;
                let spots: Vec<bool> =
                    (0..columns * tiling.rows as i32).map(|at| is_cell(Cell(at % columns, at / columns))).collect();
                largest_piece(tiling, spots)
            }
        }
    }

    /// The largest patch of a picture's dark pixels or, if it has a clear background, of its solid ones. Each pixel is
    /// a cell, and four bytes: red, green, blue and alpha.
    pub fn of_picture(pixels: &[u8], columns: u32, cells: Cells) -> Result<Self> {
        let rows = (pixels.len() / 4 / columns.max(1) as usize) as u32;
        ensure!(rows > 0 && columns > 0 && rows.max(columns) <= Maze::LONGEST_SIDE && cells != Cells::Polar, Invalid at "picture", "cannot be a mask of these cells");
        let pixels = pixels.chunks_exact(4).take((columns * rows) as usize);
        let is_cut_out = pixels.clone().any(|pixel| pixel[3] < 64);
        let lightness = |pixel: &[u8]| 3 * u32::from(pixel[0]) + 6 * u32::from(pixel[1]) + u32::from(pixel[2]);
        let [darkest, lightest] =
            [u32::min, u32::max].map(|pick| pixels.clone().map(lightness).reduce(pick).unwrap_or(0));
        ensure!(is_cut_out || darkest < lightest || darkest == 0, Invalid, "it is all one colour");
        let spots = pixels
            .map(|pixel| if is_cut_out { pixel[3] >= 128 } else { lightness(pixel) <= darkest.midpoint(lightest) });
        Ok(Self::Rows(largest_piece(Tiling::new(cells, columns, rows), spots.collect())?.mask_rows()))
    }
}

/// A cell of the piece that has the most.
pub(super) fn main_piece(pieces: &[u32]) -> Option<u32> {
    let mut sizes = vec![0u32; pieces.len()];
    pieces.iter().for_each(|&piece| sizes[piece as usize] += 1);
    pieces.iter().copied().rev().max_by_key(|&piece| sizes[piece as usize])
}

/// A thin tip may come apart from a figure, and is then left out.
fn largest_piece(tiling: Tiling, mut spots: Vec<bool>) -> Result<Mesh> {
    let whole = Mesh::new(tiling.clone(), Some(&spots))?;
    let pieces = whole.pieces();
    let main = main_piece(&pieces);
    if pieces.iter().all(|&piece| Some(piece) == main) {
        return Ok(whole);
    }
    for (spot, &piece) in spots.iter_mut().filter(|is_cell| **is_cell).zip(&pieces) {
        *spot = Some(piece) == main;
    }
    Mesh::new(tiling, Some(&spots))
}

impl FieldValue for Mask {
    fn read(node: Node, field: &Field) -> Result<Self> {
        type Rows = List<String, { Maze::LONGEST_SIDE as usize }>;
        let text = node.unquoted().unwrap_or_default();
        let text = text.trim_start_matches('\u{feff}');
        let mut rows = if node.is_list()
            || text.trim_start().strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('"'))
        {
            node.embedded(field.name, 4, |root| root.read::<Rows>())?.0
        } else if !text.trim().is_empty() && text.trim().chars().all(char::is_alphabetic) {
            return Ok(Self::Named(Figure::ALL[words::choose(&node.read::<String>()?, Figure::WORDS)?]));
        } else {
            text.lines().flat_map(|line| line.split('\r')).map(Into::into).collect()
        };
        while rows.pop_if(|row| row.trim().is_empty()).is_some() {}
        rows.drain(..rows.iter().take_while(|row| row.trim().is_empty()).count());
        Ok(Self::Rows(rows))
    }

    fn check(&self, _: &Field) -> Result<()> {
        let [columns, rows] = self.size().unwrap_or([1; 2]);
        ensure!(rows > 0, Invalid, "has no cells");
        ensure!(
            columns.max(rows) <= Maze::LONGEST_SIDE,
            Limit,
            "is {columns} × {rows}, over the limit of {} a side",
            Maze::LONGEST_SIDE
        );
        Ok(())
    }

    fn schema(_: &Field, _: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [{ "type": "string" }, { "type": "array", "items": { "type": "string" } }] })
    }
}
