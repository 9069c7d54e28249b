//! Reads 0/1 matrices in the forms that people paste: JSON, source code, CSV, or rows of digits.
//!
//! A row is the content of an innermost pair of brackets, or one line if there are no brackets. If
//! semicolons are mixed with another separator, as in `0 1; 1 0`, they also end rows. The exception
//! is input in which every comma could be a decimal comma: `0,0;1,0` is read as one row with the
//! values 0.0 and 1.0.

pub(super) mod labels;
pub(super) mod values;
pub(super) mod wrapper;

use labels::Labels;
use life_core::internal::text::quoted;
use life_core::{Error, Pattern, PatternBuilder, Point, Result};
use values::{cell, has_decimal_commas, is_spreadsheet_error, is_word_byte};
use wrapper::{Opening, constructor_len};

use super::draft::Draft;
use super::frames::Frames;
use super::lines::is_comment;
use super::shape::Shape;
use super::text::{Location, MAX_LINE, Text, format_byte, to_string};

pub(super) struct Matrix {
    pub(super) pattern: Pattern,
    /// Width and height, in cells.
    pub(super) size: [usize; 2],
}

/// Reads a matrix with one row per line.
pub(super) fn read_rows(
    text: &mut Text<'_>,
    draft: &mut Draft<'_>,
    mut labels: Option<Labels>,
) -> Result<Matrix> {
    text.skip_blank_lines()?;
    if let Some(labels) = &mut labels {
        text.take_line()?;
        text.skip_blank_lines()?;
        labels.skip_row_label(text)?;
    }
    let has_decimal_commas = has_decimal_commas(text.peek_line()?);
    Parser { has_decimal_commas, labels, ..Parser::new(draft, 0) }.read(text, draft)
}

/// Reads a matrix in brackets, and any text that follows it. The caller must already have consumed
/// any prefix, such as `board =`.
pub(super) fn read_brackets(text: &mut Text<'_>, draft: &mut Draft<'_>) -> Result<Matrix> {
    let depth = enter_first_row(text)?;
    let matrix = Parser::new(draft, depth).read(text, draft)?;
    wrapper::read_closing(text, draft)?;
    Ok(matrix)
}

/// Reads a JSON array of cells. A flat array is split into rows if `shape` has a width or a height.
pub(super) fn read_json_array(
    text: &mut Text<'_>,
    draft: &mut Draft<'_>,
    shape: Shape,
) -> Result<Matrix> {
    let depth = enter_first_row(text)?;
    let json_shape = Some(shape).filter(|_| depth == 1);
    Parser { json_shape, ..Parser::new(draft, depth) }.read(text, draft)
}

/// Consumes the text before the first cell value, and returns the number of opening brackets in
/// that text. For example, returns 2 for `[[0, 1], [1, 0]]`.
fn enter_first_row(text: &mut Text<'_>) -> Result<usize> {
    let start = text.location();
    match Opening::after(text.look_ahead(MAX_LINE)?, 0) {
        Some(Opening { first_row: Some(offset), depth, is_object: false, .. }) => {
            text.skip(offset).map(|()| depth)
        }
        Some(_) => Err(no_cells(start)),
        None => Err(start.invalid("this array does not start with a row of 0s and 1s")),
    }
}

fn no_cells(start: Location) -> Error {
    start.invalid("the matrix has no cells")
}

/// The rows of the matrix that have been parsed completely.
struct Rows {
    cells: PatternBuilder,
    width: usize,
    height: usize,
}

impl Rows {
    /// Appends a row, and checks that it is as long as the first row. `location` is the end of the
    /// row, for error messages.
    fn push(&mut self, values: &[bool], location: Location) -> Result<()> {
        if self.height == 0 {
            self.width = values.len();
        }
        if values.len() != self.width {
            let row = self.height + 1;
            let len = values.len();
            let width = self.width;
            let cells = if len == 1 { "cell" } else { "cells" };
            return Err(location
                .invalid(format!("row {row} has {len} {cells}, but the first row has {width}")));
        }
        for (x, chunk) in (0..).step_by(64).zip(values.chunks(64)) {
            let bits = chunk.iter().rev().fold(0, |bits, &alive| bits << 1 | u64::from(alive));
            self.cells
                .add_word(Point::new(x, self.height as i64), bits)
                .map_err(|error| location.locate(error))?;
        }
        self.height += 1;
        Ok(())
    }
}

/// The row that is being read.
#[derive(Default)]
struct Row {
    values: Vec<bool>,
    /// Indices in `values` of the cells that follow a semicolon.
    semicolons: Vec<usize>,
    /// Number of commas and semicolons since the last value.
    separators: usize,
    after_semicolon: bool,
    /// `Some` if the row began with a string of digits such as `0110`, which is valid only as a
    /// complete row. Holds the error to report if another value follows in the same row.
    digits: Option<Error>,
}

struct Parser {
    rows: Rows,
    row: Row,
    frames: Frames,
    /// Number of brackets that are currently open.
    depth: usize,
    /// The value that `depth` has while a row's cells are being read. For example, it is 2 for
    /// `[[0, 1], [1, 0]]`, and 0 for a matrix without brackets.
    row_depth: usize,
    has_decimal_commas: bool,
    word: Vec<u8>,
    labels: Option<Labels>,
    /// The width and height used to split a flat JSON array into rows. They come from other keys of
    /// the enclosing JSON object. `None` if the input is not a flat JSON array.
    json_shape: Option<Shape>,
}

impl Parser {
    fn new(draft: &Draft<'_>, row_depth: usize) -> Self {
        Self {
            rows: Rows { cells: draft.cells(), width: 0, height: 0 },
            row: Row::default(),
            frames: Frames::default(),
            depth: row_depth,
            row_depth,
            has_decimal_commas: false,
            word: Vec::new(),
            labels: None,
            json_shape: None,
        }
    }

    /// Returns `true` if each row has its own brackets inside the brackets of the matrix.
    fn is_nested(&self) -> bool {
        self.row_depth >= 2
    }

    /// Returns `true` if a closing bracket marks the end of the matrix, or `false` if the matrix
    /// continues to the end of the text.
    fn is_enclosed(&self) -> bool {
        self.is_nested() || self.json_shape.is_some()
    }

    fn read(mut self, text: &mut Text<'_>, draft: &mut Draft<'_>) -> Result<Matrix> {
        let start = text.location();
        self.read_cells(text, draft)?;
        if !self.is_enclosed() && !self.labels.as_ref().is_some_and(Labels::rows_have_labels) {
            self.frames.check_is_one_board()?;
        }
        let Rows { cells, width, height } = self.rows;
        if width == 0 {
            return Err(no_cells(start));
        }
        if let Some(labels) = &self.labels {
            labels.check_width(width)?;
        }
        let pattern = cells.finish().map_err(|error| text.location().locate(error))?;
        Ok(Matrix { pattern, size: [width, height] })
    }

    fn read_cells(&mut self, text: &mut Text<'_>, draft: &mut Draft<'_>) -> Result<()> {
        let mut just_opened = self.row_depth > 0;
        while let Some(byte) = text.peek()? {
            let location = text.location();
            if self.skip_decoration(byte, text, draft)? {
                continue;
            }
            text.take()?;
            match byte {
                // 0xc2 0xa0 is a UTF-8 no-break space, common in text copied from web pages.
                b' ' | b'\t' | b'"' | b'\'' | b'|' | 0xc2 | 0xa0 => continue,
                b'\n' if self.is_enclosed() => continue,
                b'\n' => {
                    self.end_row(location)?;
                    if let Some(labels) = &mut self.labels {
                        labels.skip_row_label(text)?;
                    }
                }
                b',' | b';' => {
                    self.row.separators += 1;
                    self.row.after_semicolon |= byte == b';';
                }
                b'[' | b'{' | b'(' if self.depth < self.row_depth => {
                    if self.row.separators > 1 {
                        return Err(
                            self.cell_error(location, "a row is missing between two commas")
                        );
                    }
                    self.depth += 1;
                    self.row = Row::default();
                    just_opened = true;
                    continue;
                }
                b']' | b'}' | b')' if self.depth > 0 => {
                    if just_opened {
                        self.rows.push(&[], location)?;
                    }
                    self.end_row(location)?;
                    self.depth -= 1;
                    if self.depth + 2 == self.row_depth || self.json_shape.is_some() {
                        return Ok(());
                    }
                }
                _ if is_word_byte(byte) => self.read_word(byte, location, text, draft)?,
                _ => {
                    return Err(
                        self.cell_error(location, &format!("unexpected {}", format_byte(byte)))
                    );
                }
            }
            just_opened = false;
        }
        if self.depth > 0 {
            let cause = "a bracket is never closed, so the matrix is cut off";
            return Err(text.location().invalid(cause));
        }
        self.end_row(text.location())
    }

    /// Consumes a comment, a Markdown table divider or a row constructor such as `vec!`, if one
    /// starts at `byte`, the next byte of input. Returns `true` if anything was consumed.
    #[inline]
    fn skip_decoration(
        &self,
        byte: u8,
        text: &mut Text<'_>,
        draft: &mut Draft<'_>,
    ) -> Result<bool> {
        let location = text.location();
        let len = match byte {
            b'#' if is_spreadsheet_error(text.look_ahead(8)?) => {
                let cause = "a cell must be 0 or 1, not a spreadsheet's error value";
                return Err(self.cell_error(location, cause));
            }
            b'#' | b'/' | b'`' => {
                let line = to_string(text.peek_line()?);
                if !is_comment(&line) {
                    return Ok(false);
                }
                draft.comment(line.trim_end(), location)?;
                text.peek_line()?.len()
            }
            b'|' if self.row.values.is_empty() => {
                let line = text.peek_line()?;
                if line.iter().all(|byte| b"|-: ".contains(byte)) { line.len() } else { 0 }
            }
            _ if self.is_nested() && self.depth < self.row_depth => {
                constructor_len(text.look_ahead(256)?)
            }
            _ => 0,
        };
        text.skip_within_line(len);
        Ok(len > 0)
    }

    /// Reads further cells of the current row, for as long as each is a single `0` or `1` after a
    /// comma or whitespace. This is a fast path, because large files consist almost entirely of
    /// such cells. It is called after each value that the general parser reads.
    fn read_plain_cells(&mut self, text: &mut Text<'_>) -> Result<()> {
        if self.row.values.is_empty() || self.row.digits.is_some() || self.has_decimal_commas {
            return Ok(());
        }
        let spans_lines = self.is_enclosed();
        let is_blank = |byte: u8| byte == b' ' || byte == b'\t' || byte == b'\n' && spans_lines;
        let buffered = text.buffered();
        let mut rest = buffered;
        loop {
            let mut cell = rest.strip_prefix(b",").unwrap_or(rest);
            while let [byte, tail @ ..] = cell
                && is_blank(*byte)
            {
                cell = tail;
            }
            let [digit @ (b'0' | b'1'), b',' | b' ' | b'\t', ..] = cell else { break };
            self.row.values.push(*digit == b'1');
            rest = &cell[1..];
        }
        text.skip(buffered.len() - rest.len())
    }

    fn read_word(
        &mut self,
        first: u8,
        location: Location,
        text: &mut Text<'_>,
        draft: &Draft<'_>,
    ) -> Result<()> {
        self.word.clear();
        self.word.push(first);
        while let Some(byte) = text.peek()?
            && (is_word_byte(byte) || self.is_decimal_comma(byte, text)?)
        {
            self.word.push(byte);
            text.take()?;
            draft.check_memory(2 * self.word.len(), location)?;
        }

        if self.depth < self.row_depth {
            return Err(self.cell_error(
                location,
                &format!("{} is outside the brackets of any row", quoted(&to_string(&self.word))),
            ));
        }
        self.value(location, matches!(text.peek()?, Some(b'"' | b'\'')))?;
        self.read_plain_cells(text)?;
        draft.check_memory(2 * self.row.values.len(), location)
    }

    fn is_decimal_comma(&self, byte: u8, text: &mut Text<'_>) -> Result<bool> {
        if !self.has_decimal_commas || byte != b',' {
            return Ok(false);
        }
        Ok(text.look_ahead(2)?.get(1).is_some_and(u8::is_ascii_digit))
    }

    fn value(&mut self, location: Location, is_quoted: bool) -> Result<()> {
        if let Some(error) = self.row.digits.take() {
            return Err(error);
        }
        let is_digits = self.word.len() > 1
            && self.word.iter().all(u8::is_ascii_digit)
            && self.row.values.is_empty();
        if is_digits && (is_quoted || self.row_depth == 0) {
            return self.row_of_digits(location, is_quoted);
        }
        let allowed_separators = if self.row.values.is_empty() { 0 } else { 1 };
        if self.row.separators > allowed_separators {
            return Err(self.cell_error(location, "a cell is empty; write 0 for a dead cell"));
        }
        let alive = cell(&self.word).ok_or_else(|| self.not_a_cell(location))?;
        if self.row.after_semicolon {
            self.row.semicolons.push(self.row.values.len());
        }
        self.row.separators = 0;
        self.row.after_semicolon = false;
        self.row.values.push(alive);
        Ok(())
    }

    fn row_of_digits(&mut self, location: Location, is_quoted: bool) -> Result<()> {
        self.row.digits = Some(self.not_a_cell(location));
        for (i, &digit) in self.word.iter().enumerate() {
            if digit > b'1' {
                return Err(self.cell_error(
                    location.right(i),
                    &format!("a cell must be 0 or 1, not {}", char::from(digit)),
                ));
            }
            self.row.values.push(digit == b'1');
        }
        if is_quoted { self.end_row(location) } else { Ok(()) }
    }

    fn end_row(&mut self, location: Location) -> Result<()> {
        let Row { values, mut semicolons, digits, .. } = std::mem::take(&mut self.row);
        if values.is_empty() {
            return Ok(());
        }
        if semicolons.len() == values.len() - 1 {
            // Semicolons are the only separator in this row, so they separate cells rather than
            // rows.
            semicolons.clear();
        }
        if !semicolons.is_empty() && self.row_depth == 0 && self.rows.height > 0 {
            let cause = "both semicolons and line ends separate the rows, so the shape is unclear; \
                         put one row on each line, with one kind of separator";
            return Err(location.invalid(cause));
        }
        self.frames.add_row(location);
        if let Some(shape) = self.json_shape {
            let from_height = shape.height.map(|height| values.len().div_ceil(height));
            let is_flat = digits.is_none() && self.rows.height == 0;
            let width = shape.width.or(from_height).filter(|_| is_flat).unwrap_or(values.len());
            return values.chunks(width).try_for_each(|row| self.rows.push(row, location));
        }
        let mut start = 0;
        for end in semicolons.into_iter().chain([values.len()]) {
            self.rows.push(&values[start..end], location)?;
            start = end;
        }
        Ok(())
    }

    fn not_a_cell(&self, location: Location) -> Error {
        self.cell_error(
            location,
            &format!("a cell must be 0 or 1, not {}", quoted(&to_string(&self.word))),
        )
    }

    /// Creates an error that names the matrix row and column of the next cell.
    fn cell_error(&self, location: Location, cause: &str) -> Error {
        let (row, column) = (self.rows.height + 1, self.row.values.len() + 1);
        location.invalid(format!("row {row}, column {column} of the matrix: {cause}"))
    }
}
