//! A list of sets in the modelled coding: its outline, its margins, then its members.

use super::coder::Coder;
use super::evidence::Evidence;
use super::members::Members;
use super::mixer::{magnitude, pair};
use super::numbers::{Numbers, code_members, code_numbers};
use super::twins::{NONE, Twins};
use super::{decode, encode};
use crate::Sets;
use crate::limits::{MAX_ENTRIES, MAX_ITEMS};
use crate::wire::compact::Compact;
use crate::wire::{BitReader, BitWriter, WireError};
use alloc::vec::Vec;

/// The sizes that a decoder must know before it starts, so that it can refuse too much work.
struct Outline {
    /// The rows are the distinct sets, in ascending order.
    sorted: bool,
    len: u32,
    universe: u32,
    rows: u32,
    items: u32,
    entries: u32,
    twins: u32,
}

/// Writes a list. Unless it is `ordered`, the reader may get the sets in another order.
pub fn write_sets(out: &mut BitWriter, sets: &Sets, ordered: bool) {
    let mut list = Compact::narrowed(sets);
    let entries = list.rows.entries() as u64;
    let square = list.rows.len() == list.rows.universe();
    let (mut twins, mirrored) = if ordered || square { Twins::find(&list.rows) } else { Default::default() };
    // Sorting saves about log₂ rows bits a row, but hides which node each row is. A mirrored entry saves about 4.
    let order_bits = list.rows.len() * magnitude(list.rows.len()).saturating_sub(2);
    let sorted = !ordered && mirrored * 4 <= order_bits;
    if sorted || u64::from(mirrored) * 20 < entries {
        twins = Twins::default();
    }
    if sorted {
        list.collapse();
    }
    let outline = Outline {
        sorted,
        len: sets.len(),
        universe: sets.universe(),
        rows: list.rows.len(),
        items: list.rows.universe(),
        entries: list.rows.entries() as u32,
        twins: twins.sets.len() as u32,
    };
    out.bits(sorted.into(), (!ordered).into());
    out.number(outline.len.into());
    out.below(outline.rows.into(), u64::from(outline.len) + 1);
    out.below(outline.items.into(), u64::from(outline.universe) + 1);
    out.number((outline.entries - outline.rows.max(outline.items)).into());
    out.number(outline.twins.into());
    encode(out, outline.least_bits(), &mut |coder| code(coder, &outline, &list, &twins).map(drop));
}

/// Reads a list.
pub fn read_sets(input: &mut BitReader, universe: u32, ordered: bool) -> Result<Sets, WireError> {
    let sorted = !ordered && input.bit()?;
    let len = input.number_up_to(MAX_ITEMS)?;
    let rows = input.below(u64::from(len) + 1)? as u32;
    let items = input.below(u64::from(universe) + 1)? as u32;
    let spare = MAX_ENTRIES.checked_sub(rows.max(items)).ok_or(WireError::Malformed)?;
    let entries = rows.max(items) + input.number_up_to(spare)?;
    let twins = input.number_up_to(rows.min(items))?;
    let outline = Outline { sorted, len, universe, rows, items, entries, twins };
    let (nothing, no_twins) = (Compact::default(), Twins::default());
    decode(input, outline.least_bits(), |coder| code(coder, &outline, &nothing, &no_twins))?
        .expand(len, universe)
}

impl Outline {
    fn least_bits(&self) -> u32 {
        self.entries / super::ENTRIES_PER_BIT
    }
}

/// Codes everything after the outline, and returns what a decoder learns. A decoder passes empty values.
fn code(coder: &mut Coder, outline: &Outline, list: &Compact, twins: &Twins) -> Result<Compact, WireError> {
    let &Outline { sorted, rows, items, entries, .. } = outline;
    let places = code_members(coder, &list.places, if sorted { 0 } else { rows }, outline.len)?;
    let used = code_members(coder, &list.used, items, outline.universe)?;
    let twins = Twins {
        sets: code_members(coder, &twins.sets, outline.twins, rows)?,
        items: code_members(coder, &twins.items, outline.twins, items)?,
    };
    let counts = code_numbers(coder, &list.rows.item_counts(), items as usize, 1);
    if counts.iter().map(|&count| u64::from(count)).sum::<u64>() != entries.into() {
        return Err(WireError::Malformed);
    }
    let mut members = Members::new(Evidence::new(counts, &twins, rows), entries, sorted);
    let [mut sizes, mut copies] = [(); 2].map(|()| Numbers::new(rows as usize, 1));
    let mut all_copies = Vec::new();
    for set in 0..rows {
        let row = if set < list.rows.len() { list.rows.get(set) } else { &[] };
        let evidence = &members.evidence;
        let hint = match evidence.twin() {
            NONE => magnitude((entries - evidence.indices.len() as u32) * 4 / (rows - set)),
            twin => {
                let count = evidence.counts[twin as usize];
                sizes.expect(count);
                pair(magnitude(count), magnitude(count - evidence.uses_left(twin)))
            }
        };
        let size = sizes.code(coder, row.len() as u32, hint);
        members.code(coder, row, size, rows - set)?;
        if sorted {
            let evidence = &members.evidence;
            let counts =
                evidence.indices[evidence.earlier(1)].iter().map(|&item| evidence.counts[item as usize]);
            let hint = pair(size.min(6), magnitude(counts.min().unwrap_or(0)));
            all_copies.push(copies.code(coder, list.copies.get(set as usize).copied().unwrap_or(0), hint));
        }
    }
    let rows = Sets::from_sorted(items, members.evidence.indptr, members.evidence.indices);
    Ok(Compact { rows, used, places, copies: all_copies })
}
