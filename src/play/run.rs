//! A timed run: the clock, the labyrinths that guard treasure, and what is brought back out.

use super::event::{Event, News};
use super::{Game, Outcome, Record, SavedView, Settings};
use crate::grid::Direction;
use crate::level::{Item, Pickup};
use crate::{MazeRecipe, Result, generate};

/// The longest time that a save can hold.
pub(super) const LONGEST_TIME: u32 = i32::MAX as u32;

/// The part of a game that undoing a move leaves alone.
#[derive(Default)]
pub(super) struct Run {
    pub settings: Settings,
    pub milliseconds: f64,
    pub puzzle: Option<Box<Game>>,
    /// How many labyrinths have been opened.
    pub attempts: u32,
    pub view: SavedView,
}

impl Game {
    /// How it is played.
    pub fn settings(&self) -> &Settings {
        &self.run.settings
    }

    /// Changes how it is played, at any time.
    pub fn configure(&mut self, settings: Settings) -> Result<()> {
        self.run.settings = settings.checked()?;
        Ok(())
    }

    /// Lets time pass, by whole milliseconds or parts of one. The game has no clock of its own.
    pub fn tick(&mut self, milliseconds: impl Into<f64>) {
        if !self.is_finished() {
            // `max` also turns a NaN into nothing.
            let passed = milliseconds.into().max(0.0);
            self.run.milliseconds = (self.run.milliseconds + passed).min(LONGEST_TIME.into());
        }
    }

    /// Winds the clock back, if every move has been undone.
    pub(crate) fn reset_clock_at_start(&mut self) {
        if self.records.is_empty() {
            self.run.milliseconds = 0.0;
        }
    }

    /// The time played.
    pub fn milliseconds(&self) -> u32 {
        self.run.milliseconds.round() as u32
    }

    /// The time allowed, in seconds, if the timer is on and there is treasure to run for.
    pub fn time_limit(&self) -> Option<u32> {
        (self.run.settings.timer && self.haul.has_treasure).then(|| 60 + 6 * self.level.rooms().len() as u32)
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.time_limit().is_some_and(|seconds| self.milliseconds() / 1000 >= seconds)
    }

    /// Whether the goal was reached and the player is out.
    pub(super) fn is_finished(&self) -> bool {
        if self.room().is_some() { self.haul.tally.finished } else { self.won() }
    }

    /// Takes what comes free in the room just entered, and brings treasure out if that is a way out.
    pub(super) fn search_room(&mut self, news: &mut News) {
        let Some(room) = self.room() else { return };
        self.haul.search(&self.level, room, news);
        let is_way_out = room == self.access.start || room == self.access.goal && self.level.traits().goal_is_way_out;
        if is_way_out && !self.haul.tally.finished && !self.is_out_of_time() {
            let count = self.haul.tally.carried;
            if count > self.haul.tally.brought_out {
                news.add(|| Event::BroughtOut { count });
            }
            self.haul.tally.brought_out = count;
            self.haul.tally.finished = self.won();
        }
    }

    /// The treasure here whose labyrinth can be opened.
    pub(super) fn guarded(&self) -> Option<&Item> {
        self.haul.guarded(&self.level, self.room()?).map(|(_, item)| item)
    }

    /// Opens the labyrinth of a treasure in this room, if there is one. Moves then go to it.
    pub fn open_puzzle(&mut self) -> bool {
        let (Some(item), None) = (self.guarded(), &self.run.puzzle) else { return false };
        let settings = &self.run.settings;
        let pickup = Pickup {
            scope: settings.scope,
            level: self.level.key().into(),
            id: item.key().into(),
            name: item.kind.word().into(),
            item_type: item.title().into(),
            player: settings.player.clone(),
            attempt: format!("{}#{}", settings.visit, self.run.attempts).into(),
        };
        let side = settings.puzzle_size;
        let recipe = |seed| MazeRecipe { seed, columns: side, rows: side, ..MazeRecipe::default() };
        let Ok(maze) = pickup.seed().map(recipe).and_then(generate) else { return false };
        self.run.puzzle = Some(Box::new(maze.play()));
        self.run.attempts += 1;
        true
    }

    /// Leaves the open labyrinth unsolved. Nothing is lost, and it can be tried again.
    pub fn leave_puzzle(&mut self) -> bool {
        self.run.puzzle.take().is_some()
    }

    /// The game in the treasure's labyrinth that is open.
    pub fn puzzle(&self) -> Option<&Game> {
        self.run.puzzle.as_deref()
    }

    pub(super) fn go_in_puzzle(&mut self, direction: Direction) -> Outcome {
        let Some(puzzle) = &mut self.run.puzzle else { return Outcome::default() };
        let Outcome { moved, events, .. } = puzzle.go(direction);
        let mut news = News::wanted();
        for event in events {
            news.add(|| match event {
                Event::Moved { from, to, direction } => Event::PuzzleMoved { from, to, direction },
                Event::Won => Event::PuzzleSolved,
                other => other,
            });
        }
        if puzzle.won() {
            self.leave_puzzle();
            self.claim_guarded(&mut news);
        }
        news.into_outcome(moved, &self.level)
    }

    /// Takes the treasure whose labyrinth was solved. Returns whether there is one.
    pub(super) fn claim_guarded(&mut self, news: &mut News) -> bool {
        let Some(room) = self.room() else { return false };
        let Some((place, _)) = self.haul.guarded(&self.level, room) else { return false };
        let before = self.checkpoint();
        self.records.push(Record { direction: None, leapt: false, entered: false, revealed: false });
        self.haul.take(&self.level, room, place, news);
        self.search_room(news);
        self.keep_if_changed(before);
        true
    }
}
