use setjoin::automaton::{Corner, bounds_map, forbidden_bits, least_length};

use super::*;

#[test]
fn the_theorems_start_to_bite_at_the_known_lengths() {
    let known =
        [(heads(1, 0), [50, 55, 88]), (heads(2, 0), [787, 810, 971]), (heads(1, 1), [1566, 1608, 1894])];
    for (heads, lengths) in known {
        assert_eq!([0.0, 1.0, 8.0].map(|bits| least_length(heads, bits).unwrap()), lengths);
    }
}

#[test]
fn remark_4_4_first_holds_at_2_to_the_40() {
    let holds = |power: u32| {
        let n = (1u64 << power) as f64;
        let forward = (n.powf(0.2) - 1e-9).ceil() as u32;
        forbidden_bits(1 << power, heads(forward, 0)).is_some_and(|bits| bits >= n.cbrt().ceil())
    };
    assert_eq!((1..=50).find(|&power| holds(power)), Some(40));
}

#[test]
fn nothing_is_both_solved_and_forbidden() {
    for (power, backward) in (0..=50).flat_map(|power| [0, 1, 5].map(|backward| (power, backward))) {
        let map = bounds_map(1 << power, backward).unwrap();
        assert!(map.forbidden.len() < map.sweep.heads as usize);
        assert!(map.forbidden.iter().all(|&bits| bits < map.subset.bits));
        assert!(map.forbidden.is_sorted_by(|a, b| a > b));
        assert_eq!(map.forbidden.is_empty(), ((1u64 << power) as f64) < map.least_length);
    }
    let map = bounds_map(14, 0).unwrap();
    assert_eq!((map.subset, map.sweep), (Corner { heads: 1, bits: 28.0 }, Corner { heads: 4, bits: 4.0 }));
}

#[test]
fn sizes_out_of_range_are_refused() {
    for (n, backward) in [(0, 0), (u64::MAX, 0), (100, 256), (100, u32::MAX)] {
        assert!(bounds_map(n, backward).unwrap_err().to_string().contains("from 1 to"));
    }
    assert_eq!(forbidden_bits(u64::MAX, heads(u32::MAX, u32::MAX)), None);
}
