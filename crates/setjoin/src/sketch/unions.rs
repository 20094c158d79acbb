//! The ℓ0 estimates of many sums of columns, quickly.

use super::{Columns, L0, Linear};
use alloc::{vec, vec::Vec};

/// Estimates how many sets hold any of some items, from one [`L0`] sketch an item.
///
/// No cell is negative, so a cell of a sum is non-zero when it is in any term: adding becomes an OR of bitmaps.
pub struct Unions<'a> {
    l0: &'a L0,
    columns: &'a Columns,
    /// For each column that is worth a bitmap, where it starts in `bitmaps`.
    starts: Vec<u32>,
    bitmaps: Vec<u64>,
    union: Vec<u64>,
    filled: Vec<u32>,
}

impl<'a> Unions<'a> {
    /// `columns` must come from `l0`.
    pub fn new(l0: &'a L0, columns: &'a Columns) -> Self {
        let words = l0.cells() / 64 + 1;
        let (mut starts, mut bitmaps) = (Vec::new(), Vec::new());
        for cells in columns.pattern().iter() {
            let start = bitmaps.len();
            starts.push(start as u32);
            if cells.len() >= words {
                bitmaps.resize(start + words, 0);
                mark(&mut bitmaps[start..], cells);
            }
        }
        Self { l0, columns, starts, bitmaps, union: vec![0; words], filled: Vec::new() }
    }

    /// What [`L0::estimate`] gives for the sum of these items' sketches.
    pub fn estimate(&mut self, items: &[u32]) -> f64 {
        let pattern = self.columns.pattern();
        if items.iter().all(|&item| pattern.get(item).is_empty()) {
            return 0.0;
        }
        self.union.fill(0);
        for &item in items {
            let cells = pattern.get(item);
            if cells.len() >= self.union.len() {
                let bitmap = &self.bitmaps[self.starts[item as usize] as usize..];
                self.union.iter_mut().zip(bitmap).for_each(|(word, other)| *word |= other);
            } else {
                mark(&mut self.union, cells);
            }
        }

        let buckets = self.l0.buckets();
        let before = |cell: usize| (self.union[cell / 64] & ((1 << (cell % 64)) - 1)).count_ones();
        self.filled.clear();
        self.filled.extend((0..self.l0.cells()).step_by(buckets).map(|start| {
            let end = start + buckets;
            let whole: u32 = self.union[start / 64..end / 64].iter().map(|word| word.count_ones()).sum();
            whole + before(end) - before(start)
        }));
        self.l0.estimate_filled(&self.filled)
    }
}

fn mark(bitmap: &mut [u64], cells: &[u32]) {
    cells.iter().for_each(|&cell| bitmap[cell as usize / 64] |= 1 << (cell % 64));
}
