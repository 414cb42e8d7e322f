//! From a hull to rooms and doors, noting each event for the history.

use super::hull::{Hull, SharedWall};
use super::route::{self, Route};
use super::{ENCLOSED, SPACE, ShipRecipe, is_interior, salvage};
use crate::graph::Areas;
use crate::grid::{Cell, Grid};
use crate::id::{ById, DoorId, Id, RoomId};
use crate::level::{Door, Look, Plan, Room};
use crate::rng::Rng;

/// All of open space.
pub const OUTSIDE: RoomId = RoomId(0);
pub const AIRLOCK: RoomId = RoomId(1);
/// Where the player floats at first, astern of the hatch.
const ADRIFT: Cell = Cell(-2, 0);

#[derive(Clone, Copy)]
pub enum Event {
    /// The rooms from `first` up to `end`.
    Column {
        first: u32,
        end: u32,
    },
    Walls,
    Space,
    Doors {
        first: usize,
        end: usize,
        pockets: bool,
        needed: bool,
    },
    NoPockets,
    Hatch,
    /// The door at this place in the tree.
    Maze(usize),
    Depths,
    Damage,
}

pub struct Yard {
    seed: u32,
    pub route: Route,
    pub hull: Hull,
    pub walls: Vec<SharedWall>,
    /// The room that each block became, and that its mirror image did.
    rooms_of: Vec<[RoomId; 2]>,
    pub tree: Vec<DoorId>,
    pub events: Vec<Event>,
}

pub fn room(kind: &str, cells: Vec<Cell>) -> Room {
    Room { kind: Some(kind.into()), ..Room::new(cells) }
}

pub fn deepest(plan: &Plan, depths: &ById<RoomId, u32>) -> RoomId {
    let interior = plan.each_room().filter(|(_, room)| is_interior(room)).map(|(id, _)| id);
    interior.max_by_key(|&id| depths[id]).unwrap_or(OUTSIDE)
}

impl Yard {
    pub fn build(recipe: &ShipRecipe, seed: u32) -> (Self, Plan) {
        let mut rng = Rng::new(seed, 0);
        let hull = Hull::new(recipe.rooms, recipe.spread(), &mut rng);
        let walls = hull.shared_walls(&mut rng);
        let route = recipe.route;
        let mut yard = Self { seed, route, hull, walls, rooms_of: Vec::new(), tree: Vec::new(), events: Vec::new() };
        let mut plan = Plan::new(Grid::Square, OUTSIDE, OUTSIDE, yard.make_rooms(), Vec::new());
        yard.events.extend([Event::Walls, Event::Space]);
        yard.fit_doors(&mut plan, recipe.doors, &mut rng);

        let (tree, depths) = yard.maze(route, &plan);
        yard.events.extend((0..tree.len()).map(Event::Maze));
        yard.events.extend([Event::Depths, Event::Damage]);
        route::damage(&mut plan.doors, &tree, &depths);
        yard.tree = tree;
        plan.goal = deepest(&plan, &depths).0;
        for (id, &depth) in depths.with_ids() {
            plan.rooms[id].depth = Some(depth);
        }
        salvage::scatter(&mut plan, &mut Rng::new(seed, 2));
        (yard, plan)
    }

    pub fn is_outside(&self, block: u32) -> bool {
        self.rooms_of[block as usize][0] == OUTSIDE
    }

    fn is_space(&self, block: u32) -> bool {
        self.hull.blocks[block as usize].kind.is_none()
    }

    /// All open space is one room; a block of space that is not joined to it is enclosed.
    fn make_rooms(&mut self) -> Vec<Room> {
        let mut space = Areas::new(self.hull.blocks.len());
        for &SharedWall { blocks: [a, b], .. } in &self.walls {
            if self.is_space(a) && self.is_space(b) {
                space.join(a, b);
            }
        }
        let mut rooms = vec![room(SPACE, Vec::new())];
        for bounds in self.hull.columns.windows(2) {
            let first = rooms.len() as u32;
            for index in bounds[0]..bounds[1] {
                let block = &self.hull.blocks[index];
                let is_outside = space.root(index as u32) == space.root(0);
                let mut pair = [OUTSIDE; 2];
                for (half, cells) in block.halves().enumerate() {
                    if is_outside {
                        rooms[OUTSIDE].cells.extend(cells);
                    } else {
                        pair[half..].fill(RoomId::at(rooms.len()));
                        rooms.push(room(block.kind.unwrap_or(ENCLOSED), cells));
                    }
                }
                self.rooms_of.push(pair);
            }
            if first < rooms.len() as u32 {
                self.events.push(Event::Column { first, end: rooms.len() as u32 });
            }
        }
        let outside = &mut rooms[OUTSIDE].cells;
        let adrift = outside.iter().position(|&cell| cell == ADRIFT).unwrap_or(0);
        outside.swap(0, adrift);
        rooms
    }

    /// The interior is joined before the enclosed spaces are, so the ship as built never needed a spacewalk.
    fn fit_doors(&mut self, plan: &mut Plan, spare_percent: u32, rng: &mut Rng) {
        let mut walls = self.walls.clone();
        walls.retain(|wall| !wall.blocks.iter().any(|&block| self.is_outside(block)));
        rng.shuffle(&mut walls);
        let mut areas = Areas::new(self.hull.blocks.len());
        for pockets in [false, true] {
            let mut chosen = Vec::new();
            let mut spare = Vec::new();
            for &wall in &walls {
                let [a, b] = wall.blocks;
                if (self.is_space(a) || self.is_space(b)) != pockets {
                    continue;
                }
                if areas.join(a, b) {
                    chosen.push(wall);
                } else {
                    spare.push(wall);
                }
            }
            let needed = chosen.len();
            spare.truncate((spare.len() * spare_percent as usize + 50) / 100);
            chosen.extend(spare);
            if chosen.is_empty() {
                self.events.push(Event::NoPockets);
            }
            for (index, wall) in chosen.into_iter().enumerate() {
                let first = plan.doors.len();
                self.fit_pair(wall, plan);
                self.events.push(Event::Doors { first, end: plan.doors.len(), pockets, needed: index < needed });
            }
        }
        let hatch = Door::open(OUTSIDE, AIRLOCK, vec![Cell(-1, 0), Cell(0, 0)]);
        plan.doors.push(Door { look: Some(Look::Hatch.word().into()), ..hatch });
        self.events.push(Event::Hatch);
    }

    /// A door and its mirror image, unless it lies on the axis.
    fn fit_pair(&self, wall: SharedWall, plan: &mut Plan) {
        let [from, to] = wall.blocks.map(|block| self.rooms_of[block as usize]);
        plan.doors.push(Door::open(from[0], to[0], wall.door.to_vec()));
        if wall.door[0].1 != 0 {
            plan.doors.push(Door::open(from[1], to[1], wall.mirrored_door().to_vec()));
        }
    }

    /// A route's tree and depths. It has a stream of its own, so both routes run through the same ship.
    pub fn maze(&self, route: Route, plan: &Plan) -> (Vec<DoorId>, ById<RoomId, u32>) {
        let tree = route::maze(route, plan, &mut Rng::new(self.seed, 1));
        let depths = route::depths(plan, &tree);
        (tree, depths)
    }
}
