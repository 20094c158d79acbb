//! The coarse sketch of the two-round estimate: a small HyperLogLog for each item's holders.
//!
//! Each of Alice's sets hashes to one register and a geometric rank, and a register keeps the highest rank
//! that it has seen. The maximum over several items is then the sketch of their holders' union.

use crate::sketch::bucket_of;
use crate::wire::{Reader, WireError, Writer, plain};
use crate::{Sets, limits::MAX_SETS, random};
use alloc::{vec, vec::Vec};
use core::f64::consts::LN_2;

/// With R registers, truth ÷ rough count has a relative standard deviation of at most this over √R.
pub(super) const SPREAD: f64 = 1.04;

const HIGHEST_RANK: u8 = 32;

pub(super) struct RoughSketch {
    /// For each item, its registers that are in use. A rare item costs only as many as it has holders.
    used: Sets,
    /// Their ranks, from 1, in step with the entries of `used`.
    ranks: Vec<u8>,
}

impl RoughSketch {
    /// Sketches `holders`, which lists Alice's sets for each item.
    pub fn new(holders: &Sets, registers: u32, seed: u64) -> Self {
        let seed = random::derive(seed, "rough sketch");
        let mut sketch = Self { used: Sets::new(registers), ranks: Vec::new() };
        let (mut highest, mut used) = (vec![0; registers as usize], Vec::new());
        for sets in holders.iter() {
            for &set in sets {
                let hash = random::hash(seed, set.into());
                let register = bucket_of(hash, registers);
                let rank = ((hash as u32).trailing_zeros() as u8 + 1).min(HIGHEST_RANK);
                if highest[register as usize] == 0 {
                    used.push(register);
                }
                highest[register as usize] = rank.max(highest[register as usize]);
            }
            used.sort_unstable();
            sketch
                .ranks
                .extend(used.iter().map(|&register| core::mem::take(&mut highest[register as usize])));
            sketch.used.push(used.drain(..));
        }
        sketch
    }

    pub fn write(&self, message: &mut Writer) {
        message.field("registers in use").sets(&self.used);
        message.field("ranks");
        let mut ranks = Vec::new();
        for item in (0..self.used.len()).filter(|&item| self.knows(item)) {
            ranks.clear();
            ranks.extend(self.ranks_of(item).iter().map(|&rank| u32::from(rank) - 1));
            plain::write_numbers(message, &ranks);
        }
    }

    pub fn read(message: &mut Reader, items: u32, registers: u32) -> Result<Self, WireError> {
        let used = message.sets(registers)?;
        if used.len() != items {
            return Err(WireError::Malformed);
        }
        let mut ranks = Vec::new();
        for count in used.sizes() {
            for rank in plain::read_numbers(message, count as usize)? {
                if rank >= HIGHEST_RANK.into() {
                    return Err(WireError::Malformed);
                }
                ranks.push(rank as u8 + 1);
            }
        }
        Ok(Self { used, ranks })
    }

    /// Whether any of Alice's sets holds the item.
    pub fn knows(&self, item: u32) -> bool {
        !self.used.get(item).is_empty()
    }

    /// For each of `sets`, roughly how many of Alice's it meets. It is 0 exactly when there are none.
    ///
    /// This is Ertl's estimator, which needs no switch between small and large counts.
    pub fn counts(&self, sets: &Sets) -> Vec<u32> {
        let registers = self.used.universe();
        let width = f64::from(registers);
        let empty_weight: Vec<f64> =
            (0..registers).map(|empty| width * sigma(f64::from(empty) / width)).collect();
        let mut merged = vec![0u8; registers as usize];
        let count = |set: &[u32]| {
            if !set.iter().any(|&item| self.knows(item)) {
                return 0;
            }
            merged.fill(0);
            set.iter().for_each(|&item| self.merge(item, &mut merged));
            let empty = merged.iter().filter(|&&rank| rank == 0).count();
            let scaled: u64 = merged.iter().map(|&rank| (1u64 << HIGHEST_RANK) >> rank).sum();
            let weight = scaled as f64 / (1u64 << HIGHEST_RANK) as f64 - empty as f64 + empty_weight[empty];
            ((width * width / (2.0 * LN_2 * weight) + 0.5) as u32).clamp(1, MAX_SETS)
        };
        sets.iter().map(count).collect()
    }

    #[inline]
    fn merge(&self, item: u32, merged: &mut [u8]) {
        let ranks = self.ranks_of(item);
        if ranks.len() == merged.len() {
            // A popular item uses every register, and this loop becomes a few vector instructions.
            merged.iter_mut().zip(ranks).for_each(|(highest, &rank)| *highest = rank.max(*highest));
        } else {
            for (&register, &rank) in self.used.get(item).iter().zip(ranks) {
                merged[register as usize] = rank.max(merged[register as usize]);
            }
        }
    }

    #[inline]
    fn ranks_of(&self, item: u32) -> &[u8] {
        &self.ranks[self.used.indptr()[item as usize] as usize..][..self.used.get(item).len()]
    }
}

/// x + x² + 2x⁴ + 4x⁸ + …, for x below 1: what the empty registers would weigh if ranks went below 1.
fn sigma(x: f64) -> f64 {
    let (mut sum, mut power, mut factor) = (x, x * x, 1.0);
    while power > f64::EPSILON {
        sum += factor * power;
        (power, factor) = (power * power, factor * 2.0);
    }
    sum
}
