//! One room of a coarse map, blown up into ground for a dungeon of its own.

use super::choices::Choice;
use super::grammar::Grammar;
use super::grower::Grower;
use super::layout::{Ground, Layout};
use super::world::{Chamber, Ledger, Passage, World};
use crate::grid::{Cell, Grid, HEX_STEPS, hexagon};
use crate::level::{Door, Plan};
use crate::rng::Rng;
use std::sync::Arc;

/// What a region starts from. Its own rooms are numbered hub first, then gateways, then those that it grows.
pub struct Region {
    /// The cells of the coarse map that it covers: its room, and the near half of each corridor.
    pub hexes: Vec<Cell>,
    pub hub: Chamber,
    /// The open doors from its hub to its gateways.
    pub spokes: Vec<Door>,
    /// How many rooms it is to grow.
    pub quota: u32,
}

/// Where a region's growth falls within the whole dungeon's.
#[derive(Clone)]
pub struct Outset {
    pub steps: u32,
    pub rooms: u32,
    pub doors: usize,
    pub ledger: Ledger,
    /// Rooms that earlier regions had no space for.
    pub owed: u32,
}

/// The fine cells along a path of coarse ones, from centre to centre. Lines that leave one centre in different
/// directions are the same line turned, so they never touch.
pub fn fine_path(path: &[Cell], radius: i32) -> Vec<Cell> {
    let mut cells = vec![path[0].hex_magnified(radius)];
    for side in path.windows(2).filter_map(|pair| Grid::Hex.side(pair[0], pair[1])) {
        for count in 0..2 * radius as usize + 1 {
            cells.push(cells[cells.len() - 1] + HEX_STEPS[(side + 5 * (count % 2)) % 6]);
        }
    }
    cells
}

impl Region {
    pub fn gateway(&self, grammar: &Grammar) -> Chamber {
        let kind = grammar.terms.kinds.names.iter().position(|name| name.eq_ignore_ascii_case("gateway")).unwrap_or(0);
        Chamber { kind, items: Vec::new(), ..self.hub }
    }

    /// Its cells, less those on the border, which keeps neighbouring regions visibly apart.
    fn ground(&self, radius: i32) -> Ground {
        let (mut cells, hexagon) = (Vec::new(), hexagon(radius));
        let centres: Vec<Cell> = self.hexes.iter().map(|hex| hex.hex_magnified(radius)).collect();
        let is_own = |cell: Cell| centres.iter().any(|&centre| (cell - centre).hex_length() <= radius);
        for &centre in &centres {
            for &cell in &hexagon {
                if cell.hex_length() < radius || HEX_STEPS.iter().all(|&step| is_own(centre + cell + step)) {
                    cells.push(centre + cell);
                }
            }
        }
        Ground::Within(cells.into())
    }

    /// The index in the whole dungeon of one of its own rooms.
    pub fn global(&self, index: u32, outset: &Outset, room: u32) -> u32 {
        match room.checked_sub(1) {
            None => index,
            Some(rest) => self
                .spokes
                .get(rest as usize)
                .map_or_else(|| outset.rooms + rest - self.spokes.len() as u32, |spoke| spoke.to.0),
        }
    }

    pub fn grower(&self, index: u32, outset: &Outset, nest: &Nest) -> Grower {
        let own_rooms = 1 + self.spokes.len() as u32 + self.quota + outset.owed;
        let mut world = World::new(own_rooms, outset.ledger.clone(), false);
        let mut layout = Layout::new(self.ground(nest.radius));
        world.rooms.push(self.hub.clone());
        layout.add_room();
        layout.set_room(0, &[layout.spot(self.hexes[0].hex_magnified(nest.radius))]);
        for spoke in &self.spokes {
            let (gateway, path): (_, Vec<_>) =
                (layout.add_room(), spoke.path.iter().map(|&cell| layout.spot(cell)).collect());
            layout.set_room(gateway, &path[path.len() - 1..]);
            layout.rooms[gateway as usize].pinned = true;
            layout.add_door([0, gateway], &path);
            world.rooms.push(self.gateway(&nest.grammar));
            world.doors.push(Passage::OPEN);
        }
        let local =
            |room: &u32| (0..own_rooms).find(|&own| self.global(index, outset, own) == *room).unwrap_or(own_rooms);
        let ahead = nest.choices.iter().filter(|choice| choice.step > outset.steps);
        let choices = ahead.map(|choice| Choice {
            step: choice.step - outset.steps,
            rooms: choice.rooms.iter().map(local).collect(),
            ..*choice
        });
        let mut grower =
            Grower::new(nest.grammar.clone(), world, layout, Rng::new(nest.seed, index + 1), choices.collect());
        grower.shape_hub();
        grower
    }

    /// Writes the region as it has grown into the whole dungeon, which holds every earlier region.
    pub fn merge(&self, index: u32, outset: &Outset, grown: Plan, whole: &mut Plan) {
        for (mut room, own) in grown.rooms.into_iter().zip(0..) {
            room.region = Some(crate::RoomId(index));
            match whole.rooms.get_mut(self.global(index, outset, own) as usize) {
                Some(old) => *old = room,
                None => whole.rooms.push(room),
            }
        }
        for mut door in grown.doors {
            [door.from.0, door.to.0] = [door.from.0, door.to.0].map(|own| self.global(index, outset, own));
            whole.doors.push(door);
        }
    }
}

/// What all the regions of one dungeon share.
pub struct Nest {
    pub grammar: Arc<Grammar>,
    pub seed: u32,
    /// Of the hexagon that each coarse cell becomes.
    pub radius: i32,
    pub choices: Vec<Choice>,
}
