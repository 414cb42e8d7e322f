//! Files as accidents damage them: each is refused, or else works everywhere.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{Format, Level};
use common::*;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use std::cell::Cell;

fn places(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().take(6).for_each(|(index, item)| places(item, format!("{path}/{index}"), all))
        }
        Value::Object(fields) => fields.iter().for_each(|(name, field)| places(field, format!("{path}/{name}"), all)),
        _ => {}
    }
    all.push(path);
}

/// The text of a file with a few values replaced, by odd ones or by others of its own, and now and then cut short.
fn mutants(files: Vec<Value>) -> impl Strategy<Value = String> {
    let odd = [
        json!(null),
        json!(0),
        json!(-1),
        json!(1),
        json!(2),
        json!(i32::MAX),
        json!(i32::MIN),
        json!(1e300),
        json!(""),
        json!("a"),
        json!("$key"),
        json!("é\u{0}"),
        json!([]),
        json!({}),
        json!(true),
        json!([[]]),
        json!([999_999, -999_999]),
        json!([[-1_000_000, 1_000_000]]),
        json!("1..2000000000"),
        json!("one-way"),
    ];
    let edit = (
        any::<prop::sample::Index>(),
        any::<prop::sample::Index>(),
        prop::option::of(prop::sample::select(odd.to_vec())),
    );
    let cut = prop::option::weighted(0.03, any::<prop::sample::Index>());
    (0..files.len(), prop::collection::vec(edit, 1..3), cut).prop_map(move |(file, edits, cut)| {
        let mut file = files[file].clone();
        for (target, source, odd) in edits {
            let mut all = Vec::new();
            places(&file, String::new(), &mut all);
            let (target, name) = (target.get(&all), |place: &str| place.rsplit('/').next().unwrap().to_owned());
            let alike: Vec<_> = all.iter().filter(|place| name(place) == name(target)).collect();
            let value = odd.unwrap_or_else(|| file.pointer(source.get::<&String>(&alike)).cloned().unwrap_or_default());
            file.pointer_mut(target).into_iter().for_each(|old| *old = value.clone());
        }
        let text = file.to_string();
        text.chars().take(cut.map_or(usize::MAX, |cut| cut.index(text.len()))).collect()
    })
}

/// Whatever is accepted must then work everywhere, and come back from its own file.
fn exercise(level: &Level) {
    let mut game = level.play();
    level
        .moves_of(&level.prove().route.unwrap_or_default())
        .into_iter()
        .for_each(|direction| assert!(game.go(direction).moved));
    assert!(game.hint().is_none() && !game.describe().is_empty());
    drop((level.flow(), level.warnings(), level.summary(), level.step(level.steps() / 2), level.at(level.steps() / 2)));
    for &format in Format::ALL {
        // Hexes, and cells far apart, are refused as tiles, and a labyrinth has no key.
        let is_choosy = matches!(format, Format::Godot | Format::Uvtt | Format::Key);
        let is_refusal_fair = |error: clew::Error| is_choosy && error.path() == "level";
        assert!(level.export(format).map_or_else(is_refusal_fair, |text| !text.is_empty()));
    }
    assert_eq!(json_of(clew::resume(game.save().unwrap()).unwrap().level()), json_of(level));
}

fn small_levels() -> Vec<Level> {
    let dungeon = |preset, rooms| json!({ "generator": "dungeon", "preset": preset, "rooms": rooms });
    [
        json!({ "generator": "maze" }),
        dungeon("forest", 20),
        dungeon("nested", 100),
        json!({ "generator": "ship", "rooms": 10 }),
        json!({ "generator": "chain", "rooms": 1 }),
    ]
    .map(generate)
    .into()
}

fn recipes() -> Vec<Value> {
    let parse = |text| serde_json::from_str::<Value>(text).unwrap();
    let grammar = |&(name, text): &(&str, _)| json!({ "generator": "dungeon", "rooms": if name == "nested" { 100 } else { 30 }, "rules": parse(text) });
    let others = [
        json!({ "generator": "chain", "pieces": parse(clew::PIECES) }),
        json!({ "generator": "dungeon", "choices": [{ "step": 2, "rule": "room", "rooms": [0] }] }),
    ];
    clew::PRESETS
        .iter()
        .map(grammar)
        .chain(others)
        .chain(small_levels().iter().map(|level| json_of(level)["recipe"].take()))
        .collect()
}

fn lone_rooms() -> Vec<Value> {
    let mut file = puzzle(&[(0, 0, &["a"]), (-1_000_000, -1_000_000, &[]), (1_000_000, 1_000_000, &[])], &[]);
    let hex = file.clone();
    file["grid"] = json!("square");
    let as_generator = |name: &str| {
        file["recipe"] = json!({ "generator": name });
        file.clone()
    };
    ["ship", "chain"].map(as_generator).into_iter().chain([hex]).collect()
}

fn saves() -> Vec<Value> {
    let save = |level: &Level| {
        let mut game = level.play();
        level.moves_of(&level.prove().route.unwrap()).into_iter().for_each(|direction| drop(game.go(direction)));
        game.undo();
        serde_json::from_str(&game.save().unwrap()).unwrap()
    };
    small_levels().iter().map(save).collect()
}

/// `is_accepted` reads a mutant and puts it to work. Many must pass and many fail, or the test would show nothing.
fn try_mutants(files: Vec<Value>, is_accepted: impl Fn(&str) -> bool) {
    let config = seeded(700);
    let (cases, accepted) = (config.cases, Cell::new(0));
    let run = TestRunner::new(config).run(&mutants(files), |text| {
        accepted.set(accepted.get() + u32::from(is_accepted(&text)));
        Ok(())
    });
    run.unwrap();
    assert!((cases / 10..cases * 9 / 10).contains(&accepted.get()), "{} of {cases} were accepted", accepted.get());
}

#[test]
fn no_recipe_grammar_or_piece_library_panics_or_hangs() {
    try_mutants(recipes(), |text| clew::generate(text).map(|level| exercise(&level)).is_ok());
}

#[test]
fn no_level_file_does() {
    let files = small_levels().iter().map(json_of).chain(lone_rooms()).collect();
    try_mutants(files, |text| clew::load(text).map(|level| exercise(&level)).is_ok());
}

#[test]
fn no_save_does() {
    try_mutants(saves(), |text| {
        let Ok(mut game) = clew::resume(text) else { return false };
        drop((game.hint(), game.state()));
        while game.undo() {}
        assert_eq!((game.state().moves, game.cell()), (0, game.level().start_cell()));
        true
    });
}
