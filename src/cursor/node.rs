//! A place in a JSON text, and the values that can be read there.
//!
//! Reading never stops for a fault. The first one is recorded, a harmless value stands in, and from then on every
//! list and object reads as empty, so a reader soon runs out. Its result is then thrown away. This keeps readers free
//! of error plumbing, but they must not index by what they read without first asking [`Node::is_sound`].

use super::Fields;
use crate::{Error, Result};
use crate::{Name, text::brief, words::choose};
use serde::de::{Deserializer, IgnoredAny, Visitor};
use std::cell::OnceCell;
use std::fmt;

const LONGEST_NAME: usize = 200;

struct Document<'a> {
    what: &'a str,
    text: &'a str,
    fault: OnceCell<Error>,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    document: &'a Document<'a>,
    start: usize,
}

/// Reads a document called `what`, of at most `megabytes`.
pub(crate) fn read<T>(what: &str, text: &str, megabytes: usize, reader: impl FnOnce(Node) -> T) -> Result<T> {
    let document = Document { what, text: text.trim_start_matches('\u{feff}'), fault: OnceCell::new() };
    let value = reader(document.root(megabytes)?);
    document.fault.into_inner().map_or(Ok(value), Err)
}

impl Document<'_> {
    fn root(&self, megabytes: usize) -> Result<Node<'_>> {
        ensure!(self.text.len() <= megabytes << 20, Invalid, "{}: larger than the limit of {megabytes} MB", self.what);
        serde_json::from_str::<IgnoredAny>(self.text)
            .map_err(|cause| refusal!(Invalid, "{}: not valid JSON: {cause}", self.what))?;
        Ok(Node { document: self, start: 0 }.skipping(0))
    }
}

/// The whole number at `at`, which may have spaces or quotes around it and end in `.0`. Leaves `at` on what follows.
fn whole_number(bytes: &[u8], at: &mut usize) -> Option<i32> {
    let (mut sign, mut size, mut digits, mut next) = (1, 0i64, 0, *at);
    while next < bytes.len() {
        match bytes[next] {
            digit @ b'0'..=b'9' if size < 1 << 32 && (digits == 0 || bytes[next - 1].is_ascii_digit()) => {
                (size, digits) = (size * 10 + i64::from(digit - b'0'), digits + 1);
            }
            b'-' if digits == 0 && sign == 1 => sign = -1,
            b'.' if digits > 0
                && bytes.get(next + 1) == Some(&b'0')
                && !bytes.get(next + 2).is_some_and(u8::is_ascii_digit) =>
            {
                next += 1
            }
            0..=b' ' | b'"' => {}
            _ => break,
        }
        next += 1;
    }
    *at = next;
    if digits > 0 { i32::try_from(sign * size).ok() } else { None }
}

impl<'a> Node<'a> {
    fn rest(self) -> &'a str {
        &self.document.text[self.start..]
    }

    fn first(self) -> u8 {
        self.document.text.as_bytes().get(self.start).copied().unwrap_or(b']')
    }

    /// What comes after so many bytes and any punctuation.
    fn skipping(mut self, bytes: usize) -> Self {
        self.start += bytes;
        while matches!(self.first(), 0..=b' ' | b',' | b':') {
            self.start += 1;
        }
        self
    }

    /// The text is known to be valid, so finding where a value ends takes only counting brackets.
    pub fn raw(self) -> &'a str {
        let (bytes, mut end, mut depth) = (self.document.text.as_bytes(), self.start, 0);
        while end < bytes.len() {
            match bytes[end] {
                b'"' => {
                    end += 1;
                    while bytes[end] != b'"' {
                        end += if bytes[end] == b'\\' { 2 } else { 1 };
                    }
                }
                b'[' | b'{' => depth += 1,
                b']' | b'}' | b',' | b':' | 0..=b' ' if depth == 0 => break,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            end += 1;
        }
        &self.document.text[self.start..end]
    }

    /// A list's items, or an object's keys and values in turn.
    fn children(self) -> impl Iterator<Item = Self> {
        let inside = |node: Self| Some(node).filter(|node| !matches!(node.first(), b']' | b'}'));
        std::iter::successors(inside(self.skipping(1)), move |node| inside(node.skipping(node.raw().len())))
    }

    /// Whether no fault has been found yet, anywhere in the document.
    pub fn is_sound(self) -> bool {
        self.document.fault.get().is_none()
    }

    /// Records a fault at this value, under its path and line.
    #[cold]
    pub fn fault(self, message: fmt::Arguments) {
        self.document.fault.get_or_init(|| {
            let (mut path, mut node) = (self.document.what.to_owned(), Self { start: 0, ..self }.skipping(0));
            while node.start < self.start {
                let children: Vec<_> = node.children().take_while(|child| child.start <= self.start).collect();
                let Some(&child) = children.last() else { break };
                let index = children.len() - 1;
                path = if node.is_list() {
                    format!("{path}[{index}]")
                } else {
                    format!("{path}.{}", brief(&children[index & !1].unquoted().unwrap_or_default()))
                };
                node = child;
            }
            match self.document.text[..self.start].bytes().filter(|&byte| byte == b'\n').count() {
                0 => refusal!(Invalid, "{path}: {message}"),
                breaks => refusal!(Invalid, "{path} (line {}): {message}", breaks + 1),
            }
        });
    }

    /// The value of a result, whose error becomes a fault here.
    pub fn accept<T: Default>(self, result: Result<T>) -> T {
        result.inspect_err(|error| self.fault(format_args!("{error}"))).unwrap_or_default()
    }

    pub fn expected(self, what: &str) {
        self.fault(format_args!("must be {what}, not {}", brief(self.raw())));
    }

    pub fn is_null(self) -> bool {
        self.first() == b'n'
    }

    pub fn is_list(self) -> bool {
        self.first() == b'['
    }

    fn unquoted(self) -> Option<String> {
        let mut deserializer = serde_json::Deserializer::from_str(self.rest());
        (self.first() == b'"').then(|| deserializer.deserialize_any(Text).ok())?
    }

    pub fn text(self) -> String {
        self.unquoted().unwrap_or_else(|| {
            self.expected("text");
            String::new()
        })
    }

    /// Text, or a number as it was written.
    pub fn text_or_number(self) -> String {
        if matches!(self.first(), b'-' | b'0'..=b'9') { self.raw().into() } else { self.text() }
    }

    /// The same, without the spaces around it.
    pub fn name(self) -> Name {
        let raw = self.raw().as_bytes();
        let owned;
        let text = if self.first() == b'"' && !raw.contains(&b'\\') {
            &self.rest()[1..raw.len() - 1]
        } else {
            owned = self.text_or_number();
            &owned
        };
        check!(text.len() <= LONGEST_NAME || text.chars().nth(LONGEST_NAME).is_none(), self => "must be at most {LONGEST_NAME} characters");
        text.trim().into()
    }

    pub fn flag(self) -> bool {
        if !matches!(self.first(), b't' | b'f') {
            self.expected("true or false");
        }
        self.first() == b't'
    }

    /// A whole number, which may come as text or end in `.0`.
    pub fn int(self, least: i32, most: i32) -> i32 {
        let (raw, mut at) = (self.raw(), 0);
        let number =
            whole_number(raw.as_bytes(), &mut at).filter(|number| at == raw.len() && (least..=most).contains(number));
        check!(number.is_some(), self => "must be a whole number from {least} to {most}, not {}", brief(raw));
        number.unwrap_or(least)
    }

    pub fn count(self, least: u32, most: u32) -> u32 {
        self.int(least as i32, most as i32) as u32
    }

    /// Visits the entries of a list, and returns whether all were whole numbers. A labyrinth has millions.
    pub fn numbers(self, visit: &mut dyn FnMut(i32)) -> bool {
        let (bytes, mut at) = (self.document.text.as_bytes(), self.start);
        while bytes[at] == if at == self.start { b'[' } else { b',' } {
            at += 1;
            let Some(number) = whole_number(bytes, &mut at) else { return false };
            visit(number);
        }
        bytes[at] == b']'
    }

    pub fn choice(self, choices: &[&str]) -> usize {
        self.accept(choose(&self.unquoted().unwrap_or_else(|| self.raw().into()), choices))
    }

    fn members(self, opener: u8, most: usize) -> Vec<Self> {
        if self.first() != opener {
            self.expected(if opener == b'[' { "a list" } else { "an object" });
        }
        let limit = if opener == b'[' { most } else { 2 * most };
        let members: Vec<Self> = if self.is_sound() { self.children().take(limit + 1).collect() } else { Vec::new() };
        check!(members.len() <= limit, self => "has more than the limit of {most} entries");
        if self.is_sound() { members } else { Vec::new() }
    }

    pub fn list(self, most: usize) -> Vec<Self> {
        self.members(b'[', most)
    }

    /// A list of at least one, or a single value standing for a list of one.
    pub fn some(self, most: usize) -> Vec<Self> {
        let items = if self.is_list() { self.list(most) } else { vec![self] };
        check!(!items.is_empty(), self => "must not be empty");
        items
    }

    /// An object's entries in the order of their names. JSON gives the order written no meaning, and many tools change it.
    pub fn table(self, most: usize) -> Vec<(Name, Self)> {
        let mut entries: Vec<(Name, Self)> = Vec::new();
        for pair in self.members(b'{', most).chunks_exact(2) {
            let key = pair[0].name();
            check!(entries.iter().all(|(other, _)| !other.eq_ignore_ascii_case(&key)), pair[1] => "is given twice");
            entries.insert(entries.partition_point(|(other, _)| *other < key), (key, pair[1]));
        }
        entries
    }

    pub fn fields(self) -> Fields<'a> {
        Fields::new(self)
    }

    /// Reads a file that a recipe holds either in place or as text. The lines of an error are the file's own.
    pub fn document<T>(self, what: &str, reader: impl FnOnce(Node) -> T) -> Option<T> {
        let text = self.unquoted().unwrap_or_else(|| self.raw().into());
        read(what, &text, 1, reader).map_err(|error| self.document.fault.set(error)).ok()
    }
}

/// Accepts a string. It has every method that serde_json could call, because the default ones would link in the
/// formatting of floats.
struct Text;

macro_rules! never_called {
    ($($visit:ident($($type:ty)?)),*) => {
        $(fn $visit<E>(self, $(_: $type)?) -> std::result::Result<String, E> {
            Ok(String::new())
        })*
    };
}

impl<'de> Visitor<'de> for Text {
    type Value = String;

    never_called!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn visit_seq<A: serde::de::SeqAccess<'de>>(self, _: A) -> std::result::Result<String, A::Error> {
        Ok(String::new())
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(self, _: A) -> std::result::Result<String, A::Error> {
        Ok(String::new())
    }

    fn visit_str<E>(self, text: &str) -> std::result::Result<String, E> {
        Ok(text.into())
    }

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("text")
    }
}
