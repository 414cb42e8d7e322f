//! Feeds a JSON value to serde's derived readers, forgiving what people do by hand.
//!
//! A field's name may be in any letter case, `null` leaves a field out, and a number and its text stand for each other.

use super::{Node, Object};
use crate::error::Locate;
use crate::{Error, Result, words};
use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, Expected, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::forward_to_deserialize_any;
use std::borrow::Cow;
use std::fmt;
use std::vec::IntoIter;

/// A struct whose last field has this name gets in it all the fields that it does not know. serde's `flatten` would
/// do that too, but hides the known names, and so their letter case could not be forgiven.
const REST: &str = "$rest";
/// A newtype of this name asks for the value's JSON text.
pub(super) const RAW: &str = "$raw";
/// A newtype of this name asks for a list, and takes any other value as a list of one.
pub(super) const ONE_OR_MORE: &str = "$one-or-more";

impl de::Error for Error {
    fn custom<T: fmt::Display>(reason: T) -> Self {
        refusal!(Invalid, "{reason}")
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        refusal!(Invalid, "must be {expected}")
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        match found {
            Unexpected::Signed(number) => refusal!(Invalid, "must be {expected}, not {number}"),
            _ => Self::invalid_type(found, expected),
        }
    }

    fn invalid_length(_: usize, limit: &dyn Expected) -> Self {
        refusal!(Limit, "has more than the limit of {limit}")
    }

    fn unknown_variant(word: &str, choices: &'static [&'static str]) -> Self {
        words::not_among(word, choices)
    }

    fn unknown_field(_: &str, fields: &'static [&'static str]) -> Self {
        refusal!(Unknown, "unknown field; the fields are {}", fields.join(", "))
    }

    fn missing_field(field: &'static str) -> Self {
        refusal!(Missing, "needs the field \"{field}\"")
    }
}

impl<'a> Deserializer<'a> for Node<'a> {
    type Error = Error;

    forward_to_deserialize_any! {
        <V: Visitor<'a>> i8 i16 u8 u16 u64 f32 f64 char byte_buf unit unit_struct tuple enum identifier
    }

    /// For a value that may be a list or an object.
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.is_list() {
            self.deserialize_seq(visitor)
        } else if self.is_object() {
            self.deserialize_map(visitor)
        } else {
            Err(self.must_be(&(&visitor as &dyn Expected)))
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.json().parse().map_err(|_| self.must_be(&"true or false"))?)
    }

    fn deserialize_i32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_i32(self.number_in(i32::MIN.into()..=i32::MAX.into())? as i32)
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u32(self.number_in(0..=u32::MAX.into())? as u32)
    }

    fn deserialize_i64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let number = self.whole_number().ok_or_else(|| self.must_be(&(&visitor as &dyn Expected)))?;
        visitor.visit_i64(number)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let text = self.text().ok_or_else(|| self.must_be(&(&visitor as &dyn Expected)))?;
        visitor.visit_str(&text)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.text().ok_or_else(|| self.must_be(&"text"))?.into_owned())
    }

    fn deserialize_bytes<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let bytes = self.bytes().ok_or_else(|| refusal!(Invalid, "must be {}", &visitor as &dyn Expected))?;
        visitor.visit_byte_buf(bytes)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, name: &'static str, visitor: V) -> Result<V::Value> {
        match name {
            RAW => visitor.visit_borrowed_str(self.json()),
            ONE_OR_MORE => visitor.visit_seq(Items::new(if self.is_list() { self.list()? } else { vec![self] })),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(Items::new(self.list()?))
    }

    /// Our only tuple is a cell. A level has millions, nearly always written plainly, so that is tried first.
    fn deserialize_tuple_struct<V: Visitor<'a>>(self, _: &'static str, length: usize, visitor: V) -> Result<V::Value> {
        if let Ok(plain) = serde_json::from_str::<[i32; 2]>(self.json()) {
            return visitor.visit_seq(SeqDeserializer::new(plain.into_iter()));
        }
        let is_wrong = || self.must_be(&"two whole numbers, such as [3, -1]");
        let items = self.list().ok().filter(|items| items.len() == length).ok_or_else(is_wrong)?;
        visitor.visit_seq(Items::new(items)).map_err(|_| is_wrong())
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.object()?.deserialize_map(visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        self.object()?.deserialize_struct(name, fields, visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }
}

impl Node<'_> {
    /// A labyrinth has millions of walls, so they are never held as nodes, and the plain form is tried first.
    fn bytes(self) -> Option<Vec<u8>> {
        if let Ok(plain) = serde_json::from_str(self.json()) {
            return Some(plain);
        }
        let mut bytes = Vec::new();
        let mut all_fit = self.is_list();
        self.for_each_child(&mut |item| {
            match item.whole_number().map(u8::try_from) {
                Some(Ok(byte)) => bytes.push(byte),
                _ => all_fit = false,
            }
            all_fit
        });
        all_fit.then_some(bytes)
    }
}

impl<'a> Deserializer<'a> for Object<'a> {
    type Error = Error;

    forward_to_deserialize_any! {
        <V: Visitor<'a>> bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_map(Fields { waiting: self.0.into_iter(), current: None, rest: None })
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        known: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_map(Fields::of_struct(self, known))
    }
}

struct Items<'a> {
    waiting: IntoIter<Node<'a>>,
    done: usize,
}

impl<'a> Items<'a> {
    fn new(items: Vec<Node<'a>>) -> Self {
        Self { waiting: items.into_iter(), done: 0 }
    }
}

impl<'a> SeqAccess<'a> for Items<'a> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let Some(item) = self.waiting.next() else { return Ok(None) };
        self.done += 1;
        seed.deserialize(item).map(Some).at(self.done - 1)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.waiting.len())
    }
}

struct Fields<'a> {
    waiting: IntoIter<(Cow<'a, str>, Node<'a>)>,
    /// The field whose name has been read, and whose value comes next.
    current: Option<(Cow<'a, str>, Node<'a>)>,
    /// What a struct's `REST` gets.
    rest: Option<Object<'a>>,
}

impl<'a> Fields<'a> {
    fn of_struct(Object(mut fields): Object<'a>, known: &'static [&'static str]) -> Self {
        let keeps_rest = known.last() == Some(&REST);
        let named = &known[..known.len() - usize::from(keeps_rest)];
        let mut rest = Vec::new();
        fields.retain_mut(|(name, value)| match named.iter().find(|known| known.eq_ignore_ascii_case(name)) {
            Some(&known) => {
                *name = known.into();
                !value.is_null()
            }
            None if keeps_rest => {
                rest.push((name.clone(), *value));
                false
            }
            None => true,
        });
        Self { waiting: fields.into_iter(), current: None, rest: (!rest.is_empty()).then_some(Object(rest)) }
    }
}

impl<'a> MapAccess<'a> for Fields<'a> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.current = self.waiting.next();
        let name = match &self.current {
            Some((name, _)) => name,
            None if self.rest.is_some() => REST,
            None => return Ok(None),
        };
        seed.deserialize(StrDeserializer::new(name)).map(Some).at(name)
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value> {
        match self.current.take() {
            Some((name, value)) => seed.deserialize(value).at(&*name),
            None => seed.deserialize(self.rest.take().expect("a value is asked for only after its name")),
        }
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.waiting.len())
    }
}
