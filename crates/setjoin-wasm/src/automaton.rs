//! The stream automata, their adversary and their bounds.

use serde::Serialize;
use setjoin::automaton::{self, Attack, BoundsMap, Builtin, Dial, Kind, Search, Streams, Trace};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// An automaton, and its dial at some length.
#[derive(Serialize, Tsify)]
pub struct AutomatonEntry {
    kind: Kind,
    dial: Option<Dial>,
}

/// The built-in automata.
#[derive(Serialize, Tsify)]
pub struct AutomatonList(Vec<AutomatonEntry>);

/// The built-in automata, with the range of each dial for streams of length `n`.
#[wasm_bindgen(js_name = listAutomata)]
pub fn list_automata(n: u32) -> Result<Ts<AutomatonList>, JsError> {
    Ok(AutomatonList(Kind::ALL.map(|kind| AutomatonEntry { kind, dial: kind.dial(n) }).into()).into_ts()?)
}

/// Reads two typed streams.
#[wasm_bindgen(js_name = parseStreams)]
pub fn parse_streams(s: &str, t: &str) -> Result<Ts<Streams>, JsError> {
    Ok(Streams::parse(s, t)?.into_ts()?)
}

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
