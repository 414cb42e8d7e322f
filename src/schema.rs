//! JSON Schemas, generated from the structs that read and write each file.

use crate::draw::{KeyStyle, Part};
use crate::file::RecipeFile;
use crate::level::{Edit, MazeFields, MazeFile, PlanFile};
use crate::play::SettingsChange;
use crate::view::{Judgement, Legend, PadReading, Placement, Status};
use crate::*;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

words! {
    /// What a JSON Schema can be had for.
    pub enum Schema {
        /// A level file.
        Level = "level",
        /// A recipe.
        Recipe = "recipe",
        /// A grammar file.
        Grammar = "grammar",
        /// A piece library.
        Pieces = "pieces",
        /// All that JavaScript gives and gets, which the package's TypeScript types are made from.
        Api = "api",
    }
}

impl Schema {
    /// The schema. One for a file gives its plain form; reading also forgives letter case, and checks more than shape.
    pub fn to_json(self) -> String {
        let mut schemas = SchemaSettings::draft2020_12().into_generator();
        let root = match self {
            Self::Level => level_file(&mut schemas),
            Self::Recipe => schemas.subschema_for::<Recipe>().into(),
            Self::Grammar => Grammar::schema(&mut schemas).into(),
            Self::Pieces => Pieces::schema(&mut schemas).into(),
            Self::Api => return pretty(api()),
        };
        pretty(json!({
            "$schema": schemas.settings().meta_schema,
            "title": format!("Clew {}", self.word()),
            "allOf": [root],
            "$defs": schemas.take_definitions(true),
        }))
    }
}

fn pretty(mut schema: Value) -> String {
    drop_number_formats(&mut schema);
    format!("{schema:#}\n")
}

/// schemars names the Rust type of each number, which validators do not know.
fn drop_number_formats(schema: &mut Value) {
    match schema {
        Value::Object(fields) => {
            if fields.get("format").is_some_and(Value::is_string) {
                fields.remove("format");
            }
            fields.values_mut().for_each(drop_number_formats);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_number_formats),
        _ => {}
    }
}

/// The schema of a map with the fields that every level file has.
fn with_head<Map: JsonSchema>(schemas: &mut SchemaGenerator, recipe: Value) -> Value {
    let mut schema = Map::json_schema(schemas);
    schemars::transform::Transform::transform(&mut FileKind::Level, &mut schema);
    let mut schema = Value::from(schema);
    schema["properties"]["id"] = json!({ "type": "string", "description": "Names the level for its pickups." });
    schema["properties"]["recipe"] = recipe;
    schema
}

fn level_file(schemas: &mut SchemaGenerator) -> Value {
    let any_recipe = json!({ "type": "object" });
    let mut plan = with_head::<PlanFile>(schemas, any_recipe.clone());
    plan["properties"]["regions"] = json!({ "$ref": "#", "description": "The coarse map of a nested dungeon." });
    json!({ "anyOf": [with_head::<MazeFile>(schemas, any_recipe), plan] })
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

macro_rules! define {
    ($schemas:expr, $($type:ty),*) => { $($schemas.subschema_for::<$type>();)* };
}

fn api() -> Value {
    let mut given = SchemaSettings::draft07().for_deserialize().into_generator();
    define!(given, Recipe, Pickup, SettingsChange, Format, ExportOptions, TileOptions, ProofOptions, Edit, BookOptions);

    let mut got = SchemaSettings::draft07().for_serialize().into_generator();
    define!(
        got, Step, Proof, Area, RuleReport, Offer, Outcome, GameState, Generator, ErrorCode, FileKind, TileMap,
        Finding, Stats, MazeGraph
    );
    define!(got, Status, Judgement, KeyStyle, Legend, Part, PadReading, Placement);
    let mut maze = with_head::<MazeFields>(&mut got, reference("Recipe"));
    maze["properties"]["grid"] = reference("Grid");
    maze["required"].as_array_mut().expect("a labyrinth has required fields").push("grid".into());
    let mut plan = with_head::<Plan>(&mut got, reference("Recipe"));
    plan["properties"]["regions"] = json!({ "allOf": [reference("PlanJSON"), { "properties": { "radius": { "type": "integer" } }, "required": ["radius"] }] });
    let [room_fields, step_fields] = generators::own_fields(&mut got);

    let mut all = Value::Object(got.take_definitions(true));
    for (name, schema) in given.take_definitions(true) {
        all[name] = schema;
    }
    for (name, own) in [("Room", room_fields), ("Step", step_fields)] {
        for (field, schema) in own.iter().filter_map(|fields| fields.get("properties")?.as_object()).flatten() {
            all[name]["properties"][field] = schema.clone();
        }
    }
    let names: Vec<_> = GENERATORS.iter().map(|generator| generator.name).collect();
    all["Generator"]["properties"]["name"]["enum"] = names.into();
    all["MazeJSON"] = maze;
    all["PlanJSON"] = plan;
    all["LevelJSON"] = json!({ "anyOf": [reference("MazeJSON"), reference("PlanJSON")] });
    all["FileKind"] = json!({ "anyOf": [{ "const": "recipe" }, { "const": "graph" }, all["FileKind"]] });
    json!({ "definitions": all })
}
