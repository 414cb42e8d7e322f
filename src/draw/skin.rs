//! A generator's look. Every method has a default, which together draw the stone dungeon.

use super::{CELL, Color, Depth, Detail, LEAF, Picture, Point, Rect, Scene, Side, Stamper, Theme, scenery};
use crate::grid::Grid;
use crate::id::RoomId;
use crate::level::{Door, Level, Plan, Room, ZoneStyle};

/// The look of any level whose generator is unknown, or names none.
pub struct Stone;

impl Skin for Stone {}

impl Level {
    pub(crate) fn skin(&self) -> &'static dyn Skin {
        self.generator().map(|generator| generator.skin).filter(|skin| skin.suits(self.grid())).unwrap_or(&Stone)
    }
}

/// A file may name any generator and hold any rooms, so no method may assume that its generator made them.
pub trait Skin: Sync {
    /// Whether it can draw levels on this grid.
    fn suits(&self, _: Grid) -> bool {
        true
    }

    /// On a screen. Paper stays white.
    fn background(&self, theme: &Theme) -> Color {
        theme.paper
    }

    /// How far its decoration reaches beyond the cells' centres.
    fn margin(&self) -> i32 {
        CELL * 3 / 2
    }

    /// What drawing a room costs, counted in a stone dungeon's cells. It decides how much detail a frame has.
    fn cost(&self, room: &Room) -> usize {
        room.cells.len()
    }

    /// Whether the start has stairs on it.
    fn marks_start(&self) -> bool {
        true
    }

    /// Whether the goal has a flag on it.
    fn marks_goal(&self) -> bool {
        true
    }

    /// From where the player drifts in when a game begins, relative to the start.
    fn approach(&self) -> Option<Point> {
        None
    }

    /// Of a labyrinth's walls.
    fn hedge_color(&self, theme: &Theme) -> Color {
        theme.pick(Color::rgb(0x2f6b43), Color::rgb(0x4f9a62))
    }

    fn wall_color(&self, theme: &Theme) -> Color {
        theme.ink
    }

    fn floor_color(&self, theme: &Theme, plan: &Plan, room: &Room) -> Color {
        if room.is("boss") {
            return theme.floor.mix(Color::RED, 30);
        }
        let zone = plan.zone_of(room).and_then(|zone| Color::parse(&zone.color));
        zone.map_or(theme.floor, |zone| theme.floor.mix(zone, theme.pick(26, 30)))
    }

    /// What the legend calls a room's colour, if that says anything.
    fn floor_label<'a>(&self, plan: &'a Plan, room: &'a Room) -> Option<&'a str> {
        let shows_zone = plan.zones.0.len() > 1 && plan.zone_of(room).is_some() && !room.is("boss");
        room.zone.as_deref().filter(|_| shows_zone)
    }

    /// What the legend calls an open door, if it lists those.
    fn open_door_label(&self, _: &Door) -> Option<&'static str> {
        None
    }

    /// What lies behind all the rooms. It is given those in the window, even under fog.
    fn draw_backdrop(&self, _: &Picture, _: &Plan, _: &[RoomId], _: &mut Scene) {}

    /// What lies just outside one loop of a room's walls.
    fn draw_surroundings(
        &self,
        picture: &Picture,
        style: ZoneStyle,
        corners: &[Point],
        sides: &[Side],
        scene: &mut Scene,
    ) {
        if picture.detail != Detail::Plain {
            scenery::surround(picture, style, corners, sides, scene);
        }
    }

    /// The way from one room to another, along these points.
    fn draw_corridor(&self, picture: &Picture, plan: &Plan, door: &Door, points: &[Point], scene: &mut Scene) {
        if picture.detail != Detail::Plain && points.len() > 2 {
            scene.line(Depth::Halo, scenery::halo(picture.theme), 96).through(points);
        }
        picture.draw_walled_corridor(points, self.floor_color(picture.theme, plan, &plan.rooms[door.from]), scene);
    }

    /// An open door that the player has not yet been through. `along` points from its `from` to its `to`.
    fn draw_open_door(&self, stamper: &mut Stamper, _: &Door, at: Point, along: Point) {
        stamper.scene.line(Depth::Door, stamper.theme.ink, 11).icon(LEAF, at, along.percent(74));
        stamper.scene.fill(Depth::Door, stamper.theme.floor).icon(LEAF, at, along.percent(74));
    }

    /// What stands in a room besides its items. It is given the box around the centres of the room's cells.
    fn furnish(&self, _: &Picture, _: &Room, _: Rect, _: &mut Stamper) {}
}
