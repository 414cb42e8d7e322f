//! Turning the names in a grammar into numbers.

use super::file::MOST_VARIABLES;
use crate::error::Locate;
use crate::json::Short;
use crate::words::{choose, position};
use crate::{Name, Result};

/// Things by name.
pub struct Named<T> {
    pub names: Vec<Name>,
    pub things: Vec<T>,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { names: Vec::new(), things: Vec::new() }
    }
}

impl<T> Named<T> {
    pub fn push(&mut self, name: &str, thing: T) {
        self.names.push(name.into());
        self.things.push(thing);
    }

    pub fn has(&self, name: &str) -> bool {
        position(name, &self.names).is_some()
    }
}

/// The names that one rule gives to its rooms, doors and keys. A name's place is its slot; the matched ones come first.
#[derive(Default)]
pub struct Slots {
    pub rooms: Vec<Name>,
    pub doors: Vec<Name>,
    pub variables: Vec<Name>,
}

impl Slots {
    /// The slot of a `$name`, which is declared if it is new.
    pub fn variable(&mut self, name: &str) -> Result<usize> {
        ensure!(name.len() > 1 && name.starts_with('$'), Invalid, "must be a key variable, such as \"$key\"");
        declare(name, &mut self.variables, MOST_VARIABLES, "key variables in a rule")
    }
}

/// Compiles each entry of a list. A fault gets its index.
pub fn each<T, U>(entries: &[T], mut compile: impl FnMut(&T) -> Result<U>) -> Result<Vec<U>> {
    let mut compiled = Vec::with_capacity(entries.len());
    for (index, entry) in entries.iter().enumerate() {
        compiled.push(compile(entry).at(index)?);
    }
    Ok(compiled)
}

pub fn look_up_all(wanted: &[Short], names: &[Name]) -> Result<Vec<usize>> {
    each(wanted, |name| choose(name, names))
}

pub fn look_up_if_given(wanted: &Option<Short>, names: &[Name]) -> Result<Option<usize>> {
    wanted.as_ref().map(|name| choose(name, names)).transpose()
}

/// The place of a name, which is added if it is new.
pub fn declare(name: &str, names: &mut Vec<Name>, most: usize, what: &str) -> Result<usize> {
    if let Some(known) = position(name, names) {
        return Ok(known);
    }
    ensure!(names.len() < most, Limit, "the limit is {most} {what}");
    names.push(name.into());
    Ok(names.len() - 1)
}
