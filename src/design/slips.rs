//! Attributes that are passed over though they look meant for Clew. A lock that is silently none would be proved safe.

use super::syntax::Word;
use crate::level::DoorKind;
use crate::text::brief;

pub const ON_ROOMS: [&str; 12] =
    ["start", "goal", "keys", "key", "smallkeys", "smallkey", "items", "kind", "zone", "name", "note", "properties"];
pub const ON_DOORS: [&str; 9] = ["kind", "needs", "secret", "stairs", "look", "name", "note", "properties", "key"];

/// Without letter case, and however its words are joined.
pub fn plain_name(text: &str) -> String {
    text.trim().to_ascii_lowercase().replace(['_', '-'], "")
}

/// What to say of an attribute of a door, or else of a room, if it is likely a slip.
pub fn slip(attribute: &Word, is_on_door: bool) -> Option<String> {
    let name = plain_name(&attribute.text);
    let (ours, others, owner): (&[&str], &[&str], _) =
        if is_on_door { (&ON_DOORS, &ON_ROOMS, "room") } else { (&ON_ROOMS, &ON_DOORS, "door") };
    if ours.contains(&name.as_str()) || name.len() > 16 {
        return None;
    }
    let advice = if others.contains(&name.as_str()) {
        format!("it belongs on a {owner}.")
    } else if is_on_door && ["lock", "locked", "requires"].contains(&name.as_str()) {
        "a lock is written needs=\"amber\".".into()
    } else if let Some(kind) = DoorKind::WORDS.iter().find(|kind| is_on_door && plain_name(kind) == name) {
        format!("is it kind=\"{kind}\"?")
    } else {
        format!("is it {}?", ours.iter().find(|own| strsim::osa_distance(own, &name) == 1)?.replace("small", "small_"))
    };
    Some(format!("The attribute {} is ignored; {advice}", brief(&attribute.text)))
}
