//! `cover`: every shared entry is covered by one of two moves. Either the leader sends the item's list, or
//! the planner sends the set. The planner picks the cheapest mix.

mod counts;
mod cut;
mod plan;

pub(super) use counts::Counts;
pub(super) use plan::{Plan, Prices};

use super::local::LocalJoin;
use super::part::{Part, others};
use super::quote::{self, Quotes};
use super::relation::Relation;
use super::share::Holders;
use super::{JoinError, Protocol, Role, Seat, Share, semijoin};
use crate::wire::{Note, Reader, WireError, Writer};
use alloc::boxed::Box;

pub(super) const PROTOCOL: Protocol = Protocol {
    name: "cover",
    idea: "Rough counts let one side send its lists for rare items, and the other its sets with popular ones.",
    suits: |_| true,
    play: |seat| Box::pin(play(seat)),
};

async fn play(seat: &mut Seat) -> Result<Share, JoinError> {
    let mut mine = Part::mine(seat);
    // 1. The leader sends rough counts.
    let Some((counts, totals)) = open(seat, &mut mine).await? else {
        // 3. It sends the lists that the plan asks for.
        return Ok(follow(seat, &mine, seat.recv().await, false)?);
    };
    // 2. The planner sends the plan, and the sets that it chose to send.
    let prices = Prices::new(&mine, &counts, totals);
    let (threshold, identifiers) = prices.fewest_identifiers();
    let mut plan = prices.cheapest();
    seat.note("identifiers in the threshold plan", identifiers);
    seat.note("price of the threshold plan", threshold.price);
    seat.note("price of the cheapest plan", plan.price);
    if let Some(recipient) = seat.options.recipient() {
        let direct = prices.towards(recipient);
        if !prices.worth_delivering(&plan, direct.price) {
            plan = direct;
        }
    }
    Ok(Proposal::new(&mine, plan, seat.writer()).carry_out(seat).await?)
}

/// Remark 2 holds when the containing side leads, because only the leader's sets may be complemented.
pub(super) fn required_leader(relation: Relation) -> Option<Role> {
    if let Relation::Within(inner) = relation { Some(inner.other()) } else { None }
}

/// Picks the leader, who sends its items and their rough counts. Only the planner gets a value back.
pub(super) async fn open(seat: &mut Seat, mine: &mut Part) -> Result<Option<(Counts, Quotes)>, WireError> {
    let leader = match seat.options.speaker.or(required_leader(mine.relation)) {
        Some(leader) => leader,
        None => semijoin::quote_items(seat, mine).await?.cheaper(),
    };
    if seat.role == leader {
        let (used, mut message) = semijoin::items(seat, mine);
        semijoin::keep(seat, mine, &used);
        Counts::write(&mut message, &mine.sets, u64::MAX);
        quote::write(message.field("price of all lists"), mine.forecast(seat));
        seat.send(&COUNTS, message);
        return Ok(None);
    }
    let mut message = seat.recv().await;
    semijoin::keep(seat, mine, &message.subset(mine.universe())?);
    let counts = Counts::read(&mut message, mine.universe())?;
    Ok(Some((counts, Quotes::new(seat.role, mine.forecast(seat), quote::read(&mut message)?))))
}

/// A plan, written out and ready to send.
pub(super) struct Proposal {
    /// The plan's forecast, corrected by what the planner's half really takes.
    pub price: u64,
    plan: Plan,
    message: Writer,
    sets_sent: u32,
    kept: Part,
}

impl Proposal {
    /// Appends the plan, and the sets that go with it, to `message`.
    pub fn new(mine: &Part, plan: Plan, mut message: Writer) -> Self {
        let (sent, kept) = match &plan.sent {
            Some(sets) => mine.split(sets),
            None => (mine.cut(&others(&plan.requested, mine.universe())), mine.clone()),
        };
        message.field("requested items").subset(&plan.requested, mine.universe());
        let start = message.position();
        sent.write(&mut message);
        // Part of a list codes worse than its share of the whole, and likely by as much on the other side.
        let excess = (message.position() - start).saturating_sub(plan.price - plan.lists_price);
        let price =
            message.position() + plan.lists_price + excess.clamp(plan.lists_price / 10, plan.lists_price / 2);
        Self { price, plan, message, sets_sent: sent.sets.len(), kept }
    }

    /// The planner's side: sends the plan, and joins what it kept with the lists that come back.
    pub async fn carry_out(self, seat: &mut Seat) -> Result<Share, WireError> {
        seat.send(if self.plan.sent.is_some() { &PLAN } else { &PLAN_BY_ITEM }, self.message);
        seat.note("lists requested", self.plan.requested.len() as u64);
        seat.note("sets sent with the plan", self.sets_sent.into());
        let kept = self.kept.cut(&self.plan.requested);
        let lists = kept.read_theirs(&mut seat.recv().await)?;
        Ok(Share::of(Holders::Both, LocalJoin::of(kept, lists)))
    }
}

/// The leader's side: sends the requested lists, and joins its own sets with what came with the plan.
pub(super) fn follow(seat: &Seat, mine: &Part, mut plan: Reader, by_item: bool) -> Result<Share, WireError> {
    let requested = plan.subset(mine.universe())?;
    seat.send(&LISTS, mine.cut(&requested).message(seat));
    let mine = if by_item { mine.cut(&others(&requested, mine.universe())) } else { mine.clone() };
    let theirs = mine.read_theirs(&mut plan)?.alone();
    Ok(Share::of(Holders::Both, LocalJoin::of(mine, theirs)))
}

pub(super) const COUNTS: Note = Note {
    label: "rough counts",
    why: "{from} says roughly how many of {from}'s sets hold each item.",
    learns: "{to} can price two moves: asking for an item's list, or sending a set.",
};

const PLAN: Note = Note {
    label: "plan and sets",
    why: "{from} asks for the lists that are cheap, and sends each set that would need a dear one.",
    learns: "{to} knows which lists to send, and every result that involves the sets received.",
};

const PLAN_BY_ITEM: Note = Note {
    label: "plan and lists",
    why: "{from} sends the lists that are shorter on {from}'s side, and asks for the others.",
    learns: "{to} knows which lists to send, and every result that involves the other items.",
};

const LISTS: Note = Note {
    label: "requested lists",
    why: "For each requested item, {from} says which sets hold it.",
    learns: "{to} can find all the remaining results.",
};
