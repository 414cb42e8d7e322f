//! Where stairs are taken. Each end has a *landing*: a side of a cell that would otherwise be wall. A step through it
//! comes out on the other landing's cell, so stairs need no move of their own.

use super::{Atlas, Edge, Plan};
use crate::Result;
use crate::error::Locate;
use crate::grid::Cell;
use crate::id::{DoorId, Id, RoomId};
use rustc_hash::{FxHashMap, FxHashSet};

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
        let from = self.free_wall(plan, atlas, door.from, near, &|_| true)?;
        // Two cells must tell which step lies between them.
        let is_apart = |cell| plan.grid.side(from.cell, cell).is_none() && !self.joined.contains(&[from.cell, cell]);
        let to = self.free_wall(plan, atlas, door.to, far, &is_apart)?;
        for [here, there] in [[from, to], [to, from]] {
            self.flights.insert(here, (id, there.cell));
            self.joined.insert([here.cell, there.cell]);
        }
        Ok([from, to])
    }

    /// Beside the cell that is wanted or, if that has none, the nearest of its room. One with nothing behind it is best.
    fn free_wall(
        &self,
        plan: &Plan,
        atlas: &Atlas,
        room: RoomId,
        wanted: Cell,
        will_do: &dyn Fn(Cell) -> bool,
    ) -> Result<Landing> {
        let steps = plan.grid.steps();
        let beside = |cell: Cell| {
            let free = (0..steps.len()).map(|side| Landing { cell, side });
            let free = free.filter(|landing| {
                atlas.flat_edge(cell, landing.side) == Edge::Wall && !self.flights.contains_key(landing)
            });
            free.filter(|_| will_do(cell)).min_by_key(|landing| atlas.has_floor_at(cell + steps[landing.side]))
        };
        let nearest = || {
            plan.rooms[room]
                .cells
                .iter()
                .filter_map(|&cell| beside(cell))
                .min_by_key(|landing| plan.grid.distance(wanted, landing.cell))
        };
        beside(wanted)
            .or_else(nearest)
            .ok_or_else(|| refusal!(Geometry, "room {room} has no wall left for these stairs"))
    }

    pub fn landings(&self, door: DoorId) -> Option<[Landing; 2]> {
        self.landings.get(&door).copied()
    }

    pub fn flight(&self, cell: Cell, side: usize) -> Option<(DoorId, Cell)> {
        if self.flights.is_empty() { None } else { self.flights.get(&Landing { cell, side }).copied() }
    }
}
