//! Drives a party's straight-line code as a state machine, with no executor.

use super::link::{Arrival, Mailbox};
use super::{Coding, Link, Message, PartyId, WireError};
use alloc::{boxed::Box, rc::Rc, vec::Vec};
use core::task::{Context, Poll, Waker};
use core::{cell::RefCell, mem, pin::Pin};

/// One party in the middle of a protocol. Call [`Party::step`] to start it and after each
/// [`Party::deliver`], and carry the messages that it returns, until [`Party::output`] has a value.
pub struct Party<T> {
    body: Option<Pin<Box<dyn Future<Output = T>>>>,
    mailbox: Rc<RefCell<Mailbox>>,
    output: Option<T>,
}

impl<T> Party<T> {
    /// Wraps `body`, which owns this party's input and can reach the others only through its link.
    pub fn new<F: Future<Output = T> + 'static>(
        me: PartyId,
        coding: Coding,
        body: impl FnOnce(Link) -> F,
    ) -> Self {
        let mailbox = Rc::default();
        let body = Box::pin(body(Link { me, coding, mailbox: Rc::clone(&mailbox) }));
        Self { body: Some(body), mailbox, output: None }
    }

    /// Hands over a message's bytes. `round` serves only to number later messages in the transcript.
    pub fn deliver(&mut self, from: PartyId, round: u32, bytes: Vec<u8>) {
        self.mailbox.borrow_mut().inbox.push_back(Arrival { from, round, bytes });
    }

    /// Runs until the party waits or ends, and returns what it sent.
    pub fn step(&mut self) -> Vec<Message> {
        if let Some(body) = &mut self.body
            && let Poll::Ready(output) = body.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            (self.body, self.output) = (None, Some(output));
        }
        mem::take(&mut self.mailbox.borrow_mut().outbox)
    }

    /// Takes the party's result, once it has ended.
    pub fn output(&mut self) -> Option<T> {
        self.output.take()
    }
}

/// Every message of a run, in order of round and then of sender.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    /// The messages.
    pub messages: Vec<Message>,
}

impl Transcript {
    /// The cost of the run.
    pub fn bits(&self) -> u64 {
        self.messages.iter().map(|message| message.bits).sum()
    }

    /// The longest chain of messages in which each waited for the one before.
    pub fn rounds(&self) -> u32 {
        self.messages.last().map_or(0, |message| message.round)
    }

    fn record(&mut self, message: Message) {
        let place = self.messages.partition_point(|m| (m.round, m.from) <= (message.round, message.from));
        self.messages.insert(place, message);
    }
}

/// Runs the parties in memory, each at its own number's place, and returns their outputs.
pub fn converse<T, E: From<WireError>>(
    mut parties: Vec<Party<Result<T, E>>>,
) -> Result<(Vec<T>, Transcript), E> {
    let mut transcript = Transcript::default();
    let mut outputs: Vec<Option<T>> = parties.iter().map(|_| None).collect();
    loop {
        let messages_before = transcript.messages.len();
        for me in 0..parties.len() {
            for message in parties[me].step() {
                parties[usize::from(message.to)].deliver(message.from, message.round, message.bytes.clone());
                transcript.record(message);
            }
            if let Some(output) = parties[me].output() {
                outputs[me] = Some(output?);
            }
        }
        if outputs.iter().all(Option::is_some) {
            return Ok((outputs.into_iter().flatten().collect(), transcript));
        }
        if transcript.messages.len() == messages_before {
            return Err(WireError::Deadlock.into());
        }
    }
}
