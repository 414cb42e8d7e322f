//! The state behind `<clew-level>`: what is shown, from where, and the game on it. It knows nothing of browsers.

mod camera;
mod frame;
mod input;
mod status;
mod walk;

pub use camera::Camera;
pub use frame::{LegendEntry, Placement};
pub use input::{Input, PadReading, Source};
pub use status::{Judgement, Status};

use crate::draw::{Point, Rect, Survey, Theme, Thread};
use crate::level::{Level, Step};
use crate::play::{Game, Settings};
use crate::proof::Proof;
use camera::Shot;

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
/// Otherwise it follows the player, at so many pixels a cell.
const FOLLOWED_CELL: f64 = 40.0;

pub struct Viewer {
    pub level: Level,
    /// The level as it stood at `step`.
    pub shown: Level,
    pub step: u32,
    pub mode: Mode,
    pub game: Option<Game>,
    pub camera: camera::Camera,
    pub theme: Theme,
    pub settings: Settings,
    /// `None` leaves it to the kind of level.
    pub fog: Option<bool>,
    /// Whether motion is to be reduced.
    pub calm: bool,
    /// Whether the camera fits each step, or holds still on the finished level.
    pub fits_step: bool,
    /// Whether the user has moved the camera.
    pub roaming: bool,
    /// A key to light up, with its locks.
    pub lit: Option<String>,
    /// Rooms to ring.
    pub picked: Vec<u32>,
    /// Whether the backdrop has to be drawn again.
    pub stale: bool,
    pub drawn: frame::Drawn,
    pub walk: walk::Walk,
    survey: Survey,
    finished_bounds: Rect,
    /// A game that waits at its step while other steps are looked at.
    parked: Option<(u32, Game)>,
    made: Option<Step>,
    proof: Option<Proof>,
    thread: Option<Thread>,
    /// The level one step away, and the milliseconds that its rooms have left to slide.
    slide: Option<(Level, f64)>,
}

impl Viewer {
    pub fn new(level: Level) -> Self {
        let survey = Survey::new(&level, &level);
        Self {
            shown: level.clone(),
            step: level.steps(),
            level,
            mode: Mode::View,
            game: None,
            camera: camera::Camera::new(),
            theme: Theme::PRINT,
            settings: Settings::default(),
            fog: None,
            calm: false,
            fits_step: false,
            roaming: false,
            lit: None,
            picked: Vec::new(),
            stale: true,
            walk: walk::Walk::default(),
            finished_bounds: survey.bounds,
            survey,
            parked: None,
            made: None,
            proof: None,
            thread: None,
            slide: None,
            drawn: frame::Drawn::NOTHING,
        }
    }

    /// Shows a saved game, on the level that it holds.
    pub fn resuming(game: Game) -> Self {
        let mut viewer =
            Self { mode: Mode::Play, settings: game.settings().clone(), ..Self::new(game.level().clone()) };
        viewer.begin(game);
        viewer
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
            self.roaming = false;
            self.walk = walk::Walk::default();
        }
        if mode == Mode::Play && self.game.is_none() {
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
        if let Some(game) = self.game.take().filter(|game| game.move_count() > 0) {
            self.parked = Some((self.step, game));
        }
        self.game = self.parked.take_if(|(parked, _)| *parked == step).map(|(_, game)| game);
        self.step = step;
        self.survey = Survey::new(&self.shown, &self.level);
        self.slide = slides.then_some((before, SLIDE));
        self.proof = None;
        self.thread = None;
        self.roaming &= is_same_map;
    }

    /// The game, if the mode is to play it.
    pub fn playing(&self) -> Option<&Game> {
        if self.mode == Mode::Play { self.game.as_ref() } else { None }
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
        if self.roaming {
            return;
        }
        let mut shot = self.camera.fitting(if holds_still { finished } else { self.survey.bounds });
        let player = self.playing().map(|game| Point::of(self.shown.grid(), game.cell()));
        if let Some(Point(x, y)) = player
            && shot.scale * 100.0 < SMALLEST_WHOLE_CELL
        {
            shot = Shot { centre: [x.into(), y.into()], scale: FOLLOWED_CELL / 100.0 };
        }
        self.camera.aim(shot);
        if let Some(player) = player {
            self.camera.keep_in_view(player);
        }
    }

    pub fn fit(&mut self) {
        self.camera.aim(self.camera.fitting(self.survey.bounds));
        self.roaming = true;
    }

    /// The proof of the step that is shown.
    pub fn proof(&mut self) -> &Proof {
        self.proof.get_or_insert_with(|| self.shown.prove())
    }
}
