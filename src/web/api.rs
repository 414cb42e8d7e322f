//! What `clew.js` wraps. Calls are grouped by topic, because each export costs some 100 bytes of download.

use super::list;
use crate::{Direction, FileKind, Format, Game, Job, Level, Pickup, Raw, Result, Table, json};
use wasm_bindgen::prelude::*;

/// Answers, as JSON, what needs no level.
#[wasm_bindgen]
pub fn ask(topic: &str, text: &str) -> Result<String> {
    Ok(match topic {
        "seedNumber" => json::write(&crate::seed_number(text)),
        "pickupSeed" => quoted(&Pickup::from_json(text)?.seed()?),
        "fileKind" => quoted(FileKind::of(text)?.map_or("recipe", FileKind::word)),
        "pieces" => crate::PIECES.into(),
        "generators" => json::write(&crate::GENERATORS),
        _ => json::write(&Table(
            crate::PRESETS.iter().map(|&(name, file)| (name.into(), Raw::from_json(file.into()))).collect(),
        )),
    })
}

pub(super) fn quoted(text: &str) -> String {
    json::write(&text)
}

pub(super) fn named<T: std::str::FromStr<Err = crate::Error>>(what: &str, word: &str) -> Result<T> {
    word.parse().map_err(|error| refusal!(Invalid, "{what}: {error}"))
}

/// Anything but a whole number becomes one that is out of range, and so is refused by name.
fn whole(step: f64) -> u32 {
    if f64::from(step as u32) == step { step as u32 } else { u32::MAX }
}

#[wasm_bindgen]
pub struct RawJob(Job);

#[wasm_bindgen]
impl RawJob {
    #[wasm_bindgen(constructor)]
    pub fn new(recipe: &str) -> Result<RawJob> {
        Job::new(recipe).map(Self)
    }

    pub fn advance(&mut self) -> Result<Option<u32>> {
        self.0.advance()
    }

    pub fn finish(self) -> Result<RawLevel> {
        self.0.finish().map(RawLevel)
    }
}

#[wasm_bindgen]
pub struct RawLevel(pub(super) Level);

#[wasm_bindgen]
impl RawLevel {
    pub fn generate(recipe: &str) -> Result<RawLevel> {
        crate::generate(recipe).map(Self)
    }

    pub fn load(text: &str) -> Result<RawLevel> {
        crate::load(text).map(Self)
    }

    /// Answers as JSON. `step` is for the topics that take one.
    pub fn ask(&self, topic: &str, step: f64) -> Result<String> {
        let (level, step) = (&self.0, whole(step));
        let moves = |walk: Option<Vec<u32>>| json::write(&walk.map(|walk| level.moves_of(&walk)));
        Ok(match topic {
            "steps" => json::write(&level.steps()),
            "recipe" => level.recipe().unwrap_or("null").into(),
            "grid" => quoted(level.grid().word()),
            "key" => quoted(&level.key()),
            "step" => json::write(&level.step(step)?),
            "at" => level.at(step)?.to_json(),
            "prove" => json::write(&level.prove()),
            "route" => moves(level.prove().route),
            "trap" => moves(level.prove().trap),
            "flow" => json::write(&level.flow()),
            "report" => json::write(&level.report()),
            "offers" => json::write(&level.offers(step)?),
            _ => quoted(level.summary()),
        })
    }

    pub fn warnings(&self) -> JsValue {
        list(&self.0.warnings().iter().map(String::as_str).collect::<Vec<_>>())
    }

    pub fn export(&self, format: &str) -> Result<String> {
        self.0.export(named::<Format>("format", format)?)
    }

    pub fn play(&self, save: Option<String>) -> Result<RawGame> {
        save.map_or_else(|| Ok(self.0.play()), |save| self.0.resume(&save)).map(RawGame)
    }
}

#[wasm_bindgen]
pub struct RawGame(pub(super) Game);

#[wasm_bindgen]
impl RawGame {
    pub fn resume(save: &str) -> Result<RawGame> {
        crate::resume(save).map(Self)
    }

    pub fn level(&self) -> RawLevel {
        RawLevel(self.0.level().clone())
    }

    pub fn act(&mut self, action: &str, text: &str) -> Result<String> {
        act(&mut self.0, action, text)
    }
}

/// Does something to a game, and answers as JSON.
pub(super) fn act(game: &mut Game, action: &str, text: &str) -> Result<String> {
    let done = match action {
        "move" => return Ok(json::write(&game.go(named("direction", text)?))),
        "state" => return Ok(json::write(&game.state())),
        "hint" => return Ok(json::write(&game.hint())),
        "moves" => return Ok(json::write(&game.moves().collect::<Vec<Direction>>())),
        "describe" => return Ok(quoted(&game.describe())),
        "save" => return Ok(game.save()),
        "undo" => game.undo(),
        "open" => game.open_puzzle(),
        "leave" => game.leave_puzzle(),
        _ => {
            match action {
                "tick" => game.tick(text.parse().unwrap_or(0)),
                "configure" => game.configure(game.settings().with_json(text)?),
                _ => game.restart(),
            }
            true
        }
    };
    Ok(done.to_string())
}
