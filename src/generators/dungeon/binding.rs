//! What a match has bound, and the values of expressions over it.

use super::grammar::change::{MOST_DOORS, MOST_ROOMS};
use super::grammar::expr::{Expr, Fact, Op, Trait};
use super::grammar::pattern::MOST_VARIABLES;
use super::layout::Layout;
use super::world::World;
use crate::graph::NONE;
use crate::level::{DoorKind, ItemKind};
use crate::rng::Rng;
use crate::text::Name;

/// The room, door or key in each of a rule's slots.
#[derive(Clone)]
pub struct Binding {
    pub rooms: [u32; MOST_ROOMS],
    pub doors: [u32; MOST_DOORS],
    pub keys: [Option<Name>; MOST_VARIABLES],
}

impl Binding {
    pub const EMPTY: Self =
        Self { rooms: [NONE; MOST_ROOMS], doors: [NONE; MOST_DOORS], keys: [const { None }; MOST_VARIABLES] };
}

/// A view of the dungeon for reading expressions.
pub struct Context<'a> {
    pub world: &'a World,
    pub layout: &'a Layout,
    pub rng: &'a mut Rng,
    pub work: u64,
    /// A sweep from one room, carried on only as far as `walk` has needed: the rooms found, how many of them have
    /// been spread from, and each room's distance plus one.
    sweep: (Vec<u32>, usize, Vec<u8>),
}

impl<'a> Context<'a> {
    pub fn new(world: &'a World, layout: &'a Layout, rng: &'a mut Rng) -> Self {
        Self { world, layout, rng, work: 0, sweep: Default::default() }
    }

    /// Never fails: arithmetic saturates, and dividing by zero gives zero.
    pub fn value(&mut self, expr: &Expr, bound: &Binding) -> i32 {
        let world = self.world;
        self.work += 1;
        match *expr {
            Expr::Number(number) => number,
            Expr::Fact(Fact::Rooms) => world.target as i32,
            Expr::Fact(Fact::Count) => world.rooms.len() as i32,
            Expr::Fact(Fact::Round) => world.round[0],
            Expr::Fact(Fact::Rounds) => world.round[1],
            Expr::Global(global) => world.ledger.globals[global],
            Expr::Value(room, value) => world.rooms[bound.rooms[room] as usize].values[value],
            Expr::Trait(room, wanted) => self.room_trait(bound.rooms[room], wanted) as i32,
            Expr::Corridor(door) => self.layout.doors[bound.doors[door] as usize].corridor().len() as i32,
            Expr::Distance(a, b) => {
                (self.layout.centre(bound.rooms[a]) - self.layout.centre(bound.rooms[b])).hex_length()
            }
            Expr::Walk(a, b, most) => self.walk(bound.rooms[a], bound.rooms[b], most).into(),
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

    fn room_trait(&self, room: u32, wanted: Trait) -> usize {
        let (chamber, body) = (&self.world.rooms[room as usize], &self.layout.rooms[room as usize]);
        match wanted {
            Trait::Kind => chamber.kind,
            Trait::Zone => chamber.zone,
            Trait::Doors => body.doors.iter().filter(|&&door| self.is_passable(door)).count(),
            Trait::Cells => body.cells.len(),
            Trait::Space => self.layout.space(room),
            Trait::Items => chamber.items.len(),
            Trait::Keys => chamber.items.iter().filter(|item| item.kind == ItemKind::Key).count(),
        }
    }

    fn is_passable(&self, door: u32) -> bool {
        self.world.doors[door as usize].kind != DoorKind::Blocked
    }

    fn walk(&mut self, from: u32, to: u32, most: u8) -> u8 {
        let (mut found, mut spread, mut distances) = std::mem::take(&mut self.sweep);
        if found.first() != Some(&from) {
            distances.resize(self.world.rooms.len(), 0);
            found.drain(..).for_each(|room| distances[room as usize] = 0);
            found.push(from);
            (spread, distances[from as usize]) = (0, 1);
        }
        while distances[to as usize] == 0
            && let Some(&room) = found.get(spread).filter(|&&room| distances[room as usize] < most)
        {
            for &door in self.layout.rooms[room as usize].doors.iter().filter(|&&door| self.is_passable(door)) {
                let next = self.layout.doors[door as usize].beyond(room);
                if distances[next as usize] == 0 {
                    distances[next as usize] = distances[room as usize] + 1;
                    found.push(next);
                }
            }
            (spread, self.work) = (spread + 1, self.work + 1);
        }
        let distance = distances[to as usize].checked_sub(1).unwrap_or(most).min(most);
        self.sweep = (found, spread, distances);
        distance
    }
}
