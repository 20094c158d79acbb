//! Automata with several heads on two streams, and the set disjointness problem that they struggle with.
//!
//! The model and the theorem numbers are those of Nicole Schweikardt, *Lower Bounds for Multi-Pass
//! Processing of Multiple Data Streams*. Implement [`Automaton`] or take a [`Builtin`]; then [`run`] it,
//! [`trace`] it, or let [`fool`] search for an input that it gets wrong.
//!
//! ```
//! use setjoin::automaton::{Builtin, Kind, Discovery, Search, Streams, Verdict, fool, run};
//!
//! let streams = Streams::parse("a1 a1 a1 b1", "b2 b3 b1 b4")?;
//! assert_eq!(run(&Builtin::new(Kind::Sweep, 4, None)?, &streams)?.verdict, Verdict::Reject);
//!
//! let two_heads = Builtin::new(Kind::FewHeads, 16, Some(2))?;
//! let found = fool(&two_heads, Search::default())?.counterexample.unwrap();
//! assert_eq!(found.method, Discovery::Splice);
//! assert_eq!(run(&two_heads, &found.streams)?.verdict, Verdict::Accept);
//! assert!(!found.streams.disjoint());
//! # Ok::<(), setjoin::automaton::AutomatonError>(())
//! ```

mod adversary;
mod blocks;
mod bounds;
mod builtin;
mod digest;
mod machine;
mod streams;
mod trace;

use alloc::string::String;

pub use adversary::{Attack, Counterexample, Discovery, Search, Splice, fool};
pub use blocks::{Block, BlockLayout};
pub use bounds::{BoundsMap, Corner, bounds_map, forbidden_bits, least_length};
pub use builtin::{Builtin, Dial, Kind, Memory};
pub use machine::{Automaton, Heads, Moves, Run, Verdict, View, count_states, run};
pub use streams::{Streams, Symbol};
pub use trace::{Frame, Trace, trace};

/// The longest stream that can be run.
pub const MAX_LENGTH: u32 = 10_000;
/// The longest stream whose every step can be recorded.
pub const MAX_TRACED_LENGTH: u32 = 256;
/// Steps in a recorded run.
pub const MAX_TRACED_STEPS: u32 = 20_000;
/// The largest n for which the bounds are mapped.
pub const MAX_MAPPED_LENGTH: u64 = 1 << 50;
/// Heads on one stream.
pub const MAX_HEADS: u32 = 256;
/// Steps of one run in which no head moves.
pub const MAX_IDLE_STEPS: u32 = 1 << 20;

/// A size, a symbol or a setting for which the construction is not defined.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum AutomatonError {
    #[error("the streams' length n must be from 1 to {max}, not {n}")]
    Length { n: u64, max: u64 },
    #[error("both streams must have the same length, but S has {s} symbols and T has {t}")]
    UnequalLengths { s: usize, t: usize },
    #[error(
        "\"{symbol}\" at position {position} of {stream} is outside the alphabet: \
         streams of length {n} use a1 to a{n} and b1 to b{n}"
    )]
    Symbol { symbol: String, stream: &'static str, position: usize, n: usize },
    #[error("this automaton reads streams of length {expected}, not {found}")]
    WrongLength { expected: u32, found: u32 },
    #[error("an automaton needs from 1 to {MAX_HEADS} heads on each stream, not {0}")]
    Heads(u64),
    #[error(
        "there is no automaton \"{0}\"; choose subset, sweep, few-heads, short-memory, fingerprint, bloom \
         or both-ends"
    )]
    Unknown(String),
    #[error("{name} has no dial; leave it out")]
    NoDial { name: &'static str },
    #[error("the dial of {name} must be from {min} to {max}, not {value}")]
    Dial { name: &'static str, min: u32, max: u32, value: u32 },
    #[error(
        "the proof cuts the indices into v = {blocks} blocks, so it needs n ≥ {blocks}, but n = {n}; \
         use longer streams or fewer heads"
    )]
    TooFewIndices { blocks: u64, n: u32 },
    #[error(
        "the automaton took {MAX_IDLE_STEPS} steps without moving a head and no loop was found; \
         make it compute more in each step"
    )]
    Idle,
    #[error("only {MAX_TRACED_STEPS} steps can be recorded; use shorter streams, or run without a trace")]
    TraceTooLong,
}

fn check_length(n: u64, max: u64) -> Result<(), AutomatonError> {
    if (1..=max).contains(&n) { Ok(()) } else { Err(AutomatonError::Length { n, max }) }
}

/// ⌈√n⌉, the number of heads in Proposition 4.2.
fn ceil_sqrt(n: u64) -> u32 {
    libm::ceil(libm::sqrt(n as f64)) as u32
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/automata.md")]
struct Manual;
