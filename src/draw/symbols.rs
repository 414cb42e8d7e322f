//! The pictures of doors and items, for the map and its legend alike. At size 100 each lies within a disc of radius 50.

use super::color::{Color, Theme};
use super::geometry::Point;
use super::scene::{Depth, Scene, text_width};
use super::survey::{KeyStyle, Survey};
use crate::grid::Grid;
use crate::level::{Door, DoorKind, Item, ItemKind, Look, Room};

pub const UPRIGHT: Point = Point(100, 0);

const KEY: &str = "M 4 -7 44 -7 44 6 38 6 38 20 29 20 29 7 24 7 24 18 16 18 16 7 4 7 Z";
const KEY_BOW: &str = "O -14 0 30";
const SMALL_KEY: &str = "M -8 -5 Q -12 -18 -23 -18 Q -41 -18 -41 0 Q -41 18 -23 18 Q -12 18 -8 5 L 16 5 16 18 25 18 25 5 31 5 31 15 40 15 40 -5 Z";
const PADLOCK: &str =
    "M -24 -20 24 -20 Q 30 -20 30 -14 L 30 27 Q 30 33 24 33 L -24 33 Q -30 33 -30 27 L -30 -14 Q -30 -20 -24 -20 Z";
const WIDE_PADLOCK: &str = "M -38 -20 38 -20 38 23 -38 23 Z";
const SHACKLE: &str = "M -16 -22 Q -16 -43 0 -43 Q 16 -43 16 -22";
const KEYHOLE: &str = "O 0 1 8 M 0 1 7 23 -7 23 Z";
const CHEST: &str = "M -32 24 -32 -8 Q -32 -25 -15 -25 L 15 -25 Q 32 -25 32 -8 L 32 24 Z";
const CHEST_BANDS: &str = "M -32 -3 -7 -3 M 7 -3 32 -3 M -7 -9 7 -9 7 7 -7 7 Z";
const MAZE_LID: &str = "M -28 -28 28 -28 28 28 -28 28 Z";
const SPIRAL: &str = "M -28 15 15 15 15 -15 -14 -15 -14 2 1 2";
/// Roots, a mound and chains, in the order of `Stuck::ALL`.
const STUCK: [(&str, Color); 3] = [
    ("M -32 30 Q -42 4 -18 2 M -8 42 Q -16 26 -4 14 M 32 30 Q 42 2 18 4 M 12 41 Q 22 28 12 16", Color::LEAF),
    ("M -38 22 Q -20 6 0 12 Q 20 6 38 22 Q 0 44 -38 22 M -20 22 20 22", Color::rgb(0x7a5230)),
    ("M -33 -29 33 29 M 33 -29 -33 29", Color::rgb(0x59616c)),
];
/// By name. Any other tool is a wrench.
const TOOLS: [(&str, &str, Color); 3] = [
    (
        "cutter",
        "M -14 26 -20 20 26 -34 Q 26 -14 -14 26 Z M 14 26 -26 -34 Q -26 -14 20 20 Z O -21 27 9 O 21 27 9",
        Color::rgb(0x8fd18a),
    ),
    (
        "shovel",
        "M -11 -42 11 -42 11 -33 4 -33 4 2 18 2 18 24 Q 14 38 0 44 Q -14 38 -18 24 L -18 2 -4 2 -4 -33 -11 -33 Z",
        Color::rgb(0xe0b57e),
    ),
    ("crowbar", "M -32 28 10 -22 Q 24 -38 36 -22 L 36 -6 28 -14 Q 24 -22 18 -15 L -22 34 Z", Color::rgb(0xf08a6c)),
];
const WRENCH: &str = "M -30 22 2 -8 Q -4 -32 22 -33 L 12 -20 20 -12 33 -22 Q 32 4 9 -1 L -22 30 Z";
const SKULL: &str = "M -13 27 -13 17 Q -26 13 -26 -1 Q -26 -24 0 -24 Q 26 -24 26 -1 Q 26 13 13 17 L 13 27 Z";
const SKULL_FACE: &str = "O -10 0 7 O 10 0 7";
const HORNS: &str = "M -22 -8 Q -42 -12 -30 -33 Q -28 -22 -12 -21 Z M 12 -21 Q 28 -22 30 -33 Q 42 -12 22 -8 Z";
const FLAG: &str = "M -16 -38 36 -19 -16 2 Z";
const POLE: &str = "M -16 -38 -16 36 M -26 36 -6 36";
const STAIRS: &str = "M -33 -30 33 -30 M -26 -15 26 -15 M -19 0 19 0 M -12 15 12 15 M -5 30 5 30";
const ARROW: &str = "M -38 -10 -2 -10 -2 -28 40 0 -2 28 -2 10 -38 10 Z";
const BARRED_ARROW: &str = "M -32 -24 4 0 -32 24 Z";
const BAR: &str = "M 8 -39 21 -39 21 39 8 39 Z";
/// It spans a corridor.
pub const LEAF: &str = "M -13 -42 13 -42 13 42 -13 42 Z";
const DISC: &str = "O 0 0 40";
const DIAMOND: &str = "M 0 -49 49 0 0 49 -49 0 Z";
const FLIGHT: &str = "M -33 -33 33 -33 33 33 -33 33 Z";
const STEPS: &str = "M -33 -31 -33 31 M -22 -31 -22 31 M -11 -31 -11 31";
const CROSS: &str = "M -26 -26 26 26 M 26 -26 -26 26";
const LOG: &str = "M -42 -13 42 -10 42 10 -42 13 Z";
const WAVES: &str = "M -10 -30 Q -20 -15 -10 0 Q 0 15 -10 30 M 10 -30 Q 0 -15 10 0 Q 20 15 10 30";

/// Anything that is drawn within a disc of its own.
#[derive(Clone, Copy)]
pub enum Symbol<'a> {
    Start,
    Goal,
    /// Without any lock that it has.
    Door(&'a Door),
    /// The keys that a door needs.
    Lock(&'a Door),
    Secret,
    /// With their place among the level's stairs, which gives both ends one letter.
    Stairs(usize),
    Item(&'a Item),
    /// What a skin marks a room with.
    Emblem(&'a Room),
    Number(u32),
}

/// Draws symbols at one size.
pub struct Stamper<'a> {
    pub scene: &'a mut Scene,
    pub theme: &'a Theme,
    pub survey: &'a Survey,
    pub size: i32,
}

impl Stamper<'_> {
    /// Sizes come in steps, since each line width is a path of its own.
    pub fn step_below(size: i32) -> i32 {
        if size < 24 { size } else { size - size % if size < 100 { 6 } else { 10 } }
    }

    pub fn stroke(&mut self, icon: &str, at: Point, axis: Point, color: Color, width: i32) {
        self.scene.line(Depth::Outline, color, width * self.size / 100).icon(icon, at, axis.percent(self.size));
    }

    /// Filled, inside a dark edge.
    pub fn solid(&mut self, icon: &str, at: Point, axis: Point, color: Color) {
        let color = if self.theme.is_ink() { Color::WHITE } else { color };
        self.scene.line(Depth::Glow, Color::BLACK, self.size / 10).icon(icon, at, axis.percent(self.size));
        self.scene.fill(Depth::Badge, color).icon(icon, at, axis.percent(self.size));
    }

    /// With its label at `offset`, no wider than `widest`.
    fn lettered(&mut self, icon: &str, at: Point, offset: Point, widest: i32, style: &KeyStyle) {
        self.solid(icon, at, UPRIGHT, style.color);
        let size = 48.min(widest * 100 / text_width(&style.label, 100).max(1));
        let color = if self.theme.is_ink() { Color::BLACK } else { style.lettering };
        self.scene.text(at + offset.percent(self.size), true, size * self.size / 100, color, &style.label);
    }

    /// A door is turned so that `along` points from its `from` to its `to`.
    pub fn stamp(&mut self, symbol: Symbol, at: Point, along: Point) {
        match symbol {
            Symbol::Start => self.stroke(STAIRS, at, UPRIGHT, self.theme.ink, 8),
            Symbol::Goal => {
                self.solid(FLAG, at, UPRIGHT, self.theme.accent);
                self.stroke(POLE, at, UPRIGHT, self.theme.ink, 7);
            }
            Symbol::Door(door) => self.door(door, at, along),
            Symbol::Lock(door) => {
                let style = self.survey.lock(&door.needs);
                self.padlock(at, if style.label.len() > 2 { WIDE_PADLOCK } else { PADLOCK }, &style);
            }
            Symbol::Secret => {
                // It is dark, so as not to pass for a key or a lock with that letter.
                self.scene.fill(Depth::Badge, self.theme.ink).icon(DIAMOND, at, UPRIGHT.percent(self.size));
                self.scene.text(at, true, self.size / 2, self.theme.floor, "S");
            }
            Symbol::Stairs(number) => {
                let axis = along.percent(self.size);
                self.scene.fill(Depth::Door, self.theme.floor).icon(FLIGHT, at, axis);
                self.stroke(STEPS, at, along, self.theme.ink, 5);
                let letter = char::from(b'a' + (number % 26) as u8);
                let label = if number < 26 { letter.into() } else { format!("{letter}{}", number / 26) };
                let size = 48.min(4400 / text_width(&label, 100)) * self.size / 100;
                self.scene.text(at + axis.percent(17), true, size, self.theme.ink, &label);
            }
            Symbol::Item(item) => self.item(item, at),
            Symbol::Emblem(room) => self.survey.skin.draw_emblem(self, room, at),
            Symbol::Number(number) => {
                let text = number.to_string();
                let size = 58.min(8400 / text_width(&text, 100));
                // It clears the grid and the furniture. Any wider, or in a narrow room of hexes, and it would cut a wall.
                if self.survey.grid == Grid::Square {
                    self.scene.fill(Depth::Door, self.theme.floor).circle(at, (self.size * 38 / 100).min(42));
                }
                self.scene.text(at, true, size * self.size / 100, self.theme.ink, &text);
            }
        }
    }

    pub fn boss(&mut self, at: Point, color: Color) {
        self.solid(HORNS, at, UPRIGHT, Color::GOLD);
        self.solid(SKULL, at, UPRIGHT, color);
        self.scene.fill(Depth::Outline, Color::BLACK).icon(SKULL_FACE, at, UPRIGHT.percent(self.size));
    }

    fn item(&mut self, item: &Item, at: Point) {
        match item.kind {
            ItemKind::Key => {
                let style = self.survey.key(item.title());
                self.solid(KEY, at, UPRIGHT, style.color);
                self.lettered(KEY_BOW, at, Point(-14, 0), 54, &style);
            }
            ItemKind::SmallKey => {
                self.solid(SMALL_KEY, at, UPRIGHT, Color::STEEL);
                self.stroke("O -24 0 5", at, UPRIGHT, Color::BLACK, 5);
                if item.small_keys() != 1 {
                    let text = format!("×{}", item.small_keys());
                    let size = 26.min(5000 / text_width(&text, 100)) * self.size / 100;
                    self.scene.text(at + Point(10, -22).percent(self.size), true, size, self.theme.ink, &text);
                }
            }
            ItemKind::Tool => {
                let (icon, color) = known_tool(item).map_or((WRENCH, Color::WATER), |&(_, icon, color)| (icon, color));
                self.solid(icon, at, UPRIGHT, color);
            }
            ItemKind::Enemy if item.is_boss() => self.boss(at, Color::RED),
            ItemKind::Enemy => {
                // Enemies never bar the way, so they are drawn quietly.
                let axis = UPRIGHT.percent(self.size * 13 / 10);
                self.scene.fill(Depth::Door, self.theme.ink.mix(self.theme.floor, 40)).icon(SKULL, at, axis);
                self.scene.fill(Depth::Glow, self.theme.floor).icon(SKULL_FACE, at, axis);
            }
            ItemKind::Treasure => {
                let (body, lines) = if item.maze { (MAZE_LID, SPIRAL) } else { (CHEST, CHEST_BANDS) };
                self.solid(body, at, UPRIGHT, Color::GOLD);
                self.stroke(lines, at, UPRIGHT, Color::BLACK, 4);
                if let Some(stuck) = item.stuck {
                    let (icon, color) = STUCK[stuck as usize];
                    self.stroke(icon, at, UPRIGHT, color, 10);
                }
            }
        }
    }

    /// What is left of a shortcut once it is open.
    pub fn opened(&mut self, door: &Door, at: Point, along: Point) {
        if door.kind == DoorKind::Shortcut && door.known_look() == Some(Look::FelledTree) {
            self.solid(LOG, at, along, Color::WOOD);
        }
    }

    fn door(&mut self, door: &Door, at: Point, along: Point) {
        let look = door.known_look();
        match door.kind {
            DoorKind::Open | DoorKind::Locked => self.survey.skin.draw_open_door(self, door, at, along),
            DoorKind::OneWay => {
                let axis = along.percent(self.size);
                self.scene.line(Depth::Door, self.theme.floor, self.size / 8).icon(ARROW, at, axis);
                self.scene.fill(Depth::Badge, self.theme.ink).icon(ARROW, at, axis);
            }
            DoorKind::Shortcut => {
                let is_tree = look == Some(Look::FelledTree);
                self.solid(BARRED_ARROW, at, along, if is_tree { Color::rgb(0x7ac74f) } else { Color::WHITE });
                self.solid(
                    BAR,
                    at,
                    along,
                    if look == Some(Look::Barricade) { Color::rgb(0xf08a2c) } else { Color::WOOD },
                );
            }
            DoorKind::Blocked if look == Some(Look::River) => {
                let color = if self.theme.is_ink() { Color::BLACK } else { Color::rgb(0x1c5a8a) };
                self.stroke(WAVES, at, along, color, 8);
            }
            DoorKind::Blocked => {
                self.scene.fill(Depth::Door, self.theme.floor).icon(DISC, at, along.percent(self.size));
                self.stroke(CROSS, at, along, Color::RED, 16);
            }
            DoorKind::SmallLock => {
                self.padlock(at, PADLOCK, &KeyStyle::new(String::new(), Color::STEEL));
                self.scene.fill(Depth::Outline, Color::BLACK).icon(KEYHOLE, at, UPRIGHT.percent(self.size));
            }
        }
    }

    fn padlock(&mut self, at: Point, body: &str, style: &KeyStyle) {
        self.scene.line(Depth::Door, self.theme.ink, self.size / 9).icon(SHACKLE, at, UPRIGHT.percent(self.size));
        if style.label.is_empty() {
            return self.solid(body, at, UPRIGHT, style.color);
        }
        let [middle, widest] = if body == PADLOCK { [6, 56] } else { [1, 76] };
        self.lettered(body, at, Point(0, middle), widest, style);
    }
}

/// Its name, its icon and its colour, if it has those of its own.
pub fn known_tool(item: &Item) -> Option<&'static (&'static str, &'static str, Color)> {
    TOOLS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(item.title()))
}

/// Whether a door is drawn with a lock on it.
pub fn is_locked(door: &Door) -> bool {
    !door.needs.is_empty() && door.kind != DoorKind::Blocked
}
