use crate::{assert_holds, graph, naive_product, random_matrix};
use rand::RngExt;
use setjoin::matrix::{MatrixError, multiply_by_sketch};
use setjoin::{Sets, random};

#[test]
fn sketched_products_match_the_oracle() {
    let rng = &mut random::stream(1, "sketched");
    let (mut heavy, mut recovered, mut redone) = (0, 0, 0);
    for seed in 0..200 {
        let [rows, inner, cols] =
            [[4, 60, 1500][seed as usize % 3], 200, 150].map(|most| rng.random_range(0..most));
        let (p, q) = (random_matrix(rng, rows, inner), random_matrix(rng, inner, cols));
        let (product, split) = multiply_by_sketch(&p, &q, seed).unwrap();
        let expected = naive_product(&p, &q);
        assert_holds(&product, &expected);
        let occupied = expected.item_counts().iter().filter(|&&count| count > 0).count() as u32;
        assert_eq!(split.heavy.len() as u32 + split.recovered + split.redone, occupied);
        (heavy, recovered, redone) =
            (heavy + split.heavy.len(), recovered + split.recovered, redone + split.redone);
    }
    assert!(heavy > 500 && recovered > 500 && redone < recovered / 20, "{heavy}, {recovered}, {redone}");
}

#[test]
fn work_follows_the_entries_and_not_the_area() {
    const NODES: u32 = 120_000;
    let shift = graph(NODES, (0..NODES).flat_map(|node| [(node, (node + 1) % NODES), (node, 0)]));
    let (product, split) = multiply_by_sketch(&shift, &shift, 1).unwrap();
    assert_eq!(product.to_sets().unwrap(), naive_product(&shift, &shift));
    assert_eq!((split.heavy, split.redone < NODES / 100), (vec![0, 1], true));
    assert!(split.steps < 300 * u64::from(NODES), "{} steps", split.steps);
}

#[test]
fn a_product_too_long_to_list_is_refused_with_its_count() {
    let column = Sets::from_rows(1, vec![[0]; 8000]).unwrap();
    let error = multiply_by_sketch(&column, &column.transpose(), 1).unwrap_err();
    assert_eq!(error, MatrixError::TooManyToList(64_000_000));
}
