//! A timed run: treasure, the tools and labyrinths that free it, and what is brought back out.

use super::{Game, Outcome};
use crate::cursor::{Node, Word};
use crate::grid::Direction;
use crate::json;
use crate::level::{Item, ItemKind, Pickup, Plan, Scope};
use crate::text::Name;
use crate::{Result, generate};
use rustc_hash::FxHashMap;
use serde::Serialize;

/// How a game is played.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    /// Whether a level with treasure has a time limit.
    pub timer: bool,
    /// The side of a treasure's labyrinth: 5 to 7.
    pub puzzle_size: u32,
    /// What that labyrinth stays the same for.
    pub scope: Scope,
    /// Who plays, for [`Scope::Player`].
    pub player: Name,
    /// Anything that differs between visits, for [`Scope::Attempt`].
    pub visit: Name,
}

impl Default for Settings {
    fn default() -> Self {
        Self { timer: false, puzzle_size: 5, scope: Scope::Pickup, player: "player".into(), visit: Name::default() }
    }
}

impl Settings {
    /// These settings, changed by the fields that the JSON gives.
    pub fn with_json(&self, text: &str) -> Result<Self> {
        crate::cursor::read("settings", text, 1, |node| self.with(node))
    }

    pub(super) fn with(&self, node: Node) -> Self {
        let mut fields = node.fields();
        let settings = Self {
            timer: fields.flag("timer", self.timer),
            puzzle_size: fields.count("puzzleSize", 5, 7).unwrap_or(self.puzzle_size),
            scope: fields.take("scope").map_or(self.scope, Scope::read),
            player: fields.name("player").filter(|name| !name.is_empty()).unwrap_or_else(|| self.player.clone()),
            visit: fields.name("visit").unwrap_or_else(|| self.visit.clone()),
        };
        fields.finish();
        settings
    }
}

/// The part of a run that undoing a move restores.
#[derive(Clone, Copy, Default)]
pub(super) struct Haul {
    taken: usize,
    pub carried: u32,
    /// How much had been carried to a way out while there was time.
    pub brought_out: u32,
    pub finished: bool,
}

#[derive(Default)]
pub(super) struct Run {
    pub settings: Settings,
    pub haul: Haul,
    /// Each tool and treasure in hand, as its room and its place there, in the order taken.
    pub taken: Vec<[u32; 2]>,
    lookup: FxHashMap<(u32, u32), u32>,
    pub milliseconds: u32,
    pub puzzle: Option<Box<Game>>,
    pub attempts: u32,
}

impl Run {
    pub fn rewind(&mut self, haul: Haul) {
        for taken in self.taken.drain(haul.taken..) {
            self.lookup.remove(&taken.into());
        }
        self.haul = haul;
    }

    fn take(&mut self, place: [u32; 2], item: &Item, news: &mut Vec<String>) {
        self.lookup.insert(place.into(), 0);
        self.taken.push(place);
        self.haul.taken += 1;
        self.haul.carried += u32::from(item.kind == ItemKind::Treasure);
        news.push(match item.stuck {
            Some(stuck) => format!("The {} frees the {}.", stuck.tool(), item.title()),
            None => format!("Found the {}.", item.title()),
        });
    }

    pub fn items<'a>(&self, plan: &'a Plan) -> impl Iterator<Item = &'a Item> {
        self.taken.iter().map(|&[room, item]| &plan.rooms[room as usize].items[item as usize])
    }

    fn can_free(&self, plan: &Plan, item: &Item) -> bool {
        item.stuck.is_none_or(|stuck| {
            self.items(plan).any(|held| held.kind == ItemKind::Tool && held.title().eq_ignore_ascii_case(stuck.tool()))
        })
    }
}

impl Game {
    /// How it is played.
    pub fn settings(&self) -> &Settings {
        &self.run.settings
    }

    /// Changes how it is played, at any time.
    pub fn configure(&mut self, settings: Settings) {
        self.run.settings = settings;
    }

    /// Lets time pass. The game has no clock of its own.
    pub fn tick(&mut self, milliseconds: u32) {
        let over = if self.level.plan().is_some() { self.run.haul.finished } else { self.won() };
        if !over {
            self.run.milliseconds = self.run.milliseconds.saturating_add(milliseconds).min(i32::MAX as u32);
        }
    }

    /// The time allowed, in seconds, if the timer is on and there is treasure to run for.
    pub fn time_limit(&self) -> Option<u32> {
        let plan = self
            .level
            .plan()
            .filter(|plan| self.run.settings.timer && plan.items().any(|(_, item)| item.kind == ItemKind::Treasure))?;
        Some(60 + 6 * plan.rooms.len() as u32)
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.time_limit().is_some_and(|seconds| self.run.milliseconds / 1000 >= seconds)
    }

    /// Whether an item is no longer in its room.
    pub(crate) fn has_taken(&self, room: u32, index: u32, item: &Item) -> bool {
        match (item.kind, &self.keys) {
            (ItemKind::Key | ItemKind::SmallKey, Some((rules, progress))) => {
                rules.loot.get(room).iter().all(|&flag| progress.has(flag))
            }
            _ => self.run.lookup.contains_key(&(room, index)),
        }
    }

    /// The tools and then the treasures still in the player's room.
    fn lying_here<'a>(&self, plan: &'a Plan, room: u32) -> Vec<(u32, &'a Item)> {
        let of_kind = |kind| (0..).zip(&plan.rooms[room as usize].items).filter(move |(_, item)| item.kind == kind);
        of_kind(ItemKind::Tool)
            .chain(of_kind(ItemKind::Treasure))
            .filter(|&(index, item)| !self.has_taken(room, index, item))
            .collect()
    }

    /// Takes what comes free in the room just entered.
    pub(super) fn search_room(&mut self, news: &mut Vec<String>) {
        let level = self.level.clone();
        let (Some(plan), Some(room)) = (level.plan(), self.room()) else { return };
        for (index, item) in self.lying_here(plan, room) {
            match item.stuck.filter(|_| !self.run.can_free(plan, item)) {
                Some(stuck) => {
                    news.push(format!("The {} is {}: it needs the {}.", item.title(), stuck.word(), stuck.tool()))
                }
                None if item.maze => news.push(format!("A labyrinth guards the {}.", item.title())),
                None => self.run.take([room, index], item, news),
            }
        }
        // The start is always a way out. So is the goal, but for a ship's, which lies deep inside.
        let is_way_out = room == plan.start || room == plan.goal && plan.rooms[plan.start as usize].is_interior();
        if is_way_out && !self.run.haul.finished && !self.is_out_of_time() {
            (self.run.haul.brought_out, self.run.haul.finished) = (self.run.haul.carried, self.won());
        }
    }

    /// The treasure here whose labyrinth can be opened, and its place in the room.
    pub(super) fn guarded(&self) -> Option<(u32, &Item)> {
        let plan = self.level.plan()?;
        self.lying_here(plan, self.room()?).into_iter().find(|(_, item)| item.maze && self.run.can_free(plan, item))
    }

    /// Opens the labyrinth of a treasure in this room, if there is one. Moves then go to it.
    pub fn open_puzzle(&mut self) -> bool {
        let Some((_, item)) = self.guarded().filter(|_| self.run.puzzle.is_none()) else { return false };
        let Settings { puzzle_size: side, scope, player, visit, .. } = self.run.settings.clone();
        let (level, id, item_type) = (self.level.key().into(), item.key().into(), item.title().into());
        let attempt = format!("{visit}#{}", self.run.attempts).into();
        let seed = Pickup { scope, level, id, name: item.kind.word().into(), item_type, player, attempt }.seed();
        let recipe = seed.map(|seed| {
            format!(r#"{{"generator":"maze","columns":{side},"rows":{side},"seed":{}}}"#, json::write(&&*seed))
        });
        let Ok(maze) = recipe.and_then(|recipe| generate(&recipe)) else { return false };
        (self.run.puzzle, self.run.attempts) = (Some(Box::new(maze.play())), self.run.attempts + 1);
        true
    }

    /// Leaves the open labyrinth unsolved. Nothing is lost, and it can be tried again.
    pub fn leave_puzzle(&mut self) -> bool {
        self.run.puzzle.take().is_some()
    }

    /// The game in the treasure's labyrinth that is open.
    pub fn puzzle(&self) -> Option<&Game> {
        self.run.puzzle.as_deref()
    }

    pub(super) fn go_in_puzzle(&mut self, direction: Direction) -> Outcome {
        let Some(puzzle) = &mut self.run.puzzle else { return Outcome::default() };
        let outcome = puzzle.go(direction);
        if self.run.puzzle.take_if(|puzzle| puzzle.won()).is_some() { self.claim_guarded() } else { outcome }
    }

    pub(super) fn claim_guarded(&mut self) -> Outcome {
        let (Some((index, item)), Some(room)) = (self.guarded(), self.room()) else { return Outcome::default() };
        let (item, mut news) = (item.clone(), Vec::new());
        self.record(None);
        self.run.take([room, index], &item, &mut news);
        self.search_room(&mut news);
        Outcome { moved: true, message: news.join(" ") }
    }
}
