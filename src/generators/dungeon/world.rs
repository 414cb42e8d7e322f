//! What a growing dungeon's rooms and doors mean, beside where the layout has put them.

use super::grammar::terms::{DOT, MOST_VALUES, Terms};
use super::layout::Layout;
use crate::grid::Grid;
use crate::level::{Door, DoorKind, Item, Plan, Room};
use crate::rng::Rng;
use crate::text::Name;

#[derive(Clone, Default)]
pub struct Chamber {
    pub kind: usize,
    pub zone: usize,
    pub shape: usize,
    /// The first is its difficulty.
    pub values: [i32; MOST_VALUES],
    pub items: Vec<Item>,
    /// How often a rule found no space here. Crowded rooms are offered to rules less and less.
    pub crowding: u32,
}

#[derive(Clone)]
pub struct Passage {
    pub kind: DoorKind,
    pub needs: Vec<Vec<Name>>,
    pub look: Option<Name>,
    pub marks: u32,
}

impl Passage {
    pub const OPEN: Self = Self { kind: DoorKind::Open, needs: Vec::new(), look: None, marks: 0 };
}

/// What has been handed out so far. It runs on from a coarse map through its regions, so nothing is named twice.
#[derive(Clone)]
pub struct Ledger {
    pub globals: [i32; MOST_VALUES],
    /// For each pool of key names, and last for the zones: their shuffled order, and how many were drawn.
    decks: Vec<(Vec<u8>, usize)>,
    items: u32,
}

impl Ledger {
    pub fn new(terms: &Terms, rng: &mut Rng) -> Self {
        let sizes = terms.pools.things.iter().map(Vec::len).chain([terms.zones.names.len()]);
        let deck = |size| {
            let mut order: Vec<u8> = (0..size as u8).collect();
            rng.shuffle(&mut order);
            (order, 0)
        };
        Self { globals: Default::default(), decks: sizes.map(deck).collect(), items: 0 }
    }

    /// When a pool runs out, its names come again as "amber 2".
    pub fn new_key(&mut self, terms: &Terms, pool: usize) -> Name {
        let (order, drawn) = &mut self.decks[pool];
        let (name, lap) = (&terms.pools.things[pool][order[*drawn % order.len()] as usize], *drawn / order.len());
        *drawn += 1;
        if lap == 0 { name.clone() } else { format!("{name} {}", lap + 1).into() }
    }

    /// The zone that comes so many after the last one used.
    pub fn zone_ahead(&self, ahead: usize) -> usize {
        let (order, drawn) = &self.decks[self.decks.len() - 1];
        order[(drawn + ahead) % order.len()] as usize
    }

    pub fn use_zones(&mut self, count: usize) {
        let zones = self.decks.len() - 1;
        self.decks[zones].1 += count;
    }

    pub fn identify(&mut self, item: Item) -> Item {
        self.items += 1;
        item.numbered(self.items)
    }
}

#[derive(Clone)]
pub struct World {
    pub rooms: Vec<Chamber>,
    pub doors: Vec<Passage>,
    pub goal: u32,
    pub ledger: Ledger,
    /// How many rooms it is to have.
    pub target: u32,
    /// The round of the phase under way, from 1, and how many it has.
    pub round: [i32; 2],
    /// Whether this is a coarse map, whose rooms are one hex each.
    pub coarse: bool,
}

impl World {
    pub fn new(target: u32, ledger: Ledger, coarse: bool) -> Self {
        Self { rooms: Vec::new(), doors: Vec::new(), goal: 0, ledger, target, round: [0; 2], coarse }
    }

    pub fn shapes_of<'a>(&self, terms: &'a Terms, room: &Chamber) -> &'a [usize] {
        if self.coarse { &[DOT] } else { terms.shapes_of(room.kind, room.zone) }
    }

    pub fn plan(&self, layout: &Layout, terms: &Terms) -> Plan {
        let rooms = self.rooms.iter().zip(&layout.rooms).map(|(room, body)| room.on(layout.cells(&body.cells), terms));
        let doors =
            self.doors.iter().zip(&layout.doors).filter(|(_, link)| !link.path.is_empty()).map(|(door, link)| Door {
                kind: door.kind,
                needs: door.needs.clone(),
                look: door.look.clone(),
                ..Door::open(crate::RoomId(link.ends[0]), crate::RoomId(link.ends[1]), layout.cells(&link.path))
            });
        let mut plan =
            Plan::new(Grid::Hex, crate::RoomId(0), crate::RoomId(self.goal), rooms.collect(), doors.collect());
        let zones = terms.zones.names.iter().zip(&terms.zones.things);
        plan.zones.0.extend(zones.filter_map(|(name, zone)| Some((name.clone(), zone.look.clone()?))));
        plan
    }
}

impl Chamber {
    pub fn on(&self, cells: Vec<crate::Cell>, terms: &Terms) -> Room {
        let mut room = Room {
            kind: Some(terms.kinds.names[self.kind].clone()),
            extra: crate::Table(vec![
                ("shape".into(), crate::Raw::of(&terms.shapes.names[self.shape])),
                ("difficulty".into(), crate::Raw::of(&self.values[0])),
            ]),
            zone: Some(terms.zones.names[self.zone].clone()),
            cells,
            items: self.items.clone(),
            ..Room::default()
        };
        room.arrange_items(room.is("start") || room.is("finish"));
        room
    }
}
