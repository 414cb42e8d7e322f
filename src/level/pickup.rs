//! Persistence keys: what a pickup's labyrinth and its collected flag belong to.

use super::{Item, ItemKind, Level, Map};
use crate::json;
use crate::text::Name;
use crate::{Result, seed};
use rustc_hash::FxHashMap;

words! {
    /// What a pickup's labyrinth stays the same for.
    #[derive(Default)]
    pub enum Scope {
        /// Each placed pickup has its own.
        #[default]
        Pickup = "pickup",
        /// All pickups of one type share one.
        Type = "type",
        /// Each player has their own for each pickup.
        Player = "player",
        /// Each attempt has a new one.
        Attempt = "attempt",
    }
}

/// Everything that can decide a pickup's labyrinth.
#[derive(Clone, Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Pickup {
    /// Which of the other fields count.
    pub scope: Scope,
    /// The key of its level.
    pub level: Name,
    /// Its hand-set ID, which may be blank.
    pub id: Name,
    /// Its name, which stands in for a blank ID.
    pub name: Name,
    /// Its type of item, for [`Scope::Type`]; the name stands in if this is blank.
    #[serde(rename = "type")]
    pub item_type: Name,
    /// Who plays, for [`Scope::Player`].
    pub player: Name,
    /// Anything that differs each time, for [`Scope::Attempt`].
    #[schemars(extend("type" = ["string", "number"]))]
    pub attempt: Name,
}

impl Pickup {
    /// Reads `{ scope, level, id, name, type, player, attempt }`.
    pub fn from_json(text: &str) -> Result<Self> {
        json::read("pickup", text, 1, |root| root.read())
    }

    /// The seed text of its labyrinth.
    ///
    /// ```
    /// let pickup = clew::Pickup { level: "crypt".into(), name: "Cutter_1".into(), ..Default::default() };
    /// assert_eq!(pickup.seed().unwrap(), "pickup/crypt/cutter_1");
    /// ```
    pub fn seed(&self) -> Result<String> {
        let level = ("level", &*self.level);
        let key = ("id or name", first_filled(&self.id, &self.name));
        let parts = match self.scope {
            Scope::Pickup => &[level, key][..],
            Scope::Type => &[("type or name", first_filled(&self.item_type, &self.name))],
            Scope::Player => &[level, key, ("player", &*self.player)],
            Scope::Attempt => &[level, key, ("attempt", &*self.attempt)],
        };
        let mut seed = self.scope.word().to_owned();
        for (field, part) in parts {
            ensure!(!part.trim().is_empty(), Missing at "pickup", "the scope \"{}\" needs its {field}", self.scope.word());
            // Doubling the backslash and escaping the slash keeps "a/b" + "c" apart from "a" + "b/c".
            seed.push('/');
            crate::text::escape(&part.trim().to_ascii_lowercase(), &[('\\', "\\\\"), ('/', "\\/")], &mut seed);
        }
        Ok(seed)
    }
}

fn first_filled<'a>(first: &'a str, second: &'a str) -> &'a str {
    if first.trim().is_empty() { second } else { first }
}

impl Item {
    /// Its persistence key: its ID or, if that is blank, its name.
    pub fn key(&self) -> &str {
        first_filled(self.id.as_deref().unwrap_or_default(), first_filled(self.title(), self.kind.word()))
    }
}

impl Level {
    /// What sets its pickups apart from another level's: its `id`, or else a hash of its seed and floor.
    /// Renaming a pickup or moving it does not change this.
    pub fn key(&self) -> String {
        if let Some(id) = self.origin().id.as_deref().filter(|id| !id.is_empty()) {
            return id.to_owned();
        }
        // FNV-1a, a word at a time.
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut add = |word: u32| hash = (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
        add(seed::seed_number(&self.origin().seed));
        match self.map() {
            Map::Plan(plan) => plan.cells().for_each(|cell| add((cell.0 << 16 ^ cell.1) as u32)),
            Map::Maze(maze) => maze.walls.iter().for_each(|&walls| add(walls.into())),
        }
        format!("{hash:016x}")
    }

    /// Faults that do not stop play: pickups that share a persistence key.
    pub fn warnings(&self) -> Vec<String> {
        let mut rooms = FxHashMap::<Name, crate::RoomId>::default();
        let mut warnings = Vec::new();
        for (room, item) in self.plan().into_iter().flat_map(|plan| plan.items()) {
            if (item.id.is_some() || matches!(item.kind, ItemKind::Treasure | ItemKind::Tool))
                && let Some(other) = rooms.insert(item.key().to_ascii_lowercase().into(), room)
            {
                let key = item.key();
                warnings
                    .push(format!("Duplicate pickup key \"{key}\" in rooms {other} and {room}: give each its own id."));
            }
        }
        warnings
    }
}
