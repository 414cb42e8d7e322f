//! The state behind `<clew-level>`: what is shown, from where, and the game on it. It knows nothing of browsers.

mod camera;
mod frame;
mod games;
mod input;
mod judge;
mod legend;
mod status;
mod walk;

pub use camera::Camera;
pub use frame::Placement;
pub use input::{Input, PadReading, Source};
pub use judge::Judgement;
pub use legend::{LEGEND_ROW, Legend};
pub use status::Status;

use crate::draw::{Point, Rect, Survey, Theme, Thread};
use crate::level::{Level, Step};
use crate::play::{Game, SavedView, Settings};
use crate::proof::{Inquiry, Proof};
use crate::{json, slices};
use camera::Shot;
use std::pin::Pin;

words! {
    /// Whether an element walks its level, shows its steps or only shows it.
    pub enum Mode {
        Play = "play",
        Steps = "steps",
        View = "view",
    }
}

/// How long rooms take to slide, in milliseconds.
const SLIDE: f64 = 320.0;
/// Play shows the whole level if a cell then has so many pixels.
const SMALLEST_WHOLE_CELL: f64 = 34.0;
/// A labyrinth has no symbols to make out, and is a puzzle only when it is seen whole.
const SMALLEST_WHOLE_MAZE_CELL: f64 = 18.0;
/// Otherwise it follows the player, at so many pixels a cell.
const FOLLOWED_CELL: f64 = 40.0;

/// Both are so much less where rooms are large, so that the next ones are in sight.
const LARGE_ROOMS_SCALE: f64 = 0.6;

/// Who aims the camera.
#[derive(Clone, Copy, PartialEq)]
pub enum Steering {
    /// The viewer does, as the mode suggests.
    Automatic,
    Fitted,
    ByHand,
}

pub struct Viewer {
    pub level: Level,
    /// The level as it stood at `step`.
    pub shown: Level,
    pub step: u32,
    pub mode: Mode,
    pub games: games::Games,
    pub camera: camera::Camera,
    pub theme: Theme,
    pub settings: Settings,
    /// `None` leaves it to the kind of level.
    pub fog: Option<bool>,
    /// Whether motion is to be reduced.
    pub calm: bool,
    /// Whether the camera fits each step, or holds still on the finished level.
    pub fits_step: bool,
    pub steering: Steering,
    /// A key to light up, with its locks.
    pub lit: Option<String>,
    /// Rooms to ring.
    pub picked: Vec<u32>,
    /// Doors to ring.
    pub picked_doors: Vec<u32>,
    /// From where to where something is being dragged.
    pub drag: Option<[Point; 2]>,
    /// Whether every room shows its number.
    pub numbered: bool,
    /// Whether the backdrop has to be drawn again.
    pub stale: bool,
    pub drawn: frame::Drawn,
    pub walk: walk::Walk,
    survey: Survey,
    /// What is shown, coloured by distance, if that is asked for.
    coloured: Option<Level>,
    /// The same, while it is being worked out.
    colouring: Option<Pin<Box<dyn Future<Output = Level>>>>,
    finished_bounds: Rect,
    /// The step of the game that was last played.
    last_played: Option<u32>,
    blame: Option<judge::Blame>,
    made: Option<Step>,
    proof: Option<Proof>,
    /// The proof, while it is being made.
    inquiry: Option<Inquiry<Proof>>,
    effort: u32,
    wants_thread: bool,
    thread: Option<Thread>,
    /// The level one step away, and the milliseconds that its rooms have left to slide.
    slide: Option<(Level, f64)>,
}

/// The step of a level that a saved game was played on, if it was. The text of their recipes may differ.
fn step_played(game: &mut Game, level: &Level) -> Option<u32> {
    let step = game.view().step.unwrap_or(u32::MAX).min(level.steps());
    let then = level.at(step).ok()?;
    let is_same = then.key() == game.level().key() && json::write(then.map()) == json::write(game.level().map());
    is_same.then_some(step)
}

impl Viewer {
    pub fn new(level: Level) -> Self {
        let survey = Survey::new(&level, &level);
        Self {
            shown: level.clone(),
            step: level.steps(),
            level,
            mode: Mode::View,
            games: games::Games::default(),
            camera: camera::Camera::new(),
            theme: Theme::PRINT,
            settings: Settings::default(),
            fog: None,
            calm: false,
            fits_step: false,
            steering: Steering::Automatic,
            numbered: false,
            wants_thread: false,
            lit: None,
            picked: Vec::new(),
            stale: true,
            walk: walk::Walk::default(),
            finished_bounds: survey.bounds,
            survey,
            coloured: None,
            colouring: None,
            last_played: None,
            blame: None,
            made: None,
            proof: None,
            inquiry: None,
            effort: 1,
            picked_doors: Vec::new(),
            drag: None,
            thread: None,
            slide: None,
            drawn: frame::Drawn::NOTHING,
        }
    }

    /// Shows a saved game. If `grown` is what its recipe gives and it has not been edited, it has steps again.
    pub fn resuming(mut game: Game, grown: Option<Level>) -> Self {
        let SavedView { fog, step } = *game.view();
        let level =
            grown.filter(|grown| step_played(&mut game, grown).is_some()).unwrap_or_else(|| game.level().clone());
        let mut viewer = Self { settings: game.settings().clone(), fog, ..Self::new(level) };
        viewer.show(Mode::View, step.unwrap_or(u32::MAX));
        viewer.slide = None;
        viewer.last_played = Some(viewer.step);
        viewer.mode = Mode::Play;
        viewer.begin(game);
        viewer
    }

    /// Takes a saved game of this level beside any others. Returns its number, unless it is of another level.
    pub fn restore(&mut self, mut game: Game) -> Option<u32> {
        let step = step_played(&mut game, &self.level)?;
        self.last_played = self.last_played.max(Some(step));
        if step != self.step {
            return Some(self.games.park(step, game));
        }
        self.begin(game);
        self.games.number()
    }

    /// The player's own game, marked with how it is shown.
    pub fn game_to_save(&mut self) -> Option<&Game> {
        let game = self.games.own()?;
        *game.view() = SavedView { fog: self.fog, step: (self.step < self.level.steps()).then_some(self.step) };
        Some(game)
    }

    /// Shows a step in a mode. Only some generators' levels can be walked unfinished.
    pub fn show(&mut self, mode: Mode, step: u32) {
        let last = self.level.steps();
        let step = if mode == Mode::Play && !self.level.traits().whole_steps { last } else { step.min(last) };
        let is_new_mode = mode != self.mode;
        let is_new_step = step != self.step;
        self.mode = mode;
        if is_new_step {
            self.made = None;
        }
        if mode == Mode::Steps && self.made.is_none() {
            self.made = self.level.step(step).ok();
        }
        if is_new_step {
            self.go_to(step);
        }
        if is_new_mode {
            self.steering = Steering::Automatic;
            self.games.set_demo(None);
        }
        if is_new_mode || is_new_step {
            self.walk = walk::Walk::default();
        }
        if let Some(game) = self.games.own().filter(|_| is_new_step) {
            game.configure(self.settings.clone()).expect("the settings were checked when they were read");
        }
        if mode == Mode::Play && self.games.own().is_none() {
            self.begin(self.shown.play());
        }
        if is_new_mode || is_new_step {
            self.reframe();
        }
    }

    fn go_to(&mut self, step: u32) {
        let was_coarse = self.is_coarse();
        let before = std::mem::replace(&mut self.shown, self.level.at(step).unwrap_or_else(|_| self.level.clone()));
        let is_same_map = was_coarse == self.is_coarse();
        let slides = self.level.traits().whole_steps && step.abs_diff(self.step) == 1 && is_same_map && !self.calm;
        self.games.change_step(self.step, step);
        self.step = step;
        self.survey = Survey::new(&self.shown, &self.level);
        self.slide = slides.then_some((before, SLIDE));
        self.proof = None;
        self.inquiry = None;
        self.coloured = None;
        self.colouring = None;
        self.thread = None;
        if !is_same_map {
            self.steering = Steering::Automatic;
        }
    }

    fn is_coloured(&self) -> bool {
        self.coloured.is_some() || self.colouring.is_some()
    }

    /// The colours come once `colour_on` is done.
    pub fn colour_by_distance(&mut self, is_wanted: bool) {
        if is_wanted != self.is_coloured() {
            self.stale |= self.coloured.take().is_some();
            self.colouring = if is_wanted { Some(Box::pin(self.shown.clone().coloured_by_distance())) } else { None };
        }
    }

    /// Works on the colours for a millisecond or so. Returns whether there is more to do.
    pub fn colour_on(&mut self) -> bool {
        let Some(colouring) = &mut self.colouring else { return false };
        self.coloured = slices::advance(colouring.as_mut());
        if self.coloured.is_some() {
            self.colouring = None;
            self.stale = true;
        }
        self.colouring.is_some()
    }

    /// The game, if the mode is to play it.
    pub fn playing(&self) -> Option<&Game> {
        if self.mode == Mode::Play { self.games.shown() } else { None }
    }

    fn is_coarse(&self) -> bool {
        self.level.regions().is_some() && self.shown.regions().is_none()
    }

    pub fn is_foggy(&self) -> bool {
        self.mode == Mode::Play && self.thread.is_none() && self.fog.unwrap_or(self.level.traits().fog)
    }

    /// Aims the camera as the mode suggests, unless the user has taken it over.
    pub fn reframe(&mut self) {
        let coarse = self.level.regions().filter(|_| self.is_coarse());
        let finished = coarse.map_or(self.finished_bounds, |map| Survey::new(map, map).bounds);
        let holds_still = self.mode == Mode::Steps && !self.fits_step;
        self.camera.bounds = finished.with(self.survey.bounds);
        self.stale = true;
        match self.steering {
            Steering::Automatic => {}
            Steering::Fitted => return self.camera.aim(self.camera.fitting(self.survey.bounds)),
            Steering::ByHand => return,
        }
        let mut shot = self.camera.fitting(if holds_still { finished } else { self.survey.bounds });
        let player = self.playing().map(|game| self.shown.point(game.cell()));
        let nearness = if self.has_large_rooms() { LARGE_ROOMS_SCALE } else { 1.0 };
        let smallest =
            if self.shown.plan().is_some() { SMALLEST_WHOLE_CELL * nearness } else { SMALLEST_WHOLE_MAZE_CELL };
        if let Some(Point(x, y)) = player
            && shot.scale * 100.0 < smallest
        {
            shot = Shot { centre: [x.into(), y.into()], scale: FOLLOWED_CELL * nearness / 100.0 };
        }
        self.camera.aim(shot);
        if let Some(player) = player {
            self.camera.keep_in_view(player);
        }
    }

    fn has_large_rooms(&self) -> bool {
        let sizes =
            self.shown.rooms().iter().filter(|room| self.shown.has_floor(room)).take(50).map(|room| room.cells.len());
        sizes.clone().sum::<usize>() > 20 * sizes.count()
    }

    /// Shows the whole level, or goes back from that.
    pub fn fit(&mut self, fitted: bool) {
        self.steering = if fitted { Steering::Fitted } else { Steering::Automatic };
        self.reframe();
    }
}
