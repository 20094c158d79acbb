//! Guesses the delimiter, and which lines are comments.

use super::rows::{Comments, Lines, Rows, SEPARATORS, is_separator};
use super::{Options, ReadError, names::trim};
use alloc::{format, string::String, vec::Vec};

/// How many lines with a separator the guesses rest on.
const SAMPLE: usize = 200;

const SPACE: usize = SEPARATORS.len() - 1;

/// The rows of `text`, below the lines to skip and Excel's `sep=` line.
pub(super) fn rows<'a>(
    text: &'a str,
    options: &Options,
    doubts: &mut Vec<String>,
) -> Result<Rows<'a>, ReadError> {
    let mut lines = Lines::new(text);
    let first = lines.clone().next().unwrap_or("").as_bytes();
    let declared = match first.strip_prefix(b"\"").unwrap_or(first) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, rest @ ..]
            if rest.iter().all(|&b| b == b'"' || is_separator(b)) =>
        {
            Some(char::from(*delimiter))
        }
        _ => None,
    };
    let skip = options.skip.unwrap_or(0).max(declared.is_some().into());
    while lines.line <= skip && lines.next().is_some() {}

    let comments = match options.comments {
        Some(true) => Comments::All,
        Some(false) => Comments::None,
        None => guess_comments(lines.clone()),
    };
    let delimiter = match options.delimiter.or(declared) {
        Some(given) if given.is_ascii() && !matches!(given, '"' | '\r' | '\n') => given as u8,
        Some(_) => {
            return Err(ReadError::Option(
                "the delimiter must be one ASCII character other than a quote or a line end".into(),
            ));
        }
        None => guess_delimiter(lines.clone(), comments, doubts),
    };
    let is_digits = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
    let data = lines.clone().take(SAMPLE).filter(|line| Comments::needed_for(line.as_bytes()).is_none());
    let (numbers, others) =
        data.fold((0, 0), |(yes, no), line| if is_digits(line) { (yes + 1, no) } else { (yes, no + 1) });
    let mut rows = Rows::new(lines, delimiter, comments);
    rows.spaces_stand_in = delimiter == b'\t' && others <= 1 && numbers > others;
    Ok(rows)
}

/// Lines like `#this` are data if they are the rule, or if such words also stand inside lines.
fn guess_comments(lines: Lines) -> Comments {
    let (mut tagged, mut plain) = (0, 0);
    for line in lines.take(SAMPLE).map(|line| trim(line).as_bytes()).filter(|line| !line.is_empty()) {
        match Comments::needed_for(line) {
            Some(Comments::All) => tagged += 1,
            Some(_) => continue,
            None => plain += 1,
        }
        let is_tag = |at: usize| {
            is_separator(line[at - 1]) && Comments::needed_for(&line[at..]) == Some(Comments::All)
        };
        if (1..line.len()).any(is_tag) {
            return Comments::Spaced;
        }
    }
    if tagged > plain { Comments::Spaced } else { Comments::All }
}

/// The separator that most lines have. Spaces count only when no other is in real use, as names hold them.
fn guess_delimiter(lines: Lines, comments: Comments, doubts: &mut Vec<String>) -> u8 {
    let mut counts: Vec<[u32; SEPARATORS.len()]> = Vec::new();

    let mut quoted = false;
    for line in lines {
        if !quoted && Comments::needed_for(trim(line).as_bytes()).is_some_and(|needed| needed <= comments) {
            continue;
        }

        let count = count_separators(line, &mut quoted);
        if count != [0; SEPARATORS.len()] && !trim(line).is_empty() {
            counts.push(count);
        }
        if counts.len() == SAMPLE {
            break;
        }
    }
    let lines_with = |kind: usize| counts.iter().filter(|count| count[kind] > 0).count();
    // A title may hold any punctuation, so the lower half of the sample says more.
    let lower = &counts[counts.len() / 2..];
    let is_steady = |kind: usize| lower.iter().all(|count| count[kind] > 0 && count[kind] == lower[0][kind]);
    let score = |kind: usize| {
        (lower.iter().filter(|count| count[kind] > 0).count(), is_steady(kind), lines_with(kind))
    };
    let best = (0..SPACE).rev().max_by_key(|&kind| score(kind)).unwrap_or(0);

    let is_stray = score(best).0 == 0 && lines_with(best) * 3 < lines_with(SPACE);
    if lines_with(best) == 0 || is_stray {
        return if counts.is_empty() { b',' } else { b' ' };
    }
    let unsplit = |kind: usize| lower.iter().any(|count| count[kind] > 0 && count[best] == 0);
    let rival = (0..SPACE).find(|&kind| kind != best && (unsplit(kind) || score(kind).0 * 2 > lower.len()));
    let is_rare = lines_with(best) * if SEPARATORS[best] == b'\t' { 2 } else { 4 } < counts.len();
    if let Some(rival) = rival.or(is_rare.then_some(SPACE)) {
        doubts.push(format!(
            "Cells were split at {}, but {} occur too. If those separate the cells, set the delimiter.",
            plural(SEPARATORS[best]),
            plural(SEPARATORS[rival])
        ));
    }
    SEPARATORS[best]
}

/// How often each separator stands outside quotes. Spaces at the ends of the line do not count.
fn count_separators(line: &str, quoted: &mut bool) -> [u32; SEPARATORS.len()] {
    let mut count = [0; SEPARATORS.len()];
    let mut before = b' ';
    let line = line.trim_matches(' ');
    // What follows a set in brackets separates it from the next one.
    let line = line.strip_suffix("},").or(line.strip_suffix("],")).unwrap_or(line);
    for byte in line.bytes() {
        if byte == b'"' {
            *quoted =
                !*quoted && (before == b'"' || is_separator(before) || before == b'{' || before == b'[');
        } else if !*quoted && let Some(kind) = SEPARATORS.iter().position(|&separator| separator == byte) {
            count[kind] += 1;
        }
        before = byte;
    }
    count
}

fn plural(separator: u8) -> &'static str {
    match separator {
        b'\t' => "tabs",
        b';' => "semicolons",
        b'|' => "bars",
        b' ' => "spaces",
        _ => "commas",
    }
}
