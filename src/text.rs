//! Users' text: decoding it, comparing it, and putting it into other text.

use crate::Result;
use std::borrow::Cow;

/// Short text that many rooms, doors or items share.
pub type Name = std::sync::Arc<str>;

/// A file, as its text or as its bytes: UTF-8, or UTF-16 with a byte-order mark.
pub trait FileText {
    /// Its text.
    fn text(&self) -> Result<Cow<'_, str>>;
}

impl FileText for str {
    fn text(&self) -> Result<Cow<'_, str>> {
        Ok(self.into())
    }
}

impl FileText for String {
    fn text(&self) -> Result<Cow<'_, str>> {
        Ok(self.into())
    }
}

impl FileText for [u8] {
    fn text(&self) -> Result<Cow<'_, str>> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(self);
        ensure!(!is_malformed, Encoding, "is not text in UTF-8 or UTF-16; if it is text, save it again as UTF-8");
        Ok(text)
    }
}

impl FileText for Vec<u8> {
    fn text(&self) -> Result<Cow<'_, str>> {
        self[..].text()
    }
}

impl<const LENGTH: usize> FileText for [u8; LENGTH] {
    fn text(&self) -> Result<Cow<'_, str>> {
        self[..].text()
    }
}

impl<T: FileText + ?Sized> FileText for &T {
    fn text(&self) -> Result<Cow<'_, str>> {
        (**self).text()
    }
}

/// A name without its letter case, and with each accent encoded one way, so that "Clé" and "clé" fold alike.
pub(crate) fn fold(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { fold_unicode(name) }
}

/// Going by way of capitals also joins σ with ς, and ß with ss.
#[cfg(not(all(target_arch = "wasm32", feature = "web")))]
fn fold_unicode(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(name.to_uppercase().to_lowercase().as_str()).collect()
}

#[cfg(all(target_arch = "wasm32", feature = "web"))]
use crate::web::fold_unicode;

/// Appends text with some of its characters replaced. Other control characters become spaces.
pub(crate) fn escape(text: &str, replacements: &[(char, &str)], into: &mut String) {
    for character in text.chars() {
        match replacements.iter().find(|(replaced, _)| *replaced == character) {
            Some((_, replacement)) => into.push_str(replacement),
            None if character < ' ' || matches!(character, '\u{fffe}' | '\u{ffff}') => into.push(' '),
            None => into.push(character),
        }
    }
}

/// Enough of a user's text to recognise it in a message, on one line.
pub(crate) fn brief(text: &str) -> String {
    let mut brief = String::new();
    for character in text.chars() {
        if brief.len() >= 40 {
            return brief + "…";
        }
        if character > ' ' {
            brief.push(character);
        } else if !brief.ends_with(' ') {
            brief.push(' ');
        }
    }
    brief
}

/// "1 room", "2 rooms".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With its first letter a capital, if that is an ASCII one.
pub(crate) fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// "a, b and c", or the first few and how many more.
pub(crate) fn listed(names: impl ExactSizeIterator<Item = String>) -> String {
    let count = names.len();
    let mut names: Vec<String> = names.take(if count > 5 { 4 } else { 5 }).collect();
    let last =
        if count > names.len() { format!("{} more", count - names.len()) } else { names.pop().unwrap_or_default() };
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// "amber key", but "boss key" and not "boss key key".
pub(crate) fn key_in_words(name: &str) -> String {
    if name.split([' ', '_', '-']).any(|word| word.eq_ignore_ascii_case("key")) {
        name.into()
    } else {
        format!("{name} key")
    }
}
