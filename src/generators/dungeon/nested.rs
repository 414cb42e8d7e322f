//! A nested dungeon: a coarse map, one step that makes it a playable skeleton, then each region filling in.
//!
//! It stays safe because each coarse room becomes a hub that keeps its index and items, joined by open doors to a
//! gateway for each coarse door, and because the inner rules give their keys fresh names.

use super::region::{Nest, Outset, Region, fine_path};
use super::replay::Replay;
use super::{Flat, choices};
use crate::Result;
use crate::generators::{Builder, counted};
use crate::level::{Door, History, Level, Map, Offer, Origin, Plan, Room, RuleReport, Stage, Step};

pub const FEWEST_REGIONS: u32 = 7;

pub struct Nesting {
    coarse: Flat,
    rooms: u32,
    seed: u32,
    nested: Option<Nested>,
}

struct Nested {
    nest: Nest,
    map: Level,
    /// Hubs and gateways, and the doors across borders.
    skeleton: Plan,
    regions: Vec<Region>,
    /// One for each region begun, and one for what follows the last that is finished.
    outsets: Vec<Outset>,
    /// The dungeon so far; it moves into the level when finished.
    whole: Plan,
    /// The region last grown or looked at.
    current: Option<(usize, Replay)>,
}

struct NestedHistory(Flat, Nested);

impl Nesting {
    pub fn new(coarse: Flat, rooms: u32, seed: u32) -> Self {
        Self { coarse, rooms, seed, nested: None }
    }

    fn blow_up(&self) -> Result<Nested> {
        let growth = &self.coarse.replay.grower.growth;
        let (grammar, mut map) = (growth.grammar.clone(), self.coarse.replay.grower.plan());
        let hubs = growth.world.rooms.iter().zip(map.territories().to_vec());
        let mut regions: Vec<Region> =
            hubs.map(|(hub, hexes)| Region { hexes, hub: hub.clone(), spokes: Vec::new(), quota: 0 }).collect();

        let (hexes, bones) = (
            regions.iter().map(|region| region.hexes.len() as u32).sum::<u32>(),
            map.rooms.len() + 2 * map.doors.len(),
        );
        let spare = self.rooms.checked_sub(bones as u32);
        let spare = spare
            .ok_or_else(|| refusal!(Invalid, "rooms: the coarse map needs {bones} for its hubs and gateways alone"))?;
        let ground = grammar.regions.as_ref().map_or(1, |regions| regions.ground) * self.rooms / hexes;
        let radius = (ground / 3).isqrt().max(3) as i32 + 1;
        let share = |hexes_so_far: u32| (u64::from(spare) * u64::from(hexes_so_far) / u64::from(hexes)) as u32;
        regions.iter_mut().fold(0, |before, region| {
            let after = before + region.hexes.len() as u32;
            region.quota = share(after) - share(before);
            after
        });

        let mut skeleton = Plan { rooms: Vec::new(), doors: Vec::new(), ..map.clone() };
        for (region, index) in regions.iter().zip(0..) {
            let hub = region.hub.on(vec![region.hexes[0].hex_magnified(radius)], &grammar.terms);
            skeleton.rooms.push(Room { region: Some(crate::RoomId(index)), ..hub });
        }
        for door in &map.doors {
            let path = fine_path(&door.path, radius);
            let near = (door.corridor().len() / 2) * (2 * radius as usize + 1) + radius as usize - 1;
            let (gateway, far) = (skeleton.rooms.len() as u32, near + 3);
            skeleton.doors.push(Door {
                from: crate::RoomId(gateway),
                to: crate::RoomId(gateway + 1),
                path: path[near..=far].to_vec(),
                ..door.clone()
            });
            for (hub, spoke) in
                [(door.from.0, path[..=near].to_vec()), (door.to.0, path[far..].iter().rev().copied().collect())]
            {
                let region = &mut regions[hub as usize];
                let room = region.gateway(&grammar).on(spoke[spoke.len() - 1..].to_vec(), &grammar.terms);
                region.spokes.push(Door::open(crate::RoomId(hub), crate::RoomId(skeleton.rooms.len() as u32), spoke));
                skeleton.rooms.push(Room { region: Some(crate::RoomId(hub)), ..room });
            }
        }

        map.radius = Some(radius as u32);
        let ledger = growth.world.ledger.clone();
        let outset =
            Outset { steps: self.coarse.steps + 1, rooms: bones as u32, doors: skeleton.doors.len(), ledger, owed: 0 };
        let clash = self.coarse.choices.iter().any(|choice| choice.step == outset.steps);
        ensure!(
            !clash,
            Invalid,
            "choices: step {} turns the coarse map into regions, so no rule can make it",
            outset.steps
        );
        Ok(Nested {
            nest: Nest { grammar, seed: self.seed, radius, choices: self.coarse.choices.clone() },
            map: Level::new(Origin::default(), Map::Plan(map).into(), None),
            whole: skeleton.clone(),
            skeleton,
            regions,
            outsets: vec![outset],
            current: None,
        })
    }
}

impl Builder for Nesting {
    fn advance(&mut self) -> Result<Option<u32>> {
        let Some(nested) = &mut self.nested else {
            if !self.coarse.grow()? {
                self.nested = Some(self.blow_up()?);
            }
            return Ok(Some(0));
        };
        let index = nested.outsets.len() - 1;
        if !nested.replay(index).advance()? {
            nested.close_region(index, &mut self.coarse)?;
        }
        let more = nested.outsets.len() <= nested.regions.len();
        Ok(more.then(|| 100 * nested.whole.rooms.len() as u32 / self.rooms))
    }

    fn finish(self: Box<Self>) -> (Stage, Box<dyn History>) {
        let mut nested = self.nested.expect("a job finishes only once it has no more to do");
        let whole = std::mem::replace(&mut nested.whole, nested.skeleton.clone());
        (nested.stage(whole), Box::new(NestedHistory(self.coarse, nested)))
    }
}

impl Nested {
    fn replay(&mut self, index: usize) -> &mut Replay {
        self.current.take_if(|(current, _)| *current != index);
        let begin = || (index, Replay::new(self.regions[index].grower(index as u32, &self.outsets[index], &self.nest)));
        &mut self.current.get_or_insert_with(begin).1
    }

    fn close_region(&mut self, index: usize, coarse: &mut Flat) -> Result<()> {
        let Some((_, replay)) = &self.current else { return Ok(()) };
        let (grower, outset) = (&replay.grower, &self.outsets[index]);
        let (steps, owed) = (outset.steps + grower.growth.steps, grower.growth.world.target - grower.rooms());
        // A small shortfall passes to the next region. A large one will not mend, so say so at once.
        if index + 1 == self.regions.len() || owed > 2 * self.regions[index].quota + 50 {
            replay.check_full()?;
            choices::check_reached(&self.nest.choices, steps)?;
        }
        coarse.tally.add(&grower.growth.tally);
        self.regions[index].merge(index as u32, outset, grower.plan(), &mut self.whole);
        let (rooms, doors, ledger) =
            (self.whole.rooms.len() as u32, self.whole.doors.len(), grower.growth.world.ledger.clone());
        self.outsets.push(Outset { steps, rooms, doors, ledger, owed });
        Ok(())
    }

    fn stage(&self, plan: Plan) -> Stage {
        Stage { regions: Some(self.map.clone()), ..Map::Plan(plan).into() }
    }

    /// The region that makes a step, and the step's number there.
    fn locate(&self, number: u32) -> Option<(usize, u32)> {
        let index = self.outsets.partition_point(|outset| outset.steps < number).checked_sub(1)?;
        Some((index, number - self.outsets[index].steps))
    }

    fn globalise(&self, index: usize, rooms: &mut [u32]) {
        rooms.iter_mut().for_each(|room| *room = self.regions[index].global(index as u32, &self.outsets[index], *room));
    }
}

impl History for NestedHistory {
    fn steps(&self) -> u32 {
        self.1.outsets[self.1.regions.len()].steps
    }

    fn step(&mut self, level: &Level, number: u32) -> Step {
        let Self(coarse, nested) = self;
        if number <= coarse.steps {
            return coarse.step(level, number);
        }
        let Some((index, own)) = nested.locate(number) else {
            let caption = "Each room of the coarse map becomes a region, with gateways on its borders.".into();
            let hubs = nested.regions.len() as u32;
            return Step::new("regions", caption, (0..hubs).collect(), (hubs..nested.outsets[0].rooms).collect());
        };
        let mut step = nested.replay(index).step(own);
        for rooms in [&mut step.matched, &mut step.added, &mut step.moved] {
            nested.globalise(index, rooms);
        }
        step
    }

    fn at(&mut self, level: &Level, steps: u32) -> Stage {
        let Self(coarse, nested) = self;
        let Some(last) = level.plan().filter(|_| steps > coarse.steps) else { return coarse.at(level, steps) };
        let (mut plan, mut untouched) = (nested.skeleton.clone(), 0);
        if let Some((index, own)) = nested.locate(steps) {
            let grown = nested.replay(index).at(own);
            let outset = &nested.outsets[index];
            for (room, finished) in plan
                .rooms
                .iter_mut()
                .zip(&last.rooms)
                .filter(|(room, _)| room.region < Some(crate::RoomId(index as u32)))
            {
                room.clone_from(finished);
            }
            plan.rooms.extend_from_slice(&last.rooms[plan.rooms.len()..outset.rooms as usize]);
            plan.doors.extend_from_slice(&last.doors[plan.doors.len()..outset.doors]);
            nested.regions[index].merge(index as u32, outset, grown, &mut plan);
            untouched = index + 1;
        }
        plan.doors.extend(nested.regions[untouched..].iter().flat_map(|region| &region.spokes).cloned());
        nested.stage(plan)
    }

    fn summary(&self, level: &Level) -> String {
        format!("{} with {}", counted(self.1.regions.len(), "region"), self.0.summary(level))
    }

    fn report(&self) -> Vec<RuleReport> {
        self.0.report()
    }

    fn offers(&mut self, number: u32) -> Vec<Offer> {
        let Self(coarse, nested) = self;
        if number <= coarse.steps {
            return coarse.offers(number);
        }
        let Some((index, own)) = nested.locate(number) else { return Vec::new() };
        let mut offers = nested.replay(index).offers(own);
        offers.iter_mut().flat_map(|offer| &mut offer.sites).for_each(|site| nested.globalise(index, site));
        offers
    }
}
