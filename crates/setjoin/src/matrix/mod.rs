//! Boolean matrix products, transitive closure and comparability graphs.
//!
//! A matrix goes in as [`Sets`], a set per row, and comes out as a [`Matrix`], which keeps
//! each row as a list or as bits, whichever is smaller.

pub(crate) mod bits;
mod closure;
mod comparability;
mod components;
mod crowded;
mod lists;
mod product;
mod raster;
mod row;
mod shifts;
mod sketched;
mod sorter;
mod squaring;
mod stored;
mod work;

pub use closure::closure;
pub use comparability::{Comparability, comparability};
pub use product::{Multiplier, count, multiply};
pub use row::Row;
pub use sketched::{ColumnSplit, multiply_by_sketch};
pub use sorter::Sorter;
pub use squaring::{closure_by_squaring, square, start_squaring};
pub use stored::{MAX_BYTES, Matrix, Span};
pub use work::{Work, work};

use crate::Sets;
use crate::limits::MAX_RESULTS;

/// A way to multiply. Both give the same product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// [`multiply`].
    Auto,
    /// [`multiply_by_sketch`], with this seed.
    Sketch(u64),
}

impl Method {
    /// The Boolean product P·Q.
    pub fn multiply(self, p: &Sets, q: &Sets) -> Result<Matrix, MatrixError> {
        match self {
            Self::Auto => multiply(p, q),
            Self::Sketch(seed) => Ok(multiply_by_sketch(p, q, seed)?.0),
        }
    }
}

/// The job cannot be done on these matrices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum MatrixError {
    #[error("P has {p_cols} columns but Q has {q_rows} rows; a product needs the two to be equal")]
    Shapes { p_cols: u32, q_rows: u32 },
    #[error("a graph needs a square matrix, but this one has {rows} rows and {cols} columns")]
    NotSquare { rows: u32, cols: u32 },
    #[error("the result needs more than the limit of {} MiB; use a smaller input or part of it", MAX_BYTES >> 20)]
    TooLarge,
    #[error(
        "this method lists its result, and {0} entries are more than the limit of {MAX_RESULTS}; use method auto"
    )]
    TooManyToList(u64),
    #[error("the sketches of one column are too large; use method auto")]
    SketchTooLarge,
}

fn check_square(graph: &Sets) -> Result<(), MatrixError> {
    let (rows, cols) = (graph.len(), graph.universe());
    if rows == cols { Ok(()) } else { Err(MatrixError::NotSquare { rows, cols }) }
}

fn check_listed(entries: u64) -> Result<(), MatrixError> {
    if entries > MAX_RESULTS { Err(MatrixError::TooManyToList(entries)) } else { Ok(()) }
}
