//! Saves. One holds its level whole and the moves made, so it cannot describe a state that play could not reach.

use super::{Game, Haul, Settings};
use crate::grid::Cell;
use crate::level::Level;
use crate::{Result, cursor::Fields, json};
use serde::Serialize;

/// A move is its direction's key on a number pad, in the order of `Direction::ALL`.
const PAD: &[u8; 8] = b"89632147";
/// A treasure's labyrinth was solved.
const SOLVED: u8 = b'x';
const MOST_MOVES: usize = 20_000_000;

impl Game {
    /// The save file.
    pub fn save(&self) -> String {
        self.save_with(&self.level.to_json())
    }

    /// The same, for a caller that saves often and has kept the level's JSON.
    pub(crate) fn save_with(&self, level: &str) -> String {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct File<'a> {
            format: &'a str,
            version: u32,
            settings: &'a Settings,
            milliseconds: u32,
            attempts: u32,
            brought_out: u32,
            moves: String,
            seen: &'a Vec<Cell>,
        }
        let moves = self
            .records
            .iter()
            .map(|record| record.direction.map_or(SOLVED, |direction| PAD[direction as usize]) as char)
            .collect();
        let (settings, milliseconds, attempts, brought_out) =
            (&self.run.settings, self.run.milliseconds, self.run.attempts, self.run.haul.brought_out);
        let head = json::write(&File {
            format: "clew-save",
            version: 1,
            settings,
            milliseconds,
            attempts,
            brought_out,
            moves,
            seen: &self.sight.strays,
        });
        [&head[..head.len() - 1], ",\"level\":", level, "}"].concat()
    }
}

/// Goes on with a saved game, on the level that the save holds.
pub fn resume(save: &str) -> Result<Game> {
    crate::cursor::read("save", save, crate::FileKind::Save.megabytes(), |node| {
        let mut fields = node.fields();
        fields.header("clew-save");
        let level = fields.need("level");
        let level = level.accept(crate::load(level.raw()).map(Some))?;
        node.is_sound().then(|| replay(&level, &mut fields))
    })?
    .ok_or_else(|| refusal!(Invalid, "save: unreadable"))
}

fn replay(level: &Level, fields: &mut Fields) -> Game {
    let (mut game, node) = (level.play(), fields.need("moves"));
    let moves = node.text();
    check!(moves.len() <= MOST_MOVES, node => "has more than the limit of {MOST_MOVES} moves");
    for (index, key) in moves.trim().bytes().enumerate().take_while(|_| node.is_sound()) {
        let made = match level.grid().directions().iter().position(|&direction| PAD[direction as usize] == key) {
            Some(side) => game.cross(side).moved,
            None => key.eq_ignore_ascii_case(&SOLVED) && game.claim_guarded().moved,
        };
        check!(made, node => "move {} cannot be made on this level", index + 1);
    }
    game.sight.strays = fields.take("seen").map(Cell::read_all).unwrap_or_default();
    for cell in game.sight.strays.clone() {
        game.sight.look(level, cell);
    }
    let mut number = |name| fields.count(name, 0, i32::MAX as u32);
    (game.run.milliseconds, game.run.attempts) = (number("milliseconds").unwrap_or(0), number("attempts").unwrap_or(0));
    let brought_out = number("broughtOut").unwrap_or(u32::MAX);
    fields.take("settings").inspect(|&node| game.run.settings = game.run.settings.with(node));
    fields.finish();
    // The replay ran without a clock, so it may have brought out more than there was time for.
    let late = game.is_out_of_time();
    let limit = |haul: &mut Haul| {
        (haul.brought_out, haul.finished) = (haul.brought_out.min(brought_out), haul.finished && !late)
    };
    game.records.iter_mut().for_each(|record| limit(&mut record.haul));
    limit(&mut game.run.haul);
    game
}

impl Level {
    /// Goes on with a saved game of this level.
    pub fn resume(&self, save: &str) -> Result<Game> {
        let game = resume(save)?;
        ensure!(
            game.level.key() == self.key(),
            Invalid,
            "save: it is of another level; resume(save) opens it with its own"
        );
        Ok(game)
    }
}
