//! Finding a trap in a level with too many states to search, by playing straight into each suspect door.

use super::flood::{Flood, SmallLocks};
use super::walker::Walker;
use super::{Budgeted, Evidence, OverBudget};
use crate::access::{Access, Hand, Pass, Progress};
use crate::id::DoorId;

/// A winning play and a losing one. They count only if plays were also seen to enter every room of `hope`, since
/// a proof's `unreachable` has to be exact.
pub async fn hunt(access: &Access, hope: &Flood<'_>, suspects: &[DoorId], budget: u64) -> Budgeted<Evidence> {
    let mut walker = Walker::new(access, Progress::new(access), budget);
    let mut found = spring(access, &mut walker, hope, suspects, budget).await?;
    if found.trap.is_none() {
        return Err(OverBudget);
    }
    // A careful player gathers all that lies this side of the suspects, then tries each of them in turn.
    walker.shunned = suspects;
    if walker.walk_to(access.goal, hope).await? {
        found.route = Some(walker.route.clone());
    }
    for risked in 0..=suspects.len() {
        walker.shunned = suspects;
        walker.gather_all()?;
        let gathered = walker.mark();
        walker.shunned = &suspects[risked..];
        if found.route.is_none() && walker.walk_to(access.goal, hope).await? {
            found.route = Some(walker.route.clone());
        }
        walker.gather_all()?;
        walker.rewind(gathered);
    }
    let is_exact = hope.order.iter().all(|&room| walker.entered[room]);
    if is_exact && found.route.is_some() { Ok(found) } else { Err(OverBudget) }
}

/// Walks through each suspect and tries to win from there, until that fails.
pub(super) async fn spring(
    access: &Access,
    walker: &mut Walker<'_>,
    hope: &Flood<'_>,
    suspects: &[DoorId],
    budget: u64,
) -> Budgeted<Evidence> {
    let outset = walker.mark();
    let mut flood = Flood::new(access);
    let mut found = Evidence::default();
    for &door in suspects {
        let near = access.doors[door].ends[0];
        if walker.walk_to(near, hope).await?
            && !walker.play.now.won
            && access.pass(door, near, &walker.play) != Pass::Refused
        {
            walker.go(door);
            let play = walker.play.clone();
            let sprung = walker.route.len();
            flood.spread_from(&play, SmallLocks::Open);
            if walker.walk_to(access.goal, &flood).await? {
                found.route.get_or_insert_with(|| walker.route.clone());
            } else {
                let is_lost_at_once = !flood.reached(access.goal) || is_penniless(access, &play, &mut flood);
                found.trap = Some(walker.route[..if is_lost_at_once { sprung } else { walker.route.len() }].to_vec());
            }
        }
        walker.rewind(outset);
        if found.trap.is_some() || flood.work > budget / 4 {
            break;
        }
    }
    Ok(found)
}

/// Whether a play has no small key, can get none, and cannot win without one.
fn is_penniless(access: &Access, play: &Progress, flood: &mut Flood) -> bool {
    flood.spread_from(play, SmallLocks::Shut);
    let mut loot = flood.order.iter().flat_map(|&room| access.loot.get(room));
    !play.has_small_key()
        && !flood.reached(access.goal)
        && loot.all(|&flag| play.has(flag) || access.small_keys[flag] == 0)
}
