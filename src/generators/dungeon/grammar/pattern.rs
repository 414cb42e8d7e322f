//! A rule's `match`, and the order in which the matcher binds it.

use super::expr::{Expr, Scope, door_bit};
use super::file::{DoorTestFile, PatternFile, RoomTestFile};
use super::names::{Slots, each, look_up_all, look_up_if_given};
use super::terms::Terms;
use crate::error::Locate;
use crate::json::Short;
use crate::level::Look;
use crate::words::choose;
use crate::{Name, Result};

/// `kinds` and `zones` have a bit for each that fits. The other numbers are slots.
pub struct RoomTest {
    pub kinds: u64,
    pub zones: u64,
    pub holds: Option<usize>,
    pub near: Option<usize>,
}

pub struct DoorTest {
    pub ends: [usize; 2],
    pub kinds: u32,
    pub marks: u32,
    pub without: u32,
    pub look: Option<Name>,
    pub key: Option<usize>,
    pub corridor: usize,
}

/// Where a probe's candidates come from.
#[derive(Clone, Copy)]
pub enum Target {
    /// Any room, or with `near` any room beside that one.
    Room(usize),
    /// Any door, or if one of its ends is bound any door of that room.
    Door(usize),
}

/// One level of the matcher's search.
pub struct Probe {
    pub target: Target,
    /// The slots bound from then on, as in [`Expr::slots`].
    bound: u32,
    /// The conditions that can first be checked then.
    pub conditions: Vec<Expr>,
}

#[derive(Default)]
pub struct Pattern {
    pub rooms: Vec<RoomTest>,
    pub doors: Vec<DoorTest>,
    pub prefer: Option<Expr>,
    /// Conditions that read no slot.
    pub guards: Vec<Expr>,
    /// What to bind, in order.
    pub probes: Vec<Probe>,
}

impl Pattern {
    pub fn compile(file: &PatternFile, terms: &mut Terms, slots: &mut Slots) -> Result<Self> {
        let mut pattern = Self::default();
        ensure!(!file.rooms.0.is_empty(), Missing, "needs at least one room");
        for (name, room) in &file.rooms.0 {
            pattern.rooms.push(RoomTest::compile(room, terms, slots).at_entry("rooms", name)?);
            slots.rooms.push(name.clone());
        }
        for (name, door) in &file.doors.0 {
            pattern.doors.push(DoorTest::compile(door, terms, slots).at_entry("doors", name)?);
            slots.doors.push(name.clone());
        }
        pattern.schedule();
        let scope = Scope { rooms: &slots.rooms, doors: &slots.doors, terms };
        for condition in each(&file.conditions.0, |formula| scope.parse(formula)).at("where")? {
            let reads = condition.slots();
            match pattern.probes.iter_mut().find(|probe| reads != 0 && reads & !probe.bound == 0) {
                Some(probe) => probe.conditions.push(condition),
                None => pattern.guards.push(condition),
            }
        }
        pattern.prefer = scope.parse_if_given(&file.prefer).at("prefer")?;
        Ok(pattern)
    }

    fn schedule(&mut self) {
        let mut bound = 0;
        while let Some(target) = self.next_target(bound) {
            bound |= match target {
                Target::Room(room) => 1 << room,
                Target::Door(door) => self.end_bits(door) | door_bit(door),
            };
            self.probes.push(Probe { target, bound, conditions: Vec::new() });
        }
    }

    fn end_bits(&self, door: usize) -> u32 {
        let [from, to] = self.doors[door].ends;
        1 << from | 1 << to
    }

    /// Follows doors from what is bound wherever it can, since that tries the fewest candidates.
    fn next_target(&self, bound: u32) -> Option<Target> {
        let unbound_door_of = |rooms: u32| {
            (0..self.doors.len()).find(|&door| bound & door_bit(door) == 0 && self.end_bits(door) & rooms != 0)
        };
        if let Some(door) = unbound_door_of(bound) {
            return Some(Target::Door(door));
        }
        let room = (0..self.rooms.len()).find(|room| bound & 1 << room == 0)?;
        // A room that is `near` another can be looked for only once that one is bound.
        match unbound_door_of(1 << room) {
            Some(door) if self.doors[door].ends.iter().all(|&end| self.rooms[end].near.is_none()) => {
                Some(Target::Door(door))
            }
            _ => Some(Target::Room(room)),
        }
    }
}

fn bits(indices: impl IntoIterator<Item = usize>) -> u64 {
    indices.into_iter().fold(0, |bits, index| bits | 1 << index)
}

fn bind(variable: &Option<Short>, slots: &mut Slots) -> Result<Option<usize>> {
    variable.as_ref().map(|name| slots.variable(name)).transpose()
}

impl RoomTest {
    fn compile(file: &RoomTestFile, terms: &Terms, slots: &mut Slots) -> Result<Self> {
        let kinds = match &file.kind.0[..] {
            [] => bits((0..terms.kinds.things.len()).filter(|&kind| !terms.kinds.things[kind].sealed)),
            named if named.iter().any(|name| name.eq_ignore_ascii_case("any")) => u64::MAX,
            named => bits(look_up_all(named, &terms.kinds.names).at("kind")?),
        };
        let zones = match &file.zone.0[..] {
            [] => u64::MAX,
            named => bits(look_up_all(named, &terms.zones.names).at("zone")?),
        };
        let holds = bind(&file.holds, slots).at("holds")?;
        Ok(Self { kinds, zones, holds, near: look_up_if_given(&file.near, &slots.rooms).at("near")? })
    }
}

impl DoorTest {
    fn compile(file: &DoorTestFile, terms: &mut Terms, slots: &mut Slots) -> Result<Self> {
        let ends = [choose(&file.from, &slots.rooms).at("from")?, choose(&file.to, &slots.rooms).at("to")?];
        ensure!(ends[0] != ends[1], Invalid, "a door cannot join a room to itself");
        let kinds = &file.kind.0;
        Ok(Self {
            ends,
            kinds: if kinds.is_empty() { u32::MAX } else { bits(kinds.iter().map(|&kind| kind as usize)) as u32 },
            marks: terms.marks(&file.marks.0).at("marks")?,
            without: terms.marks(&file.without.0).at("without")?,
            look: file.look.clone().map(|look| Look::tidy(look.0)),
            key: bind(&file.key, slots).at("key")?,
            corridor: file.corridor.map_or(0, |length| length.0 as usize),
        })
    }
}
