//! A breadth-first sweep of a labyrinth. It keeps one byte a cell, so that a large one stays in the processor's cache.

use super::{Maze, sides_in};
use crate::graph::UNREACHED;
use crate::slices;
use std::sync::OnceLock;

/// How many cells a slice of work reaches.
const SLICE: usize = 1 << 16;
/// Above a cell's walls lies its band: its distance modulo three, plus one; or 0 until it is reached. Neighbours differ by
/// at most one move, so that tells which is nearer.
const BAND: u8 = 6;

pub(crate) struct Wave {
    cells: Vec<u8>,
    /// The cells reached and not yet spread from, and how many of them lie at the present distance.
    front: Vec<u32>,
    at_distance: usize,
    /// The cell that it spread from last, and its distance.
    pub farthest: u32,
    pub distance: u32,
    pub reached: usize,
}

impl Wave {
    /// `distances` is filled in, unless it is empty.
    pub async fn new(maze: &Maze, source: u32, distances: &mut [u32]) -> Self {
        let mut wave = Self {
            cells: maze.walls.clone(),
            front: vec![source],
            at_distance: 1,
            farthest: source,
            distance: 0,
            reached: 0,
        };
        wave.cells[source as usize] |= 1 << BAND;
        loop {
            wave.advance(maze, distances);
            if wave.front.is_empty() {
                return wave;
            }
            slices::pause().await;
        }
    }

    fn advance(&mut self, maze: &Maze, distances: &mut [u32]) {
        let mesh = &*maze.mesh;
        let strides = mesh.strides();
        if mesh.is_plain() {
            self.spread(15, distances, |cell, side| cell.wrapping_add(strides[side & 3]));
        } else {
            self.spread(mesh.solid(), distances, |cell, side| mesh.linked(cell, side).0);
        }
    }

    #[inline(always)]
    fn spread(&mut self, solid: u8, distances: &mut [u32], beyond: impl Fn(u32, usize) -> u32) {
        let cells = &mut self.cells[..];
        let mut tail = self.front.len();
        self.front.resize(tail + cells.len().min(SLICE) + 7, 0);
        let front = &mut self.front[..];
        let [mut head, mut next_distance_at] = [0, self.at_distance];
        let mut distance = self.distance;
        while head < tail && tail + 6 < front.len() {
            if head == next_distance_at {
                distance += 1;
                next_distance_at = tail;
            }
            let cell = front[head];
            head += 1;
            if let Some(known) = distances.get_mut(cell as usize) {
                *known = distance;
            }
            let own = cells[cell as usize];
            let band = [0, 2, 3, 1][usize::from(own >> BAND)] << BAND;
            for side in sides_in(!own & solid) {
                // Without a branch, since whether a neighbour is new cannot be predicted.
                let other = beyond(cell, side);
                let is_new = cells[other as usize] >> BAND == 0;
                cells[other as usize] |= band * u8::from(is_new);
                front[tail] = other;
                tail += usize::from(is_new);
            }
        }
        (self.farthest, self.distance) = (front[head - 1], distance);
        self.reached += head;
        self.at_distance = next_distance_at - head;
        self.front.truncate(tail);
        self.front.drain(..head);
    }

    pub fn reaches(&self, cell: u32) -> bool {
        self.cells[cell as usize] >> BAND != 0
    }

    /// The neighbour that is a step nearer to the source.
    #[inline]
    pub fn nearer(&self, maze: &Maze, cell: u32) -> Option<u32> {
        let own = self.cells[cell as usize];
        let band = [4, 3, 1, 2][usize::from(own >> BAND)];
        let mut neighbours = sides_in(!own & maze.mesh.solid()).map(|side| maze.mesh.beyond(cell, side));
        neighbours.find(|&other| self.cells[other as usize] >> BAND == band)
    }

    /// The cells from one to the source.
    pub fn way_from(&self, maze: &Maze, cell: u32) -> Option<Vec<u32>> {
        self.reaches(cell).then(|| std::iter::successors(Some(cell), |&cell| self.nearer(maze, cell)).collect())
    }
}

/// The sweep from a labyrinth's goal, which its proof and all its hints share. A copy may be changed, so it has none.
#[derive(Default)]
pub(crate) struct FromGoal(OnceLock<Wave>);

impl Clone for FromGoal {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl PartialEq for FromGoal {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for FromGoal {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("..")
    }
}

impl Maze {
    pub(crate) async fn wave_from_goal(&self) -> &Wave {
        if let Some(wave) = self.from_goal.0.get() {
            return wave;
        }
        let wave = Wave::new(self, self.goal, &mut []).await;
        self.from_goal.0.get_or_init(|| wave)
    }

    pub(crate) async fn measure(&self, source: u32) -> Vec<u32> {
        let mut distances = vec![UNREACHED; self.walls.len()];
        Wave::new(self, source, &mut distances).await;
        distances
    }

    pub(crate) fn distances(&self, source: u32) -> Vec<u32> {
        slices::finish(self.measure(source))
    }

    /// How many moves its solution has.
    pub(crate) fn shortest(&self) -> Option<u32> {
        Some(slices::finish(self.wave_from_goal()).way_from(self, self.start)?.len() as u32 - 1)
    }
}
