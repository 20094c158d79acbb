//! The hash families that equality's error bound rests on, over the integers modulo the prime 2¹²⁷ − 1.

use crate::limits::MAX_ITEMS;
use crate::random::Rng;
use rand::RngExt;

const PRIME: u128 = (1 << 127) - 1;
const ITEM_BITS: u32 = 25;
const _: () = assert!(MAX_ITEMS < 1 << ITEM_BITS);

/// A random point z, and a random line that scatters the values of polynomials at z.
pub struct Hash {
    point: u128,
    slope: u128,
    offset: u128,
}

impl Hash {
    pub fn draw(rng: &mut Rng) -> Self {
        let [point, slope, offset] = [(); 3].map(|()| reduce(rng.random::<u128>() >> 1));
        Self { point, slope, offset }
    }

    /// The top bits of slope · value + offset. Two different values agree with chance 2^−`bits`.
    pub fn shorten(&self, value: u128, bits: u32) -> u128 {
        reduce(multiply(self.slope, value) + self.offset) >> (127 - bits)
    }

    /// The polynomial whose coefficients are the set's items, five to each. No coefficient is zero, so
    /// different sets give different polynomials, which agree at no more points than their degree.
    pub fn of_set(&self, set: &[u32]) -> u128 {
        let pack =
            |items: &[u32]| items.iter().fold(0, |packed, &item| packed << ITEM_BITS | u128::from(item + 1));
        set.chunks(127 / ITEM_BITS as usize)
            .map(pack)
            .reduce(|value, coefficient| reduce(multiply(value, self.point) + coefficient))
            .unwrap_or(0)
    }

    /// Multiplies by (z + key). From 1, this builds a polynomial whose roots name a group's keys in any order.
    pub fn with_key(&self, product: u128, key: u128) -> u128 {
        multiply(product, reduce(self.point + key))
    }
}

fn multiply(a: u128, b: u128) -> u128 {
    let halves = |x: u128| (u128::from(x as u64), x >> 64);
    let ((a0, a1), (b0, b1)) = (halves(a), halves(b));
    let middle = a0 * b1 + a1 * b0;
    let (low, carry) = (a0 * b0).overflowing_add(middle << 64);
    let high = a1 * b1 + (middle >> 64) + u128::from(carry);
    // 2¹²⁷ is 1 in this field, so 2¹²⁸ is 2.
    reduce((low & PRIME) + (low >> 127) + 2 * high)
}

fn reduce(value: u128) -> u128 {
    let folded = (value & PRIME) + (value >> 127);
    if folded >= PRIME { folded - PRIME } else { folded }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiplies_as_doubling_and_adding_does() {
        let mut rng = crate::random::stream(1, "field");
        let edges = [0, 1, 2, u64::MAX.into(), 1 << 64, 1 << 126, PRIME - 2, PRIME - 1];
        let values: alloc::vec::Vec<u128> =
            (0..40).map(|_| rng.random_range(0..PRIME)).chain(edges).collect();
        for &a in &values {
            for &b in &values {
                let slow = (0..127).rev().fold(0, |sum, bit| (sum * 2 % PRIME + a * (b >> bit & 1)) % PRIME);
                assert_eq!(multiply(a, b), slow);
            }
        }
    }

    #[test]
    fn short_hashes_of_similar_sets_collide_at_the_promised_rate() {
        let mut rng = crate::random::stream(2, "field");
        let pairs: [[&[u32]; 2]; 3] =
            [[&[], &[0]], [&[0, 1, 2, 3, 4], &[0, 1, 2, 3, 4, 5]], [&[1, 4], &[2, 3]]];
        for pair in pairs {
            let collide =
                |hash: Hash| hash.shorten(hash.of_set(pair[0]), 4) == hash.shorten(hash.of_set(pair[1]), 4);
            let collisions = (0..16_000).filter(|_| collide(Hash::draw(&mut rng))).count();
            assert!((850..1150).contains(&collisions), "{collisions}");
        }
    }
}
