//! Laying a chain of rooms that leaves one room and comes back to another.

use super::block::{Block, opposite};
use super::corridor::{Cheapest, Corridor, straight};
use super::index::Part;
use super::sprout::{Site, form_entered};
use super::{FitLayout, Licence, Newcomer};
use crate::generators::dungeon::grammar::shape::Shape;
use crate::id::{DoorId, RoomId};
use crate::rng::Rng;

/// How many times a chain is begun.
const TRIES: i32 = 8;
/// The widest gap on either side of a chain's last room.
const WIDEST: i32 = 5;
/// How many of a side's best doorways are tried for that room.
const DOORWAYS: usize = 5;

/// How much of a gap a room of this shape can span, with its corridor.
fn span(shape: &Shape) -> i32 {
    let [low, high] = shape.forms[0].bounds;
    (high.0 - low.0).max(high.1 - low.1) + 2
}

impl FitLayout {
    pub(super) fn lay_chain(
        &mut self,
        ends: [RoomId; 2],
        rooms: &mut [Newcomer],
        rng: &mut Rng,
    ) -> Option<Vec<DoorId>> {
        let Some((last, earlier)) = rooms.split_last_mut() else { return Some(vec![self.join(ends)?]) };
        for tried in 0..TRIES {
            let laid = self.attempt(|layout| {
                let shape = last.draw_shape(rng);
                let (mut doors, tip) = layout.wander(ends, earlier, span(shape), rng)?;
                // Each try accepts longer corridors, and doors farther from the middle.
                let (site, onward) = layout.bridge([tip, ends[1]], shape, 8 + 2 * tried, rng)?;
                doors.push(layout.settle(tip, last.id, site));
                layout.is_clear(&onward, [last.id, ends[1]]).then(|| {
                    doors.push(layout.add_door([last.id, ends[1]], onward));
                    doors
                })
            });
            if laid.is_some() {
                return laid;
            }
        }
        // On squares a triangle mostly needs a bend. A longer chain can do without, so it waits for more licence.
        if rooms.len() > 1 && self.licence == Licence::Neat {
            return None;
        }
        let mut doors = Vec::new();
        let mut tip = ends[0];
        for room in rooms {
            doors.push(self.lay_beside(tip, room, rng)?);
            tip = room.id;
        }
        doors.push(self.join([tip, ends[1]])?);
        Some(doors)
    }

    /// Lays rooms one from another, never farther from the second end than the rest could come back from. The room
    /// after them all spans `last_span`. Returns their doors and the last of them.
    fn wander(
        &mut self,
        [mut tip, end]: [RoomId; 2],
        rooms: &mut [Newcomer],
        last_span: i32,
        rng: &mut Rng,
    ) -> Option<(Vec<DoorId>, RoomId)> {
        let target = self.floor(end).block();
        let mut left = last_span + rooms.iter_mut().map(|room| span(room.draw_shape(rng))).sum::<i32>();
        let mut doors = Vec::with_capacity(rooms.len() + 2);
        for room in rooms {
            let shape = &room.shapes[room.shape];
            left -= span(shape);
            let site = self.centred_site(tip, shape, |block| block.distance(target) <= left + 1, rng)?;
            doors.push(self.settle(tip, room.id, site));
            tip = room.id;
        }
        Some((doors, tip))
    }

    /// The cheapest site, under `cost`, that has straight corridors from the first room and on to the second.
    fn bridge(&mut self, [from, to]: [RoomId; 2], shape: &Shape, cost: i32, rng: &mut Rng) -> Option<(Site, Corridor)> {
        self.work += 200;
        let [floor, target] = [from, to].map(|room| self.floor(room));
        let mut best = Cheapest::under(cost);
        for side in 0..4 {
            let Some(form) = form_entered(shape, side, rng) else { continue };
            for (near, near_cost) in floor.doorways(side).take(DOORWAYS) {
                for far in form.doorways[opposite(side)].iter().take(DOORWAYS) {
                    for gap in 1..=WIDEST {
                        let first_cost = gap + near_cost + far.cost;
                        if first_cost >= best.cost {
                            break;
                        }
                        let site = || Site::new(floor.block(), side, near, gap, form, far.cell);
                        straight(&site().floor, target, WIDEST, |onward, cost| {
                            let is_open = |block: Block| !self.index.any(block, |part, _| part != Part::Room(to));
                            let fits = || self.is_free(from, &site()) && is_open(onward.clearance(0));
                            best.consider(first_cost + cost, || fits().then(|| (site(), onward)));
                        });
                    }
                }
            }
        }
        best.found
    }
}
