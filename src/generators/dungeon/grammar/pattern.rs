//! A rule's `match`, and the order in which the matcher binds it.

use super::expr::Expr;
use super::terms::{Terms, declare, lookup, lookup_all};
use crate::cursor::{Node, Word};
use crate::level::DoorKind;
use crate::text::Name;

const MOST_MATCHED_ROOMS: usize = 6;
const MOST_MATCHED_DOORS: usize = 8;
pub const MOST_VARIABLES: usize = 8;

/// The names that one rule gives to its rooms, doors and keys. The matched ones come first.
#[derive(Default)]
pub struct Slots {
    pub rooms: Vec<Name>,
    pub doors: Vec<Name>,
    pub variables: Vec<Name>,
}

impl Slots {
    /// The slot of a `$name`, which is declared if it is new.
    pub fn variable(&mut self, name: &str, node: Node) -> usize {
        check!(name.len() > 1 && name.starts_with('$'), node => "must be a key variable, such as \"$key\"");
        declare(&mut self.variables, name, (MOST_VARIABLES, "key variables in a rule"), node)
    }

    fn binding(&mut self, node: Option<Node>) -> Option<usize> {
        node.map(|node| self.variable(&node.name(), node))
    }
}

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

#[derive(Clone, Copy)]
pub enum Probe {
    /// Any room, or with `near` any room beside that one.
    Room(usize),
    /// Any door, or if one of its ends is bound any door of that room.
    Door(usize),
}

pub struct Stage {
    pub probe: Probe,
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
    pub probes: Vec<Stage>,
}

/// A bit for each of the names that a field lists, or `otherwise` if it is left out.
fn bits(names: &[Name], nodes: Vec<Node>, otherwise: u64) -> u64 {
    let indices = lookup_all(names, nodes);
    indices.iter().fold(if indices.is_empty() { otherwise } else { 0 }, |bits, index| bits | 1 << index)
}

impl Pattern {
    pub fn read(node: Node, terms: &mut Terms, slots: &mut Slots) -> Self {
        let (mut fields, mut pattern) = (node.fields(), Self::default());
        for (name, node) in &fields.need("rooms").table(MOST_MATCHED_ROOMS) {
            pattern.rooms.push(room_test(*node, terms, slots));
            slots.rooms.push(name.clone());
        }
        check!(!slots.rooms.is_empty(), node => "needs at least one room");
        for (name, node) in &fields.table("doors", MOST_MATCHED_DOORS) {
            pattern.doors.push(door_test(*node, terms, slots));
            slots.doors.push(name.clone());
        }
        pattern.schedule();
        let scope = terms.scope(&slots.rooms, &slots.doors);
        for node in fields.some("where", 16) {
            let condition = Expr::read(node, &scope);
            let first_able =
                pattern.probes.iter_mut().find(|step| condition.slots() != 0 && condition.slots() & !step.bound == 0);
            first_able.map_or(&mut pattern.guards, |step| &mut step.conditions).push(condition);
        }
        pattern.prefer = fields.take("prefer").map(|node| Expr::read(node, &scope));
        fields.finish();
        pattern
    }

    /// Follows doors from what is bound wherever it can, since that tries the fewest candidates.
    fn schedule(&mut self) {
        let mut bound = 0u32;
        loop {
            let ends = |door: usize| 1 << self.doors[door].ends[0] | 1 << self.doors[door].ends[1];
            let unbound_door =
                |at: u32| (0..self.doors.len()).find(|&door| bound & 1 << (16 + door) == 0 && ends(door) & at != 0);
            let room = (0..self.rooms.len()).find(|room| bound & 1 << room == 0);
            // A room that is `near` another can be looked for only once that one is bound.
            let first_door = || {
                unbound_door(1 << room?)
                    .filter(|&door| self.doors[door].ends.iter().all(|&end| self.rooms[end].near.is_none()))
            };
            let (probe, binds) = match (unbound_door(bound).or_else(first_door), room) {
                (Some(door), _) => (Probe::Door(door), ends(door) | 1 << (16 + door)),
                (_, Some(room)) => (Probe::Room(room), 1 << room),
                _ => return,
            };
            bound |= binds;
            self.probes.push(Stage { probe, bound, conditions: Vec::new() });
        }
    }
}

fn room_test(node: Node, terms: &Terms, slots: &mut Slots) -> RoomTest {
    let mut fields = node.fields();
    let unsealed = terms.kinds.things.iter().rev().fold(0, |bits, kind| bits << 1 | u64::from(!kind.sealed));
    let named = fields.some("kind", 64);
    let any = named.iter().any(|node| node.name().eq_ignore_ascii_case("any"));
    let test = RoomTest {
        kinds: if any { u64::MAX } else { bits(&terms.kinds.names, named, unsealed) },
        zones: bits(&terms.zones.names, fields.some("zone", 32), u64::MAX),
        holds: slots.binding(fields.take("holds")),
        near: fields.take("near").map(|node| lookup(&slots.rooms, node)),
    };
    fields.finish();
    test
}

fn door_test(node: Node, terms: &mut Terms, slots: &mut Slots) -> DoorTest {
    let mut fields = node.fields();
    let ends = [lookup(&slots.rooms, fields.need("from")), lookup(&slots.rooms, fields.need("to"))];
    check!(ends[0] != ends[1], node => "a door cannot join a room to itself");
    let kinds = fields.some("kind", 6).iter().fold(0, |bits, &node| bits | 1 << DoorKind::read(node) as u32);
    let test = DoorTest {
        ends,
        kinds: if kinds == 0 { u32::MAX } else { kinds },
        marks: terms.marks(fields.some("marks", 32)),
        without: terms.marks(fields.some("without", 32)),
        look: fields.name("look"),
        key: slots.binding(fields.take("key")),
        corridor: fields.count("corridor", 0, 1000).unwrap_or(0) as usize,
    };
    fields.finish();
    test
}
