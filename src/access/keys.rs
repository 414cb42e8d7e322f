//! Which key a name means.

use super::Flag;
use crate::Name;
use crate::id::ById;
use crate::level::{ItemKind, Plan};
use crate::text::fold;
use rustc_hash::FxHashMap;

/// A lock means the key of exactly its name if one lies somewhere, and otherwise the first whose name folds alike.
#[derive(Default)]
pub(crate) struct KeyNames {
    /// Keys that lie somewhere come first, then those that only locks name.
    pub names: ById<Flag, Name>,
    flags: FxHashMap<Name, Flag>,
}

impl KeyNames {
    pub fn new(plan: &Plan) -> Self {
        let mut keys = Self::default();
        for (_, item) in plan.items() {
            if item.kind == ItemKind::Key
                && let Some(name) = &item.name
            {
                keys.flags.entry(name.clone()).or_insert_with(|| keys.names.add(name.clone()));
            }
        }
        let mut by_fold: Option<FxHashMap<String, Flag>> = None;
        for name in plan.doors.iter().flat_map(|door| &door.needs).flatten() {
            if !keys.flags.contains_key(name) {
                // Going backwards lets the first of several alike stand.
                let folded = || keys.names.with_ids().rev().map(|(flag, name)| (fold(name), flag)).collect();
                let alike = by_fold.get_or_insert_with(folded).entry(fold(name));
                let flag = *alike.or_insert_with(|| keys.names.add(name.clone()));
                keys.flags.insert(name.clone(), flag);
            }
        }
        keys
    }

    /// The key that a name in the level means.
    pub fn flag(&self, name: &str) -> Option<Flag> {
        self.flags.get(name).copied()
    }

    /// The same, for a name from elsewhere, which may be spelled in yet another way.
    pub fn find(&self, name: &str) -> Option<Flag> {
        self.flag(name).or_else(|| {
            let folded = fold(name);
            self.names.ids().find(|&flag| fold(&self.names[flag]) == folded)
        })
    }

    /// Whether some lock finds its key by more than the case of ASCII letters.
    pub fn folds_beyond_ascii(&self) -> bool {
        self.flags.iter().any(|(name, &flag)| !name.eq_ignore_ascii_case(&self.names[flag]))
    }
}
