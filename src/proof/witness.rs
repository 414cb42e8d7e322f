//! From leaps to the doors of a play that is short enough to watch.

use super::flood::Via;
use super::loss::Seeker;
use super::meter::{Budgeted, Meter};
use super::position::{Exploration, Holding, Leap, Next, Position, Shunned};
use crate::access::{Access, Hand, Latch, Pass, Progress};
use crate::id::{ById, DoorId, Id, RoomId};

/// A play that makes these leaps, and between them takes all that is free and not shunned.
#[derive(Clone)]
pub struct Witness {
    pub leaps: Vec<Leap>,
    pub shunned: Shunned,
}

/// What a play is a witness of.
pub enum Claim<'a, 'b> {
    Reaches(RoomId),
    /// That it can no longer reach this seeker's room.
    Loses(&'a mut Seeker<'b>),
}

impl Witness {
    /// A play on from this one that reaches the goal, if there is one.
    pub async fn of_win(access: &Access, play: &Progress, meter: &Meter) -> Budgeted<Option<Self>> {
        let shunned = Shunned::nothing(access);
        let mut visit = |position: &Position| if position.has_in_range(access.goal) { Next::Stop } else { Next::GoOn };
        let tried =
            Exploration::new(play.now.room, Holding::of_play(access, play), &shunned, meter, &mut visit).await?;
        Ok(tried.has_stopped.then(|| Self { leaps: tried.leaps_to(tried.positions.len() - 1), shunned }))
    }

    /// Where it ends; `None` if one of its leaps cannot be made.
    pub async fn end<'a>(&self, access: &'a Access, play: &Progress, meter: &Meter) -> Budgeted<Option<Position<'a>>> {
        let mut position = Position::new(play.now.room, Holding::of_play(access, play), &self.shunned);
        for &leap in &self.leaps {
            meter.spend(position.work()).await?;
            let Some((room, holding)) = position.holding.after(leap) else { return Ok(None) };
            if !position.has_in_range(leap.from) || self.shunned.rooms.contains(room.index()) {
                return Ok(None);
            }
            position = Position::new(room, holding, &self.shunned);
        }
        meter.spend(position.work()).await?;
        Ok(Some(position))
    }

    /// Takes another's place, if that shows the same.
    async fn try_instead(
        &mut self,
        other: Self,
        access: &Access,
        play: &Progress,
        claim: &mut Claim<'_, '_>,
        meter: &Meter,
    ) -> Budgeted<()> {
        let Some(end) = other.end(access, play, meter).await? else { return Ok(()) };
        let holds = match claim {
            Claim::Reaches(room) => end.has_in_range(*room),
            Claim::Loses(seeker) => !seeker.can_reach(end.room, end.holding).await?,
        };
        if holds {
            *self = other;
        }
        Ok(())
    }

    /// Leaves out the leaps and the finds that it can do without. A loss then happens at its last door. It is a witness at
    /// every moment, so running over the budget does no harm.
    pub async fn shorten(
        &mut self,
        access: &Access,
        play: &Progress,
        mut claim: Claim<'_, '_>,
        meter: &Meter,
    ) -> Budgeted<()> {
        for is_last_round in [false, true] {
            for index in (0..self.leaps.len()).rev() {
                let mut shorter = self.clone();
                shorter.leaps.remove(index);
                self.try_instead(shorter, access, play, &mut claim, meter).await?;
            }
            let Some(end) = self.end(access, play, meter).await?.filter(|_| !is_last_round) else { break };
            for flag in end.holding.each().rev().filter(|&flag| !play.has(flag) && !access.is_small_lock[flag]) {
                let poorer = Self { leaps: self.leaps.clone(), shunned: self.shunned.clone().with_flag(access, flag) };
                self.try_instead(poorer, access, play, &mut claim, meter).await?;
            }
        }
        Ok(())
    }

    /// Its doors. After the last leap it goes on to `target`, if there is one.
    pub fn doors(&self, access: &Access, play: &Progress, target: Option<RoomId>) -> Vec<DoorId> {
        let mut walk = Walk { access, shunned: &self.shunned, play: play.clone(), doors: Vec::new() };
        for &Leap { door, from } in &self.leaps {
            while walk.go_to(None) {}
            walk.go_to(Some(from));
            walk.pass(door);
        }
        while target.is_some() && !walk.go_to(target) && walk.go_to(None) {}
        walk.doors
    }
}

struct Walk<'a> {
    access: &'a Access,
    shunned: &'a Shunned,
    play: Progress,
    doors: Vec<DoorId>,
}

impl Walk<'_> {
    fn pass(&mut self, door: DoorId) {
        let door = match self.access.twins(door) {
            [] => door,
            twins => self.access.choose(twins, self.play.now.room, &self.play),
        };
        self.play.go(self.access, door);
        self.doors.push(door);
    }

    /// Walks to a room with no leap or, given none, to the nearest new find. Returns whether it could.
    fn go_to(&mut self, target: Option<RoomId>) -> bool {
        let Self { access, shunned, .. } = *self;
        let mut via = ById::filled(Via::Unreached, access.room_count);
        let mut order = vec![self.play.now.room];
        via[order[0]] = Via::Source;
        let mut next = 0;
        while let Some(&room) = order.get(next) {
            let mut way = Vec::new();
            let mut is_there = target.map_or_else(
                || access.loot.get(room).iter().any(|&flag| !self.play.has(flag)),
                |target| room == target,
            );
            for &door in access.exits.get(room) {
                let beyond = access.doors[door].beyond(room);
                let is_open = match access.pass_alone(door, room, &self.play) {
                    _ if is_there || shunned.rooms.contains(beyond.index()) => false,
                    Pass::Opens(flag) if target.is_none() && !shunned.flags.contains(flag.index()) => {
                        way.push(door);
                        is_there = true;
                        false
                    }
                    Pass::Free => access.doors[door].latch != Latch::OneWay,
                    Pass::Opens(_) | Pass::Spends(_) | Pass::Refused => false,
                };
                if is_open && via[beyond] == Via::Unreached {
                    via[beyond] = Via::Door(door);
                    order.push(beyond);
                }
            }
            if is_there {
                let mut room = room;
                while let Via::Door(door) = via[room] {
                    way.push(door);
                    room = access.doors[door].beyond(room);
                }
                way.into_iter().rev().for_each(|door| self.pass(door));
                return true;
            }
            next += 1;
        }
        false
    }
}
