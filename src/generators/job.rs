//! The one way to run a generator.

use super::{Builder, GENERATORS, Recipe};
use crate::error::Locate;
use crate::json::{self, Node};
use crate::level::{Level, Origin};
use crate::{FileText, Result, words};

const LARGEST_RECIPE: usize = 4;

/// A recipe: typed, or as the text or the bytes of its JSON.
pub trait IntoRecipe {
    /// The recipe, checked, and with all of its defaults filled in.
    fn into_recipe(self) -> Result<Recipe>;
}

impl IntoRecipe for Recipe {
    fn into_recipe(mut self) -> Result<Recipe> {
        self.complete().within("recipe")?;
        Ok(self)
    }
}

impl<T: FileText> IntoRecipe for T {
    fn into_recipe(self) -> Result<Recipe> {
        read_text(&self.text().within("recipe")?)
    }
}

impl<'de> serde::Deserialize<'de> for Recipe {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        json::deserialize_with(deserializer, read_text)
    }
}

fn read_text(text: &str) -> Result<Recipe> {
    json::read("recipe", text, LARGEST_RECIPE, read)
}

fn read(root: Node) -> Result<Recipe> {
    let mut fields = root.object()?;
    let names: Vec<_> = GENERATORS.iter().map(|generator| generator.name).collect();
    let Ok(name) = fields.require("generator") else {
        return Err(refusal!(Missing, "needs a \"generator\", one of {}", names.join(", ")));
    };
    let index = name.read::<String>().and_then(|name| words::choose(&name, &names)).at("generator")?;
    let generator = &GENERATORS[index];
    let mut recipe = Recipe::read(generator, fields)?;
    match recipe.complete() {
        Ok(()) => Ok(recipe),
        Err(error) => Err(crate::recipe::locate_in_json(error, &root.object()?, generator.fields)),
    }
}

/// A level being built in slices, so that a caller can show progress, or drop it to cancel.
pub struct Job {
    origin: Origin,
    builder: Box<dyn Builder>,
    state: Result<Option<u32>>,
}

impl Job {
    /// Checks a recipe, and begins.
    pub fn new(recipe: impl IntoRecipe) -> Result<Self> {
        Self::start(&recipe.into_recipe()?)
    }

    fn start(recipe: &Recipe) -> Result<Self> {
        let origin = Origin {
            recipe: Some(serde_json::value::to_raw_value(recipe).expect("a recipe has only text keys").into()),
            generator: recipe.generator().into(),
            seed: recipe.seed().into(),
            ..Origin::default()
        };
        Ok(Self { origin, builder: recipe.start()?, state: Ok(Some(0)) })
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
        let level = Level::new(self.origin, stage, Some(history));
        debug_assert_eq!(level.check_geometry().err(), None, "a generator made a level that would not load");
        Ok(level)
    }
}

/// Builds the level of a recipe, which is typed or JSON.
///
/// ```
/// let typed = clew::generate(clew::MazeRecipe { seed: "crypt".into(), columns: 7, ..Default::default() })?;
/// let read = clew::generate(r#"{ "generator": "maze", "seed": "crypt", "columns": 7 }"#)?;
/// assert_eq!(typed.maze(), read.maze());
/// # Ok::<(), clew::Error>(())
/// ```
pub fn generate(recipe: impl IntoRecipe) -> Result<Level> {
    Job::new(recipe)?.finish()
}
