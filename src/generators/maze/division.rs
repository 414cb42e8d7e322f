//! Recursive division: begin with no inner wall, and part each chamber by a wall with one gap, until all are passages.

use super::rows::Ways;
use super::site::{Carver, SLICE, Site};
use crate::grid::Cell;
use crate::level::{Maze, Opening, opening, parts_of, sides_in};

pub(super) struct Division {
    /// By their first and last spot.
    chambers: Vec<[Cell; 2]>,
}

impl Division {
    pub fn new(maze: &mut Maze) -> Self {
        open_all(maze);
        Self { chambers: vec![[Cell(0, 0), Cell(maze.columns as i32 - 1, maze.rows as i32 - 1)]] }
    }
}

pub(super) fn open_all(maze: &mut Maze) {
    maze.walls = maze.mesh.all_inner_sides().into_iter().map(|inner| maze.mesh.solid() & !inner).collect();
}

impl Carver for Division {
    fn carve(&mut self, site: &mut Site) -> bool {
        let mesh = site.mesh.clone();
        let ways = Ways::of(&mesh);
        let index = |Cell(x, y): Cell| y as u32 * mesh.tiling.columns + x as u32;
        let mut line: Vec<Opening> = Vec::new();
        for _ in 0..SLICE / 16 {
            let Some([low, high]) = self.chambers.pop() else { return false };
            let Cell(across, down) = high - low;
            if across == 0 || down == 0 {
                continue;
            }
            let is_upright = if across == down { site.die.roll(&mut site.rng) < 6 } else { across > down };
            let cut = site.rng.index(if is_upright { across } else { down } as usize) as i32;
            let [end, beginning] = if is_upright {
                [Cell(low.0 + cut, high.1), Cell(low.0 + cut + 1, low.1)]
            } else {
                [Cell(high.0, low.1 + cut), Cell(low.0, low.1 + cut + 1)]
            };
            let is_beyond =
                |Cell(x, y): Cell| (beginning.0..=high.0).contains(&x) && (beginning.1..=high.1).contains(&y);
            let sides = if is_upright { ways.up | ways.down | 1 << ways.east } else { ways.down };
            line.clear();
            for spot in (0..=if is_upright { down } else { across })
                .map(|along| if is_upright { Cell(end.0, low.1 + along) } else { Cell(low.0 + along, end.1) })
            {
                let crosses = |&side: &usize| mesh.tiling.step(spot, side).is_some_and(|(beyond, _)| is_beyond(beyond));
                line.extend(sides_in(sides).filter(crosses).map(|side| opening(index(spot), side)));
            }
            line.remove(site.rng.index(line.len()));
            for (cell, side) in line.iter().copied().map(parts_of) {
                site.change(cell, side);
            }
            self.chambers.extend([[beginning, high], [low, end]]);
        }
        true
    }
}
