//! The join of two lists that are both at hand: the referee's job, and each party's local work.

use super::overlap::Overlaps;
use super::part::Part;
use super::relation::Relation;
use super::share::{Block, Results};
use super::{JoinError, Options, Output, Role};
use crate::matrix::{self, Multiplier, Sorter};
use crate::{Sets, limits, random};
use alloc::{boxed::Box, rc::Rc, vec, vec::Vec};
use hashbrown::HashTable;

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

/// The results among the pairs that two parts answer for.
#[derive(Clone)]
pub(super) struct LocalJoin {
    alice: Part,
    bob: Part,
}

impl LocalJoin {
    pub fn new(alice: Rc<Sets>, bob: Rc<Sets>, options: &Options) -> Self {
        Self::of(Part::whole(Role::Alice, alice, options), Part::whole(Role::Bob, bob, options))
    }

    /// Joins a part of each side, given in either order.
    pub fn of(one: Part, other: Part) -> Self {
        let (alice, bob) = if one.owner == Role::Alice { (one, other) } else { (other, one) };
        Self { alice, bob }
    }

    fn block(&self) -> Block {
        Block { alice: Rc::clone(&self.alice.scope), bob: Rc::clone(&self.bob.scope) }
    }

    /// How many pairs are in the relation, before any negation.
    fn related(&self) -> u64 {
        let (alice, bob) = (&*self.alice.sets, &*self.bob.sets);
        match self.alice.relation {
            Relation::Natural => witnesses(alice, bob),
            Relation::Equal => {
                let [alice, bob] = classes(alice, bob);
                witnesses(&alice, &bob)
            }
            Relation::Overlap(1) => {
                matrix::count(alice, &bob.transpose()).expect("the parts share their items")
            }
            Relation::Overlap(least) => count_overlaps(alice, &self.bob, Some(least)),
            Relation::Within(Role::Alice) => count_overlaps(alice, &self.bob, None),
            Relation::Within(Role::Bob) => count_overlaps(bob, &self.alice, None),
        }
    }

    /// Lists pairs, given a way to add the places of Bob's sets that are related to one of Alice's sets.
    /// `always` holds the places that are related even to the sets that she dropped.
    fn pairs(&self, most: usize, always: &[u32], related: &mut dyn FnMut(u32, &mut Vec<u32>)) -> Vec<u32> {
        let mut remaining = (0..).zip(&self.alice.names).peekable();
        self.block().list(self.alice.negated, most, &mut |place, row| match remaining
            .next_if(|&(_, &name)| name == place)
        {
            Some((set, _)) => related(set, row),
            None => row.extend(always),
        })
    }

    fn name_bobs(&self, sets: &[u32], row: &mut Vec<u32>) {
        row.extend(sets.iter().map(|&set| self.bob.names[set as usize]));
    }

    fn list_unions(&self, alice: &Sets, bob: &Sets, most: usize) -> Vec<u32> {
        let holders = bob.transpose();
        let (mut multiplier, mut sorter) = (Multiplier::new(&holders), Sorter::default());
        self.pairs(most, &[], &mut |set, row| {
            self.name_bobs(sorter.sort(multiplier.row(alice.get(set))), row)
        })
    }

    /// Bob's sets that hold `least` of a set's items, or all of them.
    fn list_overlaps(&self, least: Option<u32>, most: usize) -> Vec<u32> {
        let holders = self.bob.sets.transpose();
        let (mut overlaps, mut sorter) = (Overlaps::new(&holders), Sorter::default());
        self.pairs(most, &[], &mut |set, row| {
            let items = self.alice.sets.get(set);
            match least.map_or(items.len(), |least| least as usize) {
                0 => row.extend(self.bob.scope.iter()),
                least => self.name_bobs(sorter.sort(overlaps.at_least(items, least)), row),
            }
        })
    }

    /// Files each of Bob's sets under its rarest item, so that a set of Alice's checks few that are not within it.
    fn list_supersets(&self, most: usize) -> Vec<u32> {
        let (alice, bob) = (&*self.alice.sets, &*self.bob.sets);
        let counts = alice.item_counts();
        let mut rarest = Sets::new(bob.universe());
        bob.iter().for_each(|set| rarest.push(set.iter().copied().min_by_key(|&item| counts[item as usize])));
        let filed = rarest.transpose();
        let empty: Vec<u32> = bob
            .iter()
            .zip(&self.bob.names)
            .filter(|(set, _)| set.is_empty())
            .map(|(_, &name)| name)
            .collect();
        let mut last_holder = vec![u32::MAX; counts.len()];
        self.pairs(most, &empty, &mut |set, row| {
            let items = alice.get(set);
            items.iter().for_each(|&item| last_holder[item as usize] = set);
            let within = items
                .iter()
                .flat_map(|&item| filed.get(item))
                .filter(|&&other| bob.get(other).iter().all(|&item| last_holder[item as usize] == set));
            row.extend(within.map(|&other| self.bob.names[other as usize]));
            row.extend(&empty);
            row.sort_unstable();
        })
    }

    fn list_triples(&self, most: usize) -> Vec<u32> {
        let (holders, mut triples) = (self.bob.sets.transpose(), Vec::with_capacity(most * 3));
        for (set, &name) in self.alice.sets.iter().zip(&self.alice.names) {
            for &item in set {
                for &other in holders.get(item) {
                    if triples.len() == most * 3 {
                        return triples;
                    }
                    triples.extend([name, self.alice.public_item(item), self.bob.names[other as usize]]);
                }
            }
        }
        triples
    }
}

impl Results for LocalJoin {
    fn count(&self) -> u64 {
        if self.alice.negated { self.block().area() - self.related() } else { self.related() }
    }

    fn list(&self, most: usize) -> Vec<u32> {
        let (alice, bob) = (&*self.alice.sets, &*self.bob.sets);
        match self.alice.relation {
            _ if most == 0 => Vec::new(),
            Relation::Natural => self.list_triples(most),
            Relation::Equal => {
                let [alice, bob] = classes(alice, bob);
                self.list_unions(&alice, &bob, most)
            }
            Relation::Overlap(1) => self.list_unions(alice, bob, most),
            Relation::Overlap(least) => self.list_overlaps(Some(least), most),
            Relation::Within(Role::Alice) => self.list_overlaps(None, most),
            Relation::Within(Role::Bob) => self.list_supersets(most),
        }
    }

    fn complement(&self) -> Option<(Block, Box<dyn Results>)> {
        let mut missing = self.clone();
        missing.alice.negated ^= true;
        (self.alice.relation != Relation::Natural).then(|| (self.block(), Box::new(missing) as _))
    }
}

/// The size of the natural join.
fn witnesses(alice: &Sets, bob: &Sets) -> u64 {
    let counts = bob.item_counts();
    alice.indices().iter().map(|&item| u64::from(counts[item as usize])).sum()
}

/// How many pairs of one of `sets` and one of `others` share `least` items, or all of the first one's.
fn count_overlaps(sets: &Sets, others: &Part, least: Option<u32>) -> u64 {
    let holders = others.sets.transpose();
    let mut overlaps = Overlaps::new(&holders);
    let count = |items: &[u32]| match least.map_or(items.len(), |least| least as usize) {
        0 => others.scope.len() as u64,
        least => overlaps.at_least(items, least).count().into(),
    };
    sets.iter().map(count).sum()
}

/// Replaces each set by one item, the place of the first equal set of Bob's, so that equal sets intersect.
fn classes(alice: &Sets, bob: &Sets) -> [Sets; 2] {
    let hash = |set: &[u32]| set.iter().fold(0, |state, &item| random::hash(state, item.into()));
    let mut firsts = HashTable::with_capacity(bob.len() as usize);
    let mut classes = [Sets::new(bob.len()), Sets::new(bob.len())];
    for (place, set) in (0..).zip(bob.iter()) {
        let first = firsts.entry(hash(set), |&first| bob.get(first) == set, |&first| hash(bob.get(first)));
        classes[1].push([*first.or_insert(place).get()]);
    }
    for set in alice.iter() {
        classes[0].push(firsts.find(hash(set), |&first| bob.get(first) == set).copied());
    }
    classes
}
