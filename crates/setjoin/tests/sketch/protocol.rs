use crate::common::random_sets;
use rand::RngExt;
use setjoin::Sets;
use setjoin::protocol::{Options, Output, Predicate, Run, join, referee};
use setjoin::random::{Rng, stream};
use setjoin::workload::{Shape, Workload};

fn sketches_only() -> Options {
    Options { protocol: "sketch".into(), fallback: false, ..Options::default() }
}

fn run([alice, bob]: &[Sets; 2], options: &Options, seed: u64) -> Run {
    join(alice.clone(), bob.clone(), options, seed).unwrap()
}

fn truth([alice, bob]: &[Sets; 2], options: &Options) -> (u64, Vec<u32>) {
    referee(alice.clone(), bob.clone(), options).unwrap()
}

fn shipped(sides: &[Sets; 2]) -> u64 {
    run(sides, &Options { protocol: "ship".into(), ..Options::default() }, 0).transcript.bits()
}

fn columns(run: &Run, kind: &str) -> u64 {
    run.bob.report.facts.iter().find(|fact| fact.name == format!("{kind} columns")).unwrap().value
}

fn generate(shape: Shape, m: u32, seed: u32) -> [Sets; 2] {
    Workload { shape, m, seed, ..Workload::default() }.generate().unwrap()
}

/// Many small sets, so that the descent has several heights to go through.
fn sparse_sets(rng: &mut Rng, universe: u32) -> Vec<Vec<u32>> {
    let set = |rng: &mut Rng| (0..rng.random_range(0..4)).map(|_| rng.random_range(0..universe)).collect();
    (0..rng.random_range(0..300)).map(|_| set(rng)).collect()
}

#[test]
fn every_predicate_matches_the_referee_on_every_path() {
    let rng = &mut stream(1, "sketch protocol");
    for predicate in Predicate::ALL {
        let (mut heavy, mut decoded, mut few_pairs) = (0, 0, 0);
        for seed in 0..120 {
            let universe = 1 << rng.random_range(0..13);
            let sides = [0, 1].map(|_| match seed % 3 {
                0 => random_sets(rng, 40, universe.min(30)),
                _ => Sets::from_rows(universe, sparse_sets(rng, universe)).unwrap(),
            });
            let options = Options {
                predicate,
                threshold: (predicate == Predicate::AtLeast).then_some(seed / 3 % 3),
                output: if seed % 5 == 0 { Output::Count } else { Output::Pairs },
                preview: (seed % 7 == 0).then_some(20),
                ..sketches_only()
            };
            let run = run(&sides, &options, seed);
            assert_eq!((run.count(), run.list()), truth(&sides, &options), "{predicate:?}, seed {seed}");
            assert_eq!(run.alice.report, run.bob.report);
            heavy += columns(&run, "heavy");
            decoded += columns(&run, "decoded");
            few_pairs += u32::from(run.bob.report.branch == Some("few pairs"));
        }
        assert!(heavy > 0 && decoded > 0 && few_pairs > 0, "{predicate:?}: {heavy}, {decoded}, {few_pairs}");
    }
}

#[test]
fn a_column_that_fails_its_check_is_resent() {
    // Among 2,000 light columns, a few fail by chance. Bob's one larger set raises the threshold above them.
    let alice = Sets::from_rows(2_000, (0..6_000).map(|set| [set % 2_000]));
    let bob = Sets::from_rows(2_000, (0..2_000).map(|item| vec![item]).chain([(0..5).collect()]));
    let sides = [alice.unwrap(), bob.unwrap()];
    for predicate in [Predicate::Intersects, Predicate::Disjoint, Predicate::Natural] {
        let options = Options { predicate, output: Output::Pairs, preview: Some(9_000), ..sketches_only() };
        let (expected, mut resent) = (truth(&sides, &options), 0);
        for seed in 0..3 {
            let run = run(&sides, &options, seed);
            assert_eq!((run.count(), run.list()), expected);
            resent += columns(&run, "resent");
        }
        assert!(resent > 0, "{predicate:?}");
    }
}

#[test]
fn the_sketches_decode_nearly_every_light_column() {
    for (shape, m, seeds) in [(Shape::Needles, 300, 300), (Shape::Crossed, 3_000, 2), (Shape::Hard, 500, 60)]
    {
        let (mut decoded, mut resent) = (0, 0);
        for seed in 0..seeds {
            let sides = generate(shape, m, seed);
            let run = run(&sides, &sketches_only(), seed.into());
            assert_eq!(run.count(), truth(&sides, &Options::default()).0);
            decoded += columns(&run, "decoded");
            resent += columns(&run, "resent");
        }
        assert!(decoded >= 20 && decoded >= 19 * resent, "{shape:?}: {decoded} decoded, {resent} resent");
    }
}

#[test]
fn needles_cost_a_fraction_of_shipping() {
    for (m, factor) in [(20_000, 2), (100_000, 8)] {
        let sides = generate(Shape::Needles, m, 5);
        let run = run(&sides, &Options { fallback: true, ..sketches_only() }, 5);
        let (bits, shipped) = (run.transcript.bits(), shipped(&sides));
        assert_eq!(run.bob.report.protocol, "sketch");
        assert!(bits * factor <= shipped, "m = {m}: {bits} against {shipped}");
    }
}

#[test]
fn the_fall_back_is_labelled_and_costs_little_more_than_shipping() {
    let few = Sets::from_rows(256, [[1, 2], [3, 200]]).unwrap();
    let [many, _] = generate(Shape::Needles, 20_000, 1);
    let inputs = Shape::ALL.map(|shape| generate(shape, 800, 1));
    for sides in inputs.iter().chain([&[many, few]]) {
        let run = run(sides, &Options { fallback: true, ..sketches_only() }, 1);
        assert_eq!(run.count(), truth(sides, &Options::default()).0);
        for report in [&run.alice.report, &run.bob.report] {
            assert_eq!((report.protocol, report.branch), ("ship", Some("fell back to shipping")));
        }
        assert!(run.transcript.bits() < shipped(sides) * 3 / 2 + 150);
    }
}

#[test]
fn not_superset_costs_what_its_own_output_needs() {
    // Nearly every one of the 4,000 sets holds all 40 items: every pair intersects, and few are not supersets.
    let rng = &mut stream(1, "complement");
    let full = (0..4_000).map(|set| (0..40).filter(|&item| set >= 40 || item != set).collect::<Vec<_>>());
    let small = (0..30).map(|_| [0; 3].map(|_| rng.random_range(0..40)));
    let [full, small] = [Sets::from_rows(40, full).unwrap(), Sets::from_rows(40, small).unwrap()];
    let cases =
        [(Predicate::NotSuperset, [full.clone(), small.clone()]), (Predicate::NotSubset, [small, full])];
    for (predicate, sides) in cases {
        let options = Options { predicate, output: Output::Pairs, ..sketches_only() };
        let own = run(&sides, &options, 1);
        assert_eq!((own.count(), own.list()), truth(&sides, &options));
        let estimate = own.bob.report.facts.iter().find(|fact| fact.name == "estimated pairs").unwrap().value;
        assert!(own.count() < 100 && estimate.abs_diff(own.count()) < 30);
    }
}

#[test]
fn starved_sketches_give_wrong_answers() {
    for shape in Shape::ALL {
        let sides = generate(shape, 500, 1);
        let options = Options { starve: true, fallback: true, ..sketches_only() };
        let run = run(&sides, &options, 1);
        assert_eq!(run.bob.report.branch, Some("starved"));
        assert_ne!(run.count(), truth(&sides, &options).0, "{shape:?}");
    }
}
