//! The join among many parties, held to the referee and to the two-party cost.

mod common;

use rand::RngExt;
use setjoin::many::{self, Options, Scheme};
use setjoin::protocol::{self, Output};
use setjoin::wire::Coding;
use setjoin::workload::{Shape, Workload};
use setjoin::{Sets, random};

/// Shares that end where `end` says, for each side and each party but the last.
fn deal(sides: &[Sets; 2], parties: u32, mut end: impl FnMut(u32, u32) -> u32) -> Vec<[Sets; 2]> {
    let mut starts = [0, 0];
    let mut share = |party, side: usize| {
        let (start, length) = (starts[side], sides[side].len());
        starts[side] = if party == parties { length } else { end(party, length).max(start) };
        sides[side].select(&(start..starts[side]).collect::<Vec<_>>())
    };
    (1..=parties).map(|party| [share(party, 0), share(party, 1)]).collect()
}

fn evenly(sides: &[Sets; 2], parties: u32) -> Vec<[Sets; 2]> {
    deal(sides, parties, |party, length| length * party / parties)
}

#[test]
fn any_shares_give_the_referees_pairs() {
    let mut rng = random::stream(1, "many");
    let (mut decoded, mut handed_over) = (0, 0);
    for seed in 0..500 {
        let universe = rng.random_range(0..60);
        let sides = [0, 1].map(|_| common::random_sets(&mut rng, 40, universe));
        let parties = rng.random_range(2..=8);
        let shares =
            deal(&sides, parties, |party, length| rng.random_range(0..=length * party / (parties - 1)));
        let output = [Output::Count, Output::Pairs][seed as usize % 2];
        let coding = if seed % 5 == 0 { Coding::Modelled } else { Coding::Plain };
        let [a, b] = sides;
        let truth = protocol::referee(a, b, &protocol::Options { output, ..Default::default() }).unwrap();
        for protocol in [Scheme::Sketch, Scheme::Ship] {
            let options = Options { protocol, output, coding, ..Options::default() };
            let run = many::join(shares.clone(), &options, seed).unwrap();
            assert_eq!((run.count(), run.list()), truth, "{shares:?}");
            assert!(run.outcomes.iter().all(|outcome| outcome.count == truth.0));
            decoded += run.outcomes.iter().map(|outcome| outcome.decoded).sum::<u32>();
            handed_over += run.outcomes.iter().map(|outcome| outcome.handed_over).sum::<u32>();
        }
    }
    assert!(decoded > 500 && handed_over > 500, "both ways of finding a column are used");
}

#[test]
fn t_parties_send_less_than_2t_times_what_two_do() {
    for shape in Shape::ALL {
        let sides =
            Workload { shape, m: 1_000, n: 64, s: 4, k: 500, ..Workload::default() }.generate().unwrap();
        let two = protocol::Options { protocol: "sketch".into(), fallback: false, ..Default::default() };
        let two = protocol::join(sides[0].clone(), sides[1].clone(), &two, 3).unwrap();
        for parties in [2, 3, 8] {
            let run = many::join(evenly(&sides, parties), &Options::default(), 3).unwrap();
            assert_eq!(run.count(), two.count());
            assert!(
                run.transcript.bits() < 2 * u64::from(parties) * two.transcript.bits(),
                "{shape:?}, {parties}"
            );
        }
    }
}

#[test]
fn bad_shares_are_refused() {
    let refusal = |shares, options| many::join(shares, &options, 1).unwrap_err().to_string();
    let share = |items| [Sets::new(items), Sets::new(items)];
    for parties in [0, 1, 9, 300] {
        assert!(refusal(vec![share(3); parties], Options::default()).contains("2 to 8 parties"));
    }
    assert!(refusal(vec![share(3), share(4)], Options::default()).contains("same universe"));
    assert!(refusal(vec![share(3); 2], Options { delta: 1.0, ..Options::default() }).contains("delta"));
}

#[test]
fn a_party_survives_a_damaged_message() {
    let mut rng = random::stream(1, "damage");
    let sides =
        Workload { shape: Shape::Zipf, m: 30, n: 40, s: 2, ..Workload::default() }.generate().unwrap();
    let shares = evenly(&sides, 3);
    for protocol in [Scheme::Sketch, Scheme::Ship] {
        let options = Options { protocol, output: Output::Pairs, ..Options::default() };
        let messages = many::join(shares.clone(), &options, 1).unwrap().transcript.messages;
        let mut refusals = 0;
        for damaged in (0..messages.len()).cycle().take(600) {
            let me = messages[damaged].to;
            let mut party = many::party(me, 3, shares[usize::from(me)].clone(), &options, 1).unwrap();
            for (at, message) in messages.iter().enumerate().filter(|(_, message)| message.to == me) {
                let bytes = message.bytes.clone();
                party.deliver(
                    message.from,
                    1,
                    if at == damaged { common::damage(&mut rng, bytes) } else { bytes },
                );
            }
            party.step();
            refusals += u32::from(party.output().is_some_and(|outcome| outcome.is_err()));
        }
        assert!(refusals > 100);
    }
}
