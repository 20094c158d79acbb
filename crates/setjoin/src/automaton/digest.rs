//! Hashes a state of any type.

use core::hash::{BuildHasherDefault, Hasher};

use crate::random;

/// Distinct states, in no order.
pub type StateSet<S> = hashbrown::HashSet<S, BuildHasherDefault<Digest>>;

/// Only the equality of digests is ever used, so it does not matter that they differ between targets.
#[derive(Default)]
pub struct Digest(u64);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.0 = random::hash(self.0, chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
