//! Everything that one party of a join can see.

use super::Options;
use super::part::Part;
use crate::Sets;
use crate::wire::{Link, Note, Reader, WireError, Writer};
use alloc::{rc::Rc, vec::Vec};

/// Which side of the join a party holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(rename_all = "kebab-case")
)]
#[allow(missing_docs)]
pub enum Role {
    Alice,
    Bob,
}

impl Role {
    /// The other party.
    pub fn other(self) -> Self {
        if self == Self::Alice { Self::Bob } else { Self::Alice }
    }
}

/// What a party noticed about the run, for people to read. None of it is sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Report {
    /// The protocol that did the work, which differs from the one asked for after `auto` or a fall-back.
    pub protocol: &'static str,
    /// The way that the protocol went, where it has several.
    pub branch: Option<&'static str>,
    /// Counts, such as how many columns were heavy.
    pub facts: Vec<Fact>,
}

/// One named count in a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
#[allow(missing_docs)]
pub struct Fact {
    pub name: &'static str,
    pub value: u64,
}

pub(super) struct Seat {
    pub role: Role,
    pub sets: Rc<Sets>,
    pub options: Options,
    pub report: Report,
    pub link: Link,
    /// Alice's private coins. Bob is given none: he learns them on the meter.
    pub coins: Option<u64>,
    /// This party's list, once both have cut theirs down to the same items.
    pub narrowed: Option<Part>,
}

impl Seat {
    /// An empty message.
    pub fn writer(&self) -> Writer {
        self.link.writer()
    }

    pub fn send(&self, note: &Note, message: Writer) {
        self.link.send(self.role.other() as u8, note, message);
    }

    pub async fn recv(&self) -> Reader {
        self.link.recv(self.role.other() as u8).await
    }

    /// Alice sends her seed and Bob waits for it. Both call this at the same point of a protocol.
    pub async fn shared_seed(&self) -> Result<u64, WireError> {
        let Some(seed) = self.coins else { return self.recv().await.bits(64) };
        let mut message = self.writer();
        message.field("seed").bits(seed, 64);
        self.send(&SEED, message);
        Ok(seed)
    }

    /// Adds a count to the report.
    pub fn note(&mut self, name: &'static str, value: u64) {
        self.report.facts.push(Fact { name, value });
    }
}

const SEED: Note = Note {
    label: "seed",
    why: "Both parties must use the same random hash functions.",
    learns: "{to} can build the same hash functions as {from}.",
};
