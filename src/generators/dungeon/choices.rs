//! Steps picked by hand.

use super::grammar::Grammar;
use super::grammar::names::each;
use crate::error::Locate;
use crate::json::Node;
use crate::recipe::{Field, FieldValue, LARGEST_FIELD, check_range, or_its_text};
use crate::{Name, Result, RoomId};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

const MOST_CHOICES: usize = 2000;

/// Which rule makes one of a dungeon's steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// The step, from 1.
    pub step: u32,
    /// The rule's name.
    pub rule: Name,
    /// The first rooms that its pattern is to match.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<RoomId>,
}

/// A rule that could make a step, and the rooms that it would match.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Offer {
    /// The rule.
    pub rule: Name,
    /// Some of the places where it fits, each as a choice's `rooms`.
    pub sites: Vec<Vec<RoomId>>,
}

impl FieldValue for Vec<Choice> {
    fn read(node: Node, field: &Field) -> Result<Self> {
        node.embedded(field.name, LARGEST_FIELD, |list| list.read())
    }

    fn is_absent(&self) -> bool {
        self.is_empty()
    }

    fn schema(_: &Field, schemas: &mut SchemaGenerator) -> Schema {
        or_its_text(schemas.subschema_for::<Self>())
    }
}

/// A choice, checked against its grammar.
#[derive(Clone)]
pub(super) struct Order {
    /// As the recipe numbers it.
    pub given_step: u32,
    /// As the grower that makes it counts; these differ in a region.
    pub step: u32,
    pub rule: usize,
    pub rooms: Vec<RoomId>,
}

pub(super) fn compile(choices: &[Choice], grammar: &Grammar) -> Result<Vec<Order>> {
    ensure!(choices.len() <= MOST_CHOICES, Limit, "has more than the limit of {MOST_CHOICES} entries");
    let mut chosen = rustc_hash::FxHashSet::default();
    each(choices, |Choice { step, rule, rooms }| {
        check_range(*step, [1, 1_000_000]).at("step")?;
        ensure!(chosen.insert(*step), Invalid, "step {step} is chosen twice");
        let rule = crate::words::choose(rule, &grammar.rules.names).at("rule")?;
        let matched = grammar.rules.things[rule].pattern.rooms.len();
        ensure!(rooms.len() <= matched, Invalid at "rooms", "has more than the {matched} that this rule matches");
        Ok(Order { given_step: *step, step: *step, rule, rooms: rooms.clone() })
    })
}

/// Refuses a choice that the dungeon ended before.
pub(super) fn check_reached(orders: &[Order], steps: u32) -> Result<()> {
    for Order { given_step, .. } in orders {
        ensure!(*given_step <= steps, Growth at "choices", "step {given_step} never comes; the dungeon is finished in {steps}");
    }
    Ok(())
}
