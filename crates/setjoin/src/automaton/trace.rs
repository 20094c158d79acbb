//! A run recorded step by step, for drawing.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::digest::StateSet;
use super::machine::simulate;
use super::{
    Automaton, AutomatonError, Heads, MAX_TRACED_LENGTH, MAX_TRACED_STEPS, Streams, Verdict, check_length,
};

/// One configuration of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
pub struct Frame {
    /// Where the heads on S are, forward heads first. A finished head is at n, or at −1 if it moves backward.
    pub s: Vec<i32>,
    /// Where the heads on T are.
    pub t: Vec<i32>,
    /// The state, in the automaton's words.
    pub state: String,
    /// Distinct states visited so far.
    pub states_used: u32,
    /// The positions (on S, on T) that are under two heads at once for the first time.
    pub compared: Vec<(u32, u32)>,
}

/// A whole run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Trace {
    /// The input.
    pub streams: Streams,
    /// The heads on each stream.
    pub heads: Heads,
    /// The start, and the configuration after each step.
    pub frames: Vec<Frame>,
    /// The automaton's answer.
    pub verdict: Verdict,
    /// The right answer.
    pub disjoint: bool,
}

/// Runs the automaton and records every step.
pub fn trace<A: Automaton>(automaton: &A, streams: &Streams) -> Result<Trace, AutomatonError> {
    let n = streams.n();
    check_length(n.into(), MAX_TRACED_LENGTH.into())?;
    let mut frames = Vec::new();
    let mut seen = StateSet::default();
    let mut was_compared = vec![false; (n * n) as usize];
    let mut too_long = false;
    let verdict = simulate(automaton, streams, &mut |now| {
        too_long = now.step > MAX_TRACED_STEPS;
        if too_long {
            return;
        }
        let (s, t) = now.by_stream();
        let mut compared = Vec::new();
        for i in on_tape(s, n) {
            for j in on_tape(t, n) {
                if !core::mem::replace(&mut was_compared[(i * n + j) as usize], true) {
                    compared.push((i, j));
                }
            }
        }
        seen.get_or_insert_with(now.state, A::State::clone);
        let state = automaton.describe(now.state, now.view);
        frames.push(Frame { s: s.to_vec(), t: t.to_vec(), state, states_used: seen.len() as u32, compared });
    })?;
    if too_long {
        return Err(AutomatonError::TraceTooLong);
    }
    Ok(Trace {
        streams: streams.clone(),
        heads: automaton.heads(),
        frames,
        verdict,
        disjoint: streams.disjoint(),
    })
}

fn on_tape(positions: &[i32], n: u32) -> impl Iterator<Item = u32> {
    positions.iter().map(|&position| position as u32).filter(move |&position| position < n)
}
