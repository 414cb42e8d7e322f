//! The prover against brute force, and the cell-by-cell game against the prover.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{Level, Verdict};
use common::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::HashSet;

const KINDS: [&str; 20] = [
    "open",
    "open",
    "open",
    "open",
    "open",
    "open",
    "one-way",
    "one-way",
    "shortcut",
    "small-lock",
    "small-lock",
    "blocked",
    "a",
    "b",
    "a+b",
    "c|a+b",
    "open:a",
    "one-way:b",
    "shortcut:a|c",
    "small-lock:b",
];

const KEYS: &[&[&str]] = &[&[], &[], &[], &["*"], &["*"], &["*", "*"], &["**"], &["a"], &["b"], &["c", "*"]];

/// Up to twelve rooms in a patch of hexes, with a door or none on each shared side.
fn puzzles() -> impl Strategy<Value = Value> {
    let keys = prop::sample::select(KEYS);
    let door = prop::option::weighted(0.62, (prop::sample::select(&KINDS[..]), any::<bool>()));
    (2..5i32, 2..4i32, prop::collection::vec((keys, [door.clone(), door.clone(), door]), 12)).prop_map(
        |(width, height, spots)| {
            let rooms: Vec<_> =
                (0..width * height).map(|index| (index % width, index / width, spots[index as usize].0)).collect();
            let mut doors = Vec::new();
            for (from, &(q, r, _)) in rooms.iter().enumerate() {
                for (step, door) in [(1, 0), (0, 1), (-1, 1)].into_iter().zip(spots[from].1) {
                    if let Some(((kind, flipped), to)) =
                        door.zip(rooms.iter().position(|room| (room.0, room.1) == (q + step.0, r + step.1)))
                    {
                        doors.push(if flipped { (to, kind, from) } else { (from, kind, to) });
                    }
                }
            }
            puzzle(&rooms, &doors)
        },
    )
}

fn assert_agrees(level: &Level) -> Verdict {
    let (plan, proof) = (level.plan().unwrap(), level.prove());
    let exact = brute_force(plan);
    assert_eq!((proof.verdict, &proof.unreachable), (exact.verdict, &exact.unreachable));
    assert_eq!(proof.route.is_some(), exact.verdict != Verdict::Unwinnable);
    assert_eq!(proof.trap.is_some(), exact.verdict == Verdict::Trap);
    for (walk, wins) in [(&proof.route, true), (&proof.trap, false)] {
        let Some(walk) = walk else { continue };
        let end = State::after(plan, walk);
        assert_eq!((end.won, exact.hopeful[&end]), (wins, wins));
        let mut game = level.play();
        assert!(level.moves_of(walk).into_iter().all(|direction| game.go(direction).moved));
        assert_eq!((game.state().room, game.won(), game.hint()), (Some(clew::RoomId(end.room)), wins, None));
    }
    proof.verdict
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_prover_agrees_with_brute_force(level in puzzles()) {
        assert_agrees(&load(&level));
    }

    #[test]
    fn the_game_lets_through_just_what_the_rules_do(level in puzzles(), sides in prop::collection::vec(0..6usize, 40)) {
        let level = load(&level);
        let (plan, mut game) = (level.plan().unwrap(), level.play());
        let mut state = State::new(plan);
        for side in sides {
            let ends = [game.cell(), game.cell() + level.grid().steps()[side]];
            let Some(door) = plan.doors.iter().position(|door| ends.iter().all(|end| door.path.contains(end))) else { continue };
            let next = state.pass(plan, door as u32);
            let outcome = game.go(level.grid().directions()[side]);
            prop_assert_eq!(outcome.moved, next.is_some());
            prop_assert!(outcome.moved || !outcome.message.is_empty());
            state = next.unwrap_or(state);
            prop_assert_eq!((game.state().room, game.won()), (Some(clew::RoomId(state.room)), state.won));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_dungeon_with_one_door_changed_is_judged_exactly(seed: u32, door: prop::sample::Index, kind in prop::sample::select(&["one-way", "shortcut", "blocked", "small-lock"][..])) {
        let mut file = json_of(&generate(json!({ "generator": "dungeon", "preset": "classic", "rooms": 22, "seed": seed })));
        let doors = file["doors"].as_array_mut().unwrap();
        let door = door.index(doors.len());
        doors[door]["kind"] = json!(kind);
        assert_agrees(&load(&file));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_temple_with_one_small_key_moved_is_judged_exactly(seed: u32, from: prop::sample::Index, to in 0..22usize) {
        let mut file = json_of(&generate(json!({ "generator": "dungeon", "preset": "temple", "rooms": 22, "seed": seed })));
        let holders: Vec<_> = (0..22).filter(|&room| file["rooms"][room]["items"][0]["kind"] == "small-key").collect();
        file["rooms"][*from.get(&holders)]["items"] = json!([]);
        let mut items = file["rooms"][to]["items"].as_array().cloned().unwrap_or_default();
        items.push(json!({ "kind": "small-key" }));
        file["rooms"][to]["items"] = items.into();
        assert_agrees(&load(&file));
    }
}

#[test]
fn a_small_key_spent_on_an_empty_closet_loses_the_game() {
    let closet = |keys| {
        load(&puzzle(&[(0, 0, &["*"]), (0, 1, keys), (1, 0, &[])], &[(0, "small-lock", 1), (0, "small-lock", 2)]))
    };
    assert_eq!((assert_agrees(&closet(&[])), closet(&[]).prove().trap), (Verdict::Trap, Some(vec![0])));
    assert_eq!(assert_agrees(&closet(&["*"])), Verdict::Safe);
}

#[test]
fn a_trap_is_found_in_a_dungeon_with_far_too_many_states_to_search() {
    for seed in 0..10 {
        let level = generate(json!({ "generator": "dungeon", "rooms": 300, "seed": seed }));
        let (plan, mut file) = (level.plan().unwrap(), json_of(&level));
        let is_dead_end = |room| plan.doors.iter().filter(|door| door.from.0 == room || door.to.0 == room).count() == 1;
        let holds_key = |room: u32| plan.rooms[room as usize].items.iter().any(|item| item.kind == clew::ItemKind::Key);
        let pit = plan.doors.iter().position(|door| {
            door.kind == clew::DoorKind::Open
                && door.to.0 != plan.goal
                && is_dead_end(door.to.0)
                && !holds_key(door.to.0)
        });
        file["doors"][pit.unwrap()]["kind"] = json!("one-way");
        let proof = load(&file).prove();
        assert_eq!(
            (proof.verdict, proof.trap.unwrap().last().map(|&door| door as usize)),
            (Verdict::Trap, pit),
            "seed {seed}"
        );
    }
}

/// Rooms in a row, each with a key of its own, and one-way doors that defeat the quick test.
fn conveyor(rooms: usize) -> Value {
    let names: Vec<String> = (0..rooms).map(|room| format!("k{room}")).collect();
    let keys: Vec<[&str; 1]> = names.iter().map(|name| [name.as_str()]).collect();
    let cells: Vec<_> = (0..rooms).map(|room| (room as i32, 0, &keys[room][..])).collect();
    puzzle(&cells, &(1..rooms).map(|room| (room - 1, "one-way", room)).collect::<Vec<_>>())
}

#[test]
fn a_level_of_100_000_states_is_decided() {
    let proof = load(&conveyor(100_000)).prove();
    assert_eq!((proof.verdict, proof.route.unwrap().len()), (Verdict::Safe, 99_999));
}

#[test]
fn a_level_beyond_the_budget_is_undecided_and_never_guessed_safe() {
    // Forty keys off a hall can be gathered in any order, and the way on cannot be retraced.
    let names: Vec<String> = (0..40).map(|key| format!("k{key}")).collect();
    let keys: Vec<[&str; 1]> = names.iter().map(|name| [name.as_str()]).collect();
    let mut rooms: Vec<(i32, i32, &[&str])> =
        (0..40).flat_map(|at| [(at, 0, &[][..]), (at, 1, &keys[at as usize][..])]).collect();
    let mut doors: Vec<_> =
        (0..40).map(|at| (2 * at, "open", 2 * at + 1)).chain((1..40).map(|at| (2 * at - 2, "open", 2 * at))).collect();
    rooms.extend([(99, 99, &[][..]), (40, 0, &[])]);
    doors.push((78, "one-way", 81));
    let proof = load(&puzzle(&rooms, &doors)).prove();
    assert_eq!((proof.verdict, proof.route, proof.unreachable), (Verdict::Undecided, None, vec![80]));
}

#[test]
fn the_flowchart_lists_areas_in_an_order_that_opens_them() {
    let level = load(&puzzle(&[(0, 0, &["a"]), (0, 1, &["b"]), (1, 0, &[])], &[(0, "b", 2), (0, "a", 1)]));
    let areas: Vec<_> = level
        .flow()
        .iter()
        .map(|area| (area.parent, area.needs.concat().join(""), area.keys.join(""), area.goal))
        .collect();
    assert_eq!(
        areas,
        [
            (None, "".into(), "a".into(), false),
            (Some(0), "a".into(), "b".into(), false),
            (Some(0), "b".to_owned(), String::new(), true)
        ]
    );
}

#[test]
fn needs_hold_on_every_kind_of_door() {
    for kind in ["open", "one-way", "shortcut", "small-lock"] {
        let level = |keys| load(&puzzle(&[(0, 0, keys), (1, 0, &[])], &[(0, &format!("{kind}:hookshot"), 1)]));
        assert_eq!(assert_agrees(&level(&["*"])), Verdict::Unwinnable, "{kind}");
        assert_eq!(assert_agrees(&level(&["*", "hookshot"])), Verdict::Safe, "{kind}");
        assert_eq!(level(&["*", "hookshot"]).flow().len(), 2, "{kind}");
    }
}

/// The verdict on a small level, found by trying every move of the game itself.
fn by_playing(level: &Level) -> Verdict {
    let directions = level.grid().directions();
    let doors = || (0..level.doors().len() as u32).map(clew::DoorId);
    let mut walks = vec![Vec::new()];
    let mut known = HashSet::new();
    let mut moves = Vec::new();
    let mut wins = HashSet::new();
    while let Some(walk) = walks.pop() {
        let mut game = level.play();
        let mut from = None;
        for &direction in &walk {
            from = Some(summary(&game, doors()));
            game.go(direction);
        }
        let here = summary(&game, doors());
        moves.extend(from.map(|from| (from, here.clone())));
        if known.insert(here.clone()) {
            if game.won() {
                wins.insert(here);
            } else {
                walks.extend(directions.iter().map(|&direction| [&walk[..], &[direction]].concat()));
            }
        }
    }
    while let Some((from, _)) = moves.iter().find(|(from, to)| wins.contains(to) && !wins.contains(from)) {
        wins.insert(from.clone());
    }
    match wins.len() {
        0 => Verdict::Unwinnable,
        count if count < known.len() => Verdict::Trap,
        _ => Verdict::Safe,
    }
}

fn summary(game: &clew::Game, doors: impl Iterator<Item = clew::DoorId>) -> String {
    let rooms = game.level().rooms().iter().zip(0..);
    let taken: Vec<_> = rooms.map(|(room, id)| !room.items.is_empty() && game.has_taken(clew::RoomId(id), 0)).collect();
    let opened: Vec<_> = doors.map(|door| game.has_opened(door)).collect();
    format!("{:?} {taken:?} {opened:?} {}", game.cell(), game.state().small_keys)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn proof_and_play_agree_where_doors_share_an_edge(
        keys in prop::collection::vec(prop::sample::select(KEYS), 4),
        start in 0..3usize,
        doors in prop::collection::vec((0..3usize, prop::sample::select(&KINDS[4..]), any::<bool>()), 4..8),
    ) {
        let rooms: Vec<_> = keys.iter().zip(0..).map(|(&keys, x)| (x, 0, keys)).collect();
        let doors: Vec<_> = doors.iter().map(|&(at, kind, back)| if back { (at + 1, kind, at) } else { (at, kind, at + 1) }).collect();
        let mut file = puzzle(&rooms, &doors);
        (file["grid"], file["start"]) = (json!("square"), json!(start));
        let level = load(&file);
        let proof = level.prove();
        prop_assert_eq!(proof.verdict, by_playing(&level));
        for (walk, wins) in [(proof.route, true), (proof.trap, false)] {
            let Some(walk) = walk else { continue };
            let mut game = level.play();
            prop_assert!(level.moves_of(&walk).into_iter().all(|direction| game.go(direction).moved));
            prop_assert_eq!((game.won(), game.hint()), (wins, None));
        }
    }
}
