//! Telling our files apart.

use crate::json::{self, Node, Word};
use crate::{Level, Result, generate, load};

words! {
    /// The kinds of file that Clew reads, by their `format`. A recipe has none.
    pub enum FileKind {
        /// What [`load`] reads.
        Level = "clew-level",
        /// What [`resume`](crate::resume) reads.
        Save = "clew-save",
        /// A dungeon recipe's `rules`.
        Grammar = "clew-grammar",
        /// A chain recipe's `pieces`.
        Pieces = "clew-pieces",
    }
}

impl FileKind {
    /// The kind of a file; `None` for a recipe.
    pub fn of(text: &str) -> Result<Option<Self>> {
        json::read("file", text, Level::MEGABYTES, |node: Node| {
            let mut fields = node.fields();
            let kind = fields.take("format").map(Self::read);
            check!(kind.is_some() || fields.take("generator").is_some(), node => "has no \"format\", as a level has, and no \"generator\", as a recipe has");
            kind
        })
    }
}

/// Loads a level file, or builds the level of a recipe file.
pub fn open(text: &str) -> Result<Level> {
    if FileKind::of(text)?.is_some() { load(text) } else { generate(text) }
}
