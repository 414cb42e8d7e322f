//! Finding where a pattern fits: backtracking over candidates, each list visited from a random place.

use super::binding::{Binding, Context, UNBOUND};
use super::grammar::expr::Expr;
use super::grammar::pattern::{DoorTest, Pattern, Probe, Target};
use super::world::World;
use crate::Name;
use crate::id::{DoorId, Id, RoomId};
use crate::level::ItemKind;

/// How many matches a `prefer` chooses among, and how many of them may share what was bound first.
const SAMPLE: usize = 20;
const SAMPLE_PER_SITE: usize = 4;
/// Each is larger than any list, so stepping by one visits every candidate once.
const PRIMES: [u32; 4] = [1_000_003, 1_299_709, 1_618_033_999, 2_750_159];

/// Which matches are wanted.
#[derive(Clone, Copy)]
pub enum Search<'a> {
    /// Any, but seldom in crowded rooms.
    Roomy,
    Anywhere,
    /// Those whose first rooms are these.
    At(&'a [RoomId]),
}

struct Matcher<'a, 'b> {
    context: &'a mut Context<'b>,
    pattern: &'a Pattern,
    search: Search<'a>,
    bound: Binding,
    found: Vec<Binding>,
    wanted: usize,
    /// Backtrack to the first probe once this many are found.
    enough_here: usize,
    work_limit: u64,
    /// The room last asked about, and those near it.
    near: Option<(RoomId, Vec<RoomId>)>,
}

/// Up to `wanted` matches.
pub fn matches(context: &mut Context, pattern: &Pattern, search: Search, wanted: usize) -> Vec<Binding> {
    if !context.holds(&pattern.guards, &UNBOUND) {
        return Vec::new();
    }
    // Unconnected patterns could otherwise try every tuple of rooms.
    let work_limit = context.work + 20_000 + 200 * context.world.rooms.len() as u64;
    let mut matcher = Matcher {
        context,
        pattern,
        search,
        bound: Binding::default(),
        found: Vec::with_capacity(wanted),
        wanted,
        enough_here: 0,
        work_limit,
        near: None,
    };
    matcher.probe(0);
    matcher.found
}

/// One match: the one that the pattern prefers among a sample, if it has a preference.
pub fn best_match(context: &mut Context, pattern: &Pattern, search: Search, picky: bool) -> Option<Binding> {
    let Some(prefer) = pattern.prefer.as_ref().filter(|_| picky) else {
        return matches(context, pattern, search, 1).pop();
    };
    matches(context, pattern, search, SAMPLE).into_iter().max_by_key(|bound| context.value(prefer, bound))
}

/// The commonest condition, that a room's value equals something fixed, can be tested without binding a candidate.
#[derive(Clone, Copy)]
struct Sieve {
    value: usize,
    wanted: i32,
}

fn passes(world: &World, sieve: Option<Sieve>, room: RoomId) -> bool {
    sieve.is_none_or(|sieve| world.rooms[room].nature.values[sieve.value] == sieve.wanted)
}

/// Visits each of so many candidates once, from a random place and by a random stride.
struct Tour {
    dice: u32,
    count: u32,
    stride: u32,
    index: u32,
    left: u32,
}

impl Tour {
    fn new(count: usize, dice: u32) -> Self {
        let count = count as u32;
        Self { dice, count, left: count, stride: PRIMES[dice as usize & 3] % count, index: (dice >> 3) % count }
    }

    /// Goes on to the next candidate that gives something. Each that it visits counts as work.
    #[inline(always)]
    fn find<T>(&mut self, work: &mut u64, sift: impl Fn(usize) -> Option<T>) -> Option<T> {
        let before = self.left;
        let mut found = None;
        while found.is_none() && self.left > 0 {
            self.left -= 1;
            self.index += self.stride;
            self.index = self.index.min(self.index.wrapping_sub(self.count));
            found = sift(self.index as usize);
        }
        *work += u64::from(before - self.left);
        found
    }

    /// A coin toss for the present candidate.
    fn toss(&self) -> bool {
        (self.dice >> 2 ^ self.index) & 1 == 1
    }
}

impl Matcher<'_, '_> {
    fn probe(&mut self, depth: usize) {
        match self.pattern.probes.get(depth) {
            None => self.found.push(self.bound.clone()),
            Some(&Probe { target: Target::Room(slot), .. }) => self.probe_rooms(slot, depth),
            Some(&Probe { target: Target::Door(slot), .. }) => self.probe_doors(slot, depth),
        }
    }

    fn probe_rooms(&mut self, slot: usize, depth: usize) {
        let nearby = self.pattern.rooms[slot].near.map(|other| self.nearby(self.bound.room(other)).to_vec());
        let count = nearby.as_ref().map_or(self.context.graph.room_count(), Vec::len);
        let Some((mut tour, sieve)) = self.set_out(count, depth) else { return };
        let world = self.context.world;
        let room_at = |index| nearby.as_ref().map_or(RoomId::at(index), |rooms| rooms[index]);
        let kinds = self.pattern.rooms[slot].kinds;
        loop {
            // Trying a room of the wrong kind does nothing, unless that is when the work is found to have run out.
            let is_near_limit = self.context.work + u64::from(tour.left) > self.work_limit;
            let is_worth_trying = |room: RoomId| {
                passes(world, sieve, room) & (is_near_limit | (kinds >> world.rooms[room].nature.kind & 1 == 1))
            };
            let Some(room) =
                tour.find(&mut self.context.work, |index| Some(room_at(index)).filter(|&room| is_worth_trying(room)))
            else {
                return;
            };
            if self.is_enough_after(depth, |this| this.try_rooms(&[(slot, room)], depth)) {
                return;
            }
        }
    }

    fn probe_doors(&mut self, slot: usize, depth: usize) {
        let graph = self.context.graph;
        let test = &self.pattern.doors[slot];
        let exits = test.ends.iter().find_map(|&end| self.bound.rooms[end]).map(|room| graph.exits(room));
        let count = exits.map_or(graph.door_count(), <[_]>::len);
        let Some((mut tour, sieve)) = self.set_out(count, depth) else { return };
        let world = self.context.world;
        let sifted = |index| {
            let door = exits.map_or(DoorId::at(index), |doors| doors[index]);
            let [from, to] = graph.ends_unless_removed(door)?;
            (passes(world, sieve, from) | passes(world, sieve, to)).then_some(door)
        };
        while let Some(door) = tour.find(&mut self.context.work, sifted) {
            if self.door_fits(test, door)
                && self.is_enough_after(depth, |this| this.try_door(slot, door, tour.toss(), depth))
            {
                return;
            }
        }
    }

    fn set_out(&mut self, candidates: usize, depth: usize) -> Option<(Tour, Option<Sieve>)> {
        if candidates == 0 {
            return None;
        }
        let tour = Tour::new(candidates, self.context.rng.word());
        let sieve = self.pattern.probes[depth].conditions.first().and_then(Expr::as_sieve);
        Some((tour, sieve.map(|(value, fixed)| Sieve { value, wanted: self.context.value(fixed, &self.bound) })))
    }

    /// Tries one candidate, and returns whether this probe should stop.
    fn is_enough_after(&mut self, depth: usize, try_candidate: impl FnOnce(&mut Self)) -> bool {
        if depth == 0 {
            self.enough_here = self.wanted.min(self.found.len() + SAMPLE_PER_SITE);
        }
        try_candidate(self);
        let enough = if depth == 0 { self.wanted } else { self.enough_here };
        self.found.len() >= enough || self.context.work > self.work_limit
    }

    fn door_fits(&self, test: &DoorTest, id: DoorId) -> bool {
        let door = &self.context.world.doors[id];
        test.kinds >> door.kind as u32 & 1 == 1
            && door.marks & (test.marks | test.without) == test.marks
            && (test.corridor == 0 || self.context.layout.corridor_length(id) >= test.corridor)
            && (test.look.is_none() || test.look == door.look)
            && !self.bound.doors[..self.pattern.doors.len()].contains(&Some(id))
    }

    fn try_door(&mut self, slot: usize, id: DoorId, backwards_first: bool, depth: usize) {
        let test = &self.pattern.doors[slot];
        let door = &self.context.world.doors[id];
        let newly_bound = test.key.filter(|&variable| self.bound.keys[variable].is_none());
        if let Some(variable) = test.key
            && !door.only_key().is_some_and(|key| self.unify(variable, key))
        {
            return;
        }
        self.bound.doors[slot] = Some(id);
        // A mark gives a door a direction, as the spine has.
        let is_reversible = !door.kind.is_directed() && door.marks == 0;
        let [from, to] = self.context.graph.ends(id);
        for backwards in [backwards_first, !backwards_first] {
            if (is_reversible || !backwards) && self.found.len() < self.enough_here {
                let [first, second] = if backwards { [to, from] } else { [from, to] };
                self.try_rooms(&[(test.ends[0], first), (test.ends[1], second)], depth);
            }
        }
        self.bound.doors[slot] = None;
        if let Some(variable) = newly_bound {
            self.bound.keys[variable] = None;
        }
    }

    /// Binds a variable if it is free, and returns whether it now holds this key.
    fn unify(&mut self, variable: usize, key: &Name) -> bool {
        self.bound.keys[variable].get_or_insert_with(|| key.clone()) == key
    }

    /// Binds each slot to its room, then goes on to the next probe.
    fn try_rooms(&mut self, pairs: &[(usize, RoomId)], depth: usize) {
        let Some((&(slot, room), rest)) = pairs.split_first() else {
            if self.context.holds(&self.pattern.probes[depth].conditions, &self.bound) && self.are_near() {
                self.probe(depth + 1);
            }
            return;
        };
        if self.bound.rooms[slot] == Some(room) {
            return self.try_rooms(rest, depth);
        }
        if !self.room_fits(slot, room) {
            return;
        }
        self.bound.rooms[slot] = Some(room);
        match self.pattern.rooms[slot].holds {
            None => self.try_rooms(rest, depth),
            Some(variable) => self.try_keys(variable, room, rest, depth),
        }
        self.bound.rooms[slot] = None;
    }

    fn room_fits(&mut self, slot: usize, id: RoomId) -> bool {
        let test = &self.pattern.rooms[slot];
        let room = &self.context.world.rooms[id];
        self.bound.rooms[slot].is_none()
            && test.kinds >> room.nature.kind & 1 == 1
            && test.zones >> room.nature.zone & 1 == 1
            && !self.bound.rooms[..self.pattern.rooms.len()].contains(&Some(id))
            && match self.search {
                // Each crowding halves the chance.
                Search::Roomy => room.crowding == 0 || self.context.rng.word().trailing_zeros() >= room.crowding,
                Search::Anywhere => true,
                Search::At(rooms) => rooms.get(slot).is_none_or(|&chosen| chosen == id),
            }
    }

    fn try_keys(&mut self, variable: usize, room: RoomId, rest: &[(usize, RoomId)], depth: usize) {
        let before = self.bound.keys[variable].clone();
        let items = &self.context.world.rooms[room].items;
        for key in items.iter().filter(|item| item.kind == ItemKind::Key).flat_map(|item| &item.name) {
            if self.found.len() >= self.enough_here || self.context.key_tries == 0 {
                return;
            }
            self.context.key_tries -= 1;
            if self.unify(variable, key) {
                self.try_rooms(rest, depth);
            }
            self.bound.keys[variable].clone_from(&before);
        }
    }

    fn nearby(&mut self, room: RoomId) -> &[RoomId] {
        self.near.take_if(|(known, _)| *known != room);
        &self.near.get_or_insert_with(|| (room, self.context.layout.nearby(room))).1
    }

    /// Whether each bound room that is to be `near` another has no door to it, and faces it.
    fn are_near(&mut self) -> bool {
        for (slot, test) in self.pattern.rooms.iter().enumerate() {
            if let Some(near) = test.near
                && let (Some(room), Some(other)) = (self.bound.rooms[slot], self.bound.rooms[near])
                && (self.context.graph.are_joined(room, other) || !self.nearby(other).contains(&room))
            {
                return false;
            }
        }
        true
    }
}
