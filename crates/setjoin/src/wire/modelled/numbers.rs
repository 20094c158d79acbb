//! The model for a run of numbers: each is told by its magnitude and then its digits, given those before.

use super::coder::{CERTAIN, Coder};
use super::mixer::{Biases, Pace, magnitude, pair, scatter};
use crate::wire::WireError;
use alloc::vec::Vec;

const PACE: Pace = Pace { rate: 0.3, doubt: 1.5, memory: 0.995 };

pub struct Numbers {
    biases: Biases,
    /// No number is below this.
    least: u32,
    last: [u32; 2],
    /// Running means of the magnitude, short and long, in 256ths.
    means: [u32; 2],
}

impl Numbers {
    pub fn new(count: usize, least: u32) -> Self {
        Self { biases: Biases::new(count), least, last: [0; 2], means: [0; 2] }
    }

    /// Takes `value` for the last number, because the next is more likely to resemble it.
    pub fn expect(&mut self, value: u32) {
        self.last[0] = value - self.least;
    }

    /// Codes one number. `hint` is anything else that both parties know about it.
    pub fn code(&mut self, coder: &mut Coder, value: u32, hint: u32) -> u32 {
        let (value, [last, earlier]) = (value.saturating_sub(self.least), self.last);
        let contexts = [
            0,
            pair(1, last),
            pair(2 + magnitude(last), magnitude(earlier)),
            pair(40, self.means[0] >> 7),
            pair(41, self.means[1] >> 6),
            pair(42, hint),
        ];
        // `repeat` is what the answer would be if the last number came again, while it still can.
        let mut ask = |coder: &mut Coder, question: u32, bit: bool, repeat: Option<bool>| {
            let [a, b, c, d, e, f] = contexts.map(|context| context ^ scatter(question));
            let echo = repeat
                .map_or(0, |bit| 1 + u32::from(bit) + 2 * u32::from(last == earlier) + 4 * magnitude(last));
            self.biases.code(coder, bit, 0.0, [a, b, c, d, e, f, echo], PACE).bit
        };
        let mut length = 0;
        while length < 32
            && ask(
                coder,
                length,
                magnitude(value) > length,
                (magnitude(last) >= length).then(|| magnitude(last) > length),
            )
        {
            length += 1;
        }
        let mut known = length.min(1);
        for place in (0..length.saturating_sub(1)).rev() {
            let bit = value >> place & 1 == 1;
            let repeat = (last >> place >> 1 == known).then_some(last >> place & 1 == 1);
            let bit = if known < 8 || repeat.is_some() {
                ask(coder, known << 6 | length, bit, repeat)
            } else {
                coder.code(bit, CERTAIN / 2)
            };
            known = known << 1 | u32::from(bit);
        }
        self.last = [known, last];
        self.means = [(self.means[0] * 3 + (length << 8)) / 4, (self.means[1] * 23 + (length << 8)) / 24];
        known.saturating_add(self.least)
    }
}

/// Codes `count` numbers, none below `least`. A decoder passes no `values`.
pub fn code_numbers(coder: &mut Coder, values: &[u32], count: usize, least: u32) -> Vec<u32> {
    let mut model = Numbers::new(count, least);
    (0..count).map(|at| model.code(coder, values.get(at).copied().unwrap_or(0), 0)).collect()
}

/// Codes `size` ascending members of a universe by their gaps. A decoder passes no `members`.
pub fn code_members(
    coder: &mut Coder,
    members: &[u32],
    size: u32,
    universe: u32,
) -> Result<Vec<u32>, WireError> {
    let mut model = Numbers::new(size as usize, 0);
    let (mut next, mut slack) = (0, universe.checked_sub(size).ok_or(WireError::Malformed)?);
    let mut known = Vec::new();
    for at in 0..size as usize {
        let gap = members.get(at).map_or(0, |member| member - next);
        let gap = if slack == 0 { 0 } else { model.code(coder, gap, 0) };
        slack = slack.checked_sub(gap).ok_or(WireError::Malformed)?;
        known.push(next + gap);
        next += gap + 1;
    }
    Ok(known)
}
