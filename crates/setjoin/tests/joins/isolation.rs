//! A party acts on its own input and the bytes that it receives, whatever those are.

use crate::cases::{every_option, sides};
use rand::RngExt;
use setjoin::protocol::{JoinError, Options, Outcome, Role, join, party};
use setjoin::wire::Message;
use setjoin::{Sets, random};

/// Runs one party on recorded messages. It has no outcome if it is left waiting.
fn alone(
    role: Role,
    sets: &Sets,
    options: &Options,
    seed: u64,
    recording: &[Message],
) -> (Option<Result<Outcome, JoinError>>, Vec<Message>) {
    let mut party = party(role, sets.clone(), options, seed).unwrap();
    let mut sent = party.step();
    for message in recording.iter().filter(|message| message.to == role as u8) {
        party.deliver(message.from, message.round, message.bytes.clone());
        sent.extend(party.step());
    }
    (party.output(), sent)
}

#[test]
fn a_party_replays_from_its_input_and_what_it_received() {
    let rng = &mut random::stream(3, "replay");
    for seed in 0..4 {
        let [alice, bob] = sides(rng, 40, 30);
        for options in every_option(rng) {
            let run = join(alice.clone(), bob.clone(), &options, seed).unwrap();
            let recording = run.transcript.messages;
            // Bob is given a different seed, which must not matter.
            for (role, sets, seed, outcome) in
                [(Role::Alice, &alice, seed, run.alice), (Role::Bob, &bob, 99, run.bob)]
            {
                let (replayed, sent) = alone(role, sets, &options, seed, &recording);
                assert_eq!(replayed, Some(Ok(outcome)), "{options:?}");
                assert!(sent.iter().eq(recording.iter().filter(|message| message.from == role as u8)));
            }
        }
    }
}

#[test]
fn ship_with_a_speaker_is_one_way() {
    let [alice, bob] = sides(&mut random::stream(4, "one-way"), 40, 30);
    let options = Options { protocol: "ship".into(), speaker: Some(Role::Alice), ..Options::default() };
    let (_, unprompted) = alone(Role::Alice, &alice, &options, 0, &[]);
    let mut messages = join(alice, bob, &options, 0).unwrap().transcript.messages;
    assert_eq!(messages.pop().unwrap().label, "count");
    assert_eq!((messages.len(), messages), (1, unprompted));
}

#[test]
fn damaged_messages_never_panic_or_hang() {
    let rng = &mut random::stream(5, "damage");
    let mut refusals = 0;
    for _ in 0..6 {
        let [alice, bob] = sides(rng, 30, 20);
        for options in every_option(rng) {
            let options = Options { preview: Some(100), ..options };
            let honest = join(alice.clone(), bob.clone(), &options, 0).unwrap().transcript.messages;
            for damage in 0..6 {
                let mut recording = honest.clone();
                let Message { bytes, to, .. } = &mut recording[rng.random_range(0..honest.len())];
                let at = rng.random_range(0..bytes.len().max(1));
                match damage {
                    0 => bytes.truncate(at),
                    1 => *bytes = (0..rng.random_range(0..60)).map(|_| rng.random()).collect(),
                    _ => bytes
                        .iter_mut()
                        .skip(at)
                        .take(1)
                        .for_each(|byte| *byte ^= 1 << rng.random_range(0..8)),
                }
                let (role, sets) = if *to == 0 { (Role::Alice, &alice) } else { (Role::Bob, &bob) };
                refusals += u32::from(matches!(alone(role, sets, &options, 0, &recording).0, Some(Err(_))));
            }
        }
    }
    assert!(refusals > 0, "the damage reaches the decoders");
}
