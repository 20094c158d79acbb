//! Converts between JavaScript values and the core's types. No algorithms live here.

pub mod convert;
pub mod given;
pub mod join;
pub mod player;
pub mod read;
pub mod workload;

#[cfg(feature = "labs")]
pub mod automaton;
#[cfg(feature = "labs")]
pub mod estimate;
#[cfg(feature = "labs")]
pub mod matrix;
#[cfg(feature = "labs")]
pub mod reduction;
#[cfg(feature = "labs")]
pub mod sketch;

#[cfg(feature = "full")]
pub mod many;
#[cfg(feature = "full")]
pub mod stream;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
