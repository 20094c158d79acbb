//! Joins: the parties, the referee, and the table of protocols.

use crate::convert::{Csr, limit_error, to_options, to_sets};
use crate::player::Player;
use js_sys::Uint32Array;
use serde::Serialize;
use setjoin::protocol::{self, JoinError, Options, PROTOCOLS, Predicate, Report, Role};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What one party knows at the end.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    count: u64,
    found_count: u64,
    found_in_round: u32,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    found: Uint32Array,
    report: Report,
}

/// The join, computed directly.
#[derive(Serialize, Tsify)]
pub struct Truth {
    count: u64,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    list: Uint32Array,
}

/// An entry of the table of protocols.
#[derive(Serialize, Tsify)]
pub struct ProtocolInfo {
    name: &'static str,
    idea: &'static str,
    predicates: Vec<Predicate>,
}

/// Every protocol, with the predicates that it suits.
#[wasm_bindgen]
pub fn protocols() -> Result<Vec<Ts<ProtocolInfo>>, JsError> {
    let describe = |protocol: &protocol::Protocol| {
        let predicates =
            Predicate::ALL.into_iter().filter(|&predicate| (protocol.suits)(predicate)).collect();
        Ok(ProtocolInfo { name: protocol.name, idea: protocol.idea, predicates }.into_ts()?)
    };
    PROTOCOLS.iter().map(describe).collect()
}

/// Alice, who holds the seed, or Bob, who is given none.
#[wasm_bindgen(js_name = joinParty)]
pub fn join_party(sets: &Ts<Csr>, options: &Ts<Options>, seed: Option<u64>) -> Result<Player, JsError> {
    let role = if seed.is_some() { Role::Alice } else { Role::Bob };
    let party = protocol::party(role, to_sets(sets)?, &to_options(options)?, seed.unwrap_or(0))?;
    Ok(Player::new(party, |outcome| {
        let protocol::Outcome { count, found_count, found_in_round, found, report, .. } =
            outcome.map_err(join_error)?;
        let outcome = Outcome { count, found_count, found_in_round, found: found[..].into(), report };
        Ok(outcome.into_ts().map_err(JsError::from)?.into())
    }))
}

/// Computes the join from both sides' sets, with no protocol.
#[wasm_bindgen]
pub fn referee(alice: &Ts<Csr>, bob: &Ts<Csr>, options: &Ts<Options>) -> Result<Ts<Truth>, JsValue> {
    let (count, list) =
        protocol::referee(to_sets(alice)?, to_sets(bob)?, &to_options(options)?).map_err(join_error)?;
    Ok(Truth { count, list: list[..].into() }.into_ts().map_err(JsError::from)?)
}

/// Merges the two parties' results.
#[wasm_bindgen]
pub fn gather(alice: &[u32], bob: &[u32], options: &Ts<Options>) -> Result<Vec<u32>, JsError> {
    Ok(protocol::gather(alice, bob, &to_options(options)?))
}

/// The value to throw for a refused or failed join.
pub fn join_error(error: JoinError) -> JsValue {
    match error {
        JoinError::Limit(limit) => limit_error(&limit),
        other => JsError::from(other).into(),
    }
}
