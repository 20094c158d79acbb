//! The model for the members of sets whose sizes and item counts are known.
//!
//! Each member is found by halving the items. Every question, "is it in the lower half?", starts from the
//! odds of drawing from an urn of the uses that are left, and the [`Evidence`] corrects them.

use super::coder::Coder;
use super::evidence::{Evidence, Mass};
use super::k;
use super::mixer::{Biases, Weights, ln, magnitude, pair};
use crate::wire::WireError;
use alloc::{vec, vec::Vec};
use core::array::from_fn;
use wide::{f32x4, i32x4};

pub struct Members {
    pub evidence: Evidence,
    universe: u32,
    /// The sets are distinct and in ascending order.
    sorted: bool,
    weights: Weights<3>,
    biases: Biases,
    /// The latest answers to each question after the same one, two or more items, found by hashing.
    answers: Vec<u8>,
    /// Whether each of the latest members was also in the set before.
    echoes: u32,
}

/// What stays the same through the questions about one member.
struct Search {
    /// The least item that it can be.
    first: u32,
    /// Members still to come, this one included.
    left: u32,
    /// It is the least of this many draws: more than `left` if later sets must sort after this one.
    draws: f32,
    /// The weight of `first` and all later items.
    total: Mass,
    /// How much of the urn each lane is blended with.
    blend: [f32x4; 3],
    /// Hashes of the items before it.
    history: [u32; 3],
    /// 0 in no order, or once this set has parted from the one before. Otherwise how many may yet tie.
    tie: u32,
    position: u32,
}

impl Members {
    pub fn new(counts: &[u32], entries: usize, sorted: bool) -> Self {
        Self {
            evidence: Evidence::new(counts),
            universe: counts.len() as u32,
            sorted,
            weights: Weights::new(256),
            biases: Biases::new(entries),
            answers: vec![0; (entries.min(1 << 16) * 32).next_power_of_two()],
            echoes: 0,
        }
    }

    /// Codes the next set. A decoder passes no `members`.
    pub fn code(
        &mut self,
        coder: &mut Coder,
        members: &[u32],
        size: u32,
        sets_left: u32,
    ) -> Result<(), WireError> {
        let before = self.evidence.earlier(1);
        let (mut first, mut history, mut echo) = (0, [0; 3], before.start);
        // While this set starts as the one before did: about how many more sets do, and at most how many.
        let mut tied = self.sorted.then_some((0.0, 0));
        let mut last = [0; 3];
        for position in 0..size {
            let (member, left) = (members.get(position as usize).copied().unwrap_or(0), size - position);
            let above = self.evidence.indices[before.clone()].get(position as usize).copied();
            let item = if self.sorted && position == 0 {
                // Every set that holds the least item still in use comes next.
                let item =
                    (above.unwrap_or(0)..self.universe).find(|&item| self.evidence.uses_left(item) > 0);
                item.ok_or(WireError::Malformed)?
            } else {
                let (rivals, most) = tied.unwrap_or((0.0, 0));
                let tie = tied.map_or(0, |_| 1 + magnitude(most));
                let draws = left as f32 * (1.0 + rivals);
                let floor = above.filter(|_| {
                    tied.is_some()
                        && self.evidence.indices[before.start..][..position as usize]
                            == members_so_far(&self.evidence)[..]
                });
                let mut search = Search {
                    first,
                    left,
                    draws,
                    total: Default::default(),
                    blend: Default::default(),
                    history,
                    tie,
                    position,
                };
                self.find(coder, &mut search, member, floor)?
            };
            let others = self.evidence.uses_left(item) - 1;
            tied = tied.map(|(rivals, most)| match position {
                0 => (others as f32, others),
                _ => (rivals * (others as f32 / sets_left as f32).min(1.0), most.min(others)),
            });
            if position > 0 && above != Some(item) && tied.is_some_and(|(_, most)| most == 0) {
                tied = None;
            }
            while echo < before.end && self.evidence.indices[echo] < item {
                echo += 1;
            }
            self.echoes =
                self.echoes << 1 | u32::from(echo < before.end && self.evidence.indices[echo] == item);
            self.evidence.push(item, left - 1);
            last = [item + 1, last[0], last[1]];
            history = [pair(1, item), pair(pair(last[0], last[1]), last[2]), pair(history[2], item)];
            first = item + 1;
        }
        self.evidence.close();
        Ok(())
    }

    fn aim(&self, search: &mut Search, first: u32) -> Result<(), WireError> {
        search.first = first;
        search.total = self.evidence.tail(first);
        let [uses, items, ..] = search.total[0].to_array();
        if (items as u32) < search.left {
            return Err(WireError::Malformed);
        }
        let floor = [
            f32x4::splat(1.0),
            f32x4::new([k(10, 1.0), k(11, 2.0), k(12, 4.0), k(13, 16.0)]),
            f32x4::new([k(14, 200.0), k(15, 200.0), k(16, 500.0), 1.0]),
        ];
        let share = [k(17, 0.2), k(18, 0.2), k(19, 0.2)];
        search.blend = from_fn(|i| (floor[i] + search.total[i].round_float() * share[i]) / uses as f32);
        Ok(())
    }

    fn find(
        &mut self,
        coder: &mut Coder,
        search: &mut Search,
        member: u32,
        floor: Option<u32>,
    ) -> Result<u32, WireError> {
        let mut beyond = Mass::default();
        if let Some(floor) = floor {
            if search.left > 1 && self.evidence.uses_left(floor) > 0 {
                self.aim(search, floor)?;
                let item = self.evidence.block(floor, 0);
                let upper = from_fn(|i| search.total[i] - item[i]);
                if self.ask(coder, search, member == floor, floor + 1, 31, upper, beyond) {
                    return Ok(floor);
                }
            }
            search.first = floor + 1;
        }
        self.aim(search, search.first)?;
        let mut start = 0;
        for height in (0..magnitude(self.universe - 1)).rev() {
            let middle = start + (1 << height);
            if middle <= search.first {
                start = middle;
            } else if middle < self.universe {
                let upper = self.evidence.block(middle, height);
                if self.ask(coder, search, member < middle, middle, height, upper, beyond) {
                    beyond = from_fn(|i| beyond[i] + upper[i]);
                } else {
                    start = middle;
                    search.total = from_fn(|i| beyond[i] + upper[i]);
                }
            }
        }
        Ok(start)
    }

    /// Codes whether the member is below `middle`. The upper half weighs `upper`, and all after it `beyond`.
    #[allow(clippy::too_many_arguments)]
    fn ask(
        &mut self,
        coder: &mut Coder,
        search: &Search,
        bit: bool,
        middle: u32,
        height: u32,
        upper: Mass,
        beyond: Mass,
    ) -> bool {
        let lower: Mass = from_fn(|i| search.total[i] - upper[i] - beyond[i]);
        let items = |mass: &Mass| mass[0].as_array()[1] as u32;
        if items(&lower) == 0 {
            return false;
        }
        if items(&upper) == 0 || items(&upper) + items(&beyond) < search.left {
            return true;
        }
        let blended = |mass: &Mass, i: usize| {
            mass[i].round_float().fast_max(f32x4::ZERO) + search.blend[i] * mass[0].as_array()[0] as f32
        };
        let odds: [f32x4; 3] =
            from_fn(|i| log_odds(blended(&lower, i), blended(&upper, i), blended(&beyond, i), search.draws));
        let prior = odds[0].as_array()[0];
        let mut inputs = odds.map(|odds| odds - prior);
        inputs[0] += f32x4::new([prior * k(20, 0.3), 0.0, 0.0, 0.0]);

        let sides = |i: usize| {
            let held = |mass: &Mass| mass[i].simd_gt(i32x4::ZERO).to_bitmask();
            (held(&lower), held(&upper))
        };
        let (recent, votes) = (sides(1), sides(2));
        let lane = |(lower, upper): (u32, u32), lane: u32| (lower >> lane & 1) | (upper >> lane & 1) << 1;
        let question = middle << 1 | u32::from(height == 31);
        let shift = 32 - self.answers.len().ilog2();
        let places =
            search.history.map(|history| ((history ^ question).wrapping_mul(0x9e37_79b1) >> shift) as usize);
        let answers = places.map(|place| u32::from(self.answers[place]));
        let near = height < 31 && middle - search.first < 1 << height;
        let kind = height << 1 | u32::from(near);
        let rows = [
            0,
            1 + kind as usize,
            65 + (search.position.min(3) + 4 * search.left.min(3) + 16 * search.tie.min(2)) as usize,
            128 + (lane(votes, 0) + 4 * (self.echoes & 3) + 16 * lane(recent, 0)) as usize,
        ];
        let contexts = [
            kind << 8 | magnitude(middle - search.first) << 1 | u32::from(search.position == 0),
            (search.tie << 6 | kind) << 4 | search.position.min(3) << 2 | search.left.min(3),
            (self.echoes & 15) << 8
                | lane(recent, 0) << 6
                | lane(recent, 1) << 4
                | height.min(3) << 2
                | u32::from(height == 31),
            answers[0] << 1 | u32::from(search.position == 0),
            answers[1] << 2 | lane(recent, 0),
            answers[2] << 2 | search.position.min(3),
            question << 1 | u32::from(search.position == 0),
            magnitude(lower[0].as_array()[0] as u32) << 10
                | magnitude(upper[0].as_array()[0] as u32) << 5
                | height,
        ];
        let mixed = prior + self.weights.mix(&rows, &inputs);
        let (bit, error, variance) =
            self.biases.code(coder, bit, mixed, contexts, [k(21, 0.3), k(22, 4.0), 1.0 - k(23, 0.002)]);
        self.weights.learn(&rows, &inputs, error, variance);
        for (place, answers) in places.into_iter().zip(answers) {
            let longer = answers.max(1) << 1 | u32::from(bit);
            self.answers[place] = if longer < 64 { longer } else { longer & 31 | 32 } as u8;
        }
        bit
    }
}

fn members_so_far(evidence: &Evidence) -> &[u32] {
    &evidence.indices[evidence.earlier(1).end..]
}

/// The log-odds that the least of `draws` draws falls in `lower` rather than `upper`, given one of the two.
#[inline]
fn log_odds(lower: f32x4, upper: f32x4, beyond: f32x4, draws: f32) -> f32x4 {
    // The odds that some draw lands in a range are (1 + x)^draws − 1, if they are x for one draw.
    // Three terms of that are exact for short sets, and not too sure of long ones.
    let (second, third) = ((draws - 1.0) / 2.0, (draws - 2.0).max(0.0) / 3.0);
    let some = |x: f32x4| x * draws * (1.0 + x * second * (1.0 + x * third));
    let lower = some((lower / (upper + beyond)).fast_min(f32x4::splat(1e4)));
    let upper = some(upper / (beyond + upper * 1e-3));
    ln((lower + lower / upper).fast_min(f32x4::splat(1e5)))
}
