//! A result, kept row by row in whichever form is smaller.

use super::lists::{self, SLACK};
use super::row::Written;
use super::{MatrixError, Row, Sorter, bits};
use crate::Sets;
use crate::limits::{self, LimitError};
use alloc::{vec, vec::Vec};

/// The most memory that the rows of one result may take.
pub const MAX_BYTES: usize = 512 << 20;

/// Marks a span as a row of bits.
const BITS: u32 = 1 << 31;

/// Words that are written at a time while they can stay in the processor's cache.
const BLOCK: usize = 8192;

/// Where a row starts, with the top bit set for a row of bits, and how many columns it holds.
pub type Span = [u32; 2];

/// A Boolean matrix that is the result of a product or a closure.
#[derive(Clone, Debug)]
pub struct Matrix {
    cols: u32,
    /// Equal rows may share their words.
    spans: Vec<Span>,
    words: Vec<u32>,
}

impl Matrix {
    /// The same entries in this form. Rows that stay lists stay ascending.
    pub fn from_sets(sets: &Sets) -> Result<Self, MatrixError> {
        let (mut store, mut spans) = (Store::new(sets.universe()), Vec::with_capacity(sets.len() as usize));
        let stride = store.stride;
        for set in sets.iter() {
            let room = store.open()?.1;
            let written = if set.len() > stride {
                room[..stride].fill(0);
                bits::set_all(room, set);
                Written::Bits(set.len() as u32)
            } else {
                room[..set.len()].copy_from_slice(set);
                Written::List(set.len())
            };
            spans.push(store.keep(written));
        }
        Ok(store.finish(spans))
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
        self.spans.iter().map(|&[_, count]| u64::from(count)).sum()
    }

    /// One row.
    #[inline]
    pub fn row(&self, row: u32) -> Row<'_> {
        read(&self.words, self.spans[row as usize], bits::stride(self.cols))
    }

    /// Whether an entry is 1. Everything outside the matrix is 0.
    pub fn has(&self, row: u32, col: u32) -> bool {
        row < self.rows() && self.row(row).has(col)
    }

    /// Every entry, listed in ascending rows.
    pub fn to_sets(&self) -> Result<Sets, LimitError> {
        let indptr = self.indptr()?;
        let mut indices = Vec::with_capacity(self.count() as usize);
        self.list(&mut |block| indices.extend_from_slice(block));
        Ok(Sets::from_sorted(self.cols, indptr, indices))
    }

    /// Where each row starts in the output of [`Matrix::list`], and where the last one ends.
    pub fn indptr(&self) -> Result<Vec<u32>, LimitError> {
        limits::check_list(self.count())?;
        let (mut indptr, mut end) = (vec![0; self.spans.len() + 1], 0);
        for (slot, [_, count]) in indptr[1..].iter_mut().zip(&self.spans) {
            end += count;
            *slot = end;
        }
        Ok(indptr)
    }

    /// Hands over each row's columns, ascending, a block of whole rows at a time.
    pub fn list(&self, take: &mut dyn FnMut(&[u32])) {
        let longest = self.spans.iter().fold(0, |longest, &[_, count]| count.max(longest));
        let (mut block, mut length) = (vec![0; BLOCK + longest as usize + SLACK], 0);
        let mut sorter = Sorter::default();
        for row in (0..self.rows()).map(|row| self.row(row)) {
            sorter.write(row, &mut block[length..]);
            length += row.count() as usize;
            if length >= BLOCK {
                take(&block[..length]);
                length = 0;
            }
        }
        take(&block[..length]);
    }

    /// The stored form, for carrying a result out of wasm memory: each row's span, and the words they point to.
    pub fn parts(&self) -> (&[Span], &[u32]) {
        (&self.spans, &self.words)
    }

    /// The inverse of [`Matrix::parts`]. Reading a matrix made of any other parts may panic.
    pub fn from_parts(cols: u32, spans: Vec<Span>, words: Vec<u32>) -> Self {
        Self { cols, spans, words }
    }
}

#[inline]
pub(super) fn read(words: &[u32], [start, count]: Span, stride: usize) -> Row<'_> {
    let written = if start & BITS == 0 { Written::List(count as usize) } else { Written::Bits(count) };
    written.row(&words[(start & !BITS) as usize..], stride)
}

/// The words of a matrix that is being built. Rows are computed in place, at the end.
pub(super) struct Store {
    cols: u32,
    stride: usize,
    words: Vec<u32>,
    used: usize,
    spare: Vec<u32>,
    sorter: Sorter,
}

impl Store {
    pub fn new(cols: u32) -> Self {
        let stride = bits::stride(cols);
        Self {
            cols,
            stride,
            words: Vec::new(),
            used: 0,
            spare: vec![0; stride + SLACK],
            sorter: Sorter::default(),
        }
    }

    /// The rows so far, and room to write one more in either form.
    #[inline]
    pub fn open(&mut self) -> Result<(&[u32], &mut [u32]), MatrixError> {
        let needed = self.used + lists::limit(self.stride) + SLACK;
        if needed > self.words.len() {
            self.grow(needed + BLOCK / 8)?;
        }
        let (rows, room) = self.words.split_at_mut(self.used);
        Ok((rows, room))
    }

    #[inline(never)]
    fn grow(&mut self, length: usize) -> Result<(), MatrixError> {
        const MOST: usize = MAX_BYTES / 4;
        if length > self.words.capacity() {
            let capacity = (4 * length).next_power_of_two().min(MOST);
            if length > MOST || self.words.try_reserve_exact(capacity - self.words.len()).is_err() {
                return Err(MatrixError::TooLarge);
            }
        }
        self.words.resize(length, 0);
        Ok(())
    }

    /// Keeps the row just written, in its smaller form.
    #[inline]
    pub fn keep(&mut self, written: Written) -> Span {
        let start = self.used as u32;
        let (count, was_bits) = match written {
            Written::List(count) => (count, false),
            Written::Bits(count) => (count as usize, true),
        };
        let as_bits = count > self.stride;
        if as_bits != was_bits {
            self.convert(written);
        }
        self.used += count.min(self.stride);
        [if as_bits { start | BITS } else { start }, count as u32]
    }

    #[inline(never)]
    fn convert(&mut self, written: Written) {
        let room = &mut self.words[self.used..];
        let row = written.row(room, self.stride);
        let length = self.stride.min(row.count() as usize);
        if let Row::List(list) = row {
            self.spare.fill(0);
            bits::set_all(&mut self.spare, list);
        } else {
            self.sorter.write(row, &mut self.spare);
        }
        room[..length].copy_from_slice(&self.spare[..length]);
    }

    pub fn finish(mut self, spans: Vec<Span>) -> Matrix {
        self.words.truncate(self.used);
        Matrix { cols: self.cols, spans, words: self.words }
    }
}
