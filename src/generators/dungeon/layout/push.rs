//! Pushing: moving a set of rooms and corridor cells one step, and mending the corridors that this stretches.

use super::{Layout, Owner, Spot};
use crate::graph::NONE;

/// One way to start a push.
#[derive(Clone, Copy)]
pub struct Push {
    /// What moves first.
    pub seed: Spot,
    pub stride: u32,
    /// The room that must stay.
    pub anchor: u32,
    /// A cell that must be free afterwards.
    pub vacated: Spot,
    /// A door that must come out longer.
    pub stretched: u32,
}

/// A push worked out in full, but not yet made.
#[derive(Default)]
pub struct Shove {
    stride: u32,
    /// Everything that moves. Whatever stands in front of a member is a member.
    cells: Vec<Spot>,
    /// How many of `cells` have had their fronts taken in.
    settled: usize,
    rooms: Vec<u32>,
    /// The doors with a moving cell, and where each one's new path ends in `paths`.
    doors: Vec<(u32, usize)>,
    paths: Vec<Spot>,
    /// New corridor cells.
    fillers: Vec<Spot>,
    /// For each door, its place in `doors`; to be believed only if that entry names it back.
    places: Vec<u32>,
}

impl Shove {
    fn cost(&self) -> usize {
        self.cells.len() + FILLER_COST * self.fillers.len()
    }

    #[inline(always)]
    fn touch(&mut self, door: u32) {
        if self.doors.get(self.places[door as usize] as usize).is_none_or(|listed| listed.0 != door) {
            self.places[door as usize] = self.doors.len() as u32;
            self.doors.push((door, 0));
        }
    }
}

/// Lengthening a corridor is as bad as moving this many cells.
const FILLER_COST: usize = 4;

impl Layout {
    /// Frees a cell beside a room.
    pub(super) fn vacate(&mut self, spot: Spot, room: u32) -> bool {
        self.push(&self.board.strides.map(|stride| Push {
            seed: spot,
            stride,
            anchor: room,
            vacated: spot,
            stretched: NONE,
        }))
    }

    /// Makes the cheapest of these pushes. Most are small, so all are tried on a small budget first.
    pub(super) fn push(&mut self, options: &[Push; 6]) -> bool {
        let [mut best, mut trial] = std::mem::take(&mut self.plans);
        let (mut chosen, mut hopeful, mut limit) = (None, [true; 6], 6);
        while chosen.is_none() && limit < self.effort.strength && hopeful.contains(&true) {
            limit = self.effort.strength.min(limit * 4);
            let mut budget = limit;
            for (push, hopeful) in options.iter().zip(&mut hopeful).filter(|(_, hopeful)| **hopeful) {
                let possible = self.plan(push, budget, &mut trial).is_some();
                self.work += trial.cells.len() as u64;
                *hopeful = trial.cost() > budget;
                if possible && !*hopeful {
                    (chosen, budget) = (Some(push), trial.cost() - 1);
                    std::mem::swap(&mut best, &mut trial);
                }
            }
        }
        if let Some(push) = chosen {
            self.apply(&best, push.stretched);
        }
        self.plans = [best, trial];
        chosen.is_some()
    }

    fn plan(&mut self, push: &Push, budget: usize, shove: &mut Shove) -> Option<()> {
        self.board.clear_marks();
        (shove.stride, shove.settled) = (push.stride, 0);
        shove.cells.clear();
        shove.rooms.clear();
        shove.doors.clear();
        shove.fillers.clear();
        shove.places.resize(self.doors.len().max(shove.places.len()), NONE);
        self.take_with_front(push.seed, push, budget, shove)?;
        // Dragging one more cell along can spoil an earlier mend, so go round until nothing is dragged.
        loop {
            let members = shove.cells.len();
            shove.paths.clear();
            shove.fillers.clear();
            let mut next = 0;
            while let Some(&(door, _)) = shove.doors.get(next) {
                let (paths, fillers) = (shove.paths.len(), shove.fillers.len());
                if let Err(dragged) = self.mend(door, push, shove) {
                    shove.paths.truncate(paths);
                    shove.fillers.truncate(fillers);
                    self.take_with_front(dragged, push, budget, shove)?;
                } else {
                    shove.doors[next].1 = shove.paths.len();
                    next += 1;
                }
            }
            if shove.cells.len() == members {
                return Some(());
            }
        }
    }

    fn take_with_front(&mut self, spot: Spot, push: &Push, budget: usize, shove: &mut Shove) -> Option<()> {
        // Whatever stands behind the cell to be freed would move into it. Spot 0 is wall, and never moves.
        let refill = if push.vacated == NONE { 0 } else { push.vacated.wrapping_sub(push.stride) };
        let mut next = spot;
        loop {
            self.take(next, push, shove)?;
            if shove.cells.len() > budget || self.board.is_marked(refill) {
                return None;
            }
            let cells = &shove.cells[..];
            while self.board.is_marked(next) || self.board.is_free(next) {
                let Some(&cell) = cells.get(shove.settled) else { return Some(()) };
                (next, shove.settled) = (cell.wrapping_add(push.stride), shove.settled + 1);
            }
        }
    }

    /// Adds a corridor's cell, or a whole room.
    fn take(&mut self, spot: Spot, push: &Push, shove: &mut Shove) -> Option<()> {
        let owner = self.board.owner(spot);
        if let Some(door) = owner.door() {
            self.board.mark(spot);
            shove.cells.push(spot);
            shove.touch(door);
            return Some(());
        }
        let room = owner.room().filter(|&room| room != push.anchor && !self.rooms[room as usize].pinned)?;
        let body = &self.rooms[room as usize];
        for &cell in &body.cells {
            self.board.mark(cell);
        }
        shove.cells.extend_from_slice(&body.cells);
        shove.rooms.push(room);
        for &door in &body.doors {
            shove.touch(door);
        }
        Some(())
    }

    /// Appends a door's path as it will be, or names the cell that has to move as well.
    fn mend(&self, door: u32, push: &Push, shove: &mut Shove) -> Result<(), Spot> {
        let (board, link) = (&self.board, &self.doors[door as usize]);
        let owner_after = |spot: Spot| match spot.wrapping_sub(push.stride) {
            behind if board.is_marked(behind) => board.owner(behind),
            _ if board.is_marked(spot) => Owner::FREE,
            _ => board.owner(spot),
        };
        let moved = |spot: Spot| if board.is_marked(spot) { spot.wrapping_add(push.stride) } else { spot };
        let reattach = |end: usize, beside: Spot| {
            let room = Owner::of_room(link.ends[end]);
            board.around(beside).into_iter().find(|&spot| door != push.stretched && owner_after(spot) == room)
        };
        let mut last = moved(link.path[0]);
        for index in 1..link.path.len() {
            let mut next = moved(link.path[index]);
            if !board.adjacent(last, next) {
                if let Some(spot) = (index == 1).then(|| reattach(0, next)).flatten() {
                    last = spot;
                } else if let Some(spot) = (index + 1 == link.path.len()).then(|| reattach(1, last)).flatten() {
                    next = spot;
                } else {
                    let filler = board.around(last).into_iter().find(|&spot| {
                        board.adjacent(spot, next)
                            && owner_after(spot) == Owner::FREE
                            && spot != push.vacated
                            && !shove.fillers.contains(&spot)
                    });
                    let filler = filler.ok_or(link.path[index - usize::from(board.is_marked(link.path[index]))])?;
                    shove.fillers.push(filler);
                    shove.paths.push(std::mem::replace(&mut last, filler));
                }
            }
            shove.paths.push(std::mem::replace(&mut last, next));
        }
        shove.paths.push(last);
        Ok(())
    }

    fn apply(&mut self, shove: &Shove, stretched: u32) {
        shove.rooms.iter().for_each(|&room| self.lift_room(room));
        shove.doors.iter().for_each(|&(door, _)| self.lift_door(door));
        for &room in &shove.rooms {
            for cell in &mut self.rooms[room as usize].cells {
                *cell = cell.wrapping_add(shove.stride);
            }
            self.paint_room(room, true);
        }
        let mut start = 0;
        for &(door, end) in &shove.doors {
            shove.paths[std::mem::replace(&mut start, end)..end].clone_into(&mut self.doors[door as usize].path);
            if door != stretched {
                self.cut_slack(door);
            }
            self.paint_door(door, true);
        }
    }

    /// Shortens the path of a lifted door wherever it touches itself or its rooms.
    pub(super) fn cut_slack(&mut self, door: u32) {
        let (board, super::Link { ends, path }) = (&self.board, &mut self.doors[door as usize]);
        for &end in &*ends {
            let room = Owner::of_room(end);
            let touch = (2..path.len()).rev().find_map(|index| Some((index, board.beside(path[index], room)?)));
            if let Some((index, spot)) = touch {
                path.drain(1..index);
                path[0] = spot;
            }
            path.reverse();
        }
        let mut index = 1;
        while index + 3 < path.len() {
            if let Some(later) =
                (index + 2..path.len() - 1).rev().find(|&later| board.adjacent(path[index], path[later]))
            {
                path.drain(index + 1..later);
            }
            index += 1;
        }
    }
}
