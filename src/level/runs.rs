//! Joining a labyrinth's cells and walls into straight stretches.

use crate::grid::Cell;

/// Calls `run` with the first, the last-plus-one and the value of each stretch that has one value, other than 0.
pub(crate) fn runs(first: i32, last: i32, value: impl Fn(i32) -> u8, mut run: impl FnMut(i32, i32, u8)) {
    let mut start = first;
    let mut current = 0;
    for at in first..=last + 1 {
        let next = if at <= last { value(at) } else { 0 };
        if next != current {
            if current != 0 {
                run(start, at, current);
            }
            start = at;
            current = next;
        }
    }
}

/// Each straight stretch of wall, from corner to corner. Corner `[x, y]` is the top left of that cell.
pub(crate) fn wall_runs([low, high]: [Cell; 2], walls: impl Fn(Cell) -> u8, mut run: impl FnMut(Cell, Cell)) {
    for y in low.1..=high.1 + 1 {
        let above = |x| (walls(Cell(x, y)) | walls(Cell(x, y - 1)) >> 2) & 1;
        runs(low.0, high.0, above, |from, to, _| run(Cell(from, y), Cell(to, y)));
    }
    for x in low.0..=high.0 + 1 {
        let to_the_left = |y| (walls(Cell(x, y)) >> 3 | walls(Cell(x - 1, y)) >> 1) & 1;
        runs(low.1, high.1, to_the_left, |from, to, _| run(Cell(x, from), Cell(x, to)));
    }
}
