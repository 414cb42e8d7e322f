//! A piece library, checked against the rules that let any piece follow any other.

use crate::error::Locate;
use crate::file::RecipeFile;
use crate::grid::{Cell, Grid};
use crate::json::{Entries, Object, OneOrMore, Raw, Within};
use crate::{FileKind, FileText, Name, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock};

/// The built-in piece library, in the very form that a recipe's `pieces` takes.
pub const PIECES: &str = include_str!("../../../presets/pieces.json");

const LONGEST_SIDE: usize = 32;

words! {
    pub(super) enum Bag {
        Start = "start",
        Vertical = "vertical",
        Left = "left",
        Right = "right",
        Game = "game",
        Boss = "boss",
    }
}

impl Bag {
    pub(super) fn holds_pathways(self) -> bool {
        matches!(self, Self::Vertical | Self::Left | Self::Right)
    }
}

pub(super) struct Piece {
    pub name: Name,
    /// Offsets from its origin, the bottom-left cell. The entrance comes first.
    pub cells: Vec<Cell>,
    pub exit: Cell,
}

/// A piece library, read and checked.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Pieces {
    file: Raw,
    /// In the order of [`Bag::ALL`].
    #[serde(skip)]
    bags: Vec<Vec<Piece>>,
}

impl Pieces {
    /// Reads a piece library from its file.
    pub fn load(file: impl FileText) -> Result<Arc<Self>> {
        Self::from_text(&file.text().within("pieces")?, "pieces")
    }

    pub(super) fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Pieces>> = LazyLock::new(|| Pieces::load(PIECES).expect("a test loads it"));
        BUILT_IN.clone()
    }

    pub(super) fn in_bag(&self, bag: Bag) -> &[Piece] {
        &self.bags[bag as usize]
    }
}

impl std::fmt::Debug for Pieces {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Pieces").finish_non_exhaustive()
    }
}

impl RecipeFile for Pieces {
    const KIND: FileKind = FileKind::Pieces;

    fn compile(fields: Object, file: Raw) -> Result<Self> {
        let BagsFile { start, vertical, left, right, game, boss } = fields.read::<PiecesFile>()?.bags;
        let mut bags = Vec::new();
        for (&bag, pieces) in Bag::ALL.iter().zip([start, vertical, left, right, game, boss]) {
            bags.push(compile_bag(bag, pieces).at_entry("bags", bag.word())?);
        }
        Ok(Self { file, bags })
    }

    fn schema(schemas: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemas.subschema_for::<PiecesFile>()
    }
}

/// The pieces that a chain is laid from.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Pieces", transform = FileKind::Pieces)]
struct PiecesFile {
    bags: BagsFile,
}

type BagFile = Entries<PieceFile, 200>;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct BagsFile {
    start: BagFile,
    vertical: BagFile,
    left: BagFile,
    right: BagFile,
    game: BagFile,
    boss: BagFile,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Piece")]
struct PieceFile {
    /// From north to south: `#` is floor, and `.` or a space is none.
    #[schemars(with = "crate::json::List<String, LONGEST_SIDE>")]
    rows: OneOrMore<String, LONGEST_SIDE>,
    /// The column of the bottom row where it is entered, from 0.
    entrance: Within<0, { LONGEST_SIDE as u32 - 1 }>,
    /// The column of the top row where it is left.
    exit: Within<0, { LONGEST_SIDE as u32 - 1 }>,
}

fn compile_bag(bag: Bag, Entries(files): BagFile) -> Result<Vec<Piece>> {
    ensure!(!files.is_empty(), Invalid, "a bag needs at least one piece");
    files.into_iter().map(|(name, file)| compile_piece(&name, &file, bag).at(&name)).collect()
}

fn compile_piece(name: &Name, file: &PieceFile, bag: Bag) -> Result<Piece> {
    let rows = &file.rows.0;
    let top = 1 - rows.len() as i32;
    // Spaces before every row are only its indentation.
    let indentation = rows.iter().map(|row| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
    let mut cells = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let columns = floor_columns(&row[indentation..]).at_entry("rows", index)?;
        cells.extend(columns.into_iter().map(|x| Cell(x, top + index as i32)));
    }
    let entrance = Cell(file.entrance.0 as i32, 0);
    let exit = Cell(file.exit.0 as i32, top);

    let Some(first) = cells.iter().position(|&cell| cell == entrance) else {
        let column = entrance.0;
        return Err(refusal!(
            Geometry,
            "it is entered from the south, so its bottom row needs floor in column {column}"
        ));
    };
    cells.swap(0, first);
    ensure!(
        cells.contains(&exit),
        Geometry,
        "it is left to the north, so its top row needs floor in column {}",
        exit.0
    );
    let has_origin = cells.iter().any(|cell| cell.0 == 0);
    ensure!(has_origin, Geometry, "its origin is its bottom-left cell, so its first column cannot be empty");
    ensure!(Grid::Square.connected(&cells).len() == cells.len(), Geometry, "its floor must be connected");
    let (fits, side) = match bag {
        Bag::Vertical => (exit.0 == entrance.0, "in line with"),
        Bag::Left => (exit.0 < entrance.0, "to the left of"),
        Bag::Right => (exit.0 > entrance.0, "to the right of"),
        Bag::Start | Bag::Game | Bag::Boss => (true, ""),
    };
    ensure!(fits, Geometry, "a {} pathway has its exit {side} its entrance", bag.word());
    Ok(Piece { name: name.clone(), cells, exit })
}

fn floor_columns(row: &str) -> Result<Vec<i32>> {
    let mut columns = Vec::new();
    for (column, mark) in row.trim_end().chars().enumerate() {
        ensure!(column < LONGEST_SIDE, Limit, "a piece is at most {LONGEST_SIDE} cells wide");
        ensure!("#. ".contains(mark), Invalid, "a row has only \"#\" for floor, and \".\" or a space for none");
        if mark == '#' {
            columns.push(column as i32);
        }
    }
    Ok(columns)
}
