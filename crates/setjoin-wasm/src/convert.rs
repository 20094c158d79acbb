//! The conversions that every binding shares.

use js_sys::{Object, Reflect, Uint32Array};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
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

/// Reads options that all have defaults. An unknown or ill-typed one is an error that names it.
pub fn to_options<T: Default + Serialize + DeserializeOwned + Tsify>(options: &Ts<T>) -> Result<T, JsError> {
    let read = |object: JsValue| serde_wasm_bindgen::from_value::<T>(object);
    let known = Object::from(serde_wasm_bindgen::to_value(&T::default())?);
    let given = each_option(&options.js_value(), &known, &|one| read(one).map(drop))?;
    Ok(read(given)?)
}

/// Checks the options one at a time, and returns those that are not `undefined`.
fn each_option(
    options: &JsValue,
    known: &Object,
    check: &dyn Fn(JsValue) -> Result<(), serde_wasm_bindgen::Error>,
) -> Result<JsValue, JsError> {
    let given = Object::new();
    for entry in Object::entries(options.unchecked_ref()) {
        let entry: js_sys::Array = entry.unchecked_into();
        let (key, value) = (entry.get(0), entry.get(1));
        let name = key.as_string().unwrap_or_default();
        if value.is_undefined() {
            continue;
        } else if !Object::has_own(known, &key) {
            let names = String::from(Object::keys(known).join(", "));
            return Err(JsError::new(&format!("there is no option \"{name}\"; the options are {names}")));
        }
        let _ = Reflect::set(&given, &key, &value);
        check(given.clone().into()).map_err(|error| {
            let reason = js_sys::Error::from(JsValue::from(error)).message();
            JsError::new(&format!("option {name}: {}", String::from(reason)))
        })?;
    }
    Ok(given.into())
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
