use setjoin::automaton::{Symbol, count_states, trace};

use super::*;

fn from_codes(codes: &[u16]) -> Streams {
    let symbol = |&code: &u16| if code % 2 == 0 { Symbol::a(code / 2) } else { Symbol::b(code / 2) };
    let (s, t) = codes.split_at(codes.len() / 2);
    Streams::new(s.iter().map(symbol).collect(), t.iter().map(symbol).collect()).unwrap()
}

fn every_input(n: u32) -> impl Iterator<Item = Streams> {
    let base = 2 * n;
    (0..base.pow(base)).map(move |number| {
        from_codes(&(0..base).map(|place| (number / base.pow(place) % base) as u16).collect::<Vec<_>>())
    })
}

/// One input for each way in which the 2n positions can be equal or differ.
fn every_pattern(n: usize) -> Vec<Streams> {
    let mut patterns = vec![vec![0u16]];
    for _ in 1..2 * n {
        let longer = |p: &Vec<u16>| -> Vec<_> {
            (0..=p.iter().max().unwrap() + 1).map(|code| [&p[..], &[code]].concat()).collect()
        };
        patterns = patterns.iter().flat_map(longer).collect();
    }
    patterns.iter().map(|codes| from_codes(codes)).collect()
}

/// A disjoint input, and one for each pair of positions at which a single match can lie.
fn single_matches(n: u32) -> impl Iterator<Item = Streams> {
    (0..=n * n).map(move |pair| {
        let mut codes: Vec<u16> = (0..2 * n as u16).collect();
        if pair < n * n {
            codes[(n + pair % n) as usize] = (pair / n) as u16;
        }
        from_codes(&codes)
    })
}

fn is_right_on(automaton: &Builtin, inputs: impl IntoIterator<Item = Streams>) -> bool {
    inputs.into_iter().all(|streams| verdict(automaton, &streams) == truth(&streams))
}

#[test]
fn the_propositions_hold_on_every_small_input() {
    assert_eq!(every_pattern(4).len(), 4140);
    for kind in [Kind::Subset, Kind::Sweep] {
        for n in 1..=3 {
            assert!(is_right_on(&builtin(kind, n, None), every_input(n)), "{kind:?}, n = {n}");
        }
        for n in 4..=5 {
            assert!(is_right_on(&builtin(kind, n, None), every_pattern(n as usize)), "{kind:?}, n = {n}");
        }
    }
}

#[test]
fn the_propositions_find_a_match_wherever_it_lies() {
    for kind in [Kind::Subset, Kind::Sweep] {
        for n in 1..=27 {
            assert!(is_right_on(&builtin(kind, n, None), single_matches(n)), "{kind:?}, n = {n}");
        }
        for n in [99, 100, 101, 1000] {
            let inputs = (0..4).map(|seed| Streams::random(n, seed == 0, seed).unwrap());
            assert!(is_right_on(&builtin(kind, n, None), inputs), "{kind:?}, n = {n}");
        }
    }
}

#[test]
fn subset_stays_within_4_to_the_n_states() {
    // The subsets of at most n symbols, and one state for a match.
    for (n, reached) in [(1, 4), (2, 12), (3, 43)] {
        let automaton = builtin(Kind::Subset, n, None);
        assert_eq!(automaton.heads(), heads(1, 0));
        assert_eq!(count_states(&automaton, every_input(n)), Ok(reached));
        assert!(reached <= 1 << (2 * n));
    }
}

#[test]
fn sweep_stays_within_n_plus_2_states_and_meets_the_footnote_on_squares() {
    for n in 1..=150u32 {
        let automaton = builtin(Kind::Sweep, n, None);
        let root = (1..).find(|root| root * root >= n).unwrap();
        assert_eq!(automaton.heads(), heads(root, 0));
        let inputs = (0..6).map(|seed| Streams::random(n, seed == 0, seed).unwrap());
        let states = count_states(&automaton, inputs).unwrap() as u32;
        assert!(states <= n + 2, "n = {n}");
        assert!(root * root != n || states == n + 2 - root, "n = {n}");
    }
}

#[test]
fn sweep_compares_every_pair() {
    for n in 1..=40 {
        let trace = trace(&builtin(Kind::Sweep, n, None), &Streams::random(n, true, 1).unwrap()).unwrap();
        assert_eq!(trace.frames.iter().map(|frame| frame.compared.len() as u32).sum::<u32>(), n * n);
    }
}

#[test]
fn a_dial_turned_up_far_enough_repairs_heads_and_memory() {
    for n in [9, 12, 17] {
        for kind in [Kind::FewHeads, Kind::ShortMemory] {
            assert!(is_right_on(&builtin(kind, n, n), single_matches(n)));
            assert!(!is_right_on(&builtin(kind, n, 2), single_matches(n)));
        }
    }
}

#[test]
fn short_memory_misses_a_late_index() {
    let streams = Streams::parse("b1 b2 b3 b4 b5 b6 b7 b8", "a8 a7 a6 a5 b4 a3 a2 a1").unwrap();
    assert_eq!(verdict(&builtin(Kind::ShortMemory, 8, 3), &streams), Verdict::Accept);
    assert_eq!(verdict(&builtin(Kind::ShortMemory, 8, 4), &streams), Verdict::Reject);
}

#[test]
fn every_setting_halts_and_rejects_a_match_that_it_compared() {
    for (kind, n) in Kind::ALL.into_iter().flat_map(|kind| (1..=11).map(move |n| (kind, n))) {
        let dials: Vec<_> =
            kind.dial().map_or(vec![None], |dial| (dial.min..=dial.max.min(32)).map(Some).collect());
        for (dial, seed) in dials.into_iter().flat_map(|dial| (0..6).map(move |seed| (dial, seed))) {
            let streams = Streams::random(n, seed == 0, seed).unwrap();
            let trace = trace(&builtin(kind, n, dial), &streams).unwrap();
            let mut compared = trace.frames.iter().flat_map(|frame| &frame.compared);
            let saw_match = compared.any(|&(i, j)| streams.s()[i as usize] == streams.t()[j as usize]);
            assert!(trace.verdict == Verdict::Reject || trace.verdict == Verdict::Accept && !saw_match);
        }
    }
}
