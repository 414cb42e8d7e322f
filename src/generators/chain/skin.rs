//! A chain's look: a level designer's blocks on graph paper.

use super::piece_of;
use crate::draw::{CELL, Color, Depth, Detail, Picture, Point, Rect, Scene, Side, Skin, Stamper, Theme, UPRIGHT};
use crate::id::RoomId;
use crate::level::{Door, Plan, Room, ZoneStyle};

const STAR: &str = "M 0 -36 10 -12 36 -11 16 6 22 32 0 18 -22 32 -16 6 -36 -11 -10 -12 Z";
const CHEVRONS: &str = "M -24 2 0 -22 24 2 M -24 26 0 2 24 26";

pub(super) struct GraphPaper;

impl Skin for GraphPaper {
    fn background(&self, theme: &Theme) -> Color {
        theme.paper.mix(theme.pick(Color::rgb(0x8fc7c0), Color::rgb(0x3f8588)), 75)
    }

    fn marks_start(&self) -> bool {
        false
    }

    fn marks_goal(&self) -> bool {
        false
    }

    fn wall_color(&self, _: &Theme) -> Color {
        Color::BLACK
    }

    fn floor_color(&self, _: &Theme, _: &Plan, room: &Room) -> Color {
        match room.kind.as_deref() {
            Some("game") => Color::rgb(0x232028),
            Some("boss") => Color::RED,
            _ => Color::WHITE,
        }
    }

    fn floor_label<'a>(&self, _: &'a Plan, room: &'a Room) -> Option<&'a str> {
        Some(match room.kind.as_deref() {
            Some("game") => "Mini-game room",
            Some("boss") => "Boss room",
            _ => "Pathway",
        })
    }

    fn draw_backdrop(&self, picture: &Picture, _: &Plan, _: &[RoomId], scene: &mut Scene) {
        let Rect { low, high } = picture.window;
        if picture.detail != Detail::Rich || (high - low).0.max((high - low).1) >= 400 * CELL {
            return;
        }
        let path = scene.line(Depth::Sky, picture.theme.ink.faded(9), 3);
        let lines =
            |low: i32, high: i32| (low.div_euclid(CELL)..=high.div_euclid(CELL)).map(|line| line * CELL + CELL / 2);
        for x in lines(low.0, high.0) {
            path.through(&[Point(x, low.1), Point(x, high.1)]);
        }
        for y in lines(low.1, high.1) {
            path.through(&[Point(low.0, y), Point(high.0, y)]);
        }
    }

    fn draw_surroundings(&self, _: &Picture, _: ZoneStyle, _: &[Point], _: &[Side], _: &mut Scene) {}

    fn draw_corridor(&self, picture: &Picture, _: &Plan, _: &Door, points: &[Point], scene: &mut Scene) {
        picture.draw_walled_corridor(points, Color::WHITE, scene);
    }

    fn draw_open_door(&self, _: &mut Stamper, _: &Door, _: Point, _: Point) {}

    fn open_door_label(&self, _: &Door) -> Option<&'static str> {
        None
    }

    fn door_size(&self, _: i32) -> Option<i32> {
        Some(1)
    }

    fn emblem_label(&self, room: &Room) -> Option<&'static str> {
        match room.kind.as_deref() {
            Some("boss") => Some("Boss"),
            Some("game") => Some("Mini-game"),
            Some("start") => Some("Start"),
            _ => None,
        }
    }

    fn draw_emblem(&self, stamper: &mut Stamper, room: &Room, at: Point) {
        if room.is("boss") {
            stamper.boss(at, Color::WHITE);
        } else if room.is("start") {
            stamper.stroke(CHEVRONS, at, UPRIGHT, Color::BLACK, 9);
        } else {
            stamper.solid(STAR, at, UPRIGHT, Color::GOLD);
        }
    }

    /// Names the pieces of the games and the boss.
    fn draw_caption(&self, picture: &Picture, room: &Room, extent: Rect, scene: &mut Scene) {
        if picture.detail == Detail::Rich
            && (room.is("game") || room.is("boss"))
            && let Some(piece) = piece_of(room)
        {
            let beside = Point(extent.high.0 + 90, extent.centre().1);
            scene.text(beside, false, picture.symbol_size() / 2, picture.theme.ink, &piece);
        }
    }
}
