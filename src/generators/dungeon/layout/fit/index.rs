//! What lies where, by buckets of the plane. They wrap round, so the ground has no edge.
//!
//! Nothing may depend on the order in which it finds things, or a quicker index would change levels.

use super::block::Block;
use crate::id::{DoorId, RoomId};

/// A bucket is 2 to this power cells each way.
const SHIFT: i32 = 4;
const BUCKETS_ACROSS: i32 = 32;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Room(RoomId),
    /// One straight leg of a door's corridor.
    Leg(DoorId, u8),
}

pub struct Index {
    /// For each bucket, its place in `lists`. The first list stays empty.
    places: Vec<u16>,
    lists: Vec<Vec<(Block, Part)>>,
}

/// Visits each bucket that a block reaches into, until one gives true.
fn any_bucket(Block { low, high }: Block, mut visit: impl FnMut(usize) -> bool) -> bool {
    let wrapped = |line: i32| line & (BUCKETS_ACROSS - 1);
    for y in low.1 >> SHIFT..(high.1 >> SHIFT) + 1 {
        for x in low.0 >> SHIFT..(high.0 >> SHIFT) + 1 {
            if visit((wrapped(y) * BUCKETS_ACROSS + wrapped(x)) as usize) {
                return true;
            }
        }
    }
    false
}

impl Index {
    pub fn new() -> Self {
        Self { places: vec![0; (BUCKETS_ACROSS * BUCKETS_ACROSS) as usize], lists: vec![Vec::new()] }
    }

    pub fn insert(&mut self, part: Part, block: Block) {
        any_bucket(block, |bucket| {
            if self.places[bucket] == 0 {
                self.places[bucket] = self.lists.len() as u16;
                self.lists.push(Vec::with_capacity(20));
            }
            self.lists[usize::from(self.places[bucket])].push((block, part));
            false
        });
    }

    pub fn remove(&mut self, part: Part, block: Block) {
        any_bucket(block, |bucket| {
            self.lists[usize::from(self.places[bucket])].retain(|&(_, other)| other != part);
            false
        });
    }

    /// Whether `accepts` anything that reaches into a block. It may be asked of a part more than once.
    pub fn any(&self, block: Block, mut accepts: impl FnMut(Part, Block) -> bool) -> bool {
        any_bucket(block, |bucket| {
            for chunk in self.lists[usize::from(self.places[bucket])].chunks(32) {
                // Which ones meet it cannot be predicted, so they are found without a branch.
                let mut meeting = 0u32;
                for (index, (other, _)) in chunk.iter().enumerate() {
                    meeting |= u32::from(other.meets(block)) << index;
                }
                while let Some(&(other, part)) = chunk.get(meeting.trailing_zeros() as usize) {
                    if accepts(part, other) {
                        return true;
                    }
                    meeting &= meeting - 1;
                }
            }
            false
        })
    }

    /// Visits all that reaches into a block, some of it more than once.
    pub fn visit(&self, block: Block, mut visit: impl FnMut(Part, Block)) {
        self.any(block, |part, block| {
            visit(part, block);
            false
        });
    }
}
