//! Writing JSON, some of which is kept as it was read.

use super::Name;
use crate::text::Text;
use serde::{Serialize, Serializer};
use std::io;

/// The text of one JSON value.
#[derive(Clone, Debug)]
pub struct Raw(pub(crate) Name);

impl Raw {
    /// The text.
    pub fn get(&self) -> &str {
        &self.0
    }
}

impl Serialize for Raw {
    #[cfg(not(target_arch = "wasm32"))]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&serde_json::value::RawValue>(&self.0)
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }

    /// `RawValue` would bring in 9 KB of tables for messages that cannot occur, so [`Verbatim`] does its job.
    #[cfg(target_arch = "wasm32")]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_bytes())
    }
}

struct Verbatim;

impl serde_json::ser::Formatter for Verbatim {
    fn write_byte_array<W: ?Sized + io::Write>(&mut self, writer: &mut W, json: &[u8]) -> io::Result<()> {
        writer.write_all(json)
    }
}

pub(crate) fn write(value: &impl Serialize) -> String {
    let mut serializer = serde_json::Serializer::with_formatter(Text::default(), Verbatim);
    value.serialize(&mut serializer).expect("our types have only text keys");
    serializer.into_inner().finish()
}

/// A labyrinth has millions of walls, and a small build of serde takes its time over each.
#[cfg(target_arch = "wasm32")]
pub(crate) fn write_bytes<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    let (mut text, mut before) = (Text::default(), b'[');
    for &byte in bytes {
        text.number(std::mem::replace(&mut before, b','), byte.into());
    }
    serializer.serialize_bytes(text.add("]").as_str().as_bytes())
}

/// A JSON object that keeps its order.
#[derive(Clone, Debug)]
pub struct Table<T>(pub Vec<(Name, T)>);

impl<T> Table<T> {
    /// The value under a name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(key, _)| **key == *name).map(|(_, value)| value)
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
