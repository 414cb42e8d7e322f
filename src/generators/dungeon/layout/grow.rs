//! Growing a one-cell room into its shape, a cell at a time, so that concave shapes need no special case.

use super::{Layout, Link, Owner, Spot};
use crate::grid::Cell;
use crate::rng::Rng;

/// How many placements of a shape are compared.
const PLACEMENTS: usize = 10;
const OWN_CORRIDOR: u32 = 1;

impl Layout {
    /// Grows a room into one of `forms`, or changes nothing.
    pub fn grow(&mut self, room: u32, forms: &[Vec<Cell>], rng: &mut Rng) -> bool {
        let seed = self.rooms[room as usize].cells[0];
        let (mut best, mut least) = ((&forms[0], 0), u32::MAX);
        for _ in 0..PLACEMENTS {
            let form = rng.pick(forms);
            let origin = seed.wrapping_sub(self.board.stride(*rng.pick(form)));
            let mut cost = 0u32;
            for &cell in form {
                cost = cost.saturating_add(self.obstruction(origin.wrapping_add(self.board.stride(cell)), room));
                if cost >= least {
                    break;
                }
            }
            if cost < least {
                (best, least) = ((form, origin), cost);
            }
            if least == 0 {
                break;
            }
        }
        let (before, spots): (_, Vec<Spot>) =
            (self.savepoint(), best.0.iter().map(|&cell| best.1.wrapping_add(self.board.stride(cell))).collect());
        let grown = least <= self.effort.obstruction && self.claim_all(room, &spots).is_some();
        if !grown {
            self.roll_back(before);
        }
        grown
    }

    /// How much stands in the way on a cell: `OWN_CORRIDOR` at most if nothing has to be pushed.
    #[inline(always)]
    fn obstruction(&self, spot: Spot, room: u32) -> u32 {
        let owner = self.board.owner(spot);
        if owner == Owner::FREE || owner == Owner::of_room(room) {
            0
        } else if let Some(door) = owner.door() {
            let [from, to] = self.doors[door as usize].ends;
            if from == room || to == room { OWN_CORRIDOR } else { 4 }
        } else if owner.room().is_some_and(|other| !self.rooms[other as usize].pinned) {
            6
        } else {
            u32::MAX
        }
    }

    fn claim_all(&mut self, room: u32, cells: &[Spot]) -> Option<()> {
        let own = Owner::of_room(room);
        self.lift_room(room);
        self.paint_room(room, true);
        while self.rooms[room as usize].cells.len() < cells.len() {
            let (size, mut blocked) = (self.rooms[room as usize].cells.len(), None);
            self.work += cells.len() as u64;
            for &spot in cells {
                if self.board.owner(spot) == own || self.board.beside(spot, own).is_none() {
                    continue;
                }
                if self.obstruction(spot, room) <= OWN_CORRIDOR {
                    self.claim(room, spot);
                } else {
                    blocked.get_or_insert(spot);
                }
            }
            if self.rooms[room as usize].cells.len() == size {
                let spot = blocked.filter(|&spot| self.vacate(spot, room))?;
                self.claim(room, spot);
            }
        }
        self.rooms[room as usize].cells.copy_from_slice(cells);
        for index in 0..self.rooms[room as usize].doors.len() {
            let door = self.rooms[room as usize].doors[index];
            if !self.doors[door as usize].corridor().is_empty() {
                self.lift_door(door);
                self.cut_slack(door);
                self.paint_door(door, true);
            }
        }
        Some(())
    }

    /// Takes a free cell, or swallows the room's own corridor as far as this cell.
    fn claim(&mut self, room: u32, spot: Spot) {
        if let Some(door) = self.board.owner(spot).door() {
            self.lift_door(door);
            let Link { ends, path } = &mut self.doors[door as usize];
            let index = path.iter().position(|&cell| cell == spot).unwrap_or(0);
            path.drain(if ends[0] == room { 0..index } else { index + 1..path.len() });
            self.paint_door(door, true);
        }
        self.rooms[room as usize].cells.push(spot);
        self.board.paint(&[spot], Owner::of_room(room));
    }
}
