//! The lower bounds' reductions.

use crate::convert::{Csr, to_options};
use serde::Serialize;
use setjoin::protocol::{Options, Output, referee};
use setjoin::random;
use setjoin::reduction::{Lab, Question, Reading, Reduction, ReductionError, Region, Score};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A secret, and the joins that hide it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Planted {
    /// Alice's bits.
    secret: String,
    /// Bob's bits, in a two-way reduction.
    bob: String,
    /// Bob's index, in a one-way reduction.
    index: Option<u32>,
    truth: bool,
    options: Options,
    alice: Csr,
    queries: Vec<Csr>,
    /// For each query, the referee's pairs.
    pairs: Vec<Vec<u32>>,
    regions: Vec<Region>,
    secret_items: Vec<u32>,
}

/// Builds an instance. Any part of the secret that is not given is drawn from the lab's seed.
#[wasm_bindgen]
pub fn plant(lab: &Ts<Lab>, alice: &str, bob: &str, index: Option<u32>) -> Result<Ts<Planted>, JsError> {
    let lab = to_options(lab)?;
    let reduction = Reduction::new(&lab)?;
    let mut rng = random::stream(lab.seed.into(), "secret");
    let drawn = reduction.draw_question(&mut rng);
    let secret =
        if alice.is_empty() { reduction.draw_secret(&drawn, &mut rng) } else { reduction.parse(alice)? };
    let question = if bob.is_empty() && index.is_none() { drawn } else { question(&reduction, bob, index)? };

    let (sets, queries) = (reduction.alice_sets(&secret)?, reduction.bob_sets(&question)?);
    let listing = Options { output: Output::Pairs, ..reduction.options() };
    let mut pairs = Vec::new();
    for query in &queries {
        pairs.push(referee(sets.clone(), query.clone(), &listing)?.1);
    }
    let (bob, index) = match &question {
        Question::Index(index) => (String::new(), Some(*index)),
        Question::Meets(bits) => (digits(bits), None),
    };
    let planted = Planted {
        secret: digits(&secret),
        bob,
        index,
        truth: reduction.truth(&secret, &question)?,
        options: reduction.options(),
        alice: Csr::from(&sets),
        queries: queries.iter().map(Csr::from).collect(),
        pairs,
        regions: reduction.regions().to_vec(),
        secret_items: reduction.secret_items(),
    };
    Ok(planted.into_ts()?)
}

/// Bob's answer, from his own half of the secret and the counts.
#[wasm_bindgen(js_name = readSecret)]
pub fn read_secret(
    lab: &Ts<Lab>,
    bob: &str,
    index: Option<u32>,
    counts: &[u32],
) -> Result<Ts<Reading>, JsError> {
    let reduction = build(lab)?;
    let counts: Vec<u64> = counts.iter().map(|&count| count.into()).collect();
    Ok(reduction.read(&question(&reduction, bob, index)?, &counts)?.into_ts()?)
}

/// All of Alice's bits, from the bytes of her one message.
#[wasm_bindgen(js_name = readEverything)]
pub fn read_everything(lab: &Ts<Lab>, message: &[u8]) -> Result<String, JsError> {
    Ok(digits(&build(lab)?.read_everything(message)?))
}

/// How often Bob is right when Alice may send only `cap` bits.
#[wasm_bindgen(js_name = scoreCap)]
pub fn score_cap(lab: &Ts<Lab>, cap: u32, trials: u32) -> Result<Ts<Score>, JsError> {
    Ok(build(lab)?.score(cap, trials)?.into_ts()?)
}

fn build(lab: &Ts<Lab>) -> Result<Reduction, JsError> {
    Ok(Reduction::new(&to_options(lab)?)?)
}

fn question(reduction: &Reduction, bob: &str, index: Option<u32>) -> Result<Question, ReductionError> {
    Ok(match index {
        Some(index) => Question::Index(index),
        None => Question::Meets(reduction.parse(bob)?),
    })
}

fn digits(bits: &[bool]) -> String {
    bits.iter().map(|&bit| if bit { '1' } else { '0' }).collect()
}
