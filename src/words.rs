//! Choices among names, matched in any letter case.

use crate::text::brief;
use crate::{Error, Result};
use serde::de::{self, Visitor};
use std::fmt;

/// An enum declared by `words!`.
pub trait Word: Copy + serde::Serialize + de::DeserializeOwned + schemars::JsonSchema {
    const WORDS: &[&str];
}

pub(crate) fn position(word: &str, choices: &[impl AsRef<str>]) -> Option<usize> {
    choices.iter().position(|choice| choice.as_ref().eq_ignore_ascii_case(word.trim()))
}

/// The place of `word` among `choices`.
pub(crate) fn choose(word: &str, choices: &[impl AsRef<str>]) -> Result<usize> {
    position(word, choices).ok_or_else(|| not_among(word, &choices.iter().map(AsRef::as_ref).collect::<Vec<_>>()))
}

pub(crate) fn not_among(word: &str, choices: &[&str]) -> Error {
    match choices {
        [] => refusal!(Unknown, "\"{}\" is not defined", brief(word)),
        _ => refusal!(Unknown, "\"{}\" is not one of {}", brief(word), choices.join(", ")),
    }
}

/// Deserializes a word as its place among these.
pub(crate) struct OneOf(pub &'static [&'static str]);

impl Visitor<'_> for OneOf {
    type Value = usize;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "one of {}", self.0.join(", "))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> std::result::Result<usize, E> {
        position(word, self.0).ok_or_else(|| E::unknown_variant(word, self.0))
    }
}
