//! What a list of sets would cost, from its margins alone.

use super::{BitWriter, Coding, plain};
use crate::Sets;

impl Coding {
    /// About how many bits [`Writer::sets`](super::Writer::sets) would write, or `unordered_sets` if not
    /// `ordered`. It takes a small part of the time, and is for choosing between plans: it is never charted.
    pub fn price(self, sets: &Sets, ordered: bool) -> u64 {
        let mut sizes = BitWriter::default();
        let filled = plain::write_sizes(&mut sizes, sets).len() as u32;
        let universe = log2_factorial(sets.universe());
        let members: f64 = (sets.sizes().filter(|&size| size > 0))
            .map(|size| universe - log2_factorial(sets.universe() - size) - log2_factorial(size))
            .sum();
        let plain = sizes.position() + members as u64;
        if self == Self::Plain {
            return plain;
        }
        let mut counts = BitWriter::default();
        let transposed = sets.transpose();
        plain::write_sizes(&mut counts, &transposed);
        let margins: f64 = sets.sizes().chain(transposed.sizes()).map(log2_factorial).sum();
        let urn = log2_factorial(sets.entries() as u32) - margins;
        let order = if ordered { 0.0 } else { log2_factorial(filled) };
        plain.min(sizes.position() + counts.position() + (urn - order) as u64)
    }
}

/// Stirling's formula.
fn log2_factorial(n: u32) -> f64 {
    let n = f64::from(n);
    if n < 2.0 { 0.0 } else { (n + 0.5) * libm::log2(n) - n * core::f64::consts::LOG2_E + 1.326 + 0.12 / n }
}
