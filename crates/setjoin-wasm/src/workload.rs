//! Generated inputs.

use crate::convert::{Csr, to_options};
use serde::Serialize;
use setjoin::workload::Workload;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Both parties' sets, over one universe.
#[derive(Serialize, Tsify)]
pub struct Sides {
    alice: Csr,
    bob: Csr,
}

/// Draws a workload.
#[wasm_bindgen]
pub fn generate(workload: &Ts<Workload>) -> Result<Ts<Sides>, JsError> {
    let [alice, bob] = to_options(workload)?.generate()?.each_ref().map(Csr::from);
    Ok(Sides { alice, bob }.into_ts()?)
}
