//! Finds the sets that hold at least a given number of some items, without looking at the others.

use crate::Sets;
use crate::matrix::{Row, bits};
use alloc::{vec, vec::Vec};
use core::mem;

pub(super) struct Overlaps<'a> {
    /// For each item, the sets that hold it.
    holders: &'a Sets,
    stride: usize,
    /// Where a popular item's list starts in `bit_rows`. It is 0 for the other items.
    bit_row_at: Vec<u32>,
    bit_rows: Vec<u32>,
    /// The items asked about, each below the length of its list, so that they sort rarest first.
    by_rarity: Vec<u64>,
    candidates: Vec<u32>,
    /// How many of the items each candidate holds. All 0 between calls.
    hits: Vec<u32>,
    /// One counter per set, in binary, with a bit row for each digit.
    digits: Vec<u32>,
    carry: Vec<u32>,
    reached: Vec<u32>,
}

/// About how many words of a bit row are combined in the time that one entry of a list takes.
const WORDS_PER_ENTRY: usize = 12;

impl<'a> Overlaps<'a> {
    pub fn new(holders: &'a Sets) -> Self {
        let stride = bits::stride(holders.universe());
        let mut bit_rows = vec![0; 4];
        let mut as_bits = |list: &[u32]| {
            let start = bit_rows.len();
            bit_rows.resize(start + stride, 0);
            bits::set_all(&mut bit_rows[start..], list);
            start as u32
        };
        let bit_row_at = holders.iter().map(|list| if list.len() * 4 > stride { as_bits(list) } else { 0 });
        Self {
            holders,
            stride,
            bit_row_at: bit_row_at.collect(),
            bit_rows,
            by_rarity: Vec::new(),
            candidates: Vec::new(),
            hits: vec![0; holders.universe() as usize],
            digits: Vec::new(),
            carry: vec![0; stride],
            reached: vec![0; stride],
        }
    }

    /// The sets that hold `least` or more of `items`. `least` is not 0.
    pub fn at_least(&mut self, items: &[u32], least: usize) -> Row<'_> {
        self.by_rarity.clear();
        let keys = items.iter().map(|&item| (self.holders.get(item).len() as u64) << 32 | u64::from(item));
        self.by_rarity.extend(keys.filter(|key| key >> 32 > 0));
        let Some(spare) = self.by_rarity.len().checked_sub(least) else { return Row::List(&[]) };
        self.by_rarity.sort_unstable();

        // A set that misses only `spare` items holds one of the `spare + 1` rarest.
        let candidates: usize = self.by_rarity[..=spare].iter().map(|key| (key >> 32) as usize).sum();
        let digits = least.next_power_of_two().ilog2() as usize;
        if spare == 0 && self.bit_row_at[self.by_rarity[0] as u32 as usize] != 0 {
            self.intersect_bits();
        } else if spare > 0
            && candidates * WORDS_PER_ENTRY / (digits + 2) / self.by_rarity.len() > self.stride
        {
            self.add_bits(least, digits);
        } else {
            self.sift(spare, least);
            return Row::List(&self.candidates);
        }
        Row::Bits(&self.reached, bits::count(&self.reached))
    }

    /// Takes candidates from the rarest lists, and drops each as soon as it cannot reach `least`.
    fn sift(&mut self, spare: usize, least: usize) {
        let Self { candidates, hits, .. } = self;
        candidates.clear();
        for (seen, &key) in self.by_rarity.iter().enumerate() {
            let list = self.holders.get(key as u32);
            let start = self.bit_row_at[key as u32 as usize] as usize;
            if seen <= spare {
                for &set in list {
                    if hits[set as usize] == 0 {
                        candidates.push(set);
                    }
                    hits[set as usize] += 1;
                }
                continue;
            }
            if list.len() <= candidates.len() * if start == 0 { 8 } else { 1 } {
                list.iter().for_each(|&set| hits[set as usize] += u32::from(hits[set as usize] > 0));
            } else {
                let holds = |set| match start {
                    0 => list.binary_search(&set).is_ok(),
                    _ => bits::get(&self.bit_rows[start..], set),
                };
                candidates.iter().for_each(|&set| hits[set as usize] += u32::from(holds(set)));
            }
            let needed = (least - (self.by_rarity.len() - 1 - seen)) as u32;
            candidates.retain(|&set| {
                let stays = hits[set as usize] >= needed;
                hits[set as usize] *= u32::from(stays);
                stays
            });
            if candidates.is_empty() {
                return;
            }
        }
        candidates.iter().for_each(|&set| hits[set as usize] = 0);
    }

    fn intersect_bits(&mut self) {
        self.reached.fill(u32::MAX);
        for &key in &self.by_rarity {
            let row = &self.bit_rows[self.bit_row_at[key as u32 as usize] as usize..];
            self.reached.iter_mut().zip(row).for_each(|(all, word)| *all &= word);
        }
    }

    /// Adds the lists up in counters that start `least` short of overflowing.
    fn add_bits(&mut self, least: usize, digits: usize) {
        let start = (1 << digits) - least;
        self.digits.clear();
        for digit in 0..digits {
            self.digits.resize((digit + 1) * self.stride, if start >> digit & 1 == 1 { u32::MAX } else { 0 });
        }
        self.reached.fill(0);
        for &key in &self.by_rarity {
            match self.bit_row_at[key as u32 as usize] as usize {
                0 => {
                    for &set in self.holders.get(key as u32) {
                        let (word, mut carry) = (set as usize / 32, 1 << (set % 32));
                        for digit in 0..digits {
                            add(&mut self.digits[digit * self.stride + word], &mut carry);
                        }
                        self.reached[word] |= carry;
                    }
                }
                start => {
                    self.carry.copy_from_slice(&self.bit_rows[start..start + self.stride]);
                    for digit in self.digits.chunks_exact_mut(self.stride) {
                        digit.iter_mut().zip(&mut self.carry).for_each(|(digit, carry)| add(digit, carry));
                    }
                    self.reached.iter_mut().zip(&self.carry).for_each(|(reached, carry)| *reached |= carry);
                }
            }
        }
    }
}

/// Thirty-two half adders side by side.
#[inline]
fn add(digit: &mut u32, carry: &mut u32) {
    *carry &= mem::replace(digit, *digit ^ *carry);
}
