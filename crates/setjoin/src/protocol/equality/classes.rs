//! A side's sets, grouped into classes of equal ones, and the pairs that matched classes stand for.

use super::hash::Hash;
use crate::Sets;
use crate::limits::MAX_SETS;
use crate::protocol::share::Results;
use crate::protocol::{Output, Role};
use crate::wire::{Reader, WireError, Writer, plain};
use alloc::vec::Vec;

const PLACE_BITS: u32 = 21;
const _: () = assert!(MAX_SETS < 1 << PLACE_BITS);

/// A hash above a place in some list. Sorting these integers sorts by hash.
pub type Keyed = u128;

pub fn keyed(key: u128, place: usize) -> Keyed {
    key << PLACE_BITS | place as u128
}

pub fn key(keyed: Keyed) -> u128 {
    keyed >> PLACE_BITS
}

pub fn place(keyed: Keyed) -> u32 {
    keyed as u32 & ((1 << PLACE_BITS) - 1)
}

/// For each class, the indices of its sets; and each class's number under its 106-bit key.
pub fn classify(sets: &Sets, hash: &Hash) -> (Sets, Vec<Keyed>) {
    let key_of = |set| hash.shorten(hash.of_set(set), 127 - PLACE_BITS);
    let mut sorted: Vec<Keyed> =
        sets.iter().enumerate().map(|(index, set)| keyed(key_of(set), index)).collect();
    sorted.sort_unstable();
    let (mut members, mut classes) = (Sets::new(sets.len()), Vec::new());
    for equal in sorted.chunk_by(|&a, &b| key(a) == key(b)) {
        classes.push(keyed(key(equal[0]), classes.len()));
        members.push(equal.iter().copied().map(place));
    }
    (members, classes)
}

/// Says how many sets each class has and, for `pairs`, which.
pub fn write_labels(message: &mut Writer, classes: &Sets, output: Output) {
    message.field("copies of each set").numbers(&classes.sizes().collect::<Vec<_>>());
    if output == Output::Pairs {
        message.field("indices").number(classes.universe().into());
        classes.iter().for_each(|members| plain::write_members(message, members, classes.universe()));
    }
}

/// The other party's classes. For `count` they are known only by size, and get made-up members.
pub fn read_labels(message: &mut Reader, count: usize, output: Output) -> Result<Sets, WireError> {
    let sizes = message.numbers(count)?;
    let sets = if output == Output::Pairs { message.number_up_to(MAX_SETS)? } else { MAX_SETS };
    if sizes.iter().map(|&size| u64::from(size)).sum::<u64>() > sets.into() {
        return Err(WireError::Malformed);
    }
    let (mut classes, mut members) = (Sets::new(sets), Vec::new());
    for size in sizes {
        match output {
            Output::Pairs => plain::read_members(message, size, sets, &mut members)?,
            Output::Count => members.extend(0..size),
        }
        classes.push(members.drain(..));
    }
    Ok(classes)
}

/// Alice's c-th class equals Bob's c-th.
pub struct Matches {
    alice: Sets,
    bob: Sets,
}

impl Matches {
    pub fn new(me: Role, mine: Sets, theirs: Sets) -> Self {
        if me == Role::Alice { Self { alice: mine, bob: theirs } } else { Self { alice: theirs, bob: mine } }
    }
}

impl Results for Matches {
    fn count(&self) -> u64 {
        self.alice.sizes().zip(self.bob.sizes()).map(|(a, b)| u64::from(a) * u64::from(b)).sum()
    }

    fn list(&self, most: usize) -> Vec<u32> {
        let mut pairs = Vec::new();
        for (i, class) in (0..).zip(self.alice.transpose().iter()) {
            for &j in class.first().map_or(&[][..], |&class| self.bob.get(class)) {
                if pairs.len() == 2 * most {
                    return pairs;
                }
                pairs.extend([i, j]);
            }
        }
        pairs
    }
}
