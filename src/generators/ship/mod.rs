//! The derelict ship: built whole and symmetric, then damaged so that one maze leads through it.

mod history;
mod hull;
mod route;
mod salvage;

use super::{Builder, Generator};
use crate::Result;
use crate::graph::Areas;
use crate::grid::{Cell, Grid};
use crate::level::{Door, History, Map, Plan, Room, Stage};
use crate::recipe::{Field, Recipe};
use crate::rng::Rng;
use history::{Event, Shipyard};
use hull::{Hull, Wall};
use route::Route;

const ROOMS: Field = Field::number("rooms", 10, 2000, "Exactly this many interior rooms");
const ROUTE: Field =
    Field::choice("route", Route::WORDS, "How the working doors are chosen; linear gives a longer main path");
const SPREAD: Field = Field::number("spread", 0, 50, "How many rows of rooms may lie on each side of the axis");
const DOORS: Field = Field::number("doors", 0, 100, "Percentage of spare shared walls that get a door");

pub(super) const GENERATOR: Generator =
    Generator { name: "ship", title: "Ship", fields: &[Field::SEED, ROOMS, ROUTE, SPREAD, DOORS], start };

/// Where the player floats at first, astern of the hatch.
const ADRIFT: Cell = Cell(-2, 0);

/// Even the largest takes a millisecond or two, so it is built in one slice.
struct Ship {
    seed: u32,
    rooms: u32,
    route: Route,
    spread: u32,
    spare_doors: u32,
}

fn start(recipe: &mut Recipe) -> Result<Box<dyn Builder>> {
    let rooms = recipe.number(&ROOMS, 40);
    let route = Route::ALL[recipe.choice(&ROUTE)];
    let spread = recipe.number(&SPREAD, (rooms.isqrt() + 3) / 3);
    Ok(Box::new(Ship { seed: recipe.seed, rooms, route, spread, spare_doors: recipe.number(&DOORS, 50) }))
}

impl Builder for Ship {
    fn finish(self: Box<Self>) -> (Stage, Box<dyn History>) {
        let mut rng = Rng::new(self.seed, 0);
        let hull = Hull::new(self.rooms, self.spread, &mut rng);
        let walls = hull.walls(&mut rng);
        let mut yard = Shipyard {
            seed: self.seed,
            route: self.route,
            hull,
            walls,
            rooms_of: Vec::new(),
            tree: Vec::new(),
            events: Vec::new(),
        };
        let mut plan = Plan::new(Grid::Square, crate::RoomId(0), crate::RoomId(0), yard.rooms(), Vec::new());
        yard.events.extend([Event::Walls, Event::Space]);
        yard.fit_doors(&mut plan, self.spare_doors, &mut rng);

        let depths;
        (yard.tree, depths) = yard.maze(self.route, &plan);
        yard.events.extend((0..yard.tree.len() as u32).map(Event::Maze).chain([Event::Depths, Event::Damage]));
        route::damage(&mut plan.doors, &yard.tree, &depths);
        plan.goal = deepest(&plan, &depths);
        plan.rooms.iter_mut().zip(depths).for_each(|(room, depth)| room.depth = Some(depth));
        salvage::scatter(&mut plan, &mut Rng::new(self.seed, 2));
        (Map::Plan(plan).into(), Box::new(yard))
    }
}

fn deepest(plan: &Plan, depths: &[u32]) -> u32 {
    (0..plan.rooms.len()).filter(|&room| plan.rooms[room].is_interior()).max_by_key(|&room| depths[room]).unwrap_or(0)
        as u32
}

fn room(kind: &str, cells: Vec<Cell>) -> Room {
    Room { kind: Some(kind.into()), cells, ..Room::default() }
}

impl Shipyard {
    /// All open space is room 0; a slot of space that is not joined to it is enclosed.
    fn rooms(&mut self) -> Vec<Room> {
        let slots = &self.hull.slots;
        let mut space = Areas::new(slots.len());
        for wall in self.walls.iter().filter(|wall| wall.slots.iter().all(|&slot| slots[slot as usize].kind.is_none()))
        {
            space.join(wall.slots[0], wall.slots[1]);
        }
        let mut rooms = vec![room("space", Vec::new())];
        for bounds in self.hull.columns.windows(2) {
            let first = rooms.len() as u32;
            for (slot, index) in slots[bounds[0]..bounds[1]].iter().zip(bounds[0] as u32..) {
                let (outside, mut pair) = (space.root(index) == space.root(0), [0; 2]);
                for half in 0..if slot.on_axis() { 1 } else { 2 } {
                    if outside {
                        rooms[0].cells.extend(slot.cells(half == 1));
                    } else {
                        pair[half..].fill(rooms.len() as u32);
                        rooms.push(room(slot.kind.unwrap_or("enclosed"), slot.cells(half == 1)));
                    }
                }
                self.rooms_of.push(pair);
            }
            self.events.extend((first < rooms.len() as u32).then_some(Event::Column(first, rooms.len() as u32)));
        }
        let adrift = rooms[0].cells.iter().position(|&cell| cell == ADRIFT).unwrap_or(0);
        rooms[0].cells.swap(0, adrift);
        rooms
    }

    /// The interior is joined before the enclosed spaces are, so the ship as built never needed a spacewalk.
    fn fit_doors(&mut self, plan: &mut Plan, spare_doors: u32, rng: &mut Rng) {
        let mut walls: Vec<Wall> = self
            .walls
            .iter()
            .copied()
            .filter(|wall| wall.slots.iter().all(|&slot| self.rooms_of[slot as usize][0] != 0))
            .collect();
        rng.shuffle(&mut walls);
        let mut areas = Areas::new(self.hull.slots.len());
        for pockets in [false, true] {
            let (mut chosen, mut spare, stage) = (Vec::new(), Vec::new(), self.events.len());
            for &wall in walls
                .iter()
                .filter(|wall| wall.slots.iter().any(|&slot| self.hull.slots[slot as usize].kind.is_none()) == pockets)
            {
                if areas.join(wall.slots[0], wall.slots[1]) { &mut chosen } else { &mut spare }.push(wall);
            }
            let needed = chosen.len();
            spare.truncate((spare.len() * spare_doors as usize + 50) / 100);
            for (index, wall) in chosen.into_iter().chain(spare).enumerate() {
                let first = plan.doors.len() as u32;
                for half in 0..if wall.door[0].1 == 0 { 1 } else { 2 } {
                    let [from, to] = wall.slots.map(|slot| self.rooms_of[slot as usize][half]);
                    plan.doors.push(Door::open(
                        crate::RoomId(from),
                        crate::RoomId(to),
                        wall.door.map(|Cell(x, y)| Cell(x, [y, -y][half])).to_vec(),
                    ));
                }
                self.events.push(Event::Doors { first, end: plan.doors.len() as u32, pockets, needed: index < needed });
            }
            self.events.extend((self.events.len() == stage).then_some(Event::NoPockets));
        }
        plan.doors.push(Door {
            look: Some("hatch".into()),
            ..Door::open(crate::RoomId(0), crate::RoomId(1), vec![Cell(-1, 0), Cell(0, 0)])
        });
        self.events.push(Event::Hatch);
    }

    /// A route's tree and depths. It has a stream of its own, so both routes run through the same ship.
    fn maze(&self, route: Route, plan: &Plan) -> (Vec<u32>, Vec<u32>) {
        let tree = route::maze(route, plan.rooms.len(), &plan.doors, &mut Rng::new(self.seed, 1));
        let depths = route::depths(plan.rooms.len(), &plan.doors, &tree);
        (tree, depths)
    }
}
