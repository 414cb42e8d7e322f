//! The labyrinth: carve a spanning tree, open some dead ends, and find two ends that lie far apart.

mod aldous_broder;
mod backtracker;
mod division;
mod ends;
mod growing_tree;
mod history;
mod hunt_and_kill;
mod kruskal;
mod lesson;
mod mask;
mod prim;
mod rows;
mod site;
mod wilson;

pub use ends::Ends;
pub use mask::{Figure, Mask};

use super::{Builder, Generate};
use crate::error::Locate;
use crate::level::{Cells, History, Map, Maze, Mesh, Stage, Tiling};
use crate::recipe::{Accepts, recipe};
use crate::{Result, slices};
use aldous_broder::AldousBroder;
use ends::Found;
use history::{Carving, Snapshot};
use rows::ByRows;
use site::{Carver, PICK, SLICE, Site};
use std::pin::Pin;
use std::sync::Arc;

words! {
    /// How a labyrinth's passages are carved.
    pub enum Algorithm {
        /// Long winding passages.
        Backtracker = "backtracker",
        /// Walls fall in random order.
        Kruskal = "kruskal",
        /// One area grows outward.
        Prim = "prim",
        /// Every labyrinth is equally likely.
        Wilson = "wilson",
        /// The same, by one long random walk.
        AldousBroder = "aldous-broder",
        /// Each cell opens north or east. It needs rows.
        BinaryTree = "binary-tree",
        /// Walls part ever smaller chambers. It needs rows.
        Division = "division",
        /// One row at a time, keeping only that row's sets. It needs rows.
        Eller = "eller",
        /// Half the backtracker, and half Prim's.
        GrowingTree = "growing-tree",
        /// Long passages and few dead ends.
        HuntAndKill = "hunt-and-kill",
        /// Runs to the east, each opening north once. It needs rows.
        Sidewinder = "sidewinder",
    }
}

recipe! {
    /// A labyrinth.
    pub struct MazeRecipe {
        /// Width in cells
        columns: u32 = 5, Accepts::between(1, Maze::LONGEST_SIDE);
        /// Height in cells, or how many rings
        rows: u32 = 5, Accepts::between(1, Maze::LONGEST_SIDE);
        /// How the passages are carved
        algorithm: Algorithm = Algorithm::Backtracker, Accepts::one_of::<Algorithm>();
        /// Percentage of dead ends opened into loops
        braid: u32 = 0, Accepts::between(0, 100);
        /// The shape of each cell
        cells: Cells = Cells::Square, Accepts::one_of::<Cells>();
        /// The shape of the whole: a name, or rows in which a dot or a space is no cell
        mask: Option<Mask> = None, Accepts::Rows { choices: Figure::WORDS };
        /// Where the start and the goal lie
        ends: Ends = Ends::Longest, Accepts::one_of::<Ends>();
    }
}

impl MazeRecipe {
    fn mesh(&self) -> Result<Mesh> {
        let tiling = Tiling::new(self.cells, self.columns, self.rows);
        let mesh = match &self.mask {
            Some(mask) => mask.mesh(tiling).at("mask")?,
            None => Mesh::new(tiling, None).at("rows")?,
        };
        let at_this_size = if matches!(self.mask, Some(Mask::Named(_))) { " at this size" } else { "" };
        ensure!(mesh.len() > 0, Invalid at "mask", "has no cells{at_this_size}");
        let may_be_in_pieces =
            matches!(self.mask, Some(Mask::Rows(_))) || self.cells == Cells::Triangle && self.columns == 1;
        let pieces = if may_be_in_pieces { mesh.pieces() } else { Vec::new() };
        let main = mask::main_piece(&pieces);
        if let Some(stray) = pieces.iter().position(|&piece| Some(piece) != main) {
            let crate::Cell(x, y) = mesh.spot(stray as u32);
            let error = refusal!(
                Geometry,
                "is in pieces: the cell in column {}, row {} is cut off from the rest{}",
                x + 1,
                y + 1,
                if self.cells == Cells::Triangle { ". Only every other triangle joins the row below" } else { "" }
            );
            return Err(error.at(if self.mask.is_some() { "mask" } else { "columns" }));
        }
        let most = AldousBroder::MOST_CELLS;
        ensure!(self.algorithm != Algorithm::AldousBroder || mesh.len() <= most, Limit at "algorithm", "aldous-broder takes up to {most} cells; wilson makes the same kind of labyrinth at any size");
        Ok(mesh)
    }
}

impl Generate for MazeRecipe {
    const NAME: &str = "maze";
    const TITLE: &str = "Labyrinth";

    fn complete(&mut self) -> Result<()> {
        use Algorithm::*;
        ensure!(self.cells != Cells::Polar || self.mask.is_none(), Invalid at "mask", "is not for rings");
        let has_rows = matches!(self.cells, Cells::Square | Cells::Hex) && self.mask.is_none();
        ensure!(
            has_rows || !matches!(self.algorithm, BinaryTree | Division | Eller | Sidewinder), Invalid at "algorithm",
            "{} needs whole rows of squares or hexes, with no mask", self.algorithm.word()
        );
        [self.columns, self.rows] = self.mask.as_ref().and_then(Mask::size).unwrap_or([self.columns, self.rows]);
        Ok(())
    }

    fn start(&self, seed: u32) -> Result<Box<dyn Builder>> {
        let mesh = Arc::new(self.mesh().within("recipe")?);
        let mut site = Site::new(mesh.clone(), seed);
        let carver: Box<dyn Carver> = match self.algorithm {
            Algorithm::Backtracker => Box::new(backtracker::Backtracker::new(&mesh)),
            Algorithm::Kruskal => Box::new(kruskal::Kruskal::new(&mesh)),
            Algorithm::Prim => Box::new(prim::Prim::new(&mesh)),
            Algorithm::Wilson => Box::new(wilson::Wilson::new(&mesh)),
            Algorithm::AldousBroder => Box::new(AldousBroder::new(&mesh)),
            Algorithm::BinaryTree => Box::new(ByRows::new(&mesh, rows::binary_tree)),
            Algorithm::Division => Box::new(division::Division::new(&mut site.maze)),
            Algorithm::Eller => Box::new(ByRows::new(&mesh, rows::eller)),
            Algorithm::GrowingTree => Box::new(growing_tree::GrowingTree::new(&mesh)),
            Algorithm::HuntAndKill => Box::new(hunt_and_kill::HuntAndKill::new(&mesh)),
            Algorithm::Sidewinder => Box::new(ByRows::new(&mesh, rows::sidewinder)),
        };
        let Self { algorithm, braid, ends, .. } = *self;
        Ok(Box::new(MazeBuilder {
            algorithm,
            braid,
            ends,
            site,
            phase: Phase::Carving(carver),
            tree: 0,
            found: None,
            snapshots: Vec::new(),
        }))
    }
}

enum Phase {
    Carving(Box<dyn Carver>),
    Searching(Pin<Box<dyn Future<Output = Found> + Send>>),
    /// With the first cell that has not been looked at.
    Braiding(u32),
}

struct MazeBuilder {
    algorithm: Algorithm,
    braid: u32,
    ends: Ends,
    site: Site,
    phase: Phase,
    /// How many walls changed in making the tree.
    tree: usize,
    found: Option<Found>,
    snapshots: Vec<Snapshot>,
}

impl MazeBuilder {
    fn search(&self) -> Phase {
        Phase::Searching(Box::pin(ends::find(self.site.maze.clone(), self.ends)))
    }
}

impl Builder for MazeBuilder {
    fn advance(&mut self) -> Result<Option<u32>> {
        let site = &mut self.site;
        let ends_come_first = self.ends == Ends::Longest || self.ends == Ends::Farthest && self.braid == 0;
        match &mut self.phase {
            Phase::Carving(carver) => {
                if carver.carve(site) {
                    let is_due = site.log.len() > (self.snapshots.len() + 1) * Snapshot::EVERY;
                    if is_due && self.algorithm != Algorithm::Backtracker {
                        self.snapshots.push(Snapshot { changed: site.log.len(), walls: site.maze.walls.clone() });
                    }
                    return Ok(Some((site.log.len() * 70 / site.maze.walls.len()).min(70) as u32));
                }
                self.tree = site.log.len();
                self.found = if ends_come_first { carver.ends() } else { None };
                self.phase = if ends_come_first && self.found.is_none() { self.search() } else { Phase::Braiding(0) };
            }
            Phase::Searching(search) => {
                self.found = slices::advance(search.as_mut());
                if self.found.is_some() && !ends_come_first {
                    return Ok(None);
                } else if self.found.is_some() {
                    self.phase = Phase::Braiding(0);
                }
            }
            Phase::Braiding(first) => match if self.braid > 0 { braid_some(site, self.braid, *first) } else { None } {
                Some(next) => *first = next,
                None if ends_come_first => return Ok(None),
                None => self.phase = self.search(),
            },
        }
        Ok(Some(if self.found.is_some() { 94 } else { 75 }))
    }

    fn finish(self: Box<Self>) -> (Stage, Box<dyn History>) {
        let Self { algorithm, ends, site, tree, found, snapshots, .. } = *self;
        let Found { first, start, goal, lengths, openings } = found.unwrap_or_default();
        let shortest = (ends != Ends::Longest || site.log.len() == tree).then_some(lengths[1]);
        let maze = Arc::new(Maze { start, goal, openings, ..site.maze });
        let stage = Stage { shortest, ..Map::Maze(maze.clone()).into() };
        let strolls = site.strolls.unwrap_or_default();
        let log = site.log;
        let carving = Carving {
            maze,
            algorithm,
            ends,
            log,
            tree,
            strolls,
            first,
            lengths,
            shortest,
            sweep: None,
            snapshots,
            last_carved: None,
        };
        (stage, Box::new(carving))
    }
}

/// Opens some of a slice's dead ends. Returns the first cell of the next slice, if there is one.
fn braid_some(site: &mut Site, percent: u32, first: u32) -> Option<u32> {
    let end = site.mesh.len().min(first + SLICE as u32);
    for cell in first..end {
        let walls = site.maze.walls[cell as usize];
        if walls.count_ones() as usize + 1 == site.mesh.sides() && site.rng.percent(percent) {
            let sides = walls & site.mesh.inner_sides(cell);
            if sides != 0 {
                // Ten is fair to five sides, as twelve is to fewer.
                let roll = site.rng.index(if sides.count_ones() == 5 { 10 } else { 12 });
                site.change(cell, PICK[usize::from(sides)][roll].into());
            }
        }
    }
    (end < site.mesh.len()).then_some(end)
}
