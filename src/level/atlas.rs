//! The terrain of rooms and doors: which of them each cell belongs to. Building it checks a plan's geometry.

use super::stairs::{Landing, Stairways};
use super::{Edge, Place, Plan, Terrain, Thresholds, Wall, find_way};
use crate::Result;
use crate::error::Locate;
use crate::grid::{Cell, Direction};
use crate::id::{DoorId, RoomId};
use rustc_hash::FxHashMap;
use std::fmt;
use std::sync::Arc;

#[derive(Clone, Copy)]
enum Owner {
    Room(RoomId),
    /// With the cell's place on the door's path.
    Corridor(DoorId, u16),
}

impl fmt::Display for Owner {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Room(room) => write!(formatter, "room {room}"),
            Self::Corridor(door, _) => write!(formatter, "door {door}"),
        }
    }
}

pub(crate) struct Atlas {
    plan: Arc<Plan>,
    owners: FxHashMap<Cell, Owner>,
    thresholds: Thresholds,
    stairways: Stairways,
}

impl Atlas {
    pub fn new(plan: &Arc<Plan>) -> Result<Self> {
        let mut atlas = Self {
            plan: plan.clone(),
            owners: FxHashMap::default(),
            thresholds: Thresholds::new(plan),
            stairways: Stairways::default(),
        };
        let floors = plan.rooms.iter().map(|room| room.cells.len());
        atlas.owners.reserve(floors.chain(plan.doors.iter().map(|door| door.corridor().len())).sum());
        for (id, room) in plan.each_room() {
            for &cell in &room.cells {
                atlas.claim(cell, Owner::Room(id)).at_entry("rooms", id.0 as usize)?;
            }
        }
        for (id, door) in plan.each_door() {
            for (&cell, along) in door.corridor().iter().zip(1..) {
                atlas.claim(cell, Owner::Corridor(id, along)).at_entry("doors", id.0 as usize)?;
            }
        }
        for (id, _) in plan.each_door().filter(|(_, door)| door.stairs) {
            atlas.check_door(id).at_entry("doors", id.0 as usize)?;
        }
        atlas.stairways = Stairways::new(plan, &atlas)?;
        Ok(atlas)
    }

    /// Where a door is taken from each side, if it is stairs.
    pub fn landings(&self, door: DoorId) -> Option<[Landing; 2]> {
        self.stairways.landings(door)
    }

    pub(super) fn has_floor_at(&self, cell: Cell) -> bool {
        self.owners.contains_key(&cell)
    }

    /// The doors whose whole path is these two cells.
    pub(super) fn doors_between(&self, a: Cell, b: Cell) -> &[DoorId] {
        self.thresholds.between(a, b).unwrap_or_default()
    }

    /// As if stairs that do not touch were wall.
    pub(super) fn flat_edge(&self, cell: Cell, side: usize) -> Edge<'_> {
        let Some(own) = self.owners.get(&cell) else { return Edge::Wall };
        let next = cell + self.plan.grid.steps()[side];
        match (own, self.owners.get(&next)) {
            (_, None) => Edge::Wall,
            (Owner::Corridor(door, along), _) => self.corridor_edge(door, *along, next),
            (_, Some(Owner::Corridor(door, along))) => self.corridor_edge(door, *along, cell),
            (Owner::Room(here), Some(Owner::Room(there))) if here == there => Edge::Floor,
            (Owner::Room(_), Some(Owner::Room(_))) => {
                self.thresholds.between(cell, next).map_or(Edge::Wall, Edge::Doors)
            }
        }
    }

    fn claim(&mut self, cell: Cell, owner: Owner) -> Result<()> {
        match self.owners.insert(cell, owner) {
            Some(other) => Err(refusal!(Geometry, "{owner} overlaps {other} at [{}, {}]", cell.0, cell.1)),
            None => Ok(()),
        }
    }

    /// Checks what a generator guarantees but a file may not.
    pub fn check(&self) -> Result<()> {
        for (id, _) in self.plan.each_room() {
            self.check_room(id).at_entry("rooms", id.0 as usize)?;
        }
        for (id, _) in self.plan.each_door() {
            self.check_door(id).at_entry("doors", id.0 as usize)?;
        }
        Ok(())
    }

    fn is_in(&self, room: RoomId, cell: Cell) -> bool {
        self.place(cell) == Some(Place::Room(room))
    }

    fn check_room(&self, id: RoomId) -> Result<()> {
        let room = &self.plan.rooms[id];
        ensure!(!room.cells.is_empty(), Geometry, "room {id} has no cells");
        let is_whole = self.plan.grid.connected(&room.cells).len() == room.cells.len();
        ensure!(is_whole, Geometry, "room {id} is in pieces: its cells must be connected");
        let holds_items = room.items.iter().filter_map(|item| item.cell).all(|cell| self.is_in(id, cell));
        ensure!(holds_items, Geometry, "room {id} has an item whose cell lies outside it");
        Ok(())
    }

    fn check_door(&self, id: DoorId) -> Result<()> {
        let door = &self.plan.doors[id];
        ensure!(door.from != door.to, Geometry, "door {id} joins room {} to itself", door.from);
        for (end, cell, room) in [("begin", door.path[0], door.from), ("end", door.gate()[1], door.to)] {
            ensure!(self.is_in(room, cell), Geometry, "the path of door {id} must {end} in room {room}");
        }
        for pair in door.path.windows(2).filter(|_| !door.stairs) {
            let Cell(x, y) = pair[0];
            ensure!(
                self.plan.grid.side(pair[0], pair[1]).is_some(),
                Geometry,
                "the path of door {id} has a gap after [{x}, {y}]"
            );
        }
        Ok(())
    }

    /// The edge between a cell of a corridor and its neighbour.
    fn corridor_edge<'a>(&self, door: &'a DoorId, along: u16, neighbour: Cell) -> Edge<'a> {
        let path = &self.plan.doors[*door].path;
        let is_on_path = [along - 1, along + 1].iter().any(|&index| path[usize::from(index)] == neighbour);
        if is_on_path { Edge::Doors(std::slice::from_ref(door)) } else { Edge::Wall }
    }

    /// The cells of a walk through these doors, from a cell in or near `room` to the last room, the first included.
    pub fn trace(&self, from: Cell, mut room: RoomId, doors: impl Iterator<Item = DoorId>) -> Vec<Cell> {
        let steps = self.plan.grid.steps();
        let mut cells = vec![from];
        for id in doors {
            let door = &self.plan.doors[id];
            let mut path = self.landings(id).map_or_else(|| door.path.clone(), |ends| ends.map(|end| end.cell).into());
            if door.from != room {
                path.reverse();
            }
            // A walk may start in a corridor: it then goes on along it, or else back into its room.
            let here = cells[cells.len() - 1];
            let joined = path.iter().position(|&cell| cell == here).unwrap_or(0);
            let stays_in = |cell: Cell, side: usize| match self.flat_edge(cell, side) {
                Edge::Wall => false,
                Edge::Floor => true,
                Edge::Doors(_) => {
                    let next = cell + steps[side];
                    self.is_in(room, next) || self.place(next) == self.place(cell)
                }
            };
            cells.extend(
                find_way(steps.len(), [here, path[joined]], usize::MAX, &|cell, side| {
                    stays_in(cell, side).then(|| cell + steps[side])
                })
                .unwrap_or_default(),
            );
            cells.extend(&path[joined + 1..]);
            room = door.beyond(room);
        }
        cells
    }
}

impl Terrain for Atlas {
    fn place(&self, cell: Cell) -> Option<Place> {
        self.owners.get(&cell).map(|&owner| match owner {
            Owner::Room(room) => Place::Room(room),
            Owner::Corridor(door, _) => Place::Corridor(door),
        })
    }

    fn edge(&self, cell: Cell, side: usize) -> Edge<'_> {
        match self.stairways.flight(cell, side) {
            Some((door, _)) => {
                Edge::Doors(self.doors_between(self.plan.doors[door].path[0], self.plan.doors[door].path[1]))
            }
            None => self.flat_edge(cell, side),
        }
    }

    fn sides(&self) -> usize {
        self.plan.grid.steps().len()
    }

    fn direction(&self, _: Cell, side: usize) -> Option<Direction> {
        self.plan.grid.directions().get(side).copied()
    }

    fn beyond(&self, cell: Cell, side: usize) -> Cell {
        self.stairways.flight(cell, side).map_or(cell + self.plan.grid.steps()[side], |(_, far)| far)
    }

    fn ends(&self) -> [Place; 2] {
        [self.plan.start_room(), self.plan.goal_room()].map(Place::Room)
    }

    fn for_each_cell(&self, visit: &mut dyn FnMut(Cell)) {
        self.plan.cells().for_each(visit);
    }

    fn for_each_wall(&self, visit: &mut dyn FnMut(Wall)) {
        let Plan { grid, rooms, doors, .. } = &*self.plan;
        let floors = rooms.iter().flat_map(|room| &room.cells);
        for &cell in floors.chain(doors.iter().flat_map(|door| door.corridor())) {
            for (side, &step) in grid.steps().iter().enumerate() {
                // A wall between two floors belongs to one of them only.
                let is_own = side < grid.steps().len() / 2 || !self.owners.contains_key(&(cell + step));
                let is_wall = match self.flat_edge(cell, side) {
                    Edge::Doors(ids) => ids.iter().all(|&id| doors[id].stairs),
                    edge => edge == Edge::Wall,
                };
                if is_own && is_wall {
                    let [from, to] = grid.side_ends(cell, side);
                    visit(Wall { from, to });
                }
            }
        }
    }

    fn sight_count(&self) -> usize {
        self.plan.rooms.len()
    }

    /// A room is seen whole, with its corridors, on entering it.
    fn look(&self, from: Cell, seen: &mut [u8]) -> usize {
        let Some(Place::Room(room)) = self.place(from) else { return 0 };
        usize::from(std::mem::replace(&mut seen[room.0 as usize], 1) == 0)
    }

    fn cells_of(&self, walk: &[u32]) -> Vec<Cell> {
        let start = self.plan.start_room();
        self.trace(self.plan.rooms[start].cells[0], start, walk.iter().map(|&door| DoorId(door)))
    }
}
