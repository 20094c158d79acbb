//! The two-way bounds, from Set Intersection. Row i of each string becomes that side's i-th set. Pairs
//! off the diagonal are made to behave alike whatever the secret, so the count tells on the diagonal.

use super::layout::{Layout, binomial, tag};
use super::{Lab, Reading, ReductionError, Theorem};
use crate::protocol::Predicate;
use crate::random::{self, Rng};
use alloc::vec::Vec;
use core::ops::Range;
use rand::RngExt;

const PLACEMENT_TRIES: usize = 1000;

pub(super) fn layout(lab: &Lab) -> Result<Layout, ReductionError> {
    let mut layout = match (lab.theorem, lab.predicate) {
        (Theorem::TwoWayThreshold, _) => return scattered(lab),
        (Theorem::Padding, _) => Layout::new(Predicate::AtLeast, Some(lab.threshold)),
        (Theorem::Disjointness, Predicate::Disjoint | Predicate::Subset | Predicate::Superset) => {
            Layout::new(lab.predicate, None)
        }
        (Theorem::Disjointness, _) => {
            return Err(ReductionError::Mismatch("the predicate must be disjoint, subset or superset"));
        }
        _ => Layout::new(Predicate::Intersects, None),
    };
    if !lab.m.is_multiple_of(groups(lab)) {
        return Err(ReductionError::Groups);
    }
    let least_width = untagged_width(off_diagonal(lab));
    if !lab.tags && lab.width < least_width {
        return Err(ReductionError::TooNarrow(least_width));
    }

    let rows = lab.m / groups(lab);
    let mut tag_items = 0;
    while lab.tags && binomial(tag_items, tag_items / 2) < rows.into() {
        tag_items += 1;
    }
    let padding = layout.region("padding", layout.threshold.map_or(0, |threshold| threshold - 1));
    let padded = |tag: Vec<u32>| padding.clone().chain(tag).collect();
    for _ in 0..groups(lab) {
        let (tags, places) = (layout.region("tags", tag_items), layout.region("secret", lab.width));
        for row in 0..rows {
            // Alice's tag misses the same row of Bob's, and meets every other.
            let (half, rest) = tag(tags.clone(), tag_items / 2, row.into());
            layout.row(padded(half), padded(rest), places.clone().collect());
        }
    }
    Ok(layout)
}

/// Theorem 12. A row of √(nT/8) bits is scattered over n items, so two rows share about T/8 of them and
/// only a pair with the same T − 1 tag items can reach T. A row that comes too near another is redrawn.
fn scattered(lab: &Lab) -> Result<Layout, ReductionError> {
    let &Lab { m, width, threshold, .. } = lab;
    let mut layout = Layout::new(Predicate::AtLeast, Some(threshold));
    let tags = layout.region("tags", 48 * threshold);
    let places = layout.region("secret, scattered", (8 * width * width).div_ceil(threshold).max(width));
    let mut rng = random::stream(lab.seed.into(), "public coins");
    let mut rows: Vec<Vec<u32>> = Vec::new();
    for _ in 0..m {
        let draw = |_| [sample(&mut rng, &tags, threshold - 1), sample(&mut rng, &places, width)].concat();
        let is_clear = |row: &Vec<u32>| {
            rows.iter()
                .all(|other| row.iter().filter(|item| other.contains(item)).count() < threshold as usize)
        };
        let row = (0..PLACEMENT_TRIES).map(draw).find(is_clear).ok_or(ReductionError::Crowded)?;
        let (tag, places) = row.split_at(threshold as usize - 1);
        layout.row(tag.to_vec(), tag.to_vec(), places.to_vec());
        rows.push(row);
    }
    Ok(layout)
}

/// `count` distinct items, ascending.
fn sample(rng: &mut Rng, items: &Range<u32>, count: u32) -> Vec<u32> {
    let mut chosen = Vec::new();
    while chosen.len() < count as usize {
        let item = rng.random_range(items.clone());
        if let Err(place) = chosen.binary_search(&item) {
            chosen.insert(place, item);
        }
    }
    chosen
}

pub(super) fn read(lab: &Lab, counts: &[i64]) -> Option<Reading> {
    let &[count] = counts else { return None };
    let (baseline, sign) = match lab.theorem {
        Theorem::Disjointness => (lab.m.into(), -1),
        Theorem::TwoWayThreshold => (0, 1),
        _ => (off_diagonal(lab).into(), 1),
    };
    let value = sign * (count - baseline);
    let margin = value as f64 - meeting_rows_needed(lab);
    Some(Reading { answer: margin > 0.0, value, baseline, tolerance: margin.abs() / count.max(1) as f64 })
}

/// The answer is yes when more rows than this meet.
pub(super) fn meeting_rows_needed(lab: &Lab) -> f64 {
    if lab.theorem == Theorem::TwoWayEstimate { f64::from(lab.m) / 2.0 } else { 0.5 }
}

fn groups(lab: &Lab) -> u32 {
    if lab.theorem == Theorem::TwoWay { lab.groups } else { 1 }
}

/// The pairs of different rows in one group.
fn off_diagonal(lab: &Lab) -> u32 {
    lab.m * (lab.m / groups(lab) - 1)
}

/// The least width at which so many pairs of quarter-full rows all meet 99 times in 100.
fn untagged_width(pairs: u32) -> u32 {
    let (mut width, mut misses) = (0, f64::from(pairs));
    while misses > 0.01 {
        (width, misses) = (width + 1, misses * 15.0 / 16.0);
    }
    width
}
