//! Putting a room into a straight corridor, which is also how a room splits.

use super::block::{opposite, toward};
use super::index::Part;
use super::sprout::{Site, form_entered};
use super::{FitLayout, Newcomer};
use crate::id::{DoorId, RoomId};
use crate::rng::Rng;

impl FitLayout {
    /// Puts rooms into a door, in order from one of its ends. Returns the doors in that order.
    pub(super) fn wedge_all(
        &mut self,
        door: DoorId,
        mut from: RoomId,
        rooms: &mut [Newcomer],
        rng: &mut Rng,
    ) -> Option<Vec<DoorId>> {
        let mut doors = Vec::new();
        for room in rooms {
            doors.push(self.wedge(door, from, room, rng)?);
            from = room.id;
        }
        doors.push(door);
        Some(doors)
    }

    /// The door then has the room in place of `from`, which gets the new door that this returns.
    fn wedge(&mut self, door: DoorId, from: RoomId, room: &mut Newcomer, rng: &mut Rng) -> Option<DoorId> {
        if self.corridor(door).legs > 1 {
            return None;
        }
        let mut shape = room.draw_shape(rng);
        for _ in 0..2 {
            let laid = self.attempt(|layout| {
                let to = layout.graph.beyond(door, from);
                let side = layout.floor(from).block().side_facing(layout.floor(to).block())?;
                let form = form_entered(shape, side, rng)?;
                let [low, high] = form.bounds;
                let needed = toward(side, high - low).abs() + 3;
                let gap = layout.floor(from).block().gap(side, layout.floor(to).block());
                if gap < needed {
                    let apart = |moved, side, anchor| layout.plan(Part::Room(moved), side, needed - gap, &[anchor]);
                    let shoves = [apart(to, side, from), apart(from, opposite(side), to)];
                    layout.make_cheapest(shoves)?;
                }
                let near = layout.corridor(door).points()[usize::from(layout.graph.ends(door)[0] != from)];
                let far = form.doorways[opposite(side)][0].cell;
                let site = Site::new(layout.floor(from).block(), side, near, 1 + (gap - needed).max(0) / 2, form, far);
                layout.clear_site(&site, &[from, to], Some(door))?;
                layout.set_corridor(door, None);
                let new = layout.settle(from, room.id, site);
                layout.hand_over(door, from, room.id)?;
                Some(new)
            });
            if laid.is_some() {
                return laid;
            }
            shape = room.shrink(rng);
        }
        None
    }

    /// Leads a door to another room in place of one of its ends.
    fn hand_over(&mut self, door: DoorId, old: RoomId, new: RoomId) -> Option<()> {
        let ends = self.graph.ends(door).map(|end| if end == old { new } else { end });
        self.set_corridor(door, None);
        let corridor = self.corridor_between(ends)?;
        self.set_door(door, ends, corridor);
        Some(())
    }

    /// The room stays as it is. Its other half goes into one of its doors, and takes over the nearest others that it
    /// has a way to, up to half of them all.
    pub(super) fn lay_half(&mut self, room: RoomId, half: &mut Newcomer, rng: &mut Rng) -> Option<DoorId> {
        let mut doors = self.graph.exits(room).to_vec();
        let share = doors.len() / 2;
        if share == 0 {
            return self.lay_beside(room, half, rng);
        }
        let entered = doors.swap_remove(rng.index(doors.len()));
        let joint = self.wedge(entered, room, half, rng)?;
        let block = self.floor(half.id).block();
        doors.sort_by_cached_key(|&door| self.floor(self.graph.beyond(door, room)).block().distance(block));
        for door in doors {
            if self.graph.exits(half.id).len() <= share {
                self.attempt(|layout| layout.hand_over(door, room, half.id));
            }
        }
        Some(joint)
    }
}
