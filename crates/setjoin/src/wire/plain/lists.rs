//! A list of sets in the plain coding: how many, which are not empty, then sizes and members.

use super::{read_members, read_numbers, read_subset, write_members, write_numbers, write_subset};
use crate::Sets;
use crate::limits::{MAX_ENTRIES, MAX_ITEMS};
use crate::wire::compact::{Compact, positive};
use crate::wire::price::Margins;
use crate::wire::{BitReader, BitWriter, WireError};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// The writer picks whichever the margins say is cheapest.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Layout {
    /// Each set names its items.
    BySet,
    /// The items in use are named first, and each set chooses among them.
    Narrowed,
    /// Each item in use names its sets, which pays when some items are far more popular than others.
    ByItem,
}

const LAYOUTS: [Layout; 3] = [Layout::BySet, Layout::Narrowed, Layout::ByItem];

/// Writes a list. Unless it is `ordered`, the sets are sorted by their least items, which then cost little.
pub fn write_sets(out: &mut BitWriter, sets: &Sets, ordered: bool) {
    let mut places = positive(sets.sizes());
    out.number(sets.len().into());
    if ordered {
        write_subset(out, &places, sets.len());
    } else {
        out.below(places.len() as u64, u64::from(sets.len()) + 1);
        let mut keys: Vec<u64> =
            places.iter().map(|&set| u64::from(sets.get(set)[0]) << 32 | u64::from(set)).collect();
        keys.sort_unstable();
        places = keys.iter().map(|&key| key as u32).collect();
    }
    if places.is_empty() {
        return;
    }
    let margins = Margins::of(sets);
    let (layout, _) = margins.cheapest_layout();
    out.below(layout as u64, LAYOUTS.len() as u64);
    let mut rows = sets.select(&places);
    if layout != Layout::BySet {
        write_subset(out, &margins.used, sets.universe());
        rows = rows.restrict(&margins.used);
    }
    let mut leasts = Vec::new();
    if !ordered {
        leasts = rows.iter().map(|row| row[0]).collect();
        write_ascending(out, &leasts, rows.universe());
        let mut rests = Sets::new(rows.universe());
        rows.iter().for_each(|row| rests.push(row[1..].iter().copied()));
        rows = rests;
    }
    let lines = if layout == Layout::ByItem { rows.transpose() } else { rows };
    write_numbers(out, &lines.sizes().collect::<Vec<_>>());
    let mut shifted = Vec::new();
    for (line, members) in (0..).zip(lines.iter()) {
        let span = span(layout, &leasts, line, lines.universe());
        shifted.clear();
        shifted.extend(members.iter().map(|member| member - span.start));
        write_members(out, &shifted, span.len() as u32);
    }
}

/// Reads a list.
pub fn read_sets(input: &mut BitReader, universe: u32, ordered: bool) -> Result<Sets, WireError> {
    let len = input.number_up_to(MAX_ITEMS)?;
    let mut list = Compact::default();
    let filled = if ordered {
        list.places = read_subset(input, len)?;
        list.places.len() as u32
    } else {
        input.below(u64::from(len) + 1)? as u32
    };
    if filled == 0 {
        return list.expand(len, universe);
    }
    let layout = LAYOUTS[input.below(LAYOUTS.len() as u64)? as usize];
    let mut items = universe;
    if layout != Layout::BySet {
        list.used = read_subset(input, universe)?;
        items = list.used.len() as u32;
    }
    let leasts = if ordered { Vec::new() } else { read_ascending(input, filled, items)? };
    let (count, width) = if layout == Layout::ByItem { (items, filled) } else { (filled, items) };
    let sizes = read_numbers(input, count as usize)?;
    let entries: u64 = sizes.iter().map(|&size| u64::from(size)).sum();
    if entries > MAX_ENTRIES.into() {
        return Err(WireError::Malformed);
    }
    let (mut indptr, mut indices) = (vec![0], Vec::with_capacity(entries as usize));
    for (line, size) in (0..).zip(sizes) {
        let (span, start) = (span(layout, &leasts, line, width), indices.len());
        read_members(input, size, span.len() as u32, &mut indices)?;
        indices[start..].iter_mut().for_each(|member| *member += span.start);
        indptr.push(indices.len() as u32);
    }
    list.rows = Sets::from_sorted(width, indptr, indices);
    if layout == Layout::ByItem {
        list.rows = list.rows.transpose();
    }
    if !ordered {
        let rests = core::mem::replace(&mut list.rows, Sets::new(items));
        for (least, rest) in leasts.into_iter().zip(rests.iter()) {
            list.rows.push([least].into_iter().chain(rest.iter().copied()));
        }
    }
    list.expand(len, universe)
}

/// Where a line's members can lie, given the sets' least items if they were sent.
fn span(layout: Layout, leasts: &[u32], line: u32, width: u32) -> Range<u32> {
    match layout {
        _ if leasts.is_empty() => 0..width,
        Layout::ByItem => 0..leasts.partition_point(|&least| least < line) as u32,
        _ => leasts[line as usize] + 1..width,
    }
}

/// One or more values below `bound` that never fall: the last, then the others as a set, each raised by its place.
fn write_ascending(out: &mut BitWriter, values: &[u32], bound: u32) {
    let (&last, others) = values.split_last().expect("there is a value");
    let raised: Vec<u32> = (0..).zip(others).map(|(place, value)| value + place).collect();
    out.below(last.into(), bound.into());
    write_members(out, &raised, last + others.len() as u32);
}

fn read_ascending(input: &mut BitReader, count: u32, bound: u32) -> Result<Vec<u32>, WireError> {
    let (last, mut values) = (input.below(bound.into())? as u32, Vec::new());
    read_members(input, count - 1, last.checked_add(count - 1).ok_or(WireError::Malformed)?, &mut values)?;
    (0..).zip(&mut values).for_each(|(place, value)| *value -= place);
    values.push(last);
    Ok(values)
}
