//! Large inputs are worked through or refused. At these sizes, a method that grows too fast takes minutes.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{Cell, ErrorCode, Format, Verdict};
use common::*;
use serde_json::{Value, json};

#[test]
fn a_room_of_320_by_320_cells_can_be_crossed() {
    let mut file = puzzle(&[(319, 319, &[]), (320, 319, &[])], &[(0, "open", 1)]);
    file["grid"] = json!("square");
    file["rooms"][0]["cells"] = (0..320 * 320).map(|at| json!([at % 320, at / 320])).collect();
    let level = load(&file);
    assert_eq!(level.moves_of(&level.prove().route.unwrap()).len(), 639);
    assert_eq!(level.play().way_to(Cell(320, 319), false).len(), 639);
    assert!(level.play().hint().is_some());
}

#[test]
fn six_holds_over_rooms_of_many_keys_are_refused() {
    let hall = json!({ "kind": "hall", "items": vec![json!({ "kind": "key", "name": "k", "count": 16 }); 3] });
    let holders: Value =
        "abcdef".chars().map(|name| (name.to_string(), json!({ "holds": format!("${name}") }))).collect();
    let rules = json!({
        "format": "clew-grammar", "version": 1, "kinds": { "hall": { "shapes": "dot" } },
        "start": { "rooms": { "start": hall }, "goal": "start" },
        "rules": {
            "room": { "match": { "rooms": { "a": {} } }, "make": { "rooms": { "b": hall }, "doors": { "ab": { "from": "a", "to": "b" } } } },
            "never": { "match": { "rooms": holders, "where": "a.doors + f.doors > 100" }, "make": {} },
        },
    });
    let error = clew::generate(json!({ "generator": "dungeon", "rules": rules }).to_string()).unwrap_err();
    assert!(error.code() == ErrorCode::Limit && error.reason().contains("holds"), "{error}");
}

#[test]
fn a_lock_of_300_lists_of_300_keys_is_proved_and_played() {
    let names: Vec<String> = (0..300).map(|key| format!("k{key}")).collect();
    let keys: Vec<[&str; 1]> = names.iter().map(|name| [name.as_str()]).collect();
    let rooms: Vec<_> = (0..=300).map(|q| (q as i32, 0, keys.get(q).map_or(&[][..], |key| &key[..]))).collect();
    let needs = vec![names.join("+"); 300].join("|");
    let doors: Vec<_> = (0..300).map(|room| (room, if room == 299 { &needs } else { "open" }, room + 1)).collect();
    let level = load(&puzzle(&rooms, &doors));
    assert_eq!(level.prove().verdict, Verdict::Safe);
    let mut game = level.play();
    while let Some(direction) = game.hint() {
        game.go(direction);
    }
    assert_eq!((game.won(), game.state().keys.len()), (true, 300));
}

#[test]
fn a_room_of_100_000_keys_is_entered_again_and_again() {
    let names: Vec<String> = (0..100_000).map(|key| format!("k{key}")).collect();
    let keys: Vec<&str> = names.iter().map(String::as_str).collect();
    let level = load(&puzzle(&[(0, 0, &[]), (1, 0, &keys), (2, 0, &[])], &[(0, "open", 1), (1, "k99999", 2)]));
    assert_eq!(level.prove().verdict, Verdict::Safe);
    let mut game = level.play();
    let found = game.go(clew::Direction::East);
    assert!(found.events.len() > 100_000 && found.message.ends_with("And 99980 more."));
    for direction in [clew::Direction::West, clew::Direction::East].repeat(50_000) {
        assert_eq!(game.go(direction).message, "");
    }
}

#[test]
fn a_save_of_the_most_moves_resumes_and_one_more_move_cannot_be_saved() {
    let level = load(&puzzle(&[(0, 0, &[]), (1, 0, &[]), (2, 0, &[])], &[(0, "open", 1), (1, "open", 2)]));
    let save =
        level.play().save().unwrap().replace(r#""moves":"""#, &format!(r#""moves":"{}""#, "64".repeat(10_000_000)));
    let mut game = level.resume(save).unwrap();
    assert_eq!((game.move_count(), game.cell()), (20_000_000, Cell(0, 0)));
    game.go(clew::Direction::East);
    assert_eq!(game.save().unwrap_err().code(), ErrorCode::Limit);
}

#[test]
fn a_level_too_large_to_load_is_not_exported() {
    let mut rules: Value = serde_json::from_str(clew::PRESETS[1].1).unwrap();
    rules["rules"] = json!({ "room": { "match": { "rooms": { "a": {} } }, "make": {
        "rooms": { "b": { "kind": "start", "properties": { "story": "x".repeat(500_000) } } },
        "doors": { "ab": { "from": "a", "to": "b" } } } } });
    rules["phases"] = Value::Null;
    let level = generate(json!({ "generator": "dungeon", "rooms": 600, "rules": rules }));
    assert_eq!(level.export(Format::Json).unwrap_err().code(), ErrorCode::Limit);
}

#[test]
fn thousands_of_doors_are_added_to_a_large_dungeon_at_once() {
    let level = generate(json!({ "generator": "dungeon", "preset": "nested", "rooms": 10_000 }));
    let add = |room: u32| json!({ "op": "add-door", "from": room, "to": room + 1 });
    let mut edits: Vec<_> = (0..10_000).step_by(4).map(add).collect();
    let edited = level.edit(json!(edits).to_string()).unwrap();
    assert_eq!(edited.doors().len(), level.doors().len() + edits.len());
    // A door that is taken out leaves its place to the next.
    edits.truncate(1);
    edits.extend([json!({ "op": "remove-door", "door": level.doors().len() }), edits[0].clone()]);
    assert_eq!(level.edit(json!(edits).to_string()).unwrap().doors().last(), edited.doors().get(level.doors().len()));
}

#[test]
fn twenty_thousand_stairs_leave_one_cell_of_a_long_room() {
    let mut rooms = vec![json!({ "cells": (0..50_000).map(|x| [x, 0]).collect::<Vec<_>>() })];
    let mut doors = Vec::new();
    for room in 1..=20_000 {
        rooms.push(json!({ "cells": [[2 * room, 5]] }));
        doors.push(json!({ "from": 0, "to": room, "kind": "open", "stairs": true, "path": [[0, 0], [2 * room, 5]] }));
    }
    let level = load(&json!({
        "format": "clew-level", "version": 2, "grid": "square", "start": 0, "goal": 20_000, "rooms": rooms, "doors": doors,
    }));
    let mut game = level.play();
    for direction in level.moves_of(&level.prove().route.unwrap()) {
        game.go(direction);
    }
    assert!(game.won());
}

#[test]
fn a_step_far_into_a_vast_labyrinth_has_just_its_walls() {
    let level = generate(json!({ "generator": "maze", "columns": 2000, "rows": 2000, "algorithm": "kruskal" }));
    let (step, done) = (3_400_000, &level.maze().unwrap().walls);
    let then = level.at(step).unwrap();
    let walls = &then.maze().unwrap().walls;
    assert_eq!(walls.iter().map(|bits| 4 - bits.count_ones()).sum::<u32>(), 2 * step);
    assert!(walls.iter().zip(done).all(|(then, done)| then & done == *done));
}
