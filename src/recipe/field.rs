//! One field of a recipe: what it accepts, and how its value is read and checked.

use crate::json::Node;
use crate::words::Word;
use crate::{FileKind, Result};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Serialize;

const LONGEST_TEXT: usize = 1000;

/// One field of a recipe. Validation, the page's controls, attributes and flags all come from this.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Field {
    /// Its name everywhere.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// What it accepts.
    #[serde(flatten)]
    pub accepts: Accepts,
    /// Other fields whose values may no longer fit once this one changes. The page then drops them.
    pub resets: &'static [&'static str],
}

/// The values that a [`Field`] accepts.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Accepts {
    /// Any text.
    Text,
    /// A whole number.
    Number {
        /// The least allowed.
        least: u32,
        /// The most allowed.
        most: u32,
    },
    /// One of some names.
    Choice {
        /// The names.
        choices: &'static [&'static str],
    },
    /// One of some names, or rows of text.
    Rows {
        /// The names.
        choices: &'static [&'static str],
    },
    /// JSON, in place or as text.
    Json {
        /// Its `format`, if it is one of Clew's files.
        #[serde(skip_serializing_if = "Option::is_none")]
        format: Option<FileKind>,
    },
}

impl Accepts {
    pub(crate) const fn between(least: u32, most: u32) -> Self {
        Self::Number { least, most }
    }

    pub(crate) const fn one_of<W: Word>() -> Self {
        Self::Choice { choices: W::WORDS }
    }

    pub(crate) const fn file(format: FileKind) -> Self {
        Self::Json { format: Some(format) }
    }

    fn range(self) -> [u32; 2] {
        match self {
            Self::Number { least, most } => [least, most],
            _ => [0, u32::MAX],
        }
    }
}

/// A type that a recipe's field may have.
pub(crate) trait FieldValue: Serialize + Sized {
    fn read(node: Node, field: &Field) -> Result<Self>;

    /// What the type alone does not ensure.
    fn check(&self, _: &Field) -> Result<()> {
        Ok(())
    }

    /// Whether a complete recipe leaves it out.
    fn is_absent(&self) -> bool {
        false
    }

    fn schema(field: &Field, schemas: &mut SchemaGenerator) -> Schema;
}

impl FieldValue for u32 {
    fn read(node: Node, field: &Field) -> Result<Self> {
        let [least, most] = field.accepts.range();
        Ok(node.number_in(least.into()..=most.into())? as u32)
    }

    fn check(&self, field: &Field) -> Result<()> {
        check_range(*self, field.accepts.range())
    }

    fn schema(field: &Field, _: &mut SchemaGenerator) -> Schema {
        let [least, most] = field.accepts.range();
        json_schema!({ "type": ["integer", "string"], "minimum": least, "maximum": most })
    }
}

pub(crate) fn check_range(number: u32, [least, most]: [u32; 2]) -> Result<()> {
    ensure!((least..=most).contains(&number), Invalid, "must be a whole number from {least} to {most}, not {number}");
    Ok(())
}

impl FieldValue for String {
    fn read(node: Node, _: &Field) -> Result<Self> {
        node.read()
    }

    fn check(&self, _: &Field) -> Result<()> {
        ensure!(self.chars().nth(LONGEST_TEXT).is_none(), Limit, "must be at most {LONGEST_TEXT} characters");
        Ok(())
    }

    fn schema(_: &Field, _: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number"], "maxLength": LONGEST_TEXT })
    }
}

impl<W: Word> FieldValue for W {
    fn read(node: Node, _: &Field) -> Result<Self> {
        node.read()
    }

    fn schema(_: &Field, schemas: &mut SchemaGenerator) -> Schema {
        schemas.subschema_for::<W>()
    }
}

/// `None` is for a field that is left out. `null` is refused, since JavaScript writes that for a number gone wrong.
impl<T: FieldValue> FieldValue for Option<T> {
    fn read(node: Node, field: &Field) -> Result<Self> {
        T::read(node, field).map(Some)
    }

    fn check(&self, field: &Field) -> Result<()> {
        self.as_ref().map_or(Ok(()), |value| value.check(field))
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }

    fn schema(field: &Field, schemas: &mut SchemaGenerator) -> Schema {
        T::schema(field, schemas)
    }
}

/// The schema of JSON that may also be given as its text.
pub(crate) fn or_its_text(schema: Schema) -> Schema {
    json_schema!({ "anyOf": [schema, { "type": "string" }] })
}
