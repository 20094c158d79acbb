//! Logistic mixing: evidence is added up as log-odds, and each source is trusted as far as it has earned.
//!
//! Both parties must reach the same chances, so floats are only added, multiplied, divided and converted.
//! IEEE 754 fixes those results on every target.

use super::coder::{CERTAIN, Coder};
use super::k;
use crate::random::hash;
use alloc::{vec, vec::Vec};
use wide::{bytemuck::cast, f32x4, i32x4};

/// A weight, and how much evidence it rests on. It learns by Newton steps, which shrink as that grows.
#[derive(Clone, Copy, Default)]
pub struct Learned<T> {
    value: T,
    evidence: T,
}

/// Log-odds for each of many contexts, found by hashing.
pub struct Biases {
    slots: Vec<Learned<f32>>,
}

impl Biases {
    /// Sized for a list of `values` numbers or entries.
    pub fn new(values: usize) -> Self {
        Self { slots: vec![Learned::default(); (values.clamp(16, 1 << 12) * 16).next_power_of_two()] }
    }

    /// Codes a bit whose log-odds are `prior` plus a bias for each context, and learns from it.
    /// Returns the bit, the error of the prediction and its variance.
    #[inline]
    pub fn code<const N: usize>(
        &mut self,
        coder: &mut Coder,
        bit: bool,
        prior: f32,
        contexts: [u32; N],
        [rate, doubt, memory]: [f32; 3],
    ) -> (bool, f32, f32) {
        let shift = 32 - self.slots.len().ilog2();
        let places: [usize; N] = core::array::from_fn(|i| {
            ((contexts[i].wrapping_mul(N as u32).wrapping_add(i as u32)).wrapping_mul(0x9e37_79b1) >> shift)
                as usize
        });
        let chance = squash(places.iter().fold(prior, |sum, &place| sum + self.slots[place].value));
        let bit = coder.code(bit, ((chance * CERTAIN as f32) as u32).clamp(1, CERTAIN - 1));
        let (error, variance) = (f32::from(bit) - chance, chance * (1.0 - chance));
        for place in places {
            let slot = &mut self.slots[place];
            slot.evidence = slot.evidence * memory + variance;
            slot.value += rate * error / (slot.evidence + doubt);
        }
        (bit, error, variance)
    }
}

/// Weights for `N` vectors of inputs. Several rows, each chosen by a context, add up to the weights used.
pub struct Weights<const N: usize> {
    rows: Vec<[Learned<f32x4>; N]>,
}

impl<const N: usize> Weights<N> {
    pub fn new(rows: usize) -> Self {
        Self { rows: vec![[Learned::default(); N]; rows] }
    }

    #[inline]
    pub fn mix(&self, rows: &[usize], inputs: &[f32x4; N]) -> f32 {
        let mut sum = f32x4::ZERO;
        for &row in rows {
            for (weight, &input) in self.rows[row].iter().zip(inputs) {
                sum += weight.value * input;
            }
        }
        // `reduce_add` would pick its order by target.
        let [a, b, c, d] = sum.to_array();
        (a + b) + (c + d)
    }

    #[inline]
    pub fn learn(&mut self, rows: &[usize], inputs: &[f32x4; N], error: f32, variance: f32) {
        let steps = inputs.map(|input| input * (error * k(0, 0.3)));
        let gains = inputs.map(|input| input * input * variance + 1e-6);
        for &row in rows {
            for (i, weight) in self.rows[row].iter_mut().enumerate() {
                weight.evidence = weight.evidence * (1.0 - k(1, 0.001)) + gains[i];
                weight.value += steps[i] / (weight.evidence + k(2, 10.0));
            }
        }
    }
}

/// The natural logarithm of positive numbers, to within 0.006.
#[inline]
pub fn ln(x: f32x4) -> f32x4 {
    let bits: i32x4 = cast(x);
    let fraction = (bits & i32x4::splat(0x7f_ffff)).round_float() * (1.0 / 8_388_608.0);
    let linear = (bits - i32x4::splat(127 << 23)).round_float() * (1.0 / 8_388_608.0);
    (linear + fraction * (1.0 - fraction) * 0.3466) * core::f32::consts::LN_2
}

/// The chance that has these log-odds. The inverse of [`ln`] stands in for the exponential.
#[inline]
fn squash(log_odds: f32) -> f32 {
    let bounded = if log_odds > -12.0 { if log_odds < 12.0 { log_odds } else { 12.0 } } else { -12.0 };
    let linear = (bounded * (core::f32::consts::LOG2_E * 8_388_608.0)) as i32 + (127 << 23);
    let fraction = (linear & 0x7f_ffff) as f32 * (1.0 / 8_388_608.0);
    let odds = f32::from_bits((linear & !0x7f_ffff) as u32) * (1.0 + fraction * (0.6565 + 0.3435 * fraction));
    odds / (1.0 + odds)
}

/// 0, 1, 2 for 2 and 3, 3 for 4 to 7, and so on.
#[inline]
pub fn magnitude(value: u32) -> u32 {
    32 - value.leading_zeros()
}

/// One context from two.
#[inline]
pub fn pair(a: u32, b: u32) -> u32 {
    hash(a.into(), b.into()) as u32
}
