//! What the symbols on one level mean. It lists them from the same symbols that the map is drawn with.

use super::Picture;
use super::color::Color;
use super::geometry::Point;
use super::placing::door_symbols;
use super::scene::{Depth, Paint, Scene};
use super::symbols::{Symbol, UPRIGHT, known_tool};
use crate::level::{Door, DoorKind, Item, ItemKind, Look, Plan};
use crate::text::{capitalised, key_in_words};

/// Beyond so many, one entry stands for the rest of the keys, and one for the rest of the locks.
const MOST_NAMED: usize = 30;

/// What an entry of a legend shows.
pub enum Sample<'a> {
    Symbol(Symbol<'a>),
    Floor(Color),
    Ring(Paint),
    /// A line of a generator's scaffolding.
    Link,
    Thread,
}

#[derive(Default)]
struct Entries<'a> {
    list: Vec<(String, Sample<'a>)>,
    named: usize,
}

impl<'a> Entries<'a> {
    fn add(&mut self, label: &str, sample: Sample<'a>) {
        if self.list.iter().all(|(known, _)| known != label) {
            self.list.push((label.into(), sample));
        }
    }

    fn add_named(&mut self, label: impl FnOnce() -> String, rest: &str, symbol: Symbol<'a>) {
        let before = self.list.len();
        if self.named < MOST_NAMED {
            self.add(&label(), Sample::Symbol(symbol));
        } else {
            self.add(rest, Sample::Symbol(symbol));
        }
        self.named += self.list.len() - before;
    }
}

impl<'a> Picture<'a> {
    /// One entry for each kind of thing that the level has, and for each key.
    pub fn legend(&self) -> Vec<(String, Sample<'a>)> {
        let skin = self.skin();
        let mut entries = Entries::default();
        let has_entrance = self.level.maze().is_some_and(|maze| maze.way_out(maze.start, false).is_some());
        let has_arrows = self.finish.is_paper && has_entrance;
        let has_ends = self.level.plan().is_some() || !self.level.marks().ends_hidden && !has_entrance;
        if skin.marks_start() && has_ends {
            entries.add("Start", Sample::Symbol(Symbol::Start));
        }
        if skin.marks_goal() && !self.level.marks().ends_hidden && !has_arrows {
            entries.add("Goal", Sample::Symbol(Symbol::Goal));
        }
        if let Some(plan) = self.level.plan() {
            self.list_plan(plan, &mut entries);
        }
        entries.list
    }

    fn list_plan(&self, plan: &'a Plan, entries: &mut Entries<'a>) {
        let skin = self.skin();
        let doors = || plan.doors.iter().flat_map(door_symbols);
        for symbol in doors() {
            let label = match symbol {
                Symbol::Door(door) => self.door_label(plan, door),
                Symbol::Lock(door) if door.needs.len() == 1 && door.needs[0].len() == 1 => {
                    Some("Lock, for the key of its letter")
                }
                Symbol::Secret if !self.finish.hides_secrets => Some("Secret door"),
                _ => None,
            };
            if let Some(label) = label {
                entries.add(label, Sample::Symbol(symbol));
            }
        }
        if plan.doors.iter().any(|door| door.stairs) {
            entries.add("Stairs, to those of the same letter", Sample::Symbol(Symbol::Stairs(0)));
        }
        for (_, item) in plan.items().filter(|(_, item)| item.kind != ItemKind::Key) {
            entries.add(&item_label(item), Sample::Symbol(Symbol::Item(item)));
        }
        for (_, key) in plan.items().filter(|(_, item)| item.kind == ItemKind::Key) {
            entries.add_named(|| capitalised(&key_in_words(key.title())), "Other keys, by initial", Symbol::Item(key));
        }
        for symbol in doors() {
            if let Symbol::Lock(door) = symbol
                && (door.needs.len() > 1 || door.needs[0].len() > 1)
            {
                let label = || format!("Needs {}", door.needs_named_by(&|key| key.into()));
                entries.add_named(label, "Other locks for several keys", symbol);
            }
        }
        for room in &plan.rooms {
            if let Some(label) = skin.emblem_label(room) {
                entries.add(label, Sample::Symbol(Symbol::Emblem(room)));
            }
        }
        for room in plan.rooms.iter().filter(|_| !self.theme.is_ink()) {
            if let Some(label) = skin.floor_label(plan, room) {
                entries.add(&capitalised(label), Sample::Floor(self.floor_color(plan, room)));
            }
        }
    }

    /// For the door itself, apart from any lock on it.
    fn door_label(&self, plan: &Plan, door: &Door) -> Option<&'static str> {
        Some(match (door.kind, door.known_look()) {
            _ if Self::is_gap(plan, door) => return None,
            (DoorKind::Open | DoorKind::Locked, _) => return self.skin().open_door_label(door),
            (DoorKind::OneWay, _) => "One-way door",
            (DoorKind::Shortcut, Some(Look::FelledTree)) => "Tree, felled along the arrow",
            (DoorKind::Shortcut, Some(Look::Barricade)) => "Barricade, opened along the arrow",
            (DoorKind::Shortcut, _) => "Shortcut, opened along the arrow",
            (DoorKind::SmallLock, _) => "Small lock",
            (DoorKind::Blocked, Some(Look::River)) => "River, with no crossing",
            (DoorKind::Blocked, Some(Look::Broken)) => "Broken door",
            (DoorKind::Blocked, _) => "Blocked way",
        })
    }

    pub fn draw_sample(&self, sample: &Sample, at: Point, size: i32, scene: &mut Scene) {
        let half = Point(size * 40 / 100, 0);
        match *sample {
            Sample::Symbol(symbol) => {
                if matches!(symbol, Symbol::Door(door) if door.known_look() == Some(Look::River)) {
                    scene.fill(Depth::Floor, Color::WATER).circle(at, size * 45 / 100);
                }
                self.stamper(scene, size).stamp(symbol, at, UPRIGHT);
            }
            Sample::Ring(paint) => scene.path(Depth::Thread, paint).circle(at, half.0),
            Sample::Link => _ = scene.line(Depth::Thread, self.theme.accent, 16).through(&[at - half, at + half]),
            Sample::Thread => {
                _ = scene
                    .path(Depth::Thread, self.thread_paint(size / if self.theme.is_ink() { 12 } else { 7 }))
                    .through(&[at - half, at + half])
            }
            Sample::Floor(color) => {
                scene.fill(Depth::Floor, color).circle(at, size * 36 / 100);
                scene.line(Depth::Outline, self.theme.ink, size / 16).circle(at, size * 36 / 100);
            }
        }
    }

    /// In ink it must not pass for a wall: it is dashed or, in a labyrinth, twice as broad, which reads at any size.
    pub fn thread_paint(&self, width: i32) -> Paint {
        if self.theme.is_ink() && self.level.maze().is_some() {
            Paint::Line(Color::BLACK, (width * 9 / 2).max(1))
        } else if self.theme.is_ink() {
            Paint::Dashed(Color::BLACK, width.max(1))
        } else {
            Paint::Line(self.theme.accent, width.max(1))
        }
    }
}

fn item_label(item: &Item) -> String {
    let treasure = if item.maze { "Treasure in a labyrinth" } else { "Treasure" };
    match (item.kind, item.stuck) {
        (ItemKind::Key, _) => "Key".into(),
        (ItemKind::SmallKey, _) => "Small key".into(),
        (ItemKind::Tool, _) => capitalised(known_tool(item).map_or("tool", |tool| tool.0)),
        (ItemKind::Enemy, _) => if item.is_boss() { "Boss" } else { "Enemy" }.into(),
        (ItemKind::Treasure, Some(stuck)) => format!("{treasure}, {}: needs the {}", stuck.word(), stuck.tool()),
        (ItemKind::Treasure, None) => treasure.into(),
    }
}
