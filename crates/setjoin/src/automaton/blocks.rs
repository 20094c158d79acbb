//! The inputs of the lower-bound proofs: each index once in each stream, in orders that heads cannot follow.

use alloc::vec::Vec;

use super::{AutomatonError, Heads, MAX_LENGTH, Streams, Symbol, check_length};

/// A run of consecutive indices, and where it lies in each stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Block {
    /// Its first position in S, which is also its first index.
    pub s: u32,
    /// Its first position in T.
    pub t: u32,
    /// Its number of indices.
    pub size: u32,
}

/// The blocks of Theorem 4.3, or of Theorem 4.6 if there are backward heads. Every run on an input laid out
/// like this leaves a block unchecked: it never has a head inside it on both streams at once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct BlockLayout {
    /// The blocks, in the order of S. Their sizes differ by at most 1.
    pub blocks: Vec<Block>,
    /// The index at each position of T. S lists the indices in ascending order.
    pub order: Vec<u32>,
}

/// One more than the pairs of heads that move the same way, and one more than those that move opposite ways.
/// Their product is the theorems' v.
pub(super) fn block_counts(heads: Heads) -> (u64, u64) {
    let (forward, backward) = (u64::from(heads.forward), u64::from(heads.backward));
    (forward * forward + backward * backward + 1, 2 * forward * backward + 1)
}

impl BlockLayout {
    /// Fails if there would be more blocks than indices.
    pub fn new(n: u32, heads: Heads) -> Result<Self, AutomatonError> {
        check_length(n.into(), MAX_LENGTH.into())?;
        heads.per_stream()?;
        let (groups, per_group) = block_counts(heads);
        if groups * per_group > n.into() {
            return Err(AutomatonError::TooFewIndices { blocks: groups * per_group, n });
        }
        let (groups, per_group) = (groups as u32, per_group as u32);
        let start = |block: u32| block * n / (groups * per_group);

        // T reverses the groups, which defeats heads that move the same way. It keeps the order within
        // a group, which defeats heads that move opposite ways.
        let block = |block: u32| {
            let first = block - block % per_group;
            let t = n - start(first + per_group) + start(block) - start(first);
            Block { s: start(block), t, size: start(block + 1) - start(block) }
        };
        let blocks: Vec<Block> = (0..groups * per_group).map(block).collect();
        let mut order: Vec<u32> = (0..n).rev().collect();
        if heads.backward > 0 {
            for block in &blocks {
                for offset in 0..block.size {
                    order[(block.t + offset) as usize] = block.s + offset;
                }
            }
        }
        Ok(Self { blocks, order })
    }

    /// The disjoint input in which S has the letter a at the chosen indices, and T at all the others.
    pub(super) fn complementary(&self, is_chosen: &dyn Fn(u32) -> bool) -> Streams {
        let symbol = |index| if is_chosen(index) { Symbol::a(index as u16) } else { Symbol::b(index as u16) };
        let s: Vec<Symbol> = (0..self.order.len() as u32).map(symbol).collect();
        let t = self.order.iter().map(|&index| s[index as usize].partner()).collect();
        Streams { s, t }
    }
}
