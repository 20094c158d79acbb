//! The summaries of a list of classes that the parties compare. Each round draws new hash functions.

use super::classes::{Keyed, key, keyed};
use super::hash::Hash;
use crate::random;
use crate::wire::{BitReader, BitWriter, WireError};
use alloc::{vec, vec::Vec};

/// The longest hash or checksum that a party may send.
pub const LONGEST: u32 = 96;
/// How many coin tosses a probe reports. Its estimate is off by about √(2 / TOSSES).
pub const TOSSES: usize = 24;

/// One round's hash functions.
pub struct Digests {
    /// For the steps that cannot cause an error, where any well-mixed hash will do.
    quick_seed: u64,
    proven: Hash,
}

impl Digests {
    pub fn new(seed: u64, round: u32) -> Self {
        let seed = random::hash(seed, round.into());
        let proven = Hash::draw(&mut random::stream(seed, "equality checks"));
        Self { quick_seed: random::derive(seed, "equality groups"), proven }
    }

    fn quick(&self, class: Keyed) -> u64 {
        random::hash(self.quick_seed, (class >> 63) as u64)
    }

    pub fn group(&self, class: Keyed, groups: u32) -> usize {
        (((self.quick(class) >> 32) * u64::from(groups)) >> 32) as usize
    }

    /// Each class's hash above its place in `classes`, ascending. Only `sure` ones carry a guarantee.
    pub fn hashes(&self, classes: &[Keyed], bits: u32, sure: bool) -> Vec<Keyed> {
        let hash = |class| match sure {
            true => self.proven.shorten(key(class), bits),
            false => u128::from(self.quick(class)) << bits.min(64) >> 64,
        };
        let mut hashes: Vec<Keyed> =
            classes.iter().enumerate().map(|(at, &class)| keyed(hash(class), at)).collect();
        hashes.sort_unstable();
        hashes
    }

    pub fn parities(&self, classes: &[Keyed], groups: u32) -> Vec<bool> {
        let mut odd = vec![false; groups as usize];
        classes.iter().for_each(|&class| odd[self.group(class, groups)] ^= true);
        odd
    }

    pub fn checksums(&self, classes: &[Keyed], groups: u32, bits: u32) -> Vec<u128> {
        let mut products = vec![1; groups as usize];
        for &class in classes {
            let product = &mut products[self.group(class, groups)];
            *product = self.proven.with_key(*product, key(class));
        }
        products.into_iter().map(|product| self.proven.shorten(product, bits)).collect()
    }

    /// How many classes win each toss. Those on both sides win alike, so two sides' counts differ as a
    /// random walk with one step for each difference does (the tug-of-war sketch).
    pub fn wins(&self, classes: &[Keyed]) -> [u32; TOSSES] {
        let mut wins = [0; TOSSES];
        for batch in classes.chunks(u8::MAX.into()) {
            // Each byte of these words counts one toss.
            let mut counters = [0u64; TOSSES / 8];
            for &class in batch {
                let coins = self.quick(class);
                (0..)
                    .zip(&mut counters)
                    .for_each(|(shift, eight)| *eight += coins >> shift & 0x0101_0101_0101_0101);
            }
            let counts = counters.into_iter().flat_map(u64::to_le_bytes);
            wins.iter_mut().zip(counts).for_each(|(wins, count)| *wins += u32::from(count));
        }
        wins
    }
}

/// How many low bits of each count of wins show the gap to a side of similar size.
pub fn win_bits(classes: u32) -> u32 {
    (classes + 1).ilog2() / 2 + 2
}

/// About how many classes are on one side only.
pub fn estimate_differences(mine: &[u32], my_size: u32, theirs: &[u32], their_size: u32) -> f64 {
    let surplus = i64::from(my_size) - i64::from(their_size);
    let unused = 63 - win_bits(their_size);
    let walks = mine
        .iter()
        .zip(theirs)
        .map(|(&a, &b)| (2 * (i64::from(a) - i64::from(b)) - surplus) << unused >> unused);
    let mean_square = walks.map(|walk| walk * walk).sum::<i64>() / TOSSES as i64;
    mean_square.max(surplus.abs()).max(1) as f64
}

/// Ascending hashes as gaps in Rice's code, which saves about log₂ of their number on each.
pub fn write_sorted(out: &mut BitWriter, hashes: &[Keyed], bits: u32) {
    let low_bits = rice_bits(hashes.len() as u32, bits);
    let mut previous = 0;
    for hash in hashes.iter().copied().map(key) {
        out.unary(((hash - previous) >> low_bits) as u32);
        write_wide(out, (hash - previous) & ((1 << low_bits) - 1), low_bits);
        previous = hash;
    }
}

pub fn read_sorted(input: &mut BitReader, count: u32, bits: u32) -> Result<Vec<u128>, WireError> {
    let low_bits = rice_bits(count, bits);
    let (mut hashes, mut hash) = (Vec::new(), 0u128);
    for _ in 0..count {
        hash += u128::from(input.unary()?) << low_bits | read_wide(input, low_bits)?;
        if hash >> bits != 0 {
            return Err(WireError::Malformed);
        }
        hashes.push(hash);
    }
    Ok(hashes)
}

fn rice_bits(count: u32, bits: u32) -> u32 {
    bits.saturating_sub(u32::BITS - count.leading_zeros())
}

pub fn write_wide(out: &mut BitWriter, value: u128, bits: u32) {
    out.bits(value as u64, bits.min(64));
    out.bits((value >> 64) as u64, bits.saturating_sub(64));
}

pub fn read_wide(input: &mut BitReader, bits: u32) -> Result<u128, WireError> {
    Ok(u128::from(input.bits(bits.min(64))?) | u128::from(input.bits(bits.saturating_sub(64))?) << 64)
}
