use super::*;
use setjoin::random::stream;
use setjoin::workload::{Shape, Workload};

fn uniform(m: u32, n: u32, s: u32) -> Sets {
    let [sets, _] = Workload { shape: Shape::Uniform, m, n, s, ..Workload::default() }.generate().unwrap();
    sets
}

fn log2_binomial(n: u32, s: u32) -> f64 {
    (0..s).map(|i| (f64::from(n - i) / f64::from(s - i)).log2()).sum()
}

/// How many times shorter the modelled code is than the plain one.
fn gain(sets: &Sets, ordered: bool) -> f64 {
    checked_bits(Coding::Plain, sets, ordered) as f64 / checked_bits(Coding::Modelled, sets, ordered) as f64
}

#[test]
fn plain_sets_are_within_five_percent_of_the_binomial() {
    for (n, s) in
        [(256, 16), (1000, 1), (1000, 2), (1000, 10), (64, 32), (64, 24), (100, 90), (100_000, 5), (16, 4)]
    {
        let ratio =
            checked_bits(Coding::Plain, &uniform(2000, n, s), true) as f64 / 2000.0 / log2_binomial(n, s);
        assert!((0.999..1.05).contains(&ratio), "n = {n}, s = {s}: {ratio}");
    }
}

#[test]
fn modelled_is_never_more_than_a_bit_longer() {
    let mut rng = stream(5, "lengths");
    let small = (0..200).map(|universe| common::random_sets(&mut rng, universe % 9, universe / 3));
    for sets in small.chain([uniform(500, 256, 16), uniform(1, 100_000, 300)]) {
        for ordered in [true, false] {
            assert!(
                checked_bits(Coding::Modelled, &sets, ordered)
                    <= checked_bits(Coding::Plain, &sets, ordered) + 1
            );
        }
    }
}

#[test]
fn giving_up_the_order_saves_most_of_its_bits() {
    let sets = uniform(2000, 4096, 4);
    let order: f64 = (1..=2000).map(|m| f64::from(m).log2()).sum();
    for coding in CODINGS {
        let saved = checked_bits(coding, &sets, true) - checked_bits(coding, &sets, false);
        assert!(saved as f64 > 0.8 * order, "{coding:?} saves {saved} of {order}");
    }
}

#[test]
fn empty_sets_and_unused_items_are_nearly_free() {
    let rows =
        (0..1_000_000).map(|set| if set % 5000 == 0 { vec![7, 1_000_000 + set / 5000 % 4] } else { vec![] });
    let sets = Sets::from_rows(2_000_000, rows).unwrap();
    for coding in CODINGS {
        // 200 sets are filled. Each takes 14 bits to place and 2 to fill, where its items alone would take 41.
        assert!(checked_bits(coding, &sets, true) < 200 * 20);
        assert!(checked_bits(coding, &sets, false) < 200 * 5);
    }
}

#[test]
fn a_few_odd_numbers_cost_only_themselves() {
    let numbers: Vec<u32> = (0..10_000).map(|at| if at % 1000 == 7 { 15 } else { 16 }).collect();
    for coding in CODINGS {
        let mut out = Writer::new(coding);
        out.numbers(&numbers);
        assert!(out.position() < 150, "{}", out.position());
        assert_eq!(Reader::new(out.finish().0, coding).numbers(10_000).as_ref(), Ok(&numbers));
    }
}

#[test]
fn plain_goes_by_item_when_some_are_popular() {
    let mut rng = stream(6, "popular");
    let rows = (0..1000).map(|_| (0..10).chain([rng.random_range(10..500)]).collect::<Vec<u32>>());
    let bits = checked_bits(Coding::Plain, &Sets::from_rows(500, rows).unwrap(), true);
    assert!((bits as f64) < 1000.0 * log2_binomial(500, 11) / 4.0, "{bits}");
}

#[test]
fn modelled_learns_which_items_go_together() {
    let gain = gain(&clustered(&mut stream(7, "clusters"), 1000, 5000), true);
    assert!(gain > 3.0, "{gain}");
}

#[test]
fn modelled_pays_once_for_an_undirected_edge() {
    let whole = graph(&mut stream(8, "graph"), 600, 4000, 1.0);
    // Sets and items are then different selections of the nodes.
    let all_but = |one_in: u32| (0..600).filter(|node| node % one_in != 3).collect::<Vec<u32>>();
    let parts = whole.select(&all_but(11)).restrict(&all_but(17));
    for (sets, least) in [(whole, 1.7), (parts, 1.4)] {
        assert!(gain(&sets, true) > least, "{}", gain(&sets, true));
    }
}

#[test]
fn prices_are_close_when_sets_are_unrelated() {
    let skewed = graph(&mut stream(9, "prices"), 1000, 6000, 0.0);
    for sets in [uniform(1000, 256, 16), uniform(300, 100_000, 3), uniform(3000, 400, 2), skewed] {
        for (coding, ordered) in CODINGS.into_iter().flat_map(|coding| [(coding, true), (coding, false)]) {
            let ratio = coding.price(&sets, ordered) as f64 / checked_bits(coding, &sets, ordered) as f64;
            assert!((0.88..1.12).contains(&ratio), "{coding:?}, {ordered}, {} sets: {ratio}", sets.len());
        }
    }
}
