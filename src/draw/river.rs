//! Rivers. A level knows only where each is crossed, so its course is traced from there through the open ground.

use super::Picture;
use super::color::Color;
use super::geometry::Point;
use super::scene::{Depth, Scene};
use crate::grid::Cell;
use crate::level::{Door, DoorKind, Look, Place};

/// How many cells it runs on to each side of a crossing.
const LONGEST: usize = 9;
const WIDTH: i32 = 44;
const BANK: i32 = 10;

pub fn is_crossed_by(door: &Door) -> bool {
    matches!((door.kind, door.known_look()), (DoorKind::Blocked, Some(Look::River)) | (_, Some(Look::FelledTree)))
}

/// `points` are those of the door's way, which is drawn as a track down to the water.
pub fn draw(picture: &Picture, door: &Door, points: &[Point], scene: &mut Scene) {
    let theme = picture.theme;
    let track = theme.floor.mix(Color::WOOD, 30);
    scene.line(Depth::Hatching, theme.ink.mix(track, 30), 36).through(points);
    scene.line(Depth::Hatching, track, 28).through(points);

    let [before, after] = door.gate();
    let crossing = picture.gate(door);
    let across = picture.point(after - before).turned();
    let [mut course, onward] =
        [across, across.percent(-100)].map(|flow| trace(picture, [before, after], crossing, flow));
    course.reverse();
    course.extend(onward.into_iter().skip(1));
    for (color, bank) in [(Color::WATER.mix(theme.ink, 45), BANK), (Color::WATER, 0)] {
        // It narrows to a spring at each end.
        for (trimmed, width) in [(0, WIDTH / 3), (1, 2 * WIDTH / 3), (2, WIDTH)] {
            let trimmed = trimmed.min((course.len() - 1) / 2);
            let part = &course[trimmed..course.len() - trimmed];
            let path = scene.line(if bank > 0 { Depth::Water } else { Depth::Stream }, color, width + bank);
            if trimmed == 0 || part.len() < 2 {
                path.flowing(part);
                continue;
            }
            // The ends of a part must lie on the curve of the whole.
            path.start(part[0].toward(course[trimmed - 1], 50));
            for index in trimmed..course.len() - trimmed {
                path.curve(course[index], course[index].toward(course[index + 1], 50));
            }
        }
    }
}

/// From a crossing through cells that no room has, as straight on as it can go.
fn trace(picture: &Picture, banks: [Cell; 2], crossing: Point, flow: Point) -> Vec<Point> {
    let level = picture.level;
    let mut course = vec![crossing, crossing + flow.percent(30)];
    let mut from = banks.to_vec();
    let mut heading = flow;
    for _ in 0..LONGEST {
        let here = course[course.len() - 1];
        let beside = from.iter().flat_map(|&cell| level.grid().steps().iter().map(move |&step| cell + step));
        let open = beside.filter(|&cell| !banks.contains(&cell) && !matches!(level.place(cell), Some(Place::Room(_))));
        let headway = |&cell: &Cell| {
            let way = picture.point(cell) - here;
            let onward = (way.0 * heading.0 + way.1 * heading.1) / way.distance(Point(0, 0)).max(1);
            onward + (picture.point(cell).noise(11) % 70) as i32 - if level.place(cell).is_some() { 60 } else { 0 }
        };
        let Some(next) = open.max_by_key(headway).filter(|next| headway(next) > 15) else { break };
        heading = flow.toward(picture.point(next) - here, 60);
        course.push(picture.point(next).jittered(12, 8));
        from = vec![next];
    }
    course
}
