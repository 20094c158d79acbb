//! Reading files, and making two sides of named sets. Each list of names crosses as one string.

use crate::convert::{Csr, to_options, to_sets};
use crate::given;
use serde::Serialize;
use setjoin::read::{self, Column, Layout, NamedSets, Names, Options, Sides, Split};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Named sets whose `names` and `items` are each one string, with NUL after every name.
#[derive(Serialize, Tsify)]
pub struct PackedSets {
    names: String,
    items: String,
    matrix: Csr,
}

/// The sets in a file, and how it was read. `columns` has NUL after every name.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PackedReading {
    sets: PackedSets,
    layout: Layout,
    header: bool,
    delimiter: char,
    columns: String,
    set_column: Option<u32>,
    item_column: Option<u32>,
    doubts: Vec<String>,
}

/// Two sides over one universe. Each list of names has NUL after every name.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PackedSides {
    alice: Csr,
    bob: Csr,
    alice_names: String,
    bob_names: String,
    items: String,
    /// The size of `items` as plain text. Agreeing on them is not metered.
    name_bits: f64,
    hints: Vec<String>,
}

/// Named sets inside wasm memory. The functions that take one consume it.
#[wasm_bindgen]
pub struct HeldSets(NamedSets);

#[wasm_bindgen]
impl HeldSets {
    /// From the fields of a `PackedSets`.
    #[wasm_bindgen(js_name = fromPacked)]
    pub fn from_packed(names: String, items: String, matrix: &Ts<Csr>) -> Result<HeldSets, JsError> {
        Ok(Self(NamedSets::new(Names::from_packed(names), Names::from_packed(items), to_sets(matrix)?)?))
    }

    /// From all rows' items in one string, with NUL after each, and where each row starts among them.
    #[wasm_bindgen(js_name = fromCells)]
    pub fn from_cells(cells: &str, indptr: Vec<u32>) -> Result<HeldSets, JsError> {
        Ok(Self(NamedSets::from_cells(cells, indptr)?))
    }
}

/// Refuses an oversized or binary file by its length and first few bytes.
#[wasm_bindgen(js_name = checkFile)]
pub fn check_file(start: &[u8], length: f64) -> Result<(), JsError> {
    Ok(read::check_file(start, length as u64)?)
}

/// Refuses a matrix that declares too many rows or columns.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(rows: f64, cols: f64) -> Result<(), JsError> {
    Ok(setjoin::limits::check_side(rows as u64, cols as u64, 0)?)
}

/// Reads UTF-8 in normal form C. Bytes cross faster than a string does.
#[wasm_bindgen(js_name = readText)]
#[allow(clippy::too_many_arguments)]
pub fn read_text(
    utf8: &[u8],
    layout: Option<Ts<Layout>>,
    header: Option<bool>,
    delimiter: Option<char>,
    #[wasm_bindgen(unchecked_param_type = "number | string | undefined")] set_column: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "number | string | undefined")] item_column: &JsValue,
    skip: Option<u32>,
    comments: Option<bool>,
) -> Result<Ts<PackedReading>, JsError> {
    let text = str::from_utf8(utf8).map_err(|_| JsError::new("the text is not UTF-8"))?;
    let layout = layout.map(|layout| given::read(layout.js_value())).transpose();
    let layout = layout.map_err(|mismatch| mismatch.about("option layout"))?;
    let (set_column, item_column) = (column(set_column), column(item_column));
    let reading =
        read::read(text, &Options { layout, header, delimiter, set_column, item_column, skip, comments })?;
    let packed = PackedReading {
        sets: pack(&reading.sets),
        layout: reading.layout,
        header: reading.header,
        delimiter: reading.delimiter,
        columns: reading.columns.packed().into(),
        set_column: reading.set_column,
        item_column: reading.item_column,
        doubts: reading.doubts,
    };
    Ok(packed.into_ts()?)
}

/// Numbers both sides' items alike.
#[wasm_bindgen(js_name = alignSets)]
pub fn align_sets(alice: HeldSets, bob: HeldSets) -> Result<Ts<PackedSides>, JsError> {
    pack_sides(read::align(alice.0, bob.0)?)
}

/// Makes two sides of one list.
#[wasm_bindgen(js_name = splitSets)]
pub fn split_sets(sets: HeldSets, how: &Ts<Split>, seed: u64) -> Result<Ts<PackedSides>, JsError> {
    pack_sides(read::split(sets.0, to_options(how)?, seed)?)
}

/// A square matrix over one list of nodes.
#[wasm_bindgen(js_name = setsAsGraph)]
pub fn sets_as_graph(sets: HeldSets) -> Result<Ts<PackedSets>, JsError> {
    Ok(pack(&read::graph(&sets.0)?).into_ts()?)
}

fn column(value: &JsValue) -> Option<Column> {
    value.as_string().map(Column::Name).or(value.as_f64().map(|index| Column::Index(index as u32)))
}

fn pack(sets: &NamedSets) -> PackedSets {
    PackedSets {
        names: sets.names.packed().into(),
        items: sets.items.packed().into(),
        matrix: (&sets.matrix).into(),
    }
}

fn pack_sides(sides: Sides) -> Result<Ts<PackedSides>, JsError> {
    let packed = PackedSides {
        alice: (&sides.alice).into(),
        bob: (&sides.bob).into(),
        alice_names: sides.alice_names.packed().into(),
        bob_names: sides.bob_names.packed().into(),
        items: sides.items.packed().into(),
        name_bits: sides.name_bits() as f64,
        hints: sides.hints,
    };
    Ok(packed.into_ts()?)
}
