//! The planner's private arithmetic: which lists to ask for, and what that would cost.

use super::counts::{Counts, LEVELS, list_price};
use super::cut;
use crate::Sets;
use crate::protocol::Role;
use crate::protocol::part::{Form, Part, places};
use crate::protocol::quote::Quotes;
use crate::protocol::relation::Relation;
use alloc::{rc::Rc, vec, vec::Vec};

/// Prices are whole numbers of this part of a bit.
const UNIT: u64 = 16;
/// Long thin graphs can need very many phases to reach the minimum cut, for next to no gain.
const MOST_PHASES: usize = 64;
/// Large inputs get fewer phases: about this many entries' worth, but at least enough for most of the gain.
const MOST_VISITS: usize = 1 << 22;
const LEAST_PHASES: usize = 2;
/// A plan this many times cheaper than sending straight to the recipient is tried whatever it may find.
const GAMBLE: u64 = 16;

/// Who sends what.
pub(in crate::protocol) struct Plan {
    /// The items whose lists the leader sends.
    pub requested: Vec<u32>,
    /// The sets that the planner sends whole. Without them, it sends its own lists for the other items.
    pub sent: Option<Vec<u32>>,
    /// The forecast, in bits.
    pub price: u64,
    /// The leader's part of it.
    pub lists_price: u64,
}

/// The price of each move.
pub(in crate::protocol) struct Prices<'a> {
    mine: &'a Part,
    counts: &'a Counts,
    /// For each of the planner's sets, the items whose lists it needs in order to stay.
    needs: Rc<Sets>,
    holders: Vec<u32>,
    /// The leader's list, for each item.
    list: Vec<u32>,
    /// One entry of the planner's, for each item.
    entry: Vec<f32>,
}

impl<'a> Prices<'a> {
    /// Shares out what each side would pay to send everything, in proportion to each list's entropy.
    pub fn new(mine: &'a Part, counts: &'a Counts, totals: Quotes) -> Self {
        let weight = |length: f32, of: u32| match mine.form {
            Form::Lengths => 2.0 * libm::log2f(1.0 + length),
            _ => list_price(length, of) + length.min(1.0),
        };
        let share_out = |weights: Vec<f32>, role: Role| {
            let total = weights.iter().map(|&weight| f64::from(weight)).sum::<f64>().max(1.0);
            let scale = ((totals.of(role) * UNIT) as f64 / total) as f32;
            weights.into_iter().map(move |weight| weight * scale + 0.5)
        };
        let by_level: [f32; LEVELS] =
            core::array::from_fn(|level| weight(counts.length(level as u32), counts.sets));
        let list = counts.levels.iter().map(|&level| by_level[level as usize]).collect();
        let list = share_out(list, mine.owner.other()).map(|price| price as u32).collect();

        let mut holders = mine.sets.item_counts();
        // Most items have few holders, and logarithms are slow.
        let own_weight = |count: usize| weight(count as f32, mine.sets.len());
        let few: [f32; LEVELS] = core::array::from_fn(own_weight);
        let own = holders.iter().map(|&count| count as usize);
        let own = own.map(|count| few.get(count).copied().unwrap_or_else(|| own_weight(count))).collect();
        let entry = share_out(own, mine.owner).zip(&holders);
        let entry = entry.map(|(price, &count)| price / count.max(1) as f32).collect();
        let mut needs = Rc::clone(&mine.sets);
        if let Relation::Overlap(least) = mine.relation
            && counts.levels.contains(&0)
        {
            needs = settle(&mine.sets, &counts.levels, least).into();
            holders = needs.item_counts();
        }
        Self { mine, counts, needs, holders, list, entry }
    }

    /// For each item, the cheaper of the two lists. No cover costs less.
    pub fn per_item(&self) -> Plan {
        let (mut requested, mut mine, mut theirs) = (Vec::new(), 0, 0);
        for (item, &list) in self.list.iter().enumerate() {
            if u64::from(list) < self.own_list(item) {
                requested.push(item as u32);
                theirs += u64::from(list);
            } else {
                mine += self.own_list(item);
            }
        }
        Plan { requested, sent: None, price: (mine + theirs) / UNIT, lists_price: theirs / UNIT }
    }

    /// The threshold plan that sends the fewest identifiers, with counts rounded up; and that number.
    pub fn fewest_identifiers(&self) -> (Plan, u64) {
        let levels = &self.counts.levels;
        let lists: Vec<u32> = levels.iter().map(|level| (1 << level) - 1).collect();
        let (threshold, identifiers) = self.sweep(levels, &self.needs.sizes().collect::<Vec<_>>(), &lists);
        (self.plan(&self.set_prices(), &|item| levels[item] <= threshold), identifiers)
    }

    /// The minimum cut, or the best threshold on the counts if the cut was stopped at a higher price.
    pub fn cheapest(&self) -> Plan {
        let swept = self.best_threshold(&self.counts.levels, &self.set_prices());
        let phases = (MOST_VISITS / (self.needs.entries() + 1)).clamp(LEAST_PHASES, MOST_PHASES);
        self.cut(phases as u32, u64::MAX).filter(|cut| cut.price < swept.price).unwrap_or(swept)
    }

    /// The best cut after so many phases, unless none can cost less than `goal`.
    pub fn cut(&self, phases: u32, goal: u64) -> Option<Plan> {
        let (set_prices, enough) = (self.set_prices(), goal.saturating_mul(UNIT));
        let mut levels =
            cut::levels(&self.needs, &set_prices, &self.list, phases, enough, LEVELS as u32 - 1)?;
        // A free list is always worth having, though no flow need reach it.
        levels.iter_mut().zip(&self.list).for_each(|(level, &price)| *level *= u32::from(price > 0));
        Some(self.best_threshold(&levels, &set_prices))
    }

    /// The plan that leaves every result with `recipient`.
    pub fn towards(&self, recipient: Role) -> Plan {
        self.plan(&self.set_prices(), &|item| recipient == self.mine.owner || self.counts.levels[item] == 0)
    }

    /// Whether a plan that leaves results with both parties is worth following, when they must then be
    /// delivered and the alternative costs `direct` bits.
    pub fn worth_delivering(&self, plan: &Plan, direct: u64) -> bool {
        let sets = self.counts.sets;
        let holders = self.mine.sets.item_counts();
        let witnesses = self.counts.levels.iter().zip(holders).map(|(&level, count)| {
            count as f32 * if level == 0 { sets as f32 } else { self.counts.length(level) }
        });
        let per_set = witnesses.sum::<f32>() / self.mine.sets.len().max(1) as f32;
        let results = (list_price(per_set.min(sets as f32 / 2.0), sets) + 2.0) * self.mine.sets.len() as f32;
        self.mine.relation != Relation::Natural
            && (plan.price * GAMBLE < direct || plan.price + (results as u64) < direct)
    }

    fn own_list(&self, item: usize) -> u64 {
        (self.entry[item] * self.holders[item] as f32) as u64
    }

    fn best_threshold(&self, levels: &[u32], set_prices: &[u32]) -> Plan {
        let (threshold, _) = self.sweep(levels, set_prices, &self.list);
        self.plan(set_prices, &|item| levels[item] <= threshold)
    }

    fn set_prices(&self) -> Vec<u32> {
        let price = |set: &[u32]| set.iter().fold(0.5, |sum, &item| sum + self.entry[item as usize]) as u32;
        self.needs.iter().map(price).collect()
    }

    /// The best level up to which to request every list, and the price of that.
    fn sweep(&self, levels: &[u32], set_prices: &[u32], list_prices: &[u32]) -> (u32, u64) {
        // A set stays from the level of its longest list on, and a list is sent once any holder stays.
        let (mut saved, mut spent) = ([0u64; LEVELS], [0u64; LEVELS + 1]);
        let mut wanted_from = vec![LEVELS as u32; list_prices.len()];
        for (set, &price) in self.needs.iter().zip(set_prices) {
            let top = set.iter().map(|&item| levels[item as usize]).max().unwrap_or(0);
            saved[top as usize] += u64::from(price);
            set.iter().for_each(|&item| wanted_from[item as usize] = wanted_from[item as usize].min(top));
        }
        wanted_from
            .iter()
            .zip(list_prices)
            .for_each(|(&level, &price)| spent[level as usize] += u64::from(price));
        let mut price: u64 = saved.iter().sum();
        let prices = (0..LEVELS).map(|level| {
            price = price + spent[level] - saved[level];
            (level as u32, price)
        });
        prices.min_by_key(|&(_, price)| price).unwrap_or_default()
    }

    /// Keeps each set whose lists are all `allowed`, and requests just the lists that those need.
    fn plan(&self, set_prices: &[u32], allowed: &dyn Fn(usize) -> bool) -> Plan {
        let allowed: Vec<bool> = (0..self.list.len()).map(allowed).collect();
        let (mut sent, mut wanted, mut price) = (Vec::new(), vec![0; allowed.len()], 0);
        for (place, set) in (0..).zip(self.needs.iter()) {
            if set.iter().all(|&item| allowed[item as usize]) {
                set.iter().for_each(|&item| wanted[item as usize] = 1);
            } else {
                sent.push(place);
                price += u64::from(set_prices[place as usize]);
            }
        }
        let requested = places(&wanted, |wanted| wanted > 0);
        let lists: u64 = requested.iter().map(|&item| u64::from(self.list[item as usize])).sum();
        Plan { requested, sent: Some(sent), price: (price + lists) / UNIT, lists_price: lists / UNIT }
    }
}

/// A set with `least` items that all of the leader's sets hold overlaps each of them, and needs no others.
fn settle(sets: &Sets, levels: &[u32], least: u32) -> Sets {
    let mut needs = Sets::new(sets.universe());
    for set in sets.iter() {
        let everywhere = |item: &u32| levels[*item as usize] == 0;
        let settled = set.iter().copied().filter(everywhere).count() >= least as usize;
        needs.push(set.iter().copied().filter(|item| !settled || everywhere(item)));
    }
    needs
}
