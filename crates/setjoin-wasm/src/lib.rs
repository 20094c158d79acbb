//! Converts between JavaScript values and the core's types. No algorithms live here.

pub mod automaton;
pub mod convert;
pub mod estimate;
pub mod join;
pub mod many;
pub mod matrix;
pub mod player;
pub mod read;
pub mod reduction;
pub mod sketch;
pub mod workload;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
