//! Tools and treasure: what still lies in each room, and what the player has taken.

use super::event::{Event, Find, News};
use crate::id::{ById, RoomId};
use crate::level::{Item, ItemKind, Level, Stuck};
use rustc_hash::FxHashSet;

/// The part of a haul that undoing a move restores.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Tally {
    taken: usize,
    /// A bit for each way of being stuck whose tool is in hand.
    tools: u8,
    pub carried: u32,
    /// How much had been carried to a way out while there was time.
    pub brought_out: u32,
    /// Whether the goal had been reached by then.
    pub finished: bool,
}

struct Taken {
    room: RoomId,
    index: usize,
    /// Where it was in that room's `lying`.
    place: usize,
}

pub(super) struct Haul {
    pub tally: Tally,
    pub has_treasure: bool,
    /// The places among each room's items of its tools and then its treasures, backwards.
    lying: ById<RoomId, Vec<usize>>,
    /// The tools in hand when each room was last searched. With the same again, nothing more comes free.
    searched_with: ById<RoomId, Option<u8>>,
    taken: Vec<Taken>,
    is_taken: FxHashSet<(RoomId, usize)>,
}

impl Haul {
    pub fn new(level: &Level) -> Self {
        let lying = |items: &[Item]| {
            let of_kind = |kind| (0..items.len()).rev().filter(move |&index| items[index].kind == kind);
            of_kind(ItemKind::Treasure).chain(of_kind(ItemKind::Tool)).collect()
        };
        let rooms = level.rooms();
        Self {
            tally: Tally::default(),
            has_treasure: rooms.iter().flat_map(|room| &room.items).any(|item| item.kind == ItemKind::Treasure),
            lying: rooms.iter().map(|room| lying(&room.items)).collect(),
            searched_with: ById::filled(None, rooms.len()),
            taken: Vec::new(),
            is_taken: FxHashSet::default(),
        }
    }

    pub fn has_taken(&self, room: RoomId, index: usize) -> bool {
        self.is_taken.contains(&(room, index))
    }

    /// In the order taken.
    pub fn items<'a>(&self, level: &'a Level) -> impl Iterator<Item = &'a Item> {
        self.taken.iter().map(|taken| &level.rooms()[taken.room].items[taken.index])
    }

    fn can_free(&self, item: &Item) -> bool {
        item.stuck.is_none_or(|stuck| self.tally.tools >> stuck as u8 & 1 == 1)
    }

    /// Takes what comes free in a room.
    pub fn search(&mut self, level: &Level, room: RoomId, news: &mut News) {
        if self.searched_with[room].replace(self.tally.tools) == Some(self.tally.tools) && !news.is_wanted() {
            return;
        }
        for place in (0..self.lying[room].len()).rev() {
            let index = self.lying[room][place];
            let item = &level.rooms()[room].items[index];
            if !self.can_free(item) {
                news.add(|| Event::Stuck(Find::new(level, room, index)));
            } else if item.maze {
                news.add(|| Event::Guarded(Find::new(level, room, index)));
            } else {
                self.take(level, room, place, news);
            }
        }
    }

    /// The first treasure in a room whose labyrinth can be opened, after its place for [`take`](Self::take).
    pub fn guarded<'a>(&self, level: &'a Level, room: RoomId) -> Option<(usize, &'a Item)> {
        let items = self.lying[room].iter().map(|&index| &level.rooms()[room].items[index]);
        items.enumerate().rfind(|(_, item)| item.maze && self.can_free(item))
    }

    pub fn take(&mut self, level: &Level, room: RoomId, place: usize, news: &mut News) {
        let index = self.lying[room].remove(place);
        let item = &level.rooms()[room].items[index];
        self.taken.push(Taken { room, index, place });
        self.is_taken.insert((room, index));
        self.tally.taken += 1;
        self.tally.carried += u32::from(item.kind == ItemKind::Treasure);
        for &stuck in Stuck::ALL {
            if item.kind == ItemKind::Tool && item.title().eq_ignore_ascii_case(stuck.tool()) {
                self.tally.tools |= 1 << stuck as u8;
            }
        }
        news.add(|| Event::Found(Find::new(level, room, index)));
    }

    pub fn rewind(&mut self, to: Tally) {
        for Taken { room, index, place } in self.taken.drain(to.taken..).rev() {
            self.lying[room].insert(place, index);
            self.is_taken.remove(&(room, index));
        }
        self.tally = to;
    }
}
