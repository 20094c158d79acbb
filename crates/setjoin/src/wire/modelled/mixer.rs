//! Logistic mixing: evidence is added up as log-odds, and each source is trusted as far as it has earned.
//!
//! Both parties must reach the same chances, so floats are only added, multiplied, divided and converted.
//! IEEE 754 fixes those results on every target.

use super::coder::{CERTAIN, Coder};
use crate::random::hash;
use alloc::{vec, vec::Vec};
use wide::{bytemuck::cast, f32x4, i32x4};

/// A coded bit, how far its chance was from it, and that chance's variance.
pub struct Outcome {
    pub bit: bool,
    error: f32,
    variance: f32,
}

impl Outcome {
    /// A bit that was foreseen this well teaches nothing worth the time.
    fn is_news(&self) -> bool {
        self.error.abs() > 0.0003
    }
}

/// Learning is by Newton steps, which shrink as evidence grows.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The share of a full step to take, since several values correct the same error.
    pub rate: f32,
    /// The evidence that the starting value is credited with.
    pub doubt: f32,
    /// The share of the evidence that outlasts a step.
    pub memory: f32,
}

/// A bias, and how much evidence it rests on.
#[derive(Clone, Copy, Default)]
struct Bias {
    value: f32,
    evidence: f32,
}

/// Log-odds for each of many contexts, found by hashing.
pub struct Biases {
    slots: Vec<Bias>,
}

impl Biases {
    /// Sized for a list of `values` numbers or entries.
    pub fn new(values: usize) -> Self {
        Self { slots: vec![Bias::default(); (values.clamp(16, 1 << 12) * 16).next_power_of_two()] }
    }

    /// Codes a bit whose log-odds are `prior` plus a bias for each context, and learns from it.
    #[inline]
    pub fn code<const N: usize>(
        &mut self,
        coder: &mut Coder,
        bit: bool,
        prior: f32,
        contexts: [u32; N],
        pace: Pace,
    ) -> Outcome {
        let shift = 32 - self.slots.len().ilog2();
        let places: [usize; N] = core::array::from_fn(|i| {
            (scatter(contexts[i].wrapping_mul(N as u32).wrapping_add(i as u32)) >> shift) as usize
        });
        let chance = squash(places.iter().fold(prior, |sum, &place| sum + self.slots[place].value));
        let bit = coder.code(bit, ((chance * CERTAIN as f32) as i32 as u32).clamp(1, CERTAIN - 1));
        let outcome = Outcome { bit, error: f32::from(bit) - chance, variance: chance * (1.0 - chance) };
        for place in places {
            let slot = &mut self.slots[place];
            slot.evidence = slot.evidence * pace.memory + outcome.variance;
            slot.value += pace.rate * outcome.error / (slot.evidence + pace.doubt);
        }
        outcome
    }
}

/// Twelve log-odds to be mixed.
pub type Inputs = [f32x4; 3];

/// Weights for the [`Inputs`]. Three rows, each chosen by a context, add up to the weights that are used.
pub struct Weights {
    /// Each row's weights, and how much evidence they rest on.
    rows: Vec<(Inputs, Inputs)>,
}

impl Weights {
    const PACE: Pace = Pace { rate: 0.3, doubt: 15.0, memory: 0.999 };

    pub fn new(rows: usize) -> Self {
        // Each source starts with a little trust, so that short lists gain from it too.
        let first = [[0.0, 0.0, 0.03, 0.03], [0.06, 0.03, 0.03, 0.03], [0.01; 4]].map(f32x4::from_array);
        Self { rows: vec![(first, Inputs::default()); rows] }
    }

    #[inline]
    pub fn mix(&self, rows: [usize; 3], inputs: &Inputs) -> f32 {
        let [first, second, third] = rows.map(|row| &self.rows[row].0);
        let term = |i: usize| (first[i] + second[i] + third[i]) * inputs[i];
        // `reduce_add` would pick its order by target.
        let [a, b, c, d] = (term(0) + term(1) + term(2)).to_array();
        (a + b) + (c + d)
    }

    #[inline]
    pub fn learn(&mut self, rows: [usize; 3], inputs: &Inputs, outcome: &Outcome) {
        if !outcome.is_news() {
            return;
        }
        for (i, &input) in inputs.iter().enumerate() {
            // The small constant keeps unused evidence from fading into subnormal numbers, which are slow.
            let (step, gain) = (
                input * lanes(outcome.error * Self::PACE.rate),
                input * input * lanes(outcome.variance) + lanes(1e-6),
            );
            for row in rows {
                let (weights, evidence) = &mut self.rows[row];
                evidence[i] = evidence[i] * lanes(Self::PACE.memory) + gain;
                weights[i] += step / (evidence[i] + lanes(Self::PACE.doubt));
            }
        }
    }
}

/// One number in every lane. In a build for size, `wide` does this with a call and a loop.
#[inline(always)]
pub fn lanes(x: f32) -> f32x4 {
    cast([x, x, x, x])
}

/// The natural logarithm of positive numbers, to within 0.006.
#[inline]
pub fn ln(x: f32x4) -> f32x4 {
    let bits: i32x4 = cast(x);
    let fraction = (bits & const { i32x4::splat(0x7f_ffff) }).round_float() * lanes(1.0 / 8_388_608.0);
    let linear = (bits - const { i32x4::splat(127 << 23) }).round_float() * lanes(1.0 / 8_388_608.0);
    (linear + fraction * (lanes(1.0) - fraction) * lanes(0.3466)) * lanes(core::f32::consts::LN_2)
}

/// The chance that has these log-odds. The inverse of [`ln`] stands in for the exponential.
#[inline]
fn squash(log_odds: f32) -> f32 {
    let bounded = log_odds.clamp(-12.0, 12.0);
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

/// Spreads a small number over all 32 bits.
#[inline]
pub fn scatter(value: u32) -> u32 {
    let product = value.wrapping_mul(0x9e37_79b1);
    product ^ product >> 15
}

/// One context from two.
#[inline]
pub fn pair(a: u32, b: u32) -> u32 {
    hash(a.into(), b.into()) as u32
}
