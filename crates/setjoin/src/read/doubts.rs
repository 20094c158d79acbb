//! Signs, in what was read, that the file may have meant something else.

use super::Names;
use super::error::cite;
use super::heading::{counts_rows, is_regular, usual_width};
use super::rows::Row;
use alloc::{format, string::String, vec::Vec};

/// How many items, spread evenly, are looked at.
const INSPECTED: usize = 4096;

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
    let cells = || rows.iter().flat_map(|row| row.cells.iter().map(|cell| &**cell));
    let is_word = |cell: &str| {
        cell.len() > 1 && !cell.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_punctuation())
    };
    let doubt = if !has_row_numbers && rows.len() > 3 && width > 1 && counts_rows(rows) {
        "The first column counts the rows, and was read as items. If it names the sets, choose it as the set column."
    } else if width > 2 && is_regular(rows, width) && !(width > 4 && rows.iter().all(ascends)) {
        "The rows have equally many cells, and each was read as a set. If this is a table, choose its set and item columns."
    } else if guessed_spaces && cells().count() < 2 * rows.len() && cells().all(is_word) {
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
    let mut note = |item: Option<&str>, remark: &str| {
        doubts.extend(item.map(|item| format!("{} was read as one item. {remark}", cite(item))));
    };
    let is_missing = |item: &&str| matches!(*item, "NA" | "N/A" | "#N/A" | "NaN" | "nan" | "NULL" | "\\N");
    note(items.iter().find(is_missing), "If it marks a missing value, blank those cells.");
    note(items.iter().find(|&item| item == "#"), "If it starts a comment, give that a line of its own.");
    let with_byte = |wanted: u8| memchr::memchr(wanted, items.packed().as_bytes()).map(|at| items.around(at));
    note(with_byte(b'\n'), "It spans lines; look for a stray quote.");
    if guessed_spaces {
        note(
            b",;|".iter().find_map(|&byte| with_byte(byte)),
            "Cells were split at spaces; if that is wrong, set the delimiter.",
        );
    }

    // In natural order, 7.0 comes straight after 7.
    let twin =
        items.iter().zip(items.iter().skip(1)).find(|&(whole, next)| next.strip_suffix(".0") == Some(whole));
    note(
        twin.map(|(_, next)| next),
        "It differs from the same number without “.0”, which is here too; save both alike.",
    );

    let inspected = || items.iter().step_by(items.len() as usize / INSPECTED + 1);
    let is_cut = |item: &&str| item.starts_with(['{', '[', '(']) && !item.contains(['}', ']', ')']);
    note(inspected().find(is_cut), "Write each set on a line of its own, as in {a, b}.");
    let is_rounded =
        |item: &&str| matches!(item.as_bytes(), [b'1'..=b'9', b'.' | b',', .., b'E', b'+', _, _]);
    note(
        inspected().find(is_rounded),
        "A spreadsheet may have rounded a long number; format its column as text.",
    );
    let is_list = |item: &&str| {
        let numbers = item.contains(' ') && item.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit());
        numbers || item.contains([',', ';', '|', '\t'])
    };
    if !guessed_spaces && inspected().filter(is_list).count() * 2 > inspected().len() {
        note(inspected().find(is_list), "If it is a list, give each item a cell of its own.");
    }
    let mut leads = memchr::memchr_iter(0xef, items.packed().as_bytes());
    note(
        leads.find(|&at| items.packed()[at..].starts_with('\u{fffd}')).map(|at| items.around(at)),
        "Some of its characters could not be decoded; save the file as UTF-8.",
    );
}
