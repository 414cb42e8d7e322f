//! The outline of any set of cells.

use super::geometry::Point;
use crate::grid::{Cell, Grid};

/// One wall of one cell: the cell's centre, and the step through the wall.
pub type Side = [Point; 2];

/// Clockwise around the floor, and the other way round each hole.
pub fn of_cells(grid: Grid, cells: &[Cell]) -> Vec<Vec<Side>> {
    crate::level::wall_loops(grid, cells, |cell, side| [Point::of(grid, cell), Point::of(grid, grid.steps()[side])])
}

/// The corners of a loop drawn `reach` units from the cells' centres, where 50 is the cells' own edge.
/// On hexes the line runs through the middles of the walls, which makes a row's zigzag straight.
pub fn corners(grid: Grid, walls: &[Side], reach: i32) -> Vec<Point> {
    let pairs = walls.iter().zip(walls.iter().cycle().skip(1));
    let corner = |(&[centre, out], &[next_centre, next_out]): (&Side, &Side)| match grid {
        Grid::Hex => Some(centre + out.percent(reach)),
        Grid::Square if out == next_out => None,
        Grid::Square => {
            let wall = centre + out.percent(reach);
            let next = next_centre + next_out.percent(reach);
            Some(if out.0 == 0 { Point(next.0, wall.1) } else { Point(wall.0, next.1) })
        }
    };
    pairs.filter_map(corner).collect()
}
