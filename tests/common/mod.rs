//! What the tests share. The rules of play here are written from the manual, apart from the crate's own.
#![allow(dead_code, missing_docs)]

use clew::{DoorKind, ItemKind, Level, Plan, Verdict};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};

pub fn generate(recipe: Value) -> Level {
    clew::generate(recipe.to_string()).unwrap_or_else(|error| panic!("{error}"))
}

pub fn refusal(recipe: Value) -> String {
    clew::generate(recipe.to_string()).expect_err("it should be refused").to_string()
}

pub fn json_of(level: &Level) -> Value {
    serde_json::from_str(&level.to_json()).unwrap()
}

/// One of the fields that a generator adds to its rooms.
pub fn own<T: serde::de::DeserializeOwned>(room: &clew::Room, field: &str) -> T {
    room.extra.get(field).unwrap().parse().unwrap()
}

pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("CLEW_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}

/// A level of one-cell hex rooms, each `(q, r, keys)`, where the key "*" is a small one. It runs from the first room
/// to the last. A door is `(from, kind, to)`, and a kind such as "a+b|c" is a lock with those needs;
/// "one-way:a" is that kind with those needs. The key "**" is one small key with a count of two.
pub fn puzzle(rooms: &[(i32, i32, &[&str])], doors: &[(usize, &str, usize)]) -> Value {
    let cell = |room: usize| json!([rooms[room].0, rooms[room].1]);
    let item = |&key: &&str| match key {
        "*" => json!({ "kind": "small-key" }),
        "**" => json!({ "kind": "small-key", "count": 2 }),
        _ => json!({ "kind": "key", "name": key }),
    };
    let door = |&(from, kind, to): &(usize, &str, usize)| {
        let mut door = json!({ "from": from, "to": to, "kind": kind, "path": [cell(from), cell(to)] });
        if !DoorKind::WORDS.contains(&kind) {
            let (kind, needs) = kind.split_once(':').unwrap_or(("locked", kind));
            door["kind"] = json!(kind);
            door["needs"] = needs.split('|').map(|keys| keys.split('+').collect::<Value>()).collect();
        }
        door
    };
    let room =
        |index: usize| json!({ "cells": [cell(index)], "items": rooms[index].2.iter().map(item).collect::<Value>() });
    json!({
        "format": "clew-level", "version": 1, "grid": "hex", "start": 0, "goal": rooms.len() - 1,
        "rooms": (0..rooms.len()).map(room).collect::<Value>(), "doors": doors.iter().map(door).collect::<Value>(),
    })
}

pub fn load(level: &Value) -> Level {
    clew::load(level.to_string()).unwrap_or_else(|error| panic!("{error}"))
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct State {
    pub room: u32,
    pub won: bool,
    looted: BTreeSet<u32>,
    opened: BTreeSet<u32>,
}

impl State {
    pub fn new(plan: &Plan) -> Self {
        Self { room: 0, won: false, looted: BTreeSet::new(), opened: BTreeSet::new() }.entering(plan, plan.start)
    }

    fn entering(mut self, plan: &Plan, room: u32) -> Self {
        if plan.rooms[room as usize].items.iter().any(|item| matches!(item.kind, ItemKind::Key | ItemKind::SmallKey)) {
            self.looted.insert(room);
        }
        Self { room, won: self.won || room == plan.goal, ..self }
    }

    pub fn pass(&self, plan: &Plan, index: u32) -> Option<Self> {
        let door = &plan.doors[index as usize];
        let held = || self.looted.iter().flat_map(|&room| &plan.rooms[room as usize].items);
        let spent =
            || self.opened.iter().filter(|&&door| plan.doors[door as usize].kind == DoorKind::SmallLock).count();
        let has = |name| held().any(|item| item.kind == ItemKind::Key && item.name.as_ref() == Some(name));
        let (forward, is_open) = (self.room == door.from.0, self.opened.contains(&index));
        let allowed = (forward || self.room == door.to.0)
            && (door.needs.is_empty() || door.needs.iter().any(|keys| keys.iter().all(has)))
            && match door.kind {
                DoorKind::Open | DoorKind::Locked => true,
                DoorKind::Blocked => false,
                DoorKind::OneWay => forward,
                DoorKind::Shortcut => forward || is_open,
                DoorKind::SmallLock => {
                    is_open
                        || held()
                            .filter(|item| item.kind == ItemKind::SmallKey)
                            .map(|key| key.count.unwrap_or(1))
                            .sum::<u32>()
                            > spent() as u32
                }
            };
        let mut next = allowed.then(|| self.clone())?;
        if matches!(door.kind, DoorKind::Shortcut | DoorKind::SmallLock) {
            next.opened.insert(index);
        }
        Some(next.entering(plan, if forward { door.to.0 } else { door.from.0 }))
    }

    pub fn after(plan: &Plan, doors: &[u32]) -> Self {
        doors
            .iter()
            .fold(Self::new(plan), |state, &door| state.pass(plan, door).expect("the walk passes each of its doors"))
    }
}

pub struct BruteForce {
    pub verdict: Verdict,
    pub unreachable: Vec<u32>,
    /// Whether each state can still win.
    pub hopeful: HashMap<State, bool>,
}

pub fn brute_force(plan: &Plan) -> BruteForce {
    let (mut before, mut stack) = (HashMap::from([(State::new(plan), Vec::new())]), vec![State::new(plan)]);
    while let Some(state) = stack.pop() {
        for next in (0..plan.doors.len() as u32).filter_map(|door| state.pass(plan, door)) {
            if !before.contains_key(&next) {
                stack.push(next.clone());
            }
            before.entry(next).or_default().push(state.clone());
        }
    }
    let mut hopeful: HashMap<State, bool> = before.keys().map(|state| (state.clone(), false)).collect();
    let mut stack: Vec<&State> = before.keys().filter(|state| state.won).collect();
    while let Some(state) = stack.pop() {
        if hopeful.insert(state.clone(), true) == Some(false) {
            stack.extend(&before[state]);
        }
    }
    let verdict = match hopeful.values().filter(|&&hopeful| hopeful).count() {
        0 => Verdict::Unwinnable,
        count if count < hopeful.len() => Verdict::Trap,
        _ => Verdict::Safe,
    };
    let entered: BTreeSet<u32> = before.keys().map(|state| state.room).collect();
    BruteForce {
        verdict,
        unreachable: (0..plan.rooms.len() as u32).filter(|room| !entered.contains(room)).collect(),
        hopeful,
    }
}

/// The rooms that can be reached through `doors`, whatever their kind or direction.
pub fn connected<'a>(from: u32, doors: impl Iterator<Item = &'a clew::Door> + Clone) -> BTreeSet<u32> {
    let (mut found, mut stack) = (BTreeSet::from([from]), vec![from]);
    while let Some(room) = stack.pop() {
        let beside = doors
            .clone()
            .filter(|door| door.from.0 == room || door.to.0 == room)
            .map(|door| door.beyond(clew::RoomId(room)).0);
        stack.extend(beside.filter(|&next| found.insert(next)));
    }
    found
}

/// How many steps part each node from the first, for those that can be reached.
pub fn distances<T: Copy + Eq + std::hash::Hash>(from: T, beside: impl Fn(T) -> Vec<T>) -> HashMap<T, u32> {
    let (mut found, mut queue) = (HashMap::from([(from, 0)]), std::collections::VecDeque::from([from]));
    while let Some(node) = queue.pop_front() {
        let distance = found[&node] + 1;
        for next in beside(node) {
            found.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    found
}

/// The level survives the loader's checks of its geometry, and is safe with every room in reach.
pub fn assert_sound(level: &Level) {
    let proof = clew::load(level.to_json()).unwrap_or_else(|error| panic!("{error} in {level:?}")).prove();
    assert_eq!((proof.verdict, &proof.unreachable[..]), (Verdict::Safe, &[][..]), "{level:?}");
    if let Some(plan) = level.plan() {
        assert!(State::after(plan, &proof.route.unwrap()).won, "{level:?}");
    }
}
