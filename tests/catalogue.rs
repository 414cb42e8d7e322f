//! Recipes and the levels that they must give on every platform and in every release, and files that must go on opening.
//!
//! This runs natively and in the browser. `CLEW_BLESS=1 cargo test --test catalogue` fills in a new entry.

use clew::{Level, Map};
use std::fmt::Write;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

const CATALOGUE: &str = include_str!("fixtures/catalogue.txt");

/// A few facts, the checksum of the whole file, and for a small level its picture.
fn describe(level: &Level) -> String {
    let checksum = crc32fast::hash(level.to_json().as_bytes());
    let mut text = format!("{} {} steps. CRC-32 {checksum:08x}.\n", level.summary(), level.steps());
    match level.map() {
        Map::Maze(maze) if maze.walls.len() <= 100 => {
            writeln!(text, "{}", "_".repeat(2 * maze.columns as usize + 1)).unwrap();
            for (cell, walls) in (0..).zip(&maze.walls) {
                let end = [(maze.start, ['s', 'S']), (maze.goal, ['g', 'G'])].into_iter().find(|(end, _)| *end == cell);
                text.push_str(if cell % maze.columns == 0 { "|" } else { "" });
                text.extend([
                    end.map_or([' ', '_'], |(_, marks)| marks)[usize::from(walls & 4 != 0)],
                    if walls & 2 != 0 { '|' } else { '.' },
                ]);
                text.push_str(if (cell + 1) % maze.columns == 0 { "\n" } else { "" });
            }
        }
        Map::Plan(plan) if plan.rooms.len() <= 20 => {
            for (room, index) in plan.rooms.iter().zip(0..) {
                let name = room.piece.as_deref().or(room.shape.as_deref()).unwrap_or("room");
                write!(
                    text,
                    "{index}: {} {name} at {},{}",
                    room.kind.as_deref().unwrap(),
                    room.cells[0].0,
                    room.cells[0].1
                )
                .unwrap();
                room.items.iter().for_each(|item| write!(text, ", {}", item.title()).unwrap());
                plan.doors
                    .iter()
                    .filter(|door| door.from == index)
                    .for_each(|door| write!(text, "; {} to {}", door.kind.word(), door.to).unwrap());
                text.push('\n');
            }
        }
        _ => {}
    }
    text
}

#[test]
fn every_recipe_gives_its_level() {
    let entries: Vec<_> = CATALOGUE
        .split("\n\n")
        .map(|entry| entry.trim_end().split_once('\n').unwrap_or((entry.trim_end(), "")))
        .collect();
    assert!(entries.len() > 30);
    let mut blessed = Vec::new();
    for (recipe, expected) in entries {
        let actual = describe(&clew::generate(recipe).unwrap());
        assert!(
            actual.trim_end() == expected || expected.is_empty() && std::env::var("CLEW_BLESS").is_ok(),
            "{recipe} now gives\n{actual}"
        );
        blessed.push(format!("{recipe}\n{actual}"));
    }
    if std::env::var("CLEW_BLESS").is_ok() {
        std::fs::write("tests/fixtures/catalogue.txt", blessed.join("\n")).unwrap();
    }
}

#[test]
fn the_seed_of_a_known_key_is_pinned() {
    assert_eq!(clew::seed_number("bp_pickup_test_c_1"), 2125975711);
}

#[test]
fn stored_files_of_version_1_open_whole() {
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    for file in [
        include_str!("fixtures/v1/dungeon.json"),
        include_str!("fixtures/v1/maze.json"),
        include_str!("fixtures/v1/by-hand.json"),
    ] {
        assert_eq!(json(&clew::load(file).unwrap().to_json()), json(file));
    }
    let save = include_str!("fixtures/v1/save.json");
    let game = clew::resume(save).unwrap();
    assert_eq!((json(&game.save()), game.state().collected.join(" ")), (json(save), "idol-1 chalice-1".into()));
    assert_eq!(clew::load(include_str!("fixtures/v1/maze.json")).unwrap().key(), "9c62344e09b67bd3");
    for (generator, field, file, checksum) in [
        ("dungeon", "rules", include_str!("fixtures/v1/grammar.json"), 0xce6e_339e),
        ("chain", "pieces", include_str!("fixtures/v1/pieces.json"), 0xaf88_2a30),
    ] {
        let level = clew::generate(&format!(r#"{{"generator":"{generator}","{field}":{file}}}"#)).unwrap();
        assert_eq!(
            crc32fast::hash(serde_json::to_string(&level.plan().unwrap().rooms).unwrap().as_bytes()),
            checksum,
            "{field}"
        );
    }
}
