use crate::{assert_holds, naive_product, random_matrix};
use rand::RngExt;
use setjoin::matrix::{self, MatrixError};
use setjoin::{Sets, random};

#[test]
fn products_match_the_oracle() {
    let rng = &mut random::stream(1, "products");
    for _ in 0..600 {
        let cols = [3, 130, 700, 6000][rng.random_range(0..4)];
        let [rows, inner, cols] = [50, 60, cols].map(|most| rng.random_range(0..most));
        let (p, q) = (random_matrix(rng, rows, inner), random_matrix(rng, inner, cols));
        let expected = naive_product(&p, &q);
        assert_holds(&matrix::multiply(&p, &q).unwrap(), &expected);
        assert_eq!(matrix::count(&p, &q), Ok(expected.entries() as u64));
    }
}

#[test]
fn mismatched_shapes_are_refused() {
    let p = Sets::from_rows(3, [[0], [2]]).unwrap();
    assert_eq!(matrix::multiply(&p, &p).unwrap_err(), MatrixError::Shapes { p_cols: 3, q_rows: 2 });
}

#[test]
fn more_rows_than_there_are_stamps() {
    let q = Sets::from_rows(500, [[7], [8]]).unwrap();
    let p = Sets::from_rows(2, (0..140_000).map(|row| [u32::from(row % 65_535 == 0)])).unwrap();
    assert_eq!(matrix::count(&p, &q), Ok(140_000));
}

#[test]
fn wide_rows_of_every_length_come_out_ascending() {
    let rng = &mut random::stream(1, "wide");
    let q =
        (0..400).map(|size| (0..size * size / 100).map(|_| rng.random_range(0..600_000)).collect::<Vec<_>>());
    let q = Sets::from_rows(600_000, q).unwrap();
    let p = Sets::from_rows(400, (0..400).map(|row| [row / 2, row])).unwrap();
    assert_holds(&matrix::multiply(&p, &q).unwrap(), &naive_product(&p, &q));
}
