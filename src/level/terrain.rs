//! Cells and the edges between them. Play, sight and exports ask here.

use super::{Cells, Landing, Level, Map, Room};
use crate::grid::{Cell, Direction};
use crate::id::{DoorId, RoomId};
use rustc_hash::FxHashMap;

/// What a cell of floor belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A room.
    Room(RoomId),
    /// The corridor of a door.
    Corridor(DoorId),
    /// A labyrinth, in which it has this index.
    Labyrinth(u32),
}

/// What lies between a cell and its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge<'a> {
    /// Nobody can cross it.
    Wall,
    /// Anybody can.
    Floor,
    /// A step along a door's path, or onto its stairs. Seldom, several doors share one.
    Doors(&'a [DoorId]),
}

/// A straight stretch of wall, between two [positions](crate::Grid::position) in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    /// One end.
    pub from: [f64; 2],
    /// The other.
    pub to: [f64; 2],
}

/// What a cell of floor is, for a map made of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// Of a room or a labyrinth.
    Floor,
    /// Between two rooms.
    Corridor,
    /// Of the start.
    Start,
    /// Of the goal.
    Goal,
    /// Of a room that has no floor.
    Space,
}

/// The ground of a labyrinth, or of rooms. A side is a place among the grid's steps.
pub(crate) trait Terrain {
    fn place(&self, cell: Cell) -> Option<Place>;

    fn edge(&self, cell: Cell, side: usize) -> Edge<'_>;

    fn sides(&self) -> usize;

    /// The move that goes through a side; `None` if this cell lacks it.
    fn direction(&self, cell: Cell, side: usize) -> Option<Direction>;

    /// Where a step through a side comes out. Stairs lead elsewhere than to a neighbour.
    fn beyond(&self, cell: Cell, side: usize) -> Cell;

    /// The start and the goal.
    fn ends(&self) -> [Place; 2];

    /// Visits every cell of floor, some perhaps twice.
    fn for_each_cell(&self, visit: &mut dyn FnMut(Cell));

    /// Visits every wall once.
    fn for_each_wall(&self, visit: &mut dyn FnMut(Wall));

    /// How many parts it has that are each seen whole: rooms, or a labyrinth's cells.
    fn sight_count(&self) -> usize;

    /// Makes the byte of each part that can be seen from a cell other than 0, and returns how many were 0.
    fn look(&self, from: Cell, seen: &mut [u8]) -> usize;

    /// The cells of a proof's `route` or `trap`, from the start.
    fn cells_of(&self, walk: &[u32]) -> Vec<Cell>;
}

/// A shortest way, without its first cell. `step` gives the cell through each of so many sides, if that is open. It gives up
/// after `most` cells.
pub(crate) fn find_way(
    sides: usize,
    [from, to]: [Cell; 2],
    most: usize,
    step: &dyn Fn(Cell, usize) -> Option<Cell>,
) -> Option<Vec<Cell>> {
    let mut queue = vec![from];
    let mut entered_from = FxHashMap::from_iter([(from, from)]);
    let mut next = 0;
    while !entered_from.contains_key(&to) {
        if next >= most {
            return None;
        }
        let cell = *queue.get(next)?;
        for beyond in (0..sides).filter_map(|side| step(cell, side)) {
            entered_from.entry(beyond).or_insert_with(|| {
                queue.push(beyond);
                cell
            });
        }
        next += 1;
    }
    let mut way = Vec::new();
    let mut cell = to;
    while cell != from {
        way.push(cell);
        cell = entered_from[&cell];
    }
    way.reverse();
    Some(way)
}

impl Level {
    /// What a cell belongs to; `None` if it has no floor.
    pub fn place(&self, cell: Cell) -> Option<Place> {
        self.terrain().place(cell)
    }

    /// The room at a cell; `None` for a corridor, a labyrinth or no floor at all.
    pub fn room_at(&self, cell: Cell) -> Option<RoomId> {
        match self.place(cell) {
            Some(Place::Room(room)) => Some(room),
            _ => None,
        }
    }

    /// What lies on one side of a cell. A direction that the grid does not have is a wall.
    pub fn edge(&self, cell: Cell, direction: Direction) -> Edge<'_> {
        self.side_toward(cell, direction).map_or(Edge::Wall, |side| self.terrain().edge(cell, side))
    }

    pub(crate) fn side_toward(&self, cell: Cell, direction: Direction) -> Option<usize> {
        let terrain = self.terrain();
        match self.cells() {
            Cells::Polar => (0..terrain.sides())
                .find(|&side| terrain.place(cell).is_some() && terrain.direction(cell, side) == Some(direction)),
            _ => self.grid().side_toward(direction),
        }
    }

    /// A cell's centre in the world, where neighbours lie about 1 apart.
    pub fn position(&self, cell: Cell) -> [f64; 2] {
        match self.maze() {
            Some(maze) => maze.mesh.tiling.centre(maze.mesh.tiling.spot(cell)),
            None => self.grid().position(cell),
        }
    }

    /// Where a player starts.
    pub fn start_cell(&self) -> Cell {
        self.end_cells()[0]
    }

    /// Where the goal is marked.
    pub fn goal_cell(&self) -> Cell {
        self.end_cells()[1]
    }

    /// It asks nothing of the terrain, which for a vast level takes long to work out.
    pub(crate) fn end_cells(&self) -> [Cell; 2] {
        match self.map() {
            Map::Maze(maze) => [maze.start, maze.goal].map(|index| maze.cell(index)),
            Map::Plan(plan) => [plan.start_room(), plan.goal_room()].map(|room| plan.rooms[room].cells[0]),
        }
    }

    /// Every wall, once.
    pub fn walls(&self) -> Vec<Wall> {
        let mut walls = Vec::new();
        self.terrain().for_each_wall(&mut |wall| walls.push(wall));
        walls
    }

    /// A cell's tile; `None` if it is not part of the level.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        let place = self.place(cell)?;
        let [start, goal] = self.terrain().ends();
        Some(match place {
            Place::Corridor(_) => Tile::Corridor,
            Place::Room(room) if !self.has_floor(&self.rooms()[room]) => Tile::Space,
            _ if place == start => Tile::Start,
            _ if place == goal => Tile::Goal,
            Place::Room(_) | Place::Labyrinth(_) => Tile::Floor,
        })
    }

    /// Whether a room has a floor. Only the space in and around a ship has none.
    pub fn has_floor(&self, room: &Room) -> bool {
        !self.traits().floorless.iter().any(|kind| room.is(kind))
    }

    /// The cells of a proof's `route` or `trap`, from the start.
    pub fn cells_of(&self, walk: &[u32]) -> Vec<Cell> {
        self.terrain().cells_of(walk)
    }

    /// The moves that play a proof's `route` or `trap` from the start.
    pub fn moves_of(&self, walk: &[u32]) -> Vec<Direction> {
        self.moves_along(&self.cells_of(walk))
    }

    /// The direction of each step of a walk.
    pub(crate) fn moves_along(&self, cells: &[Cell]) -> Vec<Direction> {
        let terrain = self.terrain();
        let side = |pair: &[Cell]| (0..terrain.sides()).find(|&side| terrain.beyond(pair[0], side) == pair[1]);
        cells.windows(2).filter_map(|pair| terrain.direction(pair[0], side(pair)?)).collect()
    }

    /// Where a door is taken from each side, if it is stairs.
    pub(crate) fn landings(&self, door: DoorId) -> Option<[Landing; 2]> {
        let Map::Plan(plan) = self.map() else { return None };
        if plan.doors[door].stairs { self.atlas(plan).landings(door) } else { None }
    }
}
