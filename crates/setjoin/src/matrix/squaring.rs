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
    let mut squaring = Squaring::new(graph.clone())?;
    while squaring.step(method)? {}
    Matrix::from_sets(squaring.paths())
}

/// A closure by squaring, one step at a time.
pub struct Squaring {
    paths: Sets,
}

impl Squaring {
    /// Starts from the edges. Every step lists its result, so a closure too long to list is refused now
    /// and not after the steps that fit.
    pub fn new(graph: Sets) -> Result<Self, MatrixError> {
        check_square(&graph)?;
        if u64::from(graph.len()).pow(2) > MAX_RESULTS {
            check_listed(closure(&graph)?.count())?;
        }
        Ok(Self { paths: graph })
    }

    /// After i steps, the pairs that a path of 1 to 2^i edges joins.
    pub fn paths(&self) -> &Sets {
        &self.paths
    }

    /// Doubles the length of the paths, and says whether that added a pair.
    pub fn step(&mut self, method: Method) -> Result<bool, MatrixError> {
        // T ∪ T·T is (I ∪ T)·T.
        let mut with_loops = Sets::new(self.paths.len());
        for (node, row) in (0..).zip(self.paths.iter()) {
            let (below, above) =
                (row.partition_point(|&other| other < node), row.partition_point(|&other| other <= node));
            with_loops.push(row[..below].iter().chain([&node]).chain(&row[above..]).copied());
        }
        let doubled = method.multiply(&with_loops, &self.paths)?;
        drop(with_loops);
        let grew = doubled.count() > self.paths.entries() as u64;
        if grew {
            self.paths = doubled.to_sets().map_err(|_| MatrixError::TooManyToList(doubled.count()))?;
        }
        Ok(grew)
    }
}
