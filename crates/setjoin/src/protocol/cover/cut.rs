//! The cheapest vertex cover of a bipartite graph, as a minimum cut, by Dinic's method.
//!
//! Each set supplies its price, each item absorbs up to its list's price, and a set can pass any amount
//! to each of its items. No cover costs less than a flow, and the largest flow equals the cheapest cover.

use crate::Sets;
use alloc::{vec, vec::Vec};

const UNREACHED: u32 = u32::MAX;

/// Runs up to `phases` phases, each a pass or two over the entries, and gives each item a level up to `top`.
/// Once the flow is at its largest, the cheapest cover takes the lists at level 0. Before that, some
/// threshold on the levels comes close. There is no answer if every cover costs `enough` or more.
pub(super) fn levels(
    sets: &Sets,
    set_prices: &[u32],
    list_prices: &[u32],
    phases: u32,
    enough: u64,
    top: u32,
) -> Option<Vec<u32>> {
    let mut network = Network::new(sets, set_prices, list_prices);
    network.pour();
    if network.total >= enough {
        return None;
    }
    network.index_holders();
    let mut can_grow = network.layer();
    for _ in 1..phases {
        if !can_grow {
            break;
        }
        (0..sets.len()).for_each(|set| network.drain(set));
        if network.total >= enough {
            return None;
        }
        can_grow = network.layer();
    }
    let level = |layer: u32| if can_grow || layer == UNREACHED { layer.min(top) } else { 0 };
    Some(network.item_layer.into_iter().map(level).collect())
}

struct Network<'a> {
    sets: &'a Sets,
    holders: Sets,
    /// For each entry of `holders`, the same entry's place in `sets`.
    entry_of: Vec<u32>,
    /// What each entry of `sets` carries.
    flow: Vec<u32>,
    supply: Vec<u32>,
    room: Vec<u32>,
    total: u64,
    /// Distances from the sets that have supply left.
    set_layer: Vec<u32>,
    item_layer: Vec<u32>,
    /// The first entry of each set and of each item that this phase has not ruled out.
    set_next: Vec<u32>,
    item_next: Vec<u32>,
    /// Sets and items in turn, each with the entry that led to it.
    path: Vec<(u32, u32)>,
}

impl<'a> Network<'a> {
    fn new(sets: &'a Sets, set_prices: &[u32], list_prices: &[u32]) -> Self {
        Self {
            sets,
            holders: Sets::new(0),
            entry_of: Vec::new(),
            item_next: Vec::new(),
            flow: vec![0; sets.entries()],
            supply: set_prices.to_vec(),
            room: list_prices.to_vec(),
            total: 0,
            set_layer: vec![0; set_prices.len()],
            item_layer: vec![0; list_prices.len()],
            set_next: sets.indptr().to_vec(),
            path: Vec::new(),
        }
    }

    /// The first phase: each set fills its own items, as far as they have room.
    fn pour(&mut self) {
        let mut flows = self.flow.iter_mut();
        for (set, supply) in self.sets.iter().zip(&mut self.supply) {
            for (&item, flow) in set.iter().zip(&mut flows) {
                *flow = self.room[item as usize].min(*supply);
                *supply -= *flow;
                self.room[item as usize] -= *flow;
                self.total += u64::from(*flow);
            }
        }
    }

    /// Lets a search go back from an item to its sets. The first phase does without, and is often the last.
    fn index_holders(&mut self) {
        self.holders = self.sets.transpose();
        self.item_next = self.holders.indptr().to_vec();
        self.entry_of = vec![0; self.sets.entries()];
        for (entry, &item) in (0..).zip(self.sets.indices()) {
            let next = &mut self.item_next[item as usize];
            self.entry_of[*next as usize] = entry;
            *next += 1;
        }
    }

    /// Starts a phase with a breadth-first search. Says whether any more can flow.
    fn layer(&mut self) -> bool {
        self.set_next.copy_from_slice(self.sets.indptr());
        self.item_next.copy_from_slice(self.holders.indptr());
        self.item_layer.fill(UNREACHED);
        self.set_layer.fill(UNREACHED);
        let mut queue: Vec<u32> = (0..self.sets.len()).filter(|&set| self.supply[set as usize] > 0).collect();
        queue.iter().for_each(|&set| self.set_layer[set as usize] = 0);
        let (mut next, mut has_room) = (0, false);
        while let Some(&set) = queue.get(next) {
            next += 1;
            let layer = self.set_layer[set as usize];
            for &item in self.sets.get(set) {
                if self.item_layer[item as usize] != UNREACHED {
                    continue;
                }
                self.item_layer[item as usize] = layer;
                has_room |= self.room[item as usize] > 0;
                let entries = &self.entry_of[self.item_next[item as usize] as usize..];
                for (&holder, &entry) in self.holders.get(item).iter().zip(entries) {
                    if self.set_layer[holder as usize] == UNREACHED && self.flow[entry as usize] > 0 {
                        self.set_layer[holder as usize] = layer + 1;
                        queue.push(holder);
                    }
                }
            }
        }
        has_room
    }

    /// Moves a set's supply down the layers, until none is left or every way is blocked.
    fn drain(&mut self, source: u32) {
        self.path.clear();
        self.path.push((source, 0));
        while self.supply[source as usize] > 0
            && let Some(&(node, _)) = self.path.last()
        {
            let at_set = self.path.len() % 2 == 1;
            if !at_set && self.room[node as usize] > 0 {
                self.augment(source, node);
            } else if let Some(step) = if at_set { self.forward(node) } else { self.backward(node) } {
                self.path.push(step);
            } else {
                (if at_set { &mut self.set_layer } else { &mut self.item_layer })[node as usize] = UNREACHED;
                self.path.pop();
            }
        }
    }

    fn forward(&mut self, set: u32) -> Option<(u32, u32)> {
        let (next, end) = (&mut self.set_next[set as usize], self.sets.indptr()[set as usize + 1]);
        let item = |entry: u32| self.sets.indices()[entry as usize];
        *next =
            (*next..end).find(|&at| self.item_layer[item(at) as usize] == self.set_layer[set as usize])?;
        Some((item(*next), *next))
    }

    fn backward(&mut self, item: u32) -> Option<(u32, u32)> {
        let (next, end) = (&mut self.item_next[item as usize], self.holders.indptr()[item as usize + 1]);
        let step = |at: u32| (self.holders.indices()[at as usize], self.entry_of[at as usize]);
        *next = (*next..end).find(|&at| {
            let (set, entry) = step(at);
            self.set_layer[set as usize] == self.item_layer[item as usize] + 1
                && self.flow[entry as usize] > 0
        })?;
        Some(step(*next))
    }

    fn augment(&mut self, source: u32, sink: u32) {
        let undone = self.path.iter().skip(2).step_by(2).map(|&(_, entry)| self.flow[entry as usize]);
        let amount = undone.fold(self.supply[source as usize].min(self.room[sink as usize]), u32::min);
        for (place, &(_, entry)) in self.path.iter().enumerate().skip(1) {
            let flow = &mut self.flow[entry as usize];
            *flow = if place % 2 == 1 { *flow + amount } else { *flow - amount };
        }
        self.supply[source as usize] -= amount;
        self.room[sink as usize] -= amount;
        self.total += u64::from(amount);
        self.path.truncate(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;

    #[test]
    fn no_choice_of_lists_is_cheaper() {
        let rng = &mut crate::random::stream(1, "cut");
        for _ in 0..500 {
            let mut draw = |count, most| (0..count).map(|_| rng.random_range(0..most)).collect::<Vec<u32>>();
            let sets = Sets::from_rows(8, (0..12).map(|set| draw(set % 4, 8))).unwrap();
            let (set_prices, list_prices) = (draw(12, 20), draw(8, 30));
            let price = |taken: &dyn Fn(u32) -> bool| {
                let sent =
                    sets.iter().zip(&set_prices).filter(|(set, _)| !set.iter().all(|&item| taken(item)));
                let lists = (0..8).filter(|&item| taken(item)).map(|item| list_prices[item as usize]);
                sent.map(|(_, &price)| price).chain(lists).sum::<u32>()
            };
            let levels = levels(&sets, &set_prices, &list_prices, 99, u64::MAX, 9).unwrap();
            let least = (0..256).map(|choice| price(&|item| choice >> item & 1 == 1)).min();
            assert_eq!(Some(price(&|item| levels[item as usize] == 0)), least);
        }
    }
}
