//! Files are read as they are meant, however they are spelled, and what Clew writes it reads again.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{ErrorCode, Format, Look, Tile, Verdict};
use common::*;
use serde_json::{Value, json};

fn two_rooms() -> Value {
    puzzle(&[(0, 0, &[]), (1, 0, &[])], &[(0, "open", 1)])
}

/// A grammar of one rule, whose start and goal are of this kind and hold an item each.
fn grammar_of(kind: &str) -> Value {
    let end = json!({ "kind": kind, "items": [{ "kind": "treasure" }] });
    json!({
        "format": "clew-grammar", "version": 1, "shapes": { "round": { "hexagon": 1 } }, "kinds": { kind: { "shapes": "round" } },
        "start": { "rooms": { "start": end, "end": end }, "doors": { "way": { "from": "start", "to": "end" } }, "goal": "end" },
        "rules": { "room": { "match": { "rooms": { "a": {} } }, "make": { "rooms": { "b": end }, "doors": { "ab": { "from": "a", "to": "b" } } } } },
    })
}

#[test]
fn a_lock_finds_its_key_in_any_case_and_any_encoding_of_accents() {
    for (key, lock) in [("Émeraude", "émeraude"), ("Ключ", "ключ"), ("cl\u{e9}", "cle\u{301}"), ("ΟΔΟΣ", "οδος")]
    {
        let level = load(&puzzle(&[(0, 0, &[key]), (1, 0, &[])], &[(0, lock, 1)]));
        assert_eq!(level.prove().verdict, Verdict::Safe, "{key}");
    }
    let accent_left_out = puzzle(&[(0, 0, &["clé"]), (1, 0, &[])], &[(0, "cle", 1)]);
    assert_eq!(load(&accent_left_out).prove().verdict, Verdict::Unwinnable);
}

#[test]
fn only_a_file_that_an_older_clew_would_misread_is_of_version_2() {
    for (key, door, version) in [
        ("Amber", "amber", 1),
        ("clé", "clé", 1),
        ("*", "small-lock", 1),
        ("**", "small-lock", 2),
        ("amber", "one-way:amber", 2),
        ("Émeraude", "émeraude", 2),
    ] {
        let written = json_of(&load(&puzzle(&[(0, 0, &[key]), (1, 0, &[])], &[(0, door, 1)])));
        assert_eq!(written["version"], version, "{key} for {door}");
        assert_eq!(load(&written).prove().verdict, Verdict::Safe);
    }
}

#[test]
fn a_look_is_known_in_any_case() {
    let mut file = two_rooms();
    file["doors"][0]["kind"] = json!("blocked");
    file["doors"][0]["look"] = json!("River");
    let level = load(&file);
    assert_eq!(level.doors()[0].known_look(), Some(Look::River));
    assert_eq!(level.play().go(clew::Direction::East).message, "The river cannot be crossed.");
}

#[test]
fn a_seed_that_is_a_number_is_the_same_however_that_is_written() {
    let level = |seed| clew::generate(format!(r#"{{ "generator": "maze", "seed": {seed} }}"#)).unwrap().to_json();
    for seed in ["42.0", "4.2e1", "42"] {
        assert_eq!(level(seed), level("\"42\""));
    }
    assert_ne!(level("\"42.0\""), level("42"));
}

#[test]
fn a_space_in_a_piece_is_no_floor() {
    let game_room = |rows: [&str; 3]| {
        let mut pieces: Value = serde_json::from_str(clew::PIECES).unwrap();
        pieces["bags"]["game"] = json!({ "beam": { "entrance": 0, "exit": 0, "rows": rows } });
        generate(json!({ "generator": "chain", "pieces": pieces })).rooms()[3].cells.clone()
    };
    let beam = game_room(["###", ".#.", "###"]);
    assert_eq!(game_room(["###", " # ", "###"]), beam);
    assert_eq!(game_room(["  ###", "   #", "  ### "]), beam);
    assert_ne!(game_room(["###", "#..", "###"]), beam);
}

#[test]
fn the_kind_of_a_room_is_only_a_name() {
    let grown = |kind| generate(json!({ "generator": "dungeon", "rooms": 12, "rules": grammar_of(kind) }));
    let halls = grown("hall");
    for end in [halls.start_cell(), halls.goal_cell()] {
        assert!(halls.plan().unwrap().items().all(|(_, item)| item.cell != Some(end)), "an item lies under a mark");
    }
    for kind in ["space", "enclosed", "start", "finish"] {
        let level = grown(kind);
        assert_eq!(level.tile(level.rooms()[5].cells[0]), Some(Tile::Floor));
        assert!(level.export(Format::Svg) == halls.export(Format::Svg), "{kind}");
    }
}

#[test]
fn a_file_may_come_as_bytes_in_utf_8_or_utf_16() {
    let mut file = two_rooms();
    file["rooms"][0]["name"] = json!("Salle d'été 𝄞");
    let text = format!("\u{feff}{file:#}").replace('\n', "\r\n");
    let units = || text.encode_utf16();
    let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &little, &big] {
        assert_eq!(clew::load(bytes).unwrap().to_json(), load(&file).to_json());
    }
    assert_eq!(clew::load(b"{ \"id\": \"\xe9t\xe9\" }").unwrap_err().code(), ErrorCode::Encoding);
    assert!(clew::load(&little[2..]).unwrap_err().to_string().contains("UTF-16"));
}

#[test]
fn a_slip_of_syntax_is_named_with_its_line() {
    for (text, line, words) in [
        ("{\n \"generator\": \"maze\",\n}", 2, "comma"),
        ("{\n // mine\n \"generator\": \"maze\" }", 2, "comments"),
        ("{\n\n 'generator': 'maze' }", 3, "double quotes"),
        ("{\n \"generator\": \"maze\"", 2, "ends too soon"),
        ("{ \"generator\": \"maze\" }\n{}", 2, "trailing"),
        ("```json\n{}\n```", 1, "Markdown"),
        ("<!doctype html>\n<p>Not found", 1, "web page"),
        ("<?xml version=\"1.0\"?>\n<map>", 1, "Tiled map"),
    ] {
        let error = clew::generate(text).unwrap_err();
        assert_eq!(
            (error.code(), error.path(), error.line()),
            (ErrorCode::Syntax, "recipe".into(), Some(line)),
            "{error}"
        );
        assert!(error.reason().contains(words), "{error}");
    }
}

#[test]
fn a_wrong_choice_given_as_text_names_its_own_line() {
    let recipe = json!({ "generator": "dungeon", "choices": "[\n{ \"step\": 1,\n\"rule\": \"nope\" }]" });
    let error = clew::generate(recipe.to_string()).unwrap_err();
    assert_eq!((error.code(), error.path(), error.line()), (ErrorCode::Unknown, "choices[0].rule".into(), Some(3)));
}

#[test]
fn fields_of_ones_own_are_kept_under_any_name() {
    let mut file = two_rooms();
    file["zones"] = json!({ "cellar": { "color": "#112233", "style": "cave", "music": "drip.ogg" } });
    file["radius"] = json!("wide");
    file["rooms"][1]["items"] = json!([{ "kind": "enemy", "count": "many", "speed": 2.5 }]);
    file["rooms"][0].as_object_mut().unwrap().remove("items");
    for field in ["world", "piece", "bag", "shape", "difficulty", "depth", "region", "name", "note"] {
        file["rooms"][0][field] = json!({ "mine": field });
    }
    assert_eq!(json_of(&load(&file)), file);
}

#[test]
fn what_a_rule_says_of_rooms_doors_and_items_reaches_the_level_and_its_exports() {
    let mut rules = grammar_of("hall");
    let start = &mut rules["start"];
    start["rooms"]["start"]["name"] = json!("Porch");
    start["rooms"]["start"]["note"] = json!("Damp.");
    start["rooms"]["start"]["properties"] = json!({ "light": 0.5 });
    start["rooms"]["end"]["items"][0]["properties"] = json!({ "gold": 30, "room": "mine" });
    start["doors"]["way"]["properties"] = json!({ "creaks": true });
    let level = generate(json!({ "generator": "dungeon", "rooms": 12, "rules": rules }));
    let file = json_of(&level);
    assert_eq!([&file["rooms"][0]["name"], &file["rooms"][0]["note"]], ["Porch", "Damp."]);
    assert!(level.rooms()[1..].iter().all(|room| room.name.is_none() && room.properties.is_none()));

    let tiled: Value = serde_json::from_str(&level.export(Format::Tiled).unwrap()).unwrap();
    let has = |layer: &str, object: usize, property: Value| {
        let layer = tiled["layers"].as_array().unwrap().iter().find(|each| each["name"] == layer).unwrap();
        layer["objects"][object]["properties"].as_array().unwrap().contains(&property)
    };
    assert!(has("rooms", 0, json!({ "name": "light", "type": "float", "value": 0.5 })));
    assert!(has("rooms", 0, json!({ "name": "note", "type": "string", "value": "Damp." })));
    assert!(has("doors", 0, json!({ "name": "creaks", "type": "bool", "value": true })));
    assert!(has("items", 1, json!({ "name": "gold", "type": "int", "value": 30 })));
    assert!(has("items", 1, json!({ "name": "properties.room", "type": "string", "value": "mine" })));
    assert!(level.export(Format::Dot).unwrap().contains(r#"note="Damp.", properties="{\"light\":0.5}""#));
}

#[test]
fn the_longest_key_name_still_loads_once_it_has_been_numbered() {
    let mut rules = grammar_of("hall");
    rules["pools"] = json!({ "long": ["k".repeat(200)] });
    let make = &mut rules["rules"]["room"]["make"];
    make["keys"] = json!({ "$key": "long" });
    make["rooms"]["b"]["items"] = json!([{ "kind": "key", "name": "$key" }]);
    let level = generate(json!({ "generator": "dungeon", "rooms": 12, "rules": rules }));
    assert!(level.plan().unwrap().items().any(|(_, item)| item.title().len() > 200));
    assert_sound(&level);
}
