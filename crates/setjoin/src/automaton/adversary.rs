//! The proofs of Theorems 4.3 and 4.6, run as a search for an input that an automaton gets wrong.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

use hashbrown::HashTable;

use super::digest::Digest;
use super::machine::{Configuration, simulate};
use super::{Automaton, AutomatonError, Block, BlockLayout, Streams, Verdict};
use crate::random;

/// A search also stops after this many steps times heads, so that long runs cannot make it last for hours.
const MAX_WORK: u64 = 1 << 28;

/// The budget of a search.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// The most inputs to try.
    pub runs: u32,
    /// Picks the inputs.
    pub seed: u64,
}

impl Default for Search {
    fn default() -> Self {
        Self { runs: 20_000, seed: 0 }
    }
}

/// How a counterexample turned up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
pub enum Discovery {
    /// The proof's argument: S from one accepted input and T from another.
    Splice,
    /// One of the proof's disjoint inputs was not accepted, so there was nothing to splice.
    Direct,
    /// Not by the proof: it was among random inputs, disjoint or with one shared symbol.
    Random,
}

/// Two disjoint inputs whose runs cannot be told apart once a head has left the block.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Splice {
    /// The block that neither run checks. The inputs differ only there.
    pub block: Block,
    /// Gives the counterexample its S.
    pub first: Streams,
    /// Gives the counterexample its T.
    pub second: Streams,
    /// The steps of the spliced run after which a head has just left the block.
    pub exits: Vec<u32>,
}

/// An input on which the automaton was run, and was wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Counterexample {
    /// The input.
    pub streams: Streams,
    /// The wrong answer.
    pub verdict: Verdict,
    /// How it was found.
    pub method: Discovery,
    /// The two honest inputs, if it was spliced.
    pub splice: Option<Splice>,
}

/// What a search found. Finding nothing does not show that the automaton is right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Attack {
    /// The inputs tried.
    pub runs: u32,
    /// The proof's blocks, if there is room for them.
    pub layout: Option<BlockLayout>,
    /// Otherwise, the condition that fails.
    pub obstacle: Option<String>,
    /// The input that it gets wrong.
    pub counterexample: Option<Counterexample>,
}

/// Spends three quarters of the budget on the proof's cut and paste, and the rest on random inputs.
pub fn fool<A: Automaton>(automaton: &A, search: Search) -> Result<Attack, AutomatonError> {
    let (layout, obstacle) = match BlockLayout::new(automaton.n(), automaton.heads()) {
        Ok(layout) => (Some(layout), None),
        Err(error @ AutomatonError::TooFewIndices { .. }) => (None, Some(error.to_string())),
        Err(error) => return Err(error),
    };
    let mut adversary = Adversary { automaton, seed: search.seed, runs: 0, work: 0, limit: (0, 0) };
    let mut stop = Stop::Spent;
    if let Some(layout) = &layout {
        adversary.limit = (search.runs - search.runs / 4, MAX_WORK / 4 * 3);
        let Err(reason) = adversary.cut_and_paste(layout);
        stop = reason;
    }
    if let Stop::Spent = stop {
        adversary.limit = (search.runs, MAX_WORK);
        let Err(reason) = adversary.try_random_inputs();
        stop = reason;
    }
    let counterexample = match stop {
        Stop::Fooled(counterexample) => Some(*counterexample),
        Stop::Spent => None,
        Stop::Failed(error) => return Err(error),
    };
    Ok(Attack { runs: adversary.runs, layout, obstacle, counterexample })
}

/// Why a search ends.
enum Stop {
    Fooled(Box<Counterexample>),
    Spent,
    Failed(AutomatonError),
}

/// A search has no other way out than a [`Stop`].
type Never = core::convert::Infallible;

struct Adversary<'a, A> {
    automaton: &'a A,
    seed: u64,
    runs: u32,
    work: u64,
    /// The most runs, and the most work.
    limit: (u32, u64),
}

impl<A: Automaton> Adversary<'_, A> {
    /// Each round fixes the letters at random, and then varies them within each unchecked block in turn.
    /// Rounds grow, since we do not know how many variations it takes for two to collide.
    fn cut_and_paste(&mut self, layout: &BlockLayout) -> Result<Never, Stop> {
        let mut round = 0;
        loop {
            let seed = random::hash(self.seed, round);
            let outside = layout.complementary(&|index| coin(seed, index));
            for block in self.unchecked_blocks(layout, &outside)? {
                self.collide(layout, block, seed, 16 << round.min(24))?;
            }
            round += 1;
        }
    }

    fn unchecked_blocks(&mut self, layout: &BlockLayout, streams: &Streams) -> Result<Vec<Block>, Stop> {
        let mut block_of = Vec::new();
        for (number, block) in layout.blocks.iter().enumerate() {
            block_of.resize((block.s + block.size) as usize, number);
        }
        let mut checked = vec![false; layout.blocks.len()];
        let mut last_seen_on_s = vec![u32::MAX; layout.blocks.len()];
        self.test(streams, Discovery::Direct, &mut |now| {
            let (s, t) = now.by_stream();
            for &number in s.iter().filter_map(|&position| block_of.get(position as usize)) {
                last_seen_on_s[number] = now.step;
            }
            for &index in t.iter().filter_map(|&position| layout.order.get(position as usize)) {
                let number = block_of[index as usize];
                checked[number] |= last_seen_on_s[number] == now.step;
            }
        })?;
        Ok(layout
            .blocks
            .iter()
            .zip(checked)
            .filter(|(_, checked)| !checked)
            .map(|(&block, _)| block)
            .collect())
    }

    /// Files the runs on variations of one block by their exits from it, and splices two that agree.
    fn collide(&mut self, layout: &BlockLayout, block: Block, seed: u64, tries: u32) -> Result<(), Stop> {
        let all_variations = 1u32.checked_shl(block.size).filter(|&count| count <= tries);
        let vary = |variation: u32| {
            layout.complementary(&|index| match index.wrapping_sub(block.s) {
                offset if offset >= block.size => coin(seed, index),
                offset if all_variations.is_some() => coin(seed, index) ^ (variation >> offset & 1 == 1),
                offset => coin(random::hash(!seed, variation.into()), offset),
            })
        };
        let mut filed = HashTable::<(u64, u32)>::new();
        for variation in 0..all_variations.unwrap_or(tries) {
            let second = vary(variation);
            let mut passage = Passage::new(block);
            self.test(&second, Discovery::Direct, &mut |now| passage.watch(now))?;
            if passage.checked {
                continue;
            }
            let key = passage.digest.finish();
            let Some(&(_, earlier)) = filed.find(key, |entry| entry.0 == key) else {
                filed.insert_unique(key, (key, variation), |entry| entry.0);
                continue;
            };
            let first = vary(earlier);
            if first != second {
                self.splice(block, first, second)?;
            }
        }
        Ok(())
    }

    /// The digests only suggest a splice; it counts once the automaton has really got it wrong.
    fn splice(&mut self, block: Block, first: Streams, second: Streams) -> Result<(), Stop> {
        let spliced = Streams { s: first.s.clone(), t: second.t.clone() };
        let mut passage = Passage::new(block);
        let mut outcome = self.test(&spliced, Discovery::Splice, &mut |now| passage.watch(now));
        if let Err(Stop::Fooled(counterexample)) = &mut outcome {
            counterexample.splice = Some(Splice { block, first, second, exits: passage.exits });
        }
        outcome
    }

    fn try_random_inputs(&mut self) -> Result<Never, Stop> {
        loop {
            let seed = random::hash(self.seed, self.runs.into());
            let streams =
                Streams::random(self.automaton.n(), self.runs % 4 == 3, seed).map_err(Stop::Failed)?;
            self.test(&streams, Discovery::Random, &mut |_| {})?;
        }
    }

    /// Runs one input. The search goes on only if the budget allowed it and the answer was right.
    fn test(
        &mut self,
        streams: &Streams,
        method: Discovery,
        watch: &mut dyn FnMut(Configuration<A::State>),
    ) -> Result<(), Stop> {
        if self.runs >= self.limit.0 || self.work >= self.limit.1 {
            return Err(Stop::Spent);
        }
        self.runs += 1;
        let verdict = simulate(self.automaton, streams, &mut |now| {
            // A step has a cost of its own, about that of a dozen heads.
            self.work += now.positions.len() as u64 + 12;
            watch(now);
        })
        .map_err(Stop::Failed)?;
        if verdict.is_right_for(streams) {
            return Ok(());
        }
        Err(Stop::Fooled(Counterexample { streams: streams.clone(), verdict, method, splice: None }.into()))
    }
}

fn coin(seed: u64, index: u32) -> bool {
    random::hash(seed, index.into()) & 1 == 1
}

/// How the heads of one run pass through one block.
struct Passage {
    block: Block,
    inside: Vec<bool>,
    /// Whether it was ever read on both streams at once.
    checked: bool,
    exits: Vec<u32>,
    /// Of the configurations at the exits.
    digest: Digest,
}

impl Passage {
    fn new(block: Block) -> Self {
        Self { block, inside: Vec::new(), checked: false, exits: Vec::new(), digest: Digest::default() }
    }

    fn watch<State: Hash>(&mut self, now: Configuration<State>) {
        self.inside.resize(now.positions.len(), false);
        let (mut on_s, mut on_t, mut left) = (false, false, false);
        for (head, (&position, inside)) in now.positions.iter().zip(&mut self.inside).enumerate() {
            let (start, on_stream) =
                if head < now.view.s.len() { (self.block.s, &mut on_s) } else { (self.block.t, &mut on_t) };
            let was_inside =
                core::mem::replace(inside, (position as u32).wrapping_sub(start) < self.block.size);
            *on_stream |= *inside;
            left |= was_inside && !*inside;
        }
        self.checked |= on_s && on_t;
        if left {
            (now.state, now.positions).hash(&mut self.digest);
            self.exits.push(now.step);
        }
    }
}
