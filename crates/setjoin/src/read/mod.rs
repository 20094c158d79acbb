//! Reads sets from text: one set a line, set–item pairs, or Matrix Market.
//!
//! The caller supplies UTF-8 in normal form C. Whatever [`Options`] leaves open is guessed, and a guess
//! that could be wrong is named in [`Reading::doubts`].

mod binary;
mod dialect;
mod doubts;
mod error;
mod heading;
mod hints;
mod market;
mod names;
mod natural;
mod rows;
mod shape;
mod sides;
mod table;

pub use binary::check_file;
pub use error::ReadError;
pub use names::{NamedSets, Names};
pub use sides::{Sides, Split, align, graph, split};

use alloc::{string::String, vec::Vec};

/// How a file lays out its sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "js",
    derive(serde::Serialize, serde::Deserialize, tsify::Tsify),
    serde(rename_all = "kebab-case")
)]
pub enum Layout {
    /// Each row is a set. Sets keep the file's order.
    Lines,
    /// Each row names a set and one of its items. Sets are in the natural order of their names.
    Pairs,
    /// Each matrix row is the set of its non-zero columns.
    MatrixMarket,
}

/// One column of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Column {
    /// Its position, counted from 0.
    Index(u32),
    /// Its heading, in any letter case.
    Name(String),
}

/// What the caller knows about a file. `None` is guessed.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How the sets are laid out.
    pub layout: Option<Layout>,
    /// Whether the first row, below any title, names the columns.
    pub header: Option<bool>,
    /// What stands between cells: one ASCII character. A space means any run of spaces and tabs.
    pub delimiter: Option<char>,
    /// The column that names the sets.
    pub set_column: Option<Column>,
    /// The column that holds the items of a file of pairs.
    pub item_column: Option<Column>,
    /// How many lines at the top to ignore.
    pub skip: Option<u32>,
    /// Whether lines that begin with `#` are comments.
    pub comments: Option<bool>,
}

/// The sets in a file, and how it was read.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The sets, with their names and their items' names.
    pub sets: NamedSets,
    /// How the sets were laid out.
    pub layout: Layout,
    /// Whether a row was taken to name the columns.
    pub header: bool,
    /// What stood between cells.
    pub delimiter: char,
    /// The header's cells, or else the first row's, up to a few hundred.
    pub columns: Names,
    /// The column that named the sets.
    pub set_column: Option<u32>,
    /// The column that held the items of pairs.
    pub item_column: Option<u32>,
    /// The guesses that could be wrong, each as a sentence.
    pub doubts: Vec<String>,
}

/// Reads the sets in `text`.
///
/// ```
/// use setjoin::read::{Layout, Options, read};
///
/// let reading = read("user;item\nann;tea\nbo;jam\nann;jam\n", &Options::default())?;
/// assert_eq!((reading.layout, reading.header), (Layout::Pairs, true));
/// assert_eq!(reading.sets.names.get(0), "ann");
/// assert!(reading.sets.members(0).eq(["jam", "tea"]));
/// # Ok::<(), setjoin::read::ReadError>(())
/// ```
pub fn read(text: &str, options: &Options) -> Result<Reading, ReadError> {
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    binary::check_text(text)?;
    match options.layout {
        Some(Layout::MatrixMarket) => market::read(text),
        None if market::has_banner(text) => market::read(text),
        _ => table::read(text, options),
    }
}
