//! From a graph to slots: a draft of each part, pulled together, and the parts side by side.

use super::board::Board;
use super::network::Network;
use super::{Slots, draft, embedding};
use crate::grid::Cell;
use crate::rng::Rng;
use crate::slices::pause;

/// How many times the board is looked at as it cools, each a step to watch.
pub const ROUNDS: usize = 12;
/// A round squeezes and shakes so many times.
const TURNS: usize = 4;
const FIRST_WARMTH: usize = 246;
const LAST_WARMTH: usize = 175;
/// In spots tried, for one turn. Only rooms nested very deep have enough slots to reach it.
const MOST_SHAKING: usize = 4_000_000;
/// In spots tried: about a millisecond's worth.
const SLICE: usize = 60_000;
/// A part of up to so many rooms is laid out so many times, and the tightest is kept.
const SMALL_PART: usize = 100;
const ATTEMPTS: usize = 3;

/// The draft, and the slots after each round.
pub async fn lay_out(network: &Network, rng: &mut Rng, report: &(dyn Fn(usize) + Sync)) -> Vec<Slots> {
    let mut stages = vec![vec![Vec::new(); network.sizes.len()]; ROUNDS + 1];
    let mut parts = Vec::new();
    let mut rooms_done = 0;
    for (part, rooms) in network.parts() {
        let progress = |percent: usize| report((100 * rooms_done + percent * rooms.len()) / network.sizes.len());
        let own = lay_out_part(&part, rng, &progress).await;
        rooms_done += rooms.len();
        parts.push((own, rooms));
    }
    for (round, stage) in stages.iter_mut().enumerate() {
        let boxes: Vec<[Cell; 2]> =
            parts.iter().map(|(own, _)| Cell::bounds(own[round].iter().flatten().copied())).collect();
        for ((own, rooms), shift) in parts.iter().zip(side_by_side(&boxes)) {
            for (slots, &room) in own[round].iter().zip(rooms) {
                stage[room] = slots.iter().map(|&slot| slot + shift).collect();
            }
        }
    }
    stages
}

/// How far to move each box so that they stand in rows, a slot apart.
fn side_by_side(boxes: &[[Cell; 2]]) -> Vec<Cell> {
    let size = |&[low, high]: &[Cell; 2]| high - low + Cell(2, 2);
    let widest = (3 * boxes.iter().map(size).map(|Cell(x, y)| x * y).sum::<i32>()).isqrt();
    let mut at = Cell(0, 0);
    let mut bottom = 0;
    let mut shifts = Vec::new();
    for bounds in boxes {
        if at.0 > 0 && at.0 + size(bounds).0 > widest && boxes.len() > 3 {
            at = Cell(0, bottom);
        }
        shifts.push(at - bounds[0]);
        bottom = bottom.max(at.1 + size(bounds).1);
        at.0 += size(bounds).0;
    }
    shifts
}

async fn lay_out_part(part: &Network, rng: &mut Rng, report: &(dyn Fn(usize) + Sync)) -> Vec<Slots> {
    let rooms = part.sizes.len();
    let attempts = if rooms <= SMALL_PART { ATTEMPTS } else { 1 };
    let mut work = 0;
    let mut best = (i32::MAX, Vec::new());
    for attempt in 0..attempts {
        let (rotations, root) = embedding::arrange(part, rng);
        let mut stages = vec![draft::draft(part, &rotations, root)];
        let mut board = Board::new(part, &stages[0], &[], 2 + rooms.isqrt());
        for round in 0..ROUNDS {
            let warmth = if round + 1 == ROUNDS {
                0
            } else {
                FIRST_WARMTH - (FIRST_WARMTH - LAST_WARMTH) * round / (ROUNDS - 2)
            };
            for _ in 0..TURNS {
                work += board.squeeze(rng);
                for _ in 0..(20 + rooms / 2).min(MOST_SHAKING / board.used()) {
                    board.shake(board.used(), warmth as u32, rng);
                    work += board.used();
                    if work > SLICE {
                        work = 0;
                        pause().await;
                    }
                }
            }
            stages.push(board.slots());
            report(100 * (attempt * ROUNDS + round) / (attempts * ROUNDS));
        }
        if board.cost() < best.0 {
            best = (board.cost(), stages);
        }
        if best.0 == 0 {
            break;
        }
    }
    best.1
}
