//! Which budgets of heads and memory are known to suffice, and which are known not to.

use alloc::vec::Vec;

use libm::log2;

use super::blocks::block_counts;
use super::{AutomatonError, Heads, MAX_HEADS, MAX_MAPPED_LENGTH, ceil_sqrt, check_length};

/// A budget that suffices, as does any with more of either.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Corner {
    /// Forward heads on each stream.
    pub heads: u32,
    /// Memory, as log₂ of the number of states.
    pub bits: f64,
}

/// What the paper settles for one n and one number of backward heads. The rest it leaves open.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
pub struct BoundsMap {
    /// Proposition 4.1.
    pub subset: Corner,
    /// Proposition 4.2.
    pub sweep: Corner,
    /// [`forbidden_bits`] for 1, 2, … forward heads, for as long as the theorem says anything.
    pub forbidden: Vec<f64>,
    /// The least n at which `forbidden` is not empty.
    pub least_length: f64,
}

/// The most memory, in bits, with which Theorem 4.3 or 4.6 rules out a correct automaton with these heads.
/// `None` if the theorem's inequality fails even for a single state.
pub fn forbidden_bits(n: u64, heads: Heads) -> Option<f64> {
    heads.forward.checked_add(heads.backward).filter(|&count| count > 0 && count <= 1 << 30)?;
    let (groups, per_group) = block_counts(heads);
    let v = groups as f64 * per_group as f64;
    let k = 2.0 * f64::from(heads.forward + heads.backward);
    let n = n as f64;
    let bits = (n - k * k * v * log2(n + 1.0) - v * (1.0 + log2(v))) / (k * v);
    (bits >= 0.0).then_some(bits)
}

/// The least n at which the theorems rule out these heads with this much memory, if there is one in range.
pub fn least_length(heads: Heads, bits: f64) -> Option<u64> {
    let is_forbidden = |n| forbidden_bits(n, heads).is_some_and(|most| most >= bits);
    let (mut allowed, mut forbidden) = (0, u64::MAX);
    while forbidden - allowed > 1 {
        let middle = allowed + (forbidden - allowed) / 2;
        *if is_forbidden(middle) { &mut forbidden } else { &mut allowed } = middle;
    }
    is_forbidden(forbidden).then_some(forbidden)
}

/// The map of forward heads against memory.
pub fn bounds_map(n: u64, backward: u32) -> Result<BoundsMap, AutomatonError> {
    check_length(n, MAX_MAPPED_LENGTH)?;
    let least_length = least_length(Heads { forward: 1, backward }, 0.0)
        .filter(|_| backward < MAX_HEADS)
        .ok_or(AutomatonError::Heads(u64::from(backward) + 1))?;
    Ok(BoundsMap {
        subset: Corner { heads: 1, bits: 2.0 * n as f64 },
        sweep: Corner { heads: ceil_sqrt(n), bits: log2(n as f64 + 2.0) },
        forbidden: (1..).map_while(|forward| forbidden_bits(n, Heads { forward, backward })).collect(),
        least_length: least_length as f64,
    })
}
