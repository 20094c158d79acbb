//! The join of two lists that are both at hand: the referee's job, and each party's local work.

use super::share::Results;
use super::{JoinError, Options, Output, Predicate};
use crate::{Sets, limits};
use alloc::{rc::Rc, vec, vec::Vec};

/// The true count and, if the options ask for it, the true list.
pub fn referee(alice: Sets, bob: Sets, options: &Options) -> Result<(u64, Vec<u32>), JoinError> {
    options.check()?;
    if alice.universe() != bob.universe() {
        return Err(JoinError::Universes(alice.universe(), bob.universe()));
    }
    let join = LocalJoin::new(alice.into(), bob.into(), options);
    let count = join.count();
    Ok((count, join.list(list_length(options, count)?)))
}

/// How many of `count` results to list.
pub(super) fn list_length(options: &Options, count: u64) -> Result<usize, JoinError> {
    let length = match options.output {
        Output::Count => 0,
        Output::Pairs => options.preview.map_or(count, |most| count.min(most.into())),
    };
    limits::check_list(length)?;
    Ok(length as usize)
}

pub(super) struct LocalJoin {
    alice: Rc<Sets>,
    bob: Rc<Sets>,
    holders: Sets,
    predicate: Predicate,
    threshold: u64,
}

impl LocalJoin {
    pub fn new(alice: Rc<Sets>, bob: Rc<Sets>, options: &Options) -> Self {
        let holders = bob.transpose();
        Self { alice, bob, holders, predicate: options.predicate, threshold: options.threshold.unwrap_or(0) }
    }

    fn row(&self, i: u32) -> Vec<u32> {
        let set = self.alice.get(i);
        if self.predicate == Predicate::Natural {
            return set
                .iter()
                .flat_map(|&l| self.holders.get(l).iter().flat_map(move |&j| [i, l, j]))
                .collect();
        }
        let mut shared = vec![0; self.bob.len() as usize];
        set.iter().flat_map(|&item| self.holders.get(item)).for_each(|&j| shared[j as usize] += 1);
        let joins = |&j: &u32| {
            let (common, a, b) = (shared[j as usize], set.len(), self.bob.get(j).len());
            match self.predicate {
                Predicate::Intersects | Predicate::Natural => common > 0,
                Predicate::Disjoint => common == 0,
                Predicate::Equal => common == a && common == b,
                Predicate::Subset => common == a,
                Predicate::Superset => common == b,
                Predicate::NotSubset => common < a,
                Predicate::NotSuperset => common < b,
                Predicate::AtLeast => common as u64 >= self.threshold,
            }
        };
        (0..self.bob.len()).filter(joins).flat_map(|j| [i, j]).collect()
    }
}

impl Results for LocalJoin {
    fn count(&self) -> u64 {
        (0..self.alice.len()).map(|i| (self.row(i).len() / self.predicate.width()) as u64).sum()
    }

    fn list(&self, most: usize) -> Vec<u32> {
        (0..self.alice.len()).flat_map(|i| self.row(i)).take(most * self.predicate.width()).collect()
    }
}
