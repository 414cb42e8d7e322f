//! Proving that no order of play can lose a level. It reads only the level, and trusts no generator.

mod flood;
mod flow;
mod hunt;
mod search;
mod sets;
mod sweeps;
mod walker;

pub use flow::{Area, Flow};

use crate::access::{Access, Progress};
use crate::graph::UNREACHED;
use crate::id::{DoorId, RoomId};
use crate::level::{Level, Map, Maze, Plan};
use flood::Flood;
use schemars::JsonSchema;
use search::Search;
use serde::Serialize;
use walker::Walker;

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
    /// The doors of a winning walk, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<Vec<u32>>,
    /// The doors of a play that loses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trap: Option<Vec<u32>>,
    /// The rooms that no play enters, ascending; when undecided, those known so far.
    pub unreachable: Vec<u32>,
}

/// A method has done as much work as it may, and has no answer.
struct OverBudget;

type Budgeted<T> = Result<T, OverBudget>;

/// A play that wins and a play that loses, where there are such.
#[derive(Default)]
struct Evidence {
    route: Option<Vec<DoorId>>,
    trap: Option<Vec<DoorId>>,
}

impl Evidence {
    fn into_proof(self, unreachable: Vec<u32>) -> Proof {
        let numbers = |doors: Vec<DoorId>| Some(doors.iter().map(|door| door.0).collect());
        let (verdict, route, trap) = match (self.route, self.trap) {
            (None, _) => (Verdict::Unwinnable, None, None),
            (Some(route), None) => (Verdict::Safe, numbers(route), None),
            (Some(route), Some(trap)) => (Verdict::Trap, numbers(route), numbers(trap)),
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
        match self.map() {
            Map::Maze(maze) => prove_maze(maze),
            Map::Plan(plan) => prove_rooms(&Access::new(plan)),
        }
    }
}

/// Every passage leads both ways, so a labyrinth has no traps.
fn prove_maze(maze: &Maze) -> Proof {
    let mut distances = maze.distances(maze.goal);
    let mut proof = Evidence::default().into_proof(Vec::new());
    if distances[maze.start as usize] == UNREACHED {
        distances = maze.distances(maze.start);
    } else {
        proof.verdict = Verdict::Safe;
        proof.route = Some(std::iter::successors(Some(maze.start), |&cell| maze.nearer(&distances, cell)).collect());
    }
    proof.unreachable = (0..distances.len() as u32).filter(|&cell| distances[cell as usize] == UNREACHED).collect();
    proof
}

/// In doors looked at. It is counted, not timed, so that a verdict is the same everywhere.
fn budget(access: &Access) -> u64 {
    3_000_000 + 20 * access.doors.len() as u64
}

/// With so few flags, searching is quick and shows the shortest way into a trap.
const FEW_FLAGS: usize = 10;

fn prove_rooms(access: &Access) -> Proof {
    let play = Progress::new(access);
    let hope = Flood::hopeful(access, &play);
    let rooms_without = |is_in: &dyn Fn(RoomId) -> bool| -> Vec<u32> {
        access.rooms().filter(|&room| !is_in(room)).map(|room| room.0).collect()
    };
    let beyond_hope = rooms_without(&|room| hope.reached(room));
    if let Ok(evidence) = without_search(access, &play, &hope) {
        return evidence.into_proof(beyond_hope);
    }
    let mut search = Search::new(access, &play);
    match search.decide(hope.order.len()) {
        Ok(evidence) => evidence.into_proof(rooms_without(&|room| search.entered[room])),
        Err(OverBudget) => Proof { verdict: Verdict::Undecided, route: None, trap: None, unreachable: beyond_hope },
    }
}

/// The quick methods. When one answers, the rooms of `hope` are exactly those that some play enters.
fn without_search(access: &Access, play: &Progress, hope: &Flood) -> Budgeted<Evidence> {
    let suspects = sweeps::suspects(access, hope, budget(access))?;
    if !suspects.is_empty() {
        let is_worth_hunting = access.flag_count() > FEW_FLAGS;
        return if is_worth_hunting { hunt::hunt(access, hope, &suspects, budget(access)) } else { Err(OverBudget) };
    }
    if !hope.reached(access.goal) {
        return Ok(Evidence::default());
    }
    let route = walk_to_goal(access, play, hope).ok_or(OverBudget)?;
    Ok(Evidence { route: Some(route), trap: None })
}

fn walk_to_goal(access: &Access, play: &Progress, hope: &Flood) -> Option<Vec<DoorId>> {
    let mut walker = Walker::new(access, play.clone(), budget(access));
    matches!(walker.walk_to(access.goal, hope), Ok(true)).then_some(walker.route)
}

/// A play that is lost at this door, if walking straight into it shows one.
pub(crate) fn loss_at(plan: &Plan, door: DoorId) -> Option<Vec<u32>> {
    let access = &Access::new(plan);
    let hope = Flood::hopeful(access, &Progress::new(access));
    let mut walker = Walker::new(access, Progress::new(access), budget(access));
    let trap = hunt::spring(access, &mut walker, &hope, &[door], budget(access)).ok()?.trap?;
    (trap.last() == Some(&door)).then(|| trap.iter().map(|door| door.0).collect())
}

/// The doors of a winning walk from where a play stands, if one can be found.
pub(crate) fn way_on(access: &Access, play: &Progress) -> Option<Vec<DoorId>> {
    let hope = Flood::hopeful(access, play);
    if !hope.reached(access.goal) {
        return None;
    }
    walk_to_goal(access, play, &hope).or_else(|| Search::new(access, play).first_win().ok()?)
}
