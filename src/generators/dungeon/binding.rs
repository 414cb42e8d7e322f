//! What a match has bound, and the values of expressions over it.

use super::grammar::expr::{Expr, Fact, Op, Trait};
use super::grammar::file::{MOST_DOORS, MOST_ROOMS, MOST_VARIABLES};
use super::graph::Graph;
use super::layout::Layout;
use super::world::World;
use crate::Name;
use crate::id::{ById, DoorId, RoomId};
use crate::level::{DoorKind, ItemKind};
use crate::rng::Rng;

/// The room, door or key in each of a rule's slots.
#[derive(Clone, Default)]
pub struct Binding {
    pub rooms: [Option<RoomId>; MOST_ROOMS],
    pub doors: [Option<DoorId>; MOST_DOORS],
    pub keys: [Option<Name>; MOST_VARIABLES],
}

/// For expressions that read no slot.
pub static UNBOUND: Binding =
    Binding { rooms: [None; MOST_ROOMS], doors: [None; MOST_DOORS], keys: [const { None }; MOST_VARIABLES] };

impl Binding {
    pub fn room(&self, slot: usize) -> RoomId {
        self.rooms[slot].expect("a compiled rule reads only slots that are bound by then")
    }

    pub fn door(&self, slot: usize) -> DoorId {
        self.doors[slot].expect("a compiled rule reads only slots that are bound by then")
    }

    /// The rooms in the first so many slots.
    pub fn first_rooms(&self, slots: usize) -> Vec<RoomId> {
        (0..slots).map(|slot| self.room(slot)).collect()
    }
}

/// A sweep from one room, carried on only as far as `walk` has needed.
#[derive(Default)]
struct Sweep {
    found: Vec<RoomId>,
    /// How many of those have been spread from.
    spread: usize,
    /// Each room's distance plus one, or 0 until it is found.
    distances: ById<RoomId, u8>,
}

/// A view of the dungeon for reading expressions.
pub struct Context<'a> {
    pub world: &'a World,
    pub layout: &'a dyn Layout,
    pub graph: &'a Graph,
    pub rng: &'a mut Rng,
    pub work: u64,
    /// How many more keys a `holds` may try. Running out refuses the dungeon, so it never decides a level.
    pub key_tries: u64,
    sweep: Sweep,
}

impl<'a> Context<'a> {
    pub fn new(world: &'a World, layout: &'a dyn Layout, rng: &'a mut Rng) -> Self {
        Self { world, layout, graph: layout.graph(), rng, work: 0, key_tries: 0, sweep: Sweep::default() }
    }

    /// Never fails: arithmetic saturates, and dividing by zero gives zero.
    #[inline(always)]
    pub fn value(&mut self, expr: &Expr, bound: &Binding) -> i32 {
        self.work += 1;
        // The commonest are not worth a call.
        match *expr {
            Expr::Number(number) => number,
            Expr::Global(global) => self.world.ledger.globals[global],
            Expr::Value(room, value) => self.world.rooms[bound.room(room)].nature.values[value],
            _ => self.evaluate(expr, bound),
        }
    }

    fn evaluate(&mut self, expr: &Expr, bound: &Binding) -> i32 {
        let Self { world, layout, .. } = *self;
        match *expr {
            Expr::Number(_) | Expr::Global(_) | Expr::Value(..) => unreachable!("`value` has answered these"),
            Expr::Fact(Fact::Rooms) => world.target as i32,
            Expr::Fact(Fact::Count) => world.rooms.len() as i32,
            Expr::Fact(Fact::Round) => world.round,
            Expr::Fact(Fact::Rounds) => world.rounds,
            Expr::Trait(room, wanted) => self.room_trait(bound.room(room), wanted) as i32,
            Expr::Corridor(door) => layout.corridor_length(bound.door(door)) as i32,
            Expr::Distance(a, b) => layout.grid().distance(layout.centre(bound.room(a)), layout.centre(bound.room(b))),
            Expr::Walk(a, b, most) => self.walk(bound.room(a), bound.room(b), most).into(),
            Expr::Binary(op, ref sides) => match (op, self.value(&sides[0], bound)) {
                (Op::And, 0) => 0,
                (Op::Or, left) if left != 0 => 1,
                (_, left) => {
                    let right = self.value(&sides[1], bound);
                    self.combine(op, left, right)
                }
            },
        }
    }

    pub fn holds(&mut self, conditions: &[Expr], bound: &Binding) -> bool {
        conditions.iter().all(|condition| self.value(condition, bound) != 0)
    }

    fn combine(&mut self, op: Op, left: i32, right: i32) -> i32 {
        match op {
            Op::And | Op::Or => (right != 0).into(),
            Op::Equal => (left == right).into(),
            Op::Unequal => (left != right).into(),
            Op::AtMost => (left <= right).into(),
            Op::AtLeast => (left >= right).into(),
            Op::Less => (left < right).into(),
            Op::More => (left > right).into(),
            Op::Roll => self.rng.between(left, right.clamp(left, left.saturating_add(1 << 30))),
            Op::Plus => left.saturating_add(right),
            Op::Minus => left.saturating_sub(right),
            Op::Times => left.saturating_mul(right),
            Op::Over => left.checked_div(right).unwrap_or(0),
            Op::Rest => left.checked_rem(right).unwrap_or(0),
            Op::Min => left.min(right),
            Op::Max => left.max(right),
        }
    }

    fn room_trait(&self, id: RoomId, wanted: Trait) -> usize {
        let room = &self.world.rooms[id];
        match wanted {
            Trait::Kind => room.nature.kind,
            Trait::Zone => room.nature.zone,
            Trait::Doors => self.passable_exits(id).count(),
            Trait::Cells => self.layout.size(id),
            Trait::Space => self.layout.space(id),
            Trait::Items => room.items.len(),
            Trait::Keys => room.items.iter().filter(|item| item.kind == ItemKind::Key).count(),
        }
    }

    fn passable_exits(&self, room: RoomId) -> impl Iterator<Item = DoorId> + use<'a> {
        let doors = &self.world.doors;
        self.graph.exits(room).iter().copied().filter(|&door| doors[door].kind != DoorKind::Blocked)
    }

    /// How many doors lie between two rooms, up to `most`.
    fn walk(&mut self, from: RoomId, to: RoomId, most: u8) -> u8 {
        if self.sweep.found.first() != Some(&from) {
            self.sweep.restart(from, self.world.rooms.len());
        }
        while self.sweep.distances[to] == 0
            && let Some(&room) = self.sweep.found.get(self.sweep.spread)
            && self.sweep.distances[room] < most
        {
            for door in self.passable_exits(room) {
                let next = self.graph.beyond(door, room);
                if self.sweep.distances[next] == 0 {
                    self.sweep.distances[next] = self.sweep.distances[room] + 1;
                    self.sweep.found.push(next);
                }
            }
            self.sweep.spread += 1;
            self.work += 1;
        }
        match self.sweep.distances[to] {
            0 => most,
            found => most.min(found - 1),
        }
    }
}

impl Sweep {
    fn restart(&mut self, from: RoomId, rooms: usize) {
        self.distances.resize(rooms, 0);
        for room in self.found.drain(..) {
            self.distances[room] = 0;
        }
        self.found.push(from);
        self.spread = 0;
        self.distances[from] = 1;
    }
}
