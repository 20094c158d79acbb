//! The join among many parties.

use crate::convert::{Csr, to_options, to_sets};
use crate::join::join_error;
use crate::player::Player;
use js_sys::Uint32Array;
use serde::Serialize;
use setjoin::many::{self, Options};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What one of many parties knows at the end.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ManyOutcome {
    count: u64,
    found_count: u64,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    found: Uint32Array,
    decoded: u32,
    handed_over: u32,
}

/// One party, with its shares of A and of B. Only party 0 is given the seed.
#[wasm_bindgen(js_name = manyParty)]
pub fn many_party(
    me: u8,
    parties: usize,
    a: &Ts<Csr>,
    b: &Ts<Csr>,
    options: &Ts<Options>,
    seed: Option<u64>,
) -> Result<Player, JsError> {
    let party =
        many::party(me, parties, [to_sets(a)?, to_sets(b)?], &to_options(options)?, seed.unwrap_or(0))?;
    Ok(Player::new(party, |outcome| {
        let many::Outcome { count, found_count, found, decoded, handed_over } =
            outcome.map_err(join_error)?;
        let outcome = ManyOutcome { count, found_count, found: found[..].into(), decoded, handed_over };
        Ok(outcome.into_ts().map_err(JsError::from)?.into())
    }))
}
