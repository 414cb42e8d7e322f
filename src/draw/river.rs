//! Rivers. A level knows only where each is crossed, so its course is traced from there through the open ground.

use super::Picture;
use super::color::Color;
use super::geometry::Point;
use super::scene::{Depth, Scene};
use crate::grid::Cell;
use crate::level::{Door, Place};

/// How many cells it runs on to each side of a crossing.
const LONGEST: usize = 9;
const WIDTH: i32 = 44;
const BANK: i32 = 10;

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
    let bends = smoothed(&smoothed(&course));
    for (index, reach) in bends.windows(2).enumerate() {
        // It narrows to a spring at each end.
        let width = WIDTH.min(8 + 3 * index.min(bends.len() - 2 - index) as i32);
        scene.line(Depth::Water, Color::WATER.mix(theme.ink, 45), width + BANK).through(reach);
        scene.line(Depth::Stream, if theme.is_ink() { Color::WHITE } else { Color::WATER }, width).through(reach);
        if width > WIDTH / 2 && index % 3 != 0 {
            let aside = (reach[1] - reach[0]).turned().percent(if index % 6 < 3 { 30 } else { -30 });
            let ripple = if theme.is_ink() { Color::BLACK } else { Color::WATER.mix(Color::WHITE, 60) };
            scene.line(Depth::Ripples, ripple, 4).through(&[reach[0] + aside, reach[1] + aside]);
        }
    }
}

/// With its corners cut, and twice as many points.
fn smoothed(course: &[Point]) -> Vec<Point> {
    let cut = course.windows(2).flat_map(|pair| [25, 75].map(|share| pair[0].toward(pair[1], share)));
    [course[0]].into_iter().chain(cut).chain([course[course.len() - 1]]).collect()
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
