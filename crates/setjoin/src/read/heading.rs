//! Finds the title and the header among a table's first rows.

use super::names::Numbering;
use super::rows::Row;
use super::{Column, Options};
use alloc::{string::String, vec::Vec};

/// The most rows that a title may have.
const TITLE_ROWS: usize = 8;

/// Words that head columns and are seldom data, without any plural, number, `id` or `name` after them.
const HEADINGS: &str = "# actor article author basket category citing cited col column count customer date \
    dependency dest destination doc document dst edge element end from fromnode genre group head id index invoice \
    item key keyword label member movie name node number order origin package parent child person product quantity rating \
    row score set sku source src start tag tail target term tid time timestamp title to tonode transaction \
    unnamed user value vertex weight word";

/// What stands above the data.
#[derive(Default)]
pub(super) struct Heading {
    /// How many rows the title has.
    pub title: usize,
    /// Whether a header follows it.
    pub header: bool,
    /// Whether the header, or the lack of one, is beyond reasonable doubt.
    pub sure: bool,
}

/// The first rows of a table.
pub(super) struct Sample<'a, 'b> {
    rows: &'b [Row<'a>],
    cells: Numbering,
    /// For each distinct cell, the last row that has it.
    last_row: Vec<usize>,
}

impl<'a, 'b> Sample<'a, 'b> {
    pub fn new(rows: &'b [Row<'a>]) -> Self {
        let (mut cells, mut last_row) = (Numbering::default(), Vec::new());
        for (at, row) in rows.iter().enumerate() {
            for cell in &row.cells {
                let number = cells.number(cell) as usize;
                last_row.resize(last_row.len().max(number + 1), 0);
                last_row[number] = at;
            }
        }
        Self { rows, cells, last_row }
    }

    pub fn heading(&self, options: &Options) -> Heading {
        let named = [&options.set_column, &options.item_column].into_iter().find_map(|column| match column {
            Some(Column::Name(name)) => Some(name),
            _ => None,
        });
        let title = match named {
            _ if options.skip.is_some() => 0,
            Some(name) => self
                .rows
                .iter()
                .take(TITLE_ROWS)
                .position(|row| find_heading(row, name).is_some())
                .unwrap_or(0),
            None => self.title(),
        };
        let (header, sure) = match options.header.or(named.map(|_| true)) {
            Some(header) => (header, true),
            None => self.header(title),
        };
        Heading { title, header, sure }
    }

    fn title(&self) -> usize {
        let rows = self.rows;
        // A title's cells are its own, and the table below it is not empty.
        let most = (0..TITLE_ROWS.min(rows.len() - 1)).take_while(|&at| self.could_be_title(at)).count();
        let is_plain_header = |at: usize| rows[at].cells.len() > 1 && self.header(at) == (true, true);
        if most == 0
            || is_plain_header(0) && rows[0].cells.len() >= rows[1].cells.len() && !is_plain_header(1)
        {
            return 0;
        }
        let width = usual_width(rows);
        let misfits = rows.iter().take(most).take_while(|row| row.cells.len() != width).count();
        if let Some(at) =
            (1..=most).find(|&at| is_plain_header(at) && (at <= misfits || is_labelled(&rows[at])))
        {
            return at;
        }
        let below = &rows[misfits..];
        let reads_as_prose = |row: &Row| row.cells.len() == 1 && row.cell(0).as_bytes().contains(&b' ');
        if misfits > 0 && width > 1 && is_regular(below, width) {
            let has_groups = (misfits..rows.len()).any(|at| self.recurs(rows[at].cell(0), at));
            let has_header = self.header(misfits).0 && below.len() > 2;
            let is_titled = has_header && (has_groups || rows[..misfits].iter().any(reads_as_prose));
            if below.len() >= 8 || is_titled || below[0].follows_blank {
                return misfits;
            }
        }
        // Above ragged rows, a title shows by being words over numbers, or prose that is set apart.
        let words = rows.iter().take(most).take_while(|row| !is_numeric(row)).count();
        if rows.len() >= words + 3
            && rows[words..].iter().all(is_numeric)
            && !is_regular(rows, rows[0].cells.len())
        {
            return words;
        }
        let prose = rows.iter().take(most).take_while(|row| reads_as_prose(row)).count();
        let gaps = rows[prose..].iter().filter(|row| row.follows_blank).count();
        if rows[prose].follows_blank && gaps == 1 { prose } else { 0 }
    }

    fn could_be_title(&self, at: usize) -> bool {
        let row = &self.rows[at];
        let recurring = row.cells.iter().filter(|cell| !is_number(cell) && self.recurs(cell, at)).count();
        row.bracketed.is_none() && !is_numeric(row) && recurring * 4 < row.cells.len()
    }

    /// Whether row `at` is a header, and whether that is sure.
    fn header(&self, at: usize) -> (bool, bool) {
        let (row, below) = (&self.rows[at], &self.rows[at + 1..]);
        let width = row.cells.len();
        if self.rows[at..].iter().any(|row| row.bracketed.is_some()) {
            return (false, true);
        }
        let Some(next) = below.first() else { return (is_labelled(row) && width > 1, true) };
        let shift = usize::from(lacks_corner(row, below));
        let is_word = |(column, cell): (usize, &str)| {
            let like_data = stem(cell).len() < cell.len() && stem(cell) == stem(next.cell(column + shift));
            cell.is_empty() || !(is_number(cell) || like_data || self.recurs(cell, at))
        };
        let all_words = row.cells.iter().map(|cell| &**cell).enumerate().all(is_word);
        let has_index = row.cell(0).is_empty() && below.iter().all(|row| !row.cell(0).is_empty());
        if has_index && (all_words || is_series(row, 1)) {
            return (true, true);
        }
        let over_numbers = |column: usize| below.iter().all(|row| is_number(row.cell(column)));
        if shift == 1 && all_words {
            return (true, over_numbers(0) || is_labelled(row));
        }
        let fits = below.iter().all(|row| row.cells.len() <= width);
        if !all_words {
            // pandas heads unnamed columns 0, 1, 2.
            let numbered = row.cell(0) == "0" && is_series(row, 0) && fits && !below.iter().any(is_numeric);
            let labelled = is_labelled(row) && stem(row.cell(0)) != stem(next.cell(0));
            return (numbered, !numbered && !labelled);
        }
        let is_padded = below.iter().all(|row| row.fields == width);
        if is_labelled(row) || (fits && is_series(row, 0) && !is_series(next, 0)) {
            let is_familiar = is_labelled(row) || matches!(row.cell(0), "V1" | "X1");
            return (true, is_familiar && width > 1 && (is_regular(below, width) || is_padded));
        }
        if !is_regular(below, width) {
            let has_heading = fits && row.cells.iter().any(|cell| is_heading(cell));
            return (is_padded && (has_heading || (0..width).any(over_numbers)), !is_padded && !has_heading);
        }
        let sure = (0..width).all(over_numbers) || (below.len() >= 5 && (0..width).any(over_numbers));
        // Any list of distinct words would lose its first to the rule for wider tables.
        (width > 1 || sure, sure && width > 1)
    }

    fn recurs(&self, cell: &str, at: usize) -> bool {
        !cell.is_empty() && self.cells.find(cell).is_some_and(|number| self.last_row[number as usize] > at)
    }
}

/// The column with this heading, preferring the same letter case.
pub(super) fn find_heading(header: &Row, name: &str) -> Option<usize> {
    let name = super::names::trim(name);
    let folded = |text: &str| text.chars().map(super::hints::lower).collect::<String>();
    let exact = header.cells.iter().position(|cell| cell == name);
    exact.or_else(|| header.cells.iter().position(|cell| folded(cell) == folded(name)))
}

/// R's write.table leaves out the heading of its row names.
pub(super) fn lacks_corner(header: &Row, below: &[Row]) -> bool {
    let named = header.has_quotes
        && (below.len() > 2 || is_labelled(header))
        && below.iter().all(|row| row.has_quotes);
    (named || counts_rows(below))
        && !below.is_empty()
        && below.iter().all(|row| row.fields == header.fields + 1)
}

/// Whether the first column counts 0, 1, 2 or 1, 2, 3.
pub(super) fn counts_rows(rows: &[Row]) -> bool {
    counts(rows.len(), &|at| rows[at].cell(0))
}

/// Whether the cells from column `from` on are like `V1, V2, V3`.
pub(super) fn is_series(row: &Row, from: usize) -> bool {
    let prefix = stem(row.cell(from));
    counts(row.cells.len().saturating_sub(from), &|at| row.cell(from + at).strip_prefix(prefix).unwrap_or(""))
}

fn counts<'a>(length: usize, cell: &dyn Fn(usize) -> &'a str) -> bool {
    length > 1 && (0..length).all(|at| cell(at).parse() == Ok(at as u32 + u32::from(cell(0) == "1")))
}

/// The number of cells that most rows have, if most agree.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<u32> = rows.iter().map(|row| row.cells.len() as u32).collect();
    widths.sort_unstable();
    widths.get(widths.len().saturating_sub(1) / 2).map_or(0, |&width| width as usize)
}

/// Whether the rows have `width` cells, but for so few that those look like mistakes.
pub(super) fn is_regular(rows: &[Row], width: usize) -> bool {
    are_mistakes(rows.iter().filter(|row| row.cells.len() != width).count(), rows.len())
}

pub(super) fn are_mistakes(odd_rows: usize, rows: usize) -> bool {
    odd_rows <= rows / 20
}

/// Whether every cell is a familiar heading.
fn is_labelled(row: &Row) -> bool {
    row.cells.iter().all(|cell| cell.is_empty() || is_heading(cell))
}

fn is_heading(cell: &str) -> bool {
    let mut word = stem(cell).as_bytes().to_ascii_lowercase();
    word.retain(|byte| !matches!(byte, b' ' | b'_' | b'-' | b'.' | b':'));
    let bare = match &word[..] {
        [bare @ .., b'i', b'd']
        | [bare @ .., b'n', b'a', b'm', b'e']
        | [bare @ .., b'n', b'o']
        | [bare @ .., b's'] => bare,
        word => word,
    };
    matches!(cell.as_bytes(), [.., b'_' | b' ', b'i' | b'I', b'd' | b'D'] | [.., b'I', b'd'])
        || HEADINGS.as_bytes().split(|&byte| byte == b' ').any(|known| known == word || known == bare)
}

/// A cell without the digits at its end.
fn stem(cell: &str) -> &str {
    &cell[..cell.len() - cell.bytes().rev().take_while(u8::is_ascii_digit).count()]
}

fn is_numeric(row: &Row) -> bool {
    row.cells.iter().all(|cell| cell.is_empty() || is_number(cell))
}

/// Numbers, dates and times.
fn is_number(cell: &str) -> bool {
    cell.bytes().any(|byte| byte.is_ascii_digit()) && cell.bytes().all(|byte| matches!(byte, b'+'..=b':'))
}
