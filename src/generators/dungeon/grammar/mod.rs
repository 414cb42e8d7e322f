//! A grammar file, checked and compiled.

pub mod change;
pub mod expr;
pub mod pattern;
pub mod plot;
pub mod terms;

use crate::cursor::{Fields, Node};
use crate::text::Name;
use change::Change;
use expr::Expr;
use pattern::{Pattern, Slots};
use terms::{Named, Terms, lookup_all};

const MOST_RULES: usize = 100;

pub struct Rule {
    pub caption: Name,
    pub weight: u32,
    pub enabled: bool,
    pub pattern: Pattern,
    pub change: Change,
    pub variables: Vec<Name>,
}

/// When a round of a phase ends.
pub enum Extent {
    /// At this many rooms.
    Until(Expr),
    /// After this many drawn rules, or when none applies.
    Times(Expr),
}

pub struct Phase {
    pub name: Name,
    pub repeat: Expr,
    /// At the start of each round, one rule of each list must fire.
    pub require: Vec<Vec<usize>>,
    /// Tried in order before any draw.
    pub first: Vec<usize>,
    /// Drawn by weight.
    pub rules: Vec<usize>,
    pub extent: Extent,
}

/// How a coarse map's rooms become dungeons of their own.
pub struct Regions {
    /// About how many rooms each has.
    pub rooms: u32,
    /// How many hexes of ground each of those rooms gets.
    pub ground: u32,
    pub phases: Vec<Phase>,
}

pub struct Grammar {
    pub terms: Terms,
    pub start: Rule,
    pub rules: Named<Rule>,
    pub phases: Vec<Phase>,
    pub regions: Option<Regions>,
}

impl Grammar {
    pub fn read(node: Node) -> Self {
        let mut fields = node.fields();
        fields.header("clew-grammar");
        fields.skip_notes();
        let (mut terms, node) = (Terms::read(&mut fields), fields.need("start"));
        let start = Rule::read_change(node, Pattern::default(), &mut terms, Slots::default());
        check!(start.change.goal.is_some(), node => "needs a \"goal\": the room to reach from the start");
        let mut rules = Named::new();
        for (name, node) in &fields.need("rules").table(MOST_RULES) {
            rules.push(name, Rule::read(name, *node, &mut terms));
        }
        let phases = phases(&mut fields, &terms, &rules.names);
        let regions = fields.take("regions").map(|node| {
            let mut fields = node.fields();
            let (rooms, ground) =
                (fields.count("rooms", 50, 500).unwrap_or(50), fields.count("ground", 4, 100).unwrap_or(16));
            let phases = self::phases(&mut fields, &terms, &rules.names);
            check!(fields.take("regions").is_none(), node => "regions nest one level deep at most");
            fields.finish();
            Regions { rooms, ground, phases }
        });
        fields.finish();
        Self { terms, start, rules, phases, regions }
    }
}

impl Rule {
    fn read(name: &str, node: Node, terms: &mut Terms) -> Self {
        let (mut fields, mut slots) = (node.fields(), Slots::default());
        let pattern = Pattern::read(fields.need("match"), terms, &mut slots);
        let mut rule = Self::read_change(fields.need("make"), pattern, terms, slots);
        rule.caption = fields.name("caption").unwrap_or_else(|| format!("The rule \"{name}\" applies.").into());
        (rule.weight, rule.enabled) = (fields.count("weight", 0, 1000).unwrap_or(1), fields.flag("enabled", true));
        fields.finish();
        rule
    }

    fn read_change(node: Node, pattern: Pattern, terms: &mut Terms, mut slots: Slots) -> Self {
        let change = Change::read(node, &pattern, terms, &mut slots);
        Self { caption: Name::default(), weight: 1, enabled: true, pattern, change, variables: slots.variables }
    }
}

/// Without any, all rules are drawn until the dungeon is full.
fn phases(fields: &mut Fields, terms: &Terms, rules: &[Name]) -> Vec<Phase> {
    let plain = |name, rules| {
        let extent = Extent::Until(Expr::Fact(expr::Fact::Rooms));
        Phase { name, repeat: Expr::Number(1), require: Vec::new(), first: Vec::new(), rules, extent }
    };
    let (scope, mut phases) = (terms.scope(&[], &[]), Vec::new());
    for node in fields.some("phases", 32) {
        let mut fields = node.fields();
        let mut phase = plain(fields.need("name").name(), lookup_all(rules, fields.list("rules", MOST_RULES)));
        phase.first = lookup_all(rules, fields.list("first", MOST_RULES));
        phase.require =
            fields.list("require", 32).iter().map(|node| lookup_all(rules, node.some(MOST_RULES))).collect();
        fields.take("repeat").inspect(|&node| phase.repeat = Expr::read(node, &scope));
        match (fields.take("until"), fields.take("times")) {
            (Some(_), Some(_)) => node.fault(format_args!("has both \"until\" and \"times\"; keep one")),
            (Some(until), _) => phase.extent = Extent::Until(Expr::read(until, &scope)),
            (_, Some(times)) => phase.extent = Extent::Times(Expr::read(times, &scope)),
            _ => {}
        }
        fields.finish();
        phases.push(phase);
    }
    if phases.is_empty() {
        phases.push(plain("grow".into(), (0..rules.len()).collect()));
    }
    phases
}
