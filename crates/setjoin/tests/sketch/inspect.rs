use setjoin::sketch::Experiment;

const ROOMY: Experiment = Experiment {
    x: &[0, 0, 2, 0, 0, 0, 0, 1],
    y: &[0, 0, 3],
    rows: 7,
    buckets: 32,
    width: 64,
    extra: 998,
    seed: 1,
};

#[test]
fn an_inspection_shows_each_sketch_at_work() {
    let seen = ROOMY.inspect().unwrap();
    assert_eq!(seen.sum, [0, 0, 5, 0, 0, 0, 0, 1]);
    assert!(seen.linear && seen.medians == seen.sum && seen.descended == seen.sum);
    let probed = |height: &Vec<setjoin::sketch::Probe>| height.iter().map(|p| (p.node, p.value)).collect();
    let descent: Vec<Vec<_>> = seen.descent.iter().map(probed).collect();
    assert_eq!(descent[..3], [&[(0, 6)][..], &[(0, 5), (1, 1)], &[(0, 0), (1, 5), (2, 0), (3, 1)]]);
    assert_eq!(seen.l0_cells.iter().sum::<i32>(), 6 + 998);
    assert!(seen.l0_cells[seen.l0_places[2] as usize] >= 5 && (seen.estimate - 1_000.0).abs() < 250.0);
}

#[test]
fn a_starved_inspection_fails_with_nearly_every_seed() {
    let seen = Experiment { rows: 1, buckets: 1, ..ROOMY }.inspect().unwrap();
    assert!(seen.medians_exact == 0 && seen.descents_exact == 0);
    assert!(ROOMY.inspect().unwrap().medians_exact >= 99);
}
