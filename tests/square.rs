//! Dungeons on squares: their geometry, set pieces, wording and the two presets.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{Cell, Door, DoorKind, Grid, ItemKind, Level, Place, Plan, RoomId, Verdict};
use common::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::HashSet;

fn preset(preset: &str, rooms: usize, seed: impl Into<Value>) -> Level {
    generate(json!({ "generator": "dungeon", "preset": preset, "rooms": rooms, "seed": seed.into() }))
}

fn grown(rules: &Value, rooms: usize, seed: u32) -> Level {
    generate(json!({ "generator": "dungeon", "rules": rules, "rooms": rooms, "seed": seed }))
}

fn grammar() -> Value {
    json!({
        "format": "clew-grammar", "version": 1, "grid": "square",
        "shapes": { "box": { "rectangle": [5, 3] } }, "kinds": { "hall": { "shapes": "box" } },
        "start": {
            "rooms": { "start": { "kind": "hall" }, "end": { "kind": "hall" } },
            "doors": { "way": { "from": "start", "to": "end" } }, "goal": "end",
        },
        "rules": { "room": {
            "match": { "rooms": { "a": {} } },
            "make": { "rooms": { "b": { "kind": "hall" } }, "doors": { "ab": { "from": "a", "to": "b" } } },
        } },
    })
}

/// A hex grammar with other shapes, among them a concave one and one with sockets in recesses.
fn squared(text: &str) -> Value {
    let shapes = [
        json!({ "rectangle": [3, 3] }),
        json!({ "rectangle": [5, 3] }),
        json!({ "rectangle": [2, 2] }),
        json!({ "rows": ["##..", "##..", "####", "####"] }),
        json!({ "rectangle": [4, 6] }),
        json!({ "rows": ["#D#..", "D#D..", "###D#", "####D", "##D##"] }),
    ];
    let mut file: Value = serde_json::from_str(text).unwrap();
    file["grid"] = json!("square");
    for (shape, new) in file["shapes"].as_object_mut().unwrap().values_mut().zip(shapes.iter().cycle()) {
        shape.clone_from(new);
    }
    file
}

/// No room touches another, even at a corner, and a corridor touches only what its path leads to.
fn assert_apart(level: &Level) {
    for (id, room) in level.plan().unwrap().each_room() {
        for cell in room.cells.iter().flat_map(|&cell| (0..9).map(move |at| cell + Cell(at % 3 - 1, at / 3 - 1))) {
            assert!(level.room_at(cell).is_none_or(|other| other == id), "room {id} of {level:?}");
        }
    }
    for door in level.doors() {
        for three in door.path.windows(3) {
            for beside in Grid::Square.steps().iter().map(|&step| three[1] + step).filter(|cell| !three.contains(cell))
            {
                // The way out of a socket in a recess runs along its own room.
                let is_own = |place| door.ends().map(Place::Room).contains(&place);
                assert!(level.place(beside).is_none_or(is_own), "{:?} of {level:?}", door.path);
            }
        }
    }
}

fn is_straight(door: &Door) -> bool {
    door.path.iter().all(|cell| cell.0 == door.path[0].0) || door.path.iter().all(|cell| cell.1 == door.path[0].1)
}

/// How many cells of wall a door has on each side of it, in one of its rooms.
fn flanks(level: &Level, inside: Cell, outside: Cell) -> [usize; 2] {
    let Cell(x, y) = outside - inside;
    [Cell(-y, x), Cell(y, -x)]
        .map(|along| (1..).take_while(|&far| level.room_at(inside + along * far) == level.room_at(inside)).count())
}

fn doors_from(plan: &Plan, room: RoomId, allowed: impl Fn(&Door) -> bool) -> std::collections::HashMap<RoomId, u32> {
    distances(room, |room| {
        let own = plan.doors.iter().filter(|door| door.ends().contains(&room) && allowed(door));
        own.map(|door| door.beyond(room)).collect()
    })
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_rules_of_hexes_grow_on_squares_and_keep_apart_after_every_step(seed: u32) {
        let files = ["circuits", "counters", "movers", "rivers"]
            .map(|name| std::fs::read_to_string(format!("tests/fixtures/files/{name}.json")).unwrap());
        for text in files.iter().map(String::as_str).chain(clew::PRESETS[..2].iter().map(|preset| preset.1)) {
            let level = grown(&squared(text), 40, seed);
            prop_assert_eq!((level.grid(), level.rooms().len()), (Grid::Square, 40));
            for step in 0..=level.steps() {
                let stage = level.at(step).unwrap();
                assert_sound(&stage);
                assert_apart(&stage);
            }
        }
    }

    #[test]
    fn no_choice_loses_a_temple_or_any_of_its_rooms(seed: u32, rooms in 5..22usize) {
        let exact = brute_force(preset("temple", rooms, seed).plan().unwrap());
        prop_assert_eq!((exact.verdict, exact.unreachable), (Verdict::Safe, vec![]));
    }
}

#[test]
fn the_presets_have_straight_short_corridors_and_doors_in_the_middle_of_walls() {
    for name in ["temple", "castle"] {
        let [mut doors, mut straight, mut centred, mut corridors] = [0; 4];
        for seed in 0..40 {
            let level = preset(name, 50, seed);
            assert_apart(&level);
            for door in level.doors() {
                let [before, after] = door.gate();
                let ends = [flanks(&level, door.path[0], door.path[1]), flanks(&level, after, before)];
                assert!(ends.iter().all(|flanks| flanks[0] > 0 && flanks[1] > 0 || flanks == &[0, 0]), "{level:?}");
                doors += 1;
                straight += usize::from(is_straight(door));
                centred += usize::from(ends.iter().any(|flanks| flanks[0] == flanks[1]));
                corridors += door.corridor().len();
            }
        }
        let shares = [straight, centred, corridors].map(|count| 100 * count / doors);
        assert!(shares[0] >= 99 && shares[1] >= 92 && shares[2] < 150, "{name}: {shares:?}");
    }
}

#[test]
fn rooms_split_and_slide_aside_and_steps_can_be_chosen() {
    let mut rules = squared(clew::PRESETS[0].1);
    rules["rules"]["split"]["match"]["where"] = json!(["a.tier == newest", "a.doors >= 3"]);
    let level = grown(&rules, 300, 1);
    let fired = |rule: &str| level.report().iter().any(|report| &*report.rule == rule && report.fired > 0);
    assert_eq!(["split", "wedge", "circuit", "loop"].map(fired), [true; 4]);
    // Going backwards winds from the checkpoints.
    for number in (1..=level.steps()).rev().step_by(7) {
        let [before, after] = [number - 1, number].map(|steps| level.at(steps).unwrap());
        let moved = (0..before.rooms().len()).filter(|&room| before.rooms()[room].cells != after.rooms()[room].cells);
        assert_eq!(level.step(number).unwrap().moved, moved.map(|room| room as u32).collect::<Vec<_>>());
    }
    assert!((1..=level.steps()).any(|number| !level.step(number).unwrap().moved.is_empty()));

    let offer = level.offers(5).unwrap().into_iter().find(|offer| &*offer.rule == "wedge").unwrap();
    let choices = json!([{ "step": 5, "rule": "wedge", "rooms": offer.sites[0] }]);
    let chosen =
        generate(json!({ "generator": "dungeon", "rules": rules, "rooms": 300, "seed": 1, "choices": choices }));
    assert_eq!(json!(chosen.step(5).unwrap().matched), json!(offer.sites[0]));
}

#[test]
fn a_start_with_several_loops_is_laid_out_and_may_be_the_whole_dungeon() {
    let mut rules = grammar();
    for [from, to] in [["end", "a"], ["a", "start"], ["a", "b"], ["b", "end"], ["b", "c"], ["c", "start"]] {
        rules["start"]["rooms"][to] = json!({ "kind": "hall" });
        rules["start"]["doors"][format!("{from}-{to}")] = json!({ "from": from, "to": to });
    }
    for seed in 0..30 {
        let level = grown(&rules, 5, seed);
        assert_eq!(level.doors().len(), 7);
        assert_apart(&level);
    }
    assert!(refusal(json!({ "generator": "dungeon", "rules": rules, "rooms": 4 })).contains("from 5 to 2000"));
}

#[test]
fn a_set_piece_keeps_its_sockets_and_markers_and_may_keep_its_way_up() {
    for turn in [true, false] {
        let mut rules = grammar();
        rules["shapes"]["dais"] = json!({ "rows": ["  t#\r", " ###x", " #D##"], "turn": turn });
        rules["kinds"]["dais"] = json!({ "shapes": "dais", "sealed": true });
        rules["start"]["rooms"]["end"]["kind"] = json!("dais");
        let mut ways = HashSet::new();
        for seed in 0..80 {
            let level = load(&json_of(&grown(&rules, 8, seed)));
            let room = &level.rooms()[1];
            let [outside, socket] = level.doors()[0].gate();
            let [throne, cross] = [0, 1].map(|marker| room.markers[marker].cell - socket);
            assert_eq!((room.cells.len(), &*room.markers[0].name, &*room.markers[1].name), (10, "t", "x"));
            assert_eq!((throne, Grid::Square.distance(throne, cross)), ((socket - outside) * 2, 3));
            ways.insert(cross);
        }
        assert_eq!(ways.len(), if turn { 8 } else { 1 });
        assert!(ways.contains(&Cell(2, -1)));
    }
}

#[test]
fn each_socket_takes_one_door_outward_and_items_keep_off_markers() {
    let mut rules = grammar();
    rules["shapes"]["box"] = json!({ "rows": ["..D..", ".###.", "D#f#D", ".###.", "..D.."] });
    rules["rules"]["room"]["make"]["rooms"]["b"]["items"] = json!([{ "kind": "enemy", "count": 3 }]);
    let level = grown(&rules, 30, 1);
    for door in level.doors() {
        let [from, to] = door.ends().map(|room| level.rooms()[room].markers[0].cell);
        assert_eq!((door.corridor().len(), Grid::Square.distance(from, to)), (1, 6));
    }
    assert!(level.rooms().iter().all(|room| room.items.iter().all(|item| item.cell != Some(room.markers[0].cell))));
    assert_ne!(level.start_cell(), level.rooms()[0].markers[0].cell);
}

#[test]
fn what_does_not_suit_the_grid_is_refused_with_a_way_out() {
    for (field, value, words) in [
        ("/regions", json!({}), "only hexes nest"),
        ("/grid", json!("hex"), "give the grammar \"grid\": \"square\""),
        ("/shapes/box", json!({ "hexagon": 1 }), "give a \"rectangle\""),
        ("/shapes/box", json!({ "rectangle": [2, 2], "rows": ["#"] }), "just one of"),
        ("/shapes/box", json!({ "rectangle": [2, 33] }), "from 1 to 32"),
        ("/shapes/box", json!({ "rows": ["#".repeat(33)] }), "32 × 32"),
        ("/shapes/box", json!({ "rows": ["###", "#D#", "###"] }), "row 2, column 2 has no straight way out"),
        ("/shapes/box", json!({ "rows": ["#.#"] }), "connected"),
        ("/shapes/box", json!({ "rows": ["..."] }), "no floor"),
        ("/shapes/box", json!({ "rows": ["\t#"] }), "tab"),
        ("/start/rooms/end/name", json!("Cell $(1 + "), "no \")\""),
        ("/shapes/box", json!({ "rows": [".#.", "###", ".D."] }), "there are enough in \"box\""),
        ("/start/rooms/end/name", json!("The $kye Vault"), "no key $kye"),
        ("/start/rooms/end/note", json!("$(nobody.doors)"), "nobody"),
        ("/start/rooms/end/properties", json!({ "a": { "$pick": [] } }), "1 to 64 values"),
    ] {
        let mut rules = grammar();
        let (parent, name) = field.rsplit_once('/').unwrap();
        rules.pointer_mut(parent).unwrap()[name] = value;
        let message = refusal(json!({ "generator": "dungeon", "rules": rules }));
        assert!(message.contains(words), "{message}");
    }
    assert!(refusal(json!({ "generator": "dungeon", "preset": "temple", "rooms": 4 })).contains("from 5 to 2000"));
}

#[test]
fn wording_is_dealt_and_computed_and_changes_nothing_else() {
    let mut rules = grammar();
    let make = &mut rules["rules"]["room"]["make"];
    make["keys"] = json!({ "$key": "gems" });
    make["rooms"]["b"] = json!({ "kind": "hall", "set": { "difficulty": "a.difficulty + 1" }, "items": [{ "kind": "key", "name": "$key" }] });
    let plain = grown(&rules, 14, 3);

    let make = &mut rules["rules"]["room"]["make"];
    make["rooms"]["b"]["name"] = json!(["Red", "Green", "Blue"]);
    make["rooms"]["b"]["note"] = json!("Depth $(b.difficulty), for $5.");
    make["rooms"]["b"]["properties"] = json!({ "gold": "$(max(b.difficulty, 0) * 10)", "die": "$(1..6)", "mood": { "$pick": ["damp", 2] }, "as": { "is": "$key" } });
    make["rooms"]["b"]["items"][0]["note"] = json!("The $key key.");
    make["doors"]["ab"]["name"] = json!("Door $(count)");
    make["doors"]["ab"]["secret"] = json!(true);
    rules["kinds"]["hall"]["names"] = json!({ "Porch": "Cold.", "Lobby": ["Warm."] });
    let level = load(&json_of(&grown(&rules, 14, 3)));

    assert!(level.rooms().iter().zip(plain.rooms()).all(|(room, plain)| room.cells == plain.cells));
    let file = json_of(&level);
    let (first, rest) = file["rooms"].as_array().unwrap().split_at(2);
    let named: HashSet<_> = first.iter().map(|room| format!("{} {}", room["name"], room["note"])).collect();
    assert_eq!(named, [r#""Porch" "Cold.""#.into(), r#""Lobby" "Warm.""#.into()].into());
    assert!(rest.chunks(3).all(|round| round.iter().map(|room| &room["name"]).collect::<HashSet<_>>().len() == 3));
    for (room, count) in rest.iter().zip(3..) {
        let [depth, own, key] = [&room["difficulty"], &room["properties"], &room["items"][0]];
        assert_eq!(room["note"], format!("Depth {depth}, for $5."));
        assert_eq!((&own["gold"], &own["as"]), (&json!(10 * depth.as_i64().unwrap()), &json!({ "is": "$key" })));
        assert!((1..=6).contains(&own["die"].as_i64().unwrap()) && (own["mood"] == "damp" || own["mood"] == 2));
        assert_eq!(key["note"], format!("The {} key.", key["name"].as_str().unwrap()));
        let door = &file["doors"][count - 2];
        assert_eq!((&door["name"], &door["secret"]), (&json!(format!("Door {count}")), &json!(true)));
    }
}

#[test]
fn a_temple_is_built_as_the_manual_says() {
    for (rooms, seed) in [7, 10, 20, 35, 50, 120].into_iter().flat_map(|rooms| (0..15).map(move |seed| (rooms, seed))) {
        let level = preset("temple", rooms, seed);
        let plan = level.plan().unwrap();
        let count = |kind| plan.doors.iter().filter(|door| door.kind == kind).count();
        assert_eq!(
            count(DoorKind::SmallLock),
            plan.items().filter(|(_, item)| item.kind == ItemKind::SmallKey).count()
        );
        assert!(plan.doors.iter().any(|door| door.kind == DoorKind::Shortcut && door.to == plan.start_room()));
        let room_of = |name: &str| plan.items().find(|(_, item)| item.title() == name).unwrap().0;
        let boss = plan.each_room().find(|(_, room)| room.is("boss")).unwrap().0;
        let is_unlocked = |door: &Door| door.needs.is_empty();
        assert!(
            !doors_from(plan, plan.start_room(), |door| !door.ends().contains(&boss)).contains_key(&plan.goal_room())
        );
        assert!(plan.doors.iter().any(|door| door.to == boss && door.needs == [["boss".into()]]));

        // Before the item, one can meet the mini-boss and see a door that needs it, but not get the boss key.
        let early = doors_from(plan, plan.start_room(), is_unlocked);
        let (_, item) =
            plan.items().find(|(room, item)| item.kind == ItemKind::Key && early.contains_key(room)).unwrap();
        assert!(early.contains_key(&room_of("mini-boss")) && !early.contains_key(&room_of("boss")), "{level:?}");
        assert!(
            plan.doors
                .iter()
                .any(|door| early.contains_key(&door.from) && door.needs == [[item.name.clone().unwrap()]])
        );
    }
}

#[test]
fn the_largest_temples_are_proved_without_a_spare_key() {
    for seed in 0..4 {
        assert_sound(&preset("temple", 2000, seed));
    }
}

#[test]
fn a_castle_is_named_and_looped_and_needs_no_secret() {
    for (rooms, seed) in [8, 12, 20, 50].into_iter().flat_map(|rooms| (0..15).map(move |seed| (rooms, seed))) {
        let level = preset("castle", rooms, seed);
        let plan = level.plan().unwrap();
        assert!(plan.rooms.iter().all(|room| room.name.is_some() && room.note.is_some() && room.cells.len() >= 9));
        let names: HashSet<_> = plan.rooms.iter().map(|room| &room.name).collect();
        assert!(rooms > 12 || names.len() == rooms, "{level:?}");
        assert!(plan.doors.iter().filter(|door| door.kind == DoorKind::Locked).all(|door| door.note.is_some()));
        let tells_of = |key: &clew::Item| key.note.as_ref().is_some_and(|note| note.contains(key.title()));
        assert!(plan.items().all(|(_, item)| item.kind != ItemKind::Key || tells_of(item)));
        assert!(plan.doors.len() >= rooms && plan.doors.iter().any(|door| door.secret));

        let mut open = plan.clone();
        open.doors.retain(|door| !door.secret);
        let proof = Level::from_plan(open).unwrap().prove();
        assert_eq!(proof.verdict, Verdict::Safe);
        assert!(proof.unreachable.iter().all(|&room| plan.rooms[room as usize].is("hideaway")));
    }
}
