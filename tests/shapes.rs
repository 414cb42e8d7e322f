//! Labyrinths on every kind of cell, within masks and with openings; their figures; and the book.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{Algorithm, BookOptions, Cells, Figure, Level, Verdict};
use common::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::collections::{BTreeMap, VecDeque};

const BY_ROWS: [&str; 4] = ["binary-tree", "division", "eller", "sidewinder"];

fn recipe(mut fields: Value) -> Value {
    fields["generator"] = "maze".into();
    fields
}

fn maze(fields: Value) -> Level {
    generate(recipe(fields))
}

/// By a search of the test's own.
fn moves_from(level: &Level, source: u32) -> Vec<Option<u32>> {
    let graph = level.graph().unwrap();
    let mut beside = vec![Vec::new(); graph.centres.len()];
    for [a, b] in graph.passages {
        beside[a as usize].push(b);
        beside[b as usize].push(a);
    }
    let mut moves = vec![None; beside.len()];
    let mut queue = VecDeque::from([(source, 0)]);
    while let Some((cell, distance)) = queue.pop_front() {
        if moves[cell as usize].is_none() {
            moves[cell as usize] = Some(distance);
            queue.extend(beside[cell as usize].iter().map(|&next| (next, distance + 1)));
        }
    }
    moves
}

fn assert_winnable(level: &Level) {
    let proof = level.prove();
    assert_eq!(proof.verdict, Verdict::Safe);
    let route = proof.route.unwrap();
    let graph = level.graph().unwrap();
    assert_eq!(moves_from(level, graph.start)[graph.goal as usize], Some(route.len() as u32 - 1));
    let mut game = level.play();
    for direction in level.moves_of(&route) {
        assert!(game.go(direction).moved);
    }
    assert!(clew::resume(game.save().unwrap()).unwrap().won());
}

fn any_recipe() -> impl Strategy<Value = Value> {
    let word = |words: &'static [&'static str]| prop::sample::select(words);
    let shape = (word(Cells::WORDS), prop::option::of(word(Figure::WORDS)), 2..24u32, 2..16u32);
    (shape, word(Algorithm::WORDS), any::<u32>()).prop_map(|((cells, mask, columns, rows), algorithm, seed)| {
        let needs_rows = BY_ROWS.contains(&algorithm);
        let cells = if needs_rows && cells != "hex" { "square" } else { cells };
        let mut fields =
            json!({ "cells": cells, "columns": columns, "rows": rows, "algorithm": algorithm, "seed": seed });
        if let Some(mask) = mask.filter(|_| !needs_rows && cells != "polar") {
            fields["mask"] = mask.into();
            [fields["columns"], fields["rows"]] = [columns + 5, rows + 5].map(Value::from);
        }
        fields
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn soak_each_algorithm_carves_a_tree_of_neighbours_with_its_ends_farthest_apart(fields in any_recipe()) {
        let level = maze(fields);
        let graph = level.graph().unwrap();
        assert_eq!(graph.passages.len() + 1, graph.centres.len());
        for ends in &graph.passages {
            let [[x, y], [other_x, other_y]] = ends.map(|cell| graph.centres[cell as usize]);
            assert!((0.45..2.2).contains(&(x - other_x).hypot(y - other_y)));
        }
        let from_start: Vec<u32> = moves_from(&level, graph.start).into_iter().map(Option::unwrap).collect();
        assert_eq!(from_start.iter().max(), Some(&from_start[graph.goal as usize]));
        assert_eq!(moves_from(&level, graph.goal).into_iter().max(), Some(Some(from_start[graph.goal as usize])));
        assert_winnable(&level);
    }

    #[test]
    fn soak_any_ends_and_braid_are_won_and_outlive_their_file(
        mut fields in any_recipe(), braid in 0..=100u32, ends in prop::sample::select(clew::Ends::WORDS)
    ) {
        fields["braid"] = braid.into();
        fields["ends"] = ends.into();
        let level = maze(fields);
        let file = json_of(&level);
        assert_winnable(&level);
        assert_winnable(&load(&file));
        assert_eq!(json_of(&load(&file)), file);
        assert_eq!(json_of(&level.at(level.steps()).unwrap())["walls"], file["walls"]);
        for step in [1, level.steps() / 2, level.steps()] {
            assert!(!level.step(step.max(1)).unwrap().caption.is_empty());
            assert!(level.at(step).unwrap().export(clew::Format::Svg).unwrap().starts_with("<svg"));
        }
    }
}

/// Kirchhoff's theorem gives 15 spanning trees for 2 × 3 squares, and 8 for four hexes in a rhombus.
#[test]
fn the_two_fair_algorithms_give_every_tree_equally_often() {
    for algorithm in ["wilson", "aldous-broder"] {
        for (cells, columns, trees) in [("square", 3, 15), ("hex", 2, 8)] {
            let mut counts = BTreeMap::new();
            for seed in 0..trees * 300 {
                let level = maze(
                    json!({ "algorithm": algorithm, "cells": cells, "columns": columns, "rows": 2, "seed": seed }),
                );
                *counts.entry(level.graph().unwrap().passages).or_insert(0) += 1;
            }
            assert_eq!(counts.len(), trees);
            assert!(counts.values().all(|count| (235..365).contains(count)), "{algorithm} on {cells}: {counts:?}");
        }
    }
}

#[test]
fn a_mask_is_the_same_however_it_was_saved() {
    let clean = json_of(&maze(json!({ "mask": ["####", "#..#", "###."] })));
    assert_eq!(clean["walls"].as_array().unwrap().len(), 9);
    for text in [
        "####\n#..#\n###.",
        "####\r#..#\r###.",
        "[\r\n \"####\", \"#..#\", \"###.\" ]",
        "\u{feff}####\r\n#  #\r\n###\r\n",
        "XXXX\nx..x\nooo\n\n",
    ] {
        let file = json_of(&maze(json!({ "mask": text })));
        assert_eq!([&file["walls"], &file["mask"]], [&clean["walls"], &clean["mask"]], "{text:?}");
    }
}

#[test]
fn what_cannot_be_carved_is_refused_with_its_cause() {
    for (fields, cause) in [
        (json!({ "mask": ["###.#"] }), "column 5, row 1"),
        (json!({ "mask": ["...", "..."] }), "no cells"),
        (json!({ "mask": "hart" }), "heart"),
        (json!({ "mask": "heart", "cells": "polar" }), "not for rings"),
        (json!({ "algorithm": "eller", "cells": "triangle" }), "whole rows"),
        (json!({ "algorithm": "aldous-broder", "columns": 400, "rows": 400 }), "wilson"),
        (json!({ "cells": "hex", "columns": 2000, "rows": 2000 }), "1048576"),
    ] {
        let error = clew::generate(recipe(fields).to_string()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn openings_are_in_the_walls_that_were_asked_for() {
    for seed in 0..20 {
        for (ends, [way_in, way_out]) in [("top-bottom", [1, 4]), ("left-right", [8, 2])] {
            let file = json_of(&maze(json!({ "columns": 7, "rows": 6, "ends": ends, "seed": seed })));
            for (end, side) in [("start", way_in), ("goal", way_out)] {
                let cell = file[end].as_u64().unwrap();
                let on_rim = [(1, cell < 7), (2, cell % 7 == 6), (4, cell >= 35), (8, cell.is_multiple_of(7))];
                assert!(on_rim.contains(&(side, true)));
                assert_eq!(file["walls"][cell as usize].as_u64().unwrap() & side, 0);
            }
        }
    }
}

#[test]
fn farthest_ends_are_found_after_braiding() {
    let route = |ends| maze(json!({ "columns": 20, "rows": 20, "braid": 50, "seed": 302, "ends": ends })).stats().route;
    assert_eq!(route("longest"), Some(1));
    assert!(route("farthest") >= Some(38));
}

#[test]
fn figures_are_those_counted_by_eye() {
    // A comb: a corridor along the top, with a tooth under each cell.
    let file = json!({ "format": "clew-level", "version": 1, "grid": "square", "columns": 3, "rows": 2,
        "start": 3, "goal": 5, "walls": [9, 1, 3, 14, 14, 14] });
    let stats = load(&file).stats();
    assert_eq!((stats.route, stats.forks, stats.dead_ends, stats.loops), (Some(4), 1, 3, 0));
}

#[test]
fn a_book_rises_in_difficulty_and_keeps_its_title_as_text() {
    let options = BookOptions { title: "<b>Tom & Ann".into(), ..BookOptions::default() };
    let html = clew::book(&options).unwrap();
    let number = |rest: &str| rest[..rest.find('<').unwrap()].parse::<u32>().unwrap();
    let difficulties: Vec<u32> = html.split("· difficulty ").skip(1).map(number).collect();
    assert!(difficulties.len() == 20 && difficulties.is_sorted() && difficulties[19] > 5 * difficulties[0]);
    assert!(html.contains("&lt;b&gt;Tom &amp; Ann") && !html.contains("<b>Tom"));
    let answers: Vec<&str> = html.split("<g class=\"solution\">").skip(1).collect();
    assert!(answers.len() == 20 && answers.iter().all(|rest| rest[..rest.find("</g>").unwrap()].contains("#000000")));
    let easy = clew::book(&BookOptions { challenge: clew::Challenge::Easy, ..options.clone() }).unwrap();
    assert!(easy.split("· difficulty ").skip(1).all(|rest| number(rest) < difficulties[10]));
    assert_ne!(clew::book(&BookOptions { seed: "other".into(), ..options }).unwrap(), html);
}

#[test]
fn a_step_is_the_same_whichever_was_looked_at_before() {
    for algorithm in clew::Algorithm::WORDS {
        let fields = json!({ "columns": 12, "rows": 12, "algorithm": algorithm, "braid": 40 });
        let level = maze(fields.clone());
        for percent in [50, 55, 45, 45, 90, 10, 12, 99, 0, 60] {
            let step = level.steps() * percent / 100;
            let [again, afresh] = [&level, &maze(fields.clone())].map(|level| level.at(step).unwrap().to_json());
            assert_eq!(again, afresh, "{algorithm} at step {step}");
        }
    }
}

#[test]
fn on_rings_the_arrow_that_points_along_a_passage_takes_it() {
    use clew::Direction::*;
    let [mut passages, mut second_tries] = [0; 2];
    for seed in 0..40 {
        let level = maze(json!({ "cells": "polar", "rows": 12, "algorithm": "kruskal", "braid": seed, "seed": seed }));
        let mut game = level.play();
        while let Some(onward) = game.hint() {
            let [x, y] = level.position(game.cell());
            game.go(onward);
            let wanted = game.cell();
            let [to_x, to_y] = level.position(wanted);
            let [east, south] = [to_x - x, to_y - y];
            let mut arrows = [[West, East][usize::from(east > 0.0)], [North, South][usize::from(south > 0.0)]];
            arrows.rotate_left(usize::from(south.abs() > east.abs()));
            let mut takes_it = |arrow| {
                game.undo();
                if !game.go(arrow).moved {
                    game.go(onward);
                    return false;
                }
                game.cell() == wanted
            };
            let tries = [0, 0, 1, 1].into_iter().position(|arrow| takes_it(arrows[arrow])).expect("an arrow takes it");
            // Near a diagonal, a player would try either.
            if east.abs().max(south.abs()) > 1.7 * east.abs().min(south.abs()) {
                passages += 1;
                second_tries += usize::from(tries > 0);
            }
        }
    }
    assert!(passages > 1000 && second_tries * 50 < passages, "{second_tries} of {passages}");
}
