//! `auto`: negotiates in stages, each of which is either useful to every later choice or small beside the
//! cheapest price known so far.

mod equal;

use super::cover::{self, Counts, Plan, Prices, Proposal};
use super::part::Part;
use super::quote::{self, Quotes};
use super::relation::Relation;
use super::{JoinError, Protocol, Role, Seat, Share, semijoin, ship};
use crate::wire::{Coding, Note, WireError, Writer};
use alloc::boxed::Box;

pub(super) const PROTOCOL: Protocol = Protocol {
    name: "auto",
    idea: "The parties drop the items that they do not share, compare prices and pick, all on the meter.",
    suits: |_| true,
    play: |seat| Box::pin(play(seat)),
};

/// Sets that cost no more bits than this are sent without further talk.
const NOT_WORTH_PLANNING: u64 = 256;
/// The price of another way to finish, when there is none.
const NO_RIVAL: u64 = u64::MAX;

async fn play(seat: &mut Seat) -> Result<Share, JoinError> {
    let mine = Part::mine(seat).by_item();
    if mine.relation == Relation::Equal {
        return equal::play(seat, mine).await;
    }
    let first = semijoin::quote_items(seat, &mine).await?.cheaper();
    Ok(exactly(seat, mine, first, NO_RIVAL).await?.expect("there is no rival"))
}

/// The protocols that make no error, starting with the items of `first`. Both parties give up, having
/// sent no sets, if they find no way that costs less than `rival` bits.
async fn exactly(
    seat: &mut Seat,
    mut mine: Part,
    first: Role,
    rival: u64,
) -> Result<Option<Share>, JoinError> {
    // 1. Find the shared items. This is nearly free, because any sets that travel would reveal them.
    let uncut = mine.clone();
    semijoin::narrow(seat, first, &mut mine).await?;
    semijoin::narrow(seat, first.other(), &mut mine).await?;
    if mine.relation.drops_shared_items(first) {
        semijoin::narrow(seat, first, &mut mine).await?;
    }

    // 2. Price what is left of each list. Only encoding shows what the modelled coding will learn.
    let (forecast, is_cut) = cheaper_form(seat, &mine, &uncut);
    let offer = |mut message: Writer| {
        message.field("cut down").bit(is_cut);
        (if is_cut { &mine } else { &uncut }).write(&mut message);
        message
    };
    let written =
        (seat.options.coding == Coding::Modelled && forecast / 4 <= rival).then(|| offer(seat.writer()));
    let price = written.as_ref().map_or(forecast, |message| message.position());
    let totals = Quotes::exchange(seat, &quote::OF_SETS, price).await?;
    let sender = totals.sender(seat);
    let to_beat = totals.of(sender).min(rival);

    // 3. Spend a little on the highest counts, and mix lists with sets if that is clearly cheaper.
    let by_item = mine.relation == Relation::Natural;
    if to_beat > NOT_WORTH_PLANNING && !(by_item && seat.options.recipient().is_some()) {
        seat.report.protocol = if by_item { "per-item" } else { "cover" };
        let mut message = seat.writer();
        if seat.role == cover::required_leader(mine.relation).unwrap_or(first) {
            Counts::write(&mut message, &mine.sets, counts_budget(to_beat, rival));
            seat.send(&cover::COUNTS, message);
            let mut verdict = seat.recv().await;
            if verdict.bit()? {
                return Ok(Some(cover::follow(seat, &mine, verdict, by_item)?));
            }
        } else if let Some(proposal) = better_plan(seat, &mine, totals, to_beat).await? {
            return Ok(Some(proposal.carry_out(seat).await?));
        } else {
            message.field("verdict").bit(false);
            seat.send(&NO_PLAN, message);
        }
    }

    // 4. Otherwise one side sends what is left of its sets.
    if rival < totals.of(sender) {
        return Ok(None);
    }
    let (protocol, note) = match mine.items {
        Some(_) => ("semijoin", &semijoin::CUT_SETS),
        None => ("ship", &ship::ALL_SETS),
    };
    seat.report.protocol = protocol;
    if seat.role == sender {
        return Ok(Some(ship::send(seat, note, written.unwrap_or_else(|| offer(seat.writer())))));
    }
    let mut message = seat.recv().await;
    let mine = if message.bit()? { mine } else { uncut };
    Ok(Some(ship::receive(seat, mine, message)?))
}

/// The price of this party's sets, and whether that is for the cut ones. Cutting a few entries from sets of
/// one size can cost more than it saves.
fn cheaper_form(seat: &Seat, cut: &Part, uncut: &Part) -> (u64, bool) {
    let (price, entries) = (cut.forecast(seat), uncut.sets.entries());
    let is_close = (entries / 4 * 3..entries).contains(&cut.sets.entries());
    let whole = if is_close { uncut.forecast(seat) } else { u64::MAX };
    (price.min(whole), price <= whole)
}

/// The bits that rough counts may take. In a long run a small share is enough for those that matter.
/// A rival has already cost some talk, which leaves less to spare in a short run.
fn counts_budget(to_beat: u64, rival: u64) -> u64 {
    let short_run = if rival == NO_RIVAL { 128 + to_beat / 14 } else { to_beat / 24 };
    short_run.min(512 + to_beat / 128)
}

/// Reads the rough counts, and looks for a plan that costs clearly less than `to_beat`.
async fn better_plan(
    seat: &Seat,
    mine: &Part,
    totals: Quotes,
    to_beat: u64,
) -> Result<Option<Proposal>, WireError> {
    let counts = Counts::read(&mut seat.recv().await, mine.universe())?;
    let prices = Prices::new(mine, &counts, totals);
    let is_plain = seat.options.coding == Coding::Plain;
    // A plain quote is a forecast, and already a little low.
    let goal = if is_plain { to_beat } else { to_beat - to_beat / 24 };
    // A plan always codes worse than its forecast, so a narrow win is not worth searching for.
    let hope = to_beat - to_beat / 8;
    // One phase of the minimum cut finds most of the gain. Beside the modelled coding, more take no time.
    let phases = if is_plain { 1 } else { 3 };
    let plan = match prices.per_item() {
        plan if mine.relation == Relation::Natural => Some(plan),
        bound if bound.price >= hope => None,
        _ => prices.cut(phases, hope),
    };
    let direct = totals.of(totals.sender(seat));
    let can_deliver =
        |plan: &Plan| seat.options.recipient().is_none() || prices.worth_delivering(plan, direct);
    let Some(plan) = plan.filter(|plan| plan.price < goal && can_deliver(plan)) else { return Ok(None) };
    let mut verdict = seat.writer();
    verdict.field("verdict").bit(true);
    let proposal = Proposal::new(mine, plan, verdict);
    Ok((proposal.price < goal).then_some(proposal))
}

const NO_PLAN: Note = Note {
    label: "no better plan",
    why: "By the rough counts, no mix of lists and sets beats sending one side's sets.",
    learns: "{to} knows that the quoted prices decide.",
};
