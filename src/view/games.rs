//! The games of one viewer. Only restarting ever ends one that has begun.

use crate::play::Game;
use rustc_hash::FxHashMap;

struct Numbered {
    /// Tells it from the viewer's other games, so that each can have a save of its own.
    number: u32,
    game: Game,
}

#[derive(Default)]
pub struct Games {
    /// The player's game on the step that is shown.
    own: Option<Numbered>,
    /// Those that wait at other steps.
    parked: FxHashMap<u32, Numbered>,
    /// The proof's play, which is shown in the place of the player's own.
    demo: Option<Game>,
    begun: u32,
}

impl Games {
    pub fn shown(&self) -> Option<&Game> {
        self.demo.as_ref().or(self.own.as_ref().map(|own| &own.game))
    }

    pub fn shown_mut(&mut self) -> Option<&mut Game> {
        self.demo.as_mut().or(self.own.as_mut().map(|own| &mut own.game))
    }

    pub fn own(&mut self) -> Option<&mut Game> {
        self.own.as_mut().map(|own| &mut own.game)
    }

    /// Of the player's own game, if it has any moves.
    pub fn number(&self) -> Option<u32> {
        self.own.as_ref().filter(|own| own.game.move_count() > 0).map(|own| own.number)
    }

    pub fn begin(&mut self, game: Game) {
        self.begun += 1;
        self.own = Some(Numbered { number: self.begun, game });
    }

    /// Lets a game wait at another step, and returns its number.
    pub fn park(&mut self, step: u32, game: Game) -> u32 {
        self.begun += 1;
        self.parked.insert(step, Numbered { number: self.begun, game });
        self.begun
    }

    /// Counts the player's game as a new one from now on.
    pub fn renumber(&mut self) {
        if let Some(Numbered { game, .. }) = self.own.take() {
            self.begin(game);
        }
    }

    pub fn change_step(&mut self, from: u32, to: u32) {
        if let Some(own) = self.own.take().filter(|own| own.game.move_count() > 0) {
            self.parked.insert(from, own);
        }
        self.own = self.parked.remove(&to);
        self.demo = None;
    }

    pub fn has_demo(&self) -> bool {
        self.demo.is_some()
    }

    /// Returns the one before.
    pub fn set_demo(&mut self, demo: Option<Game>) -> Option<Game> {
        std::mem::replace(&mut self.demo, demo)
    }
}
