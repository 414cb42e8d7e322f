//! An object with fields of our naming, taken out one by one. A field that is `null` counts as left out.

use super::Node;
use crate::Name;

pub(crate) struct Fields<'a> {
    pub node: Node<'a>,
    entries: Vec<(Name, Node<'a>)>,
    known: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(node: Node<'a>) -> Self {
        Self { node, entries: node.table(200), known: Vec::with_capacity(16) }
    }

    /// The field, even if it is `null`.
    pub fn take_any(&mut self, name: &'static str) -> Option<Node<'a>> {
        self.known.push(name);
        let index = self.entries.iter().position(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(self.entries.remove(index).1)
    }

    pub fn take(&mut self, name: &'static str) -> Option<Node<'a>> {
        self.take_any(name).filter(|node| !node.is_null())
    }

    pub fn need(&mut self, name: &'static str) -> Node<'a> {
        let field = self.take(name);
        check!(field.is_some(), self.node => "needs the field \"{name}\"");
        field.unwrap_or(self.node)
    }

    pub fn name(&mut self, name: &'static str) -> Option<Name> {
        self.take(name).map(Node::name)
    }

    pub fn flag(&mut self, name: &'static str, default: bool) -> bool {
        self.take(name).map_or(default, Node::flag)
    }

    pub fn count(&mut self, name: &'static str, least: u32, most: u32) -> Option<u32> {
        self.take(name).map(|node| node.count(least, most))
    }

    pub fn list(&mut self, name: &'static str, most: usize) -> Vec<Node<'a>> {
        self.take(name).map_or(Vec::new(), |node| node.list(most))
    }

    /// As [`Node::some`].
    pub fn some(&mut self, name: &'static str, most: usize) -> Vec<Node<'a>> {
        self.take(name).map_or(Vec::new(), |node| node.some(most))
    }

    pub fn table(&mut self, name: &'static str, most: usize) -> Vec<(Name, Node<'a>)> {
        self.take(name).map_or(Vec::new(), |node| node.table(most))
    }

    /// Checks the `format` and `version` that every file of ours starts with.
    pub fn header(&mut self, format: &str) {
        self.need("format").choice(&[format]);
        let node = self.need("version");
        let version = node.int(1, i32::MAX);
        check!(version == 1, node => "version {version} comes from a newer Clew; this one reads version 1");
    }

    /// Passes over the fields that are there for editors and people.
    pub fn skip_notes(&mut self) {
        self.take("$schema");
        self.take("about");
    }

    /// Faults any field that was not taken.
    pub fn finish(&self) {
        if let Some((_, node)) = self.entries.first() {
            node.fault(format_args!("unknown field; the fields are {}", self.known.join(", ")));
        }
    }
}
