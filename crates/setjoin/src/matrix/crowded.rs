//! The rows of a product that are summed as bits.

use super::bits;
use super::lists::{self, SLACK};
use crate::Sets;
use alloc::{vec, vec::Vec};

/// The most words spent on rows of Q as bits.
const CACHE_WORDS: usize = 32 << 20;

/// Rows of Q added between two checks for a full row.
const BATCH: usize = 16;

/// The longest row of Q that is cheaper to add bit by bit than as a row of `stride` words.
fn longest_short(stride: usize) -> usize {
    stride / 8
}

/// Allocates nothing until a row needs it.
pub struct Crowded<'q> {
    q: &'q Sets,
    stride: usize,
    pub steps: u64,
    /// Short rows of Q, end to end, so that one loop can go through them all.
    gathered: Vec<u32>,
    /// Where each row of Q starts in `cache`, or 0 until it is first wanted as bits.
    cached: Vec<u32>,
    /// Starts with a row of zeros.
    cache: Vec<u32>,
    /// The union of all of Q, which no row can exceed. It is empty until a row might reach it.
    full: Vec<u32>,
    /// A row of this size is full.
    pub full_count: u32,
    /// A row of Q that is full on its own.
    full_item: Option<u32>,
}

impl<'q> Crowded<'q> {
    pub fn new(q: &'q Sets) -> Self {
        let [gathered, cached, cache, full] = Default::default();
        let (stride, full_count) = (bits::stride(q.universe()), q.universe());
        Self { q, stride, steps: 0, gathered, cached, cache, full, full_count, full_item: None }
    }

    /// Writes the union of the rows of Q that `items` names, and gives its size.
    #[inline(never)]
    pub fn write(&mut self, items: &[u32], sum: &mut [u32]) -> u32 {
        if self.cached.is_empty() {
            (self.cached, self.cache) = (vec![0; self.q.len() as usize], vec![0; self.stride]);
            self.gathered = vec![0; BATCH * longest_short(self.stride) + SLACK];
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
