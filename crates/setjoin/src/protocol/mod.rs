//! The join protocols. Each is one file and one entry of [`PROTOCOLS`].
//!
//! ```
//! use setjoin::{Sets, protocol::{Options, Output, join}};
//!
//! let alice = Sets::from_rows(4, [vec![0, 1], vec![3]])?;
//! let bob = Sets::from_rows(4, [vec![2], vec![1, 3]])?;
//! let run = join(alice, bob, &Options { output: Output::Pairs, ..Options::default() }, 7)?;
//! assert_eq!((run.count(), run.list()), (2, vec![0, 1, 1, 1]));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod auto;
mod cover;
mod deliver;
mod equality;
pub(crate) mod forecast;
mod local;
mod options;
mod overlap;
mod part;
mod per_item;
mod quote;
mod relation;
mod run;
mod seat;
mod semijoin;
mod share;
mod ship;
pub(crate) mod sketch;
mod tally;

pub use local::referee;
pub use options::{Deliver, Options, Output, Predicate};
pub(crate) use run::play;
pub use run::{Outcome, Run, gather, join, party};
pub use seat::{Fact, Report, Role};

use crate::{limits::LimitError, wire::WireError};
use alloc::{boxed::Box, string::String};
use core::pin::Pin;
use seat::Seat;
use share::Share;

/// A protocol, as the menus, sweeps, benchmarks and tests see it.
pub struct Protocol {
    /// Its value in [`Options::protocol`].
    pub name: &'static str,
    /// One sentence for a menu.
    pub idea: &'static str,
    /// Whether it can compute a predicate.
    pub suits: fn(Predicate) -> bool,
    /// Either party's side, up to the point where it knows its share of the result.
    play: for<'a> fn(&'a mut Seat) -> Playing<'a>,
}

type Playing<'a> = Pin<Box<dyn Future<Output = Result<Share, JoinError>> + 'a>>;

/// Every protocol.
pub static PROTOCOLS: &[Protocol] = &[
    auto::PROTOCOL,
    ship::PROTOCOL,
    semijoin::PROTOCOL,
    cover::PROTOCOL,
    per_item::PROTOCOL,
    sketch::PROTOCOL,
    equality::FINGERPRINT,
    equality::ROUNDS,
];

/// A join was refused or could not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum JoinError {
    #[error("protocol \"{asked}\" cannot compute {predicate}; use one of {suitable}")]
    Unsuitable { asked: String, predicate: &'static str, suitable: String },
    #[error("{0}")]
    Options(&'static str),
    #[error("Alice's sets are over {0} items and Bob's over {1}; both sides need the same universe")]
    Universes(u32, u32),
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error(transparent)]
    Sketch(#[from] crate::sketch::SketchError),
}
