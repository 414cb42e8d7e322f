//! A labyrinth's steps: each wall changed and each move of a walk, the two sweeps, each dead end opened, and the finished
//! level. The sweeps come before the braid if that is when the ends were found.

use super::lesson::Lesson;
use super::site::Stroll;
use super::{Algorithm, Ends, division};
use crate::level::{History, Marks, Maze, Opening, Stage, Step};
use crate::text::counted;
use std::sync::Arc;

pub(super) struct Carving {
    pub maze: Arc<Maze>,
    pub algorithm: Algorithm,
    pub ends: Ends,
    /// The walls of the tree in the order that they changed, then those of the braid.
    pub log: Vec<Opening>,
    /// How many are the tree's.
    pub tree: usize,
    pub strolls: Vec<Stroll>,
    /// The cell that the first sweep spreads from.
    pub first: u32,
    /// How far each sweep went to the cell that it found.
    pub lengths: [u32; 2],
    /// The length of the solution, unless a braid may have shortened it.
    pub shortest: Option<u32>,
    /// The sweep last looked at, and each cell's distance in it.
    pub sweep: Option<(Sweep, Vec<u32>)>,
    pub snapshots: Vec<Snapshot>,
    /// Of the step last looked at.
    pub last_carved: Option<Snapshot>,
}

/// Each cell's walls, when so many had changed.
pub(super) struct Snapshot {
    pub changed: usize,
    pub walls: Vec<u8>,
}

impl Snapshot {
    /// Most algorithms jump about in memory, so replaying many more walls than half of this would hold a page up.
    pub const EVERY: usize = 3_500_000;
}

/// How many steps show each sweep.
const SWEEP_STEPS: u32 = 6;
/// In a labyrinth of more cells, colouring its steps or measuring it for its summary is not worth the wait.
const VAST: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sweep {
    /// It finds the start.
    First,
    /// From the start, it finds the goal.
    Second,
}

enum Moment {
    /// So many walls of the tree have changed, and so many strolls have been taken.
    Carve(usize, usize),
    /// So many steps of a sweep are done.
    Sweep(Sweep, u32),
    /// So many walls have changed, the tree's included.
    Braid(usize),
    Done,
}

impl Carving {
    /// How many walls had changed when the ends were found.
    fn swept_after(&self) -> usize {
        if self.ends == Ends::Longest { self.tree } else { self.log.len() }
    }

    fn moment(&self, step: u32) -> Moment {
        let step = step as usize;
        if step <= self.tree + self.strolls.len() {
            let strolls = self
                .strolls
                .iter()
                .zip(1..)
                .take_while(|(stroll, count)| stroll.after as usize + count <= step)
                .count();
            return Moment::Carve(step - strolls, strolls);
        }
        let walls = step - self.strolls.len();
        match walls.saturating_sub(self.swept_after()) as u32 {
            _ if step as u32 == self.steps() => Moment::Done,
            0 => Moment::Braid(walls),
            past if past <= SWEEP_STEPS => Moment::Sweep(Sweep::First, past),
            past if past <= 2 * SWEEP_STEPS => Moment::Sweep(Sweep::Second, past - SWEEP_STEPS),
            _ => Moment::Braid(walls - 2 * SWEEP_STEPS as usize),
        }
    }

    /// The cell that a sweep spreads from, and the one that it finds.
    fn ends(&self, sweep: Sweep) -> [u32; 2] {
        match sweep {
            Sweep::First => [self.first, self.maze.start],
            Sweep::Second => [self.maze.start, self.maze.goal],
        }
    }

    /// Each cell's distance in a sweep.
    fn distances(&mut self, sweep: Sweep) -> &[u32] {
        let distances = match self.sweep.take() {
            Some((last, distances)) if last == sweep => distances,
            _ => self.carved(self.swept_after()).distances(self.ends(sweep)[0]),
        };
        &self.sweep.insert((sweep, distances)).1
    }

    /// The labyrinth with only so many walls changed, worked out from the nearest step that is known.
    fn carved(&mut self, walls: usize) -> Maze {
        let mut then = Maze { openings: Vec::new(), ..Maze::clone(&self.maze) };
        let mut known = self.log.len();
        let snapshots = self.snapshots.iter().chain(&self.last_carved);
        if let Some(nearest) = snapshots.min_by_key(|snapshot| snapshot.changed.abs_diff(walls))
            && nearest.changed.abs_diff(walls) < known - walls
        {
            known = nearest.changed;
            then.walls.copy_from_slice(&nearest.walls);
        }
        if walls < known.abs_diff(walls) {
            known = 0;
            then.walls.fill(then.mesh.solid());
            if self.algorithm == Algorithm::Division {
                division::open_all(&mut then);
            }
        }
        for &wall in &self.log[known.min(walls)..known.max(walls)] {
            then.mesh.toggle(&mut then.walls, wall);
        }
        self.last_carved = Some(Snapshot { changed: walls, walls: then.walls.clone() });
        then
    }

    fn lesson(&self, walls: usize, strolls: usize) -> Lesson<'_> {
        Lesson {
            algorithm: self.algorithm,
            mesh: &self.maze.mesh,
            log: &self.log[..walls],
            strolls: &self.strolls[..strolls],
        }
    }

    fn sweep_step(&self, sweep: Sweep, done: u32) -> Step {
        let (rule, from, found) = match sweep {
            Sweep::First if self.maze.mesh.is_plain() && self.first == 0 => ("first-sweep", "corner", "start"),
            Sweep::First => ("first-sweep", "ringed cell", "start"),
            Sweep::Second => ("second-sweep", "start", "exit"),
        };
        let [source, end] = self.ends(sweep);
        let moves = counted((self.lengths[sweep as usize] * done / SWEEP_STEPS) as usize, "move");
        if done < SWEEP_STEPS {
            return Step::new(rule, format!("A sweep spreads from the {from}: {moves} so far."), vec![source], vec![]);
        }
        let among = if self.maze.openings.is_empty() { "" } else { " that could have an opening" };
        Step::new(
            rule,
            format!("The farthest cell{among}, {moves} from the {from}, is the {found}."),
            vec![source],
            vec![end],
        )
    }
}

impl History for Carving {
    fn steps(&self) -> u32 {
        (self.log.len() + self.strolls.len()) as u32 + 2 * SWEEP_STEPS + 1
    }

    fn step(&mut self, number: u32) -> Step {
        match self.moment(number) {
            Moment::Carve(walls, strolls) => self.lesson(walls, strolls).step(),
            Moment::Braid(walls) => {
                let [from, to] = self.maze.mesh.ends_of(self.log[walls - 1]);
                Step::new("braid", "A dead end opens into a loop.", vec![from], vec![to])
            }
            Moment::Sweep(sweep, done) => self.sweep_step(sweep, done),
            Moment::Done => Step::new("done", self.summary(), vec![], vec![]),
        }
    }

    fn at(&mut self, steps: u32) -> Stage {
        let (maze, marks, ends_hidden) = match self.moment(steps) {
            Moment::Carve(walls, strolls) => {
                let maze = self.carved(walls);
                let is_vast = maze.walls.len() > VAST;
                let marks = if is_vast { Marks::default() } else { self.lesson(walls, strolls).marks(&maze) };
                (maze, marks, true)
            }
            Moment::Sweep(sweep, done) => {
                let maze = self.carved(self.swept_after());
                let farthest = self.lengths[sweep as usize];
                let marks = if maze.walls.len() > VAST {
                    Marks::default()
                } else {
                    Marks::of_distances(self.distances(sweep), farthest * done / SWEEP_STEPS, farthest)
                };
                (maze, marks, sweep == Sweep::First || done < SWEEP_STEPS)
            }
            Moment::Braid(walls) => (self.carved(walls), Marks::default(), self.ends != Ends::Longest),
            Moment::Done => (Maze::clone(&self.maze), Marks::default(), false),
        };
        Stage { marks: Marks { ends_hidden, ..marks }, ..maze.into() }
    }

    fn summary(&self) -> String {
        let maze = &self.maze;
        let cells = counted(maze.walls.len(), "cell");
        let is_vast = maze.walls.len() > VAST;
        if is_vast && self.shortest.is_none() {
            return format!("A labyrinth of {cells}, with {}.", counted(self.log.len() - self.tree, "loop"));
        }
        let solution = counted(self.shortest.or_else(|| maze.shortest()).unwrap_or(0) as usize, "move");
        if maze.mesh.is_plain() && !is_vast {
            return format!(
                "The solution takes {solution}; corner to corner would take {}.",
                maze.distances(0)[maze.walls.len() - 1]
            );
        }
        format!("The solution takes {solution}, in a labyrinth of {cells}.")
    }
}
