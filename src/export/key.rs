//! The key to a numbered map: each room with its note, contents and exits, and what opens what.

use super::svg::{self, escape};
use super::{ExportOptions, Print};
use crate::Result;
use crate::access::KeyNames;
use crate::graph::Lists;
use crate::grid::Cell;
use crate::id::{DoorId, Id, RoomId};
use crate::level::{Door, DoorKind, Item, ItemKind, Level, Plan};
use crate::text::{capitalised, counted, key_in_words};

/// Up to so many headings, a page has the map and its key on one sheet.
const ONE_SHEET: usize = 21;
const ONE_COLUMN: usize = 19;

const PAGE_STYLE: &str = "\
.clew-sheet{max-width:190mm;margin:0 auto;color:#000;background:#fff;font:10.5pt/1.3 Georgia,serif;overflow-wrap:anywhere}\
.clew-sheet figure{margin:0}\
.clew-sheet svg{display:block;width:100%;height:auto}\
.clew-sheet .key{columns:50mm;column-gap:5mm;margin-top:2mm}\
.clew-sheet section{break-inside:avoid;margin-bottom:.55em}\
.clew-sheet h2{margin:0;font:bold 1em sans-serif}\
.clew-sheet p{margin:0}\
.clew-sheet .facts{font:.88em/1.25 sans-serif}\
@media print{\
.clew-sheet{max-width:none;font-size:9pt}\
.clew-sheet figure{position:relative;height:98vh}\
.clew-sheet svg{position:absolute;height:100%}\
.clew-sheet.one{display:flex;flex-direction:column;min-height:98vh;font-size:7.5pt}\
.clew-sheet.one figure{flex:1 0 45vh;height:auto}}\
@media print{.clew-sheet.one.tall{flex-direction:row}\
.clew-sheet.one.tall figure{flex:0 0 64%;height:98vh}\
.clew-sheet.one.slim figure{flex-basis:44%}}\
@media print and (orientation:landscape){.clew-sheet.one{flex-direction:row}\
.clew-sheet.one figure,.clew-sheet.one.tall figure{flex:0 0 52%;height:98vh}}";

/// One heading of the key, and what stands under it. All of it is plain text.
struct Section {
    heading: String,
    note: Option<String>,
    /// Each after its label, if it has one.
    facts: Vec<(&'static str, String)>,
}

struct Keyer<'a> {
    plan: &'a Plan,
    numbers: Vec<Option<u32>>,
}

fn sections(level: &Level) -> Vec<Section> {
    let Some(plan) = level.plan() else { return Vec::new() };
    let keyer = Keyer { plan, numbers: level.room_numbers() };
    let mut rooms = vec![RoomId(0); keyer.numbers.iter().flatten().count()];
    for (index, number) in keyer.numbers.iter().enumerate() {
        if let Some(number) = number {
            rooms[*number as usize - 1] = RoomId::at(index);
        }
    }
    let exits = plan.exits();
    let mut sections: Vec<Section> = rooms.into_iter().map(|room| keyer.room(room, exits.get(room))).collect();
    let facts = keyer.what_opens_what();
    if !facts.is_empty() {
        sections.push(Section { heading: "What opens what".into(), note: None, facts });
    }
    sections
}

fn item_in_words(item: &Item) -> String {
    let title = item.title();
    let mut words = match item.kind {
        ItemKind::Key => format!("the {}", key_in_words(title)),
        ItemKind::SmallKey => counted(item.small_keys() as usize, "small key"),
        _ => title.into(),
    };
    if let Some(stuck) = item.stuck {
        words += &format!(" ({}: needs the {})", stuck.word(), stuck.tool());
    }
    if item.maze {
        words += " (in a labyrinth)";
    }
    words
}

impl Keyer<'_> {
    fn number(&self, room: RoomId) -> String {
        self.numbers[room.index()].map_or("outside".into(), |number| number.to_string())
    }

    fn room(&self, id: RoomId, exits: &[DoorId]) -> Section {
        let room = &self.plan.rooms[id];
        let name = room.name.as_deref().map_or_else(|| capitalised(room.kind.as_deref().unwrap_or("room")), Into::into);
        let end = [(self.plan.start_room(), " (start)"), (self.plan.goal_room(), " (goal)")]
            .into_iter()
            .find(|end| end.0 == id);
        let mut facts = Vec::new();
        let items: Vec<String> = room.items.iter().map(item_in_words).collect();
        if !items.is_empty() {
            let alike = |same: &[String]| {
                if same.len() > 1 { format!("{} × {}", same[0], same.len()) } else { same[0].clone() }
            };
            facts.push(("Holds", items.chunk_by(PartialEq::eq).map(alike).collect::<Vec<_>>().join(", ") + "."));
        }
        for item in &room.items {
            facts.extend(item.note.as_ref().map(|note| ("", format!("{}: {note}", capitalised(&item_in_words(item))))));
        }
        let doors = || exits.iter().map(|&door| &self.plan.doors[door]);
        let ways: Vec<String> = doors().map(|door| self.exit(id, door)).collect();
        facts.push(("Exits", if ways.is_empty() { "none.".into() } else { ways.join("; ") + "." }));
        // A door is described once, on the side that a party comes to first.
        for door in
            doors().filter(|door| self.numbers[id.index()] < self.numbers[door.beyond(id).index()].or(Some(u32::MAX)))
        {
            let name = door.name.as_deref().unwrap_or(if door.secret { "Secret door" } else { "Door" });
            if door.name.is_some() || door.note.is_some() {
                let note = door.note.as_ref().map_or(".".into(), |note| format!(": {note}"));
                facts.push(("", format!("{name}, to {}{note}", self.number(door.beyond(id)))));
            }
        }
        let heading = format!("{}. {name}{}", self.number(id), end.map_or("", |end| end.1));
        Section { heading, note: room.note.as_deref().map(Into::into), facts }
    }

    fn exit(&self, room: RoomId, door: &Door) -> String {
        let grid = self.plan.grid;
        let is_forward = room == door.from;
        let [outside, inside]: [Cell; 2] = if is_forward { [door.path[1], door.path[0]] } else { door.gate() };
        let way =
            grid.side(inside, outside).filter(|_| !door.stairs).map_or("stairs", |side| grid.directions()[side].word());
        let mut facts = Vec::new();
        if door.secret {
            facts.push("secret".into());
        }
        facts.extend(match door.kind {
            DoorKind::Open | DoorKind::Locked => None,
            DoorKind::OneWay => Some(if is_forward { "one way, out" } else { "one way, in" }.into()),
            DoorKind::Shortcut => Some(if is_forward { "unbars from here" } else { "barred from beyond" }.into()),
            DoorKind::SmallLock => Some("needs a small key".into()),
            DoorKind::Blocked => Some("blocked".into()),
        });
        if !door.needs.is_empty() {
            facts.push(format!("needs {}", door.needs_in_words()));
        }
        let facts = if facts.is_empty() { String::new() } else { format!(" ({})", facts.join(", ")) };
        format!("{way} to {}{facts}", self.number(door.beyond(room)))
    }

    fn doors_in_words(&self, doors: impl Iterator<Item = DoorId>) -> String {
        let ends = |door: DoorId| self.plan.doors[door].ends().map(|room| self.number(room)).join("–");
        let list: Vec<String> = doors.map(ends).collect();
        match list.len() {
            0 => "nothing".into(),
            count => format!("the {} {}", if count == 1 { "door" } else { "doors" }, list.join(", ")),
        }
    }

    fn what_opens_what(&self) -> Vec<(&'static str, String)> {
        let keys = KeyNames::new(self.plan);
        let mut uses = Vec::new();
        let locks = || self.plan.each_door().filter(|(_, door)| door.kind != DoorKind::Blocked);
        for (id, door) in locks() {
            uses.extend(door.needs.iter().flatten().filter_map(|key| Some((keys.flag(key)?, id))));
        }
        let uses = Lists::new(keys.names.len(), &uses);
        let mut lines = Vec::new();
        let mut small_keys = Vec::new();
        let mut first_found = crate::id::ById::filled(None, keys.names.len());
        for (room, item) in self.plan.items() {
            if item.small_keys() > 0 {
                small_keys.push(self.number(room));
            } else if let Some(flag) = keys.flag(item.title()).filter(|_| item.kind == ItemKind::Key) {
                let does = if let Some(first) = first_found[flag] {
                    format!("is like the one in {}", self.number(first))
                } else {
                    first_found[flag] = Some(room);
                    let mut own = uses.get(flag).to_vec();
                    own.dedup();
                    let is_alone = |list: &Vec<crate::Name>| list.iter().all(|key| keys.flag(key) == Some(flag));
                    let is_enough = own.iter().all(|&door| self.plan.doors[door].needs.iter().any(is_alone));
                    format!(
                        "{} {}",
                        if is_enough { "opens" } else { "helps to open" },
                        self.doors_in_words(own.into_iter())
                    )
                };
                lines.push(("", format!("The {}, in {}, {does}.", key_in_words(item.title()), self.number(room))));
            }
        }
        for (id, door) in locks().filter(|(_, door)| door.needs.iter().any(|keys| keys.len() > 1)) {
            lines.push((
                "",
                format!("{} needs {}.", capitalised(&self.doors_in_words([id].into_iter())), door.needs_in_words()),
            ));
        }
        if !small_keys.is_empty() {
            let locks = self.plan.each_door().filter(|(_, door)| door.kind == DoorKind::SmallLock).map(|(id, _)| id);
            lines.push((
                "",
                format!("Small keys, in {}, are spent on {}.", small_keys.join(", "), self.doors_in_words(locks)),
            ));
        }
        lines
    }
}

fn paragraphs(note: &Option<String>) -> impl Iterator<Item = &str> {
    note.iter().flat_map(|note| note.lines()).filter(|line| !line.trim().is_empty())
}

/// On one line, with nothing that Markdown would act on.
fn plain_markdown(text: &str) -> String {
    let mut plain = String::new();
    // At the start of a line, more signs have a meaning, and so has a number with a stop.
    let mut is_at_start = true;
    for sign in text.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        if "\\`*_[]<>&|~#$".contains(sign) || is_at_start && sign.is_ascii_punctuation() {
            plain.push('\\');
        }
        plain.push(if sign.is_control() { ' ' } else { sign });
        is_at_start &= sign.is_ascii_digit();
    }
    plain
}

pub fn markdown(level: &Level, options: &ExportOptions) -> Result<String> {
    ensure!(level.plan().is_some(), Invalid at "level", "a labyrinth has no rooms to make a key to; use its picture");
    let title = plain_markdown(&level.title(options));
    let mut blocks = if title.is_empty() { Vec::new() } else { vec![format!("# {title}")] };
    for Section { heading, note, facts } in sections(level) {
        blocks.push(format!("## {}", plain_markdown(&heading).replacen("\\.", ".", 1)));
        blocks.extend(paragraphs(&note).map(plain_markdown));
        let line = |(label, text): &(&str, String)| match *label {
            "" => format!("- {}", plain_markdown(text)),
            _ => format!("- **{label}:** {}", plain_markdown(text)),
        };
        blocks.push(facts.iter().map(line).collect::<Vec<_>>().join("\n"));
    }
    Ok(blocks.join("\n\n") + "\n")
}

/// The key is there only if the map has numbers, and so never for players.
pub fn html(level: &Level, options: &ExportOptions) -> Result<String> {
    let options = ExportOptions { numbers: options.numbers.or(Some(true)), ..options.clone() };
    let print = Print::new(level, &options)?;
    let sections = if options.numbers == Some(true) && options.is_for_master() { sections(level) } else { Vec::new() };
    let [width, height] = print.size_within(1000);
    let is_tall = 5 * width < 4 * height;
    let class = match sections.len() {
        // The key of a tall map stands beside it, where a column holds fewer rooms. Above its key it would be tiny.
        1..=ONE_SHEET if 9 * width < 4 * height => "clew-sheet one tall slim",
        1..=ONE_COLUMN if is_tall => "clew-sheet one tall",
        1..=ONE_SHEET if !is_tall => "clew-sheet one",
        _ => "clew-sheet",
    };
    let mut page = format!("<figure>{}</figure>\n", svg::drawing(&print, ""));
    if !sections.is_empty() {
        page += "<div class=\"key\">\n";
        for Section { heading, note, facts } in sections {
            page += &format!("<section><h2>{}</h2>", escape(&heading));
            page.extend(paragraphs(&note).map(|paragraph| format!("<p>{}</p>", escape(paragraph))));
            for (label, text) in facts {
                let label = if label.is_empty() { String::new() } else { format!("<b>{label}:</b> ") };
                page += &format!("<p class=\"facts\">{label}{}</p>", escape(&text));
            }
            page += "</section>\n";
        }
        page += "</div>";
    }
    Ok(printable_page(&print.title, PAGE_STYLE, class, &page))
}

/// The playground prints its style and its article within its own page, so the style must name the class.
pub fn printable_page(title: &str, style: &str, class: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{}</title>\n<style>@page{{margin:10mm}}@media print{{body{{margin:0}}}}{style}</style>\n\
         <article class=\"{class}\">{body}</article></html>\n",
        escape(title)
    )
}
