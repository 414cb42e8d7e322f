//! The walls around any set of cells.

use crate::grid::{Cell, CellMap, Grid};

/// The walls of `cells` in closed loops, clockwise around the floor and the other way round each hole.
fn trace<T>(
    grid: Grid,
    cells: &[Cell],
    index_of: &dyn Fn(Cell) -> Option<usize>,
    wall: impl Fn(Cell, usize) -> T,
) -> Vec<Vec<T>> {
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
            walls.push(wall(cells[index], side));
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

/// The same, for cells that are looked up in a table made here. `wall` is given each cell and side.
pub(crate) fn wall_loops<T>(grid: Grid, cells: &[Cell], wall: impl Fn(Cell, usize) -> T) -> Vec<Vec<T>> {
    if cells.len() <= 32 {
        return trace(grid, cells, &|cell| cells.iter().position(|&own| own == cell), wall);
    }
    let places: CellMap = cells.iter().copied().zip(0..).collect();
    trace(grid, cells, &|cell| places.get(&cell).map(|&index| index as usize), wall)
}
