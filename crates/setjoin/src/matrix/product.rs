//! The row-by-row product: row `i` of P·Q is the union of the rows of Q that row `i` of P names.

use super::lists::{self, SLACK, Seen};
use super::row::Written;
use super::stored::Store;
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

/// The most words spent on rows of Q as bits.
const CACHE_WORDS: usize = 32 << 20;

/// Rows of Q added between two checks for a full row.
const BATCH: usize = 16;

/// The longest row of Q that is cheaper to add bit by bit than as a row of `stride` words.
fn longest_short(stride: usize) -> usize {
    stride / 8
}

/// Multiplies rows by Q, one at a time, for callers that keep only part of a product.
pub struct Multiplier<'q> {
    q: &'q Sets,
    stride: usize,
    steps: u64,
    /// Short rows of Q, end to end, so that one loop can go through them all.
    gathered: Vec<u32>,
    seen: Seen,
    /// Where each row of Q starts in `cache`, or 0 until it is first wanted as bits.
    cached: Vec<u32>,
    /// Starts with a row of zeros.
    cache: Vec<u32>,
    /// The union of all of Q, which no row can exceed. It is empty until a row might reach it.
    full: Vec<u32>,
    full_count: u32,
    /// A row of Q that is full on its own.
    full_item: Option<u32>,
    latest: Vec<u32>,
}

impl<'q> Multiplier<'q> {
    /// Prepares for products with `q`.
    pub fn new(q: &'q Sets) -> Self {
        let stride = bits::stride(q.universe());
        Self {
            q,
            stride,
            steps: 0,
            gathered: vec![0; lists::limit(stride).max(BATCH * longest_short(stride)) + SLACK],
            seen: Seen::new(q.universe()),
            cached: Vec::new(),
            cache: Vec::new(),
            full: Vec::new(),
            full_count: q.universe(),
            full_item: None,
            latest: Vec::new(),
        }
    }

    /// The union of the rows of Q that `items` names.
    ///
    /// # Panics
    /// If Q has no such row.
    pub fn row(&mut self, items: &[u32]) -> Row<'_> {
        let mut latest = core::mem::take(&mut self.latest);
        latest.resize(self.gathered.len(), 0);
        let written = self.write(items, &mut latest);
        self.latest = latest;
        written.row(&self.latest, self.stride)
    }

    /// The work so far: one step for each column of a list and each 128 bits of a row that was read.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    #[inline(never)]
    fn product(&mut self, p: &Sets) -> Result<Matrix, MatrixError> {
        let (mut store, mut spans) = (Store::new(self.q.universe()), vec![[0; 2]; p.len() as usize]);
        let (mut full_span, mut previous) = (None, (&[][..], [0; 2]));
        for (span, items) in spans.iter_mut().zip(p.iter()) {
            if items.is_empty() {
                continue;
            }
            // Meshes with several unknowns at each node repeat their rows.
            if items.first() != previous.0.first() || items.last() != previous.0.last() || items != previous.0
            {
                let span = match self.write(items, store.open()?.1) {
                    full @ Written::Bits(count) if count == self.full_count => {
                        *full_span.get_or_insert_with(|| store.keep(full))
                    }
                    written => store.keep(written),
                };
                previous = (items, span);
            }
            *span = previous.1;
        }
        Ok(store.finish(spans))
    }

    #[inline(always)]
    fn write(&mut self, items: &[u32], out: &mut [u32]) -> Written {
        let (indptr, indices, alone) = (self.q.indptr(), self.q.indices(), items.len() == 1);
        let (limit, mut length) = (lists::limit(self.stride), 0);
        // A single row has no repeats to drop.
        let gathered = if alone { &mut *out } else { &mut self.gathered[..] };
        for &item in items {
            let (end, start) = (indptr[item as usize + 1] as usize, indptr[item as usize] as usize);
            if length + (end - start) > limit {
                return Written::Bits(self.write_bits(items, &mut out[..self.stride]));
            }
            lists::copy(&indices[start..], end - start, &mut gathered[length..]);
            length += end - start;
        }
        self.steps += length as u64;
        if !alone {
            self.seen.restart();
            length = self.seen.add(&self.gathered[..length], out, 0);
        }
        Written::List(length)
    }

    #[inline(never)]
    fn write_bits(&mut self, items: &[u32], sum: &mut [u32]) -> u32 {
        if self.cached.is_empty() {
            (self.cached, self.cache) = (vec![0; self.q.len() as usize], vec![0; self.stride]);
        }
        if let Some(item) = self.full_item.filter(|item| items.binary_search(item).is_ok()) {
            sum.copy_from_slice(&self.cache[self.cached[item as usize] as usize..][..self.stride]);
            self.steps += self.stride as u64 / 4;
            return self.full_count;
        }
        sum.fill(0);
        for (index, batch) in items.chunks(BATCH).enumerate() {
            if index > 0 && self.is_full(sum) {
                return self.full_count;
            }
            self.add_batch(batch, sum);
        }
        self.steps += self.stride as u64 / 4;
        bits::count(sum)
    }

    #[inline(never)]
    fn add_batch(&mut self, items: &[u32], sum: &mut [u32]) {
        // Both lists take every item, and only one of them keeps it.
        let (mut starts, mut longs, mut uncached, mut others) = ([0; BATCH], 0, [0; BATCH], 0);
        for &item in items {
            let start = self.cached[item as usize];
            (starts[longs % BATCH], uncached[others % BATCH]) = (start, item);
            longs += usize::from(start != 0);
            others += usize::from(start == 0);
        }
        let (indptr, indices, mut length) = (self.q.indptr(), self.q.indices(), 0);
        for &item in &uncached[..others] {
            let (end, start) = (indptr[item as usize + 1] as usize, indptr[item as usize] as usize);
            if end - start > longest_short(self.stride) {
                starts[longs] = self.cache_row(item, sum);
                longs += 1;
            } else {
                lists::copy(&indices[start..], end - start, &mut self.gathered[length..]);
                length += end - start;
            }
        }
        bits::set_all(sum, &self.gathered[..length]);
        for group in starts[..longs].chunks(4) {
            let row = |at: usize| &self.cache[group[at.min(group.len() - 1)] as usize..];
            bits::unite(sum, [row(0), row(1), row(2), row(3)]);
        }
        self.steps += (length + longs * self.stride / 4) as u64;
    }

    /// Where the row's bits start. When the cache has no room, the row goes straight into `sum` instead.
    #[inline(never)]
    fn cache_row(&mut self, item: u32, sum: &mut [u32]) -> u32 {
        let (cols, start) = (self.q.get(item), self.cache.len());
        self.steps += cols.len() as u64;
        if start + self.stride > CACHE_WORDS {
            bits::set_all(sum, cols);
            return 0;
        }
        self.cache.resize(start + self.stride, 0);
        bits::set_all(&mut self.cache[start..], cols);
        self.cached[item as usize] = start as u32;
        if cols.len() == self.full_count as usize {
            self.full_item = Some(item);
        }
        start as u32
    }

    fn is_full(&mut self, sum: &[u32]) -> bool {
        if self.full.is_empty() {
            self.full = vec![0; self.stride];
            for cols in self.q.indices().chunks(32 * self.stride) {
                bits::set_all(&mut self.full, cols);
                self.steps += cols.len() as u64;
                self.full_count = bits::count(&self.full);
                if self.full_count == self.q.universe() {
                    break;
                }
            }
        }
        bits::equal(sum, &self.full)
    }
}
