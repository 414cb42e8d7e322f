//! Proving that no order of play can lose a level. It reads only the level, and trusts no generator.

mod flood;
mod flow;
mod hunt;
mod search;
mod sets;
mod sweeps;
mod walker;

pub use flow::{Area, Flow};

use crate::graph::NONE;
use crate::level::{Level, Map, Maze};
use crate::rules::{Progress, Rules};
use flood::{Flood, SmallLocks};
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
#[derive(Clone, Debug, Serialize)]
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

impl Proof {
    fn new(route: Option<Vec<u32>>, trap: Option<Vec<u32>>, unreachable: Vec<u32>) -> Self {
        let trap = trap.filter(|_| route.is_some());
        let verdict = if trap.is_some() {
            Verdict::Trap
        } else if route.is_some() {
            Verdict::Safe
        } else {
            Verdict::Unwinnable
        };
        Self { verdict, route, trap, unreachable }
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
            Map::Plan(plan) => prove_rules(&Rules::new(plan)),
        }
    }
}

/// Every passage leads both ways, so a labyrinth has no traps.
fn prove_maze(maze: &Maze) -> Proof {
    let (distances, mut unreachable) = (maze.distances(maze.goal), Vec::new());
    let winnable = distances[maze.start as usize] != NONE;
    let route =
        winnable.then(|| std::iter::successors(Some(maze.start), |&cell| maze.nearer(&distances, cell)).collect());
    for (cell, &distance) in if winnable { distances } else { maze.distances(maze.start) }.iter().enumerate() {
        if distance == NONE {
            unreachable.push(cell as u32);
        }
    }
    Proof::new(route, None, unreachable)
}

/// In doors looked at. It is counted, not timed, so that a verdict is the same everywhere.
fn budget(rules: &Rules) -> u64 {
    3_000_000 + 20 * rules.gates.len() as u64
}

/// With so few flags, searching is quick and shows the shortest way into a trap.
const FEW_FLAGS: usize = 10;

fn prove_rules(rules: &Rules) -> Proof {
    let (play, mut hope) = (Progress::new(rules), Flood::new(rules));
    hope.hope(&play, SmallLocks::Open);
    let rooms = 0..rules.rooms as u32;
    let beyond_hope = rooms.clone().filter(|&room| !hope.reached(room)).collect();
    match sweeps::suspects(rules, &hope, budget(rules)).as_deref() {
        Some([]) if !hope.reached(rules.goal) => return Proof::new(None, None, beyond_hope),
        Some([]) => {
            let mut walker = Walker::new(rules, play.clone(), budget(rules));
            if walker.reach(rules.goal, &hope) == Some(true) {
                return Proof::new(Some(walker.route), None, beyond_hope);
            }
        }
        Some(suspects) if rules.flags() > FEW_FLAGS => {
            if let Some([route, trap]) = hunt::hunt(rules, &hope, suspects, budget(rules)) {
                return Proof::new(Some(route), Some(trap), beyond_hope);
            }
        }
        _ => {}
    }
    let mut search = Search::new(rules, &play);
    let exact = search.explore(false).and_then(|()| {
        let (route, trap) = (search.shortest_win(), search.shortest_loss());
        search.play_on(hope.order.len())?;
        Some(Proof::new(route, trap, rooms.filter(|&room| !search.entered[room as usize]).collect()))
    });
    exact.unwrap_or(Proof { verdict: Verdict::Undecided, route: None, trap: None, unreachable: beyond_hope })
}

/// The doors of a winning walk from where a play stands, if one can be found.
pub(crate) fn way_on(rules: &Rules, play: &Progress) -> Option<Vec<u32>> {
    let (mut hope, mut walker) = (Flood::new(rules), Walker::new(rules, play.clone(), budget(rules)));
    hope.hope(play, SmallLocks::Open);
    hope.reached(rules.goal).then_some(())?;
    if walker.reach(rules.goal, &hope) == Some(true) {
        return Some(walker.route);
    }
    let mut search = Search::new(rules, play);
    search.explore(true)?;
    search.shortest_win()
}
