//! What changes from frame to frame: highlights, the player and the thread behind them.

use super::color::Color;
use super::geometry::Point;
use super::placing::{Owner, Placed};
use super::scene::{Depth, Paint, Scene};
use super::{Picture, Rect, Shown, Survey, Symbol};
use crate::grid::Cell;
use crate::id::{DoorId, RoomId};
use crate::level::{ItemKind, Map, Place, Step};
use rustc_hash::FxHashSet;

/// More than this would hide the map and cost a frame.
const MOST_HIGHLIGHTS: usize = 200;

/// Something to edit: a door, a room, or an item in a room.
#[derive(Default, serde::Serialize, schemars::JsonSchema)]
pub struct Part {
    door: Option<DoorId>,
    room: Option<RoomId>,
    /// Its place among the room's items.
    item: Option<usize>,
}

impl Picture<'_> {
    /// The nearest item or door within a finger's reach, or else the floor.
    pub fn part_at(&self, at: Point) -> Part {
        let Some(plan) = self.level.plan() else { return Part::default() };
        let reach = (self.symbol_size * 6 / 10).max(self.pixel * 14).min(250);
        let rooms = Survey::within(&self.survey.rooms, Rect::around([at]).grown(reach));
        let wider = rooms.iter().fold(Rect::around([at]), |all, &room| all.with(self.extent(room)));
        let all = self.spread_out(plan, &Shown { rooms, doors: Survey::within(&self.survey.doors, wider) });
        let near =
            all.iter().filter(|placed| !matches!(placed.owner, Owner::Room(_)) && placed.at.distance(at) < reach);
        match (
            near.min_by_key(|placed| placed.at.distance(at)).map(|placed| placed.owner),
            self.level.place(at.cell(plan.grid)),
        ) {
            (Some(Owner::Item(room, item)), _) => Part { room: Some(room), item: Some(item), door: None },
            (Some(Owner::Door(door) | Owner::Landing(door, _)), _) | (_, Some(Place::Corridor(door))) => {
                Part { door: Some(door), ..Part::default() }
            }
            (_, Some(Place::Room(room))) => Part { room: Some(room), ..Part::default() },
            _ => Part::default(),
        }
    }

    pub fn ring_doors(&self, doors: &[u32], scene: &mut Scene) {
        for &door in doors.iter().take(MOST_HIGHLIGHTS).filter(|&&door| (door as usize) < self.level.doors().len()) {
            self.gates(DoorId(door)).for_each(|(_, at, _)| self.ring(at, Color::BLUE, scene));
        }
    }

    pub fn draw_drag(&self, [from, to]: [Point; 2], scene: &mut Scene) {
        scene.path(Depth::Front, Paint::Dashed(Color::BLUE, self.width(10))).through(&[from, to]);
        self.ring(to, Color::BLUE, scene);
    }

    /// A width that is never thinner than a pixel or two.
    pub fn width(&self, units: i32) -> i32 {
        units.max(self.pixel * 2)
    }

    /// Matched rooms get a dashed ring and added ones a solid ring, so the two differ without colour.
    pub fn draw_step(&self, step: &Step, scene: &mut Scene) {
        self.mark_all(&step.matched, self.matched_ring(), scene);
        self.mark_all(&step.added, self.added_ring(), scene);
    }

    pub fn matched_ring(&self) -> Paint {
        Paint::Dashed(Color::BLUE, self.width(11))
    }

    pub fn added_ring(&self) -> Paint {
        Paint::Line(self.theme.accent, self.width(13))
    }

    pub fn unreachable_ring(&self) -> Paint {
        Paint::Dashed(Color::RED, self.width(11))
    }

    /// The rooms in the window, if they are few enough to read a number on each.
    pub fn legible_rooms(&self) -> Vec<RoomId> {
        let rooms = Survey::within(&self.survey.rooms, self.window);
        if rooms.len() <= MOST_HIGHLIGHTS { rooms } else { Vec::new() }
    }

    /// Shows the numbers that messages and choices call these rooms by, and their markers.
    pub fn number_rooms(&self, rooms: &[RoomId], scene: &mut Scene) {
        let size = 30.max(self.pixel * 11);
        for &id in rooms.iter().take(MOST_HIGHLIGHTS).filter(|&&id| self.sees(Place::Room(id))) {
            let Some(room) = self.level.rooms().get(id.0 as usize) else { continue };
            for marker in room.markers.iter().take(MOST_HIGHLIGHTS) {
                scene.text(self.point(marker.cell), true, 60, Color::BLUE, &marker.name);
            }
            // The first cell has the stairs or the flag, and items lie on the others in order.
            let at = self.point(room.cells[room.cells.len() - 1]) - Point(22, 26);
            let text = id.to_string();
            let half = Point(size * (text.len() as i32 - 1) * 3 / 10 + 1, 0);
            scene.line(Depth::Front, self.theme.ink, size * 13 / 10).through(&[at - half, at + half]);
            scene.text(at, true, size, self.theme.paper, &text);
        }
    }

    /// Rings rooms, or a labyrinth's cells.
    pub fn mark_all(&self, indices: &[u32], paint: Paint, scene: &mut Scene) {
        let thin = match paint {
            Paint::Dashed(color, _) => Paint::Dashed(color, self.width(5)),
            _ => Paint::Line(self.theme.accent, self.width(8)),
        };
        for &index in indices.iter().take(MOST_HIGHLIGHTS) {
            match self.level.map() {
                Map::Maze(maze) => {
                    scene.path(Depth::Thread, thin).circle(self.point(maze.cell(index)), 22.max(self.pixel * 5));
                }
                Map::Plan(plan) => {
                    // A start with no floor is all that lies around the level.
                    if plan
                        .rooms
                        .get(index as usize)
                        .is_some_and(|room| index != plan.start || self.level.has_floor(room))
                    {
                        self.highlight(plan, RoomId(index), paint, scene);
                    }
                }
            }
        }
    }

    fn ring(&self, at: Point, color: Color, scene: &mut Scene) {
        let radius = (self.symbol_size * 78 / 100).max(self.pixel * 12);
        scene.fill(Depth::Front, color.faded(22)).circle(at, radius);
        scene.line(Depth::Front, color, self.width(10)).circle(at, radius);
    }

    /// Each key and each lock that can be seen in a window, with the name of a key that it is or needs.
    fn keys_and_locks(&self, window: Rect) -> Vec<(Point, &str)> {
        let Some(plan) = self.level.plan() else { return Vec::new() };
        let mut rooms = Survey::within(&self.survey.rooms, window);
        rooms.retain(|&id| {
            self.sees(Place::Room(id)) && plan.rooms[id].items.iter().any(|item| item.kind == ItemKind::Key)
        });
        // A key's place depends on all the doors of its room.
        let wider = rooms.iter().fold(window, |all, &room| all.with(self.extent(room)));
        let keyed: FxHashSet<RoomId> = rooms.iter().copied().collect();
        let mut doors = Survey::within(&self.survey.doors, wider);
        doors.retain(|&id| {
            !plan.doors[id].needs.is_empty() || plan.doors[id].ends().iter().any(|room| keyed.contains(room))
        });
        let mut found = Vec::new();
        for Placed { symbol, owner, at, .. } in self.spread_out(plan, &Shown { rooms, doors }) {
            match (symbol, owner) {
                (Symbol::Item(item), _) if item.kind == ItemKind::Key => found.push((at, item.title())),
                (Symbol::Lock(door), Owner::Door(id) | Owner::Landing(id, _)) if self.sees_owner(id, owner) => {
                    found.extend(door.needs.iter().flatten().map(|key| (at, &**key)));
                }
                _ => {}
            }
        }
        found
    }

    fn sees_owner(&self, door: DoorId, owner: Owner) -> bool {
        self.sees(Place::Corridor(door)) && !matches!(owner, Owner::Landing(_, room) if !self.sees(Place::Room(room)))
    }

    /// Rings a key and each of its locks.
    pub fn light_key(&self, name: &str, scene: &mut Scene) {
        let keys = &self.survey.keys;
        let Some(lit) = keys.find(name) else { return };
        let mut places = self.keys_and_locks(self.window);
        places.retain(|(_, key)| keys.flag(key) == Some(lit));
        places.dedup_by_key(|(at, _)| *at);
        for (at, _) in places {
            self.ring(at, Color::BLUE, scene);
        }
    }

    /// The key at a point, or the first that a lock there needs.
    pub fn key_at(&self, at: Point) -> Option<&str> {
        let is_near = |point: Point| (point - at).length_squared() < i64::from(self.symbol_size * 6 / 10).pow(2);
        let near = self.keys_and_locks(Rect::around([at])).into_iter().filter(|&(point, _)| is_near(point));
        let (_, name) = near.min_by_key(|&(point, _)| (point - at).length_squared())?;
        Some(&self.survey.keys.names[self.survey.keys.flag(name)?])
    }

    /// Marks the door where a game is lost.
    pub fn mark_trap(&self, door: DoorId, scene: &mut Scene) {
        let Some((_, at, _)) = self.gates(door).next() else { return };
        self.ring(at, Color::RED, scene);
        let above = at - Point(0, self.symbol_size * 125 / 100);
        let half = Point(self.symbol_size * 9 / 10, 0);
        scene.line(Depth::Front, Color::RED, self.symbol_size * 6 / 10).through(&[above - half, above + half]);
        scene.text(above, true, self.symbol_size * 44 / 100, Color::WHITE, "lost here");
    }

    /// The player is a ball of thread, which unwinds as they walk and winds up as they retrace their steps.
    pub fn draw_player(&self, at: Point, scene: &mut Scene) {
        let Some(game) = self.game else { return };
        let mut thread: Vec<Point> = Vec::new();
        for point in game.trail().take(400).map(|cell| self.point(cell)) {
            match thread.iter().rposition(|&earlier| earlier == point) {
                Some(index) => thread.truncate(index + 1),
                None => thread.push(point),
            }
        }
        thread[0] = at;
        scene.line(Depth::Thread, self.theme.accent.faded(60), 5.max(self.pixel)).flowing(&thread);
        let size = Point(95.max(self.pixel * 26), 0);
        scene.line(Depth::Front, Color::WHITE, size.0 / 8).icon("O 0 0 27", at, size);
        scene.fill(Depth::Front, self.theme.accent).icon("O 0 0 27", at, size);
        let strands = "M -22 -13 Q 2 -14 21 15 M -26 0 Q -6 -1 11 24 M -23 12 Q -10 13 -1 26 M -4 -11 Q 2 -22 10 -24 M 7 -3 Q 13 -14 21 -16";
        scene.line(Depth::Front, self.theme.accent.mix(Color::WHITE, 62), size.0 / 28).icon(strands, at, size);
    }

    /// An arrow on the cell that a hint points to.
    pub fn draw_hint(&self, from: Cell, to: Cell, scene: &mut Scene) {
        let at = self.point(from).toward(self.point(to), 78);
        let along = self.point(to) - self.point(from);
        scene.line(Depth::Front, Color::WHITE, 10).icon("M -14 -22 20 0 -14 22 Z", at, along);
        scene.fill(Depth::Front, Color::BLUE).icon("M -14 -22 20 0 -14 22 Z", at, along);
    }
}
