//! Rows as lists of columns. Most are short, so mispredicted branches cost more than the data does, and
//! the loops here write more than they keep in order to avoid them.

use super::bits::vector;
use alloc::{vec, vec::Vec};
use core::mem::replace;

/// How far past the end of a list a buffer must reach.
pub const SLACK: usize = 32;

/// The most columns, repeats included, that are cheaper to merge as a list than in `stride` words of bits.
#[inline]
pub fn limit(stride: usize) -> usize {
    stride + 48
}

/// Copies the first `count` words of `from`, and often a few more.
#[inline(always)]
pub fn copy(from: &[u32], count: usize, to: &mut [u32]) {
    match (from.first_chunk::<16>(), to.first_chunk_mut::<16>()) {
        (Some(from), Some(to)) if count <= 16 => {
            for (to, &from) in to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
                *to = vector(from).to_array();
            }
        }
        _ => to[..count].copy_from_slice(&from[..count]),
    }
}

/// The columns of the list being built. Starting a new list does not clear the table.
pub struct Seen {
    stamps: Vec<u16>,
    stamp: u16,
}

impl Seen {
    pub fn new(cols: u32) -> Self {
        Self { stamps: vec![0; cols as usize], stamp: 0 }
    }

    #[inline]
    pub fn restart(&mut self) {
        if self.stamp == u16::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    #[inline]
    pub fn has(&self, col: u32) -> bool {
        self.stamps[col as usize] == self.stamp
    }

    /// Starts a new list from `list`, and gives the length that is left at its front without repeats.
    #[inline(always)]
    pub fn drop_repeats(&mut self, list: &mut [u32]) -> usize {
        self.restart();
        let (stamps, stamp) = (&mut self.stamps[..], self.stamp);
        let mut is_new = |col: u32| replace(&mut stamps[col as usize], stamp) != stamp;
        // Nothing moves until the first repeat, and sparse products have few.
        let Some(mut length) = list.iter().position(|&col| !is_new(col)) else { return list.len() };
        for at in length + 1..list.len() {
            let col = list[at];
            list[length] = col;
            length += usize::from(is_new(col));
        }
        length
    }

    /// Appends those of `cols` that are new to `list[..length]`, and returns the new length.
    #[inline]
    pub fn add(&mut self, cols: &[u32], list: &mut [u32], mut length: usize) -> usize {
        let (stamps, stamp) = (&mut self.stamps[..], self.stamp);
        for &col in cols {
            list[length] = col;
            length += usize::from(replace(&mut stamps[col as usize], stamp) != stamp);
        }
        length
    }
}
