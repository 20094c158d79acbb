//! Codes the members of sets whose sizes and item counts are known. Each is found by halving the items.

use super::coder::Coder;
use super::evidence::{Evidence, Mass};

use super::mixer::{magnitude, pair};
use super::predictor::{Predictor, Question, Search, TIE};
use crate::wire::WireError;

pub struct Members {
    pub evidence: Evidence,
    predictor: Predictor,
    /// The sets are distinct and in ascending order.
    sorted: bool,
}

impl Members {
    pub fn new(evidence: Evidence, entries: u32, sorted: bool) -> Self {
        Self { evidence, predictor: Predictor::new(entries), sorted }
    }

    /// Codes the next of `sets_left` sets. A decoder passes no `members`.
    pub fn code(
        &mut self,
        coder: &mut Coder,
        members: &[u32],
        size: u32,
        sets_left: u32,
    ) -> Result<(), WireError> {
        let before = self.evidence.earlier(1);
        let mut search = Search { history: [0, 1, 2, 3], twin: self.evidence.twin(), ..Search::default() };
        let (mut same_so_far, mut rivals, mut rarest, mut last) = (self.sorted, 0.0, (u32::MAX, 0), 0);
        for position in 0..size {
            let member = members.get(position as usize).copied().unwrap_or(0);
            let above = self.evidence.indices[before.clone()].get(position as usize).copied();
            let leads = self.sorted && position == 0;
            (search.position, search.left, search.debut) = (position, size - position, self.evidence.debut);
            search.draws = (search.left as f32 * (1.0 + rivals)).min(1e6);
            let item = if leads {
                // The sets that hold the least item still in use come next, so it is free.
                let mut items = above.unwrap_or(0)..self.evidence.counts.len() as u32;
                items.find(|&item| self.evidence.uses_left(item) > 0).ok_or(WireError::Malformed)?
            } else {
                self.find(coder, &mut search, member, above.filter(|_| same_so_far))?
            };
            // Rivals are the later sets that start as this one does, and so must not sort before it.
            let others = (self.evidence.uses_left(item) - 1) as f32;
            rivals = if leads { others } else { rivals * (others / sets_left as f32).min(1.0) };
            same_so_far &= above == Some(item);
            rarest = rarest.min((self.evidence.counts[item as usize], item));
            search.history = [0, pair(last, item), pair(search.history[2], item), pair(u32::MAX, rarest.1)];
            (search.first, last) = (item + 1, item + 1);
            self.evidence.push(item, search.left > 1);
        }
        self.evidence.close();
        Ok(())
    }

    /// Codes one member, which the order of the sets may keep at or above `floor`.
    fn find(
        &mut self,
        coder: &mut Coder,
        search: &mut Search,
        member: u32,
        floor: Option<u32>,
    ) -> Result<u32, WireError> {
        let mut beyond = Mass::default();
        if let Some(floor) = floor {
            // A set that ended on the tie would have sorted first.
            if search.left > 1 && self.evidence.uses_left(floor) > 0 {
                let lower = self.evidence.block(floor, 0);
                let upper = self.aim(search, floor)?.minus(lower);
                let question = Question { middle: floor + 1, height: TIE, lower, upper, beyond };
                if self.predictor.code(coder, member == floor, search, &question) {
                    return Ok(floor);
                }
            }
            search.first = floor + 1;
        }
        let universe = self.evidence.counts.len() as u32;
        let (mut start, mut within) = (0, self.aim(search, search.first)?);
        for height in (0..magnitude(universe - 1)).rev() {
            let middle = start + (1 << height);
            if middle <= search.first {
                start = middle;
            } else if middle < universe {
                let upper = self.evidence.block(middle, height);
                let question = Question { middle, height, lower: within.minus(upper), upper, beyond };
                if self.predictor.code(coder, member < middle, search, &question) {
                    (within, beyond) = (question.lower, beyond.plus(upper));
                } else {
                    (within, start) = (upper, middle);
                }
            }
        }
        Ok(start)
    }

    /// Starts the search at `first`, and returns the mass from there on.
    fn aim(&self, search: &mut Search, first: u32) -> Result<Mass, WireError> {
        let total = self.evidence.tail(first);
        if total.items_left() < search.left {
            return Err(WireError::Malformed);
        }
        search.aim(first, total);
        Ok(total)
    }
}
