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

#[test]
fn a_raster_counts_the_entries_in_each_cell() {
    let rng = &mut random::stream(1, "raster");
    for _ in 0..100 {
        let (p, q) = (random_matrix(rng, 60, 20), random_matrix(rng, 20, 384));
        let [rows, cols] =
            [60, 384].map(|size| (0..=size).filter(|_| rng.random_ratio(1, 9)).collect::<Vec<u32>>());
        let (product, mut expected) = (naive_product(&p, &q), Vec::new());
        for (rows, cols) in rows.windows(2).flat_map(|rows| cols.windows(2).map(move |cols| (rows, cols))) {
            let band = (rows[0]..rows[1]).flat_map(|row| product.get(row));
            expected.push(band.filter(|col| (cols[0]..cols[1]).contains(col)).count() as f64);
        }
        assert_eq!(matrix::multiply(&p, &q).unwrap().raster(&rows, &cols), expected);
    }
}

#[test]
fn row_by_row_work_meets_the_bound_of_theorem_13() {
    let rng = &mut random::stream(1, "work");
    for seed in 0..50 {
        let (p, q) = (random_matrix(rng, 80, 300), random_matrix(rng, 300, 900));
        let work = matrix::work(&p, &q, seed).unwrap();
        assert_eq!(work.count, naive_product(&p, &q).entries() as u64);
        assert!(
            work.count <= work.lists && work.lists.pow(2) <= work.count * (p.entries() * q.entries()) as u64
        );
    }
}

#[test]
fn stencils_with_flaws_and_repeated_rows_match_the_oracle() {
    let rng = &mut random::stream(1, "stencils");
    for _ in 0..100 {
        let mut stencil = |rows: u32, cols: u32| {
            let offsets: Vec<u32> = (0..rng.random_range(1..6)).map(|_| rng.random_range(0..30)).collect();
            let copies = rng.random_range(1..3);
            let mut row = |row: u32| -> Vec<u32> {
                offsets
                    .iter()
                    .map(|offset| (row / copies + offset + u32::from(rng.random_ratio(1, 40))) % cols)
                    .collect()
            };
            Sets::from_rows(cols, (0..rows).map(&mut row)).unwrap()
        };
        let (p, q) = (stencil(120, 100), stencil(100, 600));
        assert_holds(&matrix::multiply(&p, &q).unwrap(), &naive_product(&p, &q));
    }
}
