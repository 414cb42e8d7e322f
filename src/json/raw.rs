//! JSON that is kept as it was written.

use super::lenient::RAW;
use crate::Name;
use schemars::{JsonSchema, json_schema};
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// One JSON value. If it came from a file, it is kept as it was written.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Raw(Stored);

/// Generators give small values to each of many rooms, so those are not turned into text until they are written.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Stored {
    Json(Arc<RawValue>),
    Text(Name),
    Number(i32),
    Pair([i32; 2]),
}

impl Raw {
    /// The JSON of a value.
    ///
    /// # Panics
    ///
    /// If JSON cannot hold the value, as with a map whose keys are not text.
    pub fn of(value: &(impl Serialize + ?Sized)) -> Self {
        Self::from_json(super::write(value))
    }

    pub(crate) fn from_json(json: String) -> Self {
        Self(Stored::Json(RawValue::from_string(json).expect("it was parsed or written as JSON").into()))
    }

    /// Its JSON text.
    pub fn get(&self) -> Cow<'_, str> {
        match &self.0 {
            Stored::Json(json) => json.get().into(),
            small => super::write(small).into(),
        }
    }

    /// The value, if it is a `T`.
    pub fn parse<T: de::DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(&self.get()).ok()
    }

    /// The same, read as leniently as a file is.
    pub(crate) fn read<T: de::DeserializeOwned>(&self) -> crate::Result<T> {
        super::Node::whole(&self.get()).read()
    }
}

impl From<Name> for Raw {
    fn from(text: Name) -> Self {
        Self(Stored::Text(text))
    }
}

impl From<i32> for Raw {
    fn from(number: i32) -> Self {
        Self(Stored::Number(number))
    }
}

impl From<u32> for Raw {
    fn from(number: u32) -> Self {
        Self::of(&number)
    }
}

impl From<[i32; 2]> for Raw {
    fn from(pair: [i32; 2]) -> Self {
        Self(Stored::Pair(pair))
    }
}

impl PartialEq for Raw {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(RAW, RawVisitor)
    }
}

struct RawVisitor;

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any JSON")
    }

    /// Our own deserializer hands over the text.
    fn visit_borrowed_str<E>(self, json: &'de str) -> Result<Raw, E> {
        Ok(Raw::from_json(json.into()))
    }

    /// Any other hands over the value.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, value: D) -> Result<Raw, D::Error> {
        Ok(Raw::of(&serde_json::Value::deserialize(value)?))
    }
}

inline_schema!([] Raw, |_| json_schema!({}));

/// A JSON object that keeps its order.
#[derive(Clone, Debug, PartialEq)]
pub struct Table<T>(pub Vec<(Name, T)>);

impl<T> Table<T> {
    /// The value under a name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Adds a value, or replaces the one of that name.
    pub fn insert(&mut self, name: &str, value: T) {
        match self.0.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value,
            None => self.0.push((name.into(), value)),
        }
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
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TableVisitor(PhantomData))
    }
}

struct TableVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for TableVisitor<T> {
    type Value = Table<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Table<T>, A::Error> {
        let mut table = Table::default();
        while let Some(entry) = object.next_entry()? {
            table.0.push(entry);
        }
        Ok(table)
    }
}

inline_schema!([T: JsonSchema] Table<T>, |generator| {
    json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
});
