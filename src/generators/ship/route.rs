//! The maze through a ship's original doors, and the damage to the others.

use crate::graph::{Areas, Lists, Sweep};
use crate::level::{Door, DoorKind};
use crate::rng::Rng;

words! {
    pub enum Route {
        Random = "random",
        Linear = "linear",
    }
}

/// The doors of a spanning tree, in the order that they join it.
pub fn maze(route: Route, rooms: usize, doors: &[Door], rng: &mut Rng) -> Vec<u32> {
    let mut order: Vec<u32> = (0..doors.len() as u32).collect();
    rng.shuffle(&mut order);
    let mut areas = Areas::new(rooms);
    let mut joins = |door: u32| areas.join(doors[door as usize].from.0, doors[door as usize].to.0);
    if route == Route::Random {
        order.retain(|&door| joins(door));
        return order;
    }
    let exits = exits(rooms, doors, &order);
    let (mut tree, mut stack): (_, Vec<_>) = (Vec::new(), exits.get(0).iter().map(|&index| (0, index)).collect());
    while let Some((room, index)) = stack.pop() {
        let door = order[index as usize];
        if joins(door) {
            let beyond = doors[door as usize].beyond(crate::RoomId(room)).0;
            tree.push(door);
            stack.extend(exits.get(beyond).iter().map(|&index| (beyond, index)));
        }
    }
    tree
}

/// For each room, the places in `some` of its doors.
fn exits(rooms: usize, doors: &[Door], some: &[u32]) -> Lists {
    Lists::of_edges(rooms, &mut some.iter().map(|&door| [doors[door as usize].from.0, doors[door as usize].to.0]))
}

/// Each room's distance from open space along the tree.
pub fn depths(rooms: usize, doors: &[Door], tree: &[u32]) -> Vec<u32> {
    let exits = exits(rooms, doors, tree);
    let spread = |room: u32, depth: u32, sweep: &mut Sweep| {
        exits
            .get(room)
            .iter()
            .for_each(|&index| sweep.reach(doors[tree[index as usize] as usize].beyond(crate::RoomId(room)).0, depth));
    };
    Sweep::new(rooms, 0, spread).distances
}

/// A barricade opens only from the deeper side, so no door outside the tree shortens the way in.
pub fn damage(doors: &mut [Door], tree: &[u32], depths: &[u32]) {
    let mut working = vec![false; doors.len()];
    tree.iter().for_each(|&door| working[door as usize] = true);
    for (door, _) in doors.iter_mut().zip(working).filter(|(_, working)| !working) {
        let (from, to) = (depths[door.from.0 as usize], depths[door.to.0 as usize]);
        let (kind, look) = if from == to { (DoorKind::Blocked, "broken") } else { (DoorKind::Shortcut, "barricade") };
        (door.kind, door.look) = (kind, Some(look.into()));
        if from < to {
            (door.from.0, door.to.0) = (door.to.0, door.from.0);
            door.path.reverse();
        }
    }
}
