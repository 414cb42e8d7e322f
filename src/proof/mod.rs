//! Proving that no order of play can lose a level. It reads only the level, and trusts no generator.

mod flood;
mod flow;
mod hunt;
mod inquiry;
mod landmarks;
mod loss;
mod meter;
mod position;
mod review;
mod search;
mod sets;
mod sweeps;
mod walker;
mod witness;

pub use flow::{Area, Flow};
pub use inquiry::{Inquiry, ProofOptions};
pub use review::{Finding, FindingCode};

use crate::access::{Access, Progress};
use crate::id::{DoorId, Id, RoomId};
use crate::level::{Level, Map, Maze, Plan, Wave};
use crate::slices;
use flood::Flood;
use landmarks::Landmarks;
use loss::LossSearch;
use meter::{Budgeted, Meter, OverBudget};
use position::{Exploration, Holding, Next, Position, Shunned};
use schemars::JsonSchema;
use search::Search;
use serde::Serialize;
use walker::Walker;
use witness::{Claim, Witness};

words! {
    /// What a proof found.
    pub enum Verdict {
        /// The goal can be reached, and no play before reaching it can make it unreachable.
        Safe = "safe",
        /// The goal can be reached, but some play loses it for good.
        Trap = "trap",
        /// No play reaches the goal.
        Unwinnable = "unwinnable",
        /// The search budget ran out.
        Undecided = "undecided",
    }
}

/// A verdict with its evidence. In a labyrinth the lists hold cells.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Proof {
    /// What was found.
    pub verdict: Verdict,
    /// The doors of a winning walk, in order. An undecided proof has one if it found one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Vec<u32>>,
    /// The doors of a play that loses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trap: Option<Vec<u32>>,
    /// The rooms that no play enters, ascending; if the budget ran out, those known so far.
    pub unreachable: Vec<u32>,
}

/// A play that wins and a play that loses, where there are such.
#[derive(Default)]
struct Evidence {
    route: Option<Vec<DoorId>>,
    trap: Option<Vec<DoorId>>,
}

fn numbers(doors: Vec<DoorId>) -> Vec<u32> {
    doors.iter().map(|door| door.0).collect()
}

impl Evidence {
    fn into_proof(self, unreachable: Vec<u32>) -> Proof {
        let (verdict, route, trap) = match (self.route, self.trap) {
            (None, _) => (Verdict::Unwinnable, None, None),
            (Some(route), None) => (Verdict::Safe, Some(numbers(route)), None),
            (Some(route), Some(trap)) => (Verdict::Trap, Some(numbers(route)), Some(numbers(trap))),
        };
        Proof { verdict, route, trap, unreachable }
    }
}

impl Level {
    /// Decides whether a player can get stuck.
    ///
    /// ```
    /// let level = clew::generate(r#"{ "generator": "dungeon" }"#)?;
    /// assert_eq!(level.prove().verdict, clew::Verdict::Safe);
    /// # Ok::<(), clew::Error>(())
    /// ```
    pub fn prove(&self) -> Proof {
        slices::finish(prove(self.map(), 1, &Meter::default()))
    }
}

async fn prove(map: &Map, effort: u32, meter: &Meter) -> Proof {
    match map {
        Map::Maze(maze) => prove_maze(maze).await,
        Map::Plan(plan) => prove_rooms(&Access::new(plan), effort, meter).await,
    }
}

/// Every passage leads both ways, so a labyrinth has no traps.
async fn prove_maze(maze: &Maze) -> Proof {
    let cut_off = |wave: &Wave| {
        let cells = if wave.reached < maze.walls.len() { maze.walls.len() as u32 } else { 0 };
        (0..cells).filter(|&cell| !wave.reaches(cell)).collect()
    };
    let from_goal = maze.wave_from_goal().await;
    slices::pause().await;
    match from_goal.way_from(maze, maze.start) {
        Some(route) => {
            Proof { verdict: Verdict::Safe, route: Some(route), trap: None, unreachable: cut_off(from_goal) }
        }
        None => Evidence::default().into_proof(cut_off(&Wave::new(maze, maze.start, &mut []).await)),
    }
}

/// For the quick methods, in doors looked at.
fn budget(access: &Access) -> u64 {
    3_000_000 + 20 * access.doors.len() as u64
}

/// What deciding from positions may take at an effort of 1: about half a second.
const POSITIONS_WORK: u64 = 50_000_000;
/// What shortening a play may take.
const SHORTENING_WORK: u64 = 3_000_000;
/// With so few flags, searching is quick and shows the shortest way into a trap.
const FEW_FLAGS: usize = 6;
/// With so many, playing straight into each suspect door is worth a try first.
const MANY_FLAGS: usize = 50;

fn rooms_without(access: &Access, is_in: &dyn Fn(RoomId) -> bool) -> Vec<u32> {
    access.rooms().filter(|&room| !is_in(room)).map(|room| room.0).collect()
}

async fn prove_rooms(access: &Access, effort: u32, meter: &Meter) -> Proof {
    slices::pause().await;
    let play = Progress::new(access);
    let hope = Flood::hopeful(access, &play);
    let beyond_hope = rooms_without(access, &|room| hope.reached(room));
    if let Ok(evidence) = without_search(access, &play, &hope).await {
        return evidence.into_proof(beyond_hope);
    }
    let verdict = if hope.reached(access.goal) { Verdict::Undecided } else { Verdict::Unwinnable };
    let mut proof = Proof { verdict, route: None, trap: None, unreachable: beyond_hope };
    if access.flag_count() > FEW_FLAGS && !access.has_twins_that_open() {
        let work = POSITIONS_WORK * u64::from(effort);
        if from_positions(access, &play, &hope, work, meter, &mut proof).await.is_ok() {
            return proof;
        }
    }
    // Few states may yet make many positions, or a level too large for them.
    let mut search = Search::new(access, &play, meter);
    match search.decide(hope.order.len()).await {
        Ok(evidence) => evidence.into_proof(rooms_without(access, &|room| search.entered[room])),
        Err(OverBudget) => {
            if proof.route.is_none() {
                proof.route = walk_to_goal(access, &play, &hope).await.map(numbers);
            }
            proof
        }
    }
}

/// Fills in each part of a proof as it is found.
async fn from_positions(
    access: &Access,
    play: &Progress,
    hope: &Flood<'_>,
    work: u64,
    meter: &Meter,
    proof: &mut Proof,
) -> Budgeted<()> {
    let began = meter.done();
    let allow_the_rest = || meter.allow(work.saturating_sub(meter.done() - began));
    if proof.verdict == Verdict::Undecided {
        meter.allow(work);
        proof.route = winning_walk(access, play, hope, meter).await?.map(numbers);
    }
    allow_the_rest();
    if proof.route.is_none() {
        proof.verdict = Verdict::Unwinnable;
    } else {
        let drops = loss::drops(access, &Landmarks::new(access, hope, meter).await?, meter).await?;
        let mut search = LossSearch::new(access, access.goal, meter);
        let lost = search.run(&drops).await?;
        proof.verdict = if lost.is_some() { Verdict::Trap } else { Verdict::Safe };
        if let Some(mut lost) = lost {
            meter.allow(SHORTENING_WORK);
            _ = lost.shorten(access, play, Claim::Loses(&mut search.seeker), meter).await;
            proof.trap = Some(numbers(lost.doors(access, play, None)));
            allow_the_rest();
        }
    }

    let mut entered = fixedbitset::FixedBitSet::with_capacity(access.room_count);
    let mut visit = |position: &Position| {
        entered.union_with(position.range());
        if entered.count_ones(..) == hope.order.len() { Next::Stop } else { Next::GoOn }
    };
    Exploration::new(access.start, Holding::of(access, []), &Shunned::nothing(access), meter, &mut visit).await?;
    proof.unreachable = rooms_without(access, &|room| entered.contains(room.index()));
    Ok(())
}

/// The doors of a winning walk from where a play stands; `None` if there is none.
async fn winning_walk(
    access: &Access,
    play: &Progress,
    hope: &Flood<'_>,
    meter: &Meter,
) -> Budgeted<Option<Vec<DoorId>>> {
    if let Some(route) = walk_to_goal(access, play, hope).await {
        return Ok(Some(route));
    }
    let Some(mut win) = Witness::of_win(access, play, meter).await? else { return Ok(None) };
    meter.allow(SHORTENING_WORK);
    _ = win.shorten(access, play, Claim::Reaches(access.goal), meter).await;
    let mut walk = play.clone();
    let mut doors = win.doors(access, play, Some(access.goal));
    // On its way to something else, it may pass through the goal.
    let won_at = doors.iter().position(|&door| {
        walk.go(access, door);
        walk.now.room == access.goal
    });
    doors.truncate(won_at.map_or(doors.len(), |index| index + 1));
    Ok(Some(doors))
}

/// The quick methods. When one answers, the rooms of `hope` are exactly those that some play enters.
async fn without_search(access: &Access, play: &Progress, hope: &Flood<'_>) -> Budgeted<Evidence> {
    let suspects = sweeps::suspects(access, hope, budget(access))?;
    slices::pause().await;
    if !suspects.is_empty() {
        let is_worth_hunting = access.flag_count() > MANY_FLAGS;
        return if is_worth_hunting {
            hunt::hunt(access, hope, &suspects, budget(access)).await
        } else {
            Err(OverBudget)
        };
    }
    if !hope.reached(access.goal) {
        return Ok(Evidence::default());
    }
    let route = walk_to_goal(access, play, hope).await.ok_or(OverBudget)?;
    Ok(Evidence { route: Some(route), trap: None })
}

async fn walk_to_goal(access: &Access, play: &Progress, hope: &Flood<'_>) -> Option<Vec<DoorId>> {
    let mut walker = Walker::new(access, play.clone(), budget(access));
    matches!(walker.walk_to(access.goal, hope).await, Ok(true)).then_some(walker.route)
}

/// A play that is lost at this door, if walking straight into it shows one.
pub(crate) fn loss_at(plan: &Plan, door: DoorId) -> Option<Vec<u32>> {
    let access = &Access::new(plan);
    let hope = Flood::hopeful(access, &Progress::new(access));
    let mut walker = Walker::new(access, Progress::new(access), budget(access));
    let trap = slices::finish(hunt::spring(access, &mut walker, &hope, &[door], budget(access))).ok()?.trap?;
    (trap.last() == Some(&door)).then(|| numbers(trap))
}

/// The doors of a winning walk from where a play stands, if one can be found.
pub(crate) fn way_on(access: &Access, play: &Progress) -> Option<Vec<DoorId>> {
    let hope = Flood::hopeful(access, play);
    if !hope.reached(access.goal) {
        return None;
    }
    let meter = Meter::default();
    meter.allow(POSITIONS_WORK / 4);
    if !access.has_twins_that_open()
        && let Ok(walk) = slices::finish(winning_walk(access, play, &hope, &meter))
    {
        return walk;
    }
    slices::finish(walk_to_goal(access, play, &hope))
        .or_else(|| slices::finish(Search::new(access, play, &meter).first_win()).ok()?)
}
