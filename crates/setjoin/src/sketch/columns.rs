//! One sketch for each item, stored and sent sparsely.

use super::{Linear, MAX_CELLS, SketchError, for_each_nonzero};
use crate::Sets;
use crate::wire::{Reader, WireError, Writer};
use alloc::{vec, vec::Vec};
use core::mem;

/// The product S·P, where row i of P is a set: for each item, the sketch of which sets hold it.
///
/// Summed over the items of a set B, they give the sketch of the vector of |Aᵢ ∩ B|.
///
/// ```
/// use setjoin::{Sets, sketch::{Columns, Dyadic, Linear}};
///
/// let sets = Sets::from_rows(3, [vec![0, 1], vec![2], vec![1]])?;
/// let dyadic = Dyadic::lean(sets.len(), 2, 7)?;
/// let columns = Columns::new(&dyadic, &sets.transpose(), 0)?;
/// let mut cells = vec![0; dyadic.cells()];
/// columns.add_to(&mut cells, &[0, 1], 1);
/// assert_eq!(cells, dyadic.sketch(&[(0, 2), (2, 1)]));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    pattern: Sets,
    /// In the order of the pattern's indices.
    values: Vec<i32>,
}

/// Neighbouring values are alike in size, so this many share one size class on the wire.
const RUN: usize = 16;
const CLASSES: usize = 33;

impl Columns {
    /// Sketches each item's `holders` (a list of sets, transposed), numbering the sets from `first`.
    pub fn new(matrix: &impl Linear, holders: &Sets, first: u32) -> Result<Self, SketchError> {
        let mut builder = Builder::new(matrix.cells());
        for sets in holders.iter() {
            let sparse = sets.len().saturating_mul(matrix.reach()) < matrix.cells() / 32;
            for &set in sets {
                matrix.add(&mut builder.cells, first + set, 1);
                if sparse {
                    matrix.spread(first + set, |cell, _| builder.touched.push(cell as u32));
                }
            }
            builder.finish_column(sparse || sets.is_empty())?;
        }
        Ok(builder.columns)
    }

    /// For each item, its non-zero cells.
    pub fn pattern(&self) -> &Sets {
        &self.pattern
    }

    /// One item's non-zero cells, and their values.
    #[inline]
    pub fn get(&self, item: u32) -> (&[u32], &[i32]) {
        let cells = self.pattern.get(item);
        (cells, &self.values[self.pattern.indptr()[item as usize] as usize..][..cells.len()])
    }

    /// Adds each item's sketch to `cells`, `times` over.
    pub fn add_to(&self, cells: &mut [i32], items: &[u32], times: i32) {
        for &item in items {
            let (places, values) = self.get(item);
            for (&cell, value) in places.iter().zip(values) {
                cells[cell as usize] = cells[cell as usize].wrapping_add(value.wrapping_mul(times));
            }
        }
    }

    /// Zeroes the cells that these items reach, which undoes [`Columns::add_to`] faster than a fill.
    pub fn clear(&self, cells: &mut [i32], items: &[u32]) {
        items.iter().flat_map(|&item| self.pattern.get(item)).for_each(|&cell| cells[cell as usize] = 0);
    }

    /// The sum, item by item, with other sets' sketches from the same matrix.
    pub fn plus(&self, other: &Self) -> Result<Self, SketchError> {
        let shape = |columns: &Self| (columns.pattern.len(), columns.pattern.universe());
        assert_eq!(shape(self), shape(other), "only sketches from one matrix can be added");
        let mut builder = Builder::new(self.pattern.universe() as usize);
        for item in 0..self.pattern.len() {
            for term in [self, other] {
                term.add_to(&mut builder.cells, &[item], 1);
                builder.touched.extend(term.pattern.get(item));
            }
            builder.finish_column(true)?;
        }
        Ok(builder.columns)
    }

    /// Writes which cells are non-zero, then their magnitudes grouped by size class, then their signs.
    /// `fields` names the first part and the rest.
    pub fn write(&self, message: &mut Writer, fields: [&'static str; 2]) {
        message.field(fields[0]).sets(&self.pattern);
        let mut groups = vec![Vec::new(); CLASSES];
        let mut classes = Vec::new();
        for run in self.values.chunks(RUN) {
            let excesses = run.iter().map(|value| value.unsigned_abs() - 1);
            let class = 32 - excesses.clone().fold(0, |all, excess| all | excess).leading_zeros();
            groups[class as usize].extend(excesses);
            classes.push(class);
        }
        message.field(fields[1]).numbers(&classes);
        groups.iter().filter(|group| !group.is_empty()).for_each(|group| message.numbers(group));
        for run in self.values.chunks(RUN) {
            let signs = run.iter().rev().fold(0, |signs, &value| signs << 1 | u64::from(value < 0));
            message.bit(signs != 0);
            message.bits(signs, if signs == 0 { 0 } else { run.len() as u32 });
        }
    }

    /// Reads the sketches of `items` items, each of `cells` cells.
    pub fn read(message: &mut Reader, items: u32, cells: usize) -> Result<Self, WireError> {
        let pattern = message.sets(cells as u32)?;
        if pattern.len() != items {
            return Err(WireError::Malformed);
        }
        let classes = message.numbers(pattern.entries().div_ceil(RUN))?;
        let mut values = vec![0; pattern.entries()];
        let mut sizes = [0; CLASSES];
        for (run, &class) in values.chunks(RUN).zip(&classes) {
            *sizes.get_mut(class as usize).ok_or(WireError::Malformed)? += run.len();
        }
        let mut groups = Vec::new();
        for size in sizes {
            groups.push(if size > 0 { message.numbers(size)? } else { Vec::new() }.into_iter());
        }
        for (run, &class) in values.chunks_mut(RUN).zip(&classes) {
            let signs = if message.bit()? { message.bits(run.len() as u32)? } else { 0 };
            for (at, (value, excess)) in run.iter_mut().zip(&mut groups[class as usize]).enumerate() {
                let magnitude = excess.wrapping_add(1) as i32;
                *value = if signs >> at & 1 == 1 { magnitude.wrapping_neg() } else { magnitude };
            }
        }
        if values.contains(&0) { Err(WireError::Malformed) } else { Ok(Self { pattern, values }) }
    }
}

/// Turns dense sketches into sparse columns, one after another.
struct Builder {
    columns: Columns,
    /// All zero between columns.
    cells: Vec<i32>,
    touched: Vec<u32>,
}

impl Builder {
    fn new(cells: usize) -> Self {
        let columns = Columns { pattern: Sets::new(cells as u32), values: Vec::new() };
        Self { columns, cells: vec![0; cells], touched: Vec::new() }
    }

    /// `listed` says that `touched` names every non-zero cell, so that there is no need to look for them.
    fn finish_column(&mut self, listed: bool) -> Result<(), SketchError> {
        let Self { columns, cells, touched } = self;
        if listed {
            touched.sort_unstable();
            touched.dedup();
            touched.retain(|&cell| cells[cell as usize] != 0);
        } else {
            for_each_nonzero(cells, |cell, _| touched.push(cell));
        }
        if columns.values.len() + touched.len() > MAX_CELLS as usize {
            return Err(SketchError::TooLarge);
        }
        columns.values.extend(touched.iter().map(|&cell| mem::take(&mut cells[cell as usize])));
        columns.pattern.push(touched.drain(..));
        Ok(())
    }
}
