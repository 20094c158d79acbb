//! Every reduction gives its secret back through real protocols, and refuses sizes at which it would not.

use setjoin::protocol::{Options, PROTOCOLS, Predicate, join};
use setjoin::reduction::{Lab, Question, Reading, Reduction, Theorem};
use setjoin::{Sets, random};

fn lab(theorem: Theorem, m: u32, width: u32) -> Lab {
    Lab { theorem, m, width, ..Lab::default() }
}

/// Every theorem, and Corollary 3's two predicates.
fn labs(m: u32, width: u32) -> impl Iterator<Item = Lab> {
    let corollary = [Predicate::Subset, Predicate::Superset]
        .map(|predicate| Lab { predicate, ..lab(Theorem::Disjointness, m, width) });
    Theorem::ALL.map(|theorem| lab(theorem, m, width)).into_iter().chain(corollary)
}

fn play(reduction: &Reduction, secret: &[bool], question: &Question, options: &Options) -> Reading {
    let alice = reduction.alice_sets(secret).unwrap();
    let count = |bob| join(alice.clone(), bob, options, 1).unwrap().count();
    let counts: Vec<u64> = reduction.bob_sets(question).unwrap().into_iter().map(count).collect();
    reduction.read(question, &counts).unwrap()
}

/// How many of `trials` drawn secrets come back, each under new public coins.
fn recovered(lab: Lab, trials: u32) -> u32 {
    let mut rng = random::stream(1, "secrets");
    let mut comes_back = |seed| {
        let reduction = Reduction::new(&Lab { seed, ..lab }).unwrap();
        let question = reduction.draw_question(&mut rng);
        let secret = reduction.draw_secret(&question, &mut rng);
        let options = Options { protocol: "ship".into(), ..reduction.options() };
        play(&reduction, &secret, &question, &options).answer == reduction.truth(&secret, &question).unwrap()
    };
    (0..trials).filter(|&seed| comes_back(seed)).count() as u32
}

fn rows(sets: &Sets) -> Vec<&[u32]> {
    sets.iter().collect()
}

#[test]
fn every_tiny_secret_comes_back() {
    let bits = |code: u32| (0..4).map(|bit| code >> bit & 1 == 1).collect::<Vec<_>>();
    for lab in labs(2, 2).filter(|lab| lab.theorem != Theorem::OneWayEstimate) {
        let reduction = Reduction::new(&Lab { groups: 1, ..lab }).unwrap();
        for (x, y) in (0..16).flat_map(|x| (0..16).map(move |y| (x, y))) {
            let (question, value) = match lab.theorem.is_one_way() {
                true => (Question::Index(y % 4), x >> (y % 4) & 1),
                false => (Question::Meets(bits(y)), u32::from(x & y & 3 != 0) + u32::from(x & y & 12 != 0)),
            };
            let reading = play(&reduction, &bits(x), &question, &reduction.options());
            assert_eq!(reading.value, value.into(), "{lab:?} {x} {y}");
            assert_eq!(reading.answer, value > u32::from(lab.theorem == Theorem::TwoWayEstimate));
        }
    }
}

#[test]
fn the_exact_reductions_never_fail() {
    for (m, width, threshold) in [(1, 1, 1), (4, 9, 2), (14, 5, 3), (32, 12, 6)] {
        for lab in labs(m, width).filter(|lab| lab.theorem != Theorem::OneWayEstimate) {
            let lab = Lab { threshold, groups: m.min(2), ..lab };
            assert_eq!(recovered(lab, 30), 30, "{lab:?}");
        }
    }
}

#[test]
fn the_random_reductions_are_right_99_times_in_100() {
    let untagged = |theorem, m, width| Lab { tags: false, ..lab(theorem, m, width) };
    let labs = [
        lab(Theorem::OneWayEstimate, 2, 7),
        lab(Theorem::OneWayEstimate, 1, 16),
        untagged(Theorem::TwoWay, 4, 93),
        untagged(Theorem::TwoWayEstimate, 4, 110),
        untagged(Theorem::Disjointness, 2, 83),
        untagged(Theorem::Padding, 4, 110),
    ];
    for lab in labs {
        // Three standard deviations below 99%.
        assert!(recovered(lab, 2000) >= 1966, "{lab:?}");
    }
}

#[test]
fn any_protocol_gives_the_secret_away() {
    let mut rng = random::stream(2, "secrets");
    for lab in labs(6, 8) {
        let reduction = Reduction::new(&lab).unwrap();
        let question = reduction.draw_question(&mut rng);
        let secret = reduction.draw_secret(&question, &mut rng);
        let expected = play(&reduction, &secret, &question, &reduction.options());
        for protocol in PROTOCOLS.iter().filter(|protocol| (protocol.suits)(reduction.options().predicate)) {
            let options = Options { protocol: protocol.name.into(), speaker: None, ..reduction.options() };
            assert_eq!(play(&reduction, &secret, &question, &options), expected, "{lab:?} {}", protocol.name);
        }
    }
}

#[test]
fn one_message_holds_the_whole_secret_until_bob_may_speak() {
    let mut rng = random::stream(3, "secrets");
    for lab in labs(15, 21).filter(|lab| lab.theorem.is_one_way()) {
        let reduction = Reduction::new(&lab).unwrap();
        let question = reduction.draw_question(&mut rng);
        let secret = reduction.draw_secret(&question, &mut rng);
        let run = |options: &Options| {
            let query = reduction.bob_sets(&question).unwrap().remove(0);
            join(reduction.alice_sets(&secret).unwrap(), query, options, 1).unwrap().transcript
        };
        let one_way = run(&reduction.options());
        let from_alice: Vec<_> = one_way.messages.iter().filter(|message| message.from == 0).collect();
        let [message] = from_alice[..] else { panic!("Alice speaks once") };
        assert!(message.round == 1 && message.bits >= secret.len() as u64);

        let read = reduction.read_everything(&message.bytes).unwrap();
        let wrong = read.iter().zip(&secret).filter(|(read, planted)| read != planted).count();
        assert!(wrong <= if lab.theorem == Theorem::OneWayEstimate { 9 } else { 0 }, "{lab:?}: {wrong}");
        assert!(reduction.read_everything(&message.bytes[..9]).is_err());

        let two_way = run(&Options { speaker: None, ..reduction.options() });
        assert!(two_way.bits() < secret.len() as u64 / 3, "{lab:?}: {}", two_way.bits());
    }
}

#[test]
fn success_falls_to_a_coin_toss_as_the_cap_does() {
    for lab in labs(6, 5) {
        let reduction = Reduction::new(&lab).unwrap();
        let cells = reduction.secret_items().len() as u32;
        let [none, half, all] = [0, cells / 2, u32::MAX].map(|cap| reduction.score(cap, 1000).unwrap());
        assert_eq!([none.bits, half.bits, all.bits], [0, cells / 2, cells].map(u64::from));
        assert!((450..=550).contains(&none.right), "{lab:?}: {none:?}");
        assert!((600..=950).contains(&half.right), "{lab:?}: {half:?}");
        assert!(
            all.right >= if lab.theorem == Theorem::OneWayEstimate { 970 } else { 1000 },
            "{lab:?}: {all:?}"
        );
    }
}

#[test]
fn small_instances_are_as_the_paper_describes() {
    let one_way = Reduction::new(&lab(Theorem::OneWay, 2, 2)).unwrap();
    assert_eq!(rows(&one_way.alice_sets(&one_way.parse("10 01").unwrap()).unwrap()), [[0, 2], [1, 3]]);
    let queries = one_way.bob_sets(&Question::Index(0)).unwrap();
    assert_eq!([queries[0].get(0), queries[1].get(0)], [&[2][..], &[0, 2]]);

    let threshold = Reduction::new(&Lab { threshold: 2, ..lab(Theorem::OneWayThreshold, 2, 1) }).unwrap();
    assert_eq!(rows(&threshold.alice_sets(&[true, false]).unwrap()), [&[0, 4][..], &[1]]);

    // Theorem 4's +n term: one bit for each group is the diagonal.
    let diagonal = Reduction::new(&Lab { groups: 3, ..lab(Theorem::TwoWay, 3, 1) }).unwrap();
    assert_eq!(rows(&diagonal.alice_sets(&[true, false, true]).unwrap()), [&[0][..], &[], &[2]]);
}

#[test]
fn refusals_name_the_condition() {
    let refusals = [
        (Lab { threshold: 2, ..lab(Theorem::OneWayThreshold, 5, 4) }, "m ≤ C(2T, T − 1) = 4"),
        (Lab { groups: 4, ..lab(Theorem::TwoWay, 6, 4) }, "divide m"),
        (Lab { tags: false, ..lab(Theorem::Disjointness, 4, 32) }, "width to 110"),
        (Lab { threshold: 1, ..lab(Theorem::TwoWayThreshold, 32, 2) }, "T ≥ κ log m"),
        (Lab { predicate: Predicate::Equal, ..lab(Theorem::Disjointness, 2, 2) }, "disjoint, subset"),
        (lab(Theorem::OneWay, 0, 4), "m must be from 1"),
        (lab(Theorem::OneWayEstimate, 4, u32::MAX), "width must be from 1 to 32"),
    ];
    for (lab, condition) in refusals {
        let message = Reduction::new(&lab).err().unwrap().to_string();
        assert!(message.contains(condition), "{message}");
    }
    let reduction = Reduction::new(&lab(Theorem::OneWay, 2, 2)).unwrap();
    assert!(reduction.parse("10 2").unwrap_err().to_string().contains("not \"2\""));
    assert!(reduction.parse("101").unwrap_err().to_string().contains("4 bits, not 3"));
    assert!(reduction.bob_sets(&Question::Index(4)).is_err());
    assert!(reduction.bob_sets(&Question::Meets(vec![true; 4])).is_err());
    assert!(reduction.read(&Question::Index(0), &[1]).is_err());
}
