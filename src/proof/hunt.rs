//! Finding a trap in a level with too many states to search, by playing straight into each suspect door.

use super::flood::{Flood, SmallLocks};
use super::walker::Walker;
use crate::graph::NONE;
use crate::rules::{Passage, Progress, Rules};

/// A winning play and a losing one. They count only if plays were also seen to enter every room of `hope`, since
/// a proof's `unreachable` has to be exact.
pub fn hunt(rules: &Rules, hope: &Flood, suspects: &[u32], budget: u64) -> Option<[Vec<u32>; 2]> {
    let mut walker = Walker::new(rules, Progress::new(rules), budget);
    let (outset, mut flood) = (walker.play.now, Flood::new(rules));
    let (mut route, mut trap) = (None, None);
    for &door in suspects {
        let (gate, near) = (&rules.gates[door as usize], rules.gates[door as usize].ends[0]);
        if walker.reach(near, hope)? && !walker.play.now.won && walker.play.passage(gate, near) != Passage::Refused {
            walker.go(door);
            let (play, sprung) = (walker.play.clone(), walker.route.len());
            flood.hope(&play, SmallLocks::Open);
            if walker.reach(rules.goal, &flood)? {
                route.get_or_insert_with(|| walker.route.clone());
            } else {
                let lost_at_once = !flood.reached(rules.goal) || is_penniless(rules, &play, &mut flood);
                trap = Some(walker.route[..if lost_at_once { sprung } else { walker.route.len() }].to_vec());
            }
        }
        walker.play.rewind(outset);
        walker.route.clear();
        if trap.is_some() || flood.work > budget / 4 {
            break;
        }
    }
    let trap = trap?;
    // A careful player gathers all that lies this side of the suspects, then tries each of them in turn.
    walker.shunned = suspects;
    if walker.reach(rules.goal, hope)? {
        route = Some(walker.route.clone());
    }
    for risked in 0..=suspects.len() {
        walker.shunned = suspects;
        walker.reach(NONE, hope)?;
        let (gathered, length) = (walker.play.now, walker.route.len());
        walker.shunned = &suspects[risked..];
        if route.is_none() && walker.reach(rules.goal, hope)? {
            route = Some(walker.route.clone());
        }
        walker.reach(NONE, hope)?;
        walker.play.rewind(gathered);
        walker.route.truncate(length);
    }
    hope.order.iter().all(|&room| walker.entered[room as usize]).then_some([route?, trap])
}

/// Whether a play has no small key, can get none, and cannot win without one.
fn is_penniless(rules: &Rules, play: &Progress, flood: &mut Flood) -> bool {
    flood.hope(play, SmallLocks::Shut);
    let mut loot = flood.order.iter().flat_map(|&room| rules.loot.get(room));
    play.now.small_keys == 0
        && !flood.reached(rules.goal)
        && loot.all(|&flag| play.has(flag) || rules.small_keys[flag as usize] == 0)
}
