//! The prover against brute force, and the cell-by-cell game against the prover.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{Design, FindingCode, Level, Verdict};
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

/// A tree of up to 13 rooms with more doors across it, rich in drops and in keys that may be left behind.
fn designs() -> impl Strategy<Value = Value> {
    let tree = ["open", "open", "open", "open", "open", "one-way", "small-lock", "shortcut", "a", "b", "c|d", "a+b|d"];
    let across = [
        "one-way",
        "one-way",
        "one-way",
        "shortcut",
        "shortcut",
        "small-lock",
        "a",
        "c",
        "d",
        "one-way:b",
        "shortcut:c",
    ];
    let keys: &[&[&str]] = &[&[], &[], &["*"], &["*"], &["a"], &["b"], &["c"], &["d"], &["a", "*"]];
    let room = (any::<prop::sample::Index>(), prop::sample::select(tree.to_vec()), prop::sample::select(keys));
    let door = (any::<prop::sample::Index>(), any::<prop::sample::Index>(), prop::sample::select(across.to_vec()));
    (prop::collection::vec(room, 7..14), prop::collection::vec(door, 3..9)).prop_map(|(rooms, more)| {
        let count = rooms.len();
        let mut doors: Vec<_> = (1..count).map(|room| (rooms[room].0.index(room), rooms[room].1, room)).collect();
        doors.extend(
            more.iter()
                .map(|(from, to, kind)| (from.index(count), *kind, to.index(count)))
                .filter(|door| door.0 != door.2),
        );
        let mut graph = puzzle(&rooms.iter().map(|room| (0, 0, room.2)).collect::<Vec<_>>(), &doors);
        graph["rooms"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|room| _ = room.as_object_mut().unwrap().remove("cells"));
        graph
    })
}

/// The rooms that some play which can still win, and has not, has neither entered nor can enter.
fn missable(plan: &clew::Plan, exact: &BruteForce) -> Vec<u32> {
    let moves =
        |state: &State| (0..plan.doors.len() as u32).filter_map(|door| state.pass(plan, door)).collect::<Vec<_>>();
    let mut before: std::collections::HashMap<State, Vec<&State>> = Default::default();
    for state in exact.hopeful.keys() {
        moves(state).into_iter().for_each(|next| before.entry(next).or_default().push(state));
    }
    let is_missable = |&room: &u32| {
        let mut stack: Vec<&State> = exact.hopeful.keys().filter(|state| state.room == room).collect();
        let mut can_enter: HashSet<&State> = stack.iter().copied().collect();
        while let Some(state) = stack.pop() {
            stack.extend(before.get(state).into_iter().flatten().filter(|earlier| can_enter.insert(earlier)));
        }
        let (mut stack, mut seen) = (vec![State::new(plan)], HashSet::new());
        while let Some(state) = stack.pop() {
            if state.room != room && !state.won && seen.insert(state.clone()) {
                stack.extend(moves(&state));
            }
        }
        seen.iter().any(|state| exact.hopeful[state] && !can_enter.contains(state))
    };
    (0..plan.rooms.len() as u32).filter(|room| !exact.unreachable.contains(room)).filter(is_missable).collect()
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn designs_are_proved_and_reviewed_as_brute_force_would(graph in designs()) {
        let design = Design::read(graph.to_string()).unwrap();
        let plan = design.plan().unwrap();
        let (proof, findings) = design.reviewing(Default::default()).unwrap().finish();
        let exact = brute_force(plan);
        prop_assert_eq!((proof.verdict, &proof.unreachable), (exact.verdict, &exact.unreachable));
        if let Some(route) = &proof.route {
            prop_assert!(State::after(plan, route).won);
        }
        if let Some(trap) = &proof.trap {
            let hopes = [&trap[..trap.len() - 1], trap].map(|walk| exact.hopeful[&State::after(plan, walk)]);
            prop_assert_eq!(hopes, [true, false], "it is lost at its last door");
        }
        let of = |code| findings.iter().filter(move |finding| finding.code == code);
        let mut missed: Vec<u32> = of(FindingCode::Missable).flat_map(|finding| &finding.rooms).map(|room| room.0).collect();
        missed.sort();
        prop_assert_eq!(missed, missable(plan, &exact));
        for name in ["a", "b", "c", "d"] {
            let mut without = plan.clone();
            without.rooms.iter_mut().for_each(|room| room.items.retain(|item| item.name.as_deref() != Some(name)));
            let is_found = plan.items().any(|(room, item)| item.title() == name && !exact.unreachable.contains(&room.0));
            let is_used = plan.doors.iter().flat_map(|door| door.needs.concat()).any(|key| *key == *name);
            let is_skippable = is_found && is_used && brute_force(&without).verdict != Verdict::Unwinnable;
            prop_assert_eq!(of(FindingCode::SkippableKey).any(|finding| finding.key.as_deref() == Some(name)), is_skippable);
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

/// A graph of a hall with so many closets, each behind a door of this kind and with these keys, and then more text.
fn hall(closets: usize, closet: impl Fn(usize) -> String, rest: &str) -> Design {
    let closets: String = (0..closets).map(closet).collect();
    Design::read(format!("digraph {{ hall [start=true]; {closets} {rest} }}")).unwrap()
}

#[test]
fn one_small_lock_among_a_hundred_optional_keys_is_decided() {
    let closet = |at| format!("c{at} [keys=k{at}]; hall -> c{at}; hall -> v{at} [needs=k{at}];");
    let level = |rest| hall(100, closet, &format!("c7 [small_keys=1]; goal [goal=true]; {rest}")).prove().verdict;
    assert_eq!(level(r#"hall -> pit [kind="small-lock"]; hall -> goal [kind="small-lock"]"#), Verdict::Trap);
    assert_eq!(level(r#"hall -> mid [kind="small-lock"]; mid -> goal [kind="one-way"]"#), Verdict::Safe);
}

/// Every choice of 15 locks among 30 is a different play, and all of them win.
fn too_many_choices(rest: &str) -> Design {
    hall(
        30,
        |at| format!(r#"hall -> c{at} [kind="small-lock"];"#),
        &format!("hall [small_keys=15]; goal [goal=true]; {rest}"),
    )
}

#[test]
fn a_level_beyond_the_budget_is_undecided_with_its_route_and_never_guessed_safe() {
    let design = too_many_choices(r#"island; hall -> ledge [kind="one-way"]; ledge -> goal"#);
    let mut inquiry = design.proving(Default::default()).unwrap();
    let spent: Vec<u32> = std::iter::from_fn(|| inquiry.advance()).collect();
    assert!(spent.len() > 100 && spent.is_sorted() && spent.last() > Some(&90));
    let proof = inquiry.finish();
    assert_eq!((proof.verdict, proof.route, proof.unreachable), (Verdict::Undecided, Some(vec![30, 31]), vec![32]));
}

#[test]
fn a_goal_out_of_all_reach_is_unwinnable_however_many_the_plays() {
    assert_eq!(too_many_choices(r#"hall -> goal [needs="nothing"]"#).prove().verdict, Verdict::Unwinnable);
}

#[test]
fn more_effort_decides_more() {
    let closet = |at| format!(r#"hall -> c{at} [kind="small-lock"];"#);
    let design = hall(19, closet, r#"hall [small_keys=8]; hall -> ledge [kind="one-way"]; ledge -> goal"#);
    let verdict = |effort| design.proving(clew::ProofOptions { effort }).unwrap().finish().verdict;
    assert_eq!([verdict(1), verdict(10)], [Verdict::Undecided, Verdict::Safe]);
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
