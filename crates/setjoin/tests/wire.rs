use rand::RngExt;
use setjoin::random::stream;
use setjoin::wire::{BitReader, BitWriter, Coding, Party, WireError, converse};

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
fn appended_bits_read_as_if_written_in_place() {
    for (head, tail) in [(0, 0), (3, 64), (63, 65), (64, 1), (70, 200)] {
        let write = |out: &mut BitWriter, places: std::ops::Range<u32>| {
            places.for_each(|place| out.bit(place % 3 == 0))
        };
        let [mut whole, mut first, mut second] = [(); 3].map(|()| BitWriter::default());
        write(&mut whole, 0..head + tail);
        write(&mut first, 0..head);
        write(&mut second, head..head + tail);
        first.append(&second);
        assert_eq!((first.position(), first.into_bytes()), (whole.position(), whole.into_bytes()));
    }
}

#[test]
fn parties_that_all_wait_are_a_deadlock() {
    let waiter = |me| Party::new(me, Coding::Plain, async move |link| link.recv(1 - me).await.bit());
    assert_eq!(converse(vec![waiter(0), waiter(1)]), Err(WireError::Deadlock));
}
