//! Transitive closure by repeated squaring (the paper's Corollary 4).

use super::{Matrix, MatrixError, Method, check_listed, check_square, closure};
use crate::Sets;
use crate::limits::MAX_RESULTS;

/// The closure of `graph`, by repeating T ← T ∪ T·T until nothing changes.
///
/// ```
/// use setjoin::Sets;
/// use setjoin::matrix::{Method, closure_by_squaring};
///
/// let path = Sets::from_rows(3, [vec![1], vec![2], vec![]])?;
/// assert_eq!(closure_by_squaring(&path, Method::Auto)?.count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn closure_by_squaring(graph: &Sets, method: Method) -> Result<Matrix, MatrixError> {
    let mut paths = start_squaring(graph)?;
    loop {
        let doubled = square(&paths, method)?;
        if doubled.count() == paths.count() {
            return Ok(doubled);
        }
        paths = doubled;
    }
}

/// The paths of one edge. Every squaring lists its input, so a closure too long to list is refused here and
/// not after the squarings that fit.
pub fn start_squaring(graph: &Sets) -> Result<Matrix, MatrixError> {
    check_square(graph)?;
    if u64::from(graph.len()).pow(2) > MAX_RESULTS {
        check_listed(closure(graph)?.count())?;
    }
    Matrix::from_sets(graph)
}

/// T ∪ T·T, which doubles the length of the longest paths in T.
pub fn square(paths: &Matrix, method: Method) -> Result<Matrix, MatrixError> {
    let paths = paths.to_sets().map_err(|_| MatrixError::TooManyToList(paths.count()))?;
    check_square(&paths)?;
    // The union is (I ∪ T)·T.
    let mut with_loops = Sets::new(paths.len());
    for (node, row) in (0..).zip(paths.iter()) {
        let (below, rest) = row.split_at(row.partition_point(|&other| other < node));
        let above = rest.strip_prefix(&[node]).unwrap_or(rest);
        with_loops.push(below.iter().chain([&node]).chain(above).copied());
    }
    method.multiply(&with_loops, &paths)
}
