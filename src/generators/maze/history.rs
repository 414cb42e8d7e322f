//! A labyrinth's steps: each wall carved, the two sweeps, each dead end opened, and the finished level.

use super::{Algorithm, Opening, ends_of, toggle};
use crate::level::{History, Marks, Maze, Stage, Step};
use crate::text::counted;
use std::sync::Arc;

pub(super) struct Carving {
    pub maze: Arc<Maze>,
    pub algorithm: Algorithm,
    /// The walls of the tree in the order that they fell, then those of the braid.
    pub log: Vec<Opening>,
    /// The length of the solution, unless a braid may have shortened it.
    pub shortest: Option<u32>,
    /// The sweep last looked at, and each cell's distance in it.
    pub sweep: Option<(Sweep, Vec<u32>)>,
}

/// How many steps show each sweep.
const SWEEP_STEPS: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sweep {
    /// From the corner, which finds the start.
    First,
    /// From the start, which finds the goal.
    Second,
}

enum Moment {
    /// So many walls of the tree are down.
    Carve(usize),
    /// So many steps of a sweep are done.
    Sweep(Sweep, u32),
    /// So many walls are down, the tree's included.
    Braid(usize),
    Done,
}

impl Carving {
    fn tree_walls(&self) -> usize {
        self.maze.walls.len() - 1
    }

    fn moment(&self, step: u32) -> Moment {
        match step.saturating_sub(self.tree_walls() as u32) {
            0 => Moment::Carve(step as usize),
            past if past <= SWEEP_STEPS => Moment::Sweep(Sweep::First, past),
            past if past <= 2 * SWEEP_STEPS => Moment::Sweep(Sweep::Second, past - SWEEP_STEPS),
            _ if step < self.steps() => Moment::Braid((step - 2 * SWEEP_STEPS) as usize),
            _ => Moment::Done,
        }
    }

    /// The cell that a sweep spreads from, and the one that it finds.
    fn ends(&self, sweep: Sweep) -> [u32; 2] {
        match sweep {
            Sweep::First => [0, self.maze.start],
            Sweep::Second => [self.maze.start, self.maze.goal],
        }
    }

    /// Each cell's distance in a sweep, and the greatest of them.
    fn distances(&mut self, sweep: Sweep) -> (&[u32], u32) {
        let [source, end] = self.ends(sweep);
        let distances = match self.sweep.take() {
            Some((last, distances)) if last == sweep => distances,
            _ => self.carved(self.tree_walls()).distances(source),
        };
        let farthest = distances[end as usize];
        (&self.sweep.insert((sweep, distances)).1, farthest)
    }

    /// The labyrinth with only so many walls down, worked out from whichever end of the log is nearer.
    fn carved(&self, walls: usize) -> Maze {
        let (mut then, openings) = match self.log.split_at(walls) {
            (done, rest) if done.len() < rest.len() => {
                (Maze { walls: vec![15; self.maze.walls.len()], ..*self.maze }, done)
            }
            (_, rest) => (Maze::clone(&self.maze), rest),
        };
        let strides = self.maze.strides();
        for &wall in openings {
            toggle(&mut then.walls, &strides, wall);
        }
        then
    }

    /// The cells on either side of the wall that fell at this place in the log.
    fn fallen(&self, index: usize) -> [u32; 2] {
        ends_of(self.log[index], &self.maze.strides())
    }

    /// The backtracker's stack, or the part of Wilson's walk that is carved so far.
    fn trail(&self, walls: usize) -> Vec<u8> {
        let mut tints = vec![0; self.maze.walls.len()];
        let mut head = if walls == 0 { 0 } else { self.fallen(walls - 1)[1] };
        tints[head as usize] = Marks::TRAIL;
        for index in (0..walls).rev() {
            let [from, to] = self.fallen(index);
            if to == head {
                head = from;
                tints[from as usize] = Marks::TRAIL;
            } else if self.algorithm == Algorithm::Wilson {
                break;
            }
        }
        tints
    }

    fn carve_caption(&self, walls: usize) -> String {
        let way = crate::Grid::Square.directions()[self.log[walls - 1] as usize & 3].word();
        let carries_on = walls == 1 || self.fallen(walls - 2)[1] == self.fallen(walls - 1)[0];
        match self.algorithm {
            Algorithm::Backtracker if carries_on => format!("Carve {way} into a cell not yet visited."),
            Algorithm::Backtracker => format!("A dead end: back up along the stack, then carve {way}."),
            Algorithm::Kruskal => {
                format!("A random wall falls, leaving {}.", counted(self.maze.walls.len() - walls, "area"))
            }
            Algorithm::Prim => format!("The labyrinth grows {way} into a random cell of its frontier."),
            Algorithm::Wilson if carries_on && walls > 1 => format!("Follow the walk {way}, with its loops erased."),
            Algorithm::Wilson => format!("A new random walk finds the labyrinth. Carve along it, first {way}."),
        }
    }

    fn sweep_step(&mut self, sweep: Sweep, done: u32) -> Step {
        let (rule, from, found) = match sweep {
            Sweep::First => ("first-sweep", "corner", "start"),
            Sweep::Second => ("second-sweep", "start", "exit"),
        };
        let [source, end] = self.ends(sweep);
        let moves = counted((self.distances(sweep).1 * done / SWEEP_STEPS) as usize, "move");
        if done < SWEEP_STEPS {
            return Step::new(rule, format!("A sweep spreads from the {from}: {moves} so far."), vec![source], vec![]);
        }
        let caption = format!("The farthest cell, {moves} from the {from}, is the {found}.");
        Step::new(rule, caption, vec![source], vec![end])
    }

    fn wave(&mut self, sweep: Sweep, done: u32) -> Vec<u8> {
        let (distances, farthest) = self.distances(sweep);
        let reach = farthest * done / SWEEP_STEPS;
        let band = farthest / u32::from(Marks::WAVES) + 1;
        let tint = |&distance: &u32| if distance <= reach { Marks::WAVE + (distance / band) as u8 } else { 0 };
        distances.iter().map(tint).collect()
    }
}

impl History for Carving {
    fn steps(&self) -> u32 {
        self.log.len() as u32 + 2 * SWEEP_STEPS + 1
    }

    fn step(&mut self, number: u32) -> Step {
        let (rule, walls, caption) = match self.moment(number) {
            Moment::Carve(walls) => ("carve", walls, self.carve_caption(walls)),
            Moment::Braid(walls) => ("braid", walls, "A dead end opens into a loop.".into()),
            Moment::Sweep(sweep, done) => return self.sweep_step(sweep, done),
            Moment::Done => return Step::new("done", self.summary(), vec![], vec![]),
        };
        let [from, to] = self.fallen(walls - 1);
        Step::new(rule, caption, vec![from], vec![to])
    }

    fn at(&mut self, steps: u32) -> Stage {
        let mut marks = Marks::default();
        let walls = match self.moment(steps) {
            Moment::Carve(walls) => {
                if self.algorithm == Algorithm::Backtracker || self.algorithm == Algorithm::Wilson && walls > 0 {
                    marks.tints = self.trail(walls);
                }
                marks.ends_hidden = true;
                walls
            }
            Moment::Sweep(sweep, done) => {
                marks.tints = self.wave(sweep, done);
                marks.ends_hidden = sweep == Sweep::First || done < SWEEP_STEPS;
                self.tree_walls()
            }
            Moment::Braid(walls) => walls,
            Moment::Done => self.log.len(),
        };
        Stage { marks, ..self.carved(walls).into() }
    }

    fn summary(&self) -> String {
        let maze = &self.maze;
        let solution = self.shortest.unwrap_or_else(|| maze.distances(maze.start)[maze.goal as usize]);
        let corners = maze.distances(0)[maze.walls.len() - 1];
        format!("The solution takes {}; corner to corner would take {corners}.", counted(solution as usize, "move"))
    }
}
