//! The conversions that every binding shares.

use crate::given::{self, Mismatch};
use js_sys::{Reflect, Uint32Array};
use serde::{Serialize, de::DeserializeOwned};
use setjoin::Sets;
use setjoin::limits::{self, LimitError};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A Boolean matrix as compressed sparse rows. Row `i` holds `indices[indptr[i]..indptr[i + 1]]`.
#[derive(Serialize, Tsify)]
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
    let csr = csr.js_value();
    let (rows, cols) = (whole_in(&csr, "rows")?, whole_in(&csr, "cols")?);
    let (indptr, indices) = (array_in(&csr, "indptr")?, array_in(&csr, "indices")?);
    limits::check_side(rows.into(), cols.into(), indices.length().into())?;
    Ok(Sets::from_csr(rows, cols, indptr.to_vec(), indices.to_vec())?)
}

/// Reads a word, or options that all have defaults. An unknown or ill-typed option is an error that names it.
pub fn to_options<T: DeserializeOwned + Tsify>(options: &Ts<T>) -> Result<T, JsError> {
    Ok(given::read(options.js_value())?)
}

/// A whole number among an object's properties.
pub fn whole_in(object: &JsValue, name: &str) -> Result<u32, Mismatch> {
    given::read(property(object, name)).map_err(|mismatch| mismatch.about(name))
}

/// An array among an object's properties.
pub fn array_in(object: &JsValue, name: &str) -> Result<Uint32Array, Mismatch> {
    property(object, name).dyn_into().map_err(|_| Mismatch::must_be("a Uint32Array").about(name))
}

fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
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
