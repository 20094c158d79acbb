//! The row-by-row product: row `i` of P·Q is the union of the rows of Q that row `i` of P names.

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
    let (mut product, mut multiplier) = (Matrix::new(q.universe()), Multiplier::new(q));
    for items in p.iter() {
        product.push(multiplier.row(items))?;
    }
    Ok(product)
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

/// The most words spent on rows of Q as bits.
const CACHE_WORDS: usize = 32 << 20;

/// Multiplies rows by Q, one at a time, for callers that keep only part of a product.
pub struct Multiplier<'q> {
    q: &'q Sets,
    list: Vec<u32>,
    /// `seen[col] == stamp` when the current list holds `col`.
    seen: Vec<u32>,
    stamp: u32,
    sum: Vec<u32>,
    /// Where each row of Q starts in `cache`, or 0 until it is first wanted as bits.
    cached: Vec<u32>,
    /// Starts with a row of zeros.
    cache: Vec<u32>,
}

impl<'q> Multiplier<'q> {
    /// Prepares for products with `q`.
    pub fn new(q: &'q Sets) -> Self {
        let stride = bits::stride(q.universe());
        Self {
            q,
            list: Vec::new(),
            seen: vec![0; q.universe() as usize],
            stamp: 0,
            sum: vec![0; stride],
            cached: vec![0; q.len() as usize],
            cache: vec![0; stride],
        }
    }

    /// The union of the rows of Q that `items` names.
    ///
    /// # Panics
    /// If Q has no such row.
    pub fn row(&mut self, items: &[u32]) -> Row<'_> {
        self.list.clear();
        for &item in items {
            let cols = self.q.get(item);
            if self.list.len() + cols.len() > self.sum.len() {
                return self.unite_bits(items);
            }
            self.list.extend_from_slice(cols);
        }
        self.stamp += 1;
        self.list.retain(|&col| core::mem::replace(&mut self.seen[col as usize], self.stamp) != self.stamp);
        Row::List(&self.list)
    }

    fn unite_bits(&mut self, items: &[u32]) -> Row<'_> {
        let stride = self.sum.len();
        self.sum.fill(0);
        let (mut batch, mut waiting) = ([0; 4], 0);
        for &item in items {
            let cols = self.q.get(item);
            let start = &mut self.cached[item as usize];
            if *start == 0 && cols.len() * 8 > stride && self.cache.len() < CACHE_WORDS {
                *start = self.cache.len() as u32;
                self.cache.resize(self.cache.len() + stride, 0);
                bits::set_all(&mut self.cache[*start as usize..], cols);
            }
            if *start == 0 {
                bits::set_all(&mut self.sum, cols);
                continue;
            }
            batch[waiting] = *start as usize;
            waiting = (waiting + 1) % 4;
            if waiting == 0 {
                bits::unite(&mut self.sum, batch.map(|start| &self.cache[start..]));
            }
        }
        if waiting > 0 {
            bits::unite(&mut self.sum, batch.map(|start| &self.cache[start..]));
        }
        Row::Bits(&self.sum, bits::count(&self.sum))
    }
}
