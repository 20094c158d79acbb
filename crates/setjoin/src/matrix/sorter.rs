//! Turns a row of either form into an ascending list.

use super::Row;
use super::bits::{self, vector};
use super::lists::SLACK;
use alloc::vec::Vec;
use wide::{i32x4, u32x4};

/// The longest list for which comparing all pairs, four at a time, beats a general sort.
const MOST_RANKED: usize = 96;

/// Puts rows in ascending order, reusing its memory from one row to the next.
#[derive(Default)]
pub struct Sorter {
    sorted: Vec<u32>,
    /// All zero between calls.
    bits: Vec<u32>,
    /// The 64-bit words of a row that are not zero, each with its first column.
    occupied: Vec<(u64, u32)>,
    /// For each byte, where its ones are.
    ones: Vec<[[u32; 4]; 2]>,
}

impl Sorter {
    /// The row's columns, ascending.
    pub fn sort(&mut self, row: Row) -> &[u32] {
        let (mut sorted, count) = (core::mem::take(&mut self.sorted), row.count() as usize);
        sorted.resize(sorted.len().max(count + SLACK), 0);
        self.write(row, &mut sorted);
        self.sorted = sorted;
        &self.sorted[..count]
    }

    /// Writes the row's columns at the start of `out`, which needs `SLACK` words to spare.
    pub(super) fn write(&mut self, row: Row, out: &mut [u32]) {
        let count = row.count() as usize;
        match row {
            Row::List(list) if count <= MOST_RANKED => rank(list, out),
            Row::List(list) => self.long_list(list, out),
            Row::Bits(words, _) if count > 2 * words.len() => self.dense_bits(words, out),
            Row::Bits(words, _) => sparse_bits(words, &mut self.occupied, out),
        }
    }

    fn long_list(&mut self, list: &[u32], out: &mut [u32]) {
        let stride = bits::stride(list.iter().fold(0, |last, &col| last.max(col)) + 1);
        if stride > 24 * list.len() {
            out[..list.len()].copy_from_slice(list);
            return out[..list.len()].sort_unstable();
        }
        self.bits.resize(self.bits.len().max(stride), 0);
        let words = &mut self.bits[..stride];
        bits::set_all(words, list);
        sparse_bits(words, &mut self.occupied, out);
        words.fill(0);
    }

    #[inline(never)]
    fn dense_bits(&mut self, words: &[u32], out: &mut [u32]) {
        for byte in self.ones.len() as u32..256 {
            let mut places = [[0; 4]; 2];
            sparse_bits(&[byte, 0], &mut self.occupied, places.as_flattened_mut());
            self.ones.push(places);
        }
        let (ones, mut base, mut length) = (&self.ones[..256], u32x4::ZERO, 0);
        for word in words {
            let (window, mut at) = (&mut out[length..length + 32], 0);
            for byte in word.to_le_bytes() {
                let [low, high] = ones[usize::from(byte)];
                window[at..at + 4].copy_from_slice((vector(low) + base).as_array());
                window[at + 4..at + 8].copy_from_slice((vector(high) + base).as_array());
                at += byte.count_ones() as usize;
                base += u32x4::splat(8);
            }
            length += at;
        }
    }
}

/// Puts each column after as many others as are smaller than it.
#[inline(never)]
fn rank(list: &[u32], out: &mut [u32]) {
    for first in (0..list.len()).step_by(8) {
        // The last block repeats its last column, which is then written twice to the same place.
        let block: [i32; 8] = core::array::from_fn(|at| list[(first + at).min(list.len() - 1)] as i32);
        let [low, high] = [0, 4].map(|at| i32x4::from(block[at..at + 4].as_chunks::<4>().0[0]));
        let mut smaller = [i32x4::ZERO; 2];
        for &other in list {
            smaller[0] -= low.simd_gt(i32x4::splat(other as i32));
            smaller[1] -= high.simd_gt(i32x4::splat(other as i32));
        }
        for (&place, col) in smaller.map(i32x4::to_array).as_flattened().iter().zip(block) {
            out[place as usize] = col as u32;
        }
    }
}

/// Fills `out` with the columns of a row of bits, with no branch that depends on them.
fn sparse_bits(words: &[u32], occupied: &mut Vec<(u64, u32)>, out: &mut [u32]) {
    occupied.resize(occupied.len().max(words.len() / 2), (0, 0));
    let (occupied, mut found) = (&mut occupied[..], 0);
    for (index, &pair) in words.as_chunks::<2>().0.iter().enumerate() {
        occupied[found] = (bits::join(pair), index as u32 * 64);
        found += usize::from(bits::join(pair) != 0);
    }
    let mut length = 0;
    for &(mut word, base) in &occupied[..found] {
        let mut at = length;
        length += word.count_ones() as usize;
        loop {
            for col in &mut out[at..at + 4] {
                *col = base + word.trailing_zeros();
                word &= word.wrapping_sub(1);
            }
            if word == 0 {
                break;
            }
            at += 4;
        }
    }
}
