//! Placing a room beside another.

use super::block::{Block, opposite, toward};
use super::corridor::Corridor;
use super::index::Part;
use super::{FitLayout, Floor, Form, Licence, Newcomer};
use crate::generators::dungeon::grammar::shape::Shape;
use crate::grid::{Cell, SQUARE_STEPS};
use crate::id::{DoorId, RoomId};
use crate::rng::Rng;
use std::sync::Arc;

/// How many places are tried for a room once the middle of every wall has failed.
const ODD_PLACES: usize = 16;
const PUSHED_PLACES: usize = 4;

/// A place for a room, and the straight corridor that would lead to it.
pub struct Site {
    pub floor: Floor,
    pub corridor: Corridor,
}

impl Site {
    /// The site so many cells beyond one side of a block, from a cell of that to a doorway of a form.
    pub fn new(from: Block, side: usize, near: Cell, gap: i32, form: &Arc<Form>, far: Cell) -> Self {
        let [low, high] = form.bounds;
        let recess = Block { low, high }.front(opposite(side)) + toward(side, far);
        let end = near + SQUARE_STEPS[side] * (from.front(side) - toward(side, near) + gap + 1 + recess);
        Self { floor: Floor { form: form.clone(), centre: end - far }, corridor: Corridor::through(&[near, end]) }
    }
}

/// A form of a shape that can be entered by someone who walks toward a side.
pub fn form_entered<'a>(shape: &'a Shape, side: usize, rng: &mut Rng) -> Option<&'a Arc<Form>> {
    let (earlier, later) = shape.forms.split_at(rng.index(shape.forms.len()));
    later.iter().chain(earlier).find(|form| !form.doorways[opposite(side)].is_empty())
}

impl FitLayout {
    pub(super) fn is_free(&self, parent: RoomId, site: &Site) -> bool {
        !self.index.any(site.corridor.clearance(0), |part, _| part != Part::Room(parent))
            && !self.index.any(site.floor.block().grown(1), |_, _| true)
    }

    pub(super) fn settle(&mut self, parent: RoomId, room: RoomId, site: Site) -> DoorId {
        self.set_floor(room, site.floor);
        self.add_door([parent, room], site.corridor)
    }

    /// A free site that `suits`, one cell from the parent, with the door in the middle of both walls.
    pub(super) fn centred_site(
        &mut self,
        parent: RoomId,
        shape: &Shape,
        suits: impl Fn(Block) -> bool,
        rng: &mut Rng,
    ) -> Option<Site> {
        self.work += 20;
        let floor = self.floor(parent);
        let order = rng.index(8);
        for turn in 0..4 {
            let side = (order + if order < 4 { turn } else { 4 - turn }) % 4;
            let Some(form) = form_entered(shape, side, rng) else { continue };
            let far = form.doorways[opposite(side)][0].cell;
            let least = floor.form.doorways[side].first().map_or(0, |doorway| doorway.cost);
            for (near, _) in floor.doorways(side).take_while(|&(_, cost)| cost == least) {
                let site = Site::new(floor.block(), side, near, 1, form, far);
                if suits(site.floor.block()) && self.is_free(parent, &site) {
                    return Some(site);
                }
            }
        }
        None
    }

    /// A site through any doorways, free or not, with a gap of up to `widest`.
    fn random_site(&mut self, parent: RoomId, shape: &Shape, widest: i32, rng: &mut Rng) -> Option<Site> {
        self.work += 5;
        let floor = self.floor(parent);
        let side = rng.index(4);
        let form = form_entered(shape, side, rng)?;
        let (near, _) = floor.doorways(side).nth(rng.index(floor.form.doorways[side].len()))?;
        let far = rng.pick(&form.doorways[opposite(side)]).cell;
        Some(Site::new(floor.block(), side, near, rng.between(1, widest), form, far))
    }

    /// Tries smaller shapes before doors off the middle, and those before pushing.
    pub(super) fn lay_beside(&mut self, parent: RoomId, room: &mut Newcomer, rng: &mut Rng) -> Option<DoorId> {
        let mut shape = room.draw_shape(rng);
        for is_last in [false, true] {
            if let Some(site) = self.centred_site(parent, shape, |_| true, rng) {
                return Some(self.settle(parent, room.id, site));
            }
            if !is_last {
                shape = room.shrink(rng);
            }
        }
        if self.licence < Licence::OffCentre {
            return None;
        }
        for _ in 0..ODD_PLACES {
            if let Some(site) = self.random_site(parent, shape, 3, rng)
                && self.is_free(parent, &site)
            {
                return Some(self.settle(parent, room.id, site));
            }
        }
        if self.licence < Licence::Forceful {
            return None;
        }
        for _ in 0..PUSHED_PLACES {
            if let Some(site) = self.random_site(parent, shape, 1, rng)
                && self.attempt(|layout| layout.clear_site(&site, &[parent], None)).is_some()
            {
                return Some(self.settle(parent, room.id, site));
            }
        }
        None
    }
}
