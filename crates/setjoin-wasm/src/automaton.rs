//! The stream automata, their adversary and their bounds.

use setjoin::automaton::{self, Attack, BoundsMap, Builtin, Search, Streams, Trace};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Two random streams that are disjoint, or share one symbol.
#[wasm_bindgen(js_name = randomStreams)]
pub fn random_streams(n: u32, disjoint: bool, seed: u64) -> Result<Ts<Streams>, JsError> {
    Ok(Streams::random(n, disjoint, seed)?.into_ts()?)
}

/// Every step of an automaton's run on two streams.
#[wasm_bindgen(js_name = traceAutomaton)]
pub fn trace_automaton(kind: &str, dial: Option<u32>, s: &str, t: &str) -> Result<Ts<Trace>, JsError> {
    let streams = Streams::parse(s, t)?;
    Ok(automaton::trace(&Builtin::new(kind.parse()?, streams.n(), dial)?, &streams)?.into_ts()?)
}

/// Searches for an input that an automaton gets wrong.
#[wasm_bindgen(js_name = foolAutomaton)]
pub fn fool_automaton(
    kind: &str,
    dial: Option<u32>,
    n: u32,
    runs: u32,
    seed: u64,
) -> Result<Ts<Attack>, JsError> {
    Ok(automaton::fool(&Builtin::new(kind.parse()?, n, dial)?, Search { runs, seed })?.into_ts()?)
}

/// What is known about heads against memory.
#[wasm_bindgen(js_name = automatonBounds)]
pub fn automaton_bounds(n: f64, backward: u32) -> Result<Ts<BoundsMap>, JsError> {
    Ok(automaton::bounds_map(n as u64, backward)?.into_ts()?)
}
