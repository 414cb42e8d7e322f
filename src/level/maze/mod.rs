//! A labyrinth, at one byte a cell.

mod mesh;
mod tiling;
mod wave;

pub(crate) use mesh::{Mesh, Opening, opening, parts_of, read_mask, sides_in};
pub use tiling::Cells;
pub(crate) use tiling::Tiling;
pub(crate) use wave::Wave;

use super::{Edge, Place, Terrain, Wall, wall_runs};
use crate::Result;
use crate::error::Locate;
use crate::grid::{Cell, Direction};
use schemars::JsonSchema;
use serde::Serialize;
use std::borrow::Cow;
use std::sync::Arc;

/// How far one sees around a ring, in cells.
const AROUND_A_RING: usize = 6;

/// Cells with a bit for each wall. They are numbered row by row, passing over what a mask leaves out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Maze {
    /// Its width.
    pub columns: u32,
    /// Its height, or its rings.
    pub rows: u32,
    /// The index of the cell where play begins.
    pub start: u32,
    /// The index of the cell to reach.
    pub goal: u32,
    /// For each cell; on squares, north 1, east 2, south 4, west 8. Here the outer wall is whole, since no move leads
    /// through it; [`wall_bits`](Self::wall_bits) has its openings.
    pub walls: Vec<u8>,
    pub(crate) mesh: Arc<Mesh>,
    /// In the outer wall, ascending.
    pub(crate) openings: Vec<Opening>,
    pub(crate) from_goal: wave::FromGoal,
}

/// A labyrinth as its file has it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct MazeFields<'a> {
    /// The shape of its cells, unless they are squares.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Cells>,
    /// Its width.
    columns: u32,
    /// Its height, or its rings.
    rows: u32,
    /// Where it has cells, unless that is everywhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    mask: Option<Vec<String>>,
    /// The index of the cell where play begins.
    start: u32,
    /// The index of the cell to reach.
    goal: u32,
    /// For each cell; on squares, north 1, east 2, south 4, west 8.
    walls: Cow<'a, [u8]>,
}

impl Serialize for Maze {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let Self { columns, rows, start, goal, .. } = *self;
        let cells = Some(self.cells()).filter(|&cells| cells != Cells::Square);
        let mask = self.mesh.is_masked().then(|| self.mesh.mask_rows());
        MazeFields { cells, columns, rows, mask, start, goal, walls: self.wall_bits() }.serialize(serializer)
    }
}

impl Maze {
    pub(crate) const LONGEST_SIDE: u32 = 4096;

    /// A rectangle of squares with these walls, which may have openings to the outside.
    pub fn new(columns: u32, rows: u32, [start, goal]: [u32; 2], walls: Vec<u8>) -> Result<Self> {
        for (name, side) in [("columns", columns), ("rows", rows)] {
            crate::recipe::check_range(side, [1, Self::LONGEST_SIDE]).at(name)?;
        }
        Self::of_walls(Mesh::new(Tiling::new(Cells::Square, columns, rows), None)?, [start, goal], walls)
    }

    pub(crate) fn solid(mesh: Arc<Mesh>) -> Self {
        let Tiling { columns, rows, .. } = mesh.tiling;
        Self {
            columns,
            rows,
            start: 0,
            goal: 0,
            walls: vec![mesh.solid(); mesh.len() as usize],
            mesh,
            openings: Vec::new(),
            from_goal: Default::default(),
        }
    }

    pub(super) fn of_walls(mesh: Mesh, [start, goal]: [u32; 2], mut walls: Vec<u8>) -> Result<Self> {
        let cells = mesh.len() as usize;
        let Tiling { columns, rows, .. } = mesh.tiling;
        ensure!(cells > 0, Invalid at "mask", "has no cells");
        super::file::check_index(start, cells).at("start")?;
        super::file::check_index(goal, cells).at("goal")?;
        let size = if mesh.is_plain() { format!("{columns} × {rows} is") } else { "its shape has".into() };
        ensure!(walls.len() == cells, Invalid at "walls", "has {} cells, but {size} {cells}", walls.len());
        let solid = mesh.solid();
        ensure!(walls.iter().all(|&bits| bits <= solid), Invalid at "walls", "must be a list of numbers from 0 to {solid}");
        let mut openings = Vec::new();
        for ((bits, inner), cell) in walls.iter_mut().zip(mesh.all_inner_sides()).zip(0..) {
            let is_real = |&side: &usize| mesh.tiling.step(mesh.spot(cell), side).is_some();
            openings.extend(sides_in(solid & !inner & !*bits).filter(is_real).map(|side| opening(cell, side)));
            *bits |= solid & !inner;
        }
        Ok(Self { columns, rows, start, goal, walls, mesh: mesh.into(), openings, from_goal: Default::default() })
    }

    /// Checks that each inner wall is the same from both sides.
    pub(crate) fn check(&self) -> Result<()> {
        for cell in 0..self.mesh.len() {
            for side in self.open_sides(cell) {
                let (other, back) = self.mesh.across(cell, side);
                ensure!(self.is_open(other, back), Geometry at "walls", "cell {cell} opens on one side of a wall only");
            }
        }
        Ok(())
    }

    /// The shape of its cells.
    pub fn cells(&self) -> Cells {
        self.mesh.tiling.cells
    }

    /// Its `walls`, with any entrance and exit open.
    pub fn wall_bits(&self) -> Cow<'_, [u8]> {
        let mut walls = Cow::Borrowed(&self.walls[..]);
        for (cell, side) in self.openings.iter().copied().map(parts_of) {
            walls.to_mut()[cell as usize] &= !(1 << side);
        }
        walls
    }

    /// The same for one cell.
    pub(crate) fn drawn_walls(&self, cell: u32) -> u8 {
        let own = &self.openings[self.openings.partition_point(|&wall| wall >> 3 < cell)..];
        own.iter()
            .take_while(|&&wall| wall >> 3 == cell)
            .fold(self.walls[cell as usize], |bits, wall| bits & !(1 << (wall & 7)))
    }

    /// The middle of a cell's first or last opening to the outside, in the world.
    pub(crate) fn way_out(&self, cell: u32, is_last: bool) -> Option<[f64; 2]> {
        let mut sides = sides_in(self.walls[cell as usize] & !self.drawn_walls(cell));
        let side = if is_last { sides.last() } else { sides.next() }?;
        let mut points = Vec::new();
        self.mesh.tiling.trace(self.mesh.spot(cell), side, &mut |point| points.push(point));
        Some([0, 1].map(|axis| points[0][axis].midpoint(points[points.len() - 1][axis])))
    }

    /// The column and row of a cell index: axial on hexes, and on rings the place and the ring.
    pub fn cell(&self, index: u32) -> Cell {
        self.mesh.tiling.cell(self.mesh.spot(index))
    }

    /// The index of a column and row, if it has a cell there.
    pub fn index(&self, cell: Cell) -> Option<u32> {
        self.mesh.index(self.mesh.tiling.spot(cell))
    }

    pub(crate) fn is_open(&self, cell: u32, side: usize) -> bool {
        self.walls[cell as usize] & 1 << side == 0
    }

    pub(crate) fn open_sides(&self, cell: u32) -> impl Iterator<Item = usize> + Clone + use<> {
        sides_in(!self.walls[cell as usize] & self.mesh.solid())
    }

    /// The cells one step from this one.
    pub fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.open_sides(cell).map(move |side| self.mesh.beyond(cell, side))
    }

    /// Whether a cell has a wall on this side that its neighbour will not have drawn, if that is among those drawn.
    pub(crate) fn owns_wall(&self, cell: u32, side: usize, is_drawn: impl Fn(u32) -> bool) -> bool {
        let is_shared = self.mesh.inner_sides(cell) >> side & 1 == 1 && {
            let other = self.mesh.beyond(cell, side);
            other < cell && is_drawn(other)
        };
        self.drawn_walls(cell) >> side & 1 == 1 && !is_shared
    }
}

impl Terrain for Maze {
    fn place(&self, cell: Cell) -> Option<Place> {
        self.index(cell).map(Place::Labyrinth)
    }

    fn edge(&self, cell: Cell, side: usize) -> Edge<'_> {
        if self.index(cell).is_some_and(|index| self.is_open(index, side)) { Edge::Floor } else { Edge::Wall }
    }

    fn sides(&self) -> usize {
        self.mesh.sides()
    }

    fn direction(&self, cell: Cell, side: usize) -> Option<Direction> {
        self.mesh.tiling.direction(self.mesh.tiling.spot(cell), side)
    }

    fn beyond(&self, cell: Cell, side: usize) -> Cell {
        let tiling = &self.mesh.tiling;
        tiling.step(tiling.spot(cell), side).map_or(cell, |(spot, _)| tiling.cell(spot))
    }

    fn ends(&self) -> [Place; 2] {
        [self.start, self.goal].map(Place::Labyrinth)
    }

    fn for_each_cell(&self, visit: &mut dyn FnMut(Cell)) {
        (0..self.mesh.len()).for_each(|index| visit(self.cell(index)));
    }

    fn for_each_wall(&self, visit: &mut dyn FnMut(Wall)) {
        if self.cells() == Cells::Square {
            let whole = [Cell(0, 0), Cell(self.columns as i32 - 1, self.rows as i32 - 1)];
            let bits = self.wall_bits();
            let walls = |cell| self.index(cell).map_or(0, |index| bits[index as usize]);
            let corner = |Cell(x, y): Cell| [f64::from(x) - 0.5, f64::from(y) - 0.5];
            return wall_runs(whole, walls, |from, to| visit(Wall { from: corner(from), to: corner(to) }));
        }
        for cell in 0..self.mesh.len() {
            for side in (0..self.mesh.sides()).filter(|&side| self.owns_wall(cell, side, |_| true)) {
                let mut last = None;
                self.mesh.tiling.trace(self.mesh.spot(cell), side, &mut |to| {
                    last.replace(to).into_iter().for_each(|from| visit(Wall { from, to }))
                });
            }
        }
    }

    fn sight_count(&self) -> usize {
        self.walls.len()
    }

    /// Sight goes on through the same side of each cell, which but for rings is a straight line. A cell's byte has a bit
    /// for each axis that it was seen along, so that no line is followed twice.
    fn look(&self, from: Cell, seen: &mut [u8]) -> usize {
        let Some(here) = self.index(from) else { return 0 };
        let is_polar = self.cells() == Cells::Polar;
        let known_axes = if is_polar { 0 } else { seen[here as usize] };
        let mut new = 0;
        for side in 0..self.mesh.sides() {
            let axis = 1 << (side % (self.mesh.sides() / 2));
            if known_axes & axis != 0 {
                continue;
            }
            let line = std::iter::successors(Some(here), |&cell| {
                self.is_open(cell, side).then(|| self.mesh.beyond(cell, side))
            });
            for cell in line.take(if is_polar { AROUND_A_RING } else { usize::MAX }) {
                new += usize::from(seen[cell as usize] == 0);
                seen[cell as usize] |= axis;
            }
        }
        new
    }

    fn cells_of(&self, walk: &[u32]) -> Vec<Cell> {
        walk.iter().map(|&index| self.cell(index)).collect()
    }
}
