//! The end of every join: the parties add up their counts, and deliver the results if one must have them all.

use super::local::list_length;
use super::share::{Holders, Share};
use super::{JoinError, Outcome, Seat, deliver};
use crate::wire::{Note, WireError};
use alloc::vec::Vec;

pub(super) async fn finish(seat: Seat, share: Share) -> Result<Outcome, JoinError> {
    let found_in_round = seat.link.round();
    let found_count = share.results.as_ref().map_or(0, |results| results.count());
    let holds = |role| share.holders == Holders::Both || share.holders == Holders::Only(role);

    if holds(seat.role) {
        let mut message = seat.writer();
        message.field("count").number(found_count);
        seat.send(&COUNT, message);
    }
    let their_count = if holds(seat.role.other()) { seat.recv().await.number()? } else { 0 };
    let count = found_count.checked_add(their_count).ok_or(WireError::Malformed)?;
    let most = list_length(&seat.options, count)?;

    let found = match (&share.results, found_count.min(most as u64)) {
        (Some(results), length @ 1..) => results.list(length as usize),
        _ => Vec::new(),
    };
    let mut received = Vec::new();
    match (seat.options.recipient().map(|recipient| recipient == seat.role), &share.results) {
        (Some(true), _) if their_count > 0 => received = deliver::receive(&seat, &found, most).await?,
        (Some(false), Some(results)) if found_count > 0 => deliver::send(&seat, &**results, found_count),
        _ => {}
    }
    Ok(Outcome { count, found_count, found_in_round, found, received, report: seat.report })
}

const COUNT: Note = Note {
    label: "count",
    why: "{from} says how many results {from} found.",
    learns: "{to} knows the size of the whole join.",
};
