//! One room of a coarse map, blown up into ground for a dungeon of its own.

use super::choices::Order;
use super::grammar::Grammar;
use super::grammar::terms::{GATEWAY, Terms};
use super::grower::Grower;
use super::layout::{Effort, Ground, Layout, PushLayout};
use super::ledger::Ledger;
use super::world::{GrowingDoor, GrowingRoom, Nature, Part, World};
use crate::grid::{Cell, Grid, HEX_STEPS, hexagon};
use crate::id::{Id, RoomId};
use crate::level::{Door, Plan};
use crate::rng::Rng;
use std::sync::Arc;

/// What a region starts from. Its own rooms are numbered hub first, then gateways, then those that it grows.
pub struct Region {
    /// The room of the coarse map that it is, and so also its hub in the whole dungeon.
    pub id: RoomId,
    /// The cells of the coarse map that it covers: its room, and the near half of each corridor.
    pub hexes: Vec<Cell>,
    pub hub: GrowingRoom,
    /// Whether that is the start or the goal.
    pub hub_is_end: bool,
    /// The open doors from its hub to its gateways.
    pub spokes: Vec<Door>,
    /// How many rooms it is to grow.
    pub quota: u32,
}

/// Where a region's growth falls within the whole dungeon's.
#[derive(Clone)]
pub struct Outset {
    pub steps: u32,
    pub rooms: u32,
    pub doors: usize,
    pub ledger: Ledger,
    /// Rooms that earlier regions had no space for.
    pub owed: u32,
}

/// The fine cells along a path of coarse ones, from centre to centre. Lines that leave one centre in different
/// directions are the same line turned, so they never touch.
pub fn fine_path(path: &[Cell], radius: i32) -> Vec<Cell> {
    let mut cells = vec![path[0].hex_magnified(radius)];
    for side in path.windows(2).filter_map(|pair| Grid::Hex.side(pair[0], pair[1])) {
        for count in 0..2 * radius as usize + 1 {
            cells.push(cells[cells.len() - 1] + HEX_STEPS[(side + 5 * (count % 2)) % 6]);
        }
    }
    cells
}

impl Region {
    pub fn new(id: RoomId, coarse: &World, hexes: Vec<Cell>) -> Self {
        Self { id, hexes, hub: coarse.rooms[id].clone(), hub_is_end: coarse.is_end(id), spokes: Vec::new(), quota: 0 }
    }

    pub fn centre(&self, nest: &Nest) -> Cell {
        self.hexes[0].hex_magnified(nest.radius)
    }

    pub fn gateway(&self, terms: &Terms) -> GrowingRoom {
        let kind = crate::words::position(GATEWAY, &terms.kinds.names).expect("every grammar has this kind");
        GrowingRoom {
            nature: Nature { kind, ..self.hub.nature },
            crowding: self.hub.crowding,
            ..GrowingRoom::default()
        }
    }

    /// Its cells, less those on the border, which keeps neighbouring regions visibly apart.
    fn ground(&self, radius: i32) -> Ground {
        let mut cells = Vec::new();
        let hexagon = hexagon(radius);
        let centres: Vec<Cell> = self.hexes.iter().map(|hex| hex.hex_magnified(radius)).collect();
        let is_own = |cell: Cell| centres.iter().any(|&centre| (cell - centre).hex_length() <= radius);
        for &centre in &centres {
            for &cell in &hexagon {
                if cell.hex_length() < radius || HEX_STEPS.iter().all(|&step| is_own(centre + cell + step)) {
                    cells.push(centre + cell);
                }
            }
        }
        Ground::Within(cells.into())
    }

    /// The id in the whole dungeon of one of its own rooms.
    pub fn global(&self, outset: &Outset, own: RoomId) -> RoomId {
        match own.index() {
            0 => self.id,
            gateway if gateway <= self.spokes.len() => self.spokes[gateway - 1].to,
            grown => RoomId::at(outset.rooms as usize + grown - 1 - self.spokes.len()),
        }
    }

    /// The choices still to come, in its own numbers. A room of another region becomes one that matches nothing.
    fn own_orders(&self, outset: &Outset, rooms: u32, orders: &[Order]) -> Vec<Order> {
        let own = |&room: &RoomId| RoomId::all(rooms as usize).find(|&own| self.global(outset, own) == room);
        let localise = |order: &Order| Order {
            step: order.step - outset.steps,
            rooms: order.rooms.iter().map(|room| own(room).unwrap_or(RoomId(rooms))).collect(),
            ..*order
        };
        orders.iter().filter(|order| order.step > outset.steps).map(localise).collect()
    }

    pub fn grower(&self, outset: &Outset, nest: &Nest) -> Grower {
        let rooms = 1 + self.spokes.len() as u32 + self.quota + outset.owed;
        let terms = &nest.grammar.terms;
        let mut world = World::new(Part::Region { hub_is_end: self.hub_is_end }, rooms, outset.ledger.clone());
        let mut rng = Rng::new(nest.seed, self.id.0 + 1);
        let mut layout = PushLayout::new(Grid::Hex, self.ground(nest.radius), true);
        let hub = layout.add_room();
        layout.set_room(hub, &[layout.spot(self.centre(nest))]);
        world.rooms.push(self.hub.clone());
        for spoke in &self.spokes {
            let gateway = layout.add_room();
            let path: Vec<_> = spoke.path.iter().map(|&cell| layout.spot(cell)).collect();
            layout.set_room(gateway, &path[path.len() - 1..]);
            layout.pin(gateway);
            layout.add_door([hub, gateway], &path);
            world.rooms.push(self.gateway(terms));
            world.doors.push(GrowingDoor::OPEN);
        }
        // The hub stays one cell if there is no space for a shape.
        let mut shaped = world.newcomer(terms, hub, &self.hub.nature);
        layout.set_effort(Effort::Utmost, 0);
        if layout.shape(&mut shaped, &mut rng).is_some() {
            world.rooms[hub].nature.shape = shaped.shape;
        }
        layout.commit();
        let orders = self.own_orders(outset, rooms, &nest.orders);
        Grower::new(nest.grammar.clone(), world, Box::new(layout), rng, orders)
    }

    /// Writes the region as it has grown into the whole dungeon, which holds every earlier region.
    pub fn merge(&self, outset: &Outset, grown: Plan, whole: &mut Plan) {
        for (own, mut room) in grown.rooms.into_iter().enumerate() {
            room.region = Some(self.id);
            match whole.rooms.get_mut(self.global(outset, RoomId::at(own)).index()) {
                Some(old) => *old = room,
                None => whole.rooms.push(room),
            }
        }
        for mut door in grown.doors {
            [door.from, door.to] = door.ends().map(|own| self.global(outset, own));
            whole.doors.push(door);
        }
    }
}

/// What all the regions of one dungeon share.
pub struct Nest {
    pub grammar: Arc<Grammar>,
    pub seed: u32,
    /// Of the hexagon that each coarse cell becomes.
    pub radius: i32,
    pub orders: Vec<Order>,
}
