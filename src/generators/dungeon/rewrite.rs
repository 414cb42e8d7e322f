//! Applying a matched rule: whole, or not at all.

use super::binding::{Binding, Context};
use super::describe::{Dealer, Describer, Description};
use super::grammar::Rule;
use super::grammar::change::{Change, DoorChange, Term, ZoneChoice};
use super::grammar::plot::Move;
use super::grammar::terms::Terms;
use super::grammar::wording::Wording;
use super::layout::{Layout, Newcomer};
use super::world::{GrowingDoor, GrowingRoom, Nature, World};
use crate::Name;
use crate::id::Id;
use crate::level::{DoorKind, Item};
use crate::rng::Rng;

/// The most items that one entry of a rule makes.
const MOST_AT_ONCE: i32 = 16;

pub struct Rewrite<'a> {
    pub terms: &'a Terms,
    pub world: &'a mut World,
    pub layout: &'a mut dyn Layout,
    pub dealer: &'a mut Dealer,
    pub rng: &'a mut Rng,
}

/// Everything that a rule's expressions decide, worked out before anything changes.
#[derive(Default)]
struct Draft {
    /// By slot; `None` for a room left out.
    rooms: Vec<Option<Nature>>,
    /// For each entry of each room's items in turn.
    item_counts: Vec<i32>,
    transfer_counts: Vec<i32>,
    globals: Vec<i32>,
    new_zones: usize,
}

impl Draft {
    fn note_shapes(&mut self, slots: &[usize], laid: &[Newcomer]) {
        for (&slot, room) in slots.iter().zip(laid) {
            if let Some(nature) = &mut self.rooms[slot] {
                nature.shape = room.shape;
            }
        }
    }
}

impl<'a> Rewrite<'a> {
    /// Adds at most `spare` rooms. On success the binding also holds what was made.
    pub fn apply(&mut self, rule: &Rule, bound: &mut Binding, spare: u32) -> bool {
        let before = self.layout.savepoint();
        let mut draft = self.draft(rule, bound, spare);
        if self.embed(rule, bound, &mut draft).is_none() {
            self.layout.roll_back(before);
            return false;
        }
        let change = &rule.change;
        for &(variable, pool) in &change.keys {
            bound.keys[variable] = Some(self.world.ledger.new_key(self.terms, pool));
        }
        self.write_doors(change, bound);
        self.layout.commit();
        self.write_rooms(bound, &draft);
        for (&(global, _), &value) in change.globals.iter().zip(&draft.globals) {
            self.world.ledger.globals[global] = value;
        }
        if let Some(goal) = change.goal {
            self.world.goal = bound.room(goal);
        }
        self.write_items(rule, bound, &draft);
        self.write_descriptions(rule, bound);
        true
    }

    fn draft(&mut self, rule: &Rule, bound: &Binding, spare: u32) -> Draft {
        let world = &*self.world;
        let change = &rule.change;
        let mut context = Context::new(world, self.layout, self.rng);
        let matched = (0..rule.pattern.rooms.len()).map(|slot| Some(world.rooms[bound.room(slot)].nature));
        let mut draft = Draft { rooms: matched.collect(), ..Draft::default() };
        let mut spare = spare - change.growth;
        for room in &change.rooms {
            // The model may have been left out, and the very first room has none.
            let model = |slot: usize| draft.rooms.get(slot).copied().flatten();
            let mut nature = model(room.like).or(model(0)).unwrap_or_default();
            if !room.kinds.is_empty() {
                nature.kind = *context.rng.pick(&room.kinds);
            }
            match &room.zone {
                ZoneChoice::Inherited => {}
                ZoneChoice::Among(zones) => nature.zone = *context.rng.pick(zones),
                ZoneChoice::New => {
                    nature.zone = world.ledger.zone_ahead(draft.new_zones);
                    draft.new_zones += 1;
                }
            }
            for (value, expr) in &room.values {
                nature.values[*value] = context.value(expr, bound);
            }
            draft.item_counts.extend(room.items.iter().map(|maker| context.value(&maker.count, bound)));
            let mut drafted = Some(nature);
            if let Some(condition) = &room.only_if {
                if spare > 0 && context.value(condition, bound) != 0 {
                    spare -= 1;
                } else {
                    drafted = None;
                }
            }
            match draft.rooms.get_mut(room.slot) {
                Some(matched) => *matched = drafted,
                None => draft.rooms.push(drafted),
            }
        }
        draft.transfer_counts = change.transfers.iter().map(|transfer| context.value(&transfer.count, bound)).collect();
        draft.globals = change.globals.iter().map(|(_, expr)| context.value(expr, bound)).collect();
        draft
    }

    /// Lays out what the rule makes; `None` if there is no space.
    fn embed(&mut self, rule: &Rule, bound: &mut Binding, draft: &mut Draft) -> Option<()> {
        for slot in rule.pattern.rooms.len()..draft.rooms.len() {
            if draft.rooms[slot].is_some() {
                bound.rooms[slot] = Some(self.layout.add_room());
            }
        }
        for step in &rule.change.moves {
            match *step {
                Move::Found => {
                    let mut room = self.newcomer(0, bound, draft)?;
                    self.layout.found(&mut room, self.rng)?;
                    draft.note_shapes(&[0], &[room]);
                }
                Move::Remove(door) => self.layout.remove_door(bound.door(door)),
                Move::Split { room, half, door } => {
                    let mut halves = [self.newcomer(room, bound, draft)?, self.newcomer(half, bound, draft)?];
                    bound.doors[door] = Some(self.layout.split(&mut halves, self.rng)?);
                    draft.note_shapes(&[room, half], &halves);
                }
                Move::Sprout { parent, room: slot, door } => {
                    let Some(mut room) = self.newcomer(slot, bound, draft) else { continue };
                    bound.doors[door] = Some(self.layout.sprout(bound.rooms[parent]?, &mut room, self.rng)?);
                    draft.note_shapes(&[slot], &[room]);
                }
                Move::Ear { ref rooms, ref doors, replaces } => self.lay_ear(rooms, doors, replaces, bound, draft)?,
            }
        }
        Some(())
    }

    /// `None` for a room that is left out.
    fn newcomer(&self, slot: usize, bound: &Binding, draft: &Draft) -> Option<Newcomer<'a>> {
        Some(self.world.newcomer(self.terms, bound.rooms[slot]?, draft.rooms[slot].as_ref()?))
    }

    fn lay_ear(
        &mut self,
        rooms: &[usize],
        doors: &[usize],
        replaces: Option<usize>,
        bound: &mut Binding,
        draft: &mut Draft,
    ) -> Option<()> {
        let [first, inner @ .., last] = rooms else { return None };
        let ends = [bound.rooms[*first]?, bound.rooms[*last]?];
        // Two doors between the same rooms could not be told apart on the map.
        if replaces.is_none() && inner.is_empty() && self.layout.graph().are_joined(ends[0], ends[1]) {
            return None;
        }
        let mut rooms: Vec<_> = inner.iter().map(|&slot| self.newcomer(slot, bound, draft)).collect::<Option<_>>()?;
        let laid = self.layout.ear(ends, &mut rooms, replaces.map(|old| bound.door(old)), self.rng)?;
        for (&slot, door) in doors.iter().zip(laid) {
            bound.doors[slot] = Some(door);
        }
        draft.note_shapes(inner, &rooms);
        Some(())
    }

    fn write_doors(&mut self, change: &Change, bound: &Binding) {
        // A new door may have taken the place of the one that a later door is to be like, so read them all first.
        let mut made = Vec::new();
        for door in &change.doors {
            if let Some(id) = bound.doors[door.slot] {
                made.push((id, self.changed_door(door, bound)));
                self.layout.orient(id, bound.room(door.ends[0]));
            }
        }
        self.world.doors.resize(self.layout.graph().door_count(), GrowingDoor::OPEN);
        for (id, door) in made {
            self.world.doors[id] = door;
        }
    }

    fn changed_door(&mut self, change: &DoorChange, bound: &Binding) -> GrowingDoor {
        let mut door = change.like.map_or(GrowingDoor::OPEN, |old| self.world.doors[bound.door(old)].clone());
        if !change.kinds.is_empty() {
            door.kind = *self.rng.pick(&change.kinds);
            door.look = None;
            door.needs.clear();
            if door.kind == DoorKind::Locked {
                door.needs.extend(change.needs.iter().map(|keys| keys.iter().map(|key| resolve(key, bound)).collect()));
            }
        }
        door.look = change.look.clone().or(door.look);
        door.marks = change.marks.unwrap_or(door.marks);
        door.secret = change.secret.unwrap_or(door.secret);
        door
    }

    fn write_rooms(&mut self, bound: &Binding, draft: &Draft) {
        let world = &mut *self.world;
        world.ledger.use_zones(draft.new_zones);
        for (slot, &nature) in draft.rooms.iter().enumerate() {
            let (Some(nature), Some(id)) = (nature, bound.rooms[slot]) else { continue };
            match world.rooms.get_mut(id.index()) {
                Some(old) => old.nature = nature,
                None => world.rooms.push(GrowingRoom { nature, ..GrowingRoom::default() }),
            }
        }
    }

    fn describe(&mut self, wording: &Wording, rule: &Rule, bound: &Binding) -> Description {
        Describer { dealer: self.dealer, world: self.world, layout: self.layout, rule, bound }.describe(wording)
    }

    fn write_descriptions(&mut self, rule: &Rule, bound: &Binding) {
        for room in &rule.change.rooms {
            let Some(id) = bound.rooms[room.slot] else { continue };
            let has_new_kind = !room.kinds.is_empty() || room.split.is_some();
            if has_new_kind && room.wording.name.cards.is_empty() {
                let named = self.dealer.name_of(&self.terms.kinds.things[self.world.rooms[id].nature.kind]);
                self.world.rooms[id].description.update(named);
            }
            let said = self.describe(&room.wording, rule, bound);
            self.world.rooms[id].description.update(said);
        }
        for door in &rule.change.doors {
            if let Some(id) = bound.doors[door.slot] {
                let said = self.describe(&door.wording, rule, bound);
                self.world.doors[id].description.update(said);
            }
        }
    }

    fn write_items(&mut self, rule: &Rule, bound: &Binding, draft: &Draft) {
        let change = &rule.change;
        let rooms = &mut self.world.rooms;
        for (transfer, &count) in change.transfers.iter().zip(&draft.transfer_counts) {
            let [from, to] = transfer.ends.map(|end| bound.room(end));
            for _ in 0..count.min(rooms[from].items.len() as i32) {
                let Some(index) = rooms[from].items.iter().position(|item| item.kind == transfer.kind) else { break };
                let item = rooms[from].items.remove(index);
                rooms[to].items.push(item);
            }
        }
        let makers = change.rooms.iter().flat_map(|room| room.items.iter().map(|maker| (room.slot, maker)));
        for ((slot, maker), &count) in makers.zip(&draft.item_counts) {
            let Some(room) = bound.rooms[slot] else { continue };
            for _ in 0..count.min(MOST_AT_ONCE) {
                let Description { note, properties, .. } = self.describe(&maker.wording, rule, bound);
                let relic = maker.relic.as_ref().map(|relic| resolve(relic, bound));
                let mut item = Item { relic, note, properties, ..maker.model.clone() };
                if !maker.names.is_empty() {
                    item.name = Some(resolve(self.rng.pick(&maker.names), bound));
                }
                let item = self.world.ledger.identify(item);
                self.world.rooms[room].items.push(item);
            }
        }
    }
}

fn resolve(term: &Term, bound: &Binding) -> Name {
    match term {
        Term::Literal(name) => name.clone(),
        Term::Variable(variable) => bound.keys[*variable].clone().unwrap_or_default(),
    }
}
