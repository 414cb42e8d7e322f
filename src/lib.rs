//! Seeded level generators whose levels are proved impossible to get stuck in: a labyrinth, a lock-and-key
//! dungeon grown by graph rules on hexes or squares, a derelict ship and a chain of party-game rooms.
//!
//! ```
//! let level = clew::generate(r#"{ "generator": "dungeon", "seed": "crypt", "rooms": 100 }"#)?;
//! assert_eq!(level.plan().unwrap().rooms.len(), 100);
//! assert_eq!(level.prove().verdict, clew::Verdict::Safe);
//! println!("{}", level.step(7)?.caption);
//! # Ok::<(), clew::Error>(())
//! ```

#[macro_use]
mod macros;

mod access;
mod book;
mod buffer;
mod design;
// Without the bindings, only the exports draw, and nothing runs the viewer but its tests.
#[cfg_attr(not(all(target_arch = "wasm32", feature = "web")), allow(dead_code, unused_imports))]
mod draw;
mod error;
mod export;
mod file;
mod generators;
mod graph;
mod grid;
mod id;
mod json;
mod level;
mod play;
mod proof;
mod recipe;
mod rng;
mod schema;
mod seed;
mod slices;
mod text;
#[cfg_attr(not(all(target_arch = "wasm32", feature = "web")), allow(dead_code, unused_imports))]
mod view;
#[cfg(all(target_arch = "wasm32", feature = "web"))]
mod web;
mod words;

pub use book::{BookOptions, Challenge, book};
pub use design::Design;
pub use error::{Error, ErrorCode, Result};
pub use export::{Audience, ExportOptions, Format, Style, Tileset, Walls, tileset};
pub use file::{FileKind, open};
pub use generators::*;
pub use grid::{Cell, Direction, Grid};
pub use id::{DoorId, RoomId};
pub use json::{Raw, Table};
pub use level::{
    Cells, Door, DoorKind, DoorTiles, Edge, Extra, Item, ItemKind, ItemTile, Level, Look, Map, Marker, Maze, MazeGraph,
    Pickup, Place, Plan, Room, Scope, StairTiles, Stats, Step, Stuck, Tile, TileMap, TileOptions, Wall, Zone,
    ZoneStyle, load,
};
pub use play::{Event, Find, Game, GameState, Obstacle, Outcome, PuzzleState, Settings, resume};
pub use proof::{Area, Finding, FindingCode, Flow, Inquiry, Proof, ProofOptions, Verdict};
pub use recipe::{Accepts, Field};
pub use schema::Schema;
pub use seed::seed_number;
pub use text::{FileText, Name};

/// The manual's Rust examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/api.md")]
struct Manual;
