//! Secrets: typed by a user, or drawn so that either answer is as likely as the other.

use super::intersection::meeting_rows_needed;
use super::{Reduction, ReductionError, Theorem};
use crate::random::Rng;
use alloc::{vec, vec::Vec};
use rand::RngExt;

/// Bob's half of the secret: what he wants to know about Alice's bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// For the one-way theorems: her bit at this place, counted from 0 row after row.
    Index(u32),
    /// For the others: whether she has a 1 where this string does.
    Meets(Vec<bool>),
}

impl Reduction {
    /// Reads m · width zeros and ones, which spaces may separate.
    pub fn parse(&self, text: &str) -> Result<Vec<bool>, ReductionError> {
        let bit = |symbol| match symbol {
            '0' | '1' => Ok(symbol == '1'),
            _ => Err(ReductionError::Symbol(symbol)),
        };
        let bits = text.chars().filter(|symbol| !symbol.is_ascii_whitespace()).map(bit);
        let bits = bits.collect::<Result<Vec<_>, _>>()?;
        self.check_length(&bits)?;
        Ok(bits)
    }

    /// A uniform index, or a quarter-full string with a 1 in every row.
    pub fn draw_question(&self, rng: &mut Rng) -> Question {
        if self.lab.theorem.is_one_way() {
            return Question::Index(rng.random_range(0..self.length() as u32));
        }
        let mut bits: Vec<bool> = (0..self.length()).map(|_| rng.random_range(0..4u32) == 0).collect();
        for row in bits.chunks_mut(self.lab.width as usize).filter(|row| !row.contains(&true)) {
            row[rng.random_range(0..self.lab.width) as usize] = true;
        }
        Question::Meets(bits)
    }

    /// Alice's bits, for which the answer to a drawn question is a coin toss. Against a string they are a
    /// quarter full and avoid it, but for the ones that are planted.
    pub fn draw_secret(&self, question: &Question, rng: &mut Rng) -> Vec<bool> {
        let Question::Meets(theirs) = question else {
            return (0..self.length()).map(|_| rng.random()).collect();
        };
        let mut bits: Vec<bool> =
            theirs.iter().map(|&taken| !taken && rng.random_range(0..3u32) == 0).collect();
        let width = self.lab.width as usize;
        for ((row, theirs), meets) in
            bits.chunks_mut(width).zip(theirs.chunks(width)).zip(self.draw_meetings(rng))
        {
            let ones: Vec<usize> = (0..row.len()).filter(|&column| theirs[column]).collect();
            if meets && !ones.is_empty() {
                row[ones[rng.random_range(0..ones.len() as u32) as usize]] = true;
            }
        }
        bits
    }

    /// The right answer, straight from the secret.
    pub fn truth(&self, secret: &[bool], question: &Question) -> Result<bool, ReductionError> {
        self.check_length(secret)?;
        self.check_question(question)?;
        Ok(match question {
            Question::Index(index) => secret[*index as usize],
            Question::Meets(theirs) => {
                let shared: Vec<bool> = secret.iter().zip(theirs).map(|(&a, &b)| a && b).collect();
                let meeting =
                    shared.chunks(self.lab.width as usize).filter(|row| row.contains(&true)).count();
                meeting as f64 > meeting_rows_needed(&self.lab)
            }
        })
    }

    /// Which rows meet: none or one; or, for Theorem 7, at least √m/2 more or fewer than half.
    fn draw_meetings(&self, rng: &mut Rng) -> Vec<bool> {
        let m = self.lab.m;
        let mut meets = vec![false; m as usize];
        if self.lab.theorem != Theorem::TwoWayEstimate {
            meets[rng.random_range(0..m) as usize] = rng.random();
            return meets;
        }
        loop {
            meets.fill_with(|| rng.random());
            let lead = m.abs_diff(2 * meets.iter().filter(|&&meets| meets).count() as u32);
            if lead * lead >= m {
                return meets;
            }
        }
    }

    fn length(&self) -> usize {
        (self.lab.m * self.lab.width) as usize
    }

    pub(super) fn check_length(&self, bits: &[bool]) -> Result<(), ReductionError> {
        let (expected, found) = (self.length(), bits.len());
        if expected == found { Ok(()) } else { Err(ReductionError::Length { expected, found }) }
    }

    pub(super) fn check_question(&self, question: &Question) -> Result<(), ReductionError> {
        match (question, self.lab.theorem.is_one_way()) {
            (Question::Index(index), true) if (*index as usize) < self.length() => Ok(()),
            (Question::Index(_), true) => {
                Err(ReductionError::Mismatch("the index must lie within the m · width bits"))
            }
            (Question::Meets(bits), false) => self.check_length(bits),
            _ => Err(ReductionError::Mismatch(
                "Bob has an index in the one-way theorems, and a string in the others",
            )),
        }
    }
}
