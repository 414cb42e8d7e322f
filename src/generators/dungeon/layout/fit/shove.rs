//! Pushing things apart in one direction. Legs that run that way stretch or shrink. Rooms and the legs across it are
//! rigid: each pushes what lies ahead, and a room and the legs that leave it move as one. So doors keep their places
//! in the walls, and no corridor gains a bend.

use super::block::{Block, opposite};
use super::corridor::Corridor;
use super::index::Part;
use super::sprout::Site;
use super::{FitLayout, Floor};
use crate::grid::{Cell, SQUARE_STEPS};
use crate::id::{DoorId, RoomId};
use rustc_hash::FxHashMap;

/// How many pushes may be made to clear one block.
const MOST_PUSHES: usize = 6;

/// A push worked out in full, but not yet made.
pub struct Shove {
    /// Each with its shift.
    rooms: Vec<(RoomId, Cell)>,
    corridors: Vec<(DoorId, Corridor)>,
    /// The parts that it moves, and the cells that it adds to corridors.
    cost: i32,
}

impl FitLayout {
    fn block_of(&self, part: Part) -> Block {
        match part {
            Part::Room(room) => self.floor(room).block(),
            Part::Leg(door, leg) => self.corridor(door).block(leg.into()),
        }
    }

    fn is_rigid(&self, part: Part, side: usize) -> bool {
        match part {
            Part::Room(_) => true,
            Part::Leg(door, leg) => self.corridor(door).heading(leg.into()) % 2 != side % 2,
        }
    }

    /// Each of a door's rooms, and the leg that meets it.
    fn joints(&self, door: DoorId) -> [[Part; 2]; 2] {
        let [from, to] = self.graph.ends(door).map(Part::Room);
        [[from, Part::Leg(door, 0)], [to, Part::Leg(door, self.corridor(door).legs as u8 - 1)]]
    }

    /// The least that must move for a part to go so far toward a side; `None` if that is too much, or an anchor.
    pub(super) fn plan(&self, first: Part, side: usize, distance: i32, anchors: &[RoomId]) -> Option<Shove> {
        if !self.is_rigid(first, side) {
            return None;
        }
        let mut moves = FxHashMap::default();
        let mut waiting = std::collections::BinaryHeap::from([(distance, first)]);
        // Nothing moves farther than what pushes it, so taking the farthest first settles each part once.
        while let Some((distance, part)) = waiting.pop() {
            if moves.contains_key(&part) {
                continue;
            }
            moves.insert(part, distance);
            let doors = match &part {
                Part::Room(room) if anchors.contains(room) => return None,
                Part::Room(room) => self.graph.exits(*room),
                Part::Leg(door, _) => std::slice::from_ref(door),
            };
            if moves.len() > self.licence.strength() {
                return None;
            }
            for [room, leg] in doors.iter().flat_map(|&door| self.joints(door)) {
                if (part == room || part == leg) && self.is_rigid(leg, side) {
                    waiting.push((distance, if part == room { leg } else { room }));
                }
            }
            let own = self.block_of(part);
            self.index.visit(own.widened(side).extended(side, distance + 1), |other, block| {
                let gap = own.gap(side, block);
                if gap >= 0 && self.is_rigid(other, side) {
                    waiting.push((distance + 1 - gap.max(1), other));
                }
            });
        }
        self.shove_of(side, &moves)
    }

    /// `None` if these moves would stretch a corridor too far.
    fn shove_of(&self, side: usize, moves: &FxHashMap<Part, i32>) -> Option<Shove> {
        let shift = |part: Part| SQUARE_STEPS[side] * moves.get(&part).copied().unwrap_or(0);
        let mut shove = Shove { rooms: Vec::new(), corridors: Vec::new(), cost: moves.len() as i32 };
        let mut doors: Vec<DoorId> = Vec::new();
        for &part in moves.keys() {
            match part {
                Part::Room(room) => {
                    shove.rooms.push((room, shift(part)));
                    doors.extend(self.graph.exits(room));
                }
                Part::Leg(door, _) => doors.push(door),
            }
        }
        doors.sort_by_cached_key(|door| door.0 as i32);
        doors.dedup();
        for door in doors {
            let ends = self.graph.ends(door);
            let old = self.corridor(door);
            let mut new = old;
            for (index, point) in new.points_mut().iter_mut().enumerate() {
                *point = *point
                    + match index {
                        0 => shift(Part::Room(ends[0])),
                        _ if index == old.legs => shift(Part::Room(ends[1])),
                        // Of the two legs at a bend, only the rigid one has moved.
                        _ => shift(Part::Leg(door, index as u8 - 1)) + shift(Part::Leg(door, index as u8)),
                    };
            }
            if new.length() > old.length().max(self.licence.longest_corridor()) {
                return None;
            }
            shove.cost += new.length() - old.length();
            shove.corridors.push((door, new));
        }
        Some(shove)
    }

    pub(super) fn make_cheapest<const COUNT: usize>(&mut self, shoves: [Option<Shove>; COUNT]) -> Option<()> {
        for shove in &shoves {
            self.work += shove.as_ref().map_or(self.licence.strength(), |shove| 4 * shove.corridors.len()) as u64;
        }
        let shove = shoves.into_iter().flatten().min_by_key(|shove| shove.cost)?;
        for (room, shift) in shove.rooms {
            let Floor { form, centre } = self.floor(room).clone();
            self.set_floor(room, Floor { form, centre: centre + shift });
        }
        for (door, corridor) in shove.corridors {
            self.set_corridor(door, Some(corridor));
        }
        Some(())
    }

    /// Pushes everything off a site but the anchors, of which the first is its parent, and the door that it is in.
    pub(super) fn clear_site(&mut self, site: &Site, anchors: &[RoomId], door: Option<DoorId>) -> Option<()> {
        for _ in 0..MOST_PUSHES {
            let mut intruder: Option<(Part, Block)> = None;
            for (block, own) in [(site.floor.block().grown(1), None), (site.corridor.clearance(0), Some(anchors[0]))] {
                self.index.visit(block, |part, _| {
                    let belongs =
                        own.map(Part::Room) == Some(part) || door.map(|door| Part::Leg(door, 0)) == Some(part);
                    if !belongs && intruder.is_none_or(|(first, _)| part < first) {
                        intruder = Some((part, block));
                    }
                });
            }
            let Some((part, block)) = intruder else { return Some(()) };
            let back = self.block_of(part);
            let out = |side: usize| self.plan(part, side, block.front(side) + back.front(opposite(side)) + 1, anchors);
            self.make_cheapest([0, 1, 2, 3].map(out))?;
        }
        None
    }
}
