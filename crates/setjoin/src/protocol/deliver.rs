//! Handing one party's results to the other: as a list, or as the sets behind them if that is shorter.

use super::local::LocalJoin;
use super::part::{Part, places, require};
use super::relation::Relation;
use super::share::{Block, Results};
use super::{JoinError, Seat};
use crate::Sets;
use crate::limits::{MAX_ENTRIES, MAX_SETS};
use crate::wire::{Note, Reader, WireError, Writer};
use alloc::{rc::Rc, vec, vec::Vec};

/// A list with more results than this for each bit of the sets is not worth building to learn its price.
const RESULTS_PER_BIT: u64 = 4;

/// Sends this party's `count` results.
pub(super) fn send(seat: &Seat, results: &dyn Results, count: u64) {
    let mut mine = my_part(seat);
    let mut sets = seat.writer();
    sets.field("form").bit(false);
    if mine.relation == Relation::Natural {
        // Triples repeat the sets' entries many times over, so they never travel.
        let items =
            if count <= MAX_ENTRIES.into() { items_of(seat, results, count) } else { mine.used_items() };
        sets.field("items").subset(&items, mine.universe());
        mine = mine.cut(&items);
    }
    mine.write(&mut sets);
    let longest = (sets.position() * RESULTS_PER_BIT).min(MAX_ENTRIES.into());
    let list = (mine.relation != Relation::Natural).then(|| write_list(seat, results, count, longest));
    match list.flatten() {
        Some(list) if list.position() < sets.position() => seat.send(&RESULTS, list),
        _ => seat.send(&SETS, sets),
    }
}

/// The other party's results. Together with those `found` here, they include the first `most` of the join.
pub(super) async fn receive(seat: &Seat, found: &[u32], most: usize) -> Result<Vec<u32>, JoinError> {
    let (mut message, mut mine) = (seat.recv().await, my_part(seat));
    if message.bit()? {
        require(mine.relation != Relation::Natural)?;
        return Ok(read_list(&mut message, most)?);
    }
    if mine.relation == Relation::Natural {
        mine = mine.cut(&message.subset(mine.universe())?);
    }
    let theirs = mine.read_theirs(&mut message)?;
    let width = seat.options.predicate.width();
    let (mut known, mut received) = (found.chunks(width).peekable(), Vec::new());
    for result in LocalJoin::of(mine, theirs).list(most).chunks(width) {
        while known.next_if(|&earlier| earlier < result).is_some() {}
        if known.peek() != Some(&result) {
            received.extend(result);
        }
    }
    Ok(received)
}

fn my_part(seat: &Seat) -> Part {
    let narrowed = seat.narrowed.clone().filter(|part| part.relation != Relation::Natural);
    narrowed.unwrap_or_else(|| Part::mine(seat))
}

/// The items that occur in the results of a natural join.
fn items_of(seat: &Seat, triples: &dyn Results, count: u64) -> Vec<u32> {
    let mut occurs = vec![0; seat.sets.universe() as usize];
    triples.list(count as usize).chunks(3).for_each(|triple| occurs[triple[1] as usize] = 1);
    places(&occurs, |occurs| occurs > 0)
}

/// The results, or the pairs missing from their block if those are fewer; unless both are above `longest`.
fn write_list(seat: &Seat, results: &dyn Results, count: u64, longest: u64) -> Option<Writer> {
    let complement = results.complement().filter(|(block, _)| block.area() - count < count);
    let (listed, length) = match &complement {
        Some((block, missing)) => (&**missing, block.area() - count),
        None => (results, count),
    };
    let pairs = (length <= longest).then(|| listed.list(length as usize))?;
    let pairs = pairs.as_chunks::<2>().0;

    let mut message = seat.writer();
    message.field("form").bit(true);
    let columns = pairs.iter().map(|&[_, j]| j + 1).max().unwrap_or(0);
    let mut rows = Sets::new(columns);
    for row in pairs.chunk_by(|a, b| a[0] == b[0]) {
        (rows.len()..row[0][0]).for_each(|_| rows.push([]));
        rows.push(row.iter().map(|&[_, j]| j));
    }
    message
        .field(if complement.is_some() { "pairs that do not join" } else { "pairs" })
        .number(columns.into());
    message.sets(&rows);
    message.field("sets concerned").bit(complement.is_some());
    for side in complement.iter().flat_map(|(block, _)| [&block.alice, &block.bob]) {
        let bound = side.last().map_or(0, |last| last + 1);
        message.number(bound.into());
        message.subset(side, bound);
    }
    Some(message)
}

fn read_list(message: &mut Reader, most: usize) -> Result<Vec<u32>, WireError> {
    let columns = message.number_up_to(MAX_SETS)?;
    let rows = message.sets(columns)?;
    let negated = message.bit()?;
    let mut side = |all: u32| {
        let bound = if negated { message.number_up_to(MAX_SETS)? } else { all };
        Ok(Rc::new(if negated { message.subset(bound)? } else { (0..bound).collect() }))
    };
    let block = Block { alice: side(rows.len())?, bob: side(columns)? };
    Ok(block.list(negated, most, &mut |i, row| row.extend(if i < rows.len() { rows.get(i) } else { &[] })))
}

const RESULTS: Note = Note {
    label: "results",
    why: "{to} must end with every result, so {from} hands over the rest.",
    learns: "{to} knows the whole join.",
};

const SETS: Note = Note {
    label: "sets behind results",
    why: "{to} must end with every result, and {from}'s sets are shorter than the list of them.",
    learns: "{to} can work out the whole join.",
};
