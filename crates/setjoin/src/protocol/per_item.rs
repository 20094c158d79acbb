//! `per-item`: for each item of a natural join, the side with the shorter list sends it.

use super::cover::{self, Plan, Prices, Proposal};
use super::part::Part;
use super::{JoinError, Predicate, Protocol, Seat, Share};
use alloc::{boxed::Box, vec::Vec};

pub(super) const PROTOCOL: Protocol = Protocol {
    name: "per-item",
    idea: "For each item, the side with the shorter list sends it.",
    suits: |predicate| predicate == Predicate::Natural,
    play: |seat| Box::pin(play(seat)),
};

async fn play(seat: &mut Seat) -> Result<Share, JoinError> {
    let mut mine = Part::mine(seat).by_item();
    // 1. The leader sends rough counts.
    let Some((counts, totals)) = cover::open(seat, &mut mine).await? else {
        // 3. It sends the lists that are shorter on its side.
        return Ok(cover::follow(seat, &mine, seat.recv().await, true)?);
    };
    // 2. The planner asks for those, and sends its own for the other items.
    let plan = Prices::new(&mine, &counts, totals).per_item();
    // A recipient needs both lists of every item, so they all go one way.
    let requested = match seat.options.recipient() {
        None => plan.requested,
        Some(recipient) if recipient == seat.role => mine.used_items(),
        Some(_) => Vec::new(),
    };
    Ok(Proposal::new(&mine, Plan { requested, ..plan }, seat.writer()).carry_out(seat).await?)
}
