//! The derelict ship: built whole and symmetric, then damaged so that one maze leads through it.

mod history;
mod hull;
mod route;
mod salvage;
mod skin;
mod yard;

pub use route::Route;

use super::{Builder, Generate};
use crate::Result;
use crate::draw::Skin;
use crate::level::{History, Map, Room, Stage, Traits};
use crate::recipe::{Accepts, recipe};
use history::ShipHistory;
use std::sync::Arc;
use yard::Yard;

/// The kinds of room that are outside the hull, and in a pocket of it.
const SPACE: &str = "space";
const ENCLOSED: &str = "enclosed";

recipe! {
    /// A derelict ship.
    pub struct ShipRecipe {
        /// Exactly this many interior rooms
        rooms: u32 = 40, Accepts::between(10, 2000), resets spread;
        /// How the working doors are chosen; linear gives a longer main path
        route: Route = Route::Random, Accepts::one_of::<Route>();
        /// How many rows of rooms may lie on each side of the axis
        spread: Option<u32> = None, Accepts::between(0, 50);
        /// Percentage of spare shared walls that get a door
        doors: u32 = 50, Accepts::between(0, 100);
    }
}

impl ShipRecipe {
    fn spread(&self) -> u32 {
        self.spread.unwrap_or(1 + self.rooms.isqrt() / 3)
    }
}

impl Generate for ShipRecipe {
    const NAME: &str = "ship";
    const TITLE: &str = "Ship";
    // The goal lies deep inside, so a run ends back in space.
    const TRAITS: Traits = Traits { fog: true, goal_is_way_out: false, floorless: &[SPACE, ENCLOSED], ..Traits::PLAIN };
    const SKIN: &dyn Skin = &skin::Starship;

    fn complete(&mut self) -> Result<()> {
        self.spread = Some(self.spread());
        Ok(())
    }

    fn start(&self, seed: u32) -> Result<Box<dyn Builder>> {
        Ok(Box::new(ShipBuilder { recipe: self.clone(), seed }))
    }
}

/// Even the largest takes a millisecond or two, so it is built in one slice.
struct ShipBuilder {
    recipe: ShipRecipe,
    seed: u32,
}

impl Builder for ShipBuilder {
    fn finish(self: Box<Self>) -> (Stage, Box<dyn History>) {
        let (yard, plan) = Yard::build(&self.recipe, self.seed);
        let plan = Arc::new(plan);
        (Map::Plan(plan.clone()).into(), Box::new(ShipHistory { yard, plan }))
    }
}

fn is_interior(room: &Room) -> bool {
    !room.is(SPACE) && !room.is(ENCLOSED)
}
