//! Turns what a rule makes into the few moves that the layout knows, so that it needs to know no rule.

use super::change::Change;
use super::names::Slots;
use super::pattern::Pattern;
use crate::Result;

/// Rooms and doors are named by their slot in the rule.
pub enum Move {
    /// The very first room.
    Found,
    Remove(usize),
    Split {
        room: usize,
        half: usize,
        door: usize,
    },
    Sprout {
        parent: usize,
        room: usize,
        door: usize,
    },
    /// A chain of new rooms, perhaps none, between two placed ones. It takes over the corridor of the door that it
    /// replaces, or else finds a way of its own.
    Ear {
        rooms: Vec<usize>,
        doors: Vec<usize>,
        replaces: Option<usize>,
    },
}

struct Plotter {
    placed: Vec<bool>,
    /// The new doors still to lay, and their ends.
    waiting: Vec<(usize, [usize; 2])>,
    moves: Vec<Move>,
}

pub fn plot(pattern: &Pattern, change: &Change, slots: &Slots) -> Result<Vec<Move>> {
    let new_doors = change.doors.iter().filter(|door| door.slot >= pattern.doors.len());
    let mut plotter = Plotter {
        placed: (0..slots.rooms.len()).map(|slot| slot < pattern.rooms.len().max(1)).collect(),
        waiting: new_doors.map(|door| (door.slot, door.ends)).collect(),
        moves: if pattern.rooms.is_empty() { vec![Move::Found] } else { Vec::new() },
    };
    check(pattern, change, slots)?;
    for (room, half) in change.rooms.iter().filter_map(|half| Some((half.split?, half.slot))) {
        let index = plotter.waiting.iter().position(|(_, ends)| ends.contains(&room) && ends.contains(&half));
        let Some(index) = index else {
            return Err(refusal!(Missing, "the halves of \"{}\" need a door between them", slots.rooms[room]));
        };
        plotter.placed[half] = true;
        let (door, _) = plotter.waiting.remove(index);
        plotter.moves.push(Move::Split { room, half, door });
    }
    for &door in &change.removed {
        let [from, to] = pattern.doors[door].ends;
        if !plotter.lay_ear(from, Some(to), Some(door)) {
            plotter.moves.push(Move::Remove(door));
        }
    }
    // Ears go first, while there is the most space to route them.
    while (0..slots.rooms.len()).any(|from| plotter.placed[from] && plotter.lay_ear(from, None, None))
        || plotter.sprout()
    {}
    for (placed, name) in plotter.placed.iter().zip(&slots.rooms) {
        ensure!(placed, Invalid, "no chain of doors leads to the new room \"{name}\"");
    }
    Ok(plotter.moves)
}

fn check(pattern: &Pattern, change: &Change, slots: &Slots) -> Result<()> {
    for room in &change.rooms {
        let name = &slots.rooms[room.slot];
        if room.only_if.is_some() {
            let doors = change.doors.iter().filter(|door| door.ends.contains(&room.slot)).count();
            let dead_end = doors == 1 && room.split.is_none() && room.slot > 0;
            ensure!(dead_end, Invalid, "\"{name}\" has an \"if\", so it must be a dead end with one door");
        }
        if let Some(whole) = room.split {
            let mut altered = change.removed.iter().chain(change.doors.iter().map(|door| &door.slot));
            let clash = altered.any(|&door| pattern.doors.get(door).is_some_and(|test| test.ends.contains(&whole)));
            let twice = change.rooms.iter().filter(|other| other.split == room.split).count() > 1;
            ensure!(
                !clash && !twice,
                Invalid,
                "the room that \"{name}\" splits cannot be split again or have its old doors altered"
            );
        }
    }
    Ok(())
}

impl Plotter {
    /// Lays the shortest chain from a placed room, through unplaced ones, to `to` or any other placed room.
    fn lay_ear(&mut self, from: usize, to: Option<usize>, replaces: Option<usize>) -> bool {
        let mut chains = vec![(vec![from], Vec::new())];
        let mut next = 0;
        while let Some((rooms, doors)) = chains.get(next).cloned() {
            let tip = rooms[rooms.len() - 1];
            if tip != from && self.placed[tip] {
                for &room in &rooms {
                    self.placed[room] = true;
                }
                self.waiting.retain(|(door, _)| !doors.contains(door));
                self.moves.push(Move::Ear { rooms, doors, replaces });
                return true;
            }
            for &(door, [a, b]) in self.waiting.iter().filter(|(_, ends)| ends.contains(&tip)) {
                let other = if a == tip { b } else { a };
                let wanted = !self.placed[other] || to.is_none_or(|to| to == other);
                if wanted && chains.iter().all(|(rooms, _)| !rooms.contains(&other)) {
                    chains.push(([&rooms[..], &[other]].concat(), [&doors[..], &[door]].concat()));
                }
            }
            next += 1;
        }
        false
    }

    fn sprout(&mut self) -> bool {
        let Some(index) = self.waiting.iter().position(|(_, [a, b])| self.placed[*a] != self.placed[*b]) else {
            return false;
        };
        let (door, [a, b]) = self.waiting.remove(index);
        let (parent, room) = if self.placed[a] { (a, b) } else { (b, a) };
        self.placed[room] = true;
        self.moves.push(Move::Sprout { parent, room, door });
        true
    }
}
