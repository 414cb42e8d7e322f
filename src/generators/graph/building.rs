//! From slots to cells. A room's slots become its floor, but for those that only lead to one door, which become that
//! door's corridor.

use super::Slots;
use super::network::{LANES, Network, is_called};
use crate::grid::{Cell, Grid, SQUARE_STEPS};
use crate::id::{DoorId, Id, RoomId};
use crate::level::{Plan, Room, landing_cell};
use crate::{Raw, seed_number};
use rustc_hash::{FxHashMap, FxHashSet};

/// In cells. It leaves one between two rooms of the usual size.
const PITCH: i32 = 6;
/// A room may stay this long, in slots, to spare a corridor.
const STRETCHED: usize = 2;

own_fields! {
    struct GraphRoom {
        /// In a graph's layout, the squares of a coarse grid that it stands on. A recipe's `places` take these.
        #[schemars(with = "Vec<Cell>")]
        slots: Raw,
    }
}

/// Where two rooms meet, for up to `LANES` doors.
struct Crossing {
    rooms: [usize; 2],
    /// For each of them, the slots from the meeting back to the room's floor.
    ways: [Vec<Cell>; 2],
    doors: Vec<DoorId>,
}

impl Crossing {
    fn mouth(&self, end: usize) -> Cell {
        self.ways[end][self.ways[end].len() - 1]
    }

    /// The step from a room's floor toward the other's.
    fn way_out(&self, end: usize) -> Cell {
        self.ways[end].iter().rev().nth(1).map_or(self.ways[1 - end][0], |&slot| slot) - self.mouth(end)
    }
}

pub struct Builder<'a> {
    pub graph: &'a Plan,
    pub network: &'a Network,
    pub seed: u32,
    /// Slots that stay floor.
    pub kept: &'a [Cell],
}

impl Builder<'_> {
    pub fn build(&self, slots: &Slots) -> Plan {
        let mut crossings = self.crossings(slots);
        let mut ends = vec![Vec::new(); slots.len()];
        for (index, crossing) in crossings.iter().enumerate() {
            (0..2).for_each(|end| ends[crossing.rooms[end]].push((index, end)));
        }
        let kept: FxHashSet<Cell> = self.kept.iter().copied().collect();
        let mut plan = self.graph.clone();
        plan.doors.iter_mut().for_each(|door| door.stairs = true);
        crossings.iter().flat_map(|crossing| &crossing.doors).for_each(|&door| plan.doors[door].stairs = false);
        let with_stairs: FxHashSet<RoomId> =
            plan.doors.iter().filter(|door| door.stairs).flat_map(|door| door.ends()).collect();

        let mut owners = FxHashMap::default();
        for (index, room) in plan.rooms.iter_mut().enumerate() {
            let id = RoomId::at(index);
            let floor = self.floor_slots(index, &slots[index], &kept, &ends[index], &mut crossings);
            let has_mark = id == self.graph.start_room() || id == self.graph.goal_room();
            let is_busy = has_mark
                || with_stairs.contains(&id)
                || room.items.len() > 3
                || ends[index].iter().any(|&(at, _)| crossings[at].doors.len() > 1);
            let ways_out: Vec<Cell> = ends[index].iter().map(|&(at, end)| crossings[at].way_out(end)).collect();
            room.cells = self.cells(room, index, &floor, if is_busy { &[] } else { &ways_out });
            room.markers.clear();
            room.arrange_items(has_mark);
            for (name, value) in crate::Extra::from(GraphRoom { slots: Raw::of(&floor) }).0 {
                room.extra.insert(&name, value);
            }
            owners.extend(room.cells.iter().map(|&cell| (cell, Some(index))));
        }
        for crossing in &crossings {
            lay_doors(crossing, &mut plan, &mut owners);
        }
        let mut mouths = vec![Vec::new(); slots.len()];
        for door in plan.doors.iter().filter(|door| !door.stairs) {
            mouths[door.from.index()].push(door.path[0]);
            mouths[door.to.index()].push(door.gate()[1]);
        }
        for door in plan.doors.iter_mut().filter(|door| door.stairs) {
            door.path = Vec::from(door.ends().map(|room| {
                let cell = landing_cell(
                    plan.grid,
                    &plan.rooms[room].cells,
                    &|cell| !owners.contains_key(&cell),
                    &mouths[room.index()],
                );
                mouths[room.index()].push(cell);
                cell
            }));
        }
        plan
    }

    /// For each link, the meetings nearest to the middles of its rooms.
    fn crossings(&self, slots: &Slots) -> Vec<Crossing> {
        let owners: FxHashMap<Cell, usize> =
            slots.iter().enumerate().flat_map(|(room, own)| own.iter().map(move |&slot| (slot, room))).collect();
        let mut meetings: FxHashMap<[usize; 2], Vec<[Cell; 2]>> = FxHashMap::default();
        for (room, own) in slots.iter().enumerate() {
            for pair in own.iter().flat_map(|&slot| SQUARE_STEPS.map(|step| [slot, slot + step])) {
                if let Some(&other) = owners.get(&pair[1]).filter(|&&other| other != room) {
                    meetings.entry([room, other]).or_default().push(pair);
                }
            }
        }
        let mut crossings = Vec::new();
        for link in &self.network.links {
            let mut own = meetings.remove(&link.rooms).unwrap_or_default();
            own.sort_by_cached_key(|pair| pair.iter().filter(|slot| !self.kept.contains(slot)).count() as i32);
            for (doors, [a, b]) in link.doors.chunks(LANES).zip(own) {
                crossings.push(Crossing { rooms: link.rooms, ways: [vec![a], vec![b]], doors: doors.into() });
            }
        }
        crossings
    }

    /// Trims a room's loose ends, and hands them to the doors that they lead to, until it is of a fair size.
    fn floor_slots(
        &self,
        room: usize,
        slots: &[Cell],
        kept: &FxHashSet<Cell>,
        ends: &[(usize, usize)],
        crossings: &mut [Crossing],
    ) -> Vec<Cell> {
        let wanted = self.network.sizes[room].wanted;
        let fair = if slots.iter().any(|slot| kept.contains(slot)) { wanted } else { wanted.max(STRETCHED) };
        let mut floor: FxHashSet<Cell> = slots.iter().copied().collect();
        let mut loose: std::collections::VecDeque<Cell> = slots.iter().copied().collect();
        while let Some(slot) = loose.pop_front() {
            let mut inner = SQUARE_STEPS.iter().map(|&step| slot + step).filter(|slot| floor.contains(slot));
            let (Some(inner), None) = (inner.next(), inner.next()) else { continue };
            let mut served = ends.iter().filter(|&&(at, end)| crossings[at].mouth(end) == slot);
            match (served.next(), served.next()) {
                _ if kept.contains(&slot) || !floor.contains(&slot) => continue,
                (None, _) if floor.len() > wanted => {}
                (Some(&(at, end)), None) if floor.len() > fair && crossings[at].doors.len() == 1 => {
                    crossings[at].ways[end].push(inner)
                }
                _ => continue,
            }
            floor.remove(&slot);
            loose.push_back(inner);
        }
        slots.iter().copied().filter(|slot| floor.contains(slot)).collect()
    }

    /// Its middle first. Only a room with few `ways_out` may be small.
    fn cells(&self, room: &Room, index: usize, slots: &[Cell], ways_out: &[Cell]) -> Vec<Cell> {
        let grid = self.graph.grid;
        // By name, so that a room keeps its shape while others come and go.
        let luck = (room.name.as_deref().map_or(index as u32, seed_number) ^ self.seed).wrapping_mul(0x9e37_79b1) >> 28;
        let is_small = is_called(room, "closet cell store vault alcove passage corridor tunnel bridge")
            || room.kind.is_none() && room.name.is_none() && luck < 6;
        let mut spine: Vec<Cell> = slots.iter().map(|&slot| slot * PITCH).collect();
        let mut radius = 1;
        match (slots, ways_out) {
            ([_], &[way]) if is_small => spine[0] = spine[0] + way,
            ([_], &[a, b]) if is_small && a + b == Cell(0, 0) => spine.extend([spine[0] + a, spine[0] + b]),
            _ => radius = 2,
        }
        let own: FxHashSet<Cell> = slots.iter().copied().collect();
        for &slot in slots {
            let [east, south] = [Cell(1, 0), Cell(0, 1)].map(|step| own.contains(&(slot + step)));
            for x in 0..if east { PITCH } else { 1 } {
                let goes_down = south && (x == 0 || own.contains(&(slot + Cell(1, 1))));
                spine.extend((0..if goes_down { PITCH } else { 1 }).map(|y| slot * PITCH + Cell(x, y)));
            }
        }
        let is_rounded = radius == 2 && luck.is_multiple_of(3);
        let brush = (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| Cell(x, y)));
        let brush: Vec<Cell> = brush
            .filter(|step| {
                if grid == Grid::Hex {
                    step.hex_length() <= radius
                } else {
                    !is_rounded || step.0.abs() + step.1.abs() < 4
                }
            })
            .collect();
        let [low, high] = Cell::bounds(spine.iter().copied());
        let mut cells: Vec<Cell> = spine.iter().flat_map(|&at| brush.iter().map(move |&step| at + step)).collect();
        // One sort by all three would add 10 KB to the wasm.
        cells.sort_by_cached_key(|cell| cell.0);
        cells.sort_by_cached_key(|cell| cell.1);
        cells.sort_by_cached_key(|&cell| grid.distance(cell * 2, low + high));
        cells.dedup();
        cells
    }
}

/// `owners` has each cell's room, or `None` for a corridor's.
fn lay_doors(crossing: &Crossing, plan: &mut Plan, owners: &mut FxHashMap<Cell, Option<usize>>) {
    let slots: Vec<Cell> = crossing.ways[0].iter().rev().chain(&crossing.ways[1]).copied().collect();
    let lanes = [&[0][..], &[-1, 1], &[-1, 0, 1]][crossing.doors.len() - 1];
    for (&id, &lane) in crossing.doors.iter().zip(lanes) {
        let aside = Grid::Square.turned(slots[1] - slots[0]) * lane;
        let mut path = vec![slots[0] * PITCH + aside];
        for pair in slots.windows(2) {
            path.extend((1..=PITCH).map(|along| pair[0] * PITCH + (pair[1] - pair[0]) * along + aside));
        }
        let [first, last] = crossing.rooms.map(|room| Some(Some(room)));
        path.drain(..path.iter().rposition(|cell| owners.get(cell).copied() == first).unwrap_or(0));
        path.truncate(
            path.iter().position(|cell| owners.get(cell).copied() == last).map_or(path.len(), |place| place + 1),
        );
        let door = &mut plan.doors[id];
        if door.from.index() != crossing.rooms[0] {
            path.reverse();
        }
        door.path = path;
        owners.extend(door.corridor().iter().map(|&cell| (cell, None)));
    }
}
