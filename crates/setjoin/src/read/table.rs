//! Reads delimited text, as one set a row or as set–item pairs.

use super::heading::are_mistakes;
use super::names::{Numbering, group};
use super::rows::{Row, Rows};
use super::shape::{self, Shape};
use super::{Layout, NamedSets, Names, Options, ReadError, Reading, dialect, doubts};
use crate::limits;
use alloc::{format, string::String, string::ToString, vec, vec::Vec};

/// The sets, or the options to start again with, when later rows refute a guess made on the first ones.
enum Outcome {
    Sets(NamedSets),
    Retry(Options),
}

pub(super) fn read(text: &str, options: &Options) -> Result<Reading, ReadError> {
    let mut doubts = Vec::new();
    let mut rows = dialect::rows(text, options, &mut doubts)?;
    let shape = shape::guess(rows.clone(), options, &mut doubts)?;
    for _ in 0..shape.above {
        rows.next(&mut Row::default())?;
    }
    rows.na_is_blank = shape.header_is_quoted;
    let outcome = match (shape.set_column, shape.item_column) {
        (Some(set), Some(item)) => pairs(&mut rows, [set, item], &shape, options, &mut doubts)?,
        _ => lines(&mut rows, &shape, options)?,
    };
    let sets = match outcome {
        Outcome::Sets(sets) => sets,
        Outcome::Retry(revised) => {
            let mut reading = read(text, &revised)?;
            if revised.layout != options.layout {
                let doubt = "The first rows look like pairs, but many later ones do not, so each row was read as a set.";
                reading.doubts.push(doubt.into());
            }
            return Ok(reading);
        }
    };
    if let Some(line) = rows.doubtful_comment.filter(|_| options.comments.is_none()) {
        doubts.push(format!(
            "Line {line} begins with # and was skipped as a comment. If it is data, turn comments off."
        ));
    }
    doubts::about_items(&sets.items, shape.guessed_spaces, &mut doubts);
    Ok(Reading {
        sets,
        layout: if shape.item_column.is_some() { Layout::Pairs } else { Layout::Lines },
        header: shape.header,
        delimiter: rows.delimiter.into(),
        columns: shape.columns,
        set_column: shape.set_column.map(|column| column as u32),
        item_column: shape.item_column.map(|column| column as u32),
        doubts,
    })
}

fn lines(rows: &mut Rows, shape: &Shape, options: &Options) -> Result<Outcome, ReadError> {
    let (mut names, mut items) = (Names::default(), Numbering::for_text(rows.bytes_left()));
    let (mut indptr, mut indices) = (vec![0], Vec::new());
    let mut row = Row::default();
    while rows.next(&mut row)? {
        for (column, cell) in row.cells.iter().enumerate().skip(shape.has_row_numbers.into()) {
            if is_item(cell) && Some(column) != shape.set_column {
                indices.push(items.number(cell));
            }
        }
        check_limits(row.line, indptr.len(), indices.len())?;
        indptr.push(indices.len() as u32);
        match shape.set_column.map(|column| row.cell(column)).or(row.bracketed) {
            None | Some("") => names.push_number(),
            Some(name) => names.push(name),
        }
    }
    if header_recurs(shape, &items) {
        return Ok(Outcome::Retry(Options { header: Some(false), ..options.clone() }));
    }
    NamedSets::assemble(names, items, indptr, indices).map(Outcome::Sets)
}

fn pairs(
    rows: &mut Rows,
    [set_column, item_column]: [usize; 2],
    shape: &Shape,
    options: &Options,
    doubts: &mut Vec<String>,
) -> Result<Outcome, ReadError> {
    let (mut names, mut items) =
        (Numbering::for_text(rows.bytes_left()), Numbering::for_text(rows.bytes_left()));
    let (mut owners, mut indices) = (Vec::new(), Vec::new());
    let (mut short, mut long, mut blank) = (Oddity::default(), Oddity::default(), Oddity::default());
    let (mut row, mut count, mut owner) = (Row::default(), 0, None);
    while rows.next(&mut row)? {
        count += 1;
        let (name, item) = (row.cell(set_column), row.cell(item_column));
        if row.fields <= set_column.max(item_column) {
            short.note(&row);
        } else if row.cells.len() > shape.width {
            long.note(&row);
        } else if name.is_empty() || item.is_empty() {
            blank.note(&row);
        }
        if name.is_empty() {
            continue;
        }
        // A set's rows usually follow each other.
        let set = owner.filter(|&last| names.names.get(last) == name).unwrap_or_else(|| names.number(name));
        owner = Some(set);
        if is_item(item) {
            owners.push(set);
            indices.push(items.number(item));
        }
        check_limits(row.line, names.names.len() as usize, indices.len())?;
    }

    let is_guess = options.layout.is_none() && options.item_column.is_none() && !shape.header;
    if is_guess && !are_mistakes(short.rows + long.rows + blank.rows, count) {
        return Ok(Outcome::Retry(Options { layout: Some(Layout::Lines), ..options.clone() }));
    }
    if header_recurs(shape, &names) || header_recurs(shape, &items) {
        return Ok(Outcome::Retry(Options { header: Some(false), ..options.clone() }));
    }
    for (odd, is_fatal) in [(&short, true), (&long, options.item_column.is_none())] {
        let (line, cells, width) = (odd.first_line, odd.first_cells, shape.width);
        if odd.rows > 0 && is_fatal {
            let cause = format!(
                "expected {width} cells but found {cells}; mend the line, or choose the layout “lines”"
            );
            return Err(ReadError::at(line, cause));
        } else if odd.rows > 0 {
            doubts.push(format!(
                "Line {line} has {cells} cells where {width} are usual, so its columns may be shifted."
            ));
        }
    }
    let repeats = |seen: &Numbering, column| {
        shape.columns.iter().nth(column).and_then(|cell| seen.find(cell)).is_some()
    };
    if shape.header && repeats(&names, set_column) && repeats(&items, item_column) {
        doubts.push("The header stands again further down, and was read as data there.".into());
    }
    if blank.rows > 0 {
        doubts.push(format!(
            "Rows with a blank set or item add no item to any set: {} here, from line {}.",
            blank.rows, blank.first_line
        ));
    }
    let (names, ranks) = names.into_sorted();
    owners.iter_mut().for_each(|set| *set = ranks[*set as usize]);
    let indptr = group(names.len(), &owners, &mut indices);
    NamedSets::assemble(names, items, indptr, indices).map(Outcome::Sets)
}

/// The rows that have one kind of fault.
#[derive(Default)]
struct Oddity {
    rows: usize,
    first_line: u32,
    first_cells: usize,
}

impl Oddity {
    fn note(&mut self, row: &Row) {
        if self.rows == 0 {
            (self.first_line, self.first_cells) = (row.line, row.cells.len());
        }
        self.rows += 1;
    }
}

#[inline]
fn is_item(cell: &str) -> bool {
    !matches!(cell, "" | "{}" | "∅")
}

fn header_recurs(shape: &Shape, seen: &Numbering) -> bool {
    shape.header_is_tentative && shape.columns.iter().any(|cell| seen.find(cell).is_some())
}

#[inline]
fn check_limits(line: u32, sets: usize, entries: usize) -> Result<(), ReadError> {
    limits::check_side(sets as u64, 0, entries as u64).map_err(|limit| ReadError::at(line, limit.to_string()))
}
