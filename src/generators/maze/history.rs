//! A labyrinth's steps: each wall carved, the two sweeps, each dead end opened, and the finished level.

use super::{Algorithm, Opening, ends_of, toggle};
use crate::generators::counted;
use crate::level::{History, Level, Map, Marks, Maze, Stage, Step};

pub(super) struct Carving {
    pub algorithm: Algorithm,
    /// The walls of the tree in the order that they fell, then those of the braid.
    pub log: Vec<Opening>,
    /// The length of the tree's longest path.
    pub longest: u32,
    /// The sweep last looked at, and each cell's distance in it.
    pub sweep: Option<(usize, Vec<u32>)>,
}

/// How many steps show each sweep.
const SWEEP_STEPS: u32 = 6;

enum Moment {
    /// So many walls of the tree are down.
    Carve(usize),
    /// So many steps of a sweep are done.
    Sweep(usize, u32),
    /// So many walls are down, the tree's included.
    Braid(usize),
    Done,
}

impl Carving {
    fn moment(&self, maze: &Maze, step: u32) -> Moment {
        let tree = maze.walls.len() as u32 - 1;
        match step.checked_sub(tree + 1) {
            None => Moment::Carve(step as usize),
            Some(past) if past < 2 * SWEEP_STEPS => {
                Moment::Sweep((past / SWEEP_STEPS) as usize, past % SWEEP_STEPS + 1)
            }
            _ if step < self.steps() => Moment::Braid((step - 2 * SWEEP_STEPS) as usize),
            _ => Moment::Done,
        }
    }

    /// Each cell's distance in a sweep, and the distance of the end that it finds.
    fn distances(&mut self, maze: &Maze, sweep: usize) -> (&[u32], u32) {
        if self.sweep.as_ref().is_none_or(|(last, _)| *last != sweep) {
            self.sweep = Some((sweep, self.carved(maze, maze.walls.len() - 1).distances([0, maze.start][sweep])));
        }
        let distances = self.sweep.as_ref().map_or(&[][..], |(_, distances)| distances);
        (distances, distances[[maze.start, maze.goal][sweep] as usize])
    }

    /// The labyrinth with only so many walls down, worked out from whichever end of the log is nearer.
    fn carved(&self, maze: &Maze, walls: usize) -> Maze {
        let (mut then, openings) = match self.log.split_at(walls) {
            (done, rest) if done.len() < rest.len() => (Maze { walls: vec![15; maze.walls.len()], ..*maze }, done),
            (_, rest) => (maze.clone(), rest),
        };
        let (strides, walls) = (maze.strides(), &mut then.walls[..]);
        for &wall in openings {
            toggle(walls, &strides, wall);
        }
        then
    }

    /// The backtracker's stack, or the part of Wilson's walk that is carved so far.
    fn trail(&self, maze: &Maze, walls: usize) -> Vec<u8> {
        let (mut tints, strides) = (vec![0; maze.walls.len()], maze.strides());
        let mut head = self.log[..walls].last().map_or(0, |&last| ends_of(last, &strides)[1]);
        tints[head as usize] = Marks::TRAIL;
        for [from, to] in self.log[..walls].iter().rev().map(|&opening| ends_of(opening, &strides)) {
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
        let way = crate::Grid::Square.directions()[opening as usize & 3].word();
        let carries_on = walls == 1 || ends_of(self.log[walls - 2], &strides)[1] == ends_of(opening, &strides)[0];
        match self.algorithm {
            Algorithm::Backtracker if carries_on => format!("Carve {way} into a cell not yet visited."),
            Algorithm::Backtracker => format!("A dead end: back up along the stack, then carve {way}."),
            Algorithm::Kruskal => {
                format!("A random wall falls, leaving {}.", counted(maze.walls.len() - walls, "area"))
            }
            Algorithm::Prim => format!("The labyrinth grows {way} into a random cell of its frontier."),
            Algorithm::Wilson if carries_on && walls > 1 => format!("Follow the walk {way}, with its loops erased."),
            Algorithm::Wilson => format!("A new random walk finds the labyrinth. Carve along it, first {way}."),
        }
    }
}

impl History for Carving {
    fn steps(&self) -> u32 {
        self.log.len() as u32 + 2 * SWEEP_STEPS + 1
    }

    fn step(&mut self, level: &Level, number: u32) -> Step {
        let Some(maze) = level.maze() else { return Step::default() };
        let opened = |rule, walls: usize, caption| {
            let [from, to] = ends_of(self.log[walls - 1], &maze.strides());
            Step::new(rule, caption, vec![from], vec![to])
        };
        match self.moment(maze, number) {
            Moment::Carve(walls) => opened("carve", walls, self.carve_caption(maze, walls)),
            Moment::Braid(walls) => opened("braid", walls, "A dead end opens into a loop.".into()),
            Moment::Sweep(sweep, done) => {
                let (rule, source, from, end, name) = [
                    ("first-sweep", 0, "corner", maze.start, "start"),
                    ("second-sweep", maze.start, "start", maze.goal, "exit"),
                ][sweep];
                let moves = counted((self.distances(maze, sweep).1 * done / SWEEP_STEPS) as usize, "move");
                if done < SWEEP_STEPS {
                    return Step::new(
                        rule,
                        format!("A sweep spreads from the {from}: {moves} so far."),
                        vec![source],
                        vec![],
                    );
                }
                Step::new(
                    rule,
                    format!("The farthest cell, {moves} from the {from}, is the {name}."),
                    vec![source],
                    vec![end],
                )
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
            Moment::Sweep(sweep, done) => {
                let (distances, farthest) = self.distances(maze, sweep);
                let (reach, band) = (farthest * done / SWEEP_STEPS, farthest / u32::from(Marks::WAVES) + 1);
                marks.tints = distances
                    .iter()
                    .map(|&distance| if distance <= reach { Marks::WAVE + (distance / band) as u8 } else { 0 })
                    .collect();
                marks.endless = sweep == 0 || done < SWEEP_STEPS;
                self.carved(maze, maze.walls.len() - 1)
            }
            Moment::Braid(walls) => {
                marks.endless = false;
                self.carved(maze, walls)
            }
            Moment::Done => maze.clone(),
        };
        Stage { map: Map::Maze(then), regions: None, marks }
    }

    fn solution(&self, maze: &Maze) -> Option<u32> {
        (self.log.len() < maze.walls.len()).then_some(self.longest)
    }

    fn summary(&self, level: &Level) -> String {
        let Some(maze) = level.maze() else { return String::new() };
        let solution = self.solution(maze).unwrap_or_else(|| maze.distances(maze.start)[maze.goal as usize]);
        let corners = maze.distances(0)[maze.walls.len() - 1];
        format!("The solution takes {}; corner to corner would take {corners}.", counted(solution as usize, "move"))
    }
}
