//! Refusals: what is wrong, and where.

use std::fmt;

words! {
    /// What kind of thing is wrong. Programs can rely on these; the wording of a message may change.
    #[non_exhaustive]
    pub enum ErrorCode {
        /// The bytes are not UTF-8 or UTF-16.
        Encoding = "encoding",
        /// The text is not JSON, or an expression is malformed.
        Syntax = "syntax",
        /// Something that is required was left out.
        Missing = "missing",
        /// A field or a name is not among those allowed.
        Unknown = "unknown",
        /// A value is of the wrong type, out of range, or at odds with another.
        Invalid = "invalid",
        /// Something is larger than its stated limit.
        Limit = "limit",
        /// The file comes from a newer Clew.
        Version = "version",
        /// Cells overlap or do not connect.
        Geometry = "geometry",
        /// A grammar cannot grow the dungeon that was asked for.
        Growth = "growth",
        /// A save does not fit its level.
        Mismatch = "mismatch",
    }
}

/// A refusal. It displays as its path, its line and its reason.
///
/// ```
/// let error = clew::generate("{\n \"generator\": \"maze\",\n \"rows\": 0 }").unwrap_err();
/// assert_eq!((error.code(), error.line()), (clew::ErrorCode::Invalid, Some(3)));
/// assert_eq!(error.path(), "recipe.rows");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Refusal>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Refusal {
    code: ErrorCode,
    reason: String,
    /// The file or the argument that is wrong. Once this is known, the path is whole.
    source: Option<&'static str>,
    /// It grows at the front, as the error passes up through what holds the wrong value.
    path: Vec<Segment>,
    line: Option<u32>,
}

/// One step into a JSON value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Segment {
    Field(String),
    Index(usize),
}

/// The result of anything that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// What kind of thing is wrong.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// The file or argument that is wrong and the way to the place in it, such as `level.doors[3].kind`.
    pub fn path(&self) -> String {
        let mut path = self.0.source.unwrap_or_default().to_owned();
        for segment in &self.0.path {
            match segment {
                Segment::Field(name) if path.is_empty() => path += name,
                Segment::Field(name) => path += &format!(".{}", crate::text::brief(name)),
                Segment::Index(index) => path += &format!("[{index}]"),
            }
        }
        path
    }

    /// The line of that place, from 1, if the file has more than one.
    pub fn line(&self) -> Option<u32> {
        self.0.line
    }

    /// What is wrong there, in words.
    pub fn reason(&self) -> &str {
        &self.0.reason
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn new(code: ErrorCode, reason: fmt::Arguments) -> Self {
        Self(Box::new(Refusal { code, reason: reason.to_string(), source: None, path: Vec::new(), line: None }))
    }

    /// Says that the fault lies under this field or index.
    #[cold]
    #[inline(never)]
    pub(crate) fn at(mut self, segment: impl Into<Segment>) -> Self {
        if self.0.source.is_none() {
            self.0.path.insert(0, segment.into());
        }
        self
    }

    /// Names the file or the argument that the path starts from.
    #[cold]
    pub(crate) fn within(mut self, source: &'static str) -> Self {
        self.0.source.get_or_insert(source);
        self
    }

    pub(crate) fn on_line(mut self, line: Option<u32>) -> Self {
        self.0.line = line;
        self
    }

    /// The path so far, unless it is whole.
    pub(crate) fn open_path(&mut self) -> Option<&mut Vec<Segment>> {
        if self.0.source.is_none() { Some(&mut self.0.path) } else { None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.path(), self.line()) {
            (path, Some(line)) => write!(formatter, "{path} (line {line}): {}", self.reason()),
            (path, None) if path.is_empty() => formatter.write_str(self.reason()),
            (path, None) => write!(formatter, "{path}: {}", self.reason()),
        }
    }
}

impl std::error::Error for Error {}

impl From<&str> for Segment {
    fn from(field: &str) -> Self {
        Self::Field(field.into())
    }
}

impl From<&crate::Name> for Segment {
    fn from(field: &crate::Name) -> Self {
        Self::Field(field.to_string())
    }
}

impl From<usize> for Segment {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// Adds to the path of a failed result.
pub(crate) trait Locate: Sized {
    fn at(self, segment: impl Into<Segment>) -> Self;

    /// At one entry of a list or a table.
    fn at_entry(self, field: &str, entry: impl Into<Segment>) -> Self {
        self.at(entry).at(field)
    }

    fn within(self, source: &'static str) -> Self;
}

impl<T> Locate for Result<T> {
    fn at(self, segment: impl Into<Segment>) -> Self {
        self.map_err(|error| error.at(segment))
    }

    fn within(self, source: &'static str) -> Self {
        self.map_err(|error| error.within(source))
    }
}
