//! What each way of multiplying costs on one input, in counted steps.

use super::{MatrixError, Multiplier, multiply_by_sketch};
use crate::Sets;

/// The steps that three methods take for the same product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Work {
    /// The size of the product, k.
    pub count: u64,
    /// Row by row with lists alone: a step for each (row, item, column) witness.
    pub lists: u64,
    /// Row by row with lists or bits: [`Multiplier::steps`].
    pub auto: u64,
    /// By sketches: [`ColumnSplit::steps`](super::ColumnSplit::steps).
    pub sketch: u64,
}

/// Multiplies P by Q with both methods, and counts their steps.
pub fn work(p: &Sets, q: &Sets, seed: u64) -> Result<Work, MatrixError> {
    let sketch = multiply_by_sketch(p, q, seed)?.1.steps;
    let mut multiplier = Multiplier::new(q);
    let count = p.iter().map(|items| u64::from(multiplier.row(items).count())).sum();
    let lists = p.indices().iter().map(|&item| q.get(item).len() as u64).sum();
    Ok(Work { count, lists, auto: multiplier.steps(), sketch })
}
