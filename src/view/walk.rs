//! Walking in the viewer: moves, taps, hints and walks that play themselves.

use super::{Mode, Viewer};
use crate::draw::{Point, Thread};
use crate::grid::{Cell, Direction};
use crate::level::{Edge, find_way};
use crate::play::{Event, Game, Outcome};
use crate::proof::Verdict;

/// In milliseconds.
const GLIDE: f64 = 90.0;
const DRIFT: f64 = 2200.0;
/// A finger leads the player to any of about so many nearest cells.
const LEAD_REACH: usize = 12;

/// The player's picture on its way to the player's cell.
#[derive(Default)]
pub struct Token {
    from: Point,
    left: f64,
    lasts: f64,
}

#[derive(Default)]
pub struct Walk {
    pub token: Token,
    pub hint: Option<[Cell; 2]>,
    /// The moves still to make, last first.
    pub ahead: Vec<Direction>,
    /// Milliseconds a move.
    pace: f64,
    /// How many have passed toward the next.
    waited: f64,
    /// Whether a finger is tracing the way. The map must not slide under it.
    is_led: bool,
}

/// The game that moves go to.
pub fn active(game: &Game) -> &Game {
    game.puzzle().unwrap_or(game)
}

impl Token {
    pub fn at(&self, game: &Game) -> Point {
        let share = if self.left > 0.0 { self.left / self.lasts } else { 0.0 };
        let eased = if self.lasts > GLIDE { share * share } else { share };
        game.level().point(game.cell()).toward(self.from, (100.0 * eased) as i32)
    }

    /// Returns whether it is still moving.
    pub fn advance(&mut self, milliseconds: f64) -> bool {
        self.left -= milliseconds;
        self.left > 0.0
    }
}

impl Viewer {
    /// Begins a game on what is shown, or takes over a saved one.
    pub(super) fn begin(&mut self, mut game: Game) {
        game.configure(self.settings.clone()).expect("the settings were checked when they were read");
        self.walk = Walk::default();
        if let Some(approach) = self.survey.skin.approach()
            && game.move_count() == 0
            && !self.calm
        {
            self.walk.token = Token { from: self.shown.point(game.cell()) + approach, left: DRIFT, lasts: DRIFT };
        }
        self.games.begin(game);
        self.reframe();
    }

    /// Does something to the game, and lets the picture follow.
    pub fn play<T: Default>(&mut self, act: impl FnOnce(&mut Game) -> T) -> T {
        // Even without fog, a door is drawn open once both of its rooms are seen.
        let sight_shows = self.is_foggy() || !self.shown.doors().is_empty();
        let Some(game) = self.games.shown_mut().filter(|_| self.mode == Mode::Play) else { return T::default() };
        let before = game.changes(sight_shows);
        let from = self.walk.token.at(active(game));
        let was_in_puzzle = game.puzzle().is_some();
        let result = act(game);
        let same_place = was_in_puzzle == game.puzzle().is_some();
        let glides = same_place && !self.calm && (game.trail().nth(1).is_some() || game.move_count() == 0);
        self.walk.token = Token { from, left: if glides { GLIDE } else { 0.0 }, lasts: GLIDE };
        self.walk.hint = None;
        self.stale |= game.changes(sight_shows) != before;
        if !self.walk.is_led {
            self.camera.keep_in_view(self.shown.point(game.cell()));
        }
        if !same_place {
            self.walk.ahead.clear();
        }
        result
    }

    /// The same for the player, which ends any walk that is playing itself.
    pub fn by_hand<T: Default>(&mut self, act: impl FnOnce(&mut Game) -> T) -> T {
        self.take_over();
        self.play(act)
    }

    /// A player with no game of their own goes on with the proof's play. Any other gets their own back.
    fn take_over(&mut self) {
        self.walk.ahead.clear();
        self.walk.is_led = false;
        self.last_played = Some(self.step);
        if self.games.number().is_none()
            && let Some(mut demo) = self.games.set_demo(None)
        {
            demo.configure(self.settings.clone()).expect("the settings were checked when they were read");
            self.games.begin(demo);
            self.update_thread();
        }
        self.end_demo();
    }

    pub fn end_demo(&mut self) {
        if self.games.set_demo(None).is_some() {
            self.walk = Walk::default();
            self.update_thread();
            self.reframe();
        }
    }

    pub fn undo(&mut self) {
        if self.by_hand(Game::undo) {
            self.play(Game::reset_clock_at_start);
        }
    }

    pub fn restart(&mut self) {
        self.by_hand(Game::restart);
        if self.playing().is_some_and(|game| game.puzzle().is_none()) {
            self.games.renumber();
        }
    }

    /// Shows the next move, and says it.
    pub fn hint(&mut self) -> String {
        let direction = self.by_hand(Game::hint);
        let Some(game) = self.games.shown().map(active) else { return String::new() };
        let grid = game.level().grid();
        match direction.and_then(|direction| Some((direction, game.level().side_toward(game.cell(), direction)?))) {
            Some((direction, side)) => {
                // On stairs it points at them, and not at where they come out.
                let beside = if game.level().maze().is_some() {
                    game.level().terrain().beyond(game.cell(), side)
                } else {
                    game.cell() + grid.steps()[side]
                };
                self.walk.hint = Some([game.cell(), beside]);
                format!("Go {}.", direction.word())
            }
            None if game.won() => "You have reached the goal already.".into(),
            None => "No way to the goal is left. Undo, or restart.".into(),
        }
    }

    fn cell_under(&self, game: &Game, place: [f64; 2]) -> Cell {
        match game.puzzle() {
            Some(puzzle) => self.puzzle_camera(puzzle).point_at(place).cell(puzzle.level().grid()),
            None => self.shown.cell_at(self.camera.point_at(place)),
        }
    }

    /// Whether a finger at a place on the canvas is on the player of a labyrinth, and so would trace the way.
    pub fn can_lead(&self, place: [f64; 2]) -> bool {
        let is_held = |game: &Game| self.cell_under(game, place) == active(game).cell();
        self.playing().is_some_and(|game| active(game).level().maze().is_some() && is_held(game))
    }

    /// Follows such a finger, while it is only a few moves away.
    pub fn lead(&mut self, place: [f64; 2]) {
        let Some(game) = self.playing() else { return };
        let (level, ends) = (active(game).level(), [active(game).cell(), self.cell_under(game, place)]);
        let terrain = level.terrain();
        let step = |cell, side| (terrain.edge(cell, side) != Edge::Wall).then(|| terrain.beyond(cell, side));
        let Some(way) = find_way(terrain.sides(), ends, LEAD_REACH, &step) else { return };
        let moves = level.moves_along(&[&ends[..1], &way].concat());
        self.take_over();
        self.walk.is_led = true;
        self.set_off(moves, GLIDE);
    }

    /// The finger has lifted, and the camera catches up.
    pub fn let_go(&mut self) {
        if std::mem::take(&mut self.walk.is_led)
            && let Some(game) = self.playing()
        {
            self.camera.keep_in_view(self.shown.point(game.cell()));
        }
    }

    /// Sets off for the cell at a place on the canvas. Returns why not, if that is worth saying.
    pub fn tap(&mut self, place: [f64; 2]) -> &'static str {
        self.take_over();
        let Some(game) = self.playing() else { return "" };
        let cell = self.cell_under(game, place);
        // Finding the way is all that a labyrinth asks, so a tap must not do that.
        let labyrinth = active(game).level().maze();
        let way = game.way_to(cell, self.is_foggy() || labyrinth.is_some());
        let is_far =
            way.is_empty() && cell != active(game).cell() && labyrinth.is_some_and(|maze| maze.index(cell).is_some());
        self.set_off(way, 2500.0);
        if is_far { "Tap along a passage that is in sight." } else { "" }
    }

    /// The proof's losing play if there is one, and otherwise its winning route.
    fn evidence(&mut self) -> Vec<Cell> {
        let proof = self.proof();
        let walk = proof.trap.as_ref().or(proof.route.as_ref()).cloned();
        walk.map(|walk| self.shown.cells_of(&walk)).unwrap_or_default()
    }

    pub fn show_thread(&mut self, wanted: bool) {
        self.wants_thread = wanted;
        self.update_thread();
    }

    fn update_thread(&mut self) {
        let shown = self.wants_thread || self.games.has_demo();
        if shown != self.thread.is_some() {
            let cells = shown.then(|| self.evidence());
            self.thread = cells.map(|cells| Thread::new(&self.shown, &cells));
            self.stale = true;
        }
    }

    /// Walks the proof's play, while the player's own game waits. Returns which play that is, in words.
    pub fn walk_proof(&mut self) -> String {
        let play = match self.proof().verdict {
            Verdict::Safe => "This is a winning route.",
            Verdict::Trap => "This play loses the game.",
            Verdict::Unwinnable | Verdict::Undecided => return "There is no play to show.".into(),
        };
        self.games.set_demo(Some(self.shown.play()));
        self.walk = Walk::default();
        self.update_thread();
        self.reframe();
        let cells = self.evidence();
        let moves = self.shown.moves_along(&cells);
        self.set_off(moves, 25_000.0);
        format!(
            "{play} {}",
            if self.games.number().is_some() { "Your own game is waiting." } else { "Move to take over." }
        )
    }

    /// Long walks speed up so as to take no more than `most` milliseconds.
    fn set_off(&mut self, mut moves: Vec<Direction>, most: f64) {
        moves.reverse();
        self.walk.pace = (most / moves.len() as f64).min(GLIDE);
        self.walk.waited = self.walk.pace;
        self.walk.ahead = moves;
    }

    /// Makes the moves that have fallen due, and returns what came of the last that said anything.
    pub fn walk_on(&mut self, milliseconds: f64) -> Option<Outcome> {
        let mut told: Option<Outcome> = None;
        self.walk.waited += milliseconds;
        while self.walk.waited >= self.walk.pace
            && let Some(direction) = self.walk.ahead.pop()
        {
            self.walk.waited -= self.walk.pace;
            let outcome = self.play(|game| game.go(direction));
            if !outcome.moved || outcome.events.contains(&Event::Won) {
                self.walk.ahead.clear();
            }
            if told.is_none() || !outcome.message.is_empty() {
                told = Some(outcome);
            }
        }
        told
    }
}
