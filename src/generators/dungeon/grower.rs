//! Running a grammar's phases, one rule a step.

use super::binding::{Binding, Context, UNBOUND};
use super::choices::{Offer, Order};
use super::describe::Dealer;
use super::grammar::expr::Expr;
use super::grammar::{Extent, Grammar, Phase};
use super::layout::{Effort, Layout, Packed};
use super::matcher::{self, Search};
use super::rewrite::Rewrite;
use super::tally::{Attempt, Tally};
use super::world::{Part, World};
use crate::Result;
use crate::level::Plan;
use crate::rng::Rng;
use std::sync::Arc;

const MOST_ITEMS_IN_A_ROOM: usize = 100;
/// After this many tries a rule drops its `prefer`, which may keep choosing a place with no space.
const PICKY_ATTEMPTS: u32 = 6;
const MOST_CROWDING: u32 = 5;
const FIRST_KEY_TRIES: u64 = 3_000_000;
const KEY_TRIES_A_STEP: u64 = 20_000;

/// What is left of a round once its required rules have fired.
#[derive(Clone, Copy)]
struct Quota {
    /// The rooms to reach.
    rooms: u32,
    draws: i32,
}

/// Everything but the layout.
#[derive(Clone)]
pub struct Growth {
    pub grammar: Arc<Grammar>,
    pub world: World,
    pub tally: Tally,
    pub steps: u32,
    rng: Rng,
    dealer: Dealer,
    orders: Vec<Order>,
    phase: usize,
    /// How many of this round's required rules have fired.
    required: usize,
    quota: Option<Quota>,
    /// For each rule, the step before which it is not tried again, having found no place.
    resting: Vec<u32>,
    /// How many more keys a `holds` may try. Each step brings more, unless they have run out.
    key_tries: u64,
}

pub struct Grower {
    pub growth: Growth,
    pub layout: Box<dyn Layout>,
}

/// A rule that made a step, and what it bound.
pub struct Fired {
    pub rule: usize,
    pub bound: Binding,
}

impl Grower {
    pub fn new(grammar: Arc<Grammar>, world: World, layout: Box<dyn Layout>, rng: Rng, orders: Vec<Order>) -> Self {
        let rules = grammar.rules.names.len();
        let growth = Growth {
            grammar,
            world,
            tally: Tally::new(rules),
            steps: 0,
            dealer: Dealer::new(rng.sibling()),
            rng,
            orders,
            phase: 0,
            required: 0,
            quota: None,
            resting: vec![0; rules],
            key_tries: FIRST_KEY_TRIES,
        };
        Self { growth, layout }
    }

    pub fn pack(&self) -> (Growth, Box<dyn Packed>) {
        (self.growth.clone(), self.layout.pack())
    }

    pub fn unpack((growth, layout): &(Growth, Box<dyn Packed>)) -> Self {
        Self { growth: growth.clone(), layout: layout.unpack() }
    }

    /// A copy, to try things on.
    pub fn fork(&self) -> Self {
        Self::unpack(&self.pack())
    }

    pub fn plan(&self) -> Plan {
        self.growth.world.plan(&*self.layout, &self.growth.grammar.terms)
    }

    pub fn rooms(&self) -> u32 {
        self.growth.world.rooms.len() as u32
    }

    fn spare(&self) -> u32 {
        self.growth.world.target.saturating_sub(self.rooms())
    }

    fn rewrite<'a>(&'a mut self, grammar: &'a Grammar, effort: Effort, attempt: u32) -> Rewrite<'a> {
        self.layout.set_effort(effort, attempt);
        let Growth { world, rng, dealer, .. } = &mut self.growth;
        Rewrite { terms: &grammar.terms, world, layout: &mut *self.layout, dealer, rng }
    }

    fn context(&mut self) -> Context<'_> {
        let mut context = Context::new(&self.growth.world, &*self.layout, &mut self.growth.rng);
        context.key_tries = self.growth.key_tries;
        context
    }

    fn value(&mut self, expr: &Expr) -> i32 {
        self.context().value(expr, &UNBOUND)
    }

    /// Lays the grammar's first rooms.
    pub fn found(&mut self) -> Result<()> {
        let grammar = self.growth.grammar.clone();
        let spare = self.spare();
        let needed = grammar.start.change.growth;
        if needed > spare {
            return Err(refusal!(Growth, "has {needed} rooms, but this map is to have only {spare}")
                .at("start")
                .at("rules"));
        }
        for attempt in 0..Effort::Utmost.attempts() {
            if self.rewrite(&grammar, Effort::Utmost, attempt).apply(&grammar.start, &mut Binding::default(), spare) {
                return Ok(());
            }
        }
        let hint = grammar.terms.socket_hint();
        Err(refusal!(Growth, "its rooms and doors cannot be laid out without crossing{hint}").at("start").at("rules"))
    }

    /// Makes one step, or returns `None` once the phases have run out.
    pub fn step(&mut self) -> Result<Option<Fired>> {
        let grammar = self.growth.grammar.clone();
        let order = self.growth.orders.iter().find(|order| order.step == self.growth.steps + 1).cloned();
        let fired = match order {
            // A choice takes the place of a step. It does not add one after the last.
            Some(order) if !matches!(self.fork().run_phases(&grammar), Ok(None)) => {
                self.obey(&grammar, &order).map(Some)
            }
            _ => self.run_phases(&grammar),
        };
        ensure!(self.growth.key_tries > 0, Limit at "rules", "their \"holds\" try too many combinations of keys");
        let Some(fired) = fired? else { return Ok(None) };
        self.growth.steps += 1;
        self.growth.key_tries += KEY_TRIES_A_STEP;
        for &room in fired.bound.rooms.iter().flatten() {
            let fits = self.growth.world.rooms[room].items.len() <= MOST_ITEMS_IN_A_ROOM;
            let rule = &grammar.rules.names[fired.rule];
            ensure!(fits, Limit at "rules", "\"{rule}\" puts more than {MOST_ITEMS_IN_A_ROOM} items in one room");
        }
        Ok(Some(fired))
    }

    fn obey(&mut self, grammar: &Grammar, order: &Order) -> Result<Fired> {
        self.try_rule(grammar, order.rule, Search::At(&order.rooms), Effort::Utmost, self.spare()).map_err(|why| {
            let rule = &grammar.rules.names[order.rule];
            refusal!(Growth, "at step {}, \"{rule}\" {}", order.given_step, why.in_words()).at("choices")
        })
    }

    fn run_phases(&mut self, grammar: &Grammar) -> Result<Option<Fired>> {
        let phases = match (&grammar.regions, self.growth.world.part) {
            (Some(regions), Part::Region { .. }) => &regions.phases,
            _ => &grammar.phases,
        };
        while let Some(phase) = phases.get(self.growth.phase) {
            self.check_limits(phase)?;
            if self.growth.world.round == 0 {
                self.growth.world.rounds = self.value(&phase.repeat);
                self.growth.world.round = 1;
            }
            if self.growth.world.round > self.growth.world.rounds {
                self.end_phase();
            } else if let Some(rules) = phase.require.get(self.growth.required) {
                self.growth.required += 1;
                if let Some(fired) = self.require(grammar, phase, rules)? {
                    return Ok(Some(fired));
                }
            } else if let Some(fired) = self.draw(grammar, phase) {
                return Ok(Some(fired));
            } else {
                self.end_round();
            }
        }
        Ok(None)
    }

    fn end_phase(&mut self) {
        self.growth.phase += 1;
        self.growth.world.round = 0;
        self.growth.world.rounds = 0;
    }

    fn end_round(&mut self) {
        let growth = &mut self.growth;
        growth.world.round = growth.world.round.saturating_add(1);
        growth.required = 0;
        growth.quota = None;
        growth.resting.fill(0);
        // Even empty rounds must run into the limit.
        *self.layout.work() += 100;
    }

    /// Limits by counting, never by the clock, so that a recipe succeeds or fails alike everywhere.
    fn check_limits(&mut self, Phase { name, .. }: &Phase) -> Result<()> {
        let rooms = self.rooms();
        let target = self.growth.world.target;
        let most_steps = 200 + 8 * rooms;
        ensure!(
            self.growth.steps < most_steps, Growth at "rules",
            "phase \"{name}\" goes on without adding rooms: {most_steps} steps have made {rooms} of {target}"
        );
        ensure!(
            *self.layout.work() <= 20_000_000 + 100_000 * u64::from(rooms), Limit at "rules",
            "phase \"{name}\" takes too much searching; it stopped at {rooms} of {target} rooms"
        );
        Ok(())
    }

    /// Fires one of `rules`, unless all are switched off.
    fn require(&mut self, grammar: &Grammar, phase: &Phase, rules: &[usize]) -> Result<Option<Fired>> {
        let mut failures = Vec::new();
        let mut lacks_space = false;
        for &effort in Effort::until_one_fires(grammar.layout) {
            let mut pool = enabled(grammar, rules);
            failures.clear();
            while let Some(rule) = self.take_by_weight(grammar, &mut pool).or_else(|| pool.pop()) {
                match self.try_rule(grammar, rule, Search::Anywhere, effort, self.spare()) {
                    Ok(fired) => return Ok(Some(fired)),
                    Err(why) => {
                        lacks_space |= why == Attempt::NoSpace;
                        failures.push(format!("\"{}\" {}", grammar.rules.names[rule], why.in_words()));
                    }
                }
            }
        }
        ensure!(
            failures.is_empty(), Growth at "rules",
            "phase \"{}\" requires a rule to fire, but {}{}", phase.name, failures.join(", and "),
            if lacks_space { grammar.terms.socket_hint() } else { String::new() }
        );
        Ok(None)
    }

    fn quota(&mut self, phase: &Phase) -> Quota {
        let target = self.growth.world.target;
        let quota = self.growth.quota.unwrap_or_else(|| match &phase.extent {
            Extent::Until(rooms) => Quota { rooms: self.value(rooms).clamp(0, target as i32) as u32, draws: i32::MAX },
            Extent::Times(times) => Quota { rooms: target, draws: self.value(times) },
        });
        *self.growth.quota.insert(quota)
    }

    /// Fires one of a round's own rules; `None` when the round is over.
    fn draw(&mut self, grammar: &Grammar, phase: &Phase) -> Option<Fired> {
        let quota = self.quota(phase);
        let spare = quota.rooms.saturating_sub(self.rooms());
        let must_grow = matches!(phase.extent, Extent::Until(_));
        if quota.draws <= 0 || must_grow && spare == 0 {
            return None;
        }
        for rule in enabled(grammar, &phase.first) {
            if let Some(fired) = self.try_rested(grammar, rule, spare) {
                return Some(fired);
            }
        }
        self.growth.quota = Some(Quota { draws: quota.draws - 1, ..quota });
        let mut pool = enabled(grammar, &phase.rules);
        let rules = &grammar.rules.things;
        if must_grow && !pool.iter().any(|&rule| rules[rule].weight > 0 && rules[rule].grows()) {
            return None;
        }
        while let Some(rule) = self.take_by_weight(grammar, &mut pool) {
            if let Some(fired) = self.try_rested(grammar, rule, spare) {
                return Some(fired);
            }
        }
        // None fits easily, so try each again, harder.
        let efforts = if must_grow { Effort::until_one_fires(grammar.layout) } else { &[Effort::Patient] };
        for &effort in efforts {
            let mut pool = enabled(grammar, &phase.rules);
            while let Some(rule) = self.take_by_weight(grammar, &mut pool) {
                if let Ok(fired) = self.try_rule(grammar, rule, Search::Anywhere, effort, spare) {
                    return Some(fired);
                }
            }
        }
        None
    }

    /// `None` once only rules of no weight are left.
    fn take_by_weight(&mut self, grammar: &Grammar, pool: &mut Vec<usize>) -> Option<usize> {
        let weights = pool.iter().map(|&rule| grammar.rules.things[rule].weight);
        let index = self.growth.rng.by_weight(weights)?;
        Some(pool.remove(index))
    }

    /// A failed search has looked at every room, so the larger the dungeon, the longer the rule then rests.
    fn try_rested(&mut self, grammar: &Grammar, rule: usize, spare: u32) -> Option<Fired> {
        if self.growth.resting[rule] > self.growth.steps {
            return None;
        }
        let attempt = self.try_rule(grammar, rule, Search::Roomy, Effort::Usual, spare);
        if matches!(attempt, Err(Attempt::NoMatch)) {
            self.growth.resting[rule] = self.growth.steps + self.rooms() / 32;
        }
        attempt.ok()
    }

    fn try_rule(
        &mut self,
        grammar: &Grammar,
        index: usize,
        search: Search,
        effort: Effort,
        spare: u32,
    ) -> std::result::Result<Fired, Attempt> {
        let rule = &grammar.rules.things[index];
        let attempts = if rule.change.growth <= spare { effort.attempts() } else { 0 };
        let mut failure = Attempt::TooLarge;
        for attempt in 0..attempts {
            let mut context = self.context();
            let found = matcher::best_match(&mut context, &rule.pattern, search, attempt < PICKY_ATTEMPTS);
            let Context { work, key_tries, .. } = context;
            *self.layout.work() += work;
            self.growth.key_tries = key_tries;
            let Some(mut bound) = found else {
                failure = failure.max(Attempt::NoMatch);
                break;
            };
            if self.rewrite(grammar, effort, attempt).apply(rule, &mut bound, spare) {
                self.growth.tally.note(index, Attempt::Fired);
                return Ok(Fired { rule: index, bound });
            }
            failure = Attempt::NoSpace;
            let crowding = &mut self.growth.world.rooms[bound.room(0)].crowding;
            *crowding = MOST_CROWDING.min(*crowding + 1);
        }
        self.growth.tally.note(index, failure);
        Err(failure)
    }

    /// Where each rule could apply next. This disturbs the random stream, so it uses the grower up.
    pub fn offers(mut self) -> Vec<Offer> {
        let grammar = self.growth.grammar.clone();
        let spare = self.spare();
        let mut context = self.context();
        let mut offers = Vec::new();
        for (name, rule) in grammar.rules.names.iter().zip(&grammar.rules.things) {
            if rule.change.growth > spare {
                continue;
            }
            let mut sites = Vec::new();
            for bound in matcher::matches(&mut context, &rule.pattern, Search::Anywhere, 40) {
                let site = bound.first_rooms(rule.pattern.rooms.len());
                if !sites.contains(&site) {
                    sites.push(site);
                }
            }
            if !sites.is_empty() {
                offers.push(Offer { rule: name.clone(), sites });
            }
        }
        offers
    }
}

fn enabled(grammar: &Grammar, rules: &[usize]) -> Vec<usize> {
    let mut pool = rules.to_vec();
    pool.retain(|&rule| grammar.rules.things[rule].enabled);
    pool
}
