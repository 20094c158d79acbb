//! The estimates and streams, held to exact counts.

mod common;

use rand::RngExt;
use setjoin::estimate::{EstimateError, Estimator, Options, Order, Stream, estimate, party, replay};
use setjoin::protocol::Role;
use setjoin::workload::{Shape, Workload};
use setjoin::{Sets, random};

const BOTH: [Estimator; 2] = [Estimator::OneWay, Estimator::TwoRound];

fn options(protocol: Estimator, epsilon: f64) -> Options {
    Options { protocol, epsilon, fallback: false, ..Options::default() }
}

fn truth([alice, bob]: &[Sets; 2]) -> f64 {
    setjoin::matrix::count(alice, &bob.transpose()).unwrap() as f64
}

fn run([alice, bob]: &[Sets; 2], options: &Options, seed: u64) -> (f64, u64) {
    let (outcome, transcript) = estimate(alice.clone(), bob.clone(), options, seed).unwrap();
    (outcome.estimate.unwrap(), transcript.bits())
}

fn misses(sides: &[Sets; 2], options: &Options, seeds: u64) -> usize {
    let truth = truth(sides);
    (0..seeds).filter(|&seed| (run(sides, options, seed).0 - truth).abs() > options.epsilon * truth).count()
}

fn workload(shape: Shape, m: u32, n: u32, s: u32) -> [Sets; 2] {
    Workload { shape, m, n, s, k: 2_000, ..Workload::default() }.generate().unwrap()
}

/// Singletons in `groups` groups. Columns of one group have the same error, so nothing averages out.
fn blocks(groups: u32, holders: u32, columns: u32) -> [Sets; 2] {
    [holders, columns]
        .map(|each| Sets::from_rows(groups, (0..groups * each).map(|at| [at % groups])).unwrap())
}

#[test]
fn nine_in_ten_estimates_are_within_epsilon_on_every_workload() {
    for shape in Shape::ALL {
        let sides = workload(shape, 400, 96, 4);
        for (protocol, epsilon) in BOTH.into_iter().flat_map(|both| [0.02, 0.1, 0.3].map(|e| (both, e))) {
            let misses = misses(&sides, &options(protocol, epsilon), 40);
            assert!(misses <= 4, "{shape:?}, {protocol:?}, {epsilon}: {misses} misses");
        }
    }
}

#[test]
fn delta_holds_when_all_columns_err_together() {
    for (groups, holders) in [(1, 9), (1, 2_000), (2, 3), (2, 500), (3, 500), (30, 100)] {
        let sides = blocks(groups, holders, 300 / groups);
        for protocol in BOTH {
            for (delta, most) in [(0.3, 145), (0.05, 32), (0.001, 2)] {
                let misses = misses(&sides, &Options { delta, ..options(protocol, 0.1) }, 400);
                assert!(misses <= most, "{groups} × {holders}, {protocol:?}, δ = {delta}: {misses} misses");
            }
        }
    }
}

#[test]
fn the_sizes_are_no_larger_than_the_hardest_inputs_need() {
    assert!(misses(&blocks(1, 9, 1), &options(Estimator::OneWay, 0.1), 400) >= 8);
    // Every column has a hash of its own, and the order is no help to the sample.
    let mut rng = random::stream(1, "columns");
    let bob = Sets::from_rows(40, (0..2_000).map(|_| [rng.random_range(0..40)])).unwrap();
    let [alice, _] = blocks(40, 100, 0);
    assert!(misses(&[alice, bob], &options(Estimator::TwoRound, 0.1), 400) >= 4);
}

#[test]
fn only_an_empty_join_is_estimated_as_zero() {
    let mut rng = random::stream(1, "zero");
    let mut empty = 0;
    for seed in 0..600 {
        let universe = rng.random_range(0..40);
        let sides = [0, 1].map(|_| common::random_sets(&mut rng, 6, universe));
        empty += u32::from(truth(&sides) == 0.0);
        for (protocol, fallback) in [(BOTH[0], false), (BOTH[1], false), (BOTH[1], true)] {
            let options = Options { fallback, ..options(protocol, rng.random_range(0.01..0.99)) };
            let (found, _) = run(&sides, &options, seed);
            assert_eq!(found.to_bits() == 0, truth(&sides) == 0.0, "{sides:?}");
        }
    }
    assert!(empty > 100);
}

#[test]
fn a_sample_of_every_set_is_exact() {
    let sides = workload(Shape::Zipf, 200, 50, 3);
    for epsilon in [1e-4, 1e-300] {
        let [alice, bob] = sides.clone();
        let (outcome, transcript) = estimate(alice, bob, &options(Estimator::TwoRound, epsilon), 1).unwrap();
        assert_eq!((outcome.estimate, outcome.exact, transcript.rounds()), (Some(truth(&sides)), true, 2));
    }
}

#[test]
fn the_fall_back_takes_the_cheaper_way_and_says_so() {
    let [many, _] = workload(Shape::Uniform, 5_000, 256, 8);
    let few = many.select(&[0, 1, 2]);
    let mut inputs = Shape::ALL.map(|shape| workload(shape, 5_000, 256, 8)).to_vec();
    inputs.extend([[many.clone(), few.clone()], [few, many], workload(Shape::Zipf, 20, 256, 8)]);
    let mut ways = Vec::new();
    for sides in inputs {
        let ([alice, bob], defaults) = (sides.clone(), Options::default());
        let exact = setjoin::protocol::join(alice.clone(), bob.clone(), &Default::default(), 1).unwrap();
        let sampled = run(&sides, &options(Estimator::TwoRound, defaults.epsilon), 1).1;
        let (outcome, transcript) = estimate(alice, bob, &defaults, 1).unwrap();
        let best = sampled.min(exact.transcript.bits());
        // Bob's outline takes up to two bits an item.
        assert!(
            transcript.bits() <= best + best / 4 + 2 * 256 + 200,
            "{} bits, not {best}",
            transcript.bits()
        );
        if outcome.report.protocol == "two-round" {
            assert_eq!(transcript.rounds(), 3);
        } else {
            assert_eq!((outcome.estimate, outcome.exact), (Some(truth(&sides)), true));
        }
        ways.push(outcome.exact);
    }
    assert_eq!(ways, [false, false, true, true, true, false, true, true, true]);
}

#[test]
fn bits_grow_as_one_over_epsilon_squared_one_way_and_as_one_over_epsilon_in_two_rounds() {
    let sides = workload(Shape::Uniform, 40_000, 16, 4);
    let growth = |protocol| {
        let [coarse, fine] = [0.2, 0.05].map(|epsilon| run(&sides, &options(protocol, epsilon), 1).1 as f64);
        fine / coarse
    };
    assert!((12.0..=17.0).contains(&growth(Estimator::OneWay)), "{}", growth(Estimator::OneWay));
    assert!(growth(Estimator::TwoRound) <= 4.0);
}

#[test]
fn bad_parameters_are_refused_by_name() {
    let [alice, bob] = workload(Shape::Uniform, 10, 20, 2);
    let refusal = |options| estimate(alice.clone(), bob.clone(), &options, 1).unwrap_err().to_string();
    for protocol in BOTH {
        for wrong in [0.0, 1.0, -0.1, f64::NAN, f64::INFINITY] {
            assert!(refusal(options(protocol, wrong)).starts_with("epsilon must"));
            assert!(refusal(Options { delta: wrong, ..options(protocol, 0.1) }).starts_with("delta must"));
            assert!(Stream::new(5, wrong, 0.05, 1).is_err() && Stream::new(5, 0.1, wrong, 1).is_err());
        }
    }
    for tiny in [1e-4, 1e-300] {
        assert!(refusal(options(Estimator::OneWay, tiny)).contains("more memory than the limit"));
    }
    assert!(matches!(Stream::new(1_000_000, 0.01, 0.05, 1), Err(EstimateError::StreamMemory(_))));
    assert!(estimate(alice, Sets::new(21), &Options::default(), 1).is_err());
}

#[test]
fn a_damaged_message_ends_in_an_answer_or_an_error() {
    let mut rng = random::stream(1, "damage");
    let sides = workload(Shape::Zipf, 60, 30, 3);
    for (protocol, fallback) in [(BOTH[0], false), (BOTH[1], false), (BOTH[1], true)] {
        let options = Options { fallback, ..options(protocol, 0.3) };
        let (_, transcript) = estimate(sides[0].clone(), sides[1].clone(), &options, 1).unwrap();
        for message in transcript.messages.iter().cycle().take(600) {
            let bytes = common::damage(&mut rng, message.bytes.clone());
            let role = [Role::Alice, Role::Bob][usize::from(message.to)];
            let mut receiver = party(role, sides[role as usize].clone(), &options, 1).unwrap();
            receiver.deliver(message.from, message.round, bytes);
            receiver.step();
            let output = receiver.output();
            assert!(fallback || output.is_some(), "nothing more is awaited");
            let estimate = output.and_then(Result::ok).and_then(|end| end.estimate);
            assert!(estimate.is_none_or(f64::is_finite));
        }
    }
}

#[test]
fn a_stream_follows_the_truth_in_any_order_and_in_fixed_memory() {
    for shape in Shape::ALL {
        let sides = workload(shape, 300, 64, 4);
        for order in [Order::Mixed, Order::AliceFirst, Order::BobFirst] {
            let (mut misses, mut looks) = (0, 0);
            for seed in 0..10 {
                let moments = replay(sides.each_ref(), &Options::default(), order, 7, seed).unwrap();
                assert_eq!(moments[7].truth as f64, truth(&sides));
                for moment in &moments {
                    assert_eq!(moment.bytes, moments[0].bytes);
                    assert_eq!(moment.estimate == 0.0, moment.truth == 0);
                    misses +=
                        u32::from((moment.estimate - moment.truth as f64).abs() > 0.1 * moment.truth as f64);
                    looks += u32::from(moment.truth > 0);
                }
            }
            assert!(misses * 10 <= looks, "{shape:?}, {order:?}: {misses} of {looks}");
        }
    }
}

#[test]
fn a_refused_set_leaves_the_stream_as_it_was() {
    let mut stream = Stream::new(3, 0.1, 0.05, 1).unwrap();
    assert_eq!(stream.add(Role::Alice, &[0, 3]), Err(EstimateError::Item(3, 3)));
    assert_eq!(stream.add(Role::Bob, &[0, 2, 0]), Ok(0.0));
    assert!((stream.add(Role::Alice, &[2, 0]).unwrap() - 1.0).abs() < 0.01);
}
