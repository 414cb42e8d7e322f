//! How a game is played.

use crate::json::{self, Short, Within};
use crate::level::Scope;
use crate::{Name, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const SMALLEST_PUZZLE: u32 = 5;
const LARGEST_PUZZLE: u32 = 7;

/// How a game is played.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
        let puzzle_size = SMALLEST_PUZZLE;
        Self { timer: false, puzzle_size, scope: Scope::Pickup, player: "player".into(), visit: Name::default() }
    }
}

/// Settings to change. The others stay as they are.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(rename = "Settings")]
pub(crate) struct SettingsChange {
    /// Whether a level with treasure has a time limit.
    timer: Option<bool>,
    /// The side of a treasure's labyrinth.
    puzzle_size: Option<Within<SMALLEST_PUZZLE, LARGEST_PUZZLE>>,
    /// What that labyrinth stays the same for.
    scope: Option<Scope>,
    /// Who plays, for the scope `player`.
    player: Option<Short>,
    /// Anything that differs between visits, for the scope `attempt`.
    visit: Option<Short>,
}

impl Settings {
    /// These settings, changed by the fields that the JSON gives.
    pub fn with_json(&self, text: &str) -> Result<Self> {
        json::read("settings", text, 1, |root| root.read()).map(|change| self.with(change))
    }

    pub(super) fn with(&self, change: SettingsChange) -> Self {
        Self {
            timer: change.timer.unwrap_or(self.timer),
            puzzle_size: change.puzzle_size.map_or(self.puzzle_size, |size| size.0),
            scope: change.scope.unwrap_or(self.scope),
            player: change.player.filter(|name| !name.is_empty()).map_or_else(|| self.player.clone(), Name::from),
            visit: change.visit.map_or_else(|| self.visit.clone(), Name::from),
        }
    }

    /// The same, as a save would bring them back; or a refusal if it could not.
    pub(super) fn checked(&self) -> Result<Self> {
        Self::default().with_json(&json::write(self))
    }
}
