//! The fall-back: a party gives up on the sketches as soon as shipping would be cheaper than going on.

use super::notes::{GIVE_UP, PRICE};
use crate::protocol::part::{Form, Part};
use crate::protocol::quote::Quotes;
use crate::protocol::{JoinError, Role, Seat};
use crate::wire::{Reader, WireError, Writer};

/// What shipping costs, if the options allow falling back to it.
#[derive(Clone, Copy)]
pub(super) struct Budget(Option<(Role, u64)>);

/// Why a party stopped short of its share.
pub(super) enum Stop {
    /// Both parties know that this one must ship its sets.
    Ship(Role),
    Failed(JoinError),
}

impl<E: Into<JoinError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl Budget {
    pub async fn agree(seat: &Seat) -> Result<Self, WireError> {
        if !seat.options.fallback || seat.options.starve {
            return Ok(Self(None));
        }
        let mine = Part::mine(seat);
        let price = seat.options.coding.price(&mine.sets, mine.form == Form::Named);
        let quotes = Quotes::exchange(seat, &PRICE, price).await?;
        let sender = seat.options.recipient().map_or(quotes.cheaper(), Role::other);
        Ok(Self(Some((sender, quotes.of(sender)))))
    }

    pub fn is_set(self) -> bool {
        self.0.is_some()
    }

    /// Gives up, and says so, if what remains to be sent would cost more than shipping.
    pub fn afford(self, seat: &Seat, bits: u64) -> Result<(), Stop> {
        let Some((sender, _)) = self.0.filter(|&(_, price)| bits > price) else { return Ok(()) };
        let mut message = seat.writer();
        message.field("go on").bit(false);
        seat.send(&GIVE_UP, message);
        Err(Stop::Ship(sender))
    }

    /// A message that could have been a giving up.
    pub fn writer(self, seat: &Seat) -> Writer {
        let mut message = seat.writer();
        if self.is_set() {
            message.field("go on").bit(true);
        }
        message
    }

    /// Waits for a message from [`Budget::writer`], or for the other party to give up.
    pub async fn recv(self, seat: &Seat) -> Result<Reader, Stop> {
        let mut message = seat.recv().await;
        match self.0 {
            Some((sender, _)) if !message.bit()? => Err(Stop::Ship(sender)),
            _ => Ok(message),
        }
    }
}
