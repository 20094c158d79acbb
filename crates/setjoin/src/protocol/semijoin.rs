//! `semijoin`: one side says which items it uses, and the other sends only those.

use super::part::Part;
use super::quote::Quotes;
use super::relation::Relation;
use super::{JoinError, Protocol, Role, Seat, Share, ship};
use crate::wire::{Note, WireError, Writer};
use alloc::{boxed::Box, vec::Vec};

pub(super) const PROTOCOL: Protocol = Protocol {
    name: "semijoin",
    idea: "One side says which items it uses, and the other sends its sets cut down to those.",
    suits: |_| true,
    play: |seat| Box::pin(play(seat)),
};

async fn play(seat: &mut Seat) -> Result<Share, JoinError> {
    let mut mine = Part::mine(seat);
    let speaker = match seat.options.speaker.or(seat.options.recipient()) {
        Some(speaker) => speaker,
        None => {
            // One side pays for its items and the other, at most, for its sets.
            let extra = mine.message(seat).position().saturating_sub(items(seat, &mine).1.position());
            Quotes::exchange(seat, &PRICE, extra).await?.cheaper().other()
        }
    };
    narrow(seat, speaker, &mut mine).await?;
    ship::transfer(seat, &CUT_SETS, speaker.other(), mine).await
}

/// What it would cost each party to name its items.
pub(super) async fn quote_items(seat: &Seat, mine: &Part) -> Result<Quotes, WireError> {
    let (used, message) = items(seat, mine);
    // Most contained sets are ruled out by the reply, at up to a bit an item, and then their items were wasted.
    let reply = if mine.relation == Relation::Within(seat.role) { used.len() as u64 } else { 0 };
    Quotes::exchange(seat, &PRICE_OF_ITEMS, message.position() + reply).await
}

/// `speaker` names the items that it still uses, and both parties drop the others.
pub(super) async fn narrow(seat: &mut Seat, speaker: Role, mine: &mut Part) -> Result<(), WireError> {
    let used = if seat.role == speaker {
        let (used, message) = items(seat, mine);
        seat.send(&ITEMS, message);
        used
    } else {
        seat.recv().await.subset(mine.universe())?
    };
    keep(seat, mine, &used);
    Ok(())
}

/// Drops every item but the `used` ones, as the other party does too.
pub(super) fn keep(seat: &mut Seat, mine: &mut Part, used: &[u32]) {
    *mine = mine.cut(used);
    seat.narrowed = seat.options.recipient().map(|_| mine.clone());
}

/// The items that a part uses, and a message that names them.
pub(super) fn items(seat: &Seat, mine: &Part) -> (Vec<u32>, Writer) {
    let (used, mut message) = (mine.used_items(), seat.writer());
    message.field("items").subset(&used, mine.universe());
    (used, message)
}

const PRICE: Note = Note {
    label: "price of sets",
    why: "{from} says about how many more bits {from}'s sets would take than just their items.",
    learns: "{to} knows who should name items, and who should send sets.",
};

const PRICE_OF_ITEMS: Note = Note {
    label: "price of items",
    why: "{from} says about how many bits it would take to name the items that {from} uses.",
    learns: "{to} knows whose items are cheaper to name, and so who goes first.",
};

const ITEMS: Note = Note {
    label: "items in use",
    why: "An item that {from} does not use cannot be shared, so it need never be sent.",
    learns: "{to} can drop the other items, and every set that cannot match without them.",
};

pub(super) const CUT_SETS: Note = Note {
    label: "cut-down sets",
    why: "{from} sends the sets that can still match, with only the items that {to} uses.",
    learns: "{to} holds all that matters of both lists, and so knows every result.",
};
