//! What the element's controls show.

use super::{Mode, Viewer};
use crate::draw::KeyStyle;
use crate::grid::Cell;
use crate::id::DoorId;
use crate::level::{Gauge, Step};
use crate::play::{Game, GameState};
use crate::proof::Verdict;
use schemars::JsonSchema;
use serde::Serialize;

/// Proving a labyrinth of more cells would take a noticeable time.
const LARGEST_JUDGED: usize = 1 << 20;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    mode: Mode,
    step: u32,
    steps: u32,
    /// The step shown, in `steps` mode.
    made: Option<Step>,
    gauges: Vec<Gauge>,
    player: Player,
    game: Option<GameState>,
    /// The moves of a labyrinth's solution.
    shortest: Option<u32>,
    surroundings: Option<String>,
    fog: bool,
    thread: bool,
    /// Whether the step shown is whole, and quick to prove.
    judgeable: bool,
}

/// Where an element's player is.
#[derive(Serialize, JsonSchema)]
pub struct Player {
    cell: Cell,
    moves: u32,
    won: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Judgement {
    verdict: Verdict,
    text: String,
    /// A step that made the level unsafe.
    culprit: Option<u32>,
}

impl Viewer {
    pub fn status(&mut self) -> Status {
        let steps = self.level.steps();
        let player = match &self.game {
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
            shortest: if self.mode == Mode::Play { self.game.as_mut().and_then(Game::shortest) } else { None },
            game: self.playing().map(Game::state),
            surroundings: self.playing().map(Game::describe),
            fog: self.is_foggy(),
            thread: self.thread.is_some(),
            judgeable: is_whole && self.shown.maze().is_none_or(|maze| maze.walls.len() <= LARGEST_JUDGED),
        }
    }

    pub fn key_style(&self, name: &str) -> KeyStyle {
        self.survey.key(name)
    }

    /// The verdict on what is shown, in words.
    pub fn judge(&mut self) -> Judgement {
        let proof = self.proof().clone();
        let fatal = proof.trap.and_then(|trap| trap.last().copied()).map(|door| &self.shown.doors()[DoorId(door)]);
        let mut text = match (proof.verdict, fatal) {
            (Verdict::Safe, _) => "No order of play can get stuck.".to_owned(),
            (Verdict::Trap, Some(door)) => format!(
                "It can be won, but a play that takes the marked {} door, between rooms {} and {}, is lost for good.",
                door.kind.word(),
                door.from,
                door.to
            ),
            (Verdict::Undecided, _) => "It has too many states to decide.".into(),
            _ => "No play reaches the goal.".into(),
        };
        if !proof.unreachable.is_empty() {
            let parts = if self.shown.rooms().is_empty() { "cells" } else { "rooms" };
            text += &format!(" Out of reach: {} of its {parts}.", proof.unreachable.len());
        }
        let culprit = if proof.verdict == Verdict::Safe { None } else { self.culprit() };
        Judgement { verdict: proof.verdict, text, culprit }
    }

    /// For a generated level that is not safe, a step that made it so: the one before it is safe.
    fn culprit(&self) -> Option<u32> {
        if self.level.steps() == 0 {
            return None;
        }
        let is_safe = |step: u32| self.level.at(step).is_ok_and(|level| level.prove().verdict == Verdict::Safe);
        if !is_safe(0) {
            return Some(0);
        }
        let mut safe = 0;
        let mut culprit = self.step;
        // Doubling first finds an early fault while the dungeon is still small and quick to judge.
        let mut stride = 1;
        while safe + 1 < culprit {
            let probe = (safe + stride).min(safe.midpoint(culprit));
            if is_safe(probe) {
                safe = probe;
            } else {
                culprit = probe;
            }
            stride = stride.saturating_mul(2);
        }
        Some(culprit)
    }
}
