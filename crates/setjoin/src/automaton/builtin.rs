//! The two automata that solve disjointness, and five natural attempts that do not.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::str::FromStr;

use super::{
    Automaton, AutomatonError, Heads, MAX_HEADS, MAX_LENGTH, Moves, Symbol, View, ceil_sqrt, check_length,
};
use crate::random;

/// Which built-in automaton. Each also rejects as soon as two heads on different streams read one symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Proposition 4.1: remembers the symbols of S, then looks up those of T. One head, 2²ⁿ states.
    Subset,
    /// Proposition 4.2: spreads ⌈√n⌉ heads over S and sweeps T once for each of their steps. n + 2 states.
    Sweep,
    /// [`Kind::Sweep`] with as many heads as the dial says.
    FewHeads,
    /// [`Kind::Subset`] with room only for the indices up to the dial.
    ShortMemory,
    /// Accepts if S and the partners of T's symbols have the same XOR of hashes, as wide as the dial.
    Fingerprint,
    /// [`Kind::Subset`] with the symbols hashed into as many bits as the dial says.
    Bloom,
    /// Walks in from both ends of both streams at once; the dial is the number of heads in each direction.
    BothEnds,
}

/// The values that an automaton's one setting can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dial {
    /// The least value.
    pub min: u32,
    /// The greatest value.
    pub max: u32,
    /// The value used when none is given.
    pub default: u32,
}

impl Kind {
    /// Every kind, the two correct ones first.
    pub const ALL: [Self; 7] = [
        Self::Subset,
        Self::Sweep,
        Self::FewHeads,
        Self::ShortMemory,
        Self::Fingerprint,
        Self::Bloom,
        Self::BothEnds,
    ];

    /// The name that [`str::parse`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Subset => "subset",
            Self::Sweep => "sweep",
            Self::FewHeads => "few-heads",
            Self::ShortMemory => "short-memory",
            Self::Fingerprint => "fingerprint",
            Self::Bloom => "bloom",
            Self::BothEnds => "both-ends",
        }
    }

    /// The dial, if this kind has one.
    pub fn dial(self) -> Option<Dial> {
        let (min, max, default) = match self {
            Self::Subset | Self::Sweep => return None,
            Self::FewHeads => (1, MAX_HEADS, 2),
            Self::ShortMemory => (0, MAX_LENGTH, 3),
            Self::Fingerprint | Self::Bloom => (1, 32, 4),
            Self::BothEnds => (1, 4, 1),
        };
        Some(Dial { min, max, default })
    }
}

impl FromStr for Kind {
    type Err = AutomatonError;

    fn from_str(name: &str) -> Result<Self, AutomatonError> {
        Self::ALL
            .into_iter()
            .find(|kind| kind.name() == name)
            .ok_or_else(|| AutomatonError::Unknown(name.into()))
    }
}

/// A built-in automaton for one length and one setting of its dial.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    n: u32,
    rule: Rule,
}

#[derive(Clone, Copy, Debug)]
enum Rule {
    Remember { indices: u32 },
    Bloom { bits: u32 },
    Fingerprint { bits: u32 },
    Sweep(Sweep),
    BothEnds { heads: u32 },
}

/// The state of a [`Builtin`]. All runs that have found a shared symbol are in one and the same state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    found: bool,
    register: u32,
    marks: Vec<u8>,
}

impl Memory {
    const FOUND: Self = Self { found: true, register: 0, marks: Vec::new() };

    fn is_marked(&self, slot: u32) -> bool {
        self.marks[slot as usize / 8] >> (slot % 8) & 1 == 1
    }

    /// Marks the slots of S's symbols, then looks for the slots of T's.
    fn mark_then_look(&mut self, view: View, moves: Moves, slot: &dyn Fn(Symbol) -> Option<u32>) {
        if let Some(symbol) = view.s[0] {
            moves.s[0] = true;
            if let Some(slot) = slot(symbol) {
                self.marks[slot as usize / 8] |= 1 << (slot % 8);
            }
        } else {
            moves.t[0] = true;
            if view.t[0].and_then(slot).is_some_and(|slot| self.is_marked(slot)) {
                *self = Self::FOUND;
            }
        }
    }
}

impl Builtin {
    /// The automaton for streams of length n. Without a `dial`, it takes the default one.
    pub fn new(kind: Kind, n: u32, dial: Option<u32>) -> Result<Self, AutomatonError> {
        check_length(n.into(), MAX_LENGTH.into())?;
        let name = kind.name();
        let dial = match (kind.dial(), dial) {
            (None, Some(_)) => return Err(AutomatonError::NoDial { name }),
            (Some(Dial { min, max, .. }), Some(value)) if value < min || value > max => {
                return Err(AutomatonError::Dial { name, min, max, value });
            }
            (range, value) => value.or(range.map(|range| range.default)).unwrap_or(0),
        };
        let rule = match kind {
            Kind::Subset => Rule::Remember { indices: n },
            Kind::Sweep => Rule::Sweep(Sweep::new(n, ceil_sqrt(n.into()))),
            Kind::FewHeads => Rule::Sweep(Sweep::new(n, dial)),
            Kind::ShortMemory => Rule::Remember { indices: dial.min(n) },
            Kind::Fingerprint => Rule::Fingerprint { bits: dial },
            Kind::Bloom => Rule::Bloom { bits: dial },
            Kind::BothEnds => Rule::BothEnds { heads: dial },
        };
        Ok(Self { n, rule })
    }
}

fn hash(symbol: Symbol) -> u32 {
    random::hash(0, symbol.code().into()) as u32
}

impl Automaton for Builtin {
    type State = Memory;

    fn n(&self) -> u32 {
        self.n
    }

    fn heads(&self) -> Heads {
        match self.rule {
            Rule::Sweep(sweep) => Heads { forward: sweep.heads, backward: 0 },
            Rule::BothEnds { heads } => Heads { forward: heads, backward: heads },
            _ => Heads { forward: 1, backward: 0 },
        }
    }

    fn start(&self) -> Memory {
        let (register, slots) = match self.rule {
            Rule::Remember { indices } => (0, 2 * indices),
            Rule::Bloom { bits } => (0, bits),
            Rule::Sweep(sweep) => (u32::from(sweep.distance > 0), 0),
            _ => (0, 0),
        };
        Memory { found: false, register, marks: vec![0; slots.div_ceil(8) as usize] }
    }

    fn step(&self, memory: &mut Memory, view: View, mut moves: Moves) {
        if memory.found || view.shows_match() {
            *memory = Memory::FOUND;
            return moves.advance_all();
        }
        match self.rule {
            Rule::Remember { indices } => {
                memory.mark_then_look(view, moves, &|symbol| {
                    (symbol.index() < indices).then_some(symbol.code())
                });
            }
            Rule::Bloom { bits } => memory.mark_then_look(view, moves, &|symbol| Some(hash(symbol) % bits)),
            Rule::Fingerprint { bits } => {
                let symbol = view.s[0].or(view.t[0].map(Symbol::partner));
                memory.register ^= symbol.map_or(0, hash) >> (32 - bits);
                (moves.s[0], moves.t[0]) = (true, view.s[0].is_none());
            }
            Rule::Sweep(sweep) => sweep.step(&mut memory.register, view, moves),
            Rule::BothEnds { heads } if memory.register + 1 < heads => {
                memory.register += 1;
                for group in moves.s.chunks_mut(heads as usize).chain(moves.t.chunks_mut(heads as usize)) {
                    group[memory.register as usize..].fill(true);
                }
            }
            Rule::BothEnds { .. } => moves.advance_all(),
        }
    }

    fn accepts(&self, memory: &Memory) -> bool {
        let prints_differ = matches!(self.rule, Rule::Fingerprint { .. }) && memory.register != 0;
        !memory.found && !prints_differ
    }

    fn describe(&self, memory: &Memory, view: View) -> String {
        let digit = |set: bool| if set { '1' } else { '0' };
        match self.rule {
            _ if memory.found => "found a match".into(),
            Rule::Remember { indices } => {
                let symbols = (0..indices as u16).flat_map(|index| [Symbol::a(index), Symbol::b(index)]);
                let mut listed = String::new();
                for symbol in symbols.filter(|symbol| memory.is_marked(symbol.code())) {
                    listed += if listed.is_empty() { "" } else { " " };
                    listed += &symbol.to_string();
                }
                format!("{{{listed}}}")
            }
            Rule::Bloom { bits } => (0..bits).map(|slot| digit(memory.is_marked(slot))).collect(),
            Rule::Fingerprint { bits } => {
                (0..bits).map(|bit| digit(memory.register >> bit & 1 == 1)).collect()
            }
            Rule::Sweep(_) if Sweep::is_placing(memory.register, view) => placing(memory.register - 1),
            Rule::Sweep(_) => if memory.register == 0 { "even sweep" } else { "odd sweep" }.into(),
            Rule::BothEnds { heads } if memory.register + 1 < heads => placing(memory.register),
            Rule::BothEnds { .. } => "no match yet".into(),
        }
    }
}

fn placing(moved: u32) -> String {
    format!("placing heads, {moved} moved")
}

/// Proposition 4.2. The register first counts 1, 2, … while the heads spread over S. After that it holds
/// the parity of the steps that they have taken together. The value 1 serves both phases, which differ
/// in whether a head on T has finished.
#[derive(Clone, Copy, Debug)]
struct Sweep {
    heads: u32,
    /// The gap between neighbouring heads on S.
    stride: u32,
    /// How far the last head travels to its place.
    distance: u32,
}

impl Sweep {
    fn new(n: u32, heads: u32) -> Self {
        let stride = n.div_ceil(heads).max(heads);
        Self { heads, stride, distance: (n - 1) / stride * stride }
    }

    fn is_placing(register: u32, view: View) -> bool {
        register != 0 && view.t[0].is_some()
    }

    fn step(self, register: &mut u32, view: View, mut moves: Moves) {
        let sweeps_done = view.t.partition_point(Option::is_none) as u32;
        if Self::is_placing(*register, view) {
            let placed = (*register - 1) / self.stride + 1;
            moves.s[placed as usize..].fill(true);
            *register = if *register == self.distance { 0 } else { *register + 1 };
        } else if sweeps_done == self.heads {
            moves.advance_all();
        } else if *register != sweeps_done % 2 {
            moves.s.fill(true);
            *register ^= 1;
        } else {
            moves.t[sweeps_done as usize] = true;
        }
    }
}
