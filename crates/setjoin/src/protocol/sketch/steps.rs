//! The local steps of Algorithm 1. They are linear in the sketched sets, so any number of parties can share them.
//!
//! The sketched sets are the rows of the product, and each set on the other side makes one column.

use crate::Sets;
use crate::limits::{MAX_ITEMS, MAX_SETS};
use crate::sketch::{Columns, Dyadic, Entry, Fingerprint, L0, Linear, Recovery, SketchError, Unions, merge};
use crate::wire::{Reader, WireError, Writer};
use alloc::{vec, vec::Vec};

/// The sketched sets, as those who receive the sketches know them.
#[derive(Clone, Copy)]
pub(crate) struct Rows {
    pub count: u32,
    /// Whether an entry of the product is |B \ A| in place of |A ∩ B| (Remark 2).
    pub complemented: bool,
}

/// For each set, about how many non-zeros its column has. Exactly the empty columns get 0.
pub(crate) fn estimate_columns(l0: &L0, columns: &Columns, rows: Rows, sets: &Sets) -> Vec<f64> {
    let (mut unions, mut sums) = (Unions::new(l0, columns), Sums::new(l0, columns, rows));
    let estimate = |set| if rows.complemented { l0.estimate(sums.of(set)) } else { unions.estimate(set) };
    sets.iter().map(estimate).map(|estimate| estimate.min(rows.count.into())).collect()
}

/// What the size of the Count-Sketch depends on.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    /// The estimated number of non-zeros in the product: the paper's k̃.
    pub estimate: u64,
    /// The largest set that makes a column: the paper's s.
    pub largest: u32,
    pub items: u32,
}

impl Plan {
    /// Algorithm 1's first branch, s·k̃ < n: so few columns are non-empty that all can be heavy.
    pub fn is_sparse(&self) -> bool {
        self.estimate.saturating_mul(self.largest.into()) < self.items.max(1).into()
    }

    /// A column whose estimate exceeds this is heavy.
    pub fn threshold(&self) -> f64 {
        let squared = f64::from(self.largest) * self.estimate as f64 / f64::from(self.items);
        if self.is_sparse() { 0.0 } else { libm::sqrt(squared) }
    }

    /// The most non-zeros in a light column, if its estimate is at least half the truth.
    pub fn kappa(&self, rows: u32) -> u32 {
        (libm::ceil(2.0 * self.threshold()) as u32).min(rows)
    }

    pub fn write(&self, message: &mut Writer) {
        message.field("estimated pairs").number(self.estimate);
        message.field("largest set").number(self.largest.into());
    }

    pub fn read(message: &mut Reader, items: u32) -> Result<Self, WireError> {
        Ok(Self { estimate: message.number()?, largest: message.number_up_to(items)?, items })
    }
}

/// The random matrices that light columns are recovered and checked with.
pub(crate) struct Matrices {
    dyadic: Dyadic,
    /// None when starved.
    fingerprint: Option<Fingerprint>,
}

impl Matrices {
    /// Lets a wrong column through with probability at most `delta`, over all columns and items.
    pub fn new(plan: &Plan, rows: u32, delta: f64, seed: u64) -> Result<Self, SketchError> {
        // A check is made for each column, or for each item. Several parties may each have a full side.
        let checks = MAX_ITEMS.max(8 * MAX_SETS);
        let fingerprint = Some(Fingerprint::new(checks, plan.largest, delta, seed)?);
        Ok(Self { dyadic: Dyadic::lean(rows, plan.kappa(rows), seed)?, fingerprint })
    }

    /// Far too small, and with no check.
    pub fn starved(plan: &Plan, rows: u32, seed: u64) -> Result<Self, SketchError> {
        Ok(Self { dyadic: Dyadic::with_shape(rows, 1, plan.kappa(rows) / 8 + 2, seed)?, fingerprint: None })
    }

    /// About how many cells the Count-Sketches of these holders fill, without building them.
    pub fn filled_cells(&self, holders: &Sets) -> u64 {
        let (reach, cells) = (self.dyadic.reach() as u64, self.dyadic.cells() as u64);
        holders.sizes().map(|sets| (u64::from(sets) * reach).min(cells)).sum()
    }

    /// Sketches each item's holders, numbering the sets from `first`.
    pub fn sketch(&self, holders: &Sets, first: u32) -> Result<Sketches, SketchError> {
        let prints = self.fingerprint.map(|fingerprint| Columns::new(&fingerprint, holders, first));
        Ok(Sketches { counts: Columns::new(&self.dyadic, holders, first)?, prints: prints.transpose()? })
    }

    /// Reads [`Sketches::write`].
    pub fn read(&self, message: &mut Reader, items: u32) -> Result<Sketches, WireError> {
        let counts = Columns::read(message, items, self.dyadic.cells())?;
        let prints = self.fingerprint.map(|fingerprint| Columns::read(message, items, fingerprint.cells()));
        Ok(Sketches { counts, prints: prints.transpose()? })
    }
}

/// Each item's Count-Sketch and fingerprint.
pub(crate) struct Sketches {
    pub counts: Columns,
    pub prints: Option<Columns>,
}

impl Sketches {
    pub fn write(&self, message: &mut Writer) {
        self.counts.write(message, ["non-zero cells", "cell values"]);
        if let Some(prints) = &self.prints {
            prints.write(message, ["items in use", "fingerprints"]);
        }
    }
}

/// Recovers columns of the product from their sketches, and checks them.
pub(crate) struct Decoder<'a> {
    recovery: Recovery<'a>,
    counts: Sums<'a>,
    check: Option<(Fingerprint, Sums<'a>)>,
}

impl<'a> Decoder<'a> {
    pub fn new(matrices: &'a Matrices, sketches: &'a Sketches, rows: Rows) -> Self {
        let check = matrices.fingerprint.zip(sketches.prints.as_ref());
        Self {
            recovery: Recovery::new(&matrices.dyadic),
            counts: Sums::new(&matrices.dyadic, &sketches.counts, rows),
            check: check.map(|(fingerprint, prints)| (fingerprint, Sums::new(&fingerprint, prints, rows))),
        }
    }

    /// The non-zero entries of one set's column, ascending, or None if they fail the check.
    pub fn column(&mut self, set: &[u32]) -> Option<&[Entry]> {
        self.recovery.recover(self.counts.of(set));
        let entries = self.recovery.entries();
        let Some((fingerprint, prints)) = &mut self.check else { return Some(entries) };
        let possible = entries.iter().all(|&(_, value)| (1..=set.len() as i32).contains(&value));
        (possible && fingerprint.sketch(entries) == prints.of(set)).then_some(entries)
    }
}

/// The sketches of columns, from the sketches of items.
struct Sums<'a> {
    columns: &'a Columns,
    /// The sketch of the all-ones vector, if the rows are complemented: S·(1 − P) = S·1 − S·P.
    ones: Option<Vec<i32>>,
    cells: Vec<i32>,
}

impl<'a> Sums<'a> {
    fn new(matrix: &impl Linear, columns: &'a Columns, rows: Rows) -> Self {
        let cells = vec![0; matrix.cells()];
        let mut ones = rows.complemented.then(|| cells.clone());
        if let Some(ones) = &mut ones {
            (0..rows.count).for_each(|row| matrix.add(ones, row, 1));
        }
        Self { columns, ones, cells }
    }

    fn of(&mut self, set: &[u32]) -> &[i32] {
        self.cells.fill(0);
        self.columns.add_to(&mut self.cells, set, if self.ones.is_some() { -1 } else { 1 });
        if let Some(ones) = &self.ones {
            merge(&mut self.cells, ones, set.len() as i32);
        }
        &self.cells
    }
}
