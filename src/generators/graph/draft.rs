//! A first drawing, which is sprawling but always exists.
//!
//! A spanning tree hangs from its root, with each room a bar over its children. Every other link hangs a column from each of
//! its rooms. Those come in pairs that nest like brackets, so each pair can be joined below all that lies between them.

use super::Slots;
use super::network::{Network, spread};
use super::planar::Rotations;
use crate::grid::Cell;

struct Draft<'a> {
    network: &'a Network,
    rotations: &'a Rotations,
    /// The link by which each room hangs in the tree.
    parents: Vec<Option<usize>>,
    slots: Slots,
    /// The lowest row in use in each column so far.
    floors: Vec<i32>,
    /// For each link, the top of its first column, once that is there.
    hanging: Vec<Option<Cell>>,
}

pub fn draft(network: &Network, rotations: &Rotations, root: usize) -> Slots {
    let rooms = network.sizes.len();
    let mut parents = vec![None; rooms];
    for (room, link) in spread(root, &network.links, rotations, &mut vec![false; rooms]) {
        parents[room] = link;
    }
    let hanging = vec![None; network.links.len()];
    let mut draft = Draft { network, rotations, parents, slots: vec![Vec::new(); rooms], floors: Vec::new(), hanging };
    draft.hang(root, 0);
    // Magnified, each pair of slots that touch becomes several.
    let times = network.links.iter().map(|link| link.contacts()).fold(1, usize::max) as i32;
    let magnified = |&slot: &Cell| (0..times * times).map(move |part| slot * times + Cell(part % times, part / times));
    draft.slots.iter().map(|own| own.iter().flat_map(magnified).collect()).collect()
}

impl Draft<'_> {
    fn hang(&mut self, room: usize, row: i32) {
        let links = &self.rotations[room];
        let after_parent = links.iter().position(|&link| Some(link) == self.parents[room]).map_or(0, |place| place + 1);
        let first = self.floors.len();
        let mut last = first + self.network.sizes[room].least - 1;
        for &link in links[after_parent..].iter().chain(&links[..after_parent.saturating_sub(1)]) {
            let other = self.network.links[link].beyond(room);
            let top = Cell(self.floors.len() as i32, row);
            last = last.max(self.floors.len());
            if self.parents[other] == Some(link) {
                self.hang(other, row + 1);
                continue;
            }
            self.floors.push(row);
            if let Some(earlier) = self.hanging[link].replace(top) {
                self.join([(other, earlier), (room, top)]);
            }
        }
        self.floors.resize(self.floors.len().max(last + 1), row);
        self.slots[room].extend((first..=last).map(|column| Cell(column as i32, row)));
    }

    fn join(&mut self, [(left, from), (right, to)]: [(usize, Cell); 2]) {
        let between = &mut self.floors[from.0 as usize..];
        let row = between.iter().fold(0, |lowest, &floor| floor.max(lowest)) + 1;
        between.fill(row);
        for (room, top) in [(left, from), (right, to)] {
            self.slots[room].extend((top.1 + 1..row).map(|y| Cell(top.0, y)));
        }
        for x in from.0..=to.0 {
            self.slots[if 2 * x <= from.0 + to.0 { left } else { right }].push(Cell(x, row));
        }
    }
}
