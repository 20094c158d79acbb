//! Decides, from a table's first rows, where its data starts and which columns mean what.

use super::error::cite;
use super::heading::{self, Sample, counts_rows, is_regular, is_series};
use super::rows::{Row, Rows};
use super::{Column, Layout, Names, Options, ReadError};
use alloc::{format, string::String, vec::Vec};

const SAMPLE_ROWS: usize = 200;
const SAMPLE_CELLS: usize = 20_000;
const LISTED_COLUMNS: usize = 256;

/// How to read a table's rows.
pub(super) struct Shape {
    /// How many rows of title and header precede the data.
    pub above: usize,
    pub header: bool,
    /// Whether the header would be data after all if its words turned up further down.
    pub header_is_tentative: bool,
    /// Whether the header is in quotes, as R writes it.
    pub header_is_quoted: bool,
    pub columns: Names,
    /// How many cells a row of pairs may have.
    pub width: usize,
    pub set_column: Option<usize>,
    /// Present exactly when the rows are pairs.
    pub item_column: Option<usize>,
    /// Whether the first column only numbers the rows.
    pub has_row_numbers: bool,
    /// Whether cells were split at spaces, unasked.
    pub guessed_spaces: bool,
}

pub(super) fn guess(mut rows: Rows, options: &Options, doubts: &mut Vec<String>) -> Result<Shape, ReadError> {
    let mut sample = Vec::new();
    let (mut row, mut cells) = (Row::default(), 0);
    while sample.len() < SAMPLE_ROWS && (cells < SAMPLE_CELLS || sample.len() < 3) && rows.next(&mut row)? {
        cells += row.cells.len();
        row.cells.truncate(SAMPLE_CELLS);
        sample.push(core::mem::take(&mut row));
    }
    if sample.is_empty() {
        return Err(ReadError::NoSets);
    }
    let heading = Sample::new(&sample).heading(options);
    if heading.title > 0 {
        let (line, text) = (sample[heading.title].line, cite_row(&sample[0]));
        doubts.push(format!(
            "What stands above line {line} ({text}) was skipped as a title. If it is data, set skip to 0."
        ));
    }
    let (top, below) = sample[heading.title..].split_first_mut().ok_or(ReadError::NoSets)?;
    if !heading.sure {
        let (read, other) = if heading.header {
            ("a header", "data, turn the header off")
        } else {
            ("data", "a header, turn the header on")
        };
        doubts.push(format!("Line {} ({}) was read as {read}. If it is {other}.", top.line, cite_row(top)));
    }
    if heading.header && heading::lacks_corner(top, below) {
        top.cells.insert(0, "".into());
    }
    let above = heading.title + usize::from(heading.header);
    let (top, body) = (&sample[heading.title], &sample[above..]);
    if body.is_empty() {
        return Err(ReadError::NoSets);
    }
    let mut columns = Names::default();
    top.cells.iter().take(LISTED_COLUMNS).for_each(|cell| columns.push(cell));
    let mut shape = Shape {
        above,
        header: heading.header,
        header_is_tentative: heading.header && !heading.sure,
        header_is_quoted: heading.header && top.has_quotes,
        columns,
        width: if heading.header { top.cells.len() } else { heading::usual_width(body) },
        set_column: resolve(&options.set_column, heading.header.then_some(top), body)?,
        item_column: resolve(&options.item_column, heading.header.then_some(top), body)?,
        has_row_numbers: heading.header && top.cell(0).is_empty() && counts_rows(body),
        guessed_spaces: rows.delimiter == b' ' && options.delimiter.is_none(),
    };
    shape.choose_columns(top, body, options, doubts)?;
    Ok(shape)
}

impl Shape {
    fn choose_columns(
        &mut self,
        top: &Row,
        body: &[Row],
        options: &Options,
        doubts: &mut Vec<String>,
    ) -> Result<(), ReadError> {
        // Data starts after a sheet's empty margin, or after the row names that R and pandas add.
        let margin = body.iter().map(|row| row.cells.iter().take_while(|cell| cell.is_empty()).count()).min();
        let has_index = self.header && top.cell(0).is_empty() && margin == Some(0);
        let first = margin.unwrap_or(0) + usize::from(has_index && self.width > 2);
        let width = self.width.saturating_sub(first);
        let is_list = self.header && (is_series(top, first) || (width > 2 && is_series(top, first + 1)));

        let is_unguided = options.layout.is_none() && self.set_column.is_none() && self.item_column.is_none();
        if is_unguided && self.header && !is_list && width > 2 && is_grid(body, first + 1) {
            let cause = "below this header is a grid of 0 and 1; write one set and item a row instead, or choose the columns";
            return Err(ReadError::at(top.line, cause));
        }
        let layout = options.layout.unwrap_or_else(|| {
            let fitting =
                body.iter().filter(|row| row.fields.min(self.width) == row.cells.len().max(self.width));
            let is_pairs = match self.header {
                _ if self.item_column.is_some() => true,
                _ if body.iter().any(|row| row.bracketed.is_some()) => false,
                true if !is_list => width >= 2 && fitting.count() * 2 >= body.len(),
                _ => width == 2 && is_regular(body, self.width),
            };
            if is_pairs { Layout::Pairs } else { Layout::Lines }
        });
        if layout == Layout::Lines {
            if self.item_column.is_some() {
                return Err(ReadError::Option("an item column needs the pairs layout".into()));
            }
            let has_names = (has_index && !self.has_row_numbers) || (is_list && !is_series(top, first));
            if self.set_column.is_none() && has_names {
                self.set_column = Some(if is_list && !is_series(top, first) { first } else { 0 });
            }
            if options.layout.is_none() && self.set_column.is_none() {
                doubts.extend(super::doubts::about_lines(body, self.has_row_numbers, self.guessed_spaces));
            }
            return Ok(());
        }

        let is_guess = width > 2 && (self.set_column.is_none() || self.item_column.is_none());
        let first = first
            + usize::from(width > 2 && !has_index && self.header && counts_rows(body) && body.len() > 2);
        let headed = |name| heading::find_heading(top, name).filter(|_| self.header);
        let other_than = |taken: Option<usize>| first + usize::from(taken == Some(first));
        let pick = |names: [&'static str; 2], taken| {
            names.into_iter().find_map(headed).filter(|&at| Some(at) != taken).unwrap_or(other_than(taken))
        };
        let set =
            self.set_column.unwrap_or_else(|| pick(["set", "source"], self.item_column.or(headed("item"))));
        let item = self.item_column.unwrap_or_else(|| pick(["item", "target"], Some(set)));
        if set == item {
            return Err(ReadError::Option("the set column and the item column must differ".into()));
        }
        if is_guess || (set > item && self.set_column.is_none() && self.item_column.is_none()) {
            doubts.push(format!(
                "The table has {} columns. Sets were taken from column {set} ({}) and items from column {item} ({}). If that is wrong, choose the columns.",
                self.width,
                cite(top.cell(set)),
                cite(top.cell(item))
            ));
        }
        (self.set_column, self.item_column) = (Some(set), Some(item));
        self.width = self.width.max(set.max(item) + 1);
        Ok(())
    }
}

/// Whether the cells from column `from` on only say yes or no, as in a one-hot table.
fn is_grid(body: &[Row], from: usize) -> bool {
    let is_flag =
        |cell: &str| ["", "0", "1", "true", "false"].iter().any(|flag| cell.eq_ignore_ascii_case(flag));
    body.iter().all(|row| row.cells.iter().skip(from).all(|cell| is_flag(cell)))
}

fn resolve(column: &Option<Column>, header: Option<&Row>, body: &[Row]) -> Result<Option<usize>, ReadError> {
    let fields = body.iter().chain(header).map(|row| row.fields).max().unwrap_or(0);
    let cause = match (column, header) {
        (None, _) => return Ok(None),
        (&Some(Column::Index(index)), _) if (index as usize) < fields => return Ok(Some(index as usize)),
        (Some(Column::Index(index)), _) => {
            format!("there is no column {index}: rows have {fields}, counted from 0")
        }
        (Some(Column::Name(name)), None) => {
            format!("column {} is chosen by name, which needs a header", cite(name))
        }
        (Some(Column::Name(name)), Some(header)) => match heading::find_heading(header, name) {
            None => {
                format!("there is no column {}: line {} has {}", cite(name), header.line, cite_row(header))
            }
            found => return Ok(found),
        },
    };
    Err(ReadError::Option(cause))
}

fn cite_row(row: &Row) -> String {
    let mut cited = String::new();
    for cell in row.cells.iter().take(8) {
        cited += if cited.is_empty() { "" } else { ", " };
        cited += &cite(cell);
    }
    cited + if row.cells.len() > 8 { ", …" } else { "" }
}
