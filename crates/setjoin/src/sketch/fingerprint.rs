//! A linear checksum, to tell whether a recovered vector is the one that was sketched.

use super::{Linear, SketchError, halvings};
use crate::random;

/// Each cell is the vector's dot product with random 32-bit weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    words: u32,
    seed: u64,
}

impl Fingerprint {
    /// Tells apart all of `checks` pairs of different vectors with values in `0..=largest`, except with
    /// probability `delta`.
    pub fn new(checks: u32, largest: u32, delta: f64, seed: u64) -> Result<Self, SketchError> {
        // A difference that is a multiple of 2^t hides the top t bits of its weight.
        let bits_a_word = 32 - largest.max(1).ilog2();
        let words = libm::ceil(halvings(checks.into(), delta)? / f64::from(bits_a_word)) as u32;
        Ok(Self { words, seed: random::derive(seed, "fingerprint") })
    }
}

impl Linear for Fingerprint {
    fn cells(&self) -> usize {
        self.words as usize
    }

    fn reach(&self) -> usize {
        self.cells()
    }

    #[inline]
    fn spread(&self, coordinate: u32, mut put: impl FnMut(usize, i32)) {
        for word in 0..self.words {
            put(word as usize, random::hash(self.seed, u64::from(word) << 32 | u64::from(coordinate)) as i32);
        }
    }
}
