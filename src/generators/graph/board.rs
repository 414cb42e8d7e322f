//! Slots on a board, and pulling them together.
//!
//! A slot changes hands at random, provided that every room stays whole and touches those that it must. Fewer slots are
//! likelier, and ever more so as the board cools, so rooms that are drawn out pull their neighbours in.

use super::Slots;
use super::network::{Network, Size};
use crate::grid::Cell;
use crate::rng::Rng;

const EMPTY: u16 = u16::MAX;
/// Around the board, and never changed.
const RIM: usize = 2;

/// What a room's first slot too many costs, each further one more than the last, and one too few.
const EXTRA: i32 = 10;
const RISING: i32 = 2;
const LACKING: i32 = 14;
/// What is gained where two rooms touch, and where a large room fills in a corner of its own.
const SNUG: i32 = 1;
const SQUAT: i32 = 10;

/// In spots looked at, for one squeeze. Rooms nested very deep would take minutes, so they are left looser.
const MOST_SQUEEZING: usize = 3_000_000;

pub struct Board {
    width: usize,
    corner: Cell,
    owners: Vec<u16>,
    is_fixed: Vec<bool>,
    /// The spots in use, in no order, and the place of each among them.
    used: Vec<u32>,
    places: Vec<u32>,
    sizes: Vec<Size>,
    counts: Vec<usize>,
    /// For each two rooms, how many more pairs of their slots touch than must.
    spare: Vec<i16>,
    /// The same, for how many must.
    needed: Vec<u8>,
    /// For each pattern of a spot's eight neighbours, whether those beside it are one patch without it.
    is_simple: [bool; 256],
}

/// Clockwise from north. The even ones share a side.
const RING: [Cell; 8] =
    [Cell(0, -1), Cell(1, -1), Cell(1, 0), Cell(1, 1), Cell(0, 1), Cell(-1, 1), Cell(-1, 0), Cell(-1, -1)];

fn is_simple(pattern: usize) -> bool {
    let has = |place: usize| pattern >> (place % 8) & 1 == 1;
    (0..8).step_by(2).filter(|&side| has(side) && !(has(side + 1) && has(side + 2))).count() == 1
}

fn size_cost(count: usize, size: Size) -> i32 {
    match count as i32 - size.wanted as i32 {
        lacking @ ..0 => -lacking * LACKING,
        extra @ 0..6 => extra * EXTRA + RISING * extra * (extra - 1) / 2,
        extra => extra * (EXTRA + 5 * RISING) - 15 * RISING,
    }
}

impl Board {
    /// It has so many empty slots all around. The slots of `fixed` never change hands.
    pub fn new(network: &Network, slots: &Slots, fixed: &[Cell], margin: usize) -> Self {
        let [low, high] = Cell::bounds(slots.iter().flatten().copied());
        let [width, height] = <[i32; 2]>::from(high - low).map(|span| span as usize + 1 + 2 * (margin + RIM));
        let rooms = slots.len();
        let is_rim = |spot: usize| {
            [(spot % width, width), (spot / width, height)].iter().any(|&(at, length)| at < RIM || at >= length - RIM)
        };
        let mut board = Self {
            width,
            corner: low - Cell(1, 1) * (margin + RIM) as i32,
            owners: vec![EMPTY; width * height],
            is_fixed: (0..width * height).map(is_rim).collect(),
            used: Vec::new(),
            places: vec![0; width * height],
            sizes: network.sizes.clone(),
            counts: vec![0; rooms],
            spare: vec![0; rooms * rooms],
            needed: vec![0; rooms * rooms],
            is_simple: std::array::from_fn(is_simple),
        };
        for link in &network.links {
            let pair = board.pair(link.rooms[0] as u16, link.rooms[1] as u16);
            board.spare[pair] = -(link.contacts() as i16);
            board.needed[pair] = link.contacts() as u8;
        }
        for (room, own) in slots.iter().enumerate() {
            own.iter().for_each(|&slot| board.give(board.spot(slot), room as u16));
        }
        for &slot in fixed {
            let spot = board.spot(slot);
            board.is_fixed[spot] = true;
        }
        board
    }

    fn spot(&self, slot: Cell) -> usize {
        let Cell(x, y) = slot - self.corner;
        y as usize * self.width + x as usize
    }

    fn pair(&self, a: u16, b: u16) -> usize {
        usize::from(a.min(b)) * self.counts.len() + usize::from(a.max(b))
    }

    fn beside(&self, spot: usize) -> [usize; 4] {
        [spot - self.width, spot + 1, spot + self.width, spot - 1]
    }

    pub fn slots(&self) -> Slots {
        let mut spots = self.used.clone();
        spots.sort_by_cached_key(|&spot| spot as i32);
        let mut slots = vec![Vec::new(); self.counts.len()];
        for spot in spots.into_iter().map(|spot| spot as usize) {
            slots[usize::from(self.owners[spot])]
                .push(self.corner + Cell((spot % self.width) as i32, (spot / self.width) as i32));
        }
        slots
    }

    pub fn used(&self) -> usize {
        self.used.len()
    }

    /// How far its rooms are from their sizes.
    pub fn cost(&self) -> i32 {
        self.counts.iter().zip(&self.sizes).map(|(&count, &size)| size_cost(count, size)).sum()
    }

    fn give(&mut self, spot: usize, new: u16) {
        let old = std::mem::replace(&mut self.owners[spot], new);
        for other in self.beside(spot).map(|spot| self.owners[spot]).into_iter().filter(|&other| other != EMPTY) {
            for (room, change) in [(old, -1), (new, 1)] {
                if room != EMPTY && room != other {
                    let pair = self.pair(room, other);
                    self.spare[pair] += change;
                }
            }
        }
        if old == EMPTY {
            self.places[spot] = self.used.len() as u32;
            self.used.push(spot as u32);
        } else {
            self.counts[usize::from(old)] -= 1;
        }
        if new == EMPTY {
            let place = self.places[spot];
            self.used.swap_remove(place as usize);
            if let Some(&moved) = self.used.get(place as usize) {
                self.places[moved as usize] = place;
            }
        } else {
            self.counts[usize::from(new)] += 1;
        }
    }

    /// Whether a room stays in one piece, with no hole, if it gains or loses a spot.
    fn stays_whole(&self, spot: usize, room: u16) -> bool {
        let has = |Cell(x, y): Cell| {
            self.owners[spot.wrapping_add_signed(y as isize * self.width as isize + x as isize)] == room
        };
        self.is_simple[RING.into_iter().enumerate().map(|(place, step)| usize::from(has(step)) << place).sum::<usize>()]
    }

    /// What a room's having a spot adds to the cost, if it has so many others.
    fn cost_of_spot(&self, room: u16, others: usize, around: [u16; 4]) -> i32 {
        let size = self.sizes[usize::from(room)];
        let own = around.iter().filter(|&&other| other == room).count() as i32;
        let foreign = around.iter().filter(|&&other| other != EMPTY).count() as i32 - own;
        let squatness = if size.wanted > size.least && others <= size.wanted { own - 1 } else { 0 };
        size_cost(others + 1, size) - size_cost(others, size) - SNUG * foreign - SQUAT * squatness
    }

    /// Whether a room can give a spot up to another and still touch all that it must.
    fn can_spare(&self, old: u16, new: u16, around: [u16; 4]) -> bool {
        let count = |room: u16| around.iter().filter(|&&other| other == room).count() as i16;
        around
            .into_iter()
            .filter(|&other| other != EMPTY && other != old)
            .all(|other| self.spare[self.pair(old, other)] + if other == new { count(old) } else { 0 } >= count(other))
    }

    /// Tries so many changes. One that costs 1 more is made with a chance of `warmth` in 256, and each further unit likewise.
    pub fn shake(&mut self, tries: usize, warmth: u32, rng: &mut Rng) {
        let mut chances = [1 << 12; 48];
        for rise in 1..chances.len() {
            chances[rise] = chances[rise - 1] * warmth / 256;
        }
        for _ in 0..tries {
            let roll = rng.word();
            let chosen = self.used[((u64::from(roll >> 15) * self.used.len() as u64) >> 17) as usize] as usize;
            // Its owner takes a neighbour, or gives it up.
            let (spot, new) = match roll >> 12 & 7 {
                side @ 0..4 => (self.beside(chosen)[side as usize], self.owners[chosen]),
                _ => (chosen, EMPTY),
            };
            let old = self.owners[spot];
            if old == new
                || old != EMPTY && self.counts[usize::from(old)] <= self.sizes[usize::from(old)].least
                || self.is_fixed[spot]
            {
                continue;
            }
            let around = self.beside(spot).map(|spot| self.owners[spot]);
            let mut rise = 0;
            if old != EMPTY {
                rise -= self.cost_of_spot(old, self.counts[usize::from(old)] - 1, around);
            }
            if new != EMPTY {
                rise += self.cost_of_spot(new, self.counts[usize::from(new)], around);
            }
            let is_lucky = roll & 0xfff < chances[rise.clamp(0, 47) as usize];
            if is_lucky
                && (old == EMPTY || self.can_spare(old, new, around) && self.stays_whole(spot, old))
                && (new == EMPTY || self.stays_whole(spot, new))
            {
                self.give(spot, new);
            }
        }
    }

    /// Shortens each room that is drawn out, wherever all that hangs on one end of it can slide toward the other.
    /// Single changes would take very long to move so much. Returns how many spots it looked at.
    pub fn squeeze(&mut self, rng: &mut Rng) -> usize {
        let mut is_moving = vec![false; self.owners.len()];
        let mut spots = self.used.clone();
        rng.shuffle(&mut spots);
        let mut work = 0;
        for spot in spots.into_iter().map(|spot| spot as usize) {
            if work > MOST_SQUEEZING {
                break;
            }
            let first = rng.index(4);
            for side in [first, (first + 1) % 4] {
                let mut moving = Vec::new();
                while self.can_merge(spot, side, 0) && self.gather(spot, side, &mut moving, &mut is_moving) {
                    let owners: Vec<u16> = moving.iter().map(|&spot| self.owners[spot]).collect();
                    moving.iter().for_each(|&spot| self.give(spot, EMPTY));
                    for (&spot, owner) in moving.iter().zip(owners) {
                        self.give(self.beside(spot)[side], owner);
                    }
                    work += 4 * moving.len();
                }
                work += moving.len();
            }
        }
        work
    }

    /// Whether a spot can slide onto the next one, which its room has too, after so many others of that room have.
    fn can_merge(&self, spot: usize, side: usize, merged: usize) -> bool {
        let room = self.owners[spot];
        room != EMPTY
            && self.owners[self.beside(spot)[side]] == room
            && self.counts[usize::from(room)] > self.sizes[usize::from(room)].wanted + merged
    }

    /// Finds all that has to slide with a spot, and returns whether the one ahead of it can stay.
    fn gather(&self, first: usize, side: usize, moving: &mut Vec<usize>, is_moving: &mut [bool]) -> bool {
        let staying = self.beside(first)[side];
        let mut merged = vec![0; self.counts.len()];
        let mut is_free = true;
        moving.clear();
        moving.push(first);
        is_moving[first] = true;
        let mut next = 0;
        while let Some(&spot) = moving.get(next).filter(|_| is_free) {
            let room = self.owners[spot];
            for (toward, beside) in self.beside(spot).into_iter().enumerate() {
                let other = self.owners[beside];
                let needed = if other == EMPTY { 0 } else { self.needed[self.pair(room, other)] };
                // Two meetings of the same rooms could become one.
                is_free &= needed <= 1 && !(toward == side && self.is_fixed[beside]);
                if other == EMPTY || is_moving[beside] {
                    continue;
                }
                if toward == side && other == room && self.can_merge(spot, side, merged[usize::from(room)]) {
                    merged[usize::from(room)] += 1;
                } else if toward == side || other == room || needed > 0 {
                    is_moving[beside] = true;
                    moving.push(beside);
                    is_free &= beside != staying;
                }
            }
            next += 1;
        }
        moving.iter().for_each(|&spot| is_moving[spot] = false);
        is_free
    }
}
