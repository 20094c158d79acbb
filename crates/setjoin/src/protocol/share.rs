//! The part of the result that one party has found.

use super::Role;
use alloc::{boxed::Box, vec::Vec};

/// Results that can be counted without being listed.
pub(super) trait Results {
    fn count(&self) -> u64;

    /// The first `most` results in ascending order, flat: i, j, … or i, item, j, …, where i numbers
    /// Alice's sets and j Bob's. Called only when the output is `pairs`.
    fn list(&self, most: usize) -> Vec<u32>;
}

/// Where a protocol has left the results. No result is in both shares.
pub(super) struct Share {
    pub holders: Holders,
    /// This party's results, if it is a holder.
    pub results: Option<Box<dyn Results>>,
}

/// Who has results to count. Both parties agree on it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holders {
    Only(Role),
    Both,
}

impl Share {
    pub fn of(holders: Holders, results: impl Results + 'static) -> Self {
        Self { holders, results: Some(Box::new(results)) }
    }

    /// The other party holds every result.
    pub fn none(me: Role) -> Self {
        Self { holders: Holders::Only(me.other()), results: None }
    }
}
