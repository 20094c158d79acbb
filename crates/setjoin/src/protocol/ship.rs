//! `ship`: one side sends everything.

use super::local::LocalJoin;
use super::part::Part;
use super::quote::{self, Quotes};
use super::share::Holders;
use super::{JoinError, Protocol, Role, Seat, Share};
use crate::wire::{Note, Reader, WireError, Writer};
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
    if seat.role == sender {
        return Ok(send(seat, &ALL_SETS, message));
    }
    Ok(receive(seat, mine, seat.recv().await)?)
}

/// Ships in a direction that both parties have already agreed on.
pub(super) async fn from(seat: &mut Seat, sender: Role) -> Result<Share, JoinError> {
    transfer(seat, &ALL_SETS, sender, Part::mine(seat)).await
}

/// `sender` sends its part, and the other party joins the two.
pub(super) async fn transfer(
    seat: &mut Seat,
    note: &Note,
    sender: Role,
    mine: Part,
) -> Result<Share, JoinError> {
    if seat.role == sender {
        return Ok(send(seat, note, mine.message(seat)));
    }
    Ok(receive(seat, mine, seat.recv().await)?)
}

pub(super) fn send(seat: &mut Seat, note: &Note, sets: Writer) -> Share {
    seat.report.branch.get_or_insert(BRANCHES[seat.role as usize]);
    seat.send(note, sets);
    Share::none(seat.role)
}

pub(super) fn receive(seat: &mut Seat, mine: Part, mut sets: Reader) -> Result<Share, WireError> {
    seat.report.branch.get_or_insert(BRANCHES[seat.role.other() as usize]);
    let theirs = mine.read_theirs(&mut sets)?;
    Ok(Share::of(Holders::Only(seat.role), LocalJoin::of(mine, theirs)))
}

const BRANCHES: [&str; 2] = ["Alice sends", "Bob sends"];

pub(super) const ALL_SETS: Note = Note {
    label: "all sets",
    why: "{from} sends every set, so that {to} can join them alone.",
    learns: "{to} holds both lists, and so knows every result.",
};
