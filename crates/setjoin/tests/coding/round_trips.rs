use super::*;
use setjoin::random::stream;
use xxhash_rust::xxh3::xxh3_64;

#[test]
fn values_that_follow_each_other_round_trip() {
    let mut rng = stream(2, "values");
    for _ in 0..400 {
        let universe = rng.random_range(0..70);
        let sets = common::random_sets(&mut rng, 60, universe);
        let numbers: Vec<u32> = sets.sizes().map(|size| size.wrapping_pow(universe % 9)).collect();
        let subset = sets.iter().next().unwrap_or(&[]);
        for coding in CODINGS {
            let mut out = Writer::new(coding);
            out.sets(&sets);
            out.numbers(&numbers);
            out.unordered_sets(&sets);
            out.subset(subset, universe);
            let bits = out.position();
            let mut input = Reader::new(out.finish().0, coding);
            assert_eq!(input.sets(universe).as_ref(), Ok(&sets));
            assert_eq!(input.numbers(numbers.len()).as_ref(), Ok(&numbers));
            assert_eq!(sorted(&input.unordered_sets(universe).unwrap()), sorted(&sets));
            assert_eq!(input.subset(universe).unwrap(), subset);
            assert_eq!(input.remaining(), bits.next_multiple_of(8) - bits);
        }
    }
}

#[test]
fn graphs_and_clusters_round_trip() {
    let mut rng = stream(3, "structured");
    for _ in 0..60 {
        let (nodes, edges, mutual) = (rng.random_range(1..300), rng.random_range(0..900), rng.random());
        let universe = 1 << rng.random_range(0..16);
        for sets in [graph(&mut rng, nodes, edges, mutual), clustered(&mut rng, nodes, universe)] {
            for (coding, ordered) in CODINGS.into_iter().flat_map(|coding| [(coding, true), (coding, false)])
            {
                checked_bits(coding, &sets, ordered);
            }
        }
    }
}

#[test]
fn extreme_values_round_trip() {
    let numbers = [[u32::MAX; 40], [0; 40], [1 << 31; 40]].concat();
    let subset: Vec<u32> = (0..50).chain(u32::MAX - 50..u32::MAX).collect();
    for coding in CODINGS {
        let mut out = Writer::new(coding);
        out.numbers(&numbers);
        out.subset(&subset, u32::MAX);
        let mut input = Reader::new(out.finish().0, coding);
        assert_eq!(input.numbers(numbers.len()).as_ref(), Ok(&numbers));
        assert_eq!(input.subset(u32::MAX).as_ref(), Ok(&subset));
    }
}

/// The parties may run on different machines, and must reach the same chances to the last bit.
#[test]
fn the_modelled_code_is_the_same_on_every_machine() {
    let mut rng = stream(4, "golden");
    let mut out = Writer::new(Coding::Modelled);
    out.sets(&graph(&mut rng, 300, 2000, 0.7));
    out.unordered_sets(&clustered(&mut rng, 300, 500));
    assert_eq!((out.position(), xxh3_64(&out.finish().0)), (19407, 1637623462888234741));
}
