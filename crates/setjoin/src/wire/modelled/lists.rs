//! A list of sets in the modelled coding: its margins first, then its members.

use super::coder::Coder;
use super::k;
use super::members::Members;
use super::mixer::{magnitude, pair};
use super::numbers::{Numbers, code_members, code_numbers};
use super::{decode, encode};
use crate::Sets;
use crate::limits::{MAX_ENTRIES, MAX_ITEMS};
use crate::wire::{BitReader, BitWriter, WireError};
use alloc::{vec, vec::Vec};

/// A list without its empty sets and unused items.
#[derive(Default)]
struct Core {
    /// The places of the sets that are not empty. Unused when sorted.
    filled: Vec<u32>,
    /// The items in use, and for each how many more sets than one hold it.
    used: Vec<u32>,
    extra_uses: Vec<u32>,
    /// How many more times than once each set comes. Unused unless sorted.
    repeats: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Shape {
    sorted: bool,
    len: u32,
    universe: u32,
    filled: u32,
    used: u32,
    entries: u32,
}

pub fn write(out: &mut BitWriter, sets: &Sets, sorted: bool) {
    let mut core = Core {
        filled: (0..sets.len()).filter(|&set| !sets.get(set).is_empty()).collect(),
        ..Core::default()
    };
    if sorted {
        core.filled.sort_unstable_by(|&a, &b| sets.get(a).cmp(sets.get(b)));
        let runs = core.filled.chunk_by(|&a, &b| sets.get(a) == sets.get(b));
        (core.filled, core.repeats) = runs.map(|run| (run[0], run.len() as u32 - 1)).unzip();
    }
    let rows = sets.select(&core.filled);
    (core.used, core.extra_uses) =
        (0..).zip(rows.item_counts()).filter_map(|(item, count)| Some((item, count.checked_sub(1)?))).unzip();
    let mut rows = rows.restrict(&core.used);
    if sorted && k(31, 0.0) > 0.5 {
        let rank = ranks(&core.extra_uses);
        let mut r: Vec<(Vec<u32>, u32)> = rows
            .iter()
            .zip(&core.repeats)
            .map(|(s, &n)| {
                let mut v: Vec<u32> = s.iter().map(|&i| rank[i as usize]).collect();
                v.sort();
                (v, n)
            })
            .collect();
        r.sort();
        core.repeats = r.iter().map(|r| r.1).collect();
        rows = Sets::from_rows(rows.universe(), r.iter().map(|r| &r.0)).unwrap();
    }
    let shape = Shape {
        sorted,
        len: sets.len(),
        universe: sets.universe(),
        filled: rows.len(),
        used: rows.universe(),
        entries: rows.entries() as u32,
    };
    out.number(shape.len.into());
    out.below(shape.filled.into(), u64::from(shape.len) + 1);
    out.below(shape.used.into(), u64::from(shape.universe) + 1);
    out.number((shape.entries - shape.filled).into());
    encode(out, shape.entries, &mut |coder| code(coder, shape, &core, &rows).map(drop));
}

fn ranks(c: &[u32]) -> Vec<u32> {
    let mut o: Vec<u32> = (0..c.len() as u32).collect();
    if k(31, 0.0) > 1.5 {
        o.sort_by_key(|&i| !c[i as usize]);
    } else {
        o.sort_by_key(|&i| c[i as usize]);
    }
    let mut r = vec![0; c.len()];
    for (n, &i) in (0..).zip(&o) {
        r[i as usize] = n;
    }
    r
}

pub fn read(input: &mut BitReader, universe: u32, sorted: bool) -> Result<Sets, WireError> {
    let len = input.number_up_to(MAX_ITEMS)?;
    let filled = input.below(u64::from(len) + 1)? as u32;
    let used = input.below(u64::from(universe) + 1)? as u32;
    let entries = filled + input.number_up_to(MAX_ENTRIES)?;
    if used > entries || entries > MAX_ENTRIES {
        return Err(WireError::Malformed);
    }
    let shape = Shape { sorted, len, universe, filled, used, entries };
    let (core, rows) = decode(input, entries, |coder| code(coder, shape, &Core::default(), &Sets::new(0)))?;
    let mut sets = Sets::new(universe);
    for (at, row) in rows.iter().enumerate() {
        let copies = core.repeats.get(at).map_or(1, |&repeats| u64::from(repeats) + 1);
        if u64::from(sets.len()) + copies > len.into()
            || sets.entries() as u64 + copies * row.len() as u64 > MAX_ENTRIES.into()
        {
            return Err(WireError::Malformed);
        }
        (sets.len()..core.filled.get(at).copied().unwrap_or(0)).for_each(|_| sets.push([]));
        (0..copies).for_each(|_| sets.push(row.iter().map(|&item| core.used[item as usize])));
    }
    (sets.len()..len).for_each(|_| sets.push([]));
    Ok(sets)
}

fn code(coder: &mut Coder, shape: Shape, core: &Core, rows: &Sets) -> Result<(Core, Sets), WireError> {
    let filled =
        if shape.sorted { Vec::new() } else { code_members(coder, &core.filled, shape.filled, shape.len)? };
    let used = code_members(coder, &core.used, shape.used, shape.universe)?;
    let extra_uses = code_numbers(coder, &core.extra_uses, used.len());
    if extra_uses.iter().map(|&extra| u64::from(extra) + 1).sum::<u64>() != shape.entries.into() {
        return Err(WireError::Malformed);
    }
    let mut counts: Vec<u32> = extra_uses.iter().map(|extra| extra + 1).collect();
    if shape.sorted && k(31, 0.0) > 0.5 {
        counts.sort();
        if k(31, 0.0) > 1.5 {
            counts.reverse()
        }
    }
    let mut members = Members::new(&counts, shape.entries as usize, shape.sorted);
    let [mut sizes, mut copies] = [(); 2].map(|()| Numbers::new(shape.filled as usize));
    let mut repeats = Vec::new();
    for set in 0..shape.filled {
        let row = if set < rows.len() { rows.get(set) } else { &[] };
        let left = shape.filled - set;
        let mean = (shape.entries - members.evidence.indices.len() as u32) * 4 / left;
        let size = sizes.code(coder, (row.len() as u32).saturating_sub(1), magnitude(mean)).saturating_add(1);
        members.code(coder, row, size, left)?;
        if shape.sorted {
            let row = &members.evidence.indices[members.evidence.earlier(1)];
            let rarest = row.iter().map(|&item| counts[item as usize]).min().unwrap_or(0);
            let hint = pair(size.min(6), magnitude(rarest));
            repeats.push(copies.code(coder, core.repeats.get(set as usize).copied().unwrap_or(0), hint));
        }
    }
    let rows = Sets::from_sorted(shape.used, members.evidence.indptr, members.evidence.indices);
    Ok((Core { filled, used, extra_uses, repeats }, rows))
}
