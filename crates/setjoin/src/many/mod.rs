//! The exact intersection join among two to eight parties, each with a share of both lists (the paper's Section 5).
//!
//! Each list is its shares end to end, in the order of the parties, and results use those numbers.
//!
//! ```
//! use setjoin::{Sets, many, protocol::Output};
//!
//! let sets = |rows: &[&[u32]]| Sets::from_rows(4, rows);
//! let shares = vec![
//!     [sets(&[&[0, 1]])?, sets(&[&[2]])?],
//!     [sets(&[&[3]])?, sets(&[])?],
//!     [sets(&[])?, sets(&[&[1, 3]])?],
//! ];
//! let run = many::join(shares, &many::Options { output: Output::Pairs, ..Default::default() }, 7)?;
//! assert_eq!((run.count(), run.list()), (2, vec![0, 1, 1, 1]));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod notes;
mod ship;
mod star;
mod summed;

use crate::protocol::{self, JoinError, Output};
use crate::sketch::check_fraction;
use crate::wire::{Coding, Party, PartyId, Transcript, converse};
use crate::{Sets, limits};
use alloc::vec::Vec;
use star::Star;

/// The most parties.
pub const MAX_PARTIES: u8 = 8;

/// How the parties join their sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(rename_all = "kebab-case")
)]
pub enum Scheme {
    /// Algorithm 1, on sketches that party 0 adds up.
    Sketch,
    /// Everyone sends everything to party 0.
    Ship,
}

/// The public parameters of a join among many parties.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(default),
    tsify(rename = "ManyQuery")
)]
pub struct Options {
    /// How the parties join their sets.
    pub protocol: Scheme,
    /// The count, or the pairs too.
    pub output: Output,
    /// How sets become bits.
    pub coding: Coding,
    /// The most that `sketch`'s chance of a wrong answer may be.
    pub delta: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { protocol: Scheme::Sketch, output: Output::Count, coding: Coding::Plain, delta: 1e-9 }
    }
}

/// What one party knows at the end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The size of the whole join.
    pub count: u64,
    /// How many of the pairs this party found. No pair is found twice.
    pub found_count: u64,
    /// Those pairs, flat and ascending, if the output is `pairs`.
    pub found: Vec<u32>,
    /// How many of its own B sets it recovered from the sketches.
    pub decoded: u32,
    /// How many of them it sent instead, because they were heavy or failed their check.
    pub handed_over: u32,
}

/// Party `me` of `parties`, for any transport, with its shares of A and of B. Only party 0's `seed` is used.
pub fn party(
    me: PartyId,
    parties: usize,
    share: [Sets; 2],
    options: &Options,
    seed: u64,
) -> Result<Party<Result<Outcome, JoinError>>, JoinError> {
    if !(2..=MAX_PARTIES.into()).contains(&parties) || usize::from(me) >= parties {
        return Err(PARTIES);
    }
    check_fraction("delta", options.delta)?;
    check_universes(&share[0], &share[1])?;
    for sets in &share {
        limits::check_side(sets.len().into(), sets.universe().into(), sets.entries() as u64)?;
    }
    let options = *options;
    Ok(Party::new(me, options.coding, async move |link| {
        let star = Star { link, parties: parties as u8 };
        match options.protocol {
            Scheme::Sketch => summed::play(&star, &share, &options, seed).await,
            Scheme::Ship => ship::play(&star, share, options.output).await,
        }
    }))
}

const PARTIES: JoinError = JoinError::Options("there must be from 2 to 8 parties");

fn check_universes(one: &Sets, other: &Sets) -> Result<(), JoinError> {
    let (one, other) = (one.universe(), other.universe());
    if one == other { Ok(()) } else { Err(JoinError::Universes(one, other)) }
}

/// A finished join, seen from outside.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Run {
    pub outcomes: Vec<Outcome>,
    pub transcript: Transcript,
}

impl Run {
    /// The size of the join.
    pub fn count(&self) -> u64 {
        self.outcomes[0].count
    }

    /// Every party's pairs in one ascending list. Gathering them is off the meter.
    pub fn list(&self) -> Vec<u32> {
        let options = protocol::Options::default();
        self.outcomes.iter().fold(Vec::new(), |all, outcome| protocol::gather(&all, &outcome.found, &options))
    }
}

/// Runs all the parties in memory.
pub fn join(shares: Vec<[Sets; 2]>, options: &Options, seed: u64) -> Result<Run, JoinError> {
    let (count, [first, _]) = (shares.len(), shares.first().ok_or(PARTIES)?);
    shares.iter().try_for_each(|[other, _]| check_universes(first, other))?;
    let parties = (0..=MAX_PARTIES).zip(shares).map(|(me, share)| party(me, count, share, options, seed));
    let (outcomes, transcript) = converse(parties.collect::<Result<_, _>>()?)?;
    Ok(Run { outcomes, transcript })
}
