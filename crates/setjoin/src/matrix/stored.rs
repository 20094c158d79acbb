//! A result, kept row by row in whichever form is smaller.

use super::{MatrixError, Row, Sorter, bits};
use crate::Sets;
use crate::limits::{self, LimitError};
use alloc::vec::Vec;

/// The most memory that the rows of one result may take.
pub const MAX_BYTES: usize = 512 << 20;

/// Marks a span as a row of bits.
const BITS: u32 = 1 << 31;

/// A Boolean matrix that is the result of a product or a closure.
#[derive(Clone, Debug)]
pub struct Matrix {
    cols: u32,
    count: u64,
    /// For each row, where it starts in `words` and how many columns it holds. Rows may share words.
    spans: Vec<[u32; 2]>,
    words: Vec<u32>,
}

impl Matrix {
    pub(super) fn new(cols: u32) -> Self {
        Self { cols, count: 0, spans: Vec::new(), words: Vec::new() }
    }

    pub(super) fn push(&mut self, row: Row) -> Result<(), MatrixError> {
        let start = self.words.len() as u32;
        let as_bits = row.count() as usize > bits::stride(self.cols);
        if self.words.len() + bits::stride(self.cols).min(row.count() as usize) > MAX_BYTES / 4 {
            return Err(MatrixError::TooLarge);
        }
        match (row, as_bits) {
            (Row::List(words), false) | (Row::Bits(words, _), true) => self.words.extend_from_slice(words),
            (Row::Bits(..), false) => row.for_each(|col| self.words.push(col)),
            (Row::List(list), true) => {
                self.words.resize(start as usize + bits::stride(self.cols), 0);
                bits::set_all(&mut self.words[start as usize..], list);
            }
        }
        self.spans.push([if as_bits { start | BITS } else { start }, row.count()]);
        self.count += u64::from(row.count());
        Ok(())
    }

    /// How many rows there are.
    pub fn rows(&self) -> u32 {
        self.spans.len() as u32
    }

    /// How many columns there are.
    pub fn cols(&self) -> u32 {
        self.cols
    }

    /// How many entries are 1.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// One row.
    #[inline]
    pub fn row(&self, row: u32) -> Row<'_> {
        let [start, count] = self.spans[row as usize];
        let words = &self.words[(start & !BITS) as usize..];
        match start & BITS {
            0 => Row::List(&words[..count as usize]),
            _ => Row::Bits(&words[..bits::stride(self.cols)], count),
        }
    }

    /// Whether an entry is 1. Everything outside the matrix is 0.
    pub fn has(&self, row: u32, col: u32) -> bool {
        row < self.rows() && self.row(row).has(col)
    }

    /// Every entry, listed in ascending rows.
    pub fn to_sets(&self) -> Result<Sets, LimitError> {
        limits::check_list(self.count)?;
        let (mut sets, mut sorter) = (Sets::new(self.cols), Sorter::default());
        for row in 0..self.rows() {
            sets.push(sorter.sort(self.row(row)).iter().copied());
        }
        Ok(sets)
    }
}
