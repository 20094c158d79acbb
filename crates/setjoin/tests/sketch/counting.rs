use setjoin::sketch::{L0, Linear};

/// Estimates of `count`, as multiples of it, over many seeds.
fn ratios(count: u32, seeds: u64, matrix: impl Fn(u64) -> L0) -> Vec<f64> {
    let vector: Vec<_> = (0..count).map(|at| (at, 1 + at as i32 % 3)).collect();
    (0..seeds).map(matrix).map(|l0| l0.estimate(&l0.sketch(&vector)) / f64::from(count)).collect()
}

#[test]
fn only_the_zero_vector_is_estimated_as_zero() {
    for seed in 0..200 {
        let l0 = L0::with_shape(8, 1, 1, seed).unwrap();
        assert_eq!(l0.estimate(&l0.sketch(&[])), 0.0);
        for count in [1, 2, 500] {
            let estimate = l0.estimate(&l0.sketch(&(0..count).map(|at| (at, 1)).collect::<Vec<_>>()));
            assert!(estimate >= 1.0 && estimate.is_finite());
        }
    }
}

#[test]
fn the_coarse_estimate_is_unbiased_efficient_and_within_a_factor_of_two() {
    for count in [1, 2, 3, 7, 30, 200, 4_096] {
        let ratios = ratios(count, 3_000, |seed| L0::coarse(4_096, seed));
        let mean = ratios.iter().sum::<f64>() / 3_000.0;
        let error = (ratios.iter().map(|ratio| (ratio - 1.0).powi(2)).sum::<f64>() / 3_000.0).sqrt();
        let outside = ratios.iter().filter(|ratio| !(0.5..=2.0).contains(*ratio)).count();
        assert!((mean - 1.0).abs() < 0.012, "{count}: mean {mean}");
        assert!(error < 0.7 / 4.0 && outside <= 3, "{count}: error {error}, {outside} outside");
    }
}

#[test]
fn estimates_miss_epsilon_no_more_often_than_delta() {
    for (epsilon, delta) in [(0.05, 0.05), (0.1, 0.3), (0.3, 0.05), (0.2, 0.002)] {
        let hardest = (0.9 / epsilon) as u32;
        for count in [2, hardest, hardest + 1, 2 * hardest, 2_000] {
            let ratios = ratios(count, 1_000, |seed| L0::new(2_000, epsilon, delta, seed).unwrap());
            let missed = ratios.iter().filter(|ratio| (*ratio - 1.0).abs() > epsilon).count() as f64;
            let allowed = 1_000.0 * delta;
            assert!(missed <= allowed + 2.0 * allowed.sqrt(), "ε {epsilon}, δ {delta}, {count}: {missed}");
        }
    }
}
