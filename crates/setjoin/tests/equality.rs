//! `fingerprint` and `rounds`: right answers, bounded rounds, and a cost that follows the difference.

mod common;

use rand::RngExt;
use setjoin::protocol::{Deliver, Options, Output, Predicate, Role, Run, gather, join, party};
use setjoin::workload::{Shape, Workload};
use setjoin::{Sets, random};
use std::collections::HashMap;

fn rounds(limit: Option<u32>) -> Options {
    Options { predicate: Predicate::Equal, protocol: "rounds".into(), rounds: limit, ..Options::default() }
}

fn overlapping(m: u32, overlap: f64) -> [Sets; 2] {
    Workload { shape: Shape::Overlap, m, overlap, ..Workload::default() }.generate().unwrap()
}

fn singletons(items: std::ops::Range<u32>) -> Sets {
    Sets::from_rows(1 << 20, items.map(|item| [item])).unwrap()
}

fn equal_pairs(alice: &Sets, bob: &Sets) -> Vec<u32> {
    let mut places: HashMap<&[u32], Vec<u32>> = HashMap::new();
    (0..).zip(bob.iter()).for_each(|(j, set)| places.entry(set).or_default().push(j));
    let partners = |(i, set)| places.get(set).into_iter().flatten().flat_map(move |&j| [i, j]);
    (0..).zip(alice.iter()).flat_map(partners).collect()
}

/// Runs a join, and holds its answer and its rounds to what was asked.
fn checked([alice, bob]: &[Sets; 2], options: &Options, seed: u64) -> Run {
    let run = join(alice.clone(), bob.clone(), options, seed).unwrap();
    let truth = equal_pairs(alice, bob);
    assert_eq!([run.alice.count, run.bob.count], [truth.len() as u64 / 2; 2], "{options:?}");
    assert!(run.transcript.rounds() <= options.rounds.unwrap_or(30), "{options:?}");
    if options.output == Output::Pairs {
        let known = match options.deliver {
            Deliver::Split => run.list(),
            Deliver::Alice => gather(&run.alice.found, &run.alice.received, options),
            Deliver::Bob => gather(&run.bob.found, &run.bob.received, options),
        };
        assert_eq!(known, truth, "{options:?}");
    }
    run
}

fn bits(sides: &[Sets; 2], options: &Options) -> u64 {
    checked(sides, options, 5).transcript.bits()
}

#[test]
fn every_limit_output_and_delivery_is_right() {
    let mut rng = random::stream(1, "equality");
    for seed in 0..1500 {
        let sides = if seed % 3 == 0 {
            let (m, shared) = (rng.random_range(0..1500), 1.0 - rng.random::<f64>().powi(4));
            let [alice, bob] = overlapping(m, shared);
            let kept = if rng.random() { m } else { rng.random_range(0..=m) };
            let bob = bob.select(&(0..kept).collect::<Vec<_>>());
            if rng.random() { [alice, bob] } else { [bob, alice] }
        } else {
            let universe = rng.random_range(0..14);
            [(); 2].map(|()| common::random_sets(&mut rng, 150, universe))
        };
        let options = Options {
            output: if rng.random() { Output::Count } else { Output::Pairs },
            deliver: [Deliver::Split, Deliver::Alice, Deliver::Bob][rng.random_range(0..3)],
            ..rounds(rng.random_bool(0.7).then(|| rng.random_range(2..14)))
        };
        checked(&sides, &options, seed);
    }
}

#[test]
fn fingerprint_is_one_message_of_hashes() {
    let run =
        checked(&overlapping(5000, 0.5), &Options { protocol: "fingerprint".into(), ..rounds(None) }, 1);
    let labels: Vec<_> =
        run.transcript.messages.iter().map(|message| (message.round, message.label)).collect();
    assert_eq!(labels, [(1, "seed"), (1, "fingerprints"), (2, "count")]);
    // Any shorter, and 2 million sets of Bob's would meet one of them with a chance above 2⁻⁴⁰.
    assert!((61 * 5000..64 * 5000).contains(&run.transcript.bits()));
}

#[test]
fn a_count_costs_under_ten_bits_a_set_and_under_150_a_difference() {
    let m = 100_000;
    for overlap in [0.0, 0.25, 0.5, 0.75, 0.9, 0.99, 0.999] {
        let unmatched = (2.0 * f64::from(m) * (1.0 - overlap)) as u64;
        let bits = bits(&overlapping(m, overlap), &rounds(None));
        assert!(bits <= (10 * u64::from(m)).min(150 * unmatched), "{overlap}: {bits}");
    }
    assert!(bits(&overlapping(m, 1.0), &rounds(None)) < 500);
}

#[test]
fn regular_sets_cost_no_more_than_random_ones() {
    assert!(bits(&[singletons(0..50_000), singletons(25_000..75_000)], &rounds(None)) <= 10 * 50_000);
    assert!(bits(&[singletons(0..50_000), singletons(100..50_100)], &rounds(None)) <= 150 * 200);
}

#[test]
fn the_cost_follows_the_smaller_side() {
    let (few, many) = (singletons(99_900..100_100), singletons(0..100_000));
    for sides in [[few.clone(), many.clone()], [many, few]] {
        assert!(bits(&sides, &rounds(None)) <= 25 * 200);
    }
}

#[test]
fn naming_a_match_costs_one_index() {
    let sides = overlapping(1 << 14, 0.5);
    for deliver in [Deliver::Split, Deliver::Alice, Deliver::Bob] {
        let pairs = bits(&sides, &Options { output: Output::Pairs, deliver, ..rounds(None) });
        assert!(pairs - bits(&sides, &rounds(None)) <= (14 + 2) << 13);
    }
}

#[test]
fn more_rounds_buy_fewer_bits() {
    let sides = overlapping(20_000, 0.5);
    let costs = [Some(2), Some(3), Some(4), Some(7), None].map(|limit| bits(&sides, &rounds(limit)));
    assert!(costs.is_sorted_by(|more, fewer| more > fewer), "{costs:?}");
}

#[test]
fn counts_pass_32_bits() {
    let empties = Sets::from_rows(0, vec![[]; 70_000]).unwrap();
    let run = join(empties.clone(), empties, &rounds(None), 1).unwrap();
    assert_eq!(run.count(), 70_000 * 70_000);
}

#[test]
fn impossible_limits_are_refused() {
    assert!(rounds(Some(1)).check().err().unwrap().to_string().contains("at least 2"));
    assert!(Options { protocol: "ship".into(), ..rounds(Some(3)) }.check().is_err());
}

#[test]
fn damaged_messages_end_the_run_without_a_panic() {
    let mut rng = random::stream(2, "damage");
    let mut refused = 0;
    for seed in 0..600 {
        let options = Options { output: Output::Pairs, ..rounds(Some(rng.random_range(2..16))) };
        let [alice, bob] = overlapping(400, 0.95);
        let mut parties = [(Role::Alice, alice), (Role::Bob, bob)]
            .map(|(role, sets)| party(role, sets, &options, seed).unwrap());
        for me in (0..2).cycle().take(40) {
            for mut message in parties[me].step() {
                if rng.random_bool(0.2) && !message.bytes.is_empty() {
                    let reach = message.bytes.len().min(1 << rng.random_range(1..10));
                    let at = rng.random_range(0..reach);
                    message.bytes[at] ^= 1 << rng.random_range(0..8);
                }
                parties[1 - me].deliver(message.from, message.round, message.bytes);
            }
        }
        refused += parties.iter_mut().filter_map(|party| party.output()).filter(Result::is_err).count();
    }
    assert!(refused > 50, "{refused}");
}
