//! Rooms, corridors, doors and items.

use super::color::Color;
use super::geometry::Point;
use super::outline::{self, Side};
use super::placing::{Owner, Placed};
use super::scene::{Depth, Paint, Scene, text_width};
use super::symbols::Symbol;
use super::{Detail, Picture, Shown, furniture, river, scenery};
use crate::grid::{Cell, Grid};
use crate::id::{DoorId, Id, RoomId};
use crate::level::{Door, DoorKind, ItemKind, Landing, Place, Plan, Room, ZoneStyle};
use rustc_hash::FxHashMap;

/// On squares, how far the floor reaches from a cell's centre. The wall then covers the cell's edge.
const SQUARE_FLOOR: i32 = 43;
const HEX_FLOOR: i32 = 40;
/// The floor covers half of it.
const WALL: i32 = 22;
const HEX_CORRIDOR: i32 = 36;

impl<'a> Picture<'a> {
    /// How far a room still is from where it is sliding to.
    fn lag(&self, plan: &Plan, room: RoomId) -> Point {
        let Some((before, done)) = self.slide else { return Point(0, 0) };
        let Some(then) = before.rooms.get(room.index()) else { return Point(0, 0) };
        self.point(then.cells[0] - plan.rooms[room].cells[0]).percent(100 - done)
    }

    /// For corridors, and the floor along a wall.
    fn shaded(&self, floor: Color) -> Color {
        floor.mix(Color::BLACK, self.theme.pick(10, 26))
    }

    pub(super) fn shows_floor(&self, plan: &Plan, room: RoomId) -> bool {
        self.sees(Place::Room(room)) && self.level.has_floor(&plan.rooms[room])
    }

    pub(super) fn floor_color(&self, plan: &Plan, room: &Room) -> Color {
        if self.theme.is_ink() { Color::WHITE } else { self.skin().floor_color(self.theme, plan, room) }
    }

    pub(super) fn draw_plan(&self, plan: &'a Plan, shown: &Shown, scene: &mut Scene) {
        self.skin().draw_backdrop(self, plan, &shown.rooms, scene);
        let mouths = self.mouths(plan, shown);
        for &room in shown.rooms.iter().filter(|&&room| self.shows_floor(plan, room)) {
            self.draw_room(plan, room, mouths.get(&room).map_or(&[], Vec::as_slice), scene);
        }
        for &door in shown.doors.iter().filter(|&&door| self.sees(Place::Corridor(door))) {
            self.draw_passage(plan, door, scene);
        }
        for &room in shown.rooms.iter().filter(|&&room| self.sees(Place::Room(room))) {
            self.draw_labels(plan, room, scene);
        }
        for placed in self.place_symbols(plan, shown) {
            self.draw_placed(plan, placed, scene);
        }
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

    /// The cells where doors meet each room, if there is furniture to keep clear of them. A secret one gives no sign.
    fn mouths(&self, plan: &Plan, shown: &Shown) -> FxHashMap<RoomId, Vec<Point>> {
        let mut mouths: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for door in shown.doors.iter().map(|&door| &plan.doors[door]).filter(|door| self.is_furnished() && !door.secret)
        {
            for (room, cell) in [(door.from, door.path[0]), (door.to, door.gate()[1])] {
                mouths.entry(room).or_default().push(self.point(cell));
            }
        }
        mouths
    }

    fn is_furnished(&self) -> bool {
        self.level.grid() == Grid::Square && self.detail == Detail::Rich && self.skin().is_dungeon()
    }

    fn draw_room(&self, plan: &Plan, id: RoomId, mouths: &[Point], scene: &mut Scene) {
        let room = &plan.rooms[id];
        let style = zone_style(plan, room);
        let floor = self.floor_color(plan, room);
        let lag = self.lag(plan, id);
        let is_hex = plan.grid == Grid::Hex;
        let is_rough = style != ZoneStyle::Built && self.detail != Detail::Plain;
        let loops = self.outline(plan, id);
        for sides in &loops {
            let shape = |reach| match (is_rough, is_hex) {
                (false, _) => outline::corners(plan.grid, sides, reach),
                (true, true) => outline::middles(sides, reach)
                    .iter()
                    .zip(sides)
                    .map(|(&middle, side)| middle + wobble(side, lag))
                    .collect(),
                (true, false) => outline::ragged(sides, reach, lag),
            };
            let is_rounded = is_rough && is_hex;
            let corners = shape(if is_hex { HEX_FLOOR } else { SQUARE_FLOOR });
            scene.line(Depth::Wall, self.skin().wall_color(self.theme), WALL).polygon(&corners, is_rounded);
            if sides.len() == 4 && sides[0][0] != sides[1][0] && self.is_furnished() {
                furniture::column(self.theme, sides[0][0] + sides[0][1], floor, scene);
            } else {
                self.skin().draw_surroundings(self, style, &corners, sides, scene);
            }
            if self.detail == Detail::Rich && !self.theme.is_ink() {
                scene.fill(Depth::Rim, self.shaded(floor)).polygon(&corners, is_rounded);
                scene.fill(Depth::Floor, floor).polygon(&shape(30), is_rounded);
            } else {
                scene.fill(Depth::Floor, floor).polygon(&corners, is_rounded);
            }
        }
        if self.finish.grid.unwrap_or(self.detail == Detail::Rich) {
            let is_asked_for = self.finish.grid.is_some();
            scenery::paving(self, if is_asked_for { ZoneStyle::Built } else { style }, &room.cells, lag, floor, scene);
        }
        if self.is_furnished() && style == ZoneStyle::Built {
            let walls =
                loops.iter().filter(|sides| sides.len() > 4).flatten().map(|&[centre, out]| [centre - lag, out]);
            furniture::Fitter { picture: self, id, room, mouths, floor, lag, scene }.furnish(walls);
        }
    }

    /// A corridor between two walls, darker than `floor` so that it stands out from the rooms beside it.
    pub fn draw_walled_corridor(&self, points: &[Point], floor: Color, scene: &mut Scene) {
        let wall = self.skin().wall_color(self.theme);
        if self.level.grid() == Grid::Hex {
            let floor = floor.mix(self.theme.paper.mix(self.theme.ink, 45), if self.theme.is_ink() { 0 } else { 50 });
            scene.line(Depth::Wall, wall, HEX_CORRIDOR + 14).through(points);
            scene.line(Depth::Corridor, floor, HEX_CORRIDOR).through(points);
            return;
        }
        for (depth, color, reach) in
            [(Depth::Wall, wall, SQUARE_FLOOR + WALL / 2), (Depth::Corridor, self.shaded(floor), SQUARE_FLOOR)]
        {
            let path = scene.fill(depth, color);
            for pair in points.windows(2) {
                path.strip(pair[0], pair[1], reach);
            }
            for &centre in &points[1..points.len() - 1] {
                path.strip(centre - Point(reach, 0), centre + Point(reach, 0), reach);
            }
        }
    }

    /// A secret door is drawn as wall until the player has been at it.
    fn is_walled_up(&self, plan: &Plan, id: DoorId) -> bool {
        plan.doors[id].secret && !self.game.is_some_and(|game| game.has_seen(Place::Corridor(id)))
    }

    /// Stairs lie just outside their rooms, where there is space.
    fn draw_alcoves(&self, plan: &Plan, id: DoorId, landings: [Landing; 2], scene: &mut Scene) {
        for (Landing { cell, side }, room) in landings.into_iter().zip(plan.doors[id].ends()) {
            let outside = cell + plan.grid.steps()[side];
            if self.shows_floor(plan, room) && self.level.place(outside).is_none() && !self.is_walled_up(plan, id) {
                let [inside, outside] = [cell, outside].map(|cell| self.point(cell) + self.lag(plan, room));
                let points = [inside.toward(outside, 20), outside, inside.toward(outside, 110)];
                self.draw_walled_corridor(&points, self.floor_color(plan, &plan.rooms[room]), scene);
            }
        }
    }

    fn draw_passage(&self, plan: &Plan, id: DoorId, scene: &mut Scene) {
        let door = &plan.doors[id];
        if let Some(landings) = self.level.landings(id) {
            return self.draw_alcoves(plan, id, landings, scene);
        }
        let last = door.path.len() - 1;
        let [from_lag, to_lag] = door.ends().map(|room| self.lag(plan, room));
        let place = |along: usize| self.point(door.path[along]) + from_lag.toward(to_lag, (100 * along / last) as i32);
        let centres: Vec<Point> = (0..=last).map(place).collect();
        let is_hex = plan.grid == Grid::Hex;
        let is_walled_up = self.is_walled_up(plan, id);
        if is_walled_up && last == 1 {
            return;
        }
        // A corridor stops just inside each room, and under fog at the door of one not yet seen.
        let mut points = centres.clone();
        for (end, inner, room) in [(0, 1, door.from), (last, last - 1, door.to)] {
            let short = match (is_walled_up, is_hex) {
                (true, true) => 70,
                (true, false) => 54,
                _ if self.shows_floor(plan, room) || is_hex && last > 1 => 20,
                _ => 50,
            };
            points[end] = centres[end].toward(centres[inner], short);
        }
        if door.crosses_river() {
            river::draw(self, door, &points, scene);
        } else {
            self.skin().draw_corridor(self, plan, door, &points, scene);
        }
    }

    /// Where a room's name goes, how large, and as much of it as fits: on or just above its first cell, within the floor there.
    pub(super) fn name_tag(&self, id: RoomId, room: &Room) -> Option<(Point, i32, String)> {
        let is_shown = self.skin().names_rooms() && !self.finish.hides_secrets && self.detail != Detail::Plain;
        let name = room.name.as_deref().filter(|_| is_shown)?;
        let is_in = |cell: Cell| self.level.room_at(cell) == Some(id);
        let above = room.cells[0] - Cell(0, 1);
        let row = if is_in(above - Cell(0, 1)) { above } else { room.cells[0] };
        let [west, east] = [-1, 1].map(|way| {
            self.point((1..6).map(|far| row + Cell(way * far, 0)).take_while(|&cell| is_in(cell)).last().unwrap_or(row))
        });
        let widest = east.0 - west.0 + 70;
        let mut name: String = name.chars().take(40).map(|sign| if sign.is_control() { ' ' } else { sign }).collect();
        let size = (widest * 100 / text_width(&name, 100).max(1)).clamp(44, (self.symbol_size * 6 / 10).min(85));
        while text_width(&name, size) > widest + size && name.pop().is_some() {
            name.pop();
            name.push('…');
        }
        Some((west.toward(east, 50) - Point(0, if row == above { 20 } else { 0 }), size, name))
    }

    fn draw_labels(&self, plan: &Plan, id: RoomId, scene: &mut Scene) {
        let room = &plan.rooms[id];
        if let Some(label) = self.level.marks().label(id) {
            let centre = self.point(room.cells[0]) + self.lag(plan, id);
            scene.fill(Depth::Badge, self.theme.floor).circle(centre, 62);
            scene.text(centre, true, 80, self.theme.ink, label);
        } else if let Some((at, size, name)) = self.name_tag(id, room) {
            let at = at + self.lag(plan, id);
            let half = Point(text_width(&name, size) * 45 / 100 - size / 4, 0);
            scene.line(Depth::Door, self.floor_color(plan, room), size * 5 / 4).through(&[at - half, at + half]);
            scene.text(at, true, size, self.theme.ink, &name);
        } else {
            self.skin().draw_caption(self, room, self.extent(id), scene);
        }
    }

    /// Caves and clearings have gaps, not doors.
    pub fn is_gap(plan: &Plan, door: &Door) -> bool {
        door.kind == DoorKind::Open && zone_style(plan, &plan.rooms[door.to]) != ZoneStyle::Built
    }

    /// Whether play has left a door's symbol with nothing to show.
    fn is_dealt_with(&self, plan: &Plan, id: DoorId, symbol: Symbol) -> bool {
        let door = &plan.doors[id];
        let sees_both = |sees: &dyn Fn(Place) -> bool| door.ends().iter().all(|&room| sees(Place::Room(room)));
        let is_unlocked =
            self.game.is_some_and(|game| game.has_keys_for(id) && sees_both(&|place| game.has_seen(place)));
        match (symbol, door.kind) {
            (Symbol::Secret, _) => self.finish.hides_secrets,
            (Symbol::Stairs(_), _) => door.secret && self.finish.hides_secrets,
            (Symbol::Lock(_), _) => is_unlocked,
            (_, DoorKind::Open | DoorKind::Locked) => {
                is_unlocked || Self::is_gap(plan, door) && sees_both(&|place| self.sees(place))
            }
            (_, DoorKind::Shortcut | DoorKind::SmallLock) => self.game.is_some_and(|game| game.has_opened(id)),
            (_, DoorKind::OneWay | DoorKind::Blocked) => false,
        }
    }

    fn draw_placed(&self, plan: &Plan, Placed { symbol, owner, at, along, size }: Placed, scene: &mut Scene) {
        let (room, is_seen) = match owner {
            Owner::Room(room) => (room, self.sees(Place::Room(room)) && !self.is_labelled(room, symbol)),
            Owner::Item(room, index) => {
                (room, self.sees(Place::Room(room)) && !self.game.is_some_and(|game| game.has_taken(room, index)))
            }
            Owner::Landing(door, room) => (room, self.sees(Place::Room(room)) && self.sees(Place::Corridor(door))),
            Owner::Door(door) => (plan.doors[door].to, self.sees(Place::Corridor(door))),
        };
        let shows_from_afar = match symbol {
            Symbol::Item(item) => item.kind == ItemKind::Key,
            Symbol::Door(_) | Symbol::Emblem(_) => false,
            Symbol::Start | Symbol::Goal | Symbol::Lock(_) | Symbol::Secret | Symbol::Stairs(_) | Symbol::Number(_) => {
                true
            }
        };
        if !is_seen || size == 0 || self.detail == Detail::Plain && !shows_from_afar {
            return;
        }
        let at = at + self.lag(plan, room);
        let mut stamper = self.stamper(scene, size);
        match (owner, symbol) {
            (Owner::Door(id), Symbol::Door(door)) if self.is_dealt_with(plan, id, symbol) => {
                stamper.opened(door, at, along)
            }
            (Owner::Door(id) | Owner::Landing(id, _), _) if self.is_dealt_with(plan, id, symbol) => {}
            _ => stamper.stamp(symbol, at, along),
        }
    }

    /// A step's label takes the place of a room's emblem.
    fn is_labelled(&self, room: RoomId, symbol: Symbol) -> bool {
        matches!(symbol, Symbol::Emblem(_)) && self.level.marks().label(room).is_some()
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

pub(super) fn zone_style(plan: &Plan, room: &Room) -> ZoneStyle {
    plan.zone_of(room).map_or(ZoneStyle::Built, |zone| zone.style)
}

/// Rough walls keep their roughness while they slide.
fn wobble(&[centre, out]: &Side, lag: Point) -> Point {
    let resting = centre - lag + out.percent(50);
    resting.jittered(0, 6) - resting + out.percent(3)
}
