//! What a rule says of a room, door or item: lists to draw from, and text with keys and numbers to fill in.

use super::expr::{Expr, Scope};
use super::file::{Formula, MOST_CARDS, Note};
use super::names::each;
use crate::error::Locate;
use crate::json::Short;
use crate::level::Extra;
use crate::words::position;
use crate::{Name, Raw, Result};

/// Things that are dealt without repeats until all are used.
pub struct Cards<T> {
    /// Its number among all the grammar's lists.
    pub deck: usize,
    pub cards: Vec<T>,
}

impl<T> Default for Cards<T> {
    fn default() -> Self {
        Self { deck: 0, cards: Vec::new() }
    }
}

/// Numbers a grammar's lists.
#[derive(Clone, Copy, Default)]
pub struct Decks(usize);

impl Decks {
    pub fn add<T>(&mut self, cards: Vec<T>) -> Cards<T> {
        let deck = self.0;
        self.0 += usize::from(cards.len() > 1);
        Cards { deck, cards }
    }
}

/// Stretches of text, in which a `$key` is filled in, with a `$(number)` between each two.
pub struct Template {
    pub first: Name,
    pub rest: Vec<(Expr, Name)>,
}

pub enum Property {
    Fixed(Raw),
    Number(Expr),
    Text(Template),
    Pick(Cards<Property>),
}

pub enum Properties {
    Fixed(Raw),
    Varying(Vec<(Name, Property)>),
}

#[derive(Default)]
pub struct Wording {
    pub name: Cards<Template>,
    pub note: Cards<Template>,
    pub properties: Option<Properties>,
}

pub struct Wordsmith<'a> {
    pub scope: Scope<'a>,
    pub decks: &'a mut Decks,
    pub variables: &'a [Name],
    /// A bit for each room that may not have been made.
    pub doubtful: u32,
}

impl Wordsmith<'_> {
    pub fn wording(&mut self, names: &[Short], notes: &[Note], properties: &Option<Extra>) -> Result<Wording> {
        let names = each(names, |name| self.template(name)).at("name")?;
        let notes = each(notes, |note| self.template(note)).at("note")?;
        Ok(Wording {
            name: self.decks.add(names),
            note: self.decks.add(notes),
            properties: properties.as_ref().map(|given| self.properties(given)).transpose().at("properties")?,
        })
    }

    fn template(&self, text: &str) -> Result<Template> {
        for piece in text.split('$').skip(1).filter(|piece| piece.starts_with(|sign: char| sign.is_ascii_alphabetic()))
        {
            let name = format!("${}", variable_name(piece));
            ensure!(position(&name, self.variables).is_some(), Unknown, "this rule has no key {name}");
        }
        let mut pieces = text.split("$(");
        let first = pieces.next().unwrap_or_default().into();
        let mut rest = Vec::new();
        for piece in pieces {
            let end = closing_bracket(piece).ok_or_else(|| refusal!(Syntax, "a \"$(\" has no \")\" to end it"))?;
            let expr = self.scope.parse(&Formula(piece[..end].into()))?;
            ensure!(
                expr.slots() & self.doubtful == 0,
                Invalid,
                "reads a room that has an \"if\", and so may not be there"
            );
            rest.push((expr, piece[end + 1..].into()));
        }
        Ok(Template { first, rest })
    }

    fn properties(&mut self, given: &Extra) -> Result<Properties> {
        let mut entries = Vec::new();
        for (name, value) in &given.0 {
            entries.push((name.clone(), self.property(value, true).at(name)?));
        }
        let is_fixed = entries.iter().all(|(_, property)| matches!(property, Property::Fixed(_)));
        Ok(if is_fixed { Properties::Fixed(Raw::of(given)) } else { Properties::Varying(entries) })
    }

    fn property(&mut self, value: &Raw, may_pick: bool) -> Result<Property> {
        if let Some(text) = value.parse::<String>().filter(|text| text.contains('$')) {
            let mut template = self.template(&text)?;
            let is_bare = template.first.is_empty() && matches!(&template.rest[..], [(_, after)] if after.is_empty());
            return Ok(if is_bare { Property::Number(template.rest.remove(0).0) } else { Property::Text(template) });
        }
        if may_pick
            && let Some(fields) = value.parse::<Extra>()
            && let Some(list) = fields.get("$pick")
        {
            let options = list.parse::<Vec<Raw>>().unwrap_or_default();
            let fits = fields.0.len() == 1 && (1..=MOST_CARDS).contains(&options.len());
            ensure!(fits, Invalid, "\"$pick\" stands alone, with a list of 1 to {MOST_CARDS} values");
            let options = each(&options, |option| self.property(option, false)).at("$pick")?;
            return Ok(Property::Pick(self.decks.add(options)));
        }
        Ok(Property::Fixed(value.clone()))
    }
}

/// The name of the variable in the text after a `$`. It ends where its letters do, so "$key" leaves "$key2" alone.
pub fn variable_name(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_alphanumeric).count()]
}

/// Where the bracket that was opened just before this text is closed.
fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, sign) in text.char_indices() {
        match sign {
            '(' => depth += 1,
            ')' if depth == 0 => return Some(at),
            ')' => depth -= 1,
            _ => {}
        }
    }
    None
}
