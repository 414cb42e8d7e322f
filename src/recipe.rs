//! The fields that a generator declares, and a recipe checked against them.

use crate::cursor::{Fields, Node};
use crate::json::{self, Raw, Table};
use crate::level::Origin;
use crate::seed_number;
use serde::Serialize;

/// One field of a recipe. Validation, the page's controls, attributes and flags all come from this.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Field {
    /// Its name everywhere.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
    /// What it accepts.
    #[serde(flatten)]
    pub accepts: Accepts,
}

/// The values that a [`Field`] accepts.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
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
    /// One of some names, the first being the default.
    Choice {
        /// The names.
        choices: &'static [&'static str],
    },
    /// JSON, in place or as text.
    Json,
}

impl Field {
    pub(crate) const SEED: Self =
        Self { name: "seed", help: "Any text; the same seed gives the same level", accepts: Accepts::Text };

    pub(crate) const fn number(name: &'static str, least: u32, most: u32, help: &'static str) -> Self {
        Self { name, help, accepts: Accepts::Number { least, most } }
    }

    pub(crate) const fn choice(name: &'static str, choices: &'static [&'static str], help: &'static str) -> Self {
        Self { name, help, accepts: Accepts::Choice { choices } }
    }

    pub(crate) const fn json(name: &'static str, help: &'static str) -> Self {
        Self { name, help, accepts: Accepts::Json }
    }
}

const LONGEST_SEED: usize = 1000;

/// A recipe being read by its generator. Whatever is read, or defaulted, goes into the complete recipe.
/// A wrong value is recorded as a fault and reads as an allowed one, so the generator need not check.
pub(crate) struct Recipe<'a> {
    pub seed: u32,
    given: Vec<(&'static str, Node<'a>)>,
    complete: Table<Raw>,
    origin: Origin,
}

impl<'a> Recipe<'a> {
    pub fn new(generator: &str, declared: &[Field], fields: &mut Fields<'a>) -> Self {
        let given = declared.iter().filter_map(|field| Some((field.name, fields.take_any(field.name)?))).collect();
        fields.finish();
        let mut recipe = Self { seed: 0, given, complete: Table::default(), origin: Origin::default() };
        let seed = recipe.given(&Field::SEED).map_or("clew".into(), |node| {
            let seed = node.text_or_number().trim().to_owned();
            check!(seed.chars().nth(LONGEST_SEED).is_none(), node => "must be at most {LONGEST_SEED} characters");
            if node.is_sound() { seed } else { String::new() }
        });
        recipe.record("generator", &json::write(&generator));
        recipe.record("seed", &json::write(&&*seed));
        (recipe.seed, recipe.origin.generator, recipe.origin.seed) = (seed_number(&seed), generator.into(), seed);
        recipe
    }

    fn given(&self, field: &Field) -> Option<Node<'a>> {
        self.given.iter().find(|(name, _)| *name == field.name).map(|&(_, node)| node)
    }

    fn record(&mut self, name: &str, json: &str) {
        self.complete.0.push((name.into(), Raw::from_json(json.into())));
    }

    /// The number in a number field.
    pub fn number(&mut self, field: &Field, default: u32) -> u32 {
        let number = match (self.given(field), field.accepts) {
            (Some(node), Accepts::Number { least, most }) => node.count(least, most),
            _ => default,
        };
        self.record(field.name, itoa::Buffer::new().format(number));
        number
    }

    /// The place of the name in a choice field.
    pub fn choice(&mut self, field: &Field) -> usize {
        let Accepts::Choice { choices } = field.accepts else { return 0 };
        let index = self.given(field).map_or(0, |node| node.choice(choices));
        self.record(field.name, &json::write(&choices[index]));
        index
    }

    /// Leaves a field that another overrides out of the complete recipe.
    pub fn forget(&mut self, field: &Field) {
        self.complete.0.retain(|(name, _)| **name != *field.name);
    }

    /// The file in a JSON field, if one is given and nothing is wrong with it.
    pub fn document<T>(&mut self, field: &Field, reader: impl FnOnce(Node) -> T) -> Option<T> {
        self.given(field)?.document(field.name, |root| {
            self.record(field.name, root.raw());
            reader(root)
        })
    }

    pub fn finish(mut self) -> Origin {
        self.origin.recipe = Some(Raw::of(&self.complete));
        self.origin
    }
}
