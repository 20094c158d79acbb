//! Rows of bits. Column `j` is bit `j % 32` of word `j / 32`, and a row is a whole number of 128-bit vectors.
//!
//! The hot loops are not inlined, because wasm compilers keep few of a large function's values in registers.

use wide::u32x4;

/// The words in a row of `cols` bits.
#[inline]
pub fn stride(cols: u32) -> usize {
    cols.div_ceil(128) as usize * 4
}

#[inline]
pub fn get(row: &[u32], col: u32) -> bool {
    row.get(col as usize / 32).is_some_and(|word| word >> (col % 32) & 1 == 1)
}

#[inline]
pub fn set(row: &mut [u32], col: u32) {
    row[col as usize / 32] |= 1 << (col % 32);
}

#[inline(never)]
pub fn set_all(row: &mut [u32], cols: &[u32]) {
    let (groups, rest) = cols.as_chunks::<4>();
    for &[a, b, c, d] in groups {
        set(row, a);
        set(row, b);
        set(row, c);
        set(row, d);
    }
    rest.iter().for_each(|&col| set(row, col));
}

/// Adds four rows to `sum` in one pass, which quarters the stores.
#[inline(never)]
pub fn unite(sum: &mut [u32], [a, b, c, d]: [&[u32]; 4]) {
    let done = unite_blocks::<16>(sum, [a, b, c, d]);
    unite_blocks::<4>(&mut sum[done..], [&a[done..], &b[done..], &c[done..], &d[done..]]);
}

/// Covers as many whole blocks of `WORDS` as fit, and says how many words that was.
#[inline(always)]
fn unite_blocks<const WORDS: usize>(sum: &mut [u32], [a, b, c, d]: [&[u32]; 4]) -> usize {
    let sum = sum.as_chunks_mut::<WORDS>().0;
    let length = sum.len();
    let (a, b) = (&a.as_chunks::<WORDS>().0[..length], &b.as_chunks::<WORDS>().0[..length]);
    let (c, d) = (&c.as_chunks::<WORDS>().0[..length], &d.as_chunks::<WORDS>().0[..length]);
    for block in 0..length {
        for (at, sum) in sum[block].as_chunks_mut().0.iter_mut().enumerate() {
            let part = |row: &[[u32; WORDS]]| vector(row[block].as_chunks().0[at]);
            *sum = (vector(*sum) | part(a) | part(b) | part(c) | part(d)).to_array();
        }
    }
    length * WORDS
}

/// Whether two rows are the same. It stops at the first difference, and unlike `==` it is vectorised in wasm.
#[inline]
pub fn equal(a: &[u32], b: &[u32]) -> bool {
    a.as_chunks().0.iter().zip(b.as_chunks().0).all(|(&a, &b)| vector(a) == vector(b))
}

#[inline(never)]
pub fn count(row: &[u32]) -> u32 {
    let wide = |[a, b, c, d]: [u32; 4]| u128::from(join([a, b])) | u128::from(join([c, d])) << 64;
    row.as_chunks::<4>().0.iter().map(|&words| wide(words).count_ones()).sum()
}

/// Calls `visit` with each column, ascending.
#[inline]
pub fn for_each(row: &[u32], mut visit: impl FnMut(u32)) {
    for (base, &pair) in (0..).step_by(64).zip(row.as_chunks::<2>().0) {
        let mut word = join(pair);
        while word != 0 {
            visit(base + word.trailing_zeros());
            word &= word - 1;
        }
    }
}

#[inline]
pub fn join([low, high]: [u32; 2]) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

#[inline]
pub fn vector(words: [u32; 4]) -> u32x4 {
    u32x4::from(words)
}
