//! A game as its caller sees it, and as a screen reader says it.

use super::{Game, Obstacle};
use crate::Name;
use crate::access::{Latch, Pass};
use crate::grid::{Cell, Direction};
use crate::id::{DoorId, Id, RoomId};
use crate::level::{Cells, Edge, ItemKind, Place};
use schemars::JsonSchema;
use serde::Serialize;

/// Where a game stands.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GameState {
    /// The player's cell.
    pub cell: Cell,
    /// The room last entered, unless the level is a labyrinth.
    pub room: Option<RoomId>,
    /// How many moves stand.
    pub moves: u32,
    /// Whether the goal has been reached.
    pub won: bool,
    /// The directions without a wall. A door there may still refuse.
    pub exits: Vec<Direction>,
    /// The keys in hand, in the order found.
    pub keys: Vec<Name>,
    /// How many small keys are in hand.
    pub small_keys: u32,
    /// The tools in hand.
    pub tools: Vec<Name>,
    /// The persistence keys of the treasure collected.
    pub collected: Vec<Name>,
    /// How much of it was carried to a way out while there was time.
    pub brought_out: u32,
    /// Whether the run is over: the goal was reached, and the player is out.
    pub finished: bool,
    /// The time played.
    pub milliseconds: u32,
    /// The time allowed, in seconds.
    pub time_limit: Option<u32>,
    /// Whether that has passed.
    pub out_of_time: bool,
    /// A treasure in this room that a labyrinth guards.
    pub puzzle: Option<PuzzleState>,
}

/// A treasure's labyrinth.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PuzzleState {
    /// What it guards.
    pub treasure: Name,
    /// Once it is open, its seed.
    pub seed: Option<String>,
    /// Once it is open, the player's cell in it.
    pub cell: Option<Cell>,
    /// Once it is open, the directions without a wall there.
    pub exits: Vec<Direction>,
}

impl Game {
    /// Where it stands.
    pub fn state(&self) -> GameState {
        let key_names = &self.access.keys.names;
        let held = |kind| self.haul.items(&self.level).filter(move |item| item.kind == kind);
        GameState {
            cell: self.cell,
            room: self.room(),
            moves: self.moves,
            won: self.won(),
            exits: self.exits(),
            keys: self.progress.keyring.raised.iter().filter_map(|flag| key_names.get(flag.index()).cloned()).collect(),
            small_keys: self.progress.now.small_keys,
            tools: held(ItemKind::Tool).map(|tool| tool.title().into()).collect(),
            collected: held(ItemKind::Treasure).map(|treasure| treasure.key().into()).collect(),
            brought_out: self.haul.tally.brought_out,
            finished: self.is_finished(),
            milliseconds: self.milliseconds(),
            time_limit: self.time_limit(),
            out_of_time: self.is_out_of_time(),
            puzzle: self.guarded().map(|item| PuzzleState {
                treasure: item.title().into(),
                seed: self.puzzle().map(|game| game.level.origin().seed.clone()),
                cell: self.puzzle().map(Game::cell),
                exits: self.puzzle().map(Game::exits).unwrap_or_default(),
            }),
        }
    }

    fn exits(&self) -> Vec<Direction> {
        self.ways().map(|(_, direction)| direction).collect()
    }

    /// The sides without a wall, and the move through each.
    fn ways(&self) -> impl Iterator<Item = (usize, Direction)> {
        let terrain = self.level.terrain();
        (0..terrain.sides())
            .filter(|&side| !self.is_wall(side))
            .filter_map(|side| Some((side, terrain.direction(self.cell, side)?)))
    }

    /// The player's surroundings in words: enough to walk by without seeing the map. It gives no secret door away.
    pub fn describe(&self) -> String {
        self.describe_in(true)
    }

    /// With `fog`, it leaves out the secret doors that have not been found.
    pub(crate) fn describe_in(&self, fog: bool) -> String {
        if let Some(puzzle) = self.puzzle() {
            return puzzle.describe();
        }
        let place = match self.level.place(self.cell) {
            Some(Place::Room(id)) => {
                let room = &self.level.rooms()[id];
                let unnamed = || format!("Room {id}, {}", room.kind.as_deref().unwrap_or("plain"));
                room.name.as_deref().map_or_else(unnamed, Into::into)
            }
            Some(Place::Corridor(_)) => "Corridor".into(),
            Some(Place::Labyrinth(_)) | None => {
                match self.level.maze().map_or(self.cell, |maze| maze.mesh.tiling.spot(self.cell)) {
                    Cell(place, ring) if self.level.cells() == Cells::Polar => {
                        format!("Ring {}, cell {}", ring + 1, place + 1)
                    }
                    Cell(column, row) => format!("Column {}, row {}", column + 1, row + 1),
                }
            }
        };
        let mut exits = Vec::new();
        for (side, direction) in self.ways() {
            match self.level.terrain().edge(self.cell, side) {
                Edge::Wall => {}
                Edge::Doors(doors) if fog && self.are_hidden(doors) => {}
                Edge::Floor => exits.push(direction.word().into()),
                Edge::Doors(doors) => {
                    let words = self.door_in_words(doors, self.level.terrain().beyond(self.cell, side));
                    let words =
                        if self.level.doors()[doors[0]].stairs { &words.replace("door", "stairs") } else { words };
                    exits.push(format!("{} ({words})", direction.word()));
                }
            }
        }
        format!("{place}. Exits: {}.", if exits.is_empty() { "none".into() } else { exits.join(", ") })
    }

    fn door_in_words(&self, doors: &[DoorId], next: Cell) -> &'static str {
        let room = self.progress.now.room;
        if self.level.room_at(next) == Some(room) {
            return "back";
        }
        match self.door_among(doors, room) {
            (_, Pass::Spends(_)) => "locked door",
            (door, Pass::Refused) => match self.obstacle(door, room) {
                Obstacle::Locked | Obstacle::SmallLock => "locked door",
                Obstacle::OneWay | Obstacle::Barred | Obstacle::Blocked | Obstacle::Wall => "barred door",
            },
            (door, _) if self.access.doors[door].latch == Latch::OneWay => "one-way door",
            _ => "door",
        }
    }
}
