//! A generator's look. Every method has a default, which together draw the stone dungeon.

use super::rooms::zone_style;
use super::{CELL, Color, Detail, LEAF, Picture, Point, Rect, Scene, Side, Stamper, Theme, scenery};
use crate::grid::Grid;
use crate::id::RoomId;
use crate::level::{Door, Level, Plan, Room, ZoneStyle};

/// The look of any level whose generator is unknown, or names none.
pub struct Stone;

impl Skin for Stone {
    fn is_dungeon(&self) -> bool {
        true
    }
}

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

    /// Whether its rooms on squares have furniture.
    fn is_dungeon(&self) -> bool {
        false
    }

    /// Whether rooms show their names.
    fn names_rooms(&self) -> bool {
        false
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
    fn cost(&self, grid: Grid, room: &Room) -> usize {
        // Most of the work is along the walls, of which a square has fewer than a hex, and a large room few for its size.
        if grid == Grid::Square { room.cells.len().div_ceil(2) } else { room.cells.len() }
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
        if room.is("boss") {
            return Some("Boss room");
        }
        let shows_zone = plan.zones.0.len() > 1 && plan.zone_of(room).is_some();
        room.zone.as_deref().filter(|_| shows_zone)
    }

    /// What the legend calls an open door; `None` if those are not drawn.
    fn open_door_label(&self, _: &Door) -> Option<&'static str> {
        Some("Door")
    }

    /// How large an open door is, given the size of symbols; `None` for as wide as a corridor.
    fn door_size(&self, _: i32) -> Option<i32> {
        None
    }

    /// What the legend calls the emblem of a room, if it has one.
    fn emblem_label(&self, _: &Room) -> Option<&'static str> {
        None
    }

    /// Within a symbol's disc.
    fn draw_emblem(&self, _: &mut Stamper, _: &Room, _: Point) {}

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
            scenery::beside_corridor(picture, zone_style(plan, &plan.rooms[door.from]), points, scene);
        }
        picture.draw_walled_corridor(points, picture.floor_color(plan, &plan.rooms[door.from]), scene);
    }

    /// An open door that the player has not yet been through. `along` points from its `from` to its `to`.
    fn draw_open_door(&self, stamper: &mut Stamper, _: &Door, at: Point, along: Point) {
        stamper.solid(LEAF, at, along, Color::rgb(0xe2b47c));
    }

    /// Any words beside a room. It is given the box around the centres of the room's cells.
    fn draw_caption(&self, _: &Picture, _: &Room, _: Rect, _: &mut Scene) {}
}
