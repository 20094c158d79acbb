//! Estimates on streams.

use crate::convert::{Csr, to_options, to_sets};
use setjoin::estimate::{self, Moment, Options, Order};
use setjoin::protocol::Role;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Streams both lists, and reports the estimate, the truth and the memory at the start and `steps` more moments.
#[wasm_bindgen(js_name = replayStream)]
pub fn replay_stream(
    alice: &Ts<Csr>,
    bob: &Ts<Csr>,
    options: &Ts<Options>,
    order: &Ts<Order>,
    steps: u32,
    seed: u64,
) -> Result<Vec<Ts<Moment>>, JsError> {
    let sides = [&to_sets(alice)?, &to_sets(bob)?];
    let moments = estimate::replay(sides, &to_options(options)?, to_options(order)?, steps, seed)?;
    moments.iter().map(|moment| Ok(moment.into_ts()?)).collect()
}

/// The sketches of a running estimate.
#[wasm_bindgen]
pub struct StreamSketches(estimate::Stream);

#[wasm_bindgen]
impl StreamSketches {
    /// Of the options, only `epsilon` and `delta` matter.
    #[wasm_bindgen(constructor)]
    pub fn new(universe: u32, options: &Ts<Options>, seed: u64) -> Result<Self, JsError> {
        let Options { epsilon, delta, .. } = to_options(options)?;
        Ok(Self(estimate::Stream::new(universe, epsilon, delta, seed)?))
    }

    /// Takes one set, and returns the estimate so far.
    pub fn add(&mut self, from_alice: bool, set: &[u32]) -> Result<f64, JsError> {
        Ok(self.0.add(if from_alice { Role::Alice } else { Role::Bob }, set)?)
    }

    /// The memory held.
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }
}
