//! Steps picked by hand.

use super::grammar::Grammar;
use super::grammar::terms::lookup;
use crate::Result;
use crate::cursor::Node;

#[derive(Clone)]
pub struct Choice {
    /// As the recipe numbers it.
    pub given_step: u32,
    /// As the grower that makes it counts; these differ in a region.
    pub step: u32,
    pub rule: usize,
    pub rooms: Vec<u32>,
}

pub fn read(node: Node, grammar: &Grammar) -> Vec<Choice> {
    let mut choices: Vec<Choice> = Vec::new();
    for node in node.list(2000) {
        let mut fields = node.fields();
        let step = fields.need("step").count(1, 1_000_000);
        check!(choices.iter().all(|other| other.step != step), node => "step {step} is chosen twice");
        let rule = lookup(&grammar.rules.names, fields.need("rule"));
        let matched = grammar.rules.things.get(rule).map_or(0, |rule| rule.pattern.rooms.len());
        let rooms = fields.list("rooms", matched).iter().map(|node| node.count(0, 99_999)).collect();
        fields.finish();
        choices.push(Choice { given_step: step, step, rule, rooms });
    }
    choices
}

/// Refuses a choice that the dungeon ended before.
pub fn check_reached(choices: &[Choice], steps: u32) -> Result<()> {
    match choices.iter().find(|choice| choice.given_step > steps) {
        Some(choice) => Err(refusal!(
            Invalid,
            "choices: step {} never comes; the dungeon is finished in {steps}",
            choice.given_step
        )),
        None => Ok(()),
    }
}
