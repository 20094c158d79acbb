//! `auto` for equality: the search of `rounds`, unless the sets themselves are cheaper.

use super::exactly;
use crate::protocol::equality::Search;
use crate::protocol::part::Part;
use crate::protocol::quote::{self, Quotes};
use crate::protocol::{JoinError, Role, Seat, Share, semijoin, ship};
use crate::random;
use crate::wire::Note;

/// About what a search costs when it has nothing to find.
const LEAST_SEARCH: u64 = 400;
/// The items are sampled in this many groups, with this many bits of a hash for each.
const GROUPS: u32 = 8;
const SAMPLE_BITS: u32 = 3;

pub(super) async fn play(seat: &mut Seat, mut mine: Part) -> Result<Share, JoinError> {
    // 1. Both quote their sets and their items, and give a sample that shows whether the items differ.
    let (used, items) = semijoin::items(seat, &mine);
    let (mut message, sample) = (seat.writer(), sample(&used));
    // Of two lists of items that cost the same, the shorter rules out more sets.
    let items = quote::write(message.field("price of items"), items.position() + used.len() as u64 / 16);
    let sets = quote::write(message.field("price of sets"), mine.forecast(seat));
    message.field("sample of items").bits(sample, GROUPS * SAMPLE_BITS);
    seat.send(&PRICES, message);
    let mut message = seat.recv().await;
    let items = Quotes::new(seat.role, items, quote::read(&mut message)?);
    let mut sets = Quotes::new(seat.role, sets, quote::read(&mut message)?);
    let differences = sample ^ message.bits(GROUPS * SAMPLE_BITS)?;
    let differing =
        (0..GROUPS).filter(|group| !(differences >> (group * SAMPLE_BITS)).is_multiple_of(1 << SAMPLE_BITS));
    let (differing, first) = (differing.count() as u32, items.cheaper());

    // 2. A set with an item that the other side lacks equals nothing, and that may leave very few.
    let speaker = seat.options.recipient().filter(|&role| items.of(role) < LEAST_SEARCH).unwrap_or(first);
    // The second list of items is chosen from the first, so it shrinks as the two sides differ.
    let second =
        items.of(first.other()) * u64::from((GROUPS + 1 - differing).min(GROUPS)) / u64::from(GROUPS);
    let mut price_of_items = items.of(first) + second;
    if differing > 0 && items.of(speaker) < LEAST_SEARCH {
        semijoin::narrow(seat, speaker, &mut mine).await?;
        sets = Quotes::exchange(seat, &quote::OF_SETS, mine.forecast(seat)).await?;
        price_of_items = price_of_items.saturating_sub(items.of(speaker));
    }
    let direct = sets.of(sets.sender(seat));
    if direct < LEAST_SEARCH * 3 / 2 {
        seat.report.protocol = "semijoin";
        return ship::transfer(seat, &semijoin::CUT_SETS, sets.sender(seat), mine).await;
    }

    // 3. The search's first round tells Bob what the rest of it would cost.
    let search = Search::open(seat).await?;
    let forecast = if seat.role == Role::Bob {
        let mut message = seat.writer();
        // The search's own prices include something for each round's wait, which is not on the meter.
        let bits = search.price(seat);
        let forecast = quote::write(message.field("price"), bits - (bits / 2).min(2 * LEAST_SEARCH));
        seat.send(&FORECAST, message);
        forecast
    } else {
        quote::read(&mut *seat.recv().await)?
    };
    // 4. Look for a cheaper exact way, staking more on it the fewer items the two sides have in common.
    let stake = forecast * u64::from((differing * differing).max(5)) / 80;
    if (direct < forecast || (forecast > 2 * LEAST_SEARCH && price_of_items < stake))
        && let Some(share) = exactly(seat, mine, first, forecast).await?
    {
        return Ok(share);
    }
    seat.report.protocol = "rounds";
    search.finish(seat).await
}

/// A few bits of the least hash in each group of items. Two sides agree on a group about as often as
/// they share an item.
fn sample(items: &[u32]) -> u64 {
    let mut least = [u64::MAX; GROUPS as usize];
    for hash in items.iter().map(|&item| random::hash(0, item.into())) {
        let group = &mut least[hash as usize % GROUPS as usize];
        *group = (*group).min(hash / u64::from(GROUPS));
    }
    least.iter().fold(0, |sample, hash| (sample << SAMPLE_BITS) | (hash % (1 << SAMPLE_BITS)))
}

const PRICES: Note = Note {
    label: "prices",
    why: "{from} says about how many bits {from}'s items and sets would take, with a small sample of the items.",
    learns: "{to} knows whether sending sets could be cheaper than comparing hashes.",
};

const FORECAST: Note = Note {
    label: "price of hashes",
    why: "{from} says about how many bits the rest of the search would take.",
    learns: "{to} knows whether to go on with hashes or to send sets.",
};
