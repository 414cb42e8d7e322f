//! Spanning trees and lists over numbered nodes.

use crate::id::Id;
use std::marker::PhantomData;

/// The distance of a node that a sweep never reached.
pub(crate) const UNREACHED: u32 = u32::MAX;

/// Disjoint areas that can be joined: the heart of Kruskal's spanning tree.
pub(crate) struct Areas {
    /// A node's parent, or minus the size of its area if it is the root.
    parents: Box<[i32]>,
}

impl Areas {
    pub fn new(nodes: usize) -> Self {
        Self { parents: vec![-1; nodes].into() }
    }

    pub fn root(&mut self, mut node: u32) -> u32 {
        while self.parents[node as usize] >= 0 {
            let parent = self.parents[node as usize] as u32;
            if self.parents[parent as usize] >= 0 {
                self.parents[node as usize] = self.parents[parent as usize];
            }
            node = parent;
        }
        node
    }

    /// Whether the two were apart until now.
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a) as usize, self.root(b) as usize);
        if a != b {
            let (large, small) = if self.parents[a] <= self.parents[b] { (a, b) } else { (b, a) };
            self.parents[large] += self.parents[small];
            self.parents[small] = large as i32;
        }
        a != b
    }
}

/// A list of values for each thing that has an id, in one allocation.
pub(crate) struct Lists<I, T> {
    starts: Box<[u32]>,
    values: Box<[T]>,
    id: PhantomData<I>,
}

impl<I: Id, T: Copy + Default> Lists<I, T> {
    /// Groups values by their ids, of which there are `count`, keeping their order.
    pub fn new(count: usize, pairs: &[(I, T)]) -> Self {
        let mut starts = vec![0; count + 2];
        for (id, _) in pairs {
            starts[id.index() + 2] += 1;
        }
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut values = vec![T::default(); pairs.len()];
        for &(id, value) in pairs {
            let next = &mut starts[id.index() + 1];
            values[*next as usize] = value;
            *next += 1;
        }
        Self { starts: starts.into(), values: values.into(), id: PhantomData }
    }

    pub fn get(&self, id: I) -> &[T] {
        &self.values[self.starts[id.index()] as usize..self.starts[id.index() + 1] as usize]
    }
}
