//! Reads Matrix Market files. Row i becomes the set of the columns whose entries are not zero.

use super::error::cite;
use super::names::group;
use super::rows::Lines;
use super::{Layout, NamedSets, Names, ReadError, Reading};
use crate::{Sets, limits};
use alloc::{format, string::ToString, vec::Vec};

const BANNER: &str = "expected a banner like “%%MatrixMarket matrix coordinate real general”";

/// A complex number; other fields leave the second part zero.
type Value = [f64; 2];

struct Banner {
    is_dense: bool,
    /// How many numbers make a value: none in a pattern, two if complex.
    parts: usize,
    /// What an entry is multiplied by to give its mirror image, unless the matrix is general.
    mirror: Option<Value>,
}

/// The non-zero entries in the file's order.
#[derive(Default)]
struct Entries {
    rows: Vec<u32>,
    cols: Vec<u32>,
    /// `parts` numbers for each entry.
    values: Vec<f64>,
}

pub(super) fn has_banner(text: &str) -> bool {
    let word = text.trim_ascii_start().trim_start_matches('%').as_bytes();
    text.trim_ascii_start().starts_with('%')
        && word.get(..12).is_some_and(|word| word.eq_ignore_ascii_case(b"matrixmarket"))
}

pub(super) fn read(text: &str) -> Result<Reading, ReadError> {
    let mut lines = Lines::new(text);
    let first = lines.find(|line| !line.trim_ascii().is_empty()).ok_or(ReadError::NoSets)?;
    let banner = banner(first).ok_or_else(|| ReadError::at(lines.line - 1, BANNER))?;
    let mut fields = Fields { lines, rest: "" };
    if !fields.next_line() {
        return Err(fields.error("the file ends before the line that gives its size"));
    }
    let (rows, cols) = (fields.whole("the number of rows")?, fields.whole("the number of columns")?);
    let declared = if banner.is_dense { 0 } else { fields.whole("the number of entries")? };
    fields.end()?;
    limits::check_side(rows, cols, declared).map_err(|limit| fields.error(&limit.to_string()))?;
    if banner.mirror.is_some() && rows != cols {
        return Err(fields.error("a matrix with a symmetry must be square"));
    }

    let entries = entries(&mut fields, &banner, [rows, cols], declared)?;
    let (matrix, cancelled) = sum(entries, banner.parts, rows as u32, cols as u32);
    let doubt = (cancelled > 0)
        .then(|| format!("Entries listed more than once were added up, and {cancelled} came to zero."));
    Ok(Reading {
        sets: NamedSets { names: Names::numbered(rows as u32), items: Names::numbered(cols as u32), matrix },
        layout: Layout::MatrixMarket,
        header: false,
        delimiter: ' ',
        columns: Names::default(),
        set_column: None,
        item_column: None,
        doubts: doubt.into_iter().collect(),
    })
}

fn banner(line: &str) -> Option<Banner> {
    let lower = line.to_ascii_lowercase();
    let mut words = lower.split_ascii_whitespace().skip(1);
    if !has_banner(line) || words.next()? != "matrix" {
        return None;
    }
    let is_dense = match words.next()? {
        "coordinate" => false,
        "array" => true,
        _ => return None,
    };
    let parts = match words.next()? {
        "pattern" if !is_dense => 0,
        "real" | "double" | "integer" | "unsigned-integer" => 1,
        "complex" => 2,
        _ => return None,
    };
    let mirror = match words.next()? {
        "general" => None,
        "symmetric" => Some([1.0, 1.0]),
        "skew-symmetric" => Some([-1.0, -1.0]),
        "hermitian" => Some([1.0, -1.0]),
        _ => return None,
    };
    Some(Banner { is_dense, parts, mirror })
}

fn entries(
    fields: &mut Fields,
    banner: &Banner,
    [rows, cols]: [u64; 2],
    declared: u64,
) -> Result<Entries, ReadError> {
    // An array lists its columns in turn; with a symmetry, only their part from or below the diagonal.
    let skew = u64::from(banner.mirror.is_some_and(|[sign, _]| sign < 0.0));
    let top = |col: u64| if banner.mirror.is_some() { col + skew } else { 0 };
    let expected = match banner.mirror {
        _ if !banner.is_dense => declared,
        None => rows * cols,
        Some(_) => rows * (rows + 1) / 2 - skew * rows,
    };
    let mut entries = Entries::default();
    let mut next = (top(0), 0);
    for found in 0..expected {
        if !fields.next_line() {
            return Err(fields.error(&format!("the file ends after {found} of its {expected} entries")));
        }
        let (row, col) = if banner.is_dense { next } else { (fields.index(rows)?, fields.index(cols)?) };
        next = if row + 1 < rows { (row + 1, col) } else { (top(col + 1), col + 1) };
        let mut value = [0.0; 2];
        for part in &mut value[..banner.parts] {
            *part = fields.real()?;
        }
        fields.end()?;
        if banner.parts > 0 && value == [0.0; 2] {
            continue;
        }
        entries.push(row, col, &value[..banner.parts]);
        if let Some([re, im]) = banner.mirror.filter(|_| row != col) {
            entries.push(col, row, &[value[0] * re, value[1] * im][..banner.parts]);
        }
        limits::check_side(0, 0, entries.rows.len() as u64)
            .map_err(|limit| fields.error(&limit.to_string()))?;
    }
    if fields.next_line() {
        return Err(fields.error(&format!("there are more entries than the {expected} declared")));
    }
    Ok(entries)
}

impl Entries {
    fn push(&mut self, row: u64, col: u64, value: &[f64]) {
        self.rows.push(row as u32);
        self.cols.push(col as u32);
        self.values.extend_from_slice(value);
    }
}

/// The matrix, with repeated entries added up, and how many of those came to zero.
fn sum(entries: Entries, parts: usize, rows: u32, cols: u32) -> (Sets, u32) {
    let mut order: Vec<u32> = (0..entries.rows.len() as u32).collect();
    let indptr = group(rows, &entries.rows, &mut order);
    let (mut matrix, mut cancelled) = (Sets::new(cols), 0);
    let mut row: Vec<u64> = Vec::new();
    for ends in indptr.windows(2) {
        let members = order[ends[0] as usize..ends[1] as usize].iter();
        row.clear();
        row.extend(members.map(|&entry| u64::from(entries.cols[entry as usize]) << 32 | u64::from(entry)));
        row.sort_unstable();
        matrix.push(row.chunk_by(|a, b| a >> 32 == b >> 32).filter_map(|same| {
            let total = |part| {
                same.iter().map(|&key| entries.values[key as u32 as usize * parts + part]).sum::<f64>()
            };
            let is_zero = same.len() > 1 && parts > 0 && (0..parts).all(|part| total(part) == 0.0);
            cancelled += u32::from(is_zero);
            (!is_zero).then_some((same[0] >> 32) as u32)
        }));
    }
    (matrix, cancelled)
}

/// The numbers on each line that is neither blank nor a comment.
struct Fields<'a> {
    lines: Lines<'a>,
    rest: &'a str,
}

impl<'a> Fields<'a> {
    fn next_line(&mut self) -> bool {
        let found = self.lines.find(|line| !matches!(line.trim_ascii_start().as_bytes(), [] | [b'%', ..]));
        self.rest = found.unwrap_or("");
        found.is_some()
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_ascii_start();
        let word;
        (word, self.rest) =
            rest.split_at(rest.bytes().position(|byte| byte <= b' ').map_or(rest.len(), |end| end.max(1)));
        word
    }

    fn whole(&mut self, what: &str) -> Result<u64, ReadError> {
        let word = self.word();
        word.parse().map_err(|_| self.unexpected(what, word))
    }

    fn index(&mut self, count: u64) -> Result<u64, ReadError> {
        match self.whole("a row and a column")? {
            index if (1..=count).contains(&index) => Ok(index - 1),
            index => Err(self.error(&format!("index {index} is outside the declared range, 1 to {count}"))),
        }
    }

    fn real(&mut self) -> Result<f64, ReadError> {
        let word = self.word();
        real(word).ok_or_else(|| self.unexpected("a number", word))
    }

    fn end(&mut self) -> Result<(), ReadError> {
        match self.word() {
            "" => Ok(()),
            word => Err(self.unexpected("the end of the line", word)),
        }
    }

    fn unexpected(&self, what: &str, word: &str) -> ReadError {
        let found = if word.is_empty() { "nothing".into() } else { cite(word) };
        self.error(&format!("expected {what} but found {found}"))
    }

    fn error(&self, cause: &str) -> ReadError {
        ReadError::at(self.lines.line - 1, cause)
    }
}

/// A decimal number. Only whether sums are zero matters, so the last digit need not be exact, which spares
/// the wasm the standard parser's tables. A number that is not zero never rounds to zero.
fn real(word: &str) -> Option<f64> {
    let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
    let sign = if word.starts_with('-') { -1.0 } else { 1.0 };
    if ["nan", "inf", "infinity"].iter().any(|special| unsigned.eq_ignore_ascii_case(special)) {
        return Some(f64::NAN);
    }
    let (mut digits, mut exponent, mut point, mut any) = (0_u64, 0_i64, false, false);
    for (at, byte) in unsigned.bytes().enumerate() {
        match byte {
            b'0'..=b'9' if digits < u64::MAX / 100 => {
                (digits, any) = (digits * 10 + u64::from(byte - b'0'), true);
                exponent -= i64::from(point);
            }
            b'0'..=b'9' => exponent += i64::from(!point),
            b'.' if !point => point = true,
            // Fortran writes D for double precision.
            b'e' | b'E' | b'd' | b'D' => {
                exponent = exponent.saturating_add(unsigned[at + 1..].parse().ok()?);
                break;
            }
            _ => return None,
        }
    }
    while digits != 0 && digits % 10 == 0 {
        (digits, exponent) = (digits / 10, exponent.saturating_add(1));
    }
    let scale = (0..exponent.unsigned_abs().min(300)).fold(1.0, |scale, _| scale * 10.0);
    any.then_some(sign * if exponent < 0 { digits as f64 / scale } else { digits as f64 * scale })
}
