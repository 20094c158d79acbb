//! A list of sets, stored as the sparse rows of a Boolean matrix.

use crate::limits::{self, LimitError};
use alloc::{vec, vec::Vec};

/// A list of subsets of `0..universe`. Each set is ascending and has no repeats.
///
/// ```
/// let sets = setjoin::Sets::from_rows(4, [vec![2, 0, 2], vec![], vec![3]])?;
/// assert_eq!(sets.get(0), [0, 2]);
/// assert_eq!(sets.transpose().get(3), [2]);
/// # Ok::<(), setjoin::sets::SetsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sets {
    universe: u32,
    indptr: Vec<u32>,
    indices: Vec<u32>,
}

/// The arrays given do not describe a list of sets.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum SetsError {
    #[error("indptr has {found} values, but {rows} rows need one more than that")]
    IndptrLength { rows: u32, found: usize },
    #[error("indptr must start at 0 and end at the number of indices, {0}")]
    IndptrEnds(usize),
    #[error("indptr decreases at row {0}")]
    IndptrDecreases(usize),
    #[error("row {row} holds index {index}, but there are only {universe} columns")]
    OutOfRange { row: usize, index: u32, universe: u32 },
    #[error(transparent)]
    Limit(#[from] LimitError),
}

impl Sets {
    /// No sets yet, over the items `0..universe`.
    pub fn new(universe: u32) -> Self {
        Self { universe, indptr: vec![0], indices: Vec::new() }
    }

    /// Checks compressed sparse rows from outside. Rows may be unsorted and may repeat an index.
    pub fn from_csr(rows: u32, cols: u32, indptr: Vec<u32>, indices: Vec<u32>) -> Result<Self, SetsError> {
        limits::check_side(rows.into(), cols.into(), indices.len() as u64)?;
        if indptr.len() != rows as usize + 1 {
            return Err(SetsError::IndptrLength { rows, found: indptr.len() });
        }
        if indptr[0] != 0 || indptr[rows as usize] as usize != indices.len() {
            return Err(SetsError::IndptrEnds(indices.len()));
        }
        if let Some(row) = indptr.windows(2).position(|ends| ends[0] > ends[1]) {
            return Err(SetsError::IndptrDecreases(row));
        }
        let mut sets = Self { universe: cols, indptr, indices };
        if sets.is_valid() {
            return Ok(sets);
        }
        sets.sort_rows();
        for (row, set) in sets.iter().enumerate() {
            if let Some(&index) = set.last().filter(|&&index| index >= cols) {
                return Err(SetsError::OutOfRange { row, index, universe: cols });
            }
        }
        Ok(sets)
    }

    /// Checks rows from outside, as [`Sets::from_csr`] does.
    pub fn from_rows(
        universe: u32,
        rows: impl IntoIterator<Item = impl AsRef<[u32]>>,
    ) -> Result<Self, SetsError> {
        let (mut indptr, mut indices) = (vec![0], Vec::new());
        for row in rows {
            indices.extend_from_slice(row.as_ref());
            indptr.push(indices.len() as u32);
        }
        Self::from_csr(indptr.len() as u32 - 1, universe, indptr, indices)
    }

    /// Wraps rows that the caller has built ascending and in range.
    pub(crate) fn from_sorted(universe: u32, indptr: Vec<u32>, indices: Vec<u32>) -> Self {
        let sets = Self { universe, indptr, indices };
        debug_assert!(sets.is_valid());
        sets
    }

    /// Appends a set whose items the caller has ascending and in range.
    pub(crate) fn push(&mut self, items: impl IntoIterator<Item = u32>) {
        self.indices.extend(items);
        self.indptr.push(self.indices.len() as u32);
        debug_assert!(self.admits(self.get(self.len() - 1)));
    }

    /// How many sets there are: the paper's m.
    #[inline]
    pub fn len(&self) -> u32 {
        self.indptr.len() as u32 - 1
    }

    /// Whether the list has no sets at all.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many items exist: the paper's n.
    #[inline]
    pub fn universe(&self) -> u32 {
        self.universe
    }

    /// The sizes of all sets, added up.
    #[inline]
    pub fn entries(&self) -> usize {
        self.indices.len()
    }

    /// The size of the largest set: the paper's s.
    pub fn largest(&self) -> u32 {
        self.sizes().max().unwrap_or(0)
    }

    /// One set's items, ascending.
    #[inline]
    pub fn get(&self, set: u32) -> &[u32] {
        &self.indices[self.indptr[set as usize] as usize..self.indptr[set as usize + 1] as usize]
    }

    /// The sets in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> + Clone {
        self.indptr.windows(2).map(|ends| &self.indices[ends[0] as usize..ends[1] as usize])
    }

    /// The size of each set.
    pub fn sizes(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.indptr.windows(2).map(|ends| ends[1] - ends[0])
    }

    /// Where each set starts in [`Sets::indices`], and where the last one ends.
    #[inline]
    pub fn indptr(&self) -> &[u32] {
        &self.indptr
    }

    /// Every set's items, one set after another.
    #[inline]
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// For each item, how many sets hold it.
    pub fn item_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.universe as usize];
        for &item in &self.indices {
            counts[item as usize] += 1;
        }
        counts
    }

    /// For each item, the sets that hold it.
    pub fn transpose(&self) -> Self {
        // Slot `item + 1` starts at the item's first position, and filling moves it to the item's end.
        let mut indptr = vec![0; self.universe as usize + 1];
        let mut start = 0;
        for (slot, count) in indptr[1..].iter_mut().zip(self.item_counts()) {
            *slot = start;
            start += count;
        }
        let mut indices = vec![0; self.entries()];
        for (set, items) in (0..).zip(self.iter()) {
            for &item in items {
                let next = &mut indptr[item as usize + 1];
                indices[*next as usize] = set;
                *next += 1;
            }
        }
        Self::from_sorted(self.len(), indptr, indices)
    }

    /// The chosen sets, in the order given.
    pub fn select(&self, chosen: &[u32]) -> Self {
        let mut selected = Self::new(self.universe);
        for &set in chosen {
            selected.push(self.get(set).iter().copied());
        }
        selected
    }

    /// Every set cut down to the ascending items `kept`, which are renumbered from 0.
    pub fn restrict(&self, kept: &[u32]) -> Self {
        let mut rank = vec![u32::MAX; self.universe as usize];
        for (new, &item) in (0..).zip(kept) {
            rank[item as usize] = new;
        }
        let mut restricted = Self::new(kept.len() as u32);
        for set in self.iter() {
            restricted.push(set.iter().map(|&item| rank[item as usize]).filter(|&new| new != u32::MAX));
        }
        restricted
    }

    fn admits(&self, set: &[u32]) -> bool {
        set.is_sorted_by(|a, b| a < b) && set.last().is_none_or(|&item| item < self.universe)
    }

    /// Whether every set is ascending and in range. A loop for each set would mispredict its end, so this
    /// counts all steps that do not go up, in one vectorised pass, and then those that lie between sets.
    fn is_valid(&self) -> bool {
        let indices = &self.indices[..];
        let Some((&first, rest)) = indices.split_first() else { return true };
        let (mut largest, mut falls) = (first, 0);
        for (&before, &after) in indices.iter().zip(rest) {
            largest = largest.max(after);
            falls += u32::from(before >= after);
        }
        for ends in self.indptr.windows(2) {
            let before = ends[1].wrapping_sub(1) as usize;
            if let (Some(last), Some(next)) = (indices.get(before), rest.get(before)) {
                falls -= u32::from((ends[0] < ends[1]) & (last >= next));
            }
        }
        falls == 0 && largest < self.universe
    }

    fn sort_rows(&mut self) {
        let (mut start, mut kept) = (0, 0);
        for end in &mut self.indptr[1..] {
            self.indices[start..*end as usize].sort_unstable();
            let first = kept;
            for at in start..*end as usize {
                if kept == first || self.indices[kept - 1] != self.indices[at] {
                    self.indices[kept] = self.indices[at];
                    kept += 1;
                }
            }
            start = *end as usize;
            *end = kept as u32;
        }
        self.indices.truncate(kept);
    }
}
