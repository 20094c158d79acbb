//! `fingerprint` and `rounds`: the equality join, at a cost that does not depend on the sets' sizes.
//!
//! The parties take turns to ask about the distinct sets that are still open. A set is dropped only when
//! it surely has no partner, and matched only by a long hash, so the cheap questions cannot cause an
//! error. `fingerprint` is the case of a single question. docs/equality.md has the proof.

mod classes;
mod digest;
mod exchange;
mod hash;
mod notes;
mod plan;

use super::share::Holders;
use super::{JoinError, Predicate, Protocol, Role, Seat, Share};
use crate::limits::MAX_SETS;
use crate::wire::WireError;
use crate::{Sets, random};
use alloc::{boxed::Box, vec::Vec};
use classes::Keyed;
use digest::Digests;
use hash::Hash;
use plan::{Belief, Question, TURNS_TO_CONFIRM, Task};

pub(super) const FINGERPRINT: Protocol = Protocol {
    name: "fingerprint",
    idea: "Alice sends a long hash of each distinct set, in one message.",
    suits: |predicate| predicate == Predicate::Equal,
    play: |seat| Box::pin(play(seat, 2)),
};

pub(super) const ROUNDS: Protocol = Protocol {
    name: "rounds",
    idea: "Short hashes thin the candidates, then checks on whole groups find the few that are left.",
    suits: |predicate| predicate == Predicate::Equal,
    play: |seat| match seat.options.rounds {
        Some(rounds) => Box::pin(play(seat, rounds)),
        None => Box::pin(async { Search::open(seat).await?.finish(seat).await }),
    },
};

/// Far more rounds than ever pay. Having a bound lets the chance of error be split among them.
const MOST_ROUNDS: u32 = 63;

async fn play(seat: &mut Seat, rounds: u32) -> Result<Share, JoinError> {
    Search::new(seat, rounds).await?.finish(seat).await
}

/// One party's state. A class of equal sets is open, aside, matched, or dropped and forgotten.
pub(super) struct Search {
    /// The indices of each class's sets.
    members: Sets,
    open: Vec<Keyed>,
    /// Classes that probably have a partner. The next probe reopens them.
    aside: Vec<Keyed>,
    matched: Vec<Keyed>,
    seed: u64,
    /// How many questions the round limit allows, and how many have been asked.
    questions: u32,
    asked: u32,
    /// The other party has no more open classes than this.
    most_theirs: u32,
    belief: Belief,
    just_hashed: bool,
}

impl Search {
    async fn new(seat: &Seat, rounds: u32) -> Result<Self, WireError> {
        let seed = seat.shared_seed().await?;
        let hash = Hash::draw(&mut random::stream(seed, "equality keys"));
        let (members, open) = classes::classify(&seat.sets, &hash);
        // Until she hears from Bob, Alice takes him to have as many sets, half of them like hers.
        let size = open.len() as f64;
        Ok(Self {
            members,
            open,
            aside: Vec::new(),
            matched: Vec::new(),
            seed,
            // The last round carries the count.
            questions: rounds.min(MOST_ROUNDS) - 1,
            asked: 0,
            most_theirs: MAX_SETS,
            belief: Belief { theirs: size, differences: size, slipped: None },
            just_hashed: false,
        })
    }

    /// Plays the first round of a search with no limit: Alice's probe. `auto` may then drop the search.
    pub async fn open(seat: &Seat) -> Result<Self, WireError> {
        let mut search = Self::new(seat, MOST_ROUNDS).await?;
        if seat.role == Role::Alice {
            search.ask(seat, Question::Probe).await?;
        } else if search.answer(seat).await?.is_some() {
            return Err(WireError::Malformed);
        }
        search.asked += 1;
        Ok(search)
    }

    /// Bob's forecast, just after [`Search::open`], of the bits that finding and naming the matches will take.
    pub fn price(&self, seat: &Seat) -> u64 {
        let mut labels = seat.writer();
        classes::write_labels(&mut labels, &self.members, seat.options.output);
        if self.open.is_empty() {
            return labels.position();
        }
        let task = self.task();
        (task.cheapest().1 + labels.position() as f64 * task.common() / task.mine) as u64
    }

    /// Takes turns until one party knows every result.
    pub async fn finish(mut self, seat: &mut Seat) -> Result<Share, JoinError> {
        seat.note("distinct sets", self.members.len().into());
        while self.asked < self.questions {
            if self.asked.is_multiple_of(2) == (seat.role == Role::Alice) {
                let question = self.next_question(seat);
                self.ask(seat, question).await?;
                if question == Question::Last {
                    return Ok(Share::none(seat.role));
                }
            } else if let Some(matches) = self.answer(seat).await? {
                return Ok(Share::of(Holders::Only(seat.role), matches));
            }
            self.asked += 1;
        }
        Err(WireError::Malformed.into())
    }

    fn next_question(&self, seat: &Seat) -> Question {
        let task = self.task();
        let unconfirmed = self.belief.slipped.is_some();
        if task.turns == 1 {
            return Question::Last;
        }
        if unconfirmed && (self.open.is_empty() || self.just_hashed || task.turns <= TURNS_TO_CONFIRM) {
            return Question::Probe;
        }
        if self.open.is_empty() {
            // Whoever hears the last message ends with the results.
            return if seat.options.recipient() == Some(seat.role) { Question::Pass } else { Question::Last };
        }
        // With very few turns, Alice cannot spare one to look first.
        if self.asked == 0 && task.turns > 3 {
            return Question::Probe;
        }
        let (question, _) = task.cheapest();
        if task.better_passed(question) { Question::Pass } else { question }
    }

    fn task(&self) -> Task {
        let (mine, aside) = (self.open.len() as f64, self.aside.len() as f64);
        Task { belief: self.belief, mine, aside, turns: self.questions - self.asked }
    }

    fn digests(&self) -> Digests {
        Digests::new(self.seed, self.asked)
    }
}
