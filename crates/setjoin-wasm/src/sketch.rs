//! The sketches of a short vector, laid open.

use setjoin::sketch::{Experiment, Inspection};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// The Count-Sketch, dyadic descent and ℓ0 sketch of x + y.
#[wasm_bindgen(js_name = inspectSketches)]
pub fn inspect_sketches(
    x: &[u8],
    y: &[u8],
    rows: u32,
    buckets: u32,
    width: u32,
    extra: u32,
    seed: u64,
) -> Result<Ts<Inspection>, JsError> {
    Ok(Experiment { x, y, rows, buckets, width, extra, seed }.inspect()?.into_ts()?)
}
