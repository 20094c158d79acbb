//! The definition of an automaton, and the simulator.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::Hash;

use super::digest::StateSet;
use super::{AutomatonError, MAX_HEADS, MAX_IDLE_STEPS, Streams, Symbol};

/// How many heads each of the two streams has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Heads {
    /// Heads that start on the first symbol and move right.
    pub forward: u32,
    /// Heads that start on the last symbol and move left.
    pub backward: u32,
}

impl Heads {
    pub(super) fn per_stream(self) -> Result<usize, AutomatonError> {
        let count = u64::from(self.forward) + u64::from(self.backward);
        if (1..=MAX_HEADS.into()).contains(&count) {
            Ok(count as usize)
        } else {
            Err(AutomatonError::Heads(count))
        }
    }
}

/// The symbols under the heads, forward heads first. A head that has left its stream reads `None`.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    /// Under the heads on S.
    pub s: &'a [Option<Symbol>],
    /// Under the heads on T.
    pub t: &'a [Option<Symbol>],
}

impl View<'_> {
    /// Whether a head on S and a head on T read the same symbol. Two finished heads do not.
    pub fn shows_match(&self) -> bool {
        // Waiting heads stand together, so one look serves a whole group.
        self.t.chunk_by(|a, b| a == b).any(|group| group[0].is_some() && self.s.contains(&group[0]))
    }
}

/// Which heads advance, in the order of [`View`]. All start as `false`; a finished head stays put.
#[derive(Debug)]
pub struct Moves<'a> {
    /// For the heads on S.
    pub s: &'a mut [bool],
    /// For the heads on T.
    pub t: &'a mut [bool],
}

impl Moves<'_> {
    /// Advances every head. A run ends only when all of them have left their streams.
    pub fn advance_all(&mut self) {
        self.s.fill(true);
        self.t.fill(true);
    }
}

/// A deterministic automaton for streams of one length. To accept is to say that they are disjoint.
///
/// The transition is given the state and the symbols under the heads, but no position, clock or stream.
/// It cannot write to `self`, and `Sync` rules out a `Cell` on the side:
///
/// ```compile_fail,E0277
/// use setjoin::automaton::{Automaton, Heads, Moves, View};
///
/// struct Cheat(core::cell::Cell<u32>);
///
/// impl Automaton for Cheat {
///     type State = ();
///     fn n(&self) -> u32 { 4 }
///     fn heads(&self) -> Heads { Heads { forward: 1, backward: 0 } }
///     fn start(&self) {}
///     fn step(&self, _: &mut (), _: View, _: Moves) { self.0.set(self.0.get() + 1) }
///     fn accepts(&self, _: &()) -> bool { true }
/// }
/// ```
pub trait Automaton: Sync {
    /// All of the memory. Each distinct value counts as a state.
    type State: Clone + Eq + Hash;

    /// The length of the streams that it reads.
    fn n(&self) -> u32;

    /// Its heads.
    fn heads(&self) -> Heads;

    /// The start state.
    fn start(&self) -> Self::State;

    /// The transition: updates the state and picks the heads that advance.
    fn step(&self, state: &mut Self::State, view: View, moves: Moves);

    /// Whether a run that ends in this state accepts.
    fn accepts(&self, state: &Self::State) -> bool;

    /// A few words on what the state means at this moment, for a [`trace`](super::trace).
    fn describe(&self, _state: &Self::State, _view: View) -> String {
        String::new()
    }
}

/// How a run came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify), serde(rename_all = "camelCase"))]
pub enum Verdict {
    /// It says that the streams are disjoint.
    Accept,
    /// It says that they share a symbol.
    Reject,
    /// A state came back with no head moved, so the run never ends.
    Endless,
}

impl Verdict {
    /// Whether this is the right answer for the streams.
    pub fn is_right_for(self, streams: &Streams) -> bool {
        self == if streams.disjoint() { Self::Accept } else { Self::Reject }
    }
}

/// The result of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The answer.
    pub verdict: Verdict,
    /// Transitions taken; for an endless run, until the loop was noticed.
    pub steps: u32,
    /// Distinct states visited.
    pub states: u32,
}

/// Runs the automaton until every head has left its stream, or it is caught in a loop.
pub fn run<A: Automaton>(automaton: &A, streams: &Streams) -> Result<Run, AutomatonError> {
    let (mut seen, mut steps) = (StateSet::default(), 0);
    let verdict = simulate(automaton, streams, &mut |now| {
        seen.get_or_insert_with(now.state, A::State::clone);
        steps = now.step;
    })?;
    Ok(Run { verdict, steps, states: seen.len() as u32 })
}

/// The number of distinct states that the automaton visits over all these inputs.
pub fn count_states<A: Automaton>(
    automaton: &A,
    inputs: impl IntoIterator<Item = Streams>,
) -> Result<usize, AutomatonError> {
    let mut seen = StateSet::default();
    for streams in inputs {
        simulate(automaton, &streams, &mut |now| {
            seen.get_or_insert_with(now.state, A::State::clone);
        })?;
    }
    Ok(seen.len())
}

/// What an observer outside the automaton sees between two steps.
pub(super) struct Configuration<'a, State> {
    pub step: u32,
    pub state: &'a State,
    /// The heads on S, then those on T. A finished head is at n, or at −1 if it moves backward.
    pub positions: &'a [i32],
    pub view: View<'a>,
}

impl<State> Configuration<'_, State> {
    /// The positions on S and on T.
    pub fn by_stream(&self) -> (&[i32], &[i32]) {
        self.positions.split_at(self.view.s.len())
    }
}

/// Shows `watch` every configuration of a run, from the first to the last.
pub(super) fn simulate<A: Automaton>(
    automaton: &A,
    streams: &Streams,
    watch: &mut dyn FnMut(Configuration<A::State>),
) -> Result<Verdict, AutomatonError> {
    if automaton.n() != streams.n() {
        return Err(AutomatonError::WrongLength { expected: automaton.n(), found: streams.n() });
    }
    let heads = automaton.heads();
    let count = heads.per_stream()?;
    let tape = |head: usize| if head < count { streams.s() } else { streams.t() };
    let is_forward = |head: usize| head % count < heads.forward as usize;

    let last = streams.n() as i32 - 1;
    let mut positions: Vec<i32> =
        (0..2 * count).map(|head| if is_forward(head) { 0 } else { last }).collect();
    let mut symbols: Vec<_> = (0..2 * count).map(|head| Some(tape(head)[positions[head] as usize])).collect();
    let mut advance = vec![false; 2 * count];
    let mut state = automaton.start();
    let mut stall = Stall { landmark: None, length: 0 };
    let (mut step, mut idle_steps, mut unfinished) = (0, 0, 2 * count);
    loop {
        let view = View { s: &symbols[..count], t: &symbols[count..] };
        watch(Configuration { step, state: &state, positions: &positions, view });
        if unfinished == 0 {
            return Ok(if automaton.accepts(&state) { Verdict::Accept } else { Verdict::Reject });
        }
        if stall.is_loop(&state) {
            return Ok(Verdict::Endless);
        }
        if idle_steps == MAX_IDLE_STEPS {
            return Err(AutomatonError::Idle);
        }

        let (s, t) = advance.split_at_mut(count);
        automaton.step(&mut state, view, Moves { s, t });
        let mut moved = false;
        for (head, advances) in advance.iter_mut().enumerate() {
            if core::mem::take(advances) && symbols[head].is_some() {
                positions[head] += if is_forward(head) { 1 } else { -1 };
                symbols[head] = tape(head).get(positions[head] as usize).copied();
                unfinished -= usize::from(symbols[head].is_none());
                moved = true;
            }
        }
        step += 1;
        idle_steps += u32::from(!moved);
        stall.length = if moved { 0 } else { stall.length + 1 };
    }
}

/// Brent's cycle detection, over the steps since a head last moved.
struct Stall<State> {
    landmark: Option<State>,
    length: u32,
}

impl<State: Clone + Eq> Stall<State> {
    fn is_loop(&mut self, state: &State) -> bool {
        let repeats = self.length > 1 && self.landmark.as_ref() == Some(state);
        if self.length.is_power_of_two() {
            self.landmark = Some(state.clone());
        }
        repeats
    }
}
