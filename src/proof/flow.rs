//! The unlock flowchart: which key opens which area, in what order.

use super::flood::{Flood, SmallLocks};
use crate::graph::NONE;
use crate::level::{DoorKind, ItemKind, Level};
use crate::rules::{Progress, Rules};
use crate::text::Name;
use serde::Serialize;

/// Areas in an order that a player can unlock them in. The first holds the start.
pub type Flow = Vec<Area>;

/// The rooms that one lock opens up.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Area {
    /// The area that its lock is in, unless it is the first.
    pub parent: Option<u32>,
    /// The keys that its lock needs; none for a small lock.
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

impl Level {
    /// Which key opens which area. A labyrinth has none.
    pub fn flow(&self) -> Flow {
        let Some(plan) = self.plan() else { return Vec::new() };
        let rules = Rules::new(plan);
        let mut hope = Flood::new(&rules);
        hope.hope(&Progress::new(&rules), SmallLocks::Open);
        let (mut areas, mut area_of) = (Flow::new(), vec![NONE; rules.rooms]);
        // The flood comes to a room by a lock unless that room's area is known by then, so each new area is behind one.
        for &first in &hope.order {
            if area_of[first as usize] != NONE {
                continue;
            }
            let lock = plan.doors.get(hope.via[first as usize] as usize);
            let (parent, needs) =
                lock.map(|door| (area_of[door.beyond(crate::RoomId(first)).0 as usize], door.needs.clone())).unzip();
            let mut area = Area {
                parent,
                needs: needs.unwrap_or_default(),
                zone: plan.rooms[first as usize].zone.clone(),
                ..Area::default()
            };
            let mut stack = vec![first];
            area_of[first as usize] = areas.len() as u32;
            while let Some(room) = stack.pop() {
                (area.rooms, area.goal) = (area.rooms + 1, area.goal || room == plan.goal);
                for item in &plan.rooms[room as usize].items {
                    area.keys.extend(item.name.clone().filter(|_| item.kind == ItemKind::Key));
                    area.small_keys += u32::from(item.kind == ItemKind::SmallKey);
                    area.treasure += u32::from(item.kind == ItemKind::Treasure);
                }
                for door in rules.exits.get(room).iter().map(|&door| &plan.doors[door as usize]) {
                    let unlocked = door.kind == DoorKind::Open || door.kind.is_directed() && door.from.0 == room;
                    if unlocked && area_of[door.beyond(crate::RoomId(room)).0 as usize] == NONE {
                        area_of[door.beyond(crate::RoomId(room)).0 as usize] = areas.len() as u32;
                        stack.push(door.beyond(crate::RoomId(room)).0);
                    }
                }
            }
            areas.push(area);
        }
        areas
    }
}
