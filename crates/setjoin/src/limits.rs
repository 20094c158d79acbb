//! The largest inputs and outputs that are accepted. They keep every job inside a 32-bit address space.

/// Sets on one side.
pub const MAX_SETS: u32 = 2_000_000;
/// (set, item) entries on one side.
pub const MAX_ENTRIES: u32 = 20_000_000;
/// Items in the universe.
pub const MAX_ITEMS: u32 = 20_000_000;
/// Bytes in one file.
pub const MAX_FILE_BYTES: u32 = 256 << 20;
/// Results in a list. Larger joins can still be counted.
pub const MAX_RESULTS: u64 = 50_000_000;

/// An input or output is past one of the limits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum LimitError {
    #[error("{0} sets are more than the limit of {MAX_SETS} a side; split the list and join the parts")]
    Sets(u64),
    #[error("{0} entries are more than the limit of {MAX_ENTRIES} a side; use fewer or smaller sets")]
    Entries(u64),
    #[error("{0} items are more than the limit of {MAX_ITEMS}; drop or renumber the unused ones")]
    Items(u64),
    #[error("{0} results are more than the {MAX_RESULTS} that can be listed; ask for the count instead")]
    Results(u64),
}

/// Refuses a side with too many sets, items or entries.
pub fn check_side(sets: u64, items: u64, entries: u64) -> Result<(), LimitError> {
    if sets > MAX_SETS.into() {
        Err(LimitError::Sets(sets))
    } else if items > MAX_ITEMS.into() {
        Err(LimitError::Items(items))
    } else if entries > MAX_ENTRIES.into() {
        Err(LimitError::Entries(entries))
    } else {
        Ok(())
    }
}

/// Refuses a list that would hold too many results.
pub fn check_list(results: u64) -> Result<(), LimitError> {
    if results > MAX_RESULTS { Err(LimitError::Results(results)) } else { Ok(()) }
}
