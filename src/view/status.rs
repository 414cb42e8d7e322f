//! What the element's controls show.

use super::{Mode, Viewer};
use crate::draw::{KeyStyle, Look};
use crate::grid::Cell;
use crate::level::{Level, Step};
use crate::play::GameState;
use crate::proof::Verdict;
use serde::Serialize;

#[derive(Serialize)]
pub struct Status {
    mode: Mode,
    step: u32,
    steps: u32,
    made: Option<Step>,
    player: Player,
    game: Option<GameState>,
    /// The moves of a labyrinth's solution.
    shortest: Option<u32>,
    surroundings: Option<String>,
    fog: bool,
    thread: bool,
    /// Some generators' steps are unfinished, and a vast labyrinth would take a noticeable time.
    judgeable: bool,
}

#[derive(Serialize)]
struct Player {
    cell: Cell,
    moves: u32,
    won: bool,
}

#[derive(Serialize)]
pub struct Judgement {
    verdict: Verdict,
    text: String,
    culprit: Option<u32>,
}

impl Viewer {
    pub fn status(&mut self) -> Status {
        let (fog, steps) = (self.is_foggy(), self.level.steps());
        let unplayed = || Player { cell: self.shown.first_cell(), moves: 0, won: false };
        let player = self.game.as_ref().map_or_else(unplayed, |game| Player {
            cell: game.cell(),
            moves: game.move_count(),
            won: game.won(),
        });
        let mut game = self.game.as_mut().filter(|_| self.mode == Mode::Play);
        Status {
            mode: self.mode,
            step: self.step,
            steps,
            player,
            made: self.made.clone().filter(|_| self.mode == Mode::Steps),
            shortest: game.as_mut().and_then(|game| game.shortest()),
            game: game.as_ref().map(|game| game.state()),
            surroundings: game.map(|game| game.describe()),
            fog,
            thread: self.thread.is_some(),
            judgeable: (self.step == steps || self.survey.look == Look::Dungeon)
                && self.shown.maze().is_none_or(|maze| maze.walls.len() <= 1 << 20),
        }
    }

    pub fn key_style(&self, name: &str) -> KeyStyle {
        self.survey.key(name)
    }

    /// The verdict on what is shown, in words.
    pub fn judge(&mut self) -> Judgement {
        let proof = self.proof().clone();
        let lost = proof.trap.as_ref().and_then(|trap| self.shown.plan()?.doors.get(*trap.last()? as usize));
        let mut text = match (proof.verdict, lost) {
            (Verdict::Safe, _) => "No order of play can get stuck.".into(),
            (Verdict::Trap, Some(door)) => {
                format!(
                    "It can be won, but a play that takes the marked {} door, between rooms {} and {}, is lost for good.",
                    door.kind.word(),
                    door.from.0,
                    door.to.0
                )
            }
            (Verdict::Undecided, _) => "It has too many states to decide.".into(),
            _ => "No play reaches the goal.".to_owned(),
        };
        if !proof.unreachable.is_empty() {
            text += &format!(
                " Out of reach: {} of its {}.",
                proof.unreachable.len(),
                if self.shown.maze().is_some() { "cells" } else { "rooms" }
            );
        }
        Judgement {
            verdict: proof.verdict,
            text,
            culprit: (proof.verdict != Verdict::Safe).then(|| self.culprit()).flatten(),
        }
    }

    /// For a generated level that is not safe, a step that made it so: the one before it is safe.
    fn culprit(&self) -> Option<u32> {
        let is_safe = |step: u32| {
            self.level.at(step).as_ref().map(Level::prove).is_ok_and(|proof| proof.verdict == Verdict::Safe)
        };
        let (mut safe, mut unsafe_step) = (0, self.step);
        if self.level.steps() == 0 || !is_safe(0) {
            return (self.level.steps() > 0).then_some(0);
        }
        // Doubling first finds an early fault while the dungeon is still small and quick to judge.
        let mut stride = 1;
        while safe + 1 < unsafe_step {
            let probe = (safe + stride).min(safe.midpoint(unsafe_step));
            if is_safe(probe) {
                safe = probe
            } else {
                unsafe_step = probe
            }
            stride = stride.saturating_mul(2);
        }
        Some(unsafe_step)
    }
}
