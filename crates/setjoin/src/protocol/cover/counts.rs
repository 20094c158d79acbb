//! Rough counts: about how long the leader's list is for each item.

use crate::Sets;
use crate::limits::MAX_SETS;
use crate::protocol::part::{places, require};
use crate::wire::{Reader, WireError, Writer};
use alloc::{vec, vec::Vec};

/// Counts stay below 2²¹, so there are this many levels.
pub(super) const LEVELS: usize = MAX_SETS.ilog2() as usize + 2;
/// The mean of the counts that are not sent travels in units of one over this.
const MEAN_UNIT: u32 = 8;

/// What the planner knows of the leader's lists.
pub(in crate::protocol) struct Counts {
    /// How many sets the leader has.
    pub sets: u32,
    /// For each item, the number of binary digits in the length of its list. A list names the sets that
    /// hold the item or those that lack it, whichever are fewer; so level 0 says that every set holds it.
    pub levels: Vec<u32>,
    /// The typical length at level 1, which also stands for every count that was not worth sending.
    lowest_mean: f32,
}

impl Counts {
    /// Writes the highest counts that fit in about `budget` bits, and the mean of the others.
    pub fn write(message: &mut Writer, sets: &Sets, budget: u64) {
        let mut lengths = sets.item_counts();
        for length in &mut lengths {
            *length = if *length == 0 { 1 } else { (*length).min(sets.len() - *length) };
        }
        let mut at_level = [0; LEVELS];
        lengths.iter().for_each(|&length| at_level[level(length) as usize] += 1);
        let price = |floor: usize| {
            let (named, all) = (at_level[floor + 1..].iter().sum::<u32>(), sets.universe());
            let spread = at_level[floor + 1..].iter().map(|&here| list_price(here as f32, named) / 2.0);
            list_price(named.min(all - named) as f32, all) + spread.sum::<f32>() + named as f32 / 2.0
        };
        let floor = (1..LEVELS).find(|&floor| price(floor) as u64 <= budget).unwrap_or(LEVELS) as u32;

        let is_named = |length| length == 0 || level(length) > floor;
        let named = places(&lengths, is_named);
        let rest: u64 = lengths.iter().filter(|&&length| !is_named(length)).map(|&n| u64::from(n)).sum();
        message.field("number of sets").number(sets.len().into());
        message.field("rough counts").subset(&named, sets.universe());
        message.numbers(&named.iter().map(|&item| level(lengths[item as usize])).collect::<Vec<_>>());
        let unnamed = (lengths.len() - named.len()).max(1) as u64;
        message.field("mean of the other counts").number(rest * u64::from(MEAN_UNIT) / unnamed);
    }

    pub fn read(message: &mut Reader, universe: u32) -> Result<Self, WireError> {
        let sets = message.number_up_to(MAX_SETS)?;
        let named = message.subset(universe)?;
        let mut levels = vec![1; universe as usize];
        for (&item, level) in named.iter().zip(message.numbers(named.len())?) {
            require(level < LEVELS as u32)?;
            levels[item as usize] = level;
        }
        let lowest_mean = message.number_up_to(MAX_SETS * MEAN_UNIT)? as f32 / MEAN_UNIT as f32;
        Ok(Self { sets, levels, lowest_mean })
    }

    /// The likely length of a list at this level.
    pub fn length(&self, level: u32) -> f32 {
        match level {
            0 => 0.0,
            1 => self.lowest_mean,
            _ => (1 << level) as f32 * 0.72 - 0.44,
        }
    }
}

fn level(length: u32) -> u32 {
    32 - length.leading_zeros()
}

/// About log₂ C(`of`, `length`): the bits that name `length` of `of` things.
pub(super) fn list_price(length: f32, of: u32) -> f32 {
    let of = of as f32;
    let term = |part: f32| if part > 0.0 { part * libm::log2f(of / part) } else { 0.0 };
    if length < of { term(length) + term(of - length) } else { 0.0 }
}
