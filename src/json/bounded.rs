//! The values that our files are made of. Each carries its limit in its type, which reader and schema both take.

use super::lenient::ONE_OR_MORE;
use super::node::LONGEST_NAME;
use super::{Raw, Table};
use crate::Name;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, SeqAccess, Unexpected, Visitor};
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

fn over_limit<E: de::Error>(most: usize, unit: &str) -> E {
    E::invalid_length(most + 1, &format!("{most} {unit}").as_str())
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy)]
pub struct Within<const LEAST: u32, const MOST: u32>(pub u32);

impl<'de, const LEAST: u32, const MOST: u32> Deserialize<'de> for Within<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(Range { least: LEAST, most: MOST }).map(Self)
    }
}

inline_schema!([const LEAST: u32, const MOST: u32] Within<LEAST, MOST>, |_| {
    json_schema!({ "type": "integer", "minimum": LEAST, "maximum": MOST })
});

struct Range {
    least: u32,
    most: u32,
}

impl Visitor<'_> for Range {
    type Value = u32;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a whole number from {} to {}", self.least, self.most)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<u32, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<u32, E> {
        match u32::try_from(number) {
            Ok(number) if (self.least..=self.most).contains(&number) => Ok(number),
            _ => Err(E::invalid_value(Unexpected::Signed(number), &self)),
        }
    }
}

/// Text of up to `MOST` characters, without the spaces around it.
#[derive(Clone, Default)]
pub struct Short<const MOST: usize = LONGEST_NAME>(pub Name);

impl<'de, const MOST: usize> Deserialize<'de> for Short<MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Trimmed { most: MOST }).map(Self)
    }
}

impl<const MOST: usize> Deref for Short<MOST> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MOST: usize> From<Short<MOST>> for Name {
    fn from(short: Short<MOST>) -> Self {
        short.0
    }
}

inline_schema!([const MOST: usize] Short<MOST>, |_| json_schema!({ "type": "string", "maxLength": MOST }));

struct Trimmed {
    most: usize,
}

impl Visitor<'_> for Trimmed {
    type Value = Name;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("text")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Name, E> {
        let text = text.trim();
        if text.len() > self.most && text.chars().count() > self.most {
            return Err(over_limit(self.most, "characters"));
        }
        Ok(text.into())
    }
}

/// A list of up to `MOST`.
pub struct List<T, const MOST: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for List<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Counted { least: 0, most: MOST, item: PhantomData }).map(Self)
    }
}

inline_schema!([T: JsonSchema, const MOST: usize] List<T, MOST>, |generator| list_schema::<T>(0, MOST, generator));

/// A list of up to `MOST`, or one value in its place. Unless `LEAST` says otherwise, it is empty only if left out.
pub struct OneOrMore<T, const MOST: usize, const LEAST: usize = 1>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const MOST: usize, const LEAST: usize> Deserialize<'de> for OneOrMore<T, MOST, LEAST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = Counted { least: LEAST, most: MOST, item: PhantomData };
        deserializer.deserialize_newtype_struct(ONE_OR_MORE, items).map(Self)
    }
}

inline_schema!([T: JsonSchema, const MOST: usize, const LEAST: usize] OneOrMore<T, MOST, LEAST>, |generator| {
    json_schema!({ "anyOf": [generator.subschema_for::<T>(), list_schema::<T>(LEAST, MOST, generator)] })
});

fn list_schema<T: JsonSchema>(least: usize, most: usize, generator: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "array", "items": generator.subschema_for::<T>(), "minItems": least, "maxItems": most })
}

struct Counted<T> {
    least: usize,
    most: usize,
    item: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Counted<T> {
    type Value = Vec<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let count = list.size_hint().unwrap_or(self.least);
        if count > self.most {
            return Err(over_limit(self.most, "entries"));
        }
        if count < self.least {
            return Err(de::Error::custom("must not be empty"));
        }
        let mut items = Vec::with_capacity(count);
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(items)
    }
}

/// Up to `MOST` things by name, in the order of their names. JSON gives the order written no meaning, and many tools
/// change it.
pub struct Entries<T, const MOST: usize>(pub Vec<(Name, T)>);

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for Entries<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Table(written) = Table::deserialize(deserializer)?;
        if written.len() > MOST {
            return Err(over_limit(MOST, "entries"));
        }
        let mut sorted: Vec<(Name, T)> = Vec::new();
        for (name, value) in written {
            sorted.insert(sorted.partition_point(|(other, _)| *other < name), (name, value));
        }
        Ok(Self(sorted))
    }
}

inline_schema!([T: JsonSchema, const MOST: usize] Entries<T, MOST>, |generator| {
    json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>(), "maxProperties": MOST })
});

impl<T, const MOST: usize> Default for List<T, MOST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MOST: usize, const LEAST: usize> Default for OneOrMore<T, MOST, LEAST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MOST: usize> Default for Entries<T, MOST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// A field that means something to Clew if it is a `T`. Anything else under its name is the user's own.
#[derive(serde::Deserialize)]
#[serde(transparent, bound = "")]
pub struct IfFits<T> {
    json: Option<Raw>,
    #[serde(skip)]
    meaning: PhantomData<T>,
}

impl<T: DeserializeOwned> IfFits<T> {
    /// The value if it fits; otherwise it joins the user's own fields.
    pub fn or_keep(self, name: &str, own: &mut Table<Raw>) -> Option<T> {
        let json = self.json?;
        let value = json.parse();
        if value.is_none() {
            own.insert(name, json);
        }
        value
    }

    /// The value, where it can only be Clew's.
    pub fn insist(self) -> crate::Result<Option<T>> {
        self.json.map(|json| json.read()).transpose()
    }
}

impl<T> Default for IfFits<T> {
    fn default() -> Self {
        Self { json: None, meaning: PhantomData }
    }
}

inline_schema!([T: JsonSchema] IfFits<T>, |generator| generator.subschema_for::<T>());
