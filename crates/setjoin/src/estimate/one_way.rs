//! The one-way estimate (the paper's Algorithm 3): Alice sends an ℓ0 sketch of each item's holders.

use super::{EstimateError, Options, Outcome};
use crate::protocol::{Fact, Report, Role};
use crate::sketch::{Columns, L0, Linear, MAX_CELLS, Unions};
use crate::wire::{Link, Note, Reader, WireError, Writer, plain};
use crate::{Sets, limits::MAX_SETS};
use alloc::{vec, vec::Vec};

pub(super) fn alice(
    link: &Link,
    sets: &Sets,
    options: &Options,
    seed: u64,
) -> Result<Outcome, EstimateError> {
    let l0 = L0::new(sets.len(), options.epsilon, options.delta, seed)?;
    let columns = Columns::new(&l0, &sets.transpose(), 0)?;

    let mut message = link.writer();
    message.field("seed").bits(seed, 64);
    message.field("number of sets").number(sets.len().into());
    write_pattern(&mut message, columns.pattern(), l0.buckets() as u32);
    link.send(Role::Bob as u8, &SKETCH, message);
    Ok(Outcome::default())
}

pub(super) async fn bob(link: &Link, sets: &Sets, options: &Options) -> Result<Outcome, EstimateError> {
    let mut message = link.recv(Role::Alice as u8).await;
    let seed = message.bits(64)?;
    let l0 = L0::new(message.number_up_to(MAX_SETS)?, options.epsilon, options.delta, seed)?;
    let pattern = read_pattern(&mut message, sets.universe(), &l0)?;

    // The sketches of a set's items add up to the sketch of its column of the join.
    let mut unions = Unions::of_pattern(&l0, &pattern);
    let estimate = sets.iter().map(|set| unions.estimate(set)).fold(0.0, |sum, column| sum + column);

    let facts = vec![
        Fact { name: "buckets a level", value: l0.buckets() as u64 },
        Fact { name: "tables", value: l0.reach() as u64 },
    ];
    let report = Report { protocol: "one-way", branch: None, facts };
    Ok(Outcome { estimate: Some(estimate), exact: false, report })
}

/// Bob reads only which cells are non-zero, so their values stay with Alice. Going level by level makes the
/// full levels nearly free, and an item's cost stops growing with the number of its holders.
fn write_pattern(message: &mut Writer, pattern: &Sets, buckets: u32) {
    let used: Vec<u32> = (0..pattern.len()).filter(|&item| !pattern.get(item).is_empty()).collect();
    message.field("items in use").subset(&used, pattern.len());
    message.field("non-zero cells");
    let mut members = Vec::new();
    for item in used {
        let (mut cells, mut start) = (pattern.get(item), 0);
        message.gamma(cells.len() as u32 - 1);
        while !cells.is_empty() {
            let (level, rest) = cells.split_at(cells.partition_point(|&cell| cell < start + buckets));
            members.clear();
            members.extend(level.iter().map(|cell| cell - start));
            message.below(level.len() as u64, u64::from(buckets.min(cells.len() as u32)) + 1);
            plain::write_members(message, &members, buckets);
            (cells, start) = (rest, start + buckets);
        }
    }
}

fn read_pattern(message: &mut Reader, items: u32, l0: &L0) -> Result<Sets, WireError> {
    let (buckets, width) = (l0.buckets() as u32, l0.cells() as u32);
    let (mut indptr, mut cells) = (Vec::new(), Vec::new());
    for item in message.subset(items)? {
        indptr.resize(item as usize + 1, cells.len() as u32);
        let (mut left, mut start) = (message.gamma()?.saturating_add(1), 0);
        while left > 0 {
            if start == width || left > MAX_CELLS - cells.len() as u32 {
                return Err(WireError::Malformed);
            }
            let (size, first) = (message.below(u64::from(buckets.min(left)) + 1)? as u32, cells.len());
            plain::read_members(message, size, buckets, &mut cells)?;
            cells[first..].iter_mut().for_each(|cell| *cell += start);
            (left, start) = (left - size, start + buckets);
        }
    }
    indptr.resize(items as usize + 1, cells.len() as u32);
    Ok(Sets::from_sorted(width, indptr, cells))
}

const SKETCH: Note = Note {
    label: "ℓ0 sketch",
    why: "{from} gets no reply, so every item's sketch must be accurate enough for any set that {to} may hold.",
    learns: "{to} adds up the sketches of each set's items, and so estimates how many sets it meets.",
};
