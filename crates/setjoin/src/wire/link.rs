//! A party's only connection to the others. Every message is measured here as it leaves.

use super::{Coding, Reader, Writer};
use alloc::{collections::VecDeque, rc::Rc, vec::Vec};
use core::{cell::RefCell, future::poll_fn, task::Poll};

/// Parties are numbered from 0. Alice is 0 and Bob is 1.
#[cfg_attr(feature = "js", tsify::declare)]
pub type PartyId = u8;

/// What a message is for, in words for the transcript. It is never sent. In `why` and `learns`,
/// `{from}` and `{to}` stand for the parties' names.
pub struct Note {
    /// Two or three words.
    pub label: &'static str,
    /// One sentence on why it is sent.
    pub why: &'static str,
    /// One sentence on what the receiver knows afterwards.
    pub learns: &'static str,
}

/// A named stretch of a message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
#[allow(missing_docs)]
pub struct Field {
    pub name: &'static str,
    pub bits: u64,
}

/// One message as the meter saw it. The receiving party is given `bytes` and nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), tsify(rename = "WireMessage"))]
#[allow(missing_docs)]
pub struct Message {
    pub from: PartyId,
    pub to: PartyId,
    /// One more than the latest round that the sender had read.
    pub round: u32,
    pub label: &'static str,
    pub why: &'static str,
    pub learns: &'static str,
    /// The encoded length, before padding to a whole byte.
    pub bits: u64,
    pub fields: Vec<Field>,
    #[cfg_attr(feature = "js", serde(with = "serde_bytes"), tsify(type = "Uint8Array"))]
    pub bytes: Vec<u8>,
}

pub(super) struct Arrival {
    pub from: PartyId,
    pub round: u32,
    pub bytes: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Mailbox {
    pub inbox: VecDeque<Arrival>,
    pub outbox: Vec<Message>,
    pub latest_round: u32,
}

/// Sends to and receives from the other parties.
pub struct Link {
    pub(super) me: PartyId,
    pub(super) coding: Coding,
    pub(super) mailbox: Rc<RefCell<Mailbox>>,
}

impl Link {
    /// This party's number.
    pub fn me(&self) -> PartyId {
        self.me
    }

    /// An empty message in this run's coding.
    pub fn writer(&self) -> Writer {
        Writer::new(self.coding)
    }

    /// Queues a message. It leaves when this party next waits or ends.
    pub fn send(&self, to: PartyId, note: &Note, message: Writer) {
        let bits = message.position();
        let (bytes, fields) = message.finish();
        debug_assert_eq!(bits, fields.iter().map(|field| field.bits).sum(), "every bit is in a named field");
        let mailbox = &mut *self.mailbox.borrow_mut();
        let Note { label, why, learns } = *note;
        let round = mailbox.latest_round + 1;
        mailbox.outbox.push(Message { from: self.me, to, round, label, why, learns, bits, fields, bytes });
    }

    /// Waits for the next message from one party.
    pub async fn recv(&self, from: PartyId) -> Reader {
        poll_fn(|_| self.take(from).map_or(Poll::Pending, Poll::Ready)).await
    }

    /// The latest round that this party has read, for reports.
    pub(crate) fn round(&self) -> u32 {
        self.mailbox.borrow().latest_round
    }

    fn take(&self, from: PartyId) -> Option<Reader> {
        let mailbox = &mut *self.mailbox.borrow_mut();
        let arrival = mailbox.inbox.remove(mailbox.inbox.iter().position(|arrival| arrival.from == from)?)?;
        mailbox.latest_round = mailbox.latest_round.max(arrival.round);
        Some(Reader::new(arrival.bytes, self.coding))
    }
}
