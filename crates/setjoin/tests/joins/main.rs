//! Every protocol against the definition of the join.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod isolation;

use cases::{asking, check, every_option, naive, sides};
use rand::RngExt;
use setjoin::protocol::{Deliver, JoinError, Options, Output, Predicate, Role, join, referee};
use setjoin::{Sets, limits::LimitError, random};

#[test]
fn every_protocol_agrees_with_the_naive_join() {
    let rng = &mut random::stream(1, "joins");
    for round in 0..40 {
        let [alice, bob] = if round % 4 == 0 { sides(rng, 60, 40) } else { sides(rng, 10, 12) };
        for mut options in every_option(rng) {
            options.preview = rng.random_bool(0.2).then(|| rng.random_range(0..20));
            let speaker = [None, None, Some(Role::Alice), Some(Role::Bob)][rng.random_range(0..4)];
            let led = Options { speaker, ..options.clone() };
            let options = if led.check().is_ok() { led } else { options };
            let run = join(alice.clone(), bob.clone(), &options, rng.random()).unwrap();
            check(&run, &naive(&alice, &bob, &options), &options);
        }
    }
}

#[test]
fn the_referee_agrees_with_the_naive_join() {
    let rng = &mut random::stream(2, "referee");
    for round in 0..60 {
        // Long sparse lists keep rare items out of the bit rows.
        let [alice, bob] = match round % 3 {
            0 => [30, 1500].map(|m| {
                let rows: Vec<Vec<u32>> = (0..m).map(|_| skewed_set(rng)).collect();
                Sets::from_rows(600, rows).unwrap()
            }),
            _ => sides(rng, 50, 20),
        };
        let [alice, bob] = if round % 2 == 0 { [alice, bob] } else { [bob, alice] };
        for predicate in Predicate::ALL {
            let options = Options { output: Output::Pairs, ..asking(rng, predicate) };
            let truth = naive(&alice, &bob, &options);
            let (count, list) = referee(alice.clone(), bob.clone(), &options).unwrap();
            assert_eq!((count as usize * predicate.width(), list), (truth.len(), truth), "{options:?}");
        }
    }
}

fn skewed_set(rng: &mut random::Rng) -> Vec<u32> {
    (0..rng.random_range(0..7)).map(|_| 600f64.powf(rng.random()) as u32 - 1).collect()
}

#[test]
fn counts_pass_two_to_the_32_and_lists_of_them_are_refused() {
    let side = |item| Sets::from_rows(2, (0..70_000).map(|_| [item])).unwrap();
    let options = Options { predicate: Predicate::Disjoint, deliver: Deliver::Bob, ..Options::default() };
    assert_eq!(join(side(0), side(1), &options, 0).unwrap().count(), 4_900_000_000);

    let options = Options { output: Output::Pairs, ..options };
    let refusal = JoinError::Limit(LimitError::Results(4_900_000_000));
    assert_eq!(join(side(0), side(1), &options, 0).unwrap_err(), refusal);
    let run = join(side(0), side(1), &Options { preview: Some(2), ..options }, 0).unwrap();
    assert_eq!((run.count(), run.list()), (4_900_000_000, vec![0, 0, 0, 1]));
}
