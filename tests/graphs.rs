//! Graphs: reading DOT, laying it out, stairs, and edits.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{Design, DoorKind, ErrorCode, FindingCode, Format, Level, Plan, Verdict};
use common::*;
use proptest::prelude::*;
use serde_json::{Value, json};

fn read(dot: &str) -> Plan {
    Design::read(dot).unwrap_or_else(|error| panic!("{error}")).plan().unwrap().clone()
}

fn lay_out(graph: impl Into<Value>, grid: &str, seed: u32) -> Level {
    generate(json!({ "generator": "graph", "graph": graph.into(), "grid": grid, "seed": seed }))
}

fn of_edges(rooms: usize, edges: &[(usize, usize)]) -> Value {
    json!({ "rooms": vec![json!({}); rooms], "doors": edges.iter().map(|(from, to)| json!({ "from": from, "to": to })).collect::<Value>() })
}

fn complete(rooms: usize) -> Vec<(usize, usize)> {
    (0..rooms).flat_map(|to| (0..to).map(move |from| (from, to))).collect()
}

fn stairs(level: &Level) -> usize {
    level.doors().iter().filter(|door| door.stairs).count()
}

/// It loads, and each door can be walked through, there and back and undone.
fn assert_walkable(level: &Level) {
    let file = json_of(level);
    for (index, door) in level.doors().iter().enumerate().rev().take(12) {
        let mut file = file.clone();
        file["start"] = door.from.0.into();
        let level = load(&file);
        let mut game = level.play();
        let moves = level.moves_of(&[index as u32; 2]);
        let mut rooms: Vec<_> =
            moves.iter().map(|&direction| (game.go(direction).moved, game.room().unwrap())).collect();
        rooms.dedup();
        assert!(rooms.ends_with(&[(true, door.to), (true, door.from)]) && rooms.len() <= 3, "door {index}: {rooms:?}");
        assert_eq!(clew::resume(game.save().unwrap()).unwrap().cell(), game.cell());
        while game.undo() {}
        assert_eq!((game.cell(), game.room()), (level.start_cell(), Some(door.from)));
    }
}

#[test]
fn dot_is_read_as_graphviz_defines_it() {
    let plain = read(
        r#"digraph { a [start=true]; "clé d'or" [keys="x, y", small_keys=2]; a -> b; a -> c; c -> "clé d'or" [kind="one-way"] }"#,
    );
    let dressed = "\u{feff}/* a */ STRICT DiGraph \"G\" {\r\n# line\r\n rankdir = LR; graph [label=<<b>x</b>>]\r\n node [shape=box]\r\n\
        a [Start=yes][color=red]\r\n \"clé \" + \"d'or\" [KEYS=\" x ,y \"; smallKeys=\"2\"]\r\n a:n -> {b c}; a -> b // twice\r\n\
        subgraph cluster { edge [kind=One_Way] c -> \"clé d'or\" }\r\n}\r\n";
    assert_eq!(read(dressed), plain);
    let kinds = |dot| read(dot).doors.iter().map(|door| door.kind).collect::<Vec<_>>();
    assert_eq!(kinds("graph { a -- b; b -- a; b -- c [needs=k] }"), [DoorKind::Open, DoorKind::Locked]);
    assert_eq!(kinds(r#"digraph { a -> b [kind="one-way"]; b -> a [kind="one-way"] }"#), [DoorKind::OneWay; 2]);
}

#[test]
fn wrong_dot_is_refused_with_its_line() {
    let deep = "{".repeat(100_000);
    for (third_line, code, words) in [
        ("a -> ;", ErrorCode::Syntax, "expected"),
        ("a -> b [kind=one-way]", ErrorCode::Syntax, "double quotes"),
        ("a [keys=“x”]", ErrorCode::Syntax, "straight"),
        ("a -> b [kind=lockd]", ErrorCode::Unknown, "lockd"),
        ("a -> b [kind=locked]", ErrorCode::Missing, "needs="),
        ("a -> b [needs=\"x |\"]", ErrorCode::Syntax, "lacks a name"),
        ("a [small_keys=lots]", ErrorCode::Invalid, "whole number"),
        ("a [goal=maybe]", ErrorCode::Unknown, "maybe"),
        ("a [start=true]; b [start=true]", ErrorCode::Invalid, "already"),
        ("a -> a", ErrorCode::Geometry, "itself"),
        (&deep, ErrorCode::Limit, "deep"),
    ] {
        let error = Design::read(format!("digraph {{\n  z\n  {third_line}\n}}")).unwrap_err();
        assert_eq!((error.code(), error.line()), (code, Some(3)), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn every_presets_dot_reads_back_as_the_same_graph() {
    for preset in clew::Preset::WORDS {
        let level = generate(json!({ "generator": "dungeon", "preset": preset }));
        let odd = r#"[{ "op": "add-item", "room": 1, "kind": "key", "name": "a, b | \"c\" &amp; \\n" },
            { "op": "set-door", "door": 0, "needs": [["a, b | \"c\" &amp; \\n"]], "note": "two\nlines" }]"#;
        let level = level.edit(odd).unwrap();
        let (before, after) = (level.plan().unwrap(), read(&level.export(Format::Dot).unwrap()));
        assert_eq!((before.start, before.goal), (after.start, after.goal));
        let doors: Vec<_> = before.doors.iter().map(|door| clew::Door { path: Vec::new(), ..door.clone() }).collect();
        assert_eq!(doors, after.doors);
        let gist = |room: &clew::Room| {
            let mut items: Vec<_> = room.items.iter().map(|item| (item.kind.word(), item.name.clone())).collect();
            items.sort();
            (room.name.clone(), room.kind.clone(), room.note.clone(), items)
        };
        assert!(before.rooms.iter().map(gist).eq(after.rooms.iter().map(gist)), "{preset}");
    }
}

#[test]
fn the_review_names_rooms_keys_and_lines() {
    let findings = Design::read(
        "digraph {\n gate [start=true]\n shed [keys=hookshot]\n vault [keys=lamp]\n gate -> shed\n\
         gate -> vault [needs=lamp]\n gate -> tower [needs=hookshoot]\n}",
    );
    let found: Vec<_> =
        findings.unwrap().review().into_iter().map(|found| (found.code, found.line.unwrap(), found.message)).collect();
    let expected = [
        (FindingCode::MissingKey, 7, "No key is called hookshoot; is it hookshot?"),
        (FindingCode::KeyLockedAway, 4, "The lamp key lies in “vault”, behind a door that needs it."),
        (FindingCode::Unreachable, 6, "No play enters “vault” and “tower”, so the goal is out of reach."),
        (FindingCode::UnusedKey, 3, "No lock needs the hookshot key, in “shed”."),
    ];
    assert_eq!(found.len(), expected.len());
    for ((code, line, message), wanted) in found.iter().zip(expected) {
        assert!((*code, *line) == (wanted.0, wanted.1) && message.starts_with(wanted.2), "{line}: {message}");
    }
    let file = "{ \"rooms\": [\n{ \"name\": \"a\" },\n{ \"name\": \"b\" }, {}],\n\"doors\": [{ \"from\": 0, \"to\": 2 },\n\
        { \"from\": \"A\", \"to\": \"b\", \"kind\": \"one-way\" }] }";
    let trap = &Design::read(file).unwrap().review()[0];
    assert_eq!((trap.code, trap.line), (FindingCode::Trap, Some(5)));
}

/// Planar by its making: each new room goes into a triangle, and then some doors are taken out.
fn planar_graphs() -> impl Strategy<Value = Value> {
    (prop::collection::vec((any::<prop::sample::Index>(), any::<[u8; 3]>()), 0..40), any::<u8>()).prop_map(
        |(rooms, kept)| {
            let mut edges = vec![(0, 1), (1, 2), (2, 0)];
            let mut faces = vec![[0, 1, 2]; 2];
            for (index, (face, luck)) in rooms.iter().enumerate() {
                let [a, b, c] = faces.swap_remove(face.index(faces.len()));
                let new = index + 3;
                faces.extend([[a, b, new], [b, c, new], [c, a, new]]);
                for (corner, &luck) in [a, b, c].into_iter().zip(luck).filter(|&(_, &luck)| luck <= kept.max(90)) {
                    edges.extend(vec![(corner, new); if luck % 50 == 0 { 2 + luck as usize / 40 } else { 1 }]);
                }
            }
            of_edges(rooms.len() + 3, &edges)
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn soak_a_planar_graph_has_no_stairs(graph in planar_graphs(), is_hex: bool, seed: u32) {
        let level = lay_out(graph, if is_hex { "hex" } else { "square" }, seed);
        prop_assert_eq!(stairs(&level), 0);
        assert_walkable(&level);
        load(&json_of(&level.at(seed % level.steps()).unwrap()));
    }

    #[test]
    fn soak_any_graph_is_laid_out(edges in prop::collection::vec((0..14usize, 1..14usize), 0..60), is_hex: bool, seed: u32) {
        let edges: Vec<_> = edges.into_iter().map(|(from, by)| (from, (from + by) % 14)).collect();
        let level = lay_out(of_edges(14, &edges), if is_hex { "hex" } else { "square" }, seed);
        prop_assert!(level.doors().iter().map(|door| (door.from.0 as usize, door.to.0 as usize)).eq(edges));
        assert_walkable(&level);
    }
}

#[test]
fn famous_graphs_have_the_fewest_stairs_that_they_can() {
    let utilities: Vec<_> = (0..9).map(|pair| (pair / 3, 3 + pair % 3)).collect();
    let petersen: Vec<_> =
        (0..5).flat_map(|at| [(at, (at + 1) % 5), (at, at + 5), (at + 5, (at + 2) % 5 + 5)]).collect();
    // Their skewness, which for a complete graph is all of its edges but 3n − 6.
    for (rooms, edges, fewest) in
        [(4, complete(4), 0), (5, complete(5), 1), (6, utilities, 1), (10, petersen, 2), (8, complete(8), 10)]
    {
        assert_eq!(stairs(&lay_out(of_edges(rooms, &edges), "square", 1)), fewest, "{rooms} rooms");
    }
}

#[test]
fn the_largest_and_the_oddest_graphs_are_laid_out() {
    let star: Vec<_> = (1..200).map(|leaf| (0, leaf)).collect();
    let chain: Vec<_> = (1..500).map(|room| (room - 1, room)).collect();
    for (rooms, edges) in
        [(1, vec![]), (500, vec![]), (200, star), (500, chain), (30, complete(30)), (2, vec![(0, 1); 40])]
    {
        load(&json_of(&lay_out(of_edges(rooms, &edges), "square", 0)));
    }
    assert!(refusal(json!({ "generator": "graph", "graph": of_edges(501, &[]) })).contains("at most 500"));
}

#[test]
fn rooms_stay_where_they_were_as_a_graph_grows() {
    let mut unmoved = [0, 0];
    for seed in 0..20 {
        let mut text = String::from("a -> b -> c -> d -> a; c -> e -> f; ");
        let mut level = lay_out(format!("digraph {{ {text} }}"), "square", seed);
        for more in ["f -> g; ", "b [keys=k]; ", "e -> h -> i; ", "a -> j; ", "g -> i; ", "k; ", "k -> j; "] {
            text.insert_str(0, more);
            let next = generate(
                json!({ "generator": "graph", "graph": format!("digraph {{ {text} }}"), "seed": seed, "places": level.places() }),
            );
            for room in level.rooms() {
                let now = next.rooms().iter().find(|now| now.name == room.name).unwrap();
                unmoved[usize::from(own::<Value>(now, "slots") == own::<Value>(room, "slots"))] += 1;
            }
            assert_walkable(&next);
            assert_eq!(generate(serde_json::from_str(next.recipe().unwrap()).unwrap()).plan(), next.plan());
            level = next;
        }
    }
    assert!(unmoved[0] * 20 < unmoved[1], "{unmoved:?}");
}

#[test]
fn stairs_in_the_middle_of_a_room_are_walked_and_reach_every_export() {
    let room =
        |left: i32| json!({ "cells": (0..9).map(|at| [left + (at + 1) % 3, (at / 3 + 1) % 3]).collect::<Vec<_>>() });
    let level = load(&json!({
        "format": "clew-level", "version": 1, "grid": "square", "start": 0, "goal": 1, "rooms": [room(0), room(10)],
        "doors": [{ "from": 0, "to": 1, "kind": "open", "stairs": true, "path": [[1, 1], [11, 1]] }],
    }));
    assert_walkable(&level);
    assert_eq!(json_of(&level)["version"], 2);
    let mut game = level.play();
    while let Some(direction) = game.hint() {
        let is_next = game.describe().contains(&format!("{} (stairs)", direction.word()));
        game.go(direction);
        assert_eq!(game.won(), is_next);
    }
    let tiles = level.tiles(Default::default()).unwrap();
    assert_eq!((tiles.doors.len(), tiles.stairs[0].from, tiles.stairs[0].to), (0, clew::Cell(3, 3), clew::Cell(23, 3)));
    for format in [Format::Svg, Format::Tiled, Format::Tmx, Format::Godot, Format::Dot, Format::Key] {
        assert!(level.export(format).unwrap().to_lowercase().contains("stairs"), "{format:?}");
    }
}

#[test]
fn edits_change_a_copy_that_keeps_its_look_and_has_no_recipe() {
    let level =
        lay_out(r#"digraph { a -> b [kind="one-way"]; a -> c; c [keys=amber]; b -> d [needs=amber] }"#, "square", 0);
    let verdict = |edits: Value| level.edit(edits.to_string()).unwrap().prove().verdict;
    assert_eq!(level.prove().verdict, Verdict::Trap);
    for mend in [
        json!({ "op": "move-item", "item": "amber", "to": "b" }),
        json!({ "op": "add-item", "room": "a", "kind": "key", "name": "amber" }),
        json!({ "op": "set-door", "door": 0, "kind": "shortcut" }),
        json!({ "op": "set-door", "door": 2, "needs": "" }),
        json!({ "op": "add-door", "from": "b", "to": "c", "kind": "one-way" }),
    ] {
        assert_eq!(verdict(json!([mend])), Verdict::Safe, "{mend}");
    }
    for ruin in [
        json!({ "op": "remove-item", "room": "c", "item": 0 }),
        json!({ "op": "remove-door", "door": 0 }),
        json!({ "op": "set-door", "door": 0, "reverse": true }),
    ] {
        assert_eq!(verdict(json!([ruin])), Verdict::Unwinnable, "{ruin}");
    }
    for (wrong, path) in [
        (json!({ "op": "set-door", "door": 9 }), "edits[0].door"),
        (json!({ "op": "set-room", "room": "z" }), "edits[0].room"),
        (json!({ "op": "remove-door", "door": 0, "kind": "open" }), "edits[0].kind"),
    ] {
        assert_eq!(level.edit(json!([wrong]).to_string()).unwrap_err().path(), path);
    }

    let ship = generate(json!({ "generator": "ship" }))
        .edit(r#"[{ "op": "set-room", "room": 3, "name": "Galley" }]"#)
        .unwrap();
    let ship = load(&json_of(&ship));
    assert_eq!((ship.recipe(), ship.has_floor(&ship.rooms()[ship.plan().unwrap().start as usize])), (None, false));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_door_can_be_added_between_any_two_rooms(seed: u32, preset in prop::sample::select(&["delve", "castle"][..]), pairs in prop::collection::vec((0..20usize, 1..20usize), 4)) {
        let edits: Value = pairs.iter().map(|(from, by)| json!({ "op": "add-door", "from": from, "to": (from + by) % 20 })).collect();
        let level = generate(json!({ "generator": "dungeon", "preset": preset, "rooms": 20, "seed": seed }));
        let mut file = json_of(&level.edit(edits.to_string()).unwrap());
        for door in file["doors"].as_array_mut().unwrap() {
            (door["kind"], door["needs"]) = (json!("open"), json!([]));
        }
        assert_walkable(&load(&file));
    }
}

#[test]
fn an_attribute_that_looks_meant_is_pointed_out_and_others_are_not() {
    let said = |statement: &str| {
        let findings = Design::read(format!("digraph {{\n a -> b\n {statement} }}")).unwrap().review();
        let slips = findings.iter().filter(|finding| finding.code == FindingCode::IgnoredAttribute);
        slips.map(|finding| format!("{}: {}", finding.line.unwrap(), finding.message)).collect::<String>()
    };
    assert_eq!(said("b -> c [neds=rope]"), "3: The attribute neds is ignored; is it needs?");
    assert!(said("b -> c [one_way=true]").ends_with("is it kind=\"one-way\"?"));
    assert!(said("edge [locked]; b -> c").contains("needs="));
    assert!(said("b -> c [key=rope]").contains("needs="));
    assert!(said("b [needs=rope]").ends_with("belongs on a door."));
    assert!(said("b [smal_keys=2]").ends_with("is it small_keys?"));
    assert_eq!(said("b [label=x, shape=box, pos=1, rank=2]; b -> c [color=red, len=2, dir=both, style=bold]"), "");
}

#[test]
fn text_that_would_be_misread_is_refused() {
    for (statement, cause) in [
        ("a [keys=bow,bomb]", "one pair of quotes"),
        ("a [properties=\"{gold: 3}\"]", "not valid JSON"),
        ("a <-> b", "goes both ways"),
        ("a -> b [needs=\"(rope | hook) & lamp\"]", "no brackets or commas"),
        ("a -> b [needs=\"rope, lamp\"]", "no brackets or commas"),
    ] {
        let error = Design::read(format!("digraph {{ {statement} }}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    let strict = |again: &str| Design::read(format!("strict digraph {{ a -> b [needs=amber]; a -> b [{again}] }}"));
    assert_eq!(strict("color=red").unwrap().prove().verdict, Verdict::Unwinnable);
    assert!(strict("secret=true").unwrap_err().to_string().contains("again, differently"));
    let level = lay_out("digraph { a -> b }", "square", 1);
    let error = level.edit(r#"[{ "op": "set-room", "room": "a", "name": "b" }]"#).unwrap_err();
    assert!(error.to_string().contains("another room is called"), "{error}");
}

#[test]
fn a_name_of_any_length_reads_back_from_dot() {
    let name = "long ".repeat(100) + "hall";
    let mut file = puzzle(&[(0, 0, &[]), (1, 0, &[])], &[(0, "open", 1)]);
    file["rooms"][0]["name"] = json!(name);
    file["doors"][0]["name"] = json!(name);
    let plan = read(&load(&file).export(Format::Dot).unwrap());
    assert_eq!([plan.rooms[0].name.as_deref(), plan.doors[0].name.as_deref()], [Some(&*name); 2]);
}

#[test]
fn a_comment_ends_at_any_kind_of_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(read(&["// A tomb", "digraph {", "a -> b # the way in", "}"].join(end)).doors.len(), 1);
    }
}

#[test]
fn a_field_that_looks_meant_is_pointed_out_in_json_too() {
    let said = |room: &str, door: &str| {
        let text =
            format!("{{ \"rooms\": [{{ {room} }}, {{}}],\n \"doors\": [{{ \"from\": 0, \"to\": 1, {door} }}] }}");
        let findings = Design::read(text).unwrap().review();
        findings.iter().map(|finding| format!("{}: {}", finding.line.unwrap(), finding.message)).collect::<String>()
    };
    assert_eq!(said("", r#""neds": [["x"]]"#), r#"2: The field "neds" is ignored; is it "needs"?"#);
    assert!(said("", r#""oneWay": true"#).ends_with(r#"is it "kind": "one-way"?"#));
    assert!(said(r#""keys": ["x"]"#, r#""kind": "open""#).starts_with(r#"1: The field "keys" is ignored; keys are"#));
    assert_eq!(said(r#""music": "drums""#, r#""width": 2"#), "");
}

#[test]
fn valid_dot_that_is_likely_a_slip_is_pointed_out() {
    let said = |statement: &str| {
        let findings = Design::read(format!("digraph {{\n lobby -> library\n {statement} }}")).unwrap().review();
        let slips = findings.iter().filter(|finding| finding.code == FindingCode::LikelySlip);
        slips.map(|finding| format!("{}: {}\n", finding.line.unwrap(), finding.message)).collect::<String>()
    };
    assert_eq!(said("crypt -> Lobby"), "3: “lobby” and “Lobby” are two rooms; are they meant to be one?\n");
    for (statement, hint) in [
        ("crypt -> lobby\u{200b}", "two rooms"),
        ("crypt -> loby", "“lobby” and “loby”"),
        ("crypt -> librray", "“library” and “librray”"),
        ("west wing -> lobby", "west wing is read as two rooms"),
        ("lobby -> 1F", "1F is read as two rooms"),
        ("lobby [keys=rope]; lobby [keys=lamp]", "replace “rope”"),
        ("library -> lobby [needs=rope]", "stops nobody"),
        ("lobby [keys=\"small key\"]", "small_keys=1"),
    ] {
        let said = said(statement);
        assert!(said.contains(hint) && said.lines().count() == 1, "{statement}: {said}");
    }
    assert_eq!(
        said("hall_n -> hall_s -> tower -> towers -> r1_11 -> r11_1; tower_i -> tower_ii; { rank=same; tower towers }"),
        ""
    );
}

#[test]
fn a_key_that_cannot_be_brought_back_is_named() {
    let said = |more: &str| {
        let graph = format!("digraph {{ hall -> pit [kind=\"one-way\"]; pit [keys=amber]; {more} }}");
        let findings = Design::read(graph).unwrap().review();
        findings.into_iter().find(|finding| finding.code == FindingCode::Unreachable).unwrap().message
    };
    let stranded = said("hall -> boss [needs=amber]");
    assert!(
        stranded.ends_with("The amber key lies in “pit”, past a one-way door, and no way leads back."),
        "{stranded}"
    );
    assert!(!said("pit -> boss [needs=\"amber & jade\"]").contains("one-way"));
}

#[test]
fn an_unclosed_quote_is_refused_on_its_own_line() {
    let error = Design::read("digraph {\n a -> b [note=\"x]\n b -> c [kind=\"one-way\"]\n}").unwrap_err();
    assert_eq!((error.line(), error.reason().contains("never closed")), (Some(2), true));
}

#[test]
fn an_edit_that_is_blank_or_ambiguous_is_refused() {
    let level = lay_out("digraph { a [keys=amber]; b [keys=amber]; a -> b }", "square", 0);
    for (wrong, path) in [
        (json!({ "op": "remove-item", "item": "amber" }), "edits[0].item"),
        (json!({ "op": "add-item", "room": "a", "kind": "key", "name": " " }), "edits[0].name"),
        (json!({ "op": "add-item", "room": "a", "kind": "key", "name": "jade", "count": 3 }), "edits[0].count"),
        (json!({ "op": "add-item", "room": "a", "kind": "small-key", "count": 0 }), "edits[0].count"),
    ] {
        assert_eq!(level.edit(json!([wrong]).to_string()).unwrap_err().path(), path);
    }
}

#[test]
fn another_graph_takes_no_places_from_the_last() {
    let places = generate(json!({ "generator": "graph" })).places();
    let recipe = json!({ "generator": "graph", "graph": "digraph { a -> b }", "seed": 0, "places": places });
    assert_eq!(generate(recipe).doors()[0].path, lay_out("digraph { a -> b }", "square", 0).doors()[0].path);
}
