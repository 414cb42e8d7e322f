//! Corridors: one straight leg wherever that can be, and else two or three.

use super::block::{Block, lane, opposite, toward};
use super::index::Part;
use super::{FitLayout, Floor};
use crate::grid::{Cell, Grid, SQUARE_STEPS};
use crate::id::RoomId;

/// A bend is as bad as this many more cells.
const BEND_COST: i32 = 4;
/// How many of a side's best doorways a bent corridor may use.
const BENT_DOORWAYS: usize = 5;

/// From a cell of one room, round its bends, to a cell of another.
#[derive(Clone, Copy)]
pub struct Corridor {
    points: [Cell; 4],
    pub legs: usize,
}

impl Corridor {
    pub fn through(given: &[Cell]) -> Self {
        let mut points = [Cell(0, 0); 4];
        points[..given.len()].copy_from_slice(given);
        Self { points, legs: given.len() - 1 }
    }

    pub fn points(&self) -> &[Cell] {
        &self.points[..=self.legs]
    }

    pub fn points_mut(&mut self) -> &mut [Cell] {
        &mut self.points[..=self.legs]
    }

    pub fn reversed(mut self) -> Self {
        self.points_mut().reverse();
        self
    }

    /// The side that a leg runs toward.
    pub fn heading(&self, leg: usize) -> usize {
        match self.points[leg + 1] - self.points[leg] {
            Cell(0, ..0) => 0,
            Cell(0, _) => 2,
            Cell(1.., _) => 1,
            _ => 3,
        }
    }

    /// A leg's cells, less any that is a room's.
    pub fn block(&self, leg: usize) -> Block {
        let step = SQUARE_STEPS[self.heading(leg)];
        let first = self.points[leg] + step * i32::from(leg == 0);
        Block::between(first, self.points[leg + 1] - step * i32::from(leg + 1 == self.legs))
    }

    /// A leg with the rock that must lie around it.
    pub fn clearance(&self, leg: usize) -> Block {
        let heading = self.heading(leg);
        let along = SQUARE_STEPS[heading];
        let aside = Grid::Square.turned(along);
        let first = self.points[leg] + along * if leg == 0 { 1 } else { -1 };
        let last = self.points[leg + 1] + along * if leg + 1 == self.legs { -1 } else { 1 };
        Block::between(first - aside, last + aside)
    }

    /// Its cells between the rooms.
    pub fn length(&self) -> i32 {
        self.points().windows(2).map(|leg| Grid::Square.distance(leg[0], leg[1])).sum::<i32>() - 1
    }

    pub fn path(&self) -> Vec<Cell> {
        let mut path = Vec::with_capacity(self.length() as usize + 2);
        let mut cell = self.points[0];
        for leg in 0..self.legs {
            let step = SQUARE_STEPS[self.heading(leg)];
            while cell != self.points[leg + 1] {
                path.push(cell);
                cell = cell + step;
            }
        }
        path.push(cell);
        path
    }
}

/// Offers each straight corridor across a gap of up to `widest`, with its cost, whatever may stand in its way.
pub fn straight(from: &Floor, to: &Floor, widest: i32, mut offer: impl FnMut(Corridor, i32)) {
    let Some(side) = from.block().side_facing(to.block()) else { return };
    if from.block().gap(side, to.block()) > widest {
        return;
    }
    for (near, near_cost) in from.doorways(side) {
        if let Some((far, far_cost)) = to.doorways(opposite(side)).find(|&(far, _)| lane(side, far) == lane(side, near))
        {
            let corridor = Corridor::through(&[near, far]);
            offer(corridor, corridor.length() + near_cost + far_cost);
        }
    }
}

/// Offers each way to bend from one doorway to another. `out` is the side of its room that each looks out of.
fn bent([near, far]: [Cell; 2], out: [usize; 2], mut offer: impl FnMut(Corridor)) {
    let ahead = toward(out[0], far - near);
    let step = SQUARE_STEPS[out[0]];
    if out[0] % 2 != out[1] % 2 {
        if ahead >= 2 && toward(out[1], near - far) >= 2 {
            offer(Corridor::through(&[near, near + step * ahead, far]));
        }
    } else if (lane(out[0], far) - lane(out[0], near)).abs() >= 2 {
        // Between rooms that face each other it jogs halfway, and otherwise it turns back just beyond both.
        let first_leg = if out[0] == out[1] { ahead.max(0) + 2 } else { ahead / 2 };
        if first_leg >= 2 {
            offer(Corridor::through(&[near, near + step * first_leg, far + step * (first_leg - ahead), far]));
        }
    }
}

impl FitLayout {
    /// Whether rock would part a corridor between these rooms from all else.
    pub(super) fn is_clear(&self, corridor: &Corridor, [from, to]: [RoomId; 2]) -> bool {
        (0..corridor.legs).all(|leg| {
            let is_own =
                |part| leg == 0 && part == Part::Room(from) || leg + 1 == corridor.legs && part == Part::Room(to);
            !self.index.any(corridor.clearance(leg), |part, _| !is_own(part))
        })
    }

    /// The best straight corridor that has space, across a gap of up to `widest`.
    pub(super) fn straight_between(&self, ends: [RoomId; 2], widest: i32) -> Option<Corridor> {
        let mut best = Cheapest::under(i32::MAX);
        straight(self.floor(ends[0]), self.floor(ends[1]), widest, |corridor, cost| {
            best.consider(cost, || self.is_clear(&corridor, ends).then_some(corridor));
        });
        best.found
    }

    /// The best corridor that has space. It bends only if it must.
    pub(super) fn corridor_between(&mut self, ends: [RoomId; 2]) -> Option<Corridor> {
        let longest = self.licence.longest_corridor();
        self.work += 10;
        if let Some(corridor) = self.straight_between(ends, longest) {
            return Some(corridor);
        }
        if self.floor(ends[0]).block().distance(self.floor(ends[1]).block()) > longest {
            return None;
        }
        self.work += 300;
        let [from, to] = ends.map(|room| self.floor(room));
        let mut best = Cheapest::under(i32::MAX);
        for out in (0..16).map(|pair| [pair / 4, pair % 4]) {
            for (near, near_cost) in from.doorways(out[0]).take(BENT_DOORWAYS) {
                for (far, far_cost) in to.doorways(out[1]).take(BENT_DOORWAYS) {
                    bent([near, far], out, |corridor| {
                        let cost = corridor.length() + BEND_COST * corridor.legs as i32 + near_cost + far_cost;
                        let fits = || corridor.length() <= longest && self.is_clear(&corridor, ends);
                        best.consider(cost, || fits().then_some(corridor));
                    });
                }
            }
        }
        best.found
    }
}

/// The first of the cheapest things that it is offered. It asks for a thing only if that would be the best so far.
pub struct Cheapest<T> {
    pub cost: i32,
    pub found: Option<T>,
}

impl<T> Cheapest<T> {
    pub fn under(cost: i32) -> Self {
        Self { cost, found: None }
    }

    pub fn consider(&mut self, cost: i32, thing: impl FnOnce() -> Option<T>) {
        if cost < self.cost
            && let Some(thing) = thing()
        {
            *self = Self { cost, found: Some(thing) };
        }
    }
}
