//! Seeded inputs, each made to favour or defeat some protocol.

use crate::Sets;
use crate::limits::{self, LimitError};
use crate::random::{self, Rng};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use rand::{RngExt, seq::SliceRandom};

/// The shape of a workload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(rename_all = "kebab-case")
)]
pub enum Shape {
    /// Every set is a random s of the n items.
    Uniform,
    /// As uniform, but the r-th item is drawn about 1/r as often as the first.
    Zipf,
    /// Each side draws from its own half of the items, except 16 sets a side that take 4 of 32 shared items.
    Needles,
    /// Each side draws from its own half, and n/2s of its sets tile the other's half.
    Crossed,
    /// Theorem 4's instance: √(kn/s) sets a side, dealt to n/s groups of items, so that about k pairs meet.
    Hard,
    /// As uniform, but a share of the sets is equal on both sides.
    Overlap,
}

impl Shape {
    /// All six.
    pub const ALL: [Self; 6] =
        [Self::Uniform, Self::Zipf, Self::Needles, Self::Crossed, Self::Hard, Self::Overlap];
}

/// A recipe for both sides' sets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, serde::Deserialize, tsify::Tsify), serde(default))]
pub struct Workload {
    /// Which kind of input.
    pub shape: Shape,
    /// Sets a side.
    pub m: u32,
    /// Items.
    pub n: u32,
    /// Items a set.
    pub s: u32,
    /// For `hard`: about how many pairs intersect.
    pub k: u64,
    /// For `overlap`: the share of sets, from 0 to 1, that both sides hold.
    pub overlap: f64,
    /// Chooses the sets. It has nothing to do with a protocol's seed.
    pub seed: u32,
}

impl Default for Workload {
    fn default() -> Self {
        Self { shape: Shape::Needles, m: 20_000, n: 256, s: 16, k: 10_000, overlap: 0.5, seed: 1 }
    }
}

/// No input has these sizes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum WorkloadError {
    #[error("with s = {s}, this workload needs n of at least {least}; raise n or lower s")]
    TooFewItems { s: u32, least: u64 },
    #[error("s must be at least 1")]
    EmptySets,
    #[error("overlap must lie between 0 and 1")]
    Overlap,
    #[error(transparent)]
    Limit(#[from] LimitError),
}

const NEEDLES: u32 = 16;
const SHARED_ITEMS: u32 = 32;
const SHARED_PER_NEEDLE: u32 = 4;

impl Workload {
    /// Alice's sets and Bob's.
    pub fn generate(&self) -> Result<[Sets; 2], WorkloadError> {
        self.check()?;
        let Self { m, n, s, .. } = *self;
        let mut draw =
            Draw { rng: random::stream(self.seed.into(), "workload"), taken: vec![false; n as usize] };
        Ok(match self.shape {
            Shape::Uniform => [0, 1].map(|_| draw.sets(m, n, |draw, _, set| draw.uniform(s, 0..n, set))),
            Shape::Zipf => [0, 1].map(|_| draw.sets(m, n, |draw, _, set| draw.zipf(s, n, set))),
            Shape::Needles => [0, 1].map(|side| self.needles(&mut draw, side)),
            Shape::Crossed => [0, 1].map(|side| self.crossed(&mut draw, side)),
            Shape::Hard => self.hard(&mut draw),
            Shape::Overlap => self.overlapping(&mut draw),
        })
    }

    fn check(&self) -> Result<(), WorkloadError> {
        let (m, n, s) = (u64::from(self.m), u64::from(self.n), u64::from(self.s));
        let least = match self.shape {
            Shape::Needles => 2 * s + u64::from(SHARED_ITEMS),
            Shape::Crossed => 2 * s,
            _ => s,
        };
        if s == 0 {
            Err(WorkloadError::EmptySets)
        } else if n < least {
            Err(WorkloadError::TooFewItems { s: self.s, least })
        } else if !(0.0..=1.0).contains(&self.overlap) {
            Err(WorkloadError::Overlap)
        } else {
            Ok(limits::check_side(m, n, m * s)?)
        }
    }

    fn needles(&self, draw: &mut Draw, side: u32) -> Sets {
        let private = self.n - SHARED_ITEMS;
        let needles = draw.places(NEEDLES, self.m);
        draw.sets(self.m, self.n, |draw, index, set| {
            let shared = if needles.contains(&index) { SHARED_PER_NEEDLE.min(self.s) } else { 0 };
            draw.uniform(self.s - shared, half(private, side), set);
            draw.uniform(shared, private..self.n, set);
        })
    }

    fn crossed(&self, draw: &mut Draw, side: u32) -> Sets {
        let theirs = half(self.n, 1 - side);
        let tiles = draw.places((theirs.len() as u32).div_ceil(self.s), self.m);
        draw.sets(self.m, self.n, |draw, index, set| match tiles.binary_search(&index) {
            Ok(tile) => set.extend(theirs.clone().skip(tile * self.s as usize).take(self.s as usize)),
            Err(_) => draw.uniform(self.s, half(self.n, side), set),
        })
    }

    /// Each diagonal pair is a set-intersection instance on its group: a quarter of the items a side,
    /// sharing one item or none on the toss of a coin.
    fn hard(&self, draw: &mut Draw) -> [Sets; 2] {
        let groups = self.n / self.s;
        let instances = self.k.saturating_mul(groups.into()).isqrt();
        let weight = (self.s as usize / 4).max(1);
        let mut sides = [Sets::new(self.n), Sets::new(self.n)];
        for index in 0..self.m {
            let mut halves = [Vec::new(), Vec::new()];
            if u64::from(index) < instances {
                let first = index % groups * self.s;
                let mut items: Vec<u32> = (first..first + self.s).collect();
                items.shuffle(&mut draw.rng);
                let start = weight - usize::from(draw.rng.random::<bool>());
                halves = [items[..weight].to_vec(), items.into_iter().skip(start).take(weight).collect()];
            }
            for (sets, mut set) in sides.iter_mut().zip(halves) {
                set.sort_unstable();
                sets.push(set);
            }
        }
        sides
    }

    fn overlapping(&self, draw: &mut Draw) -> [Sets; 2] {
        let Self { m, n, s, .. } = *self;
        let alice = draw.sets(m, n, |draw, _, set| draw.uniform(s, 0..n, set));
        let copied = libm::round(self.overlap * f64::from(m)) as usize;
        let mut sources: Vec<Option<u32>> = (0..m).map(Some).collect();
        sources.shuffle(&mut draw.rng);
        sources[copied..].fill(None);
        sources.shuffle(&mut draw.rng);
        let bob = draw.sets(m, n, |draw, index, set| match sources[index as usize] {
            Some(source) => set.extend(alice.get(source)),
            None => draw.uniform(s, 0..n, set),
        });
        [alice, bob]
    }
}

fn half(items: u32, side: u32) -> Range<u32> {
    if side == 0 { 0..items / 2 } else { items / 2..items }
}

struct Draw {
    rng: Rng,
    /// All false between draws.
    taken: Vec<bool>,
}

impl Draw {
    fn sets(
        &mut self,
        count: u32,
        universe: u32,
        mut fill: impl FnMut(&mut Self, u32, &mut Vec<u32>),
    ) -> Sets {
        let (mut sets, mut set) = (Sets::new(universe), Vec::new());
        for index in 0..count {
            fill(self, index, &mut set);
            set.sort_unstable();
            sets.push(set.drain(..));
        }
        sets
    }

    /// Adds `size` distinct items from `range`, by Floyd's method.
    fn uniform(&mut self, size: u32, range: Range<u32>, set: &mut Vec<u32>) {
        for top in range.end - size..range.end {
            let item = self.rng.random_range(range.start..top + 1);
            let item = if self.taken[item as usize] { top } else { item };
            self.taken[item as usize] = true;
            set.push(item);
        }
        self.release(set);
    }

    /// Adds `size` distinct items whose logarithms are uniform. After a few repeats the draw turns
    /// uniform, so that a set of nearly all the items does not wait for the rarest.
    fn zipf(&mut self, size: u32, universe: u32, set: &mut Vec<u32>) {
        let log_range = libm::log(f64::from(universe) + 1.0);
        let mut repeats = 0;
        while set.len() < size as usize {
            let item = match repeats {
                0..16 => (libm::exp(self.rng.random::<f64>() * log_range) as u32).min(universe) - 1,
                _ => self.rng.random_range(0..universe),
            };
            repeats += 1;
            if !core::mem::replace(&mut self.taken[item as usize], true) {
                set.push(item);
                repeats = 0;
            }
        }
        self.release(set);
    }

    fn release(&mut self, set: &[u32]) {
        set.iter().for_each(|&item| self.taken[item as usize] = false);
    }

    /// Up to `count` distinct places in a list of `length`, ascending.
    fn places(&mut self, count: u32, length: u32) -> Vec<u32> {
        self.taken.resize(self.taken.len().max(length as usize), false);
        let mut places = Vec::new();
        self.uniform(count.min(length), 0..length, &mut places);
        places.sort_unstable();
        places
    }
}
