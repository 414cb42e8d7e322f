//! What a game maker needs from Rust: typed recipes, levels of one's own, events, and all that it takes to draw a game.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::Direction::*;
use clew::*;
use common::{generate as generated, json_of, load as loaded, puzzle};
use serde_json::{Value, json};

#[test]
fn a_typed_recipe_gives_the_level_of_its_json() {
    let choices = vec![Choice { step: 2, rule: "room-circuit".into(), rooms: vec![RoomId(0)] }];
    let rules = Grammar::load(PRESETS[Preset::Classic as usize].1).unwrap();
    let recipes: [Recipe; 4] = [
        MazeRecipe { seed: " crypt ".into(), algorithm: Algorithm::Prim, ..Default::default() }.into(),
        ShipRecipe { rooms: 100, route: Route::Linear, ..Default::default() }.into(),
        ChainRecipe { pieces: Some(Pieces::load(PIECES).unwrap()), ..Default::default() }.into(),
        DungeonRecipe { rules: Some(rules), choices, ..Default::default() }.into(),
    ];
    for recipe in recipes {
        let text = serde_json::to_string(&recipe).unwrap();
        let expected = json_of(&generate(&text).unwrap());
        assert_eq!(json_of(&generate(serde_json::from_str::<Recipe>(&text).unwrap()).unwrap()), expected);
        assert_eq!(json_of(&generate(recipe).unwrap()), expected);
    }
}

#[test]
fn a_typed_recipe_is_checked_before_any_work() {
    let huge =
        MazeRecipe { columns: 4096, rows: 4096, algorithm: Algorithm::Kruskal, braid: 101, ..Default::default() };
    let error = huge.into_recipe().unwrap_err();
    assert_eq!((error.code(), error.path()), (ErrorCode::Invalid, "recipe.braid".into()));
    assert_eq!(generate(DungeonRecipe { rooms: Some(2001), ..Default::default() }).unwrap_err().path(), "recipe.rooms");
}

#[test]
fn each_generators_defaults_are_its_bare_recipe_and_it_resets_only_its_own_fields() {
    for generator in GENERATORS {
        let bare = generated(json!({ "generator": generator.name }));
        assert_eq!(serde_json::to_value(generator.defaults()).unwrap(), json_of(&bare)["recipe"]);
        for name in generator.fields.iter().flat_map(|field| field.resets) {
            assert!(generator.fields.iter().any(|field| field.name == *name), "{name}");
        }
    }
}

#[test]
fn levels_and_plans_go_through_serde() {
    for generator in GENERATORS {
        let level = generated(json!({ "generator": generator.name }));
        let back: Level = serde_json::from_value(serde_json::to_value(&level).unwrap()).unwrap();
        assert_eq!(json_of(&back), json_of(&level));
        if let Some(plan) = level.plan() {
            let back: Plan = serde_json::from_str(&serde_json::to_string(plan).unwrap()).unwrap();
            assert_eq!(Level::from_plan(back).unwrap().plan(), Some(plan));
        }
    }
}

#[test]
fn a_plan_of_ones_own_is_checked_as_a_file_is() {
    let plan = |to, second: Cell| {
        let rooms = vec![Room::new(vec![Cell(0, 0)]), Room::new(vec![second])];
        let door = Door::open(RoomId(0), RoomId(to), vec![Cell(0, 0), Cell(1, 0)]);
        Level::from_plan(Plan::new(Grid::Square, RoomId(0), RoomId(1), rooms, vec![door]))
    };
    assert_eq!(plan(1, Cell(1, 0)).unwrap().prove().route, Some(vec![0]));
    assert_eq!(plan(7, Cell(1, 0)).unwrap_err().path(), "level.doors[0].to");
    assert_eq!(plan(1, Cell(0, 0)).unwrap_err().code(), ErrorCode::Geometry);
}

fn kinds(outcome: Outcome) -> String {
    let kind = |event| serde_json::to_value(event).unwrap()["kind"].as_str().unwrap().to_owned();
    outcome.events.iter().map(kind).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_move_reports_its_events_and_undo_takes_back_what_they_changed() {
    let rooms: [(i32, i32, &[&str]); 4] = [(0, 0, &[]), (-1, 0, &["amber", "**"]), (1, 0, &[]), (2, 0, &[])];
    let mut file = puzzle(&rooms, &[(0, "open", 1), (0, "amber", 2), (2, "small-lock", 3)]);
    file["grid"] = json!("square");
    file["rooms"][2]["items"] = json!([{ "kind": "treasure" }, { "kind": "treasure", "stuck": "buried" }]);
    let mut game = loaded(&file).play();
    assert_eq!(game.go(North).events, [Event::Refused { reason: Obstacle::Wall, door: None }]);
    assert_eq!(game.go(East).events, [Event::Refused { reason: Obstacle::Locked, door: Some(DoorId(1)) }]);
    assert_eq!(
        [West, East, East, East].map(|direction| kinds(game.go(direction))),
        [
            "moved entered found found",
            "moved entered",
            "moved opened entered found stuck",
            "moved opened entered won brought-out"
        ]
    );
    let marks = |game: &Game| {
        let opened = [1, 2].map(|door| game.has_opened(DoorId(door)));
        (
            opened,
            [0, 1].map(|index| game.has_taken(RoomId(2), index)),
            game.has_taken(RoomId(1), 0),
            game.state().small_keys,
        )
    };
    assert_eq!(marks(&game), ([true, true], [true, false], true, 1));
    assert!(game.undo() && game.undo());
    assert_eq!(marks(&game), ([false, false], [false, false], true, 2));
    assert!(game.has_seen(Place::Room(RoomId(3))) && !loaded(&file).play().has_seen_cell(Cell(1, 0)));
}

#[test]
fn walls_are_exactly_the_sides_that_cannot_be_crossed() {
    for generator in GENERATORS {
        let level = generated(json!({ "generator": generator.name }));
        let (grid, walls) = (level.grid(), level.walls());
        let distance = |a: [f64; 2], b: [f64; 2]| (a[0] - b[0]).hypot(a[1] - b[1]);
        let mut sides = 0;
        for cell in
            (-40..40).flat_map(|x| (-40..40).map(move |y| Cell(x, y))).filter(|&cell| level.place(cell).is_some())
        {
            for (&step, &direction) in grid.steps().iter().zip(grid.directions()) {
                let [here, there] = [cell, cell + step].map(|cell| grid.position(cell));
                assert!((distance(here, there) - 1.0).abs() < 1e-9);
                let middle = [(here[0] + there[0]) / 2.0, (here[1] + there[1]) / 2.0];
                let covers = |wall: &&Wall| {
                    distance(wall.from, middle) + distance(middle, wall.to) < distance(wall.from, wall.to) + 1e-9
                };
                assert_eq!(walls.iter().filter(covers).count(), usize::from(level.edge(cell, direction) == Edge::Wall));
                sides += 1;
            }
        }
        assert!(sides >= 100);
    }
}

#[test]
fn the_clock_is_right_at_any_frame_rate() {
    for hertz in [60, 120, 144] {
        let mut game = generated(json!({ "generator": "maze" })).play();
        (0..60 * hertz).for_each(|_| game.tick(1000.0 / f64::from(hertz)));
        [f64::NAN, -5.0].into_iter().for_each(|wrong| game.tick(wrong));
        assert_eq!(game.state().milliseconds, 60_000);
    }
}

#[test]
fn a_save_is_played_on_the_level_asked_or_refused() {
    let file = puzzle(&[(0, 0, &["amber"]), (1, 0, &[])], &[(0, "amber", 1)]);
    let mut game = loaded(&file).play();
    game.go(East);
    let resume_after = |place: &str, value: Value| {
        let mut edited = file.clone();
        *edited.pointer_mut(place).unwrap() = value;
        loaded(&edited).resume(game.save().unwrap())
    };
    for (place, value) in
        [("/doors/0/kind", json!("blocked")), ("/doors/0/needs", json!([["jade"]])), ("/goal", json!(0))]
    {
        assert_eq!(resume_after(place, value).unwrap_err().code(), ErrorCode::Mismatch, "{place}");
    }
    let renamed = resume_after("/rooms/1", json!({ "cells": [[1, 0]], "name": "Vault" })).unwrap();
    assert!(renamed.won() && renamed.level().rooms()[1].name.is_some());
}

#[test]
fn settings_that_a_save_could_not_hold_are_refused() {
    let mut game = generated(json!({ "generator": "ship" })).play();
    assert_eq!(
        game.configure(Settings { puzzle_size: 0, ..Settings::default() }).unwrap_err().path(),
        "settings.puzzleSize"
    );
    assert_eq!(game.settings(), &Settings::default());
}
