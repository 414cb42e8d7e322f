//! The table of generators, and the one way to run them.

mod chain;
mod dungeon;
mod maze;
mod ship;

pub use chain::PIECES;
pub use dungeon::PRESETS;

use crate::Result;
use crate::level::{History, Level, Origin, Stage};
use crate::recipe::{Field, Recipe};
use serde::Serialize;

/// A kind of level.
#[derive(Debug, Serialize)]
pub struct Generator {
    /// The value of a recipe's `generator`.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// The fields of its recipes.
    pub fields: &'static [Field],
    #[serde(skip)]
    start: fn(&mut Recipe) -> Result<Box<dyn Builder>>,
}

/// Every generator.
pub const GENERATORS: &[Generator] = &[dungeon::GENERATOR, maze::GENERATOR, ship::GENERATOR, chain::GENERATOR];

/// A generator at work.
trait Builder: Send {
    /// Works for a millisecond or so. Returns the percentage done, or `None` when there is no more to do.
    fn advance(&mut self) -> Result<Option<u32>> {
        Ok(None)
    }

    fn finish(self: Box<Self>) -> (Stage, Box<dyn History>);
}

/// A level being built in slices, so that a caller can show progress, or drop it to cancel.
pub struct Job {
    origin: Origin,
    builder: Box<dyn Builder>,
    state: Result<Option<u32>>,
}

impl Job {
    /// Checks a recipe, given as JSON.
    pub fn new(recipe: &str) -> Result<Self> {
        crate::cursor::read("recipe", recipe, 4, |node| {
            let (mut fields, names) =
                (node.fields(), GENERATORS.iter().map(|generator| generator.name).collect::<Vec<_>>());
            let named = fields.take("generator");
            check!(named.is_some(), node => "needs a \"generator\", one of {}", names.join(", "));
            let generator = &GENERATORS[named.map_or(0, |node| node.choice(&names))];
            let mut recipe = Recipe::new(generator.name, generator.fields, &mut fields);
            let builder = (generator.start)(&mut recipe)?;
            Ok(Self { origin: recipe.finish(), builder, state: Ok(Some(0)) })
        })?
    }

    /// Works for a millisecond or so. Returns the percentage done, or `None` once the level is ready.
    pub fn advance(&mut self) -> Result<Option<u32>> {
        if let Ok(Some(_)) = self.state {
            self.state = self.builder.advance();
        }
        self.state.clone()
    }

    /// Does whatever work is left.
    pub fn finish(mut self) -> Result<Level> {
        while self.advance()?.is_some() {}
        let (stage, history) = self.builder.finish();
        Ok(Level::new(self.origin, stage, Some(history)))
    }
}

/// Builds the level of a recipe, given as JSON.
///
/// ```
/// let level = clew::generate(r#"{ "generator": "maze", "seed": "crypt", "columns": 7 }"#)?;
/// assert_eq!(level.maze().unwrap().walls.len(), 35);
/// # Ok::<(), clew::Error>(())
/// ```
pub fn generate(recipe: &str) -> Result<Level> {
    Job::new(recipe)?.finish()
}

/// "1 room", "2 rooms".
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
