//! Finds out whether a list is a graph with many two-way edges, and which item stands for which set.
//!
//! Sets and items are then two selections from the same nodes, in the same order, so the match is an
//! alignment. It is first guessed from sizes and counts, then improved by counting the edges it mirrors.

use super::mixer::magnitude;
use crate::Sets;
use alloc::{vec, vec::Vec};

/// The alignment is looked for among this many items around the diagonal.
const BAND: usize = 96;
const ROUNDS: u32 = 5;
/// No set, item or entry.
pub const NONE: u32 = u32::MAX;

/// `sets[i]` and `items[i]` are the same node. Both ascend.
#[derive(Default)]
pub struct Twins {
    pub sets: Vec<u32>,
    pub items: Vec<u32>,
}

impl Twins {
    /// The best alignment found, and how many entries it lets an earlier set foretell.
    pub fn find(rows: &Sets) -> (Self, u32) {
        let (len, universe) = (rows.len(), rows.universe());
        let mut best = (Self::default(), 0);
        if len.min(universe) < 16 || len.abs_diff(universe) > len.min(universe) / 2 {
            return best;
        }
        let magnitudes: Vec<i32> =
            rows.item_counts().iter().map(|&count| magnitude(count.saturating_mul(count)) as i32).collect();
        if len == universe {
            let same = Self { sets: (0..len).collect(), items: (0..len).collect() };
            let mirrored = same.mirrored(rows);
            best = (same, mirrored);
            if mirrored as usize * 3 > rows.entries() {
                return best;
            }
        }
        let mut twins = align(rows, &mut |set, first, scores| {
            let size = rows.get(set).len() as u32;
            let size = magnitude(size.saturating_mul(size)) as i32;
            for (score, count) in scores.iter_mut().zip(&magnitudes[first as usize..]) {
                *score = 4 - (size - count).abs();
            }
        });
        for _ in 0..ROUNDS {
            let set_of = lookup(&twins.items, &twins.sets, universe);
            twins = align(rows, &mut |set, first, scores| {
                // A match is worth a little in itself, and more for each edge that it mirrors.
                scores.fill(1);
                for other in rows.get(set).iter().map(|&item| set_of[item as usize]) {
                    let items = if other == NONE || other == set { &[] } else { rows.get(other) };
                    let band = items[items.partition_point(|&item| item < first)..].iter();
                    let end = first + scores.len() as u32;
                    for &item in band.take_while(|&&item| item < end) {
                        scores[(item - first) as usize] += 2;
                    }
                }
            });
            let mirrored = twins.mirrored(rows);
            // Chance alone mirrors a few entries.
            if mirrored <= best.1 + best.1 / 64 || (mirrored as usize) < rows.entries() / 64 {
                break;
            }
            best = (Self { sets: twins.sets.clone(), items: twins.items.clone() }, mirrored);
        }
        best
    }

    fn mirrored(&self, rows: &Sets) -> u32 {
        let set_of = lookup(&self.items, &self.sets, rows.universe());
        let foretold = |(&set, twin): (&u32, &u32)| {
            let earlier =
                rows.get(set).iter().map(|&item| set_of[item as usize]).filter(|&other| other < set);
            earlier.filter(|&other| rows.get(other).binary_search(twin).is_ok()).count() as u32
        };
        self.sets.iter().zip(&self.items).map(foretold).sum()
    }
}

/// For each of `len` places, the value beside it in `to` if it is in `from`, and otherwise [`NONE`].
pub fn lookup(from: &[u32], to: &[u32], len: u32) -> Vec<u32> {
    let mut table = vec![NONE; len as usize];
    from.iter().zip(to).for_each(|(&from, &to)| table[from as usize] = to);
    table
}

/// The ascending match with the highest total. `score` rates a set against the items from `first` on.
fn align(rows: &Sets, score: &mut dyn FnMut(u32, u32, &mut [i32])) -> Twins {
    let width = BAND.min(rows.universe() as usize);
    let first = |set: u32| {
        let diagonal = (u64::from(set) * u64::from(rows.universe()) / u64::from(rows.len())) as u32;
        diagonal.saturating_sub(BAND as u32 / 2).min(rows.universe() - width as u32)
    };
    // `totals[i]` is the best total so far over the items before `first + i`.
    let (mut totals, mut scores) = ([0; BAND + 1], [0; BAND]);
    // Per set, a bit for each item of the band: it is matched here, or it is passed over.
    let mut moves: Vec<[u128; 2]> = Vec::new();
    for set in 0..rows.len() {
        score(set, first(set), &mut scores[..width]);
        let (above, shift) = (totals, (first(set) - first(set.saturating_sub(1))) as usize);
        let [mut matched, mut passed] = [0u128; 2];
        totals[0] = above[shift];
        for i in 0..width {
            let (without, with) =
                (above[(i + 1 + shift).min(width)], above[(i + shift).min(width)] + scores[i]);
            totals[i + 1] = totals[i].max(without).max(with);
            matched = matched << 1 | u128::from(totals[i + 1] == with);
            passed = passed << 1 | u128::from(totals[i + 1] > without);
        }
        moves.push([matched, passed]);
    }
    let (mut twins, mut end) = (Twins::default(), rows.universe());
    for (set, [matched, passed]) in (0..rows.len()).zip(moves).rev() {
        let band_end = first(set) + width as u32;
        end = end.min(band_end);
        while end > first(set) && (matched | passed) >> (band_end - end) & 1 == 1 {
            end -= 1;
            if matched >> (band_end - end - 1) & 1 == 1 {
                twins.sets.push(set);
                twins.items.push(end);
                break;
            }
        }
    }
    twins.sets.reverse();
    twins.items.reverse();
    twins
}
