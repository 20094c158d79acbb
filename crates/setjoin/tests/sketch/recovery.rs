use crate::sparse_vector;
use rand::RngExt;
use setjoin::random::stream;
use setjoin::sketch::{CountSketch, Dyadic, Fingerprint, L0, Linear, Recovery, SketchError};

#[test]
fn a_count_sketch_recovers_signed_vectors() {
    let rng = &mut stream(1, "signed");
    for seed in 0..100 {
        let (length, kappa) = (rng.random_range(20..400), rng.random_range(0..20));
        let mut vector = sparse_vector(rng, length, kappa);
        vector.iter_mut().step_by(2).for_each(|entry| entry.1 *= -1_000_000);
        let matrix = CountSketch::new(length, kappa, 1e-4, seed).unwrap();
        assert_eq!(matrix.recover(&matrix.sketch(&vector), length), vector);
    }
}

#[test]
fn the_descent_recovers_vectors_of_any_length() {
    let rng = &mut stream(1, "descent");
    for seed in 0..300 {
        let length = u32::MAX >> rng.random_range(0..32);
        let kappa = rng.random_range(0..=length.min(30));
        let vector = sparse_vector(rng, length, kappa);
        let dyadic = Dyadic::new(length, kappa, 1e-4, seed).unwrap();
        let mut recovery = Recovery::new(&dyadic);
        assert!(recovery.recover(&dyadic.sketch(&vector)));
        assert_eq!(recovery.entries(), vector);
    }
}

#[test]
fn a_recovery_that_claims_to_be_complete_is_exact() {
    let (mut complete, mut wrong) = (0, 0);
    for seed in 0..20 {
        let dyadic = Dyadic::with_shape(10, 2, 2, seed).unwrap();
        let mut recovery = Recovery::new(&dyadic);
        for bits in 0..1 << 10 {
            let vector: Vec<_> = (0..10).filter(|at| bits >> at & 1 == 1).map(|at| (at, 1)).collect();
            let claimed = recovery.recover(&dyadic.sketch(&vector));
            assert!(!claimed || recovery.entries() == vector);
            complete += u32::from(claimed);
            wrong += u32::from(recovery.entries() != vector);
        }
    }
    assert!(complete > 100 && wrong > 100, "{complete} complete, {wrong} wrong");
}

#[test]
fn a_lean_sketch_recovers_as_often_as_it_says() {
    let rng = &mut stream(1, "lean");
    for kappa in [2, 6, 16, 40, 200] {
        for (count, least) in [(kappa / 2, 490), (kappa, 475)] {
            let recovered = (0..500).filter(|&seed| {
                let dyadic = Dyadic::lean(100_000, kappa, seed).unwrap();
                Recovery::new(&dyadic).recover(&dyadic.sketch(&sparse_vector(rng, 100_000, count)))
            });
            let recovered = recovered.count();
            assert!(recovered >= least, "κ = {kappa}, {count} non-zeros: {recovered} of 500");
        }
    }
}

#[test]
fn a_fingerprint_misses_no_more_often_than_delta() {
    // The worst difference: the largest power of two.
    let missed = (0..4_000).filter(|&seed| {
        let fingerprint = Fingerprint::new(1, 1 << 29, 0.02, seed).unwrap();
        fingerprint.sketch(&[(5, 1 << 29)]) == fingerprint.sketch(&[])
    });
    assert!((30..=80).contains(&missed.count()));
}

#[test]
fn impossible_parameters_are_refused() {
    for bad in [0.0, 1.0, -1.0, f64::NAN] {
        assert_eq!(CountSketch::new(9, 1, bad, 0), Err(SketchError::Fraction("delta")));
        assert_eq!(L0::new(9, bad, 0.1, 0), Err(SketchError::Fraction("epsilon")));
    }
    assert_eq!(L0::new(9, 1e-200, 0.1, 0), Err(SketchError::TooLarge));
    assert_eq!(Dyadic::new(u32::MAX, u32::MAX, 0.1, 0), Err(SketchError::TooLarge));
    assert_eq!(Dyadic::with_shape(9, 0, 4, 0), Err(SketchError::Empty));
}
