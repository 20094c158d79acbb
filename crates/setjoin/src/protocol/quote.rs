//! Prices, in bits, that the parties tell each other so that both make the same choice.

use super::{Role, Seat};
use crate::wire::{BitReader, BitWriter, Note, WireError};

/// A price keeps this many leading bits, so it is at most one part in 64 too low.
const PRECISION: u32 = 7;
/// No message is anywhere near 2⁴⁰ bits long.
const MOST_DROPPED: u32 = 33;

/// What one move would cost each party.
#[derive(Clone, Copy)]
pub(super) struct Quotes([u64; 2]);

impl Quotes {
    /// Both parties send their price at once.
    pub async fn exchange(seat: &Seat, note: &Note, price: u64) -> Result<Self, WireError> {
        let mut message = seat.writer();
        let mine = write(message.field("price"), price);
        seat.send(note, message);
        Ok(Self::new(seat.role, mine, read(&mut *seat.recv().await)?))
    }

    pub fn new(me: Role, mine: u64, theirs: u64) -> Self {
        Self(if me == Role::Alice { [mine, theirs] } else { [theirs, mine] })
    }

    /// Who sends sets at these prices: the party that is not the recipient, or else the cheaper.
    pub fn sender(self, seat: &Seat) -> Role {
        seat.options.recipient().map_or(self.cheaper(), Role::other)
    }

    pub fn of(self, role: Role) -> u64 {
        self.0[role as usize]
    }

    /// The party with the lower price; Alice in a tie.
    pub fn cheaper(self) -> Role {
        if self.of(Role::Alice) <= self.of(Role::Bob) { Role::Alice } else { Role::Bob }
    }
}

/// Writes a price, and returns it as the reader will see it.
pub(super) fn write(message: &mut BitWriter, price: u64) -> u64 {
    let dropped = (64 - price.leading_zeros()).saturating_sub(PRECISION);
    message.gamma(dropped);
    message.bits(price >> dropped, PRECISION);
    price >> dropped << dropped
}

pub(super) fn read(message: &mut BitReader) -> Result<u64, WireError> {
    let dropped = message.gamma()?.min(MOST_DROPPED);
    Ok(message.bits(PRECISION)? << dropped)
}

pub(super) const OF_SETS: Note = Note {
    label: "price of sets",
    why: "{from} says about how many bits {from}'s sets would take, so that the cheaper side can send.",
    learns: "{to} knows whose sets are cheaper.",
};
