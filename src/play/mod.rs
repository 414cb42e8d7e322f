//! Walking any level, cell by cell.

mod event;
mod guide;
mod haul;
mod run;
mod save;
mod settings;
mod sight;
mod state;
mod steer;

pub use event::{Event, Find, Obstacle, Outcome};
pub(crate) use save::SavedView;
pub use save::resume;
pub use settings::Settings;
pub(crate) use settings::SettingsChange;
pub use state::{GameState, PuzzleState};

use crate::access::{Access, Hand, Latch, Pass, Progress, Standing};
use crate::grid::{Cell, Direction};
use crate::id::{ById, DoorId, RoomId};
use crate::level::{Edge, ItemKind, Level, Place, Plan, Room};
use event::News;
use haul::{Haul, Tally};
use run::Run;
use sight::Sight;

/// Something done. A save may hold millions, so it is small, and the cell that it began on is worked out backwards.
#[derive(Clone, Copy)]
struct Record {
    /// `None` for a treasure's labyrinth solved.
    direction: Option<Direction>,
    /// Whether it went through a door into another room.
    entered: bool,
    /// Whether it came out elsewhere than its direction tells, as on stairs and rings.
    leapt: bool,
    /// Whether it showed anything new.
    revealed: bool,
}

/// How things stood before one of the few records that changed more than the player's place.
#[derive(Clone, Copy)]
struct Checkpoint {
    records: usize,
    standing: Standing,
    tally: Tally,
    opened: usize,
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
    access: Access,
    progress: Progress,
    cell: Cell,
    records: Vec<Record>,
    /// Where each record that leapt began.
    departures: Vec<Cell>,
    checkpoints: Vec<Checkpoint>,
    moves: u32,
    /// How many records there were when the goal was first reached.
    won_at: Option<usize>,
    /// The locks and shortcuts passed, in order.
    opened: Vec<DoorId>,
    is_opened: ById<DoorId, bool>,
    sight: Sight,
    haul: Haul,
    run: Run,
    guide: guide::Guide,
    turns: steer::Turns,
}

impl Level {
    /// Begins a game.
    pub fn play(&self) -> Game {
        // To keys and doors, a labyrinth is one bare room.
        let bare = || Access::new(&Plan::new(self.grid(), RoomId(0), RoomId(0), vec![Room::default()], Vec::new()));
        let access = self.plan().map_or_else(bare, Access::new);
        let mut game = Game {
            level: self.clone(),
            progress: Progress::new(&access),
            cell: self.start_cell(),
            records: Vec::new(),
            departures: Vec::new(),
            checkpoints: Vec::new(),
            moves: 0,
            won_at: None,
            opened: Vec::new(),
            is_opened: ById::filled(false, access.doors.len()),
            access,
            sight: Sight::new(self),
            haul: Haul::new(self),
            run: Run::default(),
            guide: guide::Guide::default(),
            turns: steer::Turns::default(),
        };
        let mut news = News::UNWANTED;
        game.arrive(&mut news);
        game.search_room(&mut news);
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

    /// The room last entered; `None` in a labyrinth.
    pub fn room(&self) -> Option<RoomId> {
        (!self.level.rooms().is_empty()).then_some(self.progress.now.room)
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

    /// Whether the player has passed this lock or shortcut, so that it stands open.
    pub fn has_opened(&self, door: DoorId) -> bool {
        self.is_opened[door]
    }

    /// Whether the player holds the keys that a door needs, if it needs any.
    pub fn has_keys_for(&self, door: DoorId) -> bool {
        self.access.doors[door].needs.is_empty() || self.progress.has_keys_for(door)
    }

    /// Whether the item at this place among a room's `items` is no longer there.
    pub fn has_taken(&self, room: RoomId, index: usize) -> bool {
        match self.level.rooms()[room].items[index].kind {
            ItemKind::Key | ItemKind::SmallKey => self.progress.has_looted(room),
            ItemKind::Tool | ItemKind::Treasure => self.haul.has_taken(room, index),
            ItemKind::Enemy => false,
        }
    }

    /// The cells walked, from the present one back to the last stairs.
    pub(crate) fn trail(&self) -> impl Iterator<Item = Cell> {
        let mut records = self.records.iter().rev();
        let mut departures = self.departures.iter().rev().copied();
        let before = move |&cell: &Cell| match *records.next()? {
            Record { leapt: true, entered, .. } => departures.next().filter(|_| !entered),
            record => Some(self.cell_before(record, cell)),
        };
        std::iter::successors(Some(self.cell), before)
    }

    fn cell_before(&self, record: Record, after: Cell) -> Cell {
        let grid = self.level.grid();
        record
            .direction
            .and_then(|direction| grid.side_toward(direction))
            .map_or(after, |side| after - grid.steps()[side])
    }

    /// Differs after any move or undo that changes the map's picture: its items, its doors or, if asked, what is seen.
    pub(crate) fn changes(&self, with_sight: bool) -> [usize; 2] {
        [self.checkpoints.len(), if with_sight { self.sight.count } else { 0 }]
    }

    fn is_wall(&self, side: usize) -> bool {
        self.level.terrain().edge(self.cell, side) == Edge::Wall
    }

    /// Of the doors on an edge, the one that this player would take from a room, and how.
    fn door_among(&self, doors: &[DoorId], room: RoomId) -> (DoorId, Pass) {
        let door = self.access.choose(doors, room, &self.progress);
        (door, self.access.pass_alone(door, room, &self.progress))
    }

    /// Why a door refuses this player.
    fn obstacle(&self, door: DoorId, room: RoomId) -> Obstacle {
        let rule = &self.access.doors[door];
        let is_behind = room != rule.ends[0];
        match rule.latch {
            Latch::Blocked => Obstacle::Blocked,
            Latch::OneWay if is_behind => Obstacle::OneWay,
            Latch::Shortcut(_) if is_behind => Obstacle::Barred,
            Latch::SmallLock(_) if self.has_keys_for(door) => Obstacle::SmallLock,
            Latch::None | Latch::OneWay | Latch::Shortcut(_) | Latch::SmallLock(_) => Obstacle::Locked,
        }
    }

    /// Steps one cell. On hexes, a direction that has a wall, or no side of its own, takes the nearest open one.
    /// While a treasure's labyrinth is open, the move is made in there.
    pub fn go(&mut self, direction: Direction) -> Outcome {
        if self.run.puzzle.is_some() {
            return self.go_in_puzzle(direction);
        }
        let mut news = News::wanted();
        let moved = match self.nearest_side(direction) {
            Some(side) => self.cross(side, &mut news),
            None => {
                news.add(|| Event::Refused { reason: Obstacle::Wall, door: None });
                false
            }
        };
        news.into_outcome(moved, &self.level)
    }

    /// A door is checked at its gate, but opened and paid for only on arriving in the far room. Turning back in a
    /// corridor then changes nothing, so the prover's room-by-room plays are all the plays there are.
    fn cross(&mut self, side: usize, news: &mut News) -> bool {
        let grid = self.level.grid();
        let [from, to] = [self.cell, self.level.terrain().beyond(self.cell, side)];
        let room = self.progress.now.room;
        let mut passed = None;
        let mut is_found = false;
        match self.level.terrain().edge(from, side) {
            Edge::Wall => return false,
            Edge::Floor => {}
            Edge::Doors(doors) => {
                let (id, pass) = self.door_among(doors, room);
                let door = &self.level.doors()[id];
                self.turns.note(from, side);
                is_found = self.sight.find(&self.level, id);
                if is_found {
                    news.add(|| Event::FoundSecret { door: id });
                }
                let is_at_gate = door.stairs || door.gate() == if room == door.from { [from, to] } else { [to, from] };
                if is_at_gate && pass == Pass::Refused {
                    news.add(|| Event::Refused { reason: self.obstacle(id, room), door: Some(id) });
                    return false;
                }
                if self.level.room_at(to) == Some(door.beyond(room)) {
                    passed = Some(id);
                }
            }
        }
        let before = self.checkpoint();
        let Some(direction) = self.level.terrain().direction(from, side) else { return false };
        let leapt = grid.side_toward(direction).is_none_or(|side| to != from + grid.steps()[side]);
        self.departures.extend(leapt.then_some(from));
        self.records.push(Record { direction: Some(direction), leapt, entered: passed.is_some(), revealed: is_found });
        self.cell = to;
        self.moves += 1;
        news.add(|| Event::Moved { from, to, direction });
        if let Some(door) = passed {
            self.pass(door, news);
        }
        self.arrive(news);
        if passed.is_some() {
            self.search_room(news);
            self.keep_if_changed(before);
        }
        true
    }

    /// Goes through a door, and takes the keys beyond it.
    fn pass(&mut self, door: DoorId, news: &mut News) {
        let rule = &self.access.doors[door];
        let room = rule.beyond(self.progress.now.room);
        let was_looted = self.progress.has_looted(room);
        let is_first_time = !self.has_seen(Place::Room(room));
        let pass = self.progress.go(&self.access, door);
        if !self.is_opened[door] && (pass != Pass::Free || !rule.needs.is_empty()) {
            self.is_opened[door] = true;
            self.opened.push(door);
            news.add(|| Event::Opened { door, spent_small_key: matches!(pass, Pass::Spends(_)) });
        }
        news.add(|| Event::Entered { room, door, is_first_time });
        if !was_looted && self.progress.has_looted(room) {
            for (index, item) in self.level.rooms()[room].items.iter().enumerate() {
                if item.kind == ItemKind::Key || item.small_keys() > 0 {
                    news.add(|| Event::Found(Find::new(&self.level, room, index)));
                }
            }
        }
    }

    fn arrive(&mut self, news: &mut News) {
        let revealed = self.sight.look(&self.level, self.cell);
        if let Some(record) = self.records.last_mut() {
            record.revealed |= revealed;
        }
        if !self.won() && self.level.place(self.cell) == Some(self.level.terrain().ends()[1]) {
            self.won_at = Some(self.records.len());
            news.add(|| Event::Won);
        }
    }

    fn checkpoint(&self) -> Checkpoint {
        let Self { records, progress, haul, opened, .. } = self;
        Checkpoint { records: records.len(), standing: progress.now, tally: haul.tally, opened: opened.len() }
    }

    fn keep_if_changed(&mut self, before: Checkpoint) {
        let mut now = self.checkpoint();
        now.standing.room = before.standing.room;
        if (now.standing, now.tally, now.opened) != (before.standing, before.tally, before.opened) {
            self.checkpoints.push(before);
        }
    }

    /// Takes back the last move. What has been seen stays seen, and the clock does not go back.
    pub fn undo(&mut self) -> bool {
        if let Some(puzzle) = &mut self.run.puzzle {
            return puzzle.undo();
        }
        let Some(record) = self.records.pop() else { return false };
        if record.revealed {
            self.sight.strays.push(self.cell);
        }
        self.cell = self.departures.pop_if(|_| record.leapt).unwrap_or_else(|| self.cell_before(record, self.cell));
        self.moves -= u32::from(record.direction.is_some());
        if record.entered {
            let room = &mut self.progress.now.room;
            match self.level.place(self.cell) {
                Some(Place::Room(earlier)) => *room = earlier,
                Some(Place::Corridor(door)) => *room = self.level.doors()[door].beyond(*room),
                Some(Place::Labyrinth(_)) | None => {}
            }
        }
        if let Some(checkpoint) = self.checkpoints.pop_if(|checkpoint| checkpoint.records == self.records.len()) {
            self.progress.rewind(&self.access, checkpoint.standing);
            self.haul.rewind(checkpoint.tally);
            for door in self.opened.drain(checkpoint.opened..) {
                self.is_opened[door] = false;
            }
        }
        self.won_at = self.won_at.filter(|&won_at| won_at <= self.records.len());
        self.guide.forget();
        true
    }

    /// Begins the same level again, or the open treasure's labyrinth if there is one.
    pub fn restart(&mut self) {
        if self.leave_puzzle() {
            self.open_puzzle();
        } else {
            let Run { settings, attempts, view, .. } = std::mem::replace(self, self.level.play()).run;
            self.run = Run { settings, attempts, view, ..Run::default() };
        }
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Game").field("cell", &self.cell).field("moves", &self.moves).finish_non_exhaustive()
    }
}
