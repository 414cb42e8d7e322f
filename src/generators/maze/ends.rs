//! The breadth-first sweep that finds one end of a tree's longest path.

use crate::level::Maze;

/// The cell farthest from `source` in a labyrinth without loops, and its distance.
///
/// A tree needs no record of what was visited, only the side by which each cell was entered. That makes this
/// several times as fast as `graph::distances`.
pub(super) fn farthest(maze: &Maze, source: u32) -> (u32, u32) {
    // A queued cell is its index times 16 plus the bit of the side behind it. For each set of onward sides:
    // what to add to get the first two such entries, and how many there are.
    let entry = |side: u32| (maze.strides()[side as usize & 3] << 4) + (1 << ((side & 3) ^ 2));
    let onward: [[u32; 4]; 16] = std::array::from_fn(|sides| {
        let (sides, rest) = (sides as u32, (sides & sides.wrapping_sub(1)) as u32);
        [entry(sides.trailing_zeros()), entry(rest.trailing_zeros()), sides.count_ones().min(2), rest & rest.wrapping_sub(1)]
    });
    let (walls, mut wave, mut next) = (&maze.walls[..], vec![source << 4], Vec::new());
    let (mut size, mut distance) = (1, 0);
    loop {
        if next.len() < size * 4 {
            next.resize(size * 8, 0);
        }
        let (queue, mut found) = (&mut next[..], 0);
        for &queued in &wave[..size] {
            let [first, second, count, mut others] = onward[(!(u32::from(walls[queued as usize >> 4]) | queued) & 15) as usize];
            let here = queued & !15;
            queue[found + 1] = here.wrapping_add(second);
            queue[found] = here.wrapping_add(first);
            found += count as usize;
            while others != 0 {
                queue[found] = here.wrapping_add(entry(others.trailing_zeros()));
                (found, others) = (found + 1, others & (others - 1));
            }
        }
        if found == 0 {
            return (wave[0] >> 4, distance);
        }
        std::mem::swap(&mut wave, &mut next);
        (size, distance) = (found, distance + 1);
    }
}
