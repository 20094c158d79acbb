//! Integers as bits, lowest bit first. Reading checks every bound, because the bytes come from someone else.

use super::WireError;
use alloc::vec::Vec;

/// Appends integers to a string of bits.
#[derive(Clone, Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    /// How many bits have been written. Every charted figure is a sum of these.
    pub fn position(&self) -> u64 {
        self.bytes.len() as u64 * 8 + u64::from(self.pending_bits)
    }

    /// The bits, padded with zeros to a whole byte.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        self.bytes
    }

    /// All the bits of another writer.
    pub fn append(&mut self, other: &Self) {
        for &word in other.bytes.as_chunks().0 {
            self.bits(u64::from_le_bytes(word), 64);
        }
        self.bits(other.pending, other.pending_bits);
    }

    /// One bit.
    pub fn bit(&mut self, bit: bool) {
        self.bits(bit.into(), 1);
    }

    /// A value that fits in `width` bits, up to 64.
    #[inline]
    pub fn bits(&mut self, value: u64, width: u32) {
        debug_assert!(width == 64 || value >> width == 0);
        self.pending |= value << self.pending_bits;
        self.pending_bits += width;
        if self.pending_bits >= 64 {
            self.bytes.extend_from_slice(&self.pending.to_le_bytes());
            self.pending_bits -= 64;
            self.pending = value.unbounded_shr(width - self.pending_bits);
        }
    }

    /// `value` zeros, then a one.
    #[inline]
    pub fn unary(&mut self, mut value: u32) {
        while value >= 64 {
            self.bits(0, 64);
            value -= 64;
        }
        self.bits(1 << value, value + 1);
    }

    /// A value below `bound`, in log₂ `bound` bits rounded down or up (truncated binary).
    #[inline]
    pub fn below(&mut self, value: u64, bound: u64) {
        debug_assert!(value < bound);
        let (code, width) = truncated(value, bound);
        self.bits(code, width);
    }

    /// Golomb's code: the quotient in unary, then the remainder.
    #[inline]
    pub fn golomb(&mut self, value: u32, divisor: u32) {
        let quotient = value / divisor;
        let (code, width) = truncated((value % divisor).into(), divisor.into());
        if quotient < 32 {
            self.bits((code << 1 | 1) << quotient, quotient + 1 + width);
        } else {
            self.unary(quotient);
            self.bits(code, width);
        }
    }

    /// Elias's gamma code, from 0: about 2 log₂ `value` bits.
    #[inline]
    pub fn gamma(&mut self, value: u32) {
        let shifted = u64::from(value) + 1;
        let width = shifted.ilog2();
        self.unary(width);
        self.bits(shifted ^ (1 << width), width);
    }

    /// Any count, in a little over log₂ `value` bits (Elias's delta code, from 0).
    pub fn number(&mut self, value: u64) {
        self.gamma(64 - value.leading_zeros());
        if let Some(width) = value.checked_ilog2() {
            self.bits(value ^ (1 << width), width);
        }
    }
}

/// Reads what a [`BitWriter`] wrote.
pub struct BitReader {
    /// The message, then [`PADDING`] zeros so that a whole word can always be loaded.
    bytes: Vec<u8>,
    position: u64,
    end: u64,
}

const PADDING: usize = 8;
/// How many bits of a [`BitReader::peek`] come from the message.
const PEEK_BITS: u32 = 56;

impl BitReader {
    /// Starts at the first bit.
    pub fn new(mut bytes: Vec<u8>) -> Self {
        let end = bytes.len() as u64 * 8;
        bytes.extend([0; PADDING]);
        Self { bytes, position: 0, end }
    }

    /// How many bits are left, padding included.
    pub fn remaining(&self) -> u64 {
        self.end - self.position
    }

    /// One bit.
    pub fn bit(&mut self) -> Result<bool, WireError> {
        Ok(self.bits(1)? == 1)
    }

    /// A value of `width` bits, up to 64.
    #[inline]
    pub fn bits(&mut self, width: u32) -> Result<u64, WireError> {
        if width > PEEK_BITS {
            return self.wide_bits(width);
        }
        let value = self.peek() & ((1 << width) - 1);
        self.skip(width.into())?;
        Ok(value)
    }

    /// The number of zeros before the next one.
    #[inline]
    pub fn unary(&mut self) -> Result<u32, WireError> {
        let mut value = 0u32;
        loop {
            let zeros = self.peek().trailing_zeros().min(PEEK_BITS);
            value = value.checked_add(zeros).ok_or(WireError::Malformed)?;
            self.skip((zeros + u32::from(zeros < PEEK_BITS)).into())?;
            if zeros < PEEK_BITS {
                return Ok(value);
            }
        }
    }

    /// A value below `bound`.
    #[inline]
    pub fn below(&mut self, bound: u64) -> Result<u64, WireError> {
        if bound == 0 {
            return Err(WireError::Malformed);
        }
        let (width, short) = truncation(bound);
        let low = self.bits(width)?;
        let high = self.bits((low >= short).into())?;
        Ok(low + high * ((1 << width) - short))
    }

    /// A value in Golomb's code.
    #[inline]
    pub fn golomb(&mut self, divisor: u32) -> Result<u32, WireError> {
        let word = self.peek();
        let quotient = word.trailing_zeros();
        // Nearly every code lies within one word, and is then read without a branch on its bits.
        if divisor > 0 && quotient < PEEK_BITS - 33 {
            let ((width, short), rest) = (truncation(divisor.into()), word >> quotient >> 1);
            let low = rest & ((1 << width) - 1);
            let long = u64::from(low >= short);
            self.skip(u64::from(quotient + 1 + width) + long)?;
            return narrow(
                u64::from(quotient) * u64::from(divisor)
                    + low
                    + (rest >> width & long) * ((1 << width) - short),
            );
        }
        let quotient = u64::from(self.unary()?);
        narrow(quotient * u64::from(divisor) + self.below(divisor.into())?)
    }

    /// A value in the gamma code.
    #[inline]
    pub fn gamma(&mut self) -> Result<u32, WireError> {
        match self.unary()? {
            width @ 0..=32 => narrow((1 << width | self.bits(width)?) - 1),
            _ => Err(WireError::Malformed),
        }
    }

    /// Any count.
    pub fn number(&mut self) -> Result<u64, WireError> {
        match self.gamma()? {
            0 => Ok(0),
            length @ 1..=64 => Ok(1 << (length - 1) | self.bits(length - 1)?),
            _ => Err(WireError::Malformed),
        }
    }

    /// A count that an honest party keeps at or below `most`.
    pub fn number_up_to(&mut self, most: u32) -> Result<u32, WireError> {
        narrow(self.number()?)
            .and_then(|value| if value <= most { Ok(value) } else { Err(WireError::Malformed) })
    }

    /// The bit so many places on, or 0 past the end.
    #[inline]
    pub(super) fn bit_ahead(&self, ahead: u64) -> u32 {
        let place = (self.position + ahead).min(self.end);
        u32::from(self.bytes[(place / 8) as usize] >> (place % 8) & 1)
    }

    #[inline]
    fn peek(&self) -> u64 {
        let word = self.bytes[(self.position / 8) as usize..].first_chunk().expect("the bytes are padded");
        u64::from_le_bytes(*word) >> (self.position % 8)
    }

    #[inline]
    pub(super) fn skip(&mut self, width: u64) -> Result<(), WireError> {
        if width > self.remaining() {
            return Err(WireError::Truncated);
        }
        self.position += width;
        Ok(())
    }

    fn wide_bits(&mut self, width: u32) -> Result<u64, WireError> {
        Ok(self.bits(32)? | self.bits(width - 32)? << 32)
    }
}

/// The width of the short codes for values below `bound`, and how many values get one.
#[inline]
fn truncation(bound: u64) -> (u32, u64) {
    let width = bound.ilog2();
    (width, (2u64 << width).wrapping_sub(bound))
}

/// The code for a value below `bound`, and its width.
#[inline]
fn truncated(value: u64, bound: u64) -> (u64, u32) {
    let (width, short) = truncation(bound);
    // A long code is a short one that is out of range, followed by one more bit.
    (if value >> width == 0 { value } else { value + short }, width + u32::from(value >= short))
}

#[inline]
fn narrow(value: u64) -> Result<u32, WireError> {
    u32::try_from(value).map_err(|_| WireError::Malformed)
}
