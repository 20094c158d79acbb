//! Why a file could not be read.

use crate::limits::{LimitError, MAX_FILE_BYTES};
use crate::sets::SetsError;
use alloc::{format, string::String};

/// A file or a list of named sets cannot be read. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum ReadError {
    #[error("line {line}: {cause}")]
    Line { line: u32, cause: String },
    #[error("this is {kind}, not a text file of sets; {advice}")]
    NotText { kind: &'static str, advice: &'static str },
    #[error("{0} bytes are more than the limit of {mib} MiB a file; split it or drop unused columns", mib = MAX_FILE_BYTES >> 20)]
    TooLarge(u64),
    #[error("there are no sets here; write one set a line, and {{}} for an empty set")]
    NoSets,
    #[error("{0}")]
    Option(String),
    #[error("{0}")]
    Names(&'static str),
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error(transparent)]
    Sets(#[from] SetsError),
}

impl ReadError {
    pub(super) fn at(line: u32, cause: impl Into<String>) -> Self {
        Self::Line { line, cause: cause.into() }
    }
}

/// A user's text in quotation marks, cut to fit in a message.
pub(super) fn cite(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("“{}…”", &text[..end]),
        None => format!("“{text}”"),
    }
}
