//! A sufficient test for safety that costs a few floods.
//!
//! A room's reach is what a flood from it finds, empty-handed. The test asks that
//! (a) each one-way door's `from` is in the reach of its `to`, and that
//! (b) each small lock has a small key of its own in the reach of either end, with one to spare in the start's.
//!
//! Then the hopeful flood from the start is exact. Continue any play until nothing new can happen: the rooms still
//! in range contain their own reaches. By (a) every door passed can be undone, so they include the start, and by
//! (b) a small key is in hand, so no small lock bounds them.

use super::flood::Flood;
use crate::graph::NONE;
use crate::level::DoorKind;
use crate::rules::{Flag, Rules};

/// How many doors that fail the test are worth knowing.
const MOST_SUSPECTS: usize = 24;

/// The doors within `hope` that fail the test: none if it holds. `None` if it takes more than `budget`.
pub fn suspects(rules: &Rules, hope: &Flood, budget: u64) -> Option<Vec<u32>> {
    let of_kind =
        |kind| (0..).zip(&rules.gates).filter(move |(_, gate)| gate.kind == kind && hope.reached(gate.ends[0]));
    let (mut flood, mut suspects) = (Flood::new(rules), Vec::new());
    for (door, gate) in of_kind(DoorKind::OneWay) {
        if suspects.len() < MOST_SUSPECTS && !flood.reach(gate.ends[1], &mut |room| room == gate.ends[0]) {
            suspects.push(door);
        }
        (flood.work <= budget).then_some(())?;
    }
    let mut claims: Vec<[u32; 2]> = of_kind(DoorKind::SmallLock).map(|(_, gate)| gate.ends).collect();
    if !claims.is_empty() {
        claims.push([rules.start; 2]);
        let mut matching = Matching {
            rules,
            claims,
            owners: vec![Vec::new(); rules.flags()],
            asked_by: vec![(NONE, 0); rules.flags()],
        };
        for claim in 0..matching.claims.len() as u32 {
            if !matching.satisfy(claim, &mut flood, budget)? {
                suspects.extend(of_kind(DoorKind::SmallLock).map(|(door, _)| door).take(MOST_SUSPECTS));
                break;
            }
        }
    }
    Some(suspects)
}

/// Gives each claim a small key in the reach of one of its two rooms, along augmenting paths.
struct Matching<'a> {
    rules: &'a Rules,
    claims: Vec<[u32; 2]>,
    /// The claims that hold the small keys of each flag.
    owners: Vec<Vec<u32>>,
    /// For each flag, the search that last came to it and the place in that search's queue of who asked.
    asked_by: Vec<(u32, usize)>,
}

impl Matching<'_> {
    fn satisfy(&mut self, claim: u32, flood: &mut Flood, budget: u64) -> Option<bool> {
        let Self { rules, claims, owners, asked_by } = self;
        // Each entry is a claim that could move, and the flag that it would give up.
        let mut queue: Vec<(u32, Flag)> = vec![(claim, NONE)];
        let mut next = 0;
        while let Some(&(mover, _)) = queue.get(next) {
            let mut spare = NONE;
            let mut look = |room: u32| {
                let Some(&flag) = rules.loot.get(room).last().filter(|&&flag| rules.small_keys[flag as usize] > 0)
                else {
                    return false;
                };
                if asked_by[flag as usize].0 != claim {
                    asked_by[flag as usize] = (claim, next);
                    if owners[flag as usize].len() < rules.small_keys[flag as usize] as usize {
                        spare = flag;
                    }
                    queue.extend(owners[flag as usize].iter().map(|&owner| (owner, flag)));
                }
                spare != NONE
            };
            if claims[mover as usize].iter().rev().any(|&room| flood.reach(room, &mut look)) {
                while spare != NONE {
                    let (mover, given_up) = queue[asked_by[spare as usize].1];
                    owners[spare as usize].push(mover);
                    owners
                        .get_mut(given_up as usize)
                        .into_iter()
                        .for_each(|owners| owners.retain(|&owner| owner != mover));
                    spare = given_up;
                }
                return Some(true);
            }
            (flood.work <= budget).then_some(())?;
            next += 1;
        }
        Some(false)
    }
}
