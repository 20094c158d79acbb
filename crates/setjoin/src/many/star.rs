//! Sums among many parties: everyone sends a term to the hub, and the hub sends the total back.

use super::notes;
use crate::wire::{Link, Note, PartyId, Reader, WireError, Writer};
use alloc::vec::Vec;

pub(super) const HUB: PartyId = 0;

pub(super) struct Star {
    pub link: Link,
    pub parties: u8,
}

impl Star {
    pub fn is_hub(&self) -> bool {
        self.link.me() == HUB
    }

    /// Every party but this one.
    pub fn others(&self) -> impl Iterator<Item = PartyId> {
        (0..self.parties).filter(|&party| party != self.link.me())
    }

    /// Writes one message, and sends it to each of `receivers`. Every copy is metered.
    pub fn send(
        &self,
        receivers: &mut dyn Iterator<Item = PartyId>,
        note: &Note,
        write: &dyn Fn(&mut Writer),
    ) {
        let mut message = None;
        for to in receivers {
            let message = message.get_or_insert_with(|| {
                let mut message = self.link.writer();
                write(&mut message);
                message
            });
            self.link.send(to, note, message.clone());
        }
    }

    /// The others each send the hub a message, which it gets in their order. They get none.
    pub async fn collect(&self, note: &Note, write: &dyn Fn(&mut Writer)) -> Vec<Reader> {
        let mut messages = Vec::new();
        if self.is_hub() {
            for from in self.others() {
                messages.push(self.link.recv(from).await);
            }
        } else {
            self.send(&mut [HUB].into_iter(), note, write);
        }
        messages
    }

    /// The hub sends the others a message, which they get. It gets none.
    pub async fn announce(&self, note: &Note, write: &dyn Fn(&mut Writer)) -> Option<Reader> {
        if self.is_hub() {
            self.send(&mut self.others(), note, write);
            return None;
        }
        Some(self.link.recv(HUB).await)
    }

    /// Tells everyone the hub's `count`.
    pub async fn announce_count(&self, count: u64) -> Result<u64, WireError> {
        let message = self.announce(&notes::TOTAL, &|message| message.field("count").number(count)).await;
        message.map_or(Ok(count), |mut message| message.number())
    }
}
