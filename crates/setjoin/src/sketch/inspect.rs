//! Every sketch of one short vector, laid open for a student.

use super::{CountSketch, Dyadic, Entry, L0, Linear, Probe, Recovery, SketchError, check_cells, merge};
use alloc::{vec, vec::Vec};

/// Two short vectors whose sum is sketched, and the sizes of the sketches.
pub struct Experiment<'a> {
    /// One value a coordinate.
    pub x: &'a [u8],
    /// A second vector, which may be empty.
    pub y: &'a [u8],
    /// Rows of each Count-Sketch.
    pub rows: u32,
    /// Buckets in each of those rows.
    pub buckets: u32,
    /// Buckets in each level of the ℓ0 sketch.
    pub width: u32,
    /// Ones that follow the vector, for the ℓ0 sketch only.
    pub extra: u32,
    /// Chooses the hash functions.
    pub seed: u64,
}

/// What one row of a Count-Sketch says about a coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
#[allow(missing_docs)]
pub struct Vote {
    pub cell: u32,
    pub sign: i32,
    /// The cell's content times the sign.
    pub value: i32,
}

/// The outcome of an [`Experiment`].
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
pub struct Inspection {
    /// The vector x + y.
    pub sum: Vec<i32>,
    /// The Count-Sketch of x.
    pub x_cells: Vec<i32>,
    /// The Count-Sketch of y.
    pub y_cells: Vec<i32>,
    /// Those two, added.
    pub cells: Vec<i32>,
    /// Whether that equals the sketch made from x + y itself.
    pub linear: bool,
    /// For each coordinate, one vote a row.
    pub votes: Vec<Vec<Vote>>,
    /// Each coordinate's median vote.
    pub medians: Vec<i32>,
    /// The probes of the dyadic descent, from the root to the leaves.
    pub descent: Vec<Vec<Probe>>,
    /// The vector that the descent ends with.
    pub descended: Vec<i32>,
    /// With how many of 100 other seeds the medians are exact.
    pub medians_exact: u32,
    /// With how many of them the descent is.
    pub descents_exact: u32,
    /// How many cells would recover as many non-zeros among a million coordinates, 99 times in 100.
    pub cells_at_scale: u32,
    /// The ℓ0 sketch, level after level.
    pub l0_cells: Vec<i32>,
    /// Each coordinate's cell in it.
    pub l0_places: Vec<u32>,
    /// Its estimate of the number of non-zeros.
    pub estimate: f64,
}

/// The ℓ0 sketch has levels for this many non-zeros, so that its shape stays put while `extra` moves.
const L0_LENGTH: u32 = 100_000;
const TRIALS: u32 = 100;

impl Experiment<'_> {
    /// Builds the sketches and recovers what they allow.
    pub fn inspect(&self) -> Result<Inspection, SketchError> {
        let length = self.x.len().max(self.y.len()).max(1) as u32;
        check_cells(u64::from(length) * u64::from(self.rows) * u64::from(TRIALS))?;
        check_cells(u64::from(self.extra) + 1)?;
        let (x, y) = (entries(self.x), entries(self.y));
        let sum = dense(&[&x[..], &y].concat(), length);
        let vector = entries(&sum);

        let matrix = CountSketch::with_shape(self.rows, self.buckets, self.seed)?;
        let mut seen =
            Inspection { x_cells: matrix.sketch(&x), y_cells: matrix.sketch(&y), ..Default::default() };
        seen.cells = seen.x_cells.clone();
        merge(&mut seen.cells, &seen.y_cells, 1);
        seen.linear = seen.cells == matrix.sketch(&vector);
        seen.medians = dense(&matrix.recover(&seen.cells, length), length);
        seen.cells_at_scale = CountSketch::new(1_000_000, vector.len() as u32, 0.01, 0)?.cells() as u32;

        seen.descent.push(vec![Probe { node: 0, value: sum.iter().sum(), solved: true }]);
        let descended = descend(matrix, &vector, length, &mut |probes| seen.descent.push(probes.into()))?;
        seen.descended = dense(&descended, length);

        for trial in 1..=TRIALS {
            let other =
                CountSketch::with_shape(self.rows, self.buckets, self.seed.wrapping_add(trial.into()))?;
            seen.medians_exact += u32::from(other.recover(&other.sketch(&vector), length) == vector);
            seen.descents_exact += u32::from(descend(other, &vector, length, &mut |_| {})? == vector);
        }

        let l0 = L0::with_shape(L0_LENGTH.max(self.extra), 1, self.width, self.seed)?;
        seen.l0_cells = l0.sketch(&vector);
        (length..length + self.extra).for_each(|coordinate| l0.add(&mut seen.l0_cells, coordinate, 1));
        seen.estimate = l0.estimate(&seen.l0_cells);

        for coordinate in 0..length {
            let mut votes = Vec::new();
            matrix.spread(coordinate, |cell, sign| {
                votes.push(Vote { cell: cell as u32, sign, value: seen.cells[cell] * sign });
            });
            seen.votes.push(votes);
            l0.spread(coordinate, |cell, _| seen.l0_places.push(cell as u32));
        }
        Ok(Inspection { sum, ..seen })
    }
}

/// Recovers `vector` as the paper does, from a Count-Sketch at every height below the root.
fn descend(
    shape: CountSketch,
    vector: &[Entry],
    length: u32,
    watch: &mut dyn FnMut(&[Probe]),
) -> Result<Vec<Entry>, SketchError> {
    let dyadic = Dyadic::stacked(length, shape, 1)?;
    let mut recovery = Recovery::new(&dyadic);
    recovery.trace(&dyadic.sketch(vector), watch);
    Ok(recovery.entries().into())
}

fn entries(values: &[impl Copy + Into<i32>]) -> Vec<Entry> {
    (0..).zip(values.iter().map(|&value| value.into())).filter(|&(_, value)| value != 0).collect()
}

fn dense(entries: &[Entry], length: u32) -> Vec<i32> {
    let mut values = vec![0; length as usize];
    entries.iter().for_each(|&(coordinate, value)| values[coordinate as usize] += value);
    values
}
