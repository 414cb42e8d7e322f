//! Each power of the rule language, shown by a small grammar of its own, and the refusals of wrong ones.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{DoorKind, ItemKind, Level, Plan, Verdict};
use common::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// A grammar with these rules and any further fields. It has a rule `room` too, which adds one.
fn grammar(rules: Value, more: Value) -> Value {
    let mut grammar = json!({
        "format": "clew-grammar", "version": 1,
        "shapes": { "pair": [[0, 0], [1, 0]], "round": { "hexagon": 1 } },
        "kinds": { "hall": { "shapes": ["pair", "dot"] }, "great": { "shapes": "round" }, "vault": { "shapes": "pair", "sealed": true } },
        "start": { "rooms": { "start": { "kind": "hall" }, "f": { "kind": "hall" } }, "doors": { "sf": { "from": "start", "to": "f", "marks": "spine" } }, "goal": "f" },
        "rules": rules,
    });
    grammar["rules"]["room"] = json!({ "match": { "rooms": { "a": {} } }, "make": { "rooms": { "b": { "kind": "hall" } }, "doors": { "ab": { "from": "a", "to": "b" } } } });
    more.as_object().unwrap().iter().for_each(|(field, value)| grammar[field] = value.clone());
    grammar
}

/// The levels of several seeds, all of them sound.
fn grown(grammar: &Value, rooms: u32) -> Vec<Level> {
    let level = |seed| generate(json!({ "generator": "dungeon", "rules": grammar, "rooms": rooms, "seed": seed }));
    (0..8).map(level).inspect(assert_sound).collect()
}

fn each_plan(grammar: &Value, rooms: u32, check: impl Fn(&Plan)) {
    grown(grammar, rooms).iter().for_each(|level| check(level.plan().unwrap()));
}

fn vault() -> Value {
    json!({ "match": { "rooms": { "a": {} } }, "make": {
        "keys": { "$k": "gems" }, "rooms": { "a": { "items": [{ "kind": "key", "name": "$k" }] }, "v": { "kind": "vault" } },
        "doors": { "av": { "from": "a", "to": "v", "kind": "locked", "needs": [["$k"]] } } } })
}

fn requiring(rules: Value) -> Value {
    json!({ "phases": [{ "name": "some", "until": 6, "rules": ["room"] }, { "name": "rest", "require": rules, "rules": ["room"] }] })
}

#[test]
fn a_rule_locks_another_door_with_the_key_that_it_matched() {
    let again = json!({
        "match": { "rooms": { "a": {}, "v": { "kind": "vault" }, "b": {} },
            "doors": { "av": { "from": "a", "to": "v", "key": "$same" }, "ab": { "from": "a", "to": "b", "kind": "open" } } },
        "make": { "rooms": { "w": { "kind": "vault" } }, "doors": { "bw": { "from": "b", "to": "w", "kind": "locked", "needs": [["$same"]] } } } });
    let mut phases = requiring(json!(["vault", "again"]));
    phases["phases"][0]["until"] = json!(2);
    phases["start"] = json!({ "rooms": { "start": { "kind": "hall" }, "f": { "kind": "hall" } }, "doors": { "sf": { "from": "start", "to": "f" } }, "goal": "f" });
    each_plan(&grammar(json!({ "vault": vault(), "again": again }), phases), 12, |plan| {
        let locks: Vec<_> = plan.doors.iter().filter(|door| door.kind == DoorKind::Locked).collect();
        assert!(locks.len() == 2 && locks[0].needs == locks[1].needs && locks[0].from.0 != locks[1].from.0);
    });
}

#[test]
fn difficulty_rises_from_the_matched_room_and_conditions_read_it() {
    let deeper = json!({ "match": { "rooms": { "a": {} }, "where": "a.difficulty < 3" }, "make": {
        "rooms": { "b": { "kind": "hall", "set": { "difficulty": "a.difficulty + 1" } } }, "doors": { "ab": { "from": "a", "to": "b" } } } });
    each_plan(
        &grammar(json!({ "deeper": deeper }), json!({ "phases": [{ "name": "all", "rules": ["deeper"] }] })),
        40,
        |plan| {
            let difficulty = |room: u32| own::<i32>(&plan.rooms[room as usize], "difficulty");
            assert!(plan.doors[1..].iter().all(|door| difficulty(door.to.0) == difficulty(door.from.0) + 1));
            assert_eq!((0..40).map(difficulty).max(), Some(3));
        },
    );
}

#[test]
fn expressions_follow_the_usual_precedence() {
    let cases = [
        ("1 + 2 * 3", 7),
        ("(1 + 2) * 3", 9),
        ("7 - 2 - 1", 4),
        ("-7 / 2", -3),
        ("7 % 4", 3),
        ("1 / 0", 0),
        ("min(3, 9) + max(3, 9)", 12),
        ("1 < 2 and 2 <= 2 and 3 != 4", 1),
        ("0 and 0 or 1", 1),
        ("2 + 2 .. 4", 4),
        ("Rooms - COUNT", 10),
        ("walk(a, b) + ab.corridor * 0", 1),
        ("2147483647 + 1", i32::MAX),
    ];
    for (expression, value) in cases {
        let set = json!({ "match": { "rooms": { "a": {}, "b": {} }, "doors": { "ab": { "from": "a", "to": "b" } } }, "make": { "rooms": { "a": { "set": { "difficulty": expression } } } } });
        let rules = grammar(
            json!({ "set": set }),
            json!({ "phases": [{ "name": "all", "require": ["set"], "rules": ["room"] }] }),
        );
        assert_eq!(own::<i32>(&grown(&rules, 12)[0].plan().unwrap().rooms[0], "difficulty"), value, "{expression}");
    }
}

#[test]
fn a_loop_laid_first_is_grown_apart() {
    let rules = json!({
        "loop": { "match": { "rooms": { "a": {}, "b": {} }, "doors": { "ab": { "from": "a", "to": "b" } } },
            "make": { "rooms": { "c": { "kind": "hall" } }, "doors": { "bc": { "from": "b", "to": "c" }, "ca": { "from": "c", "to": "a" } } } },
        "wedge": { "match": { "rooms": { "a": {}, "b": {} }, "doors": { "ab": { "from": "a", "to": "b" } }, "prefer": "ab.corridor" },
            "make": { "rooms": { "c": { "kind": "great" } }, "doors": { "ac": { "from": "a", "to": "c" }, "cb": { "from": "c", "to": "b" } }, "remove": "ab" } } });
    let phases = json!({ "phases": [{ "name": "loop", "require": ["loop"], "times": 0 }, { "name": "spread", "rules": ["wedge"] }] });
    for level in grown(&grammar(rules, phases), 30) {
        let plan = level.plan().unwrap();
        assert!(
            (0..30).all(|room| plan.doors.iter().filter(|door| door.from.0 == room || door.to.0 == room).count() == 2),
            "it is one ring"
        );
        let span = |plan: &Plan| {
            (0..3)
                .map(|room| plan.rooms[room].cells[0] - plan.rooms[(room + 1) % 3].cells[0])
                .map(|gap| gap.0.abs() + gap.1.abs())
                .sum::<i32>()
        };
        assert!(span(plan) > 2 * span(level.at(1).unwrap().plan().unwrap()));
    }
}

#[test]
fn a_split_shares_doors_that_the_rule_did_not_match() {
    let rules = json!({
        "spoke": { "match": { "rooms": { "a": { "kind": "great" } } }, "make": { "rooms": { "b": { "kind": "hall" } }, "doors": { "ab": { "from": "a", "to": "b" } } } },
        "split": { "match": { "rooms": { "a": { "kind": "great" } } }, "make": { "rooms": { "b": { "split": "a" } }, "doors": { "ab": { "from": "a", "to": "b" } } } } });
    let more = json!({ "start": { "rooms": { "start": { "kind": "great" } }, "goal": "start" },
        "phases": [{ "name": "spokes", "until": 5, "rules": ["spoke"] }, { "name": "split", "require": ["split"], "rules": ["room"] }] });
    for level in grown(&grammar(rules, more), 12) {
        let after = level.at(5).unwrap();
        let plan = after.plan().unwrap();
        for half in [0, 5] {
            assert_eq!(plan.doors.iter().filter(|door| door.from.0 == half || door.to.0 == half).count(), 3);
            assert_eq!(plan.rooms[half as usize].cells.len(), 7);
        }
    }
}

#[test]
fn each_coarse_room_becomes_a_dungeon_that_keeps_its_doors_and_locks() {
    let more = json!({ "phases": [{ "name": "map", "require": ["vault"], "rules": ["room"] }], "regions": { "phases": [{ "name": "inside", "rules": ["room", "vault"] }] } });
    let mut rules = grammar(json!({ "vault": vault() }), more);
    rules["kinds"]["vault"]["sealed"] = json!(false);
    for level in grown(&rules, 400) {
        let (plan, map) = (level.plan().unwrap(), level.regions().unwrap().plan().unwrap());
        let region = |room: u32| plan.rooms[room as usize].region.unwrap().0;
        let borders: Vec<_> = plan.doors.iter().filter(|door| region(door.from.0) != region(door.to.0)).collect();
        assert_eq!((plan.rooms.len(), map.rooms.len()), (400, 8));
        assert!(
            borders
                .iter()
                .map(|door| (region(door.from.0), region(door.to.0), &door.needs))
                .eq(map.doors.iter().map(|door| (door.from.0, door.to.0, &door.needs)))
        );
        assert!(
            borders
                .iter()
                .all(|door| plan.rooms[door.from.0 as usize].is("gateway")
                    && plan.rooms[door.to.0 as usize].is("gateway"))
        );
        let keys: Vec<_> = plan.items().map(|(_, key)| key.title()).collect();
        assert_eq!(keys.len(), keys.iter().collect::<BTreeSet<_>>().len(), "no key's name comes twice");
        let filling: Vec<_> =
            (8..=level.steps()).map(|step| level.step(step).unwrap()).map(|step| region(step.matched[0])).collect();
        assert!(filling.is_sorted() && level.step(7).unwrap().rule == "regions".into());
    }
}

#[test]
fn a_lock_takes_the_book_or_two_powers_of_one_relic() {
    let power = |name| json!({ "kind": "key", "name": name, "relic": "crown" });
    let either = json!({ "match": { "rooms": { "a": {} } }, "make": {
        "rooms": { "l": { "kind": "vault", "items": [{ "kind": "key", "name": "book" }] }, "r": { "kind": "vault", "items": [power("mitt"), power("flute")] }, "v": { "kind": "vault" } },
        "doors": { "al": { "from": "a", "to": "l" }, "ar": { "from": "a", "to": "r" }, "av": { "from": "a", "to": "v", "kind": "locked", "needs": [["book"], ["mitt", "flute"]] } },
        "goal": "v" } });
    for level in grown(&grammar(json!({ "either": either }), requiring(json!(["either"]))), 12) {
        let verdict_without = |missing: &[&str]| {
            let renamed = missing
                .iter()
                .fold(level.to_json(), |text, key| text.replace(&format!(r#""name":"{key}""#), r#""name":"dust""#));
            clew::load(&renamed).unwrap().prove().verdict
        };
        assert_eq!(
            [&["book"][..], &["mitt"], &["book", "flute"]].map(verdict_without),
            [Verdict::Safe, Verdict::Safe, Verdict::Unwinnable]
        );
    }
}

#[test]
fn small_keys_give_a_choice_that_cannot_lose() {
    let rules = json!({
        "spare": { "match": { "rooms": { "a": {} } }, "make": { "rooms": { "a": { "items": [{ "kind": "small-key" }] } } } },
        "closet": { "match": { "rooms": { "a": {} } }, "make": { "rooms": { "v": { "kind": "vault", "items": [{ "kind": "small-key" }] } },
            "doors": { "av": { "from": "a", "to": "v", "kind": "small-lock" } }, "goal": "v" } } });
    each_plan(&grammar(rules, requiring(json!(["spare", "closet", "closet", "closet"]))), 12, |plan| {
        assert_eq!(plan.doors.iter().filter(|door| door.kind == DoorKind::SmallLock).count(), 3);
        assert_eq!(brute_force(plan).verdict, Verdict::Safe);
    });
}

#[test]
fn a_zone_has_its_own_shapes_and_rules_and_a_river_becomes_a_felled_tree() {
    let rules = json!({
        "enter": { "match": { "rooms": { "a": {} } }, "make": { "rooms": { "b": { "kind": "hall", "zone": "wood" } }, "doors": { "ab": { "from": "a", "to": "b" } } } },
        "river": { "match": { "rooms": { "a": { "zone": "wood" }, "b": { "near": "a" } } }, "make": { "doors": { "ab": { "from": "a", "to": "b", "kind": "blocked", "look": "river" } } } },
        "fell": { "match": { "rooms": { "a": {}, "b": {} }, "doors": { "ab": { "from": "a", "to": "b", "look": "river" } } }, "make": { "doors": { "ab": { "kind": "shortcut", "look": "felled-tree" } } } } });
    let more = json!({ "zones": { "town": { "color": "#aa8866" }, "wood": { "color": "#228833", "style": "wood", "shapes": { "hall": "round" } } },
        "phases": [{ "name": "grow", "rules": ["room", "enter"] }, { "name": "water", "require": ["river", "river", "fell"] }] });
    each_plan(&grammar(rules, more), 30, |plan| {
        let in_wood = |room: u32| plan.rooms[room as usize].zone.as_deref() == Some("wood");
        assert!((0..30).all(|room| in_wood(room) == (plan.rooms[room as usize].cells.len() == 7)));
        let wet: Vec<_> = plan.doors.iter().filter(|door| door.look.is_some()).collect();
        assert!(wet.iter().all(|door| in_wood(door.from.0) || in_wood(door.to.0)));
        assert_eq!(
            wet.iter().map(|door| (door.kind.word(), door.look.as_deref().unwrap())).collect::<BTreeSet<_>>(),
            [("blocked", "river"), ("shortcut", "felled-tree")].into()
        );
        assert_eq!(&*plan.zones.get("wood").unwrap().color, "#228833");
    });
}

#[test]
fn a_room_may_be_any_connected_shape_even_a_ring() {
    let ring = json!([[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]]);
    each_plan(
        &grammar(json!({}), json!({ "shapes": { "ring": ring }, "kinds": { "hall": { "shapes": "ring" } } })),
        20,
        |plan| {
            for room in &plan.rooms {
                let beside =
                    |cell| plan.grid.steps().iter().filter(|&&step| room.cells.contains(&(cell + step))).count();
                assert!(room.cells.len() == 6 && room.cells.iter().all(|&cell| beside(cell) == 2));
            }
        },
    );
}

#[test]
fn enemies_follow_difficulty_and_a_sealed_boss_cannot_be_bypassed() {
    let rules = json!({
        "boss": { "match": { "rooms": { "a": {} } }, "make": { "rooms": { "x": { "kind": "vault" }, "f": { "kind": "vault" } }, "doors": { "ax": { "from": "a", "to": "x" }, "xf": { "from": "x", "to": "f" } }, "goal": "f" } },
        "link": { "match": { "rooms": { "a": {}, "b": { "near": "a" } } }, "make": { "doors": { "ab": { "from": "a", "to": "b" } } } },
        "guard": { "match": { "rooms": { "a": {} } }, "make": { "doors": { "ab": { "from": "a", "to": "b" } },
            "rooms": { "b": { "kind": "hall", "set": { "difficulty": "a.difficulty + 1" }, "items": [{ "kind": "enemy", "count": "a.difficulty + 1" }] } } } } });
    each_plan(
        &grammar(rules, json!({ "phases": [{ "name": "all", "require": ["boss"], "rules": ["guard", "link"] }] })),
        30,
        |plan| {
            assert!(plan.doors.len() > 32, "there are loops");
            assert!(
                !connected(plan.start, plan.doors.iter().filter(|door| door.from.0 != 2 && door.to.0 != 2))
                    .contains(&plan.goal)
            );
            assert!(
                plan.rooms
                    .iter()
                    .all(|room| room.items.iter().filter(|item| item.kind == ItemKind::Enemy).count() as i32
                        == own::<i32>(room, "difficulty"))
            );
        },
    );
}

#[test]
fn a_choice_makes_its_step_and_leaves_the_earlier_ones_alone() {
    for (preset, rooms, step) in [("classic", 30, 5), ("nested", 400, 30)] {
        let mut recipe = json!({ "generator": "dungeon", "preset": preset, "rooms": rooms });
        let plain = generate(recipe.clone());
        let site =
            plain.offers(step).unwrap().into_iter().find(|offer| &*offer.rule == "treasure").unwrap().sites.remove(0);
        recipe["choices"] = json!([{ "step": step, "rule": "Treasure", "rooms": site }]);
        let chosen = generate(recipe);
        let made = chosen.step(step).unwrap();
        assert_eq!(
            (&*made.rule, made.matched, chosen.plan().unwrap().rooms.len()),
            ("treasure", site.iter().map(|room| room.0).collect(), rooms)
        );
        assert_eq!(json_of(&chosen.at(step - 1).unwrap())["rooms"], json_of(&plain.at(step - 1).unwrap())["rooms"]);
        assert!(clew::generate(chosen.recipe().unwrap()).unwrap().to_json() == chosen.to_json());
    }
}

#[test]
fn the_first_step_of_a_region_can_be_chosen_too() {
    let mut recipe = json!({ "generator": "dungeon", "preset": "nested" });
    let plain = generate(recipe.clone());
    let region_of =
        |level: &Level, step| level.plan().unwrap().rooms[level.step(step).unwrap().matched[0] as usize].region;
    let step = (20..plain.steps()).find(|&step| region_of(&plain, step) == Some(clew::RoomId(1))).unwrap();
    recipe["choices"] = json!([{ "step": step, "rule": "nook" }]);
    let chosen = generate(recipe);
    assert_eq!((&*chosen.step(step).unwrap().rule, region_of(&chosen, step)), ("nook", Some(clew::RoomId(1))));
}

#[test]
fn a_choice_that_cannot_be_made_is_refused() {
    for (choice, words) in [
        (json!({ "step": 900, "rule": "room" }), "choices: step 900 never comes"),
        (json!({ "step": 1, "rule": "move-keys" }), "choices: at step 1, \"move-keys\" found nothing to match"),
        (json!({ "step": 1, "rule": "room", "rooms": [77] }), "found nothing to match"),
        (json!({ "step": 1, "rule": "nope" }), "choices[0].rule: \"nope\" is not one of"),
    ] {
        let message = refusal(json!({ "generator": "dungeon", "preset": "classic", "choices": [choice] }));
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_report_says_why_a_rule_did_not_fire() {
    let mut rules = grammar(
        json!({ "off": vault(), "unlisted": vault(), "picky": vault() }),
        json!({ "phases": [{ "name": "all", "rules": ["room", "off", "picky"] }] }),
    );
    rules["rules"]["off"]["enabled"] = json!(false);
    rules["rules"]["picky"]["match"]["where"] = json!("a.difficulty > 5");
    let report = grown(&rules, 30)[0].report();
    let lines: Vec<_> = report.iter().map(|line| (&*line.rule, line.fired, line.reason)).collect();
    assert_eq!(
        lines,
        [
            ("off", 0, Some("is switched off")),
            ("picky", 0, Some("found nothing to match")),
            ("room", 28, None),
            ("unlisted", 0, Some("is in no phase"))
        ]
    );
}

#[test]
fn a_wrong_grammar_is_refused_with_the_rule_and_the_place() {
    let cases = [
        (
            "/rules/vault/make/doors/av/kind",
            json!("ajar"),
            "rules.rules.vault.make.doors.av.kind: \"ajar\" is not one of open,",
        ),
        ("/rules/vault/make/doors/av/to", json!("w"), "vault.make.doors.av.to: \"w\" is not one of a, v"),
        ("/rules/vault/make/doors/av/needs", json!([["$typo"]]), "\"$typo\" is not one of $k"),
        ("/rules/vault/make/doors", json!({}), "vault.make: no chain of doors leads to the new room \"v\""),
        (
            "/rules/vault/match",
            json!({ "rooms": { "a": {} }, "where": "a.dors > 1" }),
            "vault.match.where: \"dors\" is not one of kind, zone, doors",
        ),
        ("/rules/vault/match", json!({ "rooms": { "a": {} }, "where": "1 +" }), "expected a number or a name"),
        ("/rules/vault/match", json!({ "rooms": { "a": {} }, "where": "(".repeat(5000) }), "at most 300 characters"),
        (
            "/rules/vault/match",
            json!({ "rooms": { "a": {} }, "were": 1 }),
            "vault.match.were: unknown field; the fields are rooms, doors, where, prefer",
        ),
        (
            "/rules/vault/match/rooms",
            (0..7).map(|room| (format!("r{room}"), json!({}))).collect(),
            "more than the limit of 6",
        ),
        ("/rules", (0..101).map(|rule| (format!("r{rule}"), vault())).collect(), "more than the limit of 100"),
        ("/shapes/pair", json!([[0, 0], [2, 0]]), "shapes.pair: its cells must be connected"),
        ("/shapes/pair", (0..128).map(|q| json!([q, 0])).collect(), "from 1 to 127 cells"),
        ("/regions", json!({ "regions": {} }), "regions nest one level deep at most"),
        ("/version", json!(2), "version 2 comes from a newer Clew"),
    ];
    for (place, value, words) in cases {
        let mut rules = grammar(json!({ "vault": vault() }), json!({ "regions": null }));
        *rules.pointer_mut(place).unwrap() = value;
        let message = refusal(json!({ "generator": "dungeon", "rules": rules }));
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_error_in_a_grammar_given_as_text_names_its_line() {
    let text = "\u{feff}{\r\n  \"format\": \"clew-grammar\",\r\n  \"version\": 1,\r\n  \"kinds\": 7\r\n}";
    assert_eq!(
        refusal(json!({ "generator": "dungeon", "rules": text })),
        "rules.kinds (line 4): must be an object, not 7"
    );
}

#[test]
fn a_grammar_that_cannot_grow_says_why() {
    let idle =
        json!({ "match": { "rooms": { "a": {} } }, "make": { "rooms": { "a": { "set": { "difficulty": 1 } } } } });
    let mut never = vault();
    never["match"]["where"] = json!("a.difficulty > 5");
    let cases = [
        (
            json!([{ "name": "p", "rules": ["idle"] }]),
            "stopped at 2 of 50 rooms: no rule of the last phase adds a room",
        ),
        (json!([{ "name": "p", "rules": ["never"] }]), "stopped at 2 of 50 rooms: \"never\" found nothing to match"),
        (json!([{ "name": "p", "rules": ["never", "idle"] }]), "phase \"p\" goes on without adding rooms"),
        (
            json!([{ "name": "p", "require": ["never"] }]),
            "phase \"p\" requires a rule to fire, but \"never\" found nothing to match",
        ),
        (json!([{ "name": "p", "repeat": 2_000_000_000, "times": 0 }]), "phase \"p\" takes too much searching"),
    ];
    for (phases, words) in cases {
        let message = refusal(
            json!({ "generator": "dungeon", "rules": grammar(json!({ "idle": idle, "never": never }), json!({ "phases": phases })) }),
        );
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn the_order_of_a_files_keys_changes_nothing() {
    for &(preset, text) in clew::PRESETS {
        // serde_json sorts them.
        let sorted: Value = serde_json::from_str(text).unwrap();
        let [own, built_in] =
            [json!({ "generator": "dungeon", "rules": sorted }), json!({ "generator": "dungeon", "preset": preset })]
                .map(generate);
        assert_ne!(sorted.to_string(), text);
        assert!(json_of(&own)["rooms"] == json_of(&built_in)["rooms"], "{preset}");
    }
}
