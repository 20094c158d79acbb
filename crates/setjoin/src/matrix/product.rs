//! The row-by-row product: row `i` of P·Q is the union of the rows of Q that row `i` of P names.

use super::crowded::Crowded;
use super::lists::{self, SLACK, Seen};
use super::row::Written;
use super::shifts::Shifts;
use super::stored::{Store, read};
use super::{Matrix, MatrixError, Row, bits};
use crate::Sets;
use alloc::{vec, vec::Vec};

/// The Boolean product P·Q.
///
/// ```
/// use setjoin::{Sets, matrix};
///
/// let path = Sets::from_rows(3, [vec![1], vec![2], vec![]])?;
/// let two_steps = matrix::multiply(&path, &path)?;
/// assert_eq!(two_steps.count(), 1);
/// assert!(two_steps.has(0, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn multiply(p: &Sets, q: &Sets) -> Result<Matrix, MatrixError> {
    check_shapes(p, q)?;
    Multiplier::new(q).product(p)
}

/// How many entries of P·Q are 1. Nothing is stored, so no product is too large.
pub fn count(p: &Sets, q: &Sets) -> Result<u64, MatrixError> {
    check_shapes(p, q)?;
    let mut multiplier = Multiplier::new(q);
    Ok(p.iter().map(|items| u64::from(multiplier.row(items).count())).sum())
}

pub(super) fn check_shapes(p: &Sets, q: &Sets) -> Result<(), MatrixError> {
    if p.universe() == q.len() {
        Ok(())
    } else {
        Err(MatrixError::Shapes { p_cols: p.universe(), q_rows: q.len() })
    }
}

/// Multiplies rows by Q, one at a time, for callers that keep only part of a product.
pub struct Multiplier<'q> {
    q: &'q Sets,
    stride: usize,
    steps: u64,
    seen: Seen,
    crowded: Crowded<'q>,
    latest: Vec<u32>,
}

impl<'q> Multiplier<'q> {
    /// Prepares for products with `q`.
    pub fn new(q: &'q Sets) -> Self {
        let (stride, seen) = (bits::stride(q.universe()), Seen::new(q.universe()));
        Self { q, stride, steps: 0, seen, crowded: Crowded::new(q), latest: Vec::new() }
    }

    /// The union of the rows of Q that `items` names.
    ///
    /// # Panics
    /// If Q has no such row.
    pub fn row(&mut self, items: &[u32]) -> Row<'_> {
        let mut latest = core::mem::take(&mut self.latest);
        latest.resize(lists::limit(self.stride) + SLACK, 0);
        let written = self.write(items, &mut latest);
        self.latest = latest;
        written.row(&self.latest, self.stride)
    }

    /// The work so far: one step for each column of a list and each 128 bits of a row that was read.
    pub fn steps(&self) -> u64 {
        self.steps + self.crowded.steps
    }

    #[inline(never)]
    fn product(&mut self, p: &Sets) -> Result<Matrix, MatrixError> {
        let (mut store, mut spans) = (Store::new(self.q.universe()), vec![[0; 2]; p.len() as usize]);
        let (mut shifts, mut full_span) = (Shifts::new(self.q), None);
        let (mut above, mut above_span) = (&[][..], [0; 2]);
        for (span, items) in spans.iter_mut().zip(p.iter()).filter(|(_, items)| !items.is_empty()) {
            let shift = shifts.between(above, items);
            if shift != Some(0) {
                let (words, out) = store.open()?;
                let written = match shift.map(|_| read(words, above_span, self.stride)) {
                    Some(Row::List(list)) => {
                        out.iter_mut().zip(list).for_each(|(out, col)| *out = col + 1);
                        Written::List(list.len())
                    }
                    _ => self.write(items, out),
                };
                above_span = match written {
                    Written::Bits(count) if count == self.crowded.full_count => {
                        *full_span.get_or_insert_with(|| store.keep(written))
                    }
                    _ => store.keep(written),
                };
            }
            (above, *span) = (items, above_span);
        }
        Ok(store.finish(spans))
    }

    #[inline(always)]
    fn write(&mut self, items: &[u32], out: &mut [u32]) -> Written {
        let (indptr, indices) = (self.q.indptr(), self.q.indices());
        let (limit, mut length) = (lists::limit(self.stride), 0);
        for &item in items {
            let (end, start) = (indptr[item as usize + 1] as usize, indptr[item as usize] as usize);
            if length + (end - start) > limit {
                return Written::Bits(self.crowded.write(items, &mut out[..self.stride]));
            }
            lists::copy(&indices[start..], end - start, &mut out[length..]);
            length += end - start;
        }
        self.steps += length as u64;
        Written::List(if items.len() > 1 { self.seen.drop_repeats(&mut out[..length]) } else { length })
    }
}
