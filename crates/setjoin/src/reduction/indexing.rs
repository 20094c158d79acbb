//! The one-way bounds, from Indexing: Alice cannot know which bit Bob wants, so she must send them all.

use super::layout::{Layout, binomial, tag};
use super::{Lab, Reading, Reduction, ReductionError, Theorem};
use crate::protocol::Predicate;
use crate::{Sets, random};
use alloc::{vec, vec::Vec};

/// Theorem 6's sets for each voter. One bit sways a vote about √(2/πγ) of the time, so 9γ votes put its
/// effect 2.4 standard deviations from nothing, and it is read rightly 99 times in 100.
const VOTES_PER_VOTER: u32 = 9;

pub(super) fn layout(lab: &Lab) -> Result<Layout, ReductionError> {
    let &Lab { m, width, threshold, .. } = lab;
    let mut layout = Layout::new(Predicate::Intersects, None);
    let (tags, secret_items): (Vec<Vec<u32>>, _) = match lab.theorem {
        Theorem::OneWay => (layout.region("names", m).map(|name| vec![name]).collect(), width),
        Theorem::OneWayEstimate => {
            let coins = layout.region("public coins", width);
            (
                tosses(lab)
                    .map(|toss| coins.clone().filter(|coin| toss >> coin & 1 == 1).collect())
                    .collect(),
                m,
            )
        }
        _ => {
            let available = binomial(2 * threshold, threshold - 1);
            if u64::from(m) > available {
                return Err(ReductionError::TooFewTags(available));
            }
            layout = Layout::new(Predicate::AtLeast, Some(threshold));
            let items = layout.region("tags", 2 * threshold);
            ((0..m).map(|row| tag(items.clone(), threshold - 1, row.into()).0).collect(), width)
        }
    };
    let places =
        layout.region(if lab.theorem == Theorem::OneWayEstimate { "votes" } else { "secret" }, secret_items);
    for tag in tags {
        layout.row(tag, Vec::new(), places.clone().collect());
    }
    Ok(layout)
}

/// For each of Theorem 6's sets, a public coin for each voter. An even row gains a voter, to break ties.
fn tosses(lab: &Lab) -> impl Iterator<Item = u64> {
    let (seed, voters) = (random::derive(lab.seed.into(), "public coins"), lab.width | 1);
    (0..VOTES_PER_VOTER * voters).map(move |set| random::hash(seed, set.into()) >> (64 - voters))
}

/// Theorem 6: in each set, a row's ones vote with their coins and its zeros against, and the majority
/// decides whether the set has that row's item.
pub(super) fn votes(lab: &Lab, secret: &[bool]) -> Vec<bool> {
    let pack = |row: &[bool]| row.iter().rev().fold(0, |packed, &bit| packed << 1 | u64::from(bit));
    let rows: Vec<u64> = secret.chunks(lab.width as usize).map(pack).collect();
    tosses(lab)
        .flat_map(|toss| rows.iter().map(move |row| (row ^ toss).count_ones() <= lab.width / 2))
        .collect()
}

/// Each of Bob's lists is a single set.
pub(super) fn queries(Reduction { lab, layout }: &Reduction, index: u32) -> Vec<Sets> {
    let (row, column) = ((index / lab.width) as usize, (index % lab.width) as usize);
    let (pointer, item) = match lab.theorem {
        Theorem::OneWayEstimate => (&[column as u32][..], layout.places[0][row]),
        _ => (&layout.fixed[0][row][..], layout.places[row][column]),
    };
    let with_item = |others: &[u32]| {
        let mut sets = Sets::new(layout.universe());
        sets.push(others.iter().copied().chain([item]));
        sets
    };
    match lab.theorem {
        Theorem::OneWayThreshold => vec![with_item(pointer)],
        _ => vec![with_item(&[]), with_item(pointer)],
    }
}

pub(super) fn read(Reduction { lab, layout }: &Reduction, index: u32, counts: &[i64]) -> Option<Reading> {
    let bit = |value, tolerance| Reading { answer: value > 0, value, baseline: 0, tolerance };
    match (lab.theorem, counts) {
        // Naming the set adds it to the join unless it was there already.
        (Theorem::OneWay, &[alone, named]) => Some(bit(1 - (named - alone), 0.0)),
        (Theorem::OneWayThreshold, &[count]) => Some(bit(count, 1.0)),
        // The join counts the union of a vote and a coin, and so gives the distance between them.
        (Theorem::OneWayEstimate, &[vote, union]) => {
            let heads =
                layout.fixed[0].iter().filter(|coins| coins.contains(&(index % lab.width))).count() as i64;
            let distance = 2 * union - vote - heads;
            let margin = layout.places.len() as f64 / 2.0 - distance as f64;
            let tolerance = margin.abs() / (2 * union + vote).max(1) as f64;
            Some(Reading { answer: margin > 0.0, value: distance, baseline: heads, tolerance })
        }
        _ => None,
    }
}
