//! Splitting one room into two that share its doors.

use super::{Layout, PushLayout, Spot};
use crate::id::{DoorId, RoomId};
use crate::rng::Rng;

impl PushLayout {
    /// Leaves `room` and `half` one cell each, at opposite ends of the old floor, and leads each old door to the
    /// half on its side. Returns the door from `room` to `half`.
    pub fn seed_halves(&mut self, room: RoomId, half: RoomId, rng: &mut Rng) -> Option<DoorId> {
        if self.floors[room].pinned {
            return None;
        }
        let axis = *rng.pick(self.grid().steps());
        let along = |spot: Spot| self.grid().along(axis, self.board.cell(spot));
        let mut spots = self.floors[room].spots.clone();
        spots.sort_by_cached_key(|&spot| along(spot));
        let mut doors = self.graph.exits(room).to_vec();
        doors.sort_by_cached_key(|&door| {
            let path = &self.paths[door];
            along(path[if self.graph.ends(door)[0] == room { 1 } else { path.len() - 2 }])
        });
        let joint = if let [first, .., last] = spots[..] {
            self.set_room(room, &[first]);
            self.set_room(half, &[last]);
            let path = self.route([room, half], false, rng)?;
            self.add_door([room, half], &path)
        } else {
            self.seed_beside(room, half, false, rng)?
        };
        // The doors keep their corridors until each is led anew, so that none takes the way of another.
        for (index, &door) in doors.iter().enumerate() {
            let side = if index < doors.len().div_ceil(2) { room } else { half };
            let ends = self.graph.ends(door).map(|end| if end == room { side } else { end });
            self.remove_door(door);
            let path = self.route(ends, false, rng)?;
            self.set_door(door, ends, &path);
        }
        Some(joint)
    }
}
