//! Names, notes and properties. They draw from a stream of their own, so adding one never changes a dungeon's shape.

use super::binding::{Binding, Context};
use super::grammar::Rule;
use super::grammar::expr::Expr;
use super::grammar::terms::Kind;
use super::grammar::wording::{Cards, Properties, Property, Template, Wording};
use super::layout::Layout;
use super::world::World;
use crate::rng::Rng;
use crate::{Name, Raw, Table};

/// What is said of a room, door or item. It never decides anything.
#[derive(Clone, Default)]
pub struct Description {
    pub name: Option<Name>,
    pub note: Option<Name>,
    pub properties: Option<Raw>,
}

impl Description {
    pub const NONE: Self = Self { name: None, note: None, properties: None };

    /// Takes over whatever the other says.
    pub fn update(&mut self, other: Self) {
        self.name = other.name.or(self.name.take());
        self.note = other.note.or(self.note.take());
        self.properties = other.properties.or(self.properties.take());
    }
}

#[derive(Clone)]
pub struct Dealer {
    rng: Rng,
    /// For each deck, a bit for each card that has been dealt since it last ran out.
    dealt: Vec<u64>,
}

impl Dealer {
    pub fn new(rng: Rng) -> Self {
        Self { rng, dealt: Vec::new() }
    }

    fn deal<'a, T>(&mut self, Cards { deck, cards }: &'a Cards<T>) -> Option<&'a T> {
        if cards.len() <= 1 {
            return cards.first();
        }
        if self.dealt.len() <= *deck {
            self.dealt.resize(deck + 1, 0);
        }
        let dealt = &mut self.dealt[*deck];
        if dealt.count_ones() as usize == cards.len() {
            *dealt = 0;
        }
        let mut left = (0..cards.len()).filter(|card| *dealt >> card & 1 == 0);
        let card = left.nth(self.rng.index(cards.len() - dealt.count_ones() as usize))?;
        *dealt |= 1 << card;
        Some(&cards[card])
    }

    /// One of a kind's names, with one of that name's notes.
    pub fn name_of(&mut self, kind: &Kind) -> Description {
        let Some((name, notes)) = self.deal(&kind.names) else { return Description::NONE };
        Description { name: Some(name.clone()), note: self.deal(notes).cloned(), properties: None }
    }
}

/// Words what one firing of a rule has made. It sees the dungeon as that has left it.
pub struct Describer<'a> {
    pub dealer: &'a mut Dealer,
    pub world: &'a World,
    pub layout: &'a dyn Layout,
    pub rule: &'a Rule,
    pub bound: &'a Binding,
}

impl Describer<'_> {
    pub fn describe(&mut self, wording: &Wording) -> Description {
        Description {
            name: self.dealer.deal(&wording.name).map(|name| self.text(name)),
            note: self.dealer.deal(&wording.note).map(|note| self.text(note)),
            properties: wording.properties.as_ref().map(|properties| self.properties(properties)),
        }
    }

    fn number(&mut self, expr: &Expr) -> i32 {
        Context::new(self.world, self.layout, &mut self.dealer.rng).value(expr, self.bound)
    }

    fn text(&mut self, Template { first, rest }: &Template) -> Name {
        if rest.is_empty() && !first.contains('$') {
            return first.clone();
        }
        let mut text = self.rule.fill_in(first, &self.bound.keys);
        for (expr, after) in rest {
            text += itoa::Buffer::new().format(self.number(expr));
            text += &self.rule.fill_in(after, &self.bound.keys);
        }
        text.into()
    }

    fn properties(&mut self, properties: &Properties) -> Raw {
        match properties {
            Properties::Fixed(fixed) => fixed.clone(),
            Properties::Varying(entries) => {
                Raw::of(&Table(entries.iter().map(|(name, value)| (name.clone(), self.property(value))).collect()))
            }
        }
    }

    fn property(&mut self, property: &Property) -> Raw {
        match property {
            Property::Fixed(fixed) => fixed.clone(),
            Property::Number(expr) => self.number(expr).into(),
            Property::Text(text) => self.text(text).into(),
            Property::Pick(options) => {
                let option = self.dealer.deal(options).expect("a list to pick from is not empty");
                self.property(option)
            }
        }
    }
}
