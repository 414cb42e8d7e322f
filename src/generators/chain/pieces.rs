//! A piece library, checked against the rules that let any piece follow any other.

use crate::cursor::Node;
use crate::grid::{Cell, Grid};
use crate::text::Name;

const LONGEST_SIDE: usize = 32;
const MOST_IN_A_BAG: usize = 200;

words! {
    pub enum Bag {
        Start = "start",
        Vertical = "vertical",
        Left = "left",
        Right = "right",
        Game = "game",
        Boss = "boss",
    }
}

pub struct Piece {
    pub name: Name,
    /// Offsets from its origin, the bottom-left cell. The entrance comes first.
    pub cells: Vec<Cell>,
    pub exit: Cell,
}

/// The pieces of each bag, in the order of [`Bag::ALL`].
pub type Library = Vec<Vec<Piece>>;

pub fn read(node: Node) -> Library {
    let mut file = node.fields();
    file.header("clew-pieces");
    file.skip_notes();
    let (mut bags, mut library) = (file.need("bags").fields(), Vec::new());
    for &bag in Bag::ALL {
        let node = bags.need(bag.word());
        let pieces = node.table(MOST_IN_A_BAG);
        check!(!pieces.is_empty(), node => "a bag needs at least one piece");
        library.push(pieces.iter().map(|(name, node)| piece(name, *node, bag)).collect());
    }
    bags.finish();
    file.finish();
    library
}

fn piece(name: &Name, node: Node, bag: Bag) -> Piece {
    let mut fields = node.fields();
    let (rows, mut cells) = (fields.need("rows").some(LONGEST_SIDE), Vec::new());
    let top = 1 - rows.len() as i32;
    for (row, y) in rows.iter().zip(top..) {
        for (mark, x) in row.name().bytes().zip(0..) {
            check!(x < LONGEST_SIDE as i32, row => "a piece is at most {LONGEST_SIDE} cells wide");
            check!(matches!(mark, b'#' | b'.'), row => "a row has only \"#\" for floor and \".\" for none");
            if mark == b'#' {
                cells.push(Cell(x, y));
            }
        }
    }
    let mut column = |field| fields.need(field).int(0, LONGEST_SIDE as i32 - 1);
    let (entrance, exit) = (Cell(column("entrance"), 0), Cell(column("exit"), top));
    fields.finish();

    let first = cells.iter().position(|&cell| cell == entrance).inspect(|&first| cells.swap(0, first));
    check!(first.is_some(), node => "it is entered from the south, so its bottom row needs floor in column {}", entrance.0);
    check!(cells.contains(&exit), node => "it is left to the north, so its top row needs floor in column {}", exit.0);
    check!(cells.iter().any(|cell| cell.0 == 0), node => "its origin is its bottom-left cell, so its first column cannot be empty");
    check!(Grid::Square.connected(&cells).len() == cells.len(), node => "its floor must be connected");
    let (fits, rule) = match bag {
        Bag::Vertical => (exit.0 == entrance.0, "in line with"),
        Bag::Left => (exit.0 < entrance.0, "to the left of"),
        Bag::Right => (exit.0 > entrance.0, "to the right of"),
        _ => (true, ""),
    };
    check!(fits, node => "a {} pathway has its exit {rule} its entrance", bag.word());
    Piece { name: name.clone(), cells, exit }
}
