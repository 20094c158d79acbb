//! `auto`: negotiates in stages, each of which is either useful to every later choice or small beside the
//! cheapest price known so far.

mod equal;

use super::cover::{self, Counts, Plan, Prices, list_price};
use super::part::Part;
use super::quote::{self, Quotes};
use super::relation::Relation;
use super::{JoinError, Protocol, Role, Seat, Share, semijoin, ship};
use crate::wire::{Note, WireError, Writer};
use alloc::boxed::Box;

pub(super) const PROTOCOL: Protocol = Protocol {
    name: "auto",
    idea: "The parties drop the items that they do not share, compare prices and pick, all on the meter.",
    suits: |_| true,
    play: |seat| Box::pin(play(seat)),
};

/// Sets that cost no more bits than this are sent without further talk.
const NOT_WORTH_PLANNING: u64 = 256;
/// Rough counts may cost this many bits, and one part in [`COUNTS_SHARE`] of the price to beat.
const COUNTS_ALLOWANCE: u64 = 96;
const COUNTS_SHARE: u64 = 32;

async fn play(seat: &mut Seat) -> Result<Share, JoinError> {
    let mine = Part::mine(seat).by_item();
    if mine.relation == Relation::Equal {
        return equal::play(seat, mine).await;
    }
    let first = semijoin::quote_items(seat, &mine).await?.cheaper();
    exactly(seat, mine, first).await
}

/// The protocols that make no error. `first` is the party whose items are cheaper to name.
async fn exactly(seat: &mut Seat, mut mine: Part, first: Role) -> Result<Share, JoinError> {
    // 1. Find the shared items. This is nearly free, because any sets that travel would reveal them.
    let leader = cover::required_leader(mine.relation).unwrap_or(first);
    semijoin::narrow(seat, first, &mut mine).await?;
    semijoin::narrow(seat, first.other(), &mut mine).await?;
    if mine.relation.drops_shared_items(first) {
        semijoin::narrow(seat, first, &mut mine).await?;
    }

    // 2. Price what is left of each list. One side's sets are the offer to beat.
    let written = mine.message(seat);
    let totals = Quotes::exchange(seat, &quote::OF_SETS, written.position()).await?;
    let sender = totals.sender(seat);
    let by_item = mine.relation == Relation::Natural;
    let direct = totals.of(sender);

    // 3. Spend a little on the highest counts, and mix lists with sets if that is clearly cheaper.
    if direct > NOT_WORTH_PLANNING && !(by_item && seat.options.recipient().is_some()) {
        let mut verdict = seat.writer();
        seat.report.protocol = if by_item { "per-item" } else { "cover" };
        if seat.role == leader {
            let mut counts = seat.writer();
            Counts::write(&mut counts, &mine.sets, COUNTS_ALLOWANCE + direct / COUNTS_SHARE);
            seat.send(&cover::COUNTS, counts);
            let mut verdict = seat.recv().await;
            if verdict.bit()? {
                return Ok(cover::follow(seat, &mine, verdict, by_item)?);
            }
        } else if let Some(plan) = better_plan(seat, &mine, totals).await? {
            verdict.field("verdict").bit(true);
            return Ok(cover::propose(seat, &mine, &plan, verdict).await?);
        } else {
            verdict.field("verdict").bit(false);
            seat.send(&NO_PLAN, verdict);
        }
    }
    send_sets(seat, sender, mine, Some(written)).await
}

/// Reads the rough counts, and looks for a plan that beats sending one side's sets.
async fn better_plan(seat: &Seat, mine: &Part, totals: Quotes) -> Result<Option<Plan>, WireError> {
    let counts = Counts::read(&mut seat.recv().await, mine.universe())?;
    let prices = Prices::new(mine, &counts, totals);
    let direct = totals.of(totals.sender(seat));
    // Two halves code worse than the whole, so a forecast has to win by a margin.
    let goal = direct - direct / 10;
    let mut plan = prices.per_item();
    if mine.relation != Relation::Natural && plan.price < goal {
        plan = prices.cover(&|swept| goal.min(swept - swept / 32));
    }
    plan.price += list_price(plan.requested.len() as f32, mine.universe()) as u64;
    let can_deliver = seat.options.recipient().is_none() || prices.worth_delivering(&plan, direct);
    Ok((plan.price < goal && can_deliver).then_some(plan))
}

async fn send_sets(
    seat: &mut Seat,
    sender: Role,
    mine: Part,
    written: Option<Writer>,
) -> Result<Share, JoinError> {
    let (protocol, note) = match mine.items {
        Some(_) => ("semijoin", &semijoin::CUT_SETS),
        None => ("ship", &ship::ALL_SETS),
    };
    seat.report.protocol = protocol;
    ship::transfer(seat, note, sender, mine, written).await
}

const NO_PLAN: Note = Note {
    label: "no better plan",
    why: "By the rough counts, no mix of lists and sets beats sending one side's sets.",
    learns: "{to} knows that the quoted prices decide.",
};
