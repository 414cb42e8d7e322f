//! A labyrinth, drawn as a hedge maze.

use super::color::Color;
use super::geometry::{CELL, Point, Rect};
use super::scene::{Depth, Scene};
use super::{Detail, Picture, Symbol, UPRIGHT};
use crate::grid::{Cell, Grid};
use crate::level::{Marks, Maze, Place, runs, wall_runs};

/// The least and the greatest cell of a labyrinth that a window touches.
pub fn span(maze: &Maze, window: Rect) -> [Cell; 2] {
    let clamp = |Point(x, y): Point| {
        Cell(((x + 50) / CELL).clamp(0, maze.columns as i32 - 1), ((y + 50) / CELL).clamp(0, maze.rows as i32 - 1))
    };
    [clamp(window.low), clamp(window.high)]
}

/// What a cell's floor shows, beyond the tints of [`Marks`].
const BARE: u8 = 254;
const UNCARVED: u8 = 255;

impl Picture<'_> {
    /// 0 under fog.
    pub(super) fn ground(&self, maze: &Maze, index: u32) -> u8 {
        match self.level.marks().tints.get(index as usize) {
            _ if !self.sees(Place::Labyrinth(index)) => 0,
            Some(&tint) if tint != 0 => tint,
            _ if maze.walls[index as usize] == 15 && maze.walls.len() > 1 => UNCARVED,
            _ => BARE,
        }
    }

    pub(super) fn ground_color(&self, ground: u8) -> Color {
        let theme = self.theme;
        match ground {
            0 => super::scenery::halo(theme),
            BARE => theme.floor,
            UNCARVED => self.skin().hedge_color(theme).mix(theme.floor, theme.pick(30, 60)),
            Marks::TRAIL => theme.floor.mix(Color::GOLD, theme.pick(60, 45)),
            wave => {
                let along = u32::from(wave - Marks::WAVE).min(11) * 18;
                let rose = Color::rgb(0xe0508a);
                theme.floor.mix(
                    if along < 100 { Color::GOLD.mix(rose, along) } else { rose.mix(Color::BLUE, along - 100) },
                    65,
                )
            }
        }
    }

    pub(super) fn draw_maze(&self, maze: &Maze, scene: &mut Scene) {
        let [low, high] = span(maze, self.window);
        let hedge = self.skin().hedge_color(self.theme);
        let corner = |cell: Cell| Point::of(Grid::Square, cell) - Point(50, 50);
        let base = if self.is_foggy() { 0 } else { BARE };
        scene.fill(Depth::Rim, self.ground_color(base)).rect(corner(low), corner(high + Cell(1, 1)));
        for y in low.1..=high.1 {
            let ground = |x| self.ground(maze, y as u32 * maze.columns + x as u32);
            runs(
                low.0,
                high.0,
                |x| Some(ground(x)).filter(|&ground| ground != base).unwrap_or(0),
                |from, to, ground| {
                    scene
                        .fill(Depth::Floor, self.ground_color(ground))
                        .rect(corner(Cell(from, y)), corner(Cell(to, y + 1)));
                },
            );
        }
        if self.finish.grid == Some(true) {
            let path = scene.path(Depth::Grid, super::scenery::joint(self.theme, self.theme.floor));
            for x in low.0..high.0 {
                path.through(&[corner(Cell(x + 1, low.1)), corner(Cell(x + 1, high.1 + 1))]);
            }
            for y in low.1..high.1 {
                path.through(&[corner(Cell(low.0, y + 1)), corner(Cell(high.0 + 1, y + 1))]);
            }
        }
        let seen = |index: &u32| self.sees(Place::Labyrinth(*index));
        let walls = |cell| maze.index(cell).filter(seen).map_or(0, |index| maze.walls[index as usize]);
        wall_runs([low, high], walls, |from, to| {
            let ends = [corner(from), corner(to)];
            if self.theme.is_ink() {
                scene.line(Depth::Hedge, self.theme.ink, 14).through(&ends);
                return;
            }
            scene.line(Depth::Hedge, hedge, if self.detail == Detail::Rich { 24 } else { 28 }).through(&ends);
            if self.detail == Detail::Rich {
                scene
                    .line(Depth::Trim, Color::BLACK.faded(self.theme.pick(14, 35)), 26)
                    .through(&ends.map(|end| end + Point(5, 7)));
                let length = (to - from).0 + (to - from).1;
                for tuft in 0..=length * 5 {
                    let spot = (ends[0] + Point((to - from).0.signum(), (to - from).1.signum()).percent(2000 * tuft))
                        .jittered(8, 4);
                    scene.line(Depth::Hedge, hedge, 27).dot(spot);
                    let leaf = spot.jittered(9, 5) - Point(2, 3);
                    scene
                        .line(Depth::Leaves, hedge.mix(Color::rgb(0xb8e07a), 38), 7)
                        .through(&[leaf, leaf + Point(3, -2)]);
                }
            }
        });
        self.draw_maze_ends(scene);
    }

    pub(super) fn draw_maze_ends(&self, scene: &mut Scene) {
        if !self.level.marks().ends_hidden {
            let [start, goal] = self.level.terrain().end_cells().map(|cell| self.point(cell));
            let size = 80.max(self.pixel * 26).min(start.distance(goal).max(80));
            if size > CELL {
                for end in [start, goal] {
                    scene.fill(Depth::Door, self.theme.floor).circle(end, size * 6 / 10);
                }
            }
            let mut stamper = self.stamper(scene, size);
            stamper.stamp(Symbol::Start, start, UPRIGHT);
            stamper.stamp(Symbol::Goal, goal, UPRIGHT);
        }
    }
}
