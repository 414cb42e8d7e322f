//! What the symbols on one level mean.

use super::color::Color;
use super::geometry::Point;
use super::scene::{Depth, Scene};
use super::symbols::{Stamper, UPRIGHT};
use super::{Look, Picture};
use crate::level::{Door, DoorKind, Item, ItemKind, Room};

pub enum Symbol<'a> {
    Start,
    Goal,
    Door(&'a Door),
    Item(&'a Item),
    Floor(Color),
}

impl<'a> Picture<'a> {
    /// One entry for each kind of thing that the level has.
    pub fn legend(&self) -> Vec<(&'a str, Symbol<'a>)> {
        let look = self.survey.look;
        let mut entries = Vec::new();
        entries.extend(matches!(look, Look::Dungeon | Look::Hedges).then_some(("Start", Symbol::Start)));
        entries.extend((look != Look::Chain).then_some(("Goal", Symbol::Goal)));
        let Some(plan) = self.level.plan() else { return entries };
        let doors = plan.doors.iter().map(|door| (door_label(door, look), Symbol::Door(door)));
        let items = plan.items().map(|(_, item)| (item_label(item), Symbol::Item(item)));
        let floor_label = |room: &'a Room| match (look, room.kind.as_deref()) {
            (Look::Chain, Some("game")) => "Mini-game room",
            (Look::Chain, Some("boss")) => "Boss room",
            (Look::Chain, _) => "Pathway",
            (_, Some("boss")) => "",
            _ => room
                .zone
                .as_deref()
                .filter(|zone| plan.zones.0.len() > 1 && plan.zones.get(zone).is_some())
                .unwrap_or_default(),
        };
        let floors = plan.rooms.iter().map(|room| (floor_label(room), Symbol::Floor(self.floor_color(plan, room))));
        for (label, symbol) in doors.chain(items).chain(floors) {
            if !label.is_empty() && entries.iter().all(|(known, _)| *known != label) {
                entries.push((label, symbol));
            }
        }
        entries
    }

    pub fn draw_symbol(&self, symbol: &Symbol, at: Point, size: i32, scene: &mut Scene) {
        let mut stamper = Stamper { scene, theme: self.theme, survey: self.survey, size };
        match symbol {
            Symbol::Start => stamper.start(at),
            Symbol::Goal => stamper.goal(at),
            Symbol::Item(item) => stamper.item(item, at),
            Symbol::Door(door) => {
                if door.look.as_deref() == Some("river") {
                    stamper.scene.fill(Depth::Floor, Color::WATER).circle(at, size * 4 / 10);
                }
                let one_key = door.needs.iter().take(1).map(|keys| keys[..1].to_vec()).collect();
                stamper.door(&Door { needs: one_key, ..(*door).clone() }, at, UPRIGHT, false);
            }
            Symbol::Floor(color) => {
                scene.fill(Depth::Floor, *color).circle(at, size * 36 / 100);
                scene.line(Depth::Outline, self.theme.ink, size / 16).circle(at, size * 36 / 100);
            }
        }
    }
}

fn door_label(door: &Door, look: Look) -> &'static str {
    match (door.kind, door.look.as_deref().unwrap_or_default()) {
        (DoorKind::Open, "hatch") if look == Look::Ship => "Outer hatch",
        (DoorKind::Open, _) if look == Look::Ship => "Working door",
        (DoorKind::Open, _) => "",
        (DoorKind::OneWay, _) => "One-way door",
        (DoorKind::Shortcut, "felled-tree") => "Tree, felled along the arrow",
        (DoorKind::Shortcut, "barricade") => "Barricade, opened along the arrow",
        (DoorKind::Shortcut, _) => "Shortcut, opened along the arrow",
        (DoorKind::Locked, _) => "Lock, for the key of its letter",
        (DoorKind::SmallLock, _) => "Small lock",
        (DoorKind::Blocked, "river") => "River",
        (DoorKind::Blocked, "broken") => "Broken door",
        (DoorKind::Blocked, _) => "Blocked way",
    }
}

fn item_label(item: &Item) -> &'static str {
    match item.kind {
        ItemKind::Key => "Key",
        ItemKind::SmallKey => "Small key",
        ItemKind::Tool => "Tool",
        ItemKind::Enemy if item.title() == "boss" => "Boss",
        ItemKind::Enemy => "Enemy",
        ItemKind::Treasure if item.stuck.is_some() => "Stuck treasure, freed by a tool",
        ItemKind::Treasure if item.maze => "Treasure in a labyrinth",
        ItemKind::Treasure => "Treasure",
    }
}
