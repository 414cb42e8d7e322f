//! The values that the cursor reads for grammars and saves.

use super::{Fields, Node, Word};
use crate::{Cell, Door, Item, ItemKind, Name, Stuck, Zone, ZoneStyle};

const MOST_CELLS: usize = 1_000_000;
const FARTHEST_CELL: u32 = 1_000_000;

impl Zone {
    pub(crate) fn read(fields: &mut Fields) -> Self {
        let node = fields.need("color");
        let color = node.name();
        let is_color = matches!(color.as_bytes(), [b'#', digits @ ..] if digits.len() == 6 && digits.iter().all(u8::is_ascii_hexdigit));
        check!(is_color, node => "must be a colour such as \"#3a7bd5\"");
        Self { color, extra: Default::default(), style: fields.take("style").map_or(ZoneStyle::Built, ZoneStyle::read) }
    }
}

impl Cell {
    pub(crate) fn read_all(node: Node) -> Vec<Self> {
        let near = |node: &Node| {
            let cell = pair(*node);
            check!(cell.0.unsigned_abs().max(cell.1.unsigned_abs()) <= FARTHEST_CELL, node => "lies beyond the limit of ±{FARTHEST_CELL}");
            cell
        };
        node.list(MOST_CELLS).iter().map(near).collect()
    }
}

fn pair(node: Node) -> Cell {
    let (mut cell, mut count) = (Cell(0, 0), 0);
    if !node.numbers(&mut |number| (cell, count) = (Cell(cell.1, number), count + 1)) || count != 2 {
        node.expected("two whole numbers, such as [3, -1]");
    }
    cell
}

impl Item {
    /// The fields that a level file and a rule spell alike.
    pub(crate) fn read(fields: &mut Fields) -> Self {
        let mut item = Self::new(ItemKind::read(fields.need("kind")));
        (item.stuck, item.maze) = (fields.take("stuck").map(Stuck::read), fields.flag("maze", false));
        item
    }
}

impl Door {
    pub(crate) fn read_needs(fields: &mut Fields, most: usize) -> Vec<Vec<Name>> {
        let keys = |list: &Node| {
            let keys: Vec<Name> = list.list(most).iter().map(|key| key.name()).collect();
            check!(!keys.is_empty(), list => "must name at least one key");
            keys
        };
        fields.list("needs", most).iter().map(keys).collect()
    }
}
