//! A grammar, checked and compiled.

pub mod change;
pub mod expr;
pub mod file;
pub mod names;
pub mod pattern;
pub mod plot;
pub mod shape;
pub mod terms;
pub mod wording;

use crate::error::Locate;
use crate::file::RecipeFile;
use crate::grid::Grid;
use crate::json::{Object, Raw};
use crate::{FileKind, FileText, Name, Result};
use change::Change;
use expr::{Expr, Fact, Scope};
use file::{GrammarFile, LayoutName, PhaseFile, RegionsFile, RuleFile};
use names::{Named, Slots, each, look_up_all};
use pattern::Pattern;
use std::sync::Arc;
use terms::Terms;

pub struct Rule {
    pub caption: Name,
    pub weight: u32,
    pub enabled: bool,
    pub pattern: Pattern,
    pub change: Change,
    /// The name of each key variable, with its `$`.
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
    pub require: Vec<Vec<usize>>,
    pub first: Vec<usize>,
    pub rules: Vec<usize>,
    pub extent: Extent,
}

pub struct Regions {
    pub rooms: u32,
    pub ground: u32,
    pub phases: Vec<Phase>,
}

/// A dungeon's grammar, read and checked.
pub struct Grammar {
    file: Raw,
    pub(super) grid: Grid,
    pub(super) layout: LayoutName,
    pub(super) terms: Terms,
    pub(super) start: Rule,
    pub(super) rules: Named<Rule>,
    pub(super) phases: Vec<Phase>,
    pub(super) regions: Option<Regions>,
}

impl Grammar {
    /// Reads a grammar from its file.
    pub fn load(file: impl FileText) -> Result<Arc<Self>> {
        Self::from_text(&file.text().within("rules")?, "rules")
    }

    fn new(given: &GrammarFile, file: Raw) -> Result<Self> {
        let grid = given.grid.unwrap_or(Grid::Hex);
        let layout = given.layout.unwrap_or(if grid == Grid::Hex { LayoutName::Push } else { LayoutName::Fit });
        ensure!(grid == Grid::Square || layout == LayoutName::Push, Invalid at "layout", "\"fit\" needs \"grid\": \"square\"");
        ensure!(
            grid == Grid::Hex || given.regions.is_none(), Invalid at "regions",
            "only hexes nest; remove \"regions\", or make the \"grid\" \"hex\""
        );
        let mut terms = Terms::compile(given, grid, layout)?;
        let mut slots = Slots::default();
        let change = Change::compile(&given.start, &Pattern::default(), &mut terms, &mut slots).at("start")?;
        ensure!(change.goal.is_some(), Missing at "start", "needs a \"goal\": the room to reach from the start");
        let start = Rule::new(Name::default(), Pattern::default(), change, slots);

        let mut rules = Named::default();
        for (name, rule) in &given.rules.0 {
            rules.push(name, Rule::compile(name, rule, &mut terms).at_entry("rules", name)?);
        }
        let scope = Scope { rooms: &[], doors: &[], terms: &terms };
        let phases = compile_phases(&given.phases.0, &scope, &rules.names)?;
        let regions = given.regions.as_ref().map(|regions| Regions::compile(regions, &scope, &rules.names));
        let regions = regions.transpose().at("regions")?;
        Ok(Self { file, grid, layout, terms, start, rules, phases, regions })
    }
}

impl RecipeFile for Grammar {
    const KIND: FileKind = FileKind::Grammar;

    fn compile(fields: Object, file: Raw) -> Result<Self> {
        Self::new(&fields.read()?, file)
    }

    fn schema(schemas: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemas.subschema_for::<GrammarFile>()
    }
}

impl serde::Serialize for Grammar {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.file.serialize(serializer)
    }
}

impl std::fmt::Debug for Grammar {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Grammar").field("rules", &self.rules.names).finish_non_exhaustive()
    }
}

impl Rule {
    fn new(caption: Name, pattern: Pattern, change: Change, slots: Slots) -> Self {
        Self { caption, weight: 1, enabled: true, pattern, change, variables: slots.variables }
    }

    fn compile(name: &str, file: &RuleFile, terms: &mut Terms) -> Result<Self> {
        let mut slots = Slots::default();
        let pattern = Pattern::compile(&file.pattern, terms, &mut slots).at("match")?;
        let change = Change::compile(&file.make, &pattern, terms, &mut slots).at("make")?;
        let caption = match &file.caption {
            Some(caption) => caption.0.clone(),
            None => format!("The rule \"{name}\" applies.").into(),
        };
        Ok(Self {
            weight: file.weight.map_or(1, |weight| weight.0),
            enabled: file.enabled.unwrap_or(true),
            ..Self::new(caption, pattern, change, slots)
        })
    }

    /// Text with its keys filled in.
    pub fn fill_in(&self, text: &str, keys: &[Option<Name>]) -> String {
        let mut pieces = text.split('$');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_at(wording::variable_name(piece).len());
            match self.variables.iter().position(|variable| variable[1..].eq_ignore_ascii_case(name)) {
                Some(variable) => filled.extend([keys[variable].as_deref().unwrap_or_default(), rest]),
                None => filled.extend(["$", piece]),
            }
        }
        filled
    }

    /// Whether it can add a room.
    pub fn grows(&self) -> bool {
        self.change.rooms.iter().any(|room| room.slot >= self.pattern.rooms.len())
    }
}

impl Regions {
    fn compile(file: &RegionsFile, scope: &Scope, rules: &[Name]) -> Result<Self> {
        ensure!(file.regions.is_none(), Limit, "regions nest one level deep at most");
        Ok(Self {
            rooms: file.rooms.map_or(50, |rooms| rooms.0),
            ground: file.ground.map_or(16, |ground| ground.0),
            phases: compile_phases(&file.phases.0, scope, rules)?,
        })
    }
}

/// Without any, all rules are drawn until the dungeon is full.
fn compile_phases(files: &[PhaseFile], scope: &Scope, rules: &[Name]) -> Result<Vec<Phase>> {
    if files.is_empty() {
        return Ok(vec![Phase::drawing("grow".into(), (0..rules.len()).collect())]);
    }
    each(files, |file| Phase::compile(file, scope, rules)).at("phases")
}

impl Phase {
    /// One round, which draws these rules until the dungeon is full.
    fn drawing(name: Name, rules: Vec<usize>) -> Self {
        let extent = Extent::Until(Expr::Fact(Fact::Rooms));
        Self { name, repeat: Expr::Number(1), require: Vec::new(), first: Vec::new(), rules, extent }
    }

    fn compile(file: &PhaseFile, scope: &Scope, rules: &[Name]) -> Result<Self> {
        let mut phase = Self::drawing(file.name.0.clone(), look_up_all(&file.rules.0, rules).at("rules")?);
        phase.first = look_up_all(&file.first.0, rules).at("first")?;
        phase.require = each(&file.require.0, |entry| look_up_all(&entry.0, rules)).at("require")?;
        if let Some(repeat) = &file.repeat {
            phase.repeat = scope.parse(repeat).at("repeat")?;
        }
        match (&file.until, &file.times) {
            (Some(_), Some(_)) => return Err(refusal!(Invalid, "has both \"until\" and \"times\"; keep one")),
            (Some(until), None) => phase.extent = Extent::Until(scope.parse(until).at("until")?),
            (None, Some(times)) => phase.extent = Extent::Times(scope.parse(times).at("times")?),
            (None, None) => {}
        }
        Ok(phase)
    }
}
