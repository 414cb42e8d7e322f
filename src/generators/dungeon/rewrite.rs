//! Applying a matched rule: whole, or not at all.

use super::binding::{Binding, Context};
use super::grammar::Rule;
use super::grammar::change::{Change, Term, ZoneChoice};
use super::grammar::plot::Move;
use super::grammar::terms::Terms;
use super::layout::Layout;
use super::world::{Chamber, Passage, World};
use crate::Cell;
use crate::graph::NONE;
use crate::level::{DoorKind, Item};
use crate::rng::Rng;
use crate::text::Name;

/// The most items that one entry of a rule makes.
const MOST_AT_ONCE: i32 = 16;

pub struct Rewrite<'a> {
    pub terms: &'a Terms,
    pub world: &'a mut World,
    pub layout: &'a mut Layout,
    pub rng: &'a mut Rng,
}

/// Everything that a rule's expressions decide, worked out before anything changes.
struct Draft {
    /// By slot, without their items; `None` for a room left out.
    rooms: Vec<Option<Chamber>>,
    /// For each entry of the rule's items, then each of its transfers, then each of its globals.
    numbers: Vec<i32>,
    new_zones: usize,
}

impl Rewrite<'_> {
    /// Adds at most `spare` rooms. On success the binding also holds what was made.
    pub fn apply(&mut self, rule: &Rule, bound: &mut Binding, spare: u32) -> bool {
        let before = self.layout.savepoint();
        let mut draft = self.draft(rule, bound, spare);
        if self.embed(rule, bound, &mut draft).is_none() {
            self.layout.roll_back(before);
            return false;
        }
        self.layout.commit();
        for &(variable, pool) in &rule.change.keys {
            bound.keys[variable] = Some(self.world.ledger.new_key(self.terms, pool));
        }
        self.write_doors(&rule.change, bound);
        self.write_rooms(&rule.change, bound, draft);
        true
    }

    fn draft(&mut self, rule: &Rule, bound: &Binding, spare: u32) -> Draft {
        let (world, change) = (&*self.world, &rule.change);
        let mut context = Context::new(world, self.layout, self.rng);
        let bare = |room: &Chamber| Chamber { items: Vec::new(), ..*room };
        let rooms = bound.rooms[..rule.pattern.rooms.len()].iter().map(|&room| Some(bare(&world.rooms[room as usize])));
        let mut draft = Draft { rooms: rooms.collect(), numbers: Vec::new(), new_zones: 0 };
        let mut spare = spare - change.growth;
        for room in &change.rooms {
            let model =
                draft.rooms.get(room.like).and_then(Option::as_ref).or(draft.rooms.first().and_then(Option::as_ref));
            let mut chamber = model.map(bare).unwrap_or_default();
            if !room.kinds.is_empty() {
                chamber.kind = *context.rng.pick(&room.kinds);
            }
            match &room.zone {
                ZoneChoice::Inherited => {}
                ZoneChoice::Among(zones) => chamber.zone = *context.rng.pick(zones),
                ZoneChoice::New => {
                    (chamber.zone, draft.new_zones) = (world.ledger.zone_ahead(draft.new_zones), draft.new_zones + 1)
                }
            }
            for (value, expr) in &room.values {
                chamber.values[*value] = context.value(expr, bound);
            }
            draft.numbers.extend(room.items.iter().map(|maker| context.value(&maker.count, bound)));
            let present =
                room.only_if.as_ref().is_none_or(|condition| spare > 0 && context.value(condition, bound) != 0);
            spare -= u32::from(present && room.only_if.is_some());
            match draft.rooms.get_mut(room.slot) {
                Some(matched) => *matched = Some(chamber),
                None => draft.rooms.push(present.then_some(Chamber { crowding: 0, ..chamber })),
            }
        }
        change.transfers.iter().for_each(|transfer| draft.numbers.push(context.value(&transfer.count, bound)));
        change.globals.iter().for_each(|(_, expr)| draft.numbers.push(context.value(expr, bound)));
        draft
    }

    fn embed(&mut self, rule: &Rule, bound: &mut Binding, draft: &mut Draft) -> Option<()> {
        for slot in (rule.pattern.rooms.len()..draft.rooms.len()).filter(|&slot| draft.rooms[slot].is_some()) {
            bound.rooms[slot] = self.layout.add_room();
        }
        for step in &rule.change.moves {
            let pair;
            let unshaped = match *step {
                Move::Found => {
                    self.layout.set_room(bound.rooms[0], &[self.layout.spot(Cell(0, 0))]);
                    &[0][..]
                }
                Move::Remove(door) => {
                    self.layout.remove_door(bound.doors[door]);
                    continue;
                }
                Move::Split { room, half, door } => {
                    bound.doors[door] = self.layout.split(bound.rooms[room], bound.rooms[half], self.rng)?;
                    pair = [room, half];
                    &pair
                }
                Move::Sprout { room, .. } if draft.rooms[room].is_none() => continue,
                Move::Sprout { parent, ref room, door } => {
                    bound.doors[door] =
                        self.layout.sprout(bound.rooms[parent], bound.rooms[*room], !self.world.coarse, self.rng)?;
                    std::slice::from_ref(room)
                }
                Move::Ear { ref rooms, ref doors, replaces } => {
                    self.lay_ear(rooms, doors, replaces, bound)?;
                    &rooms[1..rooms.len() - 1]
                }
            };
            for &slot in unshaped {
                let chamber = draft.rooms[slot].as_mut()?;
                chamber.shape = self.shape(bound.rooms[slot], chamber)?;
            }
        }
        Some(())
    }

    fn lay_ear(
        &mut self,
        rooms: &[usize],
        doors: &[usize],
        replaces: Option<usize>,
        bound: &mut Binding,
    ) -> Option<()> {
        let (ends, inner) = ([bound.rooms[rooms[0]], bound.rooms[rooms[rooms.len() - 1]]], &rooms[1..rooms.len() - 1]);
        let mut door = match replaces {
            Some(old) => bound.doors[old],
            // Two doors between the same rooms could not be told apart on the map.
            None if inner.is_empty() && self.layout.door_between(ends[0], ends[1]).is_some() => return None,
            None => {
                let path = self.layout.route(ends, !inner.is_empty(), self.rng)?;
                self.layout.add_door(ends, &path)
            }
        };
        self.layout.orient(door, ends[0]);
        for (index, &room) in inner.iter().enumerate() {
            bound.doors[doors[index]] = door;
            door = self.layout.subdivide(door, bound.rooms[room], inner.len() - 1 - index, replaces.is_some())?;
        }
        bound.doors[doors[inner.len()]] = door;
        Some(())
    }

    /// Grows a one-cell room into one of its kind's shapes, falling back on smaller ones.
    pub fn shape(&mut self, room: u32, chamber: &Chamber) -> Option<usize> {
        let (terms, allowed) = (self.terms, self.world.shapes_of(self.terms, chamber));
        let mut shape = *self.rng.pick(allowed);
        for _ in 0..3 {
            if terms.size(shape) == 1 || self.layout.grow(room, &terms.shapes.things[shape], self.rng) {
                return Some(shape);
            }
            let smaller: Vec<usize> =
                allowed.iter().copied().filter(|&other| terms.size(other) < terms.size(shape)).collect();
            if !smaller.is_empty() {
                shape = *self.rng.pick(&smaller);
            }
        }
        None
    }

    fn write_doors(&mut self, change: &Change, bound: &Binding) {
        // A new door may have taken the place of the one that a later door is to be like, so read them all first.
        let mut passages = Vec::new();
        for door in change.doors.iter().filter(|door| bound.doors[door.slot] != NONE) {
            let mut passage =
                door.like.map_or(Passage::OPEN, |old| self.world.doors[bound.doors[old] as usize].clone());
            if !door.kinds.is_empty() {
                passage.kind = *self.rng.pick(&door.kinds);
                let needs = door.needs.iter().filter(|_| passage.kind == DoorKind::Locked);
                passage.needs = needs.map(|keys| keys.iter().map(|key| resolve(key, bound)).collect()).collect();
                passage.look = None;
            }
            passage.look = door.look.clone().or(passage.look);
            passage.marks = door.marks.unwrap_or(passage.marks);
            self.layout.orient(bound.doors[door.slot], bound.rooms[door.ends[0]]);
            passages.push((bound.doors[door.slot], passage));
        }
        self.layout.commit();
        self.world.doors.resize(self.layout.doors.len(), Passage::OPEN);
        for (door, passage) in passages {
            self.world.doors[door as usize] = passage;
        }
    }

    fn write_rooms(&mut self, change: &Change, bound: &Binding, draft: Draft) {
        let world = &mut *self.world;
        world.ledger.use_zones(draft.new_zones);
        for (chamber, room) in
            draft.rooms.into_iter().zip(bound.rooms).filter_map(|(chamber, room)| Some((chamber?, room)))
        {
            match world.rooms.get_mut(room as usize) {
                Some(old) => *old = Chamber { items: std::mem::take(&mut old.items), ..chamber },
                None => world.rooms.push(chamber),
            }
        }
        let makers =
            change.rooms.iter().flat_map(|room| room.items.iter().map(|maker| (bound.rooms[room.slot], maker)));
        let (counts, numbers) = draft.numbers.split_at(makers.clone().count());
        let (shares, globals) = numbers.split_at(change.transfers.len());
        for (transfer, &share) in change.transfers.iter().zip(shares) {
            let [from, to] = transfer.ends.map(|end| bound.rooms[end] as usize);
            for _ in 0..share.min(world.rooms[from].items.len() as i32) {
                let Some(index) = world.rooms[from].items.iter().position(|item| item.kind == transfer.kind) else {
                    break;
                };
                let item = world.rooms[from].items.remove(index);
                world.rooms[to].items.push(item);
            }
        }
        for ((room, maker), &count) in makers.zip(counts).filter(|((room, _), _)| *room != NONE) {
            for _ in 0..count.min(MOST_AT_ONCE) {
                let name = (!maker.names.is_empty()).then(|| resolve(self.rng.pick(&maker.names), bound));
                let relic = maker.relic.as_ref().map(|relic| resolve(relic, bound));
                let item = world.ledger.identify(Item { name, relic, ..maker.model.clone() });
                world.rooms[room as usize].items.push(item);
            }
        }
        for (&(global, _), &value) in change.globals.iter().zip(globals) {
            world.ledger.globals[global] = value;
        }
        world.goal = change.goal.map_or(world.goal, |slot| bound.rooms[slot]);
    }
}

fn resolve(term: &Term, bound: &Binding) -> Name {
    match term {
        Term::Literal(name) => name.clone(),
        Term::Variable(variable) => bound.keys[*variable].clone().unwrap_or_default(),
    }
}
