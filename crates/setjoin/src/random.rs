//! Seeded randomness that is the same on every target.

use rand::SeedableRng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The one generator used everywhere.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// A seed of its own for each purpose, so that two uses of one seed are independent.
pub fn derive(seed: u64, purpose: &str) -> u64 {
    xxh3_64_with_seed(purpose.as_bytes(), seed)
}

/// A generator for one purpose.
pub fn stream(seed: u64, purpose: &str) -> Rng {
    Rng::seed_from_u64(derive(seed, purpose))
}

/// The `index`-th output of SplitMix64 from `seed`: random access into a stream, for hashing small keys.
#[inline]
pub fn hash(seed: u64, index: u64) -> u64 {
    let z = seed.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
