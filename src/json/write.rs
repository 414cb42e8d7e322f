//! Writing JSON, some of which is kept as it was read.

use super::Name;
use crate::text::Text;
use serde::{Serialize, Serializer};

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
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&serde_json::value::RawValue>(&self.0)
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}

pub(crate) fn write(value: &impl Serialize) -> String {
    let mut text = Text::default();
    serde_json::to_writer(&mut text, value).expect("our types have only text keys");
    text.finish()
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
