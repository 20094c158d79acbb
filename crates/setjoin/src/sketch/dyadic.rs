//! Sparse recovery without a scan of every coordinate (the paper's Lemma 7).

use super::{CountSketch, Entry, Linear, SketchError, check_cells, for_each_nonzero, halvings, median};
use crate::random;
use alloc::{vec, vec::Vec};

/// A Count-Sketch of the sums over each level of dyadic intervals, for vectors with no negative value.
///
/// Node v at height h is the interval of coordinates whose number, shifted right by h, is v. The cells start
/// with the sums at the lowest height that has no more nodes than a Count-Sketch has cells, stored as they
/// are. One Count-Sketch follows for each lower height, down to the leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dyadic {
    length: u32,
    top_nodes: usize,
    /// From the highest down to the leaves.
    levels: Vec<CountSketch>,
    level_cells: usize,
    rows: usize,
}

impl Dyadic {
    /// Recovers a vector of `length` coordinates, `kappa` of them non-zero, except with probability `delta`.
    pub fn new(length: u32, kappa: u32, delta: f64, seed: u64) -> Result<Self, SketchError> {
        // At most 2κ nodes are probed at each of at most 32 heights. Each has a bucket to itself in a row
        // with chance 1/2, and one such row is enough.
        let rows = libm::ceil(halvings(64.0 * f64::from(kappa), delta)?) as u32;
        Self::with_shape(length, rows, kappa.max(1).saturating_mul(4), seed)
    }

    /// A small sketch for callers that can afford a failure: three rows of 2κ/3 + 4 buckets. It recovers
    /// about 99 in 100 vectors of `kappa`/2 non-zeros, and 19 in 20 of `kappa`.
    pub fn lean(length: u32, kappa: u32, seed: u64) -> Result<Self, SketchError> {
        Self::with_shape(length, 3, kappa - kappa / 3 + 4, seed)
    }

    /// A sketch whose Count-Sketches have a chosen size, with no promise.
    pub fn with_shape(length: u32, rows: u32, buckets: u32, seed: u64) -> Result<Self, SketchError> {
        let shape = CountSketch::with_shape(rows, buckets, seed)?;
        Self::stacked(length, shape, shape.cells())
    }

    /// Count-Sketches like `shape` at every height with more than `most_stored` nodes.
    pub(super) fn stacked(length: u32, shape: CountSketch, most_stored: usize) -> Result<Self, SketchError> {
        let (mut top_nodes, mut levels) = (length.max(1) as usize, Vec::new());
        while top_nodes > most_stored {
            top_nodes = top_nodes.div_ceil(2);
            levels.push(CountSketch { seed: random::hash(shape.seed, levels.len() as u64), ..shape });
        }
        check_cells(top_nodes as u64 + levels.len() as u64 * shape.cells() as u64)?;
        levels.reverse();
        Ok(Self { length, top_nodes, levels, level_cells: shape.cells(), rows: shape.reach() })
    }

    /// The height of the sums that are stored as they are, which is also the number of Count-Sketches.
    pub fn height(&self) -> u32 {
        self.levels.len() as u32
    }

    /// Each Count-Sketch from the highest down, with its height and its first cell.
    #[inline]
    fn levels(&self) -> impl Iterator<Item = (&CountSketch, u32, usize)> {
        let place =
            |(at, level)| (level, self.height() - 1 - at as u32, self.top_nodes + at * self.level_cells);
        self.levels.iter().enumerate().map(place)
    }
}

impl Linear for Dyadic {
    fn cells(&self) -> usize {
        self.top_nodes + self.levels.len() * self.level_cells
    }

    fn reach(&self) -> usize {
        1 + self.levels.len() * self.rows
    }

    #[inline]
    fn spread(&self, coordinate: u32, mut put: impl FnMut(usize, i32)) {
        assert!(coordinate < self.length, "the coordinate is past the end of the vector");
        put(coordinate.unbounded_shr(self.height()) as usize, 1);
        for (level, height, start) in self.levels() {
            level.spread(coordinate >> height, |cell, sign| put(start + cell, sign));
        }
    }
}

/// What the descent read for one interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Probe {
    /// The interval's number at its height.
    pub node: u32,
    /// The sum over the interval.
    pub value: i32,
    /// Whether the value was deduced. If not, it is the median of buckets shared with other unknown sums.
    pub solved: bool,
}

/// Recovers vectors from their [`Dyadic`] sketches, reusing its memory from one to the next.
///
/// Only the halves of non-zero intervals can be non-zero, so each height has few unknowns. A bucket that
/// holds just one gives its value, and so the other half's; taking those out of every row frees more buckets.
pub struct Recovery<'a> {
    dyadic: &'a Dyadic,
    /// The open intervals of the height above. Probes 2i and 2i + 1 are the halves of the i-th.
    parents: Vec<Probe>,
    probes: Vec<Probe>,
    /// For each probe and row, its bucket and sign.
    places: Vec<(u32, i32)>,
    /// All default between heights.
    buckets: Vec<Bucket>,
    ready: Vec<u32>,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Default)]
struct Bucket {
    unknowns: u32,
    /// The XOR of the unknowns' positions in `places`, which names the last one left.
    places: u32,
    /// What the solved probes add to the cell.
    explained: i32,
}

impl<'a> Recovery<'a> {
    /// Ready for any number of sketches from `dyadic`.
    pub fn new(dyadic: &'a Dyadic) -> Self {
        let buckets = vec![Bucket::default(); if dyadic.height() > 0 { dyadic.level_cells } else { 0 }];
        Self {
            dyadic,
            buckets,
            parents: Vec::new(),
            probes: Vec::new(),
            places: Vec::new(),
            ready: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// The non-zero entries last recovered, ascending.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Fills [`Recovery::entries`]. If it returns true they were all deduced, and are exactly the vector;
    /// if false, they are a guess.
    pub fn recover(&mut self, cells: &[i32]) -> bool {
        self.trace(cells, &mut |_| {})
    }

    /// As [`Recovery::recover`], and shows `watch` the probes at each height below the top.
    pub fn trace(&mut self, cells: &[i32], watch: &mut dyn FnMut(&[Probe])) -> bool {
        let dyadic = self.dyadic;
        let mut complete = true;
        self.parents.clear();
        for_each_nonzero(&cells[..dyadic.top_nodes], |node, value| {
            self.parents.push(Probe { node, value, solved: true });
        });
        for (level, height, start) in dyadic.levels() {
            let halves = self.parents.iter().flat_map(|parent| [2 * parent.node, 2 * parent.node + 1]);
            self.probes.clear();
            self.probes.extend(halves.map(|node| Probe { node, value: 0, solved: false }));
            self.solve(level, &cells[start..][..dyadic.level_cells]);
            watch(&self.probes);

            // An unsolved interval stays open, since the next height may solve its halves.
            let open = self.probes.iter().filter(|probe| probe.value != 0 || !probe.solved);
            self.parents.clear();
            self.parents.extend(open.filter(|probe| probe.node <= (dyadic.length - 1) >> height));
            complete &= self.parents.len() <= dyadic.level_cells;
            self.parents.truncate(dyadic.level_cells);
        }
        self.entries.clear();
        self.entries
            .extend(self.parents.iter().map(|leaf| (leaf.node, leaf.value)).filter(|entry| entry.1 != 0));
        complete && self.parents.iter().all(|leaf| leaf.solved)
    }

    fn solve(&mut self, level: &CountSketch, cells: &[i32]) {
        let Self { parents, probes, places, buckets, ready, .. } = self;
        let rows = level.reach();
        places.clear();
        for probe in probes.iter() {
            level.spread(probe.node, |cell, sign| {
                buckets[cell].unknowns += 1;
                buckets[cell].places ^= places.len() as u32;
                places.push((cell as u32, sign));
            });
        }
        let read = |buckets: &[Bucket], (cell, sign): (u32, i32)| {
            cells[cell as usize].wrapping_sub(buckets[cell as usize].explained).wrapping_mul(sign)
        };

        ready.extend(places.iter().map(|place| place.0).filter(|&cell| buckets[cell as usize].unknowns == 1));
        while let Some(cell) = ready.pop() {
            let Bucket { unknowns: 1, places: place, .. } = buckets[cell as usize] else { continue };
            let (at, value) = (place as usize / rows, read(buckets, places[place as usize]));
            let parent = parents[at / 2];
            let halves = [(at, value), (at ^ 1, parent.value.wrapping_sub(value))];
            for &(at, value) in &halves[..1 + usize::from(parent.solved)] {
                (probes[at].value, probes[at].solved) = (value, true);
                for (place, &(cell, sign)) in (at as u32 * rows as u32..).zip(&places[at * rows..][..rows]) {
                    let bucket = &mut buckets[cell as usize];
                    bucket.unknowns -= 1;
                    bucket.places ^= place;
                    bucket.explained = bucket.explained.wrapping_add(value.wrapping_mul(sign));
                    if bucket.unknowns == 1 {
                        ready.push(cell);
                    }
                }
            }
        }

        for (probe, places) in probes.iter_mut().zip(places.chunks(rows)).filter(|(probe, _)| !probe.solved) {
            probe.value = median(&places.iter().map(|&place| read(buckets, place)).collect::<Vec<_>>());
        }
        places.iter().for_each(|&(cell, _)| buckets[cell as usize] = Bucket::default());
    }
}
