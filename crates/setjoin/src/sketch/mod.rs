//! Linear sketches: short summaries of long vectors, which add up as the vectors do.
//!
//! A value of [`CountSketch`], [`Dyadic`], [`L0`] or [`Fingerprint`] is a seeded random matrix S. The sketch
//! S·x itself is a plain slice of `i32` cells, which wrap on overflow. [`Columns`] keeps one sketch for each
//! item, so that the sketch of any column of a product is a sum over one set's items.
//!
//! ```
//! use setjoin::sketch::{Dyadic, Linear, Recovery, merge};
//!
//! let dyadic = Dyadic::new(1_000_000, 4, 1e-6, 7)?;
//! let mut cells = dyadic.sketch(&[(12, 1), (999_999, 5)]);
//! merge(&mut cells, &dyadic.sketch(&[(12, 2), (70_000, 1)]), 1);
//!
//! let mut recovery = Recovery::new(&dyadic);
//! assert!(recovery.recover(&cells));
//! assert_eq!(recovery.entries(), [(12, 3), (70_000, 1), (999_999, 5)]);
//! # Ok::<(), setjoin::sketch::SketchError>(())
//! ```

mod columns;
mod count;
mod dyadic;
mod fingerprint;
mod inspect;
mod l0;
mod unions;

pub use columns::Columns;
pub use count::CountSketch;
pub use dyadic::{Dyadic, Probe, Recovery};
pub use fingerprint::Fingerprint;
pub use inspect::{Experiment, Inspection, Vote};
pub use l0::L0;
pub use unions::Unions;
pub(crate) use unions::unite;

use crate::limits::MAX_ENTRIES;
use alloc::{vec, vec::Vec};
use wide::i32x8;

/// The most cells in one sketch, and the most non-zero cells in one [`Columns`].
pub const MAX_CELLS: u32 = MAX_ENTRIES;

/// A coordinate of a vector, and its value.
pub type Entry = (u32, i32);

/// No sketch has these parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum SketchError {
    #[error("{0} must lie strictly between 0 and 1")]
    Fraction(&'static str),
    #[error("a sketch needs at least one row and one bucket")]
    Empty,
    #[error(
        "the sketches need more than the limit of {MAX_CELLS} cells; use fewer sets, less accuracy or another method"
    )]
    TooLarge,
}

/// A sparse random matrix S, given column by column.
pub trait Linear {
    /// How many cells a sketch has.
    fn cells(&self) -> usize;

    /// How many of them one coordinate reaches.
    fn reach(&self) -> usize;

    /// Calls `put` with each cell that `coordinate` reaches, and its weight there.
    fn spread(&self, coordinate: u32, put: impl FnMut(usize, i32));

    /// Adds `value` to one coordinate of the vector that `cells` sketches.
    #[inline]
    fn add(&self, cells: &mut [i32], coordinate: u32, value: i32) {
        self.spread(coordinate, |cell, weight| {
            cells[cell] = cells[cell].wrapping_add(weight.wrapping_mul(value));
        });
    }

    /// The sketch of the vector with these entries.
    fn sketch(&self, entries: &[Entry]) -> Vec<i32> {
        let mut cells = vec![0; self.cells()];
        entries.iter().for_each(|&(coordinate, value)| self.add(&mut cells, coordinate, value));
        cells
    }
}

/// Adds `times` copies of the sketch `other` to `cells`. Both must come from the same matrix.
pub fn merge(cells: &mut [i32], other: &[i32], times: i32) {
    assert_eq!(cells.len(), other.len(), "only sketches from one matrix can be merged");
    let ((lanes, rest), (other_lanes, other_rest)) = (cells.as_chunks_mut(), other.as_chunks());
    for (lane, &other) in lanes.iter_mut().zip(other_lanes) {
        *lane = (i32x8::from_array(*lane) + i32x8::from_array(other) * i32x8::splat(times)).to_array();
    }
    for (cell, other) in rest.iter_mut().zip(other_rest) {
        *cell = cell.wrapping_add(other.wrapping_mul(times));
    }
}

/// Calls `visit` with each non-zero cell in order, passing over zeros eight at a time.
#[inline]
fn for_each_nonzero(cells: &[i32], mut visit: impl FnMut(u32, i32)) {
    let (lanes, rest) = cells.as_chunks();
    for (start, lane) in (0..).step_by(8).zip(lanes) {
        let mut filled = !i32x8::from_array(*lane).simd_eq(i32x8::ZERO).to_bitmask() & 0xff;
        while filled != 0 {
            let at = filled.trailing_zeros();
            visit(start + at, lane[at as usize]);
            filled &= filled - 1;
        }
    }
    for (at, &value) in (lanes.len() as u32 * 8..).zip(rest).filter(|&(_, &value)| value != 0) {
        visit(at, value);
    }
}

pub(crate) fn check_fraction(name: &'static str, value: f64) -> Result<(), SketchError> {
    if value > 0.0 && value < 1.0 { Ok(()) } else { Err(SketchError::Fraction(name)) }
}

fn check_cells(cells: u64) -> Result<(), SketchError> {
    match cells {
        0 => Err(SketchError::Empty),
        _ if cells > MAX_CELLS.into() => Err(SketchError::TooLarge),
        _ => Ok(()),
    }
}

/// How many halvings take `events` below `delta`: the exponent that a union bound needs.
fn halvings(events: f64, delta: f64) -> Result<f64, SketchError> {
    check_fraction("delta", delta)?;
    Ok(libm::log2(events.max(1.0)) - libm::log2(delta))
}

/// One of `buckets`, from the high half of a hash.
#[inline]
pub(crate) fn bucket_of(hash: u64, buckets: u32) -> u32 {
    (((hash >> 32) * u64::from(buckets)) >> 32) as u32
}

/// The middle value, for the few that a sketch's rows give.
fn median<T: Copy + PartialOrd>(values: &[T]) -> T {
    let below = |value| values.iter().filter(|&other| other < value).count();
    let lower_half = values.iter().filter(|&value| below(value) <= (values.len() - 1) / 2);
    *lower_half.reduce(|a, b| if a < b { b } else { a }).expect("a sketch has a row")
}
