//! Recipes and the levels that they must give on every platform and in every release, and files that must go on opening.
//!
//! This runs natively and in the browser. `CLEW_BLESS=1 cargo test --test catalogue` fills in a new entry.

use clew::Level;
use serde_json::{Value, json};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// A fingerprint and a recipe on each line.
const CATALOGUE: &str = include_str!("fixtures/catalogue.txt");

/// What `"@name"` stands for in a recipe of the catalogue.
const FILES: [(&str, &str); 7] = [
    ("bridges", include_str!("fixtures/files/bridges.json")),
    ("circuits", include_str!("fixtures/files/circuits.json")),
    ("counters", include_str!("fixtures/files/counters.json")),
    ("districts", include_str!("fixtures/files/districts.json")),
    ("movers", include_str!("fixtures/files/movers.json")),
    ("rivers", include_str!("fixtures/files/rivers.json")),
    ("set-pieces", include_str!("fixtures/files/set-pieces.json")),
];

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn generate(recipe: &str) -> Level {
    let mut whole = recipe.to_owned();
    for (name, file) in FILES {
        whole = whole.replace(&format!("\"@{name}\""), file);
    }
    clew::generate(&whole).unwrap_or_else(|error| panic!("{error} in {recipe}"))
}

/// The checksum of a level's file with its fields sorted, of its pickups' key, and of a dungeon's steps, by which
/// `choices` are numbered. It leaves out captions, and the recipe, which may gain fields.
fn fingerprint(level: &Level) -> String {
    let mut file = json(&level.to_json());
    let recipe = file["recipe"].take();
    let mut steps = Vec::new();
    if recipe["generator"] == "dungeon" {
        for number in 1..=level.steps() {
            let step = level.step(number).unwrap();
            steps.push(json!([step.rule, step.matched, step.added, step.moved]));
        }
    }
    format!("{:08x}", crc32fast::hash(json!([file, level.key(), steps]).to_string().as_bytes()))
}

#[test]
fn every_recipe_gives_its_level() {
    let blessing = std::env::var("CLEW_BLESS").is_ok();
    let mut blessed = String::new();
    let mut changed = Vec::new();
    for line in CATALOGUE.lines() {
        let (expected, recipe) = line.split_at(line.find('{').unwrap());
        let actual = fingerprint(&generate(recipe));
        let is_new = blessing && expected.is_empty();
        if actual != expected.trim() && !is_new {
            changed.push(recipe);
        }
        blessed += &format!("{actual} {recipe}\n");
    }
    assert!(changed.is_empty(), "{} recipes give other levels:\n{}", changed.len(), changed.join("\n"));
    assert!(blessed.lines().count() > 400);
    if blessing {
        std::fs::write("tests/fixtures/catalogue.txt", blessed).unwrap();
    }
}

#[test]
fn the_seed_of_a_known_key_is_pinned() {
    assert_eq!(clew::seed_number("bp_pickup_test_c_1"), 2125975711);
}

#[test]
fn stored_files_of_version_1_open_whole() {
    for file in [
        include_str!("fixtures/v1/dungeon.json"),
        include_str!("fixtures/v1/maze.json"),
        include_str!("fixtures/v1/by-hand.json"),
    ] {
        assert_eq!(json(&clew::load(file).unwrap().to_json()), json(file));
    }
    let save = include_str!("fixtures/v1/save.json");
    let game = clew::resume(save).unwrap();
    assert_eq!(
        (json(&game.save().unwrap()), game.state().collected.join(" ")),
        (json(save), "idol-1 chalice-1".into())
    );
    assert_eq!(clew::load(include_str!("fixtures/v1/maze.json")).unwrap().key(), "9c62344e09b67bd3");
    for (generator, field, file, expected) in [
        ("dungeon", "rules", include_str!("fixtures/v1/grammar.json"), "1428798e"),
        ("chain", "pieces", include_str!("fixtures/v1/pieces.json"), "72067558"),
    ] {
        let level = generate(&format!(r#"{{"generator":"{generator}","{field}":{file}}}"#));
        assert_eq!(fingerprint(&level), expected, "{field}");
    }
}

#[test]
fn stored_files_of_version_2_open_whole() {
    let stairs = include_str!("fixtures/v2/stairs.json");
    for file in [
        stairs,
        include_str!("fixtures/v2/castle.json"),
        include_str!("fixtures/v2/edited.json"),
        include_str!("fixtures/v2/hex-heart.json"),
        include_str!("fixtures/v2/rings.json"),
        include_str!("fixtures/v2/triangles.json"),
    ] {
        let level = clew::load(file).unwrap();
        assert_eq!((json(&level.to_json()), level.prove().verdict), (json(file), clew::Verdict::Safe));
    }
    let save = include_str!("fixtures/v2/save.json");
    assert_eq!(json(&clew::resume(save).unwrap().save().unwrap()), json(save));
    let recipe = json!({ "generator": "graph", "graph": include_str!("fixtures/v2/graph.dot"), "seed": "kept" });
    assert_eq!(json(&generate(&recipe.to_string()).to_json())["doors"], json(stairs)["doors"]);
}

#[test]
fn serde_writes_the_level_file_on_every_platform() {
    let level = generate(r#"{ "generator": "maze", "columns": 2, "rows": 1 }"#);
    let file = json(&serde_json::to_string(&level).unwrap());
    assert_eq!((&file["walls"], &file["recipe"]["columns"]), (&json!([13, 7]), &json!(2)));
}
