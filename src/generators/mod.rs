//! The table of generators, and what each has to declare.

mod job;
mod table;

pub use job::{IntoRecipe, Job, generate};

use crate::Result;
use crate::draw::Skin;
use crate::level::{History, Stage, Traits};
use crate::recipe::{Declared, Field};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;

// The page shows the first when it opens.
table::generators! {
    dungeon => Dungeon(DungeonRecipe),
    maze => Maze(MazeRecipe),
    ship => Ship(ShipRecipe),
    chain => Chain(ChainRecipe),
    graph => Graph(GraphRecipe),
}

/// What a generator implements for its recipe.
pub(crate) trait Generate: Declared {
    /// The value of a recipe's `generator`.
    const NAME: &str;
    /// Its name for people.
    const TITLE: &str;
    const TRAITS: Traits = Traits::PLAIN;
    const SKIN: &dyn Skin = &crate::draw::Stone;

    /// Fills in the defaults that depend on other fields, and checks the fields against each other.
    fn complete(&mut self) -> Result<()> {
        Ok(())
    }

    /// Begins work on a complete recipe. `seed` is the number of its seed.
    fn start(&self, seed: u32) -> Result<Box<dyn Builder>>;

    /// The schema of the fields that it adds to each room.
    fn room_fields(_: &mut SchemaGenerator) -> Option<Schema> {
        None
    }

    /// The same, for each step.
    fn step_fields(_: &mut SchemaGenerator) -> Option<Schema> {
        None
    }
}

/// A generator at work.
pub(crate) trait Builder: Send {
    /// Works for a millisecond or so. Returns the percentage done, or `None` when there is no more to do.
    fn advance(&mut self) -> Result<Option<u32>> {
        Ok(None)
    }

    fn finish(self: Box<Self>) -> (Stage, Box<dyn History>);
}

/// A kind of level.
#[derive(Serialize, JsonSchema)]
pub struct Generator {
    /// The value of a recipe's `generator`.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// The fields of its recipes.
    pub fields: &'static [Field],
    /// The complete recipe of one that gives no field.
    #[serde(serialize_with = "serialize_defaults")]
    #[schemars(with = "Recipe")]
    defaults: fn() -> Recipe,
    #[serde(skip)]
    pub(crate) traits: Traits,
    #[serde(skip)]
    pub(crate) skin: &'static dyn Skin,
}

impl Generator {
    /// The generator of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        GENERATORS.iter().find(|generator| generator.name == name)
    }

    /// Its complete recipe when no field is given.
    pub fn defaults(&self) -> Recipe {
        complete_default(self.defaults)
    }
}

fn complete_default(default: fn() -> Recipe) -> Recipe {
    default().into_recipe().expect("a generator's defaults are within its own limits")
}

fn serialize_defaults<S: serde::Serializer>(
    default: &fn() -> Recipe,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    complete_default(*default).serialize(serializer)
}

impl std::fmt::Debug for Generator {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Generator").field("name", &self.name).finish_non_exhaustive()
    }
}
