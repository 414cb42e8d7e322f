//! Telling our files apart, and the `format` and `version` that each begins with.

use crate::error::Locate;
use crate::json::{self, Node, Object, Raw};
use crate::recipe::{Field, FieldValue, LARGEST_FIELD, or_its_text};
use crate::{Design, FileText, GraphRecipe, Level, Result, words};
use schemars::{Schema, SchemaGenerator};
use serde_json::json;
use std::sync::Arc;

words! {
    /// The kinds of file that Clew reads, by their `format`. A recipe has none.
    pub enum FileKind {
        /// A level.
        Level = "clew-level",
        /// A saved game.
        Save = "clew-save",
        /// A dungeon recipe's `rules`.
        Grammar = "clew-grammar",
        /// A chain recipe's `pieces`.
        Pieces = "clew-pieces",
    }
}

impl FileKind {
    /// The kind of a file; `None` for a recipe.
    pub fn of(file: impl FileText) -> Result<Option<Self>> {
        json::read("file", &file.text().within("file")?, Self::Level.megabytes(), |root| {
            let fields = root.object()?;
            if let Some(format) = fields.get("format") {
                return format.read().map(Some).at("format");
            }
            let is_recipe = fields.get("generator").is_some();
            ensure!(is_recipe, Missing, "has no \"format\", as a level has, and no \"generator\", as a recipe has");
            Ok(None)
        })
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Level => "a level (clew-level)",
            Self::Save => "a saved game (clew-save)",
            Self::Grammar => "a grammar (clew-grammar)",
            Self::Pieces => "a piece library (clew-pieces)",
        }
    }

    /// How large one may be.
    pub(crate) fn megabytes(self) -> usize {
        match self {
            Self::Level | Self::Save => 256,
            Self::Grammar | Self::Pieces => 1,
        }
    }

    /// The newest version that this Clew reads.
    pub(crate) fn newest_version(self) -> u32 {
        match self {
            Self::Level => 2,
            Self::Save | Self::Grammar | Self::Pieces => 1,
        }
    }

    /// The fields that are there for editors and people, and are passed over.
    fn notes(self) -> &'static [&'static str] {
        match self {
            Self::Grammar | Self::Pieces => &["$schema", "about"],
            Self::Level | Self::Save => &[],
        }
    }

    /// Checks a file's `format` and `version`, and returns its other fields. The version comes first, since a newer
    /// file's fields would only give puzzling errors.
    pub(crate) fn body(self, file: Node<'_>) -> Result<Object<'_>> {
        let mut fields = file.object()?;
        let format: String = fields.require("format")?.read().at("format")?;
        if let Some(other) = format.parse::<Self>().ok().filter(|&other| other != self) {
            return Err(refusal!(Invalid, "this is {}, not {}", other.in_words(), self.in_words()).at("format"));
        }
        words::choose(&format, &[self.word()]).at("format")?;
        let version = fields.require("version")?.number_in(1..=i32::MAX.into()).at("version")?;
        let newest = self.newest_version();
        let is_known = version <= newest.into();
        ensure!(is_known, Version at "version", "version {version} comes from a newer Clew; this one reads up to {newest}");
        for note in self.notes() {
            fields.take(note);
        }
        Ok(fields)
    }

    /// Writes a file, unless it would be too large to read back.
    pub(crate) fn write(self, file: &impl serde::Serialize) -> Result<String> {
        let megabytes = self.megabytes();
        json::write_within(file, megabytes << 20)
            .ok_or_else(|| refusal!(Limit, "would pass the limit of {megabytes} MB, and so could not be opened again"))
    }
}

/// Adds `format` and `version` to the schema of a file's other fields.
impl schemars::transform::Transform for FileKind {
    fn transform(&mut self, schema: &mut Schema) {
        let properties = &mut schema.ensure_object()["properties"];
        properties["format"] = json!({ "const": self.word() });
        properties["version"] = json!({ "enum": (1..=self.newest_version()).collect::<Vec<_>>() });
        for note in self.notes() {
            properties[note] = json!({});
        }
        if let Some(required) = schema.ensure_object()["required"].as_array_mut() {
            required.splice(..0, ["format".into(), "version".into()]);
        }
    }
}

/// A file that stands in a field of a recipe, in place or as text.
pub(crate) trait RecipeFile: serde::Serialize + Sized {
    const KIND: FileKind;

    /// `fields` are those after the format and the version. `file` is all of it, which is what serializing gives.
    fn compile(fields: Object, file: Raw) -> Result<Self>;

    fn schema(schemas: &mut SchemaGenerator) -> Schema;

    fn from_node(root: Node) -> Result<Arc<Self>> {
        Self::compile(Self::KIND.body(root)?, root.read()?).map(Arc::new)
    }

    fn from_text(text: &str, source: &'static str) -> Result<Arc<Self>> {
        json::read(source, text, Self::KIND.megabytes(), Self::from_node)
    }
}

impl<F: RecipeFile> FieldValue for Arc<F> {
    fn read(node: Node, field: &Field) -> Result<Self> {
        node.embedded(field.name, F::KIND.megabytes(), F::from_node)
    }

    fn schema(_: &Field, schemas: &mut SchemaGenerator) -> Schema {
        or_its_text(F::schema(schemas))
    }
}

/// Loads a level file, builds the level of a recipe file, or lays out a graph.
pub fn open(file: impl FileText) -> Result<Level> {
    let text = file.text().within("file")?;
    if Design::is_graph(&text) {
        return crate::generate(GraphRecipe {
            graph: Some(Design::read_graph(&text, LARGEST_FIELD)?),
            ..GraphRecipe::default()
        });
    }
    if FileKind::of(&*text)?.is_some() { crate::load(&*text) } else { crate::generate(&*text) }
}
