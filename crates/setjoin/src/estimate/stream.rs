//! The join's size while sets arrive one at a time, from either side in any order (the paper's Result 5).

use super::EstimateError;
use crate::protocol::Role;
use crate::sketch::{L0, Linear, unite};
use alloc::{vec, vec::Vec};

/// The most memory that a stream's sketches may take.
pub const MAX_STREAM_BYTES: u64 = 512 << 20;

/// A running estimate of how many pairs intersect, in memory that is fixed at the start.
///
/// Each side has an ℓ0 sketch for every item. A new set is first compared with the other side's sketches and
/// then added to its own side's, so a pair is counted once, when the later of its two sets arrives.
///
/// ```
/// use setjoin::{estimate::Stream, protocol::Role};
///
/// let mut stream = Stream::new(10, 0.1, 0.05, 7)?;
/// for at in 0..1_000 {
///     stream.add(Role::Bob, &[at % 10])?;
///     stream.add(Role::Alice, &[at % 10])?;
/// }
/// assert!((stream.estimate() - 100_000.0).abs() < 10_000.0);
/// # Ok::<(), setjoin::estimate::EstimateError>(())
/// ```
pub struct Stream {
    universe: u32,
    sides: [Side; 2],
    estimate: f64,
    union: Vec<u64>,
    filled: Vec<u32>,
}

struct Side {
    l0: L0,
    arrived: u32,
    /// Item after item, one bit for each cell. Sets never leave, so a cell need only say whether it is zero.
    bitmaps: Vec<u64>,
}

impl Stream {
    /// An empty stream of sets of the items `0..universe`. At any one moment, its estimate is within a
    /// factor 1 ± `epsilon` of the truth except with probability `delta`.
    pub fn new(universe: u32, epsilon: f64, delta: f64, seed: u64) -> Result<Self, EstimateError> {
        let l0 = L0::new(u32::MAX, epsilon, delta, seed)?;
        let words = l0.bitmap_words();
        let bytes = 2 * 8 * words as u64 * u64::from(universe);
        if bytes > MAX_STREAM_BYTES {
            return Err(EstimateError::StreamMemory(bytes.div_ceil(1 << 20)));
        }
        let side = |l0| Side { l0, arrived: 0, bitmaps: vec![0; words * universe as usize] };
        let sides = [side(l0), side(L0::new(u32::MAX, epsilon, delta, !seed)?)];
        let filled = vec![0; l0.cells() / l0.buckets()];
        Ok(Self { universe, sides, estimate: 0.0, union: vec![0; words], filled })
    }

    /// Takes one more set, in any order and with repeats allowed, and returns the estimate so far.
    /// A set that is refused leaves the stream as it was.
    pub fn add(&mut self, side: Role, set: &[u32]) -> Result<f64, EstimateError> {
        if let Some(&item) = set.iter().find(|&&item| item >= self.universe) {
            return Err(EstimateError::Item(item, self.universe));
        }
        let [alice, bob] = &mut self.sides;
        let (own, other) = if side == Role::Alice { (alice, bob) } else { (bob, alice) };
        own.arrived = own.arrived.checked_add(1).ok_or(EstimateError::StreamLength)?;

        let words = self.union.len();
        for &item in set {
            let start = item as usize * words;
            unite(&mut self.union, &other.bitmaps[start..]);
            own.l0.spread(own.arrived, |cell, _| own.bitmaps[start + cell / 64] |= 1 << (cell % 64));
        }
        self.estimate += other.l0.drain_bitmap(&mut self.union, &mut self.filled);
        Ok(self.estimate)
    }

    /// How many of the pairs so far intersect.
    pub fn estimate(&self) -> f64 {
        self.estimate
    }

    /// All the memory that this stream holds.
    pub fn bytes(&self) -> usize {
        let words: usize = self.sides.iter().map(|side| side.bitmaps.capacity()).sum();
        size_of::<Self>() + 8 * (words + self.union.capacity()) + 4 * self.filled.capacity()
    }
}
