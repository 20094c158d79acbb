//! Signs, in what was read, that the file may have meant something else.

use super::Names;
use super::error::cite;
use super::heading::{counts_rows, is_regular, usual_width};
use super::rows::Row;
use alloc::{format, string::String, vec::Vec};

const LIST: &str = "If it is a list, set the delimiter, or give each item a cell of its own.";

const LETTER: u8 = 1;
const SPACE: u8 = 2;
const SEPARATOR: u8 = 4;
const CLOSER: u8 = 8;
const LINE_END: u8 = 16;
/// The kind of each byte. Digits and the point have none.
const KINDS: [u8; 256] = {
    let (mut kinds, mut byte) = ([0; 256], 0);
    while byte < 256 {
        kinds[byte] = match byte as u8 {
            b'0'..=b'9' | b'.' => 0,
            b' ' => SPACE,
            b',' | b';' | b'|' | b'\t' => SEPARATOR,
            b'}' | b']' | b')' => CLOSER,
            b'\n' => LINE_END,
            _ => LETTER,
        };
        byte += 1;
    }
    kinds
};

/// Why rows that were guessed to be sets might be a table instead.
pub(super) fn about_lines(rows: &[Row], has_row_numbers: bool, guessed_spaces: bool) -> Option<String> {
    if rows.len() < 2 || rows.iter().any(|row| row.bracketed.is_some()) {
        return None;
    }
    let width = usual_width(rows);
    let ascends = |row: &Row| {
        let values = row.cells.iter().map(|cell| cell.parse::<u32>().ok());
        values.is_sorted_by(|a, b| a.is_some() && a < b)
    };
    let cells: usize = rows.iter().map(|row| row.cells.len()).sum();
    let is_wordy = |row: &Row| matches!(row.cell(0).as_bytes(), [b'A'..=u8::MAX, _, ..]);
    let doubt = if !has_row_numbers && rows.len() > 3 && width > 1 && counts_rows(rows) {
        "The first column counts the rows, and was read as items. If it names the sets, choose it as the set column."
    } else if width > 2 && is_regular(rows, width) && !(width > 4 && rows.iter().all(ascends)) {
        "The rows have equally many cells, and each was read as a set. If this is a table, choose its set and item columns."
    } else if guessed_spaces && cells < 2 * rows.len() && rows.iter().all(is_wordy) {
        "Lines were split at spaces. If each line is one name, set the delimiter to a comma."
    } else if rows.iter().filter(|row| row.cells.len() == 2).count() * 4 >= rows.len() * 3 {
        let line = rows.iter().find(|row| row.cells.len() != 2)?.line;
        return Some(format!(
            "Most rows have two cells, but line {line} does not, so each row was read as a set. If they are pairs, mend that line."
        ));
    } else {
        return None;
    };
    Some(doubt.into())
}

/// Items that look like missing values, or like text that was cut in the wrong places.
pub(super) fn about_items(items: &Names, guessed_spaces: bool, doubts: &mut Vec<String>) {
    let mut found: Vec<(&str, &str)> = Vec::new();
    let (mut before, mut lists) = ("", 0);
    for item in items.iter() {
        if let Some(remark) = remark(item, before) {
            lists += u32::from(remark == LIST);
            if found.iter().all(|&(_, known)| known != remark) {
                found.push((item, remark));
            }
        }
        before = item;
    }
    for (item, remark) in found {
        // Some names hold a comma, but not most, and hardly in a file that has no other use for commas.
        if remark != LIST || guessed_spaces || lists * 2 > items.len() {
            doubts.push(format!("{} was read as one item. {remark}", cite(item)));
        }
    }
}

/// What is odd about an item, given the one before it in natural order.
fn remark(item: &str, before: &str) -> Option<&'static str> {
    let bytes = item.as_bytes();
    let kinds = bytes.iter().fold(0, |kinds, &byte| kinds | KINDS[usize::from(byte)]);
    Some(match bytes {
        b"NA" | b"N/A" | b"#N/A" | b"NaN" | b"nan" | b"NULL" | b"\\N" => {
            "If it marks a missing value, blank those cells."
        }
        b"#" => "If it starts a comment, give that a line of its own.",
        [whole @ .., b'.', b'0'] if kinds & LETTER == 0 && whole == before.as_bytes() => {
            "It differs from the same number without “.0”, which is here too; save both alike."
        }
        [b'1'..=b'9', b'.' | b',', .., b'E', b'+', _, _] => {
            "A spreadsheet may have rounded a long number; format its column as text."
        }
        [b'{' | b'[' | b'(', ..] if kinds & CLOSER == 0 => {
            "Write each set on a line of its own, as in {a, b}."
        }
        _ if kinds & LINE_END != 0 => "It spans lines; look for a stray quote.",
        _ if !item.is_ascii() && item.chars().any(|c| c == '\u{fffd}') => {
            "Some of its characters could not be decoded; save the file as UTF-8."
        }
        _ if kinds & SEPARATOR != 0 || kinds == SPACE => LIST,
        _ => return None,
    })
}
