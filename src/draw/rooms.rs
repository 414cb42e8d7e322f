//! Rooms, corridors, doors and items.

use super::color::Color;
use super::geometry::Point;
use super::outline::{self, Wall};
use super::scene::{Depth, Paint, Scene};
use super::symbols::Stamper;
use super::{Detail, Look, Picture, scenery, ship};
use crate::grid::{Cell, Grid};
use crate::level::{Door, DoorKind, Plan, Room, ZoneStyle};

impl Picture<'_> {
    pub(super) fn sees(&self, room: u32) -> bool {
        self.fog().is_none_or(|sight| sight.has(room))
    }

    /// How far a room still is from where it is sliding to.
    pub(super) fn lag(&self, plan: &Plan, room: u32) -> Point {
        let before = self.slide.and_then(|(before, done)| Some((before.rooms.get(room as usize)?.cells[0], done)));
        before.map_or(Point(0, 0), |(cell, done)| {
            Point::of(plan.grid, cell - plan.rooms[room as usize].cells[0]).percent(100 - done)
        })
    }

    pub(super) fn floor_color(&self, plan: &Plan, room: &Room) -> Color {
        let (theme, kind) = (self.theme, room.kind.as_deref().unwrap_or_default());
        let zone = room.zone.as_ref().and_then(|zone| Color::parse(&plan.zones.get(zone)?.color));
        match (self.survey.look, kind) {
            (Look::Ship, _) => ship::deck_color(kind, theme),
            (Look::Chain, "game") => Color::rgb(0x232028),
            (Look::Chain, "boss") => Color::RED,
            (Look::Chain, _) => Color::WHITE,
            (_, "boss") => theme.floor.mix(Color::RED, 30),
            _ => zone.map_or(theme.floor, |zone| theme.floor.mix(zone, theme.pick(26, 30))),
        }
    }

    /// For corridors, and the floor along a wall.
    fn shaded(&self, floor: Color) -> Color {
        floor.mix(Color::BLACK, self.theme.pick(11, 26))
    }

    fn wall_color(&self) -> Color {
        match self.survey.look {
            Look::Ship => ship::wall_color(self.theme),
            Look::Chain => Color::BLACK,
            _ => self.theme.ink,
        }
    }

    pub(super) fn draw_plan(&self, plan: &Plan, [rooms, doors]: &[Vec<u32>; 2], scene: &mut Scene) {
        match self.survey.look {
            Look::Ship => ship::draw_hull(self, plan, rooms, scene),
            Look::Chain => scenery::graph_paper(self, scene),
            _ => {}
        }
        let doors: Vec<_> = doors
            .iter()
            .map(|&index| (index, &plan.doors[index as usize]))
            .filter(|(_, door)| self.sees(door.from.0) || self.sees(door.to.0))
            .collect();
        for &room in rooms.iter().filter(|&&room| self.sees(room) && plan.rooms[room as usize].is_interior()) {
            self.draw_room(plan, room, scene);
        }
        scenery::rivers(self, plan, &doors, scene);
        let mut stamper = Stamper { scene, theme: self.theme, survey: self.survey, size: self.symbol_size };
        for &(index, door) in &doors {
            self.draw_door(plan, index, door, &mut stamper);
        }
        for &room in rooms.iter().filter(|&&room| self.sees(room)) {
            self.draw_contents(plan, room, &mut stamper);
        }
        self.draw_ends(plan, &mut stamper);
        for link in &self.level.marks().links {
            scene.line(Depth::Thread, self.theme.accent, 16).through(&link.map(|cell| Point::of(plan.grid, cell)));
        }
    }

    pub(super) fn outline(&self, plan: &Plan, room: u32) -> Vec<Vec<Wall>> {
        let (mut loops, lag) = (outline::of_cells(plan.grid, &plan.rooms[room as usize].cells), self.lag(plan, room));
        loops.iter_mut().flatten().for_each(|wall| wall[0] = wall[0] + lag);
        loops
    }

    fn draw_room(&self, plan: &Plan, index: u32, scene: &mut Scene) {
        let (room, grid, look) = (&plan.rooms[index as usize], plan.grid, self.survey.look);
        let style = zone_style(plan, room);
        let (floor, rich) = (self.floor_color(plan, room), self.detail == Detail::Rich);
        let rounded = style != ZoneStyle::Built && self.detail != Detail::Plain;
        for walls in self.outline(plan, index) {
            let shape = |reach| {
                let mut corners = outline::corners(grid, &walls, reach);
                corners
                    .iter_mut()
                    .zip(&walls)
                    .filter(|_| rounded)
                    .for_each(|(corner, wall)| *corner = *corner + wall_wobble(wall, self.lag(plan, index)));
                corners
            };
            let corners = shape(if grid == Grid::Hex { 40 } else { 43 });
            scene.line(Depth::Wall, self.wall_color(), 19).polygon(&corners, rounded);
            if look == Look::Dungeon && self.detail != Detail::Plain {
                scenery::surround(self, style, &corners, &walls, scene);
            }
            if rich {
                scene.fill(Depth::Rim, self.shaded(floor)).polygon(&corners, rounded);
            }
            scene.fill(Depth::Floor, floor).polygon(&if rich { shape(30) } else { corners }, rounded);
        }
        if rich {
            scenery::paving(grid, style, &room.cells, self.lag(plan, index), floor, scene);
        }
    }

    fn draw_door(&self, plan: &Plan, index: u32, door: &Door, stamper: &mut Stamper) {
        let (lags, last) = ([door.from.0, door.to.0].map(|room| self.lag(plan, room)), door.path.len() as i32 - 1);
        let place =
            |(&cell, along): (&Cell, i32)| Point::of(plan.grid, cell) + lags[0].toward(lags[1], 100 * along / last);
        let mut points: Vec<Point> = door.path.iter().zip(0..).map(place).collect();
        let [before, after] = [points[last as usize - 1], points[last as usize]];
        // A corridor stops just inside each room, and under fog at the door of one not yet seen.
        for (end, inner, room) in [(0, 1, door.from.0), (last as usize, last as usize - 1, door.to.0)] {
            let floored = self.sees(room) && plan.rooms[room as usize].is_interior();
            points[end] = points[end].toward(points[inner], if floored || last > 1 { 20 } else { 50 });
        }
        let is_river = door.kind == DoorKind::Blocked && door.look.as_deref() == Some("river")
            || door.look.as_deref() == Some("felled-tree");
        let (width, scene) = (if plan.grid == Grid::Hex { 34 } else { 62 }, &mut *stamper.scene);
        if self.survey.look == Look::Ship {
            let across = (after - before).turned().percent(27);
            // The outer hatch cuts through the plating, to show the way in.
            let [near, far] =
                [before.toward(after, if door.from.0 == plan.start { -4 } else { 36 }), before.toward(after, 64)];
            scene
                .fill(Depth::Detail, ship::deck_color("", self.theme))
                .through(&[near - across, far - across, far + across, near + across])
                .close();
        } else if is_river {
            scene.line(Depth::Corridor, Color::WATER, width + 16).through(&points);
        } else {
            if self.survey.look == Look::Dungeon && self.detail != Detail::Plain && last > 1 {
                scene.line(Depth::Halo, scenery::halo(self.theme), 96).through(&points);
            }
            let floor = if self.survey.look == Look::Chain {
                self.shaded(Color::WHITE)
            } else {
                self.shaded(self.floor_color(plan, &plan.rooms[door.from.0 as usize]))
            };
            scene.line(Depth::Wall, self.wall_color(), width + 19).through(&points);
            scene.line(Depth::Corridor, floor, width).through(&points);
        }
        let opened = self.game.is_some_and(|game| match door.kind {
            DoorKind::Shortcut | DoorKind::SmallLock => game.has_opened(index),
            DoorKind::Open | DoorKind::Locked => {
                game.has_opened(index) && game.sight().has(door.from.0) && game.sight().has(door.to.0)
            }
            _ => false,
        });
        // Caves and clearings have gaps, not doors.
        let is_gap = door.kind == DoorKind::Open
            && self.sees(door.from.0)
            && self.sees(door.to.0)
            && zone_style(plan, &plan.rooms[door.to.0 as usize]) != ZoneStyle::Built;
        if self.detail != Detail::Plain && !is_gap || door.kind == DoorKind::Locked {
            stamper.door(door, before.toward(after, 50), after - before, opened);
        }
    }

    fn draw_contents(&self, plan: &Plan, index: u32, stamper: &mut Stamper) {
        let (room, lag) = (&plan.rooms[index as usize], self.lag(plan, index));
        let centre = self.survey.centre(plan, index) + lag;
        if let Some(depth) = room.depth.filter(|_| self.level.marks().depths && index != plan.start) {
            stamper.scene.fill(Depth::Badge, self.theme.floor).circle(centre, 62);
            stamper.scene.text(centre, true, 80, self.theme.ink, itoa::Buffer::new().format(depth));
        } else if self.detail != Detail::Plain && self.survey.look == Look::Ship {
            ship::draw_fittings(self, room, self.survey.rooms[index as usize], stamper.scene);
        } else if self.survey.look == Look::Chain {
            scenery::piece_label(self, room, self.survey.rooms[index as usize], stamper);
        }
        let shown = |(item, place): &(&crate::Item, u32)| {
            (self.detail != Detail::Plain || item.kind == crate::ItemKind::Key)
                && self.game.is_none_or(|game| !game.has_taken(index, *place, item))
        };
        for (item, place) in room.items.iter().zip(0..).take(100).filter(shown) {
            let cell = item.cell.unwrap_or(room.cells[place as usize % room.cells.len()]);
            // More items than cells fan out.
            let fan = Point(22, 26).percent(100 * (place / room.cells.len() as u32).min(3) as i32);
            stamper.item(item, Point::of(plan.grid, cell) + lag + fan);
        }
    }

    fn draw_ends(&self, plan: &Plan, stamper: &mut Stamper) {
        let centre = |room| self.survey.centre(plan, room) + self.lag(plan, room);
        if self.survey.look == Look::Dungeon {
            stamper.start(centre(plan.start));
        }
        if !self.level.marks().endless && self.survey.look != Look::Chain && self.sees(plan.goal) {
            stamper.goal(centre(plan.goal) + Point(if self.level.marks().depths { 110 } else { 0 }, 0));
        }
    }

    /// Tints and rings a room.
    pub(super) fn highlight(&self, plan: &Plan, room: u32, paint: Paint, scene: &mut Scene) {
        let (Paint::Fill(color) | Paint::Line(color, _) | Paint::Dashed(color, _)) = paint;
        for walls in self.outline(plan, room) {
            let corners = outline::corners(plan.grid, &walls, 47);
            scene.fill(Depth::Tint, color.faded(22)).polygon(&corners, false);
            scene.path(Depth::Thread, paint).polygon(&corners, false);
        }
    }
}

fn zone_style(plan: &Plan, room: &Room) -> ZoneStyle {
    room.zone.as_ref().and_then(|zone| plan.zones.get(zone)).map_or(ZoneStyle::Built, |zone| zone.style)
}

/// Rough walls keep their roughness while they slide.
fn wall_wobble(&[centre, out]: &Wall, lag: Point) -> Point {
    let resting = centre - lag + out.percent(50);
    resting.jittered(0, 6) - resting + out.percent(3)
}
