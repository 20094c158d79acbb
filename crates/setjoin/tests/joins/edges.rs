//! The inputs and options at the ends of their ranges, under every protocol.

use crate::cases::{check, every_option, naive, suitable};
use rand::RngExt;
use setjoin::limits::LimitError;
use setjoin::protocol::{Deliver, JoinError, Options, Output, Predicate, join};
use setjoin::{Sets, random};

fn sets(universe: u32, rows: &[&[u32]]) -> Sets {
    Sets::from_rows(universe, rows).unwrap()
}

fn copies(count: u32, set: &[u32]) -> Sets {
    Sets::from_rows(3, (0..count).map(|_| set)).unwrap()
}

#[test]
fn a_worked_example_has_the_known_counts() {
    let (alice, bob) = (sets(4, &[&[0, 1], &[1], &[1, 2], &[3]]), sets(4, &[&[0], &[1, 2], &[2, 3], &[]]));
    for (predicate, threshold, count) in [
        (Predicate::Intersects, None, 6),
        (Predicate::Disjoint, None, 10),
        (Predicate::Equal, None, 1),
        (Predicate::Subset, None, 3),
        (Predicate::NotSubset, None, 13),
        (Predicate::Superset, None, 6),
        (Predicate::NotSuperset, None, 10),
        (Predicate::Natural, None, 7),
        (Predicate::AtLeast, Some(0), 16),
        (Predicate::AtLeast, Some(2), 1),
        (Predicate::AtLeast, Some(3), 0),
        (Predicate::AtLeast, Some(1 << 32), 0),
    ] {
        for options in suitable(predicate) {
            let options = Options { threshold, ..options };
            assert_eq!(join(alice.clone(), bob.clone(), &options, 0).unwrap().count(), count, "{options:?}");
        }
    }
}

#[test]
fn empty_sides_and_empty_full_and_repeated_sets_join_by_the_definition() {
    let rng = &mut random::stream(6, "edges");
    let with_items =
        [sets(3, &[]), copies(2, &[]), copies(3, &[0, 1, 2]), sets(3, &[&[1], &[], &[1], &[0, 2]])];
    let without_items = [sets(0, &[]), sets(0, &[&[], &[]])];
    for lists in [&with_items[..], &without_items] {
        for (alice, bob) in lists.iter().flat_map(|alice| lists.iter().map(move |bob| (alice, bob))) {
            for options in every_option(rng) {
                let run = join(alice.clone(), bob.clone(), &options, rng.random()).unwrap();
                check(&run, &naive(alice, bob, &options), &options);
            }
        }
    }
}

/// A list of this length could not be built, so these counts also show that none is.
const MANY: u32 = 66_000;
const ALL_PAIRS: u64 = MANY as u64 * MANY as u64;

#[test]
fn counts_pass_two_to_the_32() {
    for (predicate, threshold, bobs) in [
        (Predicate::Disjoint, None, 1),
        (Predicate::NotSubset, None, 1),
        (Predicate::NotSuperset, None, 1),
        (Predicate::AtLeast, Some(0), 1),
        (Predicate::Intersects, None, 0),
        (Predicate::Equal, None, 0),
        (Predicate::Subset, None, 0),
        (Predicate::Natural, None, 0),
    ] {
        for options in suitable(predicate) {
            let options = Options { threshold, ..options };
            let run = join(copies(MANY, &[0]), copies(MANY, &[bobs]), &options, 0).unwrap();
            assert_eq!(run.count(), ALL_PAIRS, "{options:?}");
        }
    }
}

#[test]
fn too_long_a_list_is_refused_with_its_count_but_can_be_previewed() {
    for options in suitable(Predicate::Disjoint) {
        let options = Options { output: Output::Pairs, deliver: Deliver::Bob, ..options };
        let run = |options| join(copies(MANY, &[0]), copies(MANY, &[1]), &options, 0);
        assert_eq!(run(options.clone()).unwrap_err(), JoinError::Limit(LimitError::Results(ALL_PAIRS)));
        let previewed = run(Options { preview: Some(2), ..options }).unwrap();
        assert_eq!((previewed.count(), previewed.list()), (ALL_PAIRS, vec![0, 0, 0, 1]));
    }
}

#[test]
fn a_refusal_names_the_protocols_that_suit() {
    for (protocol, predicate, suitable) in [
        ("per-item", Predicate::Equal, "auto, ship, semijoin, cover, sketch, fingerprint, rounds"),
        ("fingerprint", Predicate::Subset, "auto, ship, semijoin, cover, sketch"),
        ("rounds", Predicate::Natural, "auto, ship, semijoin, cover, per-item, sketch"),
    ] {
        let options = Options { protocol: protocol.into(), predicate, ..Options::default() };
        let refusal = join(copies(1, &[]), copies(1, &[]), &options, 0).unwrap_err().to_string();
        assert!(refusal.ends_with(&format!("{}; use one of {suitable}", predicate.name())), "{refusal}");
    }
}
