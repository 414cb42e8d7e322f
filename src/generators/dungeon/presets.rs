//! The built-in grammars.

use super::Grammar;
use std::sync::{Arc, OnceLock};

macro_rules! presets {
    ($($(#[$about:meta])* $variant:ident = $name:literal,)*) => {
        words! {
            /// A built-in grammar.
            pub enum Preset { $($(#[$about])* $variant = $name,)* }
        }

        /// The name and the file of each built-in grammar, in the very form that a recipe's `rules` takes.
        pub const PRESETS: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../../presets/", $name, ".json")))),*];
    };
}

presets! {
    /// Zones behind gates, keys far from their locks, loops, shortcuts back, enemies and a boss.
    Delve = "delve",
    /// One zone of keys, locked treasure and circuits.
    Classic = "classic",
    /// A few locked circuits, grown apart.
    Loops = "loops",
    /// Locks with alternatives, and relics that grant several powers.
    Relics = "relics",
    /// Small keys to spend where you like.
    SmallKeys = "small-keys",
    /// Clearings parted by rivers.
    Forest = "forest",
    /// A coarse map, each room of which is grown into a dungeon.
    Nested = "nested",
    /// On squares: small keys with none to spare, a mini-boss and its item, a boss key, and shortcuts back.
    Temple = "temple",
    /// On squares, for a tabletop: named rooms with notes, loops, secret doors, and keys that have a story.
    Castle = "castle",
}

impl Preset {
    pub(super) fn grammar(self) -> Arc<Grammar> {
        static COMPILED: [OnceLock<Arc<Grammar>>; PRESETS.len()] = [const { OnceLock::new() }; PRESETS.len()];
        let compile = || Grammar::load(PRESETS[self as usize].1).expect("a test grows every preset");
        COMPILED[self as usize].get_or_init(compile).clone()
    }
}
