//! The unlock flowchart: which key opens which area, in what order.

use super::flood::{Flood, Via};
use crate::Name;
use crate::access::{Access, DoorRule, Latch, Progress};
use crate::id::{ById, RoomId};
use crate::level::{ItemKind, Level, Room};
use schemars::JsonSchema;
use serde::Serialize;

/// Areas in an order that a player can unlock them in. The first holds the start.
pub type Flow = Vec<Area>;

/// The rooms that one lock opens up.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Area {
    /// The area that its lock is in, unless it is the first.
    pub parent: Option<u32>,
    /// The keys that its lock needs; none for a plain small lock.
    pub needs: Vec<Vec<Name>>,
    /// The zone of its first room.
    pub zone: Option<Name>,
    /// How many rooms it has.
    pub rooms: u32,
    /// The keys that lie in it.
    pub keys: Vec<Name>,
    /// How many small keys do.
    pub small_keys: u32,
    /// How many treasures do.
    pub treasure: u32,
    /// Whether it holds the goal.
    pub goal: bool,
}

impl Area {
    fn take_in(&mut self, room: &Room) {
        self.rooms += 1;
        for item in &room.items {
            if item.kind == ItemKind::Key {
                self.keys.extend(item.name.clone());
            }
            self.small_keys = self.small_keys.saturating_add(item.small_keys());
            self.treasure += u32::from(item.kind == ItemKind::Treasure);
        }
    }
}

/// Whether a door can be passed from this room with no key of any kind.
fn is_unlocked(rule: &DoorRule, room: RoomId) -> bool {
    rule.needs.is_empty()
        && match rule.latch {
            Latch::None => true,
            Latch::OneWay | Latch::Shortcut(_) => room == rule.ends[0],
            Latch::SmallLock(_) | Latch::Blocked => false,
        }
}

impl Level {
    /// Which key opens which area. A labyrinth has none.
    pub fn flow(&self) -> Flow {
        let Some(plan) = self.plan() else { return Vec::new() };
        let access = Access::new(plan);
        let hope = Flood::hopeful(&access, &Progress::new(&access));
        let mut areas = Flow::new();
        let mut area_of = ById::filled(None, access.room_count);
        // The flood comes to a room by a lock unless that room's area is known by then, so each new area is behind one.
        for &first in &hope.order {
            if area_of[first].is_some() {
                continue;
            }
            let mut area = Area { zone: plan.rooms[first].zone.clone(), ..Area::default() };
            if let Via::Door(lock) = hope.via[first] {
                area.parent = area_of[plan.doors[lock].beyond(first)];
                area.needs.clone_from(&plan.doors[lock].needs);
            }
            let number = Some(areas.len() as u32);
            area_of[first] = number;
            let mut stack = vec![first];
            while let Some(room) = stack.pop() {
                area.take_in(&plan.rooms[room]);
                area.goal |= room == access.goal;
                for &door in access.exits.get(room) {
                    let beyond = access.doors[door].beyond(room);
                    if is_unlocked(&access.doors[door], room) && area_of[beyond].is_none() {
                        area_of[beyond] = number;
                        stack.push(beyond);
                    }
                }
            }
            areas.push(area);
        }
        areas
    }
}
