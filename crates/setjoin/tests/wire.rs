mod common;

use rand::RngExt;
use setjoin::random::stream;
use setjoin::wire::{BitReader, BitWriter, Coding, Party, Reader, WireError, Writer, converse};
use setjoin::workload::{Shape, Workload};

#[test]
fn integer_codes_round_trip_at_every_width() {
    let mut rng = stream(1, "integers");
    let values: Vec<u64> =
        (0..2000).map(|_| rng.random::<u64>().unbounded_shr(rng.random_range(0..=64))).collect();
    let divisor = |value: u64| (value as u32 / 200).max(1);
    let mut out = BitWriter::default();
    for pair in values.windows(2) {
        out.number(pair[0]);
        out.gamma(pair[0] as u32);
        out.golomb(pair[0] as u32, divisor(pair[0]));
        out.below(pair[0] % pair[1].max(1), pair[1].max(1));
        out.bits(pair[0], 64);
    }
    let mut input = BitReader::new(out.into_bytes());
    for pair in values.windows(2) {
        assert_eq!(input.number(), Ok(pair[0]));
        assert_eq!(input.gamma(), Ok(pair[0] as u32));
        assert_eq!(input.golomb(divisor(pair[0])), Ok(pair[0] as u32));
        assert_eq!(input.below(pair[1].max(1)), Ok(pair[0] % pair[1].max(1)));
        assert_eq!(input.bits(64), Ok(pair[0]));
    }
    assert_eq!(input.bits(8), Err(WireError::Truncated));
}

#[test]
fn plain_sets_round_trip() {
    let mut rng = stream(2, "sets");
    for _ in 0..500 {
        let universe = rng.random_range(0..70);
        let sets = common::random_sets(&mut rng, 20, universe);
        let mut out = Writer::new(Coding::Plain);
        out.sets(&sets);
        assert_eq!(Reader::new(out.finish().0, Coding::Plain).sets(universe), Ok(sets));
    }
}

#[test]
fn plain_sets_are_within_five_percent_of_the_binomial() {
    for (n, s) in
        [(256, 16), (1000, 1), (1000, 2), (1000, 10), (64, 32), (64, 24), (100, 90), (100_000, 5), (16, 4)]
    {
        let [sets, _] =
            Workload { shape: Shape::Uniform, m: 2000, n, s, ..Workload::default() }.generate().unwrap();
        let ideal: f64 = (0..s).map(|i| (f64::from(n - i) / f64::from(s - i)).log2()).sum();
        let mut out = Writer::new(Coding::Plain);
        out.sets(&sets);
        let ratio = out.position() as f64 / 2000.0 / ideal;
        assert!((0.999..1.05).contains(&ratio), "n = {n}, s = {s}: {ratio}");
    }
}

#[test]
fn parties_that_all_wait_are_a_deadlock() {
    let waiter = |me| Party::new(me, Coding::Plain, async move |link| link.recv(1 - me).await.bit());
    assert_eq!(converse(vec![waiter(0), waiter(1)]), Err(WireError::Deadlock));
}
