//! A labyrinth, drawn as a hedge maze.

use super::color::Color;
use super::geometry::{CELL, Point, Rect};
use super::scene::{Depth, Scene};
use super::{Detail, Picture, Symbol, UPRIGHT};
use crate::grid::{Cell, Grid};
use crate::level::{Cells, Marks, Maze, Mesh, Place, runs, wall_runs};

/// The least and the greatest cell of a labyrinth that a window touches.
pub fn span(maze: &Maze, window: Rect) -> [Cell; 2] {
    let clamp = |Point(x, y): Point| {
        Cell(((x + 50) / CELL).clamp(0, maze.columns as i32 - 1), ((y + 50) / CELL).clamp(0, maze.rows as i32 - 1))
    };
    [clamp(window.low), clamp(window.high)]
}

/// What a cell's floor shows, beyond the tints of [`Marks`].
const BARE: u8 = 253;
const UNCARVED: u8 = 254;

const SETS: [u32; Marks::SETS as usize] = [
    0xe6553f, 0xf2a03c, 0xe8d53a, 0x7ac74f, 0x2fb59a, 0x4cc3e8, 0x3f7de1, 0x8a6be0, 0xd66fd0, 0xf08aa8, 0xb9834e,
    0x8d99a6,
];
/// Along an opening's way in or out.
const POINTER: &str = "M -28 0 26 0 M 6 -20 26 0 6 20";

impl Picture<'_> {
    /// 0 under fog.
    pub(super) fn ground(&self, maze: &Maze, index: u32) -> u8 {
        match self.level.marks().tints.get(index as usize) {
            _ if !self.sees(Place::Labyrinth(index)) => 0,
            Some(&tint) if tint != 0 => tint,
            _ if maze.walls[index as usize] == maze.mesh.solid() && maze.walls.len() > 1 => UNCARVED,
            _ => BARE,
        }
    }

    pub fn ground_color(&self, ground: u8) -> Color {
        let theme = self.theme;
        match ground {
            0 => super::scenery::halo(theme),
            BARE => theme.floor,
            UNCARVED => self.skin().hedge_color(theme).mix(theme.floor, theme.pick(30, 60)),
            Marks::TRAIL => theme.floor.mix(Color::GOLD, theme.pick(60, 45)),
            Marks::FRONTIER => theme.floor.mix(Color::WATER, 65),
            Marks::SET..Marks::WAVE => theme.floor.mix(Color::rgb(SETS[usize::from(ground - Marks::SET)]), 60),
            wave => {
                let along = u32::from((wave - Marks::WAVE).min(Marks::WAVES - 1)) * 200 / u32::from(Marks::WAVES - 1);
                let rose = Color::rgb(0xe0508a);
                theme.floor.mix(
                    if along < 100 { Color::GOLD.mix(rose, along) } else { rose.mix(Color::BLUE, along - 100) },
                    65,
                )
            }
        }
    }

    /// Squares join into long stretches, which are far quicker to draw.
    pub(super) fn draw_squares(&self, maze: &Maze, scene: &mut Scene) {
        let [low, high] = span(maze, self.window);
        let corner = |cell: Cell| Point::of(Grid::Square, cell) - Point(50, 50);
        for y in low.1..=high.1 {
            // One more than the ground, since 0 is for no cell.
            let ground = |x| maze.index(Cell(x, y)).map_or(0, |index| self.ground(maze, index) + 1);
            runs(low.0, high.0, ground, |from, to, ground| {
                scene
                    .fill(Depth::Floor, self.ground_color(ground - 1))
                    .rect(corner(Cell(from, y)), corner(Cell(to, y + 1)));
            });
        }
        if self.finish.grid == Some(true) {
            let path = scene.path(Depth::Grid, super::scenery::joint(self.theme, self.theme.floor));
            wall_runs(
                [low, high],
                |cell| maze.index(cell).map_or(0, |_| 15),
                |from, to| _ = path.through(&[corner(from), corner(to)]),
            );
        }
        let seen = |index: &u32| self.sees(Place::Labyrinth(*index));
        let walls = |cell| maze.index(cell).filter(seen).map_or(0, |index| maze.drawn_walls(index));
        wall_runs([low, high], walls, |from, to| self.draw_hedge(&[corner(from), corner(to)], scene));
    }

    /// Those of some rows, each from a first column to a last.
    pub(super) fn draw_cells(&self, maze: &Maze, rows: &[(i32, [i32; 2])], scene: &mut Scene) {
        let Mesh { tiling, .. } = &*maze.mesh;
        let mut outline = Vec::new();
        for &(y, [first, last]) in rows {
            for spot in (first..=last).map(|x| Cell(x.rem_euclid(tiling.row_length(y)), y)) {
                let Some(cell) = maze.mesh.index(spot) else { continue };
                let is_seen = |cell| self.sees(Place::Labyrinth(cell));
                outline.clear();
                for side in 0..maze.mesh.sides() {
                    let begun = outline.len();
                    tiling.trace(spot, side, &mut |point| outline.push(Point::of_world(point)));
                    if is_seen(cell) && maze.owns_wall(cell, side, is_seen) {
                        self.draw_hedge(&outline[begun..], scene);
                    }
                }
                outline.dedup();
                if self.finish.grid == Some(true) {
                    scene.path(Depth::Grid, super::scenery::joint(self.theme, self.theme.floor)).through(&outline);
                }
                if !self.theme.is_ink() {
                    scene.fill(Depth::Floor, self.ground_color(self.ground(maze, cell))).through(&outline);
                }
            }
        }
    }

    fn draw_hedge(&self, points: &[Point], scene: &mut Scene) {
        if self.theme.is_ink() {
            scene.line(Depth::Hedge, self.theme.ink, 14).through(points);
            return;
        }
        let hedge = self.skin().hedge_color(self.theme);
        let is_square = self.level.cells() == Cells::Square;
        scene
            .line(Depth::Hedge, hedge, if self.detail == Detail::Rich || !is_square { 22 } else { 28 })
            .through(points);
        for ends in points.windows(2).filter(|_| self.detail == Detail::Rich) {
            let shadow = Color::BLACK.faded(self.theme.pick(14, 35));
            scene.line(Depth::Trim, shadow, 24).through(&[ends[0] + Point(5, 7), ends[1] + Point(5, 7)]);
            let tufts = (ends[0].distance(ends[1]) / 20).max(1);
            let Point(across, down) = ends[1] - ends[0];
            for tuft in 0..tufts {
                let part = |whole: i32| (i64::from(whole) * i64::from(tuft) / i64::from(tufts)) as i32;
                let spot = (ends[0] + Point(part(across), part(down))).jittered(8, 4);
                scene.line(Depth::Hedge, hedge, if is_square { 27 } else { 23 }).dot(spot);
                let leaf = spot.jittered(9, 5) - Point(2, 3);
                scene.line(Depth::Leaves, hedge.mix(Color::rgb(0xb8e07a), 38), 7).through(&[leaf, leaf + Point(3, -2)]);
            }
        }
    }

    /// An opening has an arrow. That is all that the start then has, and on paper the goal too, to keep the way clear.
    pub(super) fn draw_maze_ends(&self, maze: &Maze, scene: &mut Scene) {
        if self.level.marks().ends_hidden {
            return;
        }
        let ends @ [start, goal] = self.level.end_cells().map(|cell| self.point(cell));
        // While walls can be made out, a mark hides none. From afar it has to be found.
        let size = if self.pixel <= 12 { (self.pixel * 14).clamp(76, 96) } else { self.pixel * 26 };
        let size = size.min(start.distance(goal).max(76));
        for ((cell, at), symbol) in [maze.start, maze.goal].into_iter().zip(ends).zip([Symbol::Start, Symbol::Goal]) {
            let way_out = maze.way_out(cell, matches!(symbol, Symbol::Goal)).map(|gap| Point::of_world(gap) - at);
            if let Some(out) = way_out {
                let unit = out.percent(10_000 / out.distance(Point(0, 0)).max(1));
                let axis = if matches!(symbol, Symbol::Goal) { unit } else { unit.percent(-100) };
                scene.line(Depth::Outline, self.theme.accent, 12).icon(POINTER, at + out + unit.percent(48), axis);
            }
            if way_out.is_none() || !self.finish.is_paper && matches!(symbol, Symbol::Goal) {
                if size > CELL {
                    scene.fill(Depth::Door, self.theme.floor).circle(at, size * 6 / 10);
                }
                self.stamper(scene, size).stamp(symbol, at, UPRIGHT);
            }
        }
    }
}
