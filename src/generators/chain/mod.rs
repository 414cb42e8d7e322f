//! The room chain: pieces drawn from bags and laid end to end, heading north.
//!
//! No piece reaches above its exit or below its entrance, so each has rows of its own and none can overlap.

mod pieces;

use super::{Builder, Generator, counted};
use crate::grid::{Cell, Grid};
use crate::level::{BagCount, Door, History, Level, Map, Marks, Plan, Room, Stage, Step};
use crate::recipe::{Field, Recipe};
use crate::text::Name;
use crate::{Result, rng::Rng};
use pieces::{Bag, Library};
use std::sync::{Arc, OnceLock};

/// The built-in piece library, in the very form that a recipe's `pieces` takes.
pub const PIECES: &str = include_str!("../../../presets/pieces.json");

const ROOMS: Field = Field::number("rooms", 1, 10_000, "Exactly this many mini-game rooms");
const OWN_PIECES: Field = Field::json("pieces", "A piece library of your own");

pub(super) const GENERATOR: Generator =
    Generator { name: "chain", title: "Chain", fields: &[Field::SEED, ROOMS, OWN_PIECES], start };

const WORLD_UNITS: i32 = 1000;

struct Chain {
    library: Arc<Library>,
    /// The bag of each room, in walking order.
    draws: Vec<Bag>,
    rng: Rng,
}

fn start(recipe: &mut Recipe) -> Result<Box<dyn Builder>> {
    static BUILT_IN: OnceLock<Result<Arc<Library>>> = OnceLock::new();
    let games = recipe.number(&ROOMS, 4);
    let library = match recipe.document(&OWN_PIECES, pieces::read) {
        Some(own) => Arc::new(own),
        None => {
            BUILT_IN.get_or_init(|| crate::cursor::read("pieces", PIECES, 1, pieces::read).map(Arc::new)).clone()?
        }
    };
    let mut rng = Rng::new(recipe.seed, 0);
    let mut path = || *rng.pick(&[Bag::Vertical, Bag::Left, Bag::Right]);
    let mut draws = vec![Bag::Start];
    (0..games).for_each(|_| draws.extend([path(), path(), Bag::Game]));
    draws.extend([path(), Bag::Boss]);
    Ok(Box::new(Chain { library, draws, rng }))
}

/// The pieces still in a bag, and the one drawn last.
#[derive(Clone, Default)]
struct Contents(Vec<u32>, Option<u32>);

impl Contents {
    fn draw(&mut self, size: usize, rng: &mut Rng) -> usize {
        let Self(left, last) = self;
        if left.is_empty() {
            left.extend(0..size as u32);
            rng.shuffle(left);
            if left.last() == last.as_ref() {
                left.swap(size - 1, rng.index(size - 1));
            }
        }
        *last = left.pop();
        last.unwrap_or(0) as usize
    }
}

impl Builder for Chain {
    fn finish(mut self: Box<Self>) -> (Stage, Box<dyn History>) {
        let mut plan = Plan::new(
            Grid::Square,
            crate::RoomId(0),
            crate::RoomId(self.draws.len() as u32 - 1),
            Vec::new(),
            Vec::new(),
        );
        let mut bags = vec![Contents::default(); Bag::ALL.len()];
        let names: Vec<Name> = Bag::WORDS.iter().chain(&["path"]).map(|&word| word.into()).collect();
        let mut cursor = Cell(0, 0);
        for (&bag, index) in self.draws.iter().zip(0..) {
            let pieces = &self.library[bag as usize];
            let piece = &pieces[bags[bag as usize].draw(pieces.len(), &mut self.rng)];
            let origin = cursor - piece.cells[0];
            let is_path = matches!(bag, Bag::Vertical | Bag::Left | Bag::Right);
            plan.rooms.push(Room {
                kind: Some(names[if is_path { Bag::ALL.len() } else { bag as usize }].clone()),
                extra: crate::Table(vec![
                    ("piece".into(), crate::Raw::of(&piece.name)),
                    ("bag".into(), crate::Raw::of(&bag)),
                    ("world".into(), crate::Raw::of(&[origin.0 * WORLD_UNITS, -origin.1 * WORLD_UNITS])),
                ]),
                cells: piece.cells.iter().map(|&cell| origin + cell).collect(),
                ..Room::default()
            });
            plan.doors.extend((index > 0).then(|| {
                Door::open(crate::RoomId(index - 1), crate::RoomId(index), vec![cursor + Cell(0, 1), cursor])
            }));
            cursor = origin + piece.exit + Cell(0, -1);
        }
        (Map::Plan(plan).into(), self)
    }
}

/// The first path is there from the outset; a step lays each of the others, and a last one names the goal.
impl History for Chain {
    fn steps(&self) -> u32 {
        self.draws.len() as u32
    }

    fn step(&mut self, level: &Level, number: u32) -> Step {
        let mut drawn = [0; Bag::ALL.len()];
        self.draws.iter().take(number as usize + 1).for_each(|&bag| drawn[bag as usize] += 1);
        let count = |&bag: &Bag| {
            let (size, drawn): (u32, u32) = (self.library[bag as usize].len() as u32, drawn[bag as usize]);
            BagCount {
                name: bag.word(),
                size,
                left: if drawn == 0 { size } else { drawn.next_multiple_of(size) - drawn },
            }
        };
        let bags: Vec<_> = Bag::ALL.iter().map(count).collect();
        let (Some(&bag), Some(plan)) = (self.draws.get(number as usize), level.plan()) else {
            return Step { bags, ..Step::new("done", self.summary(level), vec![], vec![]) };
        };
        let (BagCount { name, left, size }, piece) = (
            bags[bag as usize].clone(),
            plan.rooms[number as usize]
                .extra
                .get("piece")
                .and_then(|piece| piece.parse::<String>())
                .unwrap_or_default(),
        );
        let refill = if drawn[bag as usize] > size && left + 1 == size { "refilled " } else { "" };
        let caption = format!(
            "\"{piece}\" comes out of the {refill}{name} bag, which has {left} left, and goes at the last exit."
        );
        Step { bags, ..Step::new(name, caption, vec![number - 1], vec![number]) }
    }

    fn at(&mut self, level: &Level, steps: u32) -> Stage {
        let Some(last) = level.plan() else { return level.map().clone().into() };
        let plan = Plan::new(
            Grid::Square,
            crate::RoomId(0),
            crate::RoomId(steps),
            last.rooms[..=steps as usize].to_vec(),
            last.doors[..steps as usize].to_vec(),
        );
        Stage { marks: Marks { endless: true, ..Marks::default() }, ..Map::Plan(plan).into() }
    }

    fn summary(&self, _: &Level) -> String {
        let games = self.draws.len() / 3 - 1;
        format!("{} and {} lead to the boss.", counted(games, "mini-game room"), counted(2 * games + 2, "pathway"))
    }
}
