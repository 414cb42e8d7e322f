//! A labyrinth's steps: each wall carved, the two sweeps, each dead end opened, and the finished level.

use super::{Algorithm, Opening, toggle};
use crate::generators::counted;
use crate::level::{History, Level, Map, Marks, Maze, Stage, Step};

pub(super) struct Carving {
    pub algorithm: Algorithm,
    /// The walls of the tree in the order that they fell, then those of the braid.
    pub log: Vec<Opening>,
    /// How far each sweep reached.
    pub sweeps: [u32; 2],
}

/// How many steps show each sweep.
const SWEEP_STEPS: u32 = 6;

enum Moment {
    /// So many walls of the tree are down.
    Carve(usize),
    /// A sweep has come so far.
    Sweep(usize, u32),
    /// So many walls are down, the tree's included.
    Braid(usize),
    Done,
}

impl Carving {
    fn sweep_steps(&self, sweep: usize) -> u32 {
        self.sweeps[sweep].clamp(1, SWEEP_STEPS)
    }

    fn moment(&self, maze: &Maze, step: u32) -> Moment {
        let tree = maze.walls.len() as u32 - 1;
        if step <= tree {
            return Moment::Carve(step as usize);
        }
        let mut rest = step - tree;
        for sweep in 0..2 {
            if rest <= self.sweep_steps(sweep) {
                return Moment::Sweep(sweep, self.sweeps[sweep] * rest / self.sweep_steps(sweep));
            }
            rest -= self.sweep_steps(sweep);
        }
        if step < self.steps() { Moment::Braid((tree + rest) as usize) } else { Moment::Done }
    }

    /// The labyrinth with only so many walls down, worked out from whichever end of the log is nearer.
    fn carved(&self, maze: &Maze, walls: usize) -> Maze {
        let (mut then, openings) = match self.log.split_at(walls) {
            (done, rest) if done.len() < rest.len() => (Maze { walls: vec![15; maze.walls.len()], ..*maze }, done),
            (_, rest) => (maze.clone(), rest),
        };
        toggle(&mut then, openings);
        then
    }

    /// The backtracker's stack, or the part of Wilson's walk that is carved so far.
    fn trail(&self, maze: &Maze, walls: usize) -> Vec<u8> {
        let (mut tints, strides) = (vec![0; maze.walls.len()], maze.strides());
        let mut head = self.log[..walls].last().map_or(0, |last| last.cells(&strides)[1]);
        tints[head as usize] = Marks::TRAIL;
        for [from, to] in self.log[..walls].iter().rev().map(|opening| opening.cells(&strides)) {
            if to == head {
                (head, tints[from as usize]) = (from, Marks::TRAIL);
            } else if self.algorithm == Algorithm::Wilson {
                break;
            }
        }
        tints
    }

    fn carve_caption(&self, maze: &Maze, walls: usize) -> String {
        let (opening, strides) = (self.log[walls - 1], maze.strides());
        let way = crate::Grid::Square.directions()[opening.side()].word();
        let carries_on = walls == 1 || self.log[walls - 2].cells(&strides)[1] == opening.cells(&strides)[0];
        match self.algorithm {
            Algorithm::Backtracker if carries_on => format!("Carve {way} into a cell not yet visited."),
            Algorithm::Backtracker => format!("A dead end: back up along the stack, then carve {way}."),
            Algorithm::Kruskal => format!("A random wall falls, leaving {}.", counted(maze.walls.len() - walls, "area")),
            Algorithm::Prim => format!("The labyrinth grows {way} into a random cell of its frontier."),
            Algorithm::Wilson if carries_on && walls > 1 => format!("Follow the walk {way}, with its loops erased."),
            Algorithm::Wilson => format!("A new random walk finds the labyrinth. Carve along it, first {way}."),
        }
    }
}

impl History for Carving {
    fn steps(&self) -> u32 {
        self.log.len() as u32 + self.sweep_steps(0) + self.sweep_steps(1) + 1
    }

    fn step(&mut self, level: &Level, number: u32) -> Step {
        let Some(maze) = level.maze() else { return Step::default() };
        let opened = |rule, walls: usize, caption| {
            let [from, to] = self.log[walls - 1].cells(&maze.strides());
            Step::new(rule, caption, vec![from], vec![to])
        };
        match self.moment(maze, number) {
            Moment::Carve(walls) => opened("carve", walls, self.carve_caption(maze, walls)),
            Moment::Braid(walls) => opened("braid", walls, "A dead end opens into a loop.".into()),
            Moment::Sweep(sweep, reach) => {
                let (rule, source, from, end, name) =
                    [("first-sweep", 0, "corner", maze.start, "start"), ("second-sweep", maze.start, "start", maze.goal, "exit")][sweep];
                let moves = counted(reach as usize, "move");
                if reach < self.sweeps[sweep] {
                    return Step::new(rule, format!("A sweep spreads from the {from}: {moves} so far."), vec![source], vec![]);
                }
                Step::new(rule, format!("The farthest cell, {moves} from the {from}, is the {name}."), vec![source], vec![end])
            }
            Moment::Done => Step::new("done", self.summary(level), vec![], vec![]),
        }
    }

    fn at(&mut self, level: &Level, steps: u32) -> Stage {
        let Some(maze) = level.maze() else { return level.map().clone().into() };
        let mut marks = Marks { endless: true, ..Marks::default() };
        let then = match self.moment(maze, steps) {
            Moment::Carve(walls) => {
                if self.algorithm == Algorithm::Backtracker || self.algorithm == Algorithm::Wilson && walls > 0 {
                    marks.tints = self.trail(maze, walls);
                }
                self.carved(maze, walls)
            }
            Moment::Sweep(sweep, reach) => {
                let tree = self.carved(maze, maze.walls.len() - 1);
                let wave = |distance: u32| Marks::WAVE + (distance * u32::from(Marks::WAVES) / (self.sweeps[sweep] + 1)) as u8;
                let distances = tree.distances([0, maze.start][sweep]);
                marks.tints = distances.into_iter().map(|distance| if distance <= reach { wave(distance) } else { 0 }).collect();
                marks.endless = sweep == 0 || reach < self.sweeps[1];
                tree
            }
            Moment::Braid(walls) => {
                marks.endless = false;
                self.carved(maze, walls)
            }
            Moment::Done => maze.clone(),
        };
        Stage { map: Map::Maze(then), regions: None, marks }
    }

    fn summary(&self, level: &Level) -> String {
        let Some(maze) = level.maze() else { return String::new() };
        let braided = self.log.len() >= maze.walls.len();
        let solution = if braided { maze.distances(maze.start)[maze.goal as usize] } else { self.sweeps[1] };
        let corners = maze.distances(0)[maze.walls.len() - 1];
        format!("The solution takes {}; corner to corner would take {corners}.", counted(solution as usize, "move"))
    }
}
