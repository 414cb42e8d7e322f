//! Where each symbol goes and how large it is, such that none covers another.
//!
//! A door's symbol stays on its gate. A room's symbols move to other cells of it if their own are crowded. That depends
//! on the room and its doors alone, so nothing moves with the view or the play. Each then shrinks to its share of the
//! gap to its nearest neighbour.

use super::geometry::{CELL, Point};
use super::symbols::{Stamper, Symbol, UPRIGHT, is_locked};
use super::{Picture, Shown};
use crate::grid::{Grid, SQUARE_STEPS};
use crate::id::{DoorId, Id, RoomId};
use crate::level::{Door, DoorKind, ItemKind, Landing, Plan, Room};
use rustc_hash::FxHashMap;

/// More would be too small to make out.
const MOST_IN_A_ROOM: usize = 100;
/// How many of a room's cells are tried, besides one for each symbol.
const CELLS_TRIED: usize = 36;
/// Where within a cell a symbol may stand if no cell's centre will do, as a percentage of the way to a neighbour.
const OFF_CENTRE: i32 = 22;
/// How much farther a wide symbol goes to have no wall beside it.
const CRAMPED: i64 = 300;
/// No symbol is larger.
const LARGEST: i32 = 400;

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Room(RoomId),
    /// With its place among the room's items.
    Item(RoomId, usize),
    Door(DoorId),
    /// The end of some stairs that is in this room.
    Landing(DoorId, RoomId),
}

pub struct Placed<'a> {
    pub symbol: Symbol<'a>,
    pub owner: Owner,
    pub at: Point,
    pub along: Point,
    /// The diameter of its disc.
    pub size: i32,
}

impl Placed<'_> {
    /// A plain door is part of the wall, so others give way to it.
    fn is_rigid(&self) -> bool {
        matches!(self.symbol, Symbol::Door(door) if is_plain(door))
    }
}

fn is_plain(door: &Door) -> bool {
    matches!(door.kind, DoorKind::Open | DoorKind::Locked)
}

/// The symbols of a door, from the one on its gate back.
pub fn door_symbols(door: &Door) -> impl Iterator<Item = Symbol<'_>> {
    let has_own = !is_plain(door) || !is_locked(door) && !door.secret && !door.stairs;
    [(has_own, Symbol::Door(door)), (is_locked(door), Symbol::Lock(door)), (door.secret, Symbol::Secret)]
        .into_iter()
        .filter_map(|(is_there, symbol)| is_there.then_some(symbol))
}

impl<'a> Picture<'a> {
    pub(super) fn gate(&self, door: &Door) -> Point {
        let [before, after] = door.gate().map(|cell| self.point(cell));
        before.toward(after, 50)
    }

    /// Where a door stands, which for stairs is twice, and the step there that leads from its `from` to its `to`.
    pub(super) fn gates(&self, id: DoorId) -> impl Iterator<Item = (Owner, Point, Point)> {
        let door = &self.level.doors()[id];
        let landing = |Landing { cell, side }, room, way| {
            let out = self.point(self.level.grid().steps()[side]);
            Some((Owner::Landing(id, room), self.point(cell) + out.percent(50), out.percent(way)))
        };
        let gates = match self.level.landings(id) {
            Some([near, far]) => [landing(near, door.from, 100), landing(far, door.to, -100)],
            None => [Some((Owner::Door(id), self.gate(door), self.point(door.gate()[1] - door.gate()[0]))), None],
        };
        gates.into_iter().flatten()
    }

    /// How large a symbol would be with nothing near it.
    fn full_size(&self, symbol: Symbol) -> i32 {
        let is_square = self.level.grid() == Grid::Square;
        let size = if self.skin().names_rooms() { self.symbol_size.min(150) } else { self.symbol_size };
        match symbol {
            Symbol::Door(door) if is_plain(door) => {
                self.skin().door_size(size).unwrap_or(if is_square { 102 } else { 50 })
            }
            Symbol::Door(_) | Symbol::Lock(_) | Symbol::Secret => size.min(if is_square { 170 } else { 130 }),
            Symbol::Item(item) if item.is_boss() => size * 3 / 2,
            Symbol::Item(item) if item.kind == ItemKind::Enemy => size * 2 / 3,
            Symbol::Stairs(_) => size.clamp(100, 140),
            Symbol::Emblem(_) => size.max(150),
            Symbol::Number(_) if is_square && self.skin().is_dungeon() => size * 3 / 2,
            Symbol::Start | Symbol::Goal | Symbol::Item(_) | Symbol::Number(_) => size,
        }
    }

    fn placed(&self, symbol: Symbol<'a>, owner: Owner, at: Point, along: Point) -> Placed<'a> {
        Placed { symbol, owner, at, along, size: self.full_size(symbol).min(LARGEST) }
    }

    /// Every symbol in sight, with those that play has taken away, each at its full size.
    pub(super) fn spread_out(&self, plan: &'a Plan, shown: &Shown) -> Vec<Placed<'a>> {
        let mut all = Vec::new();
        let mut crowds: FxHashMap<RoomId, Vec<Point>> = FxHashMap::default();
        let mut stacked: FxHashMap<(i32, i32), i32> = FxHashMap::default();
        for &id in &shown.doors {
            let door = &plan.doors[id];
            for (owner, gate, along) in self.gates(id) {
                let mut inward = along.percent(-100);
                if let Owner::Landing(_, room) = owner {
                    inward = if room == door.from { inward } else { along };
                    let alcove = gate - inward.percent(50);
                    let at = if self.level.place(alcove.cell(plan.grid)).is_none() { alcove } else { gate };
                    *stacked.entry((gate.0, gate.1)).or_default() += i32::from(at == gate);
                    all.push(self.placed(
                        Symbol::Stairs(self.survey.stairs_number(id)),
                        owner,
                        at,
                        inward.percent(-100),
                    ));
                    crowds.entry(room).or_default().push(at);
                }
                for symbol in door_symbols(door) {
                    // Doors that share an edge queue up behind it too.
                    let behind = stacked.entry((gate.0, gate.1)).or_default();
                    let apart = if self.level.grid() == Grid::Square { 90 } else { 58 };
                    let at = gate + inward.percent(apart * *behind + if door.stairs { 30 } else { 0 });
                    *behind += 1;
                    all.push(self.placed(symbol, owner, at, along));
                    for room in door.ends() {
                        crowds.entry(room).or_default().push(at);
                    }
                }
            }
        }
        for &id in &shown.rooms {
            self.place_in_room(plan, id, crowds.remove(&id).unwrap_or_default(), &mut all);
        }
        all
    }

    fn place_in_room(&self, plan: &'a Plan, id: RoomId, mut crowd: Vec<Point>, all: &mut Vec<Placed<'a>>) {
        let room = &plan.rooms[id];
        let first = self.point(room.cells[0]);
        let own = Owner::Room(id);
        if let Some((at, ..)) = self.name_tag(id, room) {
            // In a large room, symbols keep two cells from the crowd, and need keep only one from this.
            let above = if room.cells.len() >= 15 { -CELL } else { 0 };
            crowd.extend([-CELL, 0, CELL].map(|aside| at + Point(aside, above)));
        }
        if id == plan.start_room() && self.skin().marks_start() {
            crowd.push(first);
            all.push(self.placed(Symbol::Start, own, first, UPRIGHT));
        }
        let is_goal = id == plan.goal_room() && self.skin().marks_goal() && !self.level.marks().ends_hidden;
        let number = self.finish.numbers.and_then(|numbers| numbers[id.index()]).map(Symbol::Number);
        let emblem =
            self.skin().emblem_label(room).filter(|_| room.items.is_empty() && !is_goal).map(|_| Symbol::Emblem(room));
        if self.level.marks().label(id).is_some() {
            crowd.push(first);
        }
        let mark = |symbol: Option<Symbol<'a>>| symbol.map(|symbol| (symbol, own, None));
        let items = room.items.iter().enumerate().take(MOST_IN_A_ROOM);
        let items =
            items.map(|(index, item)| (Symbol::Item(item), Owner::Item(id, index), Some(room.cell_of_item(index))));
        // A boss is the largest, and so chooses its place before a number does.
        let (bosses, items): (Vec<_>, Vec<_>) =
            items.partition(|(symbol, ..)| matches!(symbol, Symbol::Item(item) if item.is_boss()));
        let first_come = mark(is_goal.then_some(Symbol::Goal)).into_iter().chain(bosses);
        for (symbol, owner, cell) in first_come.chain(mark(number)).chain(mark(emblem)).chain(items) {
            let wanted = match (symbol, cell) {
                (Symbol::Item(item), _) if item.is_boss() => self.middle(id, room),
                (_, Some(cell)) => self.point(cell),
                (Symbol::Goal, _) => first,
                _ => self.middle(id, room),
            };
            let at = self.clearest(room, wanted, &crowd, symbol);
            crowd.push(at);
            all.push(self.placed(symbol, owner, at, UPRIGHT));
        }
    }

    /// The middle of a rectangle, or the centre of the cell nearest to that.
    fn middle(&self, id: RoomId, room: &Room) -> Point {
        let extent = self.extent(id);
        let Point(width, height) = extent.grown(CELL / 2).size();
        let area = i64::from(width / CELL) * i64::from(height / CELL);
        if self.level.grid() == Grid::Square && area == room.cells.len() as i64 {
            return extent.centre();
        }
        let centres = room.cells.iter().map(|&cell| self.point(cell));
        centres.min_by_key(|&centre| (centre - extent.centre()).length_squared()).unwrap_or_default()
    }

    /// The place that a symbol wants if that has space, or else the nearest that has, or else the one with the most.
    fn clearest(&self, room: &Room, wanted: Point, crowd: &[Point], symbol: Symbol) -> Point {
        let is_boss = matches!(symbol, Symbol::Item(item) if item.is_boss());
        let enough = if room.cells.len() >= 15 || is_boss { 195 } else { 98 };
        let space =
            |at: Point| crowd.iter().map(|&other| (other - at).length_squared()).fold(enough * enough, i64::min);
        // A symbol that is wider than a cell would lie on the walls and pillars beside it.
        let is_wide = self.level.grid() == Grid::Square && (is_boss || matches!(symbol, Symbol::Number(_)));
        let own = self.level.room_at(room.cells[0]);
        let cramping = |cell| {
            let walls = SQUARE_STEPS.iter().filter(|&&step| is_wide && self.level.room_at(cell + step) != own);
            walls.count() as i64 * CRAMPED * CRAMPED
        };
        let mut best = (space(wanted), 0, wanted);
        let steps = self.level.grid().steps().iter().map(|&step| self.point(step).percent(OFF_CENTRE));
        for offset in [Point(0, 0)].into_iter().chain(steps) {
            if best.0 >= (enough * enough).min(98 * 98) && (offset != Point(0, 0) || best.0 == enough * enough) {
                break;
            }
            for &cell in room.cells.iter().take(CELLS_TRIED + 4 * crowd.len()) {
                let at = self.point(cell) + offset;
                let score = (space(at), -(at - wanted).length_squared() - cramping(cell));
                if score > (best.0, best.1) && room.markers.iter().all(|marker| marker.cell != cell) {
                    best = (score.0, score.1, at);
                }
            }
        }
        best.2
    }

    /// The same, each shrunk as far as it must be.
    pub(super) fn place_symbols(&self, plan: &'a Plan, shown: &Shown) -> Vec<Placed<'a>> {
        let mut all = self.spread_out(plan, shown);
        let reach = all.iter().map(|placed| placed.size).fold(CELL, i32::max);
        let bucket = |Point(x, y): Point| (x.div_euclid(reach), y.div_euclid(reach));
        let mut buckets: FxHashMap<(i32, i32), Vec<usize>> = FxHashMap::default();
        let mut sizes: Vec<i32> = all.iter().map(|placed| placed.size).collect();
        for (index, one) in all.iter().enumerate() {
            let (x, y) = bucket(one.at);
            for &earlier in (0..9).filter_map(|near| buckets.get(&(x + near % 3 - 1, y + near / 3 - 1))).flatten() {
                let [own, other] = shares(one, &all[earlier]);
                sizes[index] = sizes[index].min(own);
                sizes[earlier] = sizes[earlier].min(other);
            }
            buckets.entry((x, y)).or_default().push(index);
        }
        for (placed, size) in all.iter_mut().zip(sizes) {
            placed.size = if placed.is_rigid() { size } else { Stamper::step_below(size) };
        }
        all
    }
}

/// The largest that two symbols can be without meeting.
fn shares(one: &Placed, other: &Placed) -> [i32; 2] {
    let both = 2 * one.at.distance(other.at);
    let own = match (one.is_rigid(), other.is_rigid()) {
        (true, false) => one.size.min(both / 2),
        (false, true) => both - other.size.min(both / 2),
        _ => both * one.size / (one.size + other.size),
    };
    [own, both - own]
}

#[cfg(test)]
mod tests {
    use super::super::{Paint, Scene, Segment, Survey, Theme};
    use super::*;

    /// How far from its place anything of a symbol is painted.
    fn reach(picture: &Picture, placed: &Placed) -> i32 {
        let mut scene = Scene::new(Point(0, 0));
        picture.stamper(&mut scene, placed.size).stamp(placed.symbol, Point(0, 0), placed.along);
        let mut reach = 0;
        for layer in &scene.layers {
            let edge = if let Paint::Line(_, width) = layer.paint { width / 2 } else { 0 };
            let mut pen = Point(0, 0);
            for &segment in &layer.path.segments {
                let (Segment::Start(end) | Segment::Line(end) | Segment::Curve(_, end) | Segment::Circle(end, _)) =
                    segment;
                let (apex, radius) = match segment {
                    Segment::Curve(control, _) => (pen.toward(end, 50).toward(control, 50), 0),
                    Segment::Circle(_, radius) => (end, radius),
                    _ => (end, 0),
                };
                reach = [apex, end]
                    .map(|point| point.distance(Point(0, 0)) + radius + edge)
                    .into_iter()
                    .fold(reach, i32::max);
                pen = end;
            }
        }
        scene.texts.iter().map(|text| text.at.0.abs() + text.width() / 2).fold(reach, i32::max)
    }

    #[test]
    fn no_symbol_covers_another_or_a_door_and_nearly_all_can_be_read() {
        let presets = crate::Preset::WORDS.iter().map(|preset| format!(r#""dungeon", "preset": "{preset}""#));
        for kind in presets.chain([r#""ship""#.into(), r#""chain""#.into()]) {
            let [mut count, mut small] = [0; 2];
            for seed in 0..if kind.contains("nested") { 3 } else { 30 } {
                let level = crate::generate(format!(r#"{{ "generator": {kind}, "seed": {seed} }}"#)).unwrap();
                let survey = Survey::new(&level, &level);
                let numbers = level.room_numbers();
                let mut picture = Picture::new(&level, &survey, &Theme::PRINT, survey.bounds, [1, 6, 20][seed % 3]);
                picture.finish.numbers = (seed % 2 == 0).then_some(&numbers);
                let shown = Shown { rooms: survey.rooms.ids().collect(), doors: survey.doors.ids().collect() };
                let all = picture.place_symbols(level.plan().unwrap(), &shown);
                let items = all.iter().filter(|placed| matches!(placed.owner, Owner::Item(..)));
                assert_eq!(items.count(), level.plan().unwrap().items().count());
                let reaches: Vec<i32> = all.iter().map(|placed| reach(&picture, placed)).collect();
                for (index, one) in all.iter().enumerate() {
                    if let Owner::Room(room) | Owner::Item(room, _) = one.owner {
                        assert_eq!(level.room_at(one.at.cell(level.grid())), Some(room), "{level:?}");
                    }
                    for (other, reach) in all[..index].iter().zip(&reaches) {
                        assert!(one.at.distance(other.at) >= reaches[index] + reach, "{:?} of {level:?}", one.at);
                    }
                    count += 1;
                    small += usize::from(one.size < 42.min(picture.full_size(one.symbol)));
                }
            }
            // Rooms of one hex have too little space for a number, an item and their doors.
            assert!(small * 100 <= 3 * count, "{kind}: {small} of {count} are small");
        }
    }
}
