//! How much a proof may work. Work is counted, not timed, so that a verdict is the same on every machine.

use std::cell::Cell;

/// In doors looked at: about a millisecond's worth.
pub const SLICE: u64 = 100_000;

/// A method has done as much work as it may, and has no answer.
pub struct OverBudget;

pub type Budgeted<T> = Result<T, OverBudget>;

#[derive(Default)]
pub struct Meter {
    done: Cell<u64>,
    allowed: Cell<u64>,
    paused_at: Cell<u64>,
}

impl Meter {
    /// Allows so much from now on, whatever was left.
    pub fn allow(&self, work: u64) {
        self.allowed.set(self.done.get() + work);
    }

    pub fn left(&self) -> usize {
        usize::try_from(self.allowed.get().saturating_sub(self.done.get())).unwrap_or(usize::MAX)
    }

    pub fn done(&self) -> u64 {
        self.done.get()
    }

    /// Counts work that has a budget of its own.
    pub async fn note(&self, work: u64) {
        self.done.set(self.done.get() + work);
        if self.done.get() >= self.paused_at.get() + SLICE {
            self.paused_at.set(self.done.get());
            crate::slices::pause().await;
        }
    }

    pub async fn spend(&self, work: usize) -> Budgeted<()> {
        self.note(work as u64).await;
        if self.done.get() <= self.allowed.get() { Ok(()) } else { Err(OverBudget) }
    }
}
