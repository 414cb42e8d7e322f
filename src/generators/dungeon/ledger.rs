//! What a dungeon has handed out so far. It runs on from a coarse map through its regions, so nothing is named twice.

use super::grammar::file::MOST_VALUES;
use super::grammar::terms::Terms;
use crate::Name;
use crate::level::Item;
use crate::rng::Rng;

/// A shuffled order, which is gone through again when it runs out.
#[derive(Clone)]
struct Deck {
    order: Vec<usize>,
    drawn: usize,
}

impl Deck {
    fn new(size: usize, rng: &mut Rng) -> Self {
        let mut order: Vec<usize> = (0..size).collect();
        rng.shuffle(&mut order);
        Self { order, drawn: 0 }
    }

    fn peek(&self, ahead: usize) -> usize {
        self.order[(self.drawn + ahead) % self.order.len()]
    }
}

#[derive(Clone)]
pub struct Ledger {
    pub globals: [i32; MOST_VALUES],
    /// One for each pool of key names.
    pools: Vec<Deck>,
    zones: Deck,
    items: u32,
}

impl Ledger {
    pub fn new(terms: &Terms, rng: &mut Rng) -> Self {
        let pools = terms.pools.things.iter().map(|pool| Deck::new(pool.len(), rng)).collect();
        Self { globals: Default::default(), pools, zones: Deck::new(terms.zones.names.len(), rng), items: 0 }
    }

    /// When a pool runs out, its names come again as "amber 2".
    pub fn new_key(&mut self, terms: &Terms, pool: usize) -> Name {
        let deck = &mut self.pools[pool];
        let name = &terms.pools.things[pool][deck.peek(0)];
        let lap = deck.drawn / deck.order.len();
        deck.drawn += 1;
        if lap == 0 { name.clone() } else { format!("{name} {}", lap + 1).into() }
    }

    /// The zone that comes so many after the last one used.
    pub fn zone_ahead(&self, ahead: usize) -> usize {
        self.zones.peek(ahead)
    }

    pub fn use_zones(&mut self, count: usize) {
        self.zones.drawn += count;
    }

    pub fn identify(&mut self, item: Item) -> Item {
        self.items += 1;
        item.numbered(self.items)
    }
}
