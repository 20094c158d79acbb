//! What the protocols promise about their bits.

use crate::cases::{CODINGS, naive, sides, suitable};
use rand::RngExt;
use setjoin::protocol::{Options, Outcome, Output, Predicate, Role, Run, join};
use setjoin::workload::{Shape, Workload};
use setjoin::{Sets, random};

fn run([alice, bob]: &[Sets; 2], options: &Options) -> Run {
    join(alice.clone(), bob.clone(), options, 1).unwrap()
}

fn bits(sides: &[Sets; 2], protocol: &str, options: &Options) -> u64 {
    run(sides, &Options { protocol: protocol.into(), ..options.clone() }).transcript.bits()
}

fn fact(party: &Outcome, name: &str) -> u64 {
    party.report.facts.iter().find(|fact| fact.name == name).unwrap().value
}

fn workload(shape: Shape, m: u32) -> [Sets; 2] {
    Workload { shape, m, ..Workload::default() }.generate().unwrap()
}

#[test]
fn covers_threshold_plan_meets_its_bound_and_the_chosen_plan_is_no_dearer() {
    let rng = &mut random::stream(7, "cover");
    let mut inputs: Vec<_> = (0..300).map(|_| sides(rng, 60, 24)).collect();
    inputs.extend(Shape::ALL.map(|shape| workload(shape, 100)));
    inputs.push(nearly_contained(100));
    let mut improved = 0;
    for sides in &inputs {
        for predicate in [Predicate::Intersects, Predicate::NotSuperset] {
            let speaker = Some(Role::Alice);
            let options = Options { protocol: "cover".into(), predicate, speaker, ..Options::default() };
            let planner = run(sides, &options).bob;
            let fact = |name| fact(&planner, name);
            let k = naive(&sides[0], &sides[1], &options).len() as u64 / 2;
            let (s, n) = (u64::from(sides[1].largest()), u64::from(sides[1].universe()));
            let identifiers = fact("identifiers in the threshold plan");
            assert!(identifiers.pow(2) <= 4 * 2 * s * k * n, "{identifiers} for s = {s}, k = {k}, n = {n}");
            let (chosen, threshold) =
                (fact("price of the cheapest plan"), fact("price of the threshold plan"));
            assert!(chosen <= threshold);
            improved += u32::from(chosen < threshold);
        }
    }
    assert!(improved > 0, "the minimum cut sometimes beats the threshold");
}

/// Every pair intersects, but each of Bob's sets lies within all of Alice's except perhaps her first.
fn nearly_contained(m: u32) -> [Sets; 2] {
    let rng = &mut random::stream(8, "contained");
    let mut some = |of: std::ops::Range<u32>| of.filter(|_| rng.random_bool(0.3)).collect::<Vec<_>>();
    let outer: Vec<Vec<u32>> =
        (0..m).map(|at| (0..64 - u32::from(at == 0)).chain(some(64..128)).collect()).collect();
    let inner: Vec<Vec<u32>> = (0..m).map(|at| [vec![0], some(1..63 + u32::from(at < 9))].concat()).collect();
    [outer, inner].map(|rows| Sets::from_rows(128, rows).unwrap())
}

#[test]
fn not_subset_and_not_superset_cost_what_their_own_output_needs() {
    let [outer, inner] = nearly_contained(4000);
    for (predicate, sides) in
        [(Predicate::NotSuperset, [outer.clone(), inner.clone()]), (Predicate::NotSubset, [inner, outer])]
    {
        let options = Options { predicate, output: Output::Pairs, fallback: false, ..Options::default() };
        let shipped = bits(&sides, "ship", &options);
        for protocol in ["auto", "cover"] {
            assert!(bits(&sides, protocol, &options) * 100 < shipped, "{protocol}, {predicate:?}");
        }
        // The sketches are sized by this estimate, and 16 million pairs intersect.
        let sketched = run(&sides, &Options { protocol: "sketch".into(), ..options });
        assert!((1..=2 * sketched.count()).contains(&fact(&sketched.bob, "estimated pairs")));
    }
}

#[test]
fn auto_is_close_to_the_best_fixed_protocol() {
    for (sides, predicate) in Shape::ALL
        .map(|shape| workload(shape, 600))
        .iter()
        .flat_map(|sides| [Predicate::Intersects, Predicate::Subset, Predicate::Natural].map(|p| (sides, p)))
    {
        for coding in CODINGS {
            let cost = |options| run(sides, &Options { coding, ..options }).transcript.bits();
            let costs: Vec<u64> = suitable(predicate).map(cost).collect();
            let (auto, best) = (costs[0], costs[1..].iter().min().unwrap());
            assert!(auto <= best + best / 10 + 256, "{predicate:?}, {coding:?}: {costs:?}");
        }
    }
}

#[test]
fn auto_finds_the_few_entries_that_matter_in_crossed() {
    let sides = workload(Shape::Crossed, 20_000);
    let [intersects, natural] = [Predicate::Intersects, Predicate::Natural]
        .map(|predicate| Options { predicate, ..Options::default() });
    assert!(bits(&sides, "auto", &intersects) * 500 <= bits(&sides, "semijoin", &intersects));
    // Here an item's list has far more entries than bits, so the price of one entry must not round to 0.
    assert!(bits(&sides, "auto", &natural) <= bits(&sides, "cover", &natural));
}
