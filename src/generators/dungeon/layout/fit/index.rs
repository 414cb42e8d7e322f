//! What lies where, by buckets of the plane. They wrap round, so the ground has no edge.
//!
//! Nothing may depend on the order in which it finds things, or a quicker index would change levels.

use super::block::Block;
use crate::id::{DoorId, RoomId};

/// A bucket is 2 to this power cells each way.
const SHIFT: i32 = 3;
const BUCKETS_ACROSS: i32 = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Room(RoomId),
    /// One straight leg of a door's corridor.
    Leg(DoorId, u8),
}

#[derive(Clone, Copy)]
struct Entry {
    block: Block,
    part: Part,
    /// The next entry of its bucket, or one that does not exist.
    next: u32,
}

pub struct Index {
    heads: Vec<u32>,
    entries: Vec<Entry>,
    vacant: Vec<u32>,
}

fn for_each_bucket(Block { low, high }: Block, mut visit: impl FnMut(usize) -> bool) -> bool {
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
        let heads = vec![u32::MAX; (BUCKETS_ACROSS * BUCKETS_ACROSS) as usize];
        Self { heads, entries: Vec::with_capacity(512), vacant: Vec::new() }
    }

    pub fn insert(&mut self, part: Part, block: Block) {
        for_each_bucket(block, |bucket| {
            let entry = Entry { block, part, next: self.heads[bucket] };
            if let Some(vacant) = self.vacant.pop() {
                self.entries[vacant as usize] = entry;
                self.heads[bucket] = vacant;
            } else {
                self.heads[bucket] = self.entries.len() as u32;
                self.entries.push(entry);
            }
            false
        });
    }

    pub fn remove(&mut self, part: Part, block: Block) {
        for_each_bucket(block, |bucket| {
            let mut before = None;
            let mut at = self.heads[bucket] as usize;
            while self.entries[at].part != part {
                before = Some(at);
                at = self.entries[at].next as usize;
            }
            let next = self.entries[at].next;
            match before {
                Some(before) => self.entries[before].next = next,
                None => self.heads[bucket] = next,
            }
            self.vacant.push(at as u32);
            false
        });
    }

    /// Whether `accepts` anything that reaches into a block. It may be asked of a part more than once.
    pub fn any(&self, block: Block, mut accepts: impl FnMut(Part, Block) -> bool) -> bool {
        for_each_bucket(block, |bucket| {
            let mut at = self.heads[bucket];
            while let Some(entry) = self.entries.get(at as usize) {
                if entry.block.meets(block) && accepts(entry.part, entry.block) {
                    return true;
                }
                at = entry.next;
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
