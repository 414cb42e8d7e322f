//! Tiles against the game, and TMX as the `tiled` crate reads it.
#![cfg(not(target_arch = "wasm32"))]

mod common;

use clew::{Cell, ExportOptions, Format, Grid, Level, TileMap, TileOptions, Walls};
use common::*;
use serde_json::json;
use tiled::{LayerType, ObjectShape, PropertyValue, TileLayer};

fn solid() -> ExportOptions {
    ExportOptions { walls: Some(Walls::Tiles), scale: Some(2), tile_size: Some(16), ..ExportOptions::default() }
}

/// A ring around another room, a corridor that doubles back along itself, and two doors side by side.
fn awkward() -> Level {
    load(&json!({
        "format": "clew-level", "version": 1, "grid": "square", "start": 0, "goal": 2,
        "rooms": [
            { "cells": [[-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0]], "name": "A \"<&>\"\nring" },
            { "cells": [[0, 0]], "items": [{ "kind": "key", "name": "a" }], "properties": { "note": "x", "deep": [1], "half": 0.5 } },
            { "cells": [[2, 1], [2, 2], [1, 2]] },
        ],
        "doors": [
            { "from": 0, "to": 1, "kind": "one-way", "path": [[0, -1], [0, 0]] },
            { "from": 1, "to": 0, "kind": "shortcut", "path": [[0, 0], [1, 0]] },
            { "from": 0, "to": 2, "kind": "locked", "needs": [["a"]], "path": [[1, -1], [2, -1], [3, -1], [3, 0], [2, 0], [2, 1]] },
        ],
    }))
}

fn levels() -> Vec<Level> {
    let recipes = [
        json!({ "generator": "dungeon", "preset": "temple", "rooms": 25 }),
        json!({ "generator": "dungeon", "preset": "castle", "rooms": 25 }),
        json!({ "generator": "ship", "rooms": 15 }),
        json!({ "generator": "chain" }),
        json!({ "generator": "maze", "columns": 9, "rows": 6, "braid": 60 }),
    ];
    recipes.into_iter().map(generate).chain([awkward()]).collect()
}

fn each_tile(map: &TileMap) -> impl Iterator<Item = Cell> {
    (0..map.height as i32).flat_map(|y| (0..map.width as i32).map(move |x| Cell(x, y)))
}

#[test]
fn the_line_between_two_cells_is_what_the_game_finds_there() {
    for (level, scale) in levels().iter().flat_map(|level| [(level, 1), (level, 2), (level, 5)]) {
        let map = level.tiles(TileOptions { scale: Some(scale) }).unwrap();
        let pitch = scale as i32 + 1;
        for tile @ Cell(x, y) in each_tile(&map) {
            let cell = map.corner + Cell((x - 1).div_euclid(pitch), (y - 1).div_euclid(pitch));
            let is_open = |cell, way| level.edge(cell, way) != clew::Edge::Wall;
            let [east, south] = [clew::Direction::East, clew::Direction::South];
            let is_walkable = match (x % pitch == 0, y % pitch == 0) {
                (false, false) => level.place(cell).is_some(),
                (true, false) => is_open(cell, east),
                (false, true) => is_open(cell, south),
                (true, true) => {
                    let four = [Cell(0, 0), Cell(1, 0), Cell(0, 1), Cell(1, 1)].map(|step| level.room_at(cell + step));
                    four[0].is_some() && four == [four[0]; 4]
                }
            };
            let walkable = |tile| matches!(map.at(tile), TileMap::FLOOR | TileMap::DOOR);
            let has_floor_beside = (0..9).any(|at| walkable(tile + Cell(at % 3 - 1, at / 3 - 1)));
            let around = [Cell(0, -1), Cell(1, 0), Cell(0, 1), Cell(-1, 0)].map(|step| level.room_at(cell + step));
            let is_ringed = x % pitch != 0 && y % pitch != 0 && around[0].is_some() && around == [around[0]; 4];
            let is_wall = !is_walkable && (has_floor_beside || is_ringed);
            assert_eq!(walkable(tile), is_walkable, "{tile:?} of {level:?}");
            assert_eq!(map.at(tile) == TileMap::WALL, is_wall, "{tile:?} of {level:?}");
            let room = level.room_at(cell).filter(|_| map.at(tile) == TileMap::FLOOR);
            if x % pitch != 0 && y % pitch != 0 || map.at(tile) != TileMap::FLOOR {
                assert_eq!(map.rooms[(y * map.width as i32 + x) as usize], room.map_or(-1, |room| room.0 as i32));
            }
        }
        let doors = each_tile(&map).filter(|&tile| map.at(tile) == TileMap::DOOR).count();
        assert_eq!(doors, level.doors().len() * scale as usize);
        for (door, tiles) in level.doors().iter().zip(&map.doors) {
            let [before, after] = door.gate();
            let ends = [before, after].map(|cell| map.first_of(cell));
            assert_eq!(
                tiles.tiles[0],
                Cell(ends[0].0.max(ends[1].0), ends[0].1.max(ends[1].1))
                    - Cell((after - before).0.abs(), (after - before).1.abs())
            );
            assert!(tiles.tiles.iter().all(|&tile| map.at(tile) == TileMap::DOOR));
        }
        assert_eq!([map.start, map.goal], [level.start_cell(), level.goal_cell()].map(|cell| map.middle_of(cell)));
    }
}

#[test]
fn shut_doors_part_every_room_from_every_other() {
    for level in levels().iter().filter(|level| level.plan().is_some()) {
        let map = level.tiles(TileOptions::default()).unwrap();
        let room_of = |Cell(x, y): Cell| map.rooms[(y * map.width as i32 + x) as usize];
        for (id, room) in level.plan().unwrap().each_room() {
            let patch = distances(map.first_of(room.cells[0]), |tile| {
                Grid::Square
                    .steps()
                    .iter()
                    .map(|&step| tile + step)
                    .filter(|&next| map.at(next) == TileMap::FLOOR)
                    .collect()
            });
            assert!(patch.keys().all(|&tile| [-1, id.0 as i32].contains(&room_of(tile))));
            assert!(room.cells.iter().all(|&cell| patch.contains_key(&map.first_of(cell))));
        }
        assert!(map.items.iter().all(|item| room_of(item.tile) == item.room.0 as i32));
    }
}

fn read(level: &Level, options: &ExportOptions) -> tiled::Map {
    let text = level.export_with(Format::Tmx, options).unwrap();
    let reader = |_: &std::path::Path| Ok::<_, std::io::Error>(std::io::Cursor::new(text.clone()));
    tiled::Loader::with_reader(reader).load_tmx_map("level.tmx").unwrap()
}

fn layer<'a>(map: &'a tiled::Map, name: &str) -> LayerType<'a> {
    map.layers().find(|layer| layer.name == name).unwrap().layer_type()
}

fn objects<'a>(map: &'a tiled::Map, name: &str) -> Vec<tiled::Object<'a>> {
    let LayerType::Objects(objects) = layer(map, name) else { panic!("{name} has no objects") };
    objects.objects().collect()
}

#[test]
fn the_tiled_crate_finds_walls_that_collide_just_where_the_tiles_have_them() {
    let sparse = generate(json!({ "generator": "dungeon", "preset": "temple", "rooms": 5 }));
    let mut far = json_of(&sparse);
    far["rooms"].as_array_mut().unwrap().push(json!({ "cells": [[300, 301]] }));
    for (index, level) in [load(&far)].into_iter().chain(levels()).enumerate() {
        let (map, tiles) = (read(&level, &solid()), level.tiles(TileOptions { scale: solid().scale }).unwrap());
        let [LayerType::Tiles(floor), LayerType::Tiles(walls)] = ["floor", "walls"].map(|name| layer(&map, name))
        else {
            panic!("they are tile layers")
        };
        assert_eq!((matches!(walls, TileLayer::Infinite(_)), map.tile_width), (index == 0, 16));
        let collides = |layer: &TileLayer, Cell(x, y): Cell| {
            let tile = layer.get_tile(x, y)?.get_tile().unwrap();
            let shape = tile.collision.as_ref().map(|shapes| shapes.object_data()[0].shape.clone());
            Some(shape == Some(ObjectShape::Rect { width: 16.0, height: 16.0 }))
        };
        for tile in each_tile(&tiles) {
            let expected = [[None, None], [Some(false), None], [None, Some(true)], [Some(false), None]];
            assert_eq!([collides(&floor, tile), collides(&walls, tile)], expected[usize::from(tiles.at(tile))]);
        }
    }
}

#[test]
fn the_tiled_crate_finds_rooms_with_their_shapes_and_words() {
    let square = ObjectShape::Rect { width: 32.0, height: 32.0 };
    for (options, corner) in [(ExportOptions::default(), 32.0), (solid(), 64.0)] {
        let map = read(&awkward(), &options);
        let rooms = objects(&map, "rooms");
        assert_eq!(
            (&*rooms[0].name, rooms[1].x, rooms[1].y, &rooms[1].shape),
            ("A \"<&>\"\nring", corner, corner, &square)
        );
        assert!(matches!(&rooms[2].shape, ObjectShape::Polygon { points } if points.len() == 6));
        let own = ["note", "deep", "half"].map(|name| rooms[1].properties[name].clone());
        let text = |text: &str| PropertyValue::StringValue(text.into());
        assert_eq!(own, [text("x"), text("[1]"), PropertyValue::FloatValue(0.5)]);
        let towards: Vec<_> = objects(&map, "doors").iter().map(|door| door.properties["toward"].clone()).collect();
        assert_eq!(towards, ["south", "east", "south"].map(text));
    }
    let hexes = generate(json!({ "generator": "dungeon" }));
    let map = read(&hexes, &ExportOptions::default());
    assert_eq!((map.orientation, objects(&map, "rooms").len()), (tiled::Orientation::Hexagonal, 50));
}

#[test]
fn a_format_that_cannot_hold_a_level_says_what_would() {
    let hexes = generate(json!({ "generator": "dungeon" }));
    let apart = |x: i32, y: i32| {
        let rooms = json!([{ "cells": [[0, 0]] }, { "cells": [[x, y]] }]);
        load(
            &json!({ "format": "clew-level", "version": 1, "grid": "square", "start": 0, "goal": 1, "rooms": rooms, "doors": [] }),
        )
    };
    let none = ExportOptions::default();
    for (level, format, options, words) in [
        (&hexes, Format::Godot, &none, "temple or castle"),
        (&hexes, Format::Tmx, &solid(), "walls as lines"),
        (&hexes, Format::Tiled, &ExportOptions { tile_size: Some(16), ..none.clone() }, "56 × 64"),
        (&apart(16_383, 0), Format::Godot, &none, "32769 × 3 tiles, and Godot holds 32768 each way"),
        (&apart(900_000, 900_000), Format::Tmx, &solid(), "walls as lines"),
        (
            &apart(1, 0),
            Format::Tmx,
            &ExportOptions { scale: Some(2), ..none.clone() },
            "options.scale: needs \"walls\"",
        ),
        (&apart(1, 0), Format::Godot, &ExportOptions { scale: Some(0), ..none.clone() }, "options.scale"),
        (&apart(1, 0), Format::Godot, &ExportOptions { tile_size: Some(4), ..none.clone() }, "options.tileSize"),
        (&apart(1, 0), Format::Dot, &solid(), "options.walls: is not an option of dot"),
    ] {
        let message = level.export_with(format, options).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert!(apart(16_382, 0).export(Format::Godot).is_ok() && apart(900_000, 900_000).export(Format::Tmx).is_ok());
}

#[test]
fn a_pillar_is_solid() {
    let cells: Vec<[i32; 2]> = (0..9).filter(|&at| at != 4).map(|at| [at % 3, at / 3]).collect();
    let level = load(&json!({
        "format": "clew-level", "version": 1, "grid": "square", "start": 0, "goal": 0,
        "rooms": [{ "cells": cells }], "doors": []
    }));
    let map = level.tiles(TileOptions { scale: Some(3) }).unwrap();
    assert!(each_tile(&map).all(|tile| map.at(tile) != TileMap::NOTHING));
    assert_eq!(map.at(map.middle_of(Cell(1, 1))), TileMap::WALL);
}
