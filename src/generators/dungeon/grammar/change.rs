//! A rule's `make`: the rooms and doors that it adds or alters.

use super::expr::{Expr, Scope};
use super::file::{ChangeFile, DoorChangeFile, Formula, ItemMakerFile, MOST_DOORS, MOST_ROOMS, RoomChangeFile};
use super::names::{Slots, declare, each, look_up_all, look_up_if_given};
use super::pattern::Pattern;
use super::plot::{self, Move};
use super::terms::Terms;
use super::wording::{Wording, Wordsmith};
use crate::error::Locate;
use crate::json::Short;
use crate::level::{DoorKind, Item, ItemKind, Look};
use crate::words::{choose, position};
use crate::{Name, Result};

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
    pub wording: Wording,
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
    pub wording: Wording,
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
    pub secret: Option<bool>,
    pub wording: Wording,
}

pub struct Transfer {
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
    pub transfers: Vec<Transfer>,
    pub globals: Vec<(usize, Expr)>,
    pub goal: Option<usize>,
    /// How many rooms it adds at the least.
    pub growth: u32,
    pub moves: Vec<Move>,
}

impl Change {
    pub fn compile(file: &ChangeFile, pattern: &Pattern, terms: &mut Terms, slots: &mut Slots) -> Result<Self> {
        let mut compiler = Compiler { terms, slots, pattern, change: Self::default() };
        compiler.compile(file)?;
        let mut change = compiler.change;
        let new_rooms = pattern.rooms.len()..slots.rooms.len();
        change.growth = new_rooms.filter(|&slot| !change.is_optional(slot)).count() as u32;
        change.moves = plot::plot(pattern, &change, slots)?;
        Ok(change)
    }

    fn is_optional(&self, slot: usize) -> bool {
        self.rooms.iter().any(|room| room.slot == slot && room.only_if.is_some())
    }
}

struct Compiler<'a> {
    terms: &'a mut Terms,
    slots: &'a mut Slots,
    pattern: &'a Pattern,
    change: Change,
}

impl Compiler<'_> {
    fn compile(&mut self, file: &ChangeFile) -> Result<()> {
        for (variable, pool) in &file.keys.0 {
            self.add_key(variable, pool).at_entry("keys", variable)?;
        }
        let mut rooms: Vec<_> = file.rooms.0.iter().collect();
        if self.pattern.rooms.is_empty() {
            let start = rooms.iter().position(|(name, _)| name.eq_ignore_ascii_case("start"));
            rooms.swap(0, start.ok_or_else(|| refusal!(Missing, "needs a room named \"start\""))?);
        }
        for &(name, room) in &rooms {
            self.add_room(name, room).at_entry("rooms", name)?;
        }
        for (name, door) in &file.doors.0 {
            self.add_door(name, door).at_entry("doors", name)?;
        }
        each(&file.remove.0, |door: &Short| self.remove_door(door)).at("remove")?;
        self.change.transfers = each(&file.transfers.0, |transfer| {
            Ok(Transfer {
                kind: transfer.kind,
                ends: [self.certain_room(&transfer.from).at("from")?, self.certain_room(&transfer.to).at("to")?],
                count: self.scope().parse_if_given(&transfer.count).at("count")?.unwrap_or(Expr::Number(i32::MAX)),
            })
        })
        .at("move")?;
        if let Some(goal) = &file.goal {
            self.change.goal = Some(self.certain_room(goal).at("goal")?);
        }
        self.change.globals = self.assignments(&file.set.0, &self.terms.globals)?;
        self.add_wording(&rooms, &file.doors.0)
    }

    /// This comes last, since it sees every room of the rule.
    fn add_wording(&mut self, rooms: &[&(Name, RoomChangeFile)], doors: &[(Name, DoorChangeFile)]) -> Result<()> {
        let optional = self.change.rooms.iter().filter(|room| room.only_if.is_some());
        let optional = optional.fold(0, |bits, room| bits | 1 << room.slot);
        let mut decks = self.terms.decks;
        let scope = Scope { rooms: &self.slots.rooms, doors: &[], terms: self.terms };
        let mut smith = Wordsmith { scope, decks: &mut decks, variables: &self.slots.variables, doubtful: 0 };
        for (room, (name, file)) in self.change.rooms.iter_mut().zip(rooms) {
            smith.doubtful = optional & !(1 << room.slot);
            room.wording = smith.wording(&file.name.0, &file.note.0, &file.properties).at_entry("rooms", name)?;
            for (index, (maker, file)) in room.items.iter_mut().zip(&file.items.0).enumerate() {
                let wording = smith.wording(&[], &file.note.0, &file.properties);
                maker.wording = wording.at_entry("items", index).at_entry("rooms", name)?;
            }
        }
        for (door, (name, file)) in self.change.doors.iter_mut().zip(doors) {
            smith.doubtful = optional & !(1 << door.ends[0] | 1 << door.ends[1]);
            door.wording = smith.wording(&file.name.0, &file.note.0, &file.properties).at_entry("doors", name)?;
        }
        self.terms.decks = decks;
        Ok(())
    }

    /// Expressions see only what was matched, as it was before the rule.
    fn scope(&self) -> Scope<'_> {
        Scope {
            rooms: &self.slots.rooms[..self.pattern.rooms.len()],
            doors: &self.slots.doors[..self.pattern.doors.len()],
            terms: self.terms,
        }
    }

    fn assignments(&self, given: &[(Name, Formula)], names: &[Name]) -> Result<Vec<(usize, Expr)>> {
        let mut assignments = Vec::new();
        for (name, formula) in given {
            let index = choose(name, names).at_entry("set", name)?;
            assignments.push((index, self.scope().parse(formula).at_entry("set", name)?));
        }
        Ok(assignments)
    }

    fn term(&self, Short(name): &Short) -> Result<Term> {
        if name.starts_with('$') {
            choose(name, &self.slots.variables).map(Term::Variable)
        } else {
            Ok(Term::Literal(name.clone()))
        }
    }

    fn certain_room(&self, name: &str) -> Result<usize> {
        let slot = choose(name, &self.slots.rooms)?;
        ensure!(!self.change.is_optional(slot), Invalid, "this room has an \"if\", so it may not be there");
        Ok(slot)
    }

    fn add_key(&mut self, variable: &str, pool: &str) -> Result<()> {
        ensure!(
            position(variable, &self.slots.variables).is_none(),
            Invalid,
            "{variable} is bound by the match already"
        );
        self.change.keys.push((self.slots.variable(variable)?, choose(pool, &self.terms.pools.names)?));
        Ok(())
    }

    fn add_room(&mut self, name: &str, file: &RoomChangeFile) -> Result<()> {
        let slot = declare(name, &mut self.slots.rooms, MOST_ROOMS, "rooms in a rule")?;
        let is_new = slot >= self.pattern.rooms.len();
        for (field, is_given) in
            [("split", file.split.is_some()), ("like", file.like.is_some()), ("if", file.only_if.is_some())]
        {
            ensure!(is_new || !is_given, Invalid at field, "is only for a new room, and \"{name}\" was matched");
        }
        ensure!(!is_new || !file.kind.0.is_empty() || file.split.is_some(), Missing, "a new room needs a \"kind\"");
        let split = look_up_if_given(&file.split, self.scope().rooms).at("split")?;
        let like = look_up_if_given(&file.like, &self.slots.rooms[..slot]).at("like")?;
        let room = RoomChange {
            slot,
            kinds: look_up_all(&file.kind.0, &self.terms.kinds.names).at("kind")?,
            zone: match &file.zone.0[..] {
                [] => ZoneChoice::Inherited,
                [first, ..] if first.eq_ignore_ascii_case("$new") => ZoneChoice::New,
                named => ZoneChoice::Among(look_up_all(named, &self.terms.zones.names).at("zone")?),
            },
            like: if is_new { like.or(split).unwrap_or(0) } else { slot },
            split,
            only_if: self.scope().parse_if_given(&file.only_if).at("if")?,
            values: self.assignments(&file.set.0, &self.terms.values)?,
            items: each(&file.items.0, |item| self.item_maker(item)).at("items")?,
            wording: Wording::default(),
        };
        self.change.rooms.push(room);
        Ok(())
    }

    fn item_maker(&self, file: &ItemMakerFile) -> Result<ItemMaker> {
        ensure!(file.kind != ItemKind::Key || !file.name.0.is_empty(), Missing, "a key needs a \"name\"");
        Ok(ItemMaker {
            model: Item { stuck: file.stuck, maze: file.maze, ..Item::new(file.kind) },
            names: each(&file.name.0, |name| self.term(name)).at("name")?,
            relic: file.relic.as_ref().map(|relic| self.term(relic)).transpose().at("relic")?,
            count: self.scope().parse_if_given(&file.count).at("count")?.unwrap_or(Expr::Number(1)),
            wording: Wording::default(),
        })
    }

    /// The rooms of a door. A matched one may leave them out.
    fn ends(&self, file: &DoorChangeFile, matched: Option<[usize; 2]>) -> Result<[usize; 2]> {
        let mut ends = [0; 2];
        for (end, (field, given)) in [("from", &file.from), ("to", &file.to)].into_iter().enumerate() {
            let room = look_up_if_given(given, &self.slots.rooms).at(field)?.or(matched.map(|ends| ends[end]));
            ends[end] = room.ok_or_else(|| refusal!(Missing, "needs the field \"{field}\""))?;
        }
        ensure!(ends[0] != ends[1], Invalid, "a door cannot join a room to itself");
        let keeps_rooms = matched.is_none_or(|[from, to]| ends == [from, to] || ends == [to, from]);
        ensure!(keeps_rooms, Invalid, "a matched door keeps its rooms; remove it and make another \"like\" it");
        Ok(ends)
    }

    fn add_door(&mut self, name: &str, file: &DoorChangeFile) -> Result<()> {
        let slot = declare(name, &mut self.slots.doors, MOST_DOORS, "doors in a rule")?;
        let matched = self.pattern.doors.get(slot).map(|test| test.ends);
        let ends = self.ends(file, matched)?;
        let like = look_up_if_given(&file.like, self.scope().doors).at("like")?;
        let needs = each(&file.needs.0, |keys| {
            ensure!(!keys.0.is_empty(), Invalid, "must name at least one key");
            each(&keys.0, |key| self.term(key))
        });
        let door = DoorChange {
            slot,
            ends,
            like: if matched.is_some() { like.or(Some(slot)) } else { like },
            kinds: file.kind.0.clone(),
            needs: needs.at("needs")?,
            look: file.look.clone().map(|look| Look::tidy(look.0)),
            marks: file.marks.as_ref().map(|marks| self.terms.marks(&marks.0)).transpose().at("marks")?,
            secret: file.secret,
            wording: Wording::default(),
        };
        let agree = door.kinds.contains(&DoorKind::Locked) != door.needs.is_empty();
        ensure!(agree, Invalid, "\"kind\": \"locked\" and \"needs\", such as [[\"$key\"]], go together");
        self.change.doors.push(door);
        Ok(())
    }

    fn remove_door(&mut self, name: &str) -> Result<()> {
        let slot = choose(name, self.scope().doors)?;
        let is_touched = self.change.removed.contains(&slot) || self.change.doors.iter().any(|door| door.slot == slot);
        ensure!(!is_touched, Invalid, "this door is already changed or removed");
        self.change.removed.push(slot);
        Ok(())
    }
}
