//! What the symbols on one level mean.

use super::Picture;
use super::color::Color;
use super::geometry::Point;
use super::scene::{Depth, Paint, Scene};
use super::symbols::{UPRIGHT, is_locked};
use crate::level::{Door, DoorKind, Item, ItemKind, Look};

pub enum Symbol<'a> {
    Start,
    Goal,
    Door(&'a Door),
    /// The lock on this door.
    Lock(&'a Door),
    Item(&'a Item),
    Floor(Color),
    Ring(Paint),
    /// A line of a generator's scaffolding.
    Link,
}

impl<'a> Picture<'a> {
    /// One entry for each kind of thing that the level has.
    pub fn legend(&self) -> Vec<(&'a str, Symbol<'a>)> {
        let skin = self.skin();
        let mut entries = Vec::new();
        let mut add = |label: Option<&'a str>, symbol| {
            if let Some(label) = label
                && entries.iter().all(|(known, _)| *known != label)
            {
                entries.push((label, symbol));
            }
        };
        add(skin.marks_start().then_some("Start"), Symbol::Start);
        add(skin.marks_goal().then_some("Goal"), Symbol::Goal);
        if let Some(plan) = self.level.plan() {
            for door in &plan.doors {
                add(self.door_label(door), Symbol::Door(door));
                add(is_locked(door).then_some("Lock, for the key of its letter"), Symbol::Lock(door));
            }
            for (_, item) in plan.items() {
                add(Some(item_label(item)), Symbol::Item(item));
            }
            for room in &plan.rooms {
                add(skin.floor_label(plan, room), Symbol::Floor(skin.floor_color(self.theme, plan, room)));
            }
        }
        entries
    }

    /// For the door itself, apart from any lock on it.
    fn door_label(&self, door: &Door) -> Option<&'static str> {
        Some(match (door.kind, door.known_look()) {
            (DoorKind::Open | DoorKind::Locked, _) if is_locked(door) => return None,
            (DoorKind::Open | DoorKind::Locked, _) if door.secret => "Secret door",
            (DoorKind::Open | DoorKind::Locked, _) => return self.skin().open_door_label(door),
            (DoorKind::OneWay, _) => "One-way door",
            (DoorKind::Shortcut, Some(Look::FelledTree)) => "Tree, felled along the arrow",
            (DoorKind::Shortcut, Some(Look::Barricade)) => "Barricade, opened along the arrow",
            (DoorKind::Shortcut, _) => "Shortcut, opened along the arrow",
            (DoorKind::SmallLock, _) => "Small lock",
            (DoorKind::Blocked, Some(Look::River)) => "River",
            (DoorKind::Blocked, Some(Look::Broken)) => "Broken door",
            (DoorKind::Blocked, _) => "Blocked way",
        })
    }

    pub fn draw_symbol(&self, symbol: &Symbol, at: Point, size: i32, scene: &mut Scene) {
        let mut stamper = self.stamper(scene, size);
        match symbol {
            Symbol::Start => stamper.start(at),
            Symbol::Goal => stamper.goal(at),
            Symbol::Item(item) => stamper.item(item, at),
            Symbol::Door(door) => {
                if door.known_look() == Some(Look::River) {
                    stamper.scene.fill(Depth::Floor, Color::WATER).circle(at, size * 4 / 10);
                }
                stamper.door(door, at, UPRIGHT, false);
            }
            Symbol::Lock(door) => stamper.locks(&[door.needs[0][..1].to_vec()], at),
            Symbol::Ring(paint) => scene.path(Depth::Thread, *paint).circle(at, size * 40 / 100),
            Symbol::Link => {
                let half = Point(size * 35 / 100, 0);
                scene.line(Depth::Thread, self.theme.accent, 16).through(&[at - half, at + half]);
            }
            Symbol::Floor(color) => {
                scene.fill(Depth::Floor, *color).circle(at, size * 36 / 100);
                scene.line(Depth::Outline, self.theme.ink, size / 16).circle(at, size * 36 / 100);
            }
        }
    }
}

fn item_label(item: &Item) -> &'static str {
    match item.kind {
        ItemKind::Key => "Key",
        ItemKind::SmallKey => "Small key",
        ItemKind::Tool => "Tool",
        ItemKind::Enemy if item.is_boss() => "Boss",
        ItemKind::Enemy => "Enemy",
        ItemKind::Treasure if item.stuck.is_some() => "Stuck treasure, freed by a tool",
        ItemKind::Treasure if item.maze => "Treasure in a labyrinth",
        ItemKind::Treasure => "Treasure",
    }
}
