//! Maps and keys for a game master, and secret doors in play.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{Audience, Cell, Direction, Event, ExportOptions, Format, Level, RoomId, Style};
use common::*;
use serde_json::{Value, json};

fn castle(seed: u32) -> Level {
    generate(json!({ "generator": "dungeon", "preset": "castle", "rooms": 12 + seed, "seed": seed }))
}

/// The level with no secret door, nor any room that it takes one to reach.
fn without_secrets(level: &Level) -> Level {
    let plan = level.plan().unwrap();
    let known: Vec<u32> = connected(plan.start, plan.doors.iter().filter(|door| !door.secret)).into_iter().collect();
    let new_index = |room: &Value| known.binary_search(&(room.as_u64().unwrap() as u32)).ok();
    let mut file = json_of(level);
    file["rooms"] = known.iter().map(|&room| file["rooms"][room as usize].clone()).collect();
    let mut doors = Vec::new();
    for mut door in file["doors"].as_array().unwrap().clone() {
        if let (Some(from), Some(to), None) = (new_index(&door["from"]), new_index(&door["to"]), door.get("secret")) {
            (door["from"], door["to"]) = (from.into(), to.into());
            doors.push(door);
        }
    }
    file["doors"] = doors.into();
    for end in ["start", "goal"] {
        file[end] = new_index(&file[end]).into();
    }
    load(&file)
}

#[test]
fn the_players_files_are_those_of_a_castle_that_never_had_its_secrets() {
    let mut hidden_rooms = 0;
    for seed in 0..25 {
        let level = castle(seed);
        let plain = without_secrets(&level);
        hidden_rooms += level.rooms().len() - plain.rooms().len();
        let audience = Some(Audience::Players);
        for style in [Style::Colour, Style::Ink].map(Some) {
            let options =
                ExportOptions { audience, style, numbers: Some(true), solution: Some(true), ..Default::default() };
            for format in [Format::Svg, Format::Html] {
                let [with, without] = [&level, &plain].map(|level| level.export_with(format, &options).unwrap());
                assert!(with == without, "seed {seed}");
                assert!(!with.contains("seed") && !with.contains("key<") && !with.contains("Lock"), "seed {seed}");
            }
        }
        let options = ExportOptions { audience, ..Default::default() };
        assert!(
            level.export_with(Format::Uvtt, &options).unwrap() == plain.export_with(Format::Uvtt, &options).unwrap()
        );
    }
    assert!(hidden_rooms > 20);
}

#[test]
fn the_key_has_each_room_under_its_number_with_every_exit() {
    for level in (0..10).map(castle) {
        let key = level.export(Format::Key).unwrap().replace('\\', "");
        let numbers: Vec<u32> = level.room_numbers().into_iter().flatten().collect();
        let entries: Vec<&str> = key.split("\n## ").collect();
        assert_eq!(numbers[level.plan().unwrap().start as usize], 1);
        for (index, room) in level.rooms().iter().enumerate() {
            let entry = entries[numbers[index] as usize];
            assert!(entry.starts_with(&format!("{}. {}", numbers[index], room.name.as_deref().unwrap())), "{entry}");
            assert!(room.items.iter().flat_map(|item| &item.note).all(|note| entry.contains(&**note)), "{entry}");
            let exits = entry.lines().find(|line| line.contains("Exits")).unwrap();
            let leads_to =
                |exit: &str| exit.split(" to ").nth(1).unwrap().split([' ', '.']).next().unwrap().parse().unwrap();
            let id = RoomId(index as u32);
            let doors = level.doors().iter().filter(|door| door.from == id || door.to == id);
            let beyond: Vec<u32> = doors.map(|door| numbers[door.beyond(id).0 as usize]).collect();
            assert_eq!(exits.split("; ").map(leads_to).collect::<Vec<u32>>(), beyond);
        }
    }
}

#[test]
fn the_key_says_what_opens_what() {
    let rooms: &[(i32, i32, &[&str])] = &[(0, 0, &["brass", "*"]), (1, 0, &[]), (2, 0, &[])];
    let key = load(&puzzle(rooms, &[(0, "brass", 1), (1, "small-lock", 2)])).export(Format::Key).unwrap();
    assert!(key.contains("The brass key, in 1, opens the door 1–2."), "{key}");
    assert!(key.contains("Small keys, in 1, are spent on the door 2–3."), "{key}");
}

#[test]
fn the_legend_names_every_key_and_kind_of_door() {
    for preset in ["delve", "small-keys", "relics", "temple", "castle"] {
        let level = generate(json!({ "generator": "dungeon", "preset": preset, "rooms": 40 }));
        let svg = level.export(Format::Svg).unwrap().to_lowercase();
        for item in level.rooms().iter().flat_map(|room| &room.items) {
            let words = match (item.kind.word(), item.name.as_deref()) {
                ("key", Some(name)) => format!(">{name} key<"),
                ("tool", Some(name)) => format!(">{name}<"),
                ("enemy", _) => continue,
                (kind, _) => format!(">{}", kind.replace('-', " ")),
            };
            assert!(svg.contains(&words), "{preset} lacks {words}");
        }
        for door in level.doors() {
            let words = match door.kind.word() {
                _ if door.secret => ">secret door",
                "small-lock" => ">small lock",
                "one-way" => ">one-way",
                "shortcut" => ">shortcut",
                _ => continue,
            };
            assert!(svg.contains(words), "{preset} lacks {words}");
        }
    }
}

#[test]
fn a_secret_door_is_hidden_until_the_player_walks_into_it() {
    let level = load(&json!({
        "format": "clew-level", "version": 1, "grid": "square", "start": 0, "goal": 1,
        "rooms": [{ "cells": [[0, 0]] }, { "cells": [[0, 1]] }, { "cells": [[2, 0]] }],
        "doors": [
            { "from": 0, "to": 1, "kind": "open", "path": [[0, 0], [0, 1]] },
            { "from": 0, "to": 2, "kind": "open", "secret": true, "path": [[0, 0], [1, 0], [2, 0]] },
        ],
    }));
    let mut game = level.play();
    assert!(game.has_seen_cell(Cell(0, 0)) && !game.has_seen_cell(Cell(1, 0)));
    assert!(!game.describe().contains("east"), "{}", game.describe());
    assert!(game.go(Direction::East).events.iter().any(|event| matches!(event, Event::FoundSecret { .. })));
    assert!(game.has_seen_cell(Cell(1, 0)));
    game.undo();
    let resumed = clew::resume(game.save().unwrap()).unwrap();
    assert!(resumed.has_seen_cell(Cell(1, 0)) && resumed.describe().contains("east"));
}

fn two_rooms(keys: &[&str], door: serde_json::Value) -> clew::Level {
    let mut file = common::puzzle(&[(0, 0, keys), (1, 0, &[])], &[(0, "open", 1)]);
    file["doors"][0].as_object_mut().unwrap().extend(door.as_object().unwrap().clone());
    common::load(&file)
}

#[test]
fn a_save_remembers_a_secret_door_that_was_found_but_not_passed() {
    let mut game = two_rooms(&[], json!({ "kind": "locked", "needs": [["amber"]], "secret": true })).play();
    let before = game.describe();
    game.go(clew::Direction::East);
    assert_ne!(game.describe(), before);
    assert_eq!(clew::resume(game.save().unwrap()).unwrap().describe(), game.describe());
}

#[test]
fn the_key_and_the_legend_are_true_to_a_locks_keys() {
    let needs = json!([["hook"], ["scythe blade", "arch keystone"]]);
    let level = two_rooms(&["hook", "hook"], json!({ "kind": "locked", "needs": needs }));
    let key = level.export(clew::Format::Key).unwrap();
    assert!(key.contains("The hook key, in 1, opens the door") && key.contains("is like the one in 1"), "{key}");
    let svg = level.export(clew::Format::Svg).unwrap();
    assert!(svg.contains("scythe") && svg.contains("keystone"));
    let blocked = two_rooms(&["hook"], json!({ "kind": "blocked", "needs": [["hook"]] }));
    assert!(blocked.export(clew::Format::Key).unwrap().contains("opens nothing"));
}

#[test]
fn an_edit_replaces_a_field_of_ones_own_and_keeps_the_levels_key() {
    let level = two_rooms(&[], json!({ "secret": "dc15" }));
    let edited = level.edit(r#"[{ "op": "set-door", "door": 0, "secret": true }]"#).unwrap();
    assert!(clew::load(edited.to_json()).unwrap().doors()[0].secret);
    let castle = clew::generate(r#"{ "generator": "dungeon", "preset": "castle" }"#).unwrap();
    assert_eq!(clew::load(castle.edit("[]").unwrap().to_json()).unwrap().key(), castle.key());
}

#[test]
fn a_tabletop_has_water_only_where_its_picture_has() {
    let walls = |kind: &str, look: &str| {
        let mut file = common::puzzle(&[(0, 0, &[]), (3, 0, &[])], &[(0, "open", 1)]);
        file["grid"] = json!("square");
        file["doors"][0] =
            json!({ "from": 0, "to": 1, "kind": kind, "look": look, "path": [[0, 0], [1, 0], [2, 0], [3, 0]] });
        let level = common::load(&file);
        let table: serde_json::Value = serde_json::from_str(&level.export(clew::Format::Uvtt).unwrap()).unwrap();
        let has_river = level.export(clew::Format::Svg).unwrap().contains("water");
        (has_river, table["line_of_sight"].as_array().unwrap().len())
    };
    // Two rooms walled all round, or one long box.
    assert_eq!([walls("shortcut", "felled-tree"), walls("blocked", "river")], [(true, 8); 2]);
    assert_eq!([walls("open", "felled-tree"), walls("one-way", "river")], [(false, 4); 2]);
}
