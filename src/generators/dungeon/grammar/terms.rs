//! A grammar's vocabulary: its shapes, kinds of room, zones, pools of key names and values.

use super::expr::{Fact, Scope, Trait};
use crate::cursor::{Fields, Node};
use crate::graph::sort_by_key;
use crate::grid::{Cell, Grid, hexagon};
use crate::level::Zone;
use crate::text::Name;

pub const MOST_VALUES: usize = 8;
const LARGEST_SHAPE: usize = 127;
/// The one-cell shape, which every grammar has.
pub const DOT: usize = 0;
const GEMS: &str = "amber beryl coral diamond emerald flint garnet hematite ivory jade lapis malachite onyx pearl quartz ruby sapphire topaz";

/// Things by name.
pub struct Named<T> {
    pub names: Vec<Name>,
    pub things: Vec<T>,
}

impl<T> Named<T> {
    pub fn new() -> Self {
        Self { names: Vec::new(), things: Vec::new() }
    }

    pub fn push(&mut self, name: &str, thing: T) {
        self.names.push(name.into());
        self.things.push(thing);
    }
}

pub fn find(names: &[Name], word: &str) -> Option<usize> {
    names.iter().position(|name| name.eq_ignore_ascii_case(word))
}

/// The place of a word among `built_in` and then `names`. If it has none, that is the node's fault.
pub fn lookup_word(built_in: &[&str], names: &[Name], word: &str, node: Node) -> usize {
    let mut choices = built_in.to_vec();
    names.iter().for_each(|name| choices.push(name));
    node.accept(crate::words::choose(word, &choices))
}

/// The place among `names` of the one that a node gives.
pub fn lookup(names: &[Name], node: Node) -> usize {
    lookup_word(&[], names, &node.name(), node)
}

pub fn lookup_all(names: &[Name], nodes: Vec<Node>) -> Vec<usize> {
    nodes.iter().map(|&node| lookup(names, node)).collect()
}

/// The place of a name, which is added if it is new.
pub fn declare(names: &mut Vec<Name>, name: &str, (most, what): (usize, &str), node: Node) -> usize {
    find(names, name).unwrap_or_else(|| {
        check!(names.len() < most, node => "the limit is {most} {what}");
        names.truncate(most - 1);
        names.push(name.into());
        names.len() - 1
    })
}

pub struct Kind {
    pub shapes: Vec<usize>,
    /// Matched only by patterns that name it, or ask for `any`.
    pub sealed: bool,
}

pub struct ZoneRules {
    pub look: Option<Zone>,
    /// Shapes that replace those of a kind here.
    pub shapes: Vec<(usize, Vec<usize>)>,
}

pub struct Terms {
    /// Every way that each shape can be turned and mirrored, with its most central cell first.
    pub shapes: Named<Vec<Vec<Cell>>>,
    pub kinds: Named<Kind>,
    pub zones: Named<ZoneRules>,
    pub pools: Named<Vec<Name>>,
    pub values: Vec<Name>,
    pub globals: Vec<Name>,
    pub marks: Vec<Name>,
}

impl Terms {
    pub fn read(fields: &mut Fields) -> Self {
        let mut shapes = Named::new();
        shapes.push("dot", forms(&[Cell(0, 0)]));
        for (name, node) in &fields.table("shapes", 64) {
            check!(find(&shapes.names, name).is_none(), node => "is built in; choose another name");
            shapes.push(name, forms(&shape(*node)));
        }
        let shape_list = |node: Node| lookup_all(&shapes.names, node.some(64));

        let mut kinds = Named::new();
        for (name, node) in &fields.need("kinds").table(60) {
            let mut kind = node.fields();
            kinds.push(name, Kind { shapes: shape_list(kind.need("shapes")), sealed: kind.flag("sealed", false) });
            kind.finish();
        }
        if find(&kinds.names, "gateway").is_none() {
            kinds.push("gateway", Kind { shapes: vec![DOT], sealed: false });
        }

        let mut zones = Named::new();
        for (name, node) in &fields.table("zones", 32) {
            let mut zone = node.fields();
            let own = |(kind, node): &(Name, Node)| (lookup_word(&[], &kinds.names, kind, *node), shape_list(*node));
            zones.push(
                name,
                ZoneRules {
                    look: Some(Zone::read(&mut zone)),
                    shapes: zone.table("shapes", 60).iter().map(own).collect(),
                },
            );
            zone.finish();
        }
        if zones.names.is_empty() {
            zones.push("dungeon", ZoneRules { look: None, shapes: Vec::new() });
        }

        let values = declared(fields.list("values", MOST_VALUES - 1), vec!["difficulty".into()], Trait::WORDS);
        let globals = declared(fields.list("globals", MOST_VALUES), Vec::new(), Fact::WORDS);
        Self { shapes, kinds, zones, pools: pools(fields), values, globals, marks: Vec::new() }
    }

    pub fn scope<'a>(&'a self, rooms: &'a [Name], doors: &'a [Name]) -> Scope<'a> {
        Scope { rooms, doors, terms: self }
    }

    /// A bit for each of the marks that a field lists. Marks are declared by being used.
    pub fn marks(&mut self, nodes: Vec<Node>) -> u32 {
        nodes
            .iter()
            .fold(0, |bits, &node| bits | 1 << declare(&mut self.marks, &node.name(), (32, "marks in a grammar"), node))
    }

    pub fn shapes_of(&self, kind: usize, zone: usize) -> &[usize] {
        let own = self.zones.things[zone].shapes.iter().find(|(other, _)| *other == kind);
        own.map_or(&self.kinds.things[kind].shapes, |(_, shapes)| shapes)
    }

    pub fn size(&self, shape: usize) -> usize {
        self.shapes.things[shape][0].len()
    }
}

fn declared(nodes: Vec<Node>, mut names: Vec<Name>, reserved: &[&str]) -> Vec<Name> {
    for node in &nodes {
        let name = node.name();
        check!(find(&names, &name).or(crate::words::position(&name, reserved)).is_none(), node => "\"{name}\" already means something");
        names.push(name);
    }
    names
}

fn pools(fields: &mut Fields) -> Named<Vec<Name>> {
    let mut pools: Named<Vec<Name>> = Named::new();
    let mut all: Vec<Name> = GEMS.split(' ').map(Name::from).collect();
    pools.push("gems", all.clone());
    for (name, node) in &fields.table("pools", 15) {
        check!(find(&pools.names, name).is_none(), node => "is built in; choose another name");
        let known = all.len();
        all = declared(node.some(64), all, &[]);
        pools.push(name, all[known..].to_vec());
    }
    pools
}

fn shape(node: Node) -> Vec<Cell> {
    let cells = if node.is_list() {
        Cell::read_all(node)
    } else {
        let mut fields = node.fields();
        let radius = fields.need("hexagon").int(1, 6);
        fields.finish();
        hexagon(radius)
    };
    check!((1..=LARGEST_SHAPE).contains(&cells.len()), node => "a shape has from 1 to {LARGEST_SHAPE} cells");
    check!(!node.is_sound() || Grid::Hex.connected(&cells).len() == cells.len(), node => "its cells must be connected, and each given once");
    if node.is_sound() { cells } else { Vec::new() }
}

fn forms(cells: &[Cell]) -> Vec<Vec<Cell>> {
    let spread = |index: u32| cells.iter().map(|&other| (other - cells[index as usize]).hex_length().pow(2)).sum();
    let mut order: Vec<u32> = (0..cells.len() as u32).collect();
    sort_by_key(&mut order, &spread);
    let mut form: Vec<Cell> = order.iter().map(|&index| cells[index as usize] - cells[order[0] as usize]).collect();
    let mut forms = Vec::new();
    for turn in 0..12 {
        form.iter_mut().for_each(|cell| *cell = if turn == 6 { Cell(cell.1, cell.0) } else { cell.hex_turned() });
        forms.push(form.clone());
    }
    forms
}
