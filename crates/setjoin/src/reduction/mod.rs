//! The paper's lower bounds as programs: each hides a secret in two lists of sets, so that the size of
//! their join gives it away. A join protocol must therefore cost as much as the secret does.
//!
//! ```
//! use setjoin::protocol::join;
//! use setjoin::reduction::{Lab, Question, Reduction, Theorem};
//!
//! let reduction = Reduction::new(&Lab { theorem: Theorem::OneWay, m: 2, width: 2, ..Lab::default() })?;
//! let alice = reduction.alice_sets(&reduction.parse("10 01")?)?;
//! let question = Question::Index(3);
//! let mut counts = Vec::new();
//! for bob in reduction.bob_sets(&question)? {
//!     counts.push(join(alice.clone(), bob, &reduction.options(), 1)?.count());
//! }
//! assert!(reduction.read(&question, &counts)?.answer);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

mod indexing;
mod intersection;
mod lab;
mod layout;
mod secret;
mod trials;

pub use lab::{Lab, Theorem};
pub use layout::Region;
pub use secret::Question;
pub use trials::Score;

use crate::Sets;
use crate::protocol::{JoinError, Options, Role, party};
use crate::wire::WireError;
use alloc::{vec, vec::Vec};
use layout::Layout;

/// A construction does not hold at these sizes, or a secret does not fit it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum ReductionError {
    #[error("{name} must be from 1 to {most} in this reduction")]
    Range { name: &'static str, most: u32 },
    #[error("every set needs a tag of its own, so m ≤ C(2T, T − 1) = {0} must hold; raise T or lower m")]
    TooFewTags(u64),
    #[error("the number of groups must divide m, so that all groups are alike")]
    Groups,
    #[error(
        "without tags, pairs off the diagonal meet only by luck: pairs · (15/16)^width ≤ 0.01 must hold, \
         so raise the width to {0} or use tags"
    )]
    TooNarrow(u32),
    #[error("no placement keeps all overlaps below T, which needs T ≥ κ log m; raise T or lower m")]
    Crowded,
    #[error("a secret is written with 0 and 1, not \"{0}\"")]
    Symbol(char),
    #[error("a secret needs m · width = {expected} bits, not {found}")]
    Length { expected: usize, found: usize },
    #[error("{0}")]
    Mismatch(&'static str),
    #[error(transparent)]
    Join(#[from] JoinError),
}

/// What the join's size says about the secret.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), tsify(rename = "SecretReading"))]
pub struct Reading {
    /// Alice's bit at Bob's index; or whether the strings meet (for Theorem 7, in most rows).
    pub answer: bool,
    /// What the answer is read from: the bit, Theorem 6's distance, or the number of rows that meet.
    pub value: i64,
    /// The public number that the counts are set against.
    pub baseline: i64,
    /// How far off the counts could be, as a fraction, before the answer might change.
    pub tolerance: f64,
}

/// One construction at one size. All that it holds is public.
pub struct Reduction {
    lab: Lab,
    layout: Layout,
}

impl Reduction {
    /// Builds the public part, or says which condition fails.
    pub fn new(lab: &Lab) -> Result<Self, ReductionError> {
        lab.check()?;
        let layout =
            if lab.theorem.is_one_way() { indexing::layout(lab) } else { intersection::layout(lab) }?;
        Ok(Self { lab: *lab, layout })
    }

    /// The join to count. For a one-way theorem it names a protocol in which only Alice speaks.
    pub fn options(&self) -> Options {
        let Layout { predicate, threshold, .. } = self.layout;
        let options = Options { predicate, threshold: threshold.map(u64::from), ..Options::default() };
        match self.lab.theorem.is_one_way() {
            true => Options { protocol: "ship".into(), speaker: Some(Role::Alice), ..options },
            false => options,
        }
    }

    /// What each stretch of items is for.
    pub fn regions(&self) -> &[Region] {
        &self.layout.regions
    }

    /// The items that depend on the secret, set after set. Every set has equally many.
    pub fn secret_items(&self) -> Vec<u32> {
        self.layout.places.concat()
    }

    /// Alice's list, from her secret alone.
    pub fn alice_sets(&self, secret: &[bool]) -> Result<Sets, ReductionError> {
        self.check_length(secret)?;
        Ok(self.layout.fill(Role::Alice, &self.cells(secret)))
    }

    /// Bob's list for each join that he needs, from his question alone.
    pub fn bob_sets(&self, question: &Question) -> Result<Vec<Sets>, ReductionError> {
        self.check_question(question)?;
        Ok(match question {
            Question::Index(index) => indexing::queries(self, *index),
            Question::Meets(bits) => vec![self.layout.fill(Role::Bob, bits)],
        })
    }

    /// Bob's answer, from the sizes of his joins.
    pub fn read(&self, question: &Question, counts: &[u64]) -> Result<Reading, ReductionError> {
        self.check_question(question)?;
        let counts: Vec<i64> = counts.iter().map(|&count| count.min(u32::MAX.into()) as i64).collect();
        let reading = match question {
            Question::Index(index) => indexing::read(self, *index, &counts),
            Question::Meets(_) => intersection::read(&self.lab, &counts),
        };
        reading.ok_or(ReductionError::Mismatch("there must be one count for each of Bob's lists"))
    }

    /// All of Alice's secret, from her one message: a fresh Bob is handed it for every query.
    pub fn read_everything(&self, message: &[u8]) -> Result<Vec<bool>, ReductionError> {
        let options = self.options();
        let count_with = |sets| {
            let mut bob = party(Role::Bob, sets, &options, 0)?;
            bob.deliver(Role::Alice as u8, 1, message.to_vec());
            bob.step();
            Ok(bob.output().ok_or(WireError::Deadlock)??.count)
        };
        let read_bit = |index| {
            let question = Question::Index(index);
            let counts: Result<Vec<u64>, JoinError> =
                self.bob_sets(&question)?.into_iter().map(count_with).collect();
            Ok(self.read(&question, &counts?)?.answer)
        };
        (0..self.lab.m * self.lab.width).map(read_bit).collect()
    }

    /// What goes in Alice's secret items: the secret itself, except in Theorem 6.
    fn cells(&self, secret: &[bool]) -> Vec<bool> {
        if self.lab.theorem == Theorem::OneWayEstimate {
            indexing::votes(&self.lab, secret)
        } else {
            secret.to_vec()
        }
    }
}
