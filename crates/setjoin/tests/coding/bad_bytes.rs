use super::*;
use setjoin::limits::MAX_ENTRIES;
use setjoin::random::stream;
use setjoin::wire::BitWriter;

/// Any answer will do, if it is an error or a well-formed list.
fn survive(coding: Coding, bytes: Vec<u8>, universe: u32, ordered: bool) {
    if let Ok(sets) = read(coding, bytes, universe, ordered) {
        assert_eq!(sets.universe(), universe);
        assert!(
            sets.iter().all(|set| set.is_sorted_by(|a, b| a < b) && set.iter().all(|&item| item < universe))
        );
    }
}

#[test]
fn damaged_lists_are_survived_and_cut_ones_refused() {
    let mut rng = stream(10, "damage");
    for round in 0..240 {
        let sets = match round % 3 {
            0 => common::random_sets(&mut rng, 30, 20),
            1 => graph(&mut rng, 40, 120, 0.9),
            _ => clustered(&mut rng, 30, 60),
        };
        let (coding, ordered) = (CODINGS[round % 2], round % 4 < 2);
        let bytes = written(coding, &sets, ordered).finish().0;
        for _ in 0..30 {
            let (mut flipped, at) = (bytes.clone(), rng.random_range(0..bytes.len()));
            flipped[at] ^= 1 << rng.random_range(0..8);
            survive(coding, flipped, sets.universe(), ordered);
        }
        assert!(read(coding, bytes[..bytes.len() / 2].to_vec(), sets.universe(), ordered).is_err());
    }
}

#[test]
fn random_bytes_are_survived() {
    let mut rng = stream(11, "noise");
    for round in 0..4000 {
        let bytes: Vec<u8> = (0..rng.random_range(0..40)).map(|_| rng.random()).collect();
        let (coding, universe) = (CODINGS[round % 2], rng.random_range(0..1000) >> rng.random_range(0..10));
        survive(coding, bytes.clone(), universe, round % 4 < 2);
        if let Ok(members) = Reader::new(bytes.clone(), coding).subset(universe) {
            assert!(members.is_sorted_by(|a, b| a < b) && members.iter().all(|&member| member < universe));
        }
        if let Ok(numbers) = Reader::new(bytes, coding).numbers(universe as usize) {
            assert_eq!(numbers.len(), universe as usize);
        }
    }
}

#[test]
fn a_modelled_list_is_as_long_as_the_work_it_asks_for() {
    let mut outline = BitWriter::default();
    outline.bit(true);
    outline.number(1000);
    outline.below(1000, 1001);
    outline.below(20_000, 20_001);
    outline.number((MAX_ENTRIES - 20_000).into());
    outline.number(0);
    let bytes = [outline.into_bytes(), vec![0x55; 1000]].concat();
    assert_eq!(read(Coding::Modelled, bytes, 20_000, true), Err(WireError::Truncated));

    let halves =
        Sets::from_rows(64, (0..2000).map(|set| (set / 1000..64).step_by(2).collect::<Vec<u32>>())).unwrap();
    assert!((1000..1100).contains(&checked_bits(Coding::Modelled, &halves, true)));
}
