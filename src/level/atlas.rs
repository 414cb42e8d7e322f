//! Which room or corridor each cell belongs to. Building it checks a plan's geometry.

use super::Plan;
use crate::Result;
use crate::graph::Lists;
use crate::grid::{Cell, CellMap};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Room(u32),
    Corridor(u32),
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Room(room) => write!(formatter, "room {room}"),
            Self::Corridor(door) => write!(formatter, "door {door}"),
        }
    }
}

pub(crate) struct Atlas {
    /// Twice a room's index, or twice a door's plus one.
    owners: CellMap,
    /// The doors of each room.
    pub exits: Lists,
}

impl Atlas {
    pub fn new(plan: &Plan) -> Result<Self> {
        let rooms = plan.rooms.iter().map(|room| &room.cells[..]).zip((0..).step_by(2));
        let corridors = plan.doors.iter().map(|door| door.corridor()).zip((1..).step_by(2));
        let claims = rooms.chain(corridors);
        let mut owners = CellMap::default();
        owners.reserve(claims.clone().map(|(cells, _)| cells.len()).sum());
        for (cells, owner) in claims {
            for &cell in cells {
                if let Some(other) = owners.insert(cell, owner) {
                    return Err(refusal!(
                        Invalid,
                        "{} overlaps {} at [{}, {}]",
                        place(owner),
                        place(other),
                        cell.0,
                        cell.1
                    ));
                }
            }
        }
        Ok(Self { owners, exits: plan.exits() })
    }

    pub fn place(&self, cell: Cell) -> Option<Place> {
        self.owners.get(&cell).copied().map(place)
    }

    /// Checks what a generator guarantees but a file may not.
    pub fn check(&self, plan: &Plan) -> Result<()> {
        for (index, room) in plan.rooms.iter().enumerate() {
            ensure!(!room.cells.is_empty(), Invalid, "room {index} has no cells");
            let whole = plan.grid.connected(&room.cells).len() == room.cells.len();
            ensure!(whole, Invalid, "room {index} is in pieces: its cells must be connected");
        }
        for (index, item) in plan.items() {
            let inside = item.cell.is_none_or(|cell| self.place(cell) == Some(Place::Room(index.0)));
            ensure!(inside, Invalid, "room {index} has an item whose cell lies outside it");
        }
        for (index, door) in plan.doors.iter().enumerate() {
            ensure!(door.from.0 != door.to.0, Invalid, "door {index} joins room {} to itself", door.from.0);
            for (end, cell, room) in [("begin", door.path[0], door.from.0), ("end", door.gate()[1], door.to.0)] {
                ensure!(
                    self.place(cell) == Some(Place::Room(room)),
                    Invalid,
                    "the path of door {index} must {end} in room {room}"
                );
            }
            if let Some(gap) = door.path.windows(2).find(|pair| plan.grid.side(pair[0], pair[1]).is_none()) {
                return Err(refusal!(Invalid, "the path of door {index} has a gap after [{}, {}]", gap[0].0, gap[0].1));
            }
        }
        Ok(())
    }
}

impl Plan {
    pub(crate) fn exits(&self) -> Lists {
        Lists::of_edges(self.rooms.len(), &mut self.doors.iter().map(|door| [door.from.0, door.to.0]))
    }
}

fn place(owner: u32) -> Place {
    if owner.is_multiple_of(2) { Place::Room(owner / 2) } else { Place::Corridor(owner / 2) }
}
