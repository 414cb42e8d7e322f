//! Running a grammar's phases, one rule a step.

use super::binding::{Binding, Context};
use super::choices::Choice;
use super::grammar::expr::Expr;
use super::grammar::{Extent, Grammar, Phase};
use super::layout::{Effort, Layout, Packed};
use super::matcher::{self, Search};
use super::rewrite::Rewrite;
use super::tally::{Outcome, Tally};
use super::world::World;
use crate::Result;
use crate::level::{Offer, Plan};
use crate::rng::Rng;
use std::sync::Arc;

const MOST_ITEMS_IN_A_ROOM: usize = 100;
/// After this many tries a rule drops its `prefer`, which may keep choosing a place with no space.
const PICKY_ATTEMPTS: u32 = 6;

/// Everything but the layout.
#[derive(Clone)]
pub struct Growth {
    pub grammar: Arc<Grammar>,
    pub world: World,
    pub tally: Tally,
    pub steps: u32,
    rng: Rng,
    /// Whether this is a region, which runs the grammar's inner phases.
    inner: bool,
    choices: Vec<Choice>,
    phase: usize,
    /// How many of this round's required rules have fired.
    required: usize,
    /// The rooms to reach in this round and the draws left in it, once its required rules have fired.
    quota: Option<(u32, i32)>,
    /// For each rule, the step before which it is not tried again, having found no place.
    resting: Vec<u32>,
}

pub struct Grower {
    pub growth: Growth,
    pub layout: Layout,
}

/// A rule that made a step, and what it bound.
pub type Fired = (usize, Binding);

impl Grower {
    pub fn new(grammar: Arc<Grammar>, world: World, layout: Layout, rng: Rng, choices: Vec<Choice>) -> Self {
        let rules = grammar.rules.names.len();
        let (tally, resting, inner) = (Tally::new(rules), vec![0; rules], !world.rooms.is_empty());
        let growth = Growth {
            grammar,
            world,
            tally,
            steps: 0,
            rng,
            inner,
            choices,
            phase: 0,
            required: 0,
            quota: None,
            resting,
        };
        Self { growth, layout }
    }

    pub fn pack(&self) -> (Growth, Packed) {
        (self.growth.clone(), self.layout.pack())
    }

    pub fn unpack((growth, layout): &(Growth, Packed)) -> Self {
        Self { growth: growth.clone(), layout: Layout::unpack(layout) }
    }

    pub fn plan(&self) -> Plan {
        self.growth.world.plan(&self.layout, &self.growth.grammar.terms)
    }

    pub fn rooms(&self) -> u32 {
        self.growth.world.rooms.len() as u32
    }

    fn spare(&self) -> u32 {
        self.growth.world.target.saturating_sub(self.rooms())
    }

    fn rewrite<'a>(&'a mut self, grammar: &'a Grammar, effort: Effort) -> Rewrite<'a> {
        self.layout.effort = effort;
        Rewrite {
            terms: &grammar.terms,
            world: &mut self.growth.world,
            layout: &mut self.layout,
            rng: &mut self.growth.rng,
        }
    }

    /// Lays the grammar's first rooms.
    pub fn found(&mut self) -> Result<()> {
        let (grammar, spare) = (self.growth.grammar.clone(), self.spare());
        let needed = grammar.start.change.growth;
        ensure!(needed <= spare, Invalid, "rules.start: has {needed} rooms, but this map is to have only {spare}");
        let laid = (0..Effort::UTMOST.attempts)
            .any(|_| self.rewrite(&grammar, Effort::UTMOST).apply(&grammar.start, &mut { Binding::EMPTY }, spare));
        ensure!(laid, Invalid, "rules.start: its rooms and doors cannot be laid out without crossing");
        Ok(())
    }

    /// Gives a region's hub, its first room, a shape if there is space for one.
    pub fn shape_hub(&mut self) {
        let (grammar, hub) = (self.growth.grammar.clone(), self.growth.world.rooms[0].clone());
        self.growth.world.rooms[0].shape = self.rewrite(&grammar, Effort::UTMOST).shape(0, &hub).unwrap_or(hub.shape);
        self.layout.commit();
    }

    /// Makes one step, or returns `None` once the phases have run out.
    pub fn step(&mut self) -> Result<Option<Fired>> {
        let grammar = self.growth.grammar.clone();
        let chosen = self.growth.choices.iter().find(|choice| choice.step == self.growth.steps + 1).cloned();
        let fired = match chosen {
            // A choice takes the place of a step. It does not add one after the last.
            Some(choice) if !matches!(Self::unpack(&self.pack()).run_phases(&grammar), Ok(None)) => {
                Some(self.obey(&grammar, &choice)?)
            }
            _ => self.run_phases(&grammar)?,
        };
        if let Some((rule, bound)) = &fired {
            self.growth.steps += 1;
            let rooms = &self.growth.world.rooms;
            let full = bound
                .rooms
                .iter()
                .filter_map(|&room| rooms.get(room as usize))
                .any(|room| room.items.len() > MOST_ITEMS_IN_A_ROOM);
            ensure!(
                !full,
                Invalid,
                "rules: \"{}\" puts more than {MOST_ITEMS_IN_A_ROOM} items in one room",
                grammar.rules.names[*rule]
            );
        }
        Ok(fired)
    }

    fn obey(&mut self, grammar: &Grammar, choice: &Choice) -> Result<Fired> {
        let outcome = self.try_rule(grammar, choice.rule, Search::At(&choice.rooms), Effort::UTMOST, self.spare());
        outcome.map_err(|why| {
            refusal!(
                Invalid,
                "choices: at step {}, \"{}\" {}",
                choice.given_step,
                grammar.rules.names[choice.rule],
                why.in_words()
            )
        })
    }

    fn value(&mut self, expr: &Expr) -> i32 {
        Context::new(&self.growth.world, &self.layout, &mut self.growth.rng).value(expr, &Binding::EMPTY)
    }

    fn run_phases(&mut self, grammar: &Grammar) -> Result<Option<Fired>> {
        let phases =
            grammar.regions.as_ref().filter(|_| self.growth.inner).map_or(&grammar.phases, |regions| &regions.phases);
        while let Some(phase) = phases.get(self.growth.phase) {
            self.check_limits(phase)?;
            if self.growth.world.round[0] == 0 {
                self.growth.world.round = [1, self.value(&phase.repeat)];
            }
            let [round, rounds] = self.growth.world.round;
            if round > rounds {
                (self.growth.phase, self.growth.world.round) = (self.growth.phase + 1, [0; 2]);
            } else if let Some(rules) = phase.require.get(self.growth.required) {
                self.growth.required += 1;
                if let Some(fired) = self.require(grammar, phase, rules)? {
                    return Ok(Some(fired));
                }
            } else if let Some(fired) = self.draw(grammar, phase) {
                return Ok(Some(fired));
            } else {
                (self.growth.world.round[0], self.growth.required, self.growth.quota) =
                    (round.saturating_add(1), 0, None);
                self.growth.resting.fill(0);
                self.layout.work += 100;
            }
        }
        Ok(None)
    }

    /// Limits by counting, never by the clock, so that a recipe succeeds or fails alike everywhere.
    fn check_limits(&self, phase: &Phase) -> Result<()> {
        let (name, rooms, target) = (&phase.name, self.rooms(), self.growth.world.target);
        let most_steps = 200 + 8 * rooms;
        ensure!(
            self.growth.steps < most_steps,
            Invalid,
            "rules: phase \"{name}\" goes on without adding rooms: {most_steps} steps have made {rooms} of {target}"
        );
        let tired = self.layout.work > 20_000_000 + 100_000 * u64::from(rooms);
        ensure!(
            !tired,
            Invalid,
            "rules: phase \"{name}\" takes too much searching; it stopped at {rooms} of {target} rooms"
        );
        Ok(())
    }

    /// Fires one of `rules`, unless all are switched off.
    fn require(&mut self, grammar: &Grammar, phase: &Phase, rules: &[usize]) -> Result<Option<Fired>> {
        let mut pool: Vec<usize> = rules.iter().copied().filter(|&rule| grammar.rules.things[rule].enabled).collect();
        let mut failures = Vec::new();
        while let Some(rule) = self.take_by_weight(grammar, &mut pool).or_else(|| pool.pop()) {
            match self.try_rule(grammar, rule, Search::Anywhere, Effort::UTMOST, self.spare()) {
                Ok(fired) => return Ok(Some(fired)),
                Err(why) => failures.push(format!("\"{}\" {}", grammar.rules.names[rule], why.in_words())),
            }
        }
        ensure!(
            failures.is_empty(),
            Invalid,
            "rules: phase \"{}\" requires a rule to fire, but {}",
            phase.name,
            failures.join(", and ")
        );
        Ok(None)
    }

    fn draw(&mut self, grammar: &Grammar, phase: &Phase) -> Option<Fired> {
        let target = self.growth.world.target;
        let (until, draws) = self.growth.quota.unwrap_or_else(|| match &phase.extent {
            Extent::Until(rooms) => (self.value(rooms).clamp(0, target as i32) as u32, i32::MAX),
            Extent::Times(times) => (target, self.value(times)),
        });
        let (spare, must_grow) = (until.saturating_sub(self.rooms()), matches!(phase.extent, Extent::Until(_)));
        self.growth.quota = Some((until, draws));
        if draws <= 0 || must_grow && spare == 0 {
            return None;
        }
        let rules = &grammar.rules.things;
        let usable = |listed: &[usize]| listed.iter().copied().filter(|&rule| rules[rule].enabled).collect::<Vec<_>>();
        if let Some(fired) = usable(&phase.first).into_iter().find_map(|rule| self.try_rested(grammar, rule, spare)) {
            return Some(fired);
        }
        self.growth.quota = Some((until, draws - 1));
        let mut pool = usable(&phase.rules);
        let grows = |rule: &usize| {
            rules[*rule].weight > 0
                && rules[*rule].change.rooms.iter().any(|room| room.slot >= rules[*rule].pattern.rooms.len())
        };
        if must_grow && !pool.iter().any(grows) {
            return None;
        }
        while let Some(rule) = self.take_by_weight(grammar, &mut pool) {
            if let Some(fired) = self.try_rested(grammar, rule, spare) {
                return Some(fired);
            }
        }
        let effort = if must_grow { Effort::UTMOST } else { Effort::PATIENT };
        let mut pool = usable(&phase.rules);
        while let Some(rule) = self.take_by_weight(grammar, &mut pool) {
            if let Ok(fired) = self.try_rule(grammar, rule, Search::Anywhere, effort, spare) {
                return Some(fired);
            }
        }
        None
    }

    fn take_by_weight(&mut self, grammar: &Grammar, pool: &mut Vec<usize>) -> Option<usize> {
        let weight = |rule: &usize| grammar.rules.things[*rule].weight;
        let mut roll = self.growth.rng.below(Some(pool.iter().map(weight).sum()).filter(|&total| total > 0)?);
        let index =
            pool.iter().position(|rule| roll.checked_sub(weight(rule)).inspect(|&rest| roll = rest).is_none())?;
        Some(pool.remove(index))
    }

    /// A failed search has looked at every room, so the larger the dungeon, the longer the rule then rests.
    fn try_rested(&mut self, grammar: &Grammar, rule: usize, spare: u32) -> Option<Fired> {
        if self.growth.resting[rule] > self.growth.steps {
            return None;
        }
        let outcome = self.try_rule(grammar, rule, Search::Roomy, Effort::USUAL, spare);
        if matches!(outcome, Err(Outcome::NoMatch)) {
            self.growth.resting[rule] = self.growth.steps + self.rooms() / 32;
        }
        outcome.ok()
    }

    fn try_rule(
        &mut self,
        grammar: &Grammar,
        index: usize,
        search: Search,
        effort: Effort,
        spare: u32,
    ) -> std::result::Result<Fired, Outcome> {
        let rule = &grammar.rules.things[index];
        let mut outcome = Outcome::TooLarge;
        for attempt in 0..if rule.change.growth <= spare { effort.attempts } else { 0 } {
            let mut context = Context::new(&self.growth.world, &self.layout, &mut self.growth.rng);
            let found = matcher::best_match(&mut context, &rule.pattern, search, attempt < PICKY_ATTEMPTS);
            self.layout.work += context.work;
            let Some(mut bound) = found else {
                outcome = outcome.max(Outcome::NoMatch);
                break;
            };
            if self.rewrite(grammar, effort).apply(rule, &mut bound, spare) {
                self.growth.tally.note(index, Outcome::Fired);
                return Ok((index, bound));
            }
            outcome = Outcome::NoSpace;
            let crowding = &mut self.growth.world.rooms[bound.rooms[0] as usize].crowding;
            *crowding = (*crowding + 1).min(5);
        }
        self.growth.tally.note(index, outcome);
        Err(outcome)
    }

    /// Where each rule could apply next. This disturbs the random stream, so it is for a throwaway grower.
    pub fn offers(&mut self) -> Vec<Offer> {
        let (grammar, spare) = (self.growth.grammar.clone(), self.spare());
        let mut context = Context::new(&self.growth.world, &self.layout, &mut self.growth.rng);
        let rules =
            grammar.rules.names.iter().zip(&grammar.rules.things).filter(|(_, rule)| rule.change.growth <= spare);
        let offers = rules.map(|(name, rule)| {
            let mut sites = Vec::new();
            for bound in matcher::matches(&mut context, &rule.pattern, Search::Anywhere, 40) {
                let site = bound.rooms[..rule.pattern.rooms.len()].to_vec();
                if !sites.contains(&site) {
                    sites.push(site);
                }
            }
            Offer { rule: name.clone(), sites }
        });
        offers.filter(|offer| !offer.sites.is_empty()).collect()
    }
}
