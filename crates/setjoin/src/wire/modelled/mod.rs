//! The `modelled` coding: an arithmetic coder, driven by models that learn as they go.

mod coder;
mod evidence;
mod lists;
mod masses;
mod members;
mod mixer;
mod numbers;

use super::{BitReader, BitWriter, WireError};
use alloc::vec::Vec;
use coder::Coder;
pub use lists::{read as read_sets, write as write_sets};

#[inline(always)]
fn k(_: usize, value: f32) -> f32 {
    value
}

/// A code is padded to one bit for this many values, so that a short message cannot ask for long work.
const VALUES_PER_BIT: u32 = 128;

pub fn write_numbers(out: &mut BitWriter, values: &[u32]) {
    encode(out, values.len() as u32, &mut |coder| {
        numbers::code_numbers(coder, values, values.len());
        Ok(())
    });
}

pub fn read_numbers(input: &mut BitReader, count: usize) -> Result<Vec<u32>, WireError> {
    decode(input, count as u32, |coder| Ok(numbers::code_numbers(coder, &[], count)))
}

pub fn write_subset(out: &mut BitWriter, members: &[u32], universe: u32) {
    let size = members.len() as u32;
    out.below(size.into(), u64::from(universe) + 1);
    encode(out, size, &mut |coder| numbers::code_members(coder, members, size, universe).map(drop));
}

pub fn read_subset(input: &mut BitReader, universe: u32) -> Result<Vec<u32>, WireError> {
    let size = input.below(u64::from(universe) + 1)? as u32;
    decode(input, size, |coder| numbers::code_members(coder, &[], size, universe))
}

fn encode(out: &mut BitWriter, values: u32, model: &mut dyn FnMut(&mut Coder) -> Result<(), WireError>) {
    let mut coder = Coder::encoder(out);
    model(&mut coder).expect("a model accepts every valid value");
    (coder.finish()..(values / VALUES_PER_BIT).into()).for_each(|_| out.bit(false));
}

fn decode<T>(
    input: &mut BitReader,
    values: u32,
    model: impl FnOnce(&mut Coder) -> Result<T, WireError>,
) -> Result<T, WireError> {
    let least = u64::from(values / VALUES_PER_BIT);
    if least > input.remaining() {
        return Err(WireError::Truncated);
    }
    let mut coder = Coder::decoder(input);
    let value = model(&mut coder);
    input.skip(coder.finish().max(least))?;
    value
}
