//! Predicts the answer to "is the next member in the lower half?".
//!
//! It starts from the odds of drawing from an urn of the uses that are left. Each other weight of a
//! [`Mass`] gives odds of its own, as do earlier answers to the same question, and these are mixed in.

use super::coder::Coder;
use super::evidence::Mass;
use super::mixer::{Biases, Pace, Weights, lanes, ln, scatter};
use super::twins::NONE;
use alloc::{vec, vec::Vec};
use core::array::from_fn;
use wide::{f32x4, i32x4};

/// The height of the question "is it the same item as in the set before?", which only sorted sets ask.
pub const TIE: u32 = 31;

const PACE: Pace = Pace { rate: 0.8, doubt: 7.0, memory: 0.9994 };

/// What stays the same through the questions about one member.
#[derive(Default)]
pub struct Search {
    /// The least item that it can be.
    pub first: u32,
    /// How many members came before it, and how many are to come, itself included.
    pub position: u32,
    pub left: u32,
    /// It is the least of this many draws: more than `left` if later sets must sort after this one.
    pub draws: f32,
    /// Hashes of the members before it: of none, the last two, all, and the rarest.
    pub history: [u32; 4],
    pub debut: u32,
    pub twin: u32,
    /// What a use left adds to each weight, so that no item is ruled out for want of votes.
    pub blend: [f32x4; 2],
    pub any_foretold: bool,
}

impl Search {
    /// `total` is the mass of `first` and all later items.
    pub fn aim(&mut self, first: u32, total: Mass) {
        let blend = |weights: i32x4, least: [f32; 4], share: f32| {
            (f32x4::from_array(least) + weights.round_float() * lanes(share))
                / lanes(total.uses_left() as f32)
        };
        self.first = first;
        self.any_foretold = total.votes.as_array()[3] > 0;
        self.blend = [
            blend(total.uses, [1.0, 1.0, 2.0, 8.0], 0.2),
            blend(total.votes, [200.0, 200.0, 500.0, 0.25], 0.2),
        ];
    }
}

/// Is the member in the 2^`height` items before `middle`, or in as many from there on?
pub struct Question {
    pub middle: u32,
    pub height: u32,
    pub lower: Mass,
    pub upper: Mass,
    /// Everything after the upper half.
    pub beyond: Mass,
}

impl Question {
    /// 0 if the item is in neither half, 1 in the lower, 2 in the upper.
    fn side_of(&self, item: u32) -> u32 {
        let inside = (item ^ self.middle) >> self.height >> 1 == 0;
        u32::from(inside) << u32::from(item >= self.middle)
    }
}

/// Recent answers to one question after one history: 8 bits that check the hash, then yeses and noes.
#[derive(Clone, Copy, Default)]
struct Answers {
    check: u8,
    tally: u8,
}

pub struct Predictor {
    weights: Weights,
    biases: Biases,
    answers: Vec<Answers>,
}

impl Predictor {
    pub fn new(entries: u32) -> Self {
        Self {
            weights: Weights::new(192),
            biases: Biases::new(entries.min(256) as usize),
            answers: vec![Answers::default(); (entries.clamp(1, 1 << 16) as usize * 16).next_power_of_two()],
        }
    }

    /// Codes the answer, unless only one leaves enough items for the rest of the set.
    #[inline]
    pub fn code(&mut self, coder: &mut Coder, bit: bool, search: &Search, question: &Question) -> bool {
        let Question { lower, upper, beyond, .. } = question;
        lower.items_left() > 0
            && (upper.items_left() == 0
                || upper.items_left() + beyond.items_left() < search.left
                || self.code_open(coder, bit, search, question))
    }

    fn code_open(&mut self, coder: &mut Coder, bit: bool, search: &Search, question: &Question) -> bool {
        let &Question { middle, height, lower, upper, beyond } = question;
        let blended = |mass: Mass| {
            let uses = lanes(mass.uses_left() as i32 as f32);
            [
                mass.uses.round_float() + search.blend[0] * uses,
                mass.votes.round_float() + search.blend[1] * uses,
            ]
        };
        let (low, high, rest) = (blended(lower), blended(upper), blended(beyond));
        let uses = log_odds(low[0], high[0], rest[0], search.draws);
        let votes = log_odds(low[1], high[1], rest[1], search.draws);
        let prior = uses.as_array()[0];

        // Nearby questions share a stretch of the table, which spares the cache.
        let name = middle - u32::from(height == TIE);
        let keys = search
            .history
            .map(|history| scatter(history ^ scatter(name >> 4 << 1 | u32::from(height == TIE))));
        let places = keys.map(|key| ((key >> 8) ^ name & 15) as usize & (self.answers.len() - 1));
        let tallies: [u8; 4] = from_fn(|i| {
            let answers = self.answers[places[i]];
            answers.tally * u8::from(answers.check == keys[i] as u8)
        });
        let packed = i32x4::from_array(tallies.map(i32::from));
        let (yes, no) = ((packed >> 4i32).round_float(), (packed & const { i32x4::splat(15) }).round_float());
        let heard = ln((yes + lanes(0.4)) / (no + lanes(0.4)))
            - (yes + no) / (yes + no + lanes(1.5)) * lanes(prior * 0.5);
        // The first input is the prior itself, and the others are corrections to it.
        let inputs =
            [uses - f32x4::from_array([0.0, 1.0, 1.0, 1.0]) * lanes(prior), votes - lanes(prior), heard];

        // Which halves have votes by rarity, and which hold a foretold item.
        let voted = |mass: Mass| mass.votes.simd_gt(i32x4::ZERO).to_bitmask();
        let sides = voted(lower) & 9 | (voted(upper) & 9) << 1;
        let (voted, foretold) = (sides & 3, sides >> 3);
        // An edge can be mirrored only below the diagonal, where its other end has been sent.
        let mirror = match search.twin {
            NONE => 0,
            twin if twin < search.first => 1,
            twin => 2 + u32::from(twin >= middle),
        };
        let kind = height << 1 | u32::from(height != TIE && middle - search.first < 1 << height);
        let sureness = |i: usize| u32::from(SURENESS[usize::from(tallies[i])]);
        let place = search.position.min(2) << 2 | search.left.min(3);
        let rows = [
            kind,
            64 + (sureness(1) << 4 | sureness(2) << 2 | sureness(3)),
            128 + (mirror << 4 | foretold << 2 | voted),
        ];
        let contexts = [
            kind << 4 | place,
            (question.side_of(search.debut) << 5 | height) << 1 | u32::from(search.debut >= search.first),
            ((mirror << 2 | foretold) << 2 | height.min(3)) << 1 | u32::from(search.any_foretold),
            u32::from(tallies[2]) << 2 | search.position.min(3),
        ];
        let (rows, weights) = (rows.map(|row| row as usize), &mut self.weights);
        let mixed = prior + weights.mix(rows, &inputs);
        let outcome = self.biases.code(coder, bit, mixed, contexts, PACE);
        weights.learn(rows, &inputs, &outcome);
        for i in 0..4 {
            let tally = NEXT_TALLY[usize::from(tallies[i])][usize::from(outcome.bit)];
            self.answers[places[i]] = Answers { check: keys[i] as u8, tally };
        }
        outcome.bit
    }
}

/// A tally after a no and after a yes. An answer wears down the count of the other, so old news fades.
static NEXT_TALLY: [[u8; 2]; 256] = {
    const fn more(count: u8) -> u8 {
        if count < 15 { count + 1 } else { count }
    }
    const fn fewer(count: u8) -> u8 {
        (count * 3 + 2) / 4
    }
    let (mut table, mut tally) = ([[0; 2]; 256], 0);
    while tally < 256 {
        let (yes, no) = (tally as u8 >> 4, tally as u8 & 15);
        table[tally] = [fewer(yes) << 4 | more(no), more(yes) << 4 | fewer(no)];
        tally += 1;
    }
    table
};

/// For each tally: 0 if never asked, 1 if the answers differ, 2 if a few agree, 3 if many do.
static SURENESS: [u8; 256] = {
    let (mut table, mut count) = ([1; 256], 0);
    while count < 16 {
        table[count] = if count == 0 { 0 } else { 2 + (count >= 4) as u8 };
        table[count << 4] = table[count];
        count += 1;
    }
    table
};

/// The log-odds that the least of `draws` draws falls in `lower` rather than `upper`, given one of the two.
#[inline]
fn log_odds(lower: f32x4, upper: f32x4, beyond: f32x4, draws: f32) -> f32x4 {
    // The odds that some draw lands in a range are (1 + x)^draws − 1, if they are x for one draw.
    // Three terms of that are exact for short sets, and not too sure of long ones.
    let (second, third) = ((draws - 1.0) * 0.5, if draws > 2.0 { (draws - 2.0) * (1.0 / 3.0) } else { 0.0 });
    let some =
        |x: f32x4| x * lanes(draws) * (lanes(1.0) + x * lanes(second) * (lanes(1.0) + x * lanes(third)));
    let lower = some((lower / (upper + beyond)).fast_min(lanes(1e4)));
    let upper = some(upper / (beyond + upper * lanes(1e-3)));
    ln((lower + lower / upper).fast_min(lanes(1e5)))
}
