//! What is worked out once about a level, so that each frame draws only what it shows.

use super::Skin;
use super::color::Color;
use super::geometry::{CELL, Point, Rect};
use super::outline::{self, Side};
use crate::Name;
use crate::access::{Flag, KeyNames};
use crate::grid::{Cell, Grid};
use crate::id::{ById, DoorId, Id, RoomId, with_ids};
use crate::level::{Level, Plan};
use rustc_hash::FxHashMap;
use serde::Serialize;

/// A key and its locks share a colour and a letter, so that nothing depends on colour alone.
#[derive(Clone, Serialize, schemars::JsonSchema)]
pub struct KeyStyle {
    pub label: String,
    #[schemars(with = "String")]
    pub color: Color,
    #[schemars(with = "String")]
    pub lettering: Color,
}

impl KeyStyle {
    pub fn new(label: String, color: Color) -> Self {
        Self { label, color, lettering: color.lettering() }
    }
}

const MOST_LETTERS: usize = 3;

/// By initial, so that the built-in gems have their own colours.
const KEY_COLORS: [u32; 20] = [
    0xf5a623, 0x7fd8c9, 0xff8a75, 0xcfe8ff, 0x17864f, 0x66707a, 0x9c2542, 0x7a4a3a, 0xf3ead0, 0x7ac74f, 0xb08cff,
    0x2a52be, 0x0b7d75, 0xe3d24a, 0x33303a, 0xf7cfe3, 0xc9a7f0, 0xd11f3a, 0x2671d9, 0xffd23f,
];

/// The border of one region of a nested dungeon.
pub struct Region {
    pub extent: Rect,
    pub loops: Vec<Vec<Point>>,
    /// Its first room. Under fog, it appears with that.
    pub hub: Option<RoomId>,
}

impl Region {
    fn new(hexes: &[Cell], radius: i32) -> Self {
        let place = |cell: Cell| Point::of(Grid::Hex, cell.hex_magnified(radius));
        let corner = |&[centre, out]: &Side| {
            let step = out.cell(Grid::Hex);
            let to_corner = place(step + Grid::Hex.turned(step));
            place(centre.cell(Grid::Hex)) + Point(to_corner.0 / 3, to_corner.1 / 3)
        };
        let loops: Vec<Vec<Point>> =
            outline::of_cells(Grid::Hex, hexes).iter().map(|walls| walls.iter().map(corner).collect()).collect();
        Self {
            extent: loops.iter().fold(Rect::EMPTY, |all, corners| all.with(Rect::around(corners.iter().copied()))),
            loops,
            hub: None,
        }
    }
}

pub struct Survey {
    pub grid: Grid,
    pub skin: &'static dyn Skin,
    /// With a margin for walls and decoration.
    pub bounds: Rect,
    pub rooms: ById<RoomId, Rect>,
    pub doors: ById<DoorId, Rect>,
    /// By their room of the coarse map.
    pub regions: ById<RoomId, Region>,
    pub keys: KeyNames,
    /// The doors that are stairs, ascending.
    stairs: Vec<DoorId>,
    key_styles: ById<Flag, KeyStyle>,
    /// The number of each lock whose letters would not fit on it.
    long_locks: FxHashMap<String, usize>,
}

impl Survey {
    pub fn stairs_number(&self, door: DoorId) -> usize {
        self.stairs.partition_point(|&other| other < door)
    }

    /// Keys are lettered as in `finished`, so that they keep their letters from step to step.
    pub fn new(level: &Level, finished: &Level) -> Self {
        let grid = level.grid();
        let skin = level.skin();
        let rooms: ById<_, _> = level.rooms().iter().map(|room| Rect::of(grid, &room.cells)).collect();
        let doors: ById<_, _> = level.doors().iter().map(|door| Rect::of(grid, &door.path)).collect();
        let regions = regions(level);
        let bounds = match level.maze() {
            Some(maze) => {
                let has_openings = finished.maze().is_some_and(|maze| !maze.openings.is_empty());
                Rect::around(maze.mesh.tiling.bounds().map(Point::of_world)).grown(if has_openings {
                    CELL * 3 / 2
                } else {
                    CELL / 2
                })
            }
            None => {
                let parts = rooms.iter().chain(doors.iter()).chain(regions.iter().map(|region| &region.extent));
                parts.fold(Rect::EMPTY, |all, &part| all.with(part)).grown(skin.margin())
            }
        };
        let keys = finished.plan().map(KeyNames::new).unwrap_or_default();
        let key_styles = key_styles(&keys);
        let mut survey = Self {
            grid,
            skin,
            bounds,
            rooms,
            doors,
            regions,
            stairs: with_ids(level.doors()).filter(|(_, door)| door.stairs).map(|(id, _)| id).collect(),
            key_styles,
            keys,
            long_locks: FxHashMap::default(),
        };
        for door in
            finished.doors().iter().filter(|door| door.needs.len() > 1 || door.needs.iter().any(|keys| keys.len() > 1))
        {
            let letters = survey.letters(&door.needs);
            if letters.chars().count() > MOST_LETTERS {
                let next = survey.long_locks.len() + 1;
                survey.long_locks.entry(letters).or_insert(next);
            }
        }
        survey
    }

    /// "A+B/C" for a lock that takes either two keys together or a third.
    fn letters(&self, needs: &[Vec<Name>]) -> String {
        let together =
            |keys: &Vec<Name>| keys.iter().take(100).map(|key| self.key(key).label).collect::<Vec<_>>().join("+");
        needs.iter().take(100).map(together).collect::<Vec<_>>().join("/")
    }

    /// A lock for one key is in that key's style. Any other has the letters of all, or a number that the legend explains.
    pub fn lock(&self, needs: &[Vec<Name>]) -> KeyStyle {
        if let [keys] = needs
            && let [key] = &keys[..]
        {
            return self.key(key);
        }
        let letters = self.letters(needs);
        KeyStyle::new(self.long_locks.get(&letters).map_or(letters, |number| format!("#{number}")), Color::WHITE)
    }

    pub fn key(&self, name: &str) -> KeyStyle {
        match self.keys.find(name) {
            Some(flag) => self.key_styles[flag].clone(),
            None => KeyStyle::new("?".into(), Color::STEEL),
        }
    }

    /// The ids of the boxes that reach into a window.
    pub(crate) fn within<I: Id>(boxes: &ById<I, Rect>, window: Rect) -> Vec<I> {
        let window = window.grown(CELL * 3 / 2);
        // Writing every id and keeping some spares a branch that cannot be predicted.
        let mut found = vec![I::at(0); boxes.len()];
        let mut count = 0;
        for (id, rect) in boxes.with_ids() {
            found[count] = id;
            count += usize::from(rect.meets(&window));
        }
        found.truncate(count);
        found
    }
}

fn regions(level: &Level) -> ById<RoomId, Region> {
    let Some(map @ Plan { radius: Some(radius), .. }) = level.regions().and_then(Level::plan) else {
        return ById::default();
    };
    let mut regions: ById<_, _> = map.territories().iter().map(|hexes| Region::new(hexes, *radius as i32)).collect();
    for (index, room) in level.rooms().iter().enumerate() {
        if let Some(region) = room.region.and_then(|region| regions.get_mut(region.index())) {
            region.hub.get_or_insert(RoomId::at(index));
        }
    }
    regions
}

/// A key goes by its initial, with a number if an earlier key has the same one.
fn key_styles(keys: &KeyNames) -> ById<Flag, KeyStyle> {
    let mut uses = FxHashMap::<char, usize>::default();
    let mut styles = ById::default();
    for name in keys.names.iter() {
        let initial = name.chars().next().unwrap_or('?').to_ascii_uppercase();
        let used = uses.entry(initial).or_default();
        let color = Color::rgb(KEY_COLORS[(initial as usize + 15 + 7 * *used) % KEY_COLORS.len()]);
        *used += 1;
        styles.push(KeyStyle::new(if *used == 1 { initial.into() } else { format!("{initial}{used}") }, color));
    }
    styles
}
