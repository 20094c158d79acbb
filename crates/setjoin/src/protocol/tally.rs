//! The end of every join: the parties add up their counts, and deliver the results if one must have them all.

use super::local::list_length;
use super::share::{Holders, Share};
use super::{JoinError, Outcome, Seat};
use crate::limits;
use crate::wire::{Note, WireError};
use alloc::vec::Vec;

pub(super) async fn finish(seat: Seat, share: Share) -> Result<Outcome, JoinError> {
    let found_in_round = seat.link.round();
    let found_count = share.results.as_ref().map_or(0, |results| results.count());
    let list = |most| share.results.as_ref().map_or(Vec::new(), |results| results.list(most));
    let holds = |role| share.holders == Holders::Both || share.holders == Holders::Only(role);

    if holds(seat.role) {
        let mut message = seat.writer();
        message.field("count").number(found_count);
        seat.send(&COUNT, message);
    }
    let their_count = if holds(seat.role.other()) { seat.recv().await.number()? } else { 0 };
    let count = found_count.checked_add(their_count).ok_or(WireError::Malformed)?;
    let most = list_length(&seat.options, count)?;

    let width = seat.options.predicate.width();
    let mut received = Vec::new();
    match seat.options.recipient() {
        Some(recipient) if recipient == seat.role && their_count > 0 => {
            limits::check_list(their_count)?;
            received = seat.recv().await.numbers(their_count as usize * width)?;
            received.truncate(most * width);
        }
        Some(recipient) if recipient != seat.role && found_count > 0 => {
            limits::check_list(found_count)?;
            let mut message = seat.writer();
            message.field("results").numbers(&list(found_count as usize));
            seat.send(&RESULTS, message);
        }
        _ => {}
    }
    Ok(Outcome { count, found_count, found_in_round, found: list(most), received, report: seat.report })
}

const COUNT: Note = Note {
    label: "count",
    why: "{from} says how many results {from} found.",
    learns: "{to} knows the size of the whole join.",
};

const RESULTS: Note = Note {
    label: "results",
    why: "{to} must end with every result, so {from} hands over the rest.",
    learns: "{to} knows the whole join.",
};
