//! Files and recipes as people write them.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use common::*;
use serde_json::{Value, json};

#[test]
fn seed_numbers_are_unreals() {
    // The first is published with the scheme. The others are zlib's CRC-32 of the widened code units.
    for (text, number) in [
        ("bp_pickup_test_c_1", 2125975711),
        ("BP_Pickup_Test_C_1", 2125975711),
        ("", 0),
        ("Ω", 325138378),
        ("𝄞", 3374205187),
        ("clew", 3213452627_u32),
    ] {
        assert_eq!(clew::seed_number(text), number, "{text}");
    }
}

#[test]
fn a_seed_is_the_same_however_it_is_typed_and_zero_and_empty_are_ordinary() {
    let walls = |seed: Value| generate(json!({ "generator": "maze", "seed": seed })).maze().unwrap().walls.clone();
    for (a, b) in [(json!(" CRYPT "), json!("crypt")), (json!(0), json!("0")), (json!(""), json!(" "))] {
        assert_eq!(walls(a), walls(b));
    }
    assert_ne!(walls(json!(0)), walls(json!("")));
}

#[test]
fn a_wrong_recipe_is_refused_by_name() {
    for (recipe, message) in [
        (json!({}), "recipe: needs a \"generator\", one of dungeon, maze, ship, chain, graph"),
        (json!([]), "recipe: must be an object, not []"),
        (
            json!({ "generator": "maze", "colums": 9 }),
            "recipe.colums: unknown field; the fields are generator, seed, columns, rows, algorithm, braid, cells, mask, ends",
        ),
        (json!({ "generator": "maze", "rows": 2.5 }), "recipe.rows: must be a whole number from 1 to 4096, not 2.5"),
        (json!({ "generator": "maze", "rows": null }), "recipe.rows: must be a whole number from 1 to 4096, not null"),
        (json!({ "generator": "maze", "seed": "é".repeat(1001) }), "recipe.seed: must be at most 1000 characters"),
        (
            json!({ "generator": "dungeon", "rooms": 2001 }),
            "recipe.rooms: must be a whole number from 12 to 2000, not 2001",
        ),
        (
            json!({ "generator": "dungeon", "preset": "nested", "rooms": 50 }),
            "recipe.rooms: must be a whole number from 100 to 100000, not 50",
        ),
        (json!({ "generator": "ship", "route": "scenic" }), "recipe.route: \"scenic\" is not one of random, linear"),
    ] {
        assert_eq!(refusal(recipe), message);
    }
}

#[test]
fn a_recipe_may_be_typed_loosely() {
    let loose =
        clew::generate("\u{feff}{\r\n \"Generator\": \" MAZE \", \"columns \": \" 7\", \"ROWS\": 3.0 }\r\n").unwrap();
    assert_eq!(
        loose.recipe(),
        Some(
            r#"{"generator":"maze","seed":"clew","columns":7,"rows":3,"algorithm":"backtracker","braid":0,"cells":"square","ends":"longest"}"#
        )
    );
}

#[test]
fn a_damaged_level_is_refused_with_the_place() {
    let good = puzzle(&[(0, 0, &["a"]), (1, 0, &[])], &[(0, "a", 1)]);
    for (place, value, words) in [
        ("/version", json!(9), "level.version: version 9 comes from a newer Clew"),
        ("/goal", json!(2), "level.goal: must be a whole number from 0 to 1"),
        ("/rooms/1/cells", json!([[1, 0], [0, 0]]), "room 1 overlaps room 0 at [0, 0]"),
        ("/rooms/1/cells", json!([[1, 0], [5, 5]]), "room 1 is in pieces"),
        ("/rooms/1/cells", json!([[1, 0], [i32::MIN, 0]]), "level.rooms[1].cells[1]: lies beyond the limit"),
        ("/rooms/0/items/0/name", json!(null), "level.rooms[0].items[0]: a key needs a \"name\""),
        ("/doors/0/needs", json!([]), "level.doors[0]: a locked door needs"),
        ("/doors/0/path", json!([[0, 0], [7, 7], [1, 0]]), "the path of door 0 has a gap after [0, 0]"),
        ("/doors/0/path", json!([[1, 0], [0, 0]]), "the path of door 0 must begin in room 0"),
    ] {
        let mut file = good.clone();
        *file.pointer_mut(place).unwrap() = value;
        let message = clew::load(file.to_string()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    let maze = |walls: Value| {
        clew::load(json!({ "format": "clew-level", "version": 1, "columns": 2, "rows": 1, "start": 0, "goal": 1, "walls": walls }).to_string())
    };
    for (walls, kind) in [([13, 7], "closed"), ([12, 7], "open to the north"), ([13, 5], "open to the east")] {
        assert!(maze(json!(walls)).is_ok(), "{kind}");
    }
    for walls in [json!([13, 15]), json!([13]), json!([13, 23]), json!([[13, 7]]), json!("13,7")] {
        assert!(maze(walls).unwrap_err().to_string().starts_with("level.walls: "));
    }
}

#[test]
fn a_lock_finds_its_key_in_any_letter_case_unless_both_spellings_are_keys() {
    let verdict =
        |beyond: &[&str]| load(&puzzle(&[(0, 0, &["Amber "]), (1, 0, beyond)], &[(0, "amber", 1)])).prove().verdict;
    assert_eq!([verdict(&[]), verdict(&["amber"])], [clew::Verdict::Safe, clew::Verdict::Unwinnable]);
}

#[test]
fn loading_keeps_fields_that_clew_does_not_know() {
    let mut file = json_of(&generate(json!({ "generator": "dungeon", "rooms": 12 })));
    file["music"] = json!({ "track": [1.5, null] });
    (file["rooms"][0]["light"], file["doors"][0]["creaks"]) = (json!("dim"), json!(true));
    assert_eq!(json_of(&load(&file)), file);
}

#[test]
fn a_wrong_piece_is_refused_by_name_with_the_rule_that_it_breaks() {
    for (piece, words) in [
        (json!({ "entrance": 0, "exit": 1, "rows": ["##", ".#"] }), "it is entered from the south"),
        (json!({ "entrance": 0, "exit": 1, "rows": ["#.", "##"] }), "it is left to the north"),
        (json!({ "entrance": 0, "exit": 2, "rows": ["..#", "#.."] }), "its floor must be connected"),
        (
            json!({ "entrance": 1, "exit": 0, "rows": ["##"] }),
            "a right pathway has its exit to the right of its entrance",
        ),
    ] {
        let mut pieces: Value = serde_json::from_str(clew::PIECES).unwrap();
        pieces["bags"]["right"]["mine"] = piece;
        let message = refusal(json!({ "generator": "chain", "pieces": pieces }));
        assert!(message.starts_with("pieces.bags.right.mine: ") && message.contains(words), "{message}");
    }
}

#[test]
fn a_bag_of_one_piece_repeats_it() {
    let mut pieces: Value = serde_json::from_str(clew::PIECES).unwrap();
    pieces["bags"]["game"] = json!({ "only": { "entrance": 0, "exit": 0, "rows": ["##"] } });
    let level = generate(json!({ "generator": "chain", "pieces": pieces }));
    assert_eq!(level.plan().unwrap().rooms.iter().filter(|room| own::<String>(room, "piece") == "only").count(), 4);
}

#[test]
fn deep_nesting_and_sheer_size_are_refused_without_harm() {
    let deep = format!(r#"{{"generator":"dungeon","rules":{}{}}}"#, "[".repeat(200_000), "]".repeat(200_000));
    assert!(clew::generate(&deep).unwrap_err().to_string().starts_with("rules: must be an object"));
    let level =
        format!("{}{{}}{}", r#"{"format":"clew-level","version":1,"regions":"#.repeat(20_000), "}".repeat(20_000));
    assert!(clew::load(&level).unwrap_err().to_string().contains("cannot have regions of its own"));
    assert_eq!(clew::generate(" ".repeat(5 << 20)).unwrap_err().to_string(), "recipe: larger than the limit of 4 MB");
}
