//! Natural order: text compares by code point, and a run of digits by its value, so `a2` precedes `a10`.

use super::Names;
use alloc::{vec, vec::Vec};

/// The indices of `names`, which are distinct, in natural order.
///
/// Each name becomes a key that orders bytewise. The keys are sorted four bytes at a time, packed beside
/// the index in one integer, so that no comparison chases a pointer.
pub(super) fn order(names: &Names) -> Vec<u32> {
    let (mut keys, mut starts) = (Vec::with_capacity(names.packed().len()), vec![0]);
    for name in names.iter() {
        push_key(name.as_bytes(), &mut keys);
        starts.push(keys.len());
    }
    let mut order: Vec<u64> = (0..names.len().into()).collect();
    let mut tied = vec![(0, order.len(), 0)];
    while let Some((mut start, end, depth)) = tied.pop() {
        for entry in &mut order[start..end] {
            let index = *entry as u32 as usize;
            let key = &keys[starts[index]..starts[index + 1]];
            let bytes = [0, 1, 2, 3].map(|at| key.get(depth + at).copied().unwrap_or(0));
            *entry = u64::from(u32::from_be_bytes(bytes)) << 32 | index as u64;
        }
        order[start..end].sort_unstable();
        for run in order[start..end].chunk_by(|a, b| a >> 32 == b >> 32) {
            if run.len() > 1 {
                tied.push((start, start + run.len(), depth + 4));
            }
            start += run.len();
        }
    }
    order.iter().map(|&entry| entry as u32).collect()
}

/// Writes each run of digits as its length and then its digits. Distinct names get distinct keys.
fn push_key(name: &[u8], key: &mut Vec<u8>) {
    let mut padded = false;
    for run in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let mut run = run;
        if run[0].is_ascii_digit() {
            while let [b'0', rest @ ..] = run
                && !rest.is_empty()
            {
                (run, padded) = (rest, true);
            }
            // Lengths up to 9 take the digits' own place among the other characters.
            key.push(b'0' + (run.len() - 1).min(9) as u8);
            if run.len() > 9 {
                key.extend_from_slice(&(run.len() as u32).to_be_bytes());
            }
        }
        key.extend_from_slice(run);
    }
    if padded {
        key.push(0);
        key.extend_from_slice(name);
    }
}
