//! A ship's steps: its hull column by column, then the eight stages that give it doors.

use super::route::Route;
use super::yard::{AIRLOCK, Event, OUTSIDE, Yard, deepest, room};
use super::{ENCLOSED, SPACE};
use crate::grid::Cell;
use crate::id::RoomId;
use crate::level::{Door, DoorKind, History, Marks, Milestone, Plan, Room, Stage, Step};
use crate::text::counted;
use std::sync::Arc;

pub struct ShipHistory {
    pub yard: Yard,
    pub plan: Arc<Plan>,
}

impl ShipHistory {
    /// Until open space is joined, each block of it is a room; all but the first come after the ship's own.
    fn part_space(&self, plan: &mut Plan, whole_hull: bool) {
        let blocks = &self.yard.hull.blocks;
        plan.rooms[OUTSIDE].cells = blocks[0].halves().flatten().collect();
        for pocket in plan.rooms.iter_mut().filter(|room| room.is(ENCLOSED)) {
            pocket.kind = Some(SPACE.into());
        }
        for (index, block) in blocks.iter().enumerate().skip(1) {
            if whole_hull && self.yard.is_outside(index as u32) {
                plan.rooms.extend(block.halves().map(|cells| room(SPACE, cells)));
            }
        }
    }

    /// A short line across each shared wall, on both sides of the axis.
    fn crossings(&self) -> Vec<[Cell; 2]> {
        self.yard.walls.iter().flat_map(|wall| [wall.door, wall.mirrored_door()]).collect()
    }

    /// Lines from room to room through the first so many doors of the tree.
    fn tree_lines(&self, doors: usize) -> Vec<[Cell; 2]> {
        let middle = |room: RoomId, cell| if room == OUTSIDE { cell } else { self.plan.rooms[room].cells[0] };
        let mut lines = Vec::new();
        for &id in &self.yard.tree[..doors] {
            let door = &self.plan.doors[id];
            let [near, far] = door.gate();
            lines.extend([[middle(door.from, near), near], [near, far], [far, middle(door.to, far)]]);
        }
        lines
    }

    fn count(&self, kind: DoorKind) -> String {
        counted(self.plan.doors.iter().filter(|door| door.kind == kind).count(), "door")
    }
}

/// A door as it was before the damage.
fn intact(door: &Door) -> Door {
    if door.kind == DoorKind::Open { door.clone() } else { Door { kind: DoorKind::Open, look: None, ..door.clone() } }
}

impl History for ShipHistory {
    fn steps(&self) -> u32 {
        self.yard.events.len() as u32
    }

    fn step(&mut self, number: u32) -> Step {
        let plan = &self.plan;
        let ends = |doors: &[Door]| doors.iter().flat_map(Door::ends).map(|room| room.0).collect();
        let plain = |rule, caption: &str, matched| Step::new(rule, caption, matched, Vec::new());
        match self.yard.events[number as usize - 1] {
            Event::Column { first, end } => {
                Step::new("hull", "The hull gains a section, mirrored about its axis.", vec![], (first..end).collect())
            }
            Event::Walls => plain("adjacencies", "Every two rooms that share a wall could have a door.", vec![]),
            Event::Space => plain("space", "The parts of open space are joined into one.", vec![]),
            Event::Doors { first, end, pockets, needed } => {
                let (rule, caption) = match (pockets, needed) {
                    (false, true) => ("doors", "Original doors, in mirrored pairs, join two parts of the interior."),
                    (false, false) => ("doors", "A share of the other shared walls get original doors too."),
                    (true, _) => ("enclosed", "Only now do doors open onto space that the hull encloses."),
                };
                plain(rule, caption, ends(&plan.doors[first..end]))
            }
            Event::NoPockets => {
                plain("enclosed", "This hull encloses no space, so no doors are needed for that.", vec![])
            }
            Event::Hatch => plain("hatch", "One outer hatch goes on the axis.", vec![AIRLOCK.0]),
            Event::Maze(index) => {
                let caption = match self.yard.route {
                    Route::Random => "A random door that joins two separate areas will still work.",
                    Route::Linear => "The door on top of the stack leads somewhere new, and will still work.",
                };
                plain("maze", caption, ends(std::slice::from_ref(&plan.doors[self.yard.tree[index]])))
            }
            Event::Depths => {
                plain("depth", "Each room's depth is counted from the hatch. The deepest is the goal.", vec![plan.goal])
            }
            Event::Damage => {
                let [broken, barred] = [DoorKind::Blocked, DoorKind::Shortcut].map(|kind| self.count(kind));
                let caption = format!(
                    "Broken between equal depths: {broken}. Barricaded, to open from the deeper side: {barred}."
                );
                plain("damage", &caption, vec![])
            }
        }
    }

    fn at(&mut self, steps: u32) -> Stage {
        let Self { yard, plan: last } = &*self;
        let event = if steps == 0 { Event::Column { first: 0, end: 1 } } else { yard.events[steps as usize - 1] };
        let rooms = if let Event::Column { end, .. } = event { end as usize } else { last.rooms.len() };
        let (doors, links) = match event {
            Event::Column { .. } | Event::Space => (0, Vec::new()),
            Event::Walls => (0, self.crossings()),

            Event::Doors { end, .. } => (end, Vec::new()),
            Event::NoPockets => (last.doors.len() - 1, Vec::new()),
            Event::Hatch => (last.doors.len(), Vec::new()),
            Event::Maze(index) => (last.doors.len(), self.tree_lines(index + 1)),
            Event::Depths | Event::Damage => (last.doors.len(), self.tree_lines(yard.tree.len())),
        };
        let is_measured = matches!(event, Event::Depths);
        let bare = |room: &Room| Room { depth: room.depth.filter(|_| is_measured), items: Vec::new(), ..room.clone() };
        let rooms = last.rooms[..rooms].iter().map(bare).collect();
        let doors = last.doors[..doors].iter().map(intact).collect();
        let goal = if is_measured { last.goal_room() } else { OUTSIDE };
        let mut plan = Plan::new(last.grid, OUTSIDE, goal, rooms, doors);
        if let Event::Column { .. } | Event::Walls = event {
            self.part_space(&mut plan, matches!(event, Event::Walls));
        }
        let label =
            |room: &Room| room.depth.filter(|&depth| depth > 0).map_or(String::new(), |depth| depth.to_string());
        let labels = plan.rooms.iter().map(label).collect();
        let is_space = |&(room, _): &(&Room, u32)| matches!(event, Event::Walls | Event::Space) && room.is(SPACE);
        let outlined = plan.rooms.iter().zip(0..).filter(is_space).map(|(_, id)| RoomId(id)).collect();
        Stage { marks: Marks { links, labels, outlined, ends_hidden: !is_measured, ..Marks::default() }, ..plan.into() }
    }

    fn milestones(&self) -> Vec<Milestone> {
        let mut milestones: Vec<Milestone> = Vec::new();
        for (event, step) in self.yard.events.iter().zip(1..) {
            let name = match event {
                Event::Column { .. } => continue,
                Event::Walls => "shared walls",
                Event::Space => "open space",
                Event::Doors { pockets: false, .. } => "original doors",
                Event::Doors { pockets: true, .. } | Event::NoPockets => "enclosed space",
                Event::Hatch => "the hatch",
                Event::Maze(_) => "working doors",
                Event::Depths => "depth",
                Event::Damage => "damage",
            };
            if milestones.last().is_none_or(|last| last.name != name) {
                milestones.push(Milestone { name, step });
            }
        }
        milestones
    }

    fn summary(&self) -> String {
        let [random, linear] = [Route::Random, Route::Linear].map(|route| {
            let (_, depths) = self.yard.maze(route, &self.plan);
            depths[deepest(&self.plan, &depths)]
        });
        format!("The main path is {random} doors long on the random route, and {linear} on the linear.")
    }
}
