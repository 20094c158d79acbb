//! A matrix reduced to a grid, for drawing.

use super::stored::read;
use super::{Matrix, Row, bits};
use alloc::{vec, vec::Vec};

impl Matrix {
    /// How many entries lie in each cell of a grid, row by row. Cell (r, c) covers the rows from `rows[r]` up
    /// to `rows[r + 1]`, and the columns from `cols[c]` up to `cols[c + 1]`.
    ///
    /// # Panics
    /// If the boundaries descend or lie outside the matrix.
    pub fn raster(&self, rows: &[u32], cols: &[u32]) -> Vec<f64> {
        let ((spans, words), width) = (self.parts(), cols.len().saturating_sub(1));
        let mut cells = vec![0.0; rows.len().saturating_sub(1) * width];
        for (band, cells) in rows.windows(2).zip(cells.chunks_mut(width.max(1))) {
            // Rows that share their words are read once, since there may be millions of them.
            let mut keys: Vec<u64> =
                spans[band[0] as usize..band[1] as usize].iter().copied().map(bits::join).collect();
            keys.sort_unstable();
            for same in keys.chunk_by(|a, b| a == b) {
                let copies = same.len() as f64;
                match read(words, [same[0] as u32, (same[0] >> 32) as u32], bits::stride(self.cols())) {
                    Row::List(list) => {
                        for col in list.iter().filter(|col| (cols[0]..cols[width]).contains(col)) {
                            cells[cols.partition_point(|start| start <= col) - 1] += copies;
                        }
                    }
                    Row::Bits(words, _) => {
                        for (cell, ends) in cells.iter_mut().zip(cols.windows(2)) {
                            *cell += copies * f64::from(count_between(words, ends[0], ends[1]));
                        }
                    }
                }
            }
        }
        cells
    }
}

fn count_between(words: &[u32], start: u32, end: u32) -> u32 {
    let before = |col: u32| {
        words.get(col as usize / 32).map_or(0, |word| (word & ((1 << (col % 32)) - 1)).count_ones())
    };
    let whole: u32 = words[start as usize / 32..end as usize / 32].iter().map(|word| word.count_ones()).sum();
    whole + before(end) - before(start)
}
