//! A Godot scene, for 4.3 or later, with its tileset inside it.

use super::ExportOptions;
use super::facts::{Facts, Value};
use super::solid::Solid;
use super::tileset::Sprite;
use crate::grid::{Cell, Grid, SQUARE_STEPS};
use crate::level::{DoorKind, DoorTiles, Level, Plan};
use crate::{Raw, Result, json};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::fmt::Write;

/// A `TileMapLayer` stores a tile's place in 16 bits.
const LONGEST_SIDE: u32 = 1 << 15;

struct Scene<'a> {
    solid: Solid<'a>,
    text: String,
}

macro_rules! put {
    ($scene:expr, $($format:tt)*) => { _ = writeln!($scene.text, $($format)*) };
}

pub fn export(level: &Level, options: &ExportOptions) -> Result<String> {
    if options.walls == Some(super::Walls::Lines) {
        return Err(refusal!(Invalid, "a Godot scene has only tiles; for lines, use tiled or tmx")
            .at("walls")
            .within("options"));
    }
    let solid = Solid::new(level, options)?;
    let [width, height] = [solid.map.width, solid.map.height];
    ensure!(
        width.max(height) <= LONGEST_SIDE, Limit at "level",
        "would be {width} × {height} tiles, and Godot holds {LONGEST_SIDE} each way. Use {}, or tiled or tmx", crate::level::way_to_shrink(solid.map.scale)
    );
    let mut scene = Scene { solid, text: String::new() };
    put!(scene, "[gd_scene format=4]");
    scene.resources();
    put!(scene, "\n[node name=\"Level\" type=\"Node2D\"]\ntexture_filter = 1");
    scene.layer("Floor", Solid::floor);
    scene.layer("Walls", Solid::wall);
    for (name, tile) in [("start", scene.solid.map.start), ("goal", scene.solid.map.goal)] {
        scene.node(name, "Marker2D", ".", None);
        scene.position(scene.solid.middle(tile));
    }
    if let Some(plan) = level.plan() {
        scene.rooms(plan);
        scene.node("Doors", "Node2D", ".", None);
        for door in std::mem::take(&mut scene.solid.map.doors) {
            scene.door(plan, &door);
        }
        scene.stairs(plan);
        scene.items(plan);
    }
    Ok(scene.text)
}

fn vector(Cell(x, y): Cell) -> String {
    format!("Vector2({x}, {y})")
}

/// Godot reads JSON as its own values, once numbers are written plainly.
fn literal(json: &Raw) -> String {
    json.parse::<serde_json::Value>().map_or_else(|| json::write(&json.get()), |value| json::write(&value))
}

impl<'a> Scene<'a> {
    fn resource(&mut self, kind: &str, id: &str) {
        put!(self, "\n[sub_resource type=\"{kind}\" id=\"{id}\"]");
    }

    fn resources(&mut self) {
        let tileset = self.solid.tileset;
        let [side, size] = [tileset.side(), tileset.tile_size()];
        self.resource("Image", "image");
        put!(self, "data = {{\n\"data\": PackedByteArray(\"{}\"),", BASE64_STANDARD.encode(tileset.pixels()));
        put!(self, "\"format\": \"RGBA8\",\n\"height\": {side},\n\"mipmaps\": false,\n\"width\": {side}\n}}");
        self.resource("ImageTexture", "texture");
        put!(self, "image = SubResource(\"image\")");
        self.resource("TileSetAtlasSource", "atlas");
        put!(self, "texture = SubResource(\"texture\")\ntexture_region_size = Vector2i({size}, {size})");
        let half = format!("{}{}", size / 2, if size % 2 == 1 { ".5" } else { "" });
        for sprite in Sprite::all() {
            let Cell(x, y) = sprite.place();
            put!(self, "{x}:{y}/0 = 0");
            if sprite.is_wall() {
                let corners = format!("-{half}, -{half}, {half}, -{half}, {half}, {half}, -{half}, {half}");
                put!(self, "{x}:{y}/0/physics_layer_0/polygon_0/points = PackedVector2Array({corners})");
            }
        }
        self.resource("TileSet", "tiles");
        put!(self, "tile_size = Vector2i({size}, {size})\nphysics_layer_0/collision_layer = 1");
        put!(self, "sources/0 = SubResource(\"atlas\")");
        for (id, across) in [("door", size * self.solid.map.scale), ("item", size)] {
            self.resource("RectangleShape2D", id);
            put!(self, "size = Vector2({across}, {size})");
        }
    }

    fn node(&mut self, name: &str, kind: &str, parent: &str, group: Option<&str>) {
        let groups = group.map(|group| format!(" groups=[\"{group}\"]")).unwrap_or_default();
        put!(self, "\n[node name=\"{name}\" type=\"{kind}\" parent=\"{parent}\"{groups}]");
    }

    fn position(&mut self, at: Cell) {
        put!(self, "position = {}", vector(at));
    }

    fn metadata(&mut self, name: Option<&str>, mut facts: Facts) {
        facts.text("name", name);
        if let Some(own) = facts.own {
            facts.add("properties", Value::Json(own.clone()));
        }
        for (name, value) in facts.list {
            let value = match value {
                Value::Flag(flag) => flag.to_string(),
                Value::Number(number) => number.to_string(),
                Value::Text(text) => json::write(&text),
                Value::Json(json) => literal(&json),
            };
            put!(self, "metadata/{name} = {value}");
        }
    }

    fn layer(&mut self, name: &str, sprite_at: fn(&Solid<'a>, Cell) -> Option<Sprite>) {
        // The format's version, and then for each tile its place, its source, its place in that, and its alternative.
        let mut data = vec![0; 2];
        self.solid.for_each_tile(&mut |tile| {
            if let Some(Cell(column, row)) = sprite_at(&self.solid, tile).map(Sprite::place) {
                data.extend(
                    [tile.0, tile.1, 0, column, row, 0].map(|number| (number as i16).to_le_bytes()).as_flattened(),
                );
            }
        });
        self.node(name, "TileMapLayer", ".", None);
        put!(self, "tile_map_data = PackedByteArray(\"{}\")", BASE64_STANDARD.encode(data));
        put!(self, "tile_set = SubResource(\"tiles\")");
    }

    fn sprite(&mut self, name: &str, parent: &str, sprite: Sprite) {
        let across = super::Tileset::ACROSS;
        self.node(name, "Sprite2D", parent, None);
        put!(self, "texture = SubResource(\"texture\")\nhframes = {across}\nvframes = {across}\nframe = {}", sprite.0);
    }

    fn rooms(&mut self, plan: &Plan) {
        self.node("Rooms", "Node2D", ".", None);
        for (id, room) in plan.each_room() {
            let path = format!("Rooms/Room{id}");
            self.node(&format!("Room{id}"), "Area2D", "Rooms", Some("rooms"));
            self.metadata(room.name.as_deref(), Facts::of_room(id, room));
            self.node("Shape", "CollisionPolygon2D", &path, None);
            let corners: Vec<_> = self.solid.outline(room).iter().map(|Cell(x, y)| format!("{x}, {y}")).collect();
            put!(self, "polygon = PackedVector2Array({})", corners.join(", "));
            for (index, marker) in room.markers.iter().enumerate() {
                self.node(&format!("Marker{index}"), "Marker2D", &path, Some("markers"));
                self.position(self.solid.middle(self.solid.map.middle_of(marker.cell)));
                put!(self, "metadata/name = {}", json::write(&marker.name));
            }
        }
    }

    fn door(&mut self, plan: &Plan, tiles: &DoorTiles) {
        let door = &plan.doors[tiles.door];
        let side = door.gate_side(Grid::Square);
        let [first, last] = Cell::bounds(tiles.tiles.iter().copied()).map(|tile| self.solid.middle(tile));
        let centre = Cell((first.0 + last.0) / 2, (first.1 + last.1) / 2);
        let path = format!("Doors/Door{}", tiles.door);
        self.node(&format!("Door{}", tiles.door), "StaticBody2D", "Doors", Some("doors"));
        self.position(centre);
        self.metadata(door.name.as_deref(), Facts::of_door(tiles.door, door, Grid::Square));
        put!(self, "metadata/direction = {}", vector(SQUARE_STEPS[side]));
        // A one-way shape lets a body through toward its own north.
        self.node("Shape", "CollisionShape2D", &path, None);
        put!(
            self,
            "rotation = {}\nshape = SubResource(\"door\")",
            ["0.0", "1.5707964", "3.1415927", "-1.5707964"][side]
        );
        match door.kind {
            _ if !door.needs.is_empty() => {}
            DoorKind::Open => put!(self, "disabled = true"),
            DoorKind::OneWay => put!(self, "one_way_collision = true"),
            DoorKind::Shortcut | DoorKind::Locked | DoorKind::SmallLock | DoorKind::Blocked => {}
        }
        for (index, &tile) in tiles.tiles.iter().enumerate() {
            self.sprite(&format!("Sprite{index}"), &path, self.solid.door(tiles));
            self.position(self.solid.middle(tile) - centre);
        }
    }

    fn stairs(&mut self, plan: &Plan) {
        for (index, stairs) in self.solid.map.stairs.clone().into_iter().enumerate() {
            if index == 0 {
                self.node("Stairs", "Node2D", ".", None);
            }
            let door = &plan.doors[stairs.door];
            let ends = [stairs.from, stairs.to].map(|tile| self.solid.middle(tile));
            for (end, side) in ["From", "To"].into_iter().enumerate() {
                let name = format!("Door{}{side}", stairs.door);
                self.node(&name, "Area2D", "Stairs", Some("stairs"));
                self.position(ends[end]);
                self.metadata(
                    door.name.as_deref(),
                    Facts::of_landing(stairs.door, door, Grid::Square, end, ends[1 - end]),
                );
                self.node("Shape", "CollisionShape2D", &format!("Stairs/{name}"), None);
                put!(self, "shape = SubResource(\"item\")");
            }
        }
    }

    fn items(&mut self, plan: &Plan) {
        self.node("Items", "Node2D", ".", None);
        for (number, (room, item)) in plan.items().enumerate() {
            let path = format!("Items/Item{number}");
            self.node(&format!("Item{number}"), "Area2D", "Items", Some("items"));
            self.position(self.solid.middle(self.solid.map.items[number].tile));
            self.metadata(Some(item.title()), Facts::of_item(room, item));
            self.node("Shape", "CollisionShape2D", &path, None);
            put!(self, "shape = SubResource(\"item\")");
            self.sprite("Sprite", &path, Sprite::item(item));
        }
    }
}
