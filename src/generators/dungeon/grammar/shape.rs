//! The shapes of rooms.

use super::file::ShapeFile;
use crate::Result;
use crate::grid::{Cell, Grid, hexagon};

const LARGEST: usize = 127;

/// Every way that a shape can be turned and mirrored. Each has its most central cell first, at the origin.
pub type Forms = Vec<Vec<Cell>>;

pub fn compile(file: &ShapeFile, grid: Grid) -> Result<Forms> {
    let cells = match file {
        ShapeFile::Cells(cells) => cells.clone(),
        ShapeFile::Hexagon(shape) => hexagon(shape.hexagon.0 as i32),
    };
    ensure!((1..=LARGEST).contains(&cells.len()), Limit, "a shape has from 1 to {LARGEST} cells");
    crate::level::check_cells(&cells)?;
    ensure!(grid.connected(&cells).len() == cells.len(), Geometry, "its cells must be connected, and each given once");
    Ok(forms(&cells, grid))
}

pub fn forms(cells: &[Cell], grid: Grid) -> Forms {
    let mut form = cells.to_vec();
    form.sort_by_cached_key(|&cell| cells.iter().map(|&other| grid.distance(cell, other).pow(2)).sum::<i32>());
    let centre = form[0];
    for cell in &mut form {
        *cell = *cell - centre;
    }
    let sides = grid.steps().len();
    let mut forms = Vec::new();
    for turn in 0..2 * sides {
        for cell in &mut form {
            // After a whole turn, it is mirrored for the second.
            *cell = if turn == sides { Cell(cell.1, cell.0) } else { grid.turned(*cell) };
        }
        forms.push(form.clone());
    }
    forms
}
