//! The Count-Sketch of Charikar, Chen and Farach-Colton (the paper's Lemma 1).

use super::{Entry, Linear, SketchError, bucket_of, check_cells, halvings, median};
use crate::random;
use alloc::vec::Vec;

/// In each row, a coordinate is added to one random bucket with a random sign. Values may be negative.
///
/// ```
/// use setjoin::sketch::{CountSketch, Linear};
///
/// let matrix = CountSketch::new(500, 2, 1e-6, 7)?;
/// let cells = matrix.sketch(&[(3, -2), (400, 9)]);
/// assert_eq!(matrix.query(&cells, 400), 9);
/// assert_eq!(matrix.recover(&cells, 500), [(3, -2), (400, 9)]);
/// # Ok::<(), setjoin::sketch::SketchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CountSketch {
    pub(super) rows: u32,
    pub(super) buckets: u32,
    pub(super) seed: u64,
}

impl CountSketch {
    /// Recovers a vector of `length` coordinates, `kappa` of them non-zero, except with probability `delta`.
    pub fn new(length: u32, kappa: u32, delta: f64, seed: u64) -> Result<Self, SketchError> {
        // A row is spoilt with chance p ≤ 1/8, and half of r rows with chance (4p(1 − p))^(r/2) < 2^(−0.59r).
        let rows = libm::ceil(halvings(length.into(), delta)? / 0.59) as u32 | 1;
        Self::with_shape(rows, kappa.max(1).saturating_mul(8), seed)
    }

    /// A sketch of a chosen size, with no promise.
    pub fn with_shape(rows: u32, buckets: u32, seed: u64) -> Result<Self, SketchError> {
        check_cells(u64::from(rows) * u64::from(buckets))?;
        Ok(Self { rows, buckets, seed: random::derive(seed, "count-sketch") })
    }

    /// One coordinate's value: the median of what its buckets say.
    pub fn query(&self, cells: &[i32], coordinate: u32) -> i32 {
        self.vote(cells, coordinate, &mut Vec::new())
    }

    /// The non-zero entries below `length`, by asking for each in turn. [`super::Dyadic`] avoids the scan.
    pub fn recover(&self, cells: &[i32], length: u32) -> Vec<Entry> {
        let mut votes = Vec::new();
        let entries = (0..length).map(|coordinate| (coordinate, self.vote(cells, coordinate, &mut votes)));
        entries.filter(|&(_, value)| value != 0).collect()
    }

    fn vote(&self, cells: &[i32], coordinate: u32, votes: &mut Vec<i32>) -> i32 {
        votes.clear();
        self.spread(coordinate, |cell, sign| votes.push(cells[cell].wrapping_mul(sign)));
        let zeros = votes.iter().filter(|&&vote| vote == 0).count();
        if 2 * zeros > votes.len() { 0 } else { median(votes) }
    }
}

impl Linear for CountSketch {
    fn cells(&self) -> usize {
        (self.rows * self.buckets) as usize
    }

    fn reach(&self) -> usize {
        self.rows as usize
    }

    #[inline]
    fn spread(&self, coordinate: u32, mut put: impl FnMut(usize, i32)) {
        for row in 0..self.rows {
            let hash = random::hash(self.seed, u64::from(row) << 32 | u64::from(coordinate));
            put((row * self.buckets + bucket_of(hash, self.buckets)) as usize, 1 - (hash as i32 & 2));
        }
    }
}
