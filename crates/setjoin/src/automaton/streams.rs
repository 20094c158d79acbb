//! The input: two streams of n symbols from a1, b1, …, an, bn.

use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use rand::RngExt;

use super::{AutomatonError, MAX_LENGTH, check_length};
use crate::random;

/// A letter and an index. Indices count from 0, but are written from 1: `Symbol::a(0)` is `a1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "js", derive(tsify::Tsify), tsify(type = "string"))]
pub struct Symbol(u32);

impl Symbol {
    /// The symbol with letter a.
    pub const fn a(index: u16) -> Self {
        Self(2 * index as u32)
    }

    /// The symbol with letter b.
    pub const fn b(index: u16) -> Self {
        Self::a(index).partner()
    }

    /// The index, below n.
    pub const fn index(self) -> u32 {
        self.0 / 2
    }

    /// The place in the alphabet a1, b1, a2, …, below 2n.
    pub const fn code(self) -> u32 {
        self.0
    }

    /// The same index with the other letter.
    pub const fn partner(self) -> Self {
        Self(self.0 ^ 1)
    }

    fn parse(word: &str) -> Option<Self> {
        let (letter, digits) = word.split_at_checked(1)?;
        let index = digits.parse::<u16>().ok().filter(|_| !digits.starts_with('+'))?.checked_sub(1)?;
        match letter {
            "a" | "A" => Some(Self::a(index)),
            "b" | "B" => Some(Self::b(index)),
            _ => None,
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.0 & 1 == 0 { "a" } else { "b" }, self.index() + 1)
    }
}

#[cfg(feature = "js")]
impl serde::Serialize for Symbol {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

/// A valid instance of the disjointness problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "js", derive(serde::Serialize, tsify::Tsify))]
pub struct Streams {
    pub(super) s: Vec<Symbol>,
    pub(super) t: Vec<Symbol>,
}

impl Streams {
    /// Checks that the streams have one length n and no index beyond n.
    pub fn new(s: Vec<Symbol>, t: Vec<Symbol>) -> Result<Self, AutomatonError> {
        let n = common_length(s.len(), t.len())?;
        for (stream, symbols) in [("S", &s), ("T", &t)] {
            if let Some(at) = symbols.iter().position(|symbol| symbol.index() as usize >= n) {
                return Err(outside_alphabet(&symbols[at].to_string(), stream, at, n));
            }
        }
        Ok(Self { s, t })
    }

    /// Reads symbols such as `a1 b2, a3`, separated by spaces or commas.
    pub fn parse(s: &str, t: &str) -> Result<Self, AutomatonError> {
        let n = common_length(words(s).count(), words(t).count())?;
        let read = |stream, text| -> Result<Vec<Symbol>, AutomatonError> {
            let symbol =
                |(at, word)| Symbol::parse(word).ok_or_else(|| outside_alphabet(word, stream, at, n));
            words(text).enumerate().map(symbol).collect()
        };
        Self::new(read("S", s)?, read("T", t)?)
    }

    /// Deals the shuffled alphabet to the two streams. Unless `disjoint`, one symbol of S is then copied into T.
    pub fn random(n: u32, disjoint: bool, seed: u64) -> Result<Self, AutomatonError> {
        check_length(n.into(), MAX_LENGTH.into())?;
        let mut rng = random::stream(seed, "streams");
        let mut s: Vec<Symbol> = (0..2 * n).map(Symbol).collect();
        for last in 1..2 * n {
            s.swap(last as usize, rng.random_range(0..last + 1) as usize);
        }
        let mut t = s.split_off(n as usize);
        if !disjoint {
            t[rng.random_range(0..n) as usize] = s[rng.random_range(0..n) as usize];
        }
        Ok(Self { s, t })
    }

    /// The length of each stream.
    pub fn n(&self) -> u32 {
        self.s.len() as u32
    }

    /// The first stream.
    pub fn s(&self) -> &[Symbol] {
        &self.s
    }

    /// The second stream.
    pub fn t(&self) -> &[Symbol] {
        &self.t
    }

    /// The right answer: whether no symbol is in both streams.
    pub fn disjoint(&self) -> bool {
        let mut in_s = vec![false; 2 * self.s.len()];
        for symbol in &self.s {
            in_s[symbol.0 as usize] = true;
        }
        !self.t.iter().any(|symbol| in_s[symbol.0 as usize])
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c == '\u{a0}' || c.is_ascii_whitespace()).filter(|word| !word.is_empty())
}

fn common_length(s: usize, t: usize) -> Result<usize, AutomatonError> {
    if s != t {
        return Err(AutomatonError::UnequalLengths { s, t });
    }
    check_length(s as u64, MAX_LENGTH.into())?;
    Ok(s)
}

fn outside_alphabet(word: &str, stream: &'static str, at: usize, n: usize) -> AutomatonError {
    AutomatonError::Symbol { symbol: word.chars().take(24).collect(), stream, position: at + 1, n }
}
