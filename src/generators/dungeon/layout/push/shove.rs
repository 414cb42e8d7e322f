//! Pushing: moving a set of rooms and corridor cells one step, and mending the corridors that this stretches.

use super::board::MOST_SIDES;
use super::{Owner, PushLayout, Spot};
use crate::id::{ById, DoorId, RoomId};

/// Lengthening a corridor is as bad as moving this many cells.
const FILLER_COST: usize = 4;

/// One way to start a push.
#[derive(Clone, Copy)]
pub struct Push {
    /// What moves first.
    pub seed: Spot,
    pub stride: u32,
    /// The room that must stay.
    pub anchor: RoomId,
    pub aim: Aim,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// This cell must be free afterwards.
    Vacate(Spot),
    /// This door must come out longer.
    Stretch(DoorId),
}

/// A push worked out in full, but not yet made.
#[derive(Default)]
pub struct Shove {
    /// Everything that moves. Whatever stands in front of a member is a member.
    spots: Vec<Spot>,
    /// How many of `spots` have had their fronts taken in.
    settled: usize,
    rooms: Vec<RoomId>,
    /// The members whose doors are not yet in `doors`. Most pushes fail before those matter.
    newcomers: Vec<Owner>,
    /// The doors with a moving cell, and where each one's new path ends in `paths`.
    doors: Vec<(DoorId, usize)>,
    paths: Vec<Spot>,
    /// New corridor cells.
    fillers: Vec<Spot>,
    /// For each door, its place in `doors`; to be believed only if that entry names it back.
    places: ById<DoorId, u32>,
}

impl Shove {
    fn clear(&mut self, doors: usize) {
        self.spots.clear();
        self.settled = 0;
        self.rooms.clear();
        self.newcomers.clear();
        self.doors.clear();
        self.fillers.clear();
        if self.places.len() < doors {
            self.places.resize(doors, 0);
        }
    }

    fn cost(&self) -> usize {
        self.spots.len() + FILLER_COST * self.fillers.len()
    }

    fn touch(&mut self, door: DoorId) {
        if self.doors.get(self.places[door] as usize).is_none_or(|&(listed, _)| listed != door) {
            self.places[door] = self.doors.len() as u32;
            self.doors.push((door, 0));
        }
    }
}

impl PushLayout {
    /// Frees a cell beside a room.
    pub(super) fn vacate(&mut self, spot: Spot, room: RoomId) -> bool {
        let push = |stride| Push { seed: spot, stride, anchor: room, aim: Aim::Vacate(spot) };
        let sides = self.board.strides().len();
        self.push(&self.board.around(0).map(push)[..sides])
    }

    /// Makes the cheapest of up to six pushes. Most are small, so all are tried on a small budget first.
    pub(super) fn push(&mut self, options: &[Push]) -> bool {
        let [mut best, mut trial] = std::mem::take(&mut self.shoves);
        let mut chosen = None;
        // Only a push that failed for its cost can succeed on a larger budget.
        let worth_trying = &mut [true; MOST_SIDES][..options.len()];
        let mut limit = 6;
        while chosen.is_none() && limit < self.limits.strength && worth_trying.contains(&true) {
            limit = self.limits.strength.min(limit * 4);
            let mut budget = limit;
            for (index, push) in options.iter().enumerate() {
                if !worth_trying[index] {
                    continue;
                }
                let is_possible = self.plan(push, budget, &mut trial);
                self.work += trial.spots.len() as u64;
                worth_trying[index] = trial.cost() > budget;
                if is_possible && trial.cost() <= budget {
                    chosen = Some(push);
                    budget = trial.cost() - 1;
                    std::mem::swap(&mut best, &mut trial);
                }
            }
        }
        if let Some(push) = chosen {
            self.apply(push, &best);
        }
        self.shoves = [best, trial];
        chosen.is_some()
    }

    /// Works a push out, and returns whether it can be made.
    fn plan(&mut self, push: &Push, budget: usize, shove: &mut Shove) -> bool {
        self.board.clear_marks();
        shove.clear(self.paths.len());
        if !self.take_with_front(push.seed, push, budget, shove) {
            return false;
        }
        // Dragging one more cell along can spoil an earlier mend, so go round until nothing is dragged.
        loop {
            let members = shove.spots.len();
            shove.paths.clear();
            shove.fillers.clear();
            let mut next = 0;
            while let Some(&(door, _)) = shove.doors.get(next) {
                let paths = shove.paths.len();
                let fillers = shove.fillers.len();
                if let Err(dragged) = self.mend(door, push, shove) {
                    shove.paths.truncate(paths);
                    shove.fillers.truncate(fillers);
                    if !self.take_with_front(dragged, push, budget, shove) {
                        return false;
                    }
                } else {
                    shove.doors[next].1 = shove.paths.len();
                    next += 1;
                }
            }
            if shove.spots.len() == members {
                return true;
            }
        }
    }

    /// Adds what stands on a spot, and all that is then in front of a member. Returns whether that can move.
    fn take_with_front(&mut self, spot: Spot, push: &Push, budget: usize, shove: &mut Shove) -> bool {
        let mut next = spot;
        loop {
            if !self.take(next, push, shove) || shove.spots.len() > budget {
                return false;
            }
            // Whatever stands behind the cell to be freed would move into it.
            if let Aim::Vacate(vacated) = push.aim
                && self.board.is_marked(vacated.wrapping_sub(push.stride))
            {
                return false;
            }
            while self.board.is_marked(next) | self.board.is_free(next) {
                let Some(&member) = shove.spots.get(shove.settled) else {
                    self.touch_doors(shove);
                    return true;
                };
                next = member.wrapping_add(push.stride);
                shove.settled += 1;
            }
        }
    }

    fn touch_doors(&self, shove: &mut Shove) {
        for index in 0..shove.newcomers.len() {
            let owner = shove.newcomers[index];
            if let Some(door) = owner.door() {
                shove.touch(door);
            } else if let Some(room) = owner.room() {
                self.graph.exits(room).iter().for_each(|&door| shove.touch(door));
                shove.rooms.push(room);
            }
        }
        shove.newcomers.clear();
    }

    /// Adds a corridor's cell, or a whole room. Returns whether it can move.
    fn take(&mut self, spot: Spot, push: &Push, shove: &mut Shove) -> bool {
        let owner = self.board.owner(spot);
        shove.newcomers.push(owner);
        if owner.door().is_some() {
            self.board.mark(spot);
            shove.spots.push(spot);
            return true;
        }
        let Some(room) = owner.room() else { return false };
        let floor = &self.floors[room];
        if room == push.anchor || floor.pinned {
            return false;
        }
        shove.spots.extend(floor.spots.iter().map(|&spot| {
            self.board.mark(spot);
            spot
        }));
        true
    }

    /// Who will hold a spot once the marked cells have moved.
    #[inline(always)]
    fn owner_after(&self, spot: Spot, push: &Push) -> Owner {
        let behind = spot.wrapping_sub(push.stride);
        let [arriving, present] = [behind, spot].map(|spot| self.board.owner(spot));
        let staying = if self.board.is_marked(spot) { Owner::FREE } else { present };
        if self.board.is_marked(behind) { arriving } else { staying }
    }

    /// Appends a door's path as it will be, or names the cell that has to move as well.
    fn mend(&self, door: DoorId, push: &Push, shove: &mut Shove) -> Result<(), Spot> {
        let board = &self.board;
        let path = &self.paths[door];
        let moved = |spot: Spot| if board.is_marked(spot) { spot.wrapping_add(push.stride) } else { spot };
        // A path that is torn at one of its rooms may meet another cell of that room instead.
        let reattach = |end: usize, beside: Spot| {
            if push.aim == Aim::Stretch(door) {
                return None;
            }
            let room = Owner::of_room(self.graph.ends(door)[end]);
            board.around(beside).into_iter().find(|&spot| self.owner_after(spot, push) == room)
        };
        let mut last = moved(path[0]);
        for index in 1..path.len() {
            let mut next = moved(path[index]);
            if !board.adjacent(last, next) {
                if index == 1
                    && let Some(spot) = reattach(0, next)
                {
                    last = spot;
                } else if index + 1 == path.len()
                    && let Some(spot) = reattach(1, last)
                {
                    next = spot;
                } else {
                    let Some(filler) = self.filler(last, next, push, shove) else {
                        return Err(if board.is_marked(path[index]) { path[index - 1] } else { path[index] });
                    };
                    shove.fillers.push(filler);
                    shove.paths.push(last);
                    last = filler;
                }
            }
            shove.paths.push(last);
            last = next;
        }
        shove.paths.push(last);
        Ok(())
    }

    /// A cell that will be free, beside both ends of a tear.
    fn filler(&self, before: Spot, after: Spot, push: &Push, shove: &Shove) -> Option<Spot> {
        self.board.around(before).into_iter().find(|&spot| {
            self.board.adjacent(spot, after)
                && self.owner_after(spot, push) == Owner::FREE
                && push.aim != Aim::Vacate(spot)
                && !shove.fillers.contains(&spot)
        })
    }

    fn apply(&mut self, push: &Push, shove: &Shove) {
        for &room in &shove.rooms {
            self.lift_room(room);
        }
        for &(door, _) in &shove.doors {
            self.lift_door(door);
        }
        for &room in &shove.rooms {
            for spot in &mut self.floors[room].spots {
                *spot = spot.wrapping_add(push.stride);
            }
            self.paint_room(room, true);
        }
        let mut start = 0;
        for &(door, end) in &shove.doors {
            shove.paths[start..end].clone_into(&mut self.paths[door]);
            start = end;
            if push.aim != Aim::Stretch(door) {
                self.cut_slack(door);
            }
            self.paint_door(door, true);
        }
    }

    /// Shortens the path of a lifted door wherever it touches itself or its rooms.
    pub(super) fn cut_slack(&mut self, door: DoorId) {
        let board = &self.board;
        let path = &mut self.paths[door];
        for end in self.graph.ends(door) {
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
