//! Which reduction to build, and how large.

use super::ReductionError;
use crate::protocol::Predicate;

/// The lower bounds that the paper proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, serde::Deserialize, tsify::Tsify))]
pub enum Theorem {
    /// Theorem 2: counting intersecting pairs one-way takes Ω(mn) bits.
    #[cfg_attr(feature = "js", serde(rename = "2"))]
    OneWay,
    /// Theorem 4: counting them takes Ω(√(skn) + n) bits.
    #[cfg_attr(feature = "js", serde(rename = "4"))]
    TwoWay,
    /// Theorem 6: estimating them one-way takes Ω(n/ε²) bits.
    #[cfg_attr(feature = "js", serde(rename = "6"))]
    OneWayEstimate,
    /// Theorem 7: estimating them takes Ω(n/ε^⅔) bits.
    #[cfg_attr(feature = "js", serde(rename = "7"))]
    TwoWayEstimate,
    /// Theorem 10 and Corollary 3: the disjointness, subset and superset joins take Ω(mn) bits.
    #[cfg_attr(feature = "js", serde(rename = "10"))]
    Disjointness,
    /// Theorem 11: estimating the at-least-T join one-way takes Ω(mn) bits.
    #[cfg_attr(feature = "js", serde(rename = "11"))]
    OneWayThreshold,
    /// Theorem 12: estimating it takes Ω(m√(nT)) bits.
    #[cfg_attr(feature = "js", serde(rename = "12"))]
    TwoWayThreshold,
    /// Appendix A: counting it exactly takes Ω(mn) bits.
    #[cfg_attr(feature = "js", serde(rename = "padding"))]
    Padding,
}

impl Theorem {
    /// All eight.
    pub const ALL: [Self; 8] = [
        Self::OneWay,
        Self::TwoWay,
        Self::OneWayEstimate,
        Self::TwoWayEstimate,
        Self::Disjointness,
        Self::OneWayThreshold,
        Self::TwoWayThreshold,
        Self::Padding,
    ];

    /// Whether it is about protocols in which only Alice speaks.
    pub fn is_one_way(self) -> bool {
        matches!(self, Self::OneWay | Self::OneWayEstimate | Self::OneWayThreshold)
    }
}

/// A reduction and its sizes. The number of items follows from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, serde::Deserialize, tsify::Tsify), serde(default))]
pub struct Lab {
    /// Which reduction.
    pub theorem: Theorem,
    /// Rows of the secret. Each becomes a set; in Theorem 6, an item.
    pub m: u32,
    /// Bits in each row.
    pub width: u32,
    /// T, for the at-least-T joins.
    pub threshold: u32,
    /// For Theorem 4: how many groups of items the rows are dealt to.
    pub groups: u32,
    /// For Theorem 10: `disjoint`, or Corollary 3's `subset` or `superset`.
    pub predicate: Predicate,
    /// Whether tags force the pairs off the diagonal to meet. The paper leaves that to chance.
    pub tags: bool,
    /// The public coins, and any secrets that are drawn.
    pub seed: u32,
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            theorem: Theorem::OneWay,
            m: 8,
            width: 16,
            threshold: 3,
            groups: 2,
            predicate: Predicate::Disjoint,
            tags: true,
            seed: 1,
        }
    }
}

impl Lab {
    /// The limits keep thousands of trials interactive.
    pub(super) fn check(&self) -> Result<(), ReductionError> {
        let grows_fast = matches!(self.theorem, Theorem::OneWayEstimate | Theorem::TwoWayThreshold);
        let sizes = [
            ("m", self.m, 32),
            ("the width", self.width, if grows_fast { 32 } else { 200 }),
            ("T", self.threshold, 16),
            ("the number of groups", self.groups, 32),
        ];
        match sizes.into_iter().find(|&(_, size, most)| size == 0 || size > most) {
            Some((name, _, most)) => Err(ReductionError::Range { name, most }),
            None => Ok(()),
        }
    }
}
