//! Laying a graph out with its rooms where they were in an earlier layout.

use super::Slots;
use super::board::Board;
use super::network::Network;
use crate::grid::{Cell, Grid, SQUARE_STEPS};
use crate::json::{List, Node};
use crate::level::Plan;
use crate::recipe::{Field, FieldValue, LARGEST_FIELD, or_its_text};
use crate::rng::Rng;
use crate::slices::pause;
use crate::{Name, Result};
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How often more rooms are let go before all are.
const ATTEMPTS: usize = 60;
const FARTHEST_SLOT: u32 = 1000;
/// How far from the rooms a new corridor may go.
const DETOUR: i32 = 2;

/// Where a room was.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct RoomPlace {
    /// Its name. Without one, or if no room has it now, this is for the room of the same index.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// Its `slots` in that level.
    #[serde(default)]
    pub slots: Vec<Cell>,
}

impl FieldValue for Vec<RoomPlace> {
    fn read(node: Node, field: &Field) -> Result<Self> {
        node.embedded(field.name, LARGEST_FIELD, |root| root.read().map(|places: List<RoomPlace, 1000>| places.0))
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }

    fn schema(_: &Field, schemas: &mut schemars::SchemaGenerator) -> schemars::Schema {
        or_its_text(schemas.subschema_for::<Self>())
    }
}

/// The slots that each room had, where those still make sense.
pub fn earlier_slots(plan: &Plan, network: &Network, places: &[RoomPlace]) -> Slots {
    let mut is_taken = vec![false; places.len()];
    let mut take = |place: Option<usize>| place.filter(|&place| !std::mem::replace(&mut is_taken[place], true));
    let by_name = |name: &Option<Name>| places.iter().position(|place| name.is_some() && place.name == *name);
    let named: Vec<Option<usize>> = plan.rooms.iter().map(|room| take(by_name(&room.name))).collect();
    // One or two may have been renamed. More are new rooms, but for those that never had a name.
    let unknown = named.iter().filter(|place| place.is_none()).count();
    let is_renaming = unknown <= 2 && (unknown < named.len() || named.len() == places.len());
    let mut used = FxHashSet::default();
    let mut slots = Slots::new();
    for (room, named) in named.into_iter().enumerate() {
        let own = named
            .or_else(|| take(places.get(room).filter(|place| is_renaming || place.name.is_none()).map(|_| room)))
            .map_or(&[][..], |place| &places[place].slots);
        let is_sound = own.len() >= network.sizes[room].least
            && own.iter().all(|slot| slot.reach() <= FARTHEST_SLOT)
            && Grid::Square.connected(own).len() == own.len()
            && own.iter().all(|&slot| used.insert(slot));
        slots.push(if is_sound { own.to_vec() } else { Vec::new() });
    }
    slots
}

/// The slots of every room, and those among them that were kept; `None` if too little can be.
pub async fn lay_out(network: &Network, mut kept: Slots, rng: &mut Rng) -> Option<(Slots, Vec<Cell>)> {
    let around = network.around();
    for attempt in 0..ATTEMPTS {
        let fixed: Vec<Cell> = kept.concat();
        if fixed.is_empty() {
            break;
        }
        let mut site = Site { network, slots: vec![Vec::new(); kept.len()], owners: FxHashMap::default() };
        for (room, own) in kept.iter().enumerate() {
            own.iter().for_each(|&slot| site.claim(slot, room));
        }
        let Err(stuck) = site.complete(&around, rng) else {
            let mut board = Board::new(network, &site.slots, &fixed, 3);
            for warmth in [200, 180, 150, 0] {
                board.shake(60 * board.used(), warmth, rng);
                pause().await;
            }
            return Some((board.slots(), fixed));
        };
        // The least connected of the rooms that are in the way moves. At first, another order may do.
        let near =
            stuck.iter().flat_map(|&room| &site.slots[room]).flat_map(|&slot| SQUARE_STEPS.map(|step| slot + step));
        let mut blockers: Vec<usize> = near
            .filter_map(|slot| site.owners.get(&slot).copied())
            .chain(stuck)
            .filter(|&room| !kept[room].is_empty())
            .collect();
        rng.shuffle(&mut blockers);
        if let Some(&room) = blockers.iter().min_by_key(|&&room| around[room].len()).filter(|_| attempt % 2 == 1) {
            kept[room].clear();
        }
        pause().await;
    }
    None
}

struct Site<'a> {
    network: &'a Network,
    slots: Slots,
    owners: FxHashMap<Cell, usize>,
}

impl Site<'_> {
    fn claim(&mut self, slot: Cell, room: usize) {
        self.owners.insert(slot, room);
        self.slots[room].push(slot);
    }

    fn sides(&self, room: usize) -> impl Iterator<Item = Cell> {
        self.slots[room].iter().flat_map(|&slot| SQUARE_STEPS.map(|step| slot + step))
    }

    fn is_free(&self, slot: &Cell) -> bool {
        !self.owners.contains_key(slot)
    }

    /// Adds the rooms and links that are missing, or gives the rooms that it could not join.
    fn complete(&mut self, around: &[Vec<usize>], rng: &mut Rng) -> std::result::Result<(), [usize; 2]> {
        let links = &self.network.links;
        let mut order: Vec<usize> = (0..self.slots.len()).filter(|&room| !self.slots[room].is_empty()).collect();
        rng.shuffle(&mut order);
        for next in 0..self.slots.len() {
            if next == order.len() {
                let apart = self.slots.iter().position(Vec::is_empty).expect("a room is still to be placed");
                let [low, high] = Cell::bounds(self.owners.keys().copied());
                self.claim(Cell(high.0 + 2, low.1.midpoint(high.1)), apart);
                order.push(apart);
            }
            let room = order[next];
            while self.slots[room].len() < self.network.sizes[room].least {
                let slot = self.sides(room).find(|slot| self.is_free(slot)).ok_or([room; 2])?;
                self.claim(slot, room);
            }
            for link in around[room].iter().map(|&link| &links[link]) {
                let other = link.beyond(room);
                if self.slots[other].is_empty() {
                    let also =
                        around[other].iter().flat_map(|&link| self.slots[links[link].beyond(other)].first().copied());
                    let remoteness =
                        |slot: &Cell| also.clone().map(|far| Grid::Square.distance(*slot, far)).sum::<i32>();
                    let crowding =
                        |slot: &Cell| SQUARE_STEPS.iter().filter(|&&step| !self.is_free(&(*slot + step))).count();
                    let mut free: Vec<Cell> = self.sides(room).filter(|slot| self.is_free(slot)).collect();
                    rng.shuffle(&mut free);
                    self.claim(
                        free.into_iter().min_by_key(|slot| (remoteness(slot), crowding(slot))).ok_or([room; 2])?,
                        other,
                    );
                    order.push(other);
                }
                while self.sides(room).filter(|slot| self.owners.get(slot) == Some(&other)).count() < link.contacts() {
                    self.reach_out(room, other).ok_or([room, other])?;
                }
            }
        }
        Ok(())
    }

    /// Gives a room a shortest row of free slots that ends beside another.
    fn reach_out(&mut self, room: usize, other: usize) -> Option<()> {
        let [low, high] = Cell::bounds(self.owners.keys().copied());
        let is_near = |Cell(x, y): Cell| {
            (low.0 - DETOUR..=high.0 + DETOUR).contains(&x) && (low.1 - DETOUR..=high.1 + DETOUR).contains(&y)
        };
        let mut queue = self.slots[room].clone();
        let mut before = FxHashMap::default();
        let mut next = 0;
        while let Some(&slot) = queue.get(next).filter(|_| next < 20_000) {
            for beyond in SQUARE_STEPS.map(|step| slot + step) {
                if self.is_free(&slot) && self.owners.get(&beyond) == Some(&other) {
                    let way: Vec<Cell> = std::iter::successors(Some(slot), |slot| before.get(slot).copied())
                        .filter(|slot| self.is_free(slot))
                        .collect();
                    way.into_iter().for_each(|slot| self.claim(slot, room));
                    return Some(());
                }
                if self.is_free(&beyond) && is_near(beyond) && !before.contains_key(&beyond) {
                    before.insert(beyond, slot);
                    queue.push(beyond);
                }
            }
            next += 1;
        }
        None
    }
}
