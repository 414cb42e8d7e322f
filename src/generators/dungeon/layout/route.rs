//! The ways that a door comes to be: sprouting a room, routing between two, and cutting a corridor in half.

use super::push::Push;
use super::{Layout, Link, Owner, Spot};
use crate::graph::NONE;
use crate::rng::Rng;

/// A prime above the number of sides that a room can have, so that stepping by it visits them all.
const SIDE_STRIDE: usize = 769;

impl Layout {
    /// Gives `room` one cell near `parent`, and returns the door from the parent. With `roomy`, it looks for open ground.
    pub fn sprout(&mut self, parent: u32, room: u32, roomy: bool, rng: &mut Rng) -> Option<u32> {
        let (board, cells) = (&self.board, &self.rooms[parent as usize].cells);
        // Of the first few ways out that it comes to, it takes the one with the most free cells straight ahead.
        let (sides, mut best, mut seen) = (6 * cells.len(), ([NONE; 3], 0), 0);
        let mut side = rng.index(sides);
        for _ in 0..sides {
            side = (side + SIDE_STRIDE) % sides;
            let (cell, stride) = (cells[side / 6], board.strides[side % 6]);
            let ahead = |far: u32| cell.wrapping_add(stride.wrapping_mul(far));
            let rank = if board.owner(ahead(1)) == Owner::of_room(parent) {
                0
            } else {
                1 + board.free_run(cell, stride, if roomy { 3 } else { 1 })
            };
            if rank > best.1 {
                best = ([cell, ahead(1), ahead(2)], rank);
            }
            seen += u32::from(rank > 1);
            if seen == 3 {
                break;
            }
        }
        // A short corridor lets rooms stand apart, which makes the map easier to read.
        let path = &best.0[..if best.1 > 3 && rng.percent(75) { 3 } else { 2 }];
        if best.1 == 1 && !self.vacate(path[1], parent) {
            return None;
        }
        self.set_room(room, &path[path.len() - 1..]);
        Some(self.add_door([parent, room], path))
    }

    /// A shortest path through free cells. With `apart`, it has a corridor even if the rooms touch.
    pub fn route(&mut self, [from, to]: [u32; 2], apart: bool, rng: &mut Rng) -> Option<Vec<Spot>> {
        let target = Owner::of_room(to);
        // Each entry is a cell, the entry that it was reached from, and the corridor's length so far.
        let mut queue: Vec<[u32; 3]> = self.rooms[from as usize].cells.iter().map(|&cell| [cell, NONE, 0]).collect();
        let turn = rng.index(queue.len());
        queue.swap(0, turn);
        self.board.clear_marks();
        let mut next = 0;
        while let Some(&[cell, _, length]) = queue.get(next) {
            self.work += 1;
            for spot in self.board.around(cell) {
                if self.board.owner(spot) == target && (length > 0 || !apart) {
                    let back = std::iter::successors(queue.get(next), |entry| queue.get(entry[1] as usize));
                    let mut path: Vec<Spot> = std::iter::once(spot).chain(back.map(|entry| entry[0])).collect();
                    path.reverse();
                    return Some(path);
                }
                if length < self.effort.route && self.board.is_free(spot) && !self.board.is_marked(spot) {
                    self.board.mark(spot);
                    queue.push([spot, next as u32, length + 1]);
                }
            }
            next += 1;
        }
        None
    }

    /// Gives `room` a cell of a door's corridor, leaving space for `more` rooms after it.
    /// The door then ends at the room, and the rest of it is the door that this returns.
    pub fn subdivide(&mut self, door: u32, room: u32, more: usize, spread: bool) -> Option<u32> {
        if self.doors[door as usize].corridor().is_empty() {
            let lengthened = spread && self.push_apart(door) || self.detour(door) || !spread && self.push_apart(door);
            lengthened.then_some(())?;
        }
        let Link { ends: [from, to], path } = self.doors[door as usize].clone();
        let cut = ((path.len() - 1) / (more + 2)).max(1);
        self.set_door(door, [from, room], &path[..=cut]);
        self.set_room(room, &path[cut..=cut]);
        Some(self.add_door([room, to], &path[cut..]))
    }

    /// Parts two touching rooms, so that the door between them gains a corridor.
    fn push_apart(&mut self, door: u32) -> bool {
        let Link { ends, ref path } = self.doors[door as usize];
        let strides = self.board.strides;
        let side = strides.iter().position(|&stride| path[0].wrapping_add(stride) == path[1]).unwrap_or(0);
        let options = std::array::from_fn(|option| {
            let (end, turn) = (option % 2, [0, 1, 5][option / 2]);
            let stride = strides[(side + turn + 3 * end) % 6];
            Push { seed: path[1 - end], stride, anchor: ends[end], vacated: NONE, stretched: door }
        });
        self.push(&options)
    }

    /// Leads a door between touching rooms through a free cell beside both.
    fn detour(&mut self, door: u32) -> bool {
        let (ends, board) = (self.doors[door as usize].ends, &self.board);
        let found = self.rooms[ends[0] as usize].cells.iter().find_map(|&cell| {
            let mut free = board.around(cell).into_iter().filter(|&spot| board.is_free(spot));
            free.find_map(|spot| Some([cell, spot, board.beside(spot, Owner::of_room(ends[1]))?]))
        });
        found.inspect(|path| self.set_door(door, ends, path)).is_some()
    }
}
