//! Reading valid DOT a second time, for what looks like a slip.

use super::dot::Offsets;
use super::slips::{self, MOST_SLIPS, plain_name};
use super::syntax::{self, End, Statement, Word};
use crate::id::{ById, Id, RoomId};
use crate::json::line_at;
use crate::level::{Door, DoorKind, Plan};
use crate::proof::{Finding, FindingCode};
use crate::text::brief;
use rustc_hash::{FxHashMap, FxHashSet};

struct Proofreader<'a> {
    text: &'a str,
    plan: &'a Plan,
    offsets: &'a Offsets,
    has_door: ById<RoomId, bool>,
    /// The value that each room was last given for `keys`.
    keys: FxHashMap<RoomId, &'a str>,
    findings: Vec<Finding>,
}

pub fn proofread(text: &str, plan: &Plan, offsets: &Offsets) -> Vec<Finding> {
    let Ok(graph) = syntax::parse(text) else { return Vec::new() };
    let mut has_door = ById::filled(false, plan.rooms.len());
    for room in plan.doors.iter().flat_map(Door::ends) {
        has_door[room] = true;
    }
    let mut reader = Proofreader { text, plan, offsets, has_door, keys: FxHashMap::default(), findings: Vec::new() };
    reader.group(&graph.statements);
    reader.alike_rooms();
    reader.doors_given_twice();
    reader.findings.sort_by_cached_key(|finding| finding.code as i32);
    reader.findings
}

/// The earlier first.
fn rooms_of(door: &Door) -> [RoomId; 2] {
    [door.from.min(door.to), door.from.max(door.to)]
}

impl<'a> Proofreader<'a> {
    fn add(&mut self, at: usize, finding: Finding) {
        if self.findings.len() < MOST_SLIPS {
            self.findings.push(Finding { line: line_at(self.text, at), ..finding });
        }
    }

    fn doubt(&mut self, at: usize, message: String, rooms: &[RoomId]) {
        self.add(at, Finding { rooms: rooms.to_vec(), ..Finding::new(FindingCode::LikelySlip, message) });
    }

    fn room(&self, word: &Word) -> RoomId {
        self.offsets.ids[word.text.trim()]
    }

    fn group(&mut self, statements: &'a [Statement]) {
        for statement in statements {
            let ends = if let Statement::Chain(ends, _) = statement { &ends[..] } else { &[] };
            let is_on_door = ends.len() > 1 || matches!(statement, Statement::EdgeDefaults(_));
            for (name, value) in statement.attributes() {
                if let Some(message) = slips::of_attribute(&name.text, &value.text, is_on_door) {
                    self.add(name.at, Finding::new(FindingCode::IgnoredAttribute, message));
                } else if slips::names_keys(&name.text) {
                    self.key_names(ends, value);
                }
            }
            for end in ends {
                if let End::Group(inner) = end {
                    self.group(inner);
                }
            }
        }
        for pair in statements.windows(2) {
            if let [Statement::Chain(first, _), Statement::Chain(second, _)] = pair
                && let ([.., End::Node(left)], [End::Node(right), ..]) = (&first[..], &second[..])
            {
                self.name_cut_in_two(left, right);
            }
        }
    }

    fn key_names(&mut self, ends: &[End], value: &'a Word) {
        if plain_name(&value.text) == "smallkey" {
            let advice = "A small key is small_keys=1, and its lock kind=\"small-lock\"";
            self.doubt(value.at, format!("“{}” is taken as a key's name. {advice}.", brief(&value.text)), &[]);
        }
        if let [End::Node(word)] = ends
            && let room = self.room(word)
            && let Some(earlier) = self.keys.insert(room, &value.text).filter(|&earlier| earlier != value.text)
        {
            let (name, earlier) = (self.plan.room_in_words(room), brief(earlier));
            self.doubt(value.at, format!("These keys of {name} replace “{earlier}”; give them all at once."), &[room]);
        }
    }

    /// As `west wing` and `1F` are, which leaves one half with no door.
    fn name_cut_in_two(&mut self, left: &Word, right: &Word) {
        let rooms = [self.room(left), self.room(right)];
        let Some(gap) = self.text[left.at..right.at].strip_prefix(&left.text) else { return };
        if ["", " "].contains(&gap) && self.has_door[rooms[0]] != self.has_door[rooms[1]] {
            let name = brief(&format!("{}{gap}{}", left.text, right.text));
            self.doubt(left.at, format!("{name} is read as two rooms; for one, put it in double quotes."), &rooms);
        }
    }

    fn alike_rooms(&mut self) {
        let mut names = vec![""; self.plan.rooms.len()];
        for (name, room) in &self.offsets.ids {
            names[room.index()] = name;
        }
        let joined: FxHashSet<_> = self.plan.doors.iter().map(rooms_of).collect();
        // Nobody means to join a room to itself.
        for pair in slips::alike_names(&names).into_iter().filter(|pair| !joined.contains(&pair.map(RoomId::at))) {
            let [first, second] = pair.map(|room| brief(names[room]));
            let message = format!("“{first}” and “{second}” are two rooms; are they meant to be one?");
            self.doubt(self.offsets.rooms[pair[1]], message, &pair.map(RoomId::at));
        }
    }

    fn doors_given_twice(&mut self) {
        let is_free = |door: &Door| door.kind == DoorKind::Open && door.needs.is_empty();
        let open: FxHashSet<_> = self.plan.doors.iter().filter(|door| is_free(door)).map(rooms_of).collect();
        for (id, door) in self.plan.each_door() {
            if !is_free(door) && open.contains(&rooms_of(door)) {
                let [from, to] = door.ends().map(|room| self.plan.room_in_words(room));
                let message = format!("An open door also joins {from} and {to}, so this one stops nobody.");
                let finding = Finding { doors: vec![id], ..Finding::new(FindingCode::LikelySlip, message) };
                self.add(self.offsets.doors[id.index()], finding);
            }
        }
    }
}
