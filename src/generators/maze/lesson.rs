//! What an algorithm was thinking at one step: its working state and a sentence, both worked out from what it had done.

use super::Algorithm;
use super::rows::Ways;
use super::site::Stroll;
use crate::graph::Areas;
use crate::level::{Marks, Maze, Mesh, Opening, Step, parts_of, sides_in};
use crate::text::counted;

pub(super) struct Lesson<'a> {
    pub algorithm: Algorithm,
    pub mesh: &'a Mesh,
    /// Both up to this step.
    pub log: &'a [Opening],
    pub strolls: &'a [Stroll],
}

impl Lesson<'_> {
    /// Those since a wall last changed.
    fn latest_strolls(&self) -> &[Stroll] {
        &self.strolls[self.strolls.partition_point(|stroll| (stroll.after as usize) < self.log.len())..]
    }

    fn last_wall(&self) -> Option<Opening> {
        self.latest_strolls().last().map(|stroll| stroll.wall).or(self.log.last().copied())
    }

    /// The cells of the latest carvings that follow on from each other, backwards. With `backs_up`, it passes over
    /// branches, and so gives the whole way from the first cell.
    fn trail(&self, backs_up: bool) -> Vec<u32> {
        let mut trail: Vec<u32> = self.log.last().map(|&wall| self.mesh.ends_of(wall)[1]).into_iter().collect();
        for [from, to] in self.log.iter().rev().map(|&wall| self.mesh.ends_of(wall)) {
            if trail.last() == Some(&to) {
                trail.push(from);
            } else if !backs_up {
                break;
            }
        }
        trail
    }

    /// The latest strolls of Wilson's walk, with their loops erased, or those that are being carved.
    fn erased_walk(&self) -> Vec<u32> {
        let Some(last) = self.strolls.last() else { return self.trail(false) };
        let mut cells = Vec::new();
        for stroll in &self.strolls[self.strolls.partition_point(|stroll| stroll.after < last.after)..] {
            let [from, to] = self.mesh.ends_of(stroll.wall);
            cells.extend(cells.is_empty().then_some(from));
            cells.truncate(cells.iter().position(|&cell| cell == to).unwrap_or(cells.len()));
            cells.push(to);
        }
        cells
    }

    /// The sidewinder's run: the cell last carved from, and those of its row that are joined to it.
    fn run(&self, maze: &Maze, cell: u32) -> Vec<u32> {
        let east = Ways::of(self.mesh).east;
        let along = |side| {
            std::iter::successors(Some(cell), move |&cell| {
                maze.is_open(cell, side).then(|| self.mesh.beyond(cell, side))
            })
        };
        along(east).chain(along(east + self.mesh.sides() / 2)).collect()
    }

    /// The open floor on both sides of the wall that is going up.
    fn chamber(&self, maze: &Maze, wall: Opening) -> Vec<u32> {
        let mut open = maze.clone();
        self.mesh.toggle(&mut open.walls, wall);
        // A gap is in no small loop, as every passage within a chamber is.
        let is_within = |cell: u32, side: usize| {
            let other = self.mesh.beyond(cell, side);
            let touches = |a: u32, b: u32| a == b || open.neighbours(a).any(|next| next == b);
            open.neighbours(cell)
                .filter(|&near| near != other)
                .any(|near| open.neighbours(other).any(|far| far != cell && touches(near, far)))
        };
        let mut is_reached = vec![false; maze.walls.len()];
        let mut cells = Vec::new();
        let mut stack = self.mesh.ends_of(wall).to_vec();
        while let Some(cell) = stack.pop().filter(|_| cells.len() < 20_000) {
            if !std::mem::replace(&mut is_reached[cell as usize], true) {
                cells.push(cell);
                stack.extend(
                    open.open_sides(cell)
                        .filter(|&side| is_within(cell, side))
                        .map(|side| self.mesh.beyond(cell, side)),
                );
            }
        }
        cells
    }

    pub fn marks(&self, maze: &Maze) -> Marks {
        let mesh = self.mesh;
        let mut marks = Marks { tints: vec![0; maze.walls.len()], ..Marks::default() };
        let mut tint = |tint: u8, meaning: &'static str, cells: &mut dyn Iterator<Item = u32>| {
            cells.for_each(|cell| marks.tints[cell as usize] = tint);
            marks.meanings.push((tint, meaning));
        };
        let is_in = |cell: u32| maze.walls[cell as usize] != mesh.solid() || cell == mesh.middle();
        // Those in the labyrinth, or those not, that touch one of the others.
        let border = |inside: bool| {
            (0..mesh.len()).filter(move |&cell| {
                is_in(cell) == inside
                    && sides_in(mesh.inner_sides(cell)).any(|side| is_in(mesh.beyond(cell, side)) != inside)
            })
        };
        let last = self.last_wall().map(|wall| mesh.ends_of(wall));
        match self.algorithm {
            Algorithm::Backtracker => tint(Marks::TRAIL, "The stack", &mut self.trail(true).into_iter().chain([0])),
            Algorithm::Prim => {
                tint(Marks::FRONTIER, "The frontier", &mut border(false));
                tint(Marks::TRAIL, "The first cell", &mut [mesh.middle()].into_iter());
            }
            Algorithm::GrowingTree => tint(Marks::TRAIL, "Active cells", &mut border(true)),
            Algorithm::Wilson => {
                tint(Marks::FRONTIER, "The first cell", &mut [mesh.middle()].into_iter());
                tint(Marks::TRAIL, "The walk, with its loops erased", &mut self.erased_walk().into_iter());
            }
            Algorithm::AldousBroder => {
                tint(Marks::TRAIL, "The walker", &mut [last.map_or(mesh.middle(), |ends| ends[1])].into_iter())
            }
            Algorithm::HuntAndKill => {
                let trail = self.trail(false);
                let hunted = if trail.len() == 2 && self.log.len() > 1 { trail[0] } else { 0 };
                tint(Marks::FRONTIER, "Passed over by the hunt", &mut (0..hunted));
                tint(Marks::TRAIL, "The walk", &mut trail.into_iter());
            }
            Algorithm::BinaryTree => {
                let ways = Ways::of(mesh);
                let choices = |[cell, _]: [u32; 2]| {
                    sides_in(mesh.inner_sides(cell) & (ways.up | 1 << ways.east))
                        .map(move |side| mesh.beyond(cell, side))
                };
                tint(Marks::FRONTIER, "The choices", &mut last.into_iter().flat_map(choices));
                tint(Marks::TRAIL, "The cell that chooses", &mut last.into_iter().map(|ends| ends[0]));
            }
            Algorithm::Sidewinder => {
                tint(Marks::TRAIL, "The run", &mut last.into_iter().flat_map(|[cell, _]| self.run(maze, cell)))
            }
            Algorithm::Division => tint(
                Marks::TRAIL,
                "The chamber",
                &mut self.log.last().into_iter().flat_map(|&wall| self.chamber(maze, wall)),
            ),
            Algorithm::Kruskal => self.tint_sets(maze, 0, &mut marks),
            Algorithm::Eller => {
                self.tint_sets(maze, last.map_or(0, |[cell, _]| cell - cell % maze.columns), &mut marks)
            }
        }
        marks
    }

    /// From one cell on. A set keeps its colour as it takes in smaller ones.
    fn tint_sets(&self, maze: &Maze, first: u32, marks: &mut Marks) {
        let mut areas = Areas::new(maze.walls.len());
        // By each set's root. They are dealt in turn, so that two sets seldom have the same one.
        let mut tints = vec![0; maze.walls.len()];
        let mut next = 0;
        for [a, b] in self.log.iter().map(|&wall| self.mesh.ends_of(wall)) {
            areas.join(a, b);
            let tint = &mut tints[areas.root(a) as usize];
            if *tint == 0 {
                *tint = Marks::SET + next;
                next = (next + 1) % Marks::SETS;
            }
        }
        for cell in first..self.mesh.len() {
            marks.tints[cell as usize] = tints[areas.root(cell) as usize];
        }
        marks.meanings.push((Marks::SET + 4, "A set of joined cells"));
    }

    pub fn step(&self) -> Step {
        let wall = self.last_wall().expect("steps count from 1");
        let [from, to] = self.mesh.ends_of(wall);
        let way =
            self.mesh.tiling.direction(self.mesh.spot(from), parts_of(wall).1).map_or("", |direction| direction.word());
        if let [earlier @ .., _] = self.latest_strolls() {
            let has_looped = || {
                let before = Self { strolls: &self.strolls[..self.strolls.len() - 1], ..*self };
                !earlier.is_empty() && before.erased_walk().contains(&to)
            };
            let caption = match self.algorithm {
                Algorithm::Wilson if earlier.is_empty() => {
                    format!("A new random walk sets out {way} from a cell that is not yet in the labyrinth.")
                }
                Algorithm::Wilson if has_looped() => {
                    format!("The walk goes {way} onto its own track, and that loop is erased.")
                }
                Algorithm::Wilson => format!("The walk wanders {way}. It will stop on meeting the labyrinth."),
                _ => format!("The walker wanders {way} to a cell that it knows, and carves nothing."),
            };
            return Step::new("walk", caption, vec![from], vec![to]);
        }
        let carries_on = self.log.len() > 1 && self.mesh.ends_of(self.log[self.log.len() - 2])[1] == from;
        let is_east = parts_of(wall).1 == Ways::of(self.mesh).east;
        let caption = match self.algorithm {
            Algorithm::Backtracker | Algorithm::HuntAndKill if carries_on || self.log.len() == 1 => {
                format!("Carve {way} into a cell not yet visited.")
            }
            Algorithm::Backtracker => format!("A dead end: back up along the stack, then carve {way}."),
            Algorithm::HuntAndKill => {
                "A dead end: hunt row by row for the first new cell beside the labyrinth, and join it.".into()
            }
            Algorithm::Kruskal => format!(
                "A random wall between two sets falls, leaving {}.",
                counted(self.mesh.len() as usize - self.log.len(), "set")
            ),
            Algorithm::Prim => format!("The labyrinth grows {way} into a random cell of its frontier."),
            Algorithm::Wilson if carries_on => format!("Follow the walk {way}, with its loops erased."),
            Algorithm::Wilson => format!("The walk has found the labyrinth. Carve along it, first {way}."),
            Algorithm::AldousBroder => format!("The walker wanders {way} to a new cell, and carves its way in."),
            Algorithm::GrowingTree if carries_on => format!("Carve {way} from the newest active cell."),
            Algorithm::GrowingTree => format!("Carve {way} from an older active cell."),
            Algorithm::BinaryTree => {
                format!("Each cell in turn opens toward the north or the east. This one opens {way}.")
            }
            Algorithm::Sidewinder if is_east => "The run goes on to the east.".into(),
            Algorithm::Sidewinder => format!("The run ends, and one of its cells opens {way}."),
            Algorithm::Eller if is_east => "Two neighbours of different sets are joined.".into(),
            Algorithm::Eller => "Each set opens into the next row at least once.".into(),
            Algorithm::Division => "A wall goes up across the chamber, and will have one gap.".into(),
        };
        Step::new(if self.algorithm == Algorithm::Division { "divide" } else { "carve" }, caption, vec![from], vec![to])
    }
}
