//! How many pairs intersect, to within a factor 1 ± ε, without computing the join.
//!
//! ```
//! use setjoin::estimate::{Options, estimate};
//! use setjoin::workload::{Shape, Workload};
//!
//! let [alice, bob] = Workload { shape: Shape::Uniform, m: 5_000, ..Workload::default() }.generate()?;
//! let truth = setjoin::matrix::count(&alice, &bob.transpose())? as f64;
//! let (outcome, transcript) = estimate(alice, bob, &Options { epsilon: 0.05, ..Options::default() }, 7)?;
//! assert!((outcome.estimate.unwrap() - truth).abs() < 0.05 * truth);
//! assert!(transcript.bits() < 40_000);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod one_way;
mod replay;
mod rough;
mod sizing;
mod stream;
mod two_round;

pub use replay::{Moment, Order, replay};
pub use stream::{MAX_STREAM_BYTES, Stream};

use crate::protocol::{JoinError, Report, Role};
use crate::sketch::{SketchError, check_fraction};
use crate::wire::{Coding, Party, Transcript, WireError, converse};
use crate::{Sets, limits};
use alloc::vec;

/// How the estimate is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(rename_all = "kebab-case")
)]
pub enum Estimator {
    /// One message of Õ(n/ε²) bits, after which Bob has the estimate.
    OneWay,
    /// Two messages of Õ(n/ε) bits, after which Alice has it.
    TwoRound,
}

/// The public parameters of an estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(default),
    tsify(rename = "EstimateQuery")
)]
pub struct Options {
    /// The relative error allowed.
    pub epsilon: f64,
    /// The chance allowed of a larger error.
    pub delta: f64,
    /// How the estimate is made.
    pub protocol: Estimator,
    /// How sets become bits.
    pub coding: Coding,
    /// Whether `two-round` first prices an exact count, and makes that instead when it is cheaper.
    /// The pricing takes one more round.
    pub fallback: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            epsilon: 0.1,
            delta: 0.05,
            protocol: Estimator::TwoRound,
            coding: Coding::Plain,
            fallback: true,
        }
    }
}

/// What one party knows at the end.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), tsify(rename = "EstimateOutcome"))]
pub struct Outcome {
    /// The number of intersecting pairs, if this party learns it. It is 0 exactly when there are none.
    pub estimate: Option<f64>,
    /// Whether every pair was counted, so that there is no error.
    pub exact: bool,
    /// How the protocol went. After the fall-back it names the join protocol that made the count.
    pub report: Report,
}

/// An estimate was refused or could not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum EstimateError {
    #[error(
        "the stream's sketches need {0} MiB of memory, more than the limit of {limit} MiB; raise epsilon or delta, or use fewer items",
        limit = MAX_STREAM_BYTES >> 20
    )]
    StreamMemory(u64),
    #[error("the stream is over {1} items, so it has no room for item {0}; open it with more items")]
    Item(u32, u32),
    #[error("a stream takes fewer than 2^32 sets a side")]
    StreamLength,
    #[error(
        "the sketches need more memory than the limit; raise epsilon or delta, or use the two-round estimate"
    )]
    Memory,
    #[error(transparent)]
    Sketch(SketchError),
    #[error(transparent)]
    Join(#[from] JoinError),
    #[error(transparent)]
    Wire(#[from] WireError),
}

impl From<SketchError> for EstimateError {
    fn from(error: SketchError) -> Self {
        if error == SketchError::TooLarge { Self::Memory } else { Self::Sketch(error) }
    }
}

/// One party of an estimate, for any transport. Only Alice's `seed` is used, and it is metered.
pub fn party(
    role: Role,
    sets: Sets,
    options: &Options,
    seed: u64,
) -> Result<Party<Result<Outcome, EstimateError>>, EstimateError> {
    let options = *options;
    check_fraction("epsilon", options.epsilon)?;
    check_fraction("delta", options.delta)?;
    limits::check_side(sets.len().into(), sets.universe().into(), sets.entries() as u64)
        .map_err(JoinError::from)?;
    Ok(Party::new(role as u8, options.coding, async move |link| match (options.protocol, role) {
        (Estimator::OneWay, Role::Alice) => one_way::alice(&link, &sets, &options, seed),
        (Estimator::OneWay, Role::Bob) => one_way::bob(&link, &sets, &options).await,
        (Estimator::TwoRound, Role::Alice) => two_round::alice(link, sets.into(), &options, seed).await,
        (Estimator::TwoRound, Role::Bob) => two_round::bob(link, sets.into(), &options).await,
    }))
}

/// Runs both parties in memory, and returns the outcome of the one that learns the estimate.
pub fn estimate(
    alice: Sets,
    bob: Sets,
    options: &Options,
    seed: u64,
) -> Result<(Outcome, Transcript), EstimateError> {
    if alice.universe() != bob.universe() {
        return Err(JoinError::Universes(alice.universe(), bob.universe()).into());
    }
    let parties = vec![party(Role::Alice, alice, options, seed)?, party(Role::Bob, bob, options, 0)?];
    let (outcomes, transcript) = converse(parties)?;
    let informed = outcomes.into_iter().find(|outcome| outcome.estimate.is_some());
    Ok((informed.expect("one party learns the estimate"), transcript))
}
