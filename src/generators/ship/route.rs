//! The maze through a ship's original doors, and the damage to the others.

use super::yard::OUTSIDE;
use crate::graph::{Areas, UNREACHED};
use crate::id::{ById, DoorId, Id, RoomId};
use crate::level::{Door, DoorKind, Look, Plan};
use crate::rng::Rng;
use std::collections::VecDeque;

words! {
    /// How a ship's working doors are chosen.
    pub enum Route {
        /// Any tree of them.
        Random = "random",
        /// One with a long main path, and no broken doors.
        Linear = "linear",
    }
}

/// The doors of a spanning tree, in the order that they join it.
pub(super) fn maze(route: Route, plan: &Plan, rng: &mut Rng) -> Vec<DoorId> {
    let mut order: Vec<DoorId> = DoorId::all(plan.doors.len()).collect();
    rng.shuffle(&mut order);
    let mut areas = Areas::new(plan.rooms.len());
    let mut joins = |door: DoorId| areas.join(plan.doors[door].from.0, plan.doors[door].to.0);
    if route == Route::Random {
        order.retain(|&door| joins(door));
        return order;
    }
    let exits = plan.exits_among(order);
    let ways_out = |room: RoomId| exits.get(room).iter().map(move |&door| (room, door));
    let mut tree = Vec::new();
    let mut stack: Vec<_> = ways_out(OUTSIDE).collect();
    while let Some((room, door)) = stack.pop() {
        if joins(door) {
            tree.push(door);
            stack.extend(ways_out(plan.doors[door].beyond(room)));
        }
    }
    tree
}

/// Each room's distance from open space along the tree.
pub(super) fn depths(plan: &Plan, tree: &[DoorId]) -> ById<RoomId, u32> {
    let exits = plan.exits_among(tree.iter().copied());
    let mut depths = ById::filled(UNREACHED, plan.rooms.len());
    depths[OUTSIDE] = 0;
    let mut queue = VecDeque::from([OUTSIDE]);
    while let Some(room) = queue.pop_front() {
        for next in exits.get(room).iter().map(|&door| plan.doors[door].beyond(room)) {
            if depths[next] == UNREACHED {
                depths[next] = depths[room] + 1;
                queue.push_back(next);
            }
        }
    }
    depths
}

/// A barricade opens only from the deeper side, so no door outside the tree shortens the way in.
pub(super) fn damage(doors: &mut [Door], tree: &[DoorId], depths: &ById<RoomId, u32>) {
    let mut works = ById::filled(false, doors.len());
    for &door in tree {
        works[door] = true;
    }
    for id in works.ids().filter(|&id| !works[id]) {
        let door = &mut doors[id];
        let [from, to] = door.ends().map(|room| depths[room]);
        let (kind, look) =
            if from == to { (DoorKind::Blocked, Look::Broken) } else { (DoorKind::Shortcut, Look::Barricade) };
        door.kind = kind;
        door.look = Some(look.word().into());
        if from < to {
            std::mem::swap(&mut door.from, &mut door.to);
            door.path.reverse();
        }
    }
}
