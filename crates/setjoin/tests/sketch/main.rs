//! The linear sketches, and the protocol built on them.

mod columns;
#[path = "../common/mod.rs"]
mod common;
mod counting;
mod inspect;
mod protocol;
mod recovery;

use rand::RngExt;
use setjoin::random::Rng;
use setjoin::sketch::Entry;

/// A vector with exactly `count` positive entries, ascending.
fn sparse_vector(rng: &mut Rng, length: u32, count: u32) -> Vec<Entry> {
    let mut places = rand::seq::index::sample(rng, length as usize, count as usize).into_vec();
    places.sort_unstable();
    places.into_iter().map(|at| (at as u32, rng.random_range(1..4))).collect()
}
