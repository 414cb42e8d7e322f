//! Walking any level, cell by cell.

mod guide;
mod run;
mod save;
mod sight;
mod state;
mod steer;
mod terrain;

pub use run::Settings;
pub use save::resume;
pub(crate) use sight::Sight;
pub use state::{GameState, PuzzleState};
pub(crate) use terrain::Edge;

use crate::grid::{Cell, CellMap, Direction};
use crate::level::{Door, DoorKind, ItemKind, Level, Place};
use crate::rules::{Passage, Progress, Rules, Standing};
use run::{Haul, Run};
use serde::Serialize;

/// What came of a move.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Outcome {
    /// Whether the player moved.
    pub moved: bool,
    /// What was found or why a door refused, in words; often nothing.
    pub message: String,
}

impl Outcome {
    fn refusal(message: String) -> Self {
        Self { moved: false, message }
    }
}

/// Something done, and what undoing it restores.
struct Record {
    /// `None` for a treasure's labyrinth solved.
    direction: Option<Direction>,
    cell: Cell,
    standing: Option<Standing>,
    haul: Haul,
    /// Whether it showed anything new.
    revealed: bool,
}

/// One play of a level.
///
/// ```
/// let level = clew::generate(r#"{ "generator": "dungeon", "rooms": 30 }"#)?;
/// let mut game = level.play();
/// while let Some(direction) = game.hint() {
///     game.go(direction);
/// }
/// assert!(game.won());
/// # Ok::<(), clew::Error>(())
/// ```
pub struct Game {
    level: Level,
    /// Unless the level is a labyrinth.
    keys: Option<(Rules, Progress)>,
    cell: Cell,
    records: Vec<Record>,
    moves: u32,
    /// How many records there were when the goal was first reached.
    won_at: Option<usize>,
    sight: Sight,
    run: Run,
    guide: guide::Guide,
    /// How often each door's edge has been tried, so that an arrow with two ways to go can take turns.
    tries: CellMap,
}

impl Level {
    /// Begins a game.
    pub fn play(&self) -> Game {
        let keys = self.plan().map(Rules::new).map(|rules| (Progress::new(&rules), rules));
        let mut game = Game {
            level: self.clone(),
            keys: keys.map(|(progress, rules)| (rules, progress)),
            cell: self.first_cell(),
            records: Vec::new(),
            moves: 0,
            won_at: None,
            sight: Sight::new(self),
            run: Run::default(),
            guide: guide::Guide::default(),
            tries: CellMap::default(),
        };
        game.arrive(&mut Vec::new(), true);
        game
    }
}

impl Game {
    /// The level being played.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Where the player stands.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// Whether the goal has been reached. Play may go on.
    pub fn won(&self) -> bool {
        self.won_at.is_some()
    }

    /// How many moves stand.
    pub fn move_count(&self) -> u32 {
        self.moves
    }

    /// The moves so far, which replay this walk on a new game.
    pub fn moves(&self) -> impl Iterator<Item = Direction> {
        self.records.iter().filter_map(|record| record.direction)
    }

    /// The cells walked, from the present one back.
    pub(crate) fn trail(&self) -> impl Iterator<Item = Cell> {
        std::iter::once(self.cell).chain(self.records.iter().rev().map(|record| record.cell))
    }

    /// Differs after any move or undo that changes the map's picture: its items, its doors or, if asked, what is seen.
    pub(crate) fn changes(&self, with_sight: bool) -> [usize; 3] {
        [
            self.keys.as_ref().map_or(0, |(_, progress)| progress.raised.len()),
            self.run.taken.len(),
            if with_sight { self.sight.count } else { 0 },
        ]
    }

    pub(crate) fn sight(&self) -> &Sight {
        &self.sight
    }

    fn room(&self) -> Option<u32> {
        self.keys.as_ref().map(|(_, progress)| progress.now.room)
    }

    fn passage(&self, door: u32, from_room: u32) -> Passage {
        self.keys
            .as_ref()
            .map_or(Passage::Free, |(rules, progress)| progress.passage(&rules.gates[door as usize], from_room))
    }

    /// Whether a lock or a shortcut stands open to this player.
    pub(crate) fn has_opened(&self, door: u32) -> bool {
        self.level.plan().is_some_and(|plan| self.passage(door, plan.doors[door as usize].to.0) == Passage::Free)
    }

    fn edge(&self, cell: Cell, side: usize) -> Edge {
        let from = match self.level.place(cell) {
            Some(Place::Room(room)) => room,
            _ => self.room().unwrap_or(0),
        };
        self.level.edge(cell, side, &|door| match self.passage(door, from) {
            Passage::Opens(_) => 0,
            Passage::Free => 1,
            Passage::Spends(_) => 2,
            Passage::Refused => 3,
        })
    }

    /// Steps one cell. On hexes, a direction that has a wall, or no side of its own, takes the nearest open one.
    /// While a treasure's labyrinth is open, the move is made in there.
    pub fn go(&mut self, direction: Direction) -> Outcome {
        if self.run.puzzle.is_some() {
            return self.go_in_puzzle(direction);
        }
        match self.nearest_side(direction) {
            Some(side) => self.cross(side),
            None => Outcome::refusal(String::new()),
        }
    }

    /// A door is checked at its gate, but opened and paid for only on arriving in the far room. Turning back in a
    /// corridor then changes nothing, so the prover's room-by-room plays are all the plays there are.
    fn cross(&mut self, side: usize) -> Outcome {
        let (grid, level) = (self.level.grid(), self.level.clone());
        let next = self.cell + grid.steps()[side];
        let mut passed = None;
        match (self.edge(self.cell, side), self.room(), level.plan()) {
            (Edge::Wall, ..) => return Outcome::refusal(String::new()),
            (Edge::Door(index), Some(room), Some(plan)) => {
                let door = &plan.doors[index as usize];
                *self.tries.entry(self.cell + next).or_default() += 1;
                let outward = if room == door.from.0 { [self.cell, next] } else { [next, self.cell] };
                if door.gate() == outward && self.passage(index, room) == Passage::Refused {
                    return Outcome::refusal(door.refusal());
                }
                passed =
                    Some(index).filter(|_| level.place(next) == Some(Place::Room(door.beyond(crate::RoomId(room)).0)));
            }
            _ => {}
        }
        self.record(Some(grid.directions()[side]));
        (self.cell, self.moves) = (next, self.moves + 1);
        let mut news = Vec::new();
        if let (Some(door), Some((rules, progress)), Some(plan)) = (passed, &mut self.keys, level.plan()) {
            let (known, passage) =
                (progress.raised.len(), progress.passage(&rules.gates[door as usize], progress.now.room));
            progress.go(rules, door);
            match passage {
                Passage::Opens(_) => news.push("It stays open both ways now.".into()),
                Passage::Spends(_) => news.push("A small key is spent.".into()),
                _ => {}
            }
            for &flag in &progress.raised[known..] {
                let Some(key) = rules.keys.get(flag as usize) else {
                    news.extend((rules.small_keys[flag as usize] > 0).then(|| "Found a small key.".into()));
                    continue;
                };
                let item = plan.rooms[progress.now.room as usize]
                    .items
                    .iter()
                    .find(|item| item.kind == ItemKind::Key && item.name.as_ref() == Some(key));
                news.push(match item.and_then(|item| item.relic.as_ref()) {
                    Some(relic) => format!("The {relic} grants {key}."),
                    None => format!("Found the {key} key."),
                });
            }
        }
        self.arrive(&mut news, passed.is_some());
        Outcome { moved: true, message: news.join(" ") }
    }

    fn record(&mut self, direction: Option<Direction>) {
        let standing = self.keys.as_ref().map(|(_, progress)| progress.now);
        self.records.push(Record { direction, cell: self.cell, standing, haul: self.run.haul, revealed: false });
    }

    fn arrive(&mut self, news: &mut Vec<String>, new_room: bool) {
        let revealed = self.sight.look(&self.level, self.cell);
        self.records.last_mut().into_iter().for_each(|record| record.revealed = revealed);
        let at_goal = match self.level.maze() {
            Some(maze) => maze.cell(maze.goal) == self.cell,
            None => self.keys.as_ref().is_some_and(|(_, progress)| progress.now.won),
        };
        if at_goal && !self.won() {
            self.won_at = Some(self.records.len());
            news.push("You have reached the goal.".into());
        }
        if new_room {
            self.search_room(news);
        }
    }

    /// Takes back the last move. What has been seen stays seen, and the clock does not go back.
    pub fn undo(&mut self) -> bool {
        if let Some(puzzle) = &mut self.run.puzzle {
            return puzzle.undo();
        }
        let Some(record) = self.records.pop() else { return false };
        if let (Some((_, progress)), Some(standing)) = (&mut self.keys, record.standing) {
            progress.rewind(standing);
        }
        if record.revealed {
            self.sight.strays.push(self.cell);
        }
        self.run.rewind(record.haul);
        self.guide.forget();
        (self.cell, self.moves) = (record.cell, self.moves - u32::from(record.direction.is_some()));
        self.won_at = self.won_at.filter(|&won_at| won_at <= self.records.len());
        true
    }

    /// Begins the same level again, or the open treasure's labyrinth if there is one.
    pub fn restart(&mut self) {
        if self.run.puzzle.take().is_some() {
            self.open_puzzle();
        } else {
            let (settings, attempts) = (self.run.settings.clone(), self.run.attempts);
            *self = self.level.play();
            (self.run.settings, self.run.attempts) = (settings, attempts);
        }
    }
}

impl Door {
    /// Why it does not let a player through.
    fn refusal(&self) -> String {
        match (self.kind, self.look.as_deref()) {
            (DoorKind::Locked, _) => format!("Locked: needs {}.", self.needs_in_words()),
            (DoorKind::SmallLock, _) => "Locked: needs a small key.".into(),
            (DoorKind::OneWay, _) => "It opens only from the other side.".into(),
            (DoorKind::Shortcut, Some("felled-tree")) => "The tree can be felled only from the other bank.".into(),
            (DoorKind::Shortcut, _) => "It is barred from the other side.".into(),
            (_, Some("river")) => "The river cannot be crossed.".into(),
            (_, Some("broken")) => "This door is broken for good.".into(),
            _ => "This way is blocked.".into(),
        }
    }
}
