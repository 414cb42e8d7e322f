//! Where stairs are taken. Each end has a *landing*: a side of a cell that would otherwise be wall. A step through it
//! comes out on the other landing's cell, so stairs need no move of their own.

use super::{Atlas, Edge, Plan};
use crate::Result;
use crate::error::Locate;
use crate::grid::Cell;
use crate::id::{DoorId, Id, RoomId};
use rustc_hash::{FxHashMap, FxHashSet};

/// How many cells with a free wall are compared for one landing. That is all of any but a vast room's.
const MOST_COMPARED: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Landing {
    pub cell: Cell,
    pub side: usize,
}

#[derive(Default)]
pub(super) struct Stairways {
    /// At a door's `from` and at its `to`.
    landings: FxHashMap<DoorId, [Landing; 2]>,
    /// A door that is taken there, and the cell where it comes out.
    flights: FxHashMap<Landing, (DoorId, Cell)>,
    joined: FxHashSet<[Cell; 2]>,
    /// For each room that has been searched, the cells that may still have a free wall, last first.
    untried: FxHashMap<RoomId, Vec<Cell>>,
}

impl Stairways {
    /// The atlas has no stairs yet.
    pub fn new(plan: &Plan, atlas: &Atlas) -> Result<Self> {
        let mut all = Self::default();
        for (id, door) in plan.each_door().filter(|(_, door)| door.stairs) {
            let [near, far] = door.gate();
            let first = atlas.doors_between(near, far)[0];
            let landings = match (plan.grid.side(near, far), plan.grid.side(far, near), all.landings.get(&first)) {
                (Some(out), Some(back), _) => [Landing { cell: near, side: out }, Landing { cell: far, side: back }],
                (.., Some(&[a, b])) => {
                    if plan.doors[first].from == door.from {
                        [a, b]
                    } else {
                        [b, a]
                    }
                }
                _ => all.add_flight(plan, atlas, id).at_entry("doors", id.index())?,
            };
            all.landings.insert(id, landings);
        }
        Ok(all)
    }

    fn add_flight(&mut self, plan: &Plan, atlas: &Atlas, id: DoorId) -> Result<[Landing; 2]> {
        let door = &plan.doors[id];
        let [near, far] = door.gate();
        let from = self.landing(plan, atlas, door.from, near, None)?;
        let to = self.landing(plan, atlas, door.to, far, Some(from.cell))?;
        for [here, there] in [[from, to], [to, from]] {
            self.flights.insert(here, (id, there.cell));
            self.joined.insert([here.cell, there.cell]);
        }
        Ok([from, to])
    }

    /// A wall of a cell that no stairs have yet. One with nothing behind it is best.
    fn free_wall(&self, plan: &Plan, atlas: &Atlas, cell: Cell) -> Option<Landing> {
        let steps = plan.grid.steps();
        let is_free = |landing: &Landing| {
            atlas.flat_edge(cell, landing.side) == Edge::Wall && !self.flights.contains_key(landing)
        };
        let free = (0..steps.len()).map(|side| Landing { cell, side }).filter(is_free);
        free.min_by_key(|landing| atlas.has_floor_at(cell + steps[landing.side]))
    }

    /// Beside the cell that is wanted or, if that has no wall, a near one of its room. It keeps apart from the far end's cell.
    fn landing(
        &mut self,
        plan: &Plan,
        atlas: &Atlas,
        room: RoomId,
        wanted: Cell,
        far: Option<Cell>,
    ) -> Result<Landing> {
        let beside = |all: &Self, cell: Cell| {
            // Two cells must tell which step lies between them.
            let is_apart = |far| plan.grid.side(far, cell).is_none() && !all.joined.contains(&[far, cell]);
            all.free_wall(plan, atlas, cell).filter(|_| far.is_none_or(is_apart))
        };
        if let Some(landing) = beside(self, wanted) {
            return Ok(landing);
        }
        let mut untried =
            self.untried.remove(&room).unwrap_or_else(|| plan.rooms[room].cells.iter().rev().copied().collect());
        let mut compared = Vec::new();
        while compared.len() < MOST_COMPARED
            && let Some(cell) = untried.pop()
        {
            if self.free_wall(plan, atlas, cell).is_some() {
                compared.push(cell);
            }
        }
        let landings = compared.iter().filter_map(|&cell| beside(self, cell));
        let nearest = landings.min_by_key(|landing| plan.grid.distance(wanted, landing.cell));
        untried.extend(compared.iter().rev());
        self.untried.insert(room, untried);
        nearest.ok_or_else(|| refusal!(Geometry, "room {room} has no wall left for these stairs"))
    }

    pub fn landings(&self, door: DoorId) -> Option<[Landing; 2]> {
        self.landings.get(&door).copied()
    }

    pub fn flight(&self, cell: Cell, side: usize) -> Option<(DoorId, Cell)> {
        if self.flights.is_empty() { None } else { self.flights.get(&Landing { cell, side }).copied() }
    }
}
