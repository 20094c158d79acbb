//! What a list of sets would cost, from its margins alone.

use super::compact::{Compact, positive};
use super::plain::{self, Layout};
use super::{BitWriter, Coding};
use crate::Sets;
use alloc::{vec, vec::Vec};

impl Coding {
    /// About how many bits [`Writer::sets`](super::Writer::sets) would write, or `unordered_sets` if not
    /// `ordered`. It takes a small part of the time, and is for choosing between plans: it is never charted.
    ///
    /// It is close for `plain`. For `modelled` it is high by as much as the sets resemble each other.
    pub fn price(self, sets: &Sets, ordered: bool) -> u64 {
        let margins = Margins::of(sets);
        let filled = margins.sizes.len() as u32;
        let places = if ordered { log2_binomial(sets.len(), filled) } else { 0.0 };
        let mut bits = if filled == 0 { 0.0 } else { margins.cheapest_layout().1 };
        if !ordered {
            let mut leads = vec![0; sets.universe() as usize];
            sets.iter().filter_map(<[u32]>::first).for_each(|&least| leads[least as usize] += 1);
            bits -= log2_factorial(filled) - total(&leads, &log2_factorial);
        }
        if self == Self::Modelled && ordered {
            bits = bits.min(margins.urn());
        } else if self == Self::Modelled {
            let mut list = Compact::narrowed(sets);
            list.collapse();
            let distinct = Margins { universe: sets.universe(), ..Margins::of(&list.rows) };
            bits = bits.min(distinct.urn() + entropy(&list.copies) - log2_factorial(list.rows.len()));
        }
        let mut header = BitWriter::default();
        header.number(sets.len().into());
        header.below(filled.into(), u64::from(sets.len()) + 1);
        header.position() + (places + bits) as u64
    }
}

/// The sizes of the sets that are not empty, and the counts of the items in use.
pub(super) struct Margins {
    pub used: Vec<u32>,
    universe: u32,
    sizes: Vec<u32>,
    counts: Vec<u32>,
}

impl Margins {
    pub fn of(sets: &Sets) -> Self {
        let mut counts = sets.item_counts();
        let used = positive(counts.iter().copied());
        counts.retain(|&count| count > 0);
        Self {
            used,
            universe: sets.universe(),
            sizes: sets.sizes().filter(|&size| size > 0).collect(),
            counts,
        }
    }

    /// The plain layout to use, and about how many bits its margins and members take.
    pub fn cheapest_layout(&self) -> (Layout, f64) {
        let members = |sizes: &[u32], among: u32| total(sizes, &|size| log2_binomial(among, size));
        let sizes = numbers(&self.sizes);
        let narrowed = self.naming() + sizes + members(&self.sizes, self.used.len() as u32);
        let by_item = self.naming() + numbers(&self.counts) + members(&self.counts, self.sizes.len() as u32);
        let by_set = (Layout::BySet, sizes + members(&self.sizes, self.universe));
        [(Layout::Narrowed, narrowed), (Layout::ByItem, by_item)]
            .into_iter()
            .fold(by_set, |best, other| if other.1 < best.1 { other } else { best })
    }

    /// The bits for both margins, and for one of the ways to deal the items' uses out to the sets.
    fn urn(&self) -> f64 {
        let deals = log2_factorial(self.sizes.iter().sum());
        let alike = total(&self.sizes, &log2_factorial) + total(&self.counts, &log2_factorial);
        self.naming() + entropy(&self.sizes) + entropy(&self.counts) + deals - alike
    }

    fn naming(&self) -> f64 {
        let used = self.used.len() as u32;
        libm::log2(f64::from(self.universe) + 1.0) + log2_binomial(self.universe, used)
    }
}

fn numbers(values: &[u32]) -> f64 {
    let mut out = BitWriter::default();
    plain::write_numbers(&mut out, values);
    out.position() as f64
}

/// What an adaptive coder pays for numbers: it learns how often each small one comes, and each magnitude.
fn entropy(values: &[u32]) -> f64 {
    let (mut classes, mut digits) = ([0; 48], 0.0);
    for &value in values {
        let unmodelled = if value < 16 { 0 } else { value.ilog2() };
        classes[(value.min(16) + unmodelled) as usize] += 1;
        digits += f64::from(unmodelled);
    }
    let learning = total(&classes, &|times| libm::log2(f64::from(times) + 1.0));
    log2_factorial(values.len() as u32) - total(&classes, &log2_factorial) + learning + digits
}

/// Adds up a function of the values, calling it only once for each small one.
fn total(values: &[u32], function: &dyn Fn(u32) -> f64) -> f64 {
    let (mut small, mut sum) = ([0u32; 64], 0.0);
    for &value in values {
        match small.get_mut(value as usize) {
            Some(times) => *times += 1,
            None => sum += function(value),
        }
    }
    (0..)
        .zip(small)
        .filter(|&(_, times)| times > 0)
        .fold(sum, |sum, (value, times)| sum + function(value) * f64::from(times))
}

fn log2_binomial(n: u32, k: u32) -> f64 {
    log2_factorial(n) - log2_factorial(n - k) - log2_factorial(k)
}

/// Stirling's formula.
fn log2_factorial(n: u32) -> f64 {
    let n = f64::from(n);
    if n < 2.0 { 0.0 } else { (n + 0.5) * libm::log2(n) - n * core::f64::consts::LOG2_E + 1.3257 + 0.12 / n }
}
