//! Finding where a pattern fits: backtracking over candidates, each list visited from a random place.

use super::binding::{Binding, Context};
use super::grammar::expr::Expr;
use super::grammar::pattern::{DoorTest, Pattern, Probe, Stage};
use crate::graph::NONE;
use crate::level::{DoorKind, ItemKind};
use crate::text::Name;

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
    At(&'a [u32]),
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
}

/// Up to `wanted` matches.
pub fn matches(context: &mut Context, pattern: &Pattern, search: Search, wanted: usize) -> Vec<Binding> {
    if !context.holds(&pattern.guards, &Binding::EMPTY) {
        return Vec::new();
    }
    // Unconnected patterns could otherwise try every tuple of rooms.
    let work_limit = context.work + 20_000 + 200 * context.world.rooms.len() as u64;
    let (bound, found) = (Binding::EMPTY, Vec::new());
    let mut matcher = Matcher { context, pattern, search, bound, found, wanted, enough_here: 0, work_limit };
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

impl Matcher<'_, '_> {
    fn probe(&mut self, depth: usize) {
        let (pattern, layout) = (self.pattern, self.context.layout);
        let Some(&Stage { probe, ref conditions, .. }) = pattern.probes.get(depth) else {
            return self.found.push(self.bound.clone());
        };
        let nearby;
        let (listed, all) = match probe {
            Probe::Room(slot) => {
                nearby = pattern.rooms[slot].near.map(|other| layout.nearby(self.bound.rooms[other]));
                (nearby.as_ref(), layout.rooms.len())
            }
            Probe::Door(slot) => {
                let room = pattern.doors[slot].ends.iter().map(|&end| self.bound.rooms[end]).find(|&room| room != NONE);
                (room.map(|room| &layout.rooms[room as usize].doors), layout.doors.len())
            }
        };
        let count = listed.map_or(all, Vec::len) as u32;
        if count == 0 {
            return;
        }
        let dice = self.context.rng.word();
        let (mut index, stride) = ((dice >> 3) % count, PRIMES[dice as usize & 3] % count);
        // Most candidates fail the first condition, and the commonest kind can be tested without binding them.
        let sieve = conditions
            .first()
            .and_then(Expr::as_sieve)
            .map(|(value, fixed)| (value, self.context.value(fixed, &self.bound)));
        let (rooms, links) = (&self.context.world.rooms[..], &layout.doors[..]);
        for _ in 0..count {
            index = if index + stride >= count { index + stride - count } else { index + stride };
            let candidate = if let Some(list) = listed { list[index as usize] } else { index };
            self.context.work += 1;
            if let Some((value, wanted)) = sieve {
                let [a, b] = if let Probe::Door(_) = probe { links[candidate as usize].ends } else { [candidate; 2] };
                if a == NONE || rooms[a as usize].values[value] != wanted && rooms[b as usize].values[value] != wanted {
                    continue;
                }
            }
            if let Probe::Door(slot) = probe
                && !self.door_fits(&pattern.doors[slot], candidate)
            {
                continue;
            }
            if depth == 0 {
                self.enough_here = self.wanted.min(self.found.len() + SAMPLE_PER_SITE);
            }
            match probe {
                Probe::Room(slot) => self.try_rooms(&[(slot, candidate)], depth),
                Probe::Door(slot) => self.try_door(slot, candidate, (dice >> 2 ^ index) & 1 == 1, depth),
            }
            let enough = if depth == 0 { self.wanted } else { self.enough_here };
            if self.found.len() >= enough || self.context.work > self.work_limit {
                return;
            }
        }
    }

    #[inline(always)]
    fn door_fits(&self, test: &DoorTest, door: u32) -> bool {
        self.context.layout.doors.as_slice()[door as usize].path.len() >= test.corridor + 2 && {
            let passage = &self.context.world.doors[door as usize];
            test.kinds >> passage.kind as u32 & 1 == 1
                && passage.marks & (test.marks | test.without) == test.marks
                && (test.look.is_none() || test.look == passage.look)
                && !self.bound.doors[..self.pattern.doors.len()].contains(&door)
        }
    }

    fn try_door(&mut self, slot: usize, door: u32, backwards_first: bool, depth: usize) {
        let (test, passage) = (&self.pattern.doors[slot], &self.context.world.doors[door as usize]);
        let ends = self.context.layout.doors[door as usize].ends;
        let newly_bound = test.key.filter(|&variable| self.bound.keys[variable].is_none());
        if let Some(variable) = test.key {
            let only_key = Some(&passage.needs).filter(|needs| passage.kind == DoorKind::Locked && needs.len() == 1);
            if !only_key.is_some_and(|needs| needs[0].len() == 1 && self.unify(variable, &needs[0][0])) {
                return;
            }
        }
        self.bound.doors[slot] = door;
        // A mark gives a door a direction, as the spine has.
        let reversible = !passage.kind.is_directed() && passage.marks == 0;
        for backwards in [backwards_first, !backwards_first] {
            if (reversible || !backwards) && self.found.len() < self.enough_here {
                let first = usize::from(backwards);
                self.try_rooms(&[(test.ends[0], ends[first]), (test.ends[1], ends[1 - first])], depth);
            }
        }
        self.bound.doors[slot] = NONE;
        newly_bound.inspect(|&variable| self.bound.keys[variable] = None);
    }

    fn unify(&mut self, variable: usize, key: &Name) -> bool {
        self.bound.keys[variable].get_or_insert_with(|| key.clone()) == key
    }

    /// Binds each slot to its room, then goes on to the next probe.
    fn try_rooms(&mut self, pairs: &[(usize, u32)], depth: usize) {
        let Some((&(slot, room), rest)) = pairs.split_first() else {
            if self.context.holds(&self.pattern.probes[depth].conditions, &self.bound) && self.are_near() {
                self.probe(depth + 1);
            }
            return;
        };
        if self.bound.rooms[slot] == room {
            return self.try_rooms(rest, depth);
        }
        let (test, chamber) = (&self.pattern.rooms[slot], &self.context.world.rooms[room as usize]);
        let fits = self.bound.rooms[slot] == NONE
            && test.kinds >> chamber.kind & test.zones >> chamber.zone & 1 == 1
            && !self.bound.rooms[..self.pattern.rooms.len()].contains(&room)
            && match self.search {
                Search::Roomy => chamber.crowding == 0 || self.context.rng.word().trailing_zeros() >= chamber.crowding,
                Search::Anywhere => true,
                Search::At(rooms) => rooms.get(slot).is_none_or(|&chosen| chosen == room),
            };
        if !fits {
            return;
        }
        self.bound.rooms[slot] = room;
        match test.holds {
            None => self.try_rooms(rest, depth),
            Some(variable) => {
                let before = self.bound.keys[variable].clone();
                for key in chamber.items.iter().filter(|item| item.kind == ItemKind::Key).flat_map(|item| &item.name) {
                    if self.found.len() < self.enough_here && self.unify(variable, key) {
                        self.try_rooms(rest, depth);
                    }
                    self.bound.keys[variable].clone_from(&before);
                }
            }
        }
        self.bound.rooms[slot] = NONE;
    }

    /// Whether each bound room that is to be `near` another has no door to it, and faces it.
    fn are_near(&self) -> bool {
        let layout = self.context.layout;
        self.pattern.rooms.iter().zip(self.bound.rooms).all(|(test, room)| {
            let other = test.near.map_or(NONE, |other| self.bound.rooms[other]);
            room == NONE
                || other == NONE
                || layout.door_between(room, other).is_none() && layout.nearby(other).contains(&room)
        })
    }
}
