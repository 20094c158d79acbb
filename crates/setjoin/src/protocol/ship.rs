//! `ship`: one side sends everything.

use super::local::LocalJoin;
use super::share::Holders;
use super::{JoinError, Protocol, Role, Seat, Share};
use crate::wire::Note;
use alloc::{boxed::Box, rc::Rc};

pub(super) const PROTOCOL: Protocol = Protocol {
    name: "ship",
    idea: "The cheaper side sends all of its sets.",
    suits: |_| true,
    play: |seat| Box::pin(play(seat)),
};

async fn play(seat: &mut Seat) -> Result<Share, JoinError> {
    from(seat, seat.options.recipient().map_or(Role::Alice, Role::other)).await
}

/// Ships in a direction that both parties have already agreed on.
pub(super) async fn from(seat: &mut Seat, sender: Role) -> Result<Share, JoinError> {
    if seat.role == sender {
        let mut message = seat.writer();
        message.field("sets").sets(&seat.sets);
        seat.send(&ALL_SETS, message);
        return Ok(Share::none(seat.role));
    }
    let theirs = Rc::new(seat.recv().await.sets(seat.sets.universe())?);
    let mine = Rc::clone(&seat.sets);
    let (alice, bob) = if sender == Role::Alice { (theirs, mine) } else { (mine, theirs) };
    Ok(Share::of(Holders::Only(seat.role), LocalJoin::new(alice, bob, &seat.options)))
}

const ALL_SETS: Note = Note {
    label: "all sets",
    why: "{from} sends every set, so that {to} can join them alone.",
    learns: "{to} holds both lists, and so knows every result.",
};
