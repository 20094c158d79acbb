//! A list of sets without its empty sets and unused items, which is the form that both codings send.

use super::WireError;
use crate::Sets;
use crate::limits::MAX_ENTRIES;
use alloc::vec::Vec;

pub struct Compact {
    /// The sets that are not empty, over the ranks of the items in `used`.
    pub rows: Sets,
    /// Nothing if the rows are over the whole universe.
    pub used: Vec<u32>,
    /// Each row's place in the list, or nothing if the order has been given up.
    pub places: Vec<u32>,
    /// How many sets each row stands for, or nothing if each stands for one.
    pub copies: Vec<u32>,
}

impl Default for Compact {
    fn default() -> Self {
        Self { rows: Sets::new(0), used: Vec::new(), places: Vec::new(), copies: Vec::new() }
    }
}

impl Compact {
    pub fn narrowed(sets: &Sets) -> Self {
        let (places, used) = (positive(sets.sizes()), positive(sets.item_counts()));
        Self { rows: sets.select(&places).restrict(&used), used, places, copies: Vec::new() }
    }

    /// Sorts the rows, and keeps one of each.
    pub fn collapse(&mut self) {
        let rows = &self.rows;
        let mut order: Vec<u32> = (0..rows.len()).collect();
        order.sort_unstable_by(|&a, &b| rows.get(a).cmp(rows.get(b)));
        let runs = order.chunk_by(|&a, &b| rows.get(a) == rows.get(b));
        let (distinct, copies): (Vec<u32>, _) = runs.map(|run| (run[0], run.len() as u32)).unzip();
        (self.rows, self.copies, self.places) = (rows.select(&distinct), copies, Vec::new());
    }

    /// The list of `len` sets. Without places, the empty sets come last.
    pub fn expand(self, len: u32, universe: u32) -> Result<Sets, WireError> {
        if self.rows.len() == len && self.copies.is_empty() && self.rows.universe() == universe {
            return Ok(self.rows);
        }
        let copies = |row: usize| self.copies.get(row).copied().unwrap_or(1);
        let (mut sets, mut entries) = (0, 0);
        for (row, size) in self.rows.sizes().enumerate() {
            sets += u64::from(copies(row));
            entries += u64::from(copies(row)) * u64::from(size);
        }
        if sets > len.into() || entries > MAX_ENTRIES.into() {
            return Err(WireError::Malformed);
        }
        let (mut indptr, mut indices) =
            (Vec::with_capacity(len as usize + 1), Vec::with_capacity(entries as usize));
        for (row, ranks) in self.rows.iter().enumerate() {
            if let Some(&place) = self.places.get(row) {
                indptr.resize(place as usize, indices.len() as u32);
            }
            for _ in 0..copies(row) {
                indptr.push(indices.len() as u32);
                indices
                    .extend(ranks.iter().map(|&rank| self.used.get(rank as usize).copied().unwrap_or(rank)));
            }
        }
        indptr.resize(len as usize + 1, indices.len() as u32);
        Ok(Sets::from_sorted(universe, indptr, indices))
    }
}

/// The places of the values that are not zero.
pub fn positive(values: impl IntoIterator<Item = u32>) -> Vec<u32> {
    (0..).zip(values).filter(|&(_, value)| value > 0).map(|(place, _)| place).collect()
}
