//! The pictures of doors and items, for the map and its legend alike.

use super::color::{Color, Theme};
use super::geometry::Point;
use super::scene::{Depth, Scene};
use super::survey::{KeyStyle, Survey};
use crate::Name;
use crate::level::{Door, DoorKind, Item, ItemKind, Look};

const KEY: &str = "M 4 -7 50 -7 50 22 40 22 40 7 33 7 33 19 23 19 23 7 4 7 Z";
const KEY_BOW: &str = "O -17 0 31";
const SMALL_KEY: &str = "M -8 -5 Q -12 -17 -22 -17 Q -38 -17 -38 0 Q -38 17 -22 17 Q -12 17 -8 5 L 16 5 16 17 24 17 24 5 29 5 29 14 37 14 37 -5 Z";
const PADLOCK: &str =
    "M -22 -22 22 -22 Q 28 -22 28 -16 L 28 22 Q 28 28 22 28 L -22 28 Q -28 28 -28 22 L -28 -16 Q -28 -22 -22 -22 Z";
const SHACKLE: &str = "M -15 -24 Q -15 -44 0 -44 Q 15 -44 15 -24";
const KEYHOLE: &str = "O 0 -3 8 M 0 -3 7 18 -7 18 Z";
const CHEST: &str = "M -30 22 -30 -8 Q -30 -24 -14 -24 L 14 -24 Q 30 -24 30 -8 L 30 22 Z";
const CHEST_BANDS: &str = "M -30 -3 -7 -3 M 7 -3 30 -3 M -7 -9 7 -9 7 7 -7 7 Z";
const MAZE_LID: &str = "M -26 -26 26 -26 26 26 -26 26 Z";
const SPIRAL: &str = "M -26 14 14 14 14 -14 -13 -14 -13 2 1 2";
/// Roots, a mound and chains, in the order of `Stuck::ALL`.
const STUCK: [&str; 3] = [
    "M -36 34 Q -40 6 -20 4 M -8 36 Q -16 22 -4 14 M 36 34 Q 42 4 18 6 M 14 36 Q 22 24 12 16",
    "M -42 30 Q -24 6 0 14 Q 24 6 42 30 Z",
    "M -38 -30 -18 -14 M 38 -30 18 -14 M -38 30 -18 14 M 38 30 18 14",
];
const WRENCH: &str = "M -30 22 2 -8 Q -4 -32 22 -33 L 12 -20 20 -12 33 -22 Q 32 4 9 -1 L -22 30 Z";
const SKULL: &str = "M -13 24 -13 14 Q -26 10 -26 -4 Q -26 -27 0 -27 Q 26 -27 26 -4 Q 26 10 13 14 L 13 24 Z";
const SKULL_FACE: &str = "O -10 -3 7 O 10 -3 7";
const HORNS: &str = "M -22 -12 Q -44 -18 -38 -44 Q -32 -26 -12 -24 Z M 22 -12 Q 44 -18 38 -44 Q 32 -26 12 -24 Z";
const FLAG: &str = "M -18 -38 34 -20 -18 0 Z";
const POLE: &str = "M -18 -38 -18 36 M -30 36 -6 36";
const STAIRS: &str = "M -30 -24 30 -24 M -22 -8 22 -8 M -14 8 14 8 M -6 24 6 24";
const ARROW: &str = "M -30 -8 -4 -8 -4 -22 28 0 -4 22 -4 8 -30 8 Z";
const BARRED_ARROW: &str = "M -26 -19 4 0 -26 19 Z";
const BAR: &str = "M 8 -33 20 -33 20 33 8 33 Z";
pub const LEAF: &str = "M -8 -27 8 -27 8 27 -8 27 Z";
const CROSS: &str = "M -19 -19 19 19 M 19 -19 -19 19";
const LOG: &str = "M -46 -12 46 -9 46 9 -46 12 Z";
const WAVES: &str = "M -9 -30 Q -19 -15 -9 0 Q 1 15 -9 30 M 9 -30 Q -1 -15 9 0 Q 19 15 9 30";
const WOOD: Color = Color::rgb(0xb9834e);

/// Draws symbols at one size, a percentage that rises as the map shrinks so that they stay legible.
pub struct Stamper<'a> {
    pub scene: &'a mut Scene,
    pub theme: &'a Theme,
    pub survey: &'a Survey,
    pub size: i32,
}

impl Stamper<'_> {
    fn stroke(&mut self, icon: &str, at: Point, axis: Point, color: Color, width: i32) {
        self.scene.line(Depth::Outline, color, width * self.size / 100).icon(icon, at, axis.percent(self.size));
    }

    /// Filled, inside a dark edge.
    pub fn solid(&mut self, icon: &str, at: Point, axis: Point, color: Color) {
        self.scene.line(Depth::Glow, Color::BLACK, self.size / 10).icon(icon, at, axis.percent(self.size));
        self.scene.fill(Depth::Badge, color).icon(icon, at, axis.percent(self.size));
    }

    fn lettered(&mut self, icon: &str, at: Point, offset: Point, style: &KeyStyle) {
        self.solid(icon, at, UPRIGHT, style.color);
        let size = [46, 36, 26, 20][style.label.chars().count().clamp(1, 4) - 1] * self.size / 100;
        self.scene.text(at + offset.percent(self.size), true, size, style.lettering, &style.label);
    }

    pub fn start(&mut self, at: Point) {
        self.stroke(STAIRS, at, UPRIGHT, self.theme.ink, 8);
    }

    pub fn goal(&mut self, at: Point) {
        self.solid(FLAG, at, UPRIGHT, self.theme.accent);
        self.stroke(POLE, at, UPRIGHT, self.theme.ink, 7);
    }

    pub fn boss(&mut self, at: Point, color: Color) {
        let large = UPRIGHT.percent(170);
        self.solid(HORNS, at, large, Color::GOLD);
        self.solid(SKULL, at, large, color);
        self.scene.fill(Depth::Outline, Color::BLACK).icon(SKULL_FACE, at, large.percent(self.size));
    }

    pub fn item(&mut self, item: &Item, at: Point) {
        match item.kind {
            ItemKind::Key => {
                let style = self.survey.key(item.title());
                self.solid(KEY, at, UPRIGHT, style.color);
                self.lettered(KEY_BOW, at, Point(-17, 0), &style);
            }
            ItemKind::SmallKey => {
                self.solid(SMALL_KEY, at, UPRIGHT, Color::STEEL);
                if item.small_keys() != 1 {
                    let above = at + Point(14, -28).percent(self.size);
                    self.scene.text(
                        above,
                        true,
                        self.size * 34 / 100,
                        self.theme.ink,
                        &format!("×{}", item.small_keys()),
                    );
                }
            }
            ItemKind::Tool => self.solid(WRENCH, at, UPRIGHT, Color::WATER),
            ItemKind::Enemy if item.is_boss() => self.boss(at, Color::RED),
            ItemKind::Enemy => {
                // Enemies never bar the way, so they are drawn quietly and do not grow.
                self.scene.fill(Depth::Door, self.theme.ink.mix(self.theme.floor, 42)).icon(
                    SKULL,
                    at,
                    UPRIGHT.percent(85),
                );
                self.scene.fill(Depth::Glow, self.theme.floor).icon(SKULL_FACE, at, UPRIGHT.percent(85));
            }
            ItemKind::Treasure => {
                let (body, lines) = if item.maze { (MAZE_LID, SPIRAL) } else { (CHEST, CHEST_BANDS) };
                let axis = UPRIGHT.percent(85);
                self.solid(body, at, axis, Color::GOLD);
                self.stroke(lines, at, axis, Color::BLACK, 4);
                if let Some(stuck) = item.stuck {
                    self.stroke(
                        STUCK[stuck as usize],
                        at,
                        axis,
                        [Color::LEAF, WOOD, Color::rgb(0x77808c)][stuck as usize],
                        10,
                    );
                }
            }
        }
    }

    /// A door without its [`locks`](Self::locks). `along` points from its `from` to its `to`.
    pub fn door(&mut self, door: &Door, at: Point, along: Point, opened: bool) {
        let look = door.known_look();
        let ink = self.theme.ink;
        match door.kind {
            DoorKind::Shortcut if look == Some(Look::FelledTree) && opened => self.solid(LOG, at, along, WOOD),
            _ if opened => {}
            DoorKind::Open | DoorKind::Locked if is_locked(door) => {}
            DoorKind::Open | DoorKind::Locked if door.secret => {
                self.lettered(
                    "O 0 0 26",
                    at,
                    Point(0, 0),
                    &KeyStyle::new("S".into(), Color::BLACK.mix(Color::WHITE, 25)),
                );
            }
            DoorKind::Open | DoorKind::Locked => self.survey.skin.draw_open_door(self, door, at, along),
            DoorKind::OneWay => {
                self.scene.line(Depth::Thread, self.theme.floor, self.size / 8).icon(
                    ARROW,
                    at,
                    along.percent(self.size),
                );
                self.scene.fill(Depth::Badge, ink).icon(ARROW, at, along.percent(self.size));
            }
            DoorKind::Shortcut => {
                let tree = look == Some(Look::FelledTree);
                self.solid(BARRED_ARROW, at, along, if tree { Color::rgb(0x7ac74f) } else { Color::WHITE });
                self.solid(BAR, at, along, if look == Some(Look::Barricade) { Color::rgb(0xf08a2c) } else { WOOD });
            }
            DoorKind::Blocked if look == Some(Look::River) => {
                self.stroke(WAVES, at, along.percent(70), Color::WHITE, 6)
            }
            DoorKind::Blocked => self.stroke(CROSS, at, along, Color::RED, 12),
            DoorKind::SmallLock => {
                self.padlock(at, &KeyStyle::new(String::new(), Color::STEEL));
                self.scene.fill(Depth::Outline, Color::BLACK).icon(KEYHOLE, at, UPRIGHT.percent(self.size));
            }
        }
    }

    fn padlock(&mut self, at: Point, style: &KeyStyle) {
        self.scene.line(Depth::Door, self.theme.ink, self.size / 11).icon(SHACKLE, at, UPRIGHT.percent(self.size));
        self.lettered(PADLOCK, at, Point(0, 3), style);
    }

    /// Keys needed together sit side by side; alternatives are parted by a slash.
    pub fn locks(&mut self, needs: &[Vec<Name>], at: Point) {
        let lists = || needs.iter().take(3).map(|keys| &keys[..keys.len().min(3)]);
        let pitch = 60 * self.size / 100;
        let gap = 34 * self.size / 100;
        let width = lists().map(|keys| keys.len() as i32 * pitch + gap).sum::<i32>() - gap;
        let mut next = at - Point(width / 2, 0);
        for (index, keys) in lists().enumerate() {
            if index > 0 {
                self.solid("M 4 -28 10 -28 -4 30 -10 30 Z", next - Point(gap / 2, 0), UPRIGHT, Color::WHITE);
            }
            for key in keys {
                self.padlock(next + Point(pitch / 2, 0), &self.survey.key(key));
                next.0 += pitch;
            }
            next.0 += gap;
        }
    }
}

pub const UPRIGHT: Point = Point(100, 0);

/// Whether a door is drawn with a lock on it.
pub fn is_locked(door: &Door) -> bool {
    !door.needs.is_empty() && door.kind != DoorKind::Blocked
}
