//! Products, closures and comparability, each held to a naive oracle.

mod product;

use rand::RngExt;
use setjoin::Sets;
use setjoin::matrix::Matrix;
use setjoin::random::Rng;

/// A matrix whose rows range from empty to full and whose columns differ widely in popularity.
fn random_matrix(rng: &mut Rng, rows: u32, cols: u32) -> Sets {
    let typical = f64::from(cols).powf(rng.random::<f64>().powi(2));
    let skew = rng.random_range(1..4);
    let mut all: Vec<Vec<u32>> = Vec::new();
    for _ in 0..rows {
        let size = (typical * 2.0 * rng.random::<f64>().powi(2)) as u32;
        all.push(match rng.random_range(0..200) {
            0 => (0..cols).collect(),
            1..20 if !all.is_empty() => all[rng.random_range(0..all.len())].clone(),
            _ if cols == 0 => Vec::new(),
            _ => (0..size).map(|_| (f64::from(cols) * rng.random::<f64>().powi(skew)) as u32).collect(),
        });
    }
    Sets::from_rows(cols, all).unwrap()
}

fn naive_product(p: &Sets, q: &Sets) -> Sets {
    let rows = p.iter().map(|items| items.iter().flat_map(|&item| q.get(item)).copied().collect::<Vec<_>>());
    Sets::from_rows(q.universe(), rows).unwrap()
}

#[track_caller]
fn assert_holds(matrix: &Matrix, expected: &Sets) {
    assert_eq!(&matrix.to_sets().unwrap(), expected);
    assert_eq!(matrix.count(), expected.entries() as u64);
    for (i, row) in (0..).zip(expected.iter()) {
        for j in (i % 37..expected.universe() + 200).step_by(37).take(20).chain(row.last().copied()) {
            assert_eq!(matrix.has(i, j), row.binary_search(&j).is_ok(), "entry ({i}, {j})");
        }
    }
    assert!(!matrix.has(expected.len(), 0));
}
