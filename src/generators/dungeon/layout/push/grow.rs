//! Growing a one-cell room into its shape, a cell at a time, so that concave shapes need no special case.

use super::{Layout, Newcomer, Owner, PushLayout, Spot};
use crate::generators::dungeon::grammar::shape::Shape;
use crate::id::RoomId;
use crate::rng::Rng;

/// How many placements of a shape are compared.
const PLACEMENTS: usize = 10;
/// How much each thing stands in a room's way. Up to its own corridor, nothing has to be pushed.
const OWN_CORRIDOR: u32 = 1;
const OTHER_CORRIDOR: u32 = 4;
const OTHER_ROOM: u32 = 6;
const IMMOVABLE: u32 = u32::MAX;

impl PushLayout {
    /// Grows a one-cell room into one of its shapes, falling back on smaller ones.
    pub fn shape(&mut self, room: &mut Newcomer, rng: &mut Rng) -> Option<()> {
        let mut shape = room.draw_shape(rng);
        for _ in 0..3 {
            if shape.size() == 1 || self.grow(room.id, shape, rng) {
                return Some(());
            }
            shape = room.shrink(rng);
        }
        None
    }

    /// Grows a room into this shape, or changes nothing.
    fn grow(&mut self, room: RoomId, shape: &Shape, rng: &mut Rng) -> bool {
        let Some(spots) = self.best_placement(room, shape, rng) else { return false };
        let before = self.savepoint();
        let grown = self.claim_all(room, &spots);
        if !grown {
            self.roll_back(before);
        }
        grown
    }

    /// Of some placements over the room's one cell, the least obstructed, unless even that is too much.
    fn best_placement(&self, room: RoomId, shape: &Shape, rng: &mut Rng) -> Option<Vec<Spot>> {
        let seed = self.floors[room].spots[0];
        let mut best = None;
        let mut least = IMMOVABLE;
        for _ in 0..PLACEMENTS {
            let form = &rng.pick(&shape.forms).cells;
            let origin = seed.wrapping_sub(self.board.stride(*rng.pick(form)));
            let mut cost = 0u32;
            for &cell in form {
                cost = cost.saturating_add(self.obstruction(origin.wrapping_add(self.board.stride(cell)), room));
                if cost >= least {
                    break;
                }
            }
            if cost < least {
                best = Some((form, origin));
                least = cost;
            }
            if least == 0 {
                break;
            }
        }
        let (form, origin) = best.filter(|_| least <= self.limits.obstruction)?;
        Some(form.iter().map(|&cell| origin.wrapping_add(self.board.stride(cell))).collect())
    }

    fn obstruction(&self, spot: Spot, room: RoomId) -> u32 {
        let owner = self.board.owner(spot);
        if owner == Owner::FREE || owner == Owner::of_room(room) {
            0
        } else if let Some(door) = owner.door() {
            if self.graph.ends(door).contains(&room) { OWN_CORRIDOR } else { OTHER_CORRIDOR }
        } else if owner.room().is_some_and(|other| !self.floors[other].pinned) {
            OTHER_ROOM
        } else {
            IMMOVABLE
        }
    }

    fn claim_all(&mut self, room: RoomId, spots: &[Spot]) -> bool {
        let own = Owner::of_room(room);
        // Lifting it once is what lets all of its growth be rolled back.
        self.lift_room(room);
        self.paint_room(room, true);
        while self.size(room) < spots.len() {
            let size = self.size(room);
            let mut blocked = None;
            self.work += spots.len() as u64;
            for &spot in spots {
                if self.board.owner(spot) == own || !self.board.touches(spot, own) {
                    continue;
                }
                if self.obstruction(spot, room) <= OWN_CORRIDOR {
                    self.claim(room, spot);
                } else {
                    blocked.get_or_insert(spot);
                }
            }
            if self.size(room) == size {
                match blocked {
                    Some(spot) if self.vacate(spot, room) => self.claim(room, spot),
                    _ => return false,
                }
            }
        }
        self.floors[room].spots.copy_from_slice(spots);
        for index in 0..self.graph.exits(room).len() {
            let door = self.graph.exits(room)[index];
            if self.corridor_length(door) > 0 {
                self.lift_door(door);
                self.cut_slack(door);
                self.paint_door(door, true);
            }
        }
        true
    }

    /// Takes a free cell, or swallows the room's own corridor as far as this cell.
    fn claim(&mut self, room: RoomId, spot: Spot) {
        if let Some(door) = self.board.owner(spot).door() {
            self.lift_door(door);
            let path = &mut self.paths[door];
            let index = path.iter().position(|&own| own == spot).unwrap_or(0);
            path.drain(if self.graph.ends(door)[0] == room { 0..index } else { index + 1..path.len() });
            self.paint_door(door, true);
        }
        self.floors[room].spots.push(spot);
        self.board.paint(&[spot], Owner::of_room(room));
    }
}
