//! The part of the result that one party has found.

use super::Role;
use super::part::without;
use alloc::{boxed::Box, rc::Rc, vec::Vec};

/// Results that can be counted without being listed.
pub(super) trait Results {
    fn count(&self) -> u64;

    /// The first `most` results in ascending order, flat: i, j, … or i, item, j, …, where i numbers
    /// Alice's sets and j Bob's. Called only when the output is `pairs`.
    fn list(&self, most: usize) -> Vec<u32>;

    /// A block that holds every result, and its pairs that are not results: a shorter list when most are.
    fn complement(&self) -> Option<(Block, Box<dyn Results>)> {
        None
    }
}

/// Every pair of some of Alice's sets and some of Bob's, each given by its place in the list.
pub(super) struct Block {
    pub alice: Rc<Vec<u32>>,
    pub bob: Rc<Vec<u32>>,
}

impl Block {
    pub fn area(&self) -> u64 {
        self.alice.len() as u64 * self.bob.len() as u64
    }

    /// The first `most` pairs, when `marked` adds the ascending places of Bob's that go with each of
    /// Alice's; or, if `negated`, the first `most` of the block's other pairs.
    pub fn list(&self, negated: bool, most: usize, marked: &mut dyn FnMut(u32, &mut Vec<u32>)) -> Vec<u32> {
        let (mut pairs, mut row): (Vec<[u32; 2]>, _) = (Vec::with_capacity(most), Vec::new());
        for &i in self.alice.iter() {
            let room = most - pairs.len();
            if room == 0 {
                break;
            }
            row.clear();
            marked(i, &mut row);
            if !negated {
                pairs.extend(row.iter().take(room).map(|&j| [i, j]));
            } else if row.len() < self.bob.len() {
                pairs.extend(without(self.bob.iter().copied(), &row).take(room).map(|j| [i, j]));
            }
        }
        pairs.into_flattened()
    }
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
