//! The two-round estimate of Woodruff and Zhang: rough counts, then a sample that is counted exactly.

use super::rough::RoughSketch;
use super::{EstimateError, Options, Outcome, sizing};
use crate::matrix::Multiplier;
use crate::protocol::forecast::{self, Forecast};
use crate::protocol::{self, Fact, Report, Role};
use crate::wire::{Link, Note, WireError};
use crate::{Sets, random};
use alloc::{rc::Rc, vec, vec::Vec};
use rand::RngExt;

pub(super) async fn alice(
    link: Link,
    mut sets: Rc<Sets>,
    options: &Options,
    seed: u64,
) -> Result<Outcome, EstimateError> {
    let sizing::Sampling { registers, draws } = sizing::sampling(options);
    let (mut message, mut forecast) = (link.writer(), None);
    if options.fallback {
        sets = Rc::clone(&forecast.insert(Forecast::receive(&link, &sets).await?).narrowed);
        message.field("verdict").bit(false);
    }
    let holders = sets.transpose();
    let sketch = RoughSketch::new(&holders, registers, seed);
    message.field("seed").bits(seed, 64);
    sketch.write(&mut message);

    if forecast
        .is_some_and(|exact| exact.fits(message.position() + exact.price_of_his(draws), options.coding))
    {
        let mut verdict = link.writer();
        verdict.field("verdict").bit(true);
        link.send(Role::Bob as u8, &COUNT_EXACTLY, verdict);
        return count_exactly(link, Role::Alice, sets, options).await;
    }
    link.send(Role::Bob as u8, &ROUGH_SKETCH, message);

    let mut reply = link.recv(Role::Bob as u8).await;
    let heavy = reply.unordered_sets(holders.len())?;
    let sample = reply.unordered_sets(holders.len())?;
    let light_total = reply.number()?;

    // The heavy sets count for themselves. The sample tells how far off the other rough counts are.
    let mut product = Multiplier::new(&holders);
    let mut exact = |set| u64::from(product.row(set).count());
    let heavy_total: u64 = heavy.iter().map(&mut exact).sum();
    let mut ratios = 0.0;
    for (set, rough) in sample.iter().zip(sketch.counts(&sample)) {
        if rough == 0 {
            return Err(WireError::Malformed.into());
        }
        ratios += exact(set) as f64 / f64::from(rough);
    }
    let estimate = heavy_total as f64 + light_total as f64 * ratios / f64::from(sample.len().max(1));

    let facts = vec![
        Fact { name: "heavy sets", value: heavy.len().into() },
        Fact { name: "sampled sets", value: sample.len().into() },
    ];
    let report = Report { protocol: "two-round", branch: None, facts };
    Ok(Outcome { estimate: Some(estimate), exact: sample.is_empty(), report })
}

pub(super) async fn bob(link: Link, mut sets: Rc<Sets>, options: &Options) -> Result<Outcome, EstimateError> {
    let sizing::Sampling { registers, draws } = sizing::sampling(options);
    if options.fallback {
        sets = forecast::offer(&link, &sets, options.coding);
    }
    let mut message = link.recv(Role::Alice as u8).await;
    if options.fallback && message.bit()? {
        return count_exactly(link, Role::Bob, sets, options).await;
    }
    let seed = message.bits(64)?;
    let sketch = RoughSketch::read(&mut message, sets.universe(), registers)?;

    // A set that would be drawn at least once on average is heavy, and is sent for certain.
    let mut rough = sketch.counts(&sets);
    let share = total(&rough) as f64 / draws;
    let is_heavy = |count: u32| count > 0 && f64::from(count) >= share;
    let heavy: Vec<u32> = (0..sets.len()).filter(|&set| is_heavy(rough[set as usize])).collect();
    heavy.iter().for_each(|&set| rough[set as usize] = 0);
    let sample = draw(&rough, share, seed);

    let trimmed = |chosen: &[u32]| {
        let mut trimmed = Sets::new(sets.universe());
        for &set in chosen {
            trimmed.push(sets.get(set).iter().copied().filter(|&item| sketch.knows(item)));
        }
        trimmed
    };
    let mut reply = link.writer();
    reply.field("heavy sets").unordered_sets(&trimmed(&heavy));
    reply.field("sampled sets").unordered_sets(&trimmed(&sample));
    reply.field("rough total").number(total(&rough));
    link.send(Role::Alice as u8, &SAMPLE, reply);
    Ok(Outcome::default())
}

/// The fall-back: an ordinary join by `auto`, on the same link.
async fn count_exactly(
    link: Link,
    role: Role,
    sets: Rc<Sets>,
    options: &Options,
) -> Result<Outcome, EstimateError> {
    let join = protocol::Options { coding: options.coding, ..protocol::Options::default() };
    let protocol::Outcome { count, report, .. } = protocol::play(link, role, sets, join, None).await?;
    Ok(Outcome { estimate: Some(count as f64), exact: true, report })
}

/// Lays the weights end to end, cuts the line into equal stretches no longer than `share`, and takes the set
/// at a random point of each. No order of the sets makes this worse than drawing with replacement.
fn draw(weights: &[u32], share: f64, seed: u64) -> Vec<u32> {
    let length = total(weights);
    if length == 0 {
        return Vec::new();
    }
    let stretches = libm::ceil(length as f64 / share);
    let mut rng = random::stream(seed, "sample");
    let (mut next, mut reached) = (0, 0);
    let set_in = |stretch: u32| {
        let point = (f64::from(stretch) + rng.random::<f64>()) / stretches * length as f64;
        while reached <= (point as u64).min(length - 1) {
            reached += u64::from(weights[next]);
            next += 1;
        }
        next as u32 - 1
    };
    (0..stretches as u32).map(set_in).collect()
}

fn total(counts: &[u32]) -> u64 {
    counts.iter().map(|&count| u64::from(count)).sum()
}

const COUNT_EXACTLY: Note = Note {
    label: "count exactly",
    why: "By {from}'s prices, an exact count is cheaper than the sketch and the sample.",
    learns: "{to} knows that an ordinary join follows.",
};

const ROUGH_SKETCH: Note = Note {
    label: "rough sketch",
    why: "{from} sends a few registers for each item, which sum up the sets that hold it.",
    learns: "{to} can tell roughly how many of {from}'s sets meet any given set.",
};

const SAMPLE: Note = Note {
    label: "sample",
    why: "{from} sends a few sets, drawn in proportion to their rough counts, and the total of those counts.",
    learns: "{to} counts the sample exactly, sees how far off its rough counts are, and corrects the total.",
};
