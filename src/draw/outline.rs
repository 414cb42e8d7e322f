//! The outline of any set of cells.

use super::geometry::Point;
use crate::grid::{Cell, Grid};

/// One wall of one cell: the cell's centre, and the step through the wall.
pub type Side = [Point; 2];

/// The walls of `cells` in closed loops, clockwise around the floor and the other way round each hole.
fn trace(grid: Grid, cells: &[Cell], index_of: &dyn Fn(Cell) -> Option<usize>) -> Vec<Vec<Side>> {
    let steps = grid.steps();
    let sides = steps.len();
    // For each cell, a bit for each side that is in a loop already.
    let mut traced = vec![0u8; cells.len()];
    let mut loops = Vec::new();
    for first in 0..cells.len() * sides {
        let mut index = first / sides;
        let mut side = first % sides;
        let mut walls = Vec::new();
        if traced[index] >> side & 1 == 1 || index_of(cells[index] + steps[side]).is_some() {
            continue;
        }
        while traced[index] >> side & 1 == 0 {
            traced[index] |= 1 << side;
            walls.push([Point::of(grid, cells[index]), Point::of(grid, steps[side])]);
            // Turn about the corner, crossing into each cell of the floor that is met, until the next wall.
            side = (side + 1) % sides;
            while let Some(next) = index_of(cells[index] + steps[side]) {
                index = next;
                side = (side + sides / 2 + 1) % sides;
            }
        }
        loops.push(walls);
    }
    loops
}

/// The same, for cells that are looked up in a table made here.
pub fn of_cells(grid: Grid, cells: &[Cell]) -> Vec<Vec<Side>> {
    if cells.len() <= 32 {
        return trace(grid, cells, &|cell| cells.iter().position(|&own| own == cell));
    }
    let places: crate::grid::CellMap = cells.iter().copied().zip(0..).collect();
    trace(grid, cells, &|cell| places.get(&cell).map(|&index| index as usize))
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
