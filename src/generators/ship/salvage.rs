//! What is left aboard: treasure, and the tools that free some of it.

use super::is_interior;
use crate::level::{Item, ItemKind, Plan, Stuck};
use crate::rng::Rng;

const TREASURES: [&str; 6] = ["data core", "power cell", "flight recorder", "seed vault", "star chart", "medical kit"];

pub fn scatter(plan: &mut Plan, rng: &mut Rng) {
    let mut rooms: Vec<u32> = (0..plan.rooms.len() as u32)
        .filter(|&room| room != plan.goal && is_interior(&plan.rooms[room as usize]))
        .collect();
    rng.shuffle(&mut rooms);
    let mut items = Vec::new();
    let first_tool = rng.index(3);
    for index in 0..2 + rooms.len() / 7 {
        let stuck = (index % 3 == 0).then(|| Stuck::ALL[(first_tool + index / 3) % 3]);
        let name = *rng.pick(&TREASURES);
        items.push(Item { stuck, maze: index % 3 == 1, ..Item::named(ItemKind::Treasure, name) });
        // The first three stuck treasures bring the three tools.
        if let Some(stuck) = stuck
            && index < 9
        {
            items.push(Item::named(ItemKind::Tool, stuck.tool()));
        }
    }
    for ((item, room), number) in items.into_iter().zip(rooms).zip(1..) {
        let room = &mut plan.rooms[room as usize];
        room.items.push(item.numbered(number));
        room.arrange_items(false);
    }
}
