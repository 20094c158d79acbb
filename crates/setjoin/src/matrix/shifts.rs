//! Rows of a product that follow from the row above. Meshes with several unknowns at a node repeat their
//! rows, and stencils on a grid shift them by one column.

use crate::Sets;
use alloc::vec::Vec;

pub struct Shifts<'q> {
    q: &'q Sets,
    /// For each row of Q that has been looked at, whether it is the row above shifted by one.
    shifted: Vec<Option<bool>>,
}

impl<'q> Shifts<'q> {
    pub fn new(q: &'q Sets) -> Self {
        Self { q, shifted: Vec::new() }
    }

    /// 0 or 1, if the product's row for `items` is its row for `above` moved right by that much.
    #[inline(always)]
    pub fn between(&mut self, above: &[u32], items: &[u32]) -> Option<u32> {
        let shift = items.last()?.wrapping_sub(*above.last()?);
        // One branch, which most matrices never take.
        let likely = (shift <= 1) & (above.len() == items.len()) & (items[0].wrapping_sub(above[0]) == shift);
        (likely && self.confirm(above, items, shift)).then_some(shift)
    }

    #[inline(never)]
    fn confirm(&mut self, above: &[u32], items: &[u32], shift: u32) -> bool {
        let q = self.q;
        self.shifted.resize(q.len() as usize, None);
        let mut shifted = |item: u32| {
            *self.shifted[item as usize].get_or_insert_with(|| is_shifted(q.get(item - 1), q.get(item), 1))
        };
        is_shifted(above, items, shift) && (shift == 0 || items.iter().all(|&item| shifted(item)))
    }
}

#[inline]
fn is_shifted(from: &[u32], to: &[u32], shift: u32) -> bool {
    from.len() == to.len() && from.iter().zip(to).all(|(from, &to)| from + shift == to)
}
