//! Sets of flags as shared binary tries: equal sets are the same number, and a set costs only what it adds.
//!
//! Plain bit sets would need a gigabyte for a level with 100,000 keys in a row, which has only 100,000 states.

use crate::access::Flag;
use rustc_hash::FxHashMap;

/// A node of the trie or, at its foot, the bits of 32 flags. The empty set is 0 at every height.
pub type Set = u32;

pub struct Sets {
    height: u32,
    nodes: Vec<[Set; 2]>,
    known: FxHashMap<(Set, Set), Set>,
}

impl Sets {
    pub fn new(flags: usize) -> Self {
        Self {
            height: flags.div_ceil(32).next_power_of_two().ilog2(),
            nodes: vec![[0, 0]],
            known: FxHashMap::default(),
        }
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    pub fn has(&self, set: Set, Flag(flag): Flag) -> bool {
        let bits = (0..self.height)
            .rev()
            .fold(set, |node, level| self.nodes[node as usize][(flag >> (5 + level)) as usize & 1]);
        bits >> (flag & 31) & 1 == 1
    }

    pub fn with(&mut self, set: Set, Flag(flag): Flag) -> Set {
        self.insert(set, flag, self.height)
    }

    fn insert(&mut self, node: Set, flag: u32, height: u32) -> Set {
        let Some(below) = height.checked_sub(1) else { return node | 1 << (flag & 31) };
        let mut children = self.nodes[node as usize];
        let side = (flag >> (5 + below)) as usize & 1;
        children[side] = self.insert(children[side], flag, below);
        *self.known.entry(children.into()).or_insert_with(|| {
            self.nodes.push(children);
            self.nodes.len() as Set - 1
        })
    }
}
