//! A nested dungeon: a coarse map, one step that makes it a playable skeleton, then each region filling in.
//!
//! It stays safe because each coarse room becomes a hub that keeps its index and items, joined by open doors to a
//! gateway for each coarse door, and because the inner rules give their keys fresh names.

use super::choices::{self, Offer, Order};
use super::grower::Grower;
use super::region::{Nest, Outset, Region, fine_path};
use super::replay::Replay;
use super::tally::Tally;
use crate::Result;
use crate::id::{Id, RoomId};
use crate::level::{Door, Level, Origin, Plan, Room, Step};

pub struct Nested {
    nest: Nest,
    pub coarse_map: Level,
    /// How the rules fared in all the regions.
    pub tally: Tally,
    /// Hubs and gateways, and the doors across borders.
    skeleton: Plan,
    regions: Vec<Region>,
    /// One for each region begun, and one for what follows the last that is finished.
    outsets: Vec<Outset>,
    /// The dungeon so far.
    whole: Plan,
    /// The region last grown or looked at.
    current: Option<(usize, Replay)>,
}

impl Nested {
    /// Blows a finished coarse map up into regions that are to have so many rooms in all.
    pub fn new(coarse: &Grower, rooms: u32, seed: u32, orders: Vec<Order>) -> Result<Self> {
        let growth = &coarse.growth;
        let grammar = growth.grammar.clone();
        let mut map = coarse.plan();
        let territories = map.territories();
        let region = |id| Region::new(id, &growth.world, territories[id].clone());
        let mut regions: Vec<Region> = territories.ids().map(region).collect();

        let bones = (map.rooms.len() + 2 * map.doors.len()) as u32;
        ensure!(bones <= rooms, Growth at "rooms", "the coarse map needs {bones} for its hubs and gateways alone");
        let hexes = territories.iter().map(Vec::len).sum::<usize>() as u32;
        share_out(rooms - bones, hexes, &mut regions);
        let ground = grammar.regions.as_ref().map_or(1, |regions| regions.ground) * rooms / hexes;
        let radius = (ground / 3).isqrt().max(3) + 1;
        let nest = Nest { grammar, seed, radius: radius as i32, orders };
        let skeleton = skeleton(&map, &mut regions, &nest);
        map.radius = Some(radius);

        let steps = growth.steps + 1;
        let is_free = nest.orders.iter().all(|order| order.step != steps);
        ensure!(is_free, Growth at "choices", "step {steps} turns the coarse map into regions, so no rule can make it");
        let ledger = growth.world.ledger.clone();
        Ok(Self {
            tally: Tally::new(nest.grammar.rules.names.len()),
            nest,
            coarse_map: Level::new(Origin::default(), map.into(), None),
            outsets: vec![Outset { steps, rooms: bones, doors: skeleton.doors.len(), ledger, owed: 0 }],
            whole: skeleton.clone(),
            skeleton,
            regions,
            current: None,
        })
    }

    /// Grows the region under way for a few steps. Returns whether there is more to do.
    pub fn advance(&mut self) -> Result<bool> {
        let index = self.outsets.len() - 1;
        if !self.replay(index).advance()? {
            self.close_region(index)?;
        }
        Ok(self.outsets.len() <= self.regions.len())
    }

    pub fn rooms_so_far(&self) -> u32 {
        self.whole.rooms.len() as u32
    }

    /// Hands over the finished dungeon.
    pub fn take_plan(&mut self) -> Plan {
        let empty = Plan::new(self.whole.grid, RoomId(0), RoomId(0), Vec::new(), Vec::new());
        std::mem::replace(&mut self.whole, empty)
    }

    fn replay(&mut self, index: usize) -> &mut Replay {
        let replay = match self.current.take() {
            Some((current, replay)) if current == index => replay,
            _ => Replay::new(self.regions[index].grower(&self.outsets[index], &self.nest)),
        };
        &mut self.current.insert((index, replay)).1
    }

    fn close_region(&mut self, index: usize) -> Result<()> {
        let Some((_, replay)) = &self.current else { return Ok(()) };
        let grower = &replay.grower;
        let outset = &self.outsets[index];
        let steps = outset.steps + grower.growth.steps;
        let owed = grower.growth.world.target - grower.rooms();
        // A small shortfall passes to the next region. A large one will not mend, so say so at once.
        if index + 1 == self.regions.len() || owed > 2 * self.regions[index].quota + 50 {
            replay.check_full()?;
            choices::check_reached(&self.nest.orders, steps)?;
        }
        self.tally.add(&grower.growth.tally);
        self.regions[index].merge(outset, grower.plan(), &mut self.whole);
        let ledger = grower.growth.world.ledger.clone();
        self.outsets.push(Outset { steps, rooms: self.rooms_so_far(), doors: self.whole.doors.len(), ledger, owed });
        Ok(())
    }

    /// The region that makes a step, and the step's number there; `None` for the step that makes the regions.
    fn locate(&self, number: u32) -> Option<(usize, u32)> {
        let index = self.outsets.partition_point(|outset| outset.steps < number).checked_sub(1)?;
        Some((index, number - self.outsets[index].steps))
    }

    /// With those of the coarse map.
    pub fn steps(&self) -> u32 {
        self.outsets[self.regions.len()].steps
    }

    pub fn step(&mut self, number: u32) -> Step {
        let Some((index, own)) = self.locate(number) else {
            let caption = "Each room of the coarse map becomes a region, with gateways on its borders.";
            let hubs = self.regions.len() as u32;
            return Step::new("regions", caption, (0..hubs).collect(), (hubs..self.outsets[0].rooms).collect());
        };
        let mut step = self.replay(index).step(own);
        for room in [&mut step.matched, &mut step.added, &mut step.moved].into_iter().flatten() {
            *room = self.regions[index].global(&self.outsets[index], RoomId(*room)).0;
        }
        step
    }

    /// Earlier regions are as in `finished`, and later ones still bare.
    pub fn at(&mut self, steps: u32, finished: &Plan) -> Plan {
        let mut plan = self.skeleton.clone();
        let mut begun = 0;
        if let Some((index, own)) = self.locate(steps) {
            let grown = self.replay(index).at(own);
            let outset = &self.outsets[index];
            for (room, finished) in plan.rooms.iter_mut().zip(&finished.rooms) {
                if room.region < Some(RoomId::at(index)) {
                    room.clone_from(finished);
                }
            }
            plan.rooms.extend_from_slice(&finished.rooms[plan.rooms.len()..outset.rooms as usize]);
            plan.doors.extend_from_slice(&finished.doors[plan.doors.len()..outset.doors]);
            self.regions[index].merge(outset, grown, &mut plan);
            begun = index + 1;
        }
        for region in &self.regions[begun..] {
            plan.doors.extend_from_slice(&region.spokes);
        }
        plan
    }

    pub fn offers(&mut self, number: u32) -> Vec<Offer> {
        let Some((index, own)) = self.locate(number) else { return Vec::new() };
        let mut offers = self.replay(index).offers(own);
        for room in offers.iter_mut().flat_map(|offer| &mut offer.sites).flatten() {
            *room = self.regions[index].global(&self.outsets[index], *room);
        }
        offers
    }
}

/// Gives each region a share of the rooms by its share of the hexes, so that none is lost to rounding.
fn share_out(rooms: u32, hexes: u32, regions: &mut [Region]) {
    let share = |hexes_so_far: usize| (u64::from(rooms) * hexes_so_far as u64 / u64::from(hexes)) as u32;
    let mut before = 0;
    for region in regions {
        let after = before + region.hexes.len();
        region.quota = share(after) - share(before);
        before = after;
    }
}

/// Hubs, gateways and the doors across borders. Each region also gets its spokes.
fn skeleton(map: &Plan, regions: &mut [Region], nest: &Nest) -> Plan {
    let terms = &nest.grammar.terms;
    let radius = nest.radius as usize;
    let mut plan = Plan { rooms: Vec::new(), doors: Vec::new(), ..map.clone() };
    for region in regions.iter() {
        let hub = region.hub.finished(vec![region.centre(nest)], region.hub_is_end, terms);
        plan.rooms.push(Room { region: Some(region.id), ..hub });
    }
    for door in &map.doors {
        let path = fine_path(&door.path, nest.radius);
        // The gateways stand either side of the border, which crosses the middle of the coarse corridor.
        let near = (door.corridor().len() / 2) * (2 * radius + 1) + radius - 1;
        let far = near + 3;
        let [from, to] = [0, 1].map(|side| RoomId::at(plan.rooms.len() + side));
        plan.doors.push(Door { from, to, path: path[near..=far].to_vec(), ..door.clone() });
        let spokes = [path[..=near].to_vec(), path[far..].iter().rev().copied().collect()];
        for (hub, spoke) in door.ends().into_iter().zip(spokes) {
            let region = &mut regions[hub.index()];
            let gateway = region.gateway(terms).finished(spoke[spoke.len() - 1..].to_vec(), false, terms);
            region.spokes.push(Door::open(hub, RoomId::at(plan.rooms.len()), spoke));
            plan.rooms.push(Room { region: Some(hub), ..gateway });
        }
    }
    plan
}
