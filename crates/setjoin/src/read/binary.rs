//! Recognises files that are not lists of sets at all.

use super::ReadError;
use crate::limits::MAX_FILE_BYTES;

const SAVE: &str = "save or export it as CSV";
const UNPACK: &str = "unpack it first";
const WRITE: &str = "write one set a line, or one set and item a line, as plain text";

/// How a file begins, what it is, and what to do about it.
const SIGNATURES: &[(&[u8], &str, &str)] = &[
    (b"PK\x03\x04", "a spreadsheet (.xlsx, .ods) or a zip archive", "save the sheet as CSV, or unpack it"),
    (b"\xd0\xcf\x11\xe0", "an Excel spreadsheet (.xls) or another Office file", SAVE),
    (b"\x1f\x8b", "a gzip archive", UNPACK),
    (b"BZh91AY", "a bzip2 archive", UNPACK),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a zstd archive", UNPACK),
    (b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (b"PAR1\x15", "a Parquet table", SAVE),
    (b"SQLite format 3", "an SQLite database", SAVE),
    (b"%PDF-", "a PDF document", WRITE),
    (b"\x89PNG", "an image", WRITE),
    (b"\xff\xd8\xff", "an image", WRITE),
    (b"{\\rtf", "a rich text document", "save it as plain text"),
    (b"<?xml", "an XML document", SAVE),
    (b"<!doctype", "a web page", "download the raw file instead"),
    (b"<html", "a web page", "download the raw file instead"),
];

/// Refuses a file by its length and first few bytes, before the caller loads or decodes the rest.
pub fn check_file(start: &[u8], length: u64) -> Result<(), ReadError> {
    if length > MAX_FILE_BYTES.into() {
        return Err(ReadError::TooLarge(length));
    }
    for &(signature, kind, advice) in SIGNATURES {
        if start.get(..signature.len()).is_some_and(|start| start.eq_ignore_ascii_case(signature)) {
            return Err(ReadError::NotText { kind, advice });
        }
    }
    Ok(())
}

pub(super) fn check_text(text: &str) -> Result<(), ReadError> {
    check_file(text.as_bytes(), text.len() as u64)?;
    let controls = text.bytes().take(1024).filter(|byte| matches!(byte, 2..=8 | 14..=26)).count();
    if controls > 2 || text.as_bytes().contains(&0) {
        return Err(ReadError::NotText { kind: "binary data", advice: "save or export it as CSV in UTF-8" });
    }
    let mut marks = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    let is_object = text.starts_with('{') && text.as_bytes().windows(2).take(80).any(|two| two == b"\":");
    if is_object || matches!((marks.next(), marks.next()), (Some(b'[' | b'{'), Some(b'[' | b'{'))) {
        return Err(ReadError::NotText { kind: "JSON or a nested list", advice: WRITE });
    }
    Ok(())
}
