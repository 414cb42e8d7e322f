//! One value of a JSON text, not yet read. It knows where it stands, which gives a refusal its line.

use crate::error::{Locate, Segment};
use crate::text::brief;
use crate::{Error, ErrorCode, Result};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

const MOST_FIELDS: usize = 200;
pub(super) const LONGEST_NAME: usize = 200;
/// No list but a labyrinth's walls may be longer, so a longer one is not even split up.
pub(super) const LONGEST_LIST: usize = 1_000_000;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// A part of `file`. It is valid JSON, unless it is an object at the root, which is checked as it is split up.
    json: &'a str,
    file: &'a str,
}

/// An object's fields as they were written, with the spaces around their names trimmed.
pub struct Object<'a>(pub(super) Vec<(Cow<'a, str>, Node<'a>)>);

impl<'a> Node<'a> {
    pub(super) fn parse(text: &'a str, megabytes: usize) -> Result<Self> {
        ensure!(text.len() <= megabytes << 20, Limit, "larger than the limit of {megabytes} MB");
        let file = text.trim_start_matches('\u{feff}');
        let json = file.trim_ascii();
        if json.starts_with('{') {
            return Ok(Self { json, file });
        }
        match serde_json::from_str::<&RawValue>(file) {
            Ok(root) => Ok(Self { json: root.get(), file }),
            Err(cause) => Err(syntax_error(file, &cause)),
        }
    }

    /// Text that is known to be JSON.
    pub(super) fn whole(json: &'a str) -> Self {
        Self { json, file: json }
    }

    pub fn json(self) -> &'a str {
        self.json
    }

    pub fn is_null(self) -> bool {
        self.json == "null"
    }

    pub fn is_list(self) -> bool {
        self.json.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.json.starts_with('{')
    }

    pub fn read<T: Deserialize<'a>>(self) -> Result<T> {
        T::deserialize(self)
    }

    pub fn must_be(self, what: &dyn fmt::Display) -> Error {
        refusal!(Invalid, "must be {what}, not {}", brief(self.json))
    }

    /// Its text, if it is a string.
    pub fn unquoted(self) -> Option<Cow<'a, str>> {
        let inside = self.json.strip_prefix('"')?.strip_suffix('"')?;
        if inside.contains('\\') { serde_json::from_str(self.json).ok().map(Cow::Owned) } else { Some(inside.into()) }
    }

    /// Its text, or the text of its number: 42.0 is "42", as it is in JavaScript.
    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        if !self.json.starts_with(|first: char| first == '-' || first.is_ascii_digit()) {
            return self.unquoted();
        }
        match self.whole_number() {
            Some(number) => Some(number.to_string().into()),
            None if self.json.contains(['e', 'E']) || !self.json.contains('.') => Some(self.json.into()),
            None => Some(self.json.trim_end_matches('0').trim_end_matches('.').into()),
        }
    }

    /// A whole number however it is written: 7, 7.0, 7e0 or "7".
    pub(super) fn whole_number(self) -> Option<i64> {
        const LARGEST_EXACT: f64 = (1u64 << 53) as f64;
        if let Ok(number) = self.json.parse() {
            return Some(number);
        }
        let digits = self.json.trim_matches('"').trim();
        if let Ok(number) = digits.parse() {
            return Some(number);
        }
        let number: f64 = serde_json::from_str(digits).ok()?;
        (number.fract() == 0.0 && number.abs() <= LARGEST_EXACT).then_some(number as i64)
    }

    pub fn number_in(self, range: RangeInclusive<i64>) -> Result<i64> {
        match self.whole_number() {
            Some(number) if range.contains(&number) => Ok(number),
            _ => Err(self.must_be(&format_args!("a whole number from {} to {}", range.start(), range.end()))),
        }
    }

    /// Visits a list's items, or an object's names and values in turn, until `visit` returns false.
    /// Returns whether it came to the end of valid JSON.
    pub fn for_each_child(self, visit: &mut dyn FnMut(Self) -> bool) -> bool {
        let mut parser = serde_json::Deserializer::from_str(self.json);
        let mut visit_json = |json| visit(Self { json, file: self.file });
        let children = Children(&mut visit_json);
        let visited = if self.is_list() { parser.deserialize_seq(children) } else { parser.deserialize_map(children) };
        visited.and_then(|()| parser.end()).is_ok()
    }

    /// Up to `most` entries, each of so many children.
    fn children(self, most: usize, each: usize) -> Result<Vec<Self>> {
        let mut children = Vec::new();
        let is_valid = self.for_each_child(&mut |child| {
            children.push(child);
            children.len() <= most * each
        });
        ensure!(children.len() <= most * each, Limit, "has more than the limit of {most} entries");
        if is_valid {
            return Ok(children);
        }
        let cause = serde_json::from_str::<&RawValue>(self.file).err();
        Err(cause.map_or_else(|| refusal!(Syntax, "not valid JSON"), |cause| syntax_error(self.file, &cause)))
    }

    pub fn list(self) -> Result<Vec<Self>> {
        if !self.is_list() {
            return Err(self.must_be(&"a list"));
        }
        self.children(LONGEST_LIST, 1)
    }

    pub fn object(self) -> Result<Object<'a>> {
        if !self.is_object() {
            return Err(self.must_be(&"an object"));
        }
        let children = self.children(MOST_FIELDS, 2)?;
        let mut object = Object(Vec::with_capacity(children.len() / 2));
        for pair in children.chunks_exact(2) {
            let name: Cow<str> = match pair[0].unquoted().ok_or_else(|| pair[0].must_be(&"a name"))? {
                Cow::Borrowed(name) => name.trim().into(),
                Cow::Owned(name) => name.trim().to_owned().into(),
            };
            let is_short = name.len() <= LONGEST_NAME || name.chars().count() <= LONGEST_NAME;
            ensure!(is_short, Limit at &*name, "a name must be at most {LONGEST_NAME} characters");
            ensure!(object.position(&name).is_none(), Invalid at &*name, "is given twice");
            object.0.push((name, pair[1]));
        }
        Ok(object)
    }

    /// Reads a file that stands here either in place or as text. A refusal's path starts afresh at `source`.
    pub fn embedded<T>(
        self,
        source: &'static str,
        megabytes: usize,
        reader: impl FnOnce(Node) -> Result<T>,
    ) -> Result<T> {
        let text = self.unquoted();
        let root = match &text {
            Some(text) => Node::parse(text, megabytes).within(source)?,
            None => Node::parse(self.json, megabytes).map(|_| self).within(source)?,
        };
        reader(root).map_err(|error| root.locate(error, source))
    }

    /// Completes an error whose path starts at this value.
    #[cold]
    pub(super) fn locate(self, mut error: Error, source: &'static str) -> Error {
        if error.code() == ErrorCode::Syntax && error.path().is_empty() {
            return error.within(source);
        }
        let Some(path) = error.open_path() else { return error };
        let mut node = self;
        // Where one value stands for a list of one, the file has no index.
        path.retain(|segment| {
            let is_written = node.is_list() || matches!(segment, Segment::Field(_));
            node = node.child(segment).unwrap_or(node);
            is_written
        });
        error.within(source).on_line(node.line())
    }

    pub fn line(self) -> Option<u32> {
        line_at(self.file, self.json.as_ptr().addr() - self.file.as_ptr().addr())
    }

    fn child(self, segment: &Segment) -> Option<Self> {
        match segment {
            Segment::Index(index) => self.list().ok()?.get(*index).copied(),
            Segment::Field(name) if self.is_object() => {
                let children = self.children(MOST_FIELDS, 2).ok()?;
                let is_named = |key: Self| key.unquoted().is_some_and(|key| key.trim().eq_ignore_ascii_case(name));
                children.chunks_exact(2).rfind(|pair| is_named(pair[0])).map(|pair| pair[1])
            }
            Segment::Field(_) => None,
        }
    }
}

impl<'a> Object<'a> {
    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    /// A field, unless it is left out or `null`.
    pub fn get(&self, name: &str) -> Option<Node<'a>> {
        self.position(name).map(|index| self.0[index].1).filter(|node| !node.is_null())
    }

    /// Takes a field out, even if it is `null`.
    pub fn take(&mut self, name: &str) -> Option<Node<'a>> {
        self.position(name).map(|index| self.0.remove(index).1)
    }

    /// Takes out a field that must be there.
    pub fn require(&mut self, name: &'static str) -> Result<Node<'a>> {
        self.take(name).filter(|node| !node.is_null()).ok_or_else(|| serde::de::Error::missing_field(name))
    }

    /// The name of a field that has not been taken.
    pub fn first_left(&self) -> Option<&str> {
        self.0.first().map(|(name, _)| &**name)
    }

    /// Reads the fields that have not been taken as a struct.
    pub fn read<T: Deserialize<'a>>(self) -> Result<T> {
        T::deserialize(self)
    }
}

/// The line that a byte is on, if the file has several.
pub fn line_at(file: &str, offset: usize) -> Option<u32> {
    line_if_several(file, file[..offset].matches('\n').count() + 1)
}

fn line_if_several(file: &str, line: usize) -> Option<u32> {
    file.trim_end().contains('\n').then_some(line as u32)
}

/// serde_json says what it expected. For the slips that people make most, this says what they typed.
fn syntax_error(file: &str, cause: &serde_json::Error) -> Error {
    let line_start: usize = file.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
    let (before, rest) = file.as_bytes().split_at((line_start + cause.column()).saturating_sub(1).min(file.len()));
    let before = before.trim_ascii_end();
    let mut line = cause.line();
    let reason = match rest {
        _ if file.trim().is_empty() => "it is empty".into(),
        _ if file.contains('\0') => "it looks like UTF-16 that was read as UTF-8; save it as UTF-8".into(),
        _ if file.trim().ends_with(".json") => "this is a file's name; give the text that the file holds".into(),
        [b'`', ..] => "remove the Markdown fence around it".into(),
        _ if rest.starts_with(b"<?xml") || rest.starts_with(b"<svg") => {
            "it is XML, such as a Tiled map or a picture; Clew writes those, but reads only JSON and DOT".into()
        }
        [b'<', ..] => "it looks like a web page".into(),
        [b']' | b'}', ..] if before.ends_with(b",") => {
            line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
            "a comma follows the last entry; remove it".into()
        }
        _ if cause.is_eof() => "it ends too soon; is a bracket or a quote missing?".into(),
        [b'/' | b'#', ..] => "JSON has no comments".into(),
        [b'\'', ..] | [0xe2, 0x80, 0x98..=0x9e, ..] => "text goes in straight double quotes".into(),
        _ if !file.trim_start().starts_with(['{', '[']) => "it does not begin with a bracket".into(),
        _ => cause.to_string(),
    };
    refusal!(Syntax, "not valid JSON: {reason}").on_line(line_if_several(file, line))
}

struct Children<'a, 'visit>(&'visit mut dyn FnMut(&'a str) -> bool);

impl<'a> Visitor<'a> for Children<'a, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> std::result::Result<(), A::Error> {
        while let Some(item) = list.next_element::<&RawValue>()?
            && self.0(item.get())
        {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> std::result::Result<(), A::Error> {
        while let Some((name, value)) = object.next_entry::<&RawValue, &RawValue>()?
            && self.0(name.get())
            && self.0(value.get())
        {}
        Ok(())
    }
}
