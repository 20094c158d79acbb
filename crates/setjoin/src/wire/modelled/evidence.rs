//! What the sets sent so far suggest about the next item.

use super::masses::Masses;
use super::twins::{NONE, Twins, lookup};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use wide::i32x4;

/// How many of the latest sets count as recent, in the narrow sense and the wide.
const WINDOWS: [usize; 2] = [8, 200];
/// How many of the latest sets that hold an item may vote, and for how many items each.
const VOTERS: u32 = 12;
const BALLOT: usize = 32;
/// Only this many members of a set call for votes, so that no tally overflows.
const CALLERS: u32 = 2048;

/// The weights of a range of items.
#[derive(Clone, Copy, Default)]
pub struct Mass {
    /// Uses left, items that have any left, and uses in each of the [`WINDOWS`].
    pub uses: i32x4,
    /// Votes from earlier sets that share an item with the open one, weighted by that item's rarity, by
    /// how much they share, and by nearness. Then mirrored edges, or else the last set moved up by one.
    pub votes: i32x4,
}

impl Mass {
    pub fn uses_left(&self) -> u32 {
        self.uses.as_array()[0] as u32
    }

    pub fn items_left(&self) -> u32 {
        self.uses.as_array()[1] as u32
    }

    pub fn plus(self, other: Self) -> Self {
        Self { uses: self.uses + other.uses, votes: self.votes + other.votes }
    }

    pub fn minus(self, other: Self) -> Self {
        Self { uses: self.uses - other.uses, votes: self.votes - other.votes }
    }
}

/// The closed sets, the open one, and the [`Mass`] that they give each item.
pub struct Evidence {
    pub indptr: Vec<u32>,
    pub indices: Vec<u32>,
    /// Per item: how many sets of the whole list hold it.
    pub counts: Vec<u32>,
    /// The first unused item after the one most lately used for the first time.
    pub debut: u32,
    uses: Masses,
    votes: Masses,
    /// Per item: its latest entry.
    latest: Vec<u32>,
    /// Per entry: its set, and the entry before it with the same item.
    links: Vec<(u32, u32)>,
    /// Per closed set: the set that it last voted on, and how many items it has shared with that one.
    shared: Vec<(u32, u32)>,
    item_of: Vec<u32>,
    set_of: Vec<u32>,
}

impl Evidence {
    /// Every count is at least one.
    pub fn new(counts: Vec<u32>, twins: &Twins, sets: u32) -> Self {
        let universe = counts.len() as u32;
        let mut uses = Masses::new(universe);
        for (item, &count) in (0..).zip(&counts) {
            uses.add(item, i32x4::from_array([count as i32, 1, 0, 0]));
        }
        Self {
            indptr: vec![0],
            indices: Vec::new(),
            debut: 0,
            uses,
            votes: Masses::new(universe),
            latest: vec![NONE; counts.len()],
            links: Vec::new(),
            shared: Vec::new(),
            item_of: lookup(&twins.sets, &twins.items, sets + 1),
            set_of: lookup(&twins.items, &twins.sets, universe),
            counts,
        }
    }

    /// See [`Masses::block`].
    #[inline]
    pub fn block(&self, first: u32, height: u32) -> Mass {
        Mass { uses: self.uses.block(first, height), votes: self.votes.block(first, height) }
    }

    /// See [`Masses::tail`].
    pub fn tail(&self, first: u32) -> Mass {
        Mass { uses: self.uses.tail(first), votes: self.votes.tail(first) }
    }

    #[inline]
    pub fn uses_left(&self, item: u32) -> u32 {
        self.uses.get(item).as_array()[0] as u32
    }

    /// The item that is the same node as the open set, or [`NONE`].
    pub fn twin(&self) -> u32 {
        self.item_of[self.shared.len()]
    }

    /// Where the set `back` places before the open one lies in `indices`. It is empty before the first.
    pub fn earlier(&self, back: usize) -> Range<usize> {
        self.shared.len().checked_sub(back).map_or(0..0, |set| self.entries(set as u32))
    }

    /// Adds an item to the open set. If `more` are to come, the latest sets that held it vote on them.
    pub fn push(&mut self, item: u32, more: bool) {
        let (set, entry) = (self.shared.len() as u32, self.indices.len() as u32);
        let mut at = core::mem::replace(&mut self.latest[item as usize], entry);
        self.indices.push(item);
        self.links.push((set, at));
        let (count, left) = (self.counts[item as usize], self.uses_left(item));
        self.uses.add(item, if left == 1 { -self.uses.get(item) } else { i32x4::from_array([-1, 0, 1, 1]) });
        if at == NONE {
            let used = self.latest[item as usize..].iter().take(64).take_while(|&&at| at != NONE);
            self.debut = item + used.count() as u32;
        }
        let position = entry - self.indptr[set as usize];
        if !more || position >= CALLERS {
            return;
        }
        if self.set_of[item as usize] < set {
            self.hear_neighbour(self.set_of[item as usize], item + 1);
        }
        // An item that is in many of the sets says little about any one of them.
        let voters = (count - left).min(VOTERS).min(1 + self.item_of.len() as u32 / count);
        let rarity = 1024.0 / (voters as f32 + count as f32 * 0.1);
        for _ in 0..voters {
            let (voter, next) = self.links[at as usize];
            let shared = &mut self.shared[voter as usize];
            *shared = (set, if shared.0 == set { shared.1 + 1 } else { 1 });
            let (shared, entries) = (shared.1, self.entries(voter));
            let likeness = shared as f32 / ((at - entries.start as u32 + position) as f32 * 0.5 + 2.0);
            let rare = (4.0 * rarity / (entries.len() as f32 + 2.0)) as i32 + 1;
            let alike = (1024.0 * likeness * likeness * likeness) as i32;
            self.vote(at as usize + 1..entries.end, [rare, alike, rarity as i32, 0]);
            at = next;
        }
    }

    /// Closes the open set, and opens the next.
    pub fn close(&mut self) {
        self.indptr.push(self.indices.len() as u32);
        self.shared.push((0, 0));
        self.votes.clear();
        for (window, change) in WINDOWS.into_iter().zip([[0, 0, -1, 0], [0, 0, 0, -1]]) {
            for &item in &self.indices[self.earlier(window + 1)] {
                if self.uses_left(item) > 0 {
                    self.uses.add(item, i32x4::from_array(change));
                }
            }
        }
        if self.twin() == NONE {
            return self.earlier(1).for_each(|entry| self.foretell(self.indices[entry] + 1));
        }
        let (mut at, mut heard) = (self.latest[self.twin() as usize], 0);
        while let Some(&(neighbour, next)) = self.links.get(at as usize) {
            self.foretell(self.item_of[neighbour as usize]);
            if heard < VOTERS {
                self.hear_neighbour(neighbour, 0);
            }
            (at, heard) = (next, heard + 1);
        }
    }

    fn entries(&self, set: u32) -> Range<usize> {
        self.indptr[set as usize] as usize..self.indptr[set as usize + 1] as usize
    }

    fn foretell(&mut self, item: u32) {
        if item != NONE && self.uses_left(item) > 0 {
            self.votes.add(item, i32x4::from_array([0, 0, 0, 1]));
        }
    }

    /// In a graph, a neighbour's neighbours are likely to close triangles.
    fn hear_neighbour(&mut self, neighbour: u32, first: u32) {
        let entries = self.entries(neighbour);
        let passed = self.indices[entries.clone()].partition_point(|&item| item < first);
        let rare = 1600 / (entries.len() + 2) + 1;
        self.vote(entries.start + passed..entries.end, [rare as i32, 20, 0, 0]);
    }

    /// Votes for the first few of these entries' items. The weight for nearness halves with each.
    fn vote(&mut self, entries: Range<usize>, [rare, alike, mut near, _]: [i32; 4]) {
        for &item in self.indices[entries].iter().take(BALLOT) {
            if self.uses_left(item) > 0 {
                self.votes.add(item, i32x4::from_array([rare, alike, near, 0]));
                near /= 2;
            }
        }
    }
}
