//! Every protocol against the definition of the join.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod costs;
mod edges;
mod isolation;

use cases::{asking, check, every_option, naive, sides};
use rand::RngExt;
use setjoin::protocol::{Options, Output, Predicate, Role, join, referee};
use setjoin::{Sets, random};

#[test]
fn every_protocol_agrees_with_the_naive_join() {
    check_random_cases(16_000);
}

#[test]
#[ignore = "the benchmark suite `random` runs it"]
fn a_long_run_agrees_with_the_naive_join() {
    let cases = std::env::var("CASES").map_or(1_000_000, |cases| cases.parse().unwrap());
    println!("{} cases agree", check_random_cases(cases));
}

/// Runs every option on one input after another until there have been `least` cases. Returns their number.
fn check_random_cases(least: u32) -> u32 {
    let (rng, mut cases) = (&mut random::stream(1, "joins"), 0);
    while cases < least {
        let [alice, bob] = if rng.random_ratio(1, 4) { sides(rng, 60, 40) } else { sides(rng, 10, 12) };
        for mut options in every_option(rng) {
            options.preview = rng.random_bool(0.2).then(|| rng.random_range(0..20));
            let speaker = [None, None, Some(Role::Alice), Some(Role::Bob)][rng.random_range(0..4)];
            let led = Options { speaker, ..options.clone() };
            let options = if led.check().is_ok() { led } else { options };
            let run = join(alice.clone(), bob.clone(), &options, rng.random()).unwrap();
            check(&run, &naive(&alice, &bob, &options), &options);
            cases += 1;
        }
    }
    cases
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
