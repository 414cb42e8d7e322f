//! Splitting one room into two that share its doors.

use super::{Layout, Spot};
use crate::graph::sort_by_key;
use crate::grid::{Cell, HEX_STEPS};
use crate::rng::Rng;

impl Layout {
    /// Leaves `room` and `half` one cell each, at opposite ends of the old floor, and leads each old door to the
    /// half on its side. Returns the door from `room` to `half`.
    pub fn split(&mut self, room: u32, half: u32, rng: &mut Rng) -> Option<u32> {
        let body = Some(self.rooms[room as usize].clone()).filter(|body| !body.pinned)?;
        let (mut cells, mut doors) = (body.cells, body.doors);
        let Cell(q, r) = *rng.pick(&HEX_STEPS);
        let along = |spot: Spot| {
            let cell = self.board.cell(spot);
            cell.0 * (2 * q + r) + cell.1 * (2 * r + q)
        };
        sort_by_key(&mut cells, &along);
        sort_by_key(&mut doors, &|door| {
            let link = &self.doors[door as usize];
            along(link.path[if link.ends[0] == room { 1 } else { link.path.len() - 2 }])
        });
        let joint = if let [first, .., last] = cells[..] {
            self.set_room(room, &[first]);
            self.set_room(half, &[last]);
            let path = self.route([room, half], false, rng)?;
            self.add_door([room, half], &path)
        } else {
            self.sprout(room, half, false, rng)?
        };
        // The doors keep their corridors until each is led anew, so that none takes the way of another.
        for (index, &door) in doors.iter().enumerate() {
            let side = if index < doors.len().div_ceil(2) { room } else { half };
            let ends = self.doors[door as usize].ends.map(|end| if end == room { side } else { end });
            self.remove_door(door);
            let path = self.route(ends, false, rng)?;
            self.set_door(door, ends, &path);
        }
        Some(joint)
    }
}
