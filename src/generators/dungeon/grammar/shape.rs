//! The shapes of rooms, and where doors may meet them.

use super::file::{FigureFile, LayoutName, ShapeFile};
use crate::grid::{Cell, Grid, SQUARE_STEPS, hexagon};
use crate::{Name, Result};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// In cells, for the layout `push`, which grows a room cell by cell.
const LARGEST_PUSHED: usize = 127;
pub const LONGEST_SIDE: usize = 32;
/// A wall of this many cells has a good place for a door in each half, as well as in the middle.
const LONG_WALL: i32 = 9;

pub struct Shape {
    /// Every way that it may be turned and mirrored.
    pub forms: Vec<Arc<Form>>,
    /// Each with the place of its cell among a form's.
    pub markers: Vec<(Name, usize)>,
    pub has_sockets: bool,
}

/// A shape, one way round.
pub struct Form {
    /// The most central that is no marker comes first, at the origin. Every form has them in the same order.
    pub cells: Vec<Cell>,
    pub bounds: [Cell; 2],
    /// On squares, where a door may leave by each side, the best first.
    pub doorways: [Vec<Doorway>; 4],
}

#[derive(Clone, Copy)]
pub struct Doorway {
    pub cell: Cell,
    /// How far it is from a good place, in half cells.
    pub cost: i32,
}

/// A shape as it was given.
#[derive(Default)]
struct Drawing {
    cells: Vec<Cell>,
    sockets: Vec<Cell>,
    markers: Vec<(Name, Cell)>,
    is_fixed: bool,
}

impl Drawing {
    fn of(cells: Vec<Cell>) -> Self {
        Self { cells, ..Self::default() }
    }

    fn of_figure(figure: &FigureFile, grid: Grid) -> Result<Self> {
        let drawing = match (figure.hexagon, figure.rectangle, &figure.rows) {
            (Some(radius), None, None) => {
                ensure!(
                    grid == Grid::Hex,
                    Invalid,
                    "a \"hexagon\" is for hexes; on squares, give a \"rectangle\" or \"rows\""
                );
                Self::of(hexagon(radius.0 as i32))
            }
            (None, Some([width, height]), None) => {
                let row = |y| (0..width.0 as i32).map(move |x| Cell(x, y));
                Self::of((0..height.0 as i32).flat_map(row).collect())
            }
            (None, None, Some(rows)) => Self::of_rows(&rows.0)?,
            _ => return Err(refusal!(Invalid, "must have just one of \"hexagon\", \"rectangle\" and \"rows\"")),
        };
        let suits_grid = grid == Grid::Square || figure.hexagon.is_some();
        ensure!(
            suits_grid,
            Invalid,
            "\"rectangle\" and \"rows\" are for squares; give the grammar \"grid\": \"square\""
        );
        Ok(Self { is_fixed: figure.turn == Some(false), ..drawing })
    }

    fn of_rows(rows: &[String]) -> Result<Self> {
        let mut drawing = Self::default();
        for (row, y) in rows.iter().zip(0..) {
            ensure!(!row.trim_end().contains('\t'), Invalid at "rows", "a tab has no known width; use spaces or dots");
            for (sign, x) in row.chars().zip(0..).filter(|&(sign, _)| sign != '.' && !sign.is_whitespace()) {
                let cell = Cell(x, y);
                drawing.cells.push(cell);
                if sign == 'D' {
                    drawing.sockets.push(cell);
                } else if sign.is_lowercase() {
                    drawing.markers.push((sign.to_string().into(), cell));
                }
            }
        }
        Ok(drawing)
    }

    fn check(&self, grid: Grid, layout: LayoutName) -> Result<()> {
        let count = self.cells.len();
        match layout {
            LayoutName::Push => {
                ensure!((1..=LARGEST_PUSHED).contains(&count), Limit, "a shape has from 1 to {LARGEST_PUSHED} cells");
                ensure!(self.sockets.is_empty(), Invalid, "a \"D\" needs the layout \"fit\"");
            }
            LayoutName::Fit => {
                ensure!(count > 0, Invalid, "has no floor");
                let [low, high] = Cell::bounds(self.cells.iter().copied());
                let longest = high.0.abs_diff(low.0).max(high.1.abs_diff(low.1)) as usize;
                ensure!(longest < LONGEST_SIDE, Limit, "a shape lies within {LONGEST_SIDE} × {LONGEST_SIDE} cells");
            }
        }
        crate::level::check_cells(&self.cells)?;
        ensure!(
            grid.connected(&self.cells).len() == count,
            Geometry,
            "its cells must be connected, and each given once"
        );
        Ok(())
    }
}

impl Shape {
    pub fn compile(file: &ShapeFile, grid: Grid, layout: LayoutName) -> Result<Self> {
        let drawing = match file {
            ShapeFile::Cells(cells) => Drawing::of(cells.clone()),
            ShapeFile::Figure(figure) => Drawing::of_figure(figure, grid)?,
        };
        drawing.check(grid, layout)?;
        let floor = drawing.cells.iter().copied().collect();
        let bounds = Cell::bounds(drawing.cells.iter().copied());
        let mut sockets = Vec::new();
        for &socket @ Cell(x, y) in &drawing.sockets {
            let Some(step) = way_out(socket, &floor, bounds) else {
                return Err(refusal!(Geometry, "the \"D\" in row {}, column {} has no straight way out", y + 1, x + 1));
            };
            sockets.push([socket, socket + step]);
        }
        Ok(Self::new(drawing, sockets, grid))
    }

    pub fn dot(grid: Grid) -> Self {
        Self::new(Drawing::of(vec![Cell(0, 0)]), Vec::new(), grid)
    }

    /// Each socket is its cell and the one that it opens on.
    fn new(Drawing { mut cells, markers, is_fixed, .. }: Drawing, mut sockets: Vec<[Cell; 2]>, grid: Grid) -> Self {
        let has_sockets = !sockets.is_empty();
        sort_from_centre(&mut cells, grid);
        // The start and items take the first cells, and so keep off the markers.
        cells.sort_by_cached_key(|&cell| i32::from(markers.iter().any(|marker| marker.1 == cell)));
        let place = |cell: Cell| cells.iter().position(|&own| own == cell).expect("a marker is floor");
        let markers = markers.into_iter().map(|(name, cell)| (name, place(cell))).collect();
        let centre = cells[0];
        for cell in cells.iter_mut().chain(sockets.as_flattened_mut()) {
            *cell = *cell - centre;
        }
        if is_fixed {
            return Self { forms: vec![Form::new(&cells, &sockets, grid)], markers, has_sockets };
        }
        let sides = grid.steps().len();
        let mut forms = Vec::new();
        for turn in 0..2 * sides {
            for cell in cells.iter_mut().chain(sockets.as_flattened_mut()) {
                // After a whole turn, it is mirrored for the second.
                *cell = if turn == sides { Cell(cell.1, cell.0) } else { grid.turned(*cell) };
            }
            forms.push(Form::new(&cells, &sockets, grid));
        }
        Self { forms, markers, has_sockets }
    }

    pub fn size(&self) -> usize {
        self.forms[0].cells.len()
    }
}

fn sort_from_centre(cells: &mut [Cell], grid: Grid) {
    let all = cells.to_vec();
    match grid {
        Grid::Hex => {
            cells.sort_by_cached_key(|&cell| all.iter().map(|&other| grid.distance(cell, other).pow(2)).sum::<i32>())
        }
        Grid::Square => {
            let [low, high] = Cell::bounds(all);
            cells.sort_by_cached_key(|&cell| {
                let Cell(x, y) = cell * 2 - low - high;
                x * x + y * y
            });
        }
    }
}

/// The one way that a socket faces: where the edge of the box is nearest, then away from the floor, then north or south.
fn way_out(socket: Cell, floor: &FxHashSet<Cell>, bounds: [Cell; 2]) -> Option<Cell> {
    let rank =
        |step: Cell| Some((recess(socket, step, floor, bounds)?, !floor.contains(&(socket - step)), step.0 != 0));
    SQUARE_STEPS.into_iter().filter(|&step| rank(step).is_some()).min_by_key(|&step| rank(step))
}

/// How many cells of a shape's box lie beyond one of its cells; `None` if any of those is floor.
fn recess(mut cell: Cell, step: Cell, floor: &FxHashSet<Cell>, [low, high]: [Cell; 2]) -> Option<i32> {
    let mut depth = 0;
    loop {
        cell = cell + step;
        if !(low.0..=high.0).contains(&cell.0) || !(low.1..=high.1).contains(&cell.1) {
            return Some(depth);
        }
        if floor.contains(&cell) {
            return None;
        }
        depth += 1;
    }
}

impl Form {
    fn new(cells: &[Cell], sockets: &[[Cell; 2]], grid: Grid) -> Arc<Self> {
        let bounds = Cell::bounds(cells.iter().copied());
        let mut doorways: [Vec<Doorway>; 4] = Default::default();
        if grid == Grid::Square && sockets.is_empty() {
            doorways = SQUARE_STEPS.map(|step| wall_doorways(cells, step));
        }
        for &[cell, outside] in sockets {
            if let Some(side) = grid.side(cell, outside) {
                doorways[side].push(Doorway { cell, cost: 0 });
            }
        }
        Arc::new(Self { cells: cells.to_vec(), bounds, doorways })
    }
}

/// The cells of the outermost walls on one side, less their corners.
fn wall_doorways(cells: &[Cell], step: Cell) -> Vec<Doorway> {
    let grid = Grid::Square;
    let along = grid.turned(step);
    let front = cells.iter().map(|&cell| grid.along(step, cell)).max();
    let mut edge: Vec<Cell> = cells.iter().copied().filter(|&cell| Some(grid.along(step, cell)) == front).collect();
    edge.sort_by_cached_key(|&cell| grid.along(along, cell));
    let mut doorways: Vec<Doorway> = Vec::new();
    for wall in edge.chunk_by(|&a, &b| a + along == b) {
        let length = wall.len() as i32;
        for (&cell, index) in wall.iter().zip(0i32..) {
            let from_end = index.min(length - 1 - index);
            let off_middle = ((length - 1) / 2 - from_end) * 2;
            let cost = if length >= LONG_WALL { off_middle.min(2 * (from_end - 2).abs()) } else { off_middle };
            if from_end > 0 || length < 3 {
                doorways.push(Doorway { cell, cost });
            }
        }
    }
    // Of those that cost alike, the nearest to the middle comes first.
    let middle = grid.along(along, edge[0] + edge[edge.len() - 1]);
    doorways.sort_by_cached_key(|doorway| 100 * doorway.cost + (2 * grid.along(along, doorway.cell) - middle).abs());
    doorways
}
