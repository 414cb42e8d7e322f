//! The verdict on what is shown, and the step to blame for it.

use super::Viewer;
use crate::Design;
use crate::id::{DoorId, Id};
use crate::level::{Door, Level};
use crate::proof::{self, Inquiry, Proof, ProofOptions, Verdict};
use crate::text::counted;
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct Judgement {
    verdict: Verdict,
    /// The verdict in a few words.
    label: String,
    text: String,
    /// Whether there is nothing to warn of.
    flawless: bool,
    /// The step that made the level unsafe, or made the marked door a trap.
    culprit: Option<u32>,
}

/// A step that was blamed, with a play there that is lost at the same door as the one that was marked.
pub(super) struct Blame {
    step: u32,
    trap: Vec<u32>,
}

/// The door where a proof's losing play is lost.
pub(super) fn fatal_door(proof: &Proof) -> Option<DoorId> {
    proof.trap.as_ref()?.last().map(|&door| DoorId(door))
}

/// A play of a level that is lost at its own copy of this door.
fn loss_at(level: &Level, marked: &Door) -> Option<Vec<u32>> {
    let plan = level.plan()?;
    let door = DoorId::at(plan.doors.iter().position(|door| (door.ends(), door.kind) == (marked.ends(), marked.kind))?);
    proof::loss_at(plan, door).or_else(|| level.prove().trap.filter(|trap| trap.last() == Some(&door.0)))
}

/// A step up to `last` that has a fault which the one before it lacks. `last` has it.
fn first_faulty(last: u32, is_faulty: &dyn Fn(u32) -> bool) -> u32 {
    if is_faulty(0) {
        return 0;
    }
    let mut sound = 0;
    let mut faulty = last;
    // Doubling first finds an early fault while the dungeon is still small and quick to judge.
    let mut stride = 1;
    while sound + 1 < faulty {
        let probe = (sound + stride).min(sound.midpoint(faulty));
        if is_faulty(probe) {
            faulty = probe;
        } else {
            sound = probe;
        }
        stride = stride.saturating_mul(2);
    }
    faulty
}

impl Viewer {
    /// Works on the proof for a millisecond or so. Returns the percentage of its budget that is spent, or `None` once it is done.
    pub fn prove_on(&mut self) -> Option<u32> {
        if self.proof.is_some() {
            return None;
        }
        if self.inquiry.is_none() {
            self.inquiry = Design::from(&self.shown).proving(ProofOptions { effort: self.effort }).ok();
        }
        self.inquiry.as_mut()?.advance()
    }

    pub fn give_up(&mut self) {
        if self.inquiry.take().is_some() {
            self.proof = Some(Proof { verdict: Verdict::Undecided, route: None, trap: None, unreachable: Vec::new() });
            self.effort = (self.effort / 10).max(1);
        }
    }

    pub fn try_harder(&mut self) {
        self.effort = (self.effort * 10).min(ProofOptions::MOST_EFFORT);
        self.proof = None;
    }

    /// The proof of the step that is shown.
    pub fn proof(&mut self) -> &Proof {
        self.proof.get_or_insert_with(|| {
            let mut proof = self.inquiry.take().map_or_else(|| self.shown.prove(), Inquiry::finish);
            // Only these put anything on the map.
            self.stale |= proof.trap.is_some() || !proof.unreachable.is_empty();
            if let Some(blame) = self.blame.as_ref().filter(|blame| blame.step == self.step && proof.trap.is_some()) {
                proof.trap = Some(blame.trap.clone());
            }
            proof
        })
    }

    pub fn judge(&mut self) -> Judgement {
        let proof = self.proof().clone();
        let fatal = fatal_door(&proof).map(|door| self.shown.doors()[door].clone());
        let mut text = match (proof.verdict, &fatal) {
            (Verdict::Safe, _) => "No order of play can get stuck.".to_owned(),
            (Verdict::Trap, Some(door)) if door.ends().iter().any(|&room| self.shown.rooms()[room].name.is_some()) => {
                let [from, to] =
                    door.ends().map(|room| self.shown.plan().map(|plan| plan.room_in_words(room)).unwrap_or_default());
                format!(
                    "It can be won, but a play that takes the marked door, between {from} and {to}, is lost for good."
                )
            }
            (Verdict::Trap, Some(door)) => format!(
                "It can be won, but a play that takes the marked {} door, between rooms {} and {}, is lost for good.",
                door.kind.word(),
                door.from,
                door.to
            ),
            (Verdict::Undecided, _) => "It has too many ways to play for the work allowed.".into(),
            _ => "No play reaches the goal.".into(),
        };
        let unreachable = proof.unreachable.len();
        let (part, parts) =
            self.shown.maze().map_or(("room", self.shown.rooms().len()), |maze| ("cell", maze.walls.len()));
        if unreachable > 0 {
            text += &format!(" Out of reach: {unreachable} of its {}.", counted(parts, part));
        }
        let label = match proof.verdict {
            Verdict::Safe if unreachable > 0 => format!("⚠ {} out of reach", counted(unreachable, part)),
            Verdict::Safe => "✓ Proved safe".into(),
            Verdict::Trap => "⚠ Watch the trap".into(),
            Verdict::Unwinnable => "✕ Unwinnable".into(),
            Verdict::Undecided => "? Undecided: try harder".into(),
        };
        let is_safe = proof.verdict == Verdict::Safe;
        let has_fault = matches!(proof.verdict, Verdict::Trap | Verdict::Unwinnable);
        let culprit = (has_fault && self.level.steps() > 0 && self.level.traits().steps_change_play)
            .then(|| self.culprit(fatal.as_ref()));
        Judgement { verdict: proof.verdict, label, text, flawless: is_safe && unreachable == 0, culprit }
    }

    fn culprit(&mut self, marked: Option<&Door>) -> u32 {
        let Some(marked) = marked else {
            let is_unsafe = |step| self.level.at(step).is_ok_and(|level| level.prove().verdict != Verdict::Safe);
            return first_faulty(self.step, &is_unsafe);
        };
        let loss = |step| loss_at(&self.level.at(step).ok()?, marked);
        let step = first_faulty(self.step, &|step| loss(step).is_some());
        self.blame = loss(step).map(|trap| Blame { step, trap });
        step
    }
}
