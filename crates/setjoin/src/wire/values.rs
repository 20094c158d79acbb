//! The values that protocols send, in whichever coding the run uses.

use super::{BitReader, BitWriter, Field, WireError, modelled, plain};
use crate::Sets;
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

/// How sets and lists of numbers become bits. It applies to every protocol alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(rename_all = "kebab-case")
)]
pub enum Coding {
    /// Gap codes that can be followed by hand.
    #[default]
    Plain,
    /// An arithmetic coder that learns from the data. Slower, and at most one bit a field longer.
    Modelled,
}

/// Writes one message. Single integers go through the [`BitWriter`] that it derefs to.
#[derive(Clone)]
pub struct Writer {
    bits: BitWriter,
    coding: Coding,
    field_starts: Vec<(&'static str, u64)>,
}

impl Writer {
    /// An empty message. A party may write one that it never sends, to learn its price.
    pub fn new(coding: Coding) -> Self {
        Self { bits: BitWriter::default(), coding, field_starts: Vec::new() }
    }

    /// Names what is written next, for people who read the transcript. The name is not sent.
    pub fn field(&mut self, name: &'static str) -> &mut Self {
        self.field_starts.push((name, self.position()));
        self
    }

    /// Numbers whose count the reader knows.
    pub fn numbers(&mut self, values: &[u32]) {
        self.shorter(&|out| plain::write_numbers(out, values), &|out| modelled::write_numbers(out, values));
    }

    /// Ascending members of a universe that the reader knows.
    pub fn subset(&mut self, members: &[u32], universe: u32) {
        self.shorter(&|out| plain::write_subset(out, members, universe), &|out| {
            modelled::write_subset(out, members, universe)
        });
    }

    /// A list of sets over a universe that the reader knows. Runs of empty sets cost almost nothing.
    pub fn sets(&mut self, sets: &Sets) {
        self.list(sets, true);
    }

    /// As [`Writer::sets`], when the reader does not need their order.
    pub fn unordered_sets(&mut self, sets: &Sets) {
        self.list(sets, false);
    }

    /// The bytes, and the length of each field.
    pub fn finish(self) -> (Vec<u8>, Vec<Field>) {
        let ends = self.field_starts.iter().skip(1).map(|&(_, start)| start).chain([self.position()]);
        let fields =
            self.field_starts.iter().zip(ends).map(|(&(name, start), end)| Field { name, bits: end - start });
        let fields = fields.collect();
        (self.bits.into_bytes(), fields)
    }

    fn list(&mut self, sets: &Sets, ordered: bool) {
        self.shorter(&|out| plain::write_sets(out, sets, ordered), &|out| {
            modelled::write_sets(out, sets, ordered)
        });
    }

    /// The modelled coding writes a value both ways, and keeps the shorter behind a flag.
    fn shorter(&mut self, plain: &dyn Fn(&mut BitWriter), modelled: &dyn Fn(&mut BitWriter)) {
        if self.coding == Coding::Plain {
            return plain(self);
        }
        let mut codes = [BitWriter::default(), BitWriter::default()];
        plain(&mut codes[0]);
        modelled(&mut codes[1]);
        let is_modelled = codes[1].position() < codes[0].position();
        self.bit(is_modelled);
        self.append(&codes[usize::from(is_modelled)]);
    }
}

/// Reads one message, in the order that it was written.
pub struct Reader {
    bits: BitReader,
    coding: Coding,
}

impl Reader {
    /// Starts at the first bit.
    pub fn new(bytes: Vec<u8>, coding: Coding) -> Self {
        Self { bits: BitReader::new(bytes), coding }
    }

    /// Reads [`Writer::numbers`].
    pub fn numbers(&mut self, count: usize) -> Result<Vec<u32>, WireError> {
        if self.is_modelled()? {
            modelled::read_numbers(self, count)
        } else {
            plain::read_numbers(self, count)
        }
    }

    /// Reads [`Writer::subset`].
    pub fn subset(&mut self, universe: u32) -> Result<Vec<u32>, WireError> {
        if self.is_modelled()? {
            modelled::read_subset(self, universe)
        } else {
            plain::read_subset(self, universe)
        }
    }

    /// Reads [`Writer::sets`].
    pub fn sets(&mut self, universe: u32) -> Result<Sets, WireError> {
        self.list(universe, true)
    }

    /// Reads [`Writer::unordered_sets`].
    pub fn unordered_sets(&mut self, universe: u32) -> Result<Sets, WireError> {
        self.list(universe, false)
    }

    fn list(&mut self, universe: u32, ordered: bool) -> Result<Sets, WireError> {
        let read = if self.is_modelled()? { modelled::read_sets } else { plain::read_sets };
        read(self, universe, ordered)
    }

    fn is_modelled(&mut self) -> Result<bool, WireError> {
        Ok(self.coding == Coding::Modelled && self.bit()?)
    }
}

impl Deref for Writer {
    type Target = BitWriter;
    fn deref(&self) -> &BitWriter {
        &self.bits
    }
}

impl DerefMut for Writer {
    fn deref_mut(&mut self) -> &mut BitWriter {
        &mut self.bits
    }
}

impl Deref for Reader {
    type Target = BitReader;
    fn deref(&self) -> &BitReader {
        &self.bits
    }
}

impl DerefMut for Reader {
    fn deref_mut(&mut self) -> &mut BitReader {
        &mut self.bits
    }
}
