//! The conversions that every binding shares.

use js_sys::{Reflect, Uint32Array};
use serde::{Deserialize, Serialize};
use setjoin::Sets;
use setjoin::limits::{self, LimitError};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A Boolean matrix as compressed sparse rows. Row `i` holds `indices[indptr[i]..indptr[i + 1]]`.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Csr {
    rows: u32,
    cols: u32,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    indptr: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    indices: Uint32Array,
}

impl From<&Sets> for Csr {
    fn from(sets: &Sets) -> Self {
        Self {
            rows: sets.len(),
            cols: sets.universe(),
            indptr: sets.indptr().into(),
            indices: sets.indices().into(),
        }
    }
}

/// Copies a matrix into wasm memory and checks it.
pub fn to_sets(csr: &Ts<Csr>) -> Result<Sets, JsError> {
    let Csr { rows, cols, indptr, indices } = csr.to_rust()?;
    limits::check_side(rows.into(), cols.into(), indices.length().into())?;
    Ok(Sets::from_csr(rows, cols, indptr.to_vec(), indices.to_vec())?)
}

/// An error that, when a list was too long, carries the number of results as `count`.
pub fn limit_error(error: &LimitError) -> JsValue {
    let thrown = JsValue::from(JsError::new(&error.to_string()));
    if let LimitError::Results(count) = *error {
        let _ = Reflect::set(&thrown, &"count".into(), &(count as f64).into());
    }
    thrown
}

/// 64 fresh bits.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u64, JsError> {
    getrandom::u64().map_err(|_| JsError::new("this environment has no source of randomness; pass a seed"))
}
