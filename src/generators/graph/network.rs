//! Which rooms have to touch, and how large each should be.

use crate::id::{DoorId, Id};
use crate::level::{Plan, Room};
use rustc_hash::FxHashMap;

/// How many doors fit in the wall between two slots.
pub const LANES: usize = 3;
/// How many pairs of slots two rooms may be asked to share. Any more doors between them are stairs.
const MOST_CONTACTS: usize = 3;
const STAIRS_IN_A_SLOT: usize = 4;

/// Two rooms with doors between them.
#[derive(Clone)]
pub struct Link {
    pub rooms: [usize; 2],
    pub doors: Vec<DoorId>,
}

impl Link {
    pub fn contacts(&self) -> usize {
        self.doors.len().div_ceil(LANES)
    }

    pub fn beyond(&self, room: usize) -> usize {
        self.rooms[usize::from(self.rooms[0] == room)]
    }
}

/// In slots.
#[derive(Clone, Copy)]
pub struct Size {
    pub least: usize,
    pub wanted: usize,
}

#[derive(Clone)]
pub struct Network {
    pub sizes: Vec<Size>,
    pub links: Vec<Link>,
}

/// Whether a room's kind, or else its name, has one of these words.
pub fn is_called(room: &Room, words: &str) -> bool {
    let called = room.kind.as_deref().or(room.name.as_deref()).unwrap_or_default();
    called
        .split(|sign: char| !sign.is_alphabetic())
        .any(|own| words.split(' ').any(|word| own.eq_ignore_ascii_case(word)))
}

/// The doors that could be other than stairs.
pub fn links(plan: &Plan) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::new();
    let mut places = FxHashMap::default();
    for (id, door) in plan.each_door().filter(|(_, door)| !door.stairs) {
        let rooms = [door.from.min(door.to).index(), door.from.max(door.to).index()];
        let place = *places.entry(rooms).or_insert_with(|| {
            links.push(Link { rooms, doors: Vec::new() });
            links.len() - 1
        });
        if links[place].doors.len() < LANES * MOST_CONTACTS {
            links[place].doors.push(id);
        }
    }
    links
}

/// For each room, the places of its links.
pub fn around(rooms: usize, links: &[Link]) -> Vec<Vec<usize>> {
    let mut around = vec![Vec::new(); rooms];
    for (index, link) in links.iter().enumerate() {
        link.rooms.iter().for_each(|&room| around[room].push(index));
    }
    around
}

/// The rooms that can be reached from one, nearest first, each with the link that it was
/// reached by. It marks them, and passes over those that are marked.
pub fn spread(
    first: usize,
    links: &[Link],
    around: &[Vec<usize>],
    is_marked: &mut [bool],
) -> Vec<(usize, Option<usize>)> {
    let mut order = vec![(first, None)];
    is_marked[first] = true;
    let mut next = 0;
    while let Some(&(room, _)) = order.get(next) {
        for &link in &around[room] {
            let other = links[link].beyond(room);
            if !std::mem::replace(&mut is_marked[other], true) {
                order.push((other, Some(link)));
            }
        }
        next += 1;
    }
    order
}

impl Network {
    /// Every door that is in none of these links is stairs.
    pub fn new(plan: &Plan, links: Vec<Link>) -> Self {
        let mut stairs = vec![0; plan.rooms.len()];
        plan.doors.iter().flat_map(|door| door.ends()).for_each(|room| stairs[room.index()] += 1);
        for link in &links {
            link.rooms.iter().for_each(|&room| stairs[room] -= link.doors.len());
        }
        let size = |(room, stairs): (&Room, usize)| {
            let wanted = match room {
                _ if is_called(room, "boss arena throne courtyard") => 4,
                _ if is_called(room, "hall gallery nave") => 2,
                _ => 1,
            };
            let least = stairs.div_ceil(STAIRS_IN_A_SLOT).max(1);
            Size { least, wanted: least.max(wanted) }
        };
        Self { sizes: plan.rooms.iter().zip(stairs).map(size).collect(), links }
    }

    pub fn around(&self) -> Vec<Vec<usize>> {
        around(self.sizes.len(), &self.links)
    }

    /// The parts that no link joins, each with its rooms' places in the whole.
    pub fn parts(&self) -> Vec<(Self, Vec<usize>)> {
        let around = self.around();
        let mut is_marked = vec![false; self.sizes.len()];
        let mut places = vec![0; self.sizes.len()];
        let mut parts = Vec::new();
        for first in 0..self.sizes.len() {
            if is_marked[first] {
                continue;
            }
            let rooms: Vec<usize> =
                spread(first, &self.links, &around, &mut is_marked).iter().map(|found| found.0).collect();
            rooms.iter().enumerate().for_each(|(place, &room)| places[room] = place);
            let own = rooms.iter().flat_map(|&room| {
                around[room].iter().map(|&link| &self.links[link]).filter(move |link| link.rooms[0] == room)
            });
            let links = own
                .map(|link| Link { rooms: link.rooms.map(|room| places[room]), doors: link.doors.clone() })
                .collect();
            parts.push((Self { sizes: rooms.iter().map(|&room| self.sizes[room]).collect(), links }, rooms));
        }
        parts
    }
}
