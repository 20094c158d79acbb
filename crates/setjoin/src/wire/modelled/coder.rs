//! A binary arithmetic coder in integers (Witten, Neal and Cleary, 1987) that ends on an exact bit.

use crate::wire::{BitReader, BitWriter};

/// Chances are out of this.
pub const CERTAIN: u32 = 1 << 16;
const HALF: u32 = 1 << 31;
const QUARTER: u32 = 1 << 30;

/// Encodes or decodes. A model is written once, against [`Coder::code`], so the two cannot drift apart.
pub struct Coder<'a> {
    low: u32,
    high: u32,
    /// How often the interval has doubled, which is how many bits are spent.
    shifts: u64,
    stream: Stream<'a>,
}

enum Stream<'a> {
    /// `undecided` bits wait for the interval to leave the middle.
    Out { out: &'a mut BitWriter, undecided: u64 },
    /// `offset` is how far the next 32 bits lie above `low`.
    In { input: &'a BitReader, offset: u32 },
}

impl<'a> Coder<'a> {
    pub fn encoder(out: &'a mut BitWriter) -> Self {
        Self { low: 0, high: u32::MAX, shifts: 0, stream: Stream::Out { out, undecided: 0 } }
    }

    /// Looks ahead in `input` without moving it. Skip [`Coder::finish`] bits afterwards.
    pub fn decoder(input: &'a BitReader) -> Self {
        let offset = (0..32).fold(0, |offset, ahead| offset << 1 | input.bit_ahead(ahead));
        Self { low: 0, high: u32::MAX, shifts: 0, stream: Stream::In { input, offset } }
    }

    /// Writes `bit`, or ignores it and reads one. `chance`, that it is set, lies in `1..CERTAIN`.
    #[inline]
    pub fn code(&mut self, bit: bool, chance: u32) -> bool {
        let width = (self.high - self.low) / CERTAIN * chance;
        let bit = match &mut self.stream {
            Stream::Out { .. } => bit,
            Stream::In { offset, .. } => {
                let bit = *offset < width;
                *offset -= if bit { 0 } else { width };
                bit
            }
        };
        (self.low, self.high) =
            if bit { (self.low, self.low + width - 1) } else { (self.low + width, self.high) };
        if self.high - self.low < QUARTER {
            self.widen();
        }
        bit
    }

    /// Ends the code with two bits that hold whatever follows them, and returns its length.
    pub fn finish(mut self) -> u64 {
        self.widen();
        if let Stream::Out { out, undecided } = self.stream {
            settle(out, self.low >= QUARTER, undecided + 1);
        }
        self.shifts + 2
    }

    /// Doubles the interval until it holds the middle and a quarter on one side of it.
    fn widen(&mut self) {
        loop {
            let settled = (self.low ^ self.high) < HALF;
            if !settled && (self.low < QUARTER || self.high >= HALF + QUARTER) {
                return;
            }
            match &mut self.stream {
                Stream::Out { out, undecided } if settled => {
                    settle(out, self.low >= HALF, core::mem::take(undecided));
                }
                Stream::Out { undecided, .. } => *undecided += 1,
                Stream::In { input, offset } => *offset = *offset << 1 | input.bit_ahead(self.shifts + 32),
            }
            let centre = if settled { 0 } else { QUARTER };
            (self.low, self.high) = ((self.low - centre) << 1, (self.high - centre) << 1 | 1);
            self.shifts += 1;
        }
    }
}

fn settle(out: &mut BitWriter, bit: bool, undecided: u64) {
    out.bit(bit);
    (0..undecided).for_each(|_| out.bit(!bit));
}
