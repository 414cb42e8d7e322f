//! Reading our files over serde_json, so that every refusal names its field and line, and writing them.
//!
//! Derived deserializers would drop the unknown fields of a level, and would add some 30 KB to an embed's download.

#[macro_use]
mod words;
mod fields;
mod node;
mod write;

pub(crate) use fields::Fields;
pub(crate) use node::{Node, read};
pub(crate) use words::{Word, choose, position};
pub(crate) use write::write;
pub use write::{Raw, Table};

/// Short text that many rooms, doors or items share.
pub type Name = std::sync::Arc<str>;

/// Appends text with some of its ASCII characters replaced. Other control characters become spaces.
pub(crate) fn escape(text: &str, replacements: &[(u8, &str)], into: &mut String) {
    for mark in text.chars() {
        match replacements.iter().find(|(own, _)| char::from(*own) == mark) {
            Some((_, replacement)) => into.push_str(replacement),
            None => into.push(if mark < ' ' || matches!(mark, '\u{fffe}' | '\u{ffff}') { ' ' } else { mark }),
        }
    }
}

/// Enough of a user's text to recognise it in a message, on one line.
pub(crate) fn brief(text: &str) -> String {
    let mut brief = String::new();
    for mark in text.chars().map(|mark| mark.max(' ')) {
        if brief.len() >= 40 {
            return brief + "…";
        } else if mark != ' ' || !brief.ends_with(' ') {
            brief.push(mark);
        }
    }
    brief
}
