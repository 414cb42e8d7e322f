//! A grammar's vocabulary: its shapes, kinds of room, zones, pools of key names and values.

use super::expr::{Fact, Trait};
use super::file::{GrammarFile, KindFile, LayoutName, ZoneFile};
use super::names::{Named, declare, each, look_up_all};
use super::shape::Shape;
use super::wording::{Cards, Decks};
use crate::error::Locate;
use crate::grid::Grid;
use crate::json::Short;
use crate::level::{Extra, Zone};
use crate::words::{choose, position};
use crate::{Name, Result};

/// The one-cell shape, which every grammar has.
pub const DOT: usize = 0;
/// The kind of a region's rooms on its border, which every grammar has.
pub const GATEWAY: &str = "gateway";
const GEMS: &str = "amber beryl coral diamond emerald flint garnet hematite ivory jade lapis malachite onyx pearl quartz ruby sapphire topaz";

pub struct Kind {
    pub shapes: Vec<usize>,
    pub sealed: bool,
    /// Each with its notes.
    pub names: Cards<(Name, Cards<Name>)>,
}

pub struct ZoneRules {
    /// How it is drawn; `None` for the one zone of a grammar that names none.
    pub zone: Option<Zone>,
    /// Kinds, each with the shapes that it has here.
    pub shapes: Vec<(usize, Vec<usize>)>,
}

#[derive(Default)]
pub struct Terms {
    pub shapes: Named<Shape>,
    pub kinds: Named<Kind>,
    pub zones: Named<ZoneRules>,
    pub pools: Named<Vec<Name>>,
    pub values: Vec<Name>,
    pub globals: Vec<Name>,
    pub decks: Decks,
    marks: Vec<Name>,
}

impl Terms {
    pub fn compile(file: &GrammarFile, grid: Grid, layout: LayoutName) -> Result<Self> {
        let mut terms = Self::default();
        terms.shapes.push("dot", Shape::dot(grid));
        for (name, given) in &file.shapes.0 {
            let shape = check_free(&terms.shapes, name).and_then(|()| Shape::compile(given, grid, layout));
            terms.shapes.push(name, shape.at_entry("shapes", name)?);
        }

        for (name, kind) in &file.kinds.0 {
            let kind = terms.compile_kind(kind).at_entry("kinds", name)?;
            terms.kinds.push(name, kind);
        }
        if !terms.kinds.has(GATEWAY) {
            terms.kinds.push(GATEWAY, Kind { shapes: vec![DOT], sealed: false, names: Cards::default() });
        }

        for (name, zone) in &file.zones.0 {
            terms.zones.push(name, terms.compile_zone(zone).at_entry("zones", name)?);
        }
        if terms.zones.names.is_empty() {
            terms.zones.push("dungeon", ZoneRules { zone: None, shapes: Vec::new() });
        }

        let mut key_names: Vec<Name> = GEMS.split(' ').map(Name::from).collect();
        terms.pools.push("gems", key_names.clone());
        for (name, pool) in &file.pools.0 {
            let added = check_free(&terms.pools, name).and_then(|()| add_new(&pool.0, &mut key_names, &[]));
            terms.pools.push(name, added.at_entry("pools", name)?);
        }

        terms.values.push("difficulty".into());
        add_new(&file.values.0, &mut terms.values, Trait::WORDS).at("values")?;
        add_new(&file.globals.0, &mut terms.globals, Fact::WORDS).at("globals")?;
        Ok(terms)
    }

    fn compile_kind(&mut self, file: &KindFile) -> Result<Kind> {
        let shapes = look_up_all(&file.shapes.0, &self.shapes.names).at("shapes")?;
        let mut names = Vec::new();
        for (name, notes) in &file.names.0 {
            names.push((name.clone(), self.decks.add(notes.0.iter().map(|note| note.0.clone()).collect())));
        }
        Ok(Kind { shapes, sealed: file.sealed, names: self.decks.add(names) })
    }

    fn compile_zone(&self, file: &ZoneFile) -> Result<ZoneRules> {
        let mut shapes = Vec::new();
        for (kind, own) in &file.shapes.0 {
            let index = choose(kind, &self.kinds.names).at_entry("shapes", kind)?;
            shapes.push((index, look_up_all(&own.0, &self.shapes.names).at_entry("shapes", kind)?));
        }
        let zone = Zone { color: file.color.0.clone(), style: file.style, extra: Extra::default() };
        Ok(ZoneRules { zone: Some(zone), shapes })
    }

    /// A bit for each of these marks. Marks are declared by being used.
    pub fn marks(&mut self, names: &[Short]) -> Result<u32> {
        let marks = each(names, |name| declare(name, &mut self.marks, 32, "marks in a grammar"))?;
        Ok(marks.into_iter().fold(0, |bits, mark| bits | 1 << mark))
    }

    /// What to add to a refusal for want of space.
    pub fn socket_hint(&self) -> String {
        let named = self.shapes.names.iter().zip(&self.shapes.things);
        let pieces: Vec<_> =
            named.filter(|(_, shape)| shape.has_sockets).map(|(name, _)| format!("\"{name}\"")).collect();
        if pieces.is_empty() {
            return String::new();
        }
        format!(
            ". Each \"D\" takes one door, in the way that it faces, so check that there are enough in {}",
            pieces.join(", ")
        )
    }

    pub fn shapes_of(&self, kind: usize, zone: usize) -> &[usize] {
        let own = self.zones.things[zone].shapes.iter().find(|(other, _)| *other == kind);
        own.map_or(&self.kinds.things[kind].shapes, |(_, shapes)| shapes)
    }
}

fn check_free<T>(named: &Named<T>, name: &str) -> Result<()> {
    ensure!(!named.has(name), Invalid, "is built in; choose another name");
    Ok(())
}

/// Adds names that are neither `known` nor `reserved`, and returns them.
fn add_new(names: &[Short], known: &mut Vec<Name>, reserved: &[&str]) -> Result<Vec<Name>> {
    each(names, |Short(name)| {
        let is_new = position(name, known).is_none() && position(name, reserved).is_none();
        ensure!(is_new, Invalid, "\"{name}\" already means something");
        known.push(name.clone());
        Ok(name.clone())
    })
}
