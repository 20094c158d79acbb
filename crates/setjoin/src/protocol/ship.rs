//! `ship`: one side sends everything.

use super::local::LocalJoin;
use super::part::Part;
use super::quote::{self, Quotes};
use super::share::Holders;
use super::{JoinError, Protocol, Role, Seat, Share};
use crate::wire::{Note, Writer};
use alloc::boxed::Box;

pub(super) const PROTOCOL: Protocol = Protocol {
    name: "ship",
    idea: "The cheaper side sends all of its sets.",
    suits: |_| true,
    play: |seat| Box::pin(play(seat)),
};

async fn play(seat: &mut Seat) -> Result<Share, JoinError> {
    if let Some(sender) = seat.options.speaker.or(seat.options.recipient().map(Role::other)) {
        return from(seat, sender).await;
    }
    let mine = Part::mine(seat);
    let message = mine.message(seat);
    let sender = Quotes::exchange(seat, &quote::OF_SETS, message.position()).await?.cheaper();
    transfer(seat, &ALL_SETS, sender, mine, Some(message)).await
}

/// Ships in a direction that both parties have already agreed on.
pub(super) async fn from(seat: &mut Seat, sender: Role) -> Result<Share, JoinError> {
    transfer(seat, &ALL_SETS, sender, Part::mine(seat), None).await
}

/// `sender` sends its part, which it may have `written` already, and the other party joins the two.
pub(super) async fn transfer(
    seat: &mut Seat,
    note: &Note,
    sender: Role,
    mine: Part,
    written: Option<Writer>,
) -> Result<Share, JoinError> {
    seat.report.branch.get_or_insert(if sender == Role::Alice { "Alice sends" } else { "Bob sends" });
    if seat.role == sender {
        seat.send(note, written.unwrap_or_else(|| mine.message(seat)));
        return Ok(Share::none(seat.role));
    }
    let theirs = mine.read_theirs(&mut seat.recv().await)?;
    Ok(Share::of(Holders::Only(seat.role), LocalJoin::of(mine, theirs)))
}

pub(super) const ALL_SETS: Note = Note {
    label: "all sets",
    why: "{from} sends every set, so that {to} can join them alone.",
    learns: "{to} holds both lists, and so knows every result.",
};
