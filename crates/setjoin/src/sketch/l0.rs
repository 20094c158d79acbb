//! A linear sketch that counts a vector's non-zero coordinates (the paper's Lemma 2).

use super::{Linear, SketchError, bucket_of, check_cells, check_fraction, median};
use crate::random;
use alloc::vec::Vec;

/// Flajolet and Martin's table with counters for bits, for vectors with no negative value.
///
/// A coordinate is added to one random bucket of one level: the first level with chance 1/2, the next with
/// 1/4, and so on, the last taking what is left. Nothing cancels, so a cell is non-zero exactly when one of
/// its coordinates is. The estimate is the count most likely to fill the cells seen, with a relative
/// standard error of at most about 0.65/√buckets. A small δ takes the median of several such tables.
///
/// ```
/// use setjoin::sketch::{L0, Linear};
///
/// let l0 = L0::new(1_000_000, 0.1, 0.01, 7)?;
/// let entries: Vec<_> = (0..5_000).map(|at| (at * 200, 3)).collect();
/// assert!((l0.estimate(&l0.sketch(&entries)) - 5_000.0).abs() < 500.0);
/// # Ok::<(), setjoin::sketch::SketchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct L0 {
    tables: u32,
    levels: u32,
    buckets: u32,
    seed: u64,
}

/// Below this chance of failure, several tables are smaller than one.
const LEAST_SINGLE_DELTA: f64 = 0.016;
/// The chance of failure of each of several tables.
const TABLE_DELTA: f64 = 0.05;

impl L0 {
    /// Counts up to `length` non-zeros within a factor 1 ± `epsilon`, except with probability `delta`.
    pub fn new(length: u32, epsilon: f64, delta: f64, seed: u64) -> Result<Self, SketchError> {
        check_fraction("epsilon", epsilon)?;
        check_fraction("delta", delta)?;
        let (mut tables, mut failure) = (1, if delta < LEAST_SINGLE_DELTA { TABLE_DELTA } else { delta });
        // The hardest count is just under 1/ε, which one collision spoils, with chance about 0.15/(ε² buckets).
        let buckets = libm::ceil((0.15 / failure).max(1.0) / (epsilon * epsilon)) as u32;
        while failure > delta {
            (tables, failure) = (tables + 2, failure * 4.0 * TABLE_DELTA);
        }
        Self::with_shape(length, tables, buckets.max(8), seed)
    }

    /// The factor-2 estimate that sorts columns into heavy and light. It misses less than once in 1,000.
    pub fn coarse(length: u32, seed: u64) -> Self {
        Self::with_shape(length, 1, 16, seed).expect("16 buckets a level are within the limit")
    }

    /// A sketch of a chosen size, with no promise. `length` bounds the count, not the coordinates' numbers.
    pub fn with_shape(length: u32, tables: u32, buckets: u32, seed: u64) -> Result<Self, SketchError> {
        let level_cells = u64::from(tables) * u64::from(buckets);
        check_cells(level_cells)?;
        // The fullest vector leaves most of the last level empty.
        let levels = (u64::from(length.div_ceil(buckets)).next_power_of_two().ilog2() + 2).clamp(4, 32);
        check_cells(level_cells * u64::from(levels))?;
        Ok(Self { tables, levels, buckets, seed: random::derive(seed, "l0") })
    }

    /// How many cells make one level. Levels lie in order, table after table.
    pub fn buckets(&self) -> usize {
        self.buckets as usize
    }

    /// How many coordinates are non-zero: 0 for the zero vector, and at least 1 for any other.
    pub fn estimate(&self, cells: &[i32]) -> f64 {
        let filled = |level: &[i32]| level.iter().filter(|&&cell| cell != 0).count() as u32;
        self.estimate_filled(&cells.chunks(self.buckets()).map(filled).collect::<Vec<_>>())
    }

    /// The estimate, from how many cells of each level are non-zero.
    pub fn estimate_filled(&self, filled: &[u32]) -> f64 {
        if self.tables == 1 {
            return self.likeliest(filled);
        }
        median(&filled.chunks(self.levels as usize).map(|table| self.likeliest(table)).collect::<Vec<_>>())
    }

    /// With x coordinates a bucket, a cell of a level of chance p is empty with chance e^(−xp). The
    /// likelihood peaks where Σ filled · xp/(e^(xp) − 1) = x · Σ empty · p.
    fn likeliest(&self, filled: &[u32]) -> f64 {
        let Some(highest) = filled.iter().rposition(|&cells| cells > 0) else { return 0.0 };
        let buckets = f64::from(self.buckets);
        let chance = |level: usize| 1.0 / f64::from(1u32 << (level as u32 + 1).min(self.levels - 1));
        let total = f64::from(filled.iter().sum::<u32>());
        let covered: f64 =
            filled.iter().enumerate().map(|(level, &cells)| f64::from(cells) * chance(level)).sum();
        // A full table is read as if half a cell were empty.
        let empty = (buckets - covered).max(chance(filled.len()) / 2.0);

        // The left side is convex and falling, so Newton's method climbs to the root from this lower bound.
        let mut x = total / (empty + covered / 2.0);
        loop {
            let (mut excess, mut slope) = (-x * empty, empty);
            let mut p = chance(highest);
            let mut grown = libm::expm1(x * p);
            for level in (0..=highest).rev() {
                if chance(level) > p {
                    (p, grown) = (2.0 * p, grown * (grown + 2.0));
                }
                let (cells, odds) = (f64::from(filled[level]), 1.0 / grown);
                excess += cells * x * p * odds;
                slope += cells * p * odds * (x * p * (1.0 + odds) - 1.0);
            }
            let step = excess / slope;
            x += step;
            if step < x * 1e-3 {
                // The likeliest count overshoots by about 0.3/buckets on average.
                return (x * buckets / (1.0 + 0.3 / buckets)).max(total);
            }
        }
    }
}

impl Linear for L0 {
    fn cells(&self) -> usize {
        (self.tables * self.levels * self.buckets) as usize
    }

    fn reach(&self) -> usize {
        self.tables as usize
    }

    #[inline]
    fn spread(&self, coordinate: u32, mut put: impl FnMut(usize, i32)) {
        for table in 0..self.tables {
            let hash = random::hash(self.seed, u64::from(table) << 32 | u64::from(coordinate));
            let level = table * self.levels + hash.trailing_zeros().min(self.levels - 1);
            put((level * self.buckets + bucket_of(hash, self.buckets)) as usize, 1);
        }
    }
}
