//! Reading and writing our files.
//!
//! serde_json parses them, and serde's derive fills typed structs. Between the two, `lenient` lets a file be typed as
//! people type it, and gives each refusal its path.

mod bounded;
mod lenient;
mod node;
mod raw;

pub(crate) use bounded::{Entries, IfFits, List, OneOrMore, Short, Within};
pub(crate) use node::{Node, Object, line_at};
pub use raw::{Raw, Table};

use crate::Result;
use crate::buffer::Buffer;
use serde::Serialize;

/// Reads a file of at most `megabytes`. A refusal gets `source` at the head of its path, and its line.
pub(crate) fn read<T>(
    source: &'static str,
    text: &str,
    megabytes: usize,
    reader: impl FnOnce(Node) -> Result<T>,
) -> Result<T> {
    let root = Node::parse(text, megabytes).map_err(|error| error.within(source))?;
    reader(root).map_err(|error| root.locate(error, source))
}

pub(crate) fn write(value: &(impl Serialize + ?Sized)) -> String {
    write_within(value, usize::MAX).expect("our types have only text keys")
}

/// `None` if it would take more than so many bytes.
pub(crate) fn write_within(value: &(impl Serialize + ?Sized), bytes: usize) -> Option<String> {
    let mut buffer = Buffer::limited_to(bytes);
    serde_json::to_writer(&mut buffer, value).ok()?;
    Some(buffer.finish())
}

/// Deserializes any value and hands it to a reader of JSON text, for types that check more than their shape.
pub(crate) fn deserialize_with<'de, D: serde::Deserializer<'de>, T>(
    deserializer: D,
    reader: impl FnOnce(&str) -> Result<T>,
) -> std::result::Result<T, D::Error> {
    let json = <Raw as serde::Deserialize>::deserialize(deserializer)?;
    reader(&json.get()).map_err(serde::de::Error::custom)
}
