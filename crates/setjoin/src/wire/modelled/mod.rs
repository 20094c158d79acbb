//! The `modelled` coding: an arithmetic coder, driven by models that learn as they go.

mod coder;
mod evidence;
mod lists;
mod masses;
mod members;
mod mixer;
mod numbers;
mod predictor;
mod twins;

use super::{BitReader, BitWriter, WireError};
use alloc::vec::Vec;
use coder::Coder;
pub use lists::{read_sets, write_sets};
use numbers::{code_members, code_numbers};

/// A code is padded to a bit for this many entries, so that a short message cannot ask for long work.
const ENTRIES_PER_BIT: u32 = 64;
/// The same for numbers, which take far less time each.
const NUMBERS_PER_BIT: u32 = 1024;

/// Numbers whose count the reader knows.
pub fn write_numbers(out: &mut BitWriter, values: &[u32]) {
    encode(out, values.len() as u32 / NUMBERS_PER_BIT, &mut |coder| {
        code_numbers(coder, values, values.len(), 0);
        Ok(())
    });
}

/// Reads `count` numbers.
pub fn read_numbers(input: &mut BitReader, count: usize) -> Result<Vec<u32>, WireError> {
    decode(input, count as u32 / NUMBERS_PER_BIT, |coder| Ok(code_numbers(coder, &[], count, 0)))
}

/// A subset of `0..universe`: its size, then its gaps.
pub fn write_subset(out: &mut BitWriter, members: &[u32], universe: u32) {
    let size = members.len() as u32;
    out.below(size.into(), u64::from(universe) + 1);
    encode(out, size / NUMBERS_PER_BIT, &mut |coder| code_members(coder, members, size, universe).map(drop));
}

/// Reads a subset.
pub fn read_subset(input: &mut BitReader, universe: u32) -> Result<Vec<u32>, WireError> {
    let size = input.below(u64::from(universe) + 1)? as u32;
    decode(input, size / NUMBERS_PER_BIT, |coder| code_members(coder, &[], size, universe))
}

fn encode(out: &mut BitWriter, least_bits: u32, model: &mut dyn FnMut(&mut Coder) -> Result<(), WireError>) {
    let mut coder = Coder::encoder(out);
    model(&mut coder).expect("a model accepts every valid value");
    (coder.finish()..least_bits.into()).for_each(|_| out.bit(false));
}

fn decode<T>(
    input: &mut BitReader,
    least_bits: u32,
    model: impl FnOnce(&mut Coder) -> Result<T, WireError>,
) -> Result<T, WireError> {
    if u64::from(least_bits) > input.remaining() {
        return Err(WireError::Truncated);
    }
    let mut coder = Coder::decoder(input);
    let value = model(&mut coder);
    input.skip(coder.finish().max(least_bits.into()))?;
    value
}
