//! A labyrinth's cells by index, and which lie beside which. They are numbered row by row, passing over what a mask leaves out.

use super::Cells;
use super::tiling::Tiling;
use crate::Result;
use crate::grid::Cell;

/// Of a labyrinth that is not a whole rectangle of squares.
pub const MOST_SHAPED_CELLS: usize = 1 << 20;

/// One side of one cell: its index times eight, plus the side.
pub type Opening = u32;

pub fn opening(cell: u32, side: usize) -> Opening {
    cell << 3 | side as u32
}

pub fn parts_of(opening: Opening) -> (u32, usize) {
    (opening >> 3, opening as usize & 7)
}

/// The places of the bits that are set.
pub fn sides_in(mut sides: u8) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let side = (sides != 0).then(|| sides.trailing_zeros() as usize)?;
        sides &= sides - 1;
        Some(side)
    })
}

/// Where a cell's sides lead.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Pattern {
    /// What to add to its index, wrapping; 0 where there is no cell.
    strides: [u32; 6],
    backs: [u8; 6],
}

/// A whole rectangle of squares needs only arithmetic, and has none of the lists.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mesh {
    pub tiling: Tiling,
    len: u32,
    sides: usize,
    /// For each cell, its place in `patterns`. Most cells of a row share two, which keeps those in the processor's cache.
    pattern_of: Vec<u32>,
    patterns: Vec<Pattern>,
    inner: Vec<u8>,
    spots: Vec<[u16; 2]>,
    /// Where each row begins in `indices`.
    row_starts: Vec<u32>,
    /// For each spot; `len` if it is left out.
    indices: Vec<u32>,
}

impl Mesh {
    /// `mask` says for each spot whether it is a cell.
    pub fn new(tiling: Tiling, mask: Option<&[bool]>) -> Result<Self> {
        let mut row_starts = vec![0];
        for row in 0..tiling.rows as usize {
            row_starts.push(row_starts[row] + tiling.row_length(row as i32) as u32);
        }
        let spots = row_starts[tiling.rows as usize];
        let mut mesh = Self {
            sides: tiling.sides(),
            tiling,
            len: spots,
            pattern_of: Vec::new(),
            patterns: Vec::new(),
            inner: Vec::new(),
            spots: Vec::new(),
            row_starts,
            indices: Vec::new(),
        };
        let mask = mask.filter(|mask| mask.contains(&false));
        if mesh.tiling.cells != Cells::Square || mask.is_some() {
            Self::check_size(spots as usize)?;
            mesh.number(mask);
            mesh.link();
        }
        Ok(mesh)
    }

    pub fn check_size(spots: usize) -> Result<()> {
        ensure!(
            spots <= MOST_SHAPED_CELLS,
            Limit,
            "would span {spots} cells, and with a mask or cells other than squares the limit is {MOST_SHAPED_CELLS}"
        );
        Ok(())
    }

    fn number(&mut self, mask: Option<&[bool]>) {
        let spots = self.len as usize;
        self.len = mask.map_or(spots, |mask| mask.iter().filter(|&&is_cell| is_cell).count()) as u32;
        self.spots.reserve_exact(self.len as usize);
        self.indices.reserve_exact(spots);
        for y in 0..self.tiling.rows as i32 {
            let columns = 0..self.tiling.row_length(y) as u16;
            let Some(mask) = mask else {
                self.indices.extend(self.row_starts[y as usize]..self.row_starts[y as usize + 1]);
                self.spots.extend(columns.map(|x| [x, y as u16]));
                continue;
            };
            for x in columns {
                let is_cell = mask[self.indices.len()];
                self.indices.push(if is_cell { self.spots.len() as u32 } else { self.len });
                self.spots.extend(is_cell.then_some([x, y as u16]));
            }
        }
    }

    fn link(&mut self) {
        self.pattern_of.reserve_exact(self.len as usize);
        self.inner.reserve_exact(self.len as usize);
        for y in 0..self.tiling.rows as i32 {
            let length = self.tiling.row_length(y);
            let rows = (y - 1).max(0)..(y + 2).min(self.tiling.rows as i32);
            let is_even = rows.clone().all(|row| self.tiling.row_length(row) == length);
            // For how many columns, up to the next, this row and those beside it have had every cell.
            let mut unbroken = 0;
            for x in 0..length {
                let is_whole = x + 1 < length
                    && (!self.is_masked() || rows.clone().all(|row| self.index(Cell(x + 1, row)).is_some()));
                unbroken = if is_even && is_whole { unbroken + 1 } else { 0 };
                let cell = self.inner.len();
                if unbroken >= 5 {
                    self.pattern_of.push(self.pattern_of[cell - 2]);
                    self.inner.push(self.inner[cell - 2]);
                } else if self.index(Cell(x, y)).is_some() {
                    self.add_pattern(Cell(x, y));
                }
            }
        }
    }

    /// Works out the sides of the next cell.
    fn add_pattern(&mut self, spot: Cell) {
        let cell = self.inner.len() as u32;
        let mut pattern = Pattern::default();
        let mut inner = 0;
        for side in 0..self.sides {
            if let Some((beyond, back)) = self.tiling.step(spot, side)
                && let Some(other) = self.index(beyond)
            {
                pattern.strides[side] = other.wrapping_sub(cell);
                pattern.backs[side] = back as u8;
                inner |= 1 << side;
            }
        }
        self.pattern_of.push(self.patterns.len() as u32);
        self.patterns.push(pattern);
        self.inner.push(inner);
    }

    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn sides(&self) -> usize {
        self.sides
    }

    /// The walls of a cell that has not been carved.
    pub fn solid(&self) -> u8 {
        (1 << self.sides) - 1
    }

    /// Whether it is a whole rectangle of squares.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.indices.is_empty()
    }

    pub fn is_masked(&self) -> bool {
        self.indices.len() > self.len as usize
    }

    pub fn spot(&self, cell: u32) -> Cell {
        let columns = self.tiling.columns;
        match self.spots.get(cell as usize) {
            Some(&[x, y]) => Cell(x.into(), y.into()),
            None => Cell((cell % columns) as i32, (cell / columns) as i32),
        }
    }

    #[inline(always)]
    pub fn index(&self, spot @ Cell(x, y): Cell) -> Option<u32> {
        let place = self.tiling.has(spot).then(|| self.row_starts[y as usize] + x as u32)?;
        Some(self.indices.get(place as usize).copied().unwrap_or(place)).filter(|&cell| cell < self.len)
    }

    /// What to add to a plain index, wrapping, for a step through each side.
    pub fn strides(&self) -> [u32; 4] {
        [self.tiling.columns.wrapping_neg(), 1, self.tiling.columns, u32::MAX]
    }

    /// The cell through an inner side, and its side that leads back.
    #[inline(always)]
    pub fn across(&self, cell: u32, side: usize) -> (u32, usize) {
        if self.is_plain() { (cell.wrapping_add(self.strides()[side & 3]), side ^ 2) } else { self.linked(cell, side) }
    }

    /// The same, unless it is plain.
    #[inline(always)]
    pub fn linked(&self, cell: u32, side: usize) -> (u32, usize) {
        let pattern = &self.patterns[self.pattern_of[cell as usize] as usize];
        (cell.wrapping_add(pattern.strides[side]), pattern.backs[side].into())
    }

    #[inline(always)]
    pub fn beyond(&self, cell: u32, side: usize) -> u32 {
        self.across(cell, side).0
    }

    /// Unless it is plain, the cell beyond each side, or this one where there is none.
    #[inline(always)]
    pub fn around(&self, cell: u32) -> [u32; 6] {
        self.patterns[self.pattern_of[cell as usize] as usize].strides.map(|stride| cell.wrapping_add(stride))
    }

    /// The cells on either side of an inner wall.
    #[inline(always)]
    pub fn ends_of(&self, wall: Opening) -> [u32; 2] {
        let (cell, side) = parts_of(wall);
        [cell, self.beyond(cell, side)]
    }

    /// Takes an inner wall down, or puts it back, on both of its sides.
    #[inline(always)]
    pub fn toggle(&self, walls: &mut [u8], wall: Opening) {
        let (cell, side) = parts_of(wall);
        let (other, back) = self.across(cell, side);
        walls[cell as usize] ^= 1 << side;
        walls[other as usize] ^= 1 << back;
    }

    /// The sides of a cell that have a neighbour beyond them, as wall bits.
    pub fn inner_sides(&self, cell: u32) -> u8 {
        self.inner.get(cell as usize).copied().unwrap_or_else(|| self.inner_sides_at(self.spot(cell)))
    }

    fn inner_sides_at(&self, Cell(x, y): Cell) -> u8 {
        let [columns, rows] = [self.tiling.columns, self.tiling.rows].map(|count| count as i32);
        u8::from(y > 0) | u8::from(x + 1 < columns) << 1 | u8::from(y + 1 < rows) << 2 | u8::from(x > 0) << 3
    }

    /// The same for every cell.
    pub fn all_inner_sides(&self) -> Vec<u8> {
        let mut all = self.inner.clone();
        for y in (0..self.tiling.rows as i32).filter(|_| self.is_plain()) {
            let columns = self.tiling.columns as usize;
            if y > 1 && y + 1 < self.tiling.rows as i32 {
                all.extend_from_within(columns..2 * columns);
            } else {
                all.extend((0..columns as i32).map(|x| self.inner_sides_at(Cell(x, y))));
            }
        }
        all
    }

    /// A cell near the middle.
    pub fn middle(&self) -> u32 {
        let Tiling { cells, columns, rows, .. } = self.tiling;
        if cells == Cells::Polar {
            0
        } else {
            self.index(Cell(columns as i32 / 2, rows as i32 / 2)).unwrap_or(self.len / 2)
        }
    }

    /// The walls that face the outside, and not a hole.
    pub fn rim(&self) -> Vec<Opening> {
        let tiling = &self.tiling;
        let place = |Cell(x, y): Cell| (self.row_starts[y as usize] + x as u32) as usize;
        let beside = |spot: Cell| (0..self.sides).filter_map(move |side| Some((side, tiling.step(spot, side)?)));
        let mut rim = Vec::new();
        let mut is_outside = vec![false; if self.is_masked() { self.indices.len() } else { 0 }];
        let mut stack = Vec::new();
        for y in 0..tiling.rows as i32 {
            let last = tiling.row_length(y) - 1;
            let is_border = y == 0 || y + 1 == tiling.rows as i32;
            for spot in (0..=last).step_by(if is_border { 1 } else { last.max(1) as usize }).map(|x| Cell(x, y)) {
                for (side, _) in beside(spot).filter(|&(_, (beyond, _))| !tiling.has(beyond)) {
                    match self.index(spot) {
                        Some(cell) => rim.push(opening(cell, side)),
                        None => stack.push(spot),
                    }
                }
            }
        }
        while let Some(spot) = stack.pop() {
            if std::mem::replace(&mut is_outside[place(spot)], true) {
                continue;
            }
            for (_, (beyond, back)) in beside(spot).filter(|&(_, (beyond, _))| tiling.has(beyond)) {
                match self.index(beyond) {
                    Some(cell) => rim.push(opening(cell, back)),
                    None => stack.push(beyond),
                }
            }
        }
        rim
    }

    /// For each cell, a cell that stands for the piece that it is in.
    pub fn pieces(&self) -> Vec<u32> {
        let mut areas = crate::graph::Areas::new(self.len as usize);
        for cell in 0..self.len {
            for other in
                sides_in(self.inner_sides(cell)).map(|side| self.beyond(cell, side)).filter(|&other| other < cell)
            {
                areas.join(cell, other);
            }
        }
        (0..self.len).map(|cell| areas.root(cell)).collect()
    }

    /// Its mask, with `#` for a cell and `.` for none.
    pub fn mask_rows(&self) -> Vec<String> {
        let row = |y| {
            (0..self.tiling.row_length(y)).map(|x| if self.index(Cell(x, y)).is_some() { '#' } else { '.' }).collect()
        };
        (0..self.tiling.rows as i32).map(row).collect()
    }
}

/// For each spot of so many columns, whether these rows have a cell there.
pub fn read_mask(rows: &[String], columns: usize) -> Vec<bool> {
    let spots = |row: &String| {
        row.chars()
            .map(|sign| sign != '.' && !sign.is_whitespace())
            .chain(std::iter::repeat(false))
            .take(columns)
            .collect::<Vec<_>>()
    };
    rows.iter().flat_map(spots).collect()
}
