//! Distances and spanning trees over numbered nodes.

/// The distance of a node that a sweep never reached, and "no such index" in general.
pub(crate) const NONE: u32 = u32::MAX;

/// A breadth-first sweep.
pub(crate) struct Sweep {
    /// Each node's distance from the source.
    pub distances: Vec<u32>,
    /// The nodes reached, in order, up to `tail`.
    queue: Vec<u32>,
    tail: usize,
}

impl Sweep {
    /// `spread` is given each node reached and the distance beyond it, and calls [`reach`](Self::reach) on its neighbours.
    #[inline(always)]
    pub fn new(nodes: usize, source: u32, spread: impl Fn(u32, u32, &mut Self)) -> Self {
        let (mut sweep, mut head) = (Self { distances: vec![NONE; nodes], queue: vec![0; nodes + 1], tail: 0 }, 0);
        sweep.reach(source, 0);
        while head < sweep.tail {
            let node = sweep.queue.as_slice()[head];
            spread(node, sweep.distances.as_slice()[node as usize] + 1, &mut sweep);
            head += 1;
        }
        sweep
    }

    /// It has no branch, since whether a neighbour is new cannot be predicted.
    #[inline(always)]
    pub fn reach(&mut self, node: u32, distance: u32) {
        let known = &mut self.distances.as_mut_slice()[node as usize];
        self.queue.as_mut_slice()[self.tail] = node;
        self.tail += usize::from(*known == NONE);
        *known = if *known < distance { *known } else { distance };
    }

    pub fn farthest(&self) -> u32 {
        self.queue[self.tail - 1]
    }
}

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

/// A list of numbers for each node, in one allocation.
pub(crate) struct Lists {
    starts: Box<[u32]>,
    values: Box<[u32]>,
}

impl Lists {
    /// Groups `[node, value]` pairs by node, keeping their order.
    pub fn new(nodes: usize, pairs: &[[u32; 2]]) -> Self {
        let mut starts = vec![0; nodes + 2];
        for &[node, _] in pairs {
            starts[node as usize + 2] += 1;
        }
        for node in 2..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut values = vec![0; pairs.len()];
        for &[node, value] in pairs {
            values[starts[node as usize + 1] as usize] = value;
            starts[node as usize + 1] += 1;
        }
        Self { starts: starts.into(), values: values.into() }
    }

    /// The edges that meet at each node, by their index.
    pub fn of_edges(nodes: usize, edges: &mut dyn Iterator<Item = [u32; 2]>) -> Self {
        let pairs: Vec<_> = edges.zip(0..).flat_map(|([a, b], edge)| [[a, edge], [b, edge]]).collect();
        Self::new(nodes, &pairs)
    }

    pub fn get(&self, node: u32) -> &[u32] {
        &self.values[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }
}

/// Sorts a short list by a key, keeping the order of ties. The standard sorts are large in wasm.
pub(crate) fn sort_by_key(values: &mut Vec<u32>, key: &dyn Fn(u32) -> i32) {
    let mut keys = Vec::new();
    for value in std::mem::take(values) {
        let own = key(value);
        let place = keys.partition_point(|&other| other <= own);
        keys.insert(place, own);
        values.insert(place, value);
    }
}
