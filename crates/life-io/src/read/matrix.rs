//! 0/1 matrices as people paste them: JSON, source code, CSV, or rows of bare digits.
//!
//! A row is what the innermost brackets hold, or else a line. Where semicolons stand beside another
//! separator, as in `0 1; 1 0`, they end rows too. But a comma beside them is a decimal comma
//! wherever it can be one.

use life_core::internal::text::quoted;
use life_core::{Edges, Error, PatternBuilder, Point, Result, Topology};

use super::draft::Draft;
use super::labels::Labels;
use super::matrix_start::{
    boolean, find_opening, has_decimal_commas, is_spreadsheet_error, is_word_byte, number,
};
use super::text::{MAX_LINE, Place, Text, shown, to_string};
use crate::document::Document;

pub(super) fn read(
    text: &mut Text<'_>,
    mut draft: Draft<'_>,
    has_brackets: bool,
    mut labels: Option<Labels>,
) -> Result<Document> {
    if let Some(labels) = &mut labels {
        labels.skip_row_label(text)?;
    } else {
        text.skip_while(|byte| byte.is_ascii_whitespace())?;
    }
    let start = text.place();
    let no_cells = || start.invalid("the matrix has no cells");
    let mut row_depth = 0;
    if has_brackets {
        let opening = find_opening(text.look_ahead(MAX_LINE)?);
        text.skip(opening.first_row.ok_or_else(no_cells)?)?;
        row_depth = opening.depth;
    }

    let rows = Rows { cells: draft.cells(), width: 0, height: 0 };
    let mut parser = Parser {
        rows,
        row: Row::default(),
        depth: row_depth,
        row_depth,
        has_decimal_commas: !has_brackets && has_decimal_commas(text.peek_line()?),
        word: Vec::new(),
        labels,
    };
    parser.read(text, &draft)?;
    let Rows { cells, width, height } = parser.rows;
    if width == 0 {
        return Err(no_cells());
    }
    if let Some(labels) = &parser.labels {
        labels.check_width(width)?;
    }
    let place = text.place();
    check_what_follows(text, &mut draft)?;
    let board = Topology::Board { width, height, edges: Edges::Dead };
    draft.use_commented_rule()?;
    draft.document.topology = match draft.document.topology {
        Topology::Plane => board,
        grid if grid.extent() == board.extent() => grid,
        grid => {
            let cause = format!("the rule names a {grid}, but the matrix is {width}x{height}");
            return Err(start.invalid(cause));
        }
    };
    Ok(draft.document.with_pattern(cells.finish().map_err(|error| place.locate(error))?))
}

/// The finished rows.
struct Rows {
    cells: PatternBuilder,
    width: usize,
    height: usize,
}

/// Cells straight after the matrix were meant to be a part of it. After a word, such as LeetCode's
/// `Output:`, they are something else.
fn check_what_follows(text: &mut Text<'_>, draft: &mut Draft<'_>) -> Result<()> {
    let place = text.place();
    let rest = text.look_ahead(1 << 16)?;
    let is_cell = |word: &[u8]| word == b"0" || word == b"1";
    let is_punctuation = |byte: &u8| byte.is_ascii_whitespace() || b"[](){},;".contains(byte);
    if rest.split(is_punctuation).find(|word| !word.is_empty()).is_some_and(is_cell) {
        let message = "the matrix ends here, but more cells follow; check its brackets, \
                       and give one board at a time";
        return Err(place.invalid(message));
    }
    if rest.split(|&byte| !is_word_byte(byte)).any(is_cell) {
        draft.warn(place, "more values follow the matrix, and were ignored");
    }
    Ok(())
}

impl Rows {
    /// `place` is where the row ends.
    fn push(&mut self, values: &[bool], place: Place) -> Result<()> {
        if self.height == 0 {
            self.width = values.len();
        }
        if values.len() != self.width {
            let row = self.height + 1;
            let len = values.len();
            let width = self.width;
            let cells = if len == 1 { "cell" } else { "cells" };
            return Err(place
                .invalid(format!("row {row} has {len} {cells}, but the first row has {width}")));
        }
        for (x, chunk) in (0..).step_by(64).zip(values.chunks(64)) {
            let bits = chunk.iter().rev().fold(0, |bits, &alive| bits << 1 | u64::from(alive));
            self.cells
                .add_word(Point::new(x, self.height as i64), bits)
                .map_err(|error| place.locate(error))?;
        }
        self.height += 1;
        Ok(())
    }
}

/// What was read since the last row ended.
#[derive(Default)]
struct Row {
    values: Vec<bool>,
    /// For each value that follows a semicolon, its index.
    semicolons: Vec<usize>,
    /// The commas and semicolons since the last value.
    separators: usize,
    after_semicolon: bool,
    /// A word such as `0110`, which is a whole row if nothing joins it, and else a wrong value.
    digits: Option<Error>,
}

struct Parser {
    rows: Rows,
    row: Row,
    /// The brackets that are open now, and those that are open inside a row.
    depth: usize,
    row_depth: usize,
    has_decimal_commas: bool,
    word: Vec<u8>,
    labels: Option<Labels>,
}

impl Parser {
    /// Whether the rows have brackets of their own inside those of the matrix.
    fn is_nested(&self) -> bool {
        self.row_depth >= 2
    }

    fn read(&mut self, text: &mut Text<'_>, draft: &Draft<'_>) -> Result<()> {
        let mut just_opened = self.row_depth > 0;
        loop {
            let place = text.place();
            if text.peek()? == Some(b'#') && is_spreadsheet_error(text.look_ahead(8)?) {
                return Err(
                    self.cell_error(place, "a cell is 0 or 1, not a spreadsheet's error value")
                );
            }
            let Some(byte) = text.take()? else { break };
            match byte {
                b' ' | b'\t' | b'"' | b'\'' | b'|' => continue,
                // A no-break space, from a web page.
                0xc2 | 0xa0 => continue,
                b'\n' if self.is_nested() => continue,
                b'\n' => {
                    self.end_row(place)?;
                    if let Some(labels) = &mut self.labels {
                        labels.skip_row_label(text)?;
                    }
                }
                b',' | b';' => {
                    self.row.separators += 1;
                    self.row.after_semicolon |= byte == b';';
                }
                b'#' | b'`' => text.skip_while(|byte| byte != b'\n')?,
                b'/' if text.peek()? == Some(b'/') => text.skip_while(|byte| byte != b'\n')?,
                b'[' | b'{' | b'(' if self.depth < self.row_depth => {
                    self.depth += 1;
                    self.row = Row::default();
                    just_opened = true;
                    continue;
                }
                b']' | b'}' | b')' if self.depth > 0 => {
                    if just_opened {
                        self.rows.push(&[], place)?;
                    }
                    self.end_row(place)?;
                    self.depth -= 1;
                    if self.depth + 2 == self.row_depth {
                        return Ok(());
                    }
                }
                _ if is_word_byte(byte) => self.read_word(byte, place, text, draft)?,
                _ => return Err(self.cell_error(place, &format!("unexpected {}", shown(byte)))),
            }
            just_opened = false;
        }
        if self.depth > 0 {
            return Err(text
                .place()
                .invalid("a bracket is never closed, so the matrix is cut off"));
        }
        self.end_row(text.place())
    }

    fn read_word(
        &mut self,
        first: u8,
        place: Place,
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
            draft.check_memory(2 * self.word.len(), place)?;
        }
        draft.check_memory(2 * self.row.values.len(), place)?;

        if self.depth < self.row_depth && first.is_ascii_alphabetic() && self.is_nested() {
            // Code between rows, such as `vec!` or `new int[]`.
            let coming = text.look_ahead(2)?;
            let skipped = match coming {
                [b'!', ..] => 1,
                [b'[', b']', ..] => 2,
                _ => 0,
            };
            return text.skip(skipped);
        }
        if self.word.len() >= 3 && self.word.iter().all(|&byte| byte == b'-') {
            // A rule under a table's heading.
            return Ok(());
        }
        if self.depth < self.row_depth {
            return Err(self.cell_error(
                place,
                &format!("{} is outside the brackets of any row", quoted(&to_string(&self.word))),
            ));
        }
        self.value(place, matches!(text.peek()?, Some(b'"' | b'\'')))
    }

    fn is_decimal_comma(&self, byte: u8, text: &mut Text<'_>) -> Result<bool> {
        if !self.has_decimal_commas || byte != b',' {
            return Ok(false);
        }
        Ok(text.look_ahead(2)?.get(1).is_some_and(u8::is_ascii_digit))
    }

    fn value(&mut self, place: Place, is_quoted: bool) -> Result<()> {
        if let Some(error) = self.row.digits.take() {
            return Err(error);
        }
        let is_digits = self.word.len() > 1
            && self.word.iter().all(u8::is_ascii_digit)
            && self.row.values.is_empty();
        if is_digits && (is_quoted || self.row_depth == 0) {
            return self.row_of_digits(place, is_quoted);
        }
        let allowed_separators = if self.row.values.is_empty() { 0 } else { 1 };
        if self.row.separators > allowed_separators {
            return Err(self.cell_error(place, "a cell is empty; write 0 for a dead cell"));
        }
        let alive = cell(&self.word).ok_or_else(|| self.not_a_cell(place))?;
        if self.row.after_semicolon {
            self.row.semicolons.push(self.row.values.len());
        }
        self.row.separators = 0;
        self.row.after_semicolon = false;
        self.row.values.push(alive);
        Ok(())
    }

    fn row_of_digits(&mut self, place: Place, is_quoted: bool) -> Result<()> {
        self.row.digits = Some(self.not_a_cell(place));
        for (i, &digit) in self.word.iter().enumerate() {
            if digit > b'1' {
                return Err(self.cell_error(
                    place.right(i),
                    &format!("a cell is 0 or 1, not {}", char::from(digit)),
                ));
            }
            self.row.values.push(digit == b'1');
        }
        if is_quoted { self.end_row(place) } else { Ok(()) }
    }

    fn end_row(&mut self, place: Place) -> Result<()> {
        let Row { values, mut semicolons, .. } = std::mem::take(&mut self.row);
        if values.is_empty() {
            return Ok(());
        }
        if semicolons.len() == values.len() - 1 {
            // They are the only separator, so they stand between cells.
            semicolons.clear();
        }
        if !semicolons.is_empty() && self.row_depth == 0 && self.rows.height > 0 {
            let cause = "both semicolons and line ends part the rows, so the shape is unclear; \
                         put one row on each line, with one kind of separator";
            return Err(place.invalid(cause));
        }
        let mut start = 0;
        for end in semicolons.into_iter().chain([values.len()]) {
            self.rows.push(&values[start..end], place)?;
            start = end;
        }
        Ok(())
    }

    fn not_a_cell(&self, place: Place) -> Error {
        self.cell_error(place, &format!("a cell is 0 or 1, not {}", quoted(&to_string(&self.word))))
    }

    /// An error at the coming cell.
    fn cell_error(&self, place: Place, cause: &str) -> Error {
        let (row, column) = (self.rows.height + 1, self.row.values.len() + 1);
        place.invalid(format!("row {row}, column {column} of the matrix: {cause}"))
    }
}

/// Whether a cell is alive, if the word is one: `1`, `true`, `1.0` and `1e0` all are.
fn cell(word: &[u8]) -> Option<bool> {
    if let [digit @ (b'0' | b'1')] = word {
        return Some(*digit == b'1');
    }
    if let Some(alive) = boolean(word) {
        return Some(alive);
    }
    let is_decimal = word.iter().any(|byte| b".,eE".contains(byte));
    if !is_decimal {
        return None;
    }
    match number(to_string(word).replace(',', ".").as_bytes())? {
        0.0 => Some(false),
        1.0 => Some(true),
        _ => None,
    }
}
