//! The product by sketches (the paper's Theorem 13). Column `j` of P·Q is the sum of the columns of P that
//! column `j` of Q names, so its sketch is the sum of their sketches.

use super::product::check_shapes;
use super::{Matrix, MatrixError, Multiplier, Sorter, check_listed, count};
use crate::Sets;
use crate::limits::MAX_RESULTS;
use crate::sketch::{Columns, Dyadic, L0, Linear, Recovery, SketchError, Unions};
use alloc::{vec, vec::Vec};

/// About how many cells of S·P are held at once.
const BATCH_CELLS: usize = 4 << 20;

/// How a product by sketches went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct ColumnSplit {
    /// The estimate of the product's size, k̃.
    pub estimate: u64,
    /// The columns estimated above √k̃, which were multiplied out. Ascending.
    pub heavy: Vec<u32>,
    /// How many light columns were recovered from their sketches. Empty columns are not counted.
    pub recovered: u32,
    /// How many light columns could not be recovered, and were multiplied out instead.
    pub redone: u32,
    /// Sketch cells added to, intervals probed, and the [`Multiplier::steps`] of the other columns.
    pub steps: u64,
}

/// The Boolean product P·Q, in time Õ(k + √k·(nnz P + nnz Q)) for k entries. The seed can change the
/// time taken but never the product, since a recovery says whether it is exact.
///
/// ```
/// use setjoin::{Sets, matrix};
///
/// let path = Sets::from_rows(3, [vec![1], vec![2], vec![]])?;
/// let (two_steps, split) = matrix::multiply_by_sketch(&path, &path, 7)?;
/// assert!(two_steps.has(0, 2));
/// assert_eq!(split.recovered, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn multiply_by_sketch(p: &Sets, q: &Sets, seed: u64) -> Result<(Matrix, ColumnSplit), MatrixError> {
    check_shapes(p, q)?;
    let (holders, columns) = (&p.transpose(), &q.transpose());
    let mut split = ColumnSplit::default();

    // 1. Estimate the size of each column from its ℓ0 sketch.
    let l0 = L0::coarse(p.len(), seed);
    let mut sizes: Vec<u32> = Vec::with_capacity(columns.len() as usize);
    while sizes.len() < columns.len() as usize {
        let batch = Batch::new(&l0, holders, columns, sizes.len() as u32, &|_| true);
        let sketches = Columns::new(&l0, &batch.holders, 0)?;
        let mut unions = Unions::new(&l0, &sketches);
        sizes.extend(batch.columns.iter().map(|items| libm::ceil(unions.estimate(items)) as u32));
        split.steps += batch.steps(l0.reach(), &sketches);
    }
    split.estimate = sizes.iter().map(|&size| u64::from(size)).sum();
    if split.estimate > MAX_RESULTS / 4 {
        check_listed(count(p, q)?)?;
    }

    // 2. Columns above √k̃ are heavy. The sketch has room for twice the largest of the others.
    let threshold = split.estimate.isqrt() as u32;
    let kappa = 2 * sizes.iter().copied().filter(|&size| size <= threshold).max().unwrap_or(0);
    let dyadic = Dyadic::lean(p.len(), kappa, seed)?;
    let is_light = |column: u32| (1..=threshold).contains(&sizes[column as usize]);

    // 3. Recover the light columns by descending the dyadic intervals, and multiply out the rest.
    let (mut recovery, mut cells) = (Recovery::new(&dyadic), vec![0; dyadic.cells()]);
    let (mut direct, mut sorter, mut product) =
        (Multiplier::new(holders), Sorter::default(), Sets::new(p.len()));
    while product.len() < columns.len() {
        let batch = Batch::new(&dyadic, holders, columns, product.len(), &is_light);
        let sketches = Columns::new(&dyadic, &batch.holders, 0)?;
        split.steps += batch.steps(dyadic.reach(), &sketches);
        for (column, items) in (product.len()..).zip(batch.columns.iter()) {
            if is_light(column) {
                sketches.add_to(&mut cells, items, 1);
                let exact = recovery.trace(&cells, &mut |probes| split.steps += probes.len() as u64);
                sketches.clear(&mut cells, items);
                if exact {
                    split.recovered += 1;
                    product.push(recovery.entries().iter().map(|&(row, _)| row));
                    continue;
                }
                split.redone += 1;
            } else if sizes[column as usize] > 0 {
                split.heavy.push(column);
            }
            product.push(sorter.sort(direct.row(columns.get(column))).iter().copied());
        }
    }
    split.steps += direct.steps();
    Ok((Matrix::from_sets(&product.transpose())?, split))
}

/// A run of columns of Q, short enough that the sketches of the items they name fit in memory together.
struct Batch {
    /// For each of those items, the rows of P that hold it.
    holders: Sets,
    /// Each column's items, as places in `holders`. A column that is not wanted has none.
    columns: Sets,
}

impl Batch {
    fn new(
        sketch: &impl Linear,
        holders: &Sets,
        columns: &Sets,
        first: u32,
        wanted: &dyn Fn(u32) -> bool,
    ) -> Self {
        let mut places = vec![u32::MAX; holders.len() as usize];
        let mut batch = Self { holders: Sets::new(holders.universe()), columns: Sets::new(holders.len()) };
        let (mut cells, mut column) = (0, Vec::new());
        for index in first..columns.len() {
            for &item in if wanted(index) { columns.get(index) } else { &[] } {
                if places[item as usize] == u32::MAX {
                    places[item as usize] = batch.holders.len();
                    batch.holders.push(holders.get(item).iter().copied());
                    cells += sketch.cells().min(holders.get(item).len() * sketch.reach());
                }
                column.push(places[item as usize]);
            }
            column.sort_unstable();
            batch.columns.push(column.drain(..));
            if cells > BATCH_CELLS {
                break;
            }
        }
        batch
    }

    /// The cells added to in making the items' sketches, and then in summing them for each column.
    fn steps(&self, reach: usize, sketches: &Columns) -> u64 {
        let summed = self.columns.indices().iter().map(|&item| sketches.pattern().get(item).len() as u64);
        self.holders.entries() as u64 * reach as u64 + summed.sum::<u64>()
    }
}

impl From<SketchError> for MatrixError {
    fn from(_: SketchError) -> Self {
        Self::SketchTooLarge
    }
}
