//! Four weights for each item, summed over ranges of items.

use alloc::{vec, vec::Vec};
use wide::i32x4;

/// A tree with eight children to a node, so that an update touches few levels.
pub struct Masses {
    nodes: Vec<i32x4>,
    /// Where each level starts, leaves first. The last level has eight nodes.
    levels: Vec<usize>,
}

impl Masses {
    /// Zeros for the items `0..=universe`.
    pub fn new(universe: u32) -> Self {
        let (mut levels, mut end) = (Vec::new(), 0);
        for shift in (0..=universe.max(1).ilog2()).step_by(3) {
            levels.push(end);
            end += (universe as usize >> shift | 7) + 1;
        }
        Self { nodes: vec![i32x4::ZERO; end], levels }
    }

    #[inline]
    pub fn get(&self, item: u32) -> i32x4 {
        self.nodes[item as usize]
    }

    #[inline]
    pub fn add(&mut self, item: u32, change: i32x4) {
        let mut node = item as usize;
        for &start in &self.levels {
            self.nodes[start + node] += change;
            node >>= 3;
        }
    }

    /// The sum over the 2^`height` items from `first`, which is a multiple of that and in the universe.
    #[inline]
    pub fn block(&self, first: u32, height: u32) -> i32x4 {
        let level = height / 3;
        let at = self.levels[level as usize] + (first >> (3 * level)) as usize;
        self.nodes[at..at + (1 << (height % 3))].iter().fold(i32x4::ZERO, |sum, &node| sum + node)
    }

    /// The sum over `first` and all later items.
    #[inline]
    pub fn tail(&self, first: u32) -> i32x4 {
        let (mut sum, mut node) = (self.get(first), first as usize);
        for &start in &self.levels {
            sum = self.nodes[start + node + 1..=start + (node | 7)].iter().fold(sum, |sum, &node| sum + node);
            node >>= 3;
        }
        sum
    }

    /// Zeros everything, visiting only what is in use. No weight may be negative.
    pub fn clear(&mut self) {
        self.clear_below(self.levels.len() - 1, 0);
    }

    fn clear_below(&mut self, level: usize, first: usize) {
        let start = self.levels[level];
        if level > 0 {
            for node in first..first + 8 {
                if self.nodes[start + node] != i32x4::ZERO {
                    self.clear_below(level - 1, node * 8);
                }
            }
        }
        self.nodes[start + first..][..8].fill(i32x4::ZERO);
    }
}
