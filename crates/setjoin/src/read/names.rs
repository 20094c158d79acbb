//! Lists of names, and the numbering of names.

use super::{ReadError, natural};
use crate::{Sets, limits, random};
use alloc::{string::String, vec, vec::Vec};

use hashbrown::HashTable;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A list of names in one string, each followed by NUL, so that millions are cheap to hold and to pass on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    packed: String,
    ends: Vec<u32>,
}

impl Names {
    /// The names in a string that has NUL after each.
    pub fn from_packed(packed: String) -> Self {
        let ends = (0..).zip(packed.bytes()).filter(|&(_, byte)| byte == 0).map(|(at, _)| at).collect();
        Self { packed, ends }
    }

    /// The names `1` to `count`.
    pub fn numbered(count: u32) -> Self {
        let mut names = Self::default();
        (0..count).for_each(|_| names.push_number());
        names
    }

    /// Every name, with NUL after each.
    pub fn packed(&self) -> &str {
        &self.packed
    }

    /// How many names there are.
    pub fn len(&self) -> u32 {
        self.ends.len() as u32
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// One name.
    #[inline]
    pub fn get(&self, index: u32) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before as usize] + 1);
        &self.packed[start as usize..self.ends[index as usize] as usize]
    }

    /// The names in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The chosen names, in the order given.
    pub fn select(&self, chosen: &[u32]) -> Self {
        let mut selected = Self::default();
        chosen.iter().for_each(|&index| selected.push(self.get(index)));
        selected
    }

    /// Appends the name's own position, counted from 1.
    pub(super) fn push_number(&mut self) {
        let (mut digits, mut start, mut rest) = ([0; 10], 10, self.len() + 1);
        while rest > 0 {
            start -= 1;
            (digits[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        digits[start..].iter().for_each(|&digit| self.packed.push(digit.into()));
        self.push("");
    }

    pub(super) fn push(&mut self, name: &str) {
        self.packed.push_str(name);
        self.ends.push(self.packed.len() as u32);
        self.packed.push('\0');
    }
}

/// Sets with a name for each set and each item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedSets {
    /// A name for each set.
    pub names: Names,
    /// A name for each item.
    pub items: Names,
    /// The sets, as indices into `items`.
    pub matrix: Sets,
}

impl NamedSets {
    /// Checks that there is one name for each row and each column.
    pub fn new(names: Names, items: Names, matrix: Sets) -> Result<Self, ReadError> {
        if names.len() != matrix.len() || items.len() != matrix.universe() {
            return Err(ReadError::Names("each row needs one name and each column one item, without NUL"));
        }
        Ok(Self { names, items, matrix })
    }

    /// Sets given as rows of item names, which are trimmed and numbered in natural order.
    ///
    /// ```
    /// let sets = setjoin::read::NamedSets::from_rows([vec!["10", "9 "], vec![], vec!["9"]])?;
    /// assert!(sets.items.iter().eq(["9", "10"]));
    /// assert_eq!(sets.matrix.get(2), [0]);
    /// # Ok::<(), setjoin::read::ReadError>(())
    /// ```
    pub fn from_rows(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
    ) -> Result<Self, ReadError> {
        let (mut cells, mut indptr) = (String::new(), vec![0]);
        let mut count = 0;
        for row in rows {
            for cell in row {
                cells.push_str(cell.as_ref());
                cells.push('\0');
                count += 1;
            }
            indptr.push(count);
        }
        Self::from_cells(&cells, indptr)
    }

    /// Like [`NamedSets::from_rows`], with all rows' items in one string, NUL after each. Row `i` has
    /// the items from `indptr[i]` up to `indptr[i + 1]`.
    pub fn from_cells(cells: &str, indptr: Vec<u32>) -> Result<Self, ReadError> {
        let entries = indptr.last().copied().unwrap_or(0);
        limits::check_side(indptr.len().saturating_sub(1) as u64, 0, entries.into())?;
        let mut items = Numbering::for_text(cells.len());
        let (mut indices, mut start) = (Vec::new(), 0);
        for (end, _) in cells.bytes().enumerate().filter(|&(_, byte)| byte == 0) {
            indices.push(items.number(trim(&cells[start..end])));
            start = end + 1;
        }
        if indices.len() != entries as usize {
            return Err(ReadError::Names("an item's name cannot hold the character NUL"));
        }
        Self::assemble(Names::numbered(indptr.len().saturating_sub(1) as u32), items, indptr, indices)
    }

    /// The names of one set's items.
    pub fn members(&self, set: u32) -> impl ExactSizeIterator<Item = &str> {
        self.matrix.get(set).iter().map(|&item| self.items.get(item))
    }

    /// Renumbers rows of `items`' numbers into natural order.
    pub(super) fn assemble(
        names: Names,
        items: Numbering,
        indptr: Vec<u32>,
        mut indices: Vec<u32>,
    ) -> Result<Self, ReadError> {
        let (items, ranks) = items.into_sorted();
        indices.iter_mut().for_each(|item| *item = ranks[*item as usize]);
        let matrix = Sets::from_csr(names.len(), items.len(), indptr, indices)?;
        Ok(Self { names, items, matrix })
    }
}

/// Gathers `values` by their `rows`, keeping their order, and returns where each row starts.
pub(super) fn group(count: u32, rows: &[u32], values: &mut Vec<u32>) -> Vec<u32> {
    let mut indptr = vec![0; count as usize + 1];
    rows.iter().for_each(|&row| indptr[row as usize + 1] += 1);
    (1..indptr.len()).for_each(|row| indptr[row] += indptr[row - 1]);
    if !rows.is_sorted() {
        let (mut next, mut grouped) = (indptr.clone(), vec![0; values.len()]);
        for (&row, &value) in rows.iter().zip(values.iter()) {
            grouped[next[row as usize] as usize] = value;
            next[row as usize] += 1;
        }
        *values = grouped;
    }
    indptr
}

/// Drops white space, and the byte-order marks that joined files leave behind, from both ends.
#[inline]
pub(super) fn trim(name: &str) -> &str {
    match name.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => name,
        _ => trim_slowly(name),
    }
}

#[inline(never)]
fn trim_slowly(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// Gives each distinct name a number, in order of first appearance.
#[derive(Default)]
pub(super) struct Numbering {
    pub names: Names,
    /// For a name that is a small whole number, as most are, its number plus 1, by value.
    by_value: Vec<u32>,
    /// Which values are small.
    bound: usize,
    /// The key and number of every other name.
    by_hash: HashTable<(Key, u32)>,
}

impl Numbering {
    /// For names drawn from this many bytes, which pay for a table of values in proportion.
    pub fn for_text(bytes: usize) -> Self {
        Self { bound: bytes.min(1 << 24), ..Self::default() }
    }

    pub fn number(&mut self, name: &str) -> u32 {
        let next = self.names.len();
        if let Some(value) = self.small_value(name) {
            if value >= self.by_value.len() {
                self.by_value.resize((value + 1).next_power_of_two(), 0);
            }
            if self.by_value[value] == 0 {
                self.by_value[value] = next + 1;
                self.names.push(name);
            }
            return self.by_value[value] - 1;
        }
        let key = Key::of(name);
        self.find_hashed(name, key).unwrap_or_else(|| {
            self.by_hash.insert_unique(key.hash(), (key, next), |(key, _)| key.hash());
            self.names.push(name);
            next
        })
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        match self.small_value(name) {
            Some(value) => self.by_value.get(value)?.checked_sub(1),
            None => self.find_hashed(name, Key::of(name)),
        }
    }

    /// The names in natural order, and for each number its name's place among them.
    pub fn into_sorted(self) -> (Names, Vec<u32>) {
        let order = if self.by_hash.is_empty() {
            self.by_value.iter().filter_map(|number| number.checked_sub(1)).collect()
        } else {
            drop(self.by_hash);
            natural::order(&self.names)
        };
        let mut ranks = vec![0; order.len()];
        (0..).zip(&order).for_each(|(rank, &number)| ranks[number as usize] = rank);
        (self.names.select(&order), ranks)
    }

    #[inline]
    fn find_hashed(&self, name: &str, key: Key) -> Option<u32> {
        let is_it = |&(other, number): &(Key, u32)| {
            other == key && (name.len() <= Key::WHOLE || self.names.get(number) == name)
        };
        self.by_hash.find(key.hash(), is_it).map(|&(_, number)| number)
    }

    /// The value of digits with no leading zero, if it is small enough to index a table.
    #[inline]
    fn small_value(&self, name: &str) -> Option<usize> {
        if name.len() > 8 || matches!(name.as_bytes(), [] | [b'0', _, ..]) {
            return None;
        }
        let digit = |value, byte: u8| byte.is_ascii_digit().then(|| value * 10 + usize::from(byte - b'0'));
        name.bytes().try_fold(0, digit).filter(|&value| value < self.bound)
    }
}

/// A short name itself, so that finding it misses the cache once and not three times; or a long name's hash.
#[derive(Clone, Copy, PartialEq)]
struct Key([u32; 3]);

impl Key {
    /// The longest name that a key holds whole. The twelfth byte is the length.
    const WHOLE: usize = 11;

    #[inline]
    fn of(name: &str) -> Self {
        let (bytes, len) = (name.as_bytes(), name.len());
        let word = |at: usize| bytes[at..].first_chunk().map_or(0, |&chunk| u32::from_le_bytes(chunk));
        // The words overlap, which is faster than padding.
        Self(match len {
            0..4 => [bytes.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)), 0, len as u32],
            4..8 => [word(0), word(len - 4), len as u32],
            8..=Self::WHOLE => [word(0), word(4), word(len - 4) & !0xff | len as u32],
            _ => {
                let hash = xxh3_64_with_seed(bytes, 0);
                [hash as u32, (hash >> 32) as u32, u32::MAX]
            }
        })
    }

    #[inline]
    fn hash(self) -> u64 {
        let [first, second, third] = self.0.map(u64::from);
        random::hash(third, first << 32 | second)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_one_byte_or_in_length_get_their_own_numbers() {
        let with_b =
            |len: usize, at: usize| (0..len).map(|i| if i == at { 'b' } else { 'a' }).collect::<String>();
        let names: Vec<String> = (0..20).flat_map(|len| (0..=len).map(move |at| with_b(len, at))).collect();
        let mut numbering = Numbering::default();
        for _ in 0..2 {
            assert!(names.iter().map(|name| numbering.number(name)).eq(0..names.len() as u32));
        }
    }
}
