//! The `plain` coding: gap codes that can be followed by hand, close to log₂ C(n, s) bits a set.

mod lists;

use super::{BitReader, BitWriter, WireError};
use alloc::{vec, vec::Vec};
pub(super) use lists::Layout;
pub use lists::{read_sets, write_sets};

/// With more exceptions than this, a bit or more for every number is cheaper than naming them.
const ONE_EXCEPTION_IN: usize = 5;

/// A subset of `0..universe`: its size, then its members.
pub fn write_subset(out: &mut BitWriter, members: &[u32], universe: u32) {
    out.below(members.len() as u64, u64::from(universe) + 1);
    write_members(out, members, universe);
}

/// Reads a subset.
pub fn read_subset(input: &mut BitReader, universe: u32) -> Result<Vec<u32>, WireError> {
    let size = input.below(u64::from(universe) + 1)? as u32;
    let mut members = Vec::new();
    read_members(input, size, universe, &mut members)?;
    Ok(members)
}

/// Numbers whose count the reader knows. If nearly all are equal: that value, then the exceptions.
/// Otherwise: the least, then each one's excess in the cheaper of two codes.
pub fn write_numbers(out: &mut BitWriter, values: &[u32]) {
    let Some(&least) = values.iter().min() else { return };
    let usual = majority(values);
    let nearly_equal =
        values.iter().filter(|&&value| value != usual).count() <= values.len() / ONE_EXCEPTION_IN;
    out.bit(nearly_equal);
    if nearly_equal {
        let (places, exceptions): (Vec<u32>, Vec<u32>) =
            (0..).zip(values).filter(|&(_, &value)| value != usual).unzip();
        out.number(usual.into());
        out.number(places.len() as u64);
        write_members(out, &places, values.len() as u32);
        return write_numbers(out, &exceptions);
    }
    let excesses = values.iter().map(|value| value - least);
    let total: u64 = excesses.clone().map(u64::from).sum();
    out.number(least.into());
    // Golomb's code suits a short tail, the gamma code a long one.
    let divisor = (total * 11 / 16 / values.len() as u64) as u32 + 1;
    let golomb_bits = total / u64::from(divisor) + values.len() as u64 * u64::from(divisor.ilog2() + 1);
    let gamma_bits: u64 =
        excesses.clone().map(|excess| u64::from(2 * (u64::from(excess) + 1).ilog2() + 1)).sum();
    if gamma_bits < golomb_bits {
        out.number(0);
        excesses.for_each(|excess| out.gamma(excess));
    } else {
        out.number(divisor.into());
        excesses.for_each(|excess| out.golomb(excess, divisor));
    }
}

/// Reads `count` numbers.
pub fn read_numbers(input: &mut BitReader, count: usize) -> Result<Vec<u32>, WireError> {
    if count == 0 {
        return Ok(Vec::new());
    }
    if input.bit()? {
        let (mut values, mut places) = (vec![input.number_up_to(u32::MAX)?; count], Vec::new());
        let exceptions = input.number_up_to((count / ONE_EXCEPTION_IN) as u32)?;
        read_members(input, exceptions, count as u32, &mut places)?;
        for (place, exception) in places.into_iter().zip(read_numbers(input, exceptions as usize)?) {
            values[place as usize] = exception;
        }
        return Ok(values);
    }
    let least = input.number_up_to(u32::MAX)?;
    let divisor = input.number_up_to(u32::MAX)?;
    let mut values = Vec::new();
    for _ in 0..count {
        let excess = if divisor == 0 { input.gamma()? } else { input.golomb(divisor)? };
        values.push(least.checked_add(excess).ok_or(WireError::Malformed)?);
    }
    Ok(values)
}

/// The members of a set whose size the reader knows. A set of more than half the items names the others.
pub fn write_members(out: &mut BitWriter, members: &[u32], universe: u32) {
    if members.len() as u32 > universe / 2 {
        write_gaps(out, &others(members, universe).collect::<Vec<_>>(), universe);
    } else {
        write_gaps(out, members, universe);
    }
}

/// Appends the `size` members of a set.
pub fn read_members(
    input: &mut BitReader,
    size: u32,
    universe: u32,
    members: &mut Vec<u32>,
) -> Result<(), WireError> {
    if size <= universe / 2 {
        return read_gaps(input, size, universe, members);
    }
    let mut absent = Vec::new();
    read_gaps(input, universe.checked_sub(size).ok_or(WireError::Malformed)?, universe, &mut absent)?;
    others(&absent, universe).for_each(|member| members.push(member));
    Ok(())
}

/// Each member as the number of items skipped before it. `slack` is how many items may still be skipped.
fn write_gaps(out: &mut BitWriter, members: &[u32], universe: u32) {
    let (mut next, mut slack) = (0, universe - members.len() as u32);
    for (left, &member) in (1..members.len() as u32 + 1).rev().zip(members) {
        let gap = member - next;
        if left == 1 || slack == 0 {
            out.below(gap.into(), u64::from(slack) + 1);
        } else {
            out.golomb(gap, median_gap(slack, left));
        }
        (next, slack) = (member + 1, slack - gap);
    }
}

fn read_gaps(
    input: &mut BitReader,
    size: u32,
    universe: u32,
    members: &mut Vec<u32>,
) -> Result<(), WireError> {
    let (mut next, mut slack) = (0, universe - size);
    for left in (1..size + 1).rev() {
        let gap = if left == 1 || slack == 0 {
            input.below(u64::from(slack) + 1)? as u32
        } else {
            input.golomb(median_gap(slack, left))?
        };
        slack = slack.checked_sub(gap).ok_or(WireError::Malformed)?;
        members.push(next + gap);
        next += gap + 1;
    }
    Ok(())
}

/// The value that more than half of them have, if there is one (Boyer and Moore's vote).
fn majority(values: &[u32]) -> u32 {
    let (mut leader, mut lead) = (0, 0);
    for &value in values {
        leader = if lead == 0 { value } else { leader };
        lead += if value == leader { 1 } else { -1 };
    }
    leader
}

/// Golomb's best divisor for the next gap, about ln 2 · slack / left.
#[inline]
fn median_gap(slack: u32, left: u32) -> u32 {
    ((u64::from(slack) * 11 + u64::from(left) * 14) / (u64::from(left) * 16 + 10)).max(1) as u32
}

/// The items that are not among the ascending `members`.
fn others(members: &[u32], universe: u32) -> impl Iterator<Item = u32> {
    let starts = [0].into_iter().chain(members.iter().map(|member| member + 1));
    starts.zip(members.iter().copied().chain([universe])).flat_map(|(start, end)| start..end)
}
