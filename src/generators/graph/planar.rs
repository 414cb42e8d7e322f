//! The left-right test of de Fraysseix and Rosenstiehl, as Brandes sets it out: whether a graph can be drawn with no
//! crossing, and how. It recurses as deep as the graph has nodes, which the limit on rooms keeps small.

/// Each node's edges, in the order that they leave it.
pub type Rotations = Vec<Vec<usize>>;

/// A run of back edges that lie on one side, by its lowest and its highest.
#[derive(Clone, Copy, Default)]
struct Interval {
    low: Option<usize>,
    high: Option<usize>,
}

/// Two intervals that must lie on opposite sides.
#[derive(Clone, Copy, Default)]
struct Conflict {
    left: Interval,
    right: Interval,
}

impl Conflict {
    fn swapped(self) -> Self {
        Self { left: self.right, right: self.left }
    }
}

#[derive(Clone, Default)]
struct Edge {
    /// In the direction of the search, once it has been walked.
    ends: Option<[usize; 2]>,
    /// The two least heights that back edges from it, or from beyond it, return to.
    lowest: [i32; 2],
    nesting: i32,
    lowest_edge: usize,
    /// The edge whose side decides this one's, and whether it is then on the other.
    follows: Option<usize>,
    is_flipped: bool,
    stack_height: usize,
}

#[derive(Clone, Default)]
struct Node {
    height: Option<i32>,
    parent_edge: Option<usize>,
    onward: Vec<usize>,
    /// The edges that back edges to it are put before, and after.
    anchors: [usize; 2],
}

struct Test {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    conflicts: Vec<Conflict>,
}

/// `None` if it is not planar. No two edges may join the same nodes.
pub fn rotations(nodes: usize, edges: &[[usize; 2]]) -> Option<Rotations> {
    let mut around = vec![Vec::new(); nodes];
    for (edge, &[a, b]) in edges.iter().enumerate() {
        around[a].push((edge, b));
        around[b].push((edge, a));
    }
    let mut test =
        Test { nodes: vec![Node::default(); nodes], edges: vec![Edge::default(); edges.len()], conflicts: Vec::new() };
    let mut roots = Vec::new();
    for root in 0..nodes {
        if test.nodes[root].height.is_none() {
            roots.push(root);
            test.orient(root, 0, &around);
        }
    }
    test.sort_by_nesting();
    for &root in &roots {
        test.check(root)?;
    }
    for edge in 0..edges.len() {
        if test.settle_side(edge) {
            test.edges[edge].nesting *= -1;
        }
    }
    test.sort_by_nesting();
    let mut rotations = test.nodes.iter().map(|node| node.onward.clone()).collect();
    for root in roots {
        test.arrange(root, &mut rotations);
    }
    Some(rotations)
}

impl Test {
    fn ends(&self, edge: usize) -> [usize; 2] {
        self.edges[edge].ends.expect("the first search walks every edge")
    }

    fn height(&self, node: usize) -> i32 {
        self.nodes[node].height.expect("the first search reaches every node")
    }

    fn lowest(&self, edge: usize) -> i32 {
        self.edges[edge].lowest[0]
    }

    fn sort_by_nesting(&mut self) {
        for node in &mut self.nodes {
            node.onward.sort_by_cached_key(|&edge| self.edges[edge].nesting);
        }
    }

    fn orient(&mut self, node: usize, height: i32, around: &[Vec<(usize, usize)>]) {
        self.nodes[node].height = Some(height);
        for &(edge, other) in &around[node] {
            if self.edges[edge].ends.is_some() {
                continue;
            }
            self.edges[edge].ends = Some([node, other]);
            self.edges[edge].lowest = [self.nodes[other].height.unwrap_or(height), height];
            self.nodes[node].onward.push(edge);
            if self.nodes[other].height.is_none() {
                self.nodes[other].parent_edge = Some(edge);
                self.orient(other, height + 1, around);
            }
            let [first, second] = self.edges[edge].lowest;
            self.edges[edge].nesting = 2 * first + i32::from(second < height);
            if let Some(parent) = self.nodes[node].parent_edge {
                let [least, next] = self.edges[parent].lowest;
                self.edges[parent].lowest = match first.cmp(&least) {
                    std::cmp::Ordering::Less => [first, least.min(second)],
                    std::cmp::Ordering::Greater => [least, next.min(first)],
                    std::cmp::Ordering::Equal => [least, next.min(second)],
                };
            }
        }
    }

    fn check(&mut self, node: usize) -> Option<()> {
        let parent = self.nodes[node].parent_edge;
        for index in 0..self.nodes[node].onward.len() {
            let edge = self.nodes[node].onward[index];
            let [_, other] = self.ends(edge);
            self.edges[edge].stack_height = self.conflicts.len();
            if self.nodes[other].parent_edge == Some(edge) {
                self.check(other)?;
            } else {
                self.edges[edge].lowest_edge = edge;
                self.conflicts
                    .push(Conflict { right: Interval { low: Some(edge), high: Some(edge) }, ..Conflict::default() });
            }
            match parent.filter(|_| self.lowest(edge) < self.height(node)) {
                Some(parent) if index == 0 => self.edges[parent].lowest_edge = self.edges[edge].lowest_edge,
                Some(parent) => self.constrain(edge, parent)?,
                None => {}
            }
        }
        parent.into_iter().for_each(|parent| self.drop_returned(parent));
        Some(())
    }

    /// Puts an interval under another.
    fn append(&mut self, upper: &mut Interval, lower: Interval) {
        match upper.low {
            _ if lower.high.is_none() => return,
            Some(low) => self.edges[low].follows = lower.high,
            None => upper.high = lower.high,
        }
        upper.low = lower.low;
    }

    /// Merges the back edges from beyond an edge with those of its elder siblings.
    fn constrain(&mut self, edge: usize, parent: usize) -> Option<()> {
        let mut merged = Conflict::default();
        while self.conflicts.len() > self.edges[edge].stack_height {
            let own = self.conflicts.pop()?;
            let own = if own.left.high.is_some() { own.swapped() } else { own };
            let low = own.right.low.filter(|_| own.left.high.is_none())?;
            if self.lowest(low) > self.lowest(parent) {
                self.append(&mut merged.right, own.right);
            } else {
                self.edges[low].follows = Some(self.edges[parent].lowest_edge);
            }
        }
        let clashes =
            |test: &Self, interval: Interval| interval.high.is_some_and(|high| test.lowest(high) > test.lowest(edge));
        while let Some(&elder) =
            self.conflicts.last().filter(|elder| clashes(self, elder.left) || clashes(self, elder.right))
        {
            self.conflicts.pop();
            let elder = if clashes(self, elder.right) { elder.swapped() } else { elder };
            if clashes(self, elder.right) {
                return None;
            }
            self.append(&mut merged.right, elder.right);
            self.append(&mut merged.left, elder.left);
        }
        if merged.left.high.is_some() || merged.right.high.is_some() {
            self.conflicts.push(merged);
        }
        Some(())
    }

    /// On going back along an edge, forgets the back edges that end where it begins.
    fn drop_returned(&mut self, edge: usize) {
        let [node, _] = self.ends(edge);
        let height = self.height(node);
        while let Some(&Conflict { left, right }) = self.conflicts.last()
            && [left.low, right.low].into_iter().flatten().map(|low| self.lowest(low)).min() == Some(height)
        {
            self.conflicts.pop();
            left.low.into_iter().for_each(|low| self.edges[low].is_flipped = true);
        }
        let Some(Conflict { mut left, mut right }) = self.conflicts.pop() else { return };
        self.trim(&mut left, right.low, node);
        self.trim(&mut right, left.low, node);
        self.conflicts.push(Conflict { left, right });
        if self.lowest(edge) < height {
            let is_left =
                left.high.is_some_and(|left| right.high.is_none_or(|right| self.lowest(left) > self.lowest(right)));
            self.edges[edge].follows = if is_left { left.high } else { right.high };
        }
    }

    fn trim(&mut self, interval: &mut Interval, opposite: Option<usize>, node: usize) {
        while let Some(high) = interval.high.filter(|&high| self.ends(high)[1] == node) {
            interval.high = self.edges[high].follows;
        }
        if let Some(low) = interval.low.take_if(|_| interval.high.is_none()) {
            self.edges[low].follows = opposite;
            self.edges[low].is_flipped = true;
        }
    }

    /// Whether it lies on the left.
    fn settle_side(&mut self, edge: usize) -> bool {
        let chain: Vec<usize> = std::iter::successors(Some(edge), |&edge| self.edges[edge].follows).collect();
        let mut is_left = false;
        for &edge in chain.iter().rev() {
            is_left ^= self.edges[edge].is_flipped;
            self.edges[edge].is_flipped = is_left;
            self.edges[edge].follows = None;
        }
        is_left
    }

    fn arrange(&mut self, node: usize, rotations: &mut Rotations) {
        for edge in std::mem::take(&mut self.nodes[node].onward) {
            let [_, other] = self.ends(edge);
            if self.nodes[other].parent_edge == Some(edge) {
                rotations[other].insert(0, edge);
                self.nodes[node].anchors = [edge; 2];
                self.arrange(other, rotations);
                continue;
            }
            let is_left = self.edges[edge].is_flipped;
            let anchor = self.nodes[other].anchors[usize::from(!is_left)];
            let place =
                rotations[other].iter().position(|&own| own == anchor).expect("an anchor is one of its node's edges");
            rotations[other].insert(place + usize::from(!is_left), edge);
            if is_left {
                self.nodes[other].anchors[0] = edge;
            }
        }
    }
}
