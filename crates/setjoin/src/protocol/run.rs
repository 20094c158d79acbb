//! Starting one party of a join, or both in memory.

use super::{JoinError, Options, Report, Role, Seat, tally};
use crate::wire::{Link, Party, Transcript, converse};
use crate::{Sets, limits};
use alloc::{rc::Rc, vec, vec::Vec};

/// What one party knows at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The size of the whole join.
    pub count: u64,
    /// How many of the results this party found itself.
    pub found_count: u64,
    /// The round whose message let it find them.
    pub found_in_round: u32,
    /// Those results, flat and ascending, if the output is `pairs`.
    pub found: Vec<u32>,
    /// The other party's results, if they were delivered here.
    pub received: Vec<u32>,
    /// How the protocol went.
    pub report: Report,
}

/// One party of a join, for any transport. It is given its own sets and the public options; only
/// Alice's `seed` is used, and it is metered when a protocol needs it.
pub fn party(
    role: Role,
    sets: Sets,
    options: &Options,
    seed: u64,
) -> Result<Party<Result<Outcome, JoinError>>, JoinError> {
    options.check()?;
    limits::check_side(sets.len().into(), sets.universe().into(), sets.entries() as u64)?;
    let options = options.clone();
    let coins = (role == Role::Alice).then_some(seed);
    Ok(Party::new(role as u8, options.coding, move |link| play(link, role, sets.into(), options, coins)))
}

/// One party's whole side of a join, on a link that may already have carried other messages.
pub(crate) async fn play(
    link: Link,
    role: Role,
    sets: Rc<Sets>,
    options: Options,
    coins: Option<u64>,
) -> Result<Outcome, JoinError> {
    let protocol = options.check()?;
    let report = Report { protocol: protocol.name, ..Report::default() };
    let mut seat = Seat { role, sets, options, report, link, coins, narrowed: None };
    let share = (protocol.play)(&mut seat).await?;
    tally::finish(seat, share).await
}

/// A finished join, seen from outside.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Run {
    pub alice: Outcome,
    pub bob: Outcome,
    pub transcript: Transcript,
    options: Options,
}

impl Run {
    /// The size of the join.
    pub fn count(&self) -> u64 {
        self.alice.count
    }

    /// Both parties' results in one ascending list. Gathering them is off the meter.
    pub fn list(&self) -> Vec<u32> {
        gather(&self.alice.found, &self.bob.found, &self.options)
    }
}

/// Runs both parties in memory.
pub fn join(alice: Sets, bob: Sets, options: &Options, seed: u64) -> Result<Run, JoinError> {
    if alice.universe() != bob.universe() {
        return Err(JoinError::Universes(alice.universe(), bob.universe()));
    }
    let parties = vec![party(Role::Alice, alice, options, seed)?, party(Role::Bob, bob, options, 0)?];
    let (outcomes, transcript) = converse(parties)?;
    let [alice, bob] = outcomes.try_into().expect("two parties give two outcomes");
    Ok(Run { alice, bob, transcript, options: options.clone() })
}

/// Merges two ascending lists of results, keeping as many as [`Options::preview`] allows.
pub fn gather<'a>(mut left: &'a [u32], mut right: &'a [u32], options: &Options) -> Vec<u32> {
    let width = options.predicate.width();
    let mut merged = Vec::with_capacity(left.len() + right.len());
    while left.len() >= width && right.len() >= width {
        let lower = if left[..width] < right[..width] { &mut left } else { &mut right };
        merged.extend(lower.split_off(..width).unwrap_or_default());
    }
    merged.extend_from_slice(left);
    merged.extend_from_slice(right);
    merged.truncate(options.preview.map_or(usize::MAX, |most| (most as usize).saturating_mul(width)));
    merged
}
