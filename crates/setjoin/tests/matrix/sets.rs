use rand::RngExt;
use setjoin::sets::SetsError;
use setjoin::{Sets, random};
use std::collections::BTreeSet;

#[test]
fn rows_in_any_order_are_sorted_and_range_checked() {
    let rng = &mut random::stream(1, "rows");
    for _ in 0..5000 {
        let rows: Vec<Vec<u32>> = (0..rng.random_range(0..5))
            .map(|_| (0..rng.random_range(0..3)).map(|_| rng.random_range(0..9)).collect())
            .collect();
        match (Sets::from_rows(8, &rows), rows.iter().position(|row| row.contains(&8))) {
            (Ok(sets), None) => {
                assert_eq!(sets.len() as usize, rows.len());
                assert!(sets.iter().zip(&rows).all(|(set, row)| set.iter().eq(BTreeSet::from_iter(row))));
            }
            (Err(error), Some(row)) => {
                assert_eq!(error, SetsError::OutOfRange { row, index: 8, universe: 8 })
            }
            (result, _) => panic!("{rows:?} gave {result:?}"),
        }
    }
}

#[test]
fn a_broken_indptr_is_named() {
    let error = |indptr: &[u32]| Sets::from_csr(3, 5, indptr.to_vec(), vec![0, 1]).unwrap_err();
    assert_eq!(error(&[0, 2]), SetsError::IndptrLength { rows: 3, found: 2 });
    assert_eq!(error(&[1, 1, 1, 2]), SetsError::IndptrEnds(2));
    assert_eq!(error(&[0, 1, 1, 3]), SetsError::IndptrEnds(2));
    assert_eq!(error(&[0, 9, 1, 2]), SetsError::IndptrDecreases(1));
}
