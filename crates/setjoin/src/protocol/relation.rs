//! The nine predicates as four relations, each of which may be negated.

use super::{Options, Predicate, Role};

/// What the protocols look for. A negated predicate holds for every other pair.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    /// The two sets share this many items or more. It is never 0.
    Overlap(u32),
    /// This party's set lies within the other's.
    Within(Role),
    Equal,
    /// One result for each shared item.
    Natural,
}

impl Relation {
    /// The relation behind the options' predicate, and whether it is negated.
    pub fn of(options: &Options) -> (Self, bool) {
        match options.predicate {
            Predicate::Intersects => (Self::Overlap(1), false),
            Predicate::Disjoint => (Self::Overlap(1), true),
            Predicate::Equal => (Self::Equal, false),
            Predicate::Subset => (Self::Within(Role::Alice), false),
            Predicate::NotSubset => (Self::Within(Role::Alice), true),
            Predicate::Superset => (Self::Within(Role::Bob), false),
            Predicate::NotSuperset => (Self::Within(Role::Bob), true),
            Predicate::Natural => (Self::Natural, false),
            Predicate::AtLeast => match options.threshold.unwrap_or(0) {
                // Every pair: the negation of an overlap that no pair reaches.
                0 => (Self::Overlap(u32::MAX), true),
                least => (Self::Overlap(least.try_into().unwrap_or(u32::MAX)), false),
            },
        }
    }

    /// Whether `owner` can drop a set that holds shared items, after which fewer items may be shared.
    pub fn drops_shared_items(self, owner: Role) -> bool {
        !self.needs(owner, 2, 1)
    }

    /// Whether the contents of `owner`'s set of `size` items still matter, when the other side has only
    /// `shared` of them.
    #[inline]
    pub fn needs(self, owner: Role, size: usize, shared: usize) -> bool {
        match self {
            Self::Overlap(least) => shared >= least as usize,
            Self::Equal => shared == size,
            Self::Within(inner) if inner == owner => shared == size,
            Self::Within(_) | Self::Natural => shared > 0,
        }
    }
}
