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
