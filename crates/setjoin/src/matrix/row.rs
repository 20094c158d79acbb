//! One row of a result, in either of its forms.

use super::bits;

/// The columns that one row of a result holds.
#[derive(Clone, Copy, Debug)]
pub enum Row<'a> {
    /// Distinct columns, in no particular order.
    List(&'a [u32]),
    /// Column `j` is bit `j % 32` of word `j / 32`; the number says how many bits are set.
    Bits(&'a [u32], u32),
}

impl Row<'_> {
    /// How many columns the row holds.
    #[inline]
    pub fn count(self) -> u32 {
        match self {
            Self::List(list) => list.len() as u32,
            Self::Bits(_, count) => count,
        }
    }

    /// Whether the row holds this column. A list is searched from end to end.
    pub fn has(self, col: u32) -> bool {
        match self {
            Self::List(list) => list.contains(&col),
            Self::Bits(words, _) => bits::get(words, col),
        }
    }

    /// Calls `visit` with each column, in no particular order.
    #[inline]
    pub fn for_each(self, visit: impl FnMut(u32)) {
        match self {
            Self::List(list) => list.iter().copied().for_each(visit),
            Self::Bits(words, _) => bits::for_each(words, visit),
        }
    }
}

/// What has been written at the start of a buffer, and how many columns it holds.
#[derive(Clone, Copy)]
pub(super) enum Written {
    List(usize),
    Bits(u32),
}

impl Written {
    #[inline]
    pub fn row(self, buffer: &[u32], stride: usize) -> Row<'_> {
        match self {
            Self::List(count) => Row::List(&buffer[..count]),
            Self::Bits(count) => Row::Bits(&buffer[..stride], count),
        }
    }
}
