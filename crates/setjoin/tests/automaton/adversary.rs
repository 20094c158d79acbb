use setjoin::automaton::{BlockLayout, Counterexample, Discovery, Search, Trace, fool, trace};
use setjoin::random;

use super::*;

/// Searches, and confirms by replay whatever is found.
fn fooled(automaton: &impl Automaton, seed: u64) -> Counterexample {
    let found = fool(automaton, Search { seed, ..Search::default() }).unwrap().counterexample.unwrap();
    assert_eq!(verdict(automaton, &found.streams), found.verdict);
    assert_ne!(found.verdict, truth(&found.streams));
    assert_eq!(found.splice.is_some(), found.method == Discovery::Splice);
    if let Some(splice) = &found.splice {
        assert_eq!((found.streams.s(), found.streams.t()), (splice.first.s(), splice.second.t()));
        let block = splice.block;
        let within = |start: u32, position: u32| (start..start + block.size).contains(&position);
        for at in (0..automaton.n()).filter(|&at| !within(block.s, at)) {
            assert_eq!(splice.first.s()[at as usize], splice.second.s()[at as usize]);
        }
        if automaton.n() <= 64 {
            let [first, second, spliced] = [&splice.first, &splice.second, &found.streams]
                .map(|streams| trace(automaton, streams).unwrap());
            for honest in [&first, &second] {
                assert_eq!((honest.verdict, truth(&honest.streams)), (Verdict::Accept, Verdict::Accept));
                assert!(!compared(honest).any(|(i, j)| within(block.s, i) && within(block.t, j)));
                for exit in splice.exits.iter().map(|&step| &spliced.frames[step as usize]) {
                    assert!(
                        honest
                            .frames
                            .iter()
                            .any(|f| (&f.s, &f.t, &f.state) == (&exit.s, &exit.t, &exit.state))
                    );
                }
            }
        }
    }
    found
}

fn compared(trace: &Trace) -> impl Iterator<Item = (u32, u32)> {
    trace.frames.iter().flat_map(|frame| frame.compared.iter().copied())
}

/// Moves and changes state by a hash of all that it sees, so that its runs differ from input to input.
fn erratic(n: u32, heads: Heads, seed: u64) -> impl Automaton {
    custom(n, heads, move |state, view, moves| {
        let under = || view.s.iter().chain(view.t);
        let noise = under().fold(seed ^ *state, |h, s| random::hash(h, s.map_or(0, |s| s.code() as u64 + 1)));
        let unfinished = under().flatten().count() as u64;
        let mut movable = moves.s.iter_mut().chain(moves.t).zip(under()).filter(|(_, under)| under.is_some());
        *movable.nth((noise % unfinished) as usize).unwrap().0 = true;
        *state = noise >> 63;
    })
}

#[test]
fn the_layouts_are_those_of_the_theorems() {
    assert_eq!(BlockLayout::new(5, heads(1, 0)).unwrap().order, [4, 3, 2, 1, 0]);
    assert_eq!(BlockLayout::new(9, heads(1, 1)).unwrap().order, [6, 7, 8, 3, 4, 5, 0, 1, 2]);
    let message = BlockLayout::new(8, heads(1, 1)).unwrap_err().to_string();
    assert!(message.contains("v = 9 blocks, so it needs n ≥ 9, but n = 8"));
}

#[test]
fn every_run_leaves_a_block_unchecked() {
    for heads in [heads(1, 0), heads(2, 0), heads(0, 2), heads(1, 1), heads(2, 1)] {
        for n in 30..60 {
            let layout = BlockLayout::new(n, heads).unwrap();
            let trace = trace(&erratic(n, heads, n.into()), &Streams::random(n, true, 0).unwrap()).unwrap();
            assert_eq!(layout.blocks.iter().map(|block| block.size).sum::<u32>(), n);
            let mut unchecked = 0;
            for block in &layout.blocks {
                let (s, t) = (block.s..block.s + block.size, block.t..block.t + block.size);
                assert!(block.size > 0 && t.clone().all(|at| s.contains(&layout.order[at as usize])));
                unchecked += u32::from(!compared(&trace).any(|(i, j)| s.contains(&i) && t.contains(&j)));
            }
            assert!(unchecked > 0);
        }
    }
}

#[test]
fn the_wrong_automata_are_spliced() {
    let cases = [
        (Kind::FewHeads, 9, 2),
        (Kind::FewHeads, 16, 3),
        (Kind::FewHeads, 61, 7),
        (Kind::FewHeads, 1020, 2),
        (Kind::ShortMemory, 8, 3),
        (Kind::ShortMemory, 40, 12),
        (Kind::Fingerprint, 16, 6),
        (Kind::Fingerprint, 88, 16),
        (Kind::BothEnds, 9, 1),
        (Kind::BothEnds, 23, 1),
        (Kind::BothEnds, 2016, 2),
    ];
    for ((kind, n, dial), seed) in cases.into_iter().flat_map(|case| (0..5).map(move |seed| (case, seed))) {
        assert_eq!(fooled(&builtin(kind, n, dial), seed).method, Discovery::Splice, "{kind:?} {n} {dial}");
    }
}

#[test]
fn automata_whose_moves_depend_on_the_input_are_spliced() {
    for seed in 0..20 {
        for heads in [heads(1, 0), heads(2, 0), heads(1, 1)] {
            assert_eq!(fooled(&erratic(27, heads, seed), seed).method, Discovery::Splice);
        }
    }
}

#[test]
fn failing_a_disjoint_input_needs_no_splice() {
    let found = fooled(&builtin(Kind::Bloom, 16, 5), 0);
    assert_eq!((found.method, found.verdict), (Discovery::Direct, Verdict::Reject));
    let found = fooled(&custom(16, heads(1, 0), |_, _, _| {}), 0);
    assert_eq!((found.method, found.verdict), (Discovery::Direct, Verdict::Endless));
}

#[test]
fn random_inputs_catch_what_the_proof_cannot() {
    assert_eq!(fooled(&builtin(Kind::ShortMemory, 8, 4), 0).method, Discovery::Random);
    assert_eq!(fooled(&builtin(Kind::BothEnds, 8, 1), 0).method, Discovery::Random);
}

#[test]
fn the_right_automata_use_up_the_budget() {
    for (kind, n) in [Kind::Subset, Kind::Sweep].into_iter().flat_map(|kind| (1..=17).map(move |n| (kind, n)))
    {
        let attack = fool(&builtin(kind, n, None), Search { runs: 300, seed: 1 }).unwrap();
        assert_eq!((attack.runs, attack.counterexample), (300, None));
        assert_eq!(attack.obstacle.is_some(), kind == Kind::Sweep || n == 1);
    }
}
