//! Cells and the edges between them, the same for a labyrinth and for rooms.

use crate::grid::{Cell, CellMap, Direction};
use crate::level::{Level, Map, Place};

/// What lies between a cell and its neighbour.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Edge {
    Wall,
    Floor,
    /// A step along a door's path.
    Door(u32),
}

/// A tap on a far cell of a huge labyrinth gives up after looking at this many.
const LONGEST_SEARCH: usize = 100_000;

impl Level {
    /// Where a player starts.
    pub(crate) fn first_cell(&self) -> Cell {
        match self.map() {
            Map::Maze(maze) => maze.cell(maze.start),
            Map::Plan(plan) => plan.rooms[plan.start as usize].cells[0],
        }
    }

    pub(crate) fn place(&self, cell: Cell) -> Option<Place> {
        self.charted()?.1.place(cell)
    }

    /// If several doors share the edge, the one that `cost` rates lowest.
    pub(crate) fn edge(&self, cell: Cell, side: usize, cost: &dyn Fn(u32) -> u32) -> Edge {
        let Some((plan, atlas)) = self.charted() else {
            let open = self.maze().is_some_and(|maze| maze.index(cell).is_some_and(|index| maze.is_open(index, side)));
            return if open { Edge::Floor } else { Edge::Wall };
        };
        let next = cell + plan.grid.steps()[side];
        let runs = |door: &u32| {
            plan.doors[*door as usize].path.windows(2).any(|pair| pair == [cell, next] || pair == [next, cell])
        };
        let door = match (atlas.place(cell), atlas.place(next)) {
            (Some(Place::Room(here)), Some(Place::Room(there))) if here == there => return Edge::Floor,
            (Some(Place::Corridor(door)), Some(_)) | (Some(_), Some(Place::Corridor(door))) => Some(door).filter(runs),
            (Some(Place::Room(room)), Some(_)) => {
                atlas.exits.get(room).iter().copied().filter(runs).min_by_key(|&door| cost(door))
            }
            _ => None,
        };
        door.map_or(Edge::Wall, Edge::Door)
    }

    /// A shortest way, without its first cell, by the steps that `open` allows.
    pub(crate) fn find_way(&self, from: Cell, to: Cell, open: &dyn Fn(Cell, usize) -> bool) -> Option<Vec<Cell>> {
        let steps = self.grid().steps();
        let (mut queue, mut entered_by) = (vec![from], CellMap::from_iter([(from, 0)]));
        let mut next = 0;
        while !entered_by.contains_key(&to) {
            let cell = *queue.get(next).filter(|_| next < LONGEST_SEARCH)?;
            for (side, &step) in steps.iter().enumerate() {
                if !entered_by.contains_key(&(cell + step)) && open(cell, side) {
                    entered_by.insert(cell + step, side as u32);
                    queue.push(cell + step);
                }
            }
            next += 1;
        }
        let back = std::iter::successors(Some(to), |&cell| {
            Some(cell - steps[entered_by[&cell] as usize]).filter(|_| cell != from)
        });
        let mut way: Vec<Cell> = back.collect();
        way.pop();
        way.reverse();
        Some(way)
    }

    /// The cells of a walk through these doors, from a cell of `room` to a cell of the last room, the first included.
    pub(crate) fn trace(&self, from: Cell, mut room: u32, doors: &[u32]) -> Vec<Cell> {
        let (mut cells, Some(plan)) = (vec![from], self.plan()) else { return Vec::new() };
        for door in doors.iter().map(|&door| &plan.doors[door as usize]) {
            let mut path = door.path.clone();
            if door.from.0 != room {
                path.reverse();
            }
            let (here, own) = (cells[cells.len() - 1], Some(Place::Room(room)));
            // A walk may start in a corridor: it then goes on along it, or else back into its room.
            let joined = path.iter().position(|&cell| cell == here).unwrap_or(0);
            let inside = |cell: Cell, side: usize| {
                let next = self.place(cell + plan.grid.steps()[side]);
                (next == own || next == self.place(cell)) && self.edge(cell, side, &|_| 0) != Edge::Wall
            };
            cells.extend(self.find_way(here, path[joined], &inside).unwrap_or_default());
            cells.extend(&path[joined + 1..]);
            room = door.beyond(crate::RoomId(room)).0;
        }
        cells
    }

    /// The cells of a proof's `route` or `trap`, from the start.
    pub fn cells_of(&self, walk: &[u32]) -> Vec<Cell> {
        match self.map() {
            Map::Maze(maze) => walk.iter().map(|&cell| maze.cell(cell)).collect(),
            Map::Plan(plan) => self.trace(self.first_cell(), plan.start, walk),
        }
    }

    /// The moves that play a proof's `route` or `trap` from the start.
    pub fn moves_of(&self, walk: &[u32]) -> Vec<Direction> {
        self.grid().moves(&self.cells_of(walk))
    }
}
