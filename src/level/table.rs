//! A level at the table: the numbers of its rooms, and the copies that players may see.

use super::{Door, DoorKind, Level, Marks, Origin, Plan, Room, Stage};
use crate::id::{ById, DoorId, Id, RoomId};

/// Spreads from some rooms through the doors that `passes` allows from each, and marks what it reaches.
fn spread(
    plan: &Plan,
    mut stack: Vec<RoomId>,
    reached: &mut ById<RoomId, bool>,
    passes: impl Fn(&Door, RoomId) -> bool,
) {
    let exits = plan.exits();
    while let Some(room) = stack.pop() {
        if !std::mem::replace(&mut reached[room], true) {
            let doors = exits.get(room).iter().map(|&door| &plan.doors[door]);
            stack.extend(doors.filter(|door| passes(door, room)).map(|door| door.beyond(room)));
        }
    }
}

/// Whether a party could first pass a door from this room, given any keys.
fn leads_on(door: &Door, room: RoomId) -> bool {
    door.kind != DoorKind::Blocked && (room == door.from || !door.kind.is_directed())
}

/// The rooms that only secret doors lead to, with all that hangs on them.
fn secret_rooms(plan: &Plan) -> ById<RoomId, bool> {
    let mut known = ById::filled(false, plan.rooms.len());
    spread(plan, vec![plan.start_room()], &mut known, |door, room| !door.secret && leads_on(door, room));
    let behind = plan.doors.iter().filter(|door| door.secret).flat_map(Door::ends).filter(|&room| !known[room]);
    let mut secret = ById::filled(false, plan.rooms.len());
    spread(plan, behind.collect(), &mut secret, |door, room| !known[door.beyond(room)]);
    secret
}

impl Level {
    /// The number that maps and keys give each room: from 1, in the order that a party could come to them, with those
    /// behind secret doors last. A room with no floor has none.
    pub fn room_numbers(&self) -> Vec<Option<u32>> {
        let Some(plan) = self.plan() else { return Vec::new() };
        let exits = plan.exits();
        let mut numbers = vec![None; plan.rooms.len()];
        let mut is_reached = ById::filled(false, plan.rooms.len());
        let mut count = 0;
        // Rooms behind an open door come next, those behind a lock after them, and so on.
        let mut waiting =
            [vec![plan.start_room()], Vec::new(), Vec::new(), RoomId::all(plan.rooms.len()).rev().collect()];
        while let Some(room) = waiting.iter_mut().find_map(Vec::pop) {
            if std::mem::replace(&mut is_reached[room], true) {
                continue;
            }
            if self.has_floor(&plan.rooms[room]) {
                count += 1;
                numbers[room.index()] = Some(count);
            }
            for door in exits.get(room).iter().rev().map(|&door: &DoorId| &plan.doors[door]) {
                let is_passable = leads_on(door, room);
                let is_locked = door.kind == DoorKind::SmallLock || !door.needs.is_empty();
                if is_passable {
                    waiting[if door.secret { 2 } else { usize::from(is_locked) }].push(door.beyond(room));
                }
            }
        }
        numbers
    }

    /// With no items, locks, notes or goal. With `keeps_secrets` its secret doors and rooms stay; otherwise it is just
    /// as if they had never been.
    pub(crate) fn without_spoilers(&self, keeps_secrets: bool) -> Self {
        let Some(plan) = self.plan() else { return self.clone() };
        let is_left_out = if keeps_secrets { ById::filled(false, plan.rooms.len()) } else { secret_rooms(plan) };
        let mut bare =
            Plan { zones: plan.zones.clone(), ..Plan::new(plan.grid, RoomId(0), RoomId(0), Vec::new(), Vec::new()) };
        let mut new_ids = ById::default();
        for (id, room) in plan.each_room() {
            new_ids.push(RoomId::at(bare.rooms.len()));
            if !is_left_out[id] {
                // A boss's room has a colour of its own, and a generator's fields may be written beside a room.
                let kind = room.kind.clone().filter(|_| !room.is("boss"));
                bare.rooms.push(Room {
                    kind,
                    name: room.name.clone(),
                    zone: room.zone.clone(),
                    markers: room.markers.clone(),
                    ..Room::new(room.cells.clone())
                });
            }
        }
        let new_id = |room: RoomId| -> RoomId { new_ids[room] };
        bare.start = new_id(plan.start_room()).0;
        bare.goal = bare.start;
        for door in &plan.doors {
            if (keeps_secrets || !door.secret) && door.ends().iter().all(|&room| !is_left_out[room]) {
                let plain = Door::open(new_id(door.from), new_id(door.to), door.path.clone());
                // What anyone could see stays: rubble, a river or a tree.
                let is_evident = door.kind == DoorKind::Blocked || door.crosses_river();
                let kind = if is_evident && !door.secret { door.kind } else { DoorKind::Open };
                bare.doors.push(Door {
                    kind,
                    look: door.look.clone(),
                    secret: door.secret,
                    stairs: door.stairs,
                    ..plain
                });
            }
        }
        let origin = Origin { generator: self.origin().generator.clone(), ..Origin::default() };
        Self::new(origin, Stage { marks: Marks { ends_hidden: true, ..Marks::default() }, ..bare.into() }, None)
    }
}
