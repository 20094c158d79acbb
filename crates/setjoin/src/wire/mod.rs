//! Bit codes, links between parties, and the meter.
//!
//! A party is an `async` function of a [`Link`]. [`Party`] turns it into a state machine that takes bytes
//! and gives [`Message`]s, so any transport will do; [`converse`] is the one that stays in memory.

mod bits;
mod compact;
mod link;
mod modelled;
mod party;
pub mod plain;
mod price;
mod values;

pub use bits::{BitReader, BitWriter};
pub use link::{Field, Link, Message, Note, PartyId};
pub use party::{Party, Transcript, converse};
pub use values::{Coding, Reader, Writer};

/// The conversation cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum WireError {
    #[error("a message ended early")]
    Truncated,
    #[error("a message holds a value that no party would send")]
    Malformed,
    #[error("every party is waiting for another")]
    Deadlock,
}
