//! A tiny game on Clew's levels: it builds a plan by hand, walks it, and draws what the player has seen.
//!
//! Run it with `cargo run --example ascii`.

use clew::{Cell, Direction, Door, DoorKind, Edge, Event, Game, Grid, Item, ItemKind, Level, Plan, Room, RoomId};

/// A hall, a cellar with a key in it, and a vault behind a lock.
fn three_rooms() -> clew::Result<Level> {
    let block = |left: i32, top: i32| (0..6).map(|index| Cell(left + index % 3, top + index / 3)).collect();
    let key = Item { cell: Some(Cell(2, 3)), ..Item::named(ItemKind::Key, "brass") };
    let rooms =
        vec![Room::new(block(0, 0)), Room { items: vec![key], ..Room::new(block(0, 2)) }, Room::new(block(3, 0))];
    let [hall, cellar, vault] = [0, 1, 2].map(RoomId);
    let lock = Door {
        kind: DoorKind::Locked,
        needs: vec![vec!["brass".into()]],
        ..Door::open(hall, vault, vec![Cell(2, 0), Cell(3, 0)])
    };
    let doors = vec![Door::open(hall, cellar, vec![Cell(1, 1), Cell(1, 2)]), lock];
    Level::from_plan(Plan::new(Grid::Square, hall, vault, rooms, doors))
}

fn floor(game: &Game, cell: Cell) -> char {
    let level = game.level();
    if !game.has_seen_cell(cell) {
        return ' ';
    }
    if cell == game.cell() {
        return '@';
    }
    if let Some(id) = level.room_at(cell) {
        let room = &level.rooms()[id];
        if (0..room.items.len()).any(|index| room.cell_of_item(index) == cell && !game.has_taken(id, index)) {
            return '*';
        }
    }
    '.'
}

/// What stands between a cell and the next one this way.
fn edge(game: &Game, cell: Cell, direction: Direction, beyond: Cell) -> char {
    if !game.has_seen_cell(cell) && !game.has_seen_cell(beyond) {
        return ' ';
    }
    match game.level().edge(cell, direction) {
        Edge::Wall => '#',
        Edge::Doors(&[door, ..]) if !game.level().doors()[door].needs.is_empty() && !game.has_opened(door) => '+',
        Edge::Doors(_) | Edge::Floor => ' ',
    }
}

fn draw(game: &Game, columns: i32, rows: i32) {
    for y in -1..rows {
        let mut cells = String::new();
        let mut below = String::new();
        for x in -1..columns {
            let cell = Cell(x, y);
            cells.extend([floor(game, cell), edge(game, cell, Direction::East, Cell(x + 1, y))]);
            below.extend([edge(game, cell, Direction::South, Cell(x, y + 1)), ' ']);
        }
        println!("{cells}\n{below}");
    }
}

fn main() -> clew::Result<()> {
    let level = three_rooms()?;
    println!("The level is {}, and has {} walls.", level.prove().verdict.word(), level.walls().len());
    let mut game = level.play();
    draw(&game, 6, 4);
    while let Some(direction) = game.hint() {
        for event in game.go(direction).events {
            match event {
                Event::Found(find) => println!("Found the {} key in room {}.", find.item.title(), find.room),
                Event::Opened { door, .. } => println!("Opened door {door}."),
                Event::Won => println!("Won at {:?} in the world.", level.grid().position(game.cell())),
                _ => {}
            }
        }
    }
    draw(&game, 6, 4);
    Ok(())
}
