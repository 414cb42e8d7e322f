//! A rule's `make`: the rooms and doors that it adds or alters.

use super::expr::Expr;
use super::pattern::{Pattern, Slots};
use super::plot::{self, Move};
use super::terms::{Terms, declare, find, lookup, lookup_all, lookup_word};
use crate::cursor::{Fields, Node, Word};
use crate::level::{Door, DoorKind, Item, ItemKind};
use crate::text::Name;

pub const MOST_ROOMS: usize = 16;
pub const MOST_DOORS: usize = 24;

/// A name as written, or the key that a variable holds.
pub enum Term {
    Literal(Name),
    Variable(usize),
}

pub struct ItemMaker {
    pub model: Item,
    /// One is drawn for each item.
    pub names: Vec<Term>,
    pub relic: Option<Term>,
    pub count: Expr,
}

pub enum ZoneChoice {
    Inherited,
    /// The next in an order that the seed shuffles.
    New,
    Among(Vec<usize>),
}

pub struct RoomChange {
    pub slot: usize,
    pub kinds: Vec<usize>,
    pub zone: ZoneChoice,
    /// The room whose zone and values a new room starts with.
    pub like: usize,
    pub split: Option<usize>,
    /// A new dead end is made only where this holds and there is a room to spare.
    pub only_if: Option<Expr>,
    pub values: Vec<(usize, Expr)>,
    pub items: Vec<ItemMaker>,
}

pub struct DoorChange {
    pub slot: usize,
    pub ends: [usize; 2],
    /// The matched door that it starts as a copy of.
    pub like: Option<usize>,
    pub kinds: Vec<DoorKind>,
    pub needs: Vec<Vec<Term>>,
    pub look: Option<Name>,
    pub marks: Option<u32>,
}

pub struct ItemMove {
    pub kind: ItemKind,
    pub ends: [usize; 2],
    pub count: Expr,
}

#[derive(Default)]
pub struct Change {
    /// Variables that get a new name, and the pool that it comes from.
    pub keys: Vec<(usize, usize)>,
    pub rooms: Vec<RoomChange>,
    pub doors: Vec<DoorChange>,
    pub removed: Vec<usize>,
    pub transfers: Vec<ItemMove>,
    pub globals: Vec<(usize, Expr)>,
    pub goal: Option<usize>,
    /// How many rooms it adds at the least.
    pub growth: u32,
    pub moves: Vec<Move>,
}

struct Reader<'a> {
    terms: &'a mut Terms,
    slots: &'a mut Slots,
    pattern: &'a Pattern,
}

impl Change {
    pub fn read(node: Node, pattern: &Pattern, terms: &mut Terms, slots: &mut Slots) -> Self {
        let (mut fields, mut change) = (node.fields(), Self::default());
        for (name, node) in &fields.table("keys", 8) {
            check!(find(&slots.variables, name).is_none(), node => "{name} is bound by the match already");
            change.keys.push((slots.variable(name, *node), lookup(&terms.pools.names, *node)));
        }
        let mut reader = Reader { terms, slots, pattern };
        let mut rooms = fields.table("rooms", MOST_ROOMS);
        if pattern.rooms.is_empty() {
            let start = rooms.iter().position(|(name, _)| name.eq_ignore_ascii_case("start"));
            check!(start.is_some(), node => "needs a room named \"start\"");
            start.inspect(|&start| rooms.swap(0, start));
        }
        for (name, node) in &rooms {
            change.rooms.push(reader.room(name, *node));
        }
        for (name, node) in &fields.table("doors", MOST_DOORS) {
            change.doors.push(reader.door(name, *node));
        }
        for node in fields.some("remove", MOST_DOORS) {
            let door = lookup(&reader.slots.doors[..pattern.doors.len()], node);
            let twice = change.removed.contains(&door) || change.doors.iter().any(|other| other.slot == door);
            check!(!twice, node => "this door is already changed or removed");
            change.removed.push(door);
        }
        let optional = |slot: usize| change.rooms.iter().any(|room| room.slot == slot && room.only_if.is_some());
        let certain = |node: Node| {
            let slot = lookup(&reader.slots.rooms, node);
            check!(!optional(slot), node => "this room has an \"if\", so it may not be there");
            slot
        };
        for node in fields.list("move", 8) {
            let mut fields = node.fields();
            let (kind, ends) =
                (ItemKind::read(fields.need("kind")), [certain(fields.need("from")), certain(fields.need("to"))]);
            change.transfers.push(ItemMove {
                kind,
                ends,
                count: reader.expr(&mut fields, "count").unwrap_or(Expr::Number(i32::MAX)),
            });
            fields.finish();
        }
        change.goal = fields.take("goal").map(certain);
        change.globals = reader.assignments(&mut fields, &reader.terms.globals);
        fields.finish();
        change.growth = (pattern.rooms.len()..slots.rooms.len()).filter(|&slot| !optional(slot)).count() as u32;
        if node.is_sound() {
            change.moves = plot::plot(pattern, &change, slots, node);
        }
        change
    }
}

impl Reader<'_> {
    /// Expressions see only what was matched, as it was before the rule.
    fn parse(&self, node: Node) -> Expr {
        Expr::read(
            node,
            &self
                .terms
                .scope(&self.slots.rooms[..self.pattern.rooms.len()], &self.slots.doors[..self.pattern.doors.len()]),
        )
    }

    fn expr(&self, fields: &mut Fields, name: &'static str) -> Option<Expr> {
        fields.take(name).map(|node| self.parse(node))
    }

    fn assignments(&self, fields: &mut Fields, names: &[Name]) -> Vec<(usize, Expr)> {
        fields
            .table("set", 8)
            .iter()
            .map(|(name, node)| (lookup_word(&[], names, name, *node), self.parse(*node)))
            .collect()
    }

    fn term(&self, name: &Name, node: Node) -> Term {
        if name.starts_with('$') {
            Term::Variable(lookup_word(&[], &self.slots.variables, name, node))
        } else {
            Term::Literal(name.clone())
        }
    }

    fn room(&mut self, name: &str, node: Node) -> RoomChange {
        let (mut fields, matched) = (node.fields(), self.pattern.rooms.len());
        let slot = declare(&mut self.slots.rooms, name, (MOST_ROOMS, "rooms in a rule"), node);
        let mut change = RoomChange {
            slot,
            kinds: lookup_all(&self.terms.kinds.names, fields.some("kind", 64)),
            zone: match fields.some("zone", 32) {
                named if named.is_empty() => ZoneChoice::Inherited,
                named if named[0].name().eq_ignore_ascii_case("$new") => ZoneChoice::New,
                named => ZoneChoice::Among(lookup_all(&self.terms.zones.names, named)),
            },
            like: slot,
            split: None,
            only_if: None,
            values: self.assignments(&mut fields, &self.terms.values),
            items: fields.list("items", 8).iter().map(|&node| self.item(node)).collect(),
        };
        if slot >= matched {
            change.split = fields.take("split").map(|node| lookup(&self.slots.rooms[..matched], node));
            change.like =
                fields.take("like").map(|node| lookup(&self.slots.rooms[..slot], node)).or(change.split).unwrap_or(0);
            change.only_if = self.expr(&mut fields, "if");
        }
        fields.finish();
        check!(slot < matched || !change.kinds.is_empty() || change.split.is_some(), node => "a new room needs a \"kind\"");
        change
    }

    fn item(&self, node: Node) -> ItemMaker {
        let (mut fields, term) = (node.fields(), |node: &Node| self.term(&node.name(), *node));
        let maker = ItemMaker {
            model: Item::read(&mut fields),
            names: fields.some("name", 32).iter().map(term).collect(),
            relic: fields.take("relic").as_ref().map(term),
            count: self.expr(&mut fields, "count").unwrap_or(Expr::Number(1)),
        };
        fields.finish();
        check!(maker.model.kind != ItemKind::Key || !maker.names.is_empty(), node => "a key needs a \"name\"");
        maker
    }

    fn door(&mut self, name: &str, node: Node) -> DoorChange {
        let (mut fields, matched) = (node.fields(), &self.pattern.doors);
        let slot = declare(&mut self.slots.doors, name, (MOST_DOORS, "doors in a rule"), node);
        let old = matched.get(slot).map(|test| test.ends);
        let mut end = |field, end: usize| match old {
            Some(old) => fields.take(field).map_or(old[end], |node| lookup(&self.slots.rooms, node)),
            None => lookup(&self.slots.rooms, fields.need(field)),
        };
        let ends = [end("from", 0), end("to", 1)];
        check!(ends[0] != ends[1], node => "a door cannot join a room to itself");
        let same_rooms = old.is_none_or(|[from, to]| ends == [from, to] || ends == [to, from]);
        check!(same_rooms, node => "a matched door keeps its rooms; remove it and make another \"like\" it");
        let terms = |keys: &Vec<Name>| keys.iter().map(|name| self.term(name, node)).collect();
        let change = DoorChange {
            slot,
            ends,
            like: fields
                .take("like")
                .map(|node| lookup(&self.slots.doors[..matched.len()], node))
                .or(old.map(|_| slot)),
            kinds: fields.some("kind", 64).iter().map(|&node| DoorKind::read(node)).collect(),
            needs: Door::read_needs(&mut fields, 8).iter().map(terms).collect(),
            look: fields.name("look"),
            marks: fields
                .take("marks")
                .map(|node| self.terms.marks(if node.is_list() { node.list(32) } else { vec![node] })),
        };
        fields.finish();
        let locked = change.kinds.contains(&DoorKind::Locked);
        check!(locked != change.needs.is_empty(), node => "\"kind\": \"locked\" and \"needs\", such as [[\"$key\"]], go together");
        change
    }
}
