//! The stone dungeon, with each room's name on it.

use crate::draw::Skin;

pub struct Named;

impl Skin for Named {
    fn is_dungeon(&self) -> bool {
        true
    }

    fn names_rooms(&self) -> bool {
        true
    }
}
