//! The room chain: pieces drawn from bags and laid end to end, heading north.
//!
//! No piece reaches above its exit or below its entrance, so each has rows of its own and none can overlap.

mod history;
mod pieces;
mod skin;

pub use pieces::{PIECES, Pieces};

use super::{Builder, Generate};
use crate::draw::Skin;
use crate::grid::{Cell, Grid};
use crate::id::{Id, RoomId};
use crate::level::{Door, History, Plan, Room, Stage};
use crate::recipe::{Accepts, recipe};
use crate::rng::Rng;
use crate::{FileKind, Name, Result};
use history::ChainHistory;
use pieces::Bag;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use std::sync::Arc;

const WORLD_UNITS: i32 = 1000;

recipe! {
    /// A chain of party-game rooms.
    pub struct ChainRecipe {
        /// Exactly this many mini-game rooms
        rooms: u32 = 4, Accepts::between(1, 10_000);
        /// A piece library of your own
        pieces: Option<Arc<Pieces>> = None, Accepts::file(FileKind::Pieces);
    }
}

own_fields! {
    struct ChainRoom {
        /// In a chain, the piece that it is.
        piece: Name,
        /// In a chain, the bag that it came from.
        #[schemars(with = "Bag")]
        bag: Name,
        /// In a chain, the centre of its bottom-left cell as `[east, north]`, at 1,000 units a cell.
        #[schemars(with = "Cell")]
        world: [i32; 2],
    }
}

impl Generate for ChainRecipe {
    const NAME: &str = "chain";
    const TITLE: &str = "Chain";
    const SKIN: &dyn Skin = &skin::GraphPaper;

    fn start(&self, seed: u32) -> Result<Box<dyn Builder>> {
        let mut rng = Rng::new(seed, 0);
        let mut pathway = || *rng.pick(&[Bag::Vertical, Bag::Left, Bag::Right]);
        let mut draws = vec![Bag::Start];
        for _ in 0..self.rooms {
            draws.extend([pathway(), pathway(), Bag::Game]);
        }
        draws.extend([pathway(), Bag::Boss]);
        Ok(Box::new(ChainBuilder { pieces: self.pieces.clone().unwrap_or_else(Pieces::built_in), draws, rng }))
    }

    fn room_fields(schemas: &mut SchemaGenerator) -> Option<Schema> {
        Some(ChainRoom::json_schema(schemas))
    }

    fn step_fields(schemas: &mut SchemaGenerator) -> Option<Schema> {
        Some(history::ChainStep::json_schema(schemas))
    }
}

struct ChainBuilder {
    pieces: Arc<Pieces>,
    /// The bag of each room, in walking order.
    draws: Vec<Bag>,
    rng: Rng,
}

/// One bag as it is being drawn from.
#[derive(Clone, Default)]
struct Contents {
    left: Vec<usize>,
    last_drawn: Option<usize>,
}

impl Contents {
    fn draw(&mut self, size: usize, rng: &mut Rng) -> usize {
        if self.left.is_empty() {
            self.left.extend(0..size);
            rng.shuffle(&mut self.left);
            if self.left.last() == self.last_drawn.as_ref() {
                self.left.swap(size - 1, rng.index(size - 1));
            }
        }
        self.last_drawn = self.left.pop();
        self.last_drawn.expect("no bag is without pieces")
    }
}

impl Builder for ChainBuilder {
    fn finish(mut self: Box<Self>) -> (Stage, Box<dyn History>) {
        let mut plan = Plan::new(Grid::Square, RoomId(0), RoomId::at(self.draws.len() - 1), Vec::new(), Vec::new());
        let mut bags = vec![Contents::default(); Bag::ALL.len()];
        let names: Vec<Name> = Bag::WORDS.iter().map(|&word| word.into()).collect();
        let path = Name::from("path");
        let mut entrance = Cell(0, 0);
        for (index, &bag) in self.draws.iter().enumerate() {
            let pieces = self.pieces.in_bag(bag);
            let piece = &pieces[bags[bag as usize].draw(pieces.len(), &mut self.rng)];
            let origin = entrance - piece.cells[0];
            let name = &names[bag as usize];
            let world = [origin.0 * WORLD_UNITS, -origin.1 * WORLD_UNITS];
            plan.rooms.push(Room {
                kind: Some(if bag.holds_pathways() { &path } else { name }.clone()),
                extra: ChainRoom { piece: piece.name.clone(), bag: name.clone(), world }.into(),
                ..Room::new(piece.cells.iter().map(|&cell| origin + cell).collect())
            });
            if index > 0 {
                let way = vec![entrance + Cell(0, 1), entrance];
                plan.doors.push(Door::open(RoomId::at(index - 1), RoomId::at(index), way));
            }
            entrance = origin + piece.exit + Cell(0, -1);
        }
        let history = ChainHistory { plan: Arc::new(plan), pieces: self.pieces, draws: self.draws };
        (history.finished(), Box::new(history))
    }
}

fn piece_of(room: &Room) -> Option<String> {
    room.extra.get("piece")?.parse()
}
