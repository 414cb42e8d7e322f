//! Rooms, corridors, doors and items.

use super::color::Color;
use super::geometry::Point;
use super::outline::{self, Side};
use super::scene::{Depth, Paint, Scene};
use super::symbols::{Stamper, is_locked};
use super::{Detail, Picture, Shown, scenery};
use crate::grid::Grid;
use crate::id::{DoorId, Id, RoomId};
use crate::level::{Door, DoorKind, ItemKind, Look, Place, Plan, Room, ZoneStyle};

/// More would only cover each other.
const MOST_ITEMS: usize = 100;

impl Picture<'_> {
    /// How far a room still is from where it is sliding to.
    fn lag(&self, plan: &Plan, room: RoomId) -> Point {
        let Some((before, done)) = self.slide else { return Point(0, 0) };
        let Some(then) = before.rooms.get(room.index()) else { return Point(0, 0) };
        self.point(then.cells[0] - plan.rooms[room].cells[0]).percent(100 - done)
    }

    fn centre(&self, plan: &Plan, room: RoomId) -> Point {
        self.point(plan.rooms[room].cells[0]) + self.lag(plan, room)
    }

    /// For corridors, and the floor along a wall.
    fn shaded(&self, floor: Color) -> Color {
        floor.mix(Color::BLACK, self.theme.pick(11, 26))
    }

    pub(super) fn shows_floor(&self, plan: &Plan, room: RoomId) -> bool {
        self.sees(Place::Room(room)) && self.level.has_floor(&plan.rooms[room])
    }

    pub(super) fn draw_plan(&self, plan: &Plan, shown: &Shown, scene: &mut Scene) {
        self.skin().draw_backdrop(self, plan, &shown.rooms, scene);
        for &room in shown.rooms.iter().filter(|&&room| self.shows_floor(plan, room)) {
            self.draw_room(plan, room, scene);
        }
        let doors: Vec<DoorId> = shown.doors.iter().copied().filter(|&door| self.sees(Place::Corridor(door))).collect();
        scenery::rivers(self, plan, &doors, scene);
        let mut stamper = self.stamper(scene, self.symbol_size);
        for &door in &doors {
            self.draw_door(plan, door, &mut stamper);
        }
        for &room in shown.rooms.iter().filter(|&&room| self.sees(Place::Room(room))) {
            self.draw_contents(plan, room, &mut stamper);
        }
        self.draw_ends(plan, &mut stamper);
        for &room in &self.level.marks().outlined {
            self.highlight(plan, room, Paint::Line(Color::WATER, self.width(7)), scene);
        }
        for link in &self.level.marks().links {
            scene.line(Depth::Thread, self.theme.accent, 16).through(&link.map(|cell| self.point(cell)));
        }
    }

    fn outline(&self, plan: &Plan, room: RoomId) -> Vec<Vec<Side>> {
        let mut loops = outline::of_cells(plan.grid, &plan.rooms[room].cells);
        let lag = self.lag(plan, room);
        for [centre, _] in loops.iter_mut().flatten() {
            *centre = *centre + lag;
        }
        loops
    }

    fn draw_room(&self, plan: &Plan, id: RoomId, scene: &mut Scene) {
        let room = &plan.rooms[id];
        let style = zone_style(plan, room);
        let floor = self.skin().floor_color(self.theme, plan, room);
        let lag = self.lag(plan, id);
        let rounded = style != ZoneStyle::Built && self.detail != Detail::Plain;
        for sides in self.outline(plan, id) {
            let shape = |reach| {
                if !rounded {
                    return outline::corners(plan.grid, &sides, reach);
                }
                outline::middles(&sides, reach)
                    .iter()
                    .zip(&sides)
                    .map(|(&middle, side)| middle + wobble(side, lag))
                    .collect()
            };
            let corners = shape(if plan.grid == Grid::Hex { 40 } else { 43 });
            scene.line(Depth::Wall, self.skin().wall_color(self.theme), 19).polygon(&corners, rounded);
            self.skin().draw_surroundings(self, style, &corners, &sides, scene);
            if self.detail == Detail::Rich {
                scene.fill(Depth::Rim, self.shaded(floor)).polygon(&corners, rounded);
                scene.fill(Depth::Floor, floor).polygon(&shape(30), rounded);
            } else {
                scene.fill(Depth::Floor, floor).polygon(&corners, rounded);
            }
        }
        if self.detail == Detail::Rich {
            scenery::paving(plan.grid, style, &room.cells, lag, floor, scene);
        }
    }

    fn corridor_width(&self) -> i32 {
        if self.level.grid() == Grid::Hex { 34 } else { 62 }
    }

    /// A corridor between two walls, a shade darker than `floor`.
    pub fn draw_walled_corridor(&self, points: &[Point], floor: Color, scene: &mut Scene) {
        scene.line(Depth::Wall, self.skin().wall_color(self.theme), self.corridor_width() + 19).through(points);
        scene.line(Depth::Corridor, self.shaded(floor), self.corridor_width()).through(points);
    }

    fn draw_door(&self, plan: &Plan, id: DoorId, stamper: &mut Stamper) {
        let door = &plan.doors[id];
        let last = door.path.len() - 1;
        let [from_lag, to_lag] = door.ends().map(|room| self.lag(plan, room));
        let place = |along: usize| self.point(door.path[along]) + from_lag.toward(to_lag, (100 * along / last) as i32);
        let mut points: Vec<Point> = (0..=last).map(place).collect();
        let [before, after] = [points[last - 1], points[last]];
        // A corridor stops just inside each room, and under fog at the door of one not yet seen.
        for (end, inner, room) in [(0, 1, door.from), (last, last - 1, door.to)] {
            let reaches_in = self.shows_floor(plan, room) || last > 1;
            points[end] = points[end].toward(points[inner], if reaches_in { 20 } else { 50 });
        }
        if is_over_water(door) {
            stamper.scene.line(Depth::Corridor, Color::WATER, self.corridor_width() + 16).through(&points);
        } else {
            self.skin().draw_corridor(self, plan, door, &points, stamper.scene);
        }
        self.draw_gate(plan, id, before.toward(after, 50), after - before, stamper);
    }

    /// The door itself, and its lock.
    fn draw_gate(&self, plan: &Plan, id: DoorId, at: Point, along: Point, stamper: &mut Stamper) {
        let door = &plan.doors[id];
        let has_seen_both = |game: &crate::Game| door.ends().iter().all(|&room| game.has_seen(Place::Room(room)));
        let is_unlocked = self.game.is_some_and(|game| game.has_keys_for(id) && has_seen_both(game));
        let stands_open = match door.kind {
            DoorKind::Open | DoorKind::Locked => is_unlocked,
            DoorKind::Shortcut | DoorKind::SmallLock => self.game.is_some_and(|game| game.has_opened(id)),
            DoorKind::OneWay | DoorKind::Blocked => false,
        };
        // Caves and clearings have gaps, not doors.
        let is_gap = door.kind == DoorKind::Open
            && !door.secret
            && door.ends().iter().all(|&room| self.sees(Place::Room(room)))
            && zone_style(plan, &plan.rooms[door.to]) != ZoneStyle::Built;
        let shows_lock = is_locked(door) && !is_unlocked;
        // A lock and a symbol stand one behind the other.
        let has_symbol = !matches!(door.kind, DoorKind::Open | DoorKind::Locked);
        let apart = if shows_lock && has_symbol { along.percent(stamper.size * 32 / 100) } else { Point(0, 0) };
        if self.detail != Detail::Plain && !is_gap {
            stamper.door(door, at + apart, along, stands_open);
        }
        if shows_lock {
            stamper.locks(&door.needs, at - apart);
        }
    }

    fn draw_contents(&self, plan: &Plan, id: RoomId, stamper: &mut Stamper) {
        let room = &plan.rooms[id];
        if let Some(label) = self.level.marks().label(id) {
            let centre = self.centre(plan, id);
            stamper.scene.fill(Depth::Badge, self.theme.floor).circle(centre, 62);
            stamper.scene.text(centre, true, 80, self.theme.ink, label);
        } else {
            self.skin().furnish(self, room, self.extent(id), stamper);
        }
        for (index, item) in room.items.iter().enumerate().take(MOST_ITEMS) {
            let is_taken = self.game.is_some_and(|game| game.has_taken(id, index));
            if !is_taken && (self.detail != Detail::Plain || item.kind == ItemKind::Key) {
                // More items than cells fan out.
                let fan = Point(22, 26).percent(100 * (index / room.cells.len()).min(3) as i32);
                stamper.item(item, self.point(room.cell_of_item(index)) + self.lag(plan, id) + fan);
            }
        }
    }

    fn draw_ends(&self, plan: &Plan, stamper: &mut Stamper) {
        if self.skin().marks_start() {
            stamper.start(self.centre(plan, plan.start_room()));
        }
        let marks = self.level.marks();
        let goal = plan.goal_room();
        if self.skin().marks_goal() && !marks.ends_hidden && self.sees(Place::Room(goal)) {
            let beside_label = Point(if marks.label(goal).is_some() { 110 } else { 0 }, 0);
            stamper.goal(self.centre(plan, goal) + beside_label);
        }
    }

    /// Tints and rings a room.
    pub(super) fn highlight(&self, plan: &Plan, room: RoomId, paint: Paint, scene: &mut Scene) {
        let (Paint::Fill(color) | Paint::Line(color, _) | Paint::Dashed(color, _)) = paint;
        for sides in self.outline(plan, room) {
            let corners = outline::corners(plan.grid, &sides, 47);
            scene.fill(Depth::Tint, color.faded(22)).polygon(&corners, false);
            scene.path(Depth::Thread, paint).polygon(&corners, false);
        }
    }
}

fn is_over_water(door: &Door) -> bool {
    matches!((door.kind, door.known_look()), (DoorKind::Blocked, Some(Look::River)) | (_, Some(Look::FelledTree)))
}

fn zone_style(plan: &Plan, room: &Room) -> ZoneStyle {
    plan.zone_of(room).map_or(ZoneStyle::Built, |zone| zone.style)
}

/// Rough walls keep their roughness while they slide.
fn wobble(&[centre, out]: &Side, lag: Point) -> Point {
    let resting = centre - lag + out.percent(50);
    resting.jittered(0, 6) - resting + out.percent(3)
}
