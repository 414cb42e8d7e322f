//! What makes a ship look like one: stars, plating, fairings, engines and fittings.

use super::is_interior;
use crate::draw::{CELL, Color, Depth, Detail, LEAF, Path, Picture, Point, Rect, Scene, Skin, Stamper, Theme};
use crate::draw::{Side, UPRIGHT};
use crate::grid::Grid;
use crate::id::RoomId;
use crate::level::{Door, Look, Plan, Room, ZoneStyle};

const WHEEL: &str = "O 0 0 25 M -25 0 25 0 M 0 -25 0 25";

/// Each kind of room, with its tint and what stands in it.
const DECKS: [(&str, u32, &str); 10] = [
    ("Airlock", 0xf2bc3c, "M -40 -50 -10 0 -40 50 M 0 -50 30 0 0 50"),
    ("Bridge", 0x4aa3e0, "M 10 -70 Q 80 0 10 70 L -5 50 Q 45 0 -5 -50 Z O -20 0 18"),
    ("Reactor", 0x5fd0c5, "O 0 0 70 O 0 0 24 M 0 -24 0 -70 M 21 12 61 35 M -21 12 -61 35"),
    ("Engine", 0xf08a2c, "M -60 -40 40 -40 Q 75 0 40 40 L -60 40 Z M -30 -40 -30 40 M 0 -40 0 40 M 30 -40 30 40"),
    ("Cargo", 0xc9a066, "M -62 -10 -8 -10 -8 44 -62 44 Z M -62 -10 -8 44 M 4 -44 58 -44 58 10 4 10 Z M 4 10 58 -44"),
    (
        "Quarters",
        0x9b8cd9,
        "M -60 -44 60 -44 60 -8 -60 -8 Z M -32 -44 -32 -8 M -60 8 60 8 60 44 -60 44 Z M -32 8 -32 44",
    ),
    ("Lab", 0x6cc0e8, "M -12 -46 -12 -12 -40 44 40 44 12 -12 12 -46 M -22 -46 22 -46 M -26 16 26 16"),
    ("Medbay", 0xe86c7a, "M -14 -44 14 -44 14 -14 44 -14 44 14 14 14 14 44 -14 44 -14 14 -44 14 -44 -14 -14 -14 Z"),
    ("Armoury", 0x8b95a3, "M 0 -46 38 -32 Q 40 24 0 48 Q -40 24 -38 -32 Z M 0 -46 0 48"),
    ("Garden", 0x6cc070, "M 0 46 0 -6 Q -4 -44 -44 -40 Q -42 -2 0 0 M 0 16 Q 6 -22 44 -20 Q 42 18 0 18"),
];

fn deck(room: &Room) -> Option<&'static (&'static str, u32, &'static str)> {
    DECKS.iter().find(|(kind, ..)| room.is(kind))
}

fn bare_deck(theme: &Theme) -> Color {
    theme.pick(Color::rgb(0xf4f7fb), Color::rgb(0x27324a))
}

fn deck_color(room: &Room, theme: &Theme) -> Color {
    let bare = bare_deck(theme);
    deck(room).map_or(bare, |&(_, tint, _)| bare.mix(Color::rgb(tint), theme.pick(20, 17)))
}

pub(super) struct Starship;

impl Skin for Starship {
    fn suits(&self, grid: Grid) -> bool {
        grid == Grid::Square
    }

    fn background(&self, theme: &Theme) -> Color {
        theme.paper.mix(theme.pick(Color::rgb(0xc9dbf2), Color::rgb(0x050818)), 85)
    }

    fn margin(&self) -> i32 {
        2 * CELL
    }

    /// Rectangles cost far less than their cells suggest.
    fn cost(&self, _: Grid, _: &Room) -> usize {
        7
    }

    fn marks_start(&self) -> bool {
        false
    }

    fn approach(&self) -> Option<Point> {
        Some(Point(-260, 0))
    }

    fn wall_color(&self, theme: &Theme) -> Color {
        theme.pick(Color::rgb(0x273246), Color::rgb(0x9fb2cf))
    }

    fn floor_color(&self, theme: &Theme, _: &Plan, room: &Room) -> Color {
        deck_color(room, theme)
    }

    fn open_door_label(&self, door: &Door) -> Option<&'static str> {
        Some(if door.known_look() == Some(Look::Hatch) { "Outer hatch" } else { "Working door" })
    }

    /// Rooms are large and their doors all alike, so they grow as symbols do.
    fn door_size(&self, symbols: i32) -> Option<i32> {
        Some(symbols.min(160))
    }

    /// The hull shows even under fog: it is what one sees from outside.
    fn draw_backdrop(&self, picture: &Picture, plan: &Plan, visible: &[RoomId], scene: &mut Scene) {
        stars(picture, scene);
        let hull = Hull::new(picture.theme);
        hull.draw_outer_parts(picture, plan, scene);
        let visible: Vec<RoomId> = visible.iter().copied().filter(|&room| is_interior(&plan.rooms[room])).collect();
        for &room in &visible {
            let Rect { low, high } = picture.extent(room).grown(CELL / 2);
            scene.line(Depth::Halo, hull.edge, 100).rect(low, high);
            scene.line(Depth::Water, hull.plate, 76).rect(low, high);
            scene.fill(Depth::Water, hull.plate).rect(low, high);
        }
        if picture.is_foggy() && picture.detail != Detail::Plain {
            for &room in &visible {
                hull.draw_seams(&plan.rooms[room], scene);
            }
        }
    }

    fn draw_surroundings(&self, _: &Picture, _: ZoneStyle, _: &[Point], _: &[Side], _: &mut Scene) {}

    /// Rooms share their walls, so a door is only a gap in one.
    fn draw_corridor(&self, picture: &Picture, plan: &Plan, door: &Door, _: &[Point], scene: &mut Scene) {
        let [before, after] = door.gate().map(|cell| picture.point(cell));
        let across = (after - before).turned().percent(42);
        // The outer hatch cuts through the plating, to show the way in.
        let near = before.toward(after, if door.from == plan.start_room() { -4 } else { 36 });
        let far = before.toward(after, 64);
        let gap = [near - across, far - across, far + across, near + across];
        scene.fill(Depth::Floor, bare_deck(picture.theme)).through(&gap).close();
    }

    fn draw_open_door(&self, stamper: &mut Stamper, door: &Door, at: Point, along: Point) {
        if door.known_look() == Some(Look::Hatch) {
            stamper.solid(LEAF, at, along, Color::GOLD);
            // Its wheel tells it from a door where there is no colour.
            stamper.stroke(WHEEL, at, along, Color::BLACK, 6);
        } else {
            stamper.solid(LEAF, at, along, Color::rgb(0x5fd0c5));
        }
    }

    fn emblem_label(&self, room: &Room) -> Option<&'static str> {
        deck(room).map(|deck| deck.0)
    }

    fn draw_emblem(&self, stamper: &mut Stamper, room: &Room, at: Point) {
        if let Some(&(_, tint, icon)) = deck(room) {
            let ink = Color::rgb(tint).mix(self.wall_color(stamper.theme), 45);
            let color =
                if stamper.theme.is_ink() { Color::BLACK } else { deck_color(room, stamper.theme).mix(ink, 75) };
            stamper.stroke(icon, at, UPRIGHT.percent(60), color, 5);
        }
    }
}

const FLAME: &str = "M -90 -78 Q -230 -60 -330 0 Q -230 60 -90 78 Z";
const FLAME_CORE: &str = "M -90 -44 Q -160 -32 -215 0 Q -160 32 -90 44 Z";
const NOZZLE: &str = "M 0 -48 -40 -48 -92 -70 -92 70 -40 48 0 48 Z";
const NOSE: &str = "M 0 -100 Q 110 -80 170 0 Q 110 80 0 100 Z";
const CANOPY: &str = "M 34 -58 Q 90 -42 118 0 Q 90 42 34 58 Q 56 0 34 -58 Z";

/// The colours of the hull.
struct Hull {
    plate: Color,
    edge: Color,
    seam: Color,
    fin: Color,
}

impl Hull {
    fn new(theme: &Theme) -> Self {
        let plate = theme.pick(Color::rgb(0x8d9bb1), Color::rgb(0x414e68));
        let edge = theme.pick(Color::rgb(0x273246), Color::rgb(0x6f809e));
        Self { plate, edge, seam: plate.mix(Color::BLACK, 22), fin: theme.accent.mix(plate, 25) }
    }

    /// Engines, fairings, fins and the nose.
    fn draw_outer_parts(&self, picture: &Picture, plan: &Plan, scene: &mut Scene) {
        // The beam of each column, from stern to bow.
        let mut columns: Vec<Rect> = Vec::new();
        for (id, room) in plan.each_room().filter(|(_, room)| is_interior(room)) {
            let extent = picture.extent(id).grown(CELL / 2);
            match columns.last_mut() {
                Some(column) if column.low.0 == extent.low.0 => *column = column.with(extent),
                _ => columns.push(extent),
            }
            if room.is("engine") {
                let at = Point(extent.low.0, extent.centre().1);
                let size = Point(extent.size().1.min(320) / 2, 0);
                scene.fill(Depth::Sky, Color::WATER.faded(26)).icon(FLAME, at, size);
                scene.fill(Depth::Sky, Color::WHITE.faded(45)).icon(FLAME_CORE, at, size);
                plating(scene, self.edge, self.seam, &|path| path.icon(NOZZLE, at, size));
            }
        }
        for (index, &column) in columns.iter().enumerate() {
            if !column.grown(20 * CELL).meets(&picture.window) {
                continue;
            }
            let astern = if index == 0 { 0 } else { columns[index - 1].high.1 };
            if let Some(&ahead) = columns.get(index + 1) {
                self.draw_flanks(column, astern, ahead, scene);
            } else if plan.rooms.iter().any(|room| room.is("bridge")) {
                let at = Point(column.high.0, 0);
                let size = Point(column.high.1.min(250), 0);
                plating(scene, self.edge, self.plate, &|path| path.icon(NOSE, at, size));
                scene.fill(Depth::Corridor, Color::WATER).icon(CANOPY, at, size);
            }
        }
    }

    /// A fairing down to a narrower column ahead, and a fin where the ship is widest. `astern` is that column's beam.
    fn draw_flanks(&self, column: Rect, astern: i32, ahead: Rect, scene: &mut Scene) {
        let Rect { low: Point(back, _), high: Point(front, beam) } = column;
        for flip in [-1, 1] {
            let at = |x: i32, y: i32| Point(x, y * flip);
            if ahead.high.1 < beam {
                let run = ((beam - ahead.high.1) * 3 / 2).min(ahead.size().0);
                let fairing = [at(front, beam), at(front + run, ahead.high.1), at(front, ahead.high.1)];
                plating(scene, self.edge, self.plate, &|path| path.polygon(&fairing, false));
            }
            if beam > astern && beam >= ahead.high.1 && beam > 4 * CELL {
                let fin = [at(back + 40, beam), at(back - 130, beam + 150), at(back + 20, beam + 150), at(front, beam)];
                plating(scene, self.edge, self.fin, &|path| path.polygon(&fin, false));
            }
        }
    }

    /// Under fog, plates of one size hide where the rooms are.
    fn draw_seams(&self, room: &Room, scene: &mut Scene) {
        let path = scene.line(Depth::Water, self.seam, 5);
        for cell in &room.cells {
            let corner = Point(cell.0 * CELL - 50, cell.1 * CELL - 50);
            if cell.1.rem_euclid(2) == 0 {
                path.through(&[corner, corner + Point(CELL, 0)]);
            }
            if (cell.0 + cell.1.div_euclid(2) * 2).rem_euclid(4) == 0 {
                path.through(&[corner, corner + Point(0, CELL)]);
            }
        }
    }
}

/// A part outside the hull, with the hull's own dark edge.
fn plating(scene: &mut Scene, edge: Color, color: Color, shape: &dyn Fn(&mut Path)) {
    shape(scene.line(Depth::Halo, edge, 64));
    shape(scene.line(Depth::Hatching, color, 40));
    shape(scene.fill(Depth::Hatching, color));
}

fn stars(picture: &Picture, scene: &mut Scene) {
    let Rect { low, high } = picture.window;
    // Fewer as the view widens, and the same ones.
    let pitch = 256 * ((high - low).0.max((high - low).1) as u32 / 12_000 + 1).next_power_of_two() as i32;
    let color = picture.theme.pick(Color::rgb(0x5d7299), Color::WHITE).faded(60);
    for y in low.1.div_euclid(pitch)..=high.1.div_euclid(pitch) {
        for x in low.0.div_euclid(pitch)..=high.0.div_euclid(pitch) {
            let star = Point(x * pitch, y * pitch).jittered(6, 128);
            scene.line(Depth::Sky, color, [4, 4, 7, 12][star.noise(7) as usize % 4] * pitch / 256).dot(star);
        }
    }
}
