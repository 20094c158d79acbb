//! The public frame of an instance: the items that each set always has, and those left to the secret.

use crate::Sets;
use crate::protocol::{Predicate, Role};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// A stretch of items with one purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
#[allow(missing_docs)]
pub struct Region {
    pub name: &'static str,
    pub start: u32,
    pub end: u32,
}

pub(super) struct Layout {
    pub predicate: Predicate,
    pub threshold: Option<u32>,
    pub regions: Vec<Region>,
    /// For Alice and for Bob, the items that each set always has.
    pub fixed: [Vec<Vec<u32>>; 2],
    /// For each set, the items that it has or lacks as the secret says.
    pub places: Vec<Vec<u32>>,
}

impl Layout {
    pub fn new(predicate: Predicate, threshold: Option<u32>) -> Self {
        Self {
            predicate,
            threshold,
            regions: Vec::new(),
            fixed: [Vec::new(), Vec::new()],
            places: Vec::new(),
        }
    }

    pub fn universe(&self) -> u32 {
        self.regions.last().map_or(0, |region| region.end)
    }

    /// Adds `size` new items.
    pub fn region(&mut self, name: &'static str, size: u32) -> Range<u32> {
        let (start, end) = (self.universe(), self.universe() + size);
        self.regions.extend((size > 0).then_some(Region { name, start, end }));
        start..end
    }

    /// Adds a set to each side.
    pub fn row(&mut self, alice: Vec<u32>, bob: Vec<u32>, places: Vec<u32>) {
        self.fixed[0].push(alice);
        self.fixed[1].push(bob);
        self.places.push(places);
    }

    /// One side's sets, given a bit for each of their places.
    pub fn fill(&self, side: Role, cells: &[bool]) -> Sets {
        // Corollary 3: A and B are disjoint just when A is inside B's complement, or A's complement holds B.
        let complement = matches!(
            (self.predicate, side),
            (Predicate::Subset, Role::Bob) | (Predicate::Superset, Role::Alice)
        );
        let (mut sets, mut cells) = (Sets::new(self.universe()), cells.iter());
        for (fixed, places) in self.fixed[side as usize].iter().zip(&self.places) {
            let mut has = vec![false; self.universe() as usize];
            fixed.iter().for_each(|&item| has[item as usize] = true);
            places.iter().zip(&mut cells).for_each(|(&item, &bit)| has[item as usize] = bit);
            sets.push((0..self.universe()).filter(|&item| has[item as usize] != complement));
        }
        sets
    }
}

/// C(n, k), for n up to 32.
pub(super) fn binomial(n: u32, k: u32) -> u64 {
    (0..u64::from(k)).fold(1, |product, taken| product * (u64::from(n) - taken) / (taken + 1))
}

/// The `rank`-th subset of `items` that has `size` of them, and the items that it leaves. No two such
/// subsets contain one another.
pub(super) fn tag(items: Range<u32>, mut size: u32, mut rank: u64) -> (Vec<u32>, Vec<u32>) {
    let end = items.end;
    items.partition(|&item| {
        let with_item = if size == 0 { 0 } else { binomial(end - item - 1, size - 1) };
        let taken = rank < with_item;
        if taken {
            size -= 1
        } else {
            rank -= with_item
        }
        taken
    })
}
