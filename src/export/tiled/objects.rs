//! The object layers that every map has, whichever way it holds its walls.

use super::model::{Object, Property, TiledMap};
use crate::export::facts::{Facts, Value};
use crate::grid::Cell;
use crate::id::DoorId;
use crate::level::{Item, Level, Room};
use crate::{Name, Raw, Table};

/// Where things are, in pixels.
pub trait Placing {
    fn middle(&self, cell: Cell) -> Cell;

    fn door(&self, door: DoorId) -> Object;

    fn item(&self, item: &Item, cell: Cell) -> Object;

    /// Its corners, clockwise.
    fn outline(&self, room: &Room) -> Vec<Cell>;
}

pub fn add_layers(map: &mut TiledMap, level: &Level, placing: &dyn Placing) {
    let point = |cell, name: &str, kind: &str| labelled(Object::point(placing.middle(cell)), name, kind, Vec::new());
    let ends = vec![point(level.start_cell(), "start", "start"), point(level.goal_cell(), "goal", "goal")];
    let Some(plan) = level.plan() else { return map.add_objects("ends", ends) };

    let mut doors = Vec::new();
    let mut stairs = Vec::new();
    for (id, door) in plan.each_door() {
        if door.stairs {
            let ends = door.gate().map(|cell| placing.middle(cell));
            for end in 0..2 {
                let facts = properties(Facts::of_landing(id, door, plan.grid, end, ends[1 - end]));
                stairs.push(labelled(
                    Object::point(ends[end]),
                    door.name.as_deref().unwrap_or_default(),
                    "stairs",
                    facts,
                ));
            }
            continue;
        }
        let facts = passable(Facts::of_door(id, door, plan.grid));
        doors.push(labelled(placing.door(id), door.name.as_deref().unwrap_or_default(), door.kind.word(), facts));
    }
    let mut items = Vec::new();
    let mut rooms = Vec::new();
    let mut markers = Vec::new();
    for (id, room) in plan.each_room() {
        for (index, item) in room.items.iter().enumerate() {
            let object = placing.item(item, room.cell_of_item(index));
            items.push(labelled(object, item.title(), item.kind.word(), properties(Facts::of_item(id, item))));
        }
        let [name, kind] = [&room.name, &room.kind].map(|text| text.as_deref().unwrap_or_default());
        rooms.push(labelled(Object::area(&placing.outline(room)), name, kind, passable(Facts::of_room(id, room))));
        for marker in &room.markers {
            let room = Property { name: "room".into(), r#type: "int", value: id.0.into() };
            markers.push(Object { properties: vec![room], ..point(marker.cell, &marker.name, "marker") });
        }
    }
    for (name, objects) in [("doors", doors), ("items", items), ("ends", ends), ("rooms", rooms)] {
        map.add_objects(name, objects);
    }
    for (name, objects) in [("markers", markers), ("stairs", stairs)] {
        if !objects.is_empty() {
            map.add_objects(name, objects);
        }
    }
}

fn labelled(mut object: Object, name: &str, kind: &str, properties: Vec<Property>) -> Object {
    object.name = name.into();
    object.r#type = kind.into();
    object.properties = properties;
    object
}

/// Godot's importer, YATI, would otherwise make a solid body of the shape.
fn passable(mut facts: Facts) -> Vec<Property> {
    facts.text("godot_node_type", Some("area"));
    properties(facts)
}

/// One of the user's own that has the name of one of ours goes under `properties.` and that name.
fn properties(Facts { mut list, own }: Facts) -> Vec<Property> {
    if let Some(own) = own {
        let ours = list.len();
        for (name, value) in own.read().unwrap_or_else(|_| Table(vec![("properties".into(), own.clone())])).0 {
            let is_taken = list[..ours].iter().any(|(taken, _)| *taken == name);
            list.push((if is_taken { format!("properties.{name}").into() } else { name }, Value::Json(value)));
        }
    }
    list.into_iter().map(property).collect()
}

fn property((name, value): (Name, Value)) -> Property {
    let (r#type, value) = match value {
        Value::Flag(flag) => ("bool", Raw::of(&flag)),
        Value::Number(number) => ("int", number.into()),
        Value::Text(text) => ("string", text.into()),
        Value::Json(json) if json.parse::<bool>().is_some() => ("bool", json),
        Value::Json(json) if json.parse::<i32>().is_some() => ("int", json),
        Value::Json(json) if json.parse::<f64>().is_some() => ("float", json),
        Value::Json(json) => ("string", json.parse::<Name>().unwrap_or_else(|| json.get().into()).into()),
    };
    Property { name, r#type, value }
}
