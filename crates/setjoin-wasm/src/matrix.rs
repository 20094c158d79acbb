//! Products, closure and comparability. A result leaves as typed arrays, so nothing stays in wasm memory.

use crate::convert::{Csr, array_in, limit_error, to_sets, whole_in};
use js_sys::{Array, Uint32Array};
use serde::Serialize;
use setjoin::Sets;
use setjoin::matrix::{self, ColumnSplit, Comparability, Matrix, Method, Work};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A result in its stored form. Row `i` starts at `words[spans[2 * i]]` and holds `spans[2 * i + 1]` columns:
/// as a list in no order or, if the start has its top bit set, as bits.
#[derive(Serialize, Tsify)]
pub struct StoredMatrix {
    rows: u32,
    cols: u32,
    count: f64,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    spans: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    words: Uint32Array,
}

impl From<Matrix> for StoredMatrix {
    fn from(matrix: Matrix) -> Self {
        let (spans, words) = matrix.parts();
        let (rows, cols, count) = (matrix.rows(), matrix.cols(), matrix.count() as f64);
        Self { rows, cols, count, spans: spans.as_flattened().into(), words: words.into() }
    }
}

fn stored(matrix: Matrix) -> Result<Ts<StoredMatrix>, JsError> {
    Ok(StoredMatrix::from(matrix).into_ts()?)
}

fn to_matrix(stored: &Ts<StoredMatrix>) -> Result<Matrix, JsError> {
    let stored = stored.js_value();
    let (spans, words) = (array_in(&stored, "spans")?.to_vec(), array_in(&stored, "words")?.to_vec());
    Ok(Matrix::from_parts(whole_in(&stored, "cols")?, spans.as_chunks().0.to_vec(), words))
}

/// With two matrices, an error must say which it is about.
fn to_factor(name: &str, csr: &Ts<Csr>) -> Result<Sets, JsError> {
    to_sets(csr).map_err(|error| {
        let message = js_sys::Error::from(JsValue::from(error)).message();
        JsError::new(&format!("in {name}, {}", String::from(message)))
    })
}

/// P·Q row by row. A matrix that is given twice is copied in once.
#[wasm_bindgen(js_name = multiplyRows)]
pub fn multiply_rows(p: &Ts<Csr>, q: &Ts<Csr>) -> Result<Ts<StoredMatrix>, JsError> {
    let left = to_factor("P", p)?;
    let right = if p.js_value() == q.js_value() { None } else { Some(to_factor("Q", q)?) };
    stored(matrix::multiply(&left, right.as_ref().unwrap_or(&left))?)
}

/// A product by sketches, and how it went.
#[derive(Serialize, Tsify)]
pub struct SketchedProduct {
    product: StoredMatrix,
    split: ColumnSplit,
}

/// P·Q by sketches.
#[wasm_bindgen(js_name = multiplyBySketch)]
pub fn multiply_by_sketch(p: &Ts<Csr>, q: &Ts<Csr>, seed: u64) -> Result<Ts<SketchedProduct>, JsError> {
    let (product, split) = matrix::multiply_by_sketch(&to_factor("P", p)?, &to_factor("Q", q)?, seed)?;
    Ok(SketchedProduct { product: product.into(), split }.into_ts()?)
}

/// The steps that each method takes for P·Q.
#[wasm_bindgen(js_name = productWork)]
pub fn product_work(p: &Ts<Csr>, q: &Ts<Csr>, seed: u64) -> Result<Ts<Work>, JsError> {
    Ok(matrix::work(&to_sets(p)?, &to_sets(q)?, seed)?.into_ts()?)
}

/// The closure by strong components.
#[wasm_bindgen(js_name = closeGraph)]
pub fn close_graph(graph: &Ts<Csr>) -> Result<Ts<StoredMatrix>, JsError> {
    stored(matrix::closure(&to_sets(graph)?)?)
}

/// The first T of a closure by squaring.
#[wasm_bindgen(js_name = startSquaring)]
pub fn start_squaring(graph: &Ts<Csr>) -> Result<Ts<StoredMatrix>, JsError> {
    stored(matrix::start_squaring(&to_sets(graph)?)?)
}

/// T ∪ T·T, by sketches if there is a seed.
#[wasm_bindgen(js_name = squarePaths)]
pub fn square_paths(paths: &Ts<StoredMatrix>, seed: Option<u64>) -> Result<Ts<StoredMatrix>, JsError> {
    stored(matrix::square(&to_matrix(paths)?, seed.map_or(Method::Auto, Method::Sketch))?)
}

/// An orientation, or a forcing chain.
#[wasm_bindgen(js_name = orientGraph, unchecked_return_type = "Csr | [from: number, to: number][]")]
pub fn orient_graph(graph: &Ts<Csr>) -> Result<JsValue, JsError> {
    Ok(match matrix::comparability(&to_sets(graph)?)? {
        Comparability::Orientation(orientation) => Csr::from(&orientation).into_ts()?.js_value(),
        Comparability::ForcingChain(chain) => {
            chain.iter().map(|&[from, to]| Array::of2(&from.into(), &to.into())).collect::<Array>().into()
        }
    })
}

/// A matrix in the stored form.
#[wasm_bindgen(js_name = storeMatrix)]
pub fn store_matrix(csr: &Ts<Csr>) -> Result<Ts<StoredMatrix>, JsError> {
    stored(Matrix::from_sets(&to_sets(csr)?)?)
}

/// A matrix with its rows and columns exchanged.
#[wasm_bindgen(js_name = transposeMatrix)]
pub fn transpose_matrix(csr: &Ts<Csr>) -> Result<Ts<Csr>, JsError> {
    Ok(Csr::from(&to_sets(csr)?.transpose()).into_ts()?)
}

/// A result's `indptr` and `indices`. The indices pass through wasm memory a block at a time.
#[wasm_bindgen(js_name = listMatrix, unchecked_return_type = "[indptr: Uint32Array, indices: Uint32Array]")]
pub fn list_matrix(stored: &Ts<StoredMatrix>) -> Result<Array, JsValue> {
    let matrix = to_matrix(stored)?;
    let indptr = matrix.indptr().map_err(|error| limit_error(&error))?;
    let (indices, mut end) = (Uint32Array::new_with_length(matrix.count() as u32), 0);
    matrix.list(&mut |block| {
        let start = end;
        end += block.len() as u32;
        indices.subarray(start, end).copy_from(block);
    });
    Ok(Array::of2(&Uint32Array::from(&indptr[..]), &indices))
}

/// How many entries lie in each cell of a grid with these boundaries.
#[wasm_bindgen(js_name = rasterMatrix)]
pub fn raster_matrix(stored: &Ts<StoredMatrix>, rows: &[u32], cols: &[u32]) -> Result<Vec<f64>, JsError> {
    Ok(to_matrix(stored)?.raster(rows, cols))
}
