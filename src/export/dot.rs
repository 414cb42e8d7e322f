//! Graphviz DOT of rooms and doors, or of a labyrinth's cells and passages.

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
    for (room, index) in plan.rooms.iter().zip(0..) {
        let mut label = format!("{index} {}", room.kind.as_deref().unwrap_or("room"));
        for item in &room.items {
            label.extend(["\n", item.title(), if item.kind == ItemKind::Key { " key" } else { "" }]);
        }
        let rings = if index == plan.start || index == plan.goal { ", peripheries=2" } else { "" };
        *dot += &format!("  {index} [label={}{rings}];\n", quote(&label));
    }
    for door in &plan.doors {
        let (style, label) = match door.kind {
            DoorKind::Open => ("dir=none", String::new()),
            DoorKind::OneWay => ("dir=forward", String::new()),
            DoorKind::Shortcut => ("style=dashed", "shortcut".into()),
            DoorKind::Locked => ("dir=none, style=bold", door.needs_in_words()),
            DoorKind::SmallLock => ("dir=none, style=bold", "a small key".into()),
            DoorKind::Blocked => ("dir=none, style=dotted", "blocked".into()),
        };
        *dot += &format!("  {} -> {} [{style}, label={}];\n", door.from.0, door.to.0, quote(&label));
    }
}

/// Graphviz reads entities and backslash escapes inside labels, so both are neutralised.
fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    crate::text::escape(text, &[('&', "&amp;"), ('\\', "\\\\"), ('"', "\\\""), ('\n', "\\n")], &mut quoted);
    quoted + "\""
}
