//! A game as its caller sees it, and as a screen reader says it.

use super::{Edge, Game};
use crate::grid::{Cell, Direction};
use crate::level::{DoorKind, ItemKind, Place};
use crate::rules::Passage;
use crate::text::Name;
use serde::Serialize;

/// Where a game stands.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct GameState {
    /// The player's cell.
    pub cell: Cell,
    /// The room last entered, unless the level is a labyrinth.
    pub room: Option<u32>,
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
#[derive(Clone, Debug, Serialize)]
pub struct PuzzleState {
    /// What it guards.
    pub treasure: Name,
    /// Once it is open, its seed.
    pub seed: Option<String>,
    /// Once it is open, the player's cell in it.
    pub cell: Option<Cell>,
}

impl Game {
    /// Where it stands.
    pub fn state(&self) -> GameState {
        let (haul, directions) = (self.run.haul, self.level.grid().directions());
        let mut state = GameState {
            cell: self.cell,
            room: self.room(),
            moves: self.moves,
            won: self.won(),
            exits: (0..directions.len())
                .filter(|&side| self.edge(self.cell, side) != Edge::Wall)
                .map(|side| directions[side])
                .collect(),
            brought_out: haul.brought_out,
            finished: self.won(),
            milliseconds: self.run.milliseconds,
            time_limit: self.time_limit(),
            out_of_time: self.is_out_of_time(),
            ..GameState::default()
        };
        if let (Some((rules, progress)), Some(plan)) = (&self.keys, self.level.plan()) {
            let held = |kind| self.run.items(plan).filter(move |item| item.kind == kind);
            state.keys = progress.raised.iter().filter_map(|&flag| rules.keys.get(flag as usize).cloned()).collect();
            (state.small_keys, state.finished) = (progress.now.small_keys, haul.finished);
            state.tools = held(ItemKind::Tool).map(|tool| tool.title().into()).collect();
            state.collected = held(ItemKind::Treasure).map(|treasure| treasure.key().into()).collect();
            state.puzzle = self.guarded().map(|(_, item)| PuzzleState {
                treasure: item.title().into(),
                seed: self.puzzle().map(|game| game.level.origin().seed.clone()),
                cell: self.puzzle().map(Game::cell),
            });
        }
        state
    }

    /// The player's surroundings in words: enough to walk by without seeing the map.
    pub fn describe(&self) -> String {
        if let Some(puzzle) = self.puzzle() {
            return puzzle.describe();
        }
        let (level, Cell(x, y)) = (&self.level, self.cell);
        let place = match (level.plan(), level.place(self.cell)) {
            (Some(plan), Some(Place::Room(room))) => {
                format!("Room {room}, {}", plan.rooms[room as usize].kind.as_deref().unwrap_or("plain"))
            }
            (Some(_), _) => "Corridor".into(),
            _ => format!("Column {}, row {}", x + 1, y + 1),
        };
        let exit = |(side, direction): (usize, &Direction)| {
            let note = match (self.edge(self.cell, side), level.plan(), self.room()) {
                (Edge::Wall, ..) => return None,
                (Edge::Door(door), Some(plan), Some(room)) => {
                    match (plan.doors[door as usize].kind, self.passage(door, room)) {
                        _ if level.place(self.cell + plan.grid.steps()[side]) == Some(Place::Room(room)) => " (back)",
                        (DoorKind::Locked | DoorKind::SmallLock, Passage::Refused | Passage::Spends(_)) => {
                            " (locked door)"
                        }
                        (_, Passage::Refused) => " (barred door)",
                        (DoorKind::OneWay, _) => " (one-way door)",
                        _ => " (door)",
                    }
                }
                _ => "",
            };
            Some([direction.word(), note].concat())
        };
        let exits: Vec<_> = level.grid().directions().iter().enumerate().filter_map(exit).collect();
        format!("{place}. Exits: {}.", if exits.is_empty() { "none".into() } else { exits.join(", ") })
    }
}
