//! What the element's controls show.

use super::{Mode, Viewer};
use crate::draw::KeyStyle;
use crate::grid::Cell;
use crate::level::{Gauge, Milestone, Step};
use crate::play::{Game, GameState};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    mode: Mode,
    step: u32,
    steps: u32,
    /// The step shown, in `steps` mode.
    made: Option<Step>,
    gauges: Vec<Gauge>,
    /// In `steps` mode.
    milestones: Vec<Milestone>,
    player: Player,
    game: Option<GameState>,
    /// Which of this level's games a save would hold, once it has moves.
    game_number: Option<u32>,
    /// The step of the game that was last played.
    last_played: Option<u32>,
    /// Whether `game` is the proof's play.
    demo: bool,
    aim: Option<String>,
    timer_rule: Option<String>,

    /// The moves of a labyrinth's solution.
    shortest: Option<u32>,
    surroundings: Option<String>,
    fog: bool,
    thread: bool,
    /// Whether it is coloured by distance; `null` unless it is a labyrinth.
    distances: Option<bool>,
    /// Whether the step shown is whole.
    judgeable: bool,
}

/// Where an element's player is.
#[derive(Serialize, JsonSchema)]
pub struct Player {
    cell: Cell,
    moves: u32,
    won: bool,
}

impl Viewer {
    pub fn status(&mut self) -> Status {
        let steps = self.level.steps();
        let player = match self.games.shown() {
            Some(game) => Player { cell: game.cell(), moves: game.move_count(), won: game.won() },
            None => Player { cell: self.shown.start_cell(), moves: 0, won: false },
        };
        let made = if self.mode == Mode::Steps { self.made.clone() } else { None };
        let is_whole = self.step == steps || self.level.traits().whole_steps;
        Status {
            mode: self.mode,
            step: self.step,
            steps,
            player,
            gauges: if made.is_some() { self.shown.marks().gauges.clone() } else { Vec::new() },
            made,
            milestones: if self.mode == Mode::Steps { self.level.milestones() } else { Vec::new() },
            game_number: self.games.number(),
            last_played: self.last_played,
            demo: self.games.has_demo(),
            aim: self.playing().map(|game| self.aim(game)),
            timer_rule: self.playing().and_then(|game| self.timer_rule(game)),

            shortest: if self.mode == Mode::Play { self.games.shown_mut().and_then(Game::shortest) } else { None },
            game: self.playing().map(Game::state),
            surroundings: self.playing().map(|game| game.describe_in(self.is_foggy())),
            fog: self.is_foggy(),
            thread: self.wants_thread,
            distances: self.shown.maze().map(|_| self.is_coloured()),
            judgeable: is_whole,
        }
    }

    pub fn key_style(&self, name: &str) -> KeyStyle {
        self.survey.key(name)
    }

    /// What the player is to do.
    fn aim(&self, game: &Game) -> String {
        if game.puzzle().is_some() {
            return "Reach the flag to free the treasure.".into();
        }
        if game.won() && self.level.traits().goal_is_way_out {
            return "You have found the way.".into();
        }
        let Some(plan) = game.level().plan() else { return "Find the way to the flag.".into() };
        let goal = if plan.rooms[plan.goal_room()].is("boss") { "boss" } else { "flag" };
        let rest = if !self.level.traits().goal_is_way_out {
            ", then get back out with what treasure you find"
        } else if self.survey.keys.names.is_empty() {
            ""
        } else {
            ", finding keys on the way"
        };
        format!("Reach the {goal}{rest}.")
    }

    /// What the timer is for, if it is on.
    fn timer_rule(&self, game: &Game) -> Option<String> {
        game.time_limit()?;
        let way_out = if self.level.traits().goal_is_way_out { "to the start or the goal" } else { "back out" };
        Some(format!("The timer is only for treasure: it counts if you bring it {way_out} in time."))
    }
}
