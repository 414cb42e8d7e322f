//! How each rule has fared, for the editor and for errors.

use super::grammar::{Grammar, Phase};
use crate::{Error, Name};

/// How one rule of a dungeon's grammar fared.
#[derive(Clone, Debug, serde::Serialize, schemars::JsonSchema)]
pub struct RuleReport {
    /// The rule.
    pub rule: Name,
    /// How many steps it made.
    pub fired: u32,
    /// If none, why not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'static str>,
}

/// How far an attempt to fire a rule got, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Attempt {
    Untried,
    TooLarge,
    NoMatch,
    NoSpace,
    Fired,
}

impl Attempt {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Untried => "was never drawn",
            Self::TooLarge => "adds more rooms than were left",
            Self::NoMatch => "found nothing to match",
            Self::NoSpace => "matched, but found no space",
            Self::Fired => "fired",
        }
    }
}

#[derive(Clone, Copy)]
struct Record {
    fired: u32,
    best: Attempt,
    last: Attempt,
}

#[derive(Clone)]
pub struct Tally(Vec<Record>);

impl Tally {
    pub fn new(rules: usize) -> Self {
        Self(vec![Record { fired: 0, best: Attempt::Untried, last: Attempt::Untried }; rules])
    }

    pub fn note(&mut self, rule: usize, attempt: Attempt) {
        let Record { fired, best, .. } = self.0[rule];
        self.0[rule] =
            Record { fired: fired + u32::from(attempt == Attempt::Fired), best: best.max(attempt), last: attempt };
    }

    pub fn add(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            *own = Record { fired: own.fired + other.fired, best: own.best.max(other.best), last: other.last };
        }
    }

    pub fn report(&self, grammar: &Grammar) -> Vec<RuleReport> {
        let phases = grammar.phases.iter().chain(grammar.regions.iter().flat_map(|regions| &regions.phases));
        let lists = |phase: &Phase, rule| {
            phase.require.iter().chain([&phase.first, &phase.rules]).any(|list| list.contains(&rule))
        };
        let report = |(rule, record): (usize, &Record)| {
            let reason = match record.best {
                Attempt::Fired => None,
                _ if !grammar.rules.things[rule].enabled => Some("is switched off"),
                _ if !phases.clone().any(|phase| lists(phase, rule)) => Some("is in no phase"),
                attempt => Some(attempt.in_words()),
            };
            RuleReport { rule: grammar.rules.names[rule].clone(), fired: record.fired, reason }
        };
        self.0.iter().enumerate().map(report).collect()
    }

    /// Why a dungeon stopped short.
    pub fn shortfall(&self, grammar: &Grammar, rooms: u32, target: u32) -> Error {
        let failed = self
            .0
            .iter()
            .zip(&grammar.rules.names)
            .filter(|(record, _)| ![Attempt::Untried, Attempt::Fired].contains(&record.last));
        let reasons: Vec<_> = failed.map(|(record, name)| format!("\"{name}\" {}", record.last.in_words())).collect();
        let why = if reasons.is_empty() {
            "no rule of the last phase adds a room, or the phase ends too soon".into()
        } else {
            reasons.join("; ")
        };
        let lacks_space = self.0.iter().any(|record| record.last == Attempt::NoSpace);
        let hint = if lacks_space { grammar.terms.socket_hint() } else { String::new() };
        refusal!(Growth, "growth stopped at {rooms} of {target} rooms: {why}{hint}").at("rules")
    }
}
