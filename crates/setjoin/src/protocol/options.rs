//! The public parameters of a join: what both parties know before the first message.

use super::{JoinError, PROTOCOLS, Protocol, Role};
use crate::wire::Coding;
use alloc::{string::String, vec::Vec};

/// When Alice's set A joins Bob's set B.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(rename_all = "kebab-case")
)]
pub enum Predicate {
    /// A ∩ B ≠ ∅.
    Intersects,
    /// A ∩ B = ∅.
    Disjoint,
    /// A = B.
    Equal,
    /// A ⊆ B.
    Subset,
    /// A ⊇ B.
    Superset,
    /// A ⊈ B.
    NotSubset,
    /// A ⊉ B.
    NotSuperset,
    /// |A ∩ B| ≥ [`Options::threshold`].
    AtLeast,
    /// One result (i, item, j) for each item of A ∩ B.
    Natural,
}

impl Predicate {
    /// All nine.
    pub const ALL: [Self; 9] = [
        Self::Intersects,
        Self::Disjoint,
        Self::Equal,
        Self::Subset,
        Self::Superset,
        Self::NotSubset,
        Self::NotSuperset,
        Self::AtLeast,
        Self::Natural,
    ];

    /// Its name in the JavaScript API.
    pub fn name(self) -> &'static str {
        [
            "intersects",
            "disjoint",
            "equal",
            "subset",
            "superset",
            "not-subset",
            "not-superset",
            "at-least",
            "natural",
        ][self as usize]
    }

    /// How many numbers make one result.
    pub fn width(self) -> usize {
        if self == Self::Natural { 3 } else { 2 }
    }
}

/// What the join computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(rename_all = "kebab-case")
)]
pub enum Output {
    /// Only how many results there are.
    Count,
    /// The results themselves, and their count.
    Pairs,
}

/// Who must know the results at the end. Both parties always learn the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(rename_all = "kebab-case")
)]
pub enum Deliver {
    /// Each result is known to exactly one party.
    Split,
    /// Alice knows them all.
    Alice,
    /// Bob knows them all.
    Bob,
}

/// The public parameters of a join.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(default, rename_all = "camelCase")
)]
pub struct Options {
    /// When two sets join.
    pub predicate: Predicate,
    /// The T of `at-least`. Other predicates refuse one.
    pub threshold: Option<u64>,
    /// The count, or the results too.
    pub output: Output,
    /// The name of a protocol.
    pub protocol: String,
    /// How sets become bits.
    pub coding: Coding,
    /// Who must know the results.
    pub deliver: Deliver,
    /// Who speaks first, in place of agreeing on it: the side that sends its sets in `ship`, which makes that
    /// a one-way protocol, or that names its items in `semijoin`, `cover` and `per-item`.
    pub speaker: Option<Role>,
    /// The most that `sketch`'s chance of a wrong answer may be.
    pub delta: f64,
    /// Whether `sketch` gives up and ships when that is cheaper. Switch it off to see the sketches' true cost.
    pub fallback: bool,
    /// Makes `sketch` decode every column from far too small a sketch, unchecked. The answer may be wrong.
    pub starve: bool,
    /// The most rounds that `rounds` may take, the count's included. Unset, it takes as many as pay.
    pub rounds: Option<u32>,
    /// List only this many of the first results, however many there are. It changes no message.
    pub preview: Option<u32>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            predicate: Predicate::Intersects,
            threshold: None,
            output: Output::Count,
            protocol: "auto".into(),
            coding: Coding::Plain,
            deliver: Deliver::Split,
            speaker: None,
            delta: 1e-9,
            fallback: true,
            starve: false,
            rounds: None,
            preview: None,
        }
    }
}

impl Options {
    /// The protocol named, if the options make sense together.
    pub fn check(&self) -> Result<&'static Protocol, JoinError> {
        let refuse_if = |wrong, reason| if wrong { Err(JoinError::Options(reason)) } else { Ok(()) };
        let at_least = self.predicate == Predicate::AtLeast;
        refuse_if(at_least && self.threshold.is_none(), "at-least needs a whole threshold")?;
        refuse_if(!at_least && self.threshold.is_some(), "only at-least takes a threshold")?;
        let has_sides = ["ship", "semijoin", "cover", "per-item"].contains(&&*self.protocol);
        refuse_if(
            self.speaker.is_some() && !has_sides,
            "only ship, semijoin, cover and per-item take a speaker",
        )?;
        refuse_if(!(self.delta > 0.0 && self.delta < 1.0), "delta must lie strictly between 0 and 1")?;
        refuse_if(
            self.rounds.is_some() && self.protocol != "rounds",
            "only protocol \"rounds\" takes rounds",
        )?;
        refuse_if(
            matches!(self.rounds, Some(0 | 1)),
            "rounds must be at least 2: the last carries the count",
        )?;

        let suitable = PROTOCOLS.iter().filter(|protocol| (protocol.suits)(self.predicate));
        suitable.clone().find(|protocol| protocol.name == self.protocol).ok_or_else(|| {
            JoinError::Unsuitable {
                asked: self.protocol.clone(),
                predicate: self.predicate.name(),
                suitable: suitable.map(|protocol| protocol.name).collect::<Vec<_>>().join(", "),
            }
        })
    }

    /// The party that must end with the whole list, if one must.
    pub(super) fn recipient(&self) -> Option<Role> {
        match (self.output, self.deliver) {
            (Output::Count, _) | (_, Deliver::Split) => None,
            (_, Deliver::Alice) => Some(Role::Alice),
            (_, Deliver::Bob) => Some(Role::Bob),
        }
    }
}
