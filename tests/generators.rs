//! What each generator promises, over many seeds.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{Algorithm, Cell, DoorKind, ItemKind, Job, Maze, MazeRecipe, PRESETS, Room};
use common::*;
use proptest::prelude::*;
use serde_json::json;
use std::collections::{BTreeMap, HashSet, VecDeque};

fn distances(maze: &Maze, from: u32) -> Vec<Option<u32>> {
    let (mut found, mut queue) = (vec![None; maze.walls.len()], VecDeque::from([(from, 0)]));
    while let Some((cell, distance)) = queue.pop_front() {
        if found[cell as usize].is_none() {
            found[cell as usize] = Some(distance);
            queue.extend(maze.neighbours(cell).map(|next| (next, distance + 1)));
        }
    }
    found
}

/// A hex shape, the same however it is moved, turned or mirrored.
fn outline(cells: &[Cell]) -> Vec<(i32, i32)> {
    let mut form: Vec<_> = cells.iter().map(|cell| (cell.0, cell.1)).collect();
    let turn = |turn| {
        form = form.iter().map(|&(q, r)| if turn == 6 { (r, q) } else { (-r, q + r) }).collect();
        form.sort();
        form.iter().map(|(q, r)| (q - form[0].0, r - form[0].1)).collect()
    };
    (0..12).map(turn).min().unwrap()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_labyrinth_is_a_tree_that_runs_from_end_to_end_of_its_longest_path(
        seed: u32, columns in 1..12u32, rows in 1..12u32, algorithm in prop::sample::select(&["backtracker", "backtracker", "kruskal", "prim", "wilson"][..]),
    ) {
        let level = generate(json!({ "generator": "maze", "seed": seed, "columns": columns, "rows": rows, "algorithm": algorithm }));
        let (maze, cells) = (level.maze().unwrap(), columns * rows);
        assert_sound(&level);
        prop_assert_eq!((0..cells).map(|cell| maze.neighbours(cell).count() as u32).sum::<u32>(), 2 * (cells - 1));
        let longest = (0..cells).flat_map(|cell| distances(maze, cell)).max().unwrap();
        prop_assert_eq!(distances(maze, maze.start)[maze.goal as usize], longest);
        let from_corner = distances(maze, 0);
        prop_assert_eq!(Some(&from_corner[maze.start as usize]), from_corner.iter().max());
        let mut before = 0;
        for step in 0..=level.steps() {
            let open = level.at(step).unwrap().maze().unwrap().walls.iter().map(|walls| 4 - walls.count_ones()).sum::<u32>();
            // A move of Wilson's walk is a step that carves nothing.
            prop_assert!(open == 2 * step.min(cells - 1) || algorithm == "wilson" && [before, before + 2].contains(&open));
            before = open;
            prop_assert!(step == 0 || !level.step(step).unwrap().caption.is_empty());
        }
    }

    #[test]
    fn a_ship_is_mirrored_and_damaged_by_depth(seed: u32, rooms in 10..150usize, spread in 0..8u32, doors in 0..=100u32, linear: bool) {
        let route = if linear { "linear" } else { "random" };
        let level = generate(json!({ "generator": "ship", "seed": seed, "rooms": rooms, "spread": spread, "doors": doors, "route": route }));
        let plan = level.plan().unwrap();
        assert_sound(&level);
        let interior: Vec<&Room> = plan.rooms.iter().filter(|room| level.has_floor(room)).collect();
        prop_assert_eq!(interior.len(), rooms);
        for cells in [interior.iter().flat_map(|room| &room.cells).collect::<HashSet<_>>(), plan.doors.iter().flat_map(|door| &door.path).collect()] {
            prop_assert!(cells.iter().all(|cell| cells.contains(&Cell(cell.0, -cell.1))));
        }
        for x in 0..60 {
            prop_assert!(interior.iter().filter(|room| room.cells.iter().any(|cell| cell.0 == x)).count() as u32 <= 2 * spread + 1);
        }
        let (room, depth) = (|index: u32| &plan.rooms[index as usize], |index: u32| plan.rooms[index as usize].depth.unwrap());
        prop_assert_eq!(connected(1, plan.doors.iter().filter(|door| level.has_floor(room(door.from.0)) && level.has_floor(room(door.to.0)))).len(), rooms);
        prop_assert_eq!(plan.doors.iter().filter(|door| door.kind == DoorKind::Open).count(), plan.rooms.len() - 1);
        for door in &plan.doors {
            let (from, to) = (depth(door.from.0), depth(door.to.0));
            let fits = match door.kind { DoorKind::Open => from.abs_diff(to) == 1, DoorKind::Blocked => from == to && !linear, _ => from > to };
            prop_assert!(fits);
        }
        prop_assert_eq!(Some(depth(plan.goal)), interior.iter().filter_map(|room| room.depth).max());
    }

    #[test]
    fn a_chain_empties_each_bag_before_refilling_it(seed: u32, games in 1..40usize) {
        let level = generate(json!({ "generator": "chain", "seed": seed, "rooms": games }));
        let plan = level.plan().unwrap();
        assert_sound(&level);
        let kinds: Vec<_> = plan.rooms.iter().map(|room| room.kind.as_deref().unwrap()).collect();
        prop_assert_eq!(kinds, [vec!["start"], ["path", "path", "game"].repeat(games), vec!["path", "boss"]].concat());
        let mut bags = BTreeMap::<_, Vec<_>>::new();
        for room in &plan.rooms {
            bags.entry(own::<String>(room, "bag")).or_default().push(own::<String>(room, "piece"));
            let (west, south) = (room.cells.iter().map(|cell| cell.0).min().unwrap(), room.cells.iter().map(|cell| cell.1).max().unwrap());
            prop_assert_eq!(own::<[i32; 2]>(room, "world"), [1000 * west, -1000 * south]);
        }
        for draws in bags.values() {
            prop_assert!(draws.windows(2).all(|pair| pair[0] != pair[1]));
            prop_assert!(draws.chunks(6).all(|round| round.iter().collect::<HashSet<_>>().len() == round.len()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn every_preset_is_safe_and_well_shaped_after_every_step(seed: u32, size in 12..60usize) {
        for &(preset, _) in PRESETS {
            let rooms = if preset == "nested" { size + 100 } else { size };
            let level = generate(json!({ "generator": "dungeon", "preset": preset, "seed": seed, "rooms": rooms }));
            prop_assert_eq!(level.plan().unwrap().rooms.len(), rooms);
            let (mut outlines, mut before) = (BTreeMap::new(), level.at(0).unwrap());
            for number in 1..=level.steps() {
                let (step, after) = (level.step(number).unwrap(), level.at(number).unwrap());
                let (old, new) = (&before.plan().unwrap().rooms, &after.plan().unwrap().rooms);
                assert_sound(&after);
                prop_assert_eq!(step.added, (old.len() as u32..new.len() as u32).collect::<Vec<_>>());
                prop_assert!(step.moved.iter().all(|&room| old[room as usize].cells != new[room as usize].cells));
                prop_assert!(!step.caption.contains('$'));
                before = after;
            }
            for room in before.rooms().iter().filter(|_| level.grid() == clew::Grid::Hex) {
                let form = outline(&room.cells);
                prop_assert_eq!(&*outlines.entry(own::<String>(room, "shape")).or_insert(form.clone()), &form);
            }
        }
    }
}

#[test]
fn any_step_is_the_same_whichever_way_it_is_reached() {
    for (preset, rooms) in [("classic", 800), ("nested", 600)] {
        let [onward, back] =
            [0; 2].map(|_| generate(json!({ "generator": "dungeon", "preset": preset, "rooms": rooms })));
        let steps: Vec<u32> = (0..onward.steps()).step_by(37).chain([255, 256, 257]).collect();
        let expected: Vec<String> = steps.iter().map(|&step| onward.at(step).unwrap().to_json()).collect();
        for (&step, expected) in steps.iter().zip(expected).rev() {
            assert!(back.at(step).unwrap().to_json() == expected, "{preset}, step {step}");
        }
    }
}

#[test]
fn the_ship_shows_its_eight_stages_in_order() {
    for seed in 0..5 {
        let level = generate(json!({ "generator": "ship", "seed": seed }));
        let mut stages: Vec<_> = (1..=level.steps()).map(|step| level.step(step).unwrap().rule).collect();
        stages.dedup();
        assert_eq!(stages.join(" "), "hull adjacencies space doors enclosed hatch maze depth damage");
        (0..level.steps()).for_each(|step| drop(load(&json_of(&level.at(step).unwrap()))));
    }
}

#[test]
fn a_full_braid_leaves_no_dead_end_and_keeps_the_ends() {
    let [plain, braided] =
        [0, 100].map(|braid| generate(json!({ "generator": "maze", "columns": 20, "rows": 15, "braid": braid })));
    let [plain, braided] = [plain.maze().unwrap(), braided.maze().unwrap()];
    assert!(braided.walls.iter().all(|walls| walls.count_ones() < 3));
    assert_eq!((plain.start, plain.goal), (braided.start, braided.goal));
}

#[test]
fn wilson_draws_every_labyrinth_equally_often_and_kruskal_does_not() {
    // A 3 × 3 grid has 192 spanning trees. With 191 degrees of freedom, χ² passes 257 once in a thousand times.
    let chi_squared = |algorithm| {
        let mut counts = BTreeMap::<_, f64>::new();
        for seed in 0..192 * 200 {
            let recipe = MazeRecipe { seed: seed.to_string(), columns: 3, rows: 3, algorithm, ..Default::default() };
            *counts.entry(clew::generate(recipe).unwrap().maze().unwrap().walls.clone()).or_default() += 1.0;
        }
        assert_eq!(counts.len(), 192);
        counts.values().map(|count| (count - 200.0).powi(2) / 200.0).sum::<f64>()
    };
    let [wilson, kruskal] = [Algorithm::Wilson, Algorithm::Kruskal].map(chi_squared);
    assert!(wilson < 257.0 && kruskal > 257.0, "Wilson {wilson}, Kruskal {kruskal}");
}

#[test]
fn every_stuck_treasure_has_its_tool_in_the_level() {
    for (generator, preset) in PRESETS[..clew::Preset::Temple as usize]
        .iter()
        .map(|&(preset, _)| ("dungeon", Some(preset)))
        .chain([("ship", None)])
    {
        let mut recipe = json!({ "generator": generator, "rooms": 120 });
        preset.inspect(|preset| recipe["preset"] = json!(preset));
        let level = generate(recipe);
        let items: Vec<_> = level.plan().unwrap().items().map(|(_, item)| item).collect();
        let stuck: Vec<_> = items.iter().filter_map(|item| item.stuck).collect();
        assert!(!stuck.is_empty() && items.iter().any(|item| item.maze), "{level:?}");
        assert!(
            stuck
                .iter()
                .all(|stuck| items.iter().any(|item| item.kind == ItemKind::Tool && item.title() == stuck.tool()))
        );
        assert_eq!(level.warnings(), [""; 0]);
    }
}

#[test]
fn a_level_does_not_depend_on_what_was_built_before_or_in_between() {
    let recipe = r#"{ "generator": "dungeon", "rooms": 300, "seed": "A" }"#;
    let (first, mut job) = (clew::generate(recipe).unwrap().to_json(), Job::new(recipe).unwrap());
    let mut percents = Vec::new();
    while let Some(percent) = job.advance().unwrap() {
        percents.push(percent);
        generate(json!({ "generator": "dungeon", "seed": percent }));
    }
    assert!(percents.len() > 5 && percents.is_sorted());
    assert!(job.finish().unwrap().to_json() == first);
}

#[test]
fn the_smallest_and_the_longest_levels_work() {
    let small = [
        json!({ "generator": "dungeon", "rooms": 12 }),
        json!({ "generator": "ship", "rooms": 10 }),
        json!({ "generator": "chain", "rooms": 1 }),
    ];
    let mazes = [(1, 1), (1, 9), (4096, 1)]
        .map(|(columns, rows)| json!({ "generator": "maze", "columns": columns, "rows": rows }));
    for level in small.into_iter().chain(mazes).map(generate) {
        assert_sound(&level);
        for &format in clew::Format::ALL {
            let is_possible = match format {
                clew::Format::Godot => level.grid() == clew::Grid::Square,
                clew::Format::Uvtt => {
                    level.grid() == clew::Grid::Square && level.maze().is_none_or(|maze| maze.walls.len() < 4096)
                }
                clew::Format::Key => level.plan().is_some(),
                _ => true,
            };
            assert_eq!(level.export(format).is_ok_and(|text| text.len() > 50), is_possible);
        }
    }
}

/// With `CLEW_CASES=10000` it is part of the check before a release.
#[test]
fn soak() {
    for seed in 0..seeded(40).cases as usize {
        // Mostly small, where rules are likeliest to run out of rooms, and now and then up to the limit.
        let size = |least: usize, most: usize| {
            least + seed * 7919 % if seed % 100 == 39 { most - least + 1 } else { [8, 40, 200][seed % 3] }
        };
        let algorithm = ["backtracker", "kruskal", "prim", "wilson"][seed % 4];
        let route = ["random", "linear"][seed % 2];
        let dungeon = |&(preset, _): &(&str, _)| json!({ "generator": "dungeon", "preset": preset, "rooms": match preset { "nested" => size(100, 6000), "temple" | "castle" => size(5, 2000), _ => size(12, 2000) } });
        let others = [
            json!({ "generator": "maze", "algorithm": algorithm, "columns": size(1, 1000), "rows": 1 + seed % 53, "braid": seed % 101 }),
            json!({ "generator": "ship", "rooms": size(10, 2000), "route": route }),
            json!({ "generator": "chain", "rooms": size(1, 3000) }),
        ];
        for mut recipe in PRESETS.iter().map(dungeon).chain(others) {
            recipe["seed"] = json!(format!("soak-{seed}"));
            let level = clew::generate(recipe.to_string()).unwrap_or_else(|error| panic!("{error} in {recipe}"));
            let proof = level.prove();
            assert_eq!((proof.verdict, proof.unreachable), (clew::Verdict::Safe, vec![]), "{recipe}");
            let counted =
                |room: &&Room| if recipe["generator"] == "chain" { room.is("game") } else { level.has_floor(room) };
            assert_eq!(
                level.plan().map(|plan| plan.rooms.iter().filter(counted).count() as u64),
                recipe["rooms"].as_u64(),
                "{recipe}"
            );
        }
    }
}
