//! The ℓ0 estimates of many sums of columns, quickly.

use super::{Columns, L0, Linear};
use crate::Sets;
use alloc::{vec, vec::Vec};

/// Estimates how many sets hold any of some items, from one [`L0`] sketch an item.
///
/// No cell is negative, so a cell of a sum is non-zero when it is in any term: adding becomes an OR of bitmaps.
pub struct Unions<'a> {
    l0: &'a L0,
    pattern: &'a Sets,
    /// For each column that is worth a bitmap, where it starts in `bitmaps`.
    starts: Vec<u32>,
    bitmaps: Vec<u64>,
    /// All zero between estimates.
    union: Vec<u64>,
    filled: Vec<u32>,
}

impl<'a> Unions<'a> {
    /// `columns` must come from `l0`.
    pub fn new(l0: &'a L0, columns: &'a Columns) -> Self {
        Self::of_pattern(l0, columns.pattern())
    }

    /// The same, from [`Columns::pattern`] alone: the cells' values are never read.
    pub fn of_pattern(l0: &'a L0, pattern: &'a Sets) -> Self {
        let words = l0.bitmap_words();
        let (mut starts, mut bitmaps) = (Vec::new(), Vec::new());
        for cells in pattern.iter() {
            let start = bitmaps.len();
            starts.push(start as u32);
            if cells.len() >= words / 4 {
                bitmaps.resize(start + words, 0);
                mark(&mut bitmaps[start..], cells);
            }
        }
        let filled = vec![0; l0.cells() / l0.buckets()];
        Self { l0, pattern, starts, bitmaps, union: vec![0; words], filled }
    }

    /// What [`L0::estimate`] gives for the sum of these items' sketches.
    pub fn estimate(&mut self, items: &[u32]) -> f64 {
        let Self { l0, pattern, union, filled, .. } = self;
        let cells: usize = items.iter().map(|&item| pattern.get(item).len()).sum();
        if cells <= union.len() / 4 {
            // A few cells of a wide sketch are counted one by one, with no pass over the bitmap.
            let reached = || items.iter().flat_map(|&item| pattern.get(item));
            filled.fill(0);
            for &cell in reached() {
                let (word, bit) = (&mut union[cell as usize / 64], 1 << (cell % 64));
                filled[(cell / l0.buckets() as u32) as usize] += u32::from(*word & bit == 0);
                *word |= bit;
            }
            reached().for_each(|&cell| union[cell as usize / 64] = 0);
            return l0.estimate_filled(filled);
        }
        for &item in items {
            let cells = pattern.get(item);
            if cells.len() >= union.len() / 4 {
                unite(union, &self.bitmaps[self.starts[item as usize] as usize..]);
            } else {
                mark(union, cells);
            }
        }
        l0.drain_bitmap(union, filled)
    }
}

impl L0 {
    /// How many words hold one bit for each cell.
    pub(crate) fn bitmap_words(&self) -> usize {
        self.cells() / 64 + 1
    }

    /// The estimate from a bitmap of the non-zero cells, which is left all zero. `filled` is scratch space.
    pub(crate) fn drain_bitmap(&self, bitmap: &mut [u64], filled: &mut Vec<u32>) -> f64 {
        let before = |cell: usize| (bitmap[cell / 64] & ((1 << (cell % 64)) - 1)).count_ones();
        filled.clear();
        filled.extend((0..self.cells()).step_by(self.buckets()).map(|start| {
            let end = start + self.buckets();
            let whole: u32 = bitmap[start / 64..end / 64].iter().map(|word| word.count_ones()).sum();
            whole + before(end) - before(start)
        }));
        bitmap.fill(0);
        self.estimate_filled(filled)
    }
}

/// Adds the bitmap at the start of `other` to `union`.
#[inline]
pub(crate) fn unite(union: &mut [u64], other: &[u64]) {
    union.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

fn mark(bitmap: &mut [u64], cells: &[u32]) {
    cells.iter().for_each(|&cell| bitmap[cell as usize / 64] |= 1 << (cell % 64));
}
