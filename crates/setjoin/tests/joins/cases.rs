//! Random small joins, and the answers by definition.

use crate::common::random_sets;
use rand::RngExt;
use setjoin::Sets;
use setjoin::protocol::{Deliver, Options, Outcome, Output, PROTOCOLS, Predicate, Run, gather};
use setjoin::random::Rng;
use setjoin::wire::Coding;

pub const CODINGS: [Coding; 2] = [Coding::Plain, Coding::Modelled];

/// Two sides that share some whole sets, and that each leave some items unused.
pub fn sides(rng: &mut Rng, most: u32, items: u32) -> [Sets; 2] {
    let universe = rng.random_range(0..=items);
    let both = random_sets(rng, most / 4, universe);
    [0, 1].map(|_| {
        let unused = rng.random_range(2..2 * items);
        let (own, offset) = (random_sets(rng, most, universe), rng.random_range(0..2));
        let cut = |set: &[u32]| set.iter().copied().filter(|item| item % unused != offset).collect();
        let mut rows: Vec<Vec<u32>> = own.iter().map(cut).collect();
        both.iter().for_each(|set| rows.insert(rng.random_range(0..=rows.len()), set.to_vec()));
        Sets::from_rows(universe, rows).unwrap()
    })
}

/// Every protocol with every predicate that it suits, in every coding, output and delivery.
pub fn every_option(rng: &mut Rng) -> Vec<Options> {
    let mut all = Vec::new();
    for protocol in PROTOCOLS {
        for predicate in Predicate::ALL.into_iter().filter(|&predicate| (protocol.suits)(predicate)) {
            for coding in CODINGS {
                for (output, deliver) in [
                    (Output::Count, [Deliver::Split, Deliver::Alice, Deliver::Bob][rng.random_range(0..3)]),
                    (Output::Pairs, Deliver::Split),
                    (Output::Pairs, Deliver::Alice),
                    (Output::Pairs, Deliver::Bob),
                ] {
                    let protocol = protocol.name.into();
                    all.push(Options { protocol, coding, output, deliver, ..asking(rng, predicate) });
                }
            }
        }
    }
    all
}

/// The default options with each protocol that suits a predicate, `auto` first.
pub fn suitable(predicate: Predicate) -> impl Iterator<Item = Options> {
    let protocols = PROTOCOLS.iter().filter(move |protocol| (protocol.suits)(predicate));
    protocols.map(move |protocol| Options { protocol: protocol.name.into(), predicate, ..Options::default() })
}

pub fn asking(rng: &mut Rng, predicate: Predicate) -> Options {
    let threshold = [0, 1, 2, 2, 3, 4, 7, u64::MAX][rng.random_range(0..8)];
    let threshold = (predicate == Predicate::AtLeast).then_some(threshold);
    Options { predicate, threshold, ..Options::default() }
}

/// Every result, flat and ascending.
pub fn naive(alice: &Sets, bob: &Sets, options: &Options) -> Vec<u32> {
    let mut results = Vec::new();
    for (i, a) in (0..).zip(alice.iter()) {
        for (j, b) in (0..).zip(bob.iter()) {
            let shared: Vec<u32> = a.iter().copied().filter(|item| b.contains(item)).collect();
            let joins = match options.predicate {
                Predicate::Intersects => !shared.is_empty(),
                Predicate::Disjoint => shared.is_empty(),
                Predicate::Equal => a == b,
                Predicate::Subset => shared == a,
                Predicate::Superset => shared == b,
                Predicate::NotSubset => shared != a,
                Predicate::NotSuperset => shared != b,
                Predicate::AtLeast => shared.len() as u64 >= options.threshold.unwrap(),
                Predicate::Natural => {
                    results.extend(shared.iter().map(|&item| vec![i, item, j]));
                    false
                }
            };
            results.extend(joins.then(|| vec![i, j]));
        }
    }
    results.sort();
    results.concat()
}

/// Holds a finished run to the promises of its options.
pub fn check(run: &Run, truth: &[u32], options: &Options) {
    let width = options.predicate.width();
    let count = (truth.len() / width) as u64;
    assert_eq!([run.alice.count, run.bob.count], [count; 2], "both know the count: {options:?}");
    assert_eq!(run.alice.found_count + run.bob.found_count, count, "{options:?}");
    let listed = match options.output {
        Output::Count => &[],
        Output::Pairs => {
            &truth[..options.preview.map_or(truth.len(), |most| truth.len().min(most as usize * width))]
        }
    };
    assert_eq!(run.list(), listed, "each result is in exactly one share: {options:?}");
    let knows = |party: &Outcome| gather(&party.found, &party.received, options);
    match options.deliver {
        Deliver::Split => assert!(run.alice.received.is_empty() && run.bob.received.is_empty()),
        Deliver::Alice => assert_eq!(knows(&run.alice), listed, "Alice knows all: {options:?}"),
        Deliver::Bob => assert_eq!(knows(&run.bob), listed, "Bob knows all: {options:?}"),
    }
}
