//! Graphviz DOT of rooms and doors, or of a labyrinth's cells and passages.

use crate::buffer::Buffer;
use crate::id::RoomId;
use crate::level::{Door, DoorKind, Item, ItemKind, Level, Map, Maze, Needs, Plan, Room};
use crate::{json, words};
use rustc_hash::FxHashMap;

pub fn export(level: &Level) -> String {
    let mut dot = format!("digraph level {{\n  label={};\n", quote(&level.origin().seed));
    match level.map() {
        Map::Maze(maze) => cells(maze, &mut dot),
        Map::Plan(plan) => rooms(plan, &mut dot),
    }
    dot + "}\n"
}

fn cells(maze: &Maze, dot: &mut String) {
    *dot += &format!(
        "  node [shape=point];\n  edge [dir=none];\n  {} [shape=box, label=start, start=true];\n  {} [shape=doublecircle, label=goal, goal=true];\n",
        maze.start, maze.goal
    );
    let mut edges = Buffer::default();
    for [from, to] in maze.passages() {
        edges.number(b' ', from as i32).add("-").number(b'>', to as i32).add("\n");
    }
    *dot += edges.as_str();
}

fn rooms(plan: &Plan, dot: &mut String) {
    *dot += "  node [shape=box, style=rounded];\n";
    for (id, room) in plan.each_room() {
        let mut label = format!("{id} {}", room.name.as_deref().or(room.kind.as_deref()).unwrap_or("room"));
        for item in &room.items {
            let is_key = item.kind == ItemKind::Key;
            label.extend(["\n", &if is_key { crate::text::key_in_words(item.title()) } else { item.title().into() }]);
            if item.small_keys() > 1 {
                label += &format!(" × {}", item.small_keys());
            }
        }
        *dot += &format!("  {id} [label={}", quote(&label));
        if id == plan.start_room() || id == plan.goal_room() {
            *dot += ", peripheries=2";
        }
        attributes(&[&[("name", room.name.as_deref().map(Into::into))], &room_attributes(plan, id)[..]].concat(), dot);
        *dot += "];\n";
    }
    for (door, key) in plan.doors.iter().zip(edge_keys(plan)) {
        let (style, kind) = match door.kind {
            DoorKind::Open => ("dir=none", ""),
            DoorKind::OneWay => ("dir=forward", ""),
            DoorKind::Shortcut => ("style=dashed", "shortcut"),
            DoorKind::Locked => ("dir=none, style=bold", ""),
            DoorKind::SmallLock => ("dir=none, style=bold", "a small key"),
            DoorKind::Blocked => ("dir=none, style=dotted", "blocked"),
        };
        let needs = door.needs_in_words();
        let label = [kind, &needs].join(if kind.is_empty() || needs.is_empty() { "" } else { "; " });
        *dot += &format!("  {} -> {} [{style}, label={}", door.from, door.to, quote(&label));
        attributes(&door_attributes(door, key), dot);
        *dot += "];\n";
    }
}

impl Level {
    /// Its graph as a person would type it: rooms by name, and nothing that is only for Graphviz.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    pub(crate) fn graph_text(&self) -> Option<String> {
        let plan = self.plan()?;
        let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
        for name in plan.rooms.iter().filter_map(|room| room.name.as_deref()) {
            *counts.entry(name).or_default() += 1;
        }
        let own_name = |room: RoomId| {
            plan.rooms[room].name.as_deref().filter(|name| counts[name] == 1 && name.parse::<u32>().is_err())
        };
        let id = |room: RoomId| own_name(room).map_or(room.to_string(), word);
        let line = |head: String, list: &[Attribute]| {
            let mut own = String::new();
            attributes(list, &mut own);
            own.strip_prefix(", ").map_or(format!("  {head}\n"), |own| format!("  {head} [{own}]\n"))
        };
        let mut dot = String::from("digraph {\n");
        for (room, Room { name, .. }) in plan.each_room() {
            let name = ("name", name.as_deref().filter(|_| own_name(room).is_none()).map(Into::into));
            dot += &line(id(room), &[&[name], &room_attributes(plan, room)[..]].concat());
        }
        dot += "\n";
        for (door, key) in plan.doors.iter().zip(edge_keys(plan)) {
            dot += &line(format!("{} -> {}", id(door.from), id(door.to)), &door_attributes(door, key));
        }
        Some(dot + "}\n")
    }
}

type Attribute = (&'static str, Option<String>);

fn flag(name: &'static str, is_set: bool) -> Attribute {
    (name, is_set.then(|| "true".into()))
}

/// All but its name.
fn room_attributes(plan: &Plan, id: RoomId) -> [Attribute; 9] {
    let room = &plan.rooms[id];
    let mut keys = Vec::new();
    let mut small_keys = 0;
    let mut others = Vec::new();
    for item in &room.items {
        let is_bare = Item { id: None, cell: None, name: None, count: None, ..item.clone() } == Item::new(item.kind);
        match item.kind {
            ItemKind::Key if is_bare && !item.title().contains(',') && !item.title().is_empty() => {
                keys.push(item.title())
            }
            ItemKind::SmallKey if is_bare && small_keys + item.small_keys() <= 1000 => small_keys += item.small_keys(),
            _ => others.push(Item { cell: None, ..item.clone() }),
        }
    }
    [
        flag("start", id == plan.start_room()),
        flag("goal", id == plan.goal_room()),
        ("kind", room.kind.as_deref().map(Into::into)),
        ("zone", room.zone.as_deref().map(Into::into)),
        ("keys", (!keys.is_empty()).then(|| keys.join(", "))),
        ("small_keys", (small_keys > 0).then(|| small_keys.to_string())),
        ("items", (!others.is_empty()).then(|| json::write(&others))),
        ("note", room.note.as_deref().map(Into::into)),
        ("properties", room.properties.as_ref().map(|own| own.get().into())),
    ]
}

fn door_attributes(door: &Door, key: usize) -> [Attribute; 9] {
    let has_needs = !door.needs.is_empty();
    [
        ("kind", (door.kind != DoorKind::unless_said(has_needs)).then(|| door.kind.word().into())),
        ("needs", has_needs.then(|| Needs::text(&door.needs).unwrap_or_else(|| json::write(&door.needs)))),
        ("look", door.look.as_deref().map(Into::into)),
        ("name", door.name.as_deref().map(Into::into)),
        ("note", door.note.as_deref().map(Into::into)),
        flag("secret", door.secret),
        flag("stairs", door.stairs),
        ("properties", door.properties.as_ref().map(|own| own.get().into())),
        ("key", (key > 0).then(|| key.to_string())),
    ]
}

/// For each door, how many before it join the same rooms. As its `key`, that keeps two from being read as one.
fn edge_keys(plan: &Plan) -> impl Iterator<Item = usize> {
    let mut counts: FxHashMap<[RoomId; 2], usize> = FxHashMap::default();
    plan.doors.iter().map(move |door| {
        let count = counts.entry([door.from.min(door.to), door.from.max(door.to)]).or_default();
        std::mem::replace(count, *count + 1)
    })
}

fn attributes(list: &[Attribute], dot: &mut String) {
    for (name, value) in list {
        if let Some(value) = value {
            let is_bare = value == "true" || !value.is_empty() && value.bytes().all(|sign| sign.is_ascii_digit());
            *dot += &format!(", {name}={}", if is_bare { value.clone() } else { quote(value) });
        }
    }
}

/// A name, in quotes only if it needs them.
fn word(name: &str) -> String {
    let is_keyword = words::position(name, &["node", "edge", "graph", "digraph", "subgraph", "strict"]).is_some();
    let is_bare = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|sign| sign.is_ascii_alphanumeric() || sign == b'_');
    if is_bare && !is_keyword { name.into() } else { quote(name) }
}

/// Graphviz reads entities and backslash escapes inside labels, so both are neutralised.
fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    crate::text::escape(text, &[('&', "&amp;"), ('\\', "\\\\"), ('"', "\\\""), ('\n', "\\n")], &mut quoted);
    // With a space after it, an ampersand begins no entity.
    quoted.replace("&amp; ", "& ") + "\""
}
