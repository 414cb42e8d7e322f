//! The whole-number expressions of conditions and values: `a.difficulty + 1`, `walk(a, b) >= 5`, `1..3`.

use super::file::{Formula, MOST_ROOMS};
use super::terms::Terms;
use crate::Result;
use crate::text::Name;
use crate::words::{self, choose};

words! {
    /// What any room can tell, besides the values that the grammar declares.
    pub enum Trait {
        Kind = "kind",
        Zone = "zone",
        Doors = "doors",
        Cells = "cells",
        Space = "space",
        Items = "items",
        Keys = "keys",
    }
}

words! {
    /// What the whole dungeon can tell, besides the globals that the grammar declares.
    pub enum Fact {
        Rooms = "rooms",
        Count = "count",
        Round = "round",
        Rounds = "rounds",
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Op {
    Or,
    And,
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Less,
    More,
    Roll,
    Plus,
    Minus,
    Times,
    Over,
    Rest,
    Min,
    Max,
}

/// Each with how tightly it binds. Of two that start alike, the longer comes first.
const OPERATORS: [(&str, u8, Op); 14] = [
    ("or", 0, Op::Or),
    ("and", 1, Op::And),
    ("==", 2, Op::Equal),
    ("!=", 2, Op::Unequal),
    ("<=", 2, Op::AtMost),
    (">=", 2, Op::AtLeast),
    ("<", 2, Op::Less),
    (">", 2, Op::More),
    ("..", 3, Op::Roll),
    ("+", 4, Op::Plus),
    ("-", 4, Op::Minus),
    ("*", 5, Op::Times),
    ("/", 5, Op::Over),
    ("%", 5, Op::Rest),
];

/// Rooms and doors are named by their slot in the rule.
pub enum Expr {
    Number(i32),
    Fact(Fact),
    Global(usize),
    Trait(usize, Trait),
    Value(usize, usize),
    Corridor(usize),
    /// With the distance at which to stop counting.
    Walk(usize, usize, u8),
    Distance(usize, usize),
    Binary(Op, Box<[Expr; 2]>),
}

/// The names that an expression may use.
pub struct Scope<'a> {
    pub rooms: &'a [Name],
    pub doors: &'a [Name],
    pub terms: &'a Terms,
}

/// Also bounds how deep the parser and the evaluator recurse.
pub const LONGEST: usize = 300;
const LONGEST_WALK: u8 = 16;

pub fn door_bit(slot: usize) -> u32 {
    1 << (MOST_ROOMS + slot)
}

impl Scope<'_> {
    pub fn parse(&self, Formula(text): &Formula) -> Result<Expr> {
        ensure!(text.len() <= LONGEST, Limit, "an expression may have at most {LONGEST} characters");
        let text = text.to_ascii_lowercase();
        let mut parser = Parser { rest: text.trim(), scope: self };
        let expr = parser.binary(0)?;
        ensure!(parser.rest.is_empty(), Syntax, "expected an operator at \"{}\"", parser.rest);
        Ok(expr)
    }

    pub fn parse_if_given(&self, formula: &Option<Formula>) -> Result<Option<Expr>> {
        formula.as_ref().map(|formula| self.parse(formula)).transpose()
    }
}

impl Expr {
    /// If it asks that a room's value equal something fixed: which value, and that thing.
    pub fn as_sieve(&self) -> Option<(usize, &Self)> {
        let Self::Binary(Op::Equal, sides) = self else { return None };
        match &**sides {
            [Self::Value(_, value), fixed @ (Self::Number(_) | Self::Global(_))] => Some((*value, fixed)),
            _ => None,
        }
    }

    /// The slots that it reads: a bit for each room, and then a [`door_bit`] for each door.
    pub fn slots(&self) -> u32 {
        match *self {
            Self::Trait(room, _) | Self::Value(room, _) => 1 << room,
            Self::Corridor(door) => door_bit(door),
            Self::Walk(a, b, _) | Self::Distance(a, b) => 1 << a | 1 << b,
            Self::Binary(_, ref sides) => sides[0].slots() | sides[1].slots(),
            _ => 0,
        }
    }
}

struct Parser<'a> {
    /// Never starts with a space.
    rest: &'a str,
    scope: &'a Scope<'a>,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.rest = rest.trim_ascii_start();
        true
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        ensure!(self.eat(token), Syntax, "expected \"{token}\" at \"{}\"", self.rest);
        Ok(())
    }

    fn word(&mut self) -> Result<&'a str> {
        let word = &self.rest[..self.rest.bytes().take_while(|&c| c.is_ascii_alphanumeric() || c == b'_').count()];
        ensure!(!word.is_empty(), Syntax, "expected a number or a name at \"{}\"", self.rest);
        self.eat(word);
        Ok(word)
    }

    fn binary(&mut self, loosest: u8) -> Result<Expr> {
        let mut left = self.atom()?;
        while let Some(&(_, binding, op)) =
            OPERATORS.iter().find(|(token, binding, _)| *binding >= loosest && self.eat(token))
        {
            left = op.on(left, self.binary(binding + 1)?);
        }
        Ok(left)
    }

    fn atom(&mut self) -> Result<Expr> {
        if self.eat("(") {
            let inner = self.binary(0)?;
            self.expect(")")?;
            return Ok(inner);
        }
        if self.eat("-") {
            return Ok(Op::Minus.on(Expr::Number(0), self.atom()?));
        }
        let word = self.word()?;
        if let Ok(number) = word.parse() {
            return Ok(Expr::Number(number));
        }
        if self.eat("(") {
            return self.call(word.parse()?);
        }
        if !self.rest.starts_with("..") && self.eat(".") {
            return self.member(word);
        }
        match word.parse() {
            Ok(fact) => Ok(Expr::Fact(fact)),
            Err(_) => declared(word, &self.scope.terms.globals, Fact::WORDS).map(Expr::Global),
        }
    }

    fn call(&mut self, function: Function) -> Result<Expr> {
        let expr = match function {
            Function::Min | Function::Max => {
                let first = self.binary(0)?;
                self.expect(",")?;
                let op = if function == Function::Min { Op::Min } else { Op::Max };
                op.on(first, self.binary(0)?)
            }
            Function::Walk | Function::Distance => {
                let from = choose(self.word()?, self.scope.rooms)?;
                self.expect(",")?;
                let to = choose(self.word()?, self.scope.rooms)?;
                if function == Function::Walk { Expr::Walk(from, to, LONGEST_WALK) } else { Expr::Distance(from, to) }
            }
        };
        self.expect(")")?;
        Ok(expr)
    }

    fn member(&mut self, owner: &str) -> Result<Expr> {
        if let Some(door) = words::position(owner, self.scope.doors) {
            choose(self.word()?, &["corridor"])?;
            return Ok(Expr::Corridor(door));
        }
        let room = choose(owner, self.scope.rooms)?;
        let word = self.word()?;
        match word.parse() {
            Ok(wanted) => Ok(Expr::Trait(room, wanted)),
            Err(_) => Ok(Expr::Value(room, declared(word, &self.scope.terms.values, Trait::WORDS)?)),
        }
    }
}

words! {
    enum Function {
        Min = "min",
        Max = "max",
        Walk = "walk",
        Distance = "distance",
    }
}

/// The place of a word among the grammar's own names. A refusal lists the built-in ones too.
fn declared(word: &str, names: &[Name], built_in: &[&str]) -> Result<usize> {
    words::position(word, names).ok_or_else(|| {
        let all: Vec<&str> = built_in.iter().copied().chain(names.iter().map(|name| &**name)).collect();
        words::not_among(word, &all)
    })
}

impl Op {
    fn on(self, mut left: Expr, right: Expr) -> Expr {
        use Op::*;
        // A walk that is only compared with a number need not be counted far beyond it.
        if matches!(self, Equal | Unequal | AtMost | AtLeast | Less | More | Min)
            && let Expr::Walk(.., most) = &mut left
            && let Expr::Number(bound) = right
        {
            *most = bound.saturating_add(1).min(LONGEST_WALK.into()) as u8;
        }
        Expr::Binary(self, Box::new([left, right]))
    }
}
