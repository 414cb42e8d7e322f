//! What every play has done by the time that it first comes to a room.

use super::flood::Flood;
use super::meter::{Budgeted, Meter, OverBudget};
use crate::access::{Access, Flag, Latch};
use crate::id::{ById, DoorId, Id, RoomId};
use fixedbitset::FixedBitSet;

/// These take 32 MB.
const MOST_BITS: u64 = 1 << 28;

/// Each is a set of rooms entered, followed by flags raised. `None` is for what no play comes to.
type Past = Option<FixedBitSet>;

pub struct Landmarks<'a> {
    access: &'a Access,
    rooms: ById<RoomId, Past>,
    keys: ById<Flag, Past>,
}

/// Keeps what two pasts share, and returns whether that is less.
fn narrow(known: &mut Past, other: &FixedBitSet) -> bool {
    match known {
        Some(known) if known.is_subset(other) => return false,
        Some(known) => known.intersect_with(other),
        None => *known = Some(other.clone()),
    }
    true
}

impl<'a> Landmarks<'a> {
    /// It follows every way as if small keys never ran out, so it may miss a landmark, but never makes one up.
    pub async fn new(access: &'a Access, hope: &Flood<'_>, meter: &Meter) -> Budgeted<Self> {
        let size = access.room_count + access.flag_count();
        if (size as u64).pow(2) > MOST_BITS {
            return Err(OverBudget);
        }
        let mut all = Self {
            access,
            rooms: ById::filled(None, access.room_count),
            keys: ById::filled(None, access.flag_count()),
        };
        let mut has_changed = all.enter(access.start, FixedBitSet::with_capacity(size));
        while std::mem::take(&mut has_changed) {
            for &room in &hope.order {
                let mut work = 0;
                for &door in access.exits.get(room) {
                    work += (4 + size / 256) * (1 + access.doors[door].needs.iter().map(Vec::len).sum::<usize>());
                    if let Some(past) = all.passing(door, room) {
                        has_changed |= all.enter(access.doors[door].beyond(room), past);
                    }
                }
                meter.spend(work).await?;
            }
        }
        Ok(all)
    }

    fn enter(&mut self, room: RoomId, mut past: FixedBitSet) -> bool {
        let loot = self.access.loot.get(room);
        past.insert(room.index());
        past.extend(loot.iter().map(|flag| self.access.room_count + flag.index()));
        let has_changed = narrow(&mut self.rooms[room], &past);
        for &flag in loot.iter().filter(|_| has_changed) {
            narrow(&mut self.keys[flag], &past);
        }
        has_changed
    }

    /// The past of whoever passes a door from this room. A shortcut from behind leads only to where they have been.
    fn passing(&self, door: DoorId, room: RoomId) -> Past {
        let rule = &self.access.doors[door];
        let mut past = self.rooms[room].clone()?;
        match rule.latch {
            Latch::Blocked => return None,
            Latch::OneWay | Latch::Shortcut(_) if room != rule.ends[0] => return None,
            Latch::None | Latch::OneWay => {}
            Latch::Shortcut(flag) | Latch::SmallLock(flag) => past.insert(self.access.room_count + flag.index()),
        }
        if rule.needs.is_empty() {
            return Some(past);
        }
        let mut shared = None;
        for keys in rule.needs.iter().filter(|keys| keys.iter().all(|&key| self.keys[key].is_some())) {
            let mut with_keys = past.clone();
            keys.iter().flat_map(|&key| &self.keys[key]).for_each(|key| with_keys.union_with(key));
            narrow(&mut shared, &with_keys);
        }
        shared
    }

    /// The rooms that every play has entered on entering this one.
    pub fn before_room(&self, room: RoomId) -> impl Iterator<Item = RoomId> {
        self.rooms[room]
            .iter()
            .flat_map(FixedBitSet::ones)
            .take_while(|&bit| bit < self.access.room_count)
            .map(RoomId::at)
    }

    /// The rooms that every play has entered on taking a one-way door, and the flags that it has raised.
    pub fn before_door(&self, door: DoorId) -> Option<(FixedBitSet, Vec<Flag>)> {
        let past = self.passing(door, self.access.doors[door].ends[0])?;
        let count = self.access.room_count;
        Some((
            past.ones().filter(|&bit| bit < count).collect(),
            past.ones().filter_map(|bit| bit.checked_sub(count)).map(Flag::at).collect(),
        ))
    }
}
