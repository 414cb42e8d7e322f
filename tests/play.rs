//! Walking, timed runs and saves.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::Direction::{self, *};
use clew::{Game, Level, Pickup, Scope, Settings};
use common::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::HashSet;

fn go(game: &mut Game, moves: &[Direction]) -> String {
    moves.iter().map(|&direction| game.go(direction).message).last().unwrap()
}

fn follow_hints(game: &mut Game) {
    for _ in 0..100_000 {
        let Some(direction) = game.hint() else { return };
        assert!(game.go(direction).moved);
    }
    panic!("the hints go round in circles");
}

fn state(game: &Game) -> Value {
    serde_json::to_value(game.state()).unwrap()
}

fn levels() -> impl Strategy<Value = Level> {
    let presets = ["delve", "classic", "loops", "relics", "small-keys", "forest"]
        .map(|preset| json!({ "generator": "dungeon", "preset": preset, "rooms": 35 }));
    let others =
        [json!({ "generator": "maze", "braid": 30 }), json!({ "generator": "ship" }), json!({ "generator": "chain" })];
    (prop::sample::select([&presets[..], &others].concat()), any::<u32>()).prop_map(|(mut recipe, seed)| {
        recipe["seed"] = json!(seed);
        generate(recipe)
    })
}

fn wandering() -> impl Strategy<Value = Vec<Direction>> {
    prop::collection::vec(prop::sample::select(Direction::ALL), 0..400)
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn the_provers_route_wins_cell_by_cell(level in levels()) {
        let mut game = level.play();
        for direction in level.moves_of(&level.prove().route.unwrap()) {
            prop_assert!(!game.won() && game.go(direction).moved);
        }
        prop_assert!(game.won());
    }

    #[test]
    fn hints_win_from_wherever_a_player_has_wandered(level in levels(), moves in wandering()) {
        let mut game = level.play();
        game.hint();
        moves.iter().for_each(|&direction| drop(game.go(direction)));
        follow_hints(&mut game);
        prop_assert!(game.won());
    }

    #[test]
    fn moves_replay_saves_resume_and_undo_goes_all_the_way_back(level in levels(), moves in wandering()) {
        let (mut game, mut replayed) = (level.play(), level.play());
        let mut states = vec![state(&game)];
        for direction in moves {
            if game.go(direction).moved {
                states.push(state(&game));
            }
        }
        game.moves().for_each(|direction| drop(replayed.go(direction)));
        prop_assert_eq!(state(&replayed), state(&game));
        let mut resumed = level.resume(game.save().unwrap()).unwrap();
        prop_assert_eq!(resumed.save().unwrap(), game.save().unwrap());
        while let Some(expected) = states.pop() {
            prop_assert_eq!(state(&resumed), expected);
            prop_assert_eq!(resumed.undo(), !states.is_empty());
        }
    }
}

#[test]
fn four_arrows_can_take_every_passage_of_any_hex() {
    for doors in 1..64 {
        let around = clew::Grid::Hex.steps().iter().enumerate().filter(|(side, _)| doors >> side & 1 == 1);
        let rooms: Vec<(i32, i32, &[&str])> =
            [(0, 0, &[][..])].into_iter().chain(around.map(|(_, cell)| (cell.0, cell.1, &[][..]))).collect();
        let mut game =
            load(&puzzle(&rooms, &(1..rooms.len()).map(|room| (0, "open", room)).collect::<Vec<_>>())).play();
        let mut entered = HashSet::new();
        for arrow in [North, East, South, West].repeat(3) {
            if game.go(arrow).moved {
                entered.insert(game.cell());
                game.undo();
            }
        }
        assert_eq!(entered.len(), rooms.len() - 1, "doors {doors:06b}");
    }
}

#[test]
fn four_arrows_can_take_every_door_along_a_walk() {
    let level = clew::generate(r#"{ "generator": "dungeon", "preset": "delve", "rooms": 40 }"#).unwrap();
    let mut game = level.play();
    for direction in level.moves_of(&level.prove().route.unwrap()) {
        game.go(direction);
        let room = level.room_at(game.cell());
        let mut reached = |directions: &[clew::Direction]| {
            let mut cells = HashSet::new();
            for &direction in directions {
                if game.go(direction).moved {
                    cells.insert(game.cell());
                    game.undo();
                }
            }
            cells.retain(|&cell| room.is_none() || level.room_at(cell) != room);
            cells
        };
        assert_eq!(reached(&[North, East, South, West].repeat(4)), reached(level.grid().directions()));
    }
}

#[test]
fn a_door_says_why_it_refuses() {
    for (door, message) in [
        ((0, "amber", 1), "Locked: needs the amber key."),
        ((0, "book|mitt+flute", 1), "Locked: needs the book key, or the mitt key and the flute key."),
        ((0, "small-lock", 1), "Locked: needs a small key."),
        ((1, "shortcut", 0), "It is barred from the other side."),
        ((1, "one-way", 0), "It opens only from the other side."),
        ((0, "blocked", 1), "This way is blocked."),
    ] {
        assert_eq!(go(&mut load(&puzzle(&[(0, 0, &[]), (1, 0, &[])], &[door])).play(), &[East]), message);
    }
}

#[test]
fn turning_back_in_a_corridor_spends_nothing() {
    let mut file = puzzle(&[(0, 0, &["*"]), (3, 0, &[])], &[(1, "small-lock", 0)]);
    file["doors"][0]["path"] = json!([[3, 0], [2, 0], [1, 0], [0, 0]]);
    let mut game = load(&file).play();
    go(&mut game, &[East, East, West, West]);
    assert_eq!((game.state().moves, game.state().small_keys), (4, 1));
    go(&mut game, &[East, East, East]);
    assert_eq!((game.won(), game.state().small_keys), (true, 0));
}

#[test]
fn a_tap_walks_round_a_lock_if_it_can_and_otherwise_up_to_it() {
    let rooms: [(i32, i32, &[&str]); 3] = [(0, 0, &["*"]), (0, 1, &[]), (1, 0, &[])];
    let way = |doors: &[_]| load(&puzzle(&rooms, doors)).play().way_to(clew::Cell(1, 0), false);
    assert_eq!(way(&[(0, "small-lock", 2), (0, "open", 1), (1, "open", 2)]), [SouthEast, NorthEast]);
    assert_eq!(way(&[(0, "amber", 2)]), [East]);
}

/// A row of rooms: the start, a buried idol, the shovel, a chalice in a labyrinth, and the goal.
fn vaults() -> Value {
    let mut file =
        puzzle(&[0, 1, 2, 3, 4].map(|q| (q, 0, &[][..])), &[0, 1, 2, 3].map(|room| (room, "open", room + 1)));
    file["id"] = json!("crypt");
    file["rooms"][1]["items"] = json!([{ "kind": "treasure", "name": "Idol", "stuck": "buried" }]);
    file["rooms"][2]["items"] = json!([{ "kind": "tool", "name": "shovel" }]);
    file["rooms"][3]["items"] = json!([{ "kind": "treasure", "name": "Chalice", "id": "t1", "maze": true }]);
    file
}

fn puzzle_seed(file: &Value, settings: Settings, attempts: usize) -> String {
    let mut game = load(file).play();
    game.configure(settings).unwrap();
    go(&mut game, &[East; 3]);
    for _ in 0..attempts {
        game.leave_puzzle();
        assert!(game.open_puzzle());
    }
    game.state().puzzle.unwrap().seed.unwrap()
}

#[test]
fn treasure_is_freed_by_its_tool_or_its_labyrinth_and_brought_out() {
    let mut game = load(&vaults()).play();
    assert_eq!(go(&mut game, &[East]), "The Idol is buried: it needs the shovel.");
    assert_eq!(go(&mut game, &[East, West]), "The shovel frees the Idol.");
    assert_eq!(go(&mut game, &[East, East]), "A labyrinth guards the Chalice.");
    game.configure(Settings { puzzle_size: 7, ..Settings::default() }).unwrap();
    assert!(game.open_puzzle());
    assert_eq!(game.puzzle().unwrap().level().maze().unwrap().walls.len(), 49);
    follow_hints(&mut game);
    let state = clew::resume(game.save().unwrap()).unwrap().state();
    assert_eq!((state.collected.join(" "), state.brought_out, state.finished), ("Idol t1".into(), 2, true));
}

#[test]
fn only_what_reached_a_way_out_in_time_is_brought_out() {
    let mut game = load(&vaults()).play();
    game.configure(Settings { timer: true, ..Settings::default() }).unwrap();
    go(&mut game, &[East, East, West]);
    game.tick(90_000);
    follow_hints(&mut game);
    for state in [game.state(), clew::resume(game.save().unwrap()).unwrap().state()] {
        assert_eq!((state.out_of_time, state.won, state.collected.len(), state.brought_out), (true, true, 1, 0));
    }
}

#[test]
fn a_pickups_labyrinth_belongs_to_its_scope() {
    let seed = |scope, attempts| {
        puzzle_seed(&vaults(), Settings { scope, player: "Kim".into(), ..Settings::default() }, attempts)
    };
    assert_eq!(
        [Scope::Pickup, Scope::Type, Scope::Player].map(|scope| seed(scope, 2)),
        ["pickup/crypt/t1", "type/chalice", "player/crypt/t1/kim"]
    );
    assert_ne!(seed(Scope::Attempt, 1), seed(Scope::Attempt, 2));
}

#[test]
fn a_pickup_with_an_id_can_be_renamed_and_another_level_has_other_labyrinths() {
    let (mut file, seed) = (vaults(), |file: &Value| puzzle_seed(file, Settings::default(), 1));
    file["id"] = Value::Null;
    let before = seed(&file);
    file["rooms"][3]["items"][0]["name"] = json!("Goblet");
    assert_eq!(seed(&file), before);
    file["rooms"][0]["cells"] = json!([[0, 0], [0, 1]]);
    assert_ne!(seed(&file), before);
    let parts = |level: &str, name: &str| {
        Pickup { level: level.into(), name: name.into(), ..Pickup::default() }.seed().unwrap()
    };
    assert_ne!(parts("a/b", "c"), parts("a", "b/c"));
}

#[test]
fn duplicate_persistence_keys_are_reported() {
    let mut file = vaults();
    assert!(load(&file).warnings().is_empty());
    file["rooms"][3]["items"][0] = json!({ "kind": "treasure", "name": "idol", "id": " " });
    assert_eq!(load(&file).warnings(), ["Duplicate pickup key \"idol\" in rooms 1 and 3: give each its own id."]);
}

#[test]
fn a_save_that_does_not_fit_is_refused() {
    let level = load(&vaults());
    let save = level.play().save().unwrap();
    let message = |result: clew::Result<Game>| result.err().unwrap().to_string();
    assert_eq!(
        message(clew::resume(save.replace(r#""moves":"""#, r#""moves":"644""#))),
        "save.moves: move 3 cannot be made on this level"
    );
    assert!(message(generate(json!({ "generator": "maze" })).resume(&save)).contains("another level"));
}
