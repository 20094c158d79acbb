mod common;

use rand::RngExt;
use setjoin::Sets;
use setjoin::random::stream;
use setjoin::wire::{Coding, Reader, Writer};

const CODINGS: [Coding; 2] = [Coding::Plain, Coding::Modelled];

fn sorted(sets: &Sets) -> Vec<&[u32]> {
    let mut rows: Vec<_> = sets.iter().collect();
    rows.sort();
    rows
}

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
