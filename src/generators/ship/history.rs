//! A ship's steps: its hull column by column, then the eight stages that give it doors.

use super::hull::{Hull, Wall};
use super::route::Route;
use super::{deepest, room};
use crate::generators::counted;
use crate::grid::Cell;
use crate::level::{Door, DoorKind, History, Level, Map, Marks, Plan, Room, Stage, Step};

#[derive(Clone, Copy)]
pub enum Event {
    /// The rooms from the first up to the second.
    Column(u32, u32),
    Walls,
    Space,
    Doors {
        first: u32,
        end: u32,
        pockets: bool,
        needed: bool,
    },
    NoPockets,
    Hatch,
    /// This door of the tree.
    Maze(u32),
    Depths,
    Damage,
}

pub struct Shipyard {
    pub seed: u32,
    pub route: Route,
    pub hull: Hull,
    pub walls: Vec<Wall>,
    /// The room of each slot, and of its mirror image.
    pub rooms_of: Vec<[u32; 2]>,
    pub tree: Vec<u32>,
    pub events: Vec<Event>,
}

impl Shipyard {
    /// Until open space is joined, each slot of it is a room; all but the first come after the ship's own.
    fn part_space(&self, plan: &mut Plan, whole_hull: bool) {
        plan.rooms[0].cells = self.hull.slots[0].cells(false);
        for pocket in plan.rooms.iter_mut().filter(|room| room.is("enclosed")) {
            pocket.kind = Some("space".into());
        }
        for (slot, _) in
            self.hull.slots.iter().zip(&self.rooms_of).skip(1).filter(|(_, rooms)| whole_hull && rooms[0] == 0)
        {
            plan.rooms.push(room("space", slot.cells(false)));
            plan.rooms.extend((!slot.on_axis()).then(|| room("space", slot.cells(true))));
        }
    }

    /// A short line across each shared wall that passes the test, on both sides of the axis.
    fn crossings(&self, test: impl Fn(&Wall) -> bool) -> Vec<[Cell; 2]> {
        self.walls
            .iter()
            .filter(|wall| test(wall))
            .flat_map(|wall| [wall.door, wall.door.map(|Cell(x, y)| Cell(x, -y))])
            .collect()
    }
}

impl History for Shipyard {
    fn steps(&self) -> u32 {
        self.events.len() as u32
    }

    fn step(&mut self, level: &Level, number: u32) -> Step {
        let Some(plan) = level.plan() else { return Step::default() };
        let ends = |doors: &[Door]| doors.iter().flat_map(|door| [door.from.0, door.to.0]).collect();
        let plain = |rule, caption: &str, matched| Step::new(rule, caption.into(), matched, Vec::new());
        let count = |kind| counted(plan.doors.iter().filter(|door| door.kind == kind).count(), "door");
        match self.events[number as usize - 1] {
            Event::Column(first, end) => Step::new(
                "hull",
                "The hull gains a section, mirrored about its axis.".into(),
                vec![],
                (first..end).collect(),
            ),
            Event::Walls => plain("adjacencies", "Every two rooms that share a wall could have a door.", vec![]),
            Event::Space => plain("space", "The parts of open space are joined into one.", vec![]),
            Event::Doors { first, end, pockets, needed } => {
                let (rule, caption) = match (pockets, needed) {
                    (false, true) => ("doors", "Original doors, in mirrored pairs, join two parts of the interior."),
                    (false, false) => ("doors", "A share of the other shared walls get original doors too."),
                    (true, _) => ("enclosed", "Only now do doors open onto space that the hull encloses."),
                };
                plain(rule, caption, ends(&plan.doors[first as usize..end as usize]))
            }
            Event::NoPockets => {
                plain("enclosed", "This hull encloses no space, so no doors are needed for that.", vec![])
            }
            Event::Hatch => plain("hatch", "One outer hatch goes on the axis.", vec![1]),
            Event::Maze(index) => {
                let caption = match self.route {
                    Route::Random => "A random door that joins two separate areas will still work.",
                    Route::Linear => "The door on top of the stack leads somewhere new, and will still work.",
                };
                plain("maze", caption, ends(&plan.doors[self.tree[index as usize] as usize..][..1]))
            }
            Event::Depths => {
                plain("depth", "Each room's depth is counted from the hatch. The deepest is the goal.", vec![plan.goal])
            }
            Event::Damage => {
                let (broken, barred) = (count(DoorKind::Blocked), count(DoorKind::Shortcut));
                plain(
                    "damage",
                    &format!(
                        "Broken between equal depths: {broken}. Barricaded, to open from the deeper side: {barred}."
                    ),
                    vec![],
                )
            }
        }
    }

    fn at(&mut self, level: &Level, steps: u32) -> Stage {
        let Some(last) = level.plan() else { return level.map().clone().into() };
        let event = steps.checked_sub(1).map_or(Event::Column(0, 1), |index| self.events[index as usize]);
        let (all_rooms, all_doors) = (last.rooms.len() as u32, last.doors.len() as u32);
        let (rooms, doors, working) = match event {
            Event::Column(_, end) => (end, 0, 0),
            Event::Walls | Event::Space => (all_rooms, 0, 0),
            Event::Doors { end, .. } => (all_rooms, end, 0),
            Event::NoPockets => (all_rooms, all_doors - 1, 0),
            Event::Hatch => (all_rooms, all_doors, 0),
            Event::Maze(index) => (all_rooms, all_doors, index as usize + 1),
            Event::Depths | Event::Damage => (all_rooms, all_doors, self.tree.len()),
        };
        let measured = matches!(event, Event::Depths);
        let rooms = last.rooms[..rooms as usize].iter().map(|room| Room {
            depth: room.depth.filter(|_| measured),
            items: Vec::new(),
            ..room.clone()
        });
        let intact = |door: &Door| Door {
            kind: DoorKind::Open,
            look: door.look.clone().filter(|_| door.kind == DoorKind::Open),
            ..door.clone()
        };
        let doors = last.doors[..doors as usize].iter().map(intact).collect();
        let mut plan = Plan::new(
            last.grid,
            crate::RoomId(0),
            crate::RoomId(if measured { last.goal } else { 0 }),
            rooms.collect(),
            doors,
        );
        let links = match event {
            Event::Walls => self.crossings(|_| true),
            Event::Space => self.crossings(|wall| wall.slots.iter().all(|&slot| self.rooms_of[slot as usize][0] == 0)),
            _ => {
                let middle = |room: u32, cell| if room == 0 { cell } else { last.rooms[room as usize].cells[0] };
                let through = |Door { from, to, path, .. }: &Door| {
                    [[middle(from.0, path[0]), path[0]], [path[0], path[1]], [path[1], middle(to.0, path[1])]]
                };
                self.tree[..working].iter().flat_map(|&door| through(&last.doors[door as usize])).collect()
            }
        };
        if let Event::Column(..) | Event::Walls = event {
            self.part_space(&mut plan, matches!(event, Event::Walls));
        }
        Stage {
            marks: Marks { links, depths: measured, endless: !measured, ..Marks::default() },
            ..Map::Plan(plan).into()
        }
    }

    fn summary(&self, level: &Level) -> String {
        let Some(plan) = level.plan() else { return String::new() };
        let [random, linear] = [Route::Random, Route::Linear].map(|route| {
            let (_, depths) = self.maze(route, plan);
            depths[deepest(plan, &depths) as usize]
        });
        format!("The main path is {random} doors long on the random route, and {linear} on the linear.")
    }
}
