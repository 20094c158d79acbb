//! The stream automata, their adversary and their bounds.

mod adversary;
mod bounds;
mod builtin;
mod machine;

use setjoin::automaton::{Automaton, Builtin, Heads, Kind, Moves, Streams, Verdict, View, run};

fn builtin(kind: Kind, n: u32, dial: impl Into<Option<u32>>) -> Builtin {
    Builtin::new(kind, n, dial.into()).unwrap()
}

fn verdict(automaton: &impl Automaton, streams: &Streams) -> Verdict {
    run(automaton, streams).unwrap().verdict
}

/// Disjointness from its definition.
fn truth(streams: &Streams) -> Verdict {
    if streams.s().iter().any(|symbol| streams.t().contains(symbol)) {
        Verdict::Reject
    } else {
        Verdict::Accept
    }
}

fn heads(forward: u32, backward: u32) -> Heads {
    Heads { forward, backward }
}

/// An automaton given by its transition alone. It starts in state 0 and accepts everything.
struct Custom<F>(u32, Heads, F);

impl<F: Fn(&mut u64, View, Moves) + Sync> Automaton for Custom<F> {
    type State = u64;

    fn n(&self) -> u32 {
        self.0
    }

    fn heads(&self) -> Heads {
        self.1
    }

    fn start(&self) -> u64 {
        0
    }

    fn step(&self, state: &mut u64, view: View, moves: Moves) {
        self.2(state, view, moves)
    }

    fn accepts(&self, _: &u64) -> bool {
        true
    }
}

fn custom<F: Fn(&mut u64, View, Moves) + Sync>(n: u32, heads: Heads, step: F) -> Custom<F> {
    Custom(n, heads, step)
}
