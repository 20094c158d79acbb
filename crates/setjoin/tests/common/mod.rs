//! Random inputs for the property tests.
#![allow(dead_code)]

use rand::RngExt;
use setjoin::Sets;
use setjoin::random::Rng;

/// Up to `most` sets, with empty, full and repeated ones, and some items far more popular than others.
pub fn random_sets(rng: &mut Rng, most: u32, universe: u32) -> Sets {
    let density = rng.random::<f64>().powi(2);
    let skew = rng.random_range(0..3);
    let chances: Vec<f64> = (0..universe).map(|_| density * rng.random::<f64>().powi(skew * 2)).collect();
    let mut rows: Vec<Vec<u32>> = Vec::new();
    for _ in 0..rng.random_range(0..=most) {
        rows.push(match rng.random_range(0..24) {
            0 | 1 => Vec::new(),
            2 => (0..universe).collect(),
            3..6 if !rows.is_empty() => rows[rng.random_range(0..rows.len())].clone(),
            _ => (0..universe).filter(|&item| rng.random_bool(chances[item as usize])).collect(),
        });
    }
    Sets::from_rows(universe, rows).unwrap()
}

/// A message that is cut short, has one bit flipped, or ends in random bytes.
pub fn damage(rng: &mut Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    let at = rng.random_range(0..bytes.len());
    match rng.random_range(0..3) {
        0 => bytes.truncate(at),
        1 => bytes[at] ^= 1 << rng.random_range(0..8),
        _ => rng.fill(&mut bytes[at..]),
    }
    bytes
}
