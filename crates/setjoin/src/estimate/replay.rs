//! Feeds two whole lists to a [`Stream`], with a referee beside it.

use super::{EstimateError, Options, Stream};
use crate::matrix::Multiplier;
use crate::protocol::{JoinError, Role};
use crate::{Sets, random};
use alloc::vec::Vec;
use core::ops::Range;
use rand::RngExt;

/// How the two lists are interleaved. Each keeps its own order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Deserialize, tsify::Tsify), serde(rename_all = "kebab-case"))]
pub enum Order {
    /// At random.
    Mixed,
    /// All of Alice's sets, then all of Bob's.
    AliceFirst,
    /// All of Bob's sets, then all of Alice's.
    BobFirst,
}

/// A stream at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
pub struct Moment {
    /// How many of Alice's sets have arrived.
    pub alice: u32,
    /// How many of Bob's.
    pub bob: u32,
    /// What the stream says.
    pub estimate: f64,
    /// What the referee counts.
    pub truth: u64,
    /// The stream's memory.
    pub bytes: u32,
    /// The memory of the sets so far, as 32-bit indices.
    pub set_bytes: u32,
}

/// Streams every set, and returns the start and `steps` more moments, evenly spaced.
pub fn replay(
    [alice, bob]: [&Sets; 2],
    options: &Options,
    order: Order,
    steps: u32,
    seed: u64,
) -> Result<Vec<Moment>, EstimateError> {
    if alice.universe() != bob.universe() {
        return Err(JoinError::Universes(alice.universe(), bob.universe()).into());
    }
    let mut stream = Stream::new(alice.universe(), options.epsilon, options.delta, seed)?;
    let mut rng = random::stream(seed, "arrivals");
    let (length, mut now, mut moments) = (alice.len() + bob.len(), Moment::default(), Vec::new());
    let steps = steps.min(length).max(1);
    for step in 0..=steps {
        let before = now;
        while u64::from(now.alice + now.bob) * u64::from(steps) < u64::from(length) * u64::from(step) {
            let (hers, his) = (alice.len() - now.alice, bob.len() - now.bob);
            let from_alice = match order {
                Order::Mixed => rng.random_range(0..hers + his) < hers,
                Order::AliceFirst => hers > 0,
                Order::BobFirst => his == 0,
            };
            let (side, sets, arrived) = if from_alice {
                (Role::Alice, alice, &mut now.alice)
            } else {
                (Role::Bob, bob, &mut now.bob)
            };
            let set = sets.get(*arrived);
            *arrived += 1;
            now.estimate = stream.add(side, set)?;
            now.set_bytes += 4 * (set.len() as u32 + 1);
        }
        now.truth += pairs(alice, before.alice..now.alice, bob, before.bob);
        now.truth += pairs(bob, before.bob..now.bob, alice, now.alice);
        now.bytes = stream.bytes() as u32;
        moments.push(now);
    }
    Ok(moments)
}

/// How many pairs intersect between the `new` sets of one side and the first `old` of the other.
fn pairs(sets: &Sets, new: Range<u32>, others: &Sets, old: u32) -> u64 {
    let holders = others.select(&(0..old).collect::<Vec<_>>()).transpose();
    let mut product = Multiplier::new(&holders);
    new.map(|set| u64::from(product.row(sets.get(set)).count())).sum()
}
