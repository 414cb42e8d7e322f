//! The whole-number expressions of conditions and values: `a.difficulty + 1`, `walk(a, b) >= 5`, `1..3`.

use super::terms::{Terms, find, lookup_word};
use crate::cursor::Node;
use crate::text::Name;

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
const LONGEST: usize = 300;
const LONGEST_WALK: u8 = 16;

impl Expr {
    pub fn read(node: Node, scope: &Scope) -> Self {
        let text = node.text_or_number().to_ascii_lowercase();
        check!(text.len() <= LONGEST, node => "an expression may have at most {LONGEST} characters");
        let mut parser = Parser { rest: if node.is_sound() { text.trim() } else { "" }, scope, node };
        let expr = parser.binary(0);
        check!(parser.rest.is_empty(), node => "expected an operator at \"{}\"", parser.rest);
        expr
    }

    /// If it asks that a room's value equal something fixed: which value, and that thing.
    pub fn as_sieve(&self) -> Option<(usize, &Self)> {
        let Self::Binary(Op::Equal, sides) = self else { return None };
        match &**sides {
            [Self::Value(_, value), fixed @ (Self::Number(_) | Self::Global(_))] => Some((*value, fixed)),
            _ => None,
        }
    }

    /// The slots that it reads: a bit for each room, and from bit 16 a bit for each door.
    pub fn slots(&self) -> u32 {
        match *self {
            Self::Trait(room, _) | Self::Value(room, _) => 1 << room,
            Self::Corridor(door) => 1 << (16 + door),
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
    node: Node<'a>,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).inspect(|rest| self.rest = rest.trim_ascii_start()).is_some()
    }

    fn expect(&mut self, token: &str) {
        check!(self.eat(token), self.node => "expected \"{token}\" at \"{}\"", self.rest);
    }

    fn word(&mut self) -> &'a str {
        let word = &self.rest[..self.rest.bytes().take_while(|&c| c.is_ascii_alphanumeric() || c == b'_').count()];
        check!(!word.is_empty(), self.node => "expected a number or a name at \"{}\"", self.rest);
        self.eat(word);
        word
    }

    fn next_among(&mut self, built_in: &[&str], names: &[Name]) -> usize {
        lookup_word(built_in, names, self.word(), self.node)
    }

    fn binary(&mut self, loosest: u8) -> Expr {
        let mut left = self.atom();
        while let Some(&(_, binding, op)) =
            OPERATORS.iter().find(|(token, binding, _)| *binding >= loosest && self.eat(token))
        {
            left = op.on(left, self.binary(binding + 1));
        }
        left
    }

    fn atom(&mut self) -> Expr {
        if self.eat("(") {
            let inner = self.binary(0);
            self.expect(")");
            return inner;
        }
        if self.eat("-") {
            return Op::Minus.on(Expr::Number(0), self.atom());
        }
        let word = self.word();
        if let Ok(number) = word.parse() {
            return Expr::Number(number);
        }
        if self.eat("(") {
            return self.call(word);
        }
        if !self.rest.starts_with("..") && self.eat(".") {
            return self.member(word);
        }
        let index = lookup_word(Fact::WORDS, &self.scope.terms.globals, word, self.node);
        Fact::ALL.get(index).map_or_else(|| Expr::Global(index - Fact::ALL.len()), |&fact| Expr::Fact(fact))
    }

    fn call(&mut self, function: &str) -> Expr {
        let function = lookup_word(&["min", "max", "walk", "distance"], &[], function, self.node);
        let expr = if let Some(&op) = [Op::Min, Op::Max].get(function) {
            let first = self.binary(0);
            self.expect(",");
            op.on(first, self.binary(0))
        } else {
            let first = self.next_among(&[], self.scope.rooms);
            self.expect(",");
            let second = self.next_among(&[], self.scope.rooms);
            if function == 2 { Expr::Walk(first, second, LONGEST_WALK) } else { Expr::Distance(first, second) }
        };
        self.expect(")");
        expr
    }

    fn member(&mut self, owner: &str) -> Expr {
        if let Some(door) = find(self.scope.doors, owner) {
            self.next_among(&["corridor"], &[]);
            return Expr::Corridor(door);
        }
        let room = lookup_word(&[], self.scope.rooms, owner, self.node);
        let index = self.next_among(Trait::WORDS, &self.scope.terms.values);
        Trait::ALL.get(index).map_or_else(|| Expr::Value(room, index - Trait::ALL.len()), |&it| Expr::Trait(room, it))
    }
}

impl Op {
    fn on(self, mut left: Expr, right: Expr) -> Expr {
        // A walk that is only compared with a number need not be counted far beyond it.
        if let (
            Self::Equal | Self::Unequal | Self::AtMost | Self::AtLeast | Self::Less | Self::More | Self::Min,
            Expr::Walk(.., most),
            &Expr::Number(bound),
        ) = (self, &mut left, &right)
        {
            *most = bound.saturating_add(1).min(LONGEST_WALK.into()) as u8;
        }
        Expr::Binary(self, Box::new([left, right]))
    }
}
