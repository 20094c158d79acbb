//! Cuts text into rows of trimmed cells.
//!
//! CSV libraries do not cover runs of spaces, spaces before a quote, R's `\"` or sets in braces.

use super::{ReadError, names::trim};
use crate::limits::MAX_ENTRIES;
use alloc::{borrow::Cow, format, string::String, vec::Vec};
use wide::u8x16;

/// One row that is neither blank nor a comment.
#[derive(Default)]
pub(super) struct Row<'a> {
    pub line: u32,
    /// The cells, without the blank ones at the end.
    pub cells: Vec<Cow<'a, str>>,
    /// How many cells there were with those.
    pub fields: usize,
    /// For a set in brackets, what it was called, as in `A = {1, 2}`, or else "".
    pub bracketed: Option<&'a str>,
    pub has_quotes: bool,
    pub follows_blank: bool,
}

impl Row<'_> {
    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }
}

/// Which lines are comments.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Comments {
    None,
    /// Those like `# this`.
    Spaced,
    /// Those like `#this` too.
    All,
}

impl Comments {
    /// The least setting under which a line that begins so is a comment.
    #[inline]
    pub fn needed_for(line: &[u8]) -> Option<Self> {
        match line {
            // A column of row numbers is often headed `#`.
            [b'#', b',' | b';', next, ..] if next.is_ascii_alphabetic() => None,
            [b'#', next, ..] if next.is_ascii_alphanumeric() || *next > 127 => Some(Self::All),
            [b'#', ..] | [b'%'] | [b'%', b' ' | b'%' | b'\r' | b'\n', ..] | [b'/', b'/', b' ', ..] => {
                Some(Self::Spaced)
            }
            // Text copied from Markdown brings its code fences.
            [b'`', b'`', b'`', ..] => Some(Self::Spaced),
            _ => None,
        }
    }
}

/// A place in the text, with its line number. Lines end in LF, CRLF or CR.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    /// The number of the line that comes next.
    pub line: u32,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    fn peek(&self) -> &'a str {
        &self.rest[..length_before(self.rest.as_bytes(), [b'\n'; 2])]
    }

    /// Moves past the line end that is `length` bytes ahead.
    #[inline]
    fn advance(&mut self, length: usize) {
        let ending = match self.rest.as_bytes()[length..] {
            [b'\r', b'\n', ..] => 2,
            [] => 0,
            _ => 1,
        };
        self.rest = &self.rest[length + ending..];
        self.line += 1;
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let line = (!self.rest.is_empty()).then(|| self.peek())?;
        self.advance(line.len());
        Some(line)
    }
}

/// The rows of a text.
#[derive(Clone)]
pub(super) struct Rows<'a> {
    lines: Lines<'a>,
    pub delimiter: u8,
    comments: Comments,
    may_have_brackets: bool,
    /// Whether `NA` without quotes is a blank cell, as R writes it.
    pub na_is_blank: bool,
    /// Whether a line without a tab is cut at spaces instead: tables of numbers mix the two.
    pub spaces_stand_in: bool,
    /// The first line like `#this` that was skipped.
    pub doubtful_comment: Option<u32>,
}

impl<'a> Rows<'a> {
    pub fn new(lines: Lines<'a>, delimiter: u8, comments: Comments) -> Self {
        let may_have_brackets = memchr::memchr2(b'{', b'[', lines.rest.as_bytes()).is_some();
        Self {
            lines,
            delimiter,
            comments,
            may_have_brackets,
            na_is_blank: false,
            spaces_stand_in: false,
            doubtful_comment: None,
        }
    }

    pub fn bytes_left(&self) -> usize {
        self.lines.rest.len()
    }

    /// Fills `row` with the next row, and says whether there was one.
    pub fn next(&mut self, row: &mut Row<'a>) -> Result<bool, ReadError> {
        row.follows_blank = false;
        while !self.lines.rest.is_empty() {
            let rest = self.lines.rest;
            (row.line, row.bracketed, row.has_quotes) = (self.lines.line, None, false);
            let comment = Comments::needed_for(&rest.as_bytes()[self.skip_spaces(rest, 0)..]);
            if comment.is_some_and(|needed| needed <= self.comments) {
                if comment == Some(Comments::All) {
                    self.doubtful_comment.get_or_insert(row.line);
                }
                self.lines.next();
                continue;
            }
            if self.may_have_brackets
                && let Some((name, inside)) = unbracket(self.lines.peek())
            {
                row.bracketed = Some(name);
                self.cut(inside, row)?;
                self.lines.next();
                return Ok(true);
            }
            let length = self.cut(rest, row)?;
            if self.spaces_stand_in && row.fields == 1 {
                Self { delimiter: b' ', ..self.clone() }.cut(rest, row)?;
            }
            self.lines.advance(length);
            if !row.cells.is_empty() {
                return Ok(true);
            }
            row.follows_blank = true;
        }
        Ok(false)
    }

    /// Cuts the row at the start of `text` into cells, and returns its length.
    fn cut(&mut self, text: &'a str, row: &mut Row<'a>) -> Result<usize, ReadError> {
        let bytes = text.as_bytes();
        let tab = if self.delimiter == b' ' { b'\t' } else { self.delimiter };
        let (mut at, mut filled) = (0, 0);
        row.cells.clear();
        loop {
            at = self.skip_spaces(text, at);
            let opens = |&byte: &u8| byte == b'"' || (byte == b'\'' && row.bracketed.is_some());
            let quoted = if bytes.get(at).is_some_and(opens) { self.quoted(text, at)? } else { None };
            let cell = if let Some((cell, end)) = quoted {
                (at, row.has_quotes) = (end, true);
                cell
            } else {
                let start = at;
                at += length_before(&bytes[at..], [self.delimiter, tab]);
                let cell = trim(&text[start..at]);
                Cow::Borrowed(if self.na_is_blank && cell == "NA" { "" } else { cell })
            };
            if !cell.is_empty() {
                filled = row.cells.len() + 1;
            }
            row.cells.push(cell);
            if bytes.get(at).is_none_or(|&byte| is_line_end(byte)) {
                break;
            }
            if row.cells.len() > MAX_ENTRIES as usize {
                let cause = format!("there are more cells than the limit of {MAX_ENTRIES} entries a side");
                return Err(ReadError::at(row.line, cause));
            }
            at += 1;
        }
        row.fields = if self.delimiter == b' ' && !row.has_quotes { filled } else { row.cells.len() };
        row.cells.truncate(filled);
        Ok(at)
    }

    /// The quoted cell that opens at `open`, and where it ends. `None` if the quotes are only part of a
    /// cell, as in `"Heroes" live`.
    fn quoted(&mut self, text: &'a str, open: usize) -> Result<Option<(Cow<'a, str>, usize)>, ReadError> {
        let (quote, rest) = (text.as_bytes()[open], &text[open + 1..]);
        // CSV doubles a quote inside a cell; R's write.table and Python put a backslash before it.
        for escape in [quote, b'\\'] {
            let Some((length, is_plain)) = closing(rest.as_bytes(), quote, escape) else { continue };
            let after = open + length + 2;
            let end = self.skip_spaces(text, after);
            let spaced = self.delimiter == b' ' && end > after;
            let next = text.as_bytes().get(end);
            if !spaced && next.is_some_and(|&byte| byte != self.delimiter && !is_line_end(byte)) {
                continue;
            }
            let end = if spaced && next.is_some_and(|&byte| !is_line_end(byte)) { after } else { end };
            if is_plain {
                return Ok(Some((Cow::Borrowed(trim(&rest[..length])), end)));
            }
            let (mut cell, mut chars) = (String::new(), rest[..length].chars().peekable());
            while let Some(c) = chars.next() {
                let pair = match c {
                    '\r' => chars.next_if_eq(&'\n').or(Some('\n')),
                    _ if c == escape.into() => chars.next_if_eq(&quote.into()),
                    _ => None,
                };
                self.lines.line += u32::from(c == '\r' || c == '\n');
                cell.push(pair.unwrap_or(c));
            }
            return Ok(Some((Cow::Owned(trim(&cell).into()), end)));
        }
        if quote == b'\'' || rest.bytes().find(|&byte| byte == quote || is_line_end(byte)) == Some(quote) {
            return Ok(None);
        }
        Err(ReadError::at(self.lines.line, "a quote opens a cell and is not closed; close or remove it"))
    }

    #[inline]
    fn skip_spaces(&self, text: &str, mut at: usize) -> usize {
        while text.as_bytes().get(at).is_some_and(|&b| b == b' ' || (b == b'\t' && self.delimiter != b)) {
            at += 1;
        }
        at
    }
}

/// How many bytes precede the first line end or stop.
#[inline]
fn length_before(bytes: &[u8], stops: [u8; 2]) -> usize {
    let mut length = 0;
    while let Some(chunk) = bytes[length..].first_chunk() {
        let has = |byte| u8x16::from_array(*chunk).simd_eq(u8x16::splat(byte));
        let found = (has(stops[0]) | has(stops[1]) | has(b'\n') | has(b'\r')).to_bitmask();
        if found != 0 {
            return length + found.trailing_zeros() as usize;
        }
        length += 16;
    }
    length
        + bytes[length..]
            .iter()
            .take_while(|&&byte| !is_line_end(byte) && byte != stops[0] && byte != stops[1])
            .count()
}

/// Where the closing quote is, and whether the text before it can be used as it stands.
fn closing(bytes: &[u8], quote: u8, escape: u8) -> Option<(usize, bool)> {
    let (mut at, mut is_plain) = (0, true);
    loop {
        at += length_before(&bytes[at..], [quote, escape]);
        let byte = *bytes.get(at)?;
        if byte == escape && bytes.get(at + 1) == Some(&quote) {
            (at, is_plain) = (at + 1, false);
        } else if byte == quote {
            return Some((at, is_plain));
        }
        is_plain &= !is_line_end(byte);
        at += 1;
    }
}

/// The name, if any, and the inside of a line such as `{a, b}`, `[1, 2],` or `A = {a, b}`.
fn unbracket(line: &str) -> Option<(&str, &str)> {
    let is_bracket = |byte| matches!(byte, b'{' | b'}' | b'[' | b']');
    let open = line.bytes().position(is_bracket)?;
    let close = open + 1 + line[open + 1..].bytes().position(is_bracket)?;
    let name = match trim(&line[..open]) {
        "" => "",
        before => trim(before.strip_suffix(['=', ':'])?),
    };
    let matched = matches!([line.as_bytes()[open], line.as_bytes()[close]], [b'{', b'}'] | [b'[', b']']);
    let alone =
        line[close + 1..].bytes().all(is_separator) && !name.bytes().any(|b| b != b' ' && is_separator(b));
    (matched && alone).then(|| (name, &line[open + 1..close]))
}

/// The delimiters that are guessed, the least likely to be part of a name first.
pub(super) const SEPARATORS: [u8; 5] = *b"\t;|, ";

pub(super) fn is_separator(byte: u8) -> bool {
    matches!(byte, b'\t' | b';' | b'|' | b',' | b' ')
}

#[inline]
fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}
