use setjoin::automaton::{AutomatonError, Run, Symbol, trace};

use super::*;

fn three() -> Streams {
    Streams::parse("a1 a2 a3", "b1,b2,  B3\n").unwrap()
}

#[test]
fn heads_start_at_their_ends_and_stop_past_the_other() {
    let s_then_t = custom(3, heads(1, 1), |_, view, moves| {
        moves.s.fill(true);
        moves.t.fill(view.s[0].is_none());
    });
    let frames = trace(&s_then_t, &three()).unwrap().frames;
    let positions: Vec<_> = frames.iter().map(|frame| [&frame.s[..], &frame.t[..]].concat()).collect();
    let expected = [
        [0, 2, 0, 2],
        [1, 1, 0, 2],
        [2, 0, 0, 2],
        [3, -1, 0, 2],
        [3, -1, 1, 1],
        [3, -1, 2, 0],
        [3, -1, 3, -1],
    ];
    assert_eq!(positions, expected);
    let compared: Vec<_> = frames.iter().flat_map(|frame| frame.compared.clone()).collect();
    assert_eq!(compared, [(0, 0), (0, 2), (2, 0), (2, 2), (1, 0), (1, 2)]);
}

#[test]
fn states_are_counted_once() {
    let parity = custom(3, heads(1, 0), |state, _, mut moves| {
        *state ^= 1;
        moves.advance_all();
    });
    assert_eq!(run(&parity, &three()), Ok(Run { verdict: Verdict::Accept, steps: 3, states: 2 }));
}

#[test]
fn loops_of_any_period_are_reported() {
    for period in [1, 2, 3, 64, 1000] {
        let spin = custom(3, heads(1, 0), |state, _, moves| {
            moves.s[0] = true;
            *state = if *state + 1 == 10 + period { 10 } else { *state + 1 };
        });
        let run = run(&spin, &three()).unwrap();
        assert_eq!((run.verdict, u64::from(run.states)), (Verdict::Endless, 10 + period));
    }
}

#[test]
fn a_pause_is_not_a_loop() {
    for pause in 2..10 {
        let slow = custom(3, heads(1, 0), |state, _, mut moves| {
            *state = (*state + 1) % pause;
            if *state == 0 {
                moves.advance_all();
            }
        });
        assert_eq!(verdict(&slow, &three()), Verdict::Accept);
    }
}

#[test]
fn endless_counting_is_cut_off() {
    assert_eq!(run(&custom(3, heads(1, 0), |state, _, _| *state += 1), &three()), Err(AutomatonError::Idle));
}

#[test]
fn finished_heads_do_not_match() {
    let a = Some(Symbol::a(0));
    assert!(!View { s: &[None, a], t: &[None, None] }.shows_match());
    assert!(View { s: &[None, a], t: &[None, a] }.shows_match());
}

#[test]
fn bad_streams_name_the_condition() {
    let message = |s, t| Streams::parse(s, t).unwrap_err().to_string();
    assert_eq!(message("", " "), "the streams' length n must be from 1 to 10000, not 0");
    assert_eq!(
        message("a1 a2", "b1"),
        "both streams must have the same length, but S has 2 symbols and T has 1"
    );
    for word in ["c1", "a0", "a3", "a", "1", "a+1", "a-1", "é1", "a1.5", "b99999999999"] {
        let rule = "is outside the alphabet: streams of length 2 use a1 to a2 and b1 to b2";
        let error = Streams::parse("a1 a2", &format!("b1 {word}")).unwrap_err();
        assert_eq!(error.to_string(), format!("\"{word}\" at position 2 of T {rule}"));
    }
}

#[test]
fn bad_automata_name_the_condition() {
    let message = |kind, n, dial| Builtin::new(kind, n, dial).unwrap_err().to_string();
    assert_eq!(message(Kind::FewHeads, 9, Some(0)), "the dial of few-heads must be from 1 to 256, not 0");
    assert_eq!(message(Kind::Sweep, 9, Some(3)), "sweep has no dial; leave it out");
    assert!(message(Kind::Subset, u32::MAX, None).contains("from 1 to 10000"));
    let unknown = "swep".parse::<Kind>().unwrap_err().to_string();
    assert!(Kind::ALL.iter().all(|&kind| unknown.contains(kind.name()) && kind.name().parse() == Ok(kind)));

    let wrong_length = AutomatonError::WrongLength { expected: 4, found: 3 };
    assert_eq!(run(&builtin(Kind::Sweep, 4, None), &three()), Err(wrong_length));
    assert_eq!(run(&custom(3, heads(0, 0), |_, _, _| {}), &three()), Err(AutomatonError::Heads(0)));
    let long = Streams::random(257, true, 0).unwrap();
    assert_eq!(
        trace(&builtin(Kind::Sweep, 257, None), &long),
        Err(AutomatonError::Length { n: 257, max: 256 })
    );
}

#[test]
fn random_streams_are_as_asked() {
    for seed in 0..200 {
        let streams = Streams::random(1 + seed as u32 / 8, seed % 2 == 0, seed).unwrap();
        assert_eq!(truth(&streams) == Verdict::Accept, seed % 2 == 0);
        assert_eq!(streams.disjoint(), seed % 2 == 0);
    }
}
