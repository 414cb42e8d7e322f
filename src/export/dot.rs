//! Graphviz DOT of rooms and doors, or of a labyrinth's cells and passages.

use crate::Raw;
use crate::buffer::Buffer;
use crate::level::{DoorKind, ItemKind, Level, Map, Maze, Plan};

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
        "  node [shape=point];\n  edge [dir=none];\n  {} [shape=box, label=start];\n  {} [shape=doublecircle, label=goal];\n",
        maze.start, maze.goal
    );
    let mut edges = Buffer::default();
    for cell in 0..maze.walls.len() as u32 {
        for side in 1..3 {
            if maze.is_open(cell, side) {
                edges.number(b' ', cell as i32).add("-").number(b'>', (cell + maze.strides()[side]) as i32).add("\n");
            }
        }
    }
    *dot += edges.as_str();
}

fn rooms(plan: &Plan, dot: &mut String) {
    *dot += "  node [shape=box, style=rounded];\n";
    for (id, room) in plan.each_room() {
        let mut label = format!("{id} {}", room.name.as_deref().or(room.kind.as_deref()).unwrap_or("room"));
        for item in &room.items {
            label.extend(["\n", item.title(), if item.kind == ItemKind::Key { " key" } else { "" }]);
            if item.small_keys() > 1 {
                label += &format!(" × {}", item.small_keys());
            }
        }
        *dot += &format!("  {id} [label={}", quote(&label));
        if id == plan.start_room() || id == plan.goal_room() {
            *dot += ", peripheries=2";
        }
        attribute("name", room.name.as_deref(), dot);
        attribute("note", room.note.as_deref(), dot);
        attribute("properties", room.properties.as_ref().map(Raw::get).as_deref(), dot);
        *dot += "];\n";
    }
    for door in &plan.doors {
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
        attribute("name", door.name.as_deref(), dot);
        attribute("note", door.note.as_deref(), dot);
        attribute("secret", door.secret.then_some("true"), dot);
        attribute("properties", door.properties.as_ref().map(Raw::get).as_deref(), dot);
        *dot += "];\n";
    }
}

fn attribute(name: &str, value: Option<&str>, dot: &mut String) {
    if let Some(value) = value {
        *dot += &format!(", {name}={}", quote(value));
    }
}

/// Graphviz reads entities and backslash escapes inside labels, so both are neutralised.
fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    crate::text::escape(text, &[('&', "&amp;"), ('\\', "\\\\"), ('"', "\\\""), ('\n', "\\n")], &mut quoted);
    quoted + "\""
}
