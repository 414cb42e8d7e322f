//! Saves. One holds its level whole and the moves made, so it cannot describe a state that play could not reach.

use super::event::News;
use super::run::LONGEST_TIME;
use super::{Game, Settings, SettingsChange};
use crate::error::Locate;
use crate::grid::{Cell, Direction};
use crate::json::{self, List, Node, Within};
use crate::level::{Door, Item, ItemKind, Level, Map, Room, check_cells};
use crate::{FileKind, FileText, Result};
use serde::{Deserialize, Serialize};

/// A move is its direction's key on a number pad, in the order of `Direction::ALL`.
const PAD: &[u8; 8] = b"89632147";
/// A treasure's labyrinth was solved.
const SOLVED: u8 = b'x';
const MOST_MOVES: usize = 20_000_000;
const MOST_SEEN: usize = 1_000_000;

/// How a saved game was being shown, where that is not as its level would be.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedView {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fog: Option<bool>,
    /// The step of its recipe that the level is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
}

/// A save as it is read, but for its format, version and level.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct SaveFile {
    moves: String,
    #[serde(default)]
    seen: List<Cell, MOST_SEEN>,
    #[serde(default)]
    found: List<u32, MOST_SEEN>,
    milliseconds: Option<Within<0, LONGEST_TIME>>,
    attempts: Option<Within<0, LONGEST_TIME>>,
    brought_out: Option<u32>,
    #[serde(default)]
    settings: SettingsChange,
    #[serde(default)]
    view: SavedView,
}

impl Game {
    /// The save file. It is refused if it would pass a limit, and so could not be opened again.
    pub fn save(&self) -> Result<String> {
        self.save_with(&self.level)
    }

    /// The same, for a caller that saves often and has kept the level's JSON.
    pub(crate) fn save_with(&self, level: &(impl Serialize + ?Sized)) -> Result<String> {
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct File<'a, L: ?Sized> {
            format: FileKind,
            version: u32,
            settings: &'a Settings,
            #[serde(skip_serializing_if = "Option::is_none")]
            view: Option<SavedView>,
            milliseconds: u32,
            attempts: u32,
            brought_out: u32,
            moves: String,
            seen: &'a [Cell],
            #[serde(skip_serializing_if = "Vec::is_empty")]
            found: Vec<u32>,
            level: &'a L,
        }
        ensure!(self.records.len() <= MOST_MOVES, Limit at "save", "would pass the limit of {MOST_MOVES} moves");
        let key = |direction: Option<Direction>| direction.map_or(SOLVED, |direction| PAD[direction as usize]);
        let mut found: Vec<u32> = self.sight.found.iter().map(|door| door.0).collect();
        found.sort_by_cached_key(|&door| door as i32);
        let file = File {
            format: FileKind::Save,
            version: 1,
            settings: &self.run.settings,
            view: Some(self.run.view).filter(|&view| view != SavedView::default()),
            milliseconds: self.milliseconds(),
            attempts: self.run.attempts,
            brought_out: self.haul.tally.brought_out,
            moves: self.records.iter().map(|record| char::from(key(record.direction))).collect(),
            seen: &self.sight.strays[..self.sight.strays.len().min(MOST_SEEN)],
            found,
            level,
        };
        FileKind::Save.write(&file).within("save")
    }

    /// A save without its level, for [`Level::restore`].
    #[cfg(all(target_arch = "wasm32", feature = "web"))]
    pub(crate) fn snapshot(&self) -> Result<String> {
        self.save_with(&0)
    }

    pub(crate) fn view(&mut self) -> &mut SavedView {
        &mut self.run.view
    }

    fn replay(&mut self, moves: &str) -> Result<()> {
        ensure!(moves.len() <= MOST_MOVES, Limit, "has more than the limit of {MOST_MOVES} moves");
        let mut news = News::UNWANTED;
        self.records.reserve(moves.len());
        for (index, key) in moves.bytes().enumerate() {
            let is_made = match PAD.iter().position(|&own| own == key) {
                Some(place) => self
                    .level
                    .side_toward(self.cell, Direction::ALL[place])
                    .is_some_and(|side| self.cross(side, &mut news)),
                None => key.eq_ignore_ascii_case(&SOLVED) && self.claim_guarded(&mut news),
            };
            ensure!(is_made, Mismatch, "move {} cannot be made on this level", index + 1);
        }
        Ok(())
    }

    fn restore(level: &Level, file: SaveFile) -> Result<Self> {
        let mut game = level.play();
        game.replay(file.moves.trim()).at("moves")?;
        check_cells(&file.seen.0).at("seen")?;
        for &cell in &file.seen.0 {
            game.sight.look(level, cell);
        }
        for door in file.found.0 {
            ensure!((door as usize) < level.doors().len(), Mismatch at "found", "the level has no door {door}");
            game.sight.find(level, crate::id::DoorId(door));
        }
        game.sight.strays = file.seen.0;
        game.run.milliseconds = file.milliseconds.map_or(0, |time| time.0).into();
        game.run.attempts = file.attempts.map_or(0, |count| count.0);
        game.run.settings = game.run.settings.with(file.settings);
        game.run.view = file.view;
        // The replay ran without a clock, so it may have brought out more than there was time for.
        let is_late = game.is_out_of_time();
        let earlier = game.checkpoints.iter_mut().map(|checkpoint| &mut checkpoint.tally);
        for tally in earlier.chain([&mut game.haul.tally]) {
            tally.brought_out = tally.brought_out.min(file.brought_out.unwrap_or(u32::MAX));
            tally.finished &= !is_late;
        }
        Ok(game)
    }
}

/// Reads a save, and replays it on the level that `choose` gives for the one that it holds.
fn read(text: &str, choose: &dyn Fn(Node) -> Result<Level>) -> Result<Game> {
    json::read("save", text, FileKind::Save.megabytes(), |root| {
        let mut fields = FileKind::Save.body(root)?;
        let level = fields.require("level")?;
        let file = fields.read()?;
        Game::restore(&choose(level)?, file)
    })
}

/// Goes on with a saved game, on the level that the save holds.
pub fn resume(save: impl FileText) -> Result<Game> {
    read(&save.text().within("save")?, &|level| Level::read(level).at("level"))
}

impl Level {
    /// Goes on with a saved game of this level. Its names, notes and looks may have changed since; if anything that
    /// decides play has, the save is refused.
    pub fn resume(&self, save: impl FileText) -> Result<Game> {
        read(&save.text().within("save")?, &|saved| {
            let fits = Level::read(saved).at("level")?.plays_as(self);
            ensure!(
                fits,
                Mismatch,
                "it is of another level, or this one has been edited; resume(save) opens it with its own"
            );
            Ok(self.clone())
        })
    }

    #[cfg(all(target_arch = "wasm32", feature = "web"))]
    pub(crate) fn restore(&self, snapshot: &str) -> Result<Game> {
        read(snapshot, &|_| Ok(self.clone()))
    }

    fn plays_as(&self, other: &Self) -> bool {
        self.key() == other.key()
            && match (self.map(), other.map()) {
                (Map::Maze(own), Map::Maze(other)) => own == other,
                (Map::Plan(own), Map::Plan(other)) => {
                    (own.grid, own.start, own.goal) == (other.grid, other.start, other.goal)
                        && all_alike(&own.rooms, &other.rooms, rooms_play_alike)
                        && all_alike(&own.doors, &other.doors, doors_play_alike)
                }
                _ => false,
            }
    }
}

fn all_alike<T>(some: &[T], others: &[T], are_alike: fn(&T, &T) -> bool) -> bool {
    some.len() == others.len() && some.iter().zip(others).all(|(one, other)| are_alike(one, other))
}

fn rooms_play_alike(a: &Room, b: &Room) -> bool {
    fn pickups(room: &Room) -> Vec<&Item> {
        room.items.iter().filter(|item| item.kind != ItemKind::Enemy).collect()
    }
    a.cells == b.cells && all_alike(&pickups(a), &pickups(b), |a, b| items_play_alike(a, b))
}

fn items_play_alike(a: &Item, b: &Item) -> bool {
    let is_the_same = match a.kind {
        ItemKind::Key | ItemKind::Tool => a.name == b.name,
        ItemKind::SmallKey => a.small_keys() == b.small_keys(),
        ItemKind::Treasure => a.key() == b.key(),
        ItemKind::Enemy => true,
    };
    is_the_same && (a.kind, a.stuck, a.maze) == (b.kind, b.stuck, b.maze)
}

fn doors_play_alike(a: &Door, b: &Door) -> bool {
    (a.ends(), a.kind, &a.needs, &a.path, a.stairs) == (b.ends(), b.kind, &b.needs, &b.path, b.stairs)
}
