//! Estimates between two parties.

use crate::convert::{Csr, to_options, to_sets};
use crate::player::Player;
use setjoin::estimate::{self, Options};
use setjoin::protocol::Role;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Alice, who holds the seed, or Bob, who is given none.
#[wasm_bindgen(js_name = estimateParty)]
pub fn estimate_party(sets: &Ts<Csr>, options: &Ts<Options>, seed: Option<u64>) -> Result<Player, JsError> {
    let role = if seed.is_some() { Role::Alice } else { Role::Bob };
    let party = estimate::party(role, to_sets(sets)?, &to_options(options)?, seed.unwrap_or(0))?;
    Ok(Player::new(party, |outcome| {
        Ok(outcome.map_err(JsError::from)?.into_ts().map_err(JsError::from)?.into())
    }))
}
