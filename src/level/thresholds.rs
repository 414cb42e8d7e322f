//! The doors between touching rooms, by the edge that they stand on.

use super::Plan;
use crate::graph::Lists;
use crate::grid::Cell;
use crate::id::{DoorId, Id, ids};
use rustc_hash::FxHashMap;

ids! {
    struct EdgeId;
}

pub(crate) struct Thresholds {
    edges: FxHashMap<[Cell; 2], EdgeId>,
    doors: Lists<EdgeId, DoorId>,
}

/// The same from either side.
fn edge(a: Cell, b: Cell) -> [Cell; 2] {
    if (a.0, a.1) < (b.0, b.1) { [a, b] } else { [b, a] }
}

impl Thresholds {
    pub fn new(plan: &Plan) -> Self {
        let mut edges = FxHashMap::default();
        let mut pairs = Vec::new();
        for (id, door) in plan.each_door() {
            if let [a, b] = door.path[..] {
                let new = EdgeId::at(edges.len());
                pairs.push((*edges.entry(edge(a, b)).or_insert(new), id));
            }
        }
        Self { doors: Lists::new(edges.len(), &pairs), edges }
    }

    pub fn between(&self, a: Cell, b: Cell) -> Option<&[DoorId]> {
        self.edges.get(&edge(a, b)).map(|&edge| self.doors.get(edge))
    }

    /// The doors of each edge that has several.
    pub fn shared(&self) -> impl Iterator<Item = &[DoorId]> {
        EdgeId::all(self.edges.len()).map(|edge| self.doors.get(edge)).filter(|doors| doors.len() > 1)
    }
}
