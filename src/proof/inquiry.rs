//! Proofs and reviews in slices, of levels and of graphs.

use super::meter::Meter;
use super::review::{self, Finding, REVIEW_WORK};
use super::{POSITIONS_WORK, Proof};
use crate::error::Locate;
use crate::level::{Level, Map};
use crate::{Design, Result, slices};
use std::pin::Pin;
use std::rc::Rc;

/// What a proof or a review may be told.
#[derive(Clone, Copy, Debug, serde::Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ProofOptions {
    /// How many times the usual work it may do before it gives up, from 1 to 1,000.
    pub effort: u32,
}

impl ProofOptions {
    pub(crate) const MOST_EFFORT: u32 = 1000;
}

impl Default for ProofOptions {
    fn default() -> Self {
        Self { effort: 1 }
    }
}

/// A proof or a review being made in slices, so that a caller can show progress, or drop it to cancel.
pub struct Inquiry<T> {
    meter: Rc<Meter>,
    expected: u64,
    work: Pin<Box<dyn Future<Output = T>>>,
    result: Option<T>,
}

impl<T> Inquiry<T> {
    fn new<Work>(
        ProofOptions { effort }: ProofOptions,
        usual: u64,
        begin: impl FnOnce(Rc<Meter>) -> Work,
    ) -> Result<Self>
    where
        Work: Future<Output = T> + 'static,
    {
        crate::recipe::check_range(effort, [1, ProofOptions::MOST_EFFORT]).at("effort").within("options")?;
        let meter = Rc::new(Meter::default());
        Ok(Self { work: Box::pin(begin(meter.clone())), meter, expected: usual * u64::from(effort), result: None })
    }

    /// Works for a millisecond or so. Returns the percentage of its budget that is spent, or `None` once it is done.
    pub fn advance(&mut self) -> Option<u32> {
        if self.result.is_none() {
            self.result = slices::advance(self.work.as_mut());
        }
        self.result.is_none().then(|| (100 * self.meter.done() / self.expected).min(99) as u32)
    }

    /// Does whatever work is left.
    pub fn finish(self) -> T {
        self.result.unwrap_or_else(|| slices::finish(self.work))
    }
}

impl Design {
    /// Begins its proof.
    pub fn proving(&self, options: ProofOptions) -> Result<Inquiry<Proof>> {
        let map = self.map().clone();
        Inquiry::new(options, POSITIONS_WORK, |meter| async move { super::prove(&map, options.effort, &meter).await })
    }

    /// Begins its review, which proves it on the way.
    pub fn reviewing(&self, options: ProofOptions) -> Result<Inquiry<(Proof, Vec<Finding>)>> {
        let design = self.clone();
        Inquiry::new(options, POSITIONS_WORK + REVIEW_WORK, |meter| async move {
            let proof = super::prove(design.map(), options.effort, &meter).await;
            let Map::Plan(plan) = design.map() else { return (proof, Vec::new()) };
            let findings = review::review(plan, &proof, options.effort, &meter).await;
            (proof, design.with_slips(plan, findings))
        })
    }

    /// Decides whether a player can get stuck.
    pub fn prove(&self) -> Proof {
        slices::finish(super::prove(self.map(), 1, &Meter::default()))
    }

    /// Says what is wrong with it, or may be, and why. A labyrinth has no findings.
    pub fn review(&self) -> Vec<Finding> {
        self.reviewing(ProofOptions::default()).map_or(Vec::new(), |inquiry| inquiry.finish().1)
    }
}

impl Level {
    /// As [`Design::review`].
    pub fn review(&self) -> Vec<Finding> {
        Design::from(self).review()
    }
}
