//! What the sets sent so far suggest about the next item.

use super::k;
use super::masses::Masses;
use alloc::{vec, vec::Vec};
use wide::i32x4;

/// The twelve weights of a range of items: [`Evidence::urn`], [`Evidence::recent`], [`Evidence::votes`].
pub type Mass = [i32x4; 3];

/// How many of the latest sets each lane of [`Evidence::recent`] covers.
const WINDOWS: [usize; 4] = [1, 4, 24, 160];
/// How many of the latest sets that held an item are remembered, to vote.
const VOTERS: usize = 8;

pub struct Evidence {
    /// Per item: uses left; 1 if any are left; uses left if none was made; 1 if it has been used.
    urn: Masses,
    /// Per item: its uses in each of the [`WINDOWS`].
    recent: Masses,
    /// Per item, for this set only: votes from earlier sets that share an item with it, weighted by
    /// that item's rarity, by how much they share, and by nearness; and 1 if the last set held the item before.
    votes: Masses,
    /// Per item: how often it has been used, and a ring of its latest (set, entry) places.
    holders: Vec<(u32, [(u32, u32); VOTERS])>,
    /// Per earlier set: the set that it last voted on, and how many items it has shared with that one.
    shared: Vec<(u32, u32)>,
    pub indptr: Vec<u32>,
    pub indices: Vec<u32>,
}

impl Evidence {
    /// Starts from how many sets hold each item, which is at least one.
    pub fn new(counts: &[u32]) -> Self {
        let [mut urn, recent, votes] = [(); 3].map(|()| Masses::new(counts.len() as u32));
        for (item, &count) in (0..).zip(counts) {
            urn.add(item, i32x4::new([count as i32, 1, count as i32, 0]));
        }
        let holders = vec![Default::default(); counts.len()];
        Self { urn, recent, votes, holders, shared: Vec::new(), indptr: vec![0], indices: Vec::new() }
    }

    #[inline]
    pub fn block(&self, first: u32, height: u32) -> Mass {
        [self.urn.block(first, height), self.recent.block(first, height), self.votes.block(first, height)]
    }

    #[inline]
    pub fn tail(&self, first: u32) -> Mass {
        [self.urn.tail(first), self.recent.tail(first), self.votes.tail(first)]
    }

    #[inline]
    pub fn uses_left(&self, item: u32) -> u32 {
        self.urn.get(item).as_array()[0] as u32
    }

    /// Where the set `back` places before the open one lies in `indices`. It is empty before the first.
    pub fn earlier(&self, back: usize) -> core::ops::Range<usize> {
        match self.indptr.len().checked_sub(back + 1) {
            Some(set) => self.indptr[set] as usize..self.indptr[set + 1] as usize,
            None => 0..0,
        }
    }

    /// Adds an item to the open set, which has `left` more to come.
    pub fn push(&mut self, item: u32, left: u32) {
        let (set, entry) = (self.shared.len() as u32, self.indices.len() as u32);
        self.indices.push(item);
        let (uses, holders) = self.holders[item as usize];
        let ring = &mut self.holders[item as usize];
        ring.1[uses as usize % VOTERS] = (set, entry);
        ring.0 += 1;
        let [count, _, unused, used] = self.urn.get(item).to_array();
        if count == 1 {
            self.urn.add(item, -self.urn.get(item));
            self.recent.add(item, -self.recent.get(item));
        } else {
            self.urn.add(item, i32x4::new([-1, 0, -unused, 1 - used]));
            self.recent.add(item, i32x4::ONE);
        }
        if left == 0 || self.indices.len() - self.indptr[set as usize] as usize > 4096 {
            return;
        }
        let rarity = 1.0 / (uses.min(VOTERS as u32) as f32 + (uses + count as u32) as f32 * k(6, 0.1));
        for &(voter, at) in &holders[..VOTERS.min(uses as usize)] {
            let shared = &mut self.shared[voter as usize];
            *shared = (set, if shared.0 == set { shared.1 + 1 } else { 1 });
            let (start, end) = (self.indptr[voter as usize], self.indptr[voter as usize + 1]);
            let size = (end - start) as f32;
            let likeness =
                shared.1 as f32 / ((at - start + entry - self.indptr[set as usize]) as f32 * 0.5 + k(7, 2.0));
            let rare = (4096.0 * rarity / (size + k(8, 2.0))) as i32 + 1;
            let alike = (1024.0 * likeness * likeness * likeness) as i32;
            let mut near = (1024.0 * rarity) as i32;
            for &later in self.indices[at as usize + 1..end as usize].iter().take(k(9, 24.0) as usize) {
                if self.uses_left(later) > 0 {
                    self.votes.add(later, i32x4::new([rare, alike, near, 0]));
                    near >>= 1;
                }
            }
        }
    }

    /// Closes the open set.
    pub fn close(&mut self) {
        self.indptr.push(self.indices.len() as u32);
        self.shared.push((0, 0));
        self.votes.clear();
        for (lane, window) in WINDOWS.into_iter().enumerate() {
            let mut change = [0; 4];
            change[lane] = -1;
            for &item in &self.indices[self.earlier(window + 1)] {
                if self.uses_left(item) > 0 {
                    self.recent.add(item, i32x4::new(change));
                }
            }
        }
        for &item in &self.indices[self.earlier(1)] {
            if self.uses_left(item + 1) > 0 {
                self.votes.add(item + 1, i32x4::new([0, 0, 0, 1]));
            }
        }
    }
}
