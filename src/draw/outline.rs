//! The outline of any set of cells.

use super::geometry::Point;
use crate::grid::{Cell, Grid};

/// One wall of one cell: the cell's centre, and the step through the wall.
pub type Side = [Point; 2];

/// Clockwise around the floor, and the other way round each hole.
pub fn of_cells(grid: Grid, cells: &[Cell]) -> Vec<Vec<Side>> {
    crate::level::wall_loops(grid, cells, |cell, side| [Point::of(grid, cell), Point::of(grid, grid.steps()[side])])
}

/// The middle of each wall of a loop, `reach` units from the cells' centres, where 50 is the cells' own edge.
pub fn middles(walls: &[Side], reach: i32) -> Vec<Point> {
    walls.iter().map(|&[centre, out]| centre + out.percent(reach)).collect()
}

/// Likewise its corners. On hexes the line runs through the middles, which makes a row's zigzag straight.
pub fn corners(grid: Grid, walls: &[Side], reach: i32) -> Vec<Point> {
    if grid == Grid::Hex {
        return middles(walls, reach);
    }
    let mut corners = Vec::new();
    for (&[centre, out], &[next_centre, next_out]) in walls.iter().zip(walls.iter().cycle().skip(1)) {
        if out != next_out {
            let wall = centre + out.percent(reach);
            let next = next_centre + next_out.percent(reach);
            corners.push(if out.0 == 0 { Point(next.0, wall.1) } else { Point(wall.0, next.1) });
        }
    }
    corners
}

/// On squares, its corners with an uneven line between them, which stays close enough to cover the cells' edges.
pub fn ragged(walls: &[Side], reach: i32, lag: Point) -> Vec<Point> {
    let mut points = Vec::new();
    for &[centre, out] in walls {
        for along in [-22, 22] {
            let straight = centre + out.percent(reach) + out.turned().percent(along);
            let bulge = (centre - lag + out.percent(50) + out.turned().percent(along)).noise(0) % 9;
            points.push(straight + out.percent(bulge as i32 - 3));
        }
    }
    points
}
