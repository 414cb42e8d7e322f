//! The ways that a door comes to be: sprouting a room, routing between two, and cutting a corridor in half.

use super::board::MOST_SIDES;
use super::shove::{Aim, Push};
use super::{Layout, Owner, PushLayout, Spot};
use crate::id::{DoorId, RoomId};
use crate::rng::Rng;

/// A prime above the number of sides that a room can have, so that stepping by it visits them all.
const SIDE_STRIDE: usize = 769;

/// A line out of a room.
struct WayOut {
    /// The room's cell, and the two beyond it.
    spots: [Spot; 3],
    /// How many cells are free straight ahead.
    free: u32,
}

/// A cell that routing has come to.
#[derive(Clone, Copy)]
struct Reached {
    spot: Spot,
    /// The place in the queue of the cell before it.
    from: Option<usize>,
    corridor: u32,
}

impl PushLayout {
    /// Gives `room` one cell near `parent`, and returns the door from the parent. With `roomy`, it looks for open ground.
    pub fn seed_beside(&mut self, parent: RoomId, room: RoomId, roomy: bool, rng: &mut Rng) -> Option<DoorId> {
        let WayOut { spots, free } = self.way_out(parent, if roomy { 3 } else { 1 }, rng)?;
        // A short corridor lets rooms stand apart, which makes the map easier to read.
        let path = &spots[..if free == 3 && rng.percent(75) { 3 } else { 2 }];
        if free == 0 && !self.vacate(path[1], parent) {
            return None;
        }
        self.set_room(room, &path[path.len() - 1..]);
        Some(self.add_door([parent, room], path))
    }

    /// Of the first few ways out that it comes to, the one with the most free cells, counted up to `enough`.
    fn way_out(&self, room: RoomId, enough: u32, rng: &mut Rng) -> Option<WayOut> {
        let spots = &self.floors[room].spots;
        let strides = self.board.strides();
        let sides = strides.len() * spots.len();
        let mut side = rng.index(sides);
        let mut best: Option<WayOut> = None;
        let mut open_ways = 0;
        for _ in 0..sides {
            side = (side + SIDE_STRIDE) % sides;
            let spot = spots[side / strides.len()];
            let stride = strides[side % strides.len()];
            let ahead = |far: u32| spot.wrapping_add(stride.wrapping_mul(far));
            if self.board.owner(ahead(1)) == Owner::of_room(room) {
                continue;
            }
            let free = self.board.free_run(spot, stride, enough);
            if best.as_ref().is_none_or(|best| free > best.free) {
                best = Some(WayOut { spots: [spot, ahead(1), ahead(2)], free });
            }
            open_ways += u32::from(free > 0);
            if open_ways == 3 {
                break;
            }
        }
        best
    }

    /// A shortest path through free cells. With `apart`, it has a corridor even if the rooms touch.
    pub fn route(&mut self, [from, to]: [RoomId; 2], apart: bool, rng: &mut Rng) -> Option<Vec<Spot>> {
        let target = Owner::of_room(to);
        let own = self.floors[from].spots.iter();
        let mut queue: Vec<Reached> = own.map(|&spot| Reached { spot, from: None, corridor: 0 }).collect();
        let first = rng.index(queue.len());
        queue.swap(0, first);
        self.board.clear_marks();
        let mut next = 0;
        while let Some(&here) = queue.get(next) {
            self.work += 1;
            for spot in self.board.around(here.spot) {
                if self.board.owner(spot) == target && (here.corridor > 0 || !apart) {
                    let mut path = vec![spot];
                    let mut back = Some(next);
                    while let Some(index) = back {
                        path.push(queue[index].spot);
                        back = queue[index].from;
                    }
                    path.reverse();
                    return Some(path);
                }
                if here.corridor < self.limits.route && self.board.is_free(spot) && !self.board.is_marked(spot) {
                    self.board.mark(spot);
                    queue.push(Reached { spot, from: Some(next), corridor: here.corridor + 1 });
                }
            }
            next += 1;
        }
        None
    }

    /// Gives `room` a cell of a door's corridor, leaving space for `more` rooms after it. The door then ends at the
    /// room, and the rest of it is the door that this returns. With `spread`, it would rather part rooms than go round.
    pub fn subdivide(&mut self, door: DoorId, room: RoomId, more: usize, spread: bool) -> Option<DoorId> {
        if self.corridor_length(door) == 0 {
            let [first, second] =
                if spread { [Self::push_apart, Self::detour] } else { [Self::detour, Self::push_apart] };
            if !first(self, door) && !second(self, door) {
                return None;
            }
        }
        let [from, to] = self.graph.ends(door);
        let path = self.paths[door].clone();
        let cut = ((path.len() - 1) / (more + 2)).max(1);
        self.set_door(door, [from, room], &path[..=cut]);
        self.set_room(room, &path[cut..=cut]);
        Some(self.add_door([room, to], &path[cut..]))
    }

    /// Parts two touching rooms, so that the door between them gains a corridor. Either may move, straight away from
    /// the other or turned by one side.
    fn push_apart(&mut self, door: DoorId) -> bool {
        let ends = self.graph.ends(door);
        let path = &self.paths[door];
        let strides = self.board.strides();
        let sides = strides.len();
        let forward = strides.iter().position(|&stride| path[0].wrapping_add(stride) == path[1]).unwrap_or(0);
        let options: [Push; MOST_SIDES] = std::array::from_fn(|option| {
            let staying = option % 2;
            let turn = [0, 1, sides - 1][option / 2];
            let stride = strides[(forward + turn + staying * sides / 2) % sides];
            Push { seed: path[1 - staying], stride, anchor: ends[staying], aim: Aim::Stretch(door) }
        });
        self.push(&options)
    }

    /// Leads a door between touching rooms through a free cell beside both.
    fn detour(&mut self, door: DoorId) -> bool {
        let [from, to] = self.graph.ends(door);
        for index in 0..self.size(from) {
            let first = self.floors[from].spots[index];
            for between in self.board.around(first) {
                if self.board.is_free(between)
                    && let Some(last) = self.board.beside(between, Owner::of_room(to))
                {
                    self.set_door(door, [from, to], &[first, between, last]);
                    return true;
                }
            }
        }
        false
    }
}
