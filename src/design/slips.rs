//! What a file says that its author may not have meant. A lock that is silently none would be proved safe.

use crate::id::{DoorId, RoomId};
use crate::level::{DoorKind, Extra, Plan};
use crate::proof::{Finding, FindingCode};
use crate::text::{brief, fold};
use rustc_hash::{FxHashMap, FxHashSet};

/// In one file.
pub const MOST_SLIPS: usize = 100;

pub const ON_ROOMS: [&str; 12] =
    ["start", "goal", "keys", "key", "smallkeys", "smallkey", "items", "kind", "zone", "name", "note", "properties"];
pub const ON_DOORS: [&str; 9] = ["kind", "needs", "secret", "stairs", "look", "name", "note", "properties", "key"];
const LOCKS: [&str; 4] = ["key", "lock", "locked", "requires"];

/// Without letter case, and however its words are joined.
pub fn plain_name(text: &str) -> String {
    text.trim().to_ascii_lowercase().replace(['_', '-', ' '], "")
}

/// Whether an attribute's value is the names of keys.
pub fn names_keys(attribute: &str) -> bool {
    ["key", "keys", "needs"].contains(&plain_name(attribute).as_str())
}

fn kind_named(name: &str) -> Option<&'static str> {
    DoorKind::WORDS.iter().copied().find(|kind| plain_name(kind) == name)
}

fn nearly<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    known.iter().copied().find(|own| name.len() <= 16 && strsim::osa_distance(own, name) == 1)
}

/// What to say of an attribute in DOT, of a door or else of a room, if it is likely a slip.
pub fn of_attribute(attribute: &str, value: &str, is_on_door: bool) -> Option<String> {
    let name = plain_name(attribute);
    let (ours, others, owner): (&[&str], &[&str], _) =
        if is_on_door { (&ON_DOORS, &ON_ROOMS, "room") } else { (&ON_ROOMS, &ON_DOORS, "door") };
    // A `key` that is a number tells alike edges apart, as in Clew's own export.
    let advice = if is_on_door && LOCKS.contains(&name.as_str()) && (name != "key" || value.parse::<u32>().is_err()) {
        "a lock is written needs=\"amber\".".into()
    } else if ours.contains(&name.as_str()) {
        return None;
    } else if others.contains(&name.as_str()) {
        format!("it belongs on a {owner}.")
    } else if let Some(kind) = kind_named(&name).filter(|_| is_on_door) {
        format!("is it kind=\"{kind}\"?")
    } else {
        format!("is it {}?", nearly(&name, ours)?.replace("small", "small_"))
    };
    Some(format!("The attribute {} is ignored; {advice}", brief(attribute)))
}

/// The same for a field in JSON that Clew has kept as the user's own.
fn of_field(field: &str, is_on_door: bool) -> Option<String> {
    let name = plain_name(field);
    let advice = match (name.as_str(), is_on_door) {
        (name, true) if LOCKS.contains(&name) || name == "keys" => "a lock is written \"needs\": [[\"amber\"]].".into(),
        (name, true) => match kind_named(name) {
            Some(kind) => format!("is it \"kind\": \"{kind}\"?"),
            None => format!("is it \"{}\"?", nearly(name, &["kind", "needs", "secret", "stairs"])?),
        },
        ("start" | "goal", false) => "it belongs beside \"rooms\", where it names a room.".into(),
        ("key" | "keys" | "smallkey" | "smallkeys", false) => {
            "keys are \"items\", such as { \"kind\": \"key\", \"name\": \"amber\" }.".into()
        }
        ("needs", false) => "it belongs on a door.".into(),
        (name, false) => format!("is it \"{}\"?", nearly(name, &["items"])?),
    };
    Some(format!("The field \"{}\" is ignored; {advice}", brief(field)))
}

/// Each such field, at the first room and the first door that have it.
pub fn of_fields(plan: &Plan) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut seen = FxHashSet::default();
    let mut look_at = |extra: &Extra, room: Option<RoomId>, door: Option<DoorId>| {
        for (field, _) in &extra.0 {
            if findings.len() < MOST_SLIPS
                && seen.insert((field.clone(), door.is_some()))
                && let Some(message) = of_field(field, door.is_some())
            {
                let (rooms, doors) = (room.into_iter().collect(), door.into_iter().collect());
                findings.push(Finding { rooms, doors, ..Finding::new(FindingCode::IgnoredAttribute, message) });
            }
        }
    };
    plan.each_room().for_each(|(id, room)| look_at(&room.extra, Some(id), None));
    plan.each_door().for_each(|(id, door)| look_at(&door.extra, None, Some(id)));
    findings
}

/// Pairs of names, by their places, that may be one name: they differ in letter case, spacing or unseen signs, or by a
/// letter inside them that is dropped or swapped. A changed letter or ending is how rooms are often told apart.
pub fn alike_names(names: &[&str]) -> Vec<[usize; 2]> {
    let is_unseen = |sign: char| sign.is_whitespace() || matches!(sign, '_' | '\u{ad}' | '\u{200b}'..='\u{200f}');
    let letters_of = |name: &&str| fold(name).chars().filter(|&sign| !is_unseen(sign)).collect();
    let spellings: Vec<Vec<char>> = names.iter().map(letters_of).collect();
    let mut pairs = Vec::new();
    let mut first: FxHashMap<&[char], usize> = FxHashMap::default();
    for (place, letters) in spellings.iter().enumerate() {
        let earlier = *first.entry(letters).or_insert(place);
        // In "1_11" and "11_1", the spacing is meant.
        if earlier != place && !letters.iter().any(char::is_ascii_digit) {
            pairs.push([earlier, place]);
        }
    }
    for (place, letters) in spellings.iter().enumerate().filter(|(_, letters)| (5..=40).contains(&letters.len())) {
        for at in (1..letters.len() - 1).filter(|&at| letters[at..at + 2].iter().all(char::is_ascii_lowercase)) {
            let [mut dropped, mut swapped] = [letters.clone(), letters.clone()];
            dropped.remove(at);
            swapped.swap(at, at + 1);
            let shorter = first.get(&dropped[..]).filter(|_| letters[at] != letters[at - 1]);
            let earlier = first.get(&swapped[..]).filter(|&&other| other < place && first[&letters[..]] == place);
            pairs.extend(shorter.into_iter().chain(earlier).map(|&other| [other.min(place), other.max(place)]));
        }
    }
    pairs.truncate(MOST_SLIPS);
    pairs
}
